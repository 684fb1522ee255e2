"""How the bots' levels fare against each other: python -m bench.levels GAME[/SCENARIO] [PAIRING...]

A pairing is FIRST:SECOND, a level for each of the game's sides, such as standard:hard. The figure
is how often FIRST wins. Every pairing plays the same seeds: those of `undercroft playtest`.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from pathlib import Path
from typing import Any

from undercroft import games
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Bot, Decision, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question, Seat
from undercroft.core.ruleset import Ruleset
from undercroft.formats.opening import open_path
from undercroft.lab.playtest import game_seed

Z = 1.96  # for 95%
AGAINST_A_MASTER = ("standard:easy", "standard:standard", "standard:hard", "hard:standard")
MIRRORED = ("hard:standard", "standard:easy")


def wilson(wins: int, played: int) -> tuple[float, float]:
    middle = (wins + Z * Z / 2) / (played + Z * Z)
    half = Z * sqrt(wins * (played - wins) / played + Z * Z / 4) / (played + Z * Z)
    return middle - half, middle + half


@dataclass
class Timed:
    """A bot, and the CPU time that its decisions and answers have taken."""

    bot: Bot[Any, Any]
    decisions: int = 0
    seconds: float = 0
    worst: float = 0

    def choose(self, view: Any, seat: Seat, actions: Sequence[Any], luck: Luck) -> Decision[Any]:
        began = time.process_time()
        decision = self.bot.choose(view, seat, actions, luck)
        self.decisions += 1
        self._took(time.process_time() - began)
        return decision

    def answer(self, view: Any, seat: Seat, question: Question, luck: Luck) -> str:
        began = time.process_time()
        answer = self.bot.answer(view, seat, question, luck)
        self._took(time.process_time() - began)
        return answer

    def _took(self, seconds: float) -> None:
        self.seconds += seconds
        self.worst = max(self.worst, seconds)


@dataclass
class Tally:
    ends: Counter[str] = field(default_factory=Counter)
    clocks: dict[str, list[Timed]] = field(default_factory=lambda: defaultdict(list))  # by level

    def __str__(self) -> str:
        played, won = self.ends.total(), self.ends["won"]
        low, high = wilson(won, played)
        lines = [
            f"won {won} of {played}, {won / played:.1%} ({low:.1%} to {high:.1%}); "
            f"{self.ends['drawn']} drawn, {self.ends['unfinished']} unfinished"
        ]
        for level, clocks in self.clocks.items():
            if decisions := sum(revisions.decisions for revisions in clocks):
                mean = sum(revisions.seconds for revisions in clocks) / decisions
                worst = max(revisions.worst for revisions in clocks)
                lines.append(
                    f"  {level}: {1e3 * mean:.2f} ms a decision, {1e3 * worst:.0f} at worst"
                )
        return "\n".join(lines)


def has_master(ruleset: Ruleset) -> bool:
    return any(chair.keeps_secrets for chair in ruleset.chairs)


def play(ruleset: Ruleset, scenarios: list[Any], pairing: str, args: argparse.Namespace) -> Tally:
    """The scenarios in turn. Where the sides are alike, the levels change ends after each lap."""
    tally = Tally()
    for number in range(args.games):
        lap, place = divmod(number, len(scenarios))
        sides = list(ruleset.bots)[:: -1 if lap % 2 and not has_master(ruleset) else 1]
        levels = dict(zip(sides, pairing.split(":"), strict=True))
        bots = {side: {level: Timed(ruleset.bots[side][level])} for side, level in levels.items()}
        for side, level in levels.items():
            name = f"{level} {side}" if has_master(ruleset) else level
            tally.clocks[name].append(bots[side][level])
        seats = {c.seat: levels[c.side] for c in ruleset.chairs if c.seat not in args.without}
        setup = Setup(seats, tuple(args.option), dict(pair.split("=") for pair in args.set))
        ruleset.check_setup(scenarios[place], setup)
        seed = game_seed(args.seed, number + 1)
        outcome = Simulation(replace(ruleset, bots=bots), scenarios[place], setup, seed).play()
        ends = {sides[0]: "won", sides[1]: "lost", None: "drawn"}
        tally.ends[ends[outcome.winner] if outcome else "unfinished"] += 1
    return tally


def chosen(source: str) -> tuple[Ruleset, list[Any]]:
    if Path(source).is_file():
        opened = open_path(Path(source))
        return opened.ruleset, [opened.scenario]
    game, _, name = source.partition("/")
    ruleset = games.ruleset(game)
    built_in = ruleset.scenarios.built_in()
    return ruleset, [built_in[name]] if name else list(built_in.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", help="or a file; a game alone means all its built-in ones")
    parser.add_argument("pairings", nargs="*")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--without", action="append", default=[], metavar="SEAT")
    args = parser.parse_intermixed_args()
    ruleset, scenarios = chosen(args.scenario)
    for pairing in args.pairings or (AGAINST_A_MASTER if has_master(ruleset) else MIRRORED):
        print(f"{pairing}: {play(ruleset, scenarios, pairing, args)}", flush=True)


if __name__ == "__main__":
    main()
