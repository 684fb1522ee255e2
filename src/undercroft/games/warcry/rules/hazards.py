"""What a move or a disengage may cost a fighter, in the order of WC-TER-2."""

from undercroft.core.engine.table import Table
from undercroft.games.warcry.entries import FeatureKind
from undercroft.games.warcry.rules import bridges, falling, measuring, wounds
from undercroft.games.warcry.rules.routes import Trip
from undercroft.games.warcry.state import Fighter, State
from undercroft.space.plane import Point


def after_moving(state: State, table: Table, fighter: Fighter, trip: Trip) -> None:
    if state.ground.is_pit(fighter.at):
        wounds.take_down(state, table, fighter, "pit", "WC-PIT-4")
        return
    for _ in range(trip.doors if state.twist_card.trapped_doors else 0):
        if fighter.status == "in" and wounds.is_unlucky(table, fighter, "door-trap", "WC-TWI-5"):
            wounds.d6_damage(state, table, fighter, "WC-TWI-5")
    for _ in range(trip.deadly):
        if fighter.status == "in":
            wounds.d6_damage(state, table, fighter, "WC-TER-2")
    if trip.jumps and fighter.status == "in":
        falling.impact(state, table, fighter)
    place = measuring.bridge_under(state, fighter.at) if state.terrain.dungeon else None
    if place is not None and fighter.status == "in":
        bridges.strain(state, table, fighter, place)
    for feature in curses_near(state, fighter):
        if fighter.status != "in":
            break
        table.announce(feature.id)
        if wounds.is_unlucky(table, fighter, "caskets", "WC-FEA-2"):
            wounds.d6_damage(state, table, fighter, "WC-FEA-2")


def curses_near(state: State, fighter: Fighter, at: Point | None = None) -> list[FeatureKind]:
    cursed = state.ground.cursed
    return [k for k, area in cursed if measuring.near_area(state, fighter, area, k.curse, at)]
