"""Where the referee puts monsters as they arrive (AHQ-SUR-3, AHQ-SUR-5, AHQ-DC-3, AHQ-SOLO-8)."""

from functools import reduce
from operator import or_

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.dungeon.tiles import Tile
from undercroft.games.advanced.questions import SQUARE
from undercroft.games.advanced.rules import models, placing, rolls
from undercroft.games.advanced.state import (
    Band,
    Go,
    Known,
    Model,
)
from undercroft.space.grid import Mask, Square
from undercroft.space.window import Box, nearness

WANDERING_RANGE = 32
KEPT_OFF = 2  # squares, for monsters who have not won surprise


def reinforce(known: Known, table: Table) -> None:
    """Those met in mid-combat need no surprise roll."""
    bands, known.met = known.met, []
    for band in bands:
        assert known.fight
        known.fight.arrivals = True
        deploy(known, table, band, close=False, ask=known.has_master)


def deploy(known: Known, table: Table, band: Band, close: bool, ask: bool = False) -> None:
    """The lowest points value nearest the Heroes."""
    if band.section is None:
        gaps = _far_squares(known, len(band.monsters))
    else:
        gaps = party_gaps(known, known.dungeon.tiles[band.section].box.all_squares())
    ranks = sorted(band.monsters, key=lambda m: (not m.seated, models.points_value(m)))
    for monster in reversed(ranks) if band.section is None else ranks:
        squares = _squares_for(known, monster, band, gaps, close)
        if not squares:
            table.tell("AHQ-SUR-5", ev.Did(monster.who, "left-out"))
            continue
        if ask and not band.posted:
            question = Question(SQUARE, "AHQ-SUR-3", (), ("arrival", monster.kind))
            squares = [rolls.master_picks(known, table, squares, question)]
        monster.at = monster.met_at = squares[0]
        monster.go, monster.focus = Go(used=["placing"] * band.posted), ""
        monster.home = (
            known.dungeon.section(monster.at).id if band.section is None else band.section
        )
        known.monsters.append(monster)
        table.tell("AHQ-SUR-3", ev.Placed(monster.who, monster.at))


def _squares_for(
    known: Known, monster: Model, band: Band, gaps: dict[Square, int], close: bool
) -> list[Square]:
    """The referee's choice first."""
    if band.posted:
        squares, origin = [], monster.met_at
    elif band.section is None:
        taken = [other.at for other in known.monsters]
        squares = [square for square in gaps if square not in taken]
        origin = next(iter(gaps), 0) or models.leader(known).at
        squares = [square for square in squares if gaps[square] == gaps[squares[0]]]
    else:
        section = known.dungeon.tiles[band.section]
        window, free = lawful_squares(known, monster, section)
        squares, origin = window.squares(free), section.box.centre
        if monster.seated and origin in squares:
            return [origin]
        squares.sort(key=lambda square: (not close and gaps[square] < KEPT_OFF, gaps[square]))
    spare = None if squares else placing.nearest_free(known, monster, origin)
    return [spare] if spare else squares


def lawful_squares(known: Known, monster: Model, section: Tile) -> tuple[Box, Mask]:
    """The free squares in its section (AHQ-SUR-3); of a chasm's room, those beyond it."""
    ground = terrain.around(known.dungeon, section.box.centre)
    inside = ground.window.cover(section.box)
    free = placing.free_squares(known, ground, monster) & inside
    if ground.chasm & inside:
        way_in = known.dungeon.exits_of(section)[0].sides[0][1]
        free &= ~ground.edges.flood(ground.window.bit(way_in), ground.floor & ~ground.chasm)
    return ground.window, free


def party_gaps(known: Known, squares: list[Square]) -> dict[Square, int]:
    """From each to the nearest of the party."""
    return nearness(squares, [model.at for model in known.party if model.is_standing])


def _far_squares(known: Known, count: int) -> dict[Square, int]:
    """In sight of the party and with a way to it (AHQ-DC-3), each with its gap.

    The farthest first: so many, and any that tie with the last.
    """
    anchor = models.leader(known).at
    ground = terrain.around(known.dungeon, anchor, WANDERING_RANGE)
    lookers = [m.at for m in known.party if m.is_standing and ground.window.holds(m.at)]
    free = _walkable_from(ground, lookers) & ~ground.pits & ~placing.occupied(known, ground)
    likely = reduce(or_, [ground.lookout[at] for at in lookers], 0)
    gaps, found, least = (
        party_gaps(known, ground.window.squares(free & likely)),
        dict[Square, int](),
        0,
    )
    for square in sorted(gaps, key=gaps.__getitem__, reverse=True):
        if len(found) >= count and gaps[square] < least:
            break
        bit = ground.bits[square]
        if any(ground.lookout[at] & bit and ground.sees(at, square) for at in lookers):
            found[square] = least = gaps[square]
    return found


def _walkable_from(ground: Terrain, squares: list[Square]) -> Mask:
    return ground.edges.flood(ground.window.mask(squares), ground.ground) & ground.ground
