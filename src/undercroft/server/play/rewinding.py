"""Undo, redo and retyping at a table, where others may have to agree first."""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

from undercroft.core.engine.events import Notice
from undercroft.core.engine.table import Seat
from undercroft.core.match.attempt import Moment
from undercroft.core.match.history import Step
from undercroft.core.match.match import Match
from undercroft.core.match.saved import Mark, Typed
from undercroft.core.screen.english import listed, upper_first
from undercroft.server.callers import HOST
from undercroft.server.play.messages import Request, Rolled
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.telling import words
from undercroft.server.play.viewer import Viewpoint

MOVED_ON = "The game had already moved on, so that was not done."
_WISHES = {"undo": "undo", "redo": "redo", "retype": "enter again"}
_DEEDS = {"undo": "has undone", "redo": "has redone", "retype": "has asked to enter again"}


class Wish(NamedTuple):
    step: Step
    roll: str  # the key of the dice to retype
    mark: Mark
    openly: bool  # by one who knows no secrets
    person: str
    asker: str  # in words
    what: str  # likewise
    asked: dict[str, str]  # the people who have yet to agree, each with his name

    @property
    def news(self) -> str:
        return upper_first(f"{self.asker} {_DEEDS[self.step]} {self.what}")


class Rewinding:
    def __init__(self, match: Match, seats: Seats, is_here: Callable[[str], bool]) -> None:
        self._match = match
        self._seats = seats
        self._is_here = is_here
        self.wish: Wish | None = None  # it waits for consent
        self._marks: dict[tuple[Step, bool], Mark | None] = {}

    def look_again(self) -> None:
        self._marks = {}

    def steps(self, viewpoint: Viewpoint) -> list[Step]:
        if not self._seats.has_a_say(viewpoint.person):
            return []
        return [step for step in get_args(Step) if self._mark(viewpoint, step)]

    def rolls(self, viewpoint: Viewpoint) -> list[Rolled]:
        return [Rolled(each.key, each.title, each.shown) for each in self._typed(viewpoint)]

    def wished(self, viewpoint: Viewpoint, step: Step, roll: str) -> Wish:
        self.look_again()
        history, person, openly = self._match.history, viewpoint.person, not viewpoint.sees_secrets
        if step == "redo" and self._may_be_forestalled(person):
            raise refuse("Only the game master can redo in this game.")
        if not (mark := self._mark(viewpoint, step)):
            raise refuse(f"There is nothing for you to {step}.")
        if self.wish:
            raise refuse("The last request has not been answered yet.")
        lost: list[Mark] = []  # beside the mark's own input
        if step == "retype":
            if not (typed := [each for each in self._typed(viewpoint) if roll in ("", each.key)]):
                raise refuse(MOVED_ON)
            mark, roll = typed[-1].mark, typed[-1].key
            since = history.marks_since(typed[-1])
            lost = [each for each in since if not (each.queued or (each.secret and openly))]
            what = f"the dice of \u201c{typed[-1].title}\u201d."
            what += "".join(f" That takes back {self._input(each, person)}" for each in lost)
        else:
            what = self._input(mark, person, redoing=step == "redo")
        side, held = self._match.ruleset.side, self._seats.held(person)
        if len(set(map(side, held))) > 1:  # a shared screen: whoever made the move regrets it
            asking = mark.seat if mark.seat and mark.seat in held else viewpoint.viewer.seat
            held = [seat for seat in held if side(seat) == side(asking)]
        authors = dict.fromkeys(map(self._seats.author, [mark, *lost]))
        asked = {each: self._seats.called(each) for each in authors if each not in ("", person)}
        objectors = history.objectors(held, mark, redoing=step == "redo")
        for holder in map(self._seats.holder, objectors):
            own = [seat for seat in objectors if self._seats.holder(seat) == holder]
            asked[holder] = self._name(holder, own)
        asker = self._name(person, held) if held else "the host"
        return Wish(step, roll, mark, openly, person, asker, what, asked)

    def granted(self, person: str) -> Wish:
        """The wish as it stands once he has agreed."""
        if not (wish := self.wish) or not (own := self._answered_by(wish, person)):
            raise refuse("Nobody is asking for your consent.")
        return wish._replace(asked={p: name for p, name in wish.asked.items() if p not in own})

    def refused(self, person: str) -> Wish:
        wish = self.wish if self.wish and self.wish.person == person else self.granted(person)
        self.wish = None
        return wish

    def fulfil(self, wish: Wish) -> tuple[list[Moment], bool]:
        """What newly happened, and whether the log that all may read has been rewritten."""
        match, self.wish = self._match, None
        if match.history.mark(wish.step, openly=wish.openly, key=wish.roll) != wish.mark:
            raise refuse(MOVED_ON)
        rewritten = not wish.mark.secret or self._is_public_since(wish.mark)
        if wish.step == "undo":
            return match.undo(openly=wish.openly), rewritten
        moments = match.redo() if wish.step == "redo" else match.retype_dice(wish.roll)
        return moments, rewritten or self._is_public_since(wish.mark)

    def request(self, person: str) -> Request | None:
        if not (wish := self.wish):
            return None
        wants = upper_first(f"{wish.asker} would like to {_WISHES[wish.step]} {wish.what}")
        is_own = person == wish.person
        if own := self._answered_by(wish, person):
            away = listed([wish.asked[each] for each in own if each != person])
            if away:
                question = upper_first(f"{away} cannot be asked just now. Do you allow it?")
            else:
                question = f"Does {wish.asked[person]} agree?" if is_own else "Do you agree?"
            return Request(f"{wants} {question}", True, True)
        names = (n if self._answerer(p) == p else "the host" for p, n in wish.asked.items())
        waiting = f"Waiting for {listed([*dict.fromkeys(names)])} to agree."
        return Request(f"{wants} {waiting}", False, is_own)

    def _answerer(self, person: str) -> str:
        return person if self._is_here(person) else HOST

    def _answered_by(self, wish: Wish, person: str) -> list[str]:
        return [each for each in wish.asked if self._answerer(each) == person]

    def _input(self, mark: Mark, asker: str, *, redoing: bool = False) -> str:
        """Whose it was, and what, in words that all may read. It ends a sentence."""
        match, author = self._match, self._seats.author(mark)
        whose = f"{self._seats.called(author)}'s" if author else "a bot's"
        whose = "the" if author == asker else whose
        kind = "answer" if mark.pending else "move" if mark.seat else "correction"
        if mark.secret:
            return f"{whose} {kind}."
        reader = match.ruleset.open_seat(match.players)
        told = match.history.told(mark, redoing=redoing)
        seen = (e for e in told if e.is_for(reader) and not isinstance(e.event, Notice))
        lines = (words(match.ruleset, entry) for entry in seen)
        text = next((line.text for line in lines if line.text and line.tone != "heading"), "")
        if not text and mark.seat and mark.action:  # the log is silent on a step, or a turn's end
            action = re.sub(r"\B([A-Z])", r" \1", mark.action).lower()
            text = f"{self._seats.chairs[mark.seat].name}: {action}."
        return f"{whose} {kind}: \u201c{text}\u201d" if text else f"{whose} {kind}."

    def _name(self, person: str, seats: list[Seat]) -> str:
        if len(set(map(self._match.ruleset.side, self._seats.held(person)))) > 1:
            return listed([self._seats.chairs[seat].name for seat in seats])
        return self._seats.named(seats)

    def _mark(self, viewpoint: Viewpoint, step: Step) -> Mark | None:
        openly = not viewpoint.sees_secrets
        if step == "redo" and self._may_be_forestalled(viewpoint.person):
            return None
        if step == "retype":
            return typed[-1].mark if (typed := self._typed(viewpoint)) else None
        if (step, openly) not in self._marks:
            self._marks[step, openly] = self._match.history.mark(step, openly=openly)
        return self._marks[step, openly]

    def _typed(self, viewpoint: Viewpoint) -> list[Typed]:
        """The rolls that would be called for on this screen."""
        seats = self._seats
        return [
            each
            for each in self._match.history.rolls
            if seats.has_a_say(viewpoint.person)
            and seats.holder(each.mark.seat or "") in ("", viewpoint.person)
            and (viewpoint.sees_secrets or not each.mark.secret)
        ]

    def _may_be_forestalled(self, person: str) -> bool:
        """Another's secret move would leave nothing to redo, and that would tell of it."""
        plotters = (seat for seat, chair in self._seats.chairs.items() if chair.plots)
        return any(self._seats.holder(seat) not in ("", person) for seat in plotters)

    def _is_public_since(self, mark: Mark) -> bool:
        seat = self._match.ruleset.open_seat(self._match.players)
        return any(entry.is_for(seat) for entry in self._match.log(mark.logged))
