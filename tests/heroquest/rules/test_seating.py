import pytest

from tests.heroquest.position import begin, quest

EMPTY = quest(starts=[{"squares": [(0, 0), (1, 0), (2, 0), (3, 0)]}])


@pytest.mark.rule("HQ-TURN-1")
@pytest.mark.parametrize("players", ["", "Ann"])
def test_the_bots_heroes_play_last_though_no_two_players_are_named(players):
    game = begin(EMPTY, bots="BE", players=players)
    played = [game.known.playing, *(game.end().known.playing for _ in range(4))]
    assert played == ["dwarf", "wizard", "barbarian", "elf", "dwarf"]
