import os

import pytest
from msgspec.structs import replace

from tests.core.toy import Drink, Rules, Stubborn, Track, everybody, toy
from undercroft import games
from undercroft.core.engine.game import Outcome, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.lab.playtest import Crashed, game_seed, playtest

TRACK, BOTS = Track(20), everybody("random")


def batch(ruleset, count=30, seed=1, setup=BOTS):
    return replace(playtest(ruleset, TRACK, setup, count=count, seed=seed, workers=1), seconds=0)


def test_a_batch_sums_up_its_games_and_never_counts_an_unfinished_one_as_a_result():
    ruleset = toy(round_limit=7)
    played = [Simulation(ruleset, TRACK, BOTS, game_seed(1, n)) for n in range(1, 31)]
    winners = [outcome and outcome.winner for outcome in map(Simulation.play, played)]
    assert set(winners) == {"runners", "wolves", None}

    results = batch(ruleset)
    assert results.wins == {side: winners.count(side) for side in ("runners", "wolves")}
    assert (results.games, results.draws, results.unfinished) == (30, 0, winners.count(None))
    assert results.reasons == {"home": 30 - results.unfinished}
    assert results.decisions == sum(game.decisions for game in played)


def test_a_draw_is_neither_a_win_nor_unfinished():
    class Tied(Rules):
        def outcome(self, race):
            return super().outcome(race) and Outcome(None, "tie")

    results = batch(toy(Tied()), count=3)
    assert (results.draws, results.unfinished, sum(results.wins.values())) == (3, 0, 0)


def test_neighbouring_batches_share_no_games():
    assert len({game_seed(seed, number) for seed in range(30) for number in range(30)}) == 900
    assert batch(toy()) == batch(toy()) != replace(batch(toy(), seed=2), seed=1)


def test_a_crash_stops_the_batch_and_names_the_game():
    with pytest.raises(Crashed, match=rf"seed {game_seed(1, 1)} crashed.*flask is empty"):
        batch(toy(cheat=Stubborn(Drink())), setup=everybody("cheat"))


def heroquest_batch(workers, scenario):
    ruleset = games.ruleset("heroquest")
    setup = Setup({chair.seat: "standard" for chair in ruleset.chairs})
    return replace(playtest(ruleset, scenario, setup, count=4, seed=7, workers=workers), seconds=0)


def test_a_crash_in_a_worker_is_reported():
    with pytest.raises(Crashed, match=f"seed {game_seed(7, 1)} crashed"):
        heroquest_batch(2, scenario="not a quest")


def test_the_death_of_a_worker_is_reported():
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)  # in the worker, as it takes up its task

    with pytest.raises(Crashed, match=f"seed {game_seed(7, 1)} crashed: the process .* was killed"):
        heroquest_batch(2, scenario=Fatal())
