"""The buttons that open onto more: searches, spells, items and gifts."""

from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu, usable_first
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Button
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.rules import aiming, figures, searching, spells
from undercroft.games.heroquest.scene import attack_previews, descriptions, names, sheets
from undercroft.games.heroquest.scene.shapes import cells
from undercroft.games.heroquest.state import Hero
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Square, mask_of

ATTACK, CAST, USE = "attack", "cast", "use"  # tools; the last two are followed by ":" and an id
_SUMS = (5, 25, 100, 500)


def searches(actor: Actor) -> Button:
    areas = searching.search_areas(actor.known, actor.hero)
    buttons = [
        descriptions.button(actor, do.SearchTraps(), key="T"),
        descriptions.button(actor, do.SearchDoors(), key="D"),
        *(
            descriptions.button(actor, do.SearchTreasure(area), key="" if place else "G")
            for place, area in enumerate(areas)
        ),
    ]
    if all(button.refusal for button in buttons):
        return Button(say("Search"), key="S", refusal=buttons[0].refusal)
    return menu(say("Search"), buttons, "S")


def spellbook(actor: Actor) -> Button:
    held = spells.castable(actor.view, actor.hero)
    label = say("Spells") if any(each.is_spell for each in held) else say("Powers")
    return menu(
        label, usable_first(replace(_spell(actor, each), uses=each.id) for each in held), "C"
    )


def _spell(actor: Actor, spell: Ability) -> Button:
    known, name, aim = actor.known, spell.id, spell.target
    art = names.spell_art(known.catalogue, spell)
    button = Button(
        spell.noun(),
        sheets.spell_text(known, actor.hero, spell),
        art=art,
        rule=spell.rule or "HQ-PACK-1",
    )
    if refusal := spells.casting_refusal(actor.view, actor.hero, name):
        return replace(button, refusal=refusal)
    if not (aim.is_one or aim.is_line):
        return _unaimed(actor, spell, lambda target: do.Cast(name, target), spell.noun())
    targets = aiming.candidates(known, actor.hero, spell)
    casts = {at: do.Cast(name, target.id) for target in targets for at in target.ends}
    for door in known.doors if aim.or_door else ():
        side = door.a if known.floor >> door.b & 1 else door.b
        casts |= {} if door.is_open else {side: do.Cast(name, door=(door.a, door.b))}
    if (
        spell.heals
        and not spell.effects[1:]
        and all(h.body == figures.full_body(h) for h in known.party)
    ):
        return replace(button, refusal=Refusal("HQ-END-1", say("No hero is hurt.")))
    return _tool(actor, button, f"{CAST}:{name}", casts)


def _unaimed(
    actor: Actor, ability: Ability, action: Callable[[str], Action], label: Text = ""
) -> Button:
    """What is not pointed at on the board. The dead are chosen by name."""
    fallen = [
        hero.id for hero in actor.known.heroes if hero.status == "dead" and not hero.is_captive
    ]
    if ability.target.side != "fallen" or not fallen:
        return descriptions.button(actor, action(""), label)
    first, *others = (descriptions.button(actor, action(name)) for name in fallen)
    return menu(ability.noun(), [first, *others], art=first.art) if others else first


def _tool(actor: Actor, button: Button, tool: str, uses: Mapping[Square, Action]) -> Button:
    """It may be picked up if it has a target now, or would have after a walk."""
    squares = mask_of(
        square
        for square, action in uses.items()
        if not actor.refusal(action)
        or any(True for _ in attack_previews.each_stand(actor, action, 1 << square, at_range=True))
    )
    if squares:
        return replace(button, tool=tool, cells=cells(actor.board, squares))
    none = Refusal(button.rule, say("There is no monster to aim it at."))
    refusals = list(dict.fromkeys(map(actor.refusal, uses.values())))
    if len(refusals) > 1:  # no target is chosen yet, so one target's reason would mislead
        none = Refusal(button.rule, say("There is nobody in sight on whom it would work."))
    return replace(button, refusal=refusals[0] if len(refusals) == 1 else none)


def potions(actor: Actor) -> list[Button]:
    held = dict.fromkeys(item.id for item in actor.hero.items if item.potion)
    return [replace(descriptions.button(actor, do.Drink(name)), uses=name) for name in held]


def pack(actor: Actor) -> list[Button]:
    """Potions, things to use, and things to give, under one button if there are any."""
    uses = [
        replace(_use(actor, item, power), uses=item.id) for item, power in actor.hero.loadout.tools
    ]
    own, given = [*potions(actor), *uses], list(gifts(actor))
    if not own and all(button.refusal for button in given):
        return []
    return [menu(say("Items") if own else say("Give"), [*own, *given], "I")]


def _use(actor: Actor, item: Item, power: Ability) -> Button:
    known = actor.known
    if not (power.target.is_one or power.target.is_line):
        return _unaimed(actor, power, lambda target: do.Use(item.id, target))
    button = Button(
        item.noun(), known.catalogue.text(item), art=names.item_art(item), rule=item.rule
    )
    uses = {
        at: do.Use(item.id, each.id)
        for each in aiming.candidates(known, actor.hero, power)
        for at in each.ends
    }
    return _tool(actor, button, f"{USE}:{item.id}", uses)


def gifts(actor: Actor, only: Hero | None = None) -> Iterator[Button]:
    """A menu for each other hero."""
    hero = actor.hero
    sums = [*(gold for gold in _SUMS if gold < hero.gold), hero.gold] if hero.gold else []
    for other in [only] if only else actor.known.party:
        if other is hero or other.is_captive:
            continue
        given: list[Action] = [
            *(do.Give(other.id, name) for name in dict.fromkeys(item.id for item in hero.items)),
            *(do.Give(other.id, gold=gold) for gold in sums),
        ]
        if given:
            buttons = [descriptions.button(actor, action) for action in given]
            yield menu(
                say("Give to {other}", other=the(other.who)), buttons, art=names.portrait(other)
            )


def for_friend(actor: Actor, friend: Hero) -> list[Button]:
    """What can be done for him now."""
    casts = [a for a in actor.actions if isinstance(a, do.Cast | do.Use) and a.target == friend.id]
    buttons = [descriptions.button(actor, cast) for cast in casts]
    buttons += potions(actor) if friend is actor.hero else gifts(actor, friend)
    return [button for button in buttons if not button.refusal]
