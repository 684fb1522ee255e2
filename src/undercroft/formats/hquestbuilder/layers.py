"""The map's layers as our pieces, each under its key, since scripts name them by it."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from undercroft.formats.heroscribe import pieces
from undercroft.formats.heroscribe.doors import Gate, Way
from undercroft.formats.hquestbuilder.bestiary import PICTURES, Bestiary
from undercroft.formats.hquestbuilder.document import Sheet, key_of
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    Monster,
    Piece,
    Quest,
    Trap,
)
from undercroft.games.heroquest.scenario.survey import footprint, is_whole, size
from undercroft.space.grid import Mask, union

_SIDES: dict[str, Facing] = {facing[0]: facing for facing in FACINGS}
_FURNITURE = {kind.replace("-", ""): kind for kind in BASE.furniture if BASE.furniture[kind].blocks}
_FURNITURE["chesttrap"] = "chest"
_TRAPS: dict[str, str] = {"pittrap": "pit", "speartrap": "spear", "rocktrap": "falling-block"}
_ARROWS = ("arrow", "fancyarrow", "inout")
_IDS: dict[str, Collection[str]] = {
    "door": ("door", "secretdoor", "staircase"),
    "furniture": _FURNITURE,
    "tile": (*_TRAPS, "blockedwall", "blockedwalldouble"),
    "annotation": ("rock", *_ARROWS),
}
_LABEL = re.compile(r"letter([a-z])|number([0-9]{1,2})")


class Layers:
    def __init__(self, sheet: Sheet, bestiary: Bestiary, report: Report, scripted: bool) -> None:
        self._report = report
        self.marks: dict[str, list[XY]] = {}  # by letter, number or kind of arrow
        self.blocks: dict[XY, Mask] = {}
        self.pieces: dict[XY, Piece] = {}
        self.doors: dict[XY, Door] = {}
        self.barriers: dict[XY, tuple[XY, XY]] = {}  # doors across a corridor or a room
        self.gates: list[Gate] = []
        self.traps: dict[XY, Trap] = {}
        self.monsters: dict[XY, Monster] = {}
        self._drawn = list(self._read(sheet))
        self.rock = BOARD.mask(*(at for at, _, _ in self._of("rock")))
        self._block()
        self._furnish()
        self._hang_doors(self.rock if scripted else self.rock | union(self.blocks.values()))
        sides = {key: (door.a, door.b) for key, door in self.doors.items()} | self.barriers
        self._door_keys = {at: key for key in sides for at in sides[key]} | {k: k for k in sides}
        self._lay_traps()
        self._people(sheet, bestiary)

    @property
    def floor(self) -> Mask:
        furniture = union(
            footprint(BASE, p) for p in self.pieces.values() if BASE.furniture[p.kind].blocks
        )
        return BOARD.everywhere & ~(self.rock | union(self.blocks.values()) | furniture)

    def onto(self, quest: Quest) -> Quest:
        return pieces.turn(
            replace(
                quest,
                map=BOARD.drawn(self.rock),
                blocks=BOARD.points(union(self.blocks.values())),
                pieces=tuple(self.pieces.values()),
                doors=tuple(self.doors.values()),
                traps=tuple(self.traps.values()),
                monsters=tuple(self.monsters.values()),
            )
        )

    def door_at(self, at: XY) -> XY | None:
        """The key of a door or barrier, which answers to both its squares."""
        return self._door_keys.get(at)

    def piece_at(self, at: XY) -> XY | None:
        return next(
            (key for key, p in self.pieces.items() if footprint(BASE, p) & BOARD.mask(at)), None
        )

    def _read(self, sheet: Sheet) -> Iterator[tuple[XY, str, Facing]]:
        for at, layers in sheet.squares.items():
            for layer, id_ in layers.items():
                known = _IDS.get(layer, ())
                is_turned = id_ not in known and id_[-1:] in _SIDES
                name, side = (id_[:-1], _SIDES[id_[-1]]) if is_turned else (id_, _SIDES["n"])
                if layer == "annotation" and (label := _LABEL.fullmatch(id_)):
                    self.marks.setdefault(label[1] or label[2], []).append(at)
                elif name in known:
                    if name in _ARROWS:
                        self.marks.setdefault(name, []).append(at)
                    yield at, name, side
                elif layer == "homebrew":
                    self._report.warn(key_of(at), PICTURES)
                elif layer != "creature":
                    self._report.warn(key_of(at), "A piece is unknown to Undercroft, and left out.")

    def _of(self, *names: str) -> list[tuple[XY, str, Facing]]:
        return [each for each in self._drawn if each[1] in names]

    def _block(self) -> None:
        for (x, y), name, side in self._of("blockedwall", "blockedwalldouble"):
            other = {"north": (x - 1, y), "east": (x, y - 1), "south": (x + 1, y)}
            squares = [(x, y), other.get(side, (x, y + 1))][: 1 + (name != "blockedwall")]
            self.blocks[x, y] = BOARD.mask(*squares)

    def _furnish(self) -> None:
        taken = self.rock | union(self.blocks.values())
        for at, name, side in (*self._of("staircase"), *self._of(*_FURNITURE)):
            places = _stairs(at) if name == "staircase" else [_furniture(at, name, side)]
            if piece := next(
                (p for p in places if is_whole(BASE, p) and not footprint(BASE, p) & taken), None
            ):
                self.pieces[at] = piece
                taken |= footprint(BASE, piece)
            else:
                self._report.warn(key_of(at), pieces.MISPLACED)

    def _hang_doors(self, solid: Mask) -> None:
        arrows = {at: (name, side) for at, name, side in self._of(*_ARROWS)}
        for at, name, side in self._of("door", "secretdoor"):
            beyond = (at[0] + FACINGS[side][0], at[1] + FACINGS[side][1])
            a, b = sorted((at, beyond))
            inside = [each for each in (at, beyond) if BOARD.mask(each) & ~solid]
            is_rim = not BOARD.grid.holds(*beyond)
            if len(inside) == 1 and name == "door" and (is_rim or inside[0] in arrows):
                outward = side if inside[0] == at else OPPOSITE[side]
                self._gate(inside[0], outward, arrows.get(inside[0]))
            elif is_rim or not BOARD.mask(a, b) & ~self.rock:
                self._report.warn(key_of(at), pieces.MISPLACED)
            elif any((door.a, door.b) == (a, b) for door in self.doors.values()):
                self._report.warn(key_of(at), "Two doors are in one place; the second is left out.")
            elif BOARD.has_wall(a, b):
                is_false = bool(BOARD.mask(a, b) & self.rock)
                self.doors[at] = Door(a=a, b=b, secret=name != "door", false=is_false)
            else:
                self.barriers[at] = (at, beyond)

    def _gate(self, at: XY, outward: Facing, arrow: tuple[str, Facing] | None) -> None:
        way: Way = "both"
        if arrow and arrow[0] != "inout" and arrow[1] in (outward, OPPOSITE[outward]):
            way = "out" if arrow[1] == outward else "in"
        self.gates.append(Gate(at, way, key_of(at)))
        self.add_gateway(at, outward)

    def add_gateway(self, at: XY, facing: Facing | None) -> None:
        if BOARD.mask(at) & self.floor and not self.piece_at(at):
            self.pieces[at] = Piece(kind="gateway", at=at, facing=facing)

    def _lay_traps(self) -> None:
        floor = self.floor
        for at, name, _ in self._of("chesttrap", *_TRAPS):
            key = self.piece_at(at)
            if name in _TRAPS and BOARD.mask(at) & floor:
                self.traps[at] = Trap(kind=_TRAPS[name], at=at)
            elif key and not BOARD.mask(at) & floor:
                self.traps.setdefault(key, Trap(kind="furniture", at=key))
            else:
                self._report.warn(key_of(at), pieces.MISPLACED)

    def _people(self, sheet: Sheet, bestiary: Bestiary) -> None:
        given = {at: ids["creature"] for at, ids in sheet.squares.items() if "creature" in ids}
        floor = self.floor
        spare = floor & ~BOARD.mask(*given, *self.traps)
        for key, id_ in given.items():
            place = BOARD.mask(key) & floor
            if not place and not BOARD.mask(key) & self.rock:
                place = BOARD.walls.nearest(BOARD.mask(key), BOARD.everywhere & ~self.rock, spare)
            if not place:
                self._report.warn(key_of(key), pieces.MISPLACED)
                continue
            if (at := BOARD.points(place)[0]) != key:
                self._report.warn(key_of(key), "A figure's square is taken, so it stands nearby.")
            spare &= ~BOARD.mask(at)
            self.monsters[key] = Monster(kind=bestiary.kind(id_, key_of(key)), at=at)


def _stairs(at: XY) -> list[Piece]:
    """The key is their bottom right square in every file seen, so that is tried first."""
    corners = [(at[0] - dx, at[1] - dy) for dy in (1, 0) for dx in (1, 0)]
    return [Piece(kind="stairs", at=corner) for corner in corners if BOARD.grid.holds(*corner)]


def _furniture(key: XY, name: str, side: Facing) -> Piece:
    """The key is the middle of its front. A chest's suffix is its front, and any other's back."""
    kind = _FURNITURE[name]
    piece = Piece(kind=kind, at=key, facing=side if kind == "chest" else OPPOSITE[side])
    width, depth = size(BASE, piece)
    x = key[0] - (width == 3 or (width == 2 and side == "west"))
    y = key[1] - (depth == 3 or (depth == 2 and side == "north"))
    return replace(piece, at=(x, y))
