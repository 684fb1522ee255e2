"""Each warband and its fighters, beside the board and under the pointer."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.lazy import by_content
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Argument, Text, listed, say, say_count, sentences
from undercroft.core.screen.scene import Button, Preview, Sheet, Tag, Viewer
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.rules import fighters, measuring
from undercroft.games.warcry.scene import abilities, names
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import BANS, COSTS, SETS

_RANKS = {"in": 0, "reserve": 1, "left": 2, "down": 2}
_OUT = {"down": say("Taken down"), "left": say("Escaped"), "reserve": say("In reserve")}
_RUNEMARKS = {
    "fly": (
        say("Fly"),
        say("It flies over all but walls, and no attack knocks it off an edge."),
        "WC-MOV-9",
    ),
    "beast": (say("Beast"), say("It cannot carry treasure."), "WC-OBJ-3"),
}


def sheets(state: State, viewer: Viewer, ready: list[str]) -> Iterator[Sheet]:
    """Both sides' dice and whoever acts come first, so that they are in view together."""
    first = viewer.held[0] if viewer.held else viewer.seat
    seats = (first, rival(first)) if len(viewer.held) < 2 else tuple(state.sides)
    yield from (_side(state, seat) for seat in seats)
    actor, everyone = state.actor, [each for seat in seats for each in state.warband(seat)]
    for each in sorted(everyone, key=lambda f: (f is not actor, state.round and _RANKS[f.status])):
        toughness = fighters.toughness(state, each)
        yield _fighter(each, toughness, each is actor, bool(state.round), each.id in ready)


@lru_cache(maxsize=1024)
def _ability(content: Catalogue, ability: Ability) -> Tag:
    rule = ability.rule or ("WC-REA-1" if ability.cost == "reaction" else "WC-ABL-1")
    detail = say("{Cost}. {text}", cost=COSTS[ability.cost], text=content.text(ability))
    return Tag(ability.noun(), detail, rule, "spell", id=ability.id)


def _own(fighter: Fighter) -> list[Ability]:
    """Those that the rules reference does not give."""
    return [each for each in fighter.abilities.values() if not each.rule]


def _runemarks(fighter: Fighter) -> Iterator[Tag]:
    common = (each for each in fighter.abilities.values() if each.rule)
    heroic = [each for each in common if "hero" in each.runemarks]
    for mark in fighter.runemarks:
        if mark in _RUNEMARKS:
            yield Tag(*_RUNEMARKS[mark])
        elif mark == "hero" and heroic:
            yield Tag(
                say("Hero"),
                say("It may use {names}.", names=listed(a.noun() for a in heroic)),
                heroic[0].rule,
            )


def _side(state: State, seat: Seat) -> Sheet:
    side, warband = state.sides[seat], state.warband(seat)
    tags = [
        Tag(
            SETS[each.size],
            say("It pays for one ability, with the value {face}.", face=each.face),
            "WC-RND-3",
            "gold",
            abilities.faces(each),
        )
        for each in side.dice
        if each.size > 1
    ]
    if side.singles:
        detail = say("The side with more singles has the initiative.")
        tags.append(
            Tag(say_count("{count} single", "{count} singles", side.singles), detail, "WC-RND-2")
        )
    if side.wild:
        detail = say("Saved for the start of a round.")
        tags.append(
            Tag(say("{count} wild", count=side.wild), detail, "WC-RND-4", "gold", ("die-wild",))
        )
    if state.initiative == seat:
        tags.append(
            Tag(say("Initiative"), say("It says who starts the combat phase."), "WC-RND-6", "boon")
        )
    role = (
        (say("Attacker") if state.attacker == seat else say("Defender")) if state.attacker else ""
    )
    ready = sum(each.is_ready for each in warband) * (state.phase == "combat" and not state.outcome)
    to_go = say("{count}\xa0to\xa0activate", count=ready) if ready else ""
    return Sheet(
        f"side-{seat}",
        seat,
        names.side(seat),
        f"banner-{seat}",
        (sum(each.status != "down" for each in warband), len(warband)),
        listed((state.content.factions[seat].noun(), role, to_go), " · "),
        tuple(tags),
    )


def _profile(fighter: Fighter, toughness: int) -> Text:
    return say(
        'Move {move}" · Toughness\xa0{toughness}',
        move=fighters.move(fighter),
        toughness=toughness,
    )


def _weapon(weapon: Weapon) -> Text:
    hit, critical = weapon.damage
    reach: Argument = weapon.range
    if weapon.min_range:
        reach = say("{least} to {most}", least=weapon.min_range, most=weapon.range)
    attacks = say_count("{count} Attack", "{count} Attacks", weapon.attacks)
    return say(
        'Range {reach}", {attacks}, Strength {strength}, Damage {hit}/{critical}.',
        reach=reach,
        attacks=attacks,
        strength=weapon.strength,
        hit=hit,
        critical=critical,
    )


@lru_cache(maxsize=1024)
def _weapon_tag(weapon: Weapon, in_full: bool) -> Tag:
    """In full, its label has the figures in the order of a fighter's card."""
    name, (hit, critical) = names.weapon(weapon), weapon.damage
    card = say(
        '{name} {reach}" A{attacks} S{strength} {hit}/{critical}',
        name=name,
        reach=weapon.reach,
        attacks=weapon.attacks,
        strength=weapon.strength,
        hit=hit,
        critical=critical,
    )
    return Tag(card if in_full else name, _weapon(weapon), "WC-ATK-4")


def _lastings(fighter: Fighter) -> Iterator[Tag]:
    if fighter.carrying:
        yield Tag(
            say("Treasure"), say("It is slower, and cannot fly or disengage."), "WC-OBJ-4", "gold"
        )
    if fighter.waiting:
        yield Tag(
            say("Waiting"),
            say("It may activate again, with 1 action, or react."),
            "WC-MOV-11",
            "boon",
        )
    if fighter.reactions and not fighter.activated:
        detail = say("Each reaction costs it an action this round.")
        yield Tag(
            say("Reacted twice") if fighter.reactions > 1 else say("Reacted"),
            detail,
            "WC-REA-2",
            "bane",
        )
    content, given = fighter.content, dict[Text, list[Lasting]]()
    for each in fighter.lastings:
        cause = content.statuses[each.status] if each.status else content.abilities[each.source]
        given.setdefault(cause.noun(), []).append(each)
    for name, lastings in given.items():
        parts = (part for each in lastings for part in content.parts(each))
        is_ill = any(part.by < 0 or part.trait in BANS for part in parts)
        said = sentences(*(names.lasting(content, each, say("it")) for each in lastings))
        yield Tag(name, said, "WC-ABL-1", "bane" if is_ill else "boon")


@by_content(1024)  # most are as they were at the last move
def _fighter(
    fighter: Fighter, toughness: int, is_active: bool, has_begun: bool, may_activate: bool
) -> Sheet:
    tags: list[Tag] = []
    if fighter.status in ("in", "reserve"):
        tags += (_weapon_tag(weapon, is_active) for weapon in fighters.weapons(fighter))
        tags += _lastings(fighter)
    if is_active:
        tags += _runemarks(fighter)
    if is_active or (fighter.profile.leader and fighter.status != "down"):
        tags += (_ability(fighter.content, each) for each in _own(fighter))
    is_spent = fighter.status == "in" and not fighter.is_ready and not is_active
    group = names.GROUPS[fighter.group] if fighter.group and not has_begun else ""
    side = names.side(fighter.seat)
    out = _OUT.get(fighter.status) if has_begun or fighter.status != "reserve" else None
    return Sheet(
        fighter.id,
        None,
        fighter.name,
        fighter.profile.art,
        (fighter.wounds_left * (fighter.status != "down"), fighter.profile.wounds),
        listed((side, say("Done") if is_spent else "", group, _profile(fighter, toughness)), " · "),
        tuple(tags),
        listed((side, out), " · ") if out else "",
        is_active,
        (Button(say("Choose this fighter"), page=fighter.id),) * may_activate,
    )


def glance(state: State, fighter: Fighter, seen_by: Fighter | None = None) -> Preview:
    lines: list[Text] = [
        _profile(fighter, fighters.toughness(state, fighter)),
        *(
            say("{weapon}: {figures}", weapon=names.weapon(weapon), figures=_weapon(weapon))
            for weapon in fighters.weapons(fighter)
        ),
        *(
            say("{label}. {detail}", label=tag.label, detail=tag.detail)
            for tag in _lastings(fighter)
        ),
    ]
    if own := [each.noun() for each in _own(fighter)]:
        lines.append(say("Abilities: {names}.", names=listed(own)))
    if fighter.profile.called != fighter.profile.name:
        lines.insert(0, say("{name}.", name=fighter.profile.noun()))
    if seen_by and seen_by is not fighter:
        gap = measuring.gap(state, seen_by, fighter)
        where = say("{inches} away", inches=names.inches(gap)) if gap < inf else say("walled off")
        sight = (
            say("visible") if measuring.is_visible(state, seen_by, fighter) else say("not visible")
        )
        lines.insert(0, say("{Where}, {sight}.", where=where, sight=sight))
    wounds = say("{left}/{most} Wounds", left=fighter.wounds_left, most=fighter.profile.wounds)
    return Preview(fighter.title, wounds, tuple(lines))
