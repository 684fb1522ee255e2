import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.heroquest.scenario.examples import FULL, changed
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest.scenario.outline import outline
from undercroft.games.heroquest.scenario.reader import read
from undercroft.games.heroquest.scenario.schema import Monster, Note
from undercroft.games.heroquest.scenario.writer import write


def test_a_monster_is_read_whole():
    assert read(FULL).monsters[1] == Monster(
        kind="orc", at=(8, 3), name="Grask", body=3, spells=("escape",), escape=(7, 7)
    )


def test_what_is_written_reads_back():
    quest = read(FULL)
    assert read(write(quest)) == quest


@settings(max_examples=60)
@given(
    st.text(st.sampled_from("a \n\r\t\"'\\#é\0\x7f\x1a\ufeff\u2028"), max_size=12), st.booleans()
)
def test_any_text_survives_writing(text, is_long):
    quest = replace(read(FULL), story=text, notes=(Note(text=text + "x" * 100 * is_long),))
    assert read(write(quest)) == quest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("reward = 40", 'Reward = "40"'),
        ('"chaos-warrior"', '"Chaos Warrior"'),
        ('"chaos-warrior"', '"dread_warrior"'),
        ('"north"', '"NORTH"'),
        ("reward = 40", "reward\xa0=\xa040"),
        ('["dagger"]', '"Dagger"'),
        ('"rooms_only"', '"Rooms only"'),
        ('target = "Grask"', 'target = "grask"'),
        ('"heroquest"', '"HeroQuest"'),
        ('"chaos-warrior"', '"chaos\u2013warrior"'),
        ('"Down you go."', "\u201cDown you go.\u201d"),
        ('"Well done."', "\u201c\u201d\u201d\nWell done.\u201d\u201d\u201d"),
        ('"Grask", body', "\u201eGrask\u201c, body"),
        ("open = true }", "\n    open = True,\n}"),
    ],
)
def test_other_spellings_mean_the_same(old, new):
    assert read(changed(old, new)) == read(FULL)


@pytest.mark.parametrize(
    ("old", "new", "where", "cause"),
    [
        ("version = 1\n", "", "version", "missing"),
        ("version = 1", "version = 3\nweather = 3", "version", "a newer Undercroft"),
        ('"gentle"', "gentle", "line 4, column 14", "quotes"),
        ("monsters =", "monstres =", "top of the file", "did you mean 'monsters'?"),
        ("body = 3", "body = 0", "monsters #2, body", "the least is 1"),
        ("body = 3", "body = 2.5", "monsters #2, body", "whole number"),
        ("reward = 40", "reward = 1.000", "reward", "found '1.000'"),
        ("reward = 40", f"reward = {10**12}", "reward", "the most is 1,000,000"),
        ('text = "Cold."', 'text = "Cold.", story = ""', "notes #2", "above the first [heading]"),
        ("[[4, 1]]", "[" * 101 + "]" * 101, "file", "the limit is 100"),
        ("at = [7, 1], ", "", "monsters #1, at", "missing"),
        ("at = [7, 1]", "at = [7]", "monsters #1, at", "2 values"),
        ("open = true", "open = 3", "doors #1, open", "true or false"),
        ("reward = 40", "reward = 40\nREWARD = 1", "reward", "twice"),
        ("reward", "a." * 60 + "b", "line 8", "too many parts"),
        ("[[4, 1]]", str([[4, 1]] * 80_000), "file", "more than 200,000"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_names_its_place_and_cause(old, new, where, cause):
    with pytest.raises(BadInput) as caught:
        read(changed(old, new))
    assert caught.value.problem.where == where
    assert cause in caught.value.problem.message


def test_mending_a_word_processors_quotes_leaves_those_inside_text():
    story = "\u201cTrue\u201d, he said,\xa0]"
    text = changed('"Down you go."', f'"{story}"').replace('"gentle"', "\u201cit's #1\u201d")
    assert (read(text).story, read(text).difficulty) == (story, "it's #1")


def test_words_with_commas_are_a_list():
    assert read(changed('["dagger"]', '"Dagger, helmet"')).monsters[0].items == ("dagger", "helmet")


def test_the_outline():
    assert outline(read(FULL)) == {
        "monsters": [
            {"kind": "chaos-warrior", "x": 7, "y": 1, "attack": 4, "defend": 4, "body": 3},
            {"kind": "orc", "x": 8, "y": 3, "name": "Grask", "attack": 3, "defend": 2, "body": 3},
        ],
        "more_monsters": [],
        "goals": [
            {"kind": kind}
            for kind in ("slay", "fetch", "rescue", "reach", "escape", "clear", "explore")
        ],
        "doors": [
            {"a": [4, 2], "b": [5, 2], "secret": False},
            {"a": [6, 3], "b": [6, 4], "secret": True},
        ],
    }
