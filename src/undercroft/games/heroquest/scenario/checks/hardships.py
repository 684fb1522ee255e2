"""Heroes who start apart or lose their gear must be able to get over it (HQ-X-10)."""

from collections.abc import Iterator, Sequence

from undercroft.core.content.story import Win
from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.checks import goals
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import Quest, Start
from undercroft.games.heroquest.vocabulary.quest_figures import Leave, Teleport
from undercroft.games.heroquest.vocabulary.quest_gear import ReturnGear, TakeGear
from undercroft.space.grid import Mask

_MOST_HEROES = 6


def check(quest: Quest, outlooks: Sequence[Reachability]) -> Iterator[Problem]:
    for (where, start), outlook in zip(numbered("starts", quest.starts), outlooks, strict=False):
        if start.apart and not goals.count_lacks(outlook):
            yield from _apart(quest, where, start, outlook)
    fired = [
        outlook.grounds[place].quest.triggers[number]
        for outlook in outlooks
        for place, number in outlook.fired
    ]
    if any(each.does(TakeGear) for each in fired) and not any(t.does(ReturnGear) for t in fired):
        yield warning("triggers", "The heroes' gear is taken, and cannot be found again.")


def _apart(quest: Quest, where: str, start: Start, whole: Reachability) -> Iterator[Problem]:
    ground, mask = whole.grounds[0], quest.board.mask
    if start.squares[_MOST_HEROES:]:
        yield warning(where, "A start has more squares than a party has heroes.")
    home = ground.edges.flood(_ways_out(quest, whole) & ground.floor, ground.floor)
    if shut_in := [at for at in start.squares if not mask(at) & home]:
        yield error(where, f"the hero who starts at {list(shut_in[0])} can never get out", shut_in)
    for count in reversed(range(1, min(len(start.squares), _MOST_HEROES))):
        if goals.count_lacks(Reachability(quest, mask(*start.squares[:count]))):
            yield warning(where, f"It takes at least {count + 1} heroes to win from a start.")
            break


def _ways_out(quest: Quest, outlook: Reachability) -> Mask:
    """Of the first board. A trigger with no square might take a hero from anywhere."""
    board = quest.board
    if not any(each.quest.exit for each in outlook.grounds):
        return outlook.start
    ways = board.mask(*quest.exit, *(at for at, _ in layout.landings(quest, 1)))
    for trigger in quest.triggers:
        if trigger.does(Teleport, Leave, Win):
            ways |= board.mask(*trigger.at) or board.everywhere
    return ways
