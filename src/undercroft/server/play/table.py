"""An open game and the clients at it. Nothing here waits or knows of sockets."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from undercroft.core.engine.game import Decision, Refusal, Refused
from undercroft.core.engine.thought import Thought
from undercroft.core.files.problems import BadInput
from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.match.saved import BOT
from undercroft.core.screen.language import Language
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.server.callers import HOST, Caller
from undercroft.server.data.guests import GuestList
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.play import advice, messages
from undercroft.server.play.client import Client
from undercroft.server.play.feed import Feed
from undercroft.server.play.inputs import Inputs, Result
from undercroft.server.play.inviting import Inviting, LeftBehind
from undercroft.server.play.messages import Closed, Denied, Done, Ticked
from undercroft.server.play.notes import NoteDesk
from undercroft.server.play.publisher import Publisher
from undercroft.server.play.rewinding import Rewinding
from undercroft.server.play.scene_cache import SceneCache
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.viewer import Viewpoint
from undercroft.server.web import in_words

_logger = logging.getLogger(__name__)
_SENT_AWAY = say("The host has taken you off this table.")
_REPLACED = say("The host has let another device take your place.")


class OpenTable:
    def __init__(self, store: Store, guest_list: GuestList, game: str, host: str) -> None:
        """`host` is the address that the server listens on."""
        self._store = store
        self._save = store.open_game(game)
        try:
            self.match = Match(self._save.ruleset, self._save)
        except BaseException:
            self.close()
            raise
        self._seats = Seats(self.match, guest_list, game)
        self._rewinding = Rewinding(self.match, self._seats, self._is_here)
        self._inviting = Inviting(guest_list, self._seats, game, host)
        self._notes = NoteDesk(
            store, self._save.label.quest, self.match, self._seats, self._is_here
        )
        parts = store, self._save, self.match, self._seats, self._rewinding, self._notes
        self._inputs, self._publisher = Inputs(*parts), Publisher(*parts, self._inviting)
        self._clients: list[Client] = []
        self._at_rest = False
        self._paused = self._would_bots_repeat
        self._was_over = bool(self.match.outcome)

    def close(self) -> None:
        self._save.close()

    def _is_here(self, person: str) -> bool:
        return any(client.viewpoint.person == person for client in self._clients)

    @property
    def _would_bots_repeat(self) -> bool:
        """A bot's own turn has been undone, and it would at once play the same again."""
        undone = self.match.history.mark("redo")
        return bool(undone and undone.by == BOT and self.match.thought())

    def new_client(
        self, caller: Caller, port: int, language: Language, *, watching: bool
    ) -> Client:
        viewpoint = Viewpoint(self.match, self._seats, "" if watching else caller.person)
        return Client(
            caller,
            viewpoint,
            Feed(self.match, self._publisher.scene_cache, viewpoint, language),
            port,
        )

    def join(self, client: Client, left_behind: LeftBehind | None = None) -> None:
        self._clients.append(client)
        if left_behind:
            self._inviting.offer(left_behind)
        try:
            self._settle([], client)
        except Exception as error:
            self._turn_out(client, explain(error).reason)
        self.lead_on()

    def leave(self, client: Client) -> None:
        self._clients = [other for other in self._clients if other is not client]
        if client.viewpoint.person == HOST:
            self._inviting.poster = None
        self.introduce()

    def lead_on(self) -> None:
        self._inviting.lead_on(self._clients)
        if self._inviting.onward:  # the host's other screens must not offer to begin another
            self._publish([])

    def send_on(self, game: str) -> None:
        self._inviting.send_on(self._clients, game)

    @property
    def stayers(self) -> LeftBehind | None:
        return self._inviting.stayers(self._clients, self._save.label.name)

    @property
    def left_behind(self) -> LeftBehind | None:
        return self._inviting.left_behind

    @property
    def _is_busy(self) -> bool:
        return not (self._at_rest or self._paused or self._rewinding.wish or self._notes.holds_bots)

    @property
    def may_step(self) -> bool:
        """The quickest screen sets the pace. One with no seat does only if it is alone."""
        players = [c for c in self._clients if self._seats.has_a_say(c.viewpoint.person)]
        return self._is_busy and any(client.keeps_up for client in players or self._clients)

    @property
    def scene_cache(self) -> SceneCache:
        return self._publisher.scene_cache

    @property
    def slow_scene(self) -> Viewer | None:
        """Whose choices the next step is likely to need, in a game where they are slow to draw."""
        match = self.match
        if not match.ruleset.slow_choices or match.wanted or match.under_orders:
            return None
        viewers = (client.viewpoint.viewer for client in self._clients)
        choosers = (each for each in viewers if each.seat in match.to_act and each.held)
        return next(filter(self.scene_cache.lacks, choosers), None)

    def step(self, ready: tuple[Thought, Decision[Any]] | None = None) -> None:
        """Play one action that needs no person. If that fails, play is paused."""
        try:
            moments = self.match.advance(ready)
            self._at_rest = moments is None
            self._publish(moments or [])
        except Exception as error:
            self._break_off(error)

    def _break_off(self, error: Exception) -> None:
        self._paused = True
        with suppress(Exception):
            for client in self._clients:
                client.afresh = True
            self._publish([])
        for client in self._clients:
            client.outbox.append(Denied(explain(error)))

    def receive(self, client: Client, message: messages.Input) -> None:
        try:
            if client not in self._clients:
                raise refuse(say("You are no longer at this table."))
            if isinstance(message, messages.HostsOwn) and client.viewpoint.person != HOST:
                raise refuse(say("Only the host can do that."))
            if isinstance(message, messages.Deed):
                self._do(client, message)
            else:
                self._obey(client, message)
        except Exception as error:
            client.outbox.append(_denied(message, explain(error)))
            self.introduce()

    def _obey(self, client: Client, message: messages.Input) -> None:
        match, viewpoint, language = self.match, client.viewpoint, client.feed.language
        match message:
            case messages.Look(at, via, tool, origin):
                gesture = Gesture(at, via, tool, origin)
                return client.outbox.append(advice.look(match, viewpoint.viewer, gesture, language))
            case messages.Hint():
                return client.outbox.append(advice.hint(match, viewpoint.viewer, language))
            case messages.Invite(renew):
                return self._invite(client, renew)
            case messages.Post(on):
                self._inviting.poster = self._inviting.invitation(client.port).join if on else None
                return self.introduce()
            case messages.Bring(wanted):
                if wanted:
                    self._inviting.welcome()
                self._inviting.left_behind = None
            case messages.Inspect():
                return client.outbox.append(advice.corrections(match, viewpoint.page))
            case messages.Tick(key):
                if self._seats.has_a_say(viewpoint.person):
                    for other in self._clients:
                        if other is not client:
                            other.outbox.append(Ticked(key))
                return None
            case messages.Browse(page):
                viewpoint.browse(page)
            case messages.Cover():
                viewpoint.cover()
            case messages.Uncover():
                viewpoint.uncover()
            case messages.Unfold(note):
                self._notes.unfold(viewpoint, note)
            case messages.Pause(paused):
                self._seats.expect_a_say(viewpoint.person)
                self._paused = paused
        return self._settle([], client)

    def _do(self, client: Client, deed: messages.Deed) -> None:
        seen = self._save.revisions.open
        result = self._inputs.do(client.viewpoint, deed)
        if deed.id:
            client.outbox.append(Done(deed.id))
        if result is not None:
            self._follow_up(client, deed, result, in_sight=self._save.revisions.open != seen)
        try:
            self._settle(result.moments if result else [], client)
        except Exception as error:  # the deed stands, so it must not be denied
            self._break_off(error)

    def _follow_up(
        self, doer: Client, deed: messages.Deed, result: Result, *, in_sight: bool
    ) -> None:
        if in_sight or any(moment.entry.only is None for moment in result.moments):
            self._rewinding.wish = None
            if isinstance(deed, messages.Move) or (isinstance(deed, messages.Hand) and deed.level):
                self._paused = False
        if result.fulfilled:
            self._paused = self._would_bots_repeat or (self._paused and bool(self.match.thought()))
        if isinstance(deed, messages.Move):
            doer.viewpoint.page = ""
        self._at_rest = False
        for client in list(self._clients):
            person = client.viewpoint.person
            if (wish := result.fulfilled) and (client.viewpoint.is_keeper or not result.in_secret):
                client.afresh, client.news = True, "" if person == wish.person else wish.news
            if result.refused and result.refused.person == person != doer.viewpoint.person:
                reason = say("{who} does not agree.", who=self._seats.name(doer.viewpoint.person))
                client.outbox.append(Denied(Refusal("", reason), "rewind"))
            if client.caller.person not in ("", HOST, *self._seats.seating.guests):
                self._turn_out(
                    client, _REPLACED if isinstance(deed, messages.Admit) else _SENT_AWAY
                )

    def _invite(self, client: Client, renew: bool) -> None:
        invitation = self._inviting.invitation(client.port, renew=renew)
        for other in [each for each in self._clients if renew and not each.caller.person]:
            self._turn_out(other, say("The host has renewed the link. Ask for the new one."))
        client.outbox.append(invitation)

    def _turn_out(self, client: Client, reason: Text) -> None:
        client.outbox.append(Closed(reason))
        self.leave(client)

    def _settle(self, moments: Sequence[Moment], owed: Client) -> None:
        """Publish, first finding out whether play rests here, if no bot must think for that."""
        match, moments = self.match, list(moments)
        looks_on = not (moments and match.ruleset.slow_choices)
        while looks_on and self._is_busy and not match.thought():
            for client in self._clients:  # his phase may end and begin again within one update
                client.viewpoint.cover_if_done()
            looks_on = False
            with suppress(Exception):  # `step` will meet it again, and report it
                more = match.advance()
                self._at_rest = more is None
                moments += more or []
                # To stop after a secret move would show that there had been one.
                looks_on = bool(more) and all(each.entry.only is not None for each in more or [])
        self.introduce()
        self._publish(moments, owed)

    def introduce(self) -> None:
        self._publisher.introduce(self._clients)

    def _publish(self, moments: Sequence[Moment], owed: Client | None = None) -> None:
        if news := self._notes.follow_game():
            for client in self._clients:
                client.news = news if client.viewpoint.person == HOST else client.news
        busy = self._is_busy and not self.match.outcome
        self._publisher.publish(self._clients, moments, owed=owed, busy=busy, paused=self._paused)
        if not busy:  # a seat may have a new hero
            self.introduce()
        if self._was_over != (is_over := bool(self.match.outcome)):
            self._was_over = is_over
            with suppress(BadInput):  # the front page will try again, and say what is wrong
                Parties(self._store).settle(self._save.id)
            if not is_over:
                with suppress(BadInput):
                    self._inviting.stay()


def _denied(message: messages.Input, refusal: Refusal) -> Denied:
    return Denied(refusal, type(message).__name__.lower(), getattr(message, "id", ""))


def explain(error: Exception) -> Refusal:
    if isinstance(error, Refused):
        return error.refusal
    if isinstance(error, BadInput):
        return Refusal("", in_words(error))
    # Its text could name something hidden, so that goes to the terminal alone.
    _logger.error("The referee failed", exc_info=error)
    return Refusal("", say("The referee failed (the terminal has the details). The game is saved."))
