"""The standard bot against random on every Warcry map: python -m bench.warcry_matches [GAMES]

It plays GAMES mirror matches from each side of each map, and reports after every ten.
"""

import sys
import time
from collections import Counter
from itertools import product

from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.state import SEATS, rival
from undercroft.lab.playtest import game_seed

LEAST_WON = 0.9


def report(tallies: dict[str, Counter[str]]) -> None:
    for name, tally in sorted(tallies.items()):
        ends = ", ".join(f"{tally[end]} {end}" for end in ("won", "drawn", "lost", "unfinished"))
        print(f"{name}: {ends}")


def main(games: int) -> int:
    maps = RULESET.scenarios.built_in()
    by_map: dict[str, Counter[str]] = {}
    by_victory: dict[str, Counter[str]] = {}
    for number in range(1, games + 1):
        for batch, (name, seat) in enumerate(product(maps, SEATS)):
            setup = Setup({seat: "standard", rival(seat): "random"})
            battle = Simulation(RULESET, maps[name], setup, game_seed(batch, number))
            ends = {seat: "won", rival(seat): "lost", None: "drawn"}
            end = ends[outcome.winner] if (outcome := battle.play()) else "unfinished"
            role = "attacker" if battle.state.attacker == seat else "defender"
            by_map.setdefault(f"{name} as {seat}", Counter())[end] += 1
            by_victory.setdefault(f"{battle.state.victory} as {role}", Counter())[end] += 1
        if number % 10 == 0 or number == games:
            report(by_map)
            report(by_victory)
            each = time.process_time() / (number * len(by_map))
            print(f"{number} from each side, {each:.2f} s of CPU a game\n", flush=True)
    return int(any(t["unfinished"] or t["won"] < LEAST_WON * games for t in by_map.values()))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
