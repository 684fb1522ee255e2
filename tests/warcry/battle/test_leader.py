import pytest

from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry.ruleset import RULESET


@pytest.mark.parametrize("card", ["1", "2", "3"])
def test_the_referee_starts_each_leader_on_the_battlefield(card):
    answers = {"deployment": card, "victory": "purge"}
    setup = Setup({"red": "random", "blue": "random"}, answers=answers)
    state = Simulation(RULESET, RULESET.scenarios.built_in()["cinder-cross"], setup, 0).state
    assert [fighter.status for fighter in state.fighters if fighter.profile.leader] == ["in", "in"]
