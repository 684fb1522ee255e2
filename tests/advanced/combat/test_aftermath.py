"""The End phase, after a victory and after an escape."""

import pytest

from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

rule = pytest.mark.rule


def behind_a_door(drawing="DH+..w"):
    """One more unseen phase is an escape."""
    return position(drawing, master=True).next_turn()


@rule("AHQ-COM-5")
def test_the_party_chooses_its_leader_after_an_escape_too():
    game = behind_a_door().next_turn(answers=["D"])
    assert game.told(ev.CombatEnded) == [ev.CombatEnded(escaped=True)]
    assert game.known.leader == game["D"].id
    assert game.told(ev.Did) == [ev.Did(game["D"].who, "leads")]
    game = position(">.HD...w ........").do(do.TakeStairs("H", "stairs-down"), answers=["D"])
    assert game.known.leader == game["D"].id
