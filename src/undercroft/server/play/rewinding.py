"""Undo, redo and retyping at a table, where an opponent may have to agree first."""

from typing import NamedTuple, get_args

from undercroft.core.attempt import Moment
from undercroft.core.english import listed, upper_first
from undercroft.core.history import Step
from undercroft.core.match import Match
from undercroft.core.saved import Mark
from undercroft.core.table import Seat
from undercroft.server.play.messages import Request
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.sitter import Sitter

MOVED_ON = "The game had already moved on, so that was not done."
_WISHES = {
    "undo": "undo the last move",
    "redo": "redo the move that was undone",
    "retype": "enter the last dice again",
}
_DEEDS = {
    "undo": "has undone the last move",
    "redo": "has redone the move that was undone",
    "retype": "is entering the last dice again",
}


class Wish(NamedTuple):
    step: Step
    mark: Mark
    openly: bool  # by one who knows no secrets
    person: str
    asker: str  # in words
    objectors: tuple[Seat, ...]  # those who have yet to agree

    @property
    def news(self) -> str:
        return upper_first(f"{self.asker} {_DEEDS[self.step]}.")


class Rewinding:
    def __init__(self, match: Match, seats: Seats) -> None:
        self._match = match
        self._seats = seats
        self.wish: Wish | None = None  # it waits for consent
        self._marks: dict[tuple[Step, bool], Mark | None] = {}

    def look_again(self) -> None:
        self._marks = {}

    def steps(self, sitter: Sitter) -> list[Step]:
        if not self._seats.has_a_say(sitter.person):
            return []
        return [step for step in get_args(Step) if self._mark(sitter, step)]

    def wished(self, sitter: Sitter, step: Step) -> Wish:
        self.look_again()
        if step == "redo" and self._may_be_forestalled(sitter.person):
            raise refuse("Only the game master can redo in this game.")
        if not (mark := self._mark(sitter, step)):
            raise refuse(f"There is nothing for you to {step}.")
        if self.wish:
            raise refuse("The last request has not been answered yet.")
        side, held = self._match.ruleset.side, self._seats.held(sitter.person)
        if len(set(map(side, held))) > 1:  # a shared screen: whoever made the move regrets it
            asking = mark.seat if mark.seat and mark.seat in held else sitter.viewer.seat
            held = [seat for seat in held if side(seat) == side(asking)]
        objectors = tuple(self._match.history.objectors(held, mark, redoing=step == "redo"))
        asker = self._name(sitter.person, held) if held else "the host"
        return Wish(step, mark, not sitter.sees_secrets, sitter.person, asker, objectors)

    def granted(self, person: str) -> Wish:
        """The wish as it stands once he has agreed."""
        wish = self.wish
        if not wish or person not in map(self._seats.holder, wish.objectors):
            raise refuse("Nobody is asking for your consent.")
        others = (seat for seat in wish.objectors if self._seats.holder(seat) not in (person, ""))
        return wish._replace(objectors=tuple(others))

    def refused(self, person: str) -> Wish:
        wish = self.wish if self.wish and self.wish.person == person else self.granted(person)
        self.wish = None
        return wish

    def fulfil(self, wish: Wish) -> tuple[list[Moment], bool]:
        """What newly happened, and whether the log that all may read has been rewritten."""
        match, self.wish = self._match, None
        if match.history.mark(wish.step, openly=wish.openly) != wish.mark:
            raise refuse(MOVED_ON)
        rewritten = not wish.mark.secret or self._is_public_since(wish.mark)
        if wish.step == "undo":
            return match.undo(openly=wish.openly), rewritten
        moments = match.redo() if wish.step == "redo" else match.retype_dice()
        return moments, rewritten or self._is_public_since(wish.mark)

    def request(self, person: str) -> Request | None:
        if not (wish := self.wish):
            return None
        wants = upper_first(f"{wish.asker} would like to {_WISHES[wish.step]}.")
        own = [seat for seat in wish.objectors if self._seats.holder(seat) == person]
        if own and person:
            question = f"Does {self._name(person, own)} agree?" if person == wish.person else ""
            return Request(f"{wants} {question or 'Do you agree?'}", True, True)
        waiting = f"Waiting for {self._seats.named(wish.objectors)} to agree."
        is_own = person == wish.person
        return Request(waiting if is_own else f"{wants} {waiting}", False, is_own)

    def _name(self, person: str, seats: list[Seat]) -> str:
        if len(set(map(self._match.ruleset.side, self._seats.held(person)))) > 1:
            return listed([self._seats.chairs[seat].name for seat in seats])
        return self._seats.named(seats)

    def _mark(self, sitter: Sitter, step: Step) -> Mark | None:
        openly = not sitter.sees_secrets
        if step == "redo" and self._may_be_forestalled(sitter.person):
            return None
        if (step, openly) not in self._marks:
            self._marks[step, openly] = self._match.history.mark(step, openly=openly)
        mark = self._marks[step, openly]
        if mark and step == "retype":
            return mark if self._seats.holder(mark.seat or "") in ("", sitter.person) else None
        return mark

    def _may_be_forestalled(self, person: str) -> bool:
        """Another's secret move would leave nothing to redo, and that would tell of it."""
        plotters = (seat for seat, chair in self._seats.chairs.items() if chair.plots)
        return any(self._seats.holder(seat) not in ("", person) for seat in plotters)

    def _is_public_since(self, mark: Mark) -> bool:
        seat = self._match.ruleset.open_seat(self._match.players)
        return any(entry.is_for(seat) for entry in self._match.log(mark.logged))
