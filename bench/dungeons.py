"""Generate Advanced HeroQuest dungeons and check each: python -m bench.dungeons [COUNT]"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games import ruleset
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.tiles import BLOCKING, STEP, Dungeon, Level
from undercroft.games.advanced.rules import exploring, rolls
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.state import State

RULES = ruleset("advanced")
TABLES = Catalogue.of().tables
STANDARD = Scenario(version=2, game="advanced", name="Three levels")
FEWEST_EXITS = 10  # explored on each level, even if the way on is found sooner
MOST_DEVIATIONS = 4.5  # fair dice pass this on all rows together about 998 times in 1,000

Tally = Counter[tuple[str, str]]


def explore_one(state: State, table: Simulation, rng: Random) -> None:
    """Any unexplored exit of the party's level. Its monsters are taken as slain."""
    known = state.known
    way = known.dungeon.exits[rng.choice(known.dungeon.levels[known.level].unexplored)]
    way.is_open = way.was_opened = True
    known.entered.append(way.id)
    exploring.explore_entered(state, table)
    known.met.clear()


def goals(dungeon: Dungeon, level: Level, is_last: bool) -> list[int]:
    """The squares of its stairs down, or of the quest treasure's chest."""
    features = [f for tile in level.tiles for f in dungeon.features_of(dungeon.tiles[tile])]
    return [f.at for f in features if (f.prize if is_last else f.kind == "stairs-down")]


def generate(seed: int, tally: Tally, scenario: Scenario = STANDARD) -> State:
    """Odd seeds have a game master, who lays tiles at random."""

    def count(entry: Entry[Event]) -> None:
        if isinstance(event := entry.event, ev.TableRolled):
            tally[event.table, event.result] += 1
        elif isinstance(event, ev.Laid):
            tally["laid", "cramped" if event.cramped else event.what] += 1

    setup = Setup({"hero-1": "random", "master": "random"}, ("master_seat",) * (seed % 2))
    game, rng = Simulation(RULES, scenario, setup, seed, count), Random(seed)
    state: State = game.state
    known, dungeon = state.known, state.known.dungeon
    for depth in range(1, known.depth + 1):
        if depth > 1:
            known.level, known.party[0].at = depth - 1, exploring.begin_level(dungeon, depth).at
        level, explored = dungeon.levels[-1], 0
        while level.unexplored and (
            explored < FEWEST_EXITS or not goals(dungeon, level, depth == known.depth)
        ):
            explore_one(state, game, rng)
            explored += 1
            game.decisions += 1  # or the game master would always give the same answer
    for name in TABLES:  # so that those which laying tiles never calls for are counted too
        rolls.roll_on(state, game, name)
    return state


def faults(state: State) -> Iterator[str]:
    """Square by square in plain sets, so as to share no mistake with the rules' own masks."""
    dungeon = state.known.dungeon
    sides = {side for way in dungeon.exits.values() if way.beyond is not None for side in way.sides}
    sides |= {(b, a) for a, b in sides}
    filled = {f.at for f in dungeon.features.values() if f.kind in BLOCKING}
    for level in dungeon.levels:
        laid = [(s, n) for n in level.tiles for s in dungeon.tiles[n].box.all_squares()]
        tile_of = dict(laid)
        if len(tile_of) < len(laid):
            yield f"tiles overlap on level {level.depth}"
        queue = [dungeon.features[level.stairs[0]].at]
        reached = set(queue)
        for here in queue:  # a chasm can be leapt, so it counts as floor
            for step in STEP.values():
                there = here + step
                is_joined = tile_of.get(there) == tile_of[here] or (here, there) in sides
                if is_joined and there not in reached:
                    reached.add(there)
                    queue += [] if there in filled else [there]
        if reached != set(tile_of):
            yield f"part of level {level.depth} cannot be reached"
        if reached.isdisjoint(goals(dungeon, level, level.depth == state.known.depth)):
            yield f"level {level.depth} cannot be finished"


def deviations(tally: Tally) -> dict[tuple[str, str], float]:
    """How far each row's count is from its exact odds, in standard deviations."""
    found = {}
    for name in TABLES:
        chances = odds.results(TABLES[name])
        total = sum(tally[name, result] for result in chances)
        for result, chance in chances.items():
            spread = sqrt(total * chance * (1 - chance))
            found[name, result] = float(abs(tally[name, result] - total * chance) / spread)
    return found


def main(count: int) -> int:
    tally, sizes, failed = Tally(), [], 0
    for seed in range(count):
        state = generate(seed, tally)
        sizes.append(len(state.known.dungeon.tiles))
        for fault in faults(state):
            failed += 1
            print(f"seed {seed}: {fault}")
    rows = deviations(tally)
    worst = max(rows, key=rows.__getitem__)
    rolled = sum(tally[row] for row in rows)
    print(f"{count} dungeons, {sum(sizes)} tiles ({min(sizes)} to {max(sizes)}), {failed} faults")
    print({what: n for (table, what), n in sorted(tally.items()) if table == "laid"})
    print(f"{rolled} rolls on {len(rows)} rows of {len(TABLES)} tables")
    print(f"farthest from its odds: {worst}, by {rows[worst]:.2f} standard deviations")
    print(f"{time.process_time():.0f} s of CPU")
    return int(bool(failed) or rows[worst] > MOST_DEVIATIONS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
