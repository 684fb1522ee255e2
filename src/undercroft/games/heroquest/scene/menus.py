"""The buttons that open onto more: searches, spells, items and gifts."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu, usable_first
from undercroft.core.screen.scene import Button
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.catalogue import AIMED_POWERS, HERO_SPELLS, Item
from undercroft.games.heroquest.rules import equipment, figures, searching, spells
from undercroft.games.heroquest.scene import deeds, names, strikes
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.shapes import cells
from undercroft.games.heroquest.state import Figure, Hero
from undercroft.space.grid import Square, mask_of

ATTACK, CAST, USE = "attack", "cast", "use"  # tools; the last two are followed by ":" and an id
_SUMS = (5, 25, 100, 500)


def searches(actor: Actor) -> Button:
    areas = searching.search_areas(actor.known, actor.hero)
    buttons = [
        deeds.button(actor, do.SearchTraps(), key="T"),
        deeds.button(actor, do.SearchDoors(), key="D"),
        *(
            deeds.button(actor, do.SearchTreasure(area), key="" if place else "G")
            for place, area in enumerate(areas)
        ),
    ]
    if all(button.refusal for button in buttons):
        return Button("Search", key="S", refusal=buttons[0].refusal)
    return menu("Search", buttons, "S")


def spellbook(actor: Actor) -> Button:
    buttons = [_spell(actor, name) for name in dict.fromkeys(actor.hero.spells)]
    return menu("Spells", usable_first(buttons), "C")


def _spell(actor: Actor, name: str) -> Button:
    known, spell = actor.known, HERO_SPELLS[name]
    targets: Sequence[Figure] = known.party if spell.target == "hero" else known.monsters
    casts = {target.at: do.Cast(name, target.id) for target in targets}
    for door in known.doors if spell.opens_door else ():
        side = door.a if known.floor >> door.b & 1 else door.b
        casts |= {} if door.is_open else {side: do.Cast(name, door=(door.a, door.b))}
    button = Button(spell.name, spell.text, art=f"group-{spell.group}", rule=spell.rule)
    if refusal := spells.casting_refusal(actor.view, actor.hero, name):
        return replace(button, refusal=refusal)
    if spell.heals and all(hero.body == figures.full_body(hero) for hero in known.party):
        return replace(button, refusal=Refusal("HQ-END-1", "No hero is hurt."))
    return _tool(actor, button, f"{CAST}:{name}", casts)


def _tool(actor: Actor, button: Button, tool: str, uses: Mapping[Square, Action]) -> Button:
    """It may be picked up if it has a target now, or would have after a walk."""
    squares = mask_of(
        square
        for square, action in uses.items()
        if not actor.refusal(action) or strikes.stands(actor, action, square, at_range=True)
    )
    if squares:
        return replace(button, tool=tool, cells=cells(squares))
    none = Refusal(button.rule, "There is no monster to aim it at.")
    refusals = list(dict.fromkeys(map(actor.refusal, uses.values())))
    if len(refusals) > 1:  # no target is chosen yet, so one target's reason would mislead
        none = Refusal(button.rule, "There is nobody in sight on whom it would work.")
    return replace(button, refusal=refusals[0] if len(refusals) == 1 else none)


def potions(actor: Actor) -> list[Button]:
    held = dict.fromkeys(item.id for item in actor.hero.items if item.potion)
    return [deeds.button(actor, do.Drink(name)) for name in held]


def pack(actor: Actor) -> list[Button]:
    """Potions, things to use, and things to give, under one button if there are any."""
    usable = {i.id: i for i in actor.hero.items if i.power in equipment.USED_ALONE}
    uses = [button for item in usable.values() for button in _uses(actor, item)]
    own, given = [*potions(actor), *uses], list(gifts(actor))
    if not own and all(button.refusal for button in given):
        return []
    return [menu("Items" if own else "Give", [*own, *given], "I")]


def _uses(actor: Actor, item: Item) -> list[Button]:
    known = actor.known
    if item.power in AIMED_POWERS:
        button = Button(item.name, item.text, art=names.item_art(item), rule=item.rule)
        uses = {monster.at: do.Use(item.id, monster.id) for monster in known.monsters}
        return [_tool(actor, button, f"{USE}:{item.id}", uses)]
    fallen = [hero.id for hero in known.heroes if hero.status == "dead" and not hero.is_captive]
    targets = fallen if item.power == "revive" and fallen else [""]
    return [deeds.button(actor, do.Use(item.id, target)) for target in targets]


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
            buttons = [deeds.button(actor, action) for action in given]
            yield menu(f"Give to {names.the(other.who)}", buttons, art=other.kind)


def for_friend(actor: Actor, friend: Hero) -> list[Button]:
    """What can be done for him now."""
    casts = [a for a in actor.actions if isinstance(a, do.Cast) and a.target == friend.id]
    buttons = [deeds.button(actor, cast) for cast in casts]
    buttons += potions(actor) if friend is actor.hero else gifts(actor, friend)
    return [button for button in buttons if not button.refusal]
