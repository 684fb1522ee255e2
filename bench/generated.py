"""Are generated quests sound, and are the difficulties apart? python -m bench.generated

Each quest is checked, and then played once by standard bots with a new party. Ctrl+C ends the run
early, with the figures so far.
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import pairwise, product

from undercroft import games
from undercroft.core.content.generating import DIFFICULTIES, LENGTHS, Difficulty, Length
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.lab.intervals import share

RULESET = games.ruleset("heroquest")
SETUP = Setup({chair.seat: "standard" for chair in RULESET.chairs})


def measure(
    seed: int, length: Length, difficulty: Difficulty, packs: tuple[Source, ...], new_board: bool
) -> Counter[str]:
    began = time.process_time()
    quest = RULESET.scenarios.generate(seed, length, difficulty, packs, new_board)
    seconds = time.process_time() - began
    game = Simulation(RULESET.for_scenario(quest), quest, SETUP, seed)
    outcome, problems = game.play(), RULESET.scenarios.check(quest)
    if problems or not outcome:
        print(f"seed {seed}, {length}, {difficulty}: {problems or 'unfinished'}", flush=True)
    return Counter(
        faulty=int(bool(problems)),
        unfinished=int(not outcome),
        won=int(bool(outcome and outcome.winner == "heroes")),
        rounds=RULESET.game.round(game.state),
        monsters=len(quest.monsters),
        ms=round(1e3 * seconds),
    )


def report(laps: list[dict[tuple[Length, Difficulty], Counter[str]]]) -> int:
    """Returns the number of faults."""
    count, faults = len(laps), 0
    print(f"{count} quests of each kind.")
    print("| Length | Difficulty | With a problem | Unfinished | Heroes won | Rounds | Monsters |")
    for length in LENGTHS:
        rates = []
        for difficulty in DIFFICULTIES:
            tally = sum((lap[length, difficulty] for lap in laps), Counter[str]())
            rates.append(won := share(tally["won"], count))
            faults += tally["faulty"] + tally["unfinished"]
            print(
                f"| {length} | {difficulty} | {tally['faulty']} | {tally['unfinished']} "
                f"| {won.value:.0%} ({won.low:.0%} to {won.high:.0%}) "
                f"| {tally['rounds'] / count:.0f} | {tally['monsters'] / count:.0f} |"
            )
        if any(easier.low <= harder.high for easier, harder in pairwise(rates)):
            print(f"The difficulties of {length} quests are not clearly apart.")
            faults += 1
    print(
        f"The slowest took {max(each['ms'] for lap in laps for each in lap.values())} ms to make."
    )
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quests", type=int, default=100, help="of each length and difficulty")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first")
    parser.add_argument("--pack", action="append", default=[], help="a built-in pack's id")
    parser.add_argument("--new-board", action="store_true")
    args = parser.parse_args()
    more = RULESET.packs_among((), args.pack), args.new_board
    laps = []
    with suppress(KeyboardInterrupt):
        for seed in range(args.seed, args.seed + args.quests):
            kinds = product(LENGTHS, DIFFICULTIES)
            laps.append({kind: measure(seed, *kind, *more) for kind in kinds})
            print(f"{len(laps)} of {args.quests}", end="\r", file=sys.stderr)
    sys.exit(not laps or bool(report(laps)))


if __name__ == "__main__":
    main()
