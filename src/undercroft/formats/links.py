"""Trapdoors, tunnels, slides and magic doors: ways that a map shows only by marks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.formats.maps import furniture, kinds
from undercroft.formats.printed import BOARD, GATEWAY
from undercroft.games.heroquest.board import FACINGS, Facing
from undercroft.games.heroquest.scenario.schema import XY, Patch, Piece, Quest
from undercroft.games.heroquest.scenario.survey import Survey, footprint
from undercroft.space.grid import union

BY_NUMBERS = "Numbers on the map are taken to mark ways from place to place."
WAY = re.compile(
    r"\b(?:slides?|chutes?|ladders?|tunnels?|portals?|trap ?doors?|teleport\w*|link(?:s|ed)?)\b",
    re.IGNORECASE,
)

_MOST = 40
_BOTH_WAYS, _ONE_WAY = "passage", "chute"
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


def place(quest: Quest, links: Sequence[Link], kind: str = _BOTH_WAYS) -> Quest:
    """These usable ones, as terrain that leads elsewhere."""
    patches = dict.fromkeys(
        Patch(kind=kind, at=(min(at, to), max(at, to)))
        if has_way_back
        else Patch(kind=_ONE_WAY, at=(at,), to=(to,))
        for at, to, has_way_back in links
    )
    used = {each.kind for each in patches}
    quest = kinds.adding(quest, (each for each in kinds.OURS.terrain_kinds if each.id in used))
    return replace(quest, terrain=(*quest.terrain, *patches))


def by_dice(quest: Quest, numbers: Mapping[int, XY]) -> Quest | None:
    """Where the totals of two dice mark places with no way between, the doors there that open on
    rock lead to the place that is thrown."""
    survey = Survey(quest)
    if not all(total in numbers and BOARD.mask(numbers[total]) & ~survey.rock for total in _TOTALS):
        return None
    floor = survey.floor & ~survey.barred
    ends = [furniture.nearest(quest, BOARD.mask(numbers[total]), floor) for total in _TOTALS]
    near = survey.reach(union(ends))
    sides = {door: BOARD.mask(door.a, door.b) for door in quest.doors if not door.open}
    magic = [door for door, both in sides.items() if both & survey.rock and both & near]
    if not magic or not union(ends) & ~survey.reach(ends[0]):
        return None
    to = tuple(BOARD.points(end)[0] for end in ends)
    return replace(
        quest, doors=tuple(replace(it, to=to) if it in magic else it for it in quest.doors)
    )


def with_arch(quest: Quest, at: XY) -> Quest:
    """The players see no numbers or letters, so a way out needs a piece to show it."""
    if BOARD.mask(at) & union(footprint(quest.catalogue, each) for each in quest.pieces):
        return quest
    open_sides = quest.board.walls.beside(BOARD.mask(at))
    walls: list[Facing] = [
        side
        for side, (dx, dy) in FACINGS.items()
        if not BOARD.mask((at[0] + dx, at[1] + dy)) & open_sides
    ]
    arch = Piece(kind=GATEWAY, at=at, facing=walls[0] if walls else "north")
    return replace(quest, pieces=(*quest.pieces, arch))
