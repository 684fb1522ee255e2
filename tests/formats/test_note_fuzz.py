"""Sentences drawn from the grammar itself, so that every builder meets what it did not expect."""

import os
from collections import defaultdict
from functools import cache
from random import Random

import pytest

from tests.formats.drawing import STAIRS, icon, imported
from undercroft.formats.notes import language

QUESTS = int(os.environ.get("UNDERCROFT_EXAMPLES", 12))
UNLISTED = {
    "NUMBER": ["0", "1", "2", "2", "3", "6", "25", "999999999"],
    "LETTER": ['"A"', '"B"', '"X"'],
    "OTHER": ["plonk"],
    "NAME": ["Grask"],
    "CAPITAL": ["Grask"],
}
BOARD = [
    STAIRS,
    icon("Door", 5, 3, "rightward"),
    icon("SecretDoor", 7, 5),
    icon("TreasureChest", 9, 2),
    icon("Orc", 8, 3),
    icon("FallingRock", 7, 4),
    *(icon("LetterA", 7, 3), icon("LetterB", 5, 3), icon("LetterX", 7, 7)),
]


@cache
def grammar():
    rules = defaultdict(list)
    for rule in language.parser().rules:
        rules[rule.origin.name].append(rule.expansion)
    return rules


@cache
def phrases(name):
    found = defaultdict(list, UNLISTED)
    for listed in language.lists(name).values():
        for terminal, given in listed.items():
            values = given.values() if isinstance(given, dict) else [given]
            for each in values if terminal not in ("language", "NUMBER") else ():
                found[terminal] += each if isinstance(each, list) else each.split(",")
    return found


def drawn(symbol, rng, name, depth=0):
    options = grammar()[symbol]
    expansion = min(rng.choices(options, k=1 + depth // 2), key=len) if depth < 30 else ()
    return " ".join(
        rng.choice(phrases(name)[each.name] or [""]).strip()
        if each.is_term
        else drawn(each.name, rng, name, depth + 1)
        for each in expansion
    )


@pytest.mark.parametrize("name", language.LANGUAGES)
def test_whatever_the_grammar_allows_imports_as_a_sound_quest(name):
    rng, played = Random(name), 0

    def text():
        sentences = (drawn(rng.choice(["clause", "sentence"]), rng, name) for _ in range(4))
        return ". ".join(sentences).replace("&", "&amp;")

    for _ in range(QUESTS):
        quest, _ = imported(*BOARD, notes=[f"{head}  {text()}" for head in " ABX"], speech=text())
        played += any(note.when == "never" and not note.manual for note in quest.notes)
    assert played
