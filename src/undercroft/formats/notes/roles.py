"""The figures of which a quest's notes speak, each with all that is said of it in any of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar

from undercroft.formats.notes import figures, foes
from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes.meanings import Fact
from undercroft.formats.notes.naming import figure_of, is_, may_call, stems
from undercroft.formats.notes.wording import Sentence
from undercroft.formats.parsing.lexicon import Word

F = TypeVar("F", bound=Fact)

MOST = 200  # roles
_OF_FIGURES = ("KIND", "RANK", "STAT", "STATS", "FIGURE", "STATUE", "MONSTER", "FRIEND", "SPELLS")
_STRAY = re.compile(r"[^\w\s.,:;=|/()\[\]\"'!-]|__|\[ ?\]|\( ?\)")  # in a row of numbers


@dataclass(eq=False)
class Claim:
    fact: Fact
    sentences: list[Sentence]
    letter: str  # of their note; blank if it has none
    is_met: bool = True  # until the board says otherwise


@dataclass(eq=False)
class Role:
    figure: m.Figure
    letter: str  # of the note that first speaks of it
    claims: list[Claim] = field(default_factory=list)
    # The sentences of which it is the subject, and what of each is not understood.
    told: list[tuple[Sentence, Sequence[Word]]] = field(default_factory=list)
    is_heading: bool = False

    def of(self, kind: type[F]) -> list[tuple[Claim, F]]:
        return [(each, each.fact) for each in self.claims if isinstance(each.fact, kind)]

    @property
    def numbers(self) -> set[str]:
        return {fact.stat for _, fact in self.of(m.Number)}

    @property
    def looks(self) -> str:
        return next((fact.figure.kind for _, fact in self.of(m.Looks)), "")

    @property
    def is_one(self) -> bool:
        """A character, who is the same in every note."""
        return bool(self.figure.name) and not (self.figure.is_many or self.figure.is_new)

    def doubts(self, *terminals: str) -> bool:
        return any(is_(word, *terminals) for _, rest in self.told for word in rest)

    def is_also(self, other: m.Figure) -> None:
        own = self.figure
        is_better = other.name and (not own.name or (other.is_proper and not own.is_proper))
        named = other if is_better else own
        self.figure = replace(
            own,
            name=named.name,
            is_proper=named.is_proper,
            is_new=named.is_new,
            kind=other.kind if own.kind in ("", m.SORCERER) and other.kind else own.kind,
            words=own.words | other.words,
            count=own.count or other.count,
            is_creature=own.is_creature or other.is_creature,
            is_friend=own.is_friend or other.is_friend,
            is_statue=own.is_statue or other.is_statue,
            spot=own.spot or other.spot,
        )


def heading(sentence: Sentence) -> m.Figure | None:
    """The name that stands alone on its line, or before a colon."""
    words = foes.words_of(sentence)
    cut = next((n for n, each in enumerate(words) if each.text in (":", "-")), len(words))
    is_line = sentence.text.strip()[-1:] not in '.!?"' or sentence.text.isupper()
    own = [each for each in words[:cut] if not is_(each, "STATS")]
    if (cut == len(words) and not is_line) or not all(may_call(w) or is_(w, "OF") for w in own):
        return None
    is_a_label = bool(own) and is_(own[-1], "MONSTER") and not own[-1].ending
    named = words[cut + 1 :]
    return figure_of(named if is_a_label and named and all(map(may_call, named)) else own)


def read(notes: Sequence[tuple[str, Sequence[Sentence]]]) -> list[Role]:
    """From each note's letter and sentences."""
    roles: list[Role] = []
    for letter, note in notes:
        if len(roles) < MOST and any(each.has(*_OF_FIGURES, "NAME") for each in note):
            _Reader(roles, letter).read(note)
    found = [each for each in roles if each.claims]
    for letter, note in notes:
        unknown = [it for it in found if it.is_one and not (it.figure.kind or it.looks)]
        for sentence in (each for each in note if unknown and each.has("KIND")):
            for name, kind in _appositions(foes.words_of(sentence)):
                for role in (it for it in unknown if name <= stems(it.figure.name)):
                    role.is_also(m.Figure(kind=kind))
                    role.claims.append(Claim(m.Announces(), [], letter))
    return found


def _appositions(words: Sequence[Word]) -> Iterator[tuple[frozenset[str], str]]:
    """Each name with its kind, as in "Murk, a foul orc" or "an orc called Murk", anywhere."""
    for n, word in enumerate(words):
        if not is_(word, "NAME") or is_(word, "KIND", "RANK"):
            continue
        after = words[n + 1 :]
        after = after[1:] if after and is_(after[0], "COMMA") else after
        phrase = list(takewhile(lambda it: may_call(it) or is_(it, "OTHER"), after))
        cut = next((k for k, it in enumerate(phrase) if is_(it, "KIND")), None)
        before = [it for it in words[max(n - 3, 0) : n] if not is_(it, "COMMA")]
        if cut is not None and phrase[0].after & {"a", "the"}:
            following = after[cut + 1 : cut + 3]
            is_listed = any(is_(it, "AND", "OR") or "own" in it.after for it in following[:1])
            is_listed |= (
                len(following) > 1
                and is_(following[0], "COMMA")
                and (is_(following[1], "AND", "NUMBER", "KIND") or "a" in following[1].after)
            )
            if not (is_listed or phrase[cut].ending or any(it.after for it in phrase[1 : cut + 1])):
                yield stems(word.text), phrase[cut].senses["KIND"]
        elif before[1:] and is_(before[-1], "CALLED", "NAMED") and is_(before[-2], "KIND"):
            yield stems(word.text), before[-2].senses["KIND"]


def names(a: m.Figure, b: m.Figure) -> bool:
    """Whether one's name is the other's, or part of it."""
    mine, theirs = stems(a.name), stems(b.name)
    if not mine or not theirs:
        return False
    return mine <= theirs or theirs <= mine or (theirs <= a.words and not b.is_proper)


class _Reader:
    """Of one note."""

    def __init__(self, roles: list[Role], letter: str) -> None:
        self._roles, self._letter = roles, letter
        self._own: list[Role] = []
        self._lines: dict[int, list[Sentence]] = {}  # of each list that was joined into a sentence
        self._last: Role | None = None  # to whom a row of numbers belongs
        self._it: Role | None = None  # to whom a pronoun points
        self._is_after_a_thing = False  # such as a door, which does not wake
        self._is_hedged = False  # a condition governs the numbers that follow
        self._labels: list[figures.Cell] = []  # of a table with a line for each monster
        self._heads: list[Claim] = []  # of those labels, which are met once numbers follow

    def read(self, note: Sequence[Sentence]) -> None:
        joined = _listed(note, self._lines)
        for sentences, head, row in _grouped(joined):
            first = sentences[0]
            if not row or head:
                self._sentence(first, bool(row))
            if row:
                self._row(sentences, row)
        for role in dict.fromkeys(self._own):
            role.told = [(line, rest) for it, rest in role.told for line in self._lines_of(it)]
            for claim in role.claims:
                claim.sentences = [line for it in claim.sentences for line in self._lines_of(it)]
            if self._is_placed_later(role, note):
                role.claims.append(Claim(m.Waits("appear", m.Cue()), [], self._letter))

    def _lines_of(self, sentence: Sentence) -> list[Sentence]:
        return self._lines.get(id(sentence), [sentence])

    def _is_placed_later(self, role: Role, note: Sequence[Sentence]) -> bool:
        """Its numbers follow words about bringing in a figure, which are not understood."""
        if (
            role.letter != self._letter
            or not role.numbers
            or any((role.of(m.Stands), role.of(m.Looks)))
        ):
            return False
        first = role.told[0][0]
        before = [*takewhile(lambda each: each is not first, note), first]
        unread = (each for each in before if foes.of_foes(each).rest and each.has("KIND", "RANK"))
        return bool(role.figure.name) and any(each.has("PLACE", "APPEAR") for each in unread)

    def _sentence(self, sentence: Sentence, has_row: bool) -> None:
        words = (
            foes.words_of(sentence)[: figures.tail(foes.words_of(sentence))]
            if has_row
            else foes.words_of(sentence)
        )
        named = heading(sentence) or (
            figure_of(words) if has_row and all(map(may_call, words)) else None
        )
        if named:
            self._last = self._it = role = self._role(named)
            role.is_heading, self._is_hedged = True, False
            if all(may_call(each) or is_(each, "COMMA", "OF", "STATS") for each in words):
                role.claims.append(Claim(m.Announces(), [sentence], self._letter))
                role.told.append((sentence, ()))
                return
        said = foes.of_foes(sentence)
        if has_row and said.rest:
            said = foes.of_foes(replace(sentence, said=_before(sentence, len(words))))
        self._is_hedged = any(is_(each, "IF", "UNLESS", "WHILE", "AFTER") for each in said.rest)
        self._is_hedged &= sentence.text.strip().endswith(":") or has_row
        self._is_hedged &= not (sentence.has("ATTACK") and sentence.has("BE"))
        subject, subjects = self._it, list[Role]()
        meanings = list(said.meanings)
        if meanings and isinstance(first := meanings[0], m.Is):  # after "In this room"
            meanings[:1] = first.figure, m.Stands(m.Position(is_room=True))
        for meaning in meanings:
            if isinstance(meaning, m.Another):
                subject = self._it = None
                self._is_after_a_thing = meaning.is_a_thing
            elif isinstance(meaning, m.Figure):
                subject = self._it = self._role(meaning) if meaning.words else self._it
                self._last = subject or self._last
                subjects += [subject] if subject else []
            elif isinstance(meaning, Fact):
                is_sure = isinstance(meaning, m.Announces | m.Looks)
                if isinstance(meaning, m.Waits) and meaning.to == "wake" and self._is_after_a_thing:
                    subject = subject or self._last
                subject = self._it = subject or (self._last if is_sure else None)
                if not subject and is_sure:
                    subject = self._it = self._last = self._role(m.Figure())
                if subject:
                    self._claim(subject, meaning, sentence)
                    subjects.append(subject)
        if (owner := subject or self._last) and not owner.numbers and not sentence.has("IF"):
            for stat, value in figures.within(said.rest).items():
                owner.claims.append(Claim(m.Number(stat, value), [sentence], self._letter, False))
        for role in dict.fromkeys(subjects):
            role.told.append((sentence, said.rest))

    def _claim(self, role: Role, fact: Fact, sentence: Sentence) -> None:
        role.claims.append(Claim(fact, [sentence], self._letter))
        if not isinstance(fact, m.Is):
            return
        if twin := next(
            (it for it in self._roles if it is not role and names(it.figure, fact.figure)), None
        ):
            self._roles.remove(twin)
            role.claims[:0], role.told[:0] = twin.claims, twin.told
            role.is_also(twin.figure)
        role.is_also(fact.figure)

    def _row(self, sentences: list[Sentence], row: list[figures.Cell]) -> None:
        if all(isinstance(each, str) for each in row):
            self._labels = row
        is_under_labels = bool(self._labels) and all(isinstance(each, int) for each in row)
        row = [*self._labels, *row] if is_under_labels else row
        numbers = figures.paired(row)
        for head in self._heads if numbers and is_under_labels else ():
            head.is_met = True
        if (
            self._is_hedged
            or not (numbers or row is self._labels)
            or (len(row) < 4 and not self._last)
        ):
            return
        role = self._last = self._last or self._role(m.Figure())
        facts: list[Fact] = [m.Number(*each) for each in numbers.items()] or [m.Announces()]
        is_whole = bool(numbers) and all(it in numbers for it in row if isinstance(it, str))
        is_whole &= not any(_STRAY.search(each.said) for each in sentences)
        claims = [Claim(each, sentences, self._letter, is_whole) for each in facts]
        self._heads = self._heads if numbers else claims
        role.claims += claims
        role.told += [(each, ()) for each in sentences]
        self._it = role

    def _role(self, figure: m.Figure) -> Role:
        same = (each for each in self._roles if names(each.figure, figure))
        like = (each for each in reversed(self._own) if _is_like(each, figure))
        if role := next(same, None) or next(like, None):
            role.is_also(replace(figure, is_new=role.figure.is_new))
        else:
            self._roles.append(role := Role(figure, self._letter))
        self._own.append(role)
        return role


def _is_like(role: Role, figure: m.Figure) -> bool:
    own = role.figure
    if figure.is_proper or figure.is_new or not figure.words or own.is_many != figure.is_many:
        return False
    if own.spot and figure.spot and own.spot.letter != figure.spot.letter:
        return False
    return figure.words <= own.words or (bool(figure.kind) and figure.kind == own.kind)


def _listed(note: Sequence[Sentence], lines: dict[int, list[Sentence]]) -> list[Sentence]:
    """With each list that stands on lines of its own joined to the words that lead up to it."""
    joined: list[Sentence] = []
    for sentence in note:
        last = joined[-1] if joined else sentence
        is_open = last.said.endswith((":", ",")) or (
            id(last) in lines and last.text.strip()[-1] != "."
        )
        if (
            joined
            and is_open
            and last.has("SPELLS", "HARM")
            and not sentence.has("STAT", "STATS", "BE", "HAVE")
        ):
            both = replace(sentence, said=f"{last.said}, {sentence.said}")
            if not foes.of_foes(both).rest:
                lines[id(both)] = [*lines.pop(id(last), [last]), sentence]
                joined[-1] = both
                continue
        joined.append(sentence)
    return joined


def _before(sentence: Sentence, count: int) -> str:
    return foes.plain(sentence)[: foes.words_of(sentence)[count].span[0]]


def _grouped(note: Sequence[Sentence]) -> Iterator[tuple[list[Sentence], bool, list[figures.Cell]]]:
    """Each sentence alone, but the lines of one row together: with whether words lead up to it."""
    group: list[Sentence] = []
    head, row = False, list[figures.Cell]()
    for sentence in note:
        words = foes.words_of(sentence)
        start = figures.tail(words)
        found = figures.cells(words[start:])
        is_again = any(isinstance(each, str) and each in row for each in found)
        if group and (start or not found or is_again) and words:
            yield group, head, row
            group, row = [], []
        if found or (group and not words):
            head = head if group else start > 0
            group, row = [*group, sentence], row + found
        else:
            yield [sentence], False, []
    if group:
        yield group, head, row
