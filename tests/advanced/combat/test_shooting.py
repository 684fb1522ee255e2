"""Bows and thrown weapons."""

import pytest

from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import shooting

SHOT = do.Shoot("E", "w", "supple-long-bow", "arrow")


def at_range(squares, skill=9):
    game = position("E" + "." * (squares - 1) + "w")
    game["E"].stats["bs"] = skill + 1  # his armour takes 1
    return game


@pytest.mark.rule("AHQ-RNG-2")
@pytest.mark.parametrize(
    ("squares", "needed"),
    [(2, 3), (3, 3), (4, 4), (12, 4), (13, 5), (24, 5), (25, 6), (36, 6), (37, 7)],
)
def test_the_hit_table(squares, needed):
    assert at_range(squares).do(SHOT, f"{needed} 7,6,1,1")["w"].wounds == 2
    assert not at_range(squares).do(SHOT, needed - 1).told(ev.DamageRolled)


@pytest.mark.rule("AHQ-RNG-3")
def test_a_shot_needs_at_least_two_and_thirteen_cannot_hit():
    assert at_range(2, skill=12).do(SHOT, 1).told(ev.Tested)[0].needed == 2
    assert at_range(12, skill=1).refusal(SHOT) is None
    assert at_range(13, skill=1).refusal(SHOT) == "AHQ-RNG-3"


@pytest.mark.rule("AHQ-RNG-1", "AHQ-RNG-4", "AHQ-RNG-6", "AHQ-SLIP-3")
@pytest.mark.parametrize(
    ("drawing", "refusal"),
    [
        ("E./.w", None),
        ("E.+.w", "AHQ-RNG-1"),
        ("E.|.w ../..", "AHQ-RNG-1"),
        ("cE..w", "AHQ-RNG-1"),
        ("EH..w", None),
        ("E.H.w", "AHQ-RNG-1"),
        ("E.c.w", "AHQ-RNG-1"),
    ],
)
def test_what_stops_a_shot(drawing, refusal):
    assert position(drawing).refusal(SHOT) == refusal


@pytest.mark.rule("AHQ-RNG-4", "AHQ-COM-7")
def test_a_zone_fixed_on_another_allows_a_shot_but_not_at_an_adjacent_target():
    game = position("HwE..c")
    assert game.refusal(SHOT) == "AHQ-RNG-4"
    assert game.refusal(do.Shoot("E", "c", "supple-long-bow", "arrow")) is None


@pytest.mark.rule("AHQ-RNG-4")
def test_the_knocked_out_do_not_block_sight():
    assert position("E.H.w").hurt("H", 0).refusal(SHOT) is None


@pytest.mark.rule("AHQ-RNG-4")
def test_only_a_thrown_weapon_follows_a_move():
    game = position("E...w").equip("E", "dagger").move("E", (1, 0))
    assert game.refusal(SHOT) == "AHQ-RNG-4"
    game.do(do.Shoot("E", "w", "dagger"), "3 7")
    assert game["w"].wounds == 2
    assert "dagger" not in game["E"].gear


@pytest.mark.rule("AHQ-RNG-4", "AHQ-RNG-6")
@pytest.mark.parametrize(("size", "corner", "needed"), [(5, "c", 4), (6, "c", 5), (6, ".", 4)])
def test_touching_a_blockers_corner_adds_four_squares(size, corner, needed):
    rows = ["E".ljust(size, "."), *["." * size] * (size - 2), (corner + "w").rjust(size, ".")]
    assert position(" ".join(rows)).do(SHOT, 2).told(ev.Tested)[0].needed == needed


@pytest.mark.rule("AHQ-RNG-4")
def test_a_partly_hidden_target_may_be_out_of_range():
    game = position("E.. ... .cw").equip("E", "spear")
    assert game.refusal(do.Shoot("E", "w", "spear")) == "AHQ-RNG-4"
    assert shooting.aim(game.known, game["E"], game["w"], SHOT).range == 8


@pytest.mark.rule("AHQ-EX-4", "AHQ-RNG-1", "AHQ-RNG-5")
def test_a_critical_halves_toughness_rounded_down():
    game = position(" ".join(["E.........", *[".........."] * 4, ".........w"]))
    game.do(SHOT, "12 3,2,1,8")
    assert game.told(ev.Tested)[0].needed == 5
    assert game.told(ev.DamageRolled)[0].toughness == 3
    assert (game["w"].wounds, game["E"].gear["arrow"]) == (1, 5)


@pytest.mark.rule("AHQ-EX-5", "AHQ-RNG-2")
@pytest.mark.parametrize(("skill", "needed", "toughness"), [(5, 11, 7), (6, 10, 3)])
def test_a_twelve_is_a_plain_hit_when_eleven_was_needed(skill, needed, toughness):
    game = at_range(40, skill).do(SHOT, "12 1x4")
    assert game.told(ev.Tested)[0].needed == needed
    assert game.told(ev.DamageRolled)[0].toughness == toughness


@pytest.mark.rule("AHQ-RNG-5")
def test_a_fumble_hits_an_ally_within_two_squares_of_the_target():
    assert position("E..w.H").do(SHOT, "1 9,8,1,1")["H"].wounds == 3
    assert not position("E..w.H").do(SHOT, "2").told(ev.DamageRolled)
    assert not position("E..w..H").do(SHOT, "1").told(ev.DamageRolled)
    assert not position("E.w").do(SHOT, "1").told(ev.DamageRolled)


@pytest.mark.rule("AHQ-RNG-5")
def test_a_stray_shot_does_not_go_through_a_wall():
    assert not position("E..w+H").do(SHOT, "1").told(ev.DamageRolled)


@pytest.mark.rule("AHQ-RNG-6")
def test_the_targets_side_picks_the_ally():
    game = position("E..wHD", master=True).do(SHOT, "1 10,1,1,1", ["D"])
    assert (game.last.questions[0][0], game["D"].wounds) == ("master", 3)
    game = position("g..Hwc", master=True).end()
    game.do(do.Shoot("g", "H"), "1 8,1,1", [game["c"].id])
    assert (game.last.questions[0][0], game["c"].wounds) == (game["H"].seat, 2)


@pytest.mark.rule("AHQ-RNG-7", "AHQ-EX-15")
@pytest.mark.parametrize(("face", "bolts"), [(7, 1), (6, 0)])
def test_missiles_are_recovered(face, bolts):
    game = position("E...w H....", master=True).equip("H", "crossbow", "bolt")
    game.do(SHOT, 2).next_turn().do(SHOT, 2)
    game.do(do.Shoot("H", "w", "crossbow", "bolt"), f"11 7,7,7,7  9 10 {face}")
    assert (game["E"].gear["arrow"], game["H"].gear.get("bolt", 0)) == (5, bolts)


@pytest.mark.rule("AHQ-OPT-6", "AHQ-RNG-7")
@pytest.mark.parametrize(
    ("options", "dice", "arrows"), [((), 10, 6), (["recover_on_victory"], "", 5)]
)
def test_recovery_after_an_escape(options, dice, arrows):
    game = position("<.E...w .......", options=options).do(SHOT, 2)
    assert game.do(do.TakeStairs("E", "stairs-out"), f"{dice} 6 6")["E"].gear["arrow"] == arrows


@pytest.mark.rule("AHQ-OPT-6")
def test_with_that_option_a_victory_still_brings_recovery():
    game = position("E...w", options=["recover_on_victory"]).do(SHOT, "9 7x4 10")
    assert game["E"].gear["arrow"] == 6


@pytest.mark.rule("AHQ-EQ-6")
@pytest.mark.parametrize(
    ("weapon", "missile", "squares", "dice"),
    [
        ("dagger", "", 4, 1),
        ("axe", "", 3, 3),
        ("spear", "", 6, 3),
        ("short-bow", "arrow", 24, 3),
        ("bow", "arrow", 36, 3),
        ("long-bow", "arrow", 48, 4),
        ("crossbow", "bolt", 48, 4),
    ],
)
def test_range_and_damage(weapon, missile, squares, dice):
    game = at_range(squares + 1).equip("E", weapon, "bolt")
    game["E"].stats["s"] = 6
    shot = do.Shoot("E", "w", weapon, missile)
    assert game.refusal(shot) == "AHQ-EQ-6"
    assert game.put("w", (squares, 0)).do(shot, f"11 1x{dice}").told(ev.DamageRolled)


@pytest.mark.rule("AHQ-EQ-6", "AHQ-EQ-10")
def test_a_long_bow_needs_strength_six_and_any_bow_its_own_missiles():
    game = at_range(3).equip("E", "long-bow", "bolt")
    assert game.refusal(do.Shoot("E", "w", "long-bow", "bolt")) == "AHQ-EQ-6"
    assert game.do(do.Shoot("E", "w", "long-bow", "arrow"), "11 7")["w"].wounds == 2


@pytest.mark.rule("AHQ-EQ-6")
def test_a_crossbow_takes_a_whole_turn_to_reload():
    game = position("H...w", master=True).equip("H", "crossbow", "bolt", "bolt")
    shot = do.Shoot("H", "w", "crossbow", "bolt")
    assert game.do(shot, 2).next_turn().refusal(shot) == "AHQ-EQ-6"
    game.do(do.Reload("H"))
    assert game.refusal(shot) == game.refusal(do.Move("H", (1, 0))) == "AHQ-COM-1"
    assert game.next_turn().refusal(shot) is None
    assert not game.do(shot, "11 7x4 1 1")["H"].is_under("unloaded")
