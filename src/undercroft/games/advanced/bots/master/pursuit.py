"""Those with nobody to strike: they raise the alarm, or they come on."""

from collections.abc import Iterator

from undercroft.core.game import Decision
from undercroft.games.advanced.actions import Move, Open, Run
from undercroft.games.advanced.bots.master import worth
from undercroft.games.advanced.bots.master.worth import Plan
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import doors, melee, models, routes
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square

RANGE = 48


def advances(known: Known, group: list[Model]) -> Iterator[Plan]:
    """The nearest first, so that they do not block those behind."""
    for model in sorted(group, key=lambda model: worth.gap(known, model.at)):
        if model.has("maddened"):
            yield from _strays(known, model)
        elif model.go.run or not model.go.acted:
            yield from _raises_alarm(known, model)
            yield from _pursues(known, model)


def _strays(known: Known, model: Model) -> Iterator[Plan]:
    way = routes.walker(known, model)
    reach = 0 if model.go.moved else way.reach()
    if squares := way.ground.window.squares(reach & way.ground.pits or reach):
        to = max(squares, key=lambda square: worth.gap(known, square))
        if reach & way.ground.pits or worth.gap(known, to) > worth.gap(known, model.at):
            yield Decision(Move(model.id, to), "The gas leads him away from help.")


def _raises_alarm(known: Known, model: Model) -> Iterator[Plan]:
    if not (model.profile and model.profile.sentry) or model.go.acted:
        return
    ways = known.dungeon.exits_of(known.dungeon.section(model.at))
    shut = [way for way in ways if way.is_door and way.beyond is None and not way.is_open]
    for door in shut:
        yield Decision(Open(model.id, door.id), "There may be help behind this door.")
    for door in shut if not model.go.moved else ():
        yield Decision(Move(model.id, door.at), "Makes for a door, to raise the alarm.")


def _steps_to(known: Known, model: Model, goals: list[Square]) -> list[list[Square]]:
    """The squares nearer to the goals than it is, nearest first, were the doors open."""
    ground = terrain.around(known.dungeon, model.at, RANGE)
    own, nearer = ground.window.bit(model.at), list[int]()
    for ring in ground.doorways.rings(ground.window.mask(goals), ground.ground | own):
        if ring & own:
            return [ground.window.squares(each) for each in nearer]
        nearer.append(ring)
    return []


def _pursues(known: Known, model: Model) -> Iterator[Plan]:
    prey = melee.targets(known, model)
    steps = _steps_to(known, model, [m.at for m in [e for e in prey if e.is_conscious] or prey])
    way = routes.walker(known, model)
    reach = set(way.ground.window.squares(way.reach()))
    best = next(((n, s) for n, ring in enumerate(steps) for s in ring if s in reach), None)
    if best and not (model.go.moved and worth.hangs_back(model)):
        left, to = best
        if left > 1 and len(steps) - left >= models.points(known, model):
            yield Decision(Run(model.id), "The Heroes are too far off for a blow.")
        yield Decision(Move(model.id, to), "Presses toward the Heroes.")
    for door in doors.doors_at(known, model.at) if steps else ():
        if any(side in steps[-1] for side in door.sides[0]):
            yield Decision(Open(model.id, door.id), "The Heroes are beyond this door.")
