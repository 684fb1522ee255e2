"""Icons that join one place of a board to another."""

import re
from collections import defaultdict

from undercroft.formats import links
from undercroft.formats.heroscribe.document import Icon
from undercroft.formats.notes import Script
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario import teleports
from undercroft.games.heroquest.scenario.schema import XY, Quest
from undercroft.games.heroquest.scenario.survey import Survey

_TUNNEL = re.compile(r"trapdoor|icetunnel[a-z]")
_TELEPORT = re.compile(r"teleporttrap[ab]")
_NUMBER = re.compile(r"number([0-9]{1,2})(?:-([0-9]{1,2}))?")

_AS_AN_ARCH = "A way from place to place is shown as an arch. Only heroes take it, and unharmed."
_LEADS_NOWHERE = "A trapdoor or tunnel has no clear other end on its board, and is left out."


def place(
    quest: Quest, icons: list[Icon], script: Script, report: Report
) -> tuple[Quest, list[Icon]]:
    """With the icons that are still to be accounted for."""
    numbers = {int(n): it for it in icons for n in _numbers_on(it)}
    if thrown := links.by_dice(quest, {n: icon.at for n, icon in numbers.items()}):
        quest, icons = thrown, [icon for icon in icons if not _numbers_on(icon)]
        report.warn(numbers[2].where, links.BY_NUMBERS)
    survey, alike = Survey(quest), defaultdict(list)
    for icon in icons:
        alike["teleport" if _TELEPORT.fullmatch(icon.id) else icon.id].append(icon)
    found: list[links.Link] = []
    for name, group in alike.items():
        if _TUNNEL.fullmatch(name):
            found += (link for pair in _pairs(group, icons) for link in links.both_ways(*pair))
        elif name == "teleport" or _NUMBER.fullmatch(name):
            found += links.if_apart(survey, [icon.at for icon in group])
    found = links.usable(survey, found)
    quest = links.place(quest, found)
    # Letters come last: most of those that tell of a way stand beside the icons that show it.
    for letter, note in script.lettered.items():
        ends = [icon.at for icon in alike[f"letter{letter.lower()}"]]
        if len(ends) == 2 and links.WAY.search(note.text):
            survey = Survey(quest)
            if not teleports.reach(survey, BOARD.mask(ends[0])) & BOARD.mask(ends[1]):
                more = links.usable(survey, links.both_ways(*ends))
                quest, found = links.place(quest, more), found + more
    used = {link.mouth for link in found}
    rest = []
    for icon in icons:
        is_mark = icon.letter or _NUMBER.fullmatch(icon.id) or _TELEPORT.fullmatch(icon.id)
        if icon.at in used and (is_mark or _TUNNEL.fullmatch(icon.id)):
            report.warn(icon.where, _AS_AN_ARCH)
        elif _TUNNEL.fullmatch(icon.id):
            report.warn(icon.where, _LEADS_NOWHERE)
        else:
            rest.append(icon)
    return quest, rest


def _numbers_on(icon: Icon) -> list[str]:
    return [*filter(None, found.groups())] if (found := _NUMBER.fullmatch(icon.id)) else []


def _pairs(group: list[Icon], icons: list[Icon]) -> list[tuple[XY, XY]]:
    """Of more than two alike, those that have the same letter or number nearest."""
    if len(group) <= 2:
        return [(group[0].at, group[1].at)] if group[1:] else []
    marks, named = [it for it in icons if it.letter or _numbers_on(it)], defaultdict(list)
    for x, y in (icon.at for icon in group if BOARD.mask(icon.at)):
        room = BOARD.area((x, y))
        near = [
            (abs(it.at[0] - x) + abs(it.at[1] - y), it.id)
            for it in marks
            if BOARD.mask(it.at) & room
        ]
        if near:
            named[min(near)[1]].append((x, y))
    return [(ends[0], ends[1]) for ends in named.values() if len(ends) == 2]
