"""Terrain that moves (HQ-X-19)."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.rules import looking, placing
from undercroft.games.heroquest.rules.floor import footing, showing, treading, using
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.state import Figure, Hero, Patch, State
from undercroft.space.grid import Mask, first_in, mask_of, union

RULE = "HQ-X-19"
DRIFTS: tuple[Facing | None, ...] = ("north", "east", "south", "west", None, None)  # by the die


def move_all(state: State, table: Table) -> bool:
    """As a round begins, in the order that they were first seen. Whether there were any."""
    moving = [each for each in state.hidden.patches if each.motion == "moves"]
    moving.sort(key=lambda each: (not each.id, each.id))
    for patch in moving:
        if patch in state.hidden.patches and not state.known.outcome:
            _take_turn(state, table, patch)
    return bool(moving)


def _take_turn(state: State, table: Table, patch: Patch) -> None:
    kind, way, drift = patch.entry, patch.facing, list[int]()

    def roll(count: int, purpose: str) -> list[int]:
        if not patch.squares & state.known.floor:
            return table.roll(using.DUNGEON, D6, count, "secret")
        table.announce(patch.kind)
        return table.roll(using.DUNGEON, D6, count, purpose)

    if kind.course == "drifts":
        drift = roll(1, "drift")
        way = DRIFTS[drift[0] - 1]
    if way or kind.course == "hunts":
        dice = roll(kind.move_dice, "advance") if kind.move_dice else []
        move(state, table, patch, way, kind.moves + sum(dice), (*drift, *dice))
    elif drift and patch.squares & state.known.floor:
        table.tell(RULE, ev.TerrainMoved(patch.kind, (first_in(patch.squares),), tuple(drift)))


def _after(state: State, patch: Patch, squares: Mask, ground: Mask) -> Facing | None:
    """The way to the nearest figure that it affects."""
    known = state.known
    prey = union(each.squares for each in _in_play(state) if footing.affects(patch, each))
    steps = {
        way: it for way in FACINGS if (it := footing.stepped(known.edges, ground, squares, way))
    }
    for ring in known.edges.rings(prey, ground):
        if ring & squares:
            return None
        if way := next((way for way, it in steps.items() if it & ring), None):
            return way
    return None


def _in_play(state: State) -> list[Figure]:
    return [*state.known.party, *state.known.monsters]


def move(
    state: State, table: Table, patch: Patch, way: Facing | None, steps: int, dice: ev.Faces = ()
) -> None:
    """With no way, it hunts. Each figure that it comes onto meets it once, when it has stopped."""
    known, kind, course = state.known, patch.entry, [patch.squares]
    ground = boards.ground(known, state.hidden, over_terrain=not kind.blocks) & ~known.furniture
    ground &= ~mask_of(each.at for each in known.prisoners) if kind.blocks else -1
    end: Literal["moves", "stops", "goes"] = "moves"
    facing = patch.facing
    while len(course) <= steps and (ahead := way or _after(state, patch, course[-1], ground)):
        squares = footing.stepped(known.edges, ground, course[-1], ahead)
        if not squares and kind.at_wall == "turns":
            way = OPPOSITE[ahead]
            facing = facing and way
            squares = footing.stepped(known.edges, ground, course[-1], way)
        if not squares:
            if kind.at_wall == "goes" or (kind.at_wall == "stops" and kind.course == "straight"):
                end = kind.at_wall
            break
        course.append(squares)
    struck: dict[str, Figure] = {}
    for before, squares in pairwise(course):
        struck |= {it.id: it for it in _in_play(state) if squares & ~before & it.squares}
    motion = "rests" if end == "stops" else patch.motion
    moved = replace(patch, squares=course[-1], facing=facing, motion=motion)
    showing.change(state, patch, None if end == "goes" else moved)
    seen = tuple(first_in(each & known.floor) for each in course if each & known.floor)
    if seen and (course[1:] or dice or end != "moves"):
        shown = end if course[-1] & known.floor else "leaves"
        table.tell(RULE, ev.TerrainMoved(patch.kind, seen, dice, shown))
    if kind.blocks and end != "goes":
        make_way(state, table, moved)
    for figure in struck.values():
        if footing.affects(patch, figure) and known.figure(figure.id):
            treading.meet(state, table, patch, figure, "struck")
    for hero in known.party if kind.sight else ():
        looking.look(state, table, hero)


def make_way(state: State, table: Table, patch: Patch) -> None:
    """Those who cannot stand on it go to the nearest free squares."""
    known = state.known
    for figure in _in_play(state):
        if patch.squares & figure.squares and footing.affects(patch, figure):
            free = known.open_floor & ~known.occupied & ~footing.of(known, figure).barred
            squares = known.edges.nearest(1 << figure.at, known.open_floor | patch.squares, free)
            if squares := squares or placing.nearest_free(known, 1 << figure.at):
                came_from, figure.at = figure.at, first_in(squares)
                table.tell(RULE, ev.Moved(figure.who, (came_from, figure.at)))
                if isinstance(figure, Hero):
                    looking.look(state, table, figure)
