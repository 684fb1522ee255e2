"""Bridges weaken and collapse (WC-BRG-5 to WC-BRG-9)."""

from msgspec.structs import replace

from undercroft.core.engine.table import Question, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.entries import Twist
from undercroft.games.warcry.questions import ORDER
from undercroft.games.warcry.rules import measuring, wounds
from undercroft.games.warcry.scenario.schema import Bridge, Terrain
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane


def starts_weakened(dungeon: bool, wooden: bool, twist: Twist) -> bool:
    """Whatever its map says (WC-BRG-6, WC-TWI-3)."""
    return dungeon and (wooden or twist.weak_bridges)


def at_start(terrain: Terrain, twist: Twist) -> Terrain:
    def laid(bridge: Bridge) -> Bridge:
        must = starts_weakened(terrain.dungeon, bridge.wooden, twist)
        return replace(bridge, weakened=must or (terrain.dungeon and bridge.weakened))

    return replace(terrain, bridges=tuple(map(laid, terrain.bridges)))


def strain(state: State, table: Table, fighter: Fighter, place: int) -> None:
    """The fighter has stopped on the bridge at this place in the terrain's list."""
    bridge = state.terrain.bridges[place]
    rule = "WC-BRG-7" if bridge.weakened else "WC-BRG-5"
    if not wounds.is_unlucky(table, fighter, "bridge", rule):
        return
    bridges, at = list(state.terrain.bridges), plane.middle(bridge.area)
    if bridge.weakened:
        _take_down_all_on(state, table, place)
        del bridges[place]
        rule, told = "WC-BRG-8", ev.TerrainChanged("bridge-collapsed", at, fighter.id)
    else:
        bridges[place] = replace(bridge, weakened=True)
        told = ev.TerrainChanged("bridge-weakened", at, fighter.id)
    state.terrain = replace(state.terrain, bridges=tuple(bridges))
    table.tell(rule, told)


def _take_down_all_on(state: State, table: Table, place: int) -> None:
    doomed = {f.id: f for f in state.in_play if measuring.bridge_under(state, f.at) == place}
    while doomed:
        # The order matters only to where treasure can land.
        matters = any(each.carrying for each in doomed.values())
        question = Question(ORDER, "WC-BRG-8", tuple(doomed) if matters else tuple(doomed)[:1])
        fighter = doomed.pop(table.ask(state.turn, question))
        wounds.take_down(state, table, fighter, "collapse", "WC-BRG-8")
