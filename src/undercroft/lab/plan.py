"""What a playtest plays, and the playing of one seed of it. It is all that a worker needs."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Watcher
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


class Plan(Struct, frozen=True, kw_only=True):
    game: str
    stages: tuple[Stage, ...]
    kind: Kind = "single"
    count: int
    seed: int
    watched: bool = False  # whether facts are gathered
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
    """A game of each stage, from one seed. A campaign's ends at a crash."""

    number: int
    seed: int
    games: tuple[Played | Crash, ...]


def game_seed(batch_seed: int, number: int) -> int:
    """Hashed, so that neighbouring batches share no games."""
    return int.from_bytes(blake2b(f"{batch_seed}/{number}".encode(), digest_size=6).digest())


def _never() -> bool:
    return False


def play_run(ruleset: Ruleset, plan: Plan, number: int, stop: Callable[[], bool] = _never) -> Run:
    seed, party = game_seed(plan.seed, number), None
    games: list[Played | Crash] = []
    for index, stage in enumerate(plan.stages):
        setup, own_seed = _opening(plan, index, seed, party)
        try:
            played, state = play(ruleset, stage.scenario, setup, own_seed, plan.watched, stop)
            if plan.kind == "campaign":
                party = _carried(ruleset, stage, setup, played, state)
        except Exception as error:
            if isinstance(error, Unplayable):
                games.append(Crash(str(error)[:300], is_ours=False))
            elif isinstance(error, BadInput | Stopped):  # the first is a set-up turned down
                raise
            else:
                games.append(Crash(f"{type(error).__name__}: {error}"[:300]))
            if plan.kind == "campaign":
                break
            continue
        if played.facts and ruleset.statistics.built:
            played.facts.forget_squares()
        games.append(played)
    return Run(number, seed, tuple(games))


def opening(ruleset: Ruleset, plan: Plan, ticket: str) -> tuple[Any, Setup, int]:
    """The scenario, set-up and seed of one game. A campaign is played up to it."""
    (seed, last), party = plan.read_ticket(ticket), None
    for index in range(last if plan.kind == "campaign" else 0):
        setup, own_seed = _opening(plan, index, seed, party)
        played, state = play(ruleset, plan.stages[index].scenario, setup, own_seed, False)
        party = _carried(ruleset, plan.stages[index], setup, played, state)
    return plan.stages[last].scenario, *_opening(plan, last, seed, party)


def _opening(plan: Plan, index: int, seed: int, party: str | None) -> tuple[Setup, int]:
    """Versions share their dice; the quests of a campaign must not."""
    setup = plan.stages[index].setup
    return (setup, seed) if party is None else (replace(setup, party=party), game_seed(seed, index))


def _carried(ruleset: Ruleset, stage: Stage, setup: Setup, played: Played, state: Any) -> str:
    campaign = ruleset.for_scenario(stage.scenario).campaign
    return campaign.carry(state) if campaign and played.outcome else setup.party


def play(
    ruleset: Ruleset,
    scenario: Any,
    setup: Setup,
    seed: int,
    watched: bool,
    stop: Callable[[], bool] = _never,
) -> tuple[Played, Any]:
    """One game, and the state that it ends in."""
    watcher: Watcher | None = None

    def relay(entry: Entry[Event]) -> None:
        if watcher:
            watcher.see(entry)

    simulation = Simulation(ruleset, scenario, setup, seed, relay if watched else None)
    if watched:
        watcher = simulation.ruleset.statistics.watch(simulation.state)
    try:
        while simulation.is_running():
            if stop():
                raise Stopped
            seat, decision = simulation.decide()
            simulation.apply(seat, decision.action)
    except BadInput as error:
        raise Unplayable(error.problem.where, error.problem.message) from error
    outcome, state = simulation.play(), simulation.state
    facts = watcher.close() if watcher else None
    return Played(outcome, ruleset.game.round(state), simulation.decisions, facts), state
