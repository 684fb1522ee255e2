"""A hero's move."""

import pytest

from tests.heroquest.position import GAME, door, position
from undercroft.games.heroquest.actions import Move, RollMove
from undercroft.games.heroquest.events import Glimpsed

NOOK = (12, 1)  # seen from (11, 0), and not from (10, 0)
SHARING = ["share_stairs_pits"]
STAIRS = [{"kind": "stairs", "at": (11, 7)}]


@pytest.mark.rule("HQ-MOVE-1")
def test_a_hero_moves_up_to_two_dice_and_may_stop_and_go_on():
    game = position("B")
    assert game.refusal(Move((1, 0))) == "HQ-MOVE-1"
    game.roll("23")
    assert game.refusal(Move((6, 0))) == game.refusal(RollMove()) == "HQ-MOVE-1"
    game.move((2, 0)).move((5, 0))
    assert game.where("barbarian") == (5, 0)
    assert game.refusal(Move((6, 0))) == "HQ-MOVE-1"


@pytest.mark.rule("HQ-MOVE-1")
def test_a_path_is_followed_as_given_and_must_end_on_its_square():
    game = position("B. ..").roll("22")
    assert game.refusal(Move((11, 7), path=((10, 8),))) == "HQ-MOVE-1"
    game.do(Move((11, 7), path=((10, 8), (11, 8), (11, 7))))
    assert game.known.turn.points == 1


@pytest.mark.rule("HQ-MOVE-1")
@pytest.mark.parametrize(
    "news",
    [
        {"monsters": [{"kind": "orc", "at": NOOK}]},
        {"captives": [{"name": "Pip", "at": NOOK}]},
        {"doors": [door((11, 1), NOOK)]},
        {"pieces": [{"kind": "throne", "at": NOOK}]},
        {"exit": [NOOK]},
        {"goals": [{"kind": "reach", "at": NOOK}]},
        {"notes": [{"text": "Hush.", "at": NOOK, "when": "reveal"}]},
    ],
    ids=lambda news: next(iter(news)),
)
def test_a_walk_stops_at_anything_of_note(news):
    game = position("B", (10, 0), **news).roll("66").move((20, 0))
    assert (game.where("barbarian"), game.known.turn.points) == ((11, 0), 11)


@pytest.mark.rule("HQ-MOVE-1")
@pytest.mark.parametrize("beyond", [".", "#", "%"])
def test_a_walk_to_a_corner_does_not_stop_for_bare_corridor_blocks_or_rock(beyond):
    game = position(f"...B {beyond}", (0, 0)).roll("33").move((0, 0))
    assert game.where("barbarian") == (0, 0) and game.told(Glimpsed)


@pytest.mark.rule("HQ-MOVE-1")
def test_one_square_too_many_is_one_square():
    game = position("B").roll("11").move((2, 0))
    refusal = GAME.refusal(game.view(), "barbarian", Move(3, path=(3,)))
    assert str(refusal.reason) == "That is 1 square, with none left."


@pytest.mark.rule("HQ-MOVE-2")
def test_no_moving_over_monsters_through_walls_or_diagonally():
    assert position("Bo.").roll("11").refusal(Move((2, 0))) == "HQ-MOVE-2"
    assert position("B. ..").roll("11").refusal(Move((11, 8), path=((11, 8),))) == "HQ-MOVE-2"
    game = position("B.E", (4, 1), doors=[door((4, 1), (5, 1))]).roll("11")
    assert game.refusal(Move((5, 1))) == game.refusal(Move((5, 2))) == "HQ-MOVE-2"


@pytest.mark.rule("HQ-MOVE-3", "HQ-MOVE-5")
def test_no_move_ends_on_a_hero_or_a_monster():
    game = position("BE o.", pieces=STAIRS).roll("66")
    assert game.refusal(Move((11, 7))) == game.refusal(Move((10, 8))) == "HQ-MOVE-3"
    assert game.refusal(Move((11, 7), path=((11, 7),))) == "HQ-MOVE-3"


@pytest.mark.rule("HQ-OPT-4")
def test_by_option_heroes_share_stairs_and_open_pits_but_nothing_else():
    game = position("BE D.", pieces=STAIRS, options=SHARING).roll("11")
    assert game.refusal(Move((10, 8))) == "HQ-MOVE-3"
    assert game.move((11, 7)).where("barbarian") == game.where("elf")
    game = position("BOE", options=SHARING).roll("11").move((1, 0)).roll("11").move((1, 0))
    assert (game.where("elf"), game["elf"].body) == (game.where("barbarian"), 5)
    game = position("Bo ..", pieces=STAIRS, options=SHARING).roll("11")
    assert game.refusal(Move((11, 7))) == "HQ-MOVE-3"


@pytest.mark.rule("HQ-MOVE-4")
def test_passing_a_hero_needs_his_player_s_consent():
    game = position("BED.").roll("12").move((3, 0), answers=["yes", "yes"])
    assert [seat for seat, _ in game.last.questions] == ["dwarf", "elf"]
    assert game.where("barbarian") == (3, 0)


@pytest.mark.rule("HQ-MOVE-4")
def test_a_refusal_costs_no_movement_and_holds_for_the_turn():
    game = position("BE.").roll("11").move((2, 0), answers=["no"])
    assert (game.where("barbarian"), game.known.turn.points) == ((0, 0), 2)
    assert game.refusal(Move((2, 0))) == "HQ-MOVE-2"
    assert game.turn("barbarian").roll("11").refusal(Move((2, 0))) is None


@pytest.mark.rule("HQ-OPT-3")
def test_with_free_passing_nobody_is_asked():
    game = position("BE.", options=["free_passing"]).roll("11").move((2, 0))
    assert game.where("barbarian") == (2, 0)


@pytest.mark.rule("HQ-MOVE-5")
def test_another_s_square_is_entered_only_with_a_free_one_in_reach():
    assert position("B.E.").roll("11").refusal(Move((3, 0))) == "HQ-MOVE-1"


@pytest.mark.rule("HQ-MOVE-5")
def test_what_is_seen_from_another_s_square_stops_a_walk_on_the_next_free_one():
    game = position("BE", (10, 0), options=["free_passing"], exit=[NOOK])
    game.known.floor &= 2**26 - 1  # as if the Elf had not looked down the spoke
    assert game.roll("33").move((16, 0)).where("barbarian") == (12, 0)


@pytest.mark.rule("HQ-MOVE-5")
def test_no_jump_from_another_s_square():
    game = position("BEO.").roll("33")
    assert game.refusal(Move((3, 0), path=((1, 0), (2, 0), (3, 0)))) == "HQ-MOVE-5"
