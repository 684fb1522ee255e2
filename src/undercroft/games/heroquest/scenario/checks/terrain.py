"""Terrain, and doors and traps of other kinds, must lie where they can work, and strand nobody."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.content.story import Win
from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.rules.floor import footing, plans
from undercroft.games.heroquest.scenario import layout, patches, script
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, on_board, warning
from undercroft.games.heroquest.scenario.checks.reachability import BoardReach, Reachability
from undercroft.games.heroquest.scenario.schema import XY, Patch, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.floor_verbs import EXITS, TO_A_ROLL, Lay, OnTerrain
from undercroft.games.heroquest.vocabulary.quest_figures import Leave, Teleport
from undercroft.space.grid import Mask, first_in, mask_of, squares_in, union

_SHOWN = 30  # squares


def placed(quest: Quest) -> Iterator[Problem]:
    """Of one board."""
    survey = Survey(quest)
    for where, patch in numbered("terrain", quest.terrain):
        if not patch.at and not patch.areas:
            yield error(where, "it needs a square: add at = [[x, y]]")
        yield from _patch(survey, where, patch)
    for where, trigger in numbered("triggers", quest.triggers):
        for place, part in script.parts(where, trigger):
            yield from _patch(survey, place, part) if isinstance(part, Lay) else ()
    for where, door in numbered("doors", quest.doors):
        if door.open and (door.kind or door.to):
            yield error(where, "a door that stands open has no kind, and no to")
        elif door.to and door.false:
            yield error(where, "a door cannot be false and also lead somewhere")
        yield from _exits(survey, f"{where}, to", door.to)
    yield from _circles(survey)


def _patch(survey: Survey, where: str, patch: Patch) -> Iterator[Problem]:
    kind, board = survey.catalogue.terrain[patch.kind], survey.board
    if solid := board.mask(*patch.at) & survey.rock:
        yield error(where, f"{list(board.points(solid)[0])} is in solid rock", board.points(solid))
    if patch.to and not kind.leads:
        yield error(f"{where}, to", f"{kind.name.lower()} leads nowhere, so it takes no to")
    elif kind.leads and not patch.to and patches.covered(board, patch).bit_count() != 2:
        yield error(
            where, "give it two squares, which are then a pair, or say where it leads in to"
        )
    elif kind.is_moving and kind.course == "straight" and not patch.facing:
        yield error(where, 'it needs a way to move: add facing = "east", or another')
    yield from _exits(survey, f"{where}, to", patch.to)


def _exits(survey: Survey, where: str, to: Sequence[XY]) -> Iterator[Problem]:
    if to and len(to) not in EXITS:
        yield error(where, TO_A_ROLL)
    for at in dict.fromkeys(to):
        if obstacle := survey.obstacle(survey.board.mask(at)):
            yield error(where, f"{list(at)} is {obstacle}", [at])


def _circles(survey: Survey) -> Iterator[Problem]:
    slides = tuple(each for each in survey.patches if each.entry.slides)
    for own in dict.fromkeys(footing.among(slides, is_hero) for is_hero in (True, False)):
        left = union(each.squares for each in own.patches if each.facing)
        while left:
            start = first_in(left)
            path = [start, *own.slide(survey.edges, survey.floor, start, start)]
            if path[1:] and own.onward(survey.edges, survey.floor, *path[-2:]) is not None:
                at = survey.board.points(1 << path[-1])
                yield error("terrain", f"this is a loop: the slide at {list(at[0])} never ends", at)
                return
            left &= ~mask_of(path)


def played(quest: Quest, outlooks: Sequence[Reachability]) -> Iterator[Problem]:
    for place, ground in enumerate(outlooks[0].grounds):
        found = (*_stranding(quest, outlooks[0], place), *_too_stiff(outlooks[0], ground))
        found += (*_sealing(outlooks[0], ground),)
        yield from (on_board(place + 1, each) for each in found)


def _stranding(quest: Quest, outlook: Reachability, place: int) -> Iterator[Problem]:
    ground, mask = outlook.grounds[place], quest.board.mask
    plan = ground.plan
    if not plan.footing.carriers and not any(door.to for door in ground.quest.doors):
        return
    has_exit = any(each.quest.exit for each in outlook.grounds)
    home = mask(*ground.quest.exit) if has_exit else outlook.start * (place == 0)
    home |= mask(*(at for at, _ in layout.landings(quest, place + 1)))
    for trigger in ground.quest.triggers:
        if trigger.does(Teleport, Leave, Win):
            home |= union(map(ground.board.vicinity, trigger.at)) or ground.board.everywhere
    leaps = [(mask(door.a, door.b), mask(*door.to)) for door in ground.quest.doors if door.to]
    rest = plans.spread(plan, ground.entries & plan.floor).rest
    ends = mask_of(end for step in plan.mounts(rest) for end in plans.carried(plan, *step)[1])
    ends |= union(to for sides, to in leaps if sides & rest)
    lost = mask_of(at for at in squares_in(ends) if not _gets_to(plan, leaps, 1 << at, home))
    anywhere = script.of_abilities(outlook.catalogue)
    if lost and not any(isinstance(each, Win | Teleport) for each in anywhere):
        at = ground.board.points(lost)[:_SHOWN]
        yield warning(f"the square {list(at[0])}", "A hero can be left with no way home.", at)


def _gets_to(plan: plans.Ground, leaps: list[tuple[Mask, Mask]], start: Mask, home: Mask) -> bool:
    reach = plans.spread(plan, start)
    while fresh := union(to for sides, to in leaps if sides & reach.rest) & ~start:
        reach = plans.spread(plan, start := start | fresh)
    return bool(reach.rest & home)


def _sealing(outlook: Reachability, ground: BoardReach) -> Iterator[Problem]:
    catalogue, plan = outlook.catalogue, ground.plan
    laid: list[tuple[str, Patch]] = [*numbered("terrain", ground.quest.terrain)]
    for where, trigger in numbered("triggers", ground.quest.triggers):
        laid += [(at, part) for at, part in script.parts(where, trigger) if isinstance(part, Lay)]
    moved = {each.kind for each in outlook.effects if isinstance(each, OnTerrain)}
    for where, patch in laid:
        kind, start = catalogue.terrain[patch.kind], patches.covered(ground.board, patch)
        rolls = kind.is_moving and kind.course == "straight" and kind.at_wall == "stops"
        bars = kind.blocks and footing.touches(kind, True) and moved.isdisjoint(("", kind.id))
        if not (rolls and bars and start and patch.facing):
            continue
        before = plans.spread(plan, ground.entries & plan.floor).rest
        for squares, is_last in _rests(ground, start, patch.facing):
            left = replace(plan, floor=plan.floor & ~squares)
            lost = before & ~squares & ~plans.spread(left, ground.entries & left.floor).rest
            # A door that the heroes must open to see it is open by the time that it comes.
            if lost and (is_last or not lost & start):
                at = ground.board.points(squares)
                yield warning(where, "Terrain that stops can seal the way for good.", at)
                break


def _rests(ground: BoardReach, squares: Mask, way: Facing) -> Iterator[tuple[Mask, bool]]:
    """At each door that may still be shut, and at last where it must stop."""
    shut = ground.board.with_doors((it.a, it.b) for it in ground.quest.doors if it.open)
    while ahead := footing.stepped(ground.edges, ground.survey.floor, squares, way):
        if not footing.stepped(shut, ground.survey.floor, squares, way):
            yield squares, False
        squares = ahead
    yield squares, True


def _too_stiff(outlook: Reachability, ground: BoardReach) -> Iterator[Problem]:
    catalogue = outlook.catalogue
    kits = (catalogue.items[each] for hero in catalogue.heroes.values() for each in hero.items)
    arms = (*kits, *(catalogue.items[each] for each in outlook.found & catalogue.items.keys()))
    most = max((item.attack for item in arms if not item.ranged), default=1)
    for where, door in numbered("doors", ground.quest.doors):
        if door.kind and catalogue.doors[door.kind].strength > most:
            yield warning(
                where, "A door needs more strength than a new hero has.", (door.a, door.b)
            )
