"""At 0 Body."""

import pytest

from tests.heroquest.position import Script, caster, door, position
from undercroft.games.heroquest.actions import Drink, EndTurn, Open, PickUp, SearchTreasure
from undercroft.games.heroquest.events import Died
from undercroft.games.heroquest.rules import wounds

rule = pytest.mark.rule


def dying(drawing, *items, **more):
    return position(drawing, turn="master", **more).hurt("wizard", 1).equip("wizard", *items)


@rule("HQ-END-1", "HQ-END-2", "HQ-EX-17")
def test_his_own_potion_saves_him_counting_from_zero():
    game = dying("Wo", "potion-of-healing")
    game.attack("wizard", "KKK KK 3", ["drink:potion-of-healing"], by="orc")
    assert (game["wizard"].body, game.items("wizard")) == (3, ["dagger"])


@rule("HQ-END-1", "HQ-END-2", "HQ-EX-17")
def test_neither_his_spell_out_of_turn_nor_another_s_potion_does():
    game = dying("BWo").equip("barbarian", "potion-of-healing")
    assert game.attack("wizard", "KWW KK", by="orc").is_dead("wizard")
    assert game.told(Died)[0].hindrance == "too-late"
    game, table = position("BW").hurt("wizard", 1), Script()
    wounds.wound(game.state, table, game["wizard"], 1, "HQ-QUEST-5")  # before anybody has acted
    assert game.is_dead("wizard")


@rule("HQ-END-1")
def test_he_may_decline():
    game = dying("BWo", "potion-of-healing").attack("wizard", "KWW KK", ["no"], by="orc")
    assert game.is_dead("wizard")


@rule("HQ-END-1", "HQ-END-2")
def test_his_spell_saves_him_in_his_own_turn_if_he_has_not_acted():
    game = position("Ep").hurt("elf", 1).roll("11").move((1, 0), answers=["cast:heal-body"])
    assert (game["elf"].body, "heal-body" in game["elf"].spells) == (4, False)
    assert position("E .").hurt("elf", 1).do(SearchTreasure("K"), "arrow").is_dead("elf")


@rule("HQ-CAST-5")
def test_the_helpless_cannot_save_themselves():
    game = dying("XWo", "potion-of-healing", X=caster("sleep"))
    game.cast("sleep", "wizard", "111111", by="Vex").attack("wizard", "KWW", by="orc")
    assert game.is_dead("wizard") and game.told(Died)[0].hindrance == "helpless"


@rule("HQ-END-3")
def test_the_dead_are_out_and_a_hero_in_the_area_picks_up_their_goods():
    game = dying("B...Wo", "potion-of-strength")
    game["wizard"].gold = 30
    game.attack("wizard", "KWW KK", by="orc").end().do(PickUp(game.known.piles[0].id))
    assert game.items("barbarian") == ["broadsword", "dagger", "potion-of-strength"]
    assert game["barbarian"].gold == 30
    assert game.refusal(EndTurn(), "wizard") == "HQ-TURN-1"
    assert game.refusal(Drink("potion-of-strength"), "wizard") == "HQ-END-3"
    assert game.end().known.playing == "master"


@rule("HQ-END-3")
def test_the_goods_are_out_of_reach_from_another_area():
    game = dying(".B..Wo").attack("wizard", "KWW KK", by="orc").end()
    assert game.roll("11").move((0, 1)).refusal(PickUp(game.known.piles[0].id)) == "HQ-END-3"


@rule("HQ-END-3")
def test_with_nobody_there_the_goods_are_lost():
    game = position("BWo", (4, 1), doors=[door((4, 1), (5, 1))]).hurt("wizard", 1)
    game.do(Open((4, 1), (5, 1))).turn("master").attack("wizard", "KWW KK", by="orc")
    assert (game.known.piles, game.hidden.secrets[game["orc"].id].items) == ([], [])
