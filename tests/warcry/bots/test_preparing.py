"""The standard bot's choices outside activations, and whole battles."""

from math import dist

from msgspec.json import encode

from tests.warcry.bots.playing import FAR, choice
from tests.warcry.position import fighter, position
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.state import Task


def facing(task, **fields):
    return choice(position(tasks=[Task(task, "red")], **fields))


def test_it_names_the_edge_farthest_from_the_defenders():
    assert facing("edge", a=(15, 11), x=(3, 11), victory="escape") == do.NameEdge("E")


def test_the_referee_never_names_the_way_out():
    setup = Setup({"red": "standard", "blue": "standard"}, answers={"victory": "escape"})
    state = Simulation(RULESET, RULESET.scenarios.built_in()["cinder-cross"], setup, 1).state
    assert (state.edge, state.tasks) == (None, [Task("edge", state.attacker)])


def test_it_places_a_marker_where_it_will_be_first():
    assert dist(facing("marker", a=(3, 3), x=FAR, victory="hold").at, (3, 3)) < 5


def test_it_removes_the_treasure_that_the_enemy_would_get():
    loot = [(5, 5), (25, 18)]
    assert facing("removal", a=(3, 3), x=FAR, victory="hoard", treasure=loot) == do.RemoveTreasure(
        2
    )


def test_a_reserve_arrives_by_the_objective_that_is_wanted():
    plan = {"victory": "hold", "objectives": [(25, 5)], "round": 3}
    assert dist(facing("reserve", a=fighter(None), x=(3, 20), **plan).at, (25, 5)) < 5


def test_it_starts_only_when_there_is_something_to_gain():
    assert facing("starter", a=(3, 3), x=(6, 3)) == do.ChooseStart(True)
    assert facing("starter", a=(3, 3), x=FAR) == do.ChooseStart(False)


def test_it_sets_up_and_wins_a_whole_battle_without_touching_the_state():
    scenario = RULESET.scenarios.built_in()["cinder-cross"]
    setup = Setup({"red": "standard", "blue": "random"}, answers={"placing": "players"})
    battle = Simulation(RULESET, scenario, setup, 1)
    while battle.is_running():
        before = encode(battle.state)
        seat, decision = battle.decide()
        assert decision.why and encode(battle.state) == before
        assert seat == "blue" or decision.action != do.Delegate()
        battle.apply(seat, decision.action)
    assert battle.state.outcome.winner == "red"
