"""Casting, and the heroes' twelve spells."""

import pytest

from tests.heroquest.position import door, position, squares
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack, Cast, Drink, Move, SearchTraps

rule = pytest.mark.rule
A, B = (4, 1), (5, 1)


def ghost(drawing, at=None, dice="33", **more):
    return position(drawing, at, turn="elf", **more).cast("pass-through-rock", "elf").roll(dice)


@rule("HQ-CAST-1")
def test_the_elf_and_wizard_cast_on_whom_they_see_themselves_included():
    game = position("EBD")
    assert game.refusal(Cast("rock-skin", "barbarian")) == "HQ-CAST-2"
    game.turn("elf")
    refusals = [game.refusal(Cast("rock-skin", name)) for name in ("elf", "barbarian", "dwarf")]
    assert refusals == [None, None, "HQ-CAST-1"]


@rule("HQ-CAST-2")
def test_each_spell_works_once():
    game = position("W.f").cast("fire-of-wrath", "fimir", "6").turn("wizard")
    assert game.refusal(Cast("fire-of-wrath", "fimir")) == "HQ-CAST-2"
    assert game.refusal(Cast("heal-body", "wizard")) == "HQ-CAST-2"


@rule("HQ-CAST-3")
def test_a_spell_takes_its_own_kind_of_target_and_none_that_is_under_it():
    game = position("W.o")
    assert game.refusal(Cast("courage", "orc")) == "HQ-CAST-3"
    assert game.refusal(Cast("tempest", "wizard")) == game.refusal(Cast("tempest")) == "HQ-CAST-3"
    game.equip("wizard", "potion-of-speed").do(Drink("potion-of-speed"))
    assert game.refusal(Cast("swift-wind", "wizard")) == "HQ-CAST-3"


@rule("HQ-AIR-1")
def test_the_genie_attacks_with_five_dice():
    game = position("W.c").cast("genie", "chaos-warrior", "KKKWB BWWW")
    assert game["chaos-warrior"].body == 1


@rule("HQ-AIR-1", "HQ-CAST-3")
def test_the_genie_opens_any_known_door_seen_or_not():
    game = position("WB..o", (1, 1), doors=[door(A, B), door((8, 1), (9, 1))], turn="wizard")
    assert game.refusal(Cast("genie", door=((8, 1), (9, 1)))) == "HQ-AIR-1"
    assert game.refusal(Cast("tempest", door=(A, B))) is not None
    assert game.cast("genie", door=(A, B)).where("orc") == B


@rule("HQ-AIR-2")
def test_swift_wind_doubles_the_dice_of_one_move():
    game = position("W").cast("swift-wind", "wizard").roll("1234")
    assert game.known.turn.points == 10
    assert game.end().roll("12").known.turn.points == 3
    game = position("BW", turn="wizard").equip("barbarian", "plate-mail")
    assert game.cast("swift-wind", "barbarian").end().roll("66").known.turn.points == 12


@rule("HQ-AIR-3", "HQ-FAQ-5")
def test_a_monster_in_a_tempest_misses_one_turn_but_defends():
    game = position("EoW")
    game["elf"].spells.append("tempest")
    game.cast("tempest", "orc").end().attack("orc", "K BB").end()
    assert (game.known.playing, len(game.told(ev.TurnMissed))) == ("elf", 1)
    assert game.end().end().refusal(Attack("wizard", "orc")) is None


@rule("HQ-FIRE-1", "HQ-CAST-4", "HQ-EX-8")
@pytest.mark.parametrize(("dice", "left"), [("52", 1), ("65", 2), ("44", 0)])
def test_ball_of_flame(dice, left):
    assert position("W.m").cast("ball-of-flame", "mummy", dice)["mummy"].body == left


@rule("HQ-FIRE-3", "HQ-CAST-4")
@pytest.mark.parametrize(("die", "left"), [("4", 1), ("5", 2), ("6", 2)])
def test_fire_of_wrath(die, left):
    assert position("W.m").cast("fire-of-wrath", "mummy", die)["mummy"].body == left


@rule("HQ-FIRE-2")
def test_courage_adds_two_dice_to_one_attack():
    game = position("WBo", turn="wizard").cast("courage", "barbarian")
    game.turn("barbarian").attack("orc", "WWWWW").turn("barbarian").attack("orc", "WWW")
    assert game.statuses("barbarian") == []


@rule("HQ-FIRE-2", "HQ-FAQ-4")
def test_courage_lapses_only_as_its_hero_ends_a_turn_with_no_monster_in_sight():
    game = position("BW.o", turn="wizard").cast("courage", "barbarian").turn("barbarian")
    assert game.statuses("barbarian") == ["courage"]
    assert game.end().statuses("barbarian") == []
    game = position("W.o").cast("courage", "wizard").turn("wizard").turn("wizard")
    assert game.statuses("wizard") == ["courage"]


@rule("HQ-WATER-1", "HQ-CAST-4", "HQ-CAST-5", "HQ-FAQ-5")
def test_a_sleeper_is_helpless_through_wounds_until_it_rolls_a_six():
    game = position("Wf").cast("sleep", "fimir", "555").end("123")
    assert game.known.playing == "wizard"
    game.attack("fimir", "K")
    assert (game["fimir"].body, game.statuses("fimir")) == (1, ["asleep"])
    assert game.end("116").refusal(Attack("wizard", "fimir")) is None


@rule("HQ-CAST-5")
def test_a_figure_with_no_mind_has_no_roll_to_break_free():
    game = position("Wo")
    game["orc"].base_mind = 0
    assert game.cast("sleep", "orc").end().statuses("orc") == ["asleep"]


@rule("HQ-WATER-1")
def test_sleep_may_break_at_once_and_has_no_hold_on_the_undead():
    assert position("Wo").cast("sleep", "orc", "16").statuses("orc") == []
    assert position("Ws").refusal(Cast("sleep", "skeleton")) == "HQ-WATER-1"


@rule("HQ-WATER-2")
def test_veil_of_mist_passes_monsters_for_one_move():
    game = position("Wog.").cast("veil-of-mist", "wizard").roll("12")
    assert game.refusal(Move((1, 0))) == "HQ-MOVE-3"
    game.move((3, 0)).turn("wizard").roll("12")
    assert game.refusal(Move((0, 0))) == "HQ-MOVE-2"


@pytest.mark.parametrize(
    ("hero", "spell"),
    [
        pytest.param("wizard", "water-of-healing", marks=rule("HQ-WATER-3")),
        pytest.param("elf", "heal-body", marks=rule("HQ-EARTH-1")),
    ],
)
@rule("HQ-END-1")
def test_a_healing_spell_restores_up_to_four(hero, spell):
    for before, after in ((1, 5), (6, 8)):
        game = position("EBW", turn=hero).hurt("barbarian", before)
        assert game.refusal(Cast(spell, hero)) == "HQ-END-1"
        assert game.cast(spell, "barbarian")["barbarian"].body == after


@rule("HQ-EARTH-2", "HQ-FAQ-6")
def test_pass_through_rock_crosses_walls_and_doors_for_one_move():
    game = ghost("E...o", A, doors=[door(A, B)]).move(B)
    assert (game.where("orc"), game.known.doors[0].is_open) == ((8, 1), False)
    game.move((5, 0)).turn("elf").roll("11")
    assert game.refusal(Move(B)) == "HQ-MOVE-2"


@rule("HQ-FAQ-6")
def test_it_crosses_blocks_and_rock_but_not_monsters_or_furniture():
    game = ghost("E#%. oT.. ....", dice="12")
    assert game.refusal(Move((10, 9), path=((10, 8), (10, 9)))) == "HQ-MOVE-2"
    assert game.refusal(Move((12, 8), path=((11, 7), (11, 8), (12, 8)))) == "HQ-MAP-3"
    assert game.move((13, 7)).where("elf") == (13, 7)


@rule("HQ-FAQ-6")
@pytest.mark.parametrize("unseen", "oT")
def test_he_stops_before_what_he_could_not_see(unseen):
    game = ghost(f"E{unseen}", A).move(B)
    assert (game.where("elf"), game.known.turn.points) == (A, 6)
    assert B in squares(game.known.floor)


@rule("HQ-EARTH-2", "HQ-FAQ-6")
@pytest.mark.parametrize("solid", "#%")
def test_to_end_in_rock_is_death_and_his_goods_are_lost(solid):
    out_of_points = ghost(f"BE.{solid} ....", dice="11").move((13, 7))
    game = ghost(f"BE.{solid} ....").equip("elf", "potion-of-strength").move((13, 7))
    assert game.refusal(SearchTraps()) is not None
    assert game.refusal(Drink("potion-of-strength")) is None
    for each in (out_of_points, game.end()):
        assert each.is_dead("elf") and each.known.piles == []


@rule("HQ-EARTH-2")
def test_a_movement_spell_waits_for_the_next_roll():
    game = position("E", A).roll("11").cast("pass-through-rock", "elf").end().end().roll("11")
    assert game.move(B).where("elf") == B


@rule("HQ-EARTH-3")
def test_rock_skin_adds_a_defence_die_until_a_wound():
    game = position("Eo").cast("rock-skin", "elf")
    for dice in ("KWW KKW", "KWW KKK", "KWW KK"):
        game.turn("master").attack("elf", dice, by="orc")
    assert game["elf"].body == 4
