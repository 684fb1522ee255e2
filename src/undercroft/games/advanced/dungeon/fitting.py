"""Where tiles, doors and furnishings can go (AHQ-GEN-9, AHQ-GEN-10, AHQ-GEN-16, AHQ-HAZ-18).

Each list of places has the most open one first.
"""

from collections.abc import Sequence

from undercroft.games.advanced.dungeon.tiles import (
    BACK,
    BAND,
    LEFT,
    RIGHT,
    STEP,
    Dungeon,
    Exit,
    Facing,
    FeatureKind,
    Tile,
)
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, Box, distance

SECTION, WIDTH, SMALL, LARGE = 5, 2, 5, 10
_MARGIN = 128  # so that no window crosses into another level's band
_IN_THE_WAY: tuple[FeatureKind, ...] = (
    "chest", "stairs-down", "stairs-out", "chasm", "device", "scenery",
)  # fmt: skip

Doorway = tuple[Square, Facing]
Taken = Sequence[Box]  # kept for designed sections that are still secret


def ahead(corner: Square, facing: Facing, length: int, width: int) -> Box:
    """From its near left corner."""
    far = corner + (length - 1) * STEP[facing] + (width - 1) * STEP[RIGHT[facing]]
    return Box.spanning(corner, far)


def corner_of(box: Box, facing: Facing) -> Square:
    """The near left one, to someone who goes in that way."""
    across, down = box.width - 1, (box.height - 1) * STRIDE
    return box.first + {"east": 0, "south": across, "west": across + down, "north": down}[facing]


def fits(dungeon: Dungeon, box: Box, taken: Taken = ()) -> bool:
    inland = _MARGIN < box.left < STRIDE - _MARGIN and _MARGIN < box.top % BAND < BAND - _MARGIN
    return inland and not dungeon.tiles_in(box) and not (taken and any(map(box.overlaps, taken)))


def _boxes(
    dungeon: Dungeon, way: Doorway, length: int, width: int, shifts: int, taken: Taken
) -> list[Box]:
    square, facing = way
    first, left = square + STEP[facing], STEP[LEFT[facing]]
    centred = sorted(range(shifts), key=lambda shift: abs(2 * shift - shifts + 1))
    boxes = (ahead(first + shift * left, facing, length, width) for shift in centred)
    return [box for box in boxes if fits(dungeon, box, taken)]


def passages(dungeon: Dungeon, way: Exit, sections: int, taken: Taken = ()) -> list[Box]:
    """At the greatest length that fits, up to so many sections."""
    for count in range(sections, 0, -1):
        shifts = WIDTH if way.is_door else 1
        if boxes := _boxes(dungeon, (way.at, way.facing), count * SECTION, WIDTH, shifts, taken):
            return boxes
    return []


def rooms(dungeon: Dungeon, door: Doorway, large: bool, taken: Taken = ()) -> list[Box]:
    """Shifted or turned; failing that, small."""
    shapes = [(LARGE, SMALL), (SMALL, LARGE)] if large else []
    boxes = [box for shape in shapes for box in _boxes(dungeon, door, *shape, shape[1], taken)]
    return boxes or _boxes(dungeon, door, SMALL, SMALL, SMALL, taken)


def wall(tile: Tile, facing: Facing) -> list[Square]:
    """The squares along it, the middle ones first."""
    box = tile.box
    start, step = corner_of(box, BACK[facing]), STEP[LEFT[facing]]
    count = box.width if facing in ("north", "south") else box.height
    return sorted((start + n * step for n in range(count)), key=lambda s: distance(s, box.centre))


def open_walls(dungeon: Dungeon, tile: Tile) -> list[Facing]:
    """Those with a door or an opening in them."""
    return [w.facing if w.tile == tile.id else BACK[w.facing] for w in dungeon.exits_of(tile)]


def blank_walls(dungeon: Dungeon, tile: Tile) -> list[Facing]:
    taken = open_walls(dungeon, tile)
    return [facing for facing in STEP if facing not in taken]


def can_take_exit(dungeon: Dungeon, square: Square, facing: Facing) -> bool:
    """Whether an exit may open from this laid square, through that wall of its section."""
    tile = dungeon.section(square)
    return (
        not tile.box.holds(square + STEP[facing])
        and facing not in open_walls(dungeon, tile)
        and not dungeon.feature_at(square, *_IN_THE_WAY)
    )


def doorways(dungeon: Dungeon, tiles: list[Tile], walls: list[Facing]) -> list[Doorway]:
    """Only those with nothing laid behind them, if there are any."""
    places = [
        (square, facing)
        for tile in tiles
        for facing in blank_walls(dungeon, tile)
        if facing in walls
        for square in wall(tile, facing)
        if not tile.features or can_take_exit(dungeon, square, facing)
    ]
    places = [door for door in places if not dungeon.tile_at(door[0] + STEP[door[1]])] or places
    return sorted(places, key=lambda door: bool(dungeon.tile_at(door[0] + SMALL * STEP[door[1]])))


def behind(dungeon: Dungeon, sides: list[tuple[Square, Square]], facing: Facing) -> Tile | None:
    """The tile that an exit can join, where nothing new fits."""
    tiles = [dungeon.tile_at(outside) for _, outside in sides]
    if tiles[0] is None or tiles[-1] is not tiles[0]:
        return None
    clear = all(can_take_exit(dungeon, outside, BACK[facing]) for _, outside in sides)
    return tiles[0] if clear else None


def _taken(dungeon: Dungeon, room: Tile) -> set[Square]:
    squares = {square for way in dungeon.exits_of(room) for side in way.sides for square in side}
    return squares | {square for each in dungeon.features_of(room) for square in each.area}


def chest_places(dungeon: Dungeon, room: Tile, walls: list[Facing]) -> list[Square]:
    """Against one of these walls, the farthest from the way in first."""
    taken, entrance = _taken(dungeon, room), corner_of(room.box, room.facing)
    squares = dict.fromkeys(s for facing in walls for s in wall(room, facing) if s not in taken)
    return sorted(squares, key=lambda square: -distance(square, entrance))


def flight(corner: Square) -> tuple[Square, ...]:
    """A flight of stairs, from its top left square."""
    return corner, corner + 1, corner + STRIDE, corner + STRIDE + 1


def stairs_places(dungeon: Dungeon, room: Tile) -> list[Square]:
    taken, entrance = _taken(dungeon, room), corner_of(room.box, room.facing)
    corners = [
        square
        for square in room.box.all_squares()
        if room.box.holds(flight(square)[-1]) and taken.isdisjoint(flight(square))
    ]
    return sorted(corners, key=lambda square: -distance(square, entrance))
