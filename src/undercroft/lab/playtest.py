"""A batch of games between bots. One seed gives the same results, whoever plays them."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, nullcontext
from typing import Any

from msgspec import Struct

from undercroft.core.engine.game import Bot, Setup
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.lab.crew import Crew, Lost, runs
from undercroft.lab.plan import OWN, Plan, Run, Stage, Stopped, game_seed, play_run
from undercroft.lab.processes import Processes
from undercroft.lab.totals import Study

__all__ = ["OWN", "Crashed", "Results", "conduct", "game_seed", "playtest", "results"]


class Crashed(Exception):
    """A fault stopped a game, so the batch is not whole."""


class Results(Struct, kw_only=True):
    games: int = 0
    wins: dict[str, int]
    draws: int = 0
    unfinished: int = 0
    decisions: int = 0
    seconds: float = 0
    seed: int
    rounds: int = 0  # of all games together
    reasons: dict[str, int] = {}  # why the finished games ended, commonest first


def conduct(
    ruleset: Ruleset,
    study: Study,
    crew: Crew | None = None,
    *,
    stop: Callable[[], bool] = lambda: False,
    each: Callable[[Run], None] = lambda _: None,
) -> None:
    """Play the study's plan into it; with no crew, in this process."""
    began, plan = time.perf_counter(), study.plan
    try:
        for run in runs(crew, plan, stop) if crew else _here(ruleset, plan, stop):
            study.add(run)
            each(run)
    except Stopped:
        pass
    except Lost as error:
        study.fault = str(error)
    study.seconds = round(time.perf_counter() - began, 3)


def _here(ruleset: Ruleset, plan: Plan, stop: Callable[[], bool]) -> Iterator[Run]:
    ruleset = ruleset.with_bots(OWN, plan.own_bots)
    return (play_run(ruleset, plan, number, stop) for number in range(1, plan.count + 1))


def results(study: Study, stage: int = 0) -> Results:
    totals = study.stages[stage]
    return Results(
        games=totals.games,
        wins=totals.wins,
        draws=totals.draws,
        unfinished=totals.unfinished,
        decisions=totals.decisions,
        seconds=study.seconds,
        seed=study.plan.seed,
        rounds=totals.rounds,
        reasons=totals.reasons,
    )


def playtest(
    ruleset: Ruleset,
    scenario: Any,
    setup: Setup,
    *,
    count: int,
    seed: int,
    workers: int,
    own_bots: Mapping[str, Bot[Any, Any]] = {},
) -> Results:
    """The plain counts of a whole batch, for programs; the first crash is raised.

    `own_bots` play, by side, the seats whose level is `OWN`.
    """
    stages, workers = (Stage(scenario, setup),), min(workers, count)
    plan = Plan(game=ruleset.id, stages=stages, count=count, seed=seed, own_bots=dict(own_bots))
    study = Study(ruleset, plan)
    with closing(Processes(workers)) if workers > 1 else nullcontext() as crew:
        conduct(ruleset, study, crew, stop=lambda: study.crashed > 0)
    for ticket, error in study.crashes.items():
        if not study.is_our_fault:
            raise BadInput(f"the game with seed {ticket}", error)
        raise Crashed(f"the game with seed {ticket} crashed: {error}")
    if study.fault:
        raise Crashed(study.fault)
    return results(study)
