"""Damage, falling and being taken down (WC-ATK-5, WC-FAL-1 to WC-FAL-3, WC-PIT-6, WC-BRG-2)."""

from typing import Literal

from undercroft.core.table import Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import dice, fighters, measuring, placing, treasure
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space import plane

IMPACT = {1: 3, 2: 1, 3: 1}
FALL_REACH = 2.0
Cause = Literal["damage", "pit", "fall", "push", "collapse"]


def damage(state: State, table: Table, fighter: Fighter, amount: int, rule: str) -> None:
    if amount <= 0 or fighter.status != "in":
        return
    amount = min(amount, fighter.wounds_left)
    fighter.damage += amount
    table.tell(rule, ev.Damaged(fighter.who, amount, fighter.wounds_left))
    if not fighter.wounds_left:
        take_down(state, table, fighter, "damage", "WC-ATK-5")


def d6_damage(state: State, table: Table, fighter: Fighter, rule: str) -> None:
    face = dice.d6(table, fighter, "harm")
    table.tell(rule, ev.Rolled(fighter.who, "harm", (face,), True))
    damage(state, table, fighter, face, rule)


def is_unlucky(
    table: Table,
    fighter: Fighter,
    purpose: Literal["fall", "bridge", "caskets", "door-trap"],
    rule: str,
) -> bool:
    """On a 1."""
    face = dice.d6(table, fighter, purpose)
    table.tell(rule, ev.Rolled(fighter.who, purpose, (face,), face == 1))
    return face == 1


def impact(state: State, table: Table, fighter: Fighter) -> None:
    face = dice.d6(table, fighter, "impact")
    table.tell("WC-FAL-1", ev.Rolled(fighter.who, "impact", (face,), face in IMPACT))
    damage(state, table, fighter, IMPACT.get(face, 0), "WC-FAL-1")


def take_down(state: State, table: Table, fighter: Fighter, cause: Cause, rule: str) -> None:
    if fighter.carrying:
        treasure.let_fall(state, table, fighter, over_pit=cause != "damage", is_down=True)
    fighter.status, fighter.conditions, fighter.waiting = "down", [], False
    state.sides[fighter.seat].wounds_lost += fighter.profile.wounds
    if state.activation and fighter.seat != state.turn:
        state.activation.has_killed = True
    table.tell(rule, ev.TakenDown(fighter.who, cause))


def may_fall(state: State, fighter: Fighter) -> bool:
    return not fighters.has_wings(fighter) and measuring.is_by_edge(state, fighter)


def test_footing(state: State, table: Table, fighter: Fighter) -> None:
    """After it has been attacked."""
    if fighter.status != "in" or not may_fall(state, fighter):
        return
    if not is_unlucky(table, fighter, "fall", "WC-FAL-2"):
        return
    if state.terrain.dungeon:
        on_bridge = measuring.bridge_under(state, fighter.at) is not None
        take_down(state, table, fighter, "fall", "WC-BRG-2" if on_bridge else "WC-PIT-6")
        return
    # In an open battle a bridge lies on the floor, so the drop itself does no harm.
    near = plane.centred(fighter.at, 2 * FALL_REACH, 2 * FALL_REACH)
    lower = [
        point
        for point in placing.spots(state, fighter, near, 0.5)
        if plane.length_of((fighter.at, point)) <= FALL_REACH
        and measuring.bridge_under(state, point) is None
    ]
    if lower:
        fighter.at = placing.pick_point(
            table, rival(fighter.seat), lower, "fall", fighter, "WC-FAL-3"
        )
        table.tell("WC-FAL-3", ev.Placed(fighter.who, "fell"))
