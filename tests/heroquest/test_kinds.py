"""Our own creatures, and the quests that call them by a piece of the box."""

import pytest

from tests.heroquest.position import position
from undercroft.core.screen.message import Term
from undercroft.games.heroquest import kinds
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario.library import built_in
from undercroft.games.heroquest.scenario.reader import read


@pytest.mark.parametrize(
    ("story", "names"),
    [
        ("", ["Creelback", "Knell Knight"]),
        ("Two FIMIRS guard the door.", ["Creelback (Fimir)", "Knell Knight"]),
        (
            "Abominations, and a Chaos-Warrior!",
            ["Creelback (Abomination)", "Knell Knight (Chaos Warrior)"],
        ),
    ],
)
def test_a_figure_also_bears_the_name_that_the_quest_uses(story, names):
    game = position("B.fc", story=story)
    assert [game["fimir"].name, game["chaos-warrior"].name] == names


@pytest.mark.parametrize("name", ["Fimir", "creelback"])
def test_a_trigger_finds_a_monster_by_either_name(name):
    trigger = {"when": "death", "name": name, "then": [{"gold": 5}]}
    game = position("Bf", triggers=[trigger]).attack("fimir", "KKK WWW")
    assert game["barbarian"].gold == 5


def test_the_piece_is_named_unless_the_figure_says_it():
    fimir, orc = map(Catalogue.of().monsters.get, ("fimir", "orc"))
    assert str(kinds.piece(fimir, "Old Gulper")) == "Fimir or Abomination"
    assert kinds.piece(fimir, "Creelback (Fimir)") == kinds.piece(orc, "Orc") == ""
    assert str(Term("Creelback (Fimir)", "counted", 2)) == "two Creelbacks (Fimir)"


def test_our_name_serves_as_a_kind_unless_a_breed_has_it():
    text = 'version = 1\ngame = "heroquest"\nname = "Q"\nwandering = "Knell Knight"\n'
    assert read(text).wandering == "chaos-warrior"
    assert (
        read(text + 'breeds = [{ id = "knell-knight", kind = "orc" }]').wandering == "knell-knight"
    )


def test_no_built_in_quest_speaks_of_a_piece():
    assert not any(map(kinds.names_in, built_in().values()))


def test_a_monster_saved_under_its_old_name_is_counted_with_the_new():
    trigger = {"when": "death", "name": "Fimir", "then": [{"gold": 5}]}
    game = position("fBf", triggers=[trigger])
    old, new = game.known.monsters
    old.name = "Fimir"
    assert game.attack(new.id, "KKK WWW")["barbarian"].gold == 0
    assert game.turn("barbarian").attack(old.id, "KKK WWW")["barbarian"].gold == 5
