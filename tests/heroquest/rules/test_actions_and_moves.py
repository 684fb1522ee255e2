"""What each action costs of the turn."""

import pytest

from tests.heroquest.position import position
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import searching

rule = pytest.mark.rule


def search_for_treasure(game, card="gold-35"):
    area = next(iter(searching.search_areas(game.known, game.known.hero_playing)))
    return game.do(do.SearchTreasure(area), card)


DEEDS = {
    "treasure": search_for_treasure,
    "traps": lambda game: game.do(do.SearchTraps()),
    "doors": lambda game: game.do(do.SearchDoors()),
    "spell": lambda game: game.cast("rock-skin", "elf"),
}


@rule("HQ-TURN-4", "HQ-TURN-6")
@pytest.mark.parametrize("deed", DEEDS)
def test_every_action_forfeits_the_movement_that_is_left(deed):
    game = position("E.. ...").roll("23").move((11, 7))
    DEEDS[deed](game)
    assert game.told(ev.MovementLost) == [ev.MovementLost(game["elf"].who, 4)]
    assert game.refusal(do.Move((12, 7))) == "HQ-TURN-4"
    assert game.refusal(do.SearchTraps()) == "HQ-TURN-6"
