"""The buttons that open onto more: searches, spells, belongings and gifts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import keyed, menu, usable_first
from undercroft.core.screen.message import listed, say, sentences
from undercroft.core.screen.scene import Button
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import portraits
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import candidates, equipment, gear, magic, treasure
from undercroft.games.advanced.scene import descriptions, labels, shapes
from undercroft.games.advanced.state import Model
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.terms import UNAIMED

CAST = "cast"  # a tool, followed by ":", a spell, a space and any wand or scroll
_SUMS = (10, 25, 50, 100)


def searches(actor: Actor) -> Button:
    """Each by the first who can, since it matters little who does."""
    known, found = actor.known, dict[tuple[int, str], Button]()
    for model in (actor.model, *actor.company):
        tile = known.dungeon.section(model.at)
        tries: list[Action] = [do.SearchTreasure(model.id)]
        tries += [do.SearchDoors(model.id, wall) for wall in treasure.walls_to_search(known, tile)]
        for action in tries:
            button = descriptions.button(actor.playing(model), action)
            if not button.refusal:
                found.setdefault((tile.id, getattr(action, "wall", "")), button)
    if found:
        return menu(say("Search"), keyed(found.values()), "S")
    refusal = actor.refusal(do.SearchTreasure(actor.id))
    if refusal and refusal.rule == "AHQ-TRE-3":
        walls = say("Secret doors are sought in a dead end, or a room with one door.")
        refusal = replace(refusal, reason=sentences(refusal.reason, walls))
    return Button(say("Search"), key="S", refusal=refusal)


def has_spells(model: Model) -> bool:
    """As well as, or instead of, powers."""
    return any(name in model.catalogue.spells for name, _ in magic.sources(model))


def spellbook(actor: Actor) -> list[Button]:
    buttons = [
        replace(_spell(actor, name, item), uses=item or name)
        for name, item in magic.sources(actor.model)
    ]
    label = say("Spells") if has_spells(actor.model) else say("Powers")
    return [menu(label, usable_first(buttons), "C")] if buttons else []


def _spell(actor: Actor, name: str, item: str) -> Button:
    known, catalogue = actor.known, actor.known.catalogue
    spell: Ability = catalogue.abilities[name]
    label = catalogue.items[item].noun() if item else spell.noun()
    if item and spell.name != catalogue.items[item].name and not catalogue.items[item].spell:
        label = listed([label, spell.noun()], ": ")
    button = Button(label, spell.words(catalogue), art=labels.spell_art(spell), rule=spell.rule)
    if refusal := magic.casting_refusal(known, actor.model, name, item):
        return replace(button, refusal=refusal)
    tries = list(candidates.aims(known, actor.model, spell, item))
    if not (casts := [cast for cast in tries if not actor.refusal(cast)]):
        none = Refusal(spell.rule, say("There is nothing here to aim it at."))
        return replace(button, refusal=actor.refusal(tries[-1]) if tries else none)
    if spell.target in UNAIMED:
        return descriptions.button(actor, casts[0], label)
    if spell.target == "wall":
        return replace(button, menu=tuple(descriptions.button(actor, cast) for cast in casts))
    squares = [m.at if (m := known.model(cast.target)) else cast.square for cast in casts]
    return replace(button, tool=f"{CAST}:{name} {item}".strip(), cells=shapes.cells(squares))


def belongings(actor: Actor) -> list[Button]:
    model = actor.model
    actions: list[Action] = []
    for item in model.derived.carried:
        if item.kind == "potion" and model.at:
            actions.append(do.Drink(model.id, item.id))
        elif item.kind in ("weapon", "bow") and item.id != model.wielding:
            actions.append(do.Wield(model.id, item.id))
    if equipment.suit(model) and model.at:
        actions.append(do.ChangeArmour(model.id))
    return [
        replace(descriptions.button(actor, each), uses=getattr(each, "item", ""))
        for each in actions
    ]


def gifts(actor: Actor, others: Sequence[Model]) -> Iterator[Button]:
    """A menu for each other model."""
    model = actor.model
    for other in (other for other in others if other is not model):
        most = min(model.gold, gear.room_for_gold(actor.known, other))
        sums = [*(gold for gold in _SUMS if gold < most), most] if most else []
        given: list[Action] = [
            *(do.Give(model.id, other.id, item) for item in model.gear),
            *(do.Give(model.id, other.id, gold=gold) for gold in sums),
        ]
        if given:
            buttons = [descriptions.button(actor, action) for action in given]
            yield menu(say("Give to {other}", other=other.noun()), buttons, art=portraits.of(other))


def for_friend(actor: Actor, friend: Model) -> list[Button]:
    """What can be done for him now."""
    casts = [a for a in actor.deeds if isinstance(a, do.Cast) and a.target == friend.id]
    buttons = [descriptions.button(actor, cast) for cast in casts]
    buttons += belongings(actor) if friend is actor.model else gifts(actor, [friend])
    return [button for button in buttons if not button.refusal]


def on_sheet(actor: Actor) -> tuple[Button, ...]:
    """What a model may do out of its turn."""
    name = actor.id
    own = (button for button in belongings(actor) if not button.refusal)
    pick, rest = _allowed(actor, do.Activate(name)), (do.StepUp(name), do.Abandon(name))
    return (*pick, *own, *_allowed(actor, *rest))


def _allowed(actor: Actor, *actions: Action) -> list[Button]:
    return [descriptions.button(actor, action) for action in actions if not actor.refusal(action)]
