"""How a Warcry victory card leans, between standard bots: python -m bench.warcry_roles CARD [GAMES]

It plays GAMES mirror matches on each map.
"""

import sys
from collections import Counter

from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.state import SEATS, rival
from undercroft.lab.playtest import game_seed


def main(card: str, games: int) -> None:
    setup = Setup(dict.fromkeys(SEATS, "standard"), answers={"victory": card})
    tally: Counter[str] = Counter()
    for batch, scenario in enumerate(RULESET.scenarios.built_in().values()):
        for number in range(1, games + 1):
            battle = Simulation(RULESET, scenario, setup, game_seed(batch, number))
            outcome, attacker = battle.play(), battle.state.attacker
            ends = {attacker: "attacker", rival(attacker): "defender", None: "drawn"}
            tally[ends[outcome.winner] if outcome else "unfinished"] += 1
    print(", ".join(f"{end} {count}" for end, count in sorted(tally.items())))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 40)
