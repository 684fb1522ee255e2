"""Trapdoors, tunnels, slides and magic doors: ways that a map shows only by marks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.board import FACINGS, Facing
from undercroft.games.heroquest.scenario.schema import XY, Piece, Quest, Trigger
from undercroft.games.heroquest.scenario.survey import Survey, footprint
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, Ask, If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import (
    Teleport,
)
from undercroft.games.heroquest.vocabulary.quest_map import (
    KeepShut,
)
from undercroft.games.heroquest.vocabulary.verbs import StopTurn
from undercroft.space.grid import union

BY_NUMBERS = "Numbers on the map are taken to mark ways from place to place."
WAY = re.compile(
    r"\b(?:slides?|chutes?|ladders?|tunnels?|portals?|trap ?doors?|teleport\w*|link(?:s|ed)?)\b",
    re.IGNORECASE,
)

_MOST = 40
_EN_ROUTE = "en-route"
_THROW = "two-dice"
_TOTALS = range(2, 13)


class Link(NamedTuple):
    mouth: XY
    end: XY
    has_way_back: bool = True


def both_ways(a: XY, b: XY) -> list[Link]:
    return [Link(a, b), Link(b, a)]


def if_apart(survey: Survey, places: Sequence[XY]) -> list[Link]:
    """A mark that is drawn twice, in places with no way between, joins them."""
    if len(places) != 2 or survey.reach(BOARD.mask(places[0])) & BOARD.mask(places[1]):
        return []
    return both_ways(*places)


def usable(survey: Survey, links: Iterable[Link]) -> list[Link]:
    """From floor to floor, and one from each square."""
    sound = (
        each for each in links if (BOARD.mask(each.mouth, each.end) & survey.floor).bit_count() == 2
    )
    return list({each.mouth: each for each in sound}.values())[:_MOST]


def place(quest: Quest, links: Sequence[Link]) -> Quest:
    """Each of these usable ones as an arch, which asks whoever steps into it."""
    survey, mouths = Survey(quest), tuple(each.mouth for each in links)
    is_idle = Condition(flag=_EN_ROUTE, not_=True)
    for at, to, has_way_back in links:
        # Beside the far end, so that its arch stays free for the next.
        landing = BOARD.points(
            BOARD.walls.beside(BOARD.mask(to)) & survey.free & ~BOARD.mask(*mouths)
            or BOARD.mask(to)
        )[0]
        question = "Take this way?" if has_way_back else "Take this way? It leads one way only."
        arrives = Teleport(to=landing if has_way_back else to)
        goes = Ask(text=question, yes=(SetFlag(flag=_EN_ROUTE), arrives))
        sign = Say(text="An opening here leads elsewhere. Step into its arch to take it.")
        triggers = (
            Trigger(when="reveal", at=(at,), effects=(sign,)),
            Trigger(when="step", at=(at,), repeat=True, if_=(is_idle,), effects=(goes,)),
        )
        quest = with_arch(replace(quest, triggers=(*quest.triggers, *triggers)), at)
    if links:  # written last, so that one who lands in the far arch is not asked to go back
        rests = Trigger(
            when="step", at=mouths, repeat=True, effects=(SetFlag(flag=_EN_ROUTE, to=0),)
        )
        quest = replace(quest, triggers=(*quest.triggers, rests))
    return quest


def by_dice(quest: Quest, numbers: Mapping[int, XY]) -> Quest | None:
    """Where the totals of two dice mark places with no way between, the doors there that open on
    rock lead to the place that is thrown."""
    survey = Survey(quest)
    if not all(total in numbers and BOARD.mask(numbers[total]) & ~survey.rock for total in _TOTALS):
        return None
    places = BOARD.mask(*(numbers[total] for total in _TOTALS))
    near = survey.reach(places | BOARD.walls.beside(places))
    sides = {door: BOARD.mask(door.a, door.b) for door in quest.doors if not door.open}
    magic = [door for door, both in sides.items() if both & survey.rock and both & near]
    if not magic or not places & survey.floor & ~survey.reach(BOARD.mask(numbers[2])):
        return None
    steps: list[AnyEffect] = [
        KeepShut(),
        Say(text="The door leads somewhere else."),
        SetFlag(flag=_THROW, roll=36),
    ]
    passed = 0
    for total in _TOTALS:
        throws = 6 - abs(total - 7)
        is_thrown = Condition(flag=_THROW, above=passed, below=passed + throws + 1)
        steps.append(If(if_=(is_thrown,), then=(Teleport(to=numbers[total]),)))
        passed += throws
    at = BOARD.points(union(sides[door] for door in magic))
    return replace(
        quest,
        doors=tuple(replace(door, false=True) if door in magic else door for door in quest.doors),
        triggers=(
            *quest.triggers,
            Trigger(when="open", at=at, repeat=True, effects=(*steps, StopTurn())),
        ),
    )


def with_arch(quest: Quest, at: XY) -> Quest:
    """The players see no numbers or letters, so a way needs a piece to show it."""
    if BOARD.mask(at) & union(footprint(BASE, each) for each in quest.pieces):
        return quest
    open_sides = BOARD.walls.beside(BOARD.mask(at))
    walls: list[Facing] = [
        side
        for side, (dx, dy) in FACINGS.items()
        if not BOARD.mask((at[0] + dx, at[1] + dy)) & open_sides
    ]
    arch = Piece(kind="gateway", at=at, facing=walls[0] if walls else "north")
    return replace(quest, pieces=(*quest.pieces, arch))
