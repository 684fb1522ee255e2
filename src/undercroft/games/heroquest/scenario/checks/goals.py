"""From every start, each goal must be possible and the exit within reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.files.problems import Problem
from undercroft.core.files.text import quoted, unknown
from undercroft.games.heroquest.scenario import script, spawning
from undercroft.games.heroquest.scenario.checks.problems import error, numbered
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import XY, Goal, Monster, Quest, Stats
from undercroft.games.heroquest.vocabulary.quest_figures import AddAlly, AddMonster, Teleport
from undercroft.games.heroquest.vocabulary.verbs import Damage, Slay, Summon

Lack = tuple[str, int, Sequence[XY]]  # what cannot be reached, its board, and its squares


class _Unsound(Exception):
    """A goal that means nothing, whatever the map."""


def check(quest: Quest, outlooks: Sequence[Reachability]) -> Iterator[Problem]:
    """There is an outlook for each start."""
    for where, goal in (("exit", None), *numbered("goals", quest.goals)):
        try:
            lacks = [(n, lack) for n, it in enumerate(outlooks, 1) for lack in _lacks(it, goal)]
        except _Unsound as fault:
            yield error(where, str(fault))
            continue
        for number, (what, board, squares) in lacks:
            if number == lacks[0][0]:
                start = f"start #{number}" if outlooks[1:] else "the start"
                yield error(where, f"{what} from {start}", squares, board)


def count_lacks(outlook: Reachability) -> int:
    """Of the goals that mean something, and the way out."""
    count = 0
    for goal in (None, *outlook.quest.goals):
        with suppress(_Unsound):
            count += len(_lacks(outlook, goal))
    return count


def is_hunted(outlook: Reachability, monster: Stats) -> bool:
    goals = () if outlook.can_win else outlook.quest.goals
    return any(g.kind == "clear" or (g.kind, g.target) == ("slay", monster.name) for g in goals)


def can_be_slain(outlook: Reachability, monster: Stats) -> bool:
    harms = (each for each in outlook.effects if isinstance(each, Damage | Slay))
    return outlook.can_slay(monster) or any(each.on == monster.name for each in harms)


def _lacks(outlook: Reachability, goal: Goal | None) -> list[Lack]:
    """With no goal, of the way out. A trigger that wins the quest needs neither."""
    lacks = _needs(outlook, goal) if goal else _way_out(outlook)
    return [] if outlook.can_win else lacks


def _way_out(outlook: Reachability) -> list[Lack]:
    exits = [(n, g) for n, g in enumerate(outlook.grounds, 1) if g.quest.exit]
    if outlook.can_leave or any(
        outlook.quest.board.mask(*g.quest.exit) & g.reach for _, g in exits
    ):
        return []
    return [("the exit cannot be reached", n, g.quest.exit) for n, g in exits[:1]]


def _needs(outlook: Reachability, goal: Goal) -> list[Lack]:
    if goal.target and goal.kind not in ("slay", "rescue", "fetch", "flag"):
        raise _Unsound(f"a goal of the kind {goal.kind} takes no target")
    if (goal.at or goal.area) and goal.kind != "reach":
        raise _Unsound(f"a goal of the kind {goal.kind} takes no square")
    placed = [(n, m) for n, g in enumerate(outlook.grounds, 1) for m in g.quest.monsters]
    match goal.kind:
        case "slay":
            added = {each.name for each in script.only(AddMonster, outlook.effects)}
            if goal.target in added - {"", *(monster.name for _, monster in placed)}:
                return _newcomer(outlook, goal.target)
            names = [monster.name for _, monster in placed]
            return _lairs(outlook, *placed[_only(goal, "monster", names)])
        case "rescue":
            return _captive(outlook, goal)
        case "fetch":
            return _sources(outlook, goal.target)
        case "flag":
            return _flag(outlook, goal.target)
        case "reach":
            return _place(outlook, goal)
        case "clear":
            if not placed and not any(isinstance(e, AddMonster | Summon) for e in outlook.effects):
                raise _Unsound("there are no monsters to clear")
            return [lack for each in placed for lack in _lairs(outlook, *each)]
    return []


def _only(goal: Goal, what: str, names: list[str]) -> int:
    if not goal.target:
        raise _Unsound(f"a goal of the kind {goal.kind} needs a target: a {what}'s name")
    if goal.target not in names:
        raise _Unsound(unknown(f"{what} name", goal.target, filter(None, names)))
    if (count := names.count(goal.target)) > 1:
        raise _Unsound(f"{count} {what}s are named {quoted(goal.target)}; a target must be one")
    return names.index(goal.target)


def _beyond(outlook: Reachability, what: str, board: int, at: XY, squares: int = 0) -> list[Lack]:
    is_near = (squares or outlook.quest.board.mask(at)) & outlook.grounds[board - 1].reach
    return [] if is_near else [(f"{what} cannot be reached", board, [at])]


def _lairs(outlook: Reachability, board: int, monster: Monster) -> list[Lack]:
    kind = spawning.look(outlook.quest.catalogue, monster.kind).name.lower()
    name = quoted(monster.name) if monster.name else f"the {kind} at {list(monster.at)}"
    is_moved = any(each.on == monster.name for each in script.only(Teleport, outlook.effects))
    lacks = [] if is_moved else _beyond(outlook, name, board, monster.at)
    if monster.escape:
        lacks += _beyond(outlook, f"the escape square of {name}", board, monster.escape)
    return lacks + _proof(outlook, name, monster, board, [monster.at])


def _proof(
    outlook: Reachability, name: str, monster: Stats, board: int, squares: list[XY]
) -> list[Lack]:
    lack = f"nothing that harms {name} can be had", board, squares
    return [] if can_be_slain(outlook, monster) else [lack]


def _newcomer(outlook: Reachability, name: str) -> list[Lack]:
    for number, ground in enumerate(outlook.grounds, 1):
        for monster, lair in ground.newcomers:
            if monster.name == name and lair & ground.reach:
                return _proof(outlook, quoted(name), monster, number, [])
    return [(f"no trigger that brings {quoted(name)} within reach can fire", 1, [])]


def _captive(outlook: Reachability, goal: Goal) -> list[Lack]:
    placed = [(n, c) for n, g in enumerate(outlook.grounds, 1) for c in g.quest.captives]
    names = [captive.name for _, captive in placed]
    allies = (each.name for each in script.only(AddAlly, outlook.effects))
    if goal.target not in names and goal.target in allies:
        lack: Lack = f"no trigger that brings {quoted(goal.target)} can fire", 1, []
        return [] if goal.target.casefold() in outlook.allies else [lack]
    board, captive = placed[_only(goal, "captive", names)]
    return _beyond(outlook, quoted(captive.name), board, captive.at)


def _place(outlook: Reachability, goal: Goal) -> list[Lack]:
    if goal.board > len(outlook.grounds):
        raise _Unsound(f"there is no board {goal.board}")
    if goal.at and not goal.area:
        return _beyond(outlook, str(list(goal.at)), goal.board, goal.at)
    if goal.area and not goal.at:
        what = f"the room of {list(goal.area)}"
        area = outlook.grounds[goal.board - 1].board.area(goal.area)
        return _beyond(outlook, what, goal.board, goal.area, area)
    raise _Unsound("give either at (a square) or area (any square of a room)")


def _flag(outlook: Reachability, flag: str) -> list[Lack]:
    if not flag:
        raise _Unsound("a goal of the kind flag needs a target: the flag that a trigger sets")
    flags = dict.fromkeys(e.flag for e in outlook.effects if isinstance(e, SetFlag | CountFlag))
    if flag not in flags:
        raise _Unsound(f"no trigger sets it: {unknown('flag', flag, flags)}")
    lack: Lack = f"no trigger that sets {quoted(flag)} can fire", 1, []
    return [] if outlook.may_be_set(flag) else [lack]


def _sources(outlook: Reachability, item: str) -> list[Lack]:
    if not item:
        raise _Unsound("a goal of the kind fetch needs a target: an item's id")
    if item not in (known := outlook.quest.catalogue.items):
        raise _Unsound(unknown("item", item, known))
    places: list[tuple[int, XY | None]] = []
    for number, ground in enumerate(outlook.grounds, 1):
        quest = ground.quest
        places += [(number, each.at or each.area) for each in quest.treasure if item in each.items]
        places += [
            (number, each.escape or each.at) for each in quest.monsters if item in each.items
        ]
        places += [(number, None)] * (item in script.items_given(script.effects(quest.triggers)))
    places += [(1, None)] * (item in script.items_given(outlook.effects))
    if not places:
        raise _Unsound(f"no treasure or monster holds {quoted(item)}, and no trigger gives it")
    board, at = places[0]
    lack = f"{quoted(item)} cannot be reached", board, [at] if at else []
    return [] if item in outlook.found else [lack]
