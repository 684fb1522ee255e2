"""Finding room for a piece of furniture, and turning it to face the room."""

from msgspec.structs import replace

from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.scenario.schema import Piece, Quest
from undercroft.games.heroquest.scenario.survey import Survey, footprint, is_whole
from undercroft.space.grid import Mask

MOVED = "A piece cannot lie just where it is drawn, so it is put next to there."

FURTHEST = 2  # squares
_STEPS = range(-FURTHEST, FURTHEST + 1)
_NUDGES = sorted(
    ((dx, dy) for dx in _STEPS for dy in _STEPS if dx or dy),
    key=lambda by: by[0] ** 2 + by[1] ** 2,
)


def fitted(quest: Quest, piece: Piece, taken: Mask, spared: Mask) -> Piece | None:
    """As it is drawn, or else nudged within a room where it lies, and clear of `spared`."""
    catalogue, board = quest.catalogue, quest.board
    drawn = footprint(catalogue, piece)
    if is_whole(catalogue, piece) and not drawn & taken:
        return piece
    nudged = [replace(piece, at=(piece.at[0] + dx, piece.at[1] + dy)) for dx, dy in _NUDGES]
    homes = sorted(board.areas.values(), key=lambda area: -(area & drawn).bit_count())
    for home in (area for area in homes if area & drawn):
        free = home & ~(taken | spared | board.rock_in(quest.map))
        for each in nudged:
            if not footprint(catalogue, each) & ~free and is_whole(catalogue, each):
                return each
    return None


def turn(quest: Quest) -> Quest:
    """Authors mind which way a piece lies, but often not which side is its front."""
    survey, board = Survey(quest), quest.board

    def has_front(piece: Piece, facing: Facing) -> bool:
        (dx, dy), squares = FACINGS[facing], survey.footprint(piece)
        ahead = board.mask(*((x + dx, y + dy) for x, y in board.points(squares)))
        return bool(ahead & board.walls.beside(squares) & survey.floor)

    def turned(piece: Piece) -> Piece:
        if piece not in survey.solid_pieces or not piece.facing or has_front(piece, piece.facing):
            return piece
        if has_front(piece, OPPOSITE[piece.facing]):
            return replace(piece, facing=OPPOSITE[piece.facing])
        is_chest = quest.catalogue.furniture[piece.kind].role == "chest"
        return replace(piece, facing=None) if is_chest else piece

    return replace(quest, pieces=tuple(map(turned, quest.pieces)))


def nearest(quest: Quest, to: Mask, among: Mask) -> Mask:
    """One square: on foot if it can be, and else as the crow flies. 0 if there is none."""
    board = quest.board
    found = (
        to & among
        or board.walls.nearest(to, board.everywhere, among)
        or board.no_walls.nearest(to, board.everywhere, among)
    )
    return found & -found
