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
_BOX = r"[\u25a0-\u25ff\u2610\u2661\u2665\u274f-\u2752\u2764\u2b1b\u2b1c]|\[[ _]?\]|\( ?\)"
_BODY = r"\b(?:body(?: points?)?|bp|körper\w*|kp)\b[ :=]{0,3}"
# Boxes that stand in groups may be several figures', and are not counted.
_BOXES = re.compile(
    rf"(?P<lead>{_BODY}|[0-9] )(?P<box>{_BOX}|(?<= )[ox](?= ?[ox]))"
    r"(?P<more>(?:(?P=box))++|(?: (?P=box)(?![^\W\d]))*+)(?!\w| ?(?P=box)(?![^\W\d]))",
    re.IGNORECASE,
)
_ENDS_IN_BODY = re.compile(rf"{_BODY}\s*$", re.IGNORECASE)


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
    parts = [part for start, end in pairwise(starts) if (part := text[start:end]).strip()]
    return [
        Sentence(part, _counted(_said(part), before), language)
        for before, part in pairwise(["", *parts])
    ]


def _counted(said: str, before: str) -> str:
    """With the number of a row of boxes to tick for Body, which may be on the line below."""

    def count(row: re.Match[str]) -> str:
        if row["lead"][0].isdigit() and (row["box"].isalpha() or not row["more"]):
            return row[0]
        more = row["more"].lower().count(row["box"].lower())
        return f"{row['lead'].rstrip()} {1 + more}"

    lead = "Body " if _ENDS_IN_BODY.search(before[-20:]) else ""
    return _BOXES.sub(count, lead + said).removeprefix(lead)


def _said(text: str) -> str:
    if len(text) > LONGEST or effort.is_spent():
        return ""
    plain = " ".join(text.translate(_MARKS).split())
    bare = _ASIDE.sub("", plain) if not re.match(_BOX, plain) else plain
    is_closed = bare.count(")") > bare.count("(") or bare.count("]") > bare.count("[")
    return bare.rstrip(".! )]" if is_closed else ".! ")


def key(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())
