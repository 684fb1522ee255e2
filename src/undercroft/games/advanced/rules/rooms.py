"""What a new room holds (AHQ-GEN-7, 8, 11, 12 and 16, AHQ-HAZ-1, 2, 10 and 15 to 18)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import (
    RIGHT,
    STEP,
    Facing,
    Feature,
    Level,
    Tile,
    origin,
)
from undercroft.games.advanced.entries import Hazard
from undercroft.games.advanced.rules import encounters, models, quest_room, rolls, statuses
from undercroft.games.advanced.state import Band, Known, Lasting, Model, State
from undercroft.games.advanced.tables import Purpose
from undercroft.space.grid import Square

DOORS = {"one-door": 1, "two-doors": 2}
LARGE: dict[str, Purpose] = {"lair": "lair", "quest": "quest-room"}  # with the matrix of each
SPYING_BONUS, GRATE_BONUS = 3, 2


def add_doors(
    known: Known, table: Table, tiles: list[Tile], walls: list[Facing], count: int
) -> int:
    """Gives how many found a wall."""
    dungeon = known.dungeon
    for added in range(count):
        if not (places := fitting.doorways(dungeon, tiles, walls)):
            return added
        at, facing = rolls.lay_out(known, table, "door", places, lambda d: f"{d[0]}:{d[1]}")
        dungeon.add_exit(dungeon.section(at), at, facing, is_door=True)
    return count


def populate(known: Known, table: Table, band: Band, spying: bool) -> None:
    band.bonus += SPYING_BONUS * spying
    encounters.meet(known, table, band, "spied" if spying else "found", "AHQ-EXP-5")


def furnish(state: State, table: Table, room: Tile, spying: bool) -> None:
    known = state.known
    hazard, doors = None, 0
    if room.sort == "hazard":
        hazard = known.catalogue.hazards[rolls.consult(state, table, "hazard")]
    if hazard and hazard.works == "chasm":
        _lay_chasm(known, room, hazard)
        doors = add_doors(known, table, [room], [room.facing], 1)
    if not hazard or hazard.works != "trapdoor":
        further = DOORS.get(rolls.consult(state, table, "room-doors"), 0)
        doors += add_doors(known, table, [room], list(STEP), further)
    cramped = room.sort in LARGE and room.box.width == room.box.height
    table.tell("AHQ-GEN-7", ev.Laid("room", room.box.centre, room.sort, 1, doors, cramped))
    monsters = _hazard(state, table, room, hazard) if hazard else _contents(state, table, room)
    populate(known, table, Band(monsters=monsters, section=room.id), spying)


def _contents(state: State, table: Table, room: Tile) -> list[Model]:
    known, level = state.known, state.known.dungeon.level(room.box.first)
    if room.sort not in LARGE:
        if known.maps:  # AHQ-TRE-5
            known.maps -= 1
            _add_chest(known, table, room, list(STEP))
        return []
    is_first = room.sort == "quest" and not level.has_quest_room and not level.below_grate
    level.has_quest_room |= is_first
    is_last = level.depth == known.depth
    if is_first and not is_last:
        at = rolls.lay_out(known, table, "stairs-down", fitting.stairs_places(known.dungeon, room))
        known.dungeon.add(Feature(kind="stairs-down", at=at, squares=fitting.flight(at)))
    is_goal = is_first and is_last
    quarry = quest_room.furnish(state, table, room) if is_goal else []
    _add_chest(known, table, room, list(STEP), prize=is_goal and quest_room.has_prize(state))
    monsters = encounters.roll_monsters(state, table, LARGE[room.sort])
    if is_goal and not quarry and not known.has_master and state.hidden.characters:  # AHQ-SOLO-9
        monsters.append(encounters.next_character(state))
    return monsters + quarry


def _add_chest(
    known: Known, table: Table, room: Tile, walls: list[Facing], prize: bool = False
) -> None:
    at = rolls.lay_out(known, table, "chest", fitting.chest_places(known.dungeon, room, walls))
    known.dungeon.add(Feature(kind="chest", at=at, prize=prize))


def _lay_chasm(known: Known, room: Tile, hazard: Hazard) -> None:
    centre, across = room.box.centre, STEP[RIGHT[room.facing]]
    row = tuple(centre + n * across for n in range(-2, 3))
    known.dungeon.add(Feature(kind="chasm", at=centre, squares=row, entry=hazard.id))


def _hazard(state: State, table: Table, room: Tile, hazard: Hazard) -> list[Model]:
    """Lays its feature, and gives its monsters."""
    known = state.known
    match works := hazard.works:
        case "table":
            further = known.catalogue.hazards[rolls.roll_on(state, table, hazard.table)]
            return _hazard(state, table, room, further)
        case "monster":
            return [encounters.muster(state, hazard.monster)]
        case "chasm":
            _add_chest(known, table, room, [room.facing])
        case "wanderers":
            pass
        case _:
            add_hazard(known, table, room, Feature(kind=works, at=room.box.centre), hazard)
    if works not in ("wanderers", "chasm", "throne", "captive"):
        return []
    monsters = encounters.roll_monsters(state, table, "wanderers")
    if works == "throne" and monsters:
        enthrone(max(monsters, key=models.points_value), monsters, hazard)
    return monsters


def add_hazard(known: Known, table: Table, room: Tile, feature: Feature, hazard: Hazard) -> None:
    feature.entry, feature.count = hazard.id, hazard.count if feature.kind == "rats" else 0
    if feature.kind in ("rats", "bats", "mould"):
        feature.squares = tuple(room.box.all_squares())
    if feature.kind == "mushrooms":
        feature.count = rolls.d12(table, None, "mushrooms")
        table.tell("AHQ-HAZ-9", ev.Counted(None, "mushrooms", feature.count, feature.count))
    known.dungeon.add(feature)


def enthrone(king: Model, court: list[Model], throne: Hazard) -> None:
    king.seated = True
    for subject in court:
        if subject is not king:
            subject.lastings.append(statuses.made(subject, Lasting(status=throne.status), king.id))
            subject.changed()


def alter(monster: Model, trait: str = "", stat: str = "", to: int | None = None) -> None:
    """For good, by where it was met."""
    monster.lastings.append(Lasting(trait=trait, stat=stat, to=to, until="for-good"))
    monster.changed()


def clear(known: Known, table: Table, model: Model, feature: Feature) -> None:
    """Of vermin or mould."""
    known.dungeon.remove(feature)
    rule = "AHQ-HAZ-8" if feature.kind == "mould" else "AHQ-HAZ-6"
    table.tell(rule, ev.Did(model.who, "clears", feature.entry))


def lay_below(state: State, table: Table, above: Feature) -> Square:
    """The doorless room under a grate or a trapdoor. Gives the foot of the rope."""
    known, dungeon = state.known, state.known.dungeon
    sort = rolls.consult(state, table, "room-type").replace("hazard", "normal")
    width = fitting.LARGE if sort in LARGE else fitting.SMALL
    box = fitting.ahead(origin(len(dungeon.levels)), "south", fitting.SMALL, width)
    dungeon.levels.append(Level(dungeon.level(above.at).depth, box, below_grate=True))
    room = dungeon.add_tile("room", box, "south", sort)
    dungeon.add(Feature(kind="rope", at=box.centre, leads_to=above.at, turn=known.turn))
    table.tell("AHQ-HAZ-10", ev.Laid("room", box.centre, sort, 1))
    monsters = _contents(state, table, room)
    for monster in monsters:
        if models.damage_dice(monster) > 1:
            alter(monster, stat="dice", to=1)
    band = Band(monsters=monsters, section=room.id, bonus=GRATE_BONUS, dark=True)
    populate(known, table, band, spying=False)
    return box.centre
