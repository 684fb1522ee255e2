"""The dungeon as laid so far (AHQ-GEN-1). Each level has its own band of one endless grid."""

from functools import lru_cache
from hashlib import blake2b
from typing import Literal

import msgspec
from msgspec import Struct

from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, Box, chunk_of, spot

Facing = Literal["north", "east", "south", "west"]
STEP: dict[Facing, int] = {"north": -STRIDE, "east": 1, "south": STRIDE, "west": -1}
RIGHT: dict[Facing, Facing] = {"north": "east", "east": "south", "south": "west", "west": "north"}
LEFT = {right: facing for facing, right in RIGHT.items()}
BACK = {facing: RIGHT[right] for facing, right in RIGHT.items()}

BAND = STRIDE  # rows to a level
DESIGNED = "designed"  # the sort of any section that an author drew (AHQ-X-1)

TileKind = Literal["passage", "junction", "stairs", "room"]
FeatureKind = Literal[
    "stairs-out", "stairs-down", "chest",
    "pit", "trap", "portcullis", "fireball", "gas",
    "chasm", "statue", "rats", "bats", "mould", "mushrooms", "pool", "magic-circle", "throne",
    "grate", "trapdoor", "rope", "captive", "stranger", "device", "scenery",
]  # fmt: skip
BLOCKING = ("chest", "statue", "pool", "captive", "stranger", "device", "scenery")
UNDERFOOT = ("mould", "gas", "fireball")  # these share their squares with any other


def level_of(square: Square) -> int:
    return square // (STRIDE * BAND)


def origin(level: int) -> Square:
    return spot(STRIDE // 2, level * BAND + BAND // 2)


@lru_cache(maxsize=4096)
def _round_about(square: Square, radius: int) -> tuple[Box, list[int]]:
    box = Box.spanning(square, square).grown(radius)
    return box, box.chunks()


class Tile(Struct, omit_defaults=True):
    """A section. It is walled all round, but for its exits."""

    id: int
    kind: TileKind
    box: Box
    facing: Facing  # the way that it was first entered
    sort: str = ""  # a room's type; "dead-end" for a passage that is one
    exits: list[int] = []
    features: list[int] = []
    searched: list[str] = []  # "treasure", and the walls searched for secret doors
    name: str = ""  # a designed one's

    @property
    def is_designed(self) -> bool:
        return self.sort == DESIGNED


class Exit(Struct, omit_defaults=True):
    """A door, or the two-square opening between sections."""

    id: int
    tile: int
    at: Square  # inside `tile`; of an opening, the left square as one goes out
    facing: Facing
    is_door: bool = False
    is_open: bool = False
    beyond: int | None = None  # None while it is unexplored
    was_opened: bool = False
    secret: bool = False
    promised: bool = False  # it leads to a quest room (AHQ-GEN-14)

    @property
    def sides(self) -> list[tuple[Square, Square]]:
        """Each square inside, with the one outside."""
        at, out = self.at, STEP[self.facing]
        if self.is_door:
            return [(at, at + out)]
        right = at + STEP[RIGHT[self.facing]]
        return [(at, at + out), (right, right + out)]


class Feature(Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    kind: FeatureKind
    at: Square
    squares: tuple[Square, ...] = ()  # all that it covers, if that is more than `at`
    sides: tuple[tuple[Square, Square], ...] = ()  # a portcullis between squares
    entry: str = ""  # the id of the hazard that it is, or of the trap whose fireball it is
    trap: str = ""  # the id of one that is spotted, in the floor or in a chest
    passable: bool = False  # a spotted trap that can be crossed slowly
    spent: bool = False  # a chest opened, a circle or trapdoor used, a ruby taken
    tried: bool = False  # a chest's lock has had its one chance of a trap; a device, a try
    prize: bool = False  # the quest treasure's chest
    wanted: bool = False  # a captive whom a goal may ask for
    leads_out: bool = False  # stairs to the open air, from any level
    raised: bool = False  # a portcullis, until the turn ends
    roped: bool = False  # a grate has its rope; a chasm has been leapt with one
    crossing: Square | None = None  # over a chasm
    leads_to: Square | None = None  # the other end of a rope
    count: int = 0  # rats or mushrooms left
    turn: int = 0  # gas's or a fireball's last; when a rope was last used
    used_by: list[str] = []

    @property
    def area(self) -> tuple[Square, ...]:
        return self.squares or (self.at,)


class Level(Struct, omit_defaults=True):
    depth: int  # from 1
    box: Box  # round all its tiles
    below_grate: bool = False
    tiles: list[int] = []
    unexplored: list[int] = []  # exits
    stairs: list[int] = []  # features
    has_quest_room: bool = False
    is_designed: bool = False
    descent: int | None = None  # the last stairs down that the party took


class Dungeon(Struct, omit_defaults=True):
    """Call `changed` after any change, since the terrain is cached under `stamp`."""

    levels: list[Level] = []
    tiles: list[Tile] = []
    exits: dict[int, Exit] = {}
    features: dict[int, Feature] = {}
    chunks: dict[int, list[int]] = {}  # the tiles that touch each
    serial: int = 0
    stamp: str = ""  # a digest of every change so far

    def changed(self, *what: object) -> None:
        self.stamp = blake2b(msgspec.json.encode((self.stamp, what)), digest_size=12).hexdigest()

    def level(self, square: Square) -> Level:
        return self.levels[level_of(square)]

    def tile_at(self, square: Square) -> Tile | None:
        x, y, tiles = square % STRIDE, square // STRIDE, self.tiles
        for number in self.chunks.get(chunk_of(square), ()):
            box = tiles[number].box
            if 0 <= x - box.left < box.width and 0 <= y - box.top < box.height:
                return tiles[number]
        return None

    def section(self, square: Square) -> Tile:
        """Of a square that is known to be laid."""
        tile = self.tile_at(square)
        assert tile
        return tile

    def tiles_in(self, box: Box) -> list[Tile]:
        numbers = {number for chunk in box.chunks() for number in self.chunks.get(chunk, ())}
        return [self.tiles[n] for n in sorted(numbers) if self.tiles[n].box.overlaps(box)]

    def exits_of(self, tile: Tile) -> list[Exit]:
        return [self.exits[number] for number in tile.exits]

    def unexplored(self, square: Square) -> list[Exit]:
        """Those of its whole level."""
        return [self.exits[number] for number in self.level(square).unexplored]

    def features_of(self, tile: Tile) -> list[Feature]:
        return [self.features[number] for number in tile.features]

    def features_near(self, square: Square, radius: int) -> list[Feature]:
        """Those of every tile that comes within so many squares."""
        (box, chunks), tiles, near = _round_about(square, radius), self.tiles, set()
        for chunk in chunks:
            for number in self.chunks.get(chunk, ()):
                if tiles[number].features and tiles[number].box.overlaps(box):
                    near.add(number)
        return (
            [self.features[n] for tile in sorted(near) for n in tiles[tile].features]
            if near
            else []
        )

    def feature_at(self, square: Square, *kinds: FeatureKind) -> Feature | None:
        tile = self.tile_at(square)
        for feature in self.features_of(tile) if tile else ():
            if feature.kind in kinds and square in feature.area:
                return feature
        return None

    def add_tile(self, kind: TileKind, box: Box, facing: Facing, sort: str = "") -> Tile:
        tile, level = Tile(len(self.tiles), kind, box, facing, sort), self.level(box.first)
        self.tiles.append(tile)
        level.tiles.append(tile.id)
        level.box = level.box.joined(box)
        for chunk in box.chunks():
            self.chunks.setdefault(chunk, []).append(tile.id)
        self.changed(tile)
        return tile

    def add_exit(self, tile: Tile, at: Square, facing: Facing, is_door: bool = False) -> Exit:
        self.serial += 1
        way = self.exits[self.serial] = Exit(self.serial, tile.id, at, facing, is_door, not is_door)
        tile.exits.append(way.id)
        self.level(at).unexplored.append(way.id)
        self.changed(way)
        return way

    def connect(self, way: Exit, tile: Tile) -> None:
        way.beyond = tile.id
        tile.exits.append(way.id)
        self.level(way.at).unexplored.remove(way.id)
        self.changed(way)

    def wall_up(self, way: Exit) -> None:
        del self.exits[way.id]
        self.tiles[way.tile].exits.remove(way.id)
        self.level(way.at).unexplored.remove(way.id)
        self.changed("walled up", way.id)

    def add(self, feature: Feature) -> Feature:
        self.serial += 1
        feature.id = self.serial
        self.features[feature.id] = feature
        self.section(feature.at).features.append(feature.id)
        if feature.kind in ("stairs-out", "stairs-down"):
            self.level(feature.at).stairs.append(feature.id)
        self.changed(feature)
        return feature

    def remove(self, feature: Feature) -> None:
        del self.features[feature.id]
        self.section(feature.at).features.remove(feature.id)
        self.changed("removed", feature.id)
