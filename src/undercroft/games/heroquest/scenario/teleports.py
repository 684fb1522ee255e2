"""The teleports that are always there to take, and so count as ways through a dungeon."""

from collections.abc import Iterator, Sequence

from undercroft.core.content.effects import SetFlag
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.quest_figures import Teleport
from undercroft.games.heroquest.vocabulary.quest_trigger import GROUPS, THE_HERO
from undercroft.space.grid import Edges, Mask, mask_of, union

Link = tuple[Mask, Mask]  # from any of these squares, to any of those

_HEROES = (*THE_HERO, *GROUPS)


def links(quest: Quest) -> Iterator[Link]:
    """Triggers that repeat, and wait for nothing but a step or a door, an answer and luck.

    With them, the squares and doors that lead elsewhere.
    """
    for patch in Survey(quest).patches if quest.terrain else ():
        if patch.exits and patch.entry.affects != "monsters":
            yield patch.squares, mask_of(patch.exits)
    yield from ((quest.board.mask(d.a, d.b), quest.board.mask(*d.to)) for d in quest.doors if d.to)
    repeating = [each for each in quest.triggers if each.repeat]
    set_again = script.only(SetFlag, script.effects(repeating))
    passing = {each.flag for each in set_again if each.roll or each.to == 0}
    for trigger in repeating:
        if trigger.when not in ("step", "open") or trigger.figure or trigger.last:
            continue
        own = passing & {each.flag for each in trigger.verbs(SetFlag)}
        throws = trigger.verbs(Teleport)
        ends = quest.board.mask(*(each.to for each in throws if each.on in _HEROES))
        if ends and all(t.roll or t.skulls or t.flag in own for t in trigger.all_conditions):
            yield quest.board.mask(*trigger.at), ends


def with_a_way_back(quest: Quest) -> list[Link]:
    """No goal should ask a hero to go where he would be shut in."""
    if not (every := list(links(quest))):
        return []
    survey, mask = Survey(quest), quest.board.mask
    home = mask(*quest.exit) | union(mask(*start.squares) for start in layout.starts(quest))
    floor = survey.floor | survey.sliding
    return [link for link in every if spread(survey.edges, floor, every, link[1]) & home]


def spread(edges: Edges, floor: Mask, ways: Sequence[Link], start: Mask) -> Mask:
    """On foot and by these teleports."""
    reach = edges.region(start & floor, floor)
    while fresh := union(end for mouth, end in ways if mouth & reach) & floor & ~reach:
        reach |= edges.region(fresh, floor)
    return reach


def reach(survey: Survey, start: Mask) -> Mask:
    """Of one board, with every door open and every monster slain."""
    return spread(survey.edges, survey.floor | survey.sliding, list(links(survey.quest)), start)


def reach_on_each_board(quest: Quest, start: Mask) -> list[Mask]:
    """As the goals to explore and to clear count it."""
    boards = [(Survey(board), with_a_way_back(board)) for board in layout.boards(quest)]
    found, arrivals = [0] * len(boards), [(0, start)]
    for place, squares in arrivals:
        if squares & ~found[place]:
            survey, ways = boards[place]
            found[place] |= squares
            found[place] |= spread(survey.edges, survey.floor | survey.sliding, ways, squares)
            passages = layout.landings(quest, place + 1)
            arrivals += [
                (to.board - 1, quest.board.mask(to.at))
                for at, to in passages
                if quest.board.mask(at) & found[place]
            ]
    return found
