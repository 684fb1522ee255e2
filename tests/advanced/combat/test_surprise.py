"""How a combat begins."""

import pytest

from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.state import Band

WIN, LOSE = "12 1", "1 12"


def meet(drawing, dice, leader="", **more):
    """The monsters drawn have just been found in their sections; the dice are for surprise."""
    game = position(drawing, **more)
    known = game.known
    known.leader = game[leader].id if leader else known.leader
    for home in dict.fromkeys(monster.home for monster in known.monsters):
        known.met.append(Band(monsters=[m for m in known.monsters if m.home == home], section=home))
    known.monsters, known.fight = [], None
    for hero in known.heroes[1:]:
        hero.go.done = True
    return game.next_turn(dice)


def heroes_won(game):
    [surprise] = game.told(ev.SurpriseRolled)
    return surprise.heroes_won


@pytest.mark.rule("AHQ-SUR-1", "AHQ-SUR-4", "AHQ-EX-6")
@pytest.mark.parametrize(
    ("drawing", "least"), [("H/..w", 7), ("HE/..w", 6), ("E+H/..w", 7), ("H/..s", 8), ("E/..s", 7)]
)
def test_the_roll_that_wins_against_seven(drawing, least):
    assert heroes_won(meet(drawing, f"{least} 7"))
    assert not heroes_won(meet(drawing, f"{least - 1} 7"))


@pytest.mark.rule("AHQ-SUR-1")
def test_a_sentry_out_of_sight_adds_nothing():
    assert heroes_won(meet("H/..w+s", "7 7"))


@pytest.mark.rule("AHQ-SUR-4")
def test_the_leader_rolls():
    game = meet("HD/..w", WIN, leader="D")
    assert (game["D"].id, "surprise") in game.last.rolls


@pytest.mark.rule("AHQ-SUR-2", "AHQ-SUR-3")
@pytest.mark.parametrize(("dice", "winner", "loser"), [(WIN, "H", "master"), (LOSE, "master", "H")])
def test_the_winner_places_and_the_loser_moves_each_one_square(dice, winner, loser):
    game = meet(".H/.....w", dice, master=True)
    assert game.refusal(do.Place("w", (7, 0)), loser) == "AHQ-EXP-1"
    assert game.refusal(do.Place("w", (0, 0)), winner) == "AHQ-SUR-3"
    game.do(do.Place("w", (7, 0)), seat=winner)
    assert game.refusal(do.Place("w", (6, 0)), winner) == "AHQ-SUR-2"
    assert game.end().refusal(do.Place("w", (6, 0)), winner) == "AHQ-EXP-1"
    assert game.refusal(do.Place("w", (5, 0)), loser) == "AHQ-SUR-2"
    game.do(do.Place("w", (6, 0)), seat=loser)
    assert game.refusal(do.Place("w", (5, 0)), loser) == "AHQ-SUR-2"
    assert game.end().known.phase == ("heroes" if dice == WIN else "master")
    assert game.where("w") == (6, 0)


@pytest.mark.rule("AHQ-SUR-5")
def test_monsters_with_no_square_spill_out_or_are_left_out():
    game = position("H../ww+w.c")
    known = game.known
    known.met, known.monsters, known.fight = [Band(monsters=known.monsters, section=1)], [], None
    game.next_turn(WIN)
    assert {game.where(monster.id)[0] for monster in known.monsters} == {1, 2, 3, 4}
    game = position("H/w+wc")
    known = game.known
    known.met, known.monsters, known.fight = [Band(monsters=known.monsters, section=1)], [], None
    assert game.next_turn(WIN).known.monsters == [game["w"]]


@pytest.mark.rule("AHQ-SUR-5")
def test_all_who_were_met_share_one_roll():
    game = meet("c../H/..w", WIN)
    assert heroes_won(game)
    assert len(game.known.monsters) == 2


@pytest.mark.rule("AHQ-SUR-5", "AHQ-SOLO-8")
def test_wanderers_come_from_as_far_off_as_can_be_seen():
    game = position("H.......+...").end(f"12 1 {WIN}")
    assert {game.where("w"), game.where("w 2")} == {(6, 0), (7, 0)}


@pytest.mark.rule("AHQ-SOLO-8")
@pytest.mark.parametrize(("dice", "nearest"), [(WIN, 2), (LOSE, 1)])
def test_the_referee_puts_the_least_monsters_nearest(dice, nearest):
    game = meet("H/...Lcw", dice)
    assert [game.where(name)[0] for name in "wcL"] == [nearest, nearest + 1, nearest + 2]


@pytest.mark.rule("AHQ-SOLO-3", "AHQ-SOLO-11")
def test_solo_heroes_who_win_place_and_the_referee_steps_forward():
    game = meet("H/.....w", WIN).do(do.Place("w", (6, 0))).end()
    assert (game.where("w"), game.known.phase) == ((5, 0), "heroes")


@pytest.mark.rule("AHQ-SOLO-11", "AHQ-SUR-3")
def test_solo_heroes_who_lose_move_each_one_square_and_miss_their_phase():
    game = meet("H/.....w", LOSE)
    assert game.refusal(do.Place("w", (3, 0))) == "AHQ-SUR-2"
    game.do(do.Place("w", (2, 0))).end(QUIET)
    assert (game.where("w"), game.known.phase) == ((2, 0), "master")
