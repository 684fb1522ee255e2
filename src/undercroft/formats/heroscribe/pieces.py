"""Rock, blocked squares, furniture and traps."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.formats.heroscribe.document import Icon
from undercroft.formats.heroscribe.icons import BLOCKS, EXPANSION_TRAPS, FURNITURE, KNOWN, TRAPS
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.scenario.schema import Piece, Quest, Trap
from undercroft.games.heroquest.scenario.survey import Survey, footprint, is_whole
from undercroft.space.grid import Mask

MISPLACED = "A piece lies where it cannot be, and is left out."
NEAREST = "A piece from an expansion is played as the nearest basic one."

_QUARTER: dict[Facing, Facing] = {
    "south": "east",
    "east": "north",
    "north": "west",
    "west": "south",
}
# HeroScribe draws these two upright where we draw them lying, and a chest from behind.
DRAWN = {"tomb": _QUARTER, "rack": _QUARTER, "chest": OPPOSITE}


def stairs(pieces: Iterable[Piece]) -> list[Mask]:
    return [footprint(BASE, piece) for piece in pieces if piece.kind == "stairs"]


def place(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    blocks = 0
    for icon in icons:
        if icon.id in BLOCKS:
            squares = BOARD.mask(*icon.squares(BLOCKS[icon.id]))
            blocks |= squares
            if not squares:
                report.warn(icon.where, MISPLACED)
    taken = BOARD.rock_in(quest.map) | blocks
    pieces: dict[tuple[str, Mask], Piece] = {}
    furniture = [icon for icon in icons if icon.id in FURNITURE]
    for icon in sorted(furniture, key=lambda icon: icon.id != "stairway"):
        kind = FURNITURE[icon.id]
        facing = DRAWN[kind][icon.rotation] if kind in DRAWN else icon.rotation
        piece = Piece(kind=kind, at=icon.at, facing=facing)
        squares = footprint(BASE, piece)
        if is_whole(BASE, piece) and not squares & taken:
            pieces[kind, squares] = piece
            taken |= squares
        elif (kind, squares) not in pieces:  # a trapped chest may be drawn over a plain one
            report.warn(icon.where, MISPLACED)
    return replace(quest, blocks=BOARD.points(blocks), pieces=tuple(pieces.values()))


def turn(quest: Quest) -> Quest:
    """Authors mind which way a piece lies, but often not which side is its front."""
    survey = Survey(quest)

    def has_front(piece: Piece, facing: Facing) -> bool:
        (dx, dy), squares = FACINGS[facing], footprint(BASE, piece)
        ahead = BOARD.mask(*((x + dx, y + dy) for x, y in BOARD.points(squares)))
        return bool(ahead & BOARD.walls.beside(squares) & survey.floor)

    def turned(piece: Piece) -> Piece:
        if piece not in survey.solid_pieces or not piece.facing or has_front(piece, piece.facing):
            return piece
        if has_front(piece, OPPOSITE[piece.facing]):
            return replace(piece, facing=OPPOSITE[piece.facing])
        return replace(piece, facing=None) if piece.kind == "chest" else piece

    return replace(quest, pieces=tuple(map(turned, quest.pieces)))


def set_traps(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    survey = Survey(quest)
    traps: dict[Mask, Trap] = {}
    for icon in icons:
        kind = TRAPS.get(icon.id) or EXPANSION_TRAPS.get(icon.id)
        if not kind:
            continue
        if icon.id in EXPANSION_TRAPS:
            report.warn(icon.where, NEAREST)
        for at in icon.squares(2 if icon.id == "longpittrap" else 1):
            if piece := survey.piece_at(at):
                traps.setdefault(footprint(BASE, piece), Trap(kind="furniture", at=at))
            elif (
                kind != "furniture"
                and BOARD.mask(at) & survey.floor
                and BOARD.mask(at) not in traps
            ):
                traps[BOARD.mask(at)] = Trap(kind=kind, at=at)
            else:
                report.warn(icon.where, MISPLACED)
    return replace(quest, traps=tuple(traps.values()))


def report_the_rest(icons: list[Icon], report: Report) -> None:
    for icon in icons:
        if re.fullmatch(r"arrow|number[\d-]+", icon.id):
            report.warn(icon.where, "Arrows and numbers on the map have no effect in play.")
        elif icon.id not in KNOWN and not icon.letter:
            report.warn(icon.where, "A piece is unknown to Undercroft, and is left out.")
