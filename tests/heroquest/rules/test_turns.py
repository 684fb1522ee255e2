"""The order of play, and the two phases of a turn."""

import pytest

from tests.heroquest.position import begin, position, quest
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import (
    Attack,
    Cast,
    Disarm,
    Drink,
    EndTurn,
    Give,
    Move,
    PickUp,
    RollMove,
    SearchDoors,
    SearchTraps,
    SearchTreasure,
)

GUARDED = quest(pieces=[{"kind": "stairs", "at": (1, 1)}], monsters=[{"kind": "orc", "at": (4, 3)}])
BLOW = Attack("orc", weapon="shortsword")


def turns(game):
    return [game.known.playing, *(game.end().known.playing for _ in range(3))]


@pytest.mark.rule("HQ-TURN-1")
def test_the_dark_master_goes_first():
    game = begin(GUARDED, "BE")
    assert game.refusal(EndTurn(), "barbarian") == "HQ-TURN-1"
    assert turns(game) == ["master", "barbarian", "elf", "master"]
    assert game.known.round == 2
    assert game.end().refusal(EndTurn(), "master") == game.refusal(RollMove(), "elf") == "HQ-TURN-1"


@pytest.mark.rule("HQ-TURN-1")
def test_with_no_monster_his_turn_passes_in_silence():
    game = position("BE").end().end()
    assert [event.hero.id for event in game.told(ev.TurnBegan)] == ["barbarian"]


@pytest.mark.rule("HQ-OPT-1")
def test_with_heroes_first_he_goes_last():
    game = begin(GUARDED, "BE", options=["heroes_first"])
    assert turns(game) == ["barbarian", "elf", "master", "barbarian"]


@pytest.mark.rule("HQ-TURN-3", "HQ-TURN-4", "HQ-EX-1")
def test_an_action_in_mid_move_forfeits_the_rest():
    game = position("E....o").roll("34").move((4, 0)).attack("orc", "WW")
    assert [event.points for event in game.told(ev.MovementLost)] == [3]
    assert game.refusal(Move((3, 0))) == "HQ-TURN-4"
    assert game.refusal(RollMove()) == "HQ-MOVE-1"


@pytest.mark.rule("HQ-TURN-3")
def test_the_action_may_follow_a_whole_move():
    assert position("E..o").roll("11").move((2, 0)).attack("orc", "KW WW").is_dead("orc")


@pytest.mark.rule("HQ-TURN-3", "HQ-TURN-5", "HQ-EX-1")
def test_a_hero_who_acts_before_rolling_has_his_whole_move():
    game = position("oE").attack("orc", "WW").roll("34").move((8, 0))
    assert game.where("elf") == (8, 0)


@pytest.mark.rule("HQ-OPT-9")
def test_with_strict_forfeit_he_has_none():
    game = position("oE", options=["strict_forfeit"]).attack("orc", "WW")
    assert game.refusal(RollMove()) == "HQ-OPT-9"


QUIET_ACTIONS = [
    (Cast("rock-skin", "elf"), ""),
    (SearchTreasure("K"), "gold-15"),
    (SearchTraps(), ""),
    (SearchDoors(), ""),
    (Disarm((11, 7)), "W"),
]


@pytest.mark.rule("HQ-TURN-6")
@pytest.mark.parametrize(("action", "dice"), QUIET_ACTIONS)
def test_one_action_a_turn(action, dice):
    game = position("E^^ ...", found=True).equip("elf", "tool-kit").do(action, dice)
    others = [Cast("pass-through-rock", "elf"), SearchTreasure("K"), SearchTraps(), SearchDoors()]
    assert {game.refusal(other) for other in (*others, Disarm((12, 7)))} == {"HQ-TURN-6"}
    assert game.end().refusal(SearchTraps()) is None


@pytest.mark.rule("HQ-TURN-6", "HQ-CAST-1")
def test_a_spell_is_cast_instead_of_an_attack():
    assert position("Eo").cast("rock-skin", "elf").refusal(BLOW) == "HQ-TURN-6"
    assert position("Eo").attack("orc", "WW").refusal(Cast("rock-skin", "elf")) == "HQ-TURN-6"


@pytest.mark.rule("HQ-TURN-7")
def test_traps_potions_and_picking_up_cost_neither_the_action_nor_movement():
    game = position("DE^.. .....", treasure=[{"at": (13, 8), "gold": 9}])
    game.equip("elf", "potion-of-strength").do(SearchTreasure("K")).end()
    game.roll("33").move((12, 7), "W").do(Drink("potion-of-strength")).move((13, 7))
    game.do(PickUp(game.known.piles[0].id))
    assert (game["elf"].gold, game.known.turn.points) == (9, 4)
    assert game.refusal(SearchTraps()) is None


@pytest.mark.rule("HQ-TURN-8")
def test_potions_are_drunk_at_any_time_but_given_only_in_turn():
    game = position("BE..o").equip("elf", *["potion-of-healing"] * 3).hurt("elf", 1)
    assert game.refusal(Give("barbarian", "potion-of-healing"), "elf") == "HQ-TURN-1"
    game.do(Drink("potion-of-healing"), "1", seat="elf").turn("master")
    game.do(Drink("potion-of-healing"), "1", seat="elf")
    game.do(Drink("potion-of-healing"), "2", seat="elf")
    assert (game["elf"].body, game.known.playing) == (5, "master")


@pytest.mark.rule("HQ-TURN-9")
def test_giving_to_an_adjacent_hero_is_free():
    game = position("BE.D")
    game["barbarian"].gold = 30
    assert game.refusal(Give("dwarf", gold=1)) == "HQ-TURN-9"
    for gift in (Give("elf", gold=31), Give("elf", gold=-1), Give("elf", "staff"), Give("elf")):
        assert game.refusal(gift) == "HQ-TURN-9"
    game.roll("12").do(Give("elf", gold=20)).do(Give("elf", "broadsword"))
    assert (game["barbarian"].gold, game.items("barbarian")) == (10, [])
    assert (game["elf"].gold, game.items("elf")) == (20, ["shortsword", "broadsword"])
    assert (game.known.turn.points, game.refusal(SearchTraps())) == (3, None)


@pytest.mark.rule("HQ-TURN-9")
@pytest.mark.parametrize("drawing", ["oBE", "BEo"])
def test_no_giving_beside_a_monster(drawing):
    assert position(drawing).refusal(Give("elf", "broadsword")) == "HQ-TURN-9"
