"""A game master who saves his counters for the fight that counts, and looks ahead in it."""

from collections.abc import Iterator

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced.bots import lookahead
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.master import (
    hand_to_hand,
    hard_counters,
    held_doors,
    long_weapons,
    pursuit,
)
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.bots.master.hand_to_hand import Choices, Opening
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import MASTER, Hidden, Known, Model

TRIES = 6  # moves looked into at one decision
EXPOSED = 0.15  # the share of a blow's worth that is lost for each Hero who could strike back
MARGIN = 0.002  # by which another move must beat the first choice


class _Tactician(MasterBot):
    """The hard level without counters or looking ahead. It plays the imagined rounds."""

    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Intent]:
        return iter(())

    def at_grips(
        self, known: Known, group: list[Model], fresh: list[Model], luck: Luck
    ) -> Iterator[Intent]:
        if door := held_doors.held_door(known):
            yield from held_doors.waits(known, group, door)
        choices = _choices(known, group)
        for plan in hand_to_hand.blows(known, group, fresh, choices):
            if group is fresh:
                yield self.reconsidered(known, plan, choices, luck)
            yield plan
        yield from long_weapons.stand_aside(known, group, fresh)
        yield from pursuit.advances(known, group)

    def reconsidered(self, known: Known, first: Intent, choices: Choices, luck: Luck) -> Intent:
        return first


class HardMaster(_Tactician):
    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Intent]:
        return hard_counters.plans(known, hidden)

    def reconsidered(self, known: Known, first: Intent, choices: Choices, luck: Luck) -> Intent:
        if not lookahead.is_due(known):
            return first
        tries = [first, *_others(choices, first)][:TRIES]
        return lookahead.best(known, MASTER, tries, _imagined, luck, MARGIN)


_TACTICIAN, _HEROES = _Tactician(), HeroBot()


def _imagined(seat: Seat) -> MasterBot | HeroBot:
    return _TACTICIAN if seat == MASTER else _HEROES


def _choices(known: Known, group: list[Model]) -> Choices:
    """Each one's blows. A long weapon is best used from where nobody can strike back."""
    found = {model.id: hand_to_hand.openings(known, model, lookahead.blow) for model in group}
    if not any(found.values()):
        return found
    ground = terrain.around(known.dungeon, known.able[0].at if known.able else group[0].at)
    reaches = [zones.reach_of(ground, m.at, m.has("long-reach")) for m in known.able]

    def weighed(opening: Opening) -> Opening:
        replies = sum(bool(reach & ground.bits[opening.square]) for reach in reaches)
        return opening._replace(worth=opening.worth * (1 - EXPOSED) ** replies)

    return {name: list(map(weighed, own)) for name, own in found.items()}


def _others(choices: Choices, first: Intent) -> Iterator[Intent]:
    """The best blow from each square, the best squares first."""
    openings = sorted((each for own in choices.values() for each in own), key=lambda o: -o.worth)
    squares = set()
    for opening in openings:
        if opening.square not in squares:
            squares.add(opening.square)
            if (action := hand_to_hand.strike(opening).action) != first.action:
                why = say(
                    "Takes on {target}: the round should go best that way.",
                    target=opening.target.noun(),
                )
                yield Decision(action, why)
