"""Doors in the walls, and gateways where a door leads out of the dungeon."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import GATEWAY
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Board
from undercroft.games.heroquest.scenario.schema import XY, Door, Piece, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import union

Way = Literal["in", "out", "both"]

WAYS: dict[str, Way] = {"in": "in", "out": "out", "both": "both"}
SIDES = {step: facing for facing, step in FACINGS.items()}


@dataclass(frozen=True)
class Gate:
    at: XY
    way: Way
    where: str


def in_walls(quest: Quest, icons: list[Icon]) -> list[tuple[XY, XY]]:
    """The sides of the doors that need one."""
    board, rock = quest.board, quest.board.rock_in(quest.map)
    found = ((icon, _sides(board, icon)) for icon in icons if icon.meaning.door)
    return [it for icon, it in found if not (icon.meaning.door in WAYS and board.mask(*it) & rock)]


def place(quest: Quest, icons: list[Icon]) -> tuple[Quest, list[Gate], list[Icon]]:
    """With the icons that can be neither."""
    survey, board = Survey(quest), quest.board
    taken = union(map(survey.footprint, quest.pieces))
    doors: dict[tuple[XY, XY], Door] = {}
    gateways: list[Piece] = []
    gates: list[Gate] = []
    rest = []
    for icon in (each for each in icons if each.meaning.door):
        (a, b), sort = _sides(board, icon), icon.meaning.door
        if gateway := _gateway(survey, icon, a, b):
            gates.append(Gate(gateway.at, WAYS.get(sort, "both"), icon.where))
            if not board.mask(gateway.at) & taken:
                gateways.append(gateway)
                taken |= board.mask(gateway.at)
        elif not board.has_wall(a, b):
            rest.append(icon)
        else:
            door = Door(a=a, b=b, secret=sort == "secret", open=sort == "open")
            door = doors.get((a, b), door)
            kind = door.kind or icon.meaning.door_kind
            doors[a, b] = replace(door, kind=kind, open=door.open and not kind)
            if sort in ("in", "out"):
                ahead = b if icon.rotation in ("south", "east") else a
                gates.append(Gate(ahead, WAYS[sort], icon.where))
    quest = replace(quest, doors=tuple(doors.values()), pieces=(*quest.pieces, *gateways))
    return quest, gates, rest


def _sides(board: Board, icon: Icon) -> tuple[XY, XY]:
    """The upper or left one first. A secret door with its back to a wall was meant for that."""
    x, y = icon.at
    beyond = (x + 1, y) if icon.is_turned else (x, y + 1)
    if icon.meaning.door == "secret":
        dx, dy = FACINGS[OPPOSITE[icon.rotation]]
        beyond, behind = (x + dx, y + dy), (x - dx, y - dy)
        if not board.has_wall(icon.at, beyond) and board.has_wall(icon.at, behind):
            beyond = behind
    return min(icon.at, beyond), max(icon.at, beyond)


def _gateway(survey: Survey, icon: Icon, a: XY, b: XY) -> Piece | None:
    """Any door through the rim is one. Into rock only an arrow is: a plain door there is false."""
    if icon.meaning.door == "secret":
        return None
    board = survey.board
    for (x, y), beyond in ((a, b), (b, a)):
        leads_out = not board.grid.holds(*beyond) or (
            icon.meaning.door in WAYS and board.mask(beyond) & survey.rock
        )
        if leads_out and board.mask((x, y)) & survey.floor:
            return Piece(kind=GATEWAY, at=(x, y), facing=SIDES[beyond[0] - x, beyond[1] - y])
    return None
