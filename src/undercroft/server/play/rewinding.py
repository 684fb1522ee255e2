"""Undo, redo and retyping at a table, where others may have to agree first."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from undercroft.core.engine.events import Notice
from undercroft.core.engine.table import Seat
from undercroft.core.match.attempt import Moment
from undercroft.core.match.history import RewindKind
from undercroft.core.match.match import Match
from undercroft.core.match.saved import Mark, Typed, decode
from undercroft.core.screen.message import Text, listed, say, sentences
from undercroft.server.callers import HOST
from undercroft.server.play.messages import Request, Rolled
from undercroft.server.play.seats import Seats, refuse
from undercroft.server.play.telling import words
from undercroft.server.play.viewer import Viewpoint

MOVED_ON = say("The game had already moved on, so that was not done.")
_WISHES = {
    "undo": say("{Who} would like to undo {what}"),
    "redo": say("{Who} would like to redo {what}"),
    "retype": say("{Who} would like to enter again {what}"),
}
_NEWS = {
    "undo": say("{Who} has undone {what}"),
    "redo": say("{Who} has redone {what}"),
    "retype": say("{Who} is entering again {what}"),
}
_NOTHING = {
    "undo": say("There is nothing for you to undo."),
    "redo": say("There is nothing for you to redo."),
    "retype": say("There is nothing for you to retype."),
}
# Of each kind of input: the asker's own, a bot's, and another person's.
_ANSWERS = say("the answer"), say("a bot's answer"), say("{who}'s answer")
_MOVES = say("the move"), say("a bot's move"), say("{who}'s move")
_CORRECTIONS = say("the correction"), say("a bot's correction"), say("{who}'s correction")


class RewindRequest(NamedTuple):
    step: RewindKind
    roll: str  # the key of the dice to retype
    mark: Mark
    openly: bool  # by one who knows no secrets
    person: str
    asker: Text
    what: Text  # it ends a sentence
    asked: dict[str, Text]  # the people who have yet to agree, each with his name

    @property
    def news(self) -> Text:
        return _NEWS[self.step].given(who=self.asker, what=self.what)


class Rewinding:
    def __init__(self, match: Match, seats: Seats, is_here: Callable[[str], bool]) -> None:
        self._match = match
        self._seats = seats
        self._is_here = is_here
        self.wish: RewindRequest | None = None  # it waits for consent
        self._marks: dict[tuple[RewindKind, bool], Mark | None] = {}

    def look_again(self) -> None:
        self._marks = {}

    def steps(self, viewpoint: Viewpoint) -> list[RewindKind]:
        if not self._seats.has_a_say(viewpoint.person):
            return []
        openly = not viewpoint.sees_secrets
        return [step for step in get_args(RewindKind) if self._mark(viewpoint, step, openly)]

    def rolls(self, viewpoint: Viewpoint) -> list[Rolled]:
        return [Rolled(each.key, each.title, each.shown) for each in self._typed(viewpoint)]

    def wished(self, viewpoint: Viewpoint, step: RewindKind, roll: str) -> RewindRequest:
        self.look_again()
        history, person, openly = self._match.history, viewpoint.person, not viewpoint.sees_secrets
        if step == "redo" and self._may_be_forestalled(person):
            raise refuse(say("Only the game master can redo in this game."))
        if not (mark := self._mark(viewpoint, step, openly)):
            raise refuse(_NOTHING[step])
        if self.wish:
            raise refuse(say("The last request has not been answered yet."))
        lost: list[Mark] = []  # beside the mark's own input
        if step == "retype":
            if not (typed := [each for each in self._typed(viewpoint) if roll in ("", each.key)]):
                raise refuse(MOVED_ON)
            mark, roll = typed[-1].mark, typed[-1].key
            since = history.marks_since(typed[-1])
            lost = [each for each in since if not (each.queued or (each.secret and openly))]
            what = sentences(
                say("the dice of \u201c{roll}\u201d.", roll=typed[-1].title),
                *(say("That takes back {what}", what=self._input(each, person)) for each in lost),
            )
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
        asker = self._name(person, held) if held else self._seats.called(HOST)
        return RewindRequest(step, roll, mark, openly, person, asker, what, asked)

    def granted(self, person: str) -> RewindRequest:
        """The wish as it stands once he has agreed."""
        if not (wish := self.wish) or not (own := self._answered_by(wish, person)):
            raise refuse(say("Nobody is asking for your consent."))
        return wish._replace(asked={p: name for p, name in wish.asked.items() if p not in own})

    def refused(self, person: str) -> RewindRequest:
        wish = self.wish if self.wish and self.wish.person == person else self.granted(person)
        self.wish = None
        return wish

    def fulfil(self, wish: RewindRequest) -> tuple[list[Moment], bool]:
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
        wants = _WISHES[wish.step].given(who=wish.asker, what=wish.what)
        is_own = person == wish.person
        if own := self._answered_by(wish, person):
            away = listed([wish.asked[each] for each in own if each != person])
            if away:
                question = say("{Who} cannot be asked just now. Do you allow it?", who=away)
            elif is_own:
                question = say("Does {who} agree?", who=wish.asked[person])
            else:
                question = say("Do you agree?")
            return Request(sentences(wants, question), True, True)
        host = self._seats.called(HOST)
        names = (n if self._answerer(p) == p else host for p, n in wish.asked.items())
        waiting = say("Waiting for {who} to agree.", who=listed(dict.fromkeys(names)))
        return Request(sentences(wants, waiting), False, is_own)

    def _answerer(self, person: str) -> str:
        return person if self._is_here(person) else HOST

    def _answered_by(self, wish: RewindRequest, person: str) -> list[str]:
        return [each for each in wish.asked if self._answerer(each) == person]

    def _input(self, mark: Mark, asker: str, *, redoing: bool = False) -> Text:
        """Whose it was, and what, in words that all may read. It ends a sentence."""
        author = self._seats.author(mark)
        own, bots, others = _ANSWERS if mark.pending else _MOVES if mark.seat else _CORRECTIONS
        whose = others.given(who=self._seats.called(author)) if author else bots
        whose = own if author == asker else whose
        if not mark.secret and (text := self._told(mark, redoing) or self._explained(mark)):
            return say("{move}: \u201c{words}\u201d", move=whose, words=text)
        return say("{move}.", move=whose)

    def _told(self, mark: Mark, redoing: bool) -> Text:
        match = self._match
        reader = match.ruleset.open_seat(match.players)
        told = match.history.told(mark, redoing=redoing)
        seen = (e for e in told if e.is_for(reader) and not isinstance(e.event, Notice))
        lines = (words(match.ruleset, entry) for entry in seen)
        return next((line.text for line in lines if line.text and line.tone != "heading"), "")

    def _explained(self, mark: Mark) -> Text:
        """The log is silent on a step, or a turn's end. A keeper's hint could tell a secret."""
        ruleset, seat = self._match.ruleset, mark.seat
        if not seat or seat in ruleset.keepers:
            return ""
        if (action := decode(mark.begun, ruleset.types.action | None)) is None:
            return ""
        view = ruleset.game.view(self._match.replay(mark.step)[0], seat)
        title = ruleset.screen.explain(view, seat, action).title
        return say("{who}: {deed}.", who=self._seats.chairs[seat].name, deed=title)

    def _name(self, person: str, seats: list[Seat]) -> Text:
        if len(set(map(self._match.ruleset.side, self._seats.held(person)))) > 1:
            return listed([self._seats.chairs[seat].name for seat in seats])
        return self._seats.named(seats)

    def _mark(self, viewpoint: Viewpoint, step: RewindKind, openly: bool) -> Mark | None:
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
