"""Meeting monsters, surprise, and where they are put (AHQ-SUR-1 to 5, AHQ-SOLO-8, AHQ-SOLO-11)."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Literal

from undercroft.core.game import Refusal
from undercroft.core.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import tables
from undercroft.games.advanced.actions import Place
from undercroft.games.advanced.catalogue import MONSTERS
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.dungeon.tiles import Tile
from undercroft.games.advanced.questions import SQUARE
from undercroft.games.advanced.rules import models, placing, rolls, zones
from undercroft.games.advanced.state import (
    HEROES_SIDE,
    MASTER,
    MASTER_SIDE,
    Band,
    Fight,
    Go,
    Known,
    Model,
    State,
)
from undercroft.space.grid import Mask, Square
from undercroft.space.window import Box, nearness, span

WANDERING_RANGE = 32
KEPT_OFF = 2  # squares, for monsters who have not won surprise


def muster(state: State, kind: str) -> Model:
    profile = state.hidden.scenario.monsters.get(kind) or MONSTERS[kind]
    monster = models.from_profile(profile, f"{kind}-{state.known.number()}", MASTER)
    monster.kind = kind
    return monster


def roll_monsters(state: State, table: Table, matrix: str) -> list[Model]:
    result = tables.entries(rolls.consult(state, table, matrix))
    return [muster(state, kind) for count, kind in result for _ in range(count)]


def meet(
    known: Known,
    table: Table,
    band: Band,
    how: Literal["found", "wandering", "spied", "again"],
    rule: str,
) -> None:
    """They join the fight when the phase is over. Those only spied on wait to be seen."""
    if not band.monsters:
        return
    if how == "spied":
        assert band.section is not None
        squares = known.dungeon.tiles[band.section].box.all_squares()
        for monster, square in zip(band.monsters, squares * len(band.monsters), strict=False):
            monster.met_at = square
    (known.lairs if how == "spied" else known.met).append(band)
    table.tell(rule, ev.Met(tuple(monster.who for monster in band.monsters), how))


def wanderers(state: State, table: Table, rule: str, ambush: bool = False) -> None:
    band = Band(monsters=roll_monsters(state, table, "wanderers"), ambush=ambush)
    meet(state.known, table, band, "wandering", rule)


def is_near(band: Band, square: Square) -> bool:
    return span(band.monsters[0].met_at, square) <= zones.FARTHEST_SIGHT


def lairs_in_view(known: Known, squares: Sequence[Square]) -> list[Band]:
    """A quick way to rule out those that are noticed from none of these squares."""
    dungeon, found = known.dungeon, []
    for band in known.lairs:
        assert band.section is not None
        for square in squares:
            if is_near(band, square):
                break
        else:
            continue
        places = tuple([monster.met_at for monster in band.monsters])
        outlook = terrain.outlook(dungeon, band.section, places, zones.FARTHEST_SIGHT)
        for window, mask in outlook:
            if window.mask(squares) & mask:
                found.append(band)
                break
    return found


def is_noticed(known: Known, band: Band, square: Square) -> bool:
    """AHQ-EXP-7."""
    assert band.section is not None
    if known.dungeon.tiles[band.section].box.holds(square):
        return True
    for monster in band.monsters:
        at = monster.met_at
        if (apart := span(square, at)) <= zones.FARTHEST_SIGHT:
            ground = terrain.around(known.dungeon, square, apart)
            if ground.lookout[at] & ground.bits[square] and ground.sees(square, at):
                return True
    return False


def rouse(known: Known, table: Table) -> bool:
    """Meet again whatever the party can now see."""
    if not known.lairs or not (lairs := lairs_in_view(known, [m.at for m in known.party])):
        return False
    seen = {
        id(band): band
        for model in known.able
        for band in lairs
        if is_near(band, model.at) and is_noticed(known, band, model.at)
    }
    for band in seen.values():
        known.lairs.remove(band)
        meet(known, table, band, "again", "AHQ-EXP-7")
    return bool(seen)


def begin_combat(known: Known, table: Table) -> None:
    """All who were met share one roll. Then the winner places them, and the loser nudges."""
    bands, known.met, known.fight = known.met, [], Fight(arrivals=True)
    for band in bands:
        _deploy(known, table, band, close=False)
    if not known.monsters:
        known.fight = None
        return
    heroes_won = _surprise(known, table, bands)
    known.fight.surprised = MASTER_SIDE if heroes_won else HEROES_SIDE
    known.phase = "placing"
    if not heroes_won and not known.has_master:
        _close_in(known, table, bands)
        known.phase = "nudging"


def _surprise(known: Known, table: Table, bands: list[Band]) -> bool:
    leader = models.leader(known)
    if any(band.ambush for band in bands):
        table.tell("AHQ-SUR-1", ev.Surprise(leader.who, None, None, heroes_won=False))
        return False
    sentries = [m for m in known.monsters if m.profile and m.profile.sentry]
    elves = [hero for hero in known.able if hero.kind == "elf" and hero.role == "hero"]
    sentry = _any_in_sight(known, sentries, known.able)
    elf = not any(band.dark for band in bands) and _any_in_sight(known, elves, known.monsters)
    bonus = max(band.bonus for band in bands)
    ours = rolls.d12(table, leader, "surprise"), elf + bonus
    theirs = rolls.d12(table, None, "surprise"), int(sentry)
    reasons = (("Elf", int(elf)), ("unnoticed", bonus), ("sentry", int(sentry)))
    won = sum(ours) >= sum(theirs)
    told = ev.Surprise(leader.who, ours, theirs, won, tuple(each for each in reasons if each[1]))
    table.tell("AHQ-SUR-1", told)
    return won


def _any_in_sight(known: Known, lookers: list[Model], others: list[Model]) -> bool:
    """Before monsters are placed they may be anywhere in their section, so all of it counts."""

    def squares(model: Model) -> list[Square]:
        in_section = model.role == "monster"
        return known.dungeon.tiles[model.home].box.all_squares() if in_section else [model.at]

    here, there = ({s for model in side for s in squares(model)} for side in (lookers, others))
    return any(zones.in_sight(known, a, b) for a in here for b in there)


def reinforce(known: Known, table: Table) -> None:
    """Those met in mid-combat need no surprise roll."""
    bands, known.met = known.met, []
    for band in bands:
        assert known.fight
        known.fight.arrivals = True
        _deploy(known, table, band, close=False, ask=known.has_master)


def _gaps(known: Known, squares: list[Square]) -> dict[Square, int]:
    """From each to the nearest of the party."""
    return nearness(squares, [model.at for model in known.party if model.is_standing])


def _lawful(known: Known, monster: Model, section: Tile) -> tuple[Box, Mask]:
    """The free squares in its section (AHQ-SUR-3); of a chasm's room, those beyond it."""
    ground = terrain.around(known.dungeon, section.box.centre)
    inside = ground.window.cover(section.box)
    free = placing.free_squares(known, ground, monster) & inside
    if ground.chasm & inside:
        way_in = known.dungeon.exits_of(section)[0].sides[0][1]
        free &= ~ground.edges.flood(ground.window.bit(way_in), ground.floor & ~ground.chasm)
    return ground.window, free


def _deploy(known: Known, table: Table, band: Band, close: bool, ask: bool = False) -> None:
    """The lowest points value nearest the Heroes."""
    if band.section is None:
        gaps = _far_squares(known, len(band.monsters))
    else:
        gaps = _gaps(known, known.dungeon.tiles[band.section].box.all_squares())
    ranks = sorted(band.monsters, key=lambda m: (not m.seated, m.profile.pv if m.profile else 0))
    for monster in reversed(ranks) if band.section is None else ranks:
        squares = _squares_for(known, monster, band, gaps, close)
        if not squares:
            table.tell("AHQ-SUR-5", ev.Did(monster.who, "left-out"))
            continue
        if ask:
            question = Question(SQUARE, "AHQ-SUR-3", (), ("arrival", monster.name))
            squares = [rolls.master_picks(known, table, squares, question)]
        monster.at = monster.met_at = squares[0]
        monster.go, monster.focus = Go(), ""
        monster.home = (
            known.dungeon.section(monster.at).id if band.section is None else band.section
        )
        known.monsters.append(monster)
        table.tell("AHQ-SUR-3", ev.Put(monster.who, monster.at))


def _squares_for(
    known: Known, monster: Model, band: Band, gaps: dict[Square, int], close: bool
) -> list[Square]:
    """The referee's choice first."""
    if band.section is None:
        taken = [other.at for other in known.monsters]
        squares = [square for square in gaps if square not in taken]
        origin = next(iter(gaps), 0) or models.leader(known).at
        squares = [square for square in squares if gaps[square] == gaps[squares[0]]]
    else:
        section = known.dungeon.tiles[band.section]
        window, free = _lawful(known, monster, section)
        squares, origin = window.squares(free), section.box.centre
        if monster.seated and origin in squares:
            return [origin]
        squares.sort(key=lambda square: (not close and gaps[square] < KEPT_OFF, gaps[square]))
    spare = None if squares else placing.nearest_free(known, monster, origin)
    return [spare] if spare else squares


def _far_squares(known: Known, count: int) -> dict[Square, int]:
    """In sight of the party and with a way to it (AHQ-DC-3), each with its gap.

    The farthest first: so many, and any that tie with the last.
    """
    anchor = models.leader(known).at
    ground = terrain.around(known.dungeon, anchor, WANDERING_RANGE)
    lookers = [m.at for m in known.party if m.is_standing and ground.window.holds(m.at)]
    free = _walkable_from(ground, lookers) & ~ground.pits & ~placing.occupied(known, ground)
    likely = reduce(or_, [ground.lookout[at] for at in lookers], 0)
    gaps, found, least = _gaps(known, ground.window.squares(free & likely)), dict[Square, int](), 0
    for square in sorted(gaps, key=gaps.__getitem__, reverse=True):
        if len(found) >= count and gaps[square] < least:
            break
        bit = ground.bits[square]
        if any(ground.lookout[at] & bit and ground.sees(at, square) for at in lookers):
            found[square] = least = gaps[square]
    return found


def _walkable_from(ground: Terrain, squares: list[Square]) -> Mask:
    return ground.edges.flood(ground.window.mask(squares), ground.ground) & ground.ground


def _close_in(known: Known, table: Table, bands: list[Band]) -> None:
    """Solo monsters who have won surprise stand as near as their section lets them."""
    for band in bands:
        if band.section is not None:
            band.monsters = [monster for monster in band.monsters if monster in known.monsters]
            known.monsters = [monster for monster in known.monsters if monster not in band.monsters]
            _deploy(known, table, band, close=True)


def placer(known: Known) -> str:
    """The side whose say it is."""
    assert known.fight
    lost = known.fight.surprised
    return lost if known.phase == "nudging" else HEROES_SIDE if lost == MASTER_SIDE else MASTER_SIDE


def places(known: Known, monster: Model) -> tuple[Box, Mask]:
    """Where it may now be put (AHQ-SUR-2), and the window that numbers those squares."""
    ground = terrain.around(known.dungeon, monster.at)
    if monster.seated or known.phase in monster.go.used:
        return ground.window, 0
    if known.phase == "placing":
        window, free = _lawful(known, monster, known.dungeon.tiles[monster.home])
        return window, free & ~window.bit(monster.at)
    return ground.window, ground.beside[monster.at] & placing.free_squares(known, ground, monster)


def place_squares(known: Known, monster: Model) -> list[Square]:
    window, squares = places(known, monster)
    return window.squares(squares)


def place_refusal(known: Known, monster: Model, action: Place) -> Refusal | None:
    window, squares = places(known, monster)
    if squares & window.bit(action.to):
        return None
    if monster.seated or known.phase in monster.go.used:
        return Refusal("AHQ-SUR-2", "That monster stays where it now is.")
    if known.phase == "placing":
        return Refusal("AHQ-SUR-3", "It must go on a free square of the section where it was met.")
    return Refusal("AHQ-SUR-2", "It may be moved only one square, to a free one.")


def place(known: Known, table: Table, monster: Model, to: Square) -> None:
    monster.at = monster.met_at = to
    monster.go.used.append(known.phase)
    table.tell("AHQ-SUR-2", ev.Put(monster.who, to))


def nudge_forward(known: Known, table: Table) -> None:
    """The referee moves each surprised monster a square toward the nearest Hero (AHQ-SOLO-3)."""
    away = _gaps(known, [monster.at for monster in known.monsters])
    for monster in sorted(known.monsters, key=lambda monster: away[monster.at]):
        gaps = _gaps(known, [monster.at, *place_squares(known, monster)])
        if (best := min(gaps, key=gaps.__getitem__)) != monster.at:
            place(known, table, monster, best)


def send_home(known: Known) -> None:
    """After an escape they return, healed, to where they were met (AHQ-COM-10)."""
    for section in dict.fromkeys(monster.home for monster in known.monsters):
        band = Band(monsters=[m for m in known.monsters if m.home == section], section=section)
        for monster in band.monsters:
            monster.at, monster.wounds, monster.go, monster.focus = 0, monster.stats["w"], Go(), ""
            monster.effects = [effect for effect in monster.effects if effect.kind == "inspired"]
        known.lairs.append(band)
    known.monsters = []
    for band in known.met:
        if band.section is not None:
            for monster in band.monsters:
                monster.met_at = monster.met_at or known.dungeon.tiles[band.section].box.centre
            known.lairs.append(band)
    known.met = []
