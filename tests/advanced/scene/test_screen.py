import pytest

from tests.advanced.scene.wanderer import GAME, HEROES, SCREEN, Wanderer
from tests.wandering import leaves
from undercroft.core.engine.game import PERSON
from undercroft.core.screen.scene import Floor, Gesture, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules.counters import is_trodden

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


def test_the_game_master_confirms_his_phase_only_while_he_holds_a_counter():
    player = Wanderer(2, MASTERED)
    assert (player.known.phase, player.view.hidden.hand) == ("master", ["trap"])
    assert player.known.turn > 1 and SCREEN.chore(player.view, "master") is None


def test_arming_a_trap_lights_the_squares_that_may_take_it():
    player = Wanderer(2, MASTERED)
    (tool,) = (button for button in leaves(player.scene.prompt.buttons) if button.tool)
    floor = {c for shape in player.scene.shapes if isinstance(shape, Floor) for c in shape.cells}

    def can_arm(x, y):
        gesture = Gesture((x + 0.5, y + 0.5), tool=tool.tool)
        return SCREEN.preview(player.view, player.viewer, gesture).buttons

    assert floor > set(tool.cells) == {cell for cell in floor if can_arm(*cell)} != set()


@pytest.mark.rule("AHQ-DC-1")
def test_a_person_who_takes_the_masters_seat_in_a_solo_game_takes_over():
    player = Wanderer(2)
    player.match.seat("master", PERSON)
    player.held = ("master",)
    assert "you hold no counters" in player.scene.prompt.text
    assert SCREEN.chore(player.view, "master") == do.TakeOver()
    player.press("Take over")
    tiles = player.known.dungeon.tiles
    assert player.known.has_master and GAME.refusal(player.view, "master", do.TakeOver())
    assert all(is_trodden(player.known, s) for tile in tiles for s in tile.box.all_squares())


def test_only_the_game_master_is_shown_his_counters():
    player = Wanderer(2, MASTERED)
    player.match.state.hidden.hand[:] = ["ambush"]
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
    player.known.party[1].life = "dead"
    offered = {command.order for command in player.check(player.scene.prompt.buttons)}
    legal = {action for seat in HEROES for action in GAME.actions(player.view, seat)}
    legal -= {do.Raise(seat, "hero-2") for seat in ("hero-3", "hero-4")}  # the richest pays
    assert {type(action).__name__ for action in legal - offered} == {"EndPhase"}
    assert {"Train", "Learn", "Raise", "Replace", "Hire"} <= {type(a).__name__ for a in offered}
