from fractions import Fraction

import msgspec
import pytest
from babel.messages import Catalog

from undercroft.core.engine.table import Question
from undercroft.core.match.attempt import Answered, Asked, Attempt, Misfit
from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.message import (
    Message,
    Term,
    Text,
    listed,
    percent,
    say,
    say_count,
    written,
)
from undercroft.draw.templates import templates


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


def test_a_name_takes_the_article_unless_it_has_its_own():
    for name in ("Lost Relic", "Theurgist Staff"):
        assert str(Term(name, "the")) == f"the {name}"
    for name in ("The Black Book", "a rusty key", "Borin's Armor", "Thieves\u2019 Seal"):
        assert str(Term(name, "the")) == name


class Card(msgspec.Struct):
    lines: tuple[Text, ...]
    more: "Card | None" = None


def test_all_the_words_in_a_struct_are_rendered():
    card = Card((say("Search"),), Card((Term("Orc", "a"), "Odo")))
    assert ENGLISH.rendered([card]) == [Card(("Search",), Card(("an Orc", "Odo")))]


def test_a_translation_chooses_its_own_order_and_plurals():
    catalog = Catalog("pl", fuzzy=False)
    catalog.add(
        ("{count} die", "{count} dice"), ("{count} kość", "{count} kości", "{count} kostek")
    )
    catalog.add("{Who} rolls {dice}.", "{Dice}: {who}.")
    catalog.add("the Orc", "ork", context="pack")
    polish = Language("pl", catalog)
    rolls = say("{Who} rolls {dice}.", who=listed([Term("Orc", "the"), "Odo"]))
    said = [rolls.given(dice=say_count("{count} die", "{count} dice", n)) for n in (1, 2, 5)]
    assert polish.rendered([*said, say("Search")]) == [
        *("1 kość: ork i Odo.", "2 kości: ork i Odo.", "5 kostek: ork i Odo.", "Search")
    ]


def test_a_message_from_a_damaged_save_is_still_only_short_text():
    assert str(Message("{who.id} {gone} {who:>9}", (("who", "Odo"),), "more")) == "more"
    assert str(say("{who.id} {gone} {who:>9}", who="Odo")) == "{who.id} {gone} {who:>9}"
    nested = say("Ha")
    for _ in range(20):
        nested = say("{more}" * 10, more=nested)
    assert len(str(nested)) == 50_000


def test_a_template_escapes_all_of_a_message_but_its_markup():
    page = templates("undercroft.draw").from_string(
        '{% set link %}<a>{{ name }}</a>{% endset %}{{ say("{a}, {b}", a=link, b=written(name)) }}'
        ' {{ say("{a}", a=name) }}'
    )
    assert page.render(name="<i>") == "<a>&lt;i&gt;</a>, &lt;i&gt; &lt;i&gt;"


def test_a_saved_answer_still_fits_a_question_that_is_now_put_in_other_words():
    then = Question("toll", "", ("pay", "no"), text="Pay the toll?")
    table = Attempt(
        seed=0,
        rolled={},
        is_real=lambda _: False,
        entered={},
        answers=[Answered(Asked("elf", then), "pay")] * 2,
        unasked=lambda *_: None,
    )
    assert table.ask("elf", msgspec.structs.replace(then, text=written("A toll?"))) == "pay"
    with pytest.raises(Misfit):
        table.ask("elf", msgspec.structs.replace(then, amount=5))
