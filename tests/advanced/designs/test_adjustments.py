import pytest

from tests.advanced.designs.drawn import REACH_CELL, enter, level, open_cell, trigger
from tests.advanced.designs.test_goals import GUARD, MAIDEN, RESCUE, SLAY
from tests.advanced.packed import board
from undercroft.core.match.corrections import Adjust, Corrected
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules import statuses
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.state import View

pytestmark = pytest.mark.rule("AHQ-HOST-1")


def offered(game, who="H"):
    figures = RULESET.corrector.choices(View(game.known)).figures
    subject = next(each for each in figures if each.id == game[who].id)
    return {str(each.label): each.key for each in subject.changes}


def adjust(game, label, who="H"):
    correction = Adjust(game[who].id, offered(game, who)[label])
    assert not RULESET.corrector.refusal(View(game.known), correction)
    RULESET.corrector.apply(game.state, correction, game.last)
    return game.check()


def test_the_last_goal_that_is_counted_as_done_wins_the_quest():
    game = enter(level(monsters=[GUARD]), goals=[SLAY, *REACH_CELL])
    assert not adjust(game, "Count “Slay the Wickmoth Raider.” as done").known.outcome
    said = str(game.told(Corrected)[-1].line().text)
    assert (
        said == "Correction: the host changes the quest. Count “Slay the Wickmoth Raider.” as done."
    )
    assert adjust(game, "Count “Reach the cell.” as done").known.outcome.winner == "heroes"


@pytest.mark.parametrize("is_freed", [False, True])
def test_a_captive_whose_rescue_is_counted_as_done_may_be_lost(is_freed):
    game = enter(level(features=[MAIDEN]), goals=[RESCUE, *REACH_CELL])
    if is_freed:
        open_cell(game)
    adjust(game, "Count “Bring the Maiden out alive.” as done")
    if not is_freed:
        open_cell(game)
    assert not game.do(do.Abandon("maiden")).known.outcome


def test_an_escape_is_given_a_turn_more_or_less():
    game = enter(level(), goals=[*REACH_CELL, {"kind": "escape", "way": "back", "turns": 1}])
    adjust(game, "Count “Reach the cell.” as done")
    escape, less = game.known.goals[1], "1 less turn to escape in"
    assert adjust(game, "1 more turn to escape in") and escape.until == game.known.turn + 2
    assert less not in offered(adjust(adjust(game, less), less)) and not game.known.outcome


def test_a_flag_is_offered_only_once_play_has_touched_it():
    bell = trigger("start", {"do": "set", "flag": "bell", "to": 3})
    secret = trigger("enter", {"do": "set", "flag": "secret"}, at=[[7, 1]])
    game = enter(level(triggers=[secret]), triggers=[bell])
    flags = [label for label in offered(game) if "flag" in label]
    assert flags == [f"Set the flag bell to {number}" for number in (0, 2, 4)]
    assert adjust(game, flags[0]).known.flags == {"bell": 0}


def test_fate_a_use_and_a_status_are_put_right():
    game = board("H.w", "ebb:wheezer")
    monster, game["H"].fate = game["monster"], 0
    assert adjust(game, "1 more Fate Point")["H"].fate == 1
    bladder = next(each for each in game.known.catalogue.abilities if each.endswith("bladder"))
    monster.used[bladder] = 1
    adjust(game, "1 more use of Bladder of Bad Air", "monster")
    statuses.gain(game.known, game.last, monster, "ebb:sodden", "AHQ-X-4")
    adjust(game, "End: Sodden", "monster")
    assert not monster.lastings and not offered(game, "monster")
