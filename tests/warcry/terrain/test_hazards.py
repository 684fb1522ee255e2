"""What a move costs when it meets more than one hazard."""

import pytest

from tests.warcry.position import PIT, fighter, position
from undercroft.games.warcry import events as ev

FAR = (28, 20)
rule = pytest.mark.rule


@rule("WC-FEA-2", "WC-TER-2")
def test_the_caskets_curse_one_who_jumps_to_them_after_the_impact():
    game = position(a=(15, 6), x=FAR, pits=[PIT], features=[("caskets", (21, 5, 23, 7))])
    game.move("a", (20, 6), "2 1 4")
    assert (game.rolled(), game["a"].damage) == (["impact", "caskets", "harm"], 1 + 4)


@rule("WC-PIT-3", "WC-OBJ-4")
def test_a_flier_who_carries_treasure_must_jump_a_pit_and_suffers_the_impact():
    def crossing(dice, **fields):
        game = position(a=fighter((15, 6), "fly", move=7, **fields), x=FAR, pits=[PIT])
        return game.move("a", (20, 6), dice).told(ev.Moved)[0].how, game["a"].damage

    assert crossing("") == ("fly", 0)
    assert crossing("1", carrying=True) == ("jump", 3)
