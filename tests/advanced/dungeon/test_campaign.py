"""The party, carried from one quest to the next."""

import json

import pytest

from tests.advanced.position import QUIET, begin, position
from undercroft.core.files.problems import BadInput
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.campaign import carry

rule = pytest.mark.rule
NO_EVENT = "6,6"


def win(game=None):
    """Each Hero brings home 200 crowns."""
    game = game or position("<.HC ..D.", levels=1, reward=200)
    game.feature("chest").prize = True
    game.do(do.OpenChest("H", "chest"), f"5 4 {QUIET}").afflict("H", "lost-hand", "sickened")
    return carry(game.hurt("H", 1).do(do.TakeStairs("H", "stairs-out")).state)


def give_up(game):
    return carry(game.do(do.Concede()).state)


@rule("AHQ-TOWN-1", "AHQ-HEN-4")
def test_victors_begin_the_next_quest_in_town_with_a_further_fate_point():
    game = begin("HD", NO_EVENT, party=win())
    hero = game["H"]
    assert (game.known.phase, hero.fate, hero.wounds, hero.gold) == ("town", 3, 4, 200 - 30)
    assert [effect.status for effect in hero.lastings] == ["lost-hand"]
    assert hero.gear == {"sword": 1, "chain": 1, "shield": 1, "greek-fire": 2}
    assert [model.seat for model in game.known.party[2:]] == ["hero-1", "hero-2"]
    assert len(game.end().known.dungeon.tiles) == 4


@rule("AHQ-TOWN-1")
def test_the_fate_point_goes_to_those_who_won_even_if_they_then_rest():
    game = begin("HE", NO_EVENT, party=win())
    assert (game["H"].fate, game["E"].fate) == (3, 2)
    game = begin("HDE", NO_EVENT, party=give_up(game))
    assert [game[who].fate for who in "HDE"] == [3, 3, 2]


@rule("AHQ-TOWN-1")
def test_one_who_sat_a_quest_out_gains_nothing_from_it():
    game = position("<.HC ....", levels=1)
    game.known.resting = [begin("E")["E"]]
    game = begin("HE", NO_EVENT, party=win(game))
    assert (game["H"].fate, game["E"].fate) == (3, 2)


def test_those_who_give_up_keep_their_gold_and_those_who_fall_leave_nobody():
    game = position("H.")
    game["H"].gold, game["H"].stored = 30, 100
    assert begin("H", NO_EVENT, party=give_up(game))["H"].gold == 130 - 20
    assert carry(position("H.").do(do.Abandon("H")).state) == ""


def test_a_dead_heros_seat_is_filled_when_no_living_one_comes_with_him():
    game = begin("D", party=give_up(position("HD").do(do.Abandon("D"))))
    assert (game.known.outcome, game["D"].wounds, game.known.phase) == (None, 4, "heroes")


@pytest.mark.parametrize(
    "change",
    [
        {"gear": {"spoon": 1}},
        {"stats": {"ws": 3}},
        {"wielding": "spoon"},
        {"kind": "ogre"},
        {"role": "follower"},
        {"id": "hero-2", "seat": "hero-2"},
        {"wounds": "many"},
    ],
)
def test_a_damaged_party_is_refused(change):
    party = json.loads(win())
    party["models"][0] |= change
    with pytest.raises(BadInput, match="damaged"):
        begin("HD", NO_EVENT, party=json.dumps(party))


def test_a_newer_party_is_named_as_such_whatever_its_shape():
    with pytest.raises(BadInput, match="newer"):
        begin(party='{"version": 3, "models": {}}')
