"""Whose eyes are on a screen. If both sides share it, secrets wait until it has been passed."""

from undercroft.core.game import PERSON
from undercroft.core.match import Match
from undercroft.core.scene import Viewer
from undercroft.core.table import Seat


class Sitter:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._keepers = {c.seat: c.name for c in match.ruleset.chairs if c.keeps_secrets}
        self._uncovered = False
        self.page = ""

    def _people(self, *, keepers: bool) -> list[Seat]:
        people = (seat for seat, player in self._match.players.items() if player == PERSON)
        return [seat for seat in people if (seat in self._keepers) == keepers]

    def _awaited_keeper(self) -> Seat | None:
        """On a shared screen, when play waits for no other person."""
        others, to_act = self._people(keepers=False), self._match.to_act
        if not others or self._match.outcome or any(seat in to_act for seat in others):
            return None
        return next((seat for seat in self._people(keepers=True) if seat in to_act), None)

    @property
    def pass_to(self) -> str:
        keeper = self._awaited_keeper()
        return self._keepers[keeper] if keeper and not self._uncovered else ""

    def uncover(self) -> None:
        self._uncovered = self._awaited_keeper() is not None

    def cover_if_done(self) -> None:
        """Call after each change of the match."""
        self._uncovered &= self._awaited_keeper() is not None

    @property
    def _usual(self) -> Viewer:
        match = self._match
        held = self._people(keepers=False) or self._people(keepers=True)
        waited_for = [seat for seat in match.to_act if seat in held]
        watchable = [seat for seat in match.players if seat not in self._keepers]
        return Viewer(next(iter([*waited_for, *held, *watchable])), tuple(held), self.page)

    @property
    def viewer(self) -> Viewer:
        keeper = self._awaited_keeper() if self._uncovered else None
        return Viewer(keeper, (keeper,), self.page) if keeper else self._usual

    @property
    def reader(self) -> Seat:
        """Whose log it is. A log stays up, so on a shared screen it never holds a secret."""
        return self._usual.seat

    @property
    def is_keeper(self) -> bool:
        """It is the screen of a seat that keeps secrets, and of nobody else."""
        return self.reader in self._keepers

    def is_covered(self, seat: Seat) -> bool:
        return seat in self._people(keepers=True) and seat not in self.viewer.held
