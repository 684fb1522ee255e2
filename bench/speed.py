"""How fast bots play each game through `playtest`: python -m bench.speed [--game GAME]"""

import argparse
import runpy
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.ruleset import Ruleset
from undercroft.lab.playtest import playtest

PEERS = Path(__file__).resolve().parents[2] / "shared" / "tools" / "peer_speed.py"
AIMS = {  # as ratios to python-chess
    "heroquest": {"random": 1.0, "standard": 0.35},
    "advanced": {"random": 0.6, "standard": 0.2},
    "warcry": {"random": 0.05, "standard": 0.015},
}


class Work(NamedTuple):
    games: int
    decisions: int
    seconds: float  # of CPU


def play(ruleset: Ruleset, level: str, seconds: float, batch: int) -> Work:
    """A batch of each built-in scenario, set-up included, over and over until the time is spent."""
    setup = Setup({chair.seat: level for chair in ruleset.chairs})
    scenarios = ruleset.scenarios.built_in().values()
    played = decisions = 0
    began = time.process_time()
    for seed in count():
        for scenario in scenarios:
            results = playtest(ruleset, scenario, setup, count=batch, seed=seed, workers=1)
            played, decisions = played + results.games, decisions + results.decisions
        if time.process_time() - began >= seconds:
            break
    return Work(played, decisions, time.process_time() - began)


def chess_clock(seconds: float) -> Callable[[], float] | None:
    """Measures python-chess's decisions per CPU second, if the peers' script and it are there."""
    if not PEERS.exists():
        return None
    peers = runpy.run_path(str(PEERS))
    try:
        next(peers["play_chess"](1))
    except ImportError:
        return None
    return lambda: float(peers["decisions_per_second"](peers["play_chess"], seconds))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(AIMS), action="append", help="default: all")
    parser.add_argument("--bots", choices=("random", "standard"), action="append")
    parser.add_argument("--seconds", type=float, default=10, help="least CPU time for each line")
    parser.add_argument("--batch", type=int, default=2, help="games in each call of playtest")
    args = parser.parse_args()
    chess = chess_clock(args.seconds / 10)
    if not chess:
        print(f"No ratios: they need python-chess and {PEERS}")
    missed = False
    for game in args.game or AIMS:
        for level in args.bots or AIMS[game]:
            # Timed before and after, since a busy machine's pace drifts.
            before = chess() if chess else 0
            work = play(games.ruleset(game), level, args.seconds, args.batch)
            rate = work.decisions / work.seconds
            line = (
                f"{game}, {level} bots: {rate:,.0f} decisions a CPU second, "
                f"{60 * work.games / work.seconds:,.0f} games a CPU minute, "
                f"{work.decisions / work.games:,.0f} decisions a game ({work.games} games)"
            )
            if chess:
                peer, aim = (before + chess()) / 2, AIMS[game][level]
                line += f"; {rate / peer:.3f} of python-chess's {peer:,.0f} (the aim is {aim})"
                missed |= rate / peer < aim
            print(line, flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
