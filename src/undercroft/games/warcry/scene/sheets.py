"""Each warband and its fighters, beside the board and under the pointer."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from undercroft.core.engine.table import Seat
from undercroft.core.files.text import amount
from undercroft.core.screen.english import listed, upper_first
from undercroft.core.screen.scene import Button, Preview, Sheet, Tag, Viewer
from undercroft.games.warcry.rules import fighters, measuring
from undercroft.games.warcry.scene import abilities, chances, names, shapes
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.games.warcry.warband.schema import Ability, Weapon

_RANKS = {"in": 0, "reserve": 1, "left": 2, "down": 2}
_RUNEMARKS = {
    "hero": ("It may use Inspiring Presence.", "WC-ABL-5"),
    "fly": ("It flies over all but walls, and no attack knocks it off an edge.", "WC-MOV-9"),
    "beast": ("It cannot carry treasure.", "WC-OBJ-3"),
}


def sheets(state: State, viewer: Viewer, ready: list[str]) -> Iterator[Sheet]:
    """Both sides' dice and whoever acts come first, so that they are in view together."""
    first = viewer.held[0] if viewer.held else viewer.seat
    seats = (first, rival(first)) if len(viewer.held) < 2 else tuple(state.sides)
    yield from (_side(state, seat) for seat in seats)
    actor, everyone = state.actor, [each for seat in seats for each in state.warband(seat)]
    for each in sorted(everyone, key=lambda f: (f is not actor, state.round and _RANKS[f.status])):
        yield _fighter(state, each, each.id in ready)


@lru_cache(maxsize=1024)
def _ability(ability: Ability) -> Tag:
    rule = ability.rule or ("WC-REA-1" if ability.cost == "reaction" else "WC-ABL-1")
    return Tag(ability.name, f"{ability.cost.capitalize()}. {ability.text}", rule, "spell")


def _side(state: State, seat: Seat) -> Sheet:
    side, warband = state.sides[seat], state.warband(seat)
    tags = [
        Tag(
            names.SETS[each.size],
            f"It pays for one ability, with the value {each.face}.",
            "WC-RND-3",
            "gold",
            abilities.faces(each),
        )
        for each in side.dice
        if each.size > 1
    ]
    if side.singles:
        detail = "The side with more singles has the initiative."
        tags.append(Tag(amount(side.singles, "single"), detail, "WC-RND-2"))
    if side.wild:
        detail = "Saved for the start of a round."
        tags.append(Tag(f"{side.wild} wild", detail, "WC-RND-4", "gold", ("die-wild",)))
    if state.initiative == seat:
        tags.append(Tag("Initiative", "It says who starts the combat phase.", "WC-RND-6", "boon"))
    role = ("Attacker" if state.attacker == seat else "Defender") if state.attacker else ""
    ready = sum(each.is_ready for each in warband) * (state.phase == "combat" and not state.outcome)
    to_go = f"{ready}\xa0to\xa0activate" if ready else ""
    return Sheet(
        f"side-{seat}",
        seat,
        names.side(seat),
        f"banner-{seat}",
        (sum(each.status != "down" for each in warband), len(warband)),
        " · ".join(filter(None, (side.name, role, to_go))),
        tuple(tags),
    )


def _profile(state: State, fighter: Fighter) -> str:
    return f'Move {fighters.move(fighter)}" · Toughness\xa0{fighters.toughness(state, fighter)}'


def _weapon(weapon: Weapon) -> str:
    reach = f"{weapon.min_range} to {weapon.range}" if weapon.min_range else f"{weapon.range}"
    hit, critical = weapon.damage
    return (
        f'Range {reach}", {amount(weapon.attacks, "Attack")}, Strength {weapon.strength}, '
        f"Damage {hit}/{critical}."
    )


@lru_cache(maxsize=1024)
def _weapon_tag(weapon: Weapon, in_full: bool) -> Tag:
    """In full, its label has the figures in the order of a fighter's card."""
    hit, critical = weapon.damage
    reach = f"{weapon.min_range}-{weapon.range}" if weapon.min_range else weapon.range
    figures = f' {reach}" A{weapon.attacks} S{weapon.strength} {hit}/{critical}'
    return Tag(chances.weapon_name(weapon) + figures * in_full, _weapon(weapon), "WC-ATK-4")


def _conditions(fighter: Fighter) -> Iterator[Tag]:
    if fighter.carrying:
        yield Tag("Treasure", "It is slower, and cannot fly or disengage.", "WC-OBJ-4", "gold")
    if fighter.waiting:
        yield Tag("Waiting", "It may activate again, with 1 action, or react.", "WC-MOV-11", "boon")
    if fighter.reactions and not fighter.activated:
        detail = "Each reaction costs it an action this round."
        yield Tag(f"Reacted{' twice' * (fighter.reactions > 1)}", detail, "WC-REA-2", "bane")
    for source in dict.fromkeys(condition.source for condition in fighter.conditions):
        conditions = [condition for condition in fighter.conditions if condition.source == source]
        is_ill = any(condition.amount < 0 or condition.forbids for condition in conditions)
        detail = f"It {listed([names.condition(condition) for condition in conditions])}."
        yield Tag(source, detail, "WC-ABL-1", "bane" if is_ill else "boon")


def _fighter(state: State, fighter: Fighter, may_activate: bool) -> Sheet:
    is_active = fighter is state.actor
    tags: list[Tag] = []
    if fighter.status in ("in", "reserve"):
        tags += (_weapon_tag(weapon, is_active) for weapon in fighters.weapons(fighter))
        tags += _conditions(fighter)
    if is_active:
        tags += [Tag(m.capitalize(), *_RUNEMARKS[m]) for m in fighter.runemarks if m in _RUNEMARKS]
    if is_active or (fighter.profile.leader and fighter.status != "down"):
        tags += (_ability(a) for a in fighters.abilities(state, fighter).values() if not a.rule)
    is_spent = fighter.status == "in" and not fighter.is_ready and not is_active
    group = f" · {fighter.group.capitalize()}" if fighter.group and not state.round else ""
    side = names.side(fighter.seat)
    status = {"down": "Taken down", "left": "Escaped", "reserve": "In reserve" * bool(state.round)}
    out = status.get(fighter.status)
    return Sheet(
        fighter.id,
        None,
        fighter.name,
        shapes.art(fighter),
        (fighter.wounds_left * (fighter.status != "down"), fighter.profile.wounds),
        f"{side}{' · Done' * is_spent}{group} · {_profile(state, fighter)}",
        tuple(tags),
        f"{side} · {out}" if out else "",
        is_active,
        (Button("Choose this fighter", page=fighter.id),) * may_activate,
    )


def glance(state: State, fighter: Fighter, seen_by: Fighter | None = None) -> Preview:
    lines = [
        _profile(state, fighter),
        *(
            f"{chances.weapon_name(weapon)}: {_weapon(weapon)}"
            for weapon in fighters.weapons(fighter)
        ),
        *(f"{tag.label}. {tag.detail}" for tag in _conditions(fighter)),
    ]
    if own := [a.name for a in fighters.abilities(state, fighter).values() if not a.rule]:
        lines.append(f"Abilities: {listed(own)}.")
    if not fighter.name.startswith(fighter.profile.name):
        lines.insert(0, f"{fighter.profile.name}.")
    if seen_by and seen_by is not fighter:
        gap = measuring.gap(state, seen_by, fighter)
        where = f"{names.inches(gap)} away" if gap < inf else "walled off"
        sight = "visible" if measuring.is_visible(state, seen_by, fighter) else "not visible"
        lines.insert(0, upper_first(f"{where}, {sight}."))
    wounds = f"{fighter.wounds_left}/{fighter.profile.wounds} Wounds"
    return Preview(names.the(fighter), wounds, tuple(lines))
