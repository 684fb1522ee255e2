"""The referee's play of the monsters."""

import pytest

from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

MISS = "3"
TACTICS = ["tactics_table"]


def struck(game):
    return [roll.target.id for roll in game.told(ev.Tested)]


@pytest.mark.rule("AHQ-SOLO-2", "AHQ-SLIP-7")
@pytest.mark.parametrize("face", [2, 7, 12])
def test_monsters_move_and_attack_whatever_the_roll(face):
    game = position("H...w").end(face).proceed("9 9,1,1")
    assert (game.where("w"), game["H"].wounds, len(game.known.monsters)) == ((1, 0), 3, 1)


@pytest.mark.rule("AHQ-SOLO-2", "AHQ-SOLO-8", "AHQ-SLIP-7")
def test_on_a_one_wanderers_arrive_far_off_and_act_at_once():
    game = position("wH......").end("1 3")
    assert game.where("s") == (7, 0)
    assert struck(game.proceed(MISS)) == struck(game.proceed(MISS)) == [game["H"].id]
    assert game.where("s") == (2, 0)


@pytest.mark.rule("AHQ-SOLO-4", "AHQ-OPT-4")
@pytest.mark.parametrize(("dice", "charges"), [("1 3", 1), (2, 1), (6, 1), (7, 0), (12, 0)])
def test_tactics(dice, charges):
    game = position("H..w.....", options=TACTICS).end(dice).proceed(MISS * charges)
    assert (game.where("w"), len(struck(game))) == ((1, 0), charges)
    assert len(game.known.monsters) == 1 + (dice == "1 3")


@pytest.mark.rule("AHQ-SOLO-4")
def test_a_monster_that_attacks_first_strikes_whoever_is_adjacent():
    assert position("Hw", options=TACTICS).end(7).proceed("9 9,1,1")["H"].wounds == 3


@pytest.mark.rule("AHQ-SOLO-5", "AHQ-OPT-4")
@pytest.mark.parametrize(
    ("dice", "x", "rolled"),
    [
        ("1 3", 1, ["hit"]),
        (2, 1, ["hit"]),
        (4, 1, ["hit"]),
        (5, 1, []),
        (8, 1, []),
        (9, 3, ["shoot"]),
    ],
)
def test_tactics_with_archers(dice, x, rolled):
    game = position("H..g.....", options=TACTICS).end(dice).proceed(MISS * len(rolled))
    assert (game.where("g"), [roll.purpose for roll in game.told(ev.Tested)]) == ((x, 0), rolled)


@pytest.mark.rule("AHQ-SOLO-6")
@pytest.mark.parametrize(
    ("drawing", "target"), [("H.w..W", "W"), ("E.w..D", "D"), ("D.w..H", "H"), ("DwH", "H")]
)
def test_the_lowest_weapon_skill_and_then_the_lowest_toughness(drawing, target):
    game = position(drawing).end(QUIET).proceed(MISS)
    assert struck(game) == [game[target].id]


@pytest.mark.rule("AHQ-SOLO-6")
@pytest.mark.parametrize(("face", "target"), [(1, "D"), (2, "S")])
def test_a_tie_is_settled_at_random(face, target):
    game = position("DwS").end(QUIET).proceed(f"{face} {MISS}")
    assert struck(game) == [game[target].id]


@pytest.mark.rule("AHQ-SOLO-6", "AHQ-SOLO-7")
def test_a_shooter_takes_its_shot_or_seeks_a_square_that_has_one():
    game = position("H...g").end(QUIET).proceed("8 9,1,1")
    assert (game.where("g"), game["H"].wounds) == ((4, 0), 3)
    game = position("H./... ..|... ..|g..").end(QUIET).proceed()
    assert game.where("g")[0] > 1
    assert game.end(QUIET).proceed(MISS).told(ev.Tested)[0].purpose == "shoot"


@pytest.mark.rule("AHQ-SOLO-7")
def test_the_nearest_acts_first():
    game = position("c...H.w").end(QUIET).proceed(MISS)
    assert (game.where("w"), game.where("c")) == ((5, 0), (0, 0))


@pytest.mark.rule("AHQ-SOLO-7")
@pytest.mark.parametrize(
    ("drawing", "down"), [("Hw..W", ""), ("H.wW", "W"), ("H.w" + "." * 11 + "W", "")]
)
def test_a_weaker_target_is_passed_over_if_far_off_or_knocked_out(drawing, down):
    game = position(drawing)
    if down:
        game.hurt(down, 0)
    assert struck(game.end(QUIET).proceed(MISS)) == [game["H"].id]


@pytest.mark.rule("AHQ-SOLO-7")
def test_with_nobody_in_reach_it_runs_at_the_closest():
    game = position("H" + "." * 15 + "w" + "." * 17 + "W").end(QUIET).proceed(3)
    assert game.where("w") == (3, 0)


@pytest.mark.rule("AHQ-SOLO-7", "AHQ-COM-9")
def test_a_pursuer_reopens_a_door():
    game = position("H/" + "." * 13 + "w").do(do.Shut("H", (0, 0))).end(QUIET).proceed(5)
    assert game.door((0, 0)).is_open


@pytest.mark.rule("AHQ-SOLO-7")
def test_a_caster_casts_first_but_never_onto_friends():
    game = position("H....v").end(QUIET).proceed("9,1x4")
    assert (game["H"].wounds, game.where("v")) == (3, (5, 0))
    game = position("wHw..v").end(QUIET).proceed(MISS).proceed(MISS).proceed()
    assert game.told(ev.SpellCast)[0].spell == "flaming-skull"


@pytest.mark.rule("AHQ-SOLO-7")
def test_a_sentry_with_nobody_in_reach_makes_for_a_door():
    game = position(f"H{'.' * 14}s...+ {'.' * 19}|").end(QUIET).proceed("1 1")
    assert (game.where("s"), len(game.known.dungeon.tiles)) == ((18, 0), 2)
    game = position("H.s+ ...|").end(QUIET).proceed(MISS)
    assert struck(game) == [game["H"].id]


@pytest.mark.rule("AHQ-SOLO-10")
def test_a_mindstolen_hero_acts_as_a_monster():
    game = position("D.H..W").afflict("H", "mindstolen").end(QUIET).proceed("9 6,1,1,1")
    assert (game.where("H"), game["W"].wounds) == ((4, 0), 2)


@pytest.mark.rule("AHQ-SOLO-10")
def test_a_fireball_heads_for_the_nearest_hero():
    game = position("H" + "." * 12).end("1 8 1 1x5").move("H", (6, 0)).next_turn("9,1x4")
    assert (game.feature("fireball").at, game["H"].wounds) == (game["H"].at, 3)
    game = position("H..D.......").end("1 1 8 1 1x5").put("H", (8, 0)).next_turn("1x5")
    assert game.feature("fireball").at == game["D"].at


@pytest.mark.rule("AHQ-SOLO-10")
@pytest.mark.parametrize(("choice", "victim"), [(1, "H"), (2, "D")])
def test_other_choices_are_random(choice, victim):
    shot = do.Shoot("E", "w", "supple-long-bow", "arrow")
    assert position("E..wHD").do(shot, "1 10,1,1,1", choices=choice)[victim].wounds == 3


@pytest.mark.rule("AHQ-SOLO-7")
def test_after_a_long_stand_off_monsters_attack_a_fallen_hero_who_blocks_the_way():
    game = position("H.Ew")
    game["E"].wounds = 0
    for _ in range(10):
        assert struck(game.end(QUIET).proceed()) == []
    assert game.end(QUIET).proceed("9 9,1,1")["E"].life == "dead"
