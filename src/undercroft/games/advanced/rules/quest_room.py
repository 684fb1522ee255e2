"""What the last quest room holds for the goals that are drawn nowhere else (AHQ-X-2)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import STEP, Feature, Tile
from undercroft.games.advanced.rules import encounters, goals, rolls
from undercroft.games.advanced.scenario.goal import Goal
from undercroft.games.advanced.scenario.schema import goals_of, own_designs
from undercroft.games.advanced.state import Model, State


def _undrawn(state: State) -> list[Goal]:
    designs = own_designs(state.hidden.catalogue)
    return [goal for goal in goals_of(state.hidden.scenario) if not any(goal.drawn(designs))]


def has_prize(state: State) -> bool:
    return any(goal.kind == "fetch" for goal in _undrawn(state))


def furnish(state: State, table: Table, room: Tile) -> list[Model]:
    """All but the quest treasure, which goes in its chest. Gives the monsters to slay."""
    known, dungeon, quarry = state.known, state.known.dungeon, []
    for goal in sorted(_undrawn(state), key=lambda each: each.kind != "escape"):
        if goal.kind == "escape" and goal.way == "onward":
            at = rolls.lay_out(known, table, "stairs-down", fitting.stairs_places(dungeon, room))
            flight = fitting.flight(at)
            dungeon.add(Feature(kind="stairs-out", at=at, squares=flight, leads_out=True))
        elif goal.kind == "rescue":
            at = fitting.chest_places(dungeon, room, list(STEP))[0]
            dungeon.add(Feature(kind="captive", at=at, entry=goal.captive, wanted=True))
        elif goal.kind == "slay":
            quarry.append(encounters.muster(state, goal.monster))
            goals.enlist(known, "slay", goal.monster, quarry[-1], known.depth)
        elif goal.kind == "reach":
            next(t for t in goals.of_kind(known, "reach") if not t.subject).sections = [room.id]
    return quarry
