"""Laying passages and rooms as they are entered (AHQ-EXP-4, AHQ-GEN-2 to AHQ-GEN-10, 14)."""

from collections.abc import Iterator

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.fitting import SECTION, WIDTH, ahead, corner_of
from undercroft.games.advanced.dungeon.tiles import (
    LEFT,
    RIGHT,
    STEP,
    Dungeon,
    Exit,
    Facing,
    Feature,
    FeatureKind,
    Level,
    Tile,
    origin,
)
from undercroft.games.advanced.rules import designs, encounters, models, rolls, rooms
from undercroft.games.advanced.state import Band, Known, State
from undercroft.space.grid import Square
from undercroft.space.window import Box, distance

SECTIONS = {"one-section": 1, "two-sections": 2, "three-sections": 3}


def begin_level(dungeon: Dungeon, depth: int) -> Feature:
    """Stairs out, two empty sections and a T-junction (AHQ-GEN-2). Gives the stairs."""
    corner = origin(len(dungeon.levels))
    box = ahead(corner, "north", WIDTH, WIDTH)
    dungeon.levels.append(Level(depth, box))
    tile = dungeon.add_tile("stairs", box, "north")
    stairs = _add_stairs(dungeon, tile, "stairs-out")
    way = dungeon.add_exit(tile, corner + STEP["north"], "north")
    passage = ahead(way.at + STEP["north"], "north", 2 * SECTION, WIDTH)
    sections = _lay_sections(dungeon, way, passage)
    _lay_end(dungeon, sections[-1], "t-junction")
    return stairs


def _add_stairs(dungeon: Dungeon, tile: Tile, kind: FeatureKind) -> Feature:
    return dungeon.add(
        Feature(kind=kind, at=tile.box.first, squares=fitting.flight(tile.box.first))
    )


def explore(state: State, table: Table, way: Exit, spying: bool = False) -> None:
    dungeon = state.known.dungeon
    if state.hidden.script and designs.explore(state, table, way, spying):
        keep_a_way_on(state, table)
        return
    is_passage = not way.is_door or (
        not way.promised
        and dungeon.tiles[way.tile].kind == "room"
        and rolls.consult(state, table, "room-door") == "passage"
    )
    laid = _passage(state, table, way, spying) if is_passage else _room(state, table, way, spying)
    if not laid:
        if tile := fitting.behind(dungeon, way.sides, way.facing):
            dungeon.connect(way, tile)
        else:
            dungeon.wall_up(way)
        table.tell("AHQ-GEN-10", ev.Laid("joined" if tile else "walled-up", way.at))
    keep_a_way_on(state, table)


def _pick_box(known: Known, table: Table, boxes: list[Box]) -> Box:
    return rolls.lay_out(
        known, table, "tile", boxes, lambda b: f"{b.left},{b.top},{b.width},{b.height}"
    )


def _passage(state: State, table: Table, way: Exit, spying: bool) -> bool:
    known, dungeon, taken = state.known, state.known.dungeon, designs.reserved(state)
    if not fitting.passages(dungeon, way, 1, taken):
        return False
    length = SECTIONS[rolls.consult(state, table, "passage-length")]
    features = rolls.consult(state, table, "passage-features")
    rolled = end = rolls.consult(state, table, "passage-end")
    box = _pick_box(known, table, fitting.passages(dungeon, way, length, taken))
    sections = _lay_sections(dungeon, way, box)
    barred = end == "stairs-down" and designs.bars_descent(state, dungeon.level(way.at))
    if barred:  # AHQ-GEN-12
        rolled = end = "dead-end"
    end = _lay_end(dungeon, sections[-1], end, taken)
    sides: list[Facing] = [LEFT[way.facing], RIGHT[way.facing]]
    doors = rooms.add_doors(known, table, sections, sides, rooms.DOORS.get(features, 0))
    cramped = len(sections) < length or end != rolled
    laid = ev.Laid("passage", box.centre, end, len(sections), doors, cramped, barred)
    table.tell("AHQ-GEN-4", laid)
    if features == "wanderers":
        monsters = encounters.roll_monsters(state, table, "wanderers")
        rooms.populate(known, table, Band(monsters=monsters, section=sections[-1].id), spying)
    return True


def _lay_sections(dungeon: Dungeon, way: Exit, box: Box) -> list[Tile]:
    sections: list[Tile] = []
    facing = way.facing
    corner, step = corner_of(box, facing), STEP[facing]
    for start in range(0, max(box.width, box.height), SECTION):
        if sections:
            way = dungeon.add_exit(sections[-1], corner + (start - 1) * step, facing)
        section = ahead(corner + start * step, facing, SECTION, WIDTH)
        sections.append(dungeon.add_tile("passage", section, facing))
        dungeon.connect(way, sections[-1])
    return sections


def _lay_end(dungeon: Dungeon, last: Tile, end: str, taken: fitting.Taken = ()) -> str:
    """Gives the end as laid: one that does not fit is a dead end."""
    facing, step = last.facing, STEP[last.facing]
    corner = corner_of(last.box, facing) + SECTION * step
    box = ahead(corner, facing, WIDTH, WIDTH)
    if end == "dead-end" or not fitting.fits(dungeon, box, taken):
        last.sort = "dead-end"
        return last.sort
    tile = dungeon.add_tile("stairs" if end.startswith("stairs") else "junction", box, facing)
    dungeon.connect(dungeon.add_exit(last, corner - step, facing), tile)
    if end in ("t-junction", "left-turn"):
        dungeon.add_exit(tile, corner, LEFT[facing])
    if end in ("t-junction", "right-turn"):
        dungeon.add_exit(tile, corner + step + STEP[RIGHT[facing]], RIGHT[facing])
    if tile.kind == "stairs":
        _add_stairs(dungeon, tile, "stairs-down" if end == "stairs-down" else "stairs-out")
    return end


def _room(state: State, table: Table, way: Exit, spying: bool) -> bool:
    known, dungeon, door = state.known, state.known.dungeon, (way.at, way.facing)
    if designs.begin_room(state, table, way, spying):
        return True
    if not fitting.rooms(dungeon, door, False, taken := designs.reserved(state)):
        return False
    sort = "quest" if way.promised else rolls.consult(state, table, "room-type")
    if sort == "quest" and designs.next_on(state, dungeon.level(way.at)):
        sort = "lair"  # the quest room comes after all that is designed
    box = _pick_box(known, table, fitting.rooms(dungeon, door, sort in rooms.LARGE, taken))
    room = dungeon.add_tile("room", box, way.facing, sort)
    dungeon.connect(way, room)
    rooms.furnish(state, table, room, spying)
    return True


def explore_entered(state: State, table: Table) -> None:
    """The Exploration phase."""
    known = state.known
    entered, known.entered = known.entered, []
    for number in entered:
        way = known.dungeon.exits.get(number)
        if way and way.beyond is None:
            explore(state, table, way)
    keep_a_way_on(state, table)


def has_way_on(known: Known, level: Level) -> bool:
    if level.unexplored or level.below_grate or level.has_quest_room:
        return True
    return any(known.dungeon.features[number].kind == "stairs-down" for number in level.stairs)


def keep_a_way_on(state: State, table: Table) -> None:
    """AHQ-GEN-14. The door leads to the level's next design, if it has one left."""
    known = state.known
    dungeon, level = known.dungeon, known.dungeon.levels[known.level]
    if has_way_on(known, level):
        return
    here: Square = models.leader(known).at
    tiles = [dungeon.tiles[number] for number in level.tiles]
    tiles.sort(key=lambda tile: distance(tile.box.centre, here))
    design, taken = designs.next_on(state, level), designs.reserved(state)
    for door in _doorways(dungeon, tiles):
        if (
            designs.site_behind(state, design, door)
            if design
            else fitting.rooms(dungeon, door, False, taken)
        ):
            way = dungeon.add_exit(dungeon.section(door[0]), *door, is_door=True)
            way.promised = True
            table.tell("AHQ-GEN-14", ev.Laid("door" if design else "quest-door", way.at))
            return


def _doorways(dungeon: Dungeon, tiles: list[Tile]) -> Iterator[fitting.Doorway]:
    """At the last, those of stairs, in case every outermost section is a flight."""
    for tile in tiles:
        yield from fitting.doorways(dungeon, [tile], list(STEP))
    for tile in (each for each in tiles if each.kind == "stairs"):
        for facing in fitting.blank_walls(dungeon, tile):
            yield from ((square, facing) for square in fitting.wall(tile, facing))
