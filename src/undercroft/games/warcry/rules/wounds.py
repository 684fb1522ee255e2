"""Damage, and being taken down (WC-ATK-5)."""

from typing import Literal

from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import dice, treasure
from undercroft.games.warcry.state import Fighter, State


def damage(state: State, table: Table, fighter: Fighter, amount: int, rule: str) -> None:
    if amount <= 0 or fighter.status != "in":
        return
    amount = min(amount, fighter.wounds_left)
    fighter.damage += amount
    table.tell(rule, ev.Damaged(fighter.id, amount, fighter.wounds_left))
    if not fighter.wounds_left:
        take_down(state, table, fighter, "damage", "WC-ATK-5")


def d6_damage(state: State, table: Table, fighter: Fighter, rule: str) -> None:
    face = dice.d6(table, fighter, "harm")
    table.tell(rule, ev.Rolled(fighter.id, "harm", (face,), True))
    damage(state, table, fighter, face, rule)


def is_unlucky(
    table: Table,
    fighter: Fighter,
    purpose: Literal["fall", "bridge", "caskets", "door-trap"],
    rule: str,
) -> bool:
    """On a 1."""
    face = dice.d6(table, fighter, purpose)
    table.tell(rule, ev.Rolled(fighter.id, purpose, (face,), face == 1))
    return face == 1


def take_down(state: State, table: Table, fighter: Fighter, cause: ev.Cause, rule: str) -> None:
    if fighter.carrying:
        treasure.let_fall(state, table, fighter, over_pit=cause != "damage", is_down=True)
    fighter.status, fighter.lastings, fighter.waiting = "down", (), False
    state.sides[fighter.seat].wounds_lost += fighter.profile.wounds
    if state.activation and fighter.seat != state.turn:
        state.activation.has_killed = True
    table.tell(rule, ev.TakenDown(fighter.id, cause))


def is_half_down(state: State, seat: Seat) -> bool:
    warband = state.warband(seat)
    return 2 * sum(fighter.status == "down" for fighter in warband) >= len(warband)
