"""The inputs that change a game: who may make each, and how it comes to count exactly once."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Command
from undercroft.server.callers import HOST
from undercroft.server.data.revisions import DICE
from undercroft.server.data.save import Save
from undercroft.server.data.store import Store
from undercroft.server.play import messages
from undercroft.server.play.notes import NoteDesk
from undercroft.server.play.rewinding import MOVED_ON, Rewinding, RewindRequest
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.viewer import Viewpoint

_NOT_YOURS = say("That seat is not yours to play.")


class Result(NamedTuple):
    moments: Sequence[Moment] = ()
    fulfilled: RewindRequest | None = None  # and so the log has been rewritten
    in_secret: bool = False  # but only the part that is kept secret
    refused: RewindRequest | None = None


class _Prepared(NamedTuple):
    do: Callable[[], Result]
    seats: Sequence[Seat] = ()  # whose moves in flight it makes stale
    secretly: bool = False


class Inputs:
    def __init__(
        self,
        store: Store,
        save: Save,
        match: Match,
        seats: Seats,
        rewinding: Rewinding,
        notes: NoteDesk,
    ) -> None:
        self._notes = notes
        self._store = store
        self._save = save
        self._match = match
        self._seats = seats
        self._rewinding = rewinding

    def do(self, viewpoint: Viewpoint, deed: messages.Deed) -> Result | None:
        """None if it has been done before. Once it returns, the deed is on the disk."""
        receipt = deed.id and f"{viewpoint.person}/{deed.id}"
        if receipt and receipt in self._save.receipts:
            return None
        if not isinstance(deed, messages.Hand):
            self._seats.expect_a_say(viewpoint.person)
        prepared, revisions = self._prepare(viewpoint, deed), self._save.revisions
        if prepared.seats:
            revisions = revisions.after(prepared.seats, secretly=prepared.secretly)
        with self._save.receipted(receipt, revisions):
            return prepared.do()

    def _prepare(self, viewpoint: Viewpoint, deed: messages.Deed) -> _Prepared:
        match, seats = self._match, self._seats
        everyone = [*match.players, DICE]
        match deed:
            case messages.Move():
                prepared = self._move(viewpoint, deed)
                if self._save.revisions.has_passed(
                    deed.revision, prepared.seats, keeper=viewpoint.sees_secrets
                ):
                    raise refuse(MOVED_ON)
                return prepared
            case messages.Rewind(revision, step, roll):
                if revision < self._save.revisions.revision(keeper=viewpoint.sees_secrets):
                    raise refuse(MOVED_ON)
                return self._wish(self._rewinding.wished(viewpoint, step, roll))
            case messages.Consent(granted=True):
                return self._wish(self._rewinding.granted(viewpoint.person))
            case messages.Consent():
                return _Prepared(lambda: Result(refused=self._rewinding.refused(viewpoint.person)))
            case messages.Correct(correction):
                return _Prepared(lambda: Result(match.correct(correction, HOST)), everyone)
            case messages.Tap():
                tapped = self._notes.tapped(viewpoint, deed)
                return _Prepared(lambda: Result(match.correct(tapped, viewpoint.person)), everyone)
            case messages.Close():
                closed = self._notes.closed(viewpoint.person, deed)
                return _Prepared(lambda: Result(match.correct(closed, viewpoint.person)))
            case messages.Hand(seat):
                return _Prepared(lambda: Result(seats.hand(viewpoint.person, deed)), [seat])
        return _Prepared(lambda: Result(self._set(viewpoint.person, deed)))

    def _move(self, viewpoint: Viewpoint, move: messages.Move) -> _Prepared:
        match, viewer, by = self._match, viewpoint.viewer, viewpoint.person
        if isinstance(move, messages.Roll):
            if not (wanted := viewpoint.to_roll):
                raise refuse(say("No dice are wanted from you."))
            thrown = (secrets.choice(wanted.die.faces) for _ in range(wanted.count))
            faces = tuple(thrown) if move.faces is None else move.faces
            secretly = match.is_secret(wanted)
            return _Prepared(
                lambda: Result(match.enter_dice(wanted.seat, faces, by)), [DICE], secretly
            )
        seats = move.seats if isinstance(move, messages.Give) else (viewer.seat,)
        if not seats or not set(seats) <= set(self._seats.held(viewpoint.person)):
            raise refuse(_NOT_YOURS)
        if not set(seats) <= set(viewer.held):
            raise refuse(say("That must wait until the screen has been passed."))
        if isinstance(move, messages.Answer):
            return _Prepared(
                lambda: Result(match.answer(seats[0], move.answer, by)),
                seats,
                viewpoint.sees_secrets,
            )
        assert isinstance(move, messages.Give)
        types = match.ruleset.types
        try:
            order = msgspec.json.decode(move.order, type=types.action | types.order)
        except (msgspec.DecodeError, RecursionError) as error:
            raise refuse(say("That order is malformed: {fault}", fault=str(error))) from error
        if reason := self._seats.why_not_give(viewpoint.person, Command(tuple(seats), order)):
            raise refuse(reason)
        return _Prepared(
            lambda: Result(match.command(seats, order, by)), seats, viewpoint.sees_secrets
        )

    def _wish(self, wish: RewindRequest) -> _Prepared:
        def ask() -> Result:
            self._rewinding.wish = wish
            return Result()

        def fulfil() -> Result:
            moments, publicly = self._rewinding.fulfil(wish)
            return Result(moments, wish, in_secret=not publicly)

        if wish.asked:
            return _Prepared(ask)
        if wish.mark.secret:
            return _Prepared(fulfil, self._seats.keepers, secretly=True)
        return _Prepared(fulfil, [*self._match.players, DICE])

    def _set(self, person: str, deed: messages.Deed) -> list[Moment]:
        match, seats = self._match, self._seats
        match deed:
            case messages.Halt():
                return match.halt(seats.held(person))
            case messages.UseDice(kinds):
                if person != HOST and not set(kinds) <= set(seats.held(person)):
                    raise refuse(_NOT_YOURS)
                return match.use_real_dice(kinds)
            case messages.SetHabit(kind, habit):
                moments = match.set_habit(kind, habit)
                with suppress(BadInput):  # it holds for this game, even if not for the next
                    self._store.keep_habit(match.ruleset.id, kind, habit)
                return moments
            case messages.UseMiniatures(on):
                seats.use_miniatures(on)
            case messages.Dismiss(guest):
                seats.dismiss(guest)
            case messages.Admit(device, granted):
                seats.admit(device, granted)
        return []
