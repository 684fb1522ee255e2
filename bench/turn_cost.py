"""What a turn costs in a small dungeon and a large one: python -m bench.turn_cost [GAMES]"""

import sys
import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import count, islice
from random import Random

from bench.dungeons import RULES, explore_one
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Ruleset
from undercroft.games.advanced.dungeon.tiles import STEP
from undercroft.games.advanced.game import AdvancedHeroQuest
from undercroft.games.advanced.rules import placing
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.state import State

SMALL, LARGE, TURNS, MOST_RATIO = 30, 300, 20, 2
SETUP = Setup({chair.seat: "standard" for chair in RULES.chairs})
# One level with no quest room, so that the party has the same task at either size.
ENDLESS = Scenario(
    version=2,
    game="advanced",
    name="Endless",
    levels=1,
    tables={"room-type": {"1-6": "normal", "7-8": "hazard", "9-12": "lair"}},
)


def explored(tiles: int) -> Iterator[State]:
    """Levels of that size, searched and looted, with the party by the newest exit."""
    for seed in count():
        game, rng = Simulation(RULES, ENDLESS, SETUP, seed), Random(seed)
        state: State = game.state
        known, dungeon = state.known, state.known.dungeon
        level = dungeon.levels[0]
        while len(dungeon.tiles) < tiles and not level.has_quest_room:
            explore_one(state, game, rng)
        if level.has_quest_room or any(way.promised for way in dungeon.exits.values()):
            continue
        for tile in dungeon.tiles:
            tile.searched = ["treasure", *STEP]
        for feature in dungeon.features.values():
            feature.spent = feature.kind == "chest"
        newest = dungeon.exits[level.unexplored[-1]]
        way_in = dungeon.exits_of(dungeon.tiles[newest.tile])[0]
        for model in known.party:
            placing.put_near(known, game, model, way_in.at, "")
        yield state


def starting_from(state: State) -> Ruleset:
    game = AdvancedHeroQuest()
    game.start = lambda *_: deepcopy(state)
    return replace(RULES, game=game)


def simulate(state: State, seed: int) -> tuple[float, int]:
    """Seconds of CPU, and turns played."""
    game = Simulation(starting_from(state), ENDLESS, SETUP, seed)
    began = time.process_time()
    while game.is_running() and game.state.known.turn <= TURNS:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
    return time.process_time() - began, game.state.known.turn - 1


def play_match(state: State, seed: int) -> tuple[float, int]:
    match = Match.start(starting_from(state), ENDLESS, SETUP, seed, MemoryJournal())
    began = time.process_time()
    while match.state.known.turn <= TURNS and match.advance() is not None:
        pass
    return time.process_time() - began, match.state.known.turn - 1


def main(games: int) -> int:
    states = {size: [*islice(explored(size), games)] for size in (SMALL, LARGE)}
    ratios = []
    for name, play in (("Rules and bots", simulate), ("Through Match", play_match)):
        runs: dict[int, list[tuple[float, int]]] = {SMALL: [], LARGE: []}
        for seed in range(games):
            for size in runs:  # in turn, so that a busy machine slows both alike
                runs[size].append(play(states[size][seed], seed))
        small, large = (1000 * sum(s for s, _ in r) / sum(t for _, t in r) for r in runs.values())
        ratios.append(large / small)
        print(f"{name}: {small:.2f} ms a turn at {SMALL} tiles, {large:.2f} at {LARGE}", end="")
        print(f" ({ratios[-1]:.2f} times)")
    return int(ratios[0] > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 40))
