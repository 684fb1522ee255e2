"""What a playtest plays, and the playing of one seed of it. It is all that a worker needs."""

from collections.abc import Callable, Container, Mapping
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.branching import Branch
from undercroft.core.engine.facts import Facts
from undercroft.core.engine.game import Bot, Outcome, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset

OWN = "own"  # the level of a bot that a caller brings
Kind = Literal["single", "comparison", "campaign"]


class Stopped(Exception):
    """The playtest was called off in the middle of a game."""


class Unplayable(BadInput):
    """The scenario or a caller's bot proved to be at fault in the middle of a game."""


class Stage(Struct, frozen=True):
    """One version of a comparison, one quest of a campaign, or all there is."""

    scenario: Any
    setup: Setup
    party: str = ""  # the name of the carried one
    # In a campaign, the stage that each of its sequels' names stands for; "" is a fixed one.
    leads: Mapping[str, int] | None = None  # else the next in the plan


class Plan(Struct, frozen=True, kw_only=True):
    game: str
    stages: tuple[Stage, ...]
    kind: Kind = "single"
    count: int
    seed: int
    watched: bool = False  # whether facts are gathered
    traced: bool = True  # and `traffic` among them
    own_bots: Mapping[str, Bot[Any, Any]] = {}  # by side, for the seats whose level is OWN

    def ticket(self, seed: int, stage: int) -> str:
        """What names one game: its run's seed, and its stage if there are several."""
        return f"{seed}/{stage + 1}" if len(self.stages) > 1 else str(seed)

    def read_ticket(self, ticket: str) -> tuple[int, int]:
        seed, _, stage = ticket.partition("/")
        stages = [str(n) for n in range(1, len(self.stages) + 1)]
        if not (seed.isdecimal() and len(seed) < 19 and (stage or "1") in stages):
            example = self.ticket(game_seed(0, 1), len(stages) - 1)
            raise BadInput("replay", f"expected a game's seed from a report, such as {example}")
        return int(seed), int(stage or "1") - 1


class Played(Struct, frozen=True):
    outcome: Outcome | None  # None if it was left unfinished
    rounds: int
    decisions: int
    facts: Facts | None = None


class Crash(Struct, frozen=True):
    error: str
    is_ours: bool = True  # and not the scenario's fault


class Run(Struct, frozen=True):
    """A game of each stage, from one seed. A campaign's ends at a crash, and may pass some by."""

    number: int
    seed: int
    games: tuple[Played | Crash | None, ...]


def game_seed(batch_seed: int, number: int) -> int:
    """Hashed, so that neighbouring batches share no games."""
    return int.from_bytes(blake2b(f"{batch_seed}/{number}".encode(), digest_size=6).digest())


def _never() -> bool:
    return False


class _Leg(NamedTuple):
    """One game of a run, about to be played."""

    stage: int
    setup: Setup
    seed: int


def play_run(ruleset: Ruleset, plan: Plan, number: int, stop: Callable[[], bool] = _never) -> Run:
    seed = game_seed(plan.seed, number)
    games: dict[int, Played | Crash] = {}
    leg: _Leg | None = _Leg(0, plan.stages[0].setup, seed)
    while leg:
        index, scenario = leg.stage, plan.stages[leg.stage].scenario
        try:
            game = scenario, leg.setup, leg.seed
            played, state = play(ruleset, *game, plan.watched, stop, plan.traced)
            games[index] = played
            if plan.kind == "campaign":
                leg = _after(ruleset, plan, seed, leg, state, games)
        except Exception as error:
            if isinstance(error, Unplayable):
                games[index] = Crash(str(error)[:300], is_ours=False)
            elif isinstance(error, BadInput | Stopped):  # the first is a set-up turned down
                raise
            else:
                games[index] = Crash(f"{type(error).__name__}: {error}"[:300])
            leg = None
        else:
            if played.facts and ruleset.statistics.built:
                played.facts.forget_squares()
        if plan.kind != "campaign":  # versions share their dice
            later = plan.stages[index + 1 :]
            leg = _Leg(index + 1, later[0].setup, seed) if later else None
    return Run(number, seed, tuple(games.get(n) for n in range(max(games) + 1)))


def opening(ruleset: Ruleset, plan: Plan, ticket: str) -> tuple[Any, Setup, int]:
    """The scenario, set-up and seed of one game. A campaign is played up to it."""
    seed, last = plan.read_ticket(ticket)
    first, done = 0 if plan.kind == "campaign" else last, set[int]()
    leg: _Leg | None = _Leg(first, plan.stages[first].setup, seed)
    while leg and leg.stage != last:
        done.add(leg.stage)
        _, state = play(ruleset, plan.stages[leg.stage].scenario, leg.setup, leg.seed, False)
        leg = _after(ruleset, plan, seed, leg, state, done)
    if not leg:
        raise BadInput("replay", "that party went another way, and never played that quest")
    return plan.stages[last].scenario, leg.setup, leg.seed


def _after(
    ruleset: Ruleset, plan: Plan, seed: int, leg: _Leg, state: Any, done: Container[int]
) -> _Leg | None:
    """Won or lost, the party goes on. It takes a way by lot, and plays no quest twice."""
    stage, left, ways = plan.stages[leg.stage], leg.setup, tuple[Branch, ...]()
    is_won, cover = False, ruleset.scenarios.cover(stage.scenario)
    if ruleset.game.outcome(state):
        bound = ruleset.for_scenario(stage.scenario)
        left, is_won, ways = bound.homecoming(stage.scenario, left, state)
    if not (ways or is_won or cover.next):
        ways = tuple(each for each in cover.branches if each.after == "victory")
    leads = {"": leg.stage + 1} if stage.leads is None else stage.leads
    names = [""] if "" in leads else [each.quest for each in ways] or [cover.next]
    found = (leads[name] for name in names if name in leads)
    if not (open_ := [n for n in found if n not in done and n < len(plan.stages)]):
        return None
    index = open_[game_seed(seed, -1 - leg.stage) % len(open_)]
    setup = replace(plan.stages[index].setup, party=left.party, flags=left.flags)
    return _Leg(index, setup, game_seed(seed, index))


def play(
    ruleset: Ruleset,
    scenario: Any,
    setup: Setup,
    seed: int,
    watched: bool,
    stop: Callable[[], bool] = _never,
    traced: bool = True,
) -> tuple[Played, Any]:
    """One game, and the state that it ends in."""
    simulation = Simulation(ruleset, scenario, setup, seed)
    watcher = simulation.ruleset.statistics.watch(simulation.state) if watched else None
    if watcher:
        simulation.observer, simulation.is_heard = watcher.see, traced or watcher.needs_walks
    try:
        while simulation.is_running():
            if stop():
                raise Stopped
            simulation.step()
    except BadInput as error:
        raise Unplayable(error.problem.where, error.problem.message) from error
    outcome, state = simulation.play(), simulation.state
    facts = watcher.close() if watcher else None
    return Played(outcome, ruleset.game.round(state), simulation.decisions, facts), state
