"""Warcry's speed with 30 fighters: python -m bench.warcry [GAMES]"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import mean, quantiles

from msgspec.structs import replace

from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry.actions import Activate
from undercroft.games.warcry.rules import routes
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene import reach
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import SEATS, Fighter, State
from undercroft.games.warcry.warband import writer

EACH_SIDE, CROWD, LAST_ROUND = 15, 28, 3
REGION_MS, DECISION_MS = 100, 10
CARDS = ("hold", "hoard", "attrition", "assault", "purge")  # in Escape they would leave


def battles(games: int) -> Iterator[Simulation]:
    """The maps and warbands in turn. Each fields its leader and 14 others, at 50 points a head."""
    maps, warbands = (
        list(RULESET.scenarios.built_in().values()),
        [*RULESET.catalogue.warbands.values()],
    )
    for seed in range(games):
        warband = warbands[seed % len(warbands)]
        leader = next(each for each in warband.fighters if each.leader)
        others = [each for each in warband.fighters if "hero" not in each.runemarks]
        share, spare = divmod(EACH_SIDE - 1, len(others))
        ranks = [replace(p, count=share + (n < spare), points=50) for n, p in enumerate(others)]
        text = writer.write(replace(warband, fighters=(replace(leader, points=50), *ranks)))
        setup = Setup(dict.fromkeys(SEATS, "standard"), forces=dict.fromkeys(SEATS, text))
        plan = replace(maps[seed % len(maps)], twist="early-reserves", victory=CARDS[seed % 5])
        battle = Simulation(RULESET, plan, setup, seed)
        for fighter in battle.state.fighters:  # so that the board stays crowded
            fighter.profile = replace(fighter.profile, wounds=200)
        yield battle


def region_ms(state: State, fighter: Fighter, work: Callable[[FighterPlan], object]) -> float:
    routes.router.cache_clear()
    began = time.process_time()
    work(FighterPlan(state, fighter))
    ended = time.process_time()
    routes.router.cache_clear()  # or the bot would find its routes ready made
    return 1000 * (ended - began)


def summary(name: str, times: Sequence[float]) -> float:
    slow = quantiles(times, n=20)[-1]
    print(f"{name}: mean {mean(times):.1f} ms, 95th percentile {slow:.1f} ms, of {len(times)}")
    return slow


def main(games: int) -> int:
    crowded: list[float] = []
    regions: list[float] = []
    drawings: list[float] = []
    for battle in battles(games):
        state: State = battle.state
        assert len(state.fighters) == 2 * EACH_SIDE
        while battle.is_running() and state.round <= LAST_ROUND:
            is_crowded = len(state.in_play) >= CROWD
            began = time.process_time()
            seat, decision = battle.decide()
            crowded += [1000 * (time.process_time() - began)] * is_crowded
            battle.apply(seat, decision.action)
            if is_crowded and isinstance(decision.action, Activate) and state.actor:
                regions.append(region_ms(state, state.actor, reach.moving))
                if len(regions) % 10 == 0:
                    drawings.append(region_ms(state, state.actor, reach.drawn))
    slow = summary("A move's region", regions)
    summary("With two moves and a disengage, as drawn", drawings)
    summary("A decision", crowded)
    return int(slow >= REGION_MS or mean(crowded) >= DECISION_MS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5))
