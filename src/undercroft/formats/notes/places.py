"""Where a map's letters lie."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft.formats.notes.siting import Site
from undercroft.formats.notes.spots import Spot, steps
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import XY

MOST = 100  # on a board; each may need four of its notes


class Mark(NamedTuple):
    letter: str
    at: XY  # which may be off the board
    where: str


def found(site: Site, marks: Sequence[Mark], report: Report) -> list[Spot]:
    survey, places = site.survey, dict[tuple[str, int], list[XY]]()
    board = survey.board
    on_the_floor = {mark.letter for mark in marks if board.mask(mark.at) & ~survey.rock}
    for mark in sorted(marks, key=lambda mark: mark.letter):
        at = _foothold(site, mark.at, is_alone=mark.letter not in on_the_floor)
        if at is None or len(places) >= MOST:
            report.warn(mark.where, "A letter lies where play cannot reach it, and is left out.")
            continue
        spot = mark.letter, board.room_at(board.grid.square(*at)) or board.mask(at)
        places.setdefault(spot, []).append(at)
    return [Spot(site, letter, squares) for (letter, _), squares in places.items()]


def _foothold(site: Site, at: XY, is_alone: bool) -> XY | None:
    """A letter in rock or past the rim is about the door next to it, if there is one."""
    survey, quest = site.survey, site.quest
    board, own = survey.board, survey.board.mask(at)
    if own & ~survey.rock:
        return at
    gates = [piece.at for piece in quest.pieces if piece.kind == "gateway"]
    doorsteps = [*gates, *(side for door in quest.doors for side in (door.a, door.b))]
    beside = (each for each in doorsteps if max(abs(each[0] - at[0]), abs(each[1] - at[1])) <= 1)
    near = [each for each in beside if board.mask(each) & survey.floor and (own or each in gates)]
    if own and is_alone and not near:
        near = [*board.points(board.no_walls.beside(own) & survey.floor)]
    return min(near, key=lambda each: steps(each, at), default=None)
