"""One board of a quest, as HeroScribe's icons."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.formats import bestiary
from undercroft.formats.heroscribe.document import ROTATIONS
from undercroft.formats.heroscribe.doors import SIDES
from undercroft.formats.maps import floors, walls
from undercroft.formats.maps.icons import TABLE, Icon, Meaning, identified
from undercroft.formats.printed import BASE, BOARD, GATEWAY, STAIRS
from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Facing
from undercroft.games.heroquest.overlay import Room
from undercroft.games.heroquest.scenario import patches
from undercroft.games.heroquest.scenario.schema import XY, Door, Patch, Piece, Quest, Trap
from undercroft.games.heroquest.scenario.survey import Survey, footprint
from undercroft.games.heroquest.scenario.tally import MARKED
from undercroft.space.grid import Mask, union

Drawn = tuple[str, XY, Facing]

_MARK = re.compile(rf"{MARKED}((?:Dark )?Arrow|Number [0-9-]+)(?:, pointing (\w+))?\.")
_MOST_NUMBER = 11  # of HeroScribe's icons


def _icon(**keys: object) -> str:
    """The first that comes to this, if any does."""
    fits = (id_ for id_, it in TABLE.items() if all(getattr(it, k) == v for k, v in keys.items()))
    return next(fits, "")


def holds(quest: Quest) -> bool:
    """Whether an import would make the same walls: those of room tiles, and round doors."""
    if quest.board.printed != BOARD:
        return False
    tiles = tuple(room for room in quest.rooms if _tile(room))
    pieces = [footprint(quest.catalogue, each) for each in quest.pieces]
    sides = [(door.a, door.b) for door in quest.doors]
    again = walls.round_doors(replace(quest, rooms=tiles, walls=()), sides, pieces).board
    return (again.walls, again.all_rooms) == (quest.board.walls, quest.board.all_rooms)


def icons(quest: Quest, is_first: bool) -> Iterator[Drawn]:
    survey, kinds = Survey(quest), quest.catalogue.traps
    tiles = [tile for room in quest.rooms if (tile := _tile(room))]
    yield from tiles
    yield from _terrain(quest)
    yield from ((_icon(block=True), at, "south") for at in BOARD.points(survey.blocks))
    trapped = {survey.piece_at(it.at) for it in quest.traps if kinds[it.kind].is_in_furniture}
    for piece in quest.pieces:
        if piece.kind == GATEWAY:
            yield from filter(None, [gateway(quest, piece)])
        elif name := piece_icon(piece.kind, piece in trapped) or piece_icon(piece.kind):
            yield name, piece.at, _rotation(TABLE[name], piece.facing or "south")
    yield from map(_door, quest.doors)
    rifts = {TABLE[name].rift for name, _, _ in tiles}
    for trap in quest.traps:
        holder = survey.piece_at(trap.at)
        if trap.kind not in rifts and not (holder and piece_icon(holder.kind, True)):
            yield from _trap(quest, trap)
    for each in quest.monsters:
        is_turned = each.facing in ("north", "south")
        x, y = each.at[0] - (each.facing == "east"), each.at[1] - (each.facing == "south")
        name = monster(quest, each.kind)
        is_large = identified(name)[2].size != (1, 1)
        yield name, (x, y) if is_large else each.at, "east" if is_large and is_turned else "south"
    for start in quest.starts if is_first else ():
        if not BOARD.mask(*start.squares) & ways(quest):
            heroes = (id_ for id_, each in TABLE.items() if each.hero)
            yield from ((id_, at, "south") for id_, at in zip(heroes, start.squares, strict=False))
    for note in quest.notes:
        if note.at and note.when == "never" and (mark := _MARK.fullmatch(note.text)):
            way = next((each for each in FACINGS if each == mark[2]), None)
            yield mark[1].replace(" ", ""), note.at, way or "south"


def piece_icon(kind: str, is_trapped: bool = False) -> str:
    fits = (id_ for id_, it in TABLE.items() if it.piece == kind and bool(it.trap) == is_trapped)
    return next(fits, "")


def monster(quest: Quest, kind: str) -> str:
    """The icon that it stands in for; or the printed monster that it is like, or else the first."""
    entry = quest.catalogue.monsters[kind]
    if entry.name in bestiary.HEROSCRIBES:
        return bestiary.HEROSCRIBES[entry.name]
    like = quest.catalogue.monsters.get(entry.like, entry)
    known = (each for each in (kind, like.id, like.like, entry.art) if each in BASE.monsters)
    return next(known, next(iter(BASE.monsters))).title().replace("-", "")


def _rotation(meaning: Meaning, facing: Facing) -> Facing:
    return next(each for each in FACINGS if meaning.facing(each) == facing)


def _tile(room: Room) -> Drawn | None:
    name = _icon(room=room.name) if room.name and not (room.joined or room.corridor) else ""
    if not (name and room.size and sorted(room.size) == sorted(TABLE[name].size)):
        return None
    return name, room.at, "south" if room.size == TABLE[name].size else "east"


def _trap(quest: Quest, trap: Trap) -> Iterator[Drawn]:
    at, kind = (trap.at, *trap.also), quest.catalogue.traps[trap.kind]
    own = (it for it in (trap.kind, kind.like, kind.role) if it and _icon(trap=it, piece=""))
    usual = next(own, identified("Trap")[2].trap)
    if whole := _whole(BOARD.mask(*at), None, trap=usual, piece=""):
        yield whole
    else:
        first, rest = _icon(trap=usual, piece=""), _icon(trap=usual, joins=True)
        yield from ((rest if n and rest else first, it, "south") for n, it in enumerate(at))


def _whole(squares: Mask, facing: Facing | None, **keys: object) -> Drawn | None:
    """One icon that covers just these squares."""
    points = BOARD.points(squares)
    (x, y), (right, bottom) = points[0], points[-1]
    size = right - x + 1, bottom - y + 1
    if min(size) < 1 or BOARD.grid.box(x, y, *size) != squares:
        return None
    for rotation in ROTATIONS.values():
        name = _icon(size=size[::-1] if rotation in ("east", "west") else size, **keys)
        if name and facing in (None, TABLE[name].facing(rotation)):
            return name, (x, y), rotation
    return None


def _terrain(quest: Quest) -> Iterator[Drawn]:
    seen: dict[str, int] = {}
    for patch in quest.terrain:
        if _is_a_pair(quest, patch):
            count = seen[patch.kind] = seen.get(patch.kind, -1) + 1
            number = len(seen) + sum(seen.values())
            yield from _pair(patch, count, number)
        else:
            yield from _patch(quest, patch) or ()
    to = next((door.to for door in quest.doors if len(door.to) == _MOST_NUMBER), ())
    for total, at in enumerate(to, 2):
        is_shared = total in (2, 12) and to[0] == to[-1]
        yield "Number2-12" if is_shared else f"Number{total}", at, "south"


def _is_a_pair(quest: Quest, patch: Patch) -> bool:
    return quest.catalogue.terrain[patch.kind].leads and not patch.to


def _pair(patch: Patch, count: int, number: int) -> Iterator[Drawn]:
    """By an icon of its own while there is one to spare, and else by a number at each end."""
    own = list(dict.fromkeys(it.way for it in TABLE.values() if it.terrain == patch.kind))
    names = [id_ for id_, it in TABLE.items() if own[count:] and it.way == own[count]]
    if not names:
        names = [f"Number{(number - 1) % _MOST_NUMBER + 1}"]
        yield from ((_icon(terrain=patch.kind), at, "south") for at in patch.at if own)
    yield from ((name, at, "south") for name, at in zip(names * 2, patch.at, strict=False))


def _patch(quest: Quest, patch: Patch) -> list[Drawn] | None:
    """None if it has no icon. A room tile brings its own floor."""
    squares, kind = patches.covered(quest.board, patch), quest.catalogue.terrain[patch.kind]
    for name, at, rotation in filter(None, map(_tile, quest.rooms)):
        tile = Icon.of(name, at, rotation, "")
        if tile.meaning.terrain == patch.kind and walls.squares(quest, tile) == squares:
            return []
    if patch.to or not squares:
        return None
    if whole := _whole(squares, patch.facing, terrain=patch.kind, room=""):
        return [whole]
    name = _icon(terrain=patch.kind, room="", size=(1, 1))
    name = name or _icon(arrow=True) * (patch.kind == floors.ARROW)
    name = name or next((it for it in TABLE if identified(it)[1] == kind.name.title()), "")
    return [(name, at, patch.facing or "south") for at in BOARD.points(squares)] if name else None


def has_icon(quest: Quest, patch: Patch) -> bool:
    return _is_a_pair(quest, patch) or _patch(quest, patch) is not None


def _door(door: Door) -> Drawn:
    a, b = sorted((door.a, door.b))
    towards = SIDES[b[0] - a[0], b[1] - a[1]]
    if door.secret or door.hidden:
        return _icon(door="secret"), a, OPPOSITE[towards]
    own = _icon(door_kind=door.kind) if door.kind else ""
    return own or _icon(door="open" if door.open else "shut"), a, towards


def gateway(quest: Quest, piece: Piece) -> Drawn | None:
    """An arrow through the rim or into rock; elsewhere it would be read as a door."""
    facing, (x, y) = piece.facing or "south", piece.at
    beyond = x + FACINGS[facing][0], y + FACINGS[facing][1]
    if BOARD.mask(beyond) & ~BOARD.rock_in(quest.map):
        return None
    is_start = any(piece.at in start.squares for start in quest.starts)
    if is_start == (piece.at in quest.exit or not quest.exit):
        return _icon(door="both"), min(piece.at, beyond), facing
    way, travel = ("in", OPPOSITE[facing]) if is_start else ("out", facing)
    return _icon(door=way), min(piece.at, beyond), travel


def ways(quest: Quest) -> Mask:
    """The squares that HeroScribe's pieces show as a way in or out."""
    shown = (
        p for p in quest.pieces if p.kind == STAIRS or (p.kind == GATEWAY and gateway(quest, p))
    )
    return union(footprint(BASE, each) for each in shown)
