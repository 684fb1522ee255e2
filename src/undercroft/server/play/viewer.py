"""Whose eyes are on a screen. If both sides share it, secrets wait until it has been passed."""

from undercroft.core.engine.table import Seat
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Viewer
from undercroft.server.callers import HOST
from undercroft.server.play.seats import Seats


class Viewpoint:
    def __init__(self, match: Match, seats: Seats, person: str) -> None:
        self._match = match
        self._seats = seats
        self.person = person  # "" for a television
        self._uncovered = False
        self.page = ""
        self.unfolded: tuple[int, str] | None = None  # the secret note that it has asked to see

    def _held(self) -> tuple[list[Seat], list[Seat]]:
        """Those that keep secrets, and the others."""
        held, keepers = self._seats.held(self.person), self._seats.keepers
        return [s for s in held if s in keepers], [s for s in held if s not in keepers]

    def _awaited_keeper(self) -> Seat | None:
        """On a shared screen, when play waits for no other of its seats."""
        keepers, others = self._held()
        if not keepers or not others or self._match.outcome:
            return None
        to_act = self._match.to_act
        if any(seat in to_act for seat in others):
            return None
        return next((seat for seat in keepers if seat in to_act), None)

    @property
    def _is_covered(self) -> bool:
        return self.person in self._seats.seating.covered and self._seats.keeps_alone(self.person)

    @property
    def pass_to(self) -> Text:
        if self._is_covered:
            return self._seats.chairs[self._held()[0][0]].name
        keeper = None if self._uncovered else self._awaited_keeper()
        return self._seats.chairs[keeper].name if keeper and not self.to_roll else ""

    @property
    def sees_secrets(self) -> bool:
        return self.viewer.seat in self._seats.keepers

    def cover(self) -> None:
        self._uncovered = False
        if self._seats.keeps_alone(self.person):
            self._seats.cover(self.person, True)

    def uncover(self) -> None:
        self._uncovered = self._awaited_keeper() is not None
        self._seats.cover(self.person, False)

    def cover_if_done(self) -> None:
        """Call after each change of the match."""
        self._uncovered = self._uncovered and self._awaited_keeper() is not None

    @property
    def readers(self) -> list[Seat]:
        """Whose log it is. A log stays up, so on a shared screen it never holds a secret."""
        return self._usual() or [self._match.ruleset.open_seat(self._match.players)]

    def _usual(self) -> list[Seat]:
        keepers, others = self._held()
        return others or ([] if self._is_covered else keepers)

    @property
    def viewer(self) -> Viewer:
        if self._uncovered and (keeper := self._awaited_keeper()):
            return Viewer(keeper, (keeper,), self.page)
        held = self._usual()
        waited_for = [seat for seat in self._match.to_act if seat in held]
        return Viewer((waited_for or held or self.readers)[0], tuple(held), self.page)

    def browse(self, page: str) -> None:
        """To pick the page where play is means to follow play again."""
        self.page, ruleset, seat = "", self._match.ruleset, self.viewer.seat
        scene = ruleset.screen.scene(ruleset.game.view(self._match.state, seat), Viewer(seat, ()))
        if not any(each.key == page and each.shown for each in scene.pages):
            self.page = page

    @property
    def is_keeper(self) -> bool:
        """It is the screen of a seat that keeps secrets, and of nobody else."""
        return self.readers[0] in self._seats.keepers

    @property
    def to_roll(self) -> DiceWanted | None:
        """The real dice that this screen may enter. Open ones need no passing of the screen."""
        wanted = self._match.wanted
        if not isinstance(wanted, DiceWanted):
            return None
        if self._match.is_secret(wanted):
            return wanted if wanted.seat in self.viewer.held else None
        holder = self._seats.holder(wanted.seat)
        if holder:
            return wanted if holder == self.person else None
        return wanted if self.person == HOST or self._seats.held(self.person) else None
