"""Laying designed rooms and levels among the rolled ones, a section at a time (AHQ-X-1)."""

from collections.abc import Callable, Iterator
from typing import cast

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.design import FLIGHTS, Design, Door, Piece
from undercroft.games.advanced.dungeon.fitting import Doorway
from undercroft.games.advanced.dungeon.tiles import (
    BACK,
    BLOCKING,
    DESIGNED,
    LEFT,
    RIGHT,
    STEP,
    Exit,
    Facing,
    Feature,
    FeatureKind,
    Level,
    Tile,
    TileKind,
    origin,
)
from undercroft.games.advanced.rules import due_triggers, encounters, goals, rooms
from undercroft.games.advanced.script import Site
from undercroft.games.advanced.state import Band, State
from undercroft.games.advanced.vocabulary.story import XY
from undercroft.games.advanced.vocabulary.trigger import RULE
from undercroft.space.grid import Square
from undercroft.space.window import Box


def next_on(state: State, level: Level) -> Design | None:
    """The room that this level must have next. A designed level has no others."""
    script = state.hidden.script
    if not script or level.is_designed:
        return None
    waiting = map(state.hidden.catalogue.designs.__getitem__, script.waiting)
    depth = state.known.depth
    return next((each for each in waiting if min(each.level, depth) == level.depth), None)


def bars_descent(state: State, level: Level) -> bool:
    """No rolled stairs lead down from the last level, or past anything that is designed."""
    return level.depth == state.known.depth or level.is_designed or bool(next_on(state, level))


def reserved(state: State) -> list[Box]:
    """The sections that are placed, but still secret."""
    return [
        site.box(section)
        for _, site, design in due_triggers.sites(state)
        for number, section in enumerate(design.sections)
        if number not in site.tiles
    ]


def site_behind(state: State, design: Design, door: Doorway) -> Site | None:
    """Turned so that its entrance meets this door; mirrored only if it will not fit otherwise."""
    entrance, (square, facing), taken = design.entrance, door, reserved(state)
    assert entrance
    sites = (
        Site(design=design.id, origin=0, east=east, south=turn[east])
        for turn in (RIGHT, LEFT)
        for east in STEP
    )
    for site in (each for each in sites if each.facing(entrance.wall) == BACK[facing]):
        site.origin = square + STEP[facing] - site.square(entrance.at)
        if all(fitting.fits(state.known.dungeon, site.box(s), taken) for s in design.sections):
            return site
    return None


def explore(state: State, table: Table, way: Exit, spying: bool) -> bool:
    """Whether a section of the same design lies beyond, and so has been laid."""
    outside = way.sides[0][1]
    for _, site, design in due_triggers.sites(state):
        if way.tile not in site.tiles.values() or _is_blocked(state, site, design, outside):
            continue
        for number, section in enumerate(design.sections):
            if number not in site.tiles and site.box(section).holds(outside):
                _Laying(state, table, site, spying).lay(number, way)
                return True
    return False


def _is_blocked(state: State, site: Site, design: Design, square: Square) -> bool:
    """A door that a spell has made may open onto anything."""
    return any(
        _kind(state, piece) in (*BLOCKING, "chasm") and square in _area(state, site, design, piece)
        for piece in design.features
    )


def begin_room(state: State, table: Table, way: Exit, spying: bool) -> bool:
    """Whether the level's next design is due and fits here, and so has been laid."""
    dungeon = state.known.dungeon
    level = dungeon.level(way.at)
    if level.below_grate or not (design := next_on(state, level)):
        return False
    tiles = (dungeon.tiles[number] for number in level.tiles)
    rolled = sum(tile.kind == "room" and not tile.is_designed for tile in tiles)
    is_due = way.promised or rolled >= design.after
    if not is_due or not (site := site_behind(state, design, (way.at, way.facing))):
        return False
    level.has_quest_room |= design.comes == "quest-room"
    _begin(state, table, design, site, way, spying)
    return True


def begin_level(
    state: State, table: Table, depth: int, announce: Callable[[], None]
) -> Feature | None:
    """If this level is designed and not yet laid: its stairs, with what can be seen from them."""
    script, dungeon = state.hidden.script, state.known.dungeon
    for design in (state.hidden.catalogue.designs[n] for n in (script.waiting if script else ())):
        if design.comes == "level" and design.level == depth:
            assert design.start
            site = Site(design=design.id, origin=origin(len(dungeon.levels)))
            first = Box.spanning(site.square(design.start), site.square(design.start))
            level = Level(depth, first, has_quest_room=True, is_designed=True)
            dungeon.levels.append(level)
            announce()
            _begin(state, table, design, site, None, spying=False)
            level.stairs.sort(key=lambda number: dungeon.features[number].at != first.first)
            return dungeon.features[level.stairs[0]]
    return None


def _begin(
    state: State, table: Table, design: Design, site: Site, way: Exit | None, spying: bool
) -> None:
    script = state.hidden.script
    assert script and design.start
    script.waiting.remove(design.id)
    script.sites.append(site)
    number = design.section_at(design.start)
    assert number is not None
    _Laying(state, table, site, spying).lay(number, way, design.text)


def _kind(state: State, piece: Piece) -> FeatureKind:
    if piece.kind == "hazard":
        return cast(FeatureKind, state.known.catalogue.hazards[piece.hazard].works)
    return "stairs-out" if piece.kind == "way-out" else piece.kind


def _area(state: State, site: Site, design: Design, piece: Piece) -> list[Square]:
    squares = design.crossing(piece.at) if _kind(state, piece) == "chasm" else piece.squares
    return sorted(map(site.square, squares))


class _Laying:
    def __init__(self, state: State, table: Table, site: Site, spying: bool = False) -> None:
        self.state, self.table, self.site, self.spying = state, table, site, spying
        self.known, self.dungeon = state.known, state.known.dungeon
        self.design = state.hidden.catalogue.designs[site.design]

    def lay(self, number: int, way: Exit | None, text: str = "") -> None:
        """With all that openings join it to, as far as a junction."""
        design, dungeon = self.design, self.dungeon
        section, name = design.sections[number], design.name_of(number)
        facing = way.facing if way else "north"
        tile = dungeon.add_tile(self._sort(number), self.site.box(section), facing, DESIGNED)
        tile.name, self.site.tiles[number] = name, tile.id
        if way:
            dungeon.connect(way, tile)
        for place, door in enumerate(design.doors):
            if door.kind != "entrance" and (not door.is_hidden or place in self.site.found):
                self.hang(door, number)
        doors = sum(each.is_door and each is not way for each in dungeon.exits_of(tile))
        self.table.tell(RULE, ev.SectionLaid(tile.kind, tile.box.centre, name, doors))
        for each in filter(None, (text, section.text)):
            self.table.tell(RULE, ev.Told(each))
        self._furnish(number, tile)
        for task in goals.of_kind(self.known, "reach"):
            task.sections += [tile.id] * bool(name and name.casefold() == task.subject.casefold())
        due_triggers.note(self.state, "seen", tile.box.first)
        for opening in dungeon.exits_of(tile) if tile.kind != "junction" else ():
            if not opening.is_door and opening.beyond is None:
                explore(self.state, self.table, opening, self.spying)

    def _sort(self, number: int) -> TileKind:
        section = self.design.sections[number]
        if section.kind == "room" or (section.across, section.down) != (2, 2):
            return section.kind
        has_stairs = any(p.kind in FLIGHTS and section.holds(p.at) for p in self.design.features)
        return "stairs" if has_stairs else "junction"

    def hang(self, door: Door, number: int) -> Exit | None:
        """In a laid section, if it is one of its doors and is not there from the far side."""
        site, dungeon = self.site, self.dungeon
        if not (seen := door.seen_from(self.design.sections[number])):
            return None
        tile, facing = dungeon.tiles[site.tiles[number]], site.facing(seen[1])
        squares = [site.square(at) for at in seen[0]]
        left = next(s for s in squares if s + STEP[LEFT[facing]] not in squares)
        other = dungeon.tile_at(left + STEP[facing])
        for way in (*dungeon.exits_of(tile), *(dungeon.exits_of(other) if other else ())):
            if {left, left + STEP[facing]} in map(set, way.sides):
                if way.beyond is None and way.tile != tile.id:
                    dungeon.connect(way, tile)
                return None
        way = dungeon.add_exit(tile, left, facing, is_door=door.kind != "opening")
        way.secret = door.kind == "secret"
        if other and other.id in site.tiles.values():
            dungeon.connect(way, other)
        return way

    def _furnish(self, number: int, tile: Tile) -> None:
        state, known, site, design = self.state, self.known, self.site, self.design
        section, depth = design.sections[number], self.dungeon.level(tile.box.first).depth
        monsters = []
        for place, guard in enumerate(design.monsters):
            if section.holds(guard.at):
                monster = encounters.muster(state, guard.kind)
                monster.met_at, site.monsters[place] = site.square(guard.at), monster.id
                if not design.always:
                    goals.enlist(known, "slay", guard.kind, monster, depth)
                monsters.append(monster)
        for piece in (each for each in design.features if section.holds(each.at)):
            area, kind = _area(state, site, design, piece), _kind(state, piece)
            feature = Feature(kind=kind, at=area[0], squares=tuple(area) if area[1:] else ())
            feature.prize, feature.leads_out = piece.prize, piece.kind == "way-out"
            if piece.kind != "hazard":
                self.dungeon.add(feature)
                continue
            hazard, feature.at = known.catalogue.hazards[piece.hazard], site.square(piece.at)
            feature.wanted = kind == "captive" and not design.always
            rooms.add_hazard(known, self.table, tile, feature, hazard)
            for king in (m for m in monsters if kind == "throne" and m.met_at == feature.at):
                rooms.enthrone(king, monsters, hazard)
        band = Band(monsters=monsters, section=tile.id, posted=True)
        rooms.populate(known, self.table, band, self.spying)


def _show(state: State, table: Table, site: Site, design: Design, place: int) -> None:
    if place in site.found:
        return
    site.found.append(place)
    door = design.doors[place]
    for number in site.tiles:
        if way := _Laying(state, table, site).hang(door, number):
            table.tell(RULE, ev.Laid("secret-door" if way.secret else "door", way.at))


def unseal(state: State, table: Table, site: Site, at: XY) -> None:
    """The hidden doors on either side of which this square lies."""
    design = state.hidden.catalogue.designs[site.design]
    for place, door in enumerate(design.doors):
        if door.is_hidden and at in (*door.near, *door.far):
            _show(state, table, site, design, place)


def search(state: State, table: Table, tile: Tile, wall: Facing) -> None:
    """A secret door that is drawn there is found, with no roll; no other is."""
    serial = state.known.dungeon.serial
    for site, design, number in _designs_of(state, tile):
        for place, door in enumerate(design.doors):
            seen = door.seen_from(design.sections[number])
            if door.kind == "secret" and seen and site.facing(seen[1]) == wall:
                _show(state, table, site, design, place)
    if state.known.dungeon.serial == serial:
        table.tell(RULE, ev.NothingFound("wall"))


def _designs_of(state: State, tile: Tile) -> Iterator[tuple[Site, Design, int]]:
    for _, site, design in due_triggers.sites(state):
        yield from ((site, design, n) for n, laid in site.tiles.items() if laid == tile.id)


def drawn_as(state: State, chest: Feature) -> Piece | None:
    for site, design, _ in _designs_of(state, state.known.dungeon.section(chest.at)):
        return next((each for each in design.features if site.square(each.at) == chest.at), None)
    return None
