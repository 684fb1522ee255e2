"""Whole games, with the standard heroes."""

import msgspec
import pytest

from tests.heroquest.position import BASE
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.formats.opening import open_path
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import MASTER

QUESTS = sorted((BASE_PACK / "scenarios").iterdir())


def game(path, heroes, master, seed):
    setup = Setup(dict.fromkeys(heroes, "standard") | {MASTER: master})
    return Simulation(RULESET, open_path(path).scenario, setup, seed)


@pytest.mark.parametrize("heroes", [BASE.heroes, ["dwarf", "wizard"]], ids=["four", "two"])
@pytest.mark.parametrize("path", QUESTS, ids=lambda path: path.stem)
def test_a_built_in_quest_is_played_to_an_end(path, heroes):
    assert game(path, heroes, "standard", 1).play() is not None


def test_a_choice_changes_nothing_and_is_the_same_when_asked_again():
    play = game(BASE_PACK / "scenarios" / "drowned-bell.toml", BASE.heroes, "random", 2)
    while play.is_running():
        before = msgspec.json.encode(play.state)
        seat, decision = play.decide()
        assert play.decide() == (seat, decision)
        assert msgspec.json.encode(play.state) == before
        play.apply(seat, decision.action)


def test_every_sample_is_won_against_a_random_master(samples):
    paths = sorted((samples / "heroscribe").glob("*.xml"))
    assert paths
    for path in paths:
        outcomes = (game(path, BASE.heroes, "random", seed).play() for seed in range(3))
        assert any(outcome and outcome.reason == "goal" for outcome in outcomes), path.name
