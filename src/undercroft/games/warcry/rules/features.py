"""Sealed doors, and the levers that open them (WC-DOR-4, WC-FEA-4, WC-PLN-9)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import measuring
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import Point, Rect


def sealed_door(state: State, place: int) -> Rect | None:
    doors = state.terrain.doors
    is_sealed = state.terrain.dungeon and 0 <= place < len(doors) and doors[place].sealed
    return doors[place].area if is_sealed else None


def unseal(state: State, place: int) -> None:
    doors = list(state.terrain.doors)
    doors[place] = replace(doors[place], sealed=False)
    state.terrain = replace(state.terrain, doors=tuple(doors))


def open_door(state: State, table: Table, fighter: Fighter, place: int) -> None:
    unseal(state, place)
    at = plane.middle(state.terrain.doors[place].area)
    table.tell("WC-DOR-4", ev.TerrainChanged("door-opened", at, fighter.id))


def lever_for(state: State, fighter: Fighter, door: Rect, at: Point | None = None) -> Rect | None:
    land = state.ground
    for lever in land.levers:
        is_near = measuring.near_area(state, fighter, lever, 1, at)
        if is_near and land.walls.are_within(lever, door, 1):
            return lever
    return None


def pull_refusal(state: State, fighter: Fighter, place: int) -> Refusal | None:
    if not (door := sealed_door(state, place)):
        return Refusal("WC-PLN-9", say("A lever opens only a sealed door."))
    if not lever_for(state, fighter, door):
        return Refusal(
            "WC-FEA-4", say('It must be within 1" of a lever that is within 1" of the door.')
        )
    return None


def pull(state: State, table: Table, fighter: Fighter, place: int) -> None:
    lever = lever_for(state, fighter, state.terrain.doors[place].area)
    assert lever
    table.tell("WC-FEA-4", ev.TerrainChanged("lever", plane.middle(lever), fighter.id))
    open_door(state, table, fighter, place)
