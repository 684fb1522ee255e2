"""A note's clauses, gathered under the moments at which they happen.

A sentence that we cannot read may change what its neighbours mean. Those are then left as well.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from undercroft.formats.notes import describing
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.meanings import Check, Deed, Event, Fact, Idle, Meaning, Points
from undercroft.formats.notes.wording import Sentence

DOUBT = (
    "IF", "WHENEVER", "UNLESS", "UNTIL", "ONLY", "NOT", "CANNOT", "OTHERWISE", "DICE", "ROLL",
    "BEFORE", "FLAW", "LOCKED", "KEY", "OR", "EACH",
)  # fmt: skip
_OF_A_FIND = ("FURNITURE", "GOLD", "SEARCH", "TREASURE", "GEM", "POTION", "ITEM")
_OF_A_TRAP = ("TRAP", "DEVICE", "POINTS", "DAMAGE", "LOSE", "DICE", "SPRING", "STRIKE", "TURN")
_OF_A_DOOR = ("DOOR", "SECRET_DOOR", "OPEN", "UNLOCK", "FORCE", "KEY", "IT", "DICE", "ROLL")
_OF_A_FOE = ("KIND", "MONSTER")


@dataclass(frozen=True)
class Says(Deed):
    text: str


@dataclass(frozen=True)
class Stands(Event):
    """No moment: it gathers what is so from the start, of a door, a way or a room."""

    about: str


@dataclass
class Episode:
    event: Event
    steps: list[Meaning] = field(default_factory=list)
    told: set[int] = field(default_factory=set)  # the indices of its sentences
    is_in_doubt: bool = False

    def has(self, kind: type[Meaning]) -> bool:
        return any(isinstance(each, kind) for each in self.steps)


LOCK, LINK, BLOCK, RULE = map(Stands, ("door", "way", "block", "rule"))
_AT_A_SEARCH, _ON_ARRIVAL = h.Searches(), h.Comes("enter")


class Episodes:
    """`unread` are the indices of sentences that are to be taken as not understood."""

    def __init__(self, told: Sequence[Sentence], unread: set[int]) -> None:
        self.all: list[Episode] = []
        self.unread = set(unread)
        self.described = set[int]()
        self._told, self._now = told, list[Episode]()
        self._lead_in: list[tuple[int, str]] = []  # words that set the scene for the next episode
        speech = {*range(len(told))} if describing.narrates(told) else describing.spoken(told)
        for index, sentence in enumerate(told):
            if index in speech or (index not in unread and self._read(sentence, index)):
                if index in speech:
                    self._describe(index)
            elif self._is_recited(index) or (
                not _acts(sentence.meanings) and describing.describes(sentence)
            ):
                self._describe(index)
            elif index not in unread and self._leads_in(index):
                self._lead_in, self._now = [(index, sentence.text)], []
            else:
                self.unread.add(index)
                self._doubt(sentence)
        self.unread.update(index for index, _ in self._lead_in)
        for episode in self.all:
            episode.is_in_doubt |= not self.unread.isdisjoint(episode.told)
            episode.is_in_doubt |= any(self._bears_on(episode, index) for index in self.unread)

    def _read(self, sentence: Sentence, index: int) -> bool:
        lead, meanings = (
            ("", sentence.meanings) if sentence.meanings else describing.divided(sentence)
        )
        if not meanings and (recited := describing.recited(sentence)):
            meanings = (*recited[0], Says(recited[1]))
        kinds = {type(each) for each in meanings}
        if h.Mishap in kinds and not kinds & {h.Hurts, h.Rolls, h.Befalls}:
            return False
        self._lead_in += [(index, lead)] * bool(lead)
        return bool(meanings) and all(self._take(each, index) for each in _in_order(meanings))

    def _describe(self, index: int) -> None:
        self.described.add(index)
        for episode in self._now:
            episode.steps.append(Says(self._told[index].text))
            episode.told.add(index)

    def _is_recited(self, index: int) -> bool:
        """It goes on with what is to be read aloud."""
        steps = [step for each in self._now for step in each.steps]
        last = next((each for each in reversed(steps) if not isinstance(each, Says)), None)
        is_joined = steps[-1:] == [h.Reads()] or not self._told[index - 1].ends_paragraph
        return last == h.Reads() and is_joined and describing.may_be_recited(self._told[index])

    def _leads_in(self, index: int) -> bool:
        """It names a danger or the like, and the next sentence gives its rule."""
        sentence, following = self._told[index], self._told[index + 1 : index + 2]
        is_ruled = any(isinstance(it, Event) for each in following for it in each.meanings[:1])
        return (
            is_ruled and not self._now and not sentence.meanings and describing.is_no_rule(sentence)
        )

    def _begin(self, event: Event) -> Episode:
        """Or take it up again, if a note has only one such."""
        is_single = event in (LOCK, LINK, BLOCK, RULE, h.Springs(), h.Travels())
        episode = next((each for each in self.all if is_single and each.event == event), None)
        if not episode:
            self.all.append(episode := Episode(event))
        self._now = [episode]
        return episode

    def _take(self, meaning: Meaning, index: int) -> bool:
        now = next(iter(self._now), None)
        meaning = self._in_context(meaning, now, index)
        if isinstance(meaning, h.Uses) and now and index in now.told and _uses(now):
            return True  # "when it is pulled, the lever opens"
        if not (episode := self._home(meaning, now, index)):
            return False
        episode.told.add(index)
        if self._lead_in and not isinstance(episode.event, Stands):
            episode.steps += (Says(text) for _, text in self._lead_in)
            episode.told.update(each for each, _ in self._lead_in)
            self._lead_in = []
        if not isinstance(meaning, Event) or (isinstance(meaning, h.Uses) and episode is now):
            episode.steps.append(meaning)
        return True

    def _in_context(self, meaning: Meaning, now: Episode | None, index: int) -> Meaning:
        """What "it" is, and words that mean one thing of a potion and another of a trap."""
        before = self._told[: index + 1]
        match meaning:
            case h.Searches(opens_it=True) if not any(each.has("FURNITURE") for each in before):
                return h.Opens(h.Doorway(), meaning.who)
            case h.Power("heals", amount) if amount and now and not now.has(h.Finds):
                if now.event == h.Springs() and not before[-1].has("RESTORE"):
                    return h.Hurts(Points(amount))
                return h.Heals(Points(amount)) if _uses(now) else meaning
            case h.Swings(how="stay") if not now:
                return h.Barred(meaning.door, "locked")
            case h.Swings(door) if door == h.Doorway() and before[-1].has("IT"):
                named = (
                    it.door for each in self.all for it in each.steps if isinstance(it, h.Barred)
                )
                return replace(meaning, door=next(filter(None, named), door))
        return meaning

    def _home(self, meaning: Meaning, now: Episode | None, index: int) -> Episode | None:
        is_new_sentence = not now or index not in now.told
        match meaning:
            case h.Befalls("end-turn") if now and is_new_sentence and now.has(Check):
                return None  # after the last outcome, or after any?
            case h.Opens(is_a_try=True):
                lock = self._begin(LOCK)
                lock.steps.append(h.Barred(meaning.door, "tried"))
                return lock
            case h.Barred():
                return self._begin(LOCK)
            case h.Linked():
                return self._begin(LINK)
            case h.Collapses():
                return self._begin(BLOCK)
            case h.Forbids():
                return self._begin(RULE)
            case h.Trapped():
                return self._begin(h.Springs())
            case h.Uses() if now and now.event != RULE and (now.has(h.Finds) or now.has(h.Notices)):
                return now
            case h.Searches(sought="treasure") if self._springs_it(index):
                return self._begin(h.Springs())
            case Event():
                return self._begin(meaning)
            case h.Finds() if not now or not _may_hold(now, is_new_sentence):
                return self._begin(_AT_A_SEARCH) if self._is_sought(meaning, index) else None
            case h.Power() | h.Proves() | h.Refers():
                holders = (it for it in reversed(self.all) if it.has(h.Finds) or it.has(h.Gets))
                return next(holders, None) if now and _is_near(now, index) else None
            case h.Reads() if not now or (is_new_sentence and isinstance(now.event, Stands)):
                return self._begin(_ON_ARRIVAL) if not self.unread else None
            case h.Notices() if not now or is_new_sentence:
                return self._begin(RULE)
            case Idle():
                return now or self._begin(RULE)
            case Fact():
                return None
        return now

    def _springs_it(self, index: int) -> bool:
        """The note has told of a trap, and this sentence of a search goes on to its harm."""
        meanings = self._told[index].meanings
        is_trapped = any(each.has(h.Trapped) for each in self.all)
        return is_trapped and any(isinstance(it, h.Hurts | h.Rolls | h.Befalls) for it in meanings)

    def _is_sought(self, finds: h.Finds, index: int) -> bool:
        """With no word of a search, it is still plainly treasure."""
        sentence, before = self._told[index], self._told[:index]
        if not finds.where.piece and sentence.has("IT") and not sentence.has("INSIDE"):
            return any(each.has("FURNITURE") for each in (*before[-2:], sentence))
        is_scenery = all(
            each.sort in ("keepsake", "weapon", "armour", "potion") for each in finds.wares
        )
        return finds.where.piece == "chest" or not is_scenery or not finds.wares

    def _doubt(self, sentence: Sentence) -> None:
        """What follows it has lost its moment."""
        for episode in self._now:
            is_open = not episode.has(Deed) and not isinstance(episode.event, Stands)
            episode.is_in_doubt |= is_open or (
                episode.has(h.Rolls) and not sentence.has(*_OF_A_FOE)
            )
        self._now = []

    def _bears_on(self, episode: Episode, index: int) -> bool:
        sentence = self._told[index]
        if not sentence.said:
            return True
        is_next = index - 1 in episode.told
        leads_in = index + 1 in episode.told and not sentence.ends_paragraph
        if episode.event == LOCK:
            return sentence.has(*_OF_A_DOOR)
        if episode.event == h.Springs():
            return (
                index > min(episode.told) and sentence.has(*_OF_A_TRAP) and not _is_apart(sentence)
            )
        if isinstance(episode.event, h.Searches) or episode.has(h.Gets):
            if is_next and sentence.has("RESTORE", "POTION") and not sentence.has("FIND"):
                return True
            first = self._told[min(episode.told)]
            depends = leads_in and not first.has("SEARCH") and not sentence.has(*_OF_A_FOE)
            is_close = min(abs(index - each) for each in episode.told) <= 2
            is_about_it = sentence.has(*_OF_A_FIND[: None if is_close else 3])
            is_about_it &= not _is_of_a_trap(sentence)
            follows = is_next and not _is_apart(sentence) and not _is_of_a_trap(sentence)
            points_back = follows and sentence.has("IT")
            return points_back or (sentence.has(*DOUBT) and (depends or is_about_it or follows))
        return is_next and not isinstance(episode.event, Stands) and sentence.has(*DOUBT)


def _uses(episode: Episode) -> bool:
    return isinstance(episode.event, h.Uses) or episode.has(h.Uses)


def _acts(meanings: Sequence[Meaning]) -> bool:
    """Words that only seem a find, such as "there is a book on the table", may be description."""
    return any(not isinstance(each, h.Finds | h.Proves | h.Passes) for each in meanings)


def _is_apart(sentence: Sentence) -> bool:
    return sentence.has(*_OF_A_FOE, "DOOR") and not sentence.has(*_OF_A_FIND, "TRAP", "IT")


def _is_of_a_trap(sentence: Sentence) -> bool:
    return sentence.has("TRAP", "TRAPPED") and not sentence.has("FLAW", "GOLD", "EMPTY", "ONLY")


def _is_near(episode: Episode, index: int) -> bool:
    return index - max(episode.told, default=index) <= 1


def _may_hold(episode: Episode, is_new_sentence: bool) -> bool:
    """Whether a find belongs to it, rather than to a search of its own."""
    if isinstance(episode.event, Stands | h.Springs):
        return False
    is_search = isinstance(episode.event, h.Searches) and episode.event.sought == "treasure"
    return not is_new_sentence or is_search


def _in_order(meanings: Sequence[Meaning]) -> list[Meaning]:
    """A condition that ends a sentence governs the deeds before it."""
    found = list(meanings)
    if len(found) > 1 and isinstance(found[-1], Event | Check):
        last = found.pop()
        start = len(found)
        while start and (isinstance(last, Event) or isinstance(found[start - 1], Deed)):
            if isinstance(last, Check) and isinstance(found[start - 1], h.Rolls):
                break
            start -= 1
        found.insert(start, last)
    return found
