"""Icons that join one place of a board to another."""

from collections import defaultdict
from collections.abc import Iterable

from undercroft.formats import links
from undercroft.formats.maps import floors, walls
from undercroft.formats.maps.icons import Icon
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario import teleports
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scenario.survey import Survey


def place(quest: Quest, icons: list[Icon], report: Report) -> tuple[Quest, list[Icon]]:
    """With those that have no other end here, which are scenery."""
    survey, alike = Survey(quest), defaultdict(list)
    for icon in icons:
        if icon.meaning.way:
            alike[icon.meaning.way].append(icon)
    lone = []
    for group in alike.values():
        used = set()
        for a, b in _pairs(quest, group, icons):
            if len(found := links.usable(survey, links.both_ways(a.at, b.at))) == 2:
                quest = links.place(quest, found, a.meaning.terrain)
                used |= {a.at, b.at}
        lone += [icon for icon in group if icon.at not in used]
    for icon in lone:
        quest = floors.as_scenery(quest, icon, walls.squares(quest, icon), report)
    return quest, lone


def by_numbers(quest: Quest, icons: list[Icon], report: Report) -> tuple[Quest, list[Icon]]:
    """With the numbers that lead nowhere."""
    drawn = [icon for icon in icons if icon.numbers]
    if thrown := links.by_dice(quest, {n: icon.at for icon in drawn for n in icon.numbers}):
        report.warn(drawn[0].where, links.BY_NUMBERS)
        return thrown, []
    survey, alike = Survey(quest), defaultdict(list)
    for icon in drawn:
        alike[icon.id].append(icon.at)
    found = links.usable(survey, (it for at in alike.values() for it in links.if_apart(survey, at)))
    used = {link.mouth for link in found}
    for icon in (each for each in drawn if each.at in used):
        report.warn(icon.where, links.BY_NUMBERS)
    return links.place(quest, found), [icon for icon in drawn if icon.at not in used]


def by_letters(quest: Quest, icons: list[Icon], letters: Iterable[str]) -> Quest:
    """Each of these that is drawn twice, in places with no way between, joins them."""
    for letter in letters:
        ends = [icon.at for icon in icons if icon.letter == letter]
        survey, mask = Survey(quest), quest.board.mask
        if len(ends) == 2 and not teleports.reach(survey, mask(ends[0])) & mask(ends[1]):
            quest = links.place(quest, links.usable(survey, links.both_ways(*ends)))
    return quest


def _pairs(quest: Quest, group: list[Icon], icons: list[Icon]) -> list[tuple[Icon, Icon]]:
    """Of more than two alike, those that have the same letter or number nearest."""
    board, named = quest.board, defaultdict(list)
    group = list({icon.at: icon for icon in group if board.mask(icon.at)}.values())
    marks = [it for it in icons if it.letter or it.numbers]
    for icon in group if group[2:] else ():
        (x, y), room = icon.at, board.area(icon.at)
        near = [
            (abs(it.at[0] - x) + abs(it.at[1] - y), it.id)
            for it in marks
            if board.mask(it.at) & room
        ]
        if near:
            named[min(near)[1]].append(icon)
    pairs = [(ends[0], ends[1]) for ends in named.values() if len(ends) == 2]
    left = [icon for icon in group if not any(icon in pair for pair in pairs)]
    return [*pairs, (left[0], left[1])] if len(left) == 2 else pairs
