"""Attack and defence, and the figures' own numbers."""

import pytest

from tests.heroquest.position import caster, door, position
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack, Drink, Move
from undercroft.games.heroquest.dice import BLACK_SHIELD, COMBAT_DIE, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.rules import figures

rule = pytest.mark.rule


@rule("HQ-FIGHT-1")
def test_the_combat_die():
    counts = [COMBAT_DIE.faces.count(face) for face in (SKULL, WHITE_SHIELD, BLACK_SHIELD)]
    assert (counts, len(COMBAT_DIE.faces)) == ([3, 2, 1], 6)


@rule("HQ-FIGHT-2")
def test_a_hero_attacks_any_adjacent_monster_and_nothing_else():
    game = position("gBo.f .E...")
    assert game.refusal(Attack("goblin", weapon="broadsword")) is None
    assert game.refusal(Attack("orc", weapon="broadsword")) is None
    assert game.refusal(Attack("fimir", weapon="broadsword")) == "HQ-FIGHT-2"
    assert game.refusal(Attack("elf", weapon="broadsword")) == "HQ-FIGHT-2"


@rule("HQ-FIGHT-3")
def test_a_diagonal_attack_needs_the_weapon_and_a_way_round():
    game = position("B# .o").equip("barbarian", "longsword")
    assert game.refusal(Attack("orc", weapon="broadsword")) == "HQ-FIGHT-3"
    assert game.refusal(Attack("orc", weapon="longsword")) is None
    game = position("B# #o").equip("barbarian", "longsword")
    assert game.refusal(Attack("orc", weapon="longsword")) == "HQ-FIGHT-2"


@rule("HQ-EX-12", "HQ-FIGHT-3")
def test_two_heroes_fight_an_orc_in_a_doorway():
    game = position(".o WD", (2, 8), doors=[door((3, 8), (3, 9), open=True)], turn="master")
    assert game.refusal(Attack("dwarf", "orc")) is None
    assert game.refusal(Attack("wizard", "orc")) == "HQ-MON-2"
    game.equip("wizard", "staff").end().attack("orc", "WW").end()
    assert game.attack("orc", "K WW", weapon="staff").is_dead("orc")


@rule("HQ-FIGHT-4")
def test_with_no_skull_there_is_no_defence():
    assert position("Bo").attack("orc", "WWB").last.rolls == [("barbarian", "attack")]


@rule("HQ-FIGHT-4", "HQ-FIGHT-5")
@pytest.mark.parametrize(("dice", "dies"), [("KWW WW", True), ("KWW KB", False), ("KKW WB", True)])
def test_a_monster_blocks_only_with_black_shields(dice, dies):
    game = position("Bo").attack("orc", dice)
    assert (game.is_dead("orc"), game.last.rolls[1]) == (dies, (game["orc"].id, "defend"))


@rule("HQ-FIGHT-4")
@pytest.mark.parametrize(("dice", "left"), [("KKW WW", 8), ("KKW WB", 7), ("KWW WW", 8)])
def test_a_hero_blocks_only_with_white_shields(dice, left):
    game = position("Bo", turn="master").attack("barbarian", dice, by="orc")
    assert game["barbarian"].body == left


@rule("HQ-FIGHT-6", "HQ-OPT-2", "HQ-EX-2", "HQ-EX-3")
@pytest.mark.parametrize(("options", "gargoyle", "wizard"), [([], 1, 2), (["one_damage"], 2, 3)])
def test_each_unblocked_skull_costs_a_body_point(options, gargoyle, wizard):
    game = position("yBWo", options=options).attack("gargoyle", "KKK BWWKK")
    game.turn("master").attack("wizard", "KKW BB", by="orc")
    assert (game["gargoyle"].body, game["wizard"].body) == (gargoyle, wizard)


@rule("HQ-OPT-2")
def test_one_damage_limits_the_genie_but_not_a_ball_of_flame():
    game = position("W.c", options=["one_damage"]).cast("genie", "chaos-warrior", "KKKKK KKKK")
    assert game["chaos-warrior"].body == 2
    assert game.turn("wizard").cast("ball-of-flame", "chaos-warrior", "11").is_dead("chaos-warrior")


@rule("HQ-FIGHT-7")
def test_one_attack_a_turn_and_bare_hands_roll_one_die():
    game = position("Bf").attack("fimir", "K WWW", weapon="")
    assert (game["fimir"].body, game["barbarian"].body) == (1, 8)
    assert game.refusal(Attack("fimir", weapon="broadsword")) == "HQ-FIGHT-7"


@rule("HQ-FIGHT-7")
def test_a_ranged_attack_needs_sight_at_any_distance():
    game = position("B" + "." * 23 + "og").equip("barbarian", "crossbow")
    assert game.refusal(Attack("goblin", weapon="crossbow")) == "HQ-FIGHT-7"
    assert game.refusal(Attack("orc", weapon="broadsword", thrown=True)) == "HQ-FIGHT-7"
    assert game.attack("orc", "KWW WW", weapon="crossbow").is_dead("orc")


@rule("HQ-FIGHT-8")
def test_a_two_handed_weapon_bars_the_shield_until_the_next_turn():
    game = position("Bo").equip("barbarian", "battle-axe", "shield")
    assert game.refusal(Attack("orc", weapon="longsword")) == "HQ-FIGHT-8"
    game.attack("orc", "WWWW", weapon="battle-axe").end().attack("barbarian", "KWW WW", by="orc")
    game.end().attack("orc", "WWW", weapon="broadsword")
    assert game.end().attack("barbarian", "KWW KKW", by="orc")["barbarian"].body == 8


@rule("HQ-FIGHT-8", "HQ-TURN-8")
def test_bonuses_add_up_and_the_pit_comes_last():
    game = position("WOo").equip("wizard", *["potion-of-strength"] * 2).roll("11").move((1, 0))
    game.turn("wizard").do(Drink("potion-of-strength")).do(Drink("potion-of-strength"))
    game.cast("courage", "wizard").turn("wizard").attack("orc", "WWWWWW")
    assert len(game.told(ev.Attacked)[0].attack) == 1 + 2 + 2 + 2 - 1


@rule("HQ-FAQ-9")
def test_fear_overrides_every_bonus():
    game = position("BX", X=caster("fear"), turn="master").cast("fear", "barbarian", by="Vex")
    game.end("11").equip("barbarian", "potion-of-strength").do(Drink("potion-of-strength"))
    assert game.attack("Vex", "K WWWW")["Vex"].body == 2


@pytest.mark.parametrize(
    ("symbol", "weapon", "attack", "body", "mind"),
    [
        pytest.param("B", "broadsword", 3, 8, 2, marks=rule("HQ-FIG-1")),
        pytest.param("D", "shortsword", 2, 7, 3, marks=rule("HQ-FIG-2")),
        pytest.param("E", "shortsword", 2, 6, 4, marks=rule("HQ-FIG-3")),
        pytest.param("W", "dagger", 1, 4, 6, marks=rule("HQ-FIG-4")),
    ],
)
def test_a_hero_s_numbers(symbol, weapon, attack, body, mind):
    game = position(f"{symbol}o").attack("orc", "W" * attack).roll("11")
    hero = game.known.heroes[0]
    game.end().attack(hero.id, "KWW WW", by="orc")
    assert (game.items(hero.id), hero.body, figures.mind(hero)) == ([weapon], body, mind)


@pytest.mark.parametrize(
    ("symbol", "move", "attack", "defend", "body", "mind", "undead"),
    [
        pytest.param("g", 10, 2, 1, 1, 1, False, marks=rule("HQ-FIG-5")),
        pytest.param("o", 8, 3, 2, 1, 2, False, marks=rule("HQ-FIG-6")),
        pytest.param("f", 6, 3, 3, 2, 3, False, marks=rule("HQ-FIG-7")),
        pytest.param("s", 6, 2, 2, 1, 0, True, marks=rule("HQ-FIG-8")),
        pytest.param("z", 5, 2, 3, 1, 0, True, marks=rule("HQ-FIG-9")),
        pytest.param("m", 4, 3, 4, 2, 0, True, marks=rule("HQ-FIG-10")),
        pytest.param("c", 7, 4, 4, 3, 3, False, marks=rule("HQ-FIG-11")),
        pytest.param("y", 6, 4, 5, 3, 4, False, marks=rule("HQ-FIG-12")),
    ],
)
def test_a_monster_s_numbers(symbol, move, attack, defend, body, mind, undead):
    game = position(f"B{symbol}")
    monster = game.known.monsters[0]
    game.attack(monster.id, "KWW " + "B" * defend).end()
    game.attack("barbarian", "W" * attack, by=monster.id)
    assert game.refusal(Move((1 + move, 0), monster.id)) is None
    assert game.refusal(Move((2 + move, 0), monster.id)) == "HQ-MOVE-1"
    assert (monster.body, figures.mind(monster), monster.undead) == (body, mind, undead)


def test_a_quest_may_change_any_of_a_monster_s_numbers():
    stats = {"move": 1, "attack": 5, "defend": 0, "body": 4, "mind": 0}
    game = position("BX", X={"kind": "goblin", **stats}).attack("goblin", "KWW").end()
    game.attack("barbarian", "WWWWW", by="goblin")
    assert game.refusal(Move((3, 0), "goblin")) == "HQ-MOVE-1"
    assert (game["goblin"].body, figures.mind(game["goblin"])) == (3, 0)
