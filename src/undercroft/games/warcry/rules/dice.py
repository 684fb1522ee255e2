"""Single dice, roll-offs and lots (WC-GEN-4)."""

from undercroft.core.engine.dice import D6, Die
from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.state import BLUE, RED, Fighter


class Player:
    """A seat, as one who rolls."""

    def __init__(self, seat: Seat) -> None:
        self.id = self.seat = seat


def d6(table: Table, fighter: Fighter, purpose: str) -> int:
    return table.roll(fighter, D6, 1, purpose)[0]


def roll_off(table: Table, purpose: ev.RollOff) -> Seat:
    while True:
        red, blue = (_roll_off(table, seat, purpose) for seat in (RED, BLUE))
        table.tell("WC-GEN-4", ev.RolledOff(purpose, red, blue))
        if red != blue:
            return RED if red > blue else BLUE


def _roll_off(table: Table, seat: Seat, purpose: str) -> int:
    table.announce(purpose)
    return table.roll(Player(seat), D6, 1, "roll-off")[0]


def lot(table: Table, seat: Seat, count: int) -> int:
    """A number below `count`, for a choice that has been left to chance."""
    if count <= 1:
        return 0
    return table.roll(Player(seat), Die("lot", tuple(range(count))), 1, "lot")[0]
