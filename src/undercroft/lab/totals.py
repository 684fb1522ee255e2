"""Games summed up as they come. Nothing here grows with their number."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from undercroft.core.engine import facts
from undercroft.core.engine.facts import Facts
from undercroft.core.engine.game import Outcome
from undercroft.core.ruleset import Ruleset
from undercroft.lab import intervals
from undercroft.lab.intervals import Estimate, Mean
from undercroft.lab.plan import Crash, Plan, Played, Run

CRASHES_KEPT = 20


class Sample(NamedTuple):
    """A game worth watching."""

    ticket: str
    outcome: Outcome | None
    rounds: int


def measures(played: Played, side: str) -> dict[str, int]:
    """A game in a few numbers, for one side."""
    if not (found := played.facts):
        return {"rounds": played.rounds}
    deaths, damage = found.deaths[facts.side(side)], found.damage[facts.side(side)]
    return {"rounds": played.rounds, "deaths": deaths, "damage": damage, "gold": found.gold}


@dataclass
class Totals:
    """Of one stage."""

    side: str  # the one whose results are given: the first
    wins: dict[str, int]
    games: int = 0
    draws: int = 0
    unfinished: int = 0
    decisions: int = 0
    rounds: int = 0
    endings: Counter[Outcome | None] = field(default_factory=Counter)
    lengths: Counter[tuple[Outcome | None, int]] = field(default_factory=Counter)
    tolls: Counter[int] = field(default_factory=Counter)  # games, by the side's deaths in them
    facts: Facts = field(default_factory=Facts)
    worst: Sample | None = None
    _firsts: dict[tuple[Outcome | None, int], str] = field(default_factory=dict)
    _misery: tuple[int, ...] = ()

    def add(self, ticket: str, played: Played) -> None:
        outcome = played.outcome
        self.games += 1
        self.decisions += played.decisions
        self.rounds += played.rounds
        self.endings[outcome] += 1
        self.lengths[outcome, played.rounds] += 1
        self._firsts.setdefault((outcome, played.rounds), ticket)
        if outcome is None:
            self.unfinished += 1
        elif outcome.winner is None:
            self.draws += 1
        else:
            self.wins[outcome.winner] += 1
        if played.facts:
            self.facts.add(played.facts)
            own, winner = measures(played, self.side), outcome and outcome.winner
            self.tolls[own["deaths"]] += 1
            defeat = 1 if not winner else 0 if winner == self.side else 2
            if (misery := (defeat, own["deaths"], -played.rounds * defeat, own["damage"])) > (
                self._misery
            ):
                self._misery, self.worst = misery, Sample(ticket, outcome, played.rounds)

    def rate(self, side: str = "") -> Estimate:
        return intervals.share(self.wins[side or self.side], self.games)

    @property
    def reasons(self) -> dict[str, int]:
        """Why the finished games ended, commonest first."""
        found: Counter[str] = Counter()
        for outcome, games in self.endings.items():
            if outcome:
                found[outcome.reason] += games
        return dict(found.most_common())

    @property
    def typical(self) -> Sample | None:
        """A game of middling length among those with the commonest ending."""
        for usual, games in self.endings.most_common(1):
            left = games / 2
            for rounds in sorted(rounds for outcome, rounds in self.lengths if outcome == usual):
                if (left := left - self.lengths[usual, rounds]) <= 0:
                    return Sample(self._firsts[usual, rounds], usual, rounds)
        return None


@dataclass
class Difference:
    """The second version less the first, over the seeds that both played."""

    pairs: int = 0
    gained: int = 0  # seeds on which the side won only the second
    lost: int = 0
    means: dict[str, Mean] = field(default_factory=dict)

    def add(self, first: Played, second: Played, side: str) -> None:
        self.pairs += 1
        self.gained += _is_won(second, side) > _is_won(first, side)
        self.lost += _is_won(second, side) < _is_won(first, side)
        before = measures(first, side)
        for name, value in measures(second, side).items():
            self.means.setdefault(name, Mean()).add(value - before[name])

    @property
    def rate(self) -> Estimate:
        return intervals.paired_shares(self.gained, self.lost, self.pairs)


def _is_won(played: Played | Crash, side: str) -> bool:
    return isinstance(played, Played) and bool(played.outcome and played.outcome.winner == side)


class Study:
    """All that a playtest has found so far."""

    def __init__(self, ruleset: Ruleset, plan: Plan) -> None:
        self.plan = plan
        self.side = next(iter(ruleset.bots))
        self.stages = [Totals(self.side, dict.fromkeys(ruleset.bots, 0)) for _ in plan.stages]
        self.difference = Difference()
        self.runs = 0
        self.whole = 0  # runs with no crash
        self.sweeps = 0  # runs in which the side won every game
        self.crashed = 0
        self.is_our_fault = False  # any crash, rather than the scenario's
        self.crashes: dict[str, str] = {}  # the first few, by ticket
        self.fault = ""  # why it could not go on
        self.seconds = 0.0

    @property
    def is_cut_short(self) -> bool:
        return self.runs < self.plan.count

    def add(self, run: Run) -> None:
        played = []
        for index, game in enumerate(run.games):
            if not game:
                continue
            ticket = self.plan.ticket(run.seed, index)
            if isinstance(game, Played):
                self.stages[index].add(ticket, game)
                played.append(game)
                continue
            self.crashed += 1
            self.is_our_fault |= game.is_ours
            if len(self.crashes) < CRASHES_KEPT:
                self.crashes[ticket] = game.error
        if not any(isinstance(game, Crash) for game in run.games):
            self.whole += 1
            self.sweeps += all(_is_won(game, self.side) for game in played)
            if self.plan.kind == "comparison":
                self.difference.add(played[0], played[1], self.side)
        self.runs += 1
