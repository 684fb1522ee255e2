import pytest

from tests.advanced.base import PRIZE
from tests.advanced.position import QUIET, begin, position, square
from undercroft.games.advanced import actions as do
from undercroft.space.window import STRIDE

rule = pytest.mark.rule
DOWN, OUT = do.TakeStairs("H", "stairs-down"), do.TakeStairs("H", "stairs-out")
NO_EVENT = "6,6"


def depth(game):
    return game.known.dungeon.level(game["H"].at).depth


@rule("AHQ-GEN-13", "AHQ-GEN-15")
def test_the_party_takes_stairs_together_in_an_unbroken_chain():
    assert position(">.H.D .....").refusal(DOWN) == "AHQ-GEN-13"
    assert position(">..HD .....").refusal(DOWN) == "AHQ-GEN-13"
    game = position(">.HDE .....").do(DOWN)
    assert depth(game) == 2
    assert all(hero.at in game.feature("stairs-out").area for hero in game.known.heroes)


@rule("AHQ-GEN-13")
def test_the_knocked_out_come_along_only_from_the_chain():
    game = position(">.HD.E ......").hurt("D", 0).hurt("E", 0).do(DOWN)
    assert (game.is_dead("D"), game.is_dead("E")) == (False, True)


@rule("AHQ-GEN-13", "AHQ-GEN-15")
def test_all_stairs_down_lead_to_one_start_and_stairs_out_to_the_last_taken():
    game = position(">.H..>. .......")
    first, second = game.features("stairs-down")
    start = game.do(do.TakeStairs("H", first.id))["H"].at
    assert game.do(OUT)["H"].at in first.area
    assert game.put("H", (5, 0)).do(do.TakeStairs("H", second.id))["H"].at == start
    assert game.do(OUT)["H"].at in second.area


@rule("AHQ-GEN-12")
def test_the_standard_dungeon_has_three_levels_each_begun_alike():
    game = begin("H")
    for _ in range(2):
        game.add("stairs-down", game["H"].at - 4 * STRIDE).put("H", game.feature("stairs-down").at)
        game.do(DOWN)
    assert (depth(game), game.known.depth) == (3, 3)
    assert [len(level.tiles) for level in game.known.dungeon.levels] == [4, 4, 4]


def with_treasure(drawing, who="H"):
    game = position(drawing, levels=1)
    game.feature("chest").prize = True
    return game.do(do.OpenChest(who, "chest"), f"5 5 {QUIET}")


@rule("AHQ-GEN-12", "AHQ-GEN-13")
def test_carrying_the_treasure_out_wins_and_leaving_without_it_ends_the_expedition():
    game = with_treasure("<.HC ....")
    assert not game.known.outcome
    assert game.do(OUT).known.outcome.winner == "heroes"
    game = position("<.H ...").do(OUT, NO_EVENT)
    assert (game.known.outcome, game.known.phase) == (None, "town")


@rule("AHQ-GEN-16")
def test_treasure_that_would_be_lost_returns_to_its_chest():
    game = with_treasure("<.H..DC .......", "D").put("D", (4, 1)).do(do.Abandon("D"))
    (pile,) = game.known.piles
    assert (pile.at, pile.gear) == (square((6, 0)), {PRIZE: 1})
    game.move("H", (5, 0)).do(do.PickUp("H", pile.id)).move("H", (2, 0))
    assert game.do(OUT).known.outcome.winner == "heroes"
