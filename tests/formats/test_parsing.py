"""Words and parsing, with a word list and a grammar that belong to no game."""

from random import Random

import pytest

from tests.formats.drawing import STAIRS, icon, imported
from undercroft.formats.notes import language
from undercroft.formats.notes.wording import sentences
from undercroft.formats.parsing import effort
from undercroft.formats.parsing.lexicon import Lexicon
from undercroft.formats.parsing.parser import Parser, Unclear

LEXICON = Lexicon(
    [
        {
            "language": {"endings": ["s", "ing>e"], "compounds": ["FRUIT"]},
            "TAKE": "take, pick up",
            "AND": "and",
            "SILENT": {"the": "the", "a": "a"},
            "NUMBER": {"2": "two", "20": "twenty", "5": "five", "100": "hundred"},
            "FRUIT": {"apple": "apple", "orange": "orange"},
            "COLOUR": {"orange": "orange"},
        }
    ]
)


def fruit(parts):
    if parts.number() == 0:
        raise Unclear
    return parts.number(), parts.value("COLOUR"), parts.value("FRUIT")


def is_fruit(part):
    return type(part) is tuple


GRAMMAR = "order: TAKE fruit (AND fruit)*\nfruit: NUMBER? COLOUR? FRUIT\nheap: heap heap | FRUIT"
PARSER = Parser(
    GRAMMAR,
    ["order", "heap"],
    {"fruit": fruit, "order": lambda parts: [*filter(is_fruit, parts.items)]},
)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Take the apple.", [(1, "", "apple")]),
        ("PICK UP 1,200 APPLES", [(1200, "", "apple")]),
        ("taking an\u2026", None),
        ("take a orange orange and two oranges", [(1, "orange", "orange"), (2, "", "orange")]),
        ("take two hundred and twenty-five apples", [(225, "", "apple")]),
        ("take \u201cthe\u201d ap- ple", [(1, "", "apple")]),
        ("take 3 ornages", [(3, "", "orange")]),
        ("take the crabapple", [(1, "", "apple")]),
        ("take 0 apples", None),
        ("take the apple quietly", None),
        ("take", None),
    ],
)
def test_a_text_is_read_whole_or_not_at_all(text, meant):
    assert PARSER.parse(LEXICON.words(text), "order") == meant


def test_endless_ambiguity_is_given_up():
    assert len(PARSER.parse(LEXICON.words("apple " * 8), "heap")) == 8
    assert PARSER.parse(LEXICON.words("apple " * 75), "heap") is None


def test_a_file_that_takes_too_much_keeps_its_notes_as_text(monkeypatch):
    def quest(gold):
        return imported(STAIRS, icon("LetterA", 4, 4), notes=[f"A  The chest holds {gold} gold."])[
            0
        ]

    assert quest(4021).treasure
    monkeypatch.setattr(effort, "MOST", 10)
    assert (quest(4022).treasure, [each.manual for each in quest(4023).notes]) == ((), [True])


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Der Ork ist Grask. Er greift mit 5 Würfeln an.", {"name": "Grask", "attack": 5}),
        ("Der Ork kennt die Zauber Furcht und Schlaf.", {"spells": ("fear", "sleep")}),
        ("Der Ork darf zweimal pro Runde angreifen.", {"attacks": 2}),
    ],
)
def test_a_monster_is_read_in_german(text, changes):
    board = STAIRS, icon("LetterA", 7, 3), icon("Orc", 8, 3)
    (orc,) = imported(*board, notes=[f"A  {text}"])[0].monsters
    assert {key: getattr(orc, key) for key in changes} == changes


@pytest.mark.parametrize(
    ("text", "usual", "found"),
    [
        ("Im Schrank liegt ein Helm.", "en", "de"),
        ("A helmet lies in the cupboard.", "de", "en"),
        ("Gold", "de", "de"),
    ],
)
def test_a_text_tells_its_language(text, usual, found):
    assert sentences(text, usual)[0].language == found


@pytest.mark.parametrize("name", language.LANGUAGES)
def test_any_jumble_of_listed_words_is_read_or_left(name):
    rng, words = Random(name), language.lexicons(name)[0].spellings
    odd = ["0", "7", "999999999999", "A", '"', "(", "\u0130", "\u00df", "\u0663", "\u00b2", "'s"]
    texts = [" ".join(rng.choices([*words, *odd * 40], k=rng.randint(1, 4))) for _ in range(400)]
    assert any([language.picked_from(text, name) for text in texts])  # noqa: C419
