"""Text into words, each with every terminal that its language's word list allows it.

A list is in TOML. `FIND = "find, come upon"` gives a terminal its phrases, and a
table does the same for each of the terminal's values. `[language]` says how words are formed.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

# The terminals that no list needs to give.
NUMBER = "NUMBER"
LETTER = "LETTER"  # a lone capital
OTHER = "OTHER"  # a word that the list lacks
NAME = "NAME"  # one of those with a capital
CAPITAL = "CAPITAL"  # any word with a capital, but the first
SILENT = "SILENT"  # the grammar never sees it: the next word has its value in `after`

_TOKEN = re.compile(
    r"[0-9]{1,3}(?:[.,][0-9]{3})+\b|[0-9]{1,9}|'s\b|[^\W\d_]+(?:'t\b)?|(?<!\w)-|-(?![^\W\d])"
    r"|[^\w\s'\"*.!-]|\d"
)
_BROKEN = re.compile(r"([^\W\d_]+)- ([^\W\d_]+)")
_MARKS = str.maketrans(
    "\u2019\u2018`\u00b4\u201c\u201d\u201e\u00ab\u00bb\u2013\u2014\u00d7", '\'\'\'\'"""""--x'
)
_SHORTEST_GUESS = 5  # letters; a shorter word is too near to too many others
_SHORTEST_STEM = 3


@dataclass(frozen=True, slots=True)
class Word:
    """Or a phrase that the list has as one."""

    text: str
    senses: Mapping[str, str]  # its value as each terminal
    span: tuple[int, int] = (0, 0)  # in the text as `plain` gives it
    after: frozenset[str] = frozenset()
    gap: str = " "  # all that is written between the word before and this one
    ending: str = ""  # that was taken off to find it
    is_guess: bool = False  # at a misspelling


_UNKNOWN = Word("", {})


@dataclass
class _Node:
    senses: dict[str, str] = field(default_factory=dict)
    following: dict[str, "_Node"] = field(default_factory=dict)


class Lexicon:
    def __init__(self, lists: Sequence[Mapping[str, Any]]) -> None:
        self._root, self._known = _Node(), set[str]()
        rules = {key: value for each in lists for key, value in each.get("language", {}).items()}
        self._endings = [each.partition(">")[::2] for each in rules.get("endings", ())]
        self._letters = str.maketrans(rules.get("letters", {}))
        self.questions: dict[str, str] = rules.get("questions", {})  # for players, by any key
        self.capitalises_nouns: bool = rules.get("capitalises_nouns", False)
        self._merges_forms = rules.get("merges_forms", False)
        self._heads = frozenset(rules.get("compounds", ()))
        for terminal, given in (it for each in lists for it in each.items() if it[0] != "language"):
            for value, phrases in (given if isinstance(given, dict) else {"": given}).items():
                for phrase in phrases if isinstance(phrases, list) else phrases.split(","):
                    self.add(phrase, terminal, value)
        self.spellings = sorted(self._known)
        self._forms = lru_cache(maxsize=20_000)(self._find_forms)

    def add(self, phrase: str, terminal: str, value: str) -> None:
        node = self._root
        for token in _TOKEN.findall(self._folded(phrase)):
            self._known.add(token)
            node = node.following.setdefault(token, _Node())
        node.senses.setdefault(terminal, value)

    def _folded(self, text: str) -> str:
        return text.lower() if text.isascii() else text.casefold().translate(self._letters)

    def familiarity(self, text: str) -> int:
        """How many of its words the list has as they stand."""
        tokens = _TOKEN.findall(self._folded(text))
        return sum(len(each) > 1 and each.isalpha() and each in self._known for each in tokens)

    def plain(self, text: str) -> str:
        """With plain marks, and whole words where a line's end broke them."""

        def mended(found: re.Match[str]) -> str:
            whole = found[1] + found[2]
            is_known = any(not guess for _, _, guess in self._forms(self._folded(whole)))
            return whole if is_known else f"{found[1]}-{found[2]}"

        text = text if text.isascii() else unicodedata.normalize("NFC", text)
        spaced = " ".join(text.translate(_MARKS).split())
        return _BROKEN.sub(mended, spaced) if "- " in spaced else spaced

    def words(self, text: str) -> list[Word]:
        text = self.plain(text)
        tokens, found, index = list(_TOKEN.finditer(text)), list[Word](), 0
        folded = [self._folded(each[0]) for each in tokens]
        while index < len(tokens):
            count, word = self._longest(folded, index)
            span = tokens[index].start(), tokens[index + count - 1].end()
            written, senses = text[slice(*span)], dict(word.senses)
            if count == 1 and written[0] in "0123456789":
                senses[NUMBER] = re.sub("[.,]", "", written)
            elif len(written) == 1 and written.isupper() and _is_a_letter(text, span, senses):
                senses = {k: v for k, v in senses.items() if k != SILENT} | {LETTER: written}
            elif written[0].isalpha() and SILENT not in senses:
                if not senses or (word.is_guess and count == 1):
                    senses |= dict.fromkeys((OTHER, NAME)[: 1 + written[0].isupper()], written)
                if written[0].isupper() and index:
                    senses[CAPITAL] = written
            found.append(Word(written, senses, span, ending=word.ending, is_guess=word.is_guess))
            index += count
        return list(_voiced(_summed(found), text))

    def _longest(self, tokens: list[str], start: int) -> tuple[int, Word]:
        best, paths = (1, _UNKNOWN), [(self._root, "", False)]
        for count, token in enumerate(tokens[start:], 1):
            paths = [
                (node.following[form], ending or before, guess or guessed)
                for node, before, guessed in paths
                for form, ending, guess in self._forms(token)
                if form in node.following
            ]
            if not paths:
                break
            ends = [each for each in paths if each[0].senses and not _is_rash(*each, count)]
            if ends:
                _, ending, guess = ends[0]
                meant = ends if guess or self._merges_forms else ends[:1]
                senses = {k: v for node, _, _ in reversed(meant) for k, v in node.senses.items()}
                best = count, Word("", senses, ending=ending, is_guess=guess)
        return best

    def _find_forms(self, token: str) -> tuple[tuple[str, str, bool], ...]:
        """The listed words that it may be, the likeliest first: with the ending, and if a guess."""
        stems = [(token, "")] + [
            (token.removesuffix(ending) + instead, ending)
            for ending, instead in self._endings
            if token.endswith(ending) and len(token) - len(ending) + len(instead) >= _SHORTEST_STEM
        ]
        inflected = (each for each in stems if not each[1] or not self._is_bare(each[0]))
        if forms := tuple((stem, end, False) for stem, end in inflected if stem in self._known):
            return forms
        for stem, ending in stems if self._heads else ():
            for cut in range(_SHORTEST_STEM, len(stem) - _SHORTEST_STEM):
                head = self._root.following.get(stem[cut:])
                if head and not self._heads.isdisjoint(head.senses):
                    return ((stem[cut:], ending, False),)
        return tuple(
            (near, ending, True)
            for stem, ending in stems
            if len(stem) >= _SHORTEST_GUESS
            for near, _, _ in process.extract(
                stem, self.spellings, scorer=OSA.distance, score_cutoff=1, limit=3
            )
            if near[0] == stem[0]
        )

    def _is_bare(self, stem: str) -> bool:
        """It takes no ending: "thing" is no form of "the"."""
        node = self._root.following.get(stem)
        return bool(node and node.senses.keys() & {SILENT, NUMBER})


def _is_rash(node: _Node, ending: str, is_guess: bool, count: int) -> bool:
    """No word is guessed to be a number, or one that is dropped."""
    return is_guess and count == 1 and not node.senses.keys().isdisjoint((NUMBER, SILENT))


def _is_a_letter(text: str, span: tuple[int, int], senses: Mapping[str, str]) -> bool:
    """Rather than a word such as "A" or "I"."""
    rest = text[span[1] :]
    before = text[: span[0]].rstrip(" \"'(")
    follows_a_word = before[-1:].isalpha() and not text.isupper()
    return not senses or follows_a_word or not rest[:1].isspace()


def _summed(words: list[Word]) -> list[Word]:
    """Number words that follow each other as one: "two hundred and fifty"."""
    found: list[Word] = []
    for word in words:
        if NUMBER not in word.senses:
            found.append(word)
            continue
        back = 2 if found[1:] and "AND" in found[-1].senses else 1
        before = found[-back] if found else word
        is_spelt = found and all(
            NUMBER in it.senses and it.text[0].isalpha() for it in (before, word)
        )
        a, b = (int(each.senses[NUMBER]) for each in (before, word)) if is_spelt else (0, 0)
        if back == 1 and b >= 100 and 0 < a % 1000 < 100:
            total = a - a % 1000 + a % 1000 * b
        elif (
            a and b and ((a % 100 == 0 and b < min(a, 100)) or (back == 1 and a % 10 == 0 < 10 - b))
        ):
            total = a + b
        else:
            found.append(word)
            continue
        span = before.span[0], word.span[1]
        found[-back:] = [Word(f"{before.text} {word.text}", {NUMBER: str(total)}, span)]
    return found


def _voiced(words: list[Word], text: str) -> Iterator[Word]:
    silent, end = set[str](), 0
    for word in words:
        if SILENT in word.senses:
            silent.add(word.senses[SILENT])
        else:
            after, gap = frozenset(silent), text[end : word.span[0]]
            yield Word(word.text, word.senses, word.span, after, gap, word.ending, word.is_guess)
            silent, end = set(), word.span[1]
