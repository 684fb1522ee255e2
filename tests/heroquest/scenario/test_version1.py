"""Quests of version 1, whose triggers had steps."""

from pathlib import Path

import msgspec
import pytest

from tests.heroquest.position import begin
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.scenario.reader import read
from undercroft.games.heroquest.scenario.writer import write

MANUAL = Path(__file__).parents[2] / "fixtures" / "manual-1"
HEAD = 'game = "heroquest"\nname = "Q"\npieces = [{ kind = "stairs", at = [1, 1] }]\n'
HEAD += 'goals = [{ kind = "explore" }]\ndoors = [{ a = [4, 2], b = [5, 2] }]\n'


def old(steps, more=""):
    return read(f'version = 1\n{HEAD}triggers = [{{ when = "start", {more} then = [{steps}] }}]')


def new(effects):
    return read(f'version = 2\n{HEAD}triggers = [{{ when = "start", effects = [{effects}] }}]')


@pytest.mark.parametrize("file", sorted(MANUAL.iterdir()), ids=lambda file: file.stem)
def test_the_first_manuals_examples_are_sound_and_are_written_as_version_2(file):
    quest = read(file.read_text("utf-8"))
    assert check(quest) == []
    assert write(quest).startswith("version = 2\n") and read(write(quest)) == quest


def test_the_first_manuals_triggers_play():
    game = begin(read((MANUAL / "sextons-gong.toml").read_text("utf-8")), "B")
    assert game.do(do.SearchTreasure("A")).items("barbarian") == ["broadsword", "crank"]
    game.turn("barbarian").roll("66").move((4, 2)).do(do.Open((4, 2), (5, 2)))
    assert game.move((5, 2), "4", ["yes"]).known.goals[0].status == "met"


@pytest.mark.parametrize(
    ("step", "effects"),
    [
        ('{ dice = 2, who = "Party" }', '{ do = "damage", dice = 2, on = "party" }'),
        ('{ charm = "swift", who = "target" }', '{ do = "status", id = "swift", on = "Target" }'),
        ('{ end = "lose" }, { end_turn = true }', '{ do = "lose" }, { do = "end-turn" }'),
        ('{ then = [{ set = "A", to = 0 }, {}] }', '{ do = "set", flag = "a", to = 0 }'),
        ('{ monster = { kind = "Creelback" } }', '{ do = "monster", kind = "fimir" }'),
        (
            "{ if = [{ roll = 6 }], gold = 5, else = [{ card = true }] }",
            '{ do = "if", if = [{ roll = 6 }], then = [{ do = "gold", amount = 5 }], '
            'else = [{ do = "card" }] }',
        ),
        (
            '{ menu = "?", options = [{ label = "A", then = [{ leave = true }] }] }',
            '{ do = "choose", text = "?", options = [{ label = "A", then = [{ do = "leave" }] }] }',
        ),
    ],
)
def test_a_step_becomes_its_effects(step, effects):
    assert old(step) == new(effects)


def test_a_half_made_draft_loses_nothing_and_is_still_not_playable():
    draft = old('{ yes = [{ say = "Kept." }] }, { gold = 1, else = [{ say = "And this." }] }')
    assert [(each.where, each.message) for each in check(draft)] == [
        ("triggers #1, then #1, yes", "yes goes only with ask"),
        ("triggers #1, then #2, else", "else needs an if; a question has yes and no"),
    ]
    saved = write(draft)
    assert "Kept." in saved and "And this." in saved
    assert [each.where for each in check(read(saved))] == [
        "triggers #1, effects #1",
        "triggers #1, effects #2, if",
    ]


def test_an_error_is_placed_as_its_author_wrote_it_in_either_version():
    steps = '{ then = [{ say = "A" }, { if = [{ roll = 6 }], ask = "?", no = [{ give = "x" }] }] }'
    (problem,) = check(quest := old(steps))
    assert problem.where == "triggers #1, then #1, then #2, no #1, give"
    (problem,) = check(read(write(quest)))
    assert problem.where == "triggers #1, effects #2, then #1, no #1, item"
    (problem,) = check(old("{ gold = 1 }", 'name = "Elf",'))[:1]
    assert (problem.where, problem.message) == ("triggers #1, name", 'when = "start" takes no name')


def test_mixing_the_versions_is_explained():
    with pytest.raises(BadInput, match="effects are of version 2"):
        read(f'version = 1\n{HEAD}triggers = [{{ when = "start", effects = [] }}]')
    with pytest.raises(BadInput, match="then is of version 1"):
        read(f'version = 2\n{HEAD}triggers = [{{ when = "start", then = [] }}]')
    named = read(f'version = 2\n{HEAD}triggers = [{{ when = "death", name = "Orc" }}]')
    assert "whom it waits for is its figure" in check(named)[0].message


def test_a_quest_is_stored_without_how_it_was_written():
    quest = old('{ say = "A" }')
    assert msgspec.json.encode(quest) == msgspec.json.encode(new('{ do = "say", text = "A" }'))
