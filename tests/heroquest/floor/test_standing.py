"""Terrain that changes whoever stands on it."""

import pytest

from tests.heroquest.floor.laying import laid
from tests.heroquest.floor.test_checks import CHASM, found
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.rules.floor import footing

pytestmark = pytest.mark.rule("HQ-X-18")


def changing(by, **more):
    effects = [{"do": "modify", "stat": "defend", "by": by}]
    return {"abilities": [{"when": "always", "effects": effects, **more}]}


def defence(game, name):
    return figures.defend_dice(game.known, game[name])


def test_a_stat_is_changed_for_just_as_long_as_he_stands_there():
    game = laid("B....#", ".~", changing(2)).roll("33")
    assert defence(game, "barbarian") == 2
    assert defence(game.move((1, 0)), "barbarian") == 4
    assert defence(game.move((2, 0)), "barbarian") == 2
    text = game.known.catalogue.text(game.known.patches[0].entry)
    assert str(text) == "While a figure stands on it: The figure has 2 more Defend."


def test_it_changes_only_those_whom_it_affects_and_a_large_one_once():
    eel = {"kind": "orc", "large": True, "facing": "west"}
    for under in ("~..~", "~.~~"):
        game = laid("B.X..#", under, changing(1) | {"affects": "monsters"}, X=eel)
        assert (defence(game, "barbarian"), defence(game, "orc")) == (2, 3)


def test_what_weakens_is_no_place_to_stay():
    for by, unsafe in ((-1, 0b10), (1, 0)):
        game = laid("B....#", ".~", changing(by))
        assert footing.unsafe(game.known, footing.of(game.known, game["barbarian"])) == unsafe


def test_it_has_no_target_of_its_own():
    kind = {"id": "chasm"} | changing(1, target={"side": "foe", "all": True})
    assert "only whoever stands on it" in found(CHASM, terrain_kinds=[kind])
