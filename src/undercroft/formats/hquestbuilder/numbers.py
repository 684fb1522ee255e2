"""Ladders and slides: numbers on an unscripted map that join places with no way between."""

import re

from msgspec.structs import replace

from undercroft.formats import links
from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.hquestbuilder.notes import Prose
from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import XY, Quest
from undercroft.games.heroquest.scenario.survey import Survey

_ONE_WAY = re.compile(r"\b(?:one[ -]way|slides?|chutes?)\b", re.IGNORECASE)


def place(
    quest: Quest, marks: dict[str, list[XY]], notes: Prose, report: Report
) -> tuple[Quest, list[Icon]]:
    """A number drawn twice, or two that head one note about such a way. With the others."""
    survey = Survey(quest)
    numbers = {label: places for label, places in marks.items() if label.isdigit()}
    found = [link for places in numbers.values() for link in links.if_apart(survey, places)]
    for (first, second), text in notes.paired.items():
        ends = numbers[first] + numbers[second]
        if first != second and len(ends) == 2 and links.WAY.search(text):
            a, b = ends
            found += [links.Link(a, b, False)] if _ONE_WAY.search(text) else links.both_ways(a, b)
    found = links.usable(survey, found)
    used = BOARD.mask(*(at for link in found for at in (link.mouth, link.end)))
    for link in found:
        report.warn(key_of(link.mouth), links.BY_NUMBERS)
    idle = [
        Icon.of(f"Number{label}", at, "south", key_of(at))
        for label, places in numbers.items()
        for at in places
        if not BOARD.mask(at) & used
    ]
    # Authors draw the mouth of such a way as a pit.
    mouths = quest.board.walls.beside(used) | used
    pits = {id_ for id_, kind in quest.catalogue.traps.items() if kind.role == "pit"}
    traps = tuple(t for t in quest.traps if not (t.kind in pits and BOARD.mask(t.at) & mouths))
    return links.place(replace(quest, traps=traps), found), idle
