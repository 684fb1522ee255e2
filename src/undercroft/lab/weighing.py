"""How an entry of a pack compares with the nearest one of the base game.

Bots play one small fight with each, on the same dice. The fight's size is first set so that
either side could win it, since a fight that is always won tells nothing.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from undercroft.core.content import trials
from undercroft.core.content.trials import Bout, Trial
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.lab.crew import Crew, Lost, runs
from undercroft.lab.intervals import Estimate
from undercroft.lab.plan import Plan, Stage
from undercroft.lab.totals import Study

_TOLD_EVERY = 20  # pairs of games
_PROBE = 8  # pairs of games, to tell whether a size is too hard
_SLIGHT, _CLEAR = 0.1, 0.25  # changes in a win rate


class Weighing(NamedTuple):
    model: str  # the base entry's name; blank if it is weighed against going without
    about: str  # the fight
    own: str  # its side
    games: int  # with each, so far
    planned: int
    wins: float  # its side's share with it
    model_wins: float
    gain: Estimate
    unfinished: int

    @property
    def verdict(self) -> str:
        gain, way = abs(self.gain.value), "stronger" if self.gain.value > 0 else "weaker"
        if not self.gain.excludes(0):
            return f"About as strong as {self.model}" if self.model else "No clear difference"
        degree = "a little " if gain < _SLIGHT else "" if gain < _CLEAR else "much "
        if not self.model:
            return f"It makes its side {degree}{way}"
        return f"{degree}{way} than ".capitalize() + self.model


def bout(ruleset: Ruleset, section: str, id_: str) -> Bout:
    """The `ruleset` is bound to the entry's pack."""
    if not (ruleset.content and ruleset.trials and section in ruleset.trials.sections):
        raise BadInput(section, "only a figure, or what one carries, can be tried")
    entry = getattr(ruleset.catalogue, section)[id_]
    if section in ruleset.trials.additions:
        return Bout(section, entry, None)
    base = getattr(ruleset.content.kind.of(), section).values()
    # One that it has replaced is no longer there to be weighed against.
    there = [each for each in base if getattr(ruleset.catalogue, section)[each.id] == each]
    statuses, strength = ruleset.catalogue.statuses, ruleset.trials.strength
    return Bout(section, entry, trials.nearest(entry, there or base, statuses, strength))


def weigh(ruleset: Ruleset, own: Bout, crew: Crew) -> Iterator[Weighing]:
    """Each is of more games than the last."""
    assert ruleset.trials
    fight, planned = ruleset.trials.fight, ruleset.trials.games

    def pair(size: int) -> list[Trial]:
        other = own._replace(entry=own.model) if own.model else own._replace(is_left_out=True)
        return [fight(ruleset.catalogue, each._replace(size=size)) for each in (other, own)]

    def first_side(size: int) -> float:
        *_, study = _playing(ruleset, pair(size), _PROBE, 1, crew)
        return sum(each.rate().value for each in study.stages) / 2

    both = pair(_evenest(ruleset.trials.sizes, cache(first_side)))
    side = both[1].side
    for study in _playing(ruleset, both, planned, 0, crew):
        change, (with_model, with_entry) = study.difference.rate, study.stages
        if side != study.side:
            change = Estimate(-change.value, -change.high, -change.low)
        yield Weighing(
            model=own.model.name if own.model else "",
            about=both[1].about,
            own=both[1].own,
            games=with_entry.games,
            planned=planned,
            wins=with_entry.rate(side).value,
            model_wins=with_model.rate(side).value,
            gain=change,
            unfinished=with_model.unfinished + with_entry.unfinished,
        )


def _evenest(sizes: range, rate: Callable[[int], float]) -> int:
    if len(sizes) == 1:
        return sizes[0]
    first_lost = bisect_left(sizes, True, key=lambda size: rate(size) < 0.5)
    return min(sizes[max(0, first_lost - 1) : first_lost + 1], key=lambda n: abs(rate(n) - 0.5))


def _playing(
    ruleset: Ruleset, pair: list[Trial], count: int, seed: int, crew: Crew
) -> Iterator[Study]:
    stages = tuple(Stage(each.scenario, each.setup) for each in pair)
    plan = Plan(game=ruleset.id, stages=stages, kind="comparison", count=count, seed=seed)
    study = Study(ruleset, plan)
    try:
        for run in runs(crew, plan, lambda: False):
            study.add(run)
            for fault in study.crashes.values():
                raise BadInput("the fight", fault)
            if run.number % _TOLD_EVERY == 0 or run.number == count:
                yield study
    except Lost as error:
        raise BadInput("the fight", str(error)) from None
