"""Impact damage, and falling from an edge (WC-FAL-1 to WC-FAL-3, WC-PIT-6, WC-BRG-2)."""

from math import dist

from undercroft.core.engine.table import Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import dice, fighters, measuring, placing, wounds
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space import plane
from undercroft.space.plane import Point

IMPACT = {1: 3, 2: 1, 3: 1}  # the damage, by face
FALL_REACH = 2.0


def impact(state: State, table: Table, fighter: Fighter) -> None:
    face = dice.d6(table, fighter, "impact")
    table.tell("WC-FAL-1", ev.Rolled(fighter.id, "impact", (face,), face in IMPACT))
    wounds.damage(state, table, fighter, IMPACT.get(face, 0), "WC-FAL-1")


def may_fall(state: State, fighter: Fighter, at: Point | None = None) -> bool:
    return not fighters.has_wings(fighter) and measuring.is_by_edge(state, fighter, at)


def after_attack(state: State, table: Table, fighter: Fighter) -> None:
    """The target of an attack near an edge may go over it."""
    if fighter.status != "in" or not may_fall(state, fighter):
        return
    if not wounds.is_unlucky(table, fighter, "fall", "WC-FAL-2"):
        return
    if state.terrain.dungeon:
        on_bridge = measuring.bridge_under(state, fighter.at) is not None
        wounds.take_down(state, table, fighter, "fall", "WC-BRG-2" if on_bridge else "WC-PIT-6")
    else:
        _fall_from_bridge(state, table, fighter)


def _fall_from_bridge(state: State, table: Table, fighter: Fighter) -> None:
    """In an open battle a bridge lies on the floor, so the drop itself does no harm."""
    near = plane.centred(fighter.at, 2 * FALL_REACH, 2 * FALL_REACH)
    lower = [
        point
        for point in placing.spots(state, fighter, near, 0.5)
        if dist(fighter.at, point) <= FALL_REACH and measuring.bridge_under(state, point) is None
    ]
    if lower:
        fighter.at = placing.pick_point(
            table, rival(fighter.seat), lower, "fall", fighter, "WC-FAL-3"
        )
        table.tell("WC-FAL-3", ev.Placed(fighter.id, "fell"))
