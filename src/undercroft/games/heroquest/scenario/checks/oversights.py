"""What is legal, but probably not meant: things that play never comes to, and traps that seal."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.content.story import Win
from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks.problems import joined, numbered, on_board, warning
from undercroft.games.heroquest.scenario.checks.reachability import Reachability, taken_from
from undercroft.games.heroquest.scenario.content import packs_of
from undercroft.games.heroquest.scenario.schema import Door, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.quest_figures import Leave, Teleport
from undercroft.space.grid import Mask, union

_MUCH = 60  # squares, or some four rooms
_KEYS_TRIED = 8  # each takes a fresh look through the whole quest


def check(quest: Quest, outlooks: Sequence[Reachability]) -> Iterator[Problem]:
    yield from _out_of_reach(outlooks)
    for place in range(len(outlooks[0].grounds)):
        for examine in (_keys, _wasted, _triggers, _seals):
            for problem in examine(quest, outlooks, place):
                yield on_board(place + 1, problem)


def _out_of_reach(outlooks: Sequence[Reachability]) -> Iterator[Problem]:
    """From the start that opens the least."""
    used = [_in_use(ground.survey) for ground in outlooks[0].grounds]
    missed = [
        sum((squares & ~g.reach).bit_count() for squares, g in zip(used, it.grounds, strict=True))
        for it in outlooks
    ]
    is_most = 2 * max(missed) > sum(map(int.bit_count, used))
    if is_most or max(missed) >= _MUCH:
        where = "map" if min(missed) == max(missed) else f"start #{missed.index(max(missed)) + 1}"
        yield warning(where, f"{'Most' if is_most else 'Much'} of the map cannot be reached.")


def _in_use(survey: Survey) -> Mask:
    """The rooms and corridors with something in them: an empty one need not be drawn as rock."""
    board = survey.quest
    doors = (side for door in board.doors if not door.false for side in (door.a, door.b))
    finds = (at for each in board.treasure if (at := each.at or each.area))
    things = survey.board.mask(*doors, *finds, *(each.at for each in board.pieces))
    things |= (
        survey.board.mask(*(each.at for each in board.captives)) | survey.monsters | survey.traps
    )
    return (
        survey.board.walls.flood(things & ~survey.rock, survey.floor | survey.furniture)
        & survey.floor
    )


def _reach(outlooks: Sequence[Reachability], place: int) -> Mask:
    return union(outlook.grounds[place].reach for outlook in outlooks)


def _keys(quest: Quest, outlooks: Sequence[Reachability], place: int) -> Iterator[Problem]:
    board, reach = outlooks[0].grounds[place].quest, _reach(outlooks, place)
    shut = [
        (where, door)
        for where, door in numbered("doors", board.doors)
        if door.key not in ("", *packs_of(quest).items)
        and quest.board.mask(door.a, door.b) & reach
        and not any(door.key in outlook.items for outlook in outlooks)
    ]
    for count, (where, door) in enumerate(shut):
        if count < _KEYS_TRIED and _is_behind(quest, outlooks[0], place, door):
            yield warning(where, "A key lies behind its own door.", (door.a, door.b))
        else:
            yield warning(where, "A door's key is nowhere to be found.", (door.a, door.b))


def _is_behind(quest: Quest, outlook: Reachability, place: int, door: Door) -> bool:
    ajar = script.rewritten(quest, lambda part: replace(door, open=True) if part == door else part)
    return door.key in Reachability(ajar, outlook.start).items


def _wasted(quest: Quest, outlooks: Sequence[Reachability], place: int) -> Iterator[Problem]:
    ground, reach = outlooks[0].grounds[place], _reach(outlooks, place)
    if not reach:
        yield warning("map", "No way leads to one of the boards.")
        return
    # A goal's own error speaks of its target.
    goals = () if outlooks[0].can_win else quest.goals
    hunted = {goal.target for goal in goals if goal.kind == "slay"} - {""}
    monsters = () if any(goal.kind == "clear" for goal in goals) else ground.quest.monsters
    others = (each for each in monsters if each.name not in hunted)
    if lost := [each for each in others if not quest.board.mask(each.at) & reach]:
        kinds = [each.species or quest.catalogue.monsters[each.kind].name.lower() for each in lost]
        places = [f"the {k} at {list(each.at)}" for k, each in zip(kinds, lost, strict=True)]
        message = f"{'Some monsters are' if lost[1:] else 'A monster is'} where no hero can walk."
        yield warning(joined(places), message, [each.at for each in lost])
    unfound = [
        each for each in ground.quest.treasure if not taken_from(ground.survey, each) & reach
    ]
    if squares := [at for each in unfound if (at := each.at or each.area)]:
        places = [f"the treasure at {list(at)}" for at in squares]
        yield warning(joined(places), "Some treasure is where no hero can find it.", squares)


def _triggers(quest: Quest, outlooks: Sequence[Reachability], place: int) -> Iterator[Problem]:
    triggers = outlooks[0].grounds[place].quest.triggers
    for number, (where, trigger) in enumerate(numbered("triggers", triggers)):
        if _reach(outlooks, place) and not any((place, number) in it.fired for it in outlooks):
            yield warning(where, "A trigger can never fire.", trigger.at)


def _seals(quest: Quest, outlooks: Sequence[Reachability], place: int) -> Iterator[Problem]:
    """A fallen block is for good, and so is being on the wrong side of it."""
    outlook = outlooks[0]
    ground = outlook.grounds[place]
    has_exit = any(each.quest.exit for each in outlook.grounds)
    ways = quest.board.mask(*ground.quest.exit) if has_exit else outlook.start * (place == 0)
    ways |= quest.board.mask(*(at for at, _ in layout.landings(quest, place + 1)))
    for trigger in ground.quest.triggers:
        if trigger.does(Teleport, Leave, Win):
            ways |= quest.board.mask(*trigger.at)
    connected = ground.edges.flood(ways & ground.reach, ground.reach)
    for where, trap in numbered("traps", ground.quest.traps):
        is_a_block = quest.catalogue.traps[trap.kind].role == "falling-block"
        if is_a_block and quest.board.mask(trap.at) & connected:
            left = connected & ~quest.board.mask(trap.at)
            if left & ~ground.edges.flood(ways & left, left):
                yield warning(where, "A trap can seal the only way home.", [trap.at])
