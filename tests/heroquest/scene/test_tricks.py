"""Locks, banes, allies and triggers on the screen."""

from tests.heroquest.position import door, position
from tests.heroquest.scene.pointing import SCREEN
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.games.heroquest import actions as do

CELL = (1, 0), (1, 1)
WIGHT = {"kind": "mummy", "name": "Wight", "harmed_by": ["dagger"]}


def scene(game, seat="barbarian"):
    return SCREEN.scene(game.view(seat), Viewer(seat, (seat,)))


def point(game, at, seat="barbarian"):
    return SCREEN.preview(game.view(seat), Viewer(seat, (seat,)), Gesture(at))


def titles(game, seat="barbarian"):
    return [getattr(shape, "title", "") for shape in scene(game, seat).shapes]


def test_a_door_found_locked_looks_so_and_says_so():
    game = position(".B", doors=[door(*CELL, locked=True)])
    assert "It was locked" not in titles(game)
    assert "It was locked" in titles(game.do(do.Open(*CELL)))
    preview = point(game, (1.5, 1.0))
    assert (preview.title, preview.lines) == ("Try the door again", ("It was locked.",))


def test_a_walk_to_a_square_beyond_a_locked_door_does_not_try_it_again():
    shown = {"when": "start", "then": [{"reveal": [(2, 2)]}]}
    game = position(".B", doors=[door(*CELL, locked=True)], triggers=[shown])
    assert point(game, (3.5, 2.5)).title == "Open the door"
    assert not point(game.do(do.Open(*CELL)), (3.5, 2.5)).buttons


def test_a_weapon_that_was_shrugged_off_has_no_odds_and_comes_last():
    game = position("BX", X=WIGHT).attack("Wight", "KKK WWWW").turn("barbarian")
    preview = point(game, (1.5, 0.5))
    assert preview.odds == "No effect last time" and "Not harmed by: Broadsword." in preview.lines
    buttons = point(game.equip("barbarian", "dagger"), (1.5, 0.5)).buttons
    assert buttons[0].label.startswith("Dagger") and buttons[1].label.endswith("last time")


def test_an_ally_has_his_dice_on_his_sheet_and_in_his_attack():
    ally = {"when": "start", "then": [{"ally": {"name": "Brand", "attack": 3, "at": (1, 0)}}]}
    game = position("B.o", triggers=[ally]).end()
    sheet = scene(game).sheets[1]
    assert (sheet.art, sheet.line) == ("ally", "Attack 3 · Defend 2")
    preview = point(game, (2.5, 0.5))
    assert (preview.title, preview.lines[0]) == ("Attack the Orc", "3 dice against 2.")


def test_the_dark_master_alone_sees_triggers_locks_and_banes():
    steps = [{"ask": "Pull it?", "yes": [{"unlock": CELL}]}]
    lever = {"when": "step", "at": [(3, 0)], "letter": "L", "if": [{"flag": "lit"}], "then": steps}
    game = position("B.X", X=WIGHT, doors=[door(*CELL, locked=True)], triggers=[lever])
    marks = {"Trigger L, unseen", "Locked, unseen"}
    assert marks <= set(titles(game, "master")) and not marks & set(titles(game))
    assert point(game, (3.5, 0.5), "master").lines[-1] == (
        "When a hero steps on this square, if the flag lit is set: "
        "Ask “Pull it?” If yes: Unlock the door at [1, 0] and [1, 1]."
    )
    assert "The door is locked. It has no key." in point(game, (1.5, 0.5), "master").lines
    assert "Harmed only by: Dagger." in point(game, (2.5, 0.5), "master").lines
