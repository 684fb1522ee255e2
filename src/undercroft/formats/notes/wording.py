"""A text's sentences."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from undercroft.formats.notes import language as languages
from undercroft.formats.notes.meanings import Meaning
from undercroft.formats.parsing import effort
from undercroft.formats.parsing.lexicon import Word

LONGEST = 400  # characters; a longer sentence is never understood, which bounds every pattern
MOST = 300  # sentences of one text; the rest is taken as one

_END = re.compile(
    r"(?:(?<=[.!?])|(?<=[.!?][\"\u201d)\]])) +|\n+| (?=\[[A-Za-z])|(?<=:) +(?=[\"\u201c\u201e]\w\w)"
)
_ASIDE = re.compile(r"^[\[(]?(?:(?:zargon|morcar|gm|dm)(?:'s)? )?note ?: ?|^\[", re.IGNORECASE)
_MARKS = str.maketrans("\u2019\u2018\u201c\u201d\u2013\u2014", "''\"\"--")


@dataclass(frozen=True)
class Sentence:
    text: str  # as written, with the gap that follows it
    said: str  # in plain marks and without its full stop; blank if it is too long to read
    language: str = languages.ENGLISH

    @property
    def words(self) -> tuple[Word, ...]:
        return languages.words_of(self.said, self.language)

    @property
    def meanings(self) -> tuple[Meaning, ...]:
        """Those of its clauses; none unless all of it is understood."""
        return languages.meanings_of(self.said, self.language)

    @property
    def picked(self) -> tuple[Meaning, ...]:
        """Its meanings, or else what stands out in it. These are only fit to be offered."""
        return languages.picked_from(self.said, self.language)

    def has(self, *terminals: str) -> bool:
        return not self._terminals.isdisjoint(terminals)

    @property
    def lexings(self) -> tuple[tuple[Word, ...], ...]:
        return languages.lexings(self.said, self.language)

    @property
    def every_word(self) -> list[Word]:
        """However it is divided into phrases, and without guesses."""
        return [word for each in self.lexings for word in each if not word.is_guess]

    @cached_property
    def _terminals(self) -> frozenset[str]:
        return frozenset(terminal for word in self.every_word for terminal in word.senses)

    @property
    def ends_paragraph(self) -> bool:
        return self.text.endswith("\n")


def sentences(text: str, usual: str = languages.ENGLISH) -> list[Sentence]:
    """`usual` is the language of its file, for a text too short to tell."""
    language = languages.language_of(text, usual)
    starts = [0, *(gap.end() for gap in islice(_END.finditer(text), MOST)), len(text)]
    parts = (text[start:end] for start, end in pairwise(starts))
    return [Sentence(part, _said(part), language) for part in parts if part.strip()]


def _said(text: str) -> str:
    if len(text) > LONGEST or effort.is_spent():
        return ""
    plain = " ".join(text.translate(_MARKS).split())
    bare = _ASIDE.sub("", plain)
    is_closed = bare.count(")") > bare.count("(") or bare.count("]") > bare.count("[")
    return bare.rstrip(".! )]" if is_closed else ".! ")


def key(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())
