"""What a sentence, or some of its clauses, says of a figure or of the ways in and out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes import language
from undercroft.formats.notes.meanings import Meaning
from undercroft.formats.notes.naming import figure_of, is_, may_call
from undercroft.formats.notes.wording import Sentence
from undercroft.formats.parsing.lexicon import Word

_LINKS = ("COMMA", "AND", "BUT", "WHO", "THEN", "EXCEPT")
_CONDITIONS = ("IF", "WHENEVER", "UNLESS", "UNTIL", "WHILE", "AFTER", "BEFORE", "OTHERWISE")
_NOT_LISTED: tuple[str, ...] = (
    *_LINKS,
    *_CONDITIONS,
    "OR",
    "NEITHER",
    "MAY",
    "BE",
    "HAVE",
    "NOT",
    "CANNOT",
    "ONLY",
)
_NOT_LISTED += ("HE", "NUMBER", "OFTEN", "FOLLOWS", "FOR", "TO", "BY", "WITH", "AS", "ON", "IN")
_NOT_LISTED += (
    "ANY",
    "ALL",
    "EACH",
    "TIMES",
    "KNOW",
    "CAST",
    "NO",
    "AT",
    "THINGS",
    "QUEST",
    "INSTEAD",
)
_OTHERS = ("HERO", "HEROES", "CLASS", "YOU", "ANYONE", "FURNITURE", "CUE_DOOR", "CUE_TRAP", "WARE")
_NOUNS = ("SPELLS", "ROOM", "FURNITURE", "CARD", "SQUARE", "POINTS", "CUE_DOOR")
_WARES = ("ITEM", "POTION", "TRINKET", "KEY", "SCROLL", "ARTIFACT", "WEAPON", "GEM")
_OF_WAYS = (
    "START",
    "STARTING",
    "ARRIVE",
    "EXIT",
    "LEADS",
    "ESCAPED",
    "GEAR",
    "UNARMED",
    "OUTSET",
    "HELD",
    "LEAVE",
)
_OF_WHO_IT_IS = (m.Figure, m.Another, m.Is, m.Looks, m.Announces)
_MOST_PARTS = 12  # of a sentence that is not understood whole


class Said(NamedTuple):
    meanings: tuple[Meaning, ...] = ()
    rest: tuple[Word, ...] = ()  # the words that are not understood


def of_foes(sentence: Sentence) -> Said:
    return _of_foes(sentence.said, sentence.language)


def of_ways(sentence: Sentence) -> Said:
    return _of_ways(sentence.said, sentence.language) if sentence.has(*_OF_WAYS) else Said()


def words_of(sentence: Sentence) -> tuple[Word, ...]:
    return _words(sentence.said, sentence.language)


@lru_cache(maxsize=4096)
def _words(said: str, tongue: str) -> tuple[Word, ...]:
    """By the lists of figures alone, in which an item's name is known only as an item's."""
    whole, own, _ = language.lexings(said, tongue)
    items = [range(*each.span) for each in whole if is_(each, *_WARES) and not each.is_guess]
    return tuple(_sharpened(each, any(each.span[0] in it for it in items)) for each in own)


def _sharpened(word: Word, is_a_ware: bool) -> Word:
    """A guess at a misspelling never makes a word part of the sentence's frame."""
    senses = {k: v for k, v in word.senses.items() if not (word.is_guess and k in _NOT_LISTED)}
    senses |= {"WARE": ""} if is_a_ware else {}
    senses |= {"LETTER": "X"} if word.text == "X" else {}
    return replace(word, senses=senses)


def plain(sentence: Sentence) -> str:
    """The text in which its words have their spans."""
    return language.lexicons(sentence.language)[0].plain(sentence.said)


@lru_cache(maxsize=4096)
def _of_foes(said: str, tongue: str) -> Said:
    given = _words(said, tongue)
    words = [_marked(each, given[max(n - 1, 0) : n + 3]) for n, each in enumerate(given)]
    if any(is_(each, "CARRY", "HAVE", "HAND") for each in words):
        whole = [_marked(each, ()) for each in language.words_of(said, tongue)]
        if any(is_(each, "GOLD", *_WARES) for each in whole) and (
            laden := _parsed(whole, "of_foes")
        ):
            return Said(tuple(laden))
    found: list[Meaning] = []
    rest: list[Word] = []
    is_unread = False  # the clause before
    for link, part, meanings in _parts(words, "of_foes"):
        if link and is_(link, "WHO") and is_unread and (figure := _last_figure(rest)):
            found.append(figure)
        if not meanings and found and isinstance(found[-1], m.Bane | m.Immune):
            found.pop()  # its list may go on
        rest += [link] if link and (is_unread or not meanings) else []
        found += meanings or _subject(part, is_first=link is None)
        rest += [] if meanings else part
        is_unread = not meanings
    has_its_cue = any(isinstance(each, m.Waits) and each.cue for each in found)
    hedges = (*_CONDITIONS, "OR", *["THEN"] * (not has_its_cue))
    if any(is_(each, *hedges) or _excepts(each) for each in rest):
        found = [each for each in found if isinstance(each, _OF_WHO_IT_IS)]
        rest = words
    return Said(tuple(found), tuple(rest))


@lru_cache(maxsize=4096)
def _of_ways(said: str, tongue: str) -> Said:
    parts = list(_parts(_words(said, tongue), "of_ways"))
    rest = tuple(word for _, part, meanings in parts if not meanings for word in part)
    if any(is_(each, *_CONDITIONS) for each in rest):
        return Said()
    return Said(tuple(each for _, _, meanings in parts for each in meanings), rest)


def _excepts(word: Word) -> bool:
    return is_(word, "EXCEPT") and not is_(word, "BUT", "COMMA") and len(word.text.split()) > 1


def _marked(word: Word, around: Sequence[Word]) -> Word:
    is_title = is_(word, "CLASS", "HERO") and any(
        is_(each, "NAME") and is_(each, "CAPITAL") for each in around
    )
    is_title |= is_(word, "MASTER") and " " in word.text and any(is_(it, "NAME") for it in around)
    following = [each for each in around if each.span > word.span][:1]
    is_a_home = is_(word, "ROOM", "LAIR") and bool(word.after & {"a", "the"})  # "a cave troll"
    is_a_home &= any(is_(each, "KIND", "RANK") and not each.after for each in following)
    marks = {
        "FOE_WORD": may_call(word) or is_title or is_a_home,
        "COLON": word.text == ":",
        "LISTED": word.text[0].isalpha() and not is_(word, *_NOT_LISTED),
        "CUE_WORD": not is_(word, "COMMA", "THEN", "AND"),
    }
    return replace(word, senses={**word.senses, **{name: "" for name, it in marks.items() if it}})


def _parts(
    words: Sequence[Word], start: str
) -> Iterator[tuple[Word | None, Sequence[Word], list[Meaning]]]:
    """The longest runs of clauses that are understood, and the others: each after its link."""
    if whole := _parsed(words, start):
        yield None, words, whole
        return
    cuts = [n for n, each in enumerate(words) if is_(each, *_LINKS)][:_MOST_PARTS]
    spans = [(a + 1, b) for a, b in pairwise((-1, *cuts, len(words))) if b > a + 1]
    while spans:
        first = spans[0][0]
        for count in range(len(spans) - (first == 0), 0, -1):
            if found := _parsed(words[first : spans[count - 1][1]], start):
                break
        else:
            count, found = 1, []
        yield words[first - 1] if first else None, words[first : spans[count - 1][1]], found
        del spans[:count]


def _parsed(words: Sequence[Word], start: str) -> list[Meaning]:
    return [
        each for each in language.parser().parse(words, start) or () if isinstance(each, Meaning)
    ]


def _subject(words: Sequence[Word], is_first: bool) -> list[Meaning]:
    """Of a clause that is not understood."""
    opening = ("ALL", "EACH", "OF", "NUMBER", "IF", "AS", "FIRST", "ANY", "AFTER", "WHENEVER")
    start = len(list(takewhile(lambda each: is_(each, *opening), words)))
    run = list(takewhile(lambda each: "FOE_WORD" in each.senses, words[start:]))
    if not is_first and all("FOE_WORD" in each.senses or is_(each, "OF") for each in words):
        return []  # one of a list, or a title
    cut = next((n for n, each in enumerate(words) if is_(each, "BE")), len(words))
    is_a = words[cut + 1 :] and "a" in words[cut + 1].after and is_(words[-1], "KIND")
    is_a = is_a and not any(is_(each, *_NOT_LISTED, "OF", "UNDER") for each in words[cut + 1 :])
    kind = [m.Is(m.Figure(kind=words[-1].senses["KIND"]))] if is_a and cut <= len(run) + 1 else []
    for end in range(len(run), 0, -1):
        following = words[start + end : start + end + 1]
        if figure := figure_of(run[:end]):
            if following and ("own" in following[0].after or is_(following[0], *_NOUNS)):
                return [m.Another()]
            is_quest = any(is_(each, "QUEST") for each in words[start + end : start + end + 2])
            return [
                replace(figure, spot=m.Position(is_everywhere=True) if is_quest else None),
                *kind,
            ]
    if words[start:] and is_(words[start], *_OTHERS):
        return [m.Another(is_(words[start], "FURNITURE", "CUE_DOOR", "CUE_TRAP"))]
    return (
        [m.Figure(), *kind] if is_first and words[start:] and is_(words[start], "HE", "IT") else []
    )


def _last_figure(words: Sequence[Word]) -> m.Figure | None:
    run = list(takewhile(lambda each: may_call(each) or is_(each, "OF"), reversed(words)))[::-1]
    starts = (n for n, each in enumerate(run) if not is_(each, "OF", "OTHER") or is_(each, "NAME"))
    return next(filter(None, (figure_of(run[start:]) for start in starts)), None)
