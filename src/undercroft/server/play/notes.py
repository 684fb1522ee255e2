"""The notes that a game has left to its table: who sees each, who may act on it, and keeping it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from undercroft.core.files.problems import BadInput
from undercroft.core.match.corrections import CarryOut, CloseNote, Steps
from undercroft.core.match.match import Match
from undercroft.core.match.notes import OpenNote
from undercroft.core.screen.message import Text, say
from undercroft.server.callers import HOST
from undercroft.server.data import answering, scenario_library
from undercroft.server.data.store import Store
from undercroft.server.play import messages
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.viewer import Viewpoint

_CLOSED = say("That note is done with.")
_NOT_YOURS = say("That note is for another to carry out.")


class NoteDesk:
    def __init__(
        self, store: Store, quest: str, match: Match, seats: Seats, is_here: Callable[[str], bool]
    ) -> None:
        """`quest` is the reference of the one that the game began from."""
        self._store, self._match, self._seats, self._is_here = store, match, seats, is_here
        self._notes = match.ruleset.notes
        self._own = quest.partition("/")[2] if scenario_library.is_own(quest) else ""
        self._kept = self._kept_now()

    @cached_property
    def _scenario(self) -> Any:
        return self._match.content()[0]

    @property
    def _are_open(self) -> bool:
        return bool(self._notes and self._notes.are_open(self._match.state))

    @property
    def holds_bots(self) -> bool:
        return self._are_open and bool(self._match.thought())

    def _open(self) -> list[OpenNote]:
        if not self._notes or not self._are_open:
            return []
        return list(self._notes.open(self._scenario, self._match.state))

    def _keeper(self) -> str:
        """The person who keeps the secrets, or the host if a bot does."""
        return next(filter(None, map(self._seats.holder, self._seats.keepers)), HOST)

    def _attendants(self, note: OpenNote) -> list[str]:
        return [self._keeper()] if note.is_secret else list(dict.fromkeys([HOST, self._keeper()]))

    def _is_folded(self, viewpoint: Viewpoint, note: OpenNote) -> bool:
        may_look = viewpoint.sees_secrets or viewpoint.unfolded == (note.number, note.key)
        return note.is_secret and not (may_look and viewpoint.person in self._attendants(note))

    @property
    def waiting(self) -> Text:
        return say("Waiting for a note") if self.holds_bots else ""

    def shown(self, viewpoint: Viewpoint) -> messages.Note | None:
        """Another's secret note is not even mentioned, unless play waits for it."""
        person, every = viewpoint.person, self._open()
        own = [each for each in every if not each.is_secret or person in self._attendants(each)]
        if not (notes := own or (every[:1] if self.holds_bots else [])):
            return None
        note, attends = notes[0], person in self._attendants(notes[0])
        is_folded = self._is_folded(viewpoint, note)
        acts = attends and not is_folded
        return messages.Note(
            number=note.number,
            title=say("A note for the Dark Master") if is_folded else note.title,
            text="" if is_folded else note.text,
            is_secret=note.is_secret,
            is_folded=is_folded,
            more=len(notes) - 1,
            attendants=self._attendants(note),
            hero=note.hero if acts else "",
            offers=note.offers if acts else (),
            done=note.done if acts else (),
            can_keep=acts and person == HOST and self._can_keep(note),
        )

    def unfold(self, viewpoint: Viewpoint, number: int) -> None:
        notes = (each for each in self._open() if each.number == number)
        viewpoint.unfolded = next(((each.number, each.key) for each in notes), None)

    def _note(self, number: int) -> OpenNote:
        if not (note := next((each for each in self._open() if each.number == number), None)):
            raise refuse(_CLOSED)
        return note

    def tapped(self, viewpoint: Viewpoint, tap: messages.Tap) -> CarryOut:
        note = self._note(tap.note)
        if viewpoint.person not in self._attendants(note) or self._is_folded(viewpoint, note):
            raise refuse(_NOT_YOURS)
        if tap.offer >= len(note.offers) or (offer := note.offers[tap.offer]).is_taken:
            raise refuse(say("That has been done already."))
        if offer.is_draft or tap.figure not in ([each.key for each in offer.whom] or [""]):
            raise refuse(say("Say who first."))
        return CarryOut(offer.steps, tap.figure, note.number, tap.offer)

    def closed(self, person: str, close: messages.Close) -> CloseNote:
        """With nobody there to carry it out, any player may let play go on."""
        note = self._note(close.note)
        attendants = self._attendants(note)
        if person not in attendants and any(map(self._is_here, attendants)):
            raise refuse(_NOT_YOURS)
        if close.keep:
            if person != HOST or person not in attendants:
                raise refuse(say("Only the host can do that."))
            self._expect_keepable(note)
        return CloseNote(note.number, close.keep)

    def _can_keep(self, note: OpenNote) -> bool:
        with suppress(BadInput):
            if self._own and note.key:
                query = answering.query(answering.quest_of(self._store, self._own), note.key)
                return bool(query and query.answer is None)
        return False

    def _expect_keepable(self, note: OpenNote) -> None:
        assert self._notes
        if not self._can_keep(note):
            raise refuse(say("The library no longer has that note as this game has it."))
        steps = self._notes.done_for(self._match.state, note.number)
        answering.answered(answering.quest_of(self._store, self._own), note.key, steps)

    def _kept_now(self) -> dict[str, Steps]:
        if not self._notes or not self._own:
            return {}
        return self._notes.kept(self._scenario, self._match.state)

    def follow_game(self) -> Text:
        """Keep the library in step with what has been kept, undone or redone. Gives any news."""
        was, self._kept = self._kept, self._kept_now()
        try:
            for key in was.keys() ^ self._kept.keys():
                query = answering.query(answering.quest_of(self._store, self._own), key)
                if key in self._kept and not (query and query.answer is None):
                    return say("The library no longer has that note as this game has it.")
                is_ours = key in was and query and query.answer == was[key]
                if key in self._kept or is_ours:  # else it has been edited since, and stays
                    answering.answer(self._store, self._own, key, self._kept.get(key))
        except BadInput as error:
            return say("The library's quest is unchanged. {cause}", cause=error.message)
        if self._kept.keys() - was.keys():
            return say("Kept: next time those steps are done when this note shows.")
        return ""
