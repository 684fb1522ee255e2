"""Many games with the invariants on after every action: python -m bench.soak GAME [--games N]

A game's number settles its scenario, seats, bots, options and dice, so `--first N --games 1`
plays any one again. A pack drawn by lot may make a game that nobody can end, such as one of
monsters that cannot die, so with `--random-packs` a long game is cut short and counted as that.
"""

import argparse
import dataclasses
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import inf
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from bench.random_packs import ID, random_pack
from undercroft import games
from undercroft.core.content.generating import DIFFICULTIES, LENGTHS
from undercroft.core.content.pack import Source
from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.game import Outcome, Setup
from undercroft.core.engine.simulation import MOST_DECISIONS_IN_A_ROUND, Simulation
from undercroft.core.files.problems import BadInput
from undercroft.core.match import saved
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.language import ENGLISH
from undercroft.formats import built_in

LEVELS = ("standard", "standard", "random")
GENERATED = 0.3  # the share of made-up scenarios, in a game that has a generator
CARRIED = 0.3  # the share of games whose party comes from a game just before
PACKED = 0.4  # the chance that each of our further packs is on
ONE_PACK_FOR = 5  # games, with --random-packs
LONGEST_BY_LOT = 3_000  # decisions; the round is then played out, in case it never ends
_MOST_TRIES = 200
SAVED_EVERY = 25  # decisions
NEVER = "and never ended"


class Draw(NamedTuple):
    name: str
    scenario: Any
    setup: Setup


def draw(ruleset: Ruleset, rng: Random, lots: int | None = None) -> Draw:
    """With `lots`, the random pack of that seed is on."""
    name, _, scenario = rng.choice([row for row in built_in.scenarios() if row[1].id == ruleset.id])
    if (generate := ruleset.scenarios.generate) and rng.random() < GENERATED:
        wish = rng.randrange(10**6), rng.choice(LENGTHS), rng.choice(DIFFICULTIES)
        name, scenario = f"generated {wish}", generate(*wish)
    if ruleset.content:
        ours = [each.head.id for each in ruleset.built_in_packs()[1:] if rng.random() < PACKED]
        scenario = ruleset.with_packs(scenario, (), ours)
        if lots is not None:
            pack = _random_pack(ruleset.id, lots, _ids(scenario))
            name, scenario = (
                f"{name}, pack {lots}",
                ruleset.with_packs(scenario, [pack], [*ours, ID]),
            )
        ruleset = ruleset.for_scenario(scenario)
    ruleset.expect_playable(scenario)
    tries = 0
    while True:
        chance = 0.85 * min(
            1, 4 / sum(c.optional for c in ruleset.chairs) if ruleset.campaign else 1
        )
        setup = Setup(
            {
                c.seat: rng.choice(LEVELS)
                for c in ruleset.chairs
                if not c.optional or rng.random() < chance
            },
            tuple(option.name for option in ruleset.options if rng.random() < 0.5),
            {
                f.name: rng.choice(list(f.choices))
                for f in ruleset.scenarios.form(scenario)
                if f.choices
            },
        )
        try:
            ruleset.check_setup(scenario, setup)
            Simulation(ruleset, scenario, setup, 0)
        except BadInput:  # such as no hero, or one twice
            if (tries := tries + 1) == _MOST_TRIES:
                raise
            continue
        return Draw(name, scenario, setup)


def _ids(scenario: Any) -> tuple[str, ...]:
    return tuple(each.head.id for each in scenario.sources)


@lru_cache(maxsize=8)
def _random_pack(game: str, seed: int, needs: tuple[str, ...]) -> Source:
    return random_pack(games.ruleset(game), seed, needs)


def witness(ruleset: Ruleset) -> Callable[[Entry[Event]], None]:
    """Every event must come back from a save as it went in, and have its words."""

    def see(entry: Entry[Event]) -> None:
        expect_savable(entry.event, ruleset.types.event)
        ENGLISH.rendered(ruleset.screen.words(entry.event))

    return see


def expect_savable(value: Any, kind: Any) -> None:
    if saved.decode(saved.encode(value), kind) != value:
        raise AssertionError(f"a save would change {value!r:.300}")


def play(ruleset: Ruleset, simulation: Simulation, longest: float = inf) -> Outcome | None:
    game, last_round = ruleset.game, inf
    while True:
        if broken := ruleset.invariants(simulation.state):
            raise AssertionError(f"after decision {simulation.decisions}: {broken}")
        if simulation.decisions % SAVED_EVERY == 0:
            expect_savable(simulation.state, ruleset.types.state)
        if not simulation.is_running():
            break
        if game.round(simulation.state) > last_round:
            return None
        if simulation.decisions == longest:
            last_round = game.round(simulation.state)
        if not game.to_act(simulation.state):
            raise AssertionError(f"after decision {simulation.decisions}: no seat can act")
        seat, (action, _) = simulation.decide()
        if refusal := game.refusal(game.view(simulation.state, seat), seat, action):
            raise AssertionError(f"the bot of {seat} chose {action}: {refusal}")
        simulation.apply(seat, action)
    outcome = game.outcome(simulation.state)
    if not outcome and game.round(simulation.state) < ruleset.round_limit:
        raise AssertionError(f"a round went past {MOST_DECISIONS_IN_A_ROUND:,} decisions")
    return outcome


def ending(ruleset: Ruleset, simulation: Simulation, setup: Setup, longest: float) -> str:
    """At the round limit, standard bots take every seat, to show whether the game could end."""
    if outcome := play(ruleset, simulation, longest):
        return f"won by {outcome.winner}" if outcome.winner else "drawn"
    levels = {level for seat, level in setup.seats.items() if seat not in ruleset.keepers}
    players = "a random player" if "random" in levels else "standard players"
    if simulation.is_running():
        return f"cut short after {longest:,} decisions with {players}"
    longer = dataclasses.replace(ruleset, round_limit=2 * ruleset.round_limit)
    relief = Setup(dict.fromkeys(setup.seats, "standard"))
    rest = Simulation(longer, None, relief, simulation.seed, state=simulation.state)
    return f"round limit with {players}, " + (
        "then ended" if play(longer, rest, longest) else NEVER
    )


def soak(ruleset: Ruleset, number: int, by_lot: bool = False) -> tuple[str, int]:
    """How that game ended, and its decisions."""
    rng = Random(f"{ruleset.id}/{number}")
    longest = LONGEST_BY_LOT if by_lot else inf
    try:
        drawn = draw(ruleset, rng, number // ONE_PACK_FOR if by_lot else None)
    except BadInput as error:
        print(f"game {number} cannot start: {error}")
        return ("refused before play" if by_lot else "failed"), 0
    try:
        if ruleset.campaign and rng.random() < CARRIED:
            first = next(iter(ruleset.scenarios.built_in().values()))
            first = ruleset.with_packs(first, drawn.scenario.sources, _ids(drawn.scenario))
            seats = dict.fromkeys(drawn.setup.seats, "standard")
            before = Simulation(ruleset, first, Setup(seats), number)
            if play(before.ruleset, before, longest) if by_lot else before.play():
                drawn = drawn._replace(
                    setup=replace(drawn.setup, party=before.ruleset.campaign.carry(before.state))
                )
        ruleset = ruleset.for_scenario(drawn.scenario, drawn.setup)
        simulation = Simulation(ruleset, drawn.scenario, drawn.setup, number, witness(ruleset))
        result = ending(ruleset, simulation, drawn.setup, longest)
    except Exception:
        print(f"game {number} failed: {drawn.name} {replace(drawn.setup, party='')}")
        print(traceback.format_exc(), flush=True)
        return "failed", 0
    if (result.endswith(NEVER) and not by_lot) or "standard players" in result:
        print(f"game {number}: {result}: {drawn.name} {drawn.setup.seats}", flush=True)
    return result, simulation.decisions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games.GAMES)
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--random-packs", action="store_true", help="play with packs drawn by lot")
    args = parser.parse_args()
    ruleset, endings, decisions = games.ruleset(args.game), Counter[str](), 0
    for number in range(args.first, args.first + args.games):
        result, more = soak(ruleset, number, args.random_packs)
        endings[result] += 1
        decisions += more
    print(f"{args.games:,} games, {decisions:,} decisions, {time.process_time():,.0f} CPU seconds")
    for result, count in endings.most_common():
        print(f"{count:8,}  {result}")
    return int("failed" in endings)


if __name__ == "__main__":
    sys.exit(main())
