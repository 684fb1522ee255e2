"""Initiative, wild dice, activations and waiting."""

import pytest

from tests.warcry.battle.places import HERE, east
from tests.warcry.position import fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev

rule = pytest.mark.rule
FAR = (25, 15)


def rolled(dice, **more):
    """Round 2, with these initiative dice: red's, blue's, then any roll-off."""
    return position(a=HERE, x=FAR, **more).end_round(dice)


def sets(game, seat):
    return sorted((each.face, each.size) for each in game.state.sides[seat].dice)


def due(game):
    return game.state.phase, game.state.tasks[0].kind, game.state.tasks[0].seat


@rule("WC-RND-1")
def test_the_phases_come_in_order():
    game = rolled("1 2 3 4 5 6  1x6", round=2, b=fighter(None))
    assert due(game) == ("initiative", "wild", "red")
    assert game.refusal(do.Activate("a")) == "WC-RND-1"
    game.do(do.SaveWild()).do(do.SaveWild())
    assert due(game) == ("reserve", "reserve", "red")
    game.do(do.Deploy("b", (15, 1)))
    assert due(game) == ("combat", "starter", "red")


@rule("WC-RND-2")
@pytest.mark.parametrize(
    ("dice", "holder"),
    [
        ("1 2 3 3 4 4  1 6 6 6 6 6", "red"),
        ("6 6 6 6 6 6  1 2 2 2 3 3", "blue"),
        ("1 2 3 3 4 4  5 6 1 1 1 1  2 5", "blue"),
        ("1 2 3 3 4 4  5 6 1 1 1 1  5 2", "red"),
    ],
)
def test_more_singles_take_the_initiative(dice, holder):
    assert rolled(dice).state.initiative == holder


@rule("WC-GEN-4")
def test_a_tied_roll_off_is_rolled_again():
    game = rolled("1x6 2x6  3 3  6 6  1 2")
    assert game.state.initiative == "blue"
    assert [(e.red, e.blue) for e in game.told(ev.RolledOff)] == [(3, 3), (6, 6), (1, 2)]


@rule("WC-RND-2")
@rule("WC-RND-3")
def test_the_new_dice_replace_the_old_and_form_sets():
    game = position(a=HERE, x=FAR, dice="6 6 6").end_round("2 5 2 5 5 1  4x6")
    assert sets(game, "red") == [(1, 1), (2, 2), (5, 3)]
    assert sets(game, "blue") == [(4, 4)]


@rule("WC-RND-4")
@pytest.mark.parametrize(("face", "size"), [(1, 2), (2, 3), (5, 4)])
def test_a_wild_die_raises_a_set_one_step(face, size):
    game = rolled("1 2 2 5 5 5  4x6").do(do.UseWild(face))
    assert (face, size) in sets(game, "red")
    assert game.state.sides["red"].wild == 0
    assert due(game) == ("initiative", "wild", "blue")


@rule("WC-RND-4")
def test_the_holder_of_the_initiative_assigns_first_and_only_to_dice_that_are_there():
    game = rolled("1x6  1 2 4 4 4 4")
    assert game.refusal(do.SaveWild(), "red")
    assert game.refusal(do.UseWild(4), "blue") == "WC-RND-4"
    assert game.refusal(do.UseWild(6), "blue") == "WC-RND-4"


@rule("WC-RND-4")
@rule("WC-RND-8")
def test_wild_dice_are_saved_without_limit_and_each_set_takes_one():
    game = position(a=HERE, x=FAR)
    for _ in range(3):
        game.end_round().do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(True))
    game.end_round("1 2 3 3 3 3  1x6").do(do.UseWild(1))
    assert game.refusal(do.UseWild(1)) == "WC-RND-4"
    game.do(do.UseWild(0)).do(do.UseWild(0))
    assert sets(game, "red") == [(0, 1), (0, 1), (1, 2), (2, 1), (3, 4)]
    assert game.actions() == [do.SaveWild(), do.UseWild(0), do.UseWild(2)]


@rule("WC-TWI-2")
@pytest.mark.parametrize(("twist", "gained"), [(None, 1), ("wild-fortune", 2)])
def test_wild_fortune(twist, gained):
    sides = rolled("1 2 3 4 5 6  1x6", twist=twist).state.sides
    assert [side.wild for side in sides.values()] == [gained, gained]
    game = position(a=HERE, x=FAR, twist=twist)
    game.state.sides["red"].wild = 3
    assert game.end_round().state.sides["red"].wild == 3 + gained


@rule("WC-RND-5")
def test_the_recount_can_hand_over_the_initiative():
    game = rolled("1 2 3 5 5 5  1 4 2 2 6 6").do(do.UseWild(1)).do(do.UseWild(0))
    assert due(game) == ("combat", "starter", "blue")


@rule("WC-RND-5")
@rule("WC-EX-18")
@pytest.mark.parametrize(("roll_off", "holder"), [("2 3", "blue"), ("3 2", "red")])
def test_a_new_tie_is_rolled_off(roll_off, holder):
    game = rolled("1 2 3 5 5 5  1 4 2 2 6 6")
    assert [each.singles for each in game.told(ev.InitiativeRolled)] == [3, 2]
    game.do(do.UseWild(5), seat="red").do(do.UseWild(0), roll_off)
    assert (5, 4) in sets(game, "red")
    assert game.state.initiative == holder


@rule("WC-RND-5")
def test_an_old_tie_changes_nothing():
    game = rolled("1x6 2x6  1 6").do(do.UseWild(0)).do(do.UseWild(0))
    assert game.state.initiative == "blue"


@rule("WC-RND-6")
@pytest.mark.parametrize(("first", "starter"), [(True, "red"), (False, "blue")])
def test_the_holder_of_the_initiative_says_who_starts(first, starter):
    game = rolled("1 2 3 4 5 6  1x6").do(do.SaveWild()).do(do.SaveWild())
    assert game.refusal(do.ChooseStart(True), "blue")
    assert game.do(do.ChooseStart(first)).state.turn == starter
    game = rolled("1x6  1 2 3 4 5 6").do(do.SaveWild()).do(do.SaveWild())
    assert game.do(do.ChooseStart(first), seat="blue").state.turn != starter


@rule("WC-RND-6")
def test_players_alternate_and_pass_only_with_nobody_left():
    game = position(a=HERE, b=(5, 10), c=(5, 15), x=FAR)
    assert game.refusal(do.Pass()) == game.refusal(do.Activate("x")) == "WC-RND-6"
    game.move("a", (6, 5))
    assert game.refusal(do.Activate("b")) == "WC-RND-6"
    game.do(do.Wait())
    assert game.refusal(do.Activate("b"), "red") == "WC-RND-6"
    game.move("x", (24, 15)).do(do.Wait())
    assert game.actions() == [do.Activate("b"), do.Activate("c")]
    assert game.refusal(do.Activate("a")) == "WC-RND-6"
    game.move("b", (6, 10)).do(do.Wait()).move("c", (6, 15))
    assert game.state.round == 1
    assert game.do(do.Wait(), "1 2 3 4 5 6  1x6").state.round == 2


@rule("WC-RND-7")
def test_an_activation_is_two_actions_which_may_be_the_same():
    game = position(a=HERE, x=FAR).move("a", (10, 5))
    assert game.state.turn == "red"
    game.move("a", (15, 5))
    assert (game["a"].at, game.state.turn, game.state.activation) == ((15, 5), "blue", None)


@rule("WC-RND-7")
def test_bonus_actions_are_extra_and_immediate():
    game = position(a=HERE, b=fighter(None, status="down"), x=east(3), dice="3x4")
    game.use("a", "reckoning", 3)
    assert game.refusal(do.Wait()) == "WC-RND-7"
    game.move("a", (7.5, 5))
    assert game.refusal(do.Move((7.6, 5))) == "WC-RND-7"
    for _ in range(3):
        assert game.state.turn == "red"
        game.attack("a", "x", "4 1 1")
    assert (game["x"].damage, game.state.turn) == (3, "blue")


@rule("WC-RND-7")
def test_with_its_actions_spent_a_fighter_stops_only_for_an_ability_that_matters():
    def after_two_moves(start, **more):
        return position(a=start, x=FAR, dice="3 3", **more).move("a", (6, 5)).move("a", (7, 5))

    assert after_two_moves(HERE).state.turn == "blue"
    assert after_two_moves(HERE, walls=[(8, 0, 9, 8)]).state.turn == "red"
    hurt = after_two_moves(fighter(HERE, damage=1))
    assert hurt.refusal(do.Move((8, 5))) == "WC-RND-7"
    assert hurt.do(do.Pass()).state.turn == "blue"


@rule("WC-MOV-11")
@rule("WC-RND-8")
def test_a_first_wait_keeps_one_action_and_a_fresh_ability_for_later():
    game = position(a=HERE, x=FAR, dice="2 2 3 3").use("a", "rush", 2).do(do.Wait())
    assert game.state.turn == "blue"
    game.move("x", (24, 15)).do(do.Wait())
    assert game.refusal(do.Pass()) == "WC-RND-6"
    game.use("a", "rush", 3)
    assert game.refusal(do.Move((11.5, 5))) == "WC-MOV-1"
    assert game.move("a", (11, 5), "1 2 3 4 5 6  1x6").state.round == 2


@rule("WC-MOV-11")
def test_a_wait_as_the_second_action_only_ends_the_activation():
    game = position(a=HERE, x=FAR).move("a", (6, 5)).do(do.Wait())
    assert (game["a"].is_ready, game.state.turn) == (False, "blue")


@rule("WC-MOV-11")
def test_a_bonus_action_is_not_the_first():
    game = position(a=HERE, b=fighter(None, status="down"), x=FAR, dice="3x4")
    assert game.use("a", "reckoning", 3).move("a", (6, 5)).do(do.Wait())["a"].waiting


@rule("WC-MOV-12")
def test_a_fighter_starts_waiting_once_a_round():
    game = position(a=HERE, x=FAR).activate("a").do(do.Wait()).activate("x").do(do.Wait())
    assert not game.activate("a").do(do.Wait())["a"].is_ready
    game.activate("x").do(do.Wait(), "1 2 3 4 5 6  1x6")
    game.do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(True))
    assert game.activate("a").do(do.Wait())["a"].waiting


@rule("WC-GEN-7")
@pytest.mark.parametrize(("turn", "mover"), [("red", "a"), ("blue", "x")])
def test_the_player_whose_turn_it_is_orders_what_happens_at_once(turn, mover):
    game = position(
        a=(16.5, 10),
        x=(19.5, 10),
        y=fighter((22, 10), carrying=True),
        b=(2, 2),
        pits=[(16, 4, 23, 16)],
        weak=[(15.5, 9, 23.5, 11)],
        turn=turn,
    )
    x, y = game[mover].at
    game.move(mover, (x, y + 0.1), "1  2 1", answers=["x", "a", (23.5, 12)])
    assert [seat for seat, asked in game.last.questions if asked.kind == "order"] == [turn] * 2
    assert [each.who for each in game.told(ev.TakenDown)] == ["x", "a", "y"]
