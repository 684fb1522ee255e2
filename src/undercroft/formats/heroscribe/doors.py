"""Doors in the walls, and gateways where a door leads out of the dungeon."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from undercroft.formats.heroscribe.document import Icon
from undercroft.formats.heroscribe.icons import DOORS, EXPANSION_DOORS, SECRET_DOORS
from undercroft.formats.heroscribe.pieces import NEAREST
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import FACINGS, OPPOSITE
from undercroft.games.heroquest.scenario.schema import XY, Door, Piece, Quest
from undercroft.games.heroquest.scenario.survey import Survey, footprint
from undercroft.space.grid import union

Way = Literal["in", "out", "both"]

_ARROWS: dict[str, Way] = {"doorin": "in", "doorout": "out", "doublearrowdoor": "both"}
SIDES = {step: facing for facing, step in FACINGS.items()}


@dataclass(frozen=True)
class Gate:
    at: XY
    way: Way
    where: str


def place(quest: Quest, icons: list[Icon], report: Report) -> tuple[Quest, list[Gate]]:
    survey = Survey(quest)
    taken = union(footprint(BASE, each) for each in quest.pieces)
    doors: dict[tuple[XY, XY], Door] = {}
    gateways: list[Piece] = []
    gates: list[Gate] = []
    for icon in icons:
        if icon.id not in (*DOORS, *EXPANSION_DOORS, *SECRET_DOORS):
            continue
        if icon.id in EXPANSION_DOORS:
            report.warn(icon.where, NEAREST)
        a, b = _sides(icon)
        if gateway := _gateway(survey, icon, a, b):
            gates.append(Gate(gateway.at, _ARROWS.get(icon.id, "both"), icon.where))
            if not BOARD.mask(gateway.at) & taken:
                gateways.append(gateway)
                taken |= BOARD.mask(gateway.at)
        elif not BOARD.has_wall(a, b):
            report.warn(icon.where, "A door is in no wall, and is left out.")
        elif (a, b) in doors:
            report.warn(icon.where, "Two doors are in one place, and the second is left out.")
        else:
            doors[a, b] = Door(a=a, b=b, secret=icon.id in SECRET_DOORS, open=icon.id == "opendoor")
            if icon.id in ("doorin", "doorout"):
                ahead = b if icon.rotation in ("south", "east") else a
                gates.append(Gate(ahead, _ARROWS[icon.id], icon.where))
    return replace(quest, doors=tuple(doors.values()), pieces=(*quest.pieces, *gateways)), gates


def _sides(icon: Icon) -> tuple[XY, XY]:
    """The upper or left one first."""
    x, y = icon.at
    if icon.id in SECRET_DOORS:
        dx, dy = FACINGS[OPPOSITE[icon.rotation]]
    else:
        dx, dy = (1, 0) if icon.is_turned else (0, 1)
    a, b = sorted([(x, y), (x + dx, y + dy)])
    return a, b


def _gateway(survey: Survey, icon: Icon, a: XY, b: XY) -> Piece | None:
    """Any door through the rim is one. Into rock only an arrow is: a plain door there is false."""
    if icon.id in SECRET_DOORS:
        return None
    for (x, y), beyond in ((a, b), (b, a)):
        leads_out = not BOARD.grid.holds(*beyond) or (
            icon.id in _ARROWS and BOARD.mask(beyond) & survey.rock
        )
        if leads_out and BOARD.mask((x, y)) & survey.floor:
            return Piece(kind="gateway", at=(x, y), facing=SIDES[beyond[0] - x, beyond[1] - y])
    return None
