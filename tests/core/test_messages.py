from fractions import Fraction

import msgspec
import pytest

from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.message import Term, Text, listed, percent, say, say_count


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (
            say("{Who} finds {gold} gold.", who=Term("Orc", "the"), gold=1200),
            "The Orc finds 1,200 gold.",
        ),
        (say("{who} speaks.", who="{odd} name"), "{odd} name speaks."),
        (say_count("{count} die", "{count} dice", 1), "1 die"),
        (say_count("{count} inch", "{count} inches", 1.5), "1.5 inches"),
        (
            listed([Term("Elf", "counted", 2), "", Term("Orc", "a"), "Odo"]),
            "two Elves, an Orc and Odo",
        ),
        (
            listed([Term("Borin's Armor", "the"), Term("Ox", "plural", plural="Oxen")], "or"),
            "Borin's Armor or Oxen",
        ),
        (
            listed(map(percent, (0, Fraction(1, 1000), Fraction(2, 3), 1)), " · "),
            "0% · under 1% · 67% · 100%",
        ),
    ],
)
def test_words_read_in_english_before_and_after_a_save(words, text):
    assert str(words) == text == str(msgspec.json.decode(msgspec.json.encode(words), type=Text))


class Card(msgspec.Struct):
    lines: tuple[Text, ...]
    more: "Card | None" = None


def test_all_the_words_in_a_struct_are_rendered():
    card = Card((say("Search"),), Card((Term("Orc", "a"), "Odo")))
    assert ENGLISH.rendered([card]) == [Card(("Search",), Card(("an Orc", "Odo")))]
