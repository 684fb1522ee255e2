"""The treasure deck, its potions and the wandering monster."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.heroquest.position import BASE, door, position
from undercroft.games.heroquest.actions import Attack, Drink, SearchTreasure

rule = pytest.mark.rule
ROOM = SearchTreasure("K")


def left(game):
    return Counter(BASE.deck[number].id for number in game.known.deck)


def drawn(card, copies):
    """With an orc beside him, for whatever he has found."""
    game = position("oB", (9, 7), doors=[door((9, 7), (10, 7), open=True)])
    assert left(game)[card] == copies
    return game.do(ROOM, card)


@rule("HQ-DECK-1")
@pytest.mark.parametrize("gold", [15, 25, 35, 50])
def test_gold(gold):
    assert drawn(f"gold-{gold}", 2)["barbarian"].gold == gold


@rule("HQ-DECK-2", "HQ-END-1")
@pytest.mark.parametrize(("die", "body"), [("2", 6), ("6", 8)])
def test_a_potion_of_healing_restores_a_die(die, body):
    game = drawn("healing", 3)
    assert game.refusal(Drink("potion-of-healing")) == "HQ-END-1"
    game.hurt("barbarian", 4).do(Drink("potion-of-healing"), die)
    assert (game["barbarian"].body, game.items("barbarian")) == (body, ["broadsword"])


@rule("HQ-DECK-3", "HQ-FAQ-9")
def test_a_heroic_brew_gives_one_second_attack():
    blow = Attack("orc", weapon="broadsword")
    game = drawn("brew", 1).turn("barbarian").attack("orc", "WWW").do(Drink("heroic-brew"))
    game.turn("barbarian").attack("orc", "WWW").attack("orc", "WWW")
    assert game.refusal(blow) is not None
    assert game.turn("barbarian").attack("orc", "WWW").refusal(blow) == "HQ-FIGHT-7"


@rule("HQ-FAQ-9")
def test_a_second_attack_may_change_target_and_there_is_no_third():
    game = position("oBg").equip("barbarian", "heroic-brew", "heroic-brew")
    game.do(Drink("heroic-brew")).do(Drink("heroic-brew")).attack("orc", "WWW")
    assert game.attack("goblin", "KKK W").is_dead("goblin")
    assert game.refusal(Attack("orc", weapon="broadsword")) is not None


@rule("HQ-DECK-4")
def test_a_potion_of_strength_adds_two_dice_to_one_attack():
    game = drawn("strength", 1).do(Drink("potion-of-strength")).turn("barbarian")
    game.attack("orc", "WWWWW").turn("barbarian").attack("orc", "WWW")
    assert game.items("barbarian") == ["broadsword"]


@rule("HQ-DECK-5", "HQ-TURN-8")
def test_a_potion_of_defense_is_offered_when_skulls_show_and_adds_two_dice_once():
    game = drawn("defense", 1)
    for dice, answers in [
        ("WWW", []),
        ("KWW WW", ["no"]),
        ("KKK KWWW", ["potion-of-defense"]),
        ("KWW WW", []),
    ]:
        game.turn("master").attack("barbarian", dice, answers, by="orc")
    assert (game["barbarian"].body, game.items("barbarian")) == (8, ["broadsword"])


@rule("HQ-TURN-8")
def test_potions_of_defense_add_up():
    game = position("Bo", turn="master").equip("barbarian", *["potion-of-defense"] * 2)
    game.attack("barbarian", "KKK KKKWWW", ["potion-of-defense"] * 2, by="orc")
    assert game["barbarian"].body == 8


@rule("HQ-DECK-6", "HQ-LOOT-4")
@pytest.mark.parametrize("card", ["arrow", "pit"])
def test_a_hazard_costs_a_body_point_and_the_turn(card):
    game = drawn(card, 2)
    assert (game["barbarian"].body, game.known.playing, game.known.traps) == (7, "master", [])


@rule("HQ-DECK-7", "HQ-DECK-8", "HQ-EX-16")
def test_hazards_and_monsters_go_back_and_good_cards_stay_out():
    def peril(game):
        cards = left(game)
        return Fraction(cards["arrow"] + cards["pit"] + cards["wandering"], cards.total())

    game = position("BDEW ....")
    assert (left(game)["wandering"], peril(game)) == (6, Fraction(5, 12))
    for card in ("brew", "gold-15", "gold-15", "healing"):
        game.do(ROOM, card).end()
    assert (left(game)["brew"], left(game)["gold-15"], peril(game)) == (0, 0, Fraction(1, 2))
    game = position("BD ..").do(ROOM, "arrow").do(ROOM, "wandering WWW", [(12, 7)])
    assert left(game).total() == 24


@rule("HQ-DECK-7", "HQ-DECK-9", "HQ-LOOT-4")
def test_the_wandering_monster_attacks_at_once_and_stays():
    game = position("B. ..", wandering="fimir").do(ROOM, "wandering KKW WB", [(10, 8)])
    assert (game.last.questions[0][0], game.offered()) == ("master", {(11, 7), (10, 8)})
    assert (game.where("fimir"), game["barbarian"].body) == ((10, 8), 7)
    assert game.roll("11").end().refusal(Attack("barbarian", "fimir")) is None


@rule("HQ-DECK-9")
def test_with_no_square_beside_him_it_comes_as_near_as_it_can_and_waits():
    game = position("BD E#").do(ROOM, "wandering", [(12, 7)])
    assert (game.offered(), game["barbarian"].body) == ({(12, 7), (10, 9)}, 8)
    assert game.known.playing == "barbarian"


@rule("HQ-DECK-9")
def test_it_prefers_the_searcher_s_own_room():
    game = position("B. E.", doors=[door((9, 7), (10, 7), open=True)])
    assert game.do(ROOM, "wandering WWW").where("orc") == (11, 7)


@rule("HQ-DECK-9")
def test_each_wandering_monster_is_a_new_one():
    game = position("B. E.", wandering={"kind": "orc", "body": 2, "gold": 5})
    game.do(ROOM, "wandering WWW").turn("barbarian").attack("orc", "KKK WW").end()
    game.do(ROOM, "wandering WWW", [(11, 8)])
    assert (game.is_dead("orc"), game["orc 2"].body) == (True, 2)
