"""Knock-outs, death and Fate."""

import pytest

from tests.advanced.position import Script, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules import wounds


@pytest.mark.rule("AHQ-KO-1", "AHQ-EX-14")
@pytest.mark.parametrize(
    ("dice", "answer", "left", "dead"),
    [("6,6,6,1", "no", 0, False), ("6x4", "no", 0, True), ("6x4", "yes", 3, False)],
)
def test_a_hero_is_knocked_out_at_nought_and_dead_below(dice, answer, left, dead):
    game = position("HWc", master=True, fate=2).end().attack("c", "W", f"9 {dice}", [answer])
    assert (game["W"].wounds, game.is_dead("W")) == (left, dead)
    assert game["W"].fate == (1 if answer == "yes" else 2)


@pytest.mark.rule("AHQ-KO-1")
def test_monsters_and_henchmen_die_at_nought():
    assert position("Hw").attack("H", "w", "9 7,7,7,1").is_dead("w")
    assert position("HMw", master=True, fate=2).end().attack("w", "M", "9 8,8,8").is_dead("M")


@pytest.mark.rule("AHQ-KO-2")
def test_the_knocked_out_have_weapon_skill_one():
    game = position("DHw", master=True).hurt("H", 0).end().attack("w", "H", "2 9,1,1")
    assert game.is_dead("H")


@pytest.mark.rule("AHQ-KO-2")
@pytest.mark.parametrize(("monster", "squares"), [("w", 3), (".", 6)])
def test_dragging_and_carrying(monster, squares):
    game = position("WH........" + monster).hurt("W", 0).do(do.Carry("H", "W"))
    assert game.refusal(do.Move("H", (squares + 2, 0)))
    assert game.move("H", (squares + 1, 0)).where("W") == (squares + 1, 0)


@pytest.mark.rule("AHQ-KO-2")
def test_dragging_takes_the_place_of_a_run_or_an_attack():
    game = position("WH........w").hurt("W", 0).do(do.Run("H"), 9)
    assert game.refusal(do.Carry("H", "W")) == "AHQ-KO-2"
    game = position("WH..w").hurt("W", 0).do(do.Carry("H", "W"))
    assert game.refusal(do.Run("H"))
    assert game.move("H", (3, 0)).refusal(do.Attack("H", "w")) == "AHQ-KO-2"
    assert game.do(do.SetDown("H")).refusal(do.Attack("H", "w"))


@pytest.mark.rule("AHQ-KO-2")
@pytest.mark.parametrize(("drawing", "can"), [("HW.w", 1), ("H.W.w", 0), ("HWw", 0), ("WHw", 0)])
def test_giving_a_potion(drawing, can):
    game = position(drawing, master=True).hurt("W", 0).equip("H", "healing-potion")
    dose = do.Drink("H", "healing-potion", "W")
    assert game.refusal(dose) == (None if can else "AHQ-KO-2")
    assert not can or game.do(dose).next_turn()["W"].wounds == 3


@pytest.mark.rule("AHQ-KO-3", "AHQ-KO-5")
def test_fate_cancels_all_of_this_turns_damage_and_no_more():
    game = position("wHw", master=True, fate=1).end().attack("w", "H", "9 9,1,1", ["no"])
    game.end().end().attack("w", "H", "9 9,1,1", ["no"]).attack("w 2", "H", "9 9,1,1", ["yes"])
    assert game.last.questions[0][1].amount == 2
    assert (game["H"].wounds, game["H"].fate) == (3, 0)
    assert game.end().end().attack("w", "H", "9 9,1,1")["H"].wounds == 2


@pytest.mark.rule("AHQ-KO-5")
def test_a_second_fate_point_does_not_cancel_the_same_wounds_again():
    game = position("wHw .w.", master=True, fate=2).hurt("H", 3).end()
    for name, answer in (("w", "no"), ("w 2", "yes"), ("w 3", "yes")):
        game.attack(name, "H", "9 9,1,1", [answer])
    assert (game["H"].wounds, game["H"].fate) == (3, 0)


@pytest.mark.rule("AHQ-KO-3", "AHQ-KO-4", "AHQ-KO-5")
def test_a_bought_hit_is_neither_fumble_nor_critical():
    game = position("Hw", fate=1).attack("H", "w", "1 7,1,1,1", ["yes"])
    assert (game["w"].wounds, game["H"].fate) == (2, 0)
    game = position("E..wH", fate=1)
    game.do(do.Shoot("E", "w", "supple-long-bow", "arrow"), "1 7,6,1,1", ["yes"])
    assert (game["w"].wounds, game["H"].wounds) == (2, 4)


@pytest.mark.rule("AHQ-KO-5")
def test_fate_is_offered_at_once_before_any_further_die():
    game = position("Hw", fate=1).attack("H", "w", "1 9 9,1,1", ["no", "no"])
    asked = [(question.kind, question.amount) for _, question in game.last.questions]
    assert asked == [("fate-setback", 1), ("fate-wound", 1)]


@pytest.mark.rule("AHQ-KO-4", "AHQ-KO-5")
def test_fate_cancels_side_effects_even_those_of_an_earlier_wounding():
    mantrap = "1 6 1 9,1,1,1"
    game = position("H.", fate=1).end(mantrap, ["no", "yes"])
    assert (game["H"].wounds, game["H"].lastings) == (4, [])
    game = position("wHw", master=True, fate=1).end()
    wounds.wound(game.state, Script(answers=["no"]), game["H"], 1, "AHQ-TRAP-8", "lost-leg")
    assert game["H"].is_under("lost-leg")
    assert not game.attack("w", "H", "9 9,1,1", ["yes"])["H"].lastings


@pytest.mark.rule("AHQ-KO-4")
def test_fate_cancels_deadly_poison():
    game = position("H.", fate=1).end("1 5 1 12 12", ["no", "no", "fate"])
    assert (game["H"].wounds, game["H"].fate) == (4, 0)


@pytest.mark.rule("AHQ-KO-4")
def test_the_knocked_out_cannot_act_and_have_no_death_zone():
    game = position("w.....D ..H....", master=True).hurt("H", 0)
    assert game.refusal(do.Move("H", (1, 1))) == "AHQ-KO-4"
    assert game.end().refusal(do.Move("w", (4, 0))) is None


@pytest.mark.rule("AHQ-KO-4")
def test_those_left_behind_in_an_escape_die():
    game = position("HD+W..w", master=True).hurt("W", 0).hurt("D", 0).next_turn().next_turn()
    assert [game.is_dead(name) for name in "DW"] == [False, True]


@pytest.mark.rule("AHQ-KO-4")
@pytest.mark.parametrize("has_drunk", [False, True])
def test_the_game_is_lost_with_no_hero_conscious_unless_a_potion_is_at_work(has_drunk):
    game = position("MHw", master=True).hurt("H", 1).equip("H", "healing-potion")
    if has_drunk:
        game.do(do.Drink("H", "healing-potion"))
    game.end().attack("w", "H", "9 9,1,1")
    if has_drunk:
        assert game.end()["H"].wounds == 4
    else:
        assert game.known.outcome.winner == "master"


@pytest.mark.rule("AHQ-KO-3")
def test_fate_buys_a_test_but_not_surprise_or_a_missile():
    assert not position("Hz", master=True, fate=1).next_turn(12, ["yes"])["H"].is_under("afraid")
    assert not position("H....", fate=1).end("12 3 1 12").last.questions
    game = position("E..w", fate=1).do(do.Shoot("E", "w", "supple-long-bow", "arrow"), "9 7x4 1")
    assert (game["E"].gear["arrow"], game["E"].fate) == (5, 1)
