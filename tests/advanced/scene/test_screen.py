import pytest

from tests.advanced.scene.wanderer import GAME, HEROES, SCREEN, Wanderer
from undercroft.core.game import PERSON
from undercroft.core.scene import Viewer

MASTERED = dict.fromkeys(HEROES, "standard") | {"master": PERSON}


@pytest.mark.parametrize(
    "setup",
    [
        {"answers": {"party": "rolled"}},
        {"seats": HEROES | {"hero-2": "standard"}, "options": ("door_ends_own_turn",)},
        {"seats": MASTERED},
    ],
)
def test_all_that_is_offered_in_seeded_play_is_accepted(setup):
    player = Wanderer(2, **setup)
    player.play(45)
    assert len(player.given) >= 5


def test_the_game_master_confirms_his_phase_with_an_empty_hand():
    player = Wanderer(2, MASTERED)
    assert (player.known.phase, player.known.counters) == ("master", 0)
    assert SCREEN.chore(player.view, "master") is None


def test_only_the_game_master_is_shown_his_counters():
    player = Wanderer(2, MASTERED)
    player.match.state.hidden.hand.append("ambush")
    state, onlooker = player.match.state, Viewer("hero-1", ())
    assert [tag.label for tag in player.scene.sheets[-1].tags] == ["Ambush"]
    assert not SCREEN.scene(GAME.view(state, "hero-1"), onlooker).sheets[-1].tags


def test_the_game_masters_counters_are_not_shown_as_wounds():
    player = Wanderer(2, MASTERED)
    player.known.counters = 2
    sheet = player.scene.sheets[-1]
    assert (sheet.health, sheet.line) == ((0, 0), "Holds 2 counters")


def test_every_action_of_a_rich_party_in_town_has_a_card():
    player = Wanderer(2)
    player.press("Back to town")
    for hero in player.known.heroes:
        hero.gold = 2000
    player.known.party[1].status = "dead"
    offered = {command.order for command in player.check(player.scene.prompt.buttons)}
    legal = {action for seat in HEROES for action in GAME.actions(player.view, seat)}
    assert {type(action).__name__ for action in legal - offered} == {"EndPhase"}
    assert {"Train", "Learn", "Raise", "Replace", "Hire"} <= {type(a).__name__ for a in offered}
