"""Actions that name the wrong thing."""

import pytest

from tests.heroquest.position import position
from undercroft.games.heroquest.actions import Attack, Drink, Give, Move, Use

rule = pytest.mark.rule


@rule("HQ-MOVE-1", "HQ-MAP-2")
def test_a_move_follows_the_roll_and_goes_somewhere_on_the_board():
    game = position("B.")
    assert game.refusal(Move((1, 0))) == game.roll("11").refusal(Move((0, 0))) == "HQ-MOVE-1"
    assert game.refusal(Move((1, 0), path=(-1, (1, 0)))) == "HQ-MAP-2"


@rule("HQ-MOVE-2")
def test_a_named_path_does_not_lead_over_a_monster():
    game = position("Bo.").roll("11")
    assert game.refusal(Move((2, 0), path=((1, 0), (2, 0)))) == "HQ-MOVE-2"


@rule("HQ-MON-1")
def test_a_monster_has_no_weapon_to_name_or_to_throw():
    game = position("Bo", turn="master")
    assert game.refusal(Attack("barbarian", "orc")) is None
    assert game.refusal(Attack("barbarian", "orc", "battle-axe")) == "HQ-MON-1"
    assert game.refusal(Attack("barbarian", "orc", thrown=True)) == "HQ-MON-1"


@rule("HQ-TURN-8", "HQ-TURN-9", "HQ-GEAR-2")
def test_he_drinks_uses_and_gives_only_what_and_to_whom_he_can():
    game = position("Bo")
    for item in ("broadsword", "potion-of-strength"):
        assert game.refusal(Drink(item)) == "HQ-TURN-8"
        assert game.refusal(Use(item)) == "HQ-GEAR-2"
    assert position("B").refusal(Give("barbarian", "broadsword")) == "HQ-TURN-9"
