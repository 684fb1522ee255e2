"""Ladders and slides: numbers on an unscripted map that join places with no way between."""

import re

from msgspec.structs import replace

from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.hquestbuilder.notes import Prose
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import FACINGS, WALLS, Facing
from undercroft.games.heroquest.scenario.schema import XY, Condition, Piece, Quest, Step, Trigger
from undercroft.games.heroquest.scenario.survey import Survey, footprint, listed, mask, union

_MOST = 40
_EN_ROUTE = "en-route"
_WAY = re.compile(
    r"\b(?:slides?|chutes?|ladders?|tunnels?|portals?|trap ?doors?|teleport\w*|link(?:s|ed)?)\b",
    re.IGNORECASE,
)
_ONE_WAY = re.compile(r"\b(?:one[ -]way|slides?|chutes?)\b", re.IGNORECASE)


def place(quest: Quest, marks: dict[str, list[XY]], notes: Prose, report: Report) -> Quest:
    """A number drawn twice, or two that head one note about such a way."""
    survey = Survey(quest)
    numbers = {label: places for label, places in marks.items() if label.isdigit()}
    links: list[tuple[XY, XY, bool]] = []  # from, to, and whether there is a way back
    for a, b in (places for places in numbers.values() if len(places) == 2):
        if not survey.reach(mask(a)) & mask(b):
            links += [(a, b, True), (b, a, True)]
    for (first, second), text in notes.paired.items():
        ends = numbers[first] + numbers[second]
        if first != second and len(ends) == 2 and _WAY.search(text):
            is_two_way = not _ONE_WAY.search(text)
            links += [(ends[0], ends[1], is_two_way), *[(ends[1], ends[0], True)] * is_two_way]
    ways = {a: (b, back) for a, b, back in links[:_MOST] if not mask(a, b) & ~survey.floor}
    used = mask(*ways, *(to for to, _ in ways.values()))
    # Authors draw the mouth of such a way as a pit.
    mouths = WALLS.beside(used) | used
    traps = tuple(t for t in quest.traps if not (t.kind == "pit" and mask(t.at) & mouths))
    quest = replace(quest, traps=traps)
    is_idle = Condition(flag=_EN_ROUTE, not_=True)
    for at, (to, has_way_back) in ways.items():
        report.warn(key_of(at), "Numbers on the map are taken to mark ways from place to place.")
        # Beside the far end, so that its arch stays free for the next.
        landing = listed(WALLS.beside(mask(to)) & survey.free & ~mask(*ways) or mask(to))[0]
        question = "Take this way?" if has_way_back else "Take this way? It leads one way only."
        arrives = Step(teleport=landing if has_way_back else to)
        goes = Step(ask=question, yes=(Step(set=_EN_ROUTE), arrives))
        sign = Step(say="An opening here leads elsewhere. Step into its arch to take it.")
        triggers = (
            Trigger(when="reveal", at=(at,), then=(sign,)),
            Trigger(when="step", at=(at,), repeat=True, if_=(is_idle,), then=(goes,)),
        )
        quest = with_arch(replace(quest, triggers=(*quest.triggers, *triggers)), at)
    if ways:  # written last, so that one who lands in the far arch is not asked to go back
        rests = Trigger(when="step", at=(*ways,), repeat=True, then=(Step(set=_EN_ROUTE, to=0),))
        quest = replace(quest, triggers=(*quest.triggers, rests))
    for at in (at for places in numbers.values() for at in places if not mask(at) & used):
        report.warn(key_of(at), "Some numbers on the map have no effect in play.")
    return quest


def with_arch(quest: Quest, at: XY) -> Quest:
    """The players see no numbers or letters, so a way needs a piece to show it."""
    if mask(at) & union(map(footprint, quest.pieces)):
        return quest
    open_sides = WALLS.beside(mask(at))
    walls: list[Facing] = [
        side
        for side, (dx, dy) in FACINGS.items()
        if not mask((at[0] + dx, at[1] + dy)) & open_sides
    ]
    arch = Piece(kind="gateway", at=at, facing=walls[0] if walls else "north")
    return replace(quest, pieces=(*quest.pieces, arch))
