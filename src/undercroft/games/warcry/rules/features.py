"""Bridges, levers, doors and caskets in play (WC-BRG-5 to 9, WC-DOR-4, WC-FEA-2, WC-FEA-4)."""

from msgspec.structs import replace

from undercroft.core.game import Refusal
from undercroft.core.table import Question, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.questions import ORDER
from undercroft.games.warcry.rules import measuring, wounds
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import Point, Rect


def sealed_door(state: State, place: int) -> Rect | None:
    doors = state.terrain.doors
    is_sealed = state.terrain.dungeon and 0 <= place < len(doors) and doors[place].sealed
    return doors[place].area if is_sealed else None


def open_door(state: State, table: Table, fighter: Fighter, place: int) -> None:
    doors = list(state.terrain.doors)
    doors[place] = replace(doors[place], sealed=False)
    state.terrain = replace(state.terrain, doors=tuple(doors))
    at = plane.middle(doors[place].area)
    table.tell("WC-DOR-4", ev.TerrainChanged("door-opened", at, fighter.who))


def lever_for(state: State, fighter: Fighter, door: Rect, at: Point | None = None) -> Rect | None:
    land = ground(state.terrain)
    for lever in land.areas("lever"):
        is_near = measuring.near_area(state, fighter, lever, 1, at)
        if is_near and land.walls.are_within(lever, door, 1):
            return lever
    return None


def pull_refusal(state: State, fighter: Fighter, place: int) -> Refusal | None:
    if not (door := sealed_door(state, place)):
        return Refusal("WC-PLN-9", "A lever opens only a sealed door.")
    if not lever_for(state, fighter, door):
        return Refusal("WC-FEA-4", 'It must be within 1" of a lever that is within 1" of the door.')
    return None


def pull(state: State, table: Table, fighter: Fighter, place: int) -> None:
    lever = lever_for(state, fighter, state.terrain.doors[place].area)
    assert lever
    table.tell("WC-FEA-4", ev.TerrainChanged("lever", plane.middle(lever), fighter.who))
    open_door(state, table, fighter, place)


def caskets_near(state: State, fighter: Fighter, at: Point | None = None) -> list[Rect]:
    caskets = ground(state.terrain).areas("caskets") if state.terrain.dungeon else []
    return [area for area in caskets if measuring.near_area(state, fighter, area, 1, at)]


def after_moving(state: State, table: Table, fighter: Fighter) -> None:
    """What the place where a move or a disengage has ended does to it."""
    place = measuring.bridge_under(state, fighter.at) if state.terrain.dungeon else None
    if place is not None and fighter.status == "in":
        _strain(state, table, fighter, place)
    for _ in caskets_near(state, fighter):
        if fighter.status == "in" and wounds.is_unlucky(table, fighter, "caskets", "WC-FEA-2"):
            wounds.d6_damage(state, table, fighter, "WC-FEA-2")


def _strain(state: State, table: Table, fighter: Fighter, place: int) -> None:
    bridges = list(state.terrain.bridges)
    bridge = bridges[place]
    if not wounds.is_unlucky(
        table, fighter, "bridge", "WC-BRG-7" if bridge.weakened else "WC-BRG-5"
    ):
        return
    at = plane.middle(bridge.area)
    if not bridge.weakened:
        bridges[place] = replace(bridge, weakened=True)
        state.terrain = replace(state.terrain, bridges=tuple(bridges))
        table.tell("WC-BRG-5", ev.TerrainChanged("bridge-weakened", at, fighter.who))
        return
    doomed = {f.id: f for f in state.in_play if measuring.bridge_under(state, f.at) == place}
    while doomed:
        # The order matters only to where treasure can land.
        matters = any(each.carrying for each in doomed.values())
        question = Question(ORDER, "WC-BRG-8", tuple(doomed) if matters else tuple(doomed)[:1])
        wounds.take_down(
            state, table, doomed.pop(table.ask(state.turn, question)), "collapse", "WC-BRG-8"
        )
    del bridges[place]
    state.terrain = replace(state.terrain, bridges=tuple(bridges))
    table.tell("WC-BRG-8", ev.TerrainChanged("bridge-collapsed", at, fighter.who))
