"""A game master who saves his counters for the fight that counts, and looks ahead in it."""

from collections.abc import Iterator
from typing import Any

from undercroft.core.dice import Luck
from undercroft.core.game import Bot, Decision
from undercroft.core.table import Seat
from undercroft.games.advanced.bots import foresight
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.master import assault, hoarding, lurking, pursuit
from undercroft.games.advanced.bots.master.assault import Opening
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.bots.master.worth import Plan
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import models, zones
from undercroft.games.advanced.state import MASTER, Hidden, Known, Model

TRIES = 5  # moves looked into at one decision
EXPOSED = 0.15  # the share of a blow's worth that is lost for each Hero who could strike back
MARGIN = 0.002  # by which another move must beat the first choice
HOARDS = True


class _Tactician(MasterBot):
    """The hard level without looking ahead. It plays the monsters in imagined rounds."""

    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Plan]:
        return iter(())

    def at_grips(
        self, known: Known, group: list[Model], fresh: list[Model], luck: Luck
    ) -> Iterator[Plan]:
        choices = _choices(known, group)
        if door := lurking.held_door(known):
            yield from lurking.waits(known, group, door)
        yield from self.best_blows(known, group, fresh, choices, luck)
        yield from pursuit.advances(known, group)

    def best_blows(
        self,
        known: Known,
        group: list[Model],
        fresh: list[Model],
        choices: dict[str, list[Opening]],
        luck: Luck,
    ) -> Iterator[Plan]:
        return assault.blows(known, group, fresh, choices)


class HardMaster(_Tactician):
    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Plan]:
        return hoarding.plans(known, hidden) if HOARDS else MasterBot.with_counters(self, known, hidden)

    def best_blows(
        self,
        known: Known,
        group: list[Model],
        fresh: list[Model],
        choices: dict[str, list[Opening]],
        luck: Luck,
    ) -> Iterator[Plan]:
        plans = list(assault.blows(known, group, fresh, choices))
        if plans and group is fresh and foresight.is_due(known):
            tries = [plans[0], *_others(choices, plans[0])][:TRIES]
            if len(tries) > 1:
                runs = [plan.action for plan in tries]
                scores = foresight.balances(known, MASTER, runs, _imagined, luck)
                scores[0] += MARGIN
                yield tries[scores.index(max(scores))]
        yield from plans


_TACTICIAN, _HEROES = _Tactician(), HeroBot()


def _imagined(seat: Seat) -> Bot[Any, Any]:
    return _TACTICIAN if seat == MASTER else _HEROES


def _choices(known: Known, group: list[Model]) -> dict[str, list[Opening]]:
    """Each one's blows. A long weapon is best used from where nobody can strike back."""
    found = {model.id: assault.openings(known, model, foresight.blow) for model in group}
    if not any(found.values()):
        return found
    ground = terrain.around(known.dungeon, known.able[0].at if known.able else group[0].at)
    reaches = [zones.reach_of(ground, m.at, models.has_long_reach(m)) for m in known.able]

    def weighed(opening: Opening) -> Opening:
        replies = sum(bool(reach & ground.bits[opening.square]) for reach in reaches)
        return opening._replace(worth=opening.worth * (1 - EXPOSED) ** replies)

    return {name: list(map(weighed, own)) for name, own in found.items()}


def _others(choices: dict[str, list[Opening]], first: Plan) -> Iterator[Plan]:
    """The best blow from each square, the best squares first."""
    openings = sorted((each for own in choices.values() for each in own), key=lambda o: -o.worth)
    squares = set()
    for opening in openings:
        if opening.square not in squares:
            squares.add(opening.square)
            if (plan := assault.strike(opening)).action != first.action:
                yield Decision(plan.action, f"{plan.why[:-1]}: that should go best for them all.")
