import multiprocessing
import os
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.lab.plans import QUEST, cellar, findings, stage, studied
from undercroft import games
from undercroft.lab import crew as crews
from undercroft.lab import verdict
from undercroft.lab.cluster import _Task
from undercroft.lab.plan import Plan, game_seed
from undercroft.lab.processes import Processes, WorkerDied


def test_the_games_of_killed_workers_are_played_again_to_the_same_results():
    before, killed = set(multiprocessing.active_children()), []

    def kill(run):
        if run.number == 2:
            killed.extend(set(multiprocessing.active_children()) - before)
            for worker in killed:
                worker.kill()

    with closing(Processes(2)) as crew:
        study = studied(cellar(40), crew, each=kill)
    assert len(killed) == 2 and findings(study) == findings(studied(cellar(40)))
    assert set(multiprocessing.active_children()) <= before


def die_once(mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "done"


def test_other_work_is_done_again_too(tmp_path):
    with closing(Processes(1)) as crew:
        assert crew.run(die_once, tmp_path / "mark") == "done"


class Doomed:
    """A crew whose worker dies at any task with one of these games in it."""

    size = 1

    def __init__(self, *numbers):
        self.numbers = set(numbers)

    def submit(self, work, plan, numbers):
        def result(timeout):
            if self.numbers & set(numbers):
                raise WorkerDied
            return 0.001, work(plan, numbers)[1]  # so quick that games are given many at a time

        return SimpleNamespace(result=result)


@pytest.fixture
def plan():
    stages = (stage("heroquest", QUEST, ("barbarian", "master")),)
    return Plan(game="heroquest", stages=stages, count=60, seed=0)


def test_a_game_that_always_kills_its_worker_is_named_and_costs_no_other(plan):
    numbers = []
    study = studied(plan, Doomed(12), each=lambda run: numbers.append(run.number))
    assert (numbers, study.whole, study.fault) == (list(range(1, 61)), 59, "")
    assert study.crashes == {str(game_seed(0, 12)): crews.KILLS_ITS_WORKER}


def test_a_playtest_whose_every_game_kills_is_given_up(plan):
    study = studied(replace(plan, count=1000), Doomed(*range(1001)))
    assert verdict.troubles(games.ruleset("heroquest"), study)[0] == (
        "Stopped after 3 of 1,000 games, because one game after another had its process killed."
    )


def test_a_cluster_that_gives_up_on_a_game_ends_the_playtest_in_plain_words(plan):
    from distributed import KilledWorker

    def result(timeout):
        raise KilledWorker("task", None, 3)

    crew = SimpleNamespace(size=1, submit=lambda *_: _Task(SimpleNamespace(result=result)))
    assert studied(plan, crew).fault.startswith("one worker after another was killed")
