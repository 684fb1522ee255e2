"""Counts a game's inputs, so that one chosen before the game moved on can be refused."""

from collections.abc import Iterable

from msgspec import Struct

from undercroft.core.engine.table import Seat

DICE = ""  # in place of a seat: several devices may be able to enter the same roll


class Revisions(Struct, frozen=True):
    """Seats are counted apart, so that two may act at once.

    Only a seat that keeps secrets is told of `secret`, or its hidden moves would show.
    """

    open: int = 0
    secret: int = 0
    last: dict[Seat, tuple[int, int]] = {}  # both counts, at each seat's last input

    def revision(self, *, keeper: bool) -> int:
        return self.open + self.secret * keeper

    def has_passed(self, revision: int, seats: Iterable[Seat], *, keeper: bool) -> bool:
        counts = (self.last.get(seat, (0, 0)) for seat in seats)
        return any(revision < seen + secret * keeper for seen, secret in counts)

    def after(self, seats: Iterable[Seat], *, secretly: bool) -> "Revisions":
        counts = self.open + (not secretly), self.secret + secretly
        return Revisions(*counts, self.last | dict.fromkeys(seats, counts))
