from math import dist

import pytest

from tests.correcting import Host
from tests.warcry.position import BRIDGE, DOORWAY, JAMBS, PIT, Script, fighter, position
from undercroft.core.match import corrections as fix
from undercroft.games.warcry.rules import victory
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene.shapes import to_screen

pytestmark = pytest.mark.rule("WC-HOST-1")
host = Host(RULESET, Script, "red")


def test_a_moved_fighter_spends_no_action_and_tests_no_bridge():
    game = position(a=(3, 3), x=(5, 3), pits=[PIT], weak=[BRIDGE]).activate("a")
    assert "pit" in host.refuses(game, fix.MoveFigure("a", to_screen((17, 6))))
    assert "overlap" in host.refuses(game, fix.MoveFigure("a", to_screen((5.5, 3))))
    assert host.corrects(game, fix.MoveFigure("a", to_screen((17, 10)))) == "moves Red's A."
    assert (game["a"].at, game.state.activation.actions) == ((17, 10), 2)


def test_removing_the_active_fighter_passes_play_on_and_it_comes_back_spent():
    game = position(a=fighter((3, 3), damage=4), b=(3, 6), x=(9, 3)).activate("a")
    host.corrects(game, fix.RemoveFigure("a"))
    assert (game.is_down("a"), game.state.activation, game.state.turn) == (True, None, "blue")
    assert game.state.sides["red"].wounds_lost == 0
    host.corrects(game, fix.AddFigure("a", to_screen((6, 6))))
    assert (game["a"].at, game["a"].wounds_left, game["a"].is_ready) == ((6, 6), 10, False)


def test_a_removed_fighter_is_down_for_purge():
    game = position(a=(3, 3), x=(9, 3), y=(9, 6), victory="purge")
    assert victory.leader(game.state) == "blue"
    host.corrects(game, fix.RemoveFigure("x"))
    assert victory.leader(game.state) == "red"


def test_removing_an_inspired_fighter_does_not_end_the_round():
    game = position(a=(3, 3), b=(3, 6), x=(9, 3), inspired="a")
    host.corrects(game, fix.RemoveFigure("a"))
    assert (game.state.round, game.state.turn, game.state.inspired) == (1, "blue", "")


def test_no_wounds_take_a_fighter_down_but_it_is_nobodys_kill():
    game = position(a=(3, 3), x=(9, 3), y=(9, 6)).activate("a")
    assert host.corrects(game, fix.SetHealth("x", 3)) == "leaves Blue's X with 3 Wounds."
    assert game["x"].damage == 7
    host.corrects(game, fix.SetHealth("x", 0))
    assert game.is_down("x") and not game.state.activation.has_killed


def test_only_fighters_of_the_warbands_are_added():
    game = position(a=(3, 3), b=fighter(None), x=(9, 3))
    assert [each.label for each in host.choices(game).kinds] == ["Bring on Red's B"]
    assert "No such figure" in host.refuses(game, fix.AddFigure("a", (6, 6)))
    host.corrects(game, fix.AddFigure("b", (6, 6)))
    assert game["b"].is_ready


def test_treasure_is_the_only_item_and_there_is_no_gold():
    assert "cannot carry items" in host.refuses(position(a=(3, 3)), fix.GiveItem("a", "treasure"))
    game = position(a=(3, 3), x=(9, 3), victory="hoard", treasure=[(20, 9), (6, 6)])
    assert host.refuses(game, fix.GiveGold("a", 5)) == "Red's A cannot carry gold."
    host.corrects(game, fix.GiveItem("a", "treasure"))
    assert game["a"].carrying and [each.at for each in game.state.treasure] == [(20, 9)]
    assert "one treasure" in host.refuses(game, fix.GiveItem("a", "treasure"))
    host.corrects(game, fix.TakeItem("a", "treasure"))
    assert not game["a"].carrying and dist(game.state.treasure[1].at, (3, 3)) < 1.2


def test_an_opened_door_lets_sight_through():
    game = position(a=(8, 4), x=(14, 4), walls=JAMBS, sealed=[DOORWAY])
    assert not game.sees("a", "x")
    host.corrects(game, fix.OpenDoor(to_screen((11.5, 4))))
    assert game.sees("a", "x")
    assert "no sealed door" in host.refuses(game, fix.OpenDoor(to_screen((11.5, 4))))


@pytest.mark.parametrize(("winner", "title"), [("blue", "Blue wins"), (None, "A draw")])
def test_an_ended_battle_has_its_verdict(winner, title):
    game = position(a=(3, 3), x=(9, 3))
    host.corrects(game, fix.EndGame(winner))
    assert (game.state.outcome.winner, host.verdict(game).title) == (winner, title)
