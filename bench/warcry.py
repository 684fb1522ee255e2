"""Warcry's speed with 30 fighters: python -m bench.warcry [GAMES]"""

import sys
import time
from collections.abc import Iterator
from statistics import mean, quantiles

from msgspec.structs import replace

from undercroft.core.game import Setup
from undercroft.core.simulation import Simulation
from undercroft.games.warcry.rules import movement, routes
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.state import SEATS, Fighter, State
from undercroft.games.warcry.warband import library, writer
from undercroft.space.routing import Router

EACH_SIDE, REGION_MS, DECISION_MS = 15, 100, 10


def battles(games: int) -> Iterator[Simulation]:
    """The maps and warbands in turn. Each fields its leader and 14 others, at 50 points a head."""
    maps, warbands = list(RULESET.scenarios.built_in().values()), list(library.built_in().values())
    for seed in range(games):
        warband = warbands[seed % len(warbands)]
        leader = next(each for each in warband.fighters if each.leader)
        others = [each for each in warband.fighters if "hero" not in each.runemarks]
        share, spare = divmod(EACH_SIDE - 1, len(others))
        ranks = [replace(p, count=share + (n < spare), points=50) for n, p in enumerate(others)]
        text = writer.write(replace(warband, fighters=(replace(leader, points=50), *ranks)))
        setup = Setup(dict.fromkeys(SEATS, "standard"), forces=dict.fromkeys(SEATS, text))
        yield Simulation(RULESET, maps[seed % len(maps)], setup, seed)


def region_ms(state: State, fighter: Fighter) -> float:
    """The safe region and the bold one, each from a new router, so that nothing is cached."""
    began, budget = time.process_time(), movement.allowance(state, fighter)
    for each in routes.routers(state, fighter, routes.gait(fighter), budget):
        Router(each.course, each.start, budget).region()
    return 1000 * (time.process_time() - began)


def main(games: int) -> int:
    decisions, crowded, regions = [], [], []
    for battle in battles(games):
        state: State = battle.state
        assert len(state.fighters) == 2 * EACH_SIDE
        timed = 0
        while battle.is_running():
            began = time.process_time()
            seat, decision = battle.decide()  # it lists the legal actions too
            decisions.append(1000 * (time.process_time() - began))
            if len(state.standing) == 2 * EACH_SIDE:
                crowded.append(decisions[-1])
            if state.round > timed and all(f.status != "reserve" for f in state.fighters):
                regions += [region_ms(state, fighter) for fighter in state.standing]
                timed = state.round + 1
            battle.apply(seat, decision.action)
    slow = quantiles(regions, n=20)[-1]
    print(f"Region: {mean(regions):.1f} ms on average, {slow:.1f} at the 95th percentile", end="")
    print(f" ({len(regions)} regions)")
    print(f"Decision: {mean(decisions):.2f} ms on average ({len(decisions)} decisions)")
    if crowded:
        print(f"With all 30 standing: {mean(crowded):.2f} ms ({len(crowded)} decisions)")
    return int(slow >= REGION_MS or mean(decisions) >= DECISION_MS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5))
