"""HeroQuest's grammar and word lists, loaded when a note is first read.

A family of notes is `grammar/NAME.lark`, its builders in `grammar/NAME.py`, and its words in
`words/LANGUAGE/NAME.toml`.
"""

import tomllib
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from inspect import getmembers, isfunction
from itertools import pairwise
from typing import Any

from undercroft.formats.notes.meanings import Meaning
from undercroft.formats.parsing import effort
from undercroft.formats.parsing.lexicon import Lexicon, Word
from undercroft.formats.parsing.parser import Parser

ENGLISH = "en"
_HOME = "undercroft.formats.notes"
_SAMPLE = 4000  # characters that tell a text's language
_LONGEST_PICK = 6  # words


LANGUAGES = sorted(each.name for each in files(_HOME).joinpath("words").iterdir())
# One family's phrase can swallow words that another needs. So a sentence that the whole list does
# not read is tried again without each of these groups.
_APART = ((), ("finds.toml", "hazards.toml", "doors.toml"), ("foes.toml", "ways.toml"))


@cache
def lists(language: str) -> dict[str, dict[str, Any]]:
    found = sorted(files(_HOME).joinpath("words", language).iterdir(), key=lambda each: each.name)
    return {each.name: tomllib.loads(each.read_text("utf-8")) for each in found}


@cache
def lexicons(language: str) -> tuple[Lexicon, ...]:
    named = lists(language).items()
    return tuple(Lexicon([it for name, it in named if name not in out]) for out in _APART)


@cache
def parser() -> Parser:
    found = (each for each in files(_HOME).joinpath("grammar").iterdir() if ".lark" in each.name)
    sources = sorted(found, key=lambda each: (each.name != "core.lark", each.name))
    names = (f"{_HOME}.grammar.{each.name.removesuffix('.lark')}" for each in sources)
    builders = {
        name.removesuffix("_"): function
        for module in map(import_module, names)
        for name, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
    grammar = "\n".join(each.read_text("utf-8") for each in sources)
    return Parser(grammar, ["sentence", "pick", "of_foes", "of_ways"], builders)


def language_of(text: str, usual: str = ENGLISH) -> str:
    """The one whose list has most of its words."""
    scores = {name: lexicons(name)[0].familiarity(text[:_SAMPLE]) for name in LANGUAGES}
    return max(scores, key=lambda name: (scores[name], name == usual))


@lru_cache(maxsize=4096)
def lexings(said: str, language: str) -> tuple[tuple[Word, ...], ...]:
    """By the whole list, and then by each part of it."""
    effort.spend(2 * len(said))
    return tuple(tuple(each.words(said)) for each in lexicons(language))


def words_of(said: str, language: str) -> tuple[Word, ...]:
    return lexings(said, language)[0]


@lru_cache(maxsize=4096)
def meanings_of(said: str, language: str) -> tuple[Meaning, ...]:
    """Those of a sentence's clauses; none unless all of it is understood."""
    whole, *parts = lexings(said, language)
    owners = (after for word, after in pairwise((*whole, Word("", {}))) if "KIND" in word.senses)
    if any("own" not in each.after for each in owners):
        parts.pop()  # without the monsters' words, a monster would pass for scenery
    tried = (
        parser().parse(each, "sentence") for each in (whole, *(it for it in parts if it != whole))
    )
    return _meanings(next(filter(None, tried), None))


@lru_cache(maxsize=4096)
def picked_from(said: str, language: str) -> tuple[Meaning, ...]:
    """What stands out in a sentence, such as a sum or a wound. The rest may say otherwise."""
    if whole := meanings_of(said, language):
        return whole
    words, found, start = words_of(said, language), list[Meaning](), 0
    while start < len(words):
        ends = range(min(start + _LONGEST_PICK, len(words)), start, -1)
        tried = ((end, parser().parse(words[start:end], "pick")) for end in ends)
        start, parts = next((each for each in tried if each[1]), (start + 1, None))
        found += _meanings(parts)
    return tuple(found)


def _meanings(parts: list[Any] | None) -> tuple[Meaning, ...]:
    return tuple(each for each in parts or () if isinstance(each, Meaning))
