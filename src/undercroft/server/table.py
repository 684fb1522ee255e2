"""An open game and the clients at it. Nothing here waits or knows of sockets."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from undercroft import games
from undercroft.core.attempt import Moment
from undercroft.core.game import PERSON, Refusal, Refused
from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.core.scene import Gesture
from undercroft.core.table import Seat
from undercroft.server import messages, shelf
from undercroft.server.feed import Feed
from undercroft.server.messages import Closed, Denied, Ending, Onward, Output, Place, Update
from undercroft.server.starting import MACHINE
from undercroft.server.store import Store

LOOKAHEAD = 2  # updates that may be sent beyond the last one shown

_logger = logging.getLogger(__name__)
_decoder = msgspec.json.Decoder(messages.Input)


class Guest:
    def __init__(self, match: Match) -> None:
        self.feed = Feed(match)
        self.outbox: list[Output] = []
        self.afresh = True  # the next update must be whole


class Table:
    def __init__(self, store: Store, game: str) -> None:
        self._store = store
        self._save = store.open_game(game)
        try:
            self.match = Match(games.ruleset(self._save.label.ruleset), self._save)
        except BaseException:
            self.close()
            raise
        self.guests: list[Guest] = []
        self._at_rest = False
        self._paused = False
        self._sent = self._shown = 0
        # The revision of each seat's last input. Seats are apart, so that two may act at once.
        self._last_input = dict.fromkeys(self.match.players, self._save.label.revision)

    def close(self) -> None:
        self._save.close()

    def join(self, guest: Guest) -> None:
        self.guests.append(guest)
        self._shown = self._sent
        try:
            self._settle([])
        except Exception as error:
            guest.outbox.append(Closed(_explain(error).reason))
            self.leave(guest)

    def leave(self, guest: Guest) -> None:
        self.guests = [other for other in self.guests if other is not guest]

    @property
    def may_step(self) -> bool:
        idle = self._at_rest or self._paused or not self.guests
        return not idle and self._sent - self._shown < LOOKAHEAD

    def step(self) -> None:
        """Play one action that needs no person. If that fails, play is paused."""
        try:
            moments = self.match.advance()
            self._at_rest = moments is None
            self._publish(moments or [])
        except Exception as error:
            self._paused = True
            refusal = _explain(error)
            with suppress(Exception):
                self._start_afresh()
                self._publish([])
            for guest in self.guests:
                guest.outbox.append(Denied(refusal))

    def receive(self, guest: Guest, data: str | bytes) -> None:
        try:
            message = _decoder.decode(data)
        except (msgspec.DecodeError, RecursionError) as error:
            guest.outbox.append(Denied(Refusal("", f"That message is malformed: {error}")))
            return
        try:
            self._obey(guest, message)
        except Exception as error:
            guest.outbox.append(Denied(_explain(error), type(message).__name__.lower()))

    def _obey(self, guest: Guest, message: messages.Input) -> None:
        match message:
            case messages.Shown(serial):
                self._shown = max(self._shown, min(serial, self._sent))
            case messages.Look(at, via, tool, origin):
                guest.outbox.append(guest.feed.look(Gesture(at, via, tool, origin)))
            case messages.Hint():
                guest.outbox.append(guest.feed.advice())
            case messages.Browse(page):
                guest.feed.browse(page)
                self._settle([])
            case messages.Uncover():
                guest.feed.sitter.uncover()
                self._settle([])
            case messages.Pause(paused):
                self._paused = paused
                self._settle([])
            case _:
                seats = self._seats_moved(guest, message)
                moments = self._apply(guest, message)
                self._last_input |= dict.fromkeys(seats, self._save.label.revision)
                self._at_rest = False
                if isinstance(message, messages.Move):
                    guest.feed.sitter.page = ""
                self._settle(moments)

    def _seats_moved(self, guest: Guest, message: messages.Deed) -> Sequence[Seat]:
        """Refuses a move that was chosen before the last input of one of its seats."""
        if isinstance(message, messages.Hand):
            return [message.seat]
        if not isinstance(message, messages.Move):
            return []
        seats = message.seats if isinstance(message, messages.Give) else [guest.feed.viewer.seat]
        if any(map(guest.feed.sitter.is_covered, seats)):
            raise Refused(Refusal("", "That must wait until the screen has been passed."))
        if any(message.revision < self._last_input.get(seat, 0) for seat in seats):
            raise Refused(Refusal("", "The game had already moved on, so that was not done."))
        return seats

    def _apply(self, guest: Guest, message: messages.Deed) -> list[Moment]:
        match = self.match
        match message:
            case messages.Give(_, seats, order):
                types = match.ruleset.types
                try:
                    decoded = msgspec.json.decode(order, type=types.action | types.order)
                except msgspec.DecodeError as error:
                    raise Refused(Refusal("", f"That order is malformed: {error}")) from error
                moments = match.command(seats, decoded)
            case messages.Answer(_, answer):
                moments = match.answer(guest.feed.viewer.seat, answer)
            case messages.Hand(seat, machine):
                moments = match.seat(seat, MACHINE if machine else PERSON)
            case messages.SetHabit(kind, habit):
                moments = match.set_habit(kind, habit)
                with suppress(BadInput):  # it holds for this game, even if not for the next
                    self._store.keep_habit(match.ruleset.id, kind, habit)
                return moments
            case messages.Halt():
                return match.halt()
        self._paused = False
        return moments

    def _settle(self, moments: list[Moment]) -> None:
        """Publish, first finding out whether play rests here, if no bot must think for that."""
        players = self.match.players
        quick = self.match.wanted or all(players[seat] == PERSON for seat in self.match.to_act)
        if quick and not self._paused:
            for guest in self.guests:  # his phase may end and begin again within one update
                guest.feed.sitter.cover_if_done()
            with suppress(Exception):  # `step` will meet it again, and report it
                more = self.match.advance()
                self._at_rest = more is None
                moments = moments + (more or [])
        self._publish(moments)

    def _start_afresh(self) -> None:
        for guest in self.guests:
            guest.afresh = True

    def _publish(self, moments: Sequence[Moment]) -> None:
        self._sent += 1
        for guest in self.guests:
            guest.feed.sitter.cover_if_done()
            afresh, guest.afresh = guest.afresh or guest.feed.is_stale, True
            update = self._update(guest.feed, moments, afresh)
            guest.outbox.append(update)
            guest.afresh = False
            with suppress(BadInput):  # the label is a convenience; the game itself is saved
                over = update.ending is not None
                self._save.relabel(update.prompt.title if over else update.change.stage, over)

    def _update(self, feed: Feed, moments: Sequence[Moment], afresh: bool) -> Update:
        match = self.match
        busy = not (self._at_rest or self._paused or match.outcome)
        log, frames = (feed.log(), []) if afresh else (None, feed.frames(moments))
        scene, players = feed.scene(busy=busy), match.players
        return Update(
            serial=self._sent,
            revision=self._save.label.revision,
            log=log,
            frames=frames,
            change=feed.change(scene),
            title=scene.title,
            aims=scene.aims,
            prompt=scene.prompt,
            menu=scene.menu,
            places=[
                Place(chair.seat, players[chair.seat] != PERSON)
                for chair in match.ruleset.chairs
                if chair.for_people and chair.seat in players
            ],
            habits=match.habits,
            busy=busy,
            paused=self._paused,
            under_orders=bool(match.under_orders),
            pass_to="" if busy else feed.sitter.pass_to,
            ending=self._ending(feed),
        )

    def _ending(self, feed: Feed) -> Ending | None:
        if not (outcome := self.match.outcome):
            return None
        ruleset = self.match.ruleset
        quests = shelf.built_in()
        with suppress(BadInput):
            quests += [q for q in shelf.imported(self._store) if isinstance(q, shelf.Quest)]
        onward = {q.ref: Onward(q.ref, q.cover.name) for q in quests if q.ruleset is ruleset}
        onward.pop(self._save.label.quest, None)
        won = any(outcome.winner == ruleset.side(s) for s in feed.viewer.held or [feed.viewer.seat])
        sequel = ruleset.scenarios.cover(self.match.content()[0]).next
        party_won = won != feed.sitter.is_keeper
        following = onward.pop(f"{ruleset.id}/{sequel}", None) if party_won else None
        return Ending(won, party_won and bool(ruleset.carry), following, list(onward.values()))


def _explain(error: Exception) -> Refusal:
    if isinstance(error, Refused):
        return error.refusal
    if isinstance(error, BadInput):
        return Refusal("", str(error))
    # Its text could name something hidden, so that goes to the terminal alone.
    _logger.error("The referee failed", exc_info=error)
    return Refusal("", "The referee failed (the terminal has the details). The game is saved.")
