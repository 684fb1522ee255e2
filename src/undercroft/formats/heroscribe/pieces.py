"""Rock, room tiles, blocked squares and furniture."""

from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.formats.heroscribe import doors
from undercroft.formats.maps import floors, furniture, walls
from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import BASE, STAIRS
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import Piece, Quest
from undercroft.games.heroquest.scenario.survey import footprint, size
from undercroft.space.grid import Mask, union


def stairs(pieces: Iterable[Piece]) -> list[Mask]:
    return [footprint(BASE, piece) for piece in pieces if piece.kind == STAIRS]


def place(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    """Whatever is drawn on rock has floor under it."""
    box = quest.board.grid.box
    blocks = union(box(*icon.at, *icon.size) for icon in icons if icon.meaning.block)
    furnishing = (icon for icon in icons if icon.meaning.piece)
    drawn = [
        (icon, _piece(quest, icon))
        for icon in sorted(furnishing, key=lambda icon: icon.meaning.piece != STAIRS)
    ]
    standing = union(
        walls.squares(quest, icon)
        for icon in icons
        if icon.meaning.trap or icon.meaning.monster or icon.meaning.way
    )
    floor = union(walls.squares(quest, icon) for icon in icons if icon.meaning.terrain)
    footprints = [footprint(quest.catalogue, piece) for _, piece in drawn]
    quest = walls.with_rooms(walls.cleared(quest, standing | floor | union(footprints)), icons)
    sides = doors.in_walls(quest, icons)
    quest = walls.round_doors(quest, sides, footprints)
    spared = standing | union(footprints) | quest.board.mask(*(at for it in sides for at in it))
    taken, pieces, seen = blocks, [], set()
    for (icon, piece), squares in zip(drawn, footprints, strict=True):
        if (piece.kind, squares) in seen:  # a trapped chest may be drawn over a plain one
            continue
        seen.add((piece.kind, squares))
        if fit := furniture.fitted(quest, piece, taken, spared & ~squares):
            pieces.append(fit)
            taken |= footprint(quest.catalogue, fit)
            if fit.at != icon.at:
                report.warn(icon.where, furniture.MOVED)
        else:
            quest = floors.as_scenery(quest, icon, squares, report)
    return replace(quest, blocks=quest.board.points(blocks), pieces=tuple(pieces))


def _piece(quest: Quest, icon: Icon) -> Piece:
    piece = Piece(kind=icon.meaning.piece, at=icon.at, facing=icon.facing)
    return replace(piece, at=walls.on_the_board(quest, icon.at, size(quest.catalogue, piece)))
