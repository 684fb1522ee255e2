"""From every start, each goal must be possible and the exit within reach."""

from collections.abc import Iterator

from undercroft.core.problems import Problem
from undercroft.core.text import quoted, unknown
from undercroft.games.heroquest.board import ALL_ROOMS
from undercroft.games.heroquest.quest import layout
from undercroft.games.heroquest.quest.checks.finding import error, joined, numbered, warning
from undercroft.games.heroquest.quest.schema import Goal, Monster, Quest, Treasure
from undercroft.games.heroquest.quest.survey import Survey, area, mask, union
from undercroft.space.grid import Mask

Need = tuple[str, Mask]  # something, and the squares of which a hero must get to one


class _Unsound(Exception):
    """A goal that means nothing, whatever the map."""


def check(quest: Quest) -> Iterator[Problem]:
    survey = Survey(quest)
    starts = layout.starts(quest)
    reaches = [survey.reach(mask(*start.squares)) for start in starts]

    def out_of_reach(where: str, needs: list[Need]) -> Iterator[Problem]:
        for what, squares in needs:
            if cut_off := [n for n, reach in enumerate(reaches, 1) if not reach & squares]:
                start = f"start #{cut_off[0]}" if len(starts) > 1 else "the start"
                yield error(where, f"{what} cannot be reached from {start}")

    if quest.exit:
        yield from out_of_reach("exit", [("the exit", mask(*quest.exit))])
    for where, goal in numbered("goals", quest.goals):
        try:
            yield from out_of_reach(where, _needs(survey, goal))
        except _Unsound as fault:
            yield error(where, str(fault))
        if goal.kind == "escape" and not quest.exit:
            yield warning(where, "The goal is to escape, but the exit is the start.")
    yield from _wasted(quest, survey, union(reaches))


def _needs(survey: Survey, goal: Goal) -> list[Need]:
    quest = survey.quest
    if goal.target and goal.kind not in ("slay", "rescue", "fetch", "flag"):
        raise _Unsound(f"a goal of the kind {goal.kind} takes no target")
    if (goal.at or goal.room) and goal.kind != "reach":
        raise _Unsound(f"a goal of the kind {goal.kind} takes no square")
    match goal.kind:
        case "slay":
            names = [monster.name for monster in quest.monsters]
            return _lairs(quest.monsters[_only(goal, "monster", names)])
        case "rescue":
            names = [captive.name for captive in quest.captives]
            captive = quest.captives[_only(goal, "captive", names)]
            return [(quoted(captive.name), mask(captive.at))]
        case "fetch":
            return [(quoted(goal.target), _sources(survey, goal.target))]
        case "reach":
            if goal.at and not goal.room:
                return [(str(list(goal.at)), mask(goal.at))]
            if goal.room and not goal.at:
                return [(f"the room of {list(goal.room)}", area(goal.room))]
            raise _Unsound("give either at (a square) or room (any square of a room)")
        case "clear":
            if not quest.monsters:
                raise _Unsound("there are no monsters to clear")
            return [need for monster in quest.monsters for need in _lairs(monster)]
    return []


def _only(goal: Goal, what: str, names: list[str]) -> int:
    if not goal.target:
        raise _Unsound(f"a goal of the kind {goal.kind} needs a target: a {what}'s name")
    if goal.target not in names:
        raise _Unsound(unknown(f"{what} name", goal.target, filter(None, names)))
    if (count := names.count(goal.target)) > 1:
        raise _Unsound(f"{count} {what}s are named {quoted(goal.target)}; a target must be one")
    return names.index(goal.target)


def _lairs(monster: Monster) -> list[Need]:
    name = quoted(monster.name) if monster.name else f"the {monster.kind} at {list(monster.at)}"
    refuge = [(f"the escape square of {name}", mask(monster.escape))] if monster.escape else []
    return [(name, mask(monster.at)), *refuge]


def _sources(survey: Survey, item: str) -> Mask:
    quest = survey.quest
    if not item:
        raise _Unsound("a goal of the kind fetch needs a target: an item's id")
    if item not in (known := layout.items(quest)):
        raise _Unsound(unknown("item", item, known))
    places = [_taken_from(survey, each) for each in quest.treasure if item in each.items]
    places += [mask(each.escape or each.at) for each in quest.monsters if item in each.items]
    if not places:
        raise _Unsound(f"no treasure or monster holds {quoted(item)}")
    return union(places)


def _taken_from(survey: Survey, treasure: Treasure) -> Mask:
    at = treasure.at or treasure.area
    assert at
    # Where quest rules forbid searching corridors, what lies in one is never found.
    searchable = survey.searched_from(at)
    if "rooms_only" in survey.quest.options:
        searchable &= ALL_ROOMS
    return searchable & survey.approach(at) if treasure.at else searchable


def _wasted(quest: Quest, survey: Survey, reach: Mask) -> Iterator[Problem]:
    if lost := [each for each in quest.monsters if not mask(each.at) & reach]:
        places = [f"the {each.species or each.kind} at {list(each.at)}" for each in lost]
        yield warning(joined(places), "Some monsters are where no hero can walk.")
    if unfound := [each for each in quest.treasure if not _taken_from(survey, each) & reach]:
        places = [f"the treasure at {list(each.at or each.area or ())}" for each in unfound]
        yield warning(joined(places), "Some treasure is where no hero can find it.")
