"""Abilities that a scenario gives its own monster, with scripted dice."""

import pytest

from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import models

rule = pytest.mark.rule
RAIDER = {"name": "Raider", "ws": 6, "bs": 5, "s": 5, "t": 7, "sp": 10, "br": 6, "int": 6}
POWER = "warrior/power"
WOUND = [{"do": "wound"}]


def facing(drawing, master=True, **power):
    raider = RAIDER | {"w": 3, "dice": 1, "abilities": {"power": power}}
    return position(drawing, master=master, monsters={"warrior": raider})


@rule("AHQ-PACK-1")
def test_a_power_takes_the_place_of_the_attack_and_has_only_so_many_uses():
    game = facing("Hw", target="neighbour", uses=1, effects=WOUND).end()
    assert game.cast("w", POWER, "H")["H"].wounds == 3
    assert game.refusal(do.Attack("w", "H"))
    assert game.end().end().refusal(do.Cast("w", POWER, "H")) == "AHQ-MAG-1"


@rule("AHQ-PACK-1")
def test_a_ward_stops_no_power():
    game = facing("Hw", target="neighbour", effects=WOUND).equip("H", "amulet-of-warding").end()
    assert game.cast("w", POWER, "H")["H"].wounds == 3


@rule("AHQ-PACK-1")
@pytest.mark.parametrize(
    ("when", "dice", "left"),
    [("hits", "2", 4), ("hits", "10 1", 3), ("wounds", "10 1", 4), ("wounds", "10 9", 2)],
)
def test_a_blow_sets_off_its_moments(when, dice, left):
    assert facing("Hw", when=when, effects=WOUND).end().attack("w", "H", dice)["H"].wounds == left


@rule("AHQ-PACK-1")
@pytest.mark.parametrize(("dice", "left"), [("1x4", 4), ("7,1,1,1", 3), ("7x4", 4)])
def test_one_that_is_wounded_answers_if_it_lives(dice, left):
    game = facing("Hw", when="wounded", effects=WOUND).attack("H", "w", f"9 {dice}")
    assert game["H"].wounds == left


@rule("AHQ-PACK-1")
def test_what_happens_as_each_turn_starts_may_hang_on_wounds_and_a_roll():
    heal = {
        "if": [{"hurt": "user"}, {"roll": 6, "above": 4}],
        "effects": [{"do": "heal", "wounds": 1}],
    }
    game = facing("H...w", when="turn-starts", **heal).next_turn().hurt("w", 1)
    assert game.next_turn(4)["w"].wounds == 1
    assert game.next_turn(5)["w"].wounds == 2
    assert game.told(ev.PowerUsed) == [ev.PowerUsed(game["w"].who, POWER)]


@rule("AHQ-PACK-1")
def test_what_only_heals_is_silent_and_unspent_while_nobody_is_hurt():
    game = facing("H...w", when="turn-starts", uses=1, effects=[{"do": "heal", "wounds": 1}])
    game.next_turn().next_turn()
    assert game.told(ev.PowerUsed) == game.told(ev.Healed) == []
    assert game.hurt("w", 1).next_turn()["w"].wounds == 2


@rule("AHQ-PACK-1")
def test_what_is_always_on_may_hang_on_wounds():
    rage = {
        "if": [{"wounds": "user", "below": 2}],
        "effects": [{"do": "modify", "stat": "damage", "by": 2}],
    }
    game = facing("Hw", when="always", **rage)
    assert [models.damage_dice(game.hurt("w", left)["w"]) for left in (3, 1, 2)] == [1, 3, 1]


@rule("AHQ-PACK-1")
def test_a_test_of_the_target_is_taken_by_each_one_caught():
    unless = {"do": "if", "if": [{"target_test": "t", "not": True}], "then": WOUND}
    game = facing("H...w D....", target="template", effects=[unless]).end()
    game.cast("w", POWER, dice="10 10", square=(0, 0))
    assert (game["H"].wounds, game["D"].wounds) == (3, 4)


@rule("AHQ-PACK-1")
def test_one_ability_never_adds_to_itself_and_wears_off():
    weaken = [{"do": "modify", "stat": "ws", "by": -2, "turns": 1}]
    game = facing("Hw", target="neighbour", effects=weaken).end().cast("w", POWER, "H")
    assert game.value("H", "ws") == 6
    assert game.end().end().refusal(do.Cast("w", POWER, "H")) == "AHQ-PACK-1"
    assert game.end().value("H", "ws") == 8


@rule("AHQ-PACK-1")
def test_a_sleeping_monster_misses_its_go():
    game = facing("Hww", master=False, effects=WOUND).afflict("w", "asleep").end(5)
    assert game.refusal(do.Proceed()) is None
    assert not game.proceed()["w"].go.acted


@rule("AHQ-SOLO-7")
def test_a_solo_monster_uses_a_power_while_it_would_do_anything():
    game = facing("Hw", master=False, effects=[{"do": "grant", "trait": "long-reach"}])
    assert game.end(5).proceed().told(ev.SpellCast)
    assert game.end(5).proceed("2").told(ev.Tested)
