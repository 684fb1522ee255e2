"""The teleports that are always there to take, and so count as ways through a dungeon."""

from collections.abc import Iterator, Sequence

from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scenario.survey import Survey, mask, union
from undercroft.space.grid import Edges, Mask

Link = tuple[Mask, Mask]  # from any of these squares, to any of those


def links(board: Quest) -> Iterator[Link]:
    """Triggers that repeat, and wait for nothing but a step or a door, an answer and luck."""
    repeating = [each for each in board.triggers if each.repeat]
    passing = {s.set for s in script.all_steps(repeating) if s.roll or s.to == 0}
    for trigger in repeating:
        if trigger.when not in ("step", "open") or trigger.name or trigger.last:
            continue
        steps = list(script.steps_in(trigger.then))
        own = passing & {step.set for step in steps}
        ends = mask(*(s.teleport for s in steps if s.teleport and s.who in ("", "party", "room")))
        if ends and all(t.roll or t.skulls or t.flag in own - {""} for t in script.tests(trigger)):
            yield mask(*trigger.at), ends


def with_a_way_back(board: Quest) -> list[Link]:
    """No goal should ask a hero to go where he would be shut in."""
    if not (every := list(links(board))):
        return []
    survey = Survey(board)
    home = mask(*board.exit) | union(mask(*start.squares) for start in layout.starts(board))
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
                (to.board - 1, mask(to.at)) for at, to in passages if mask(at) & found[place]
            ]
    return found
