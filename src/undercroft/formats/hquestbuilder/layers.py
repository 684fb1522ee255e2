"""The map's layers as our pieces, each under its key, since scripts name them by it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.formats.heroscribe.doors import WAYS, Gate, Way
from undercroft.formats.hquestbuilder.bestiary import PICTURES, Bestiary
from undercroft.formats.hquestbuilder.document import Sheet, key_of
from undercroft.formats.maps import floors, furniture, kinds, traps, tunnels, walls
from undercroft.formats.maps.icons import Icon, Meaning, identified, is_listed
from undercroft.formats.printed import BOARD, GATEWAY, IN_FURNITURE, STAIRS
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.scenario.schema import XY, Door, Monster, Piece, Quest, Trap
from undercroft.games.heroquest.scenario.survey import footprint, is_whole, size
from undercroft.space.grid import Mask, union

_SIDES: dict[str, Facing] = {facing[0]: facing for facing in FACINGS}
_LABEL = re.compile(r"letter([a-z])|number([0-9]{1,2})")


class Layers:
    """An icon's `at` is its key here, and its `rotation` the side that its id ends in."""

    def __init__(
        self, blank: Quest, sheet: Sheet, bestiary: Bestiary, report: Report, scripted: bool
    ) -> None:
        self._report = report
        self.marks: dict[str, list[XY]] = {}  # by letter, number or kind of arrow
        self.blocks: dict[XY, Mask] = {}
        self.pieces: dict[XY, Piece] = {}
        self.doors: dict[XY, Door] = {}
        self.gates: list[Gate] = []
        self.traps: dict[XY, Trap] = {}
        self.monsters: dict[XY, Monster] = {}
        self.idle = list(sheet.strays)  # what is only for the master's chart
        self._dark: Mask = 0
        self._drawn = list(self._read(sheet))
        self._floors = [_laid(it) for it in self._drawn if it.meaning.terrain or it.meaning.scenery]
        self._figures = {at: it["creature"] for at, it in sheet.squares.items() if "creature" in it}
        self._block()
        self._quest = self._ground(kinds.with_ours(blank))
        self.catalogue, self.board = self._quest.catalogue, self._quest.board
        self.rock = self.board.rock_in(self._quest.map)
        self._furnish()
        self._hang_doors(self.rock if scripted else self.rock | union(self.blocks.values()))
        self._door_keys = {at: key for key, door in self.doors.items() for at in (door.a, door.b)}
        self._door_keys |= {key: key for key in self.doors}
        self._lay_traps()
        self._people(bestiary)

    @property
    def floor(self) -> Mask:
        solid = (p for p in self.pieces.values() if self.catalogue.furniture[p.kind].blocks)
        furnished = union(footprint(self.catalogue, each) for each in solid)
        return BOARD.everywhere & ~(self.rock | union(self.blocks.values()) | furnished)

    def quest(self, bestiary: Bestiary) -> Quest:
        quest = replace(
            self._quest,
            blocks=BOARD.points(union(self.blocks.values())),
            pieces=tuple(self.pieces.values()),
            doors=tuple(self.doors.values()),
            traps=tuple(self.traps.values()),
            monsters=tuple(self.monsters.values()),
            breeds=tuple(bestiary.breeds.values()),
        )
        labels = [
            Icon.of(f"{'Number' if label.isdigit() else 'Letter'}{label}", at, "south", "")
            for label, places in self.marks.items()
            for at in places
            if len(label) <= 2
        ]
        quest, _ = tunnels.place(furniture.turn(quest), [*self._floors, *labels], self._report)
        return floors.place(traps.with_rifts(quest, self._floors), self._floors, self._report)

    def door_at(self, at: XY) -> XY | None:
        """The key of a door, which answers to both its squares."""
        return self._door_keys.get(at)

    def piece_at(self, at: XY) -> XY | None:
        covers = self.pieces.items()
        return next((k for k, p in covers if footprint(self.catalogue, p) & BOARD.mask(at)), None)

    def _read(self, sheet: Sheet) -> Iterator[Icon]:
        for at, layers in sheet.squares.items():
            for layer, id_ in layers.items():
                if layer == "annotation" and id_ == "rock":
                    self._dark |= BOARD.mask(at)
                elif label := _LABEL.fullmatch(id_):
                    self.marks.setdefault(label[1] or label[2], []).append(at)
                elif layer == "homebrew":
                    self._report.warn(key_of(at), PICTURES)
                    yield Icon("", at, "north", key_of(at), "Curiosity", Meaning(scenery=True))
                elif layer != "creature":
                    name, side = _turned(layer, id_)
                    icon = Icon.of(name, at, side, key_of(at))
                    if icon.meaning.monster or icon.meaning.hero or icon.letter or icon.numbers:
                        icon = icon._replace(meaning=Meaning(scenery=True))
                    if icon.meaning.arrow:
                        self.marks.setdefault(name, []).append(at)
                    yield icon._replace(id=name)

    def _block(self) -> None:
        for icon in (each for each in self._drawn if each.meaning.block):
            x, y = icon.at
            other = {"north": (x - 1, y), "east": (x, y - 1), "south": (x + 1, y)}
            squares = [(x, y), other.get(icon.rotation, (x, y + 1))][: icon.meaning.size[0]]
            self.blocks[x, y] = BOARD.mask(*squares)

    def _ground(self, quest: Quest) -> Quest:
        """Its rock, rooms and walls. Whatever is drawn on rock has floor under it."""
        solid = (it for it in self._drawn if it.meaning.piece not in ("", STAIRS))
        pieces = [footprint(quest.catalogue, _furniture(quest, icon)) for icon in solid]
        on = BOARD.mask(*self._figures, *(it.at for it in self._drawn if it.meaning.trap))
        on |= union(pieces) | union(walls.squares(quest, icon) for icon in self._floors)
        quest = walls.with_rooms(replace(quest, map=BOARD.drawn(self._dark & ~on)), self._floors)
        sides = [(it.at, _beyond(it)) for it in self._drawn if it.meaning.door]
        return walls.round_doors(quest, sides, pieces)

    def _furnish(self) -> None:
        taken, catalogue = union(self.blocks.values()), self.catalogue
        doorsteps = (at for it in self._drawn if it.meaning.door for at in (it.at, _beyond(it)))
        spared = BOARD.mask(*self._figures, *doorsteps, *(it.at for it in self._drawn))
        drawn = (each for each in self._drawn if each.meaning.piece)
        for icon in sorted(drawn, key=lambda each: each.meaning.piece != STAIRS):
            is_stairs = icon.meaning.piece == STAIRS
            places = _stairs(icon.at) if is_stairs else [_furniture(self._quest, icon)]
            solid = taken | self.rock
            fits = (
                p for p in places if is_whole(catalogue, p) and not footprint(catalogue, p) & solid
            )
            others = spared & ~BOARD.mask(icon.at)
            piece = next(fits, None) or furniture.fitted(self._quest, places[0], solid, others)
            if piece and icon.at not in self.pieces:
                self.pieces[icon.at] = piece
                taken |= footprint(catalogue, piece)
                if piece not in places:
                    self._report.warn(icon.where, furniture.MOVED)
            else:
                shape = Meaning(scenery=True, size=size(catalogue, places[0]))
                self._floors.append(icon._replace(at=places[0].at, rotation="south", meaning=shape))

    def _hang_doors(self, solid: Mask) -> None:
        arrows = {icon.at: icon for icon in self._drawn if icon.meaning.arrow}
        for icon in (each for each in self._drawn if each.meaning.door):
            at, beyond, sort = icon.at, _beyond(icon), icon.meaning.door
            a, b = sorted((at, beyond))
            inside = [each for each in (at, beyond) if BOARD.mask(each) & ~solid]
            is_rim = not BOARD.grid.holds(*beyond)
            is_a_way = len(inside) == 1 and (is_rim or inside[0] in arrows or sort in WAYS)
            if is_a_way and sort != "secret":
                outward = icon.rotation if inside[0] == at else OPPOSITE[icon.rotation]
                self._gate(inside[0], outward, arrows.pop(inside[0], None), WAYS.get(sort, "both"))
            elif not self.board.has_wall(a, b) or at in self.doors:
                self.idle.append(icon)
            elif not any((door.a, door.b) == (a, b) for door in self.doors.values()):
                is_false, kind = bool(BOARD.mask(a, b) & self.rock), icon.meaning.door_kind
                door = Door(a=a, b=b, secret=sort == "secret", false=is_false, kind=kind)
                self.doors[at] = replace(door, open=sort == "open" and not is_false)
        self.arrows = list(arrows.values())

    def _gate(self, at: XY, outward: Facing, arrow: Icon | None, way: Way) -> None:
        if arrow and arrow.id != "inout" and arrow.rotation in (outward, OPPOSITE[outward]):
            way = "out" if arrow.rotation == outward else "in"
        self.gates.append(Gate(at, way, key_of(at)))
        if BOARD.mask(at) & self.floor and not self.piece_at(at):
            self.pieces[at] = Piece(kind=GATEWAY, at=at, facing=outward)

    def _lay_traps(self) -> None:
        free = floor = self.floor
        drawn = [each for each in self._drawn if each.meaning.trap]
        for icon in drawn:
            at, kind = icon.at, icon.meaning.trap
            key = at if icon.meaning.piece and at in self.pieces else self.piece_at(at)
            if key and (icon.meaning.piece or not BOARD.mask(at) & floor):
                place = key if self.piece_at(key) == key else self.pieces[key].at
                self.traps.setdefault(key, Trap(kind=IN_FURNITURE, at=place))
            elif kind != IN_FURNITURE and BOARD.mask(at) & free:
                others = BOARD.mask(*(each.at for each in drawn))
                also = walls.squares(self._quest, _laid(icon)) & free & ~others
                self.traps[at] = Trap(kind=kind, at=at, also=BOARD.points(also))
                free &= ~also & ~BOARD.mask(at)
            else:
                self.idle.append(icon)

    def _people(self, bestiary: Bestiary) -> None:
        floor = self.floor
        spare = floor & ~BOARD.mask(*self._figures, *self.traps)
        for key, id_ in self._figures.items():
            place = BOARD.mask(key) & floor or furniture.nearest(
                self._quest, BOARD.mask(key), spare
            )
            if not place:
                self._report.warn(key_of(key), LOST)
                continue
            if (at := BOARD.points(place)[0]) != key:
                self._report.warn(key_of(key), "A figure's square is taken, so it stands nearby.")
            spare &= ~BOARD.mask(at)
            self.monsters[key] = Monster(kind=bestiary.kind(id_, key_of(key)), at=at)


def _turned(layer: str, id_: str) -> tuple[str, Facing]:
    """Without the letter of its side. An id may also happen to end in one."""
    if id_[-1:] in _SIDES and id_[1:] and not is_listed(id_):
        is_meant = layer in ("door", "furniture") or not identified(id_[:-1])[2].scenery
        if is_meant:
            return id_[:-1], _SIDES[id_[-1]]
    return id_, "north"


def _beyond(door: Icon) -> XY:
    return door.at[0] + FACINGS[door.rotation][0], door.at[1] + FACINGS[door.rotation][1]


def _corner(key: XY, size: tuple[int, int], side: Facing) -> XY:
    """The key is the middle of a piece, or the nearer to its front of two."""
    return key[0] - (size[0] - (side != "west")) // 2, key[1] - (size[1] - (side != "north")) // 2


def _laid(icon: Icon) -> Icon:
    """As HeroScribe would have it."""
    return icon._replace(
        at=_corner(icon.at, icon.size, icon.rotation), rotation=OPPOSITE[icon.rotation]
    )


def _stairs(at: XY) -> list[Piece]:
    """The key is their bottom right square in every file seen, so that is tried first."""
    corners = [(at[0] - dx, at[1] - dy) for dy in (1, 0) for dx in (1, 0)]
    return [Piece(kind=STAIRS, at=corner) for corner in corners if BOARD.grid.holds(*corner)]


def _furniture(quest: Quest, icon: Icon) -> Piece:
    """A chest's suffix is its front, and any other's back."""
    kind, side = quest.catalogue.furniture[icon.meaning.piece], icon.rotation
    facing = side if kind.role == "chest" else OPPOSITE[side]
    at = _corner(icon.at, kind.size(facing), side)
    return Piece(kind=kind.id, at=walls.on_the_board(quest, at, kind.size(facing)), facing=facing)
