"""A batch of games between bots, spread over processes."""

import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from undercroft import games
from undercroft.core.game import Bot, Outcome, Setup
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.simulation import Simulation

GAMES_PER_TASK = 4
OWN = "own"


class Crashed(Exception):
    """A fault of ours stopped a game, so the batch has no honest result."""


class Played(Struct, frozen=True):
    outcome: Outcome | None  # None if it was left unfinished
    rounds: int
    decisions: int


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


def game_seed(batch_seed: int, number: int) -> int:
    """Hashed, so that neighbouring batches share no games."""
    return int.from_bytes(blake2b(f"{batch_seed}/{number}".encode(), digest_size=6).digest())


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def playtest(
    ruleset: Ruleset,
    scenario: Any,
    setup: Setup,
    *,
    count: int,
    seed: int,
    workers: int,
    progress: Callable[[], None] = lambda: None,
    own_bots: Mapping[str, Bot[Any, Any]] = {},
) -> Results:
    """All but `seconds` is the same for any number of workers.

    `own_bots` play, by side, the seats whose level is `OWN`.
    """
    began = time.perf_counter()
    results = Results(wins=dict.fromkeys(ruleset.bots, 0), seed=seed)
    reasons: Counter[str] = Counter()
    for played in _play_all(ruleset, scenario, setup, seed, count, min(workers, count), own_bots):
        results.games += 1
        results.decisions += played.decisions
        results.rounds += played.rounds
        if played.outcome is None:
            results.unfinished += 1
        else:
            reasons[played.outcome.reason] += 1
            if played.outcome.winner is None:
                results.draws += 1
            else:
                results.wins[played.outcome.winner] += 1
        progress()
    results.reasons = dict(reasons.most_common())
    results.seconds = round(time.perf_counter() - began, 3)
    return results


def _play_all(
    ruleset: Ruleset,
    scenario: Any,
    setup: Setup,
    seed: int,
    count: int,
    workers: int,
    own_bots: Mapping[str, Bot[Any, Any]],
) -> Iterator[Played]:
    ruleset = ruleset.with_bots(OWN, own_bots)
    numbers = range(1, count + 1)
    if workers <= 1:
        yield from (_play(ruleset, scenario, setup, seed, number) for number in numbers)
        return
    task = partial(_play_in_worker, ruleset.id, own_bots, scenario, setup, seed)
    chunk = max(1, min(GAMES_PER_TASK, count // (workers * 8)))
    # Forking a process that has threads can deadlock, and not every system can fork.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_the_parent)
    try:
        yield from pool.map(task, numbers, chunksize=chunk)
    except BrokenProcessPool:
        raise Crashed(f"a worker process died in the batch with seed {seed}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Leave Ctrl+C to it, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _play_in_worker(
    game: str,
    own_bots: Mapping[str, Bot[Any, Any]],
    scenario: Any,
    setup: Setup,
    seed: int,
    number: int,
) -> Played:
    return _play(games.ruleset(game).with_bots(OWN, own_bots), scenario, setup, seed, number)


def _play(ruleset: Ruleset, scenario: Any, setup: Setup, seed: int, number: int) -> Played:
    own_seed = game_seed(seed, number)
    try:
        simulation = Simulation(ruleset, scenario, setup, own_seed)
        outcome = simulation.play()
    except BadInput:  # a set-up that the game turns down as it starts
        raise
    except Exception as error:
        raise Crashed(
            f"game {number} of the batch with seed {seed} crashed (its own seed is {own_seed}): "
            f"{type(error).__name__}: {error}"
        ) from error
    return Played(outcome, ruleset.game.round(simulation.state), simulation.decisions)
