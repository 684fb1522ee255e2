"""Terrain as shapes."""

from collections.abc import Iterator
from functools import lru_cache

from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Prop
from undercroft.games.heroquest.board import Board, Facing
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.games.heroquest.rules import sight
from undercroft.games.heroquest.rules.floor import darkness
from undercroft.games.heroquest.scene.names import WAYS
from undercroft.games.heroquest.state import Known, Patch
from undercroft.space.grid import Mask, Square, first_in, squares_in

DEGREES: dict[Facing, int] = {"south": 0, "west": 90, "north": 180, "east": 270}  # art faces south


def props(known: Known) -> Iterator[Prop]:
    """What moves or hides is drawn over the rest."""
    board, dark = known.board, 0
    for patch in sorted(known.patches, key=lambda it: (bool(it.entry.sight), it.entry.is_moving)):
        yield from _patch(board, patch)
        dark |= patch.squares if patch.entry.sight and patch.entry.lamps_help else 0
    for square in squares_in(dark and dark & darkness.lit(known, sight.clear_lines(known))):
        yield Prop(f"lamplight:{square}", "lamplight", _centre(board, square), notional=True)


def _centre(board: Board, square: Square) -> tuple[float, float]:
    x, y = board.grid.xy(square)
    return x + 0.5, y + 0.5


def title(kind: TerrainKind, facing: Facing | None) -> Text:
    if facing and (kind.slides or kind.is_moving):
        return say("{terrain}, heading {way}", terrain=kind.noun(), way=WAYS[facing])
    return kind.noun()


@lru_cache(maxsize=512)
def _patch(board: Board, patch: Patch) -> tuple[Prop, ...]:
    """A real table needs one tile for each rectangle of it."""
    kind, called = patch.entry, title(patch.entry, patch.facing)
    tiles: dict[Square, Text] = {}
    for corner, width, depth in _rectangles(board, patch.squares):
        sized = say("{terrain}: {width} east by {depth} south", width=width, depth=depth)
        tiles[corner] = sized.given(terrain=called) if width * depth > 1 else called
    return tuple(
        Prop(
            f"terrain:{patch.id}:{place if kind.is_moving else square}",
            kind.art or "plain-terrain",
            _centre(board, square),
            degrees=DEGREES[patch.facing or "south"],
            title=called if square in tiles else "",
            notional=square not in tiles,
            name=tiles.get(square, ""),
            landmark=kind.called("the") if square in tiles else "",
        )
        for place, square in enumerate(squares_in(patch.squares))
    )


def _rectangles(board: Board, left: Mask) -> Iterator[tuple[Square, int, int]]:
    grid = board.grid
    while left:
        (x, y), width, depth = grid.xy(corner := first_in(left)), 1, 1
        while x + width < grid.width and left >> corner + width & 1:
            width += 1
        while y + depth < grid.height and not grid.box(x, y + depth, width, 1) & ~left:
            depth += 1
        left &= ~grid.box(x, y, width, depth)
        yield corner, width, depth
