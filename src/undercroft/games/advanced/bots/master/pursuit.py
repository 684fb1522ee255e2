"""Those with nobody to strike: they raise the alarm, or they come on."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Move, Open, Run
from undercroft.games.advanced.bots.master import valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import doors, melee, models, routes, solo
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import first_in


def advances(known: Known, group: list[Model], alarms: bool = True) -> Iterator[Intent]:
    """The nearest first, so that they do not block those behind."""
    gaps = valuation.gaps(known, [model.at for model in group])
    for model in sorted(group, key=lambda model: gaps[model.at]):
        if model.has("aimless"):
            yield from _strays(known, model)
        elif model.go.run or not model.go.acted:
            yield from _raises_alarm(known, model) if alarms else ()
            yield from _pursues(known, model)


def _strays(known: Known, model: Model) -> Iterator[Intent]:
    way = routes.walker(known, model)
    reach = 0 if model.go.moved else way.reach()
    if squares := way.ground.window.squares(reach & way.ground.pits or reach):
        to = max(squares, key=lambda square: valuation.gap(known, square))
        if reach & way.ground.pits or valuation.gap(known, to) > valuation.gap(known, model.at):
            yield Decision(Move(model.id, to), say("The gas leads him away from help."))


def _raises_alarm(known: Known, model: Model) -> Iterator[Intent]:
    if not model.has("sentry") or model.go.acted:
        return
    shut = doors.unopened(known, model.at)
    for door in shut:
        yield Decision(Open(model.id, door.id), say("There may be help behind this door."))
    for door in shut if not model.go.moved else ():
        yield Decision(Move(model.id, door.at), say("Makes for a door, to raise the alarm."))


def _pursues(known: Known, model: Model) -> Iterator[Intent]:
    prey = melee.targets(known, model)
    goals = [m.at for m in [each for each in prey if each.is_conscious] or prey]
    window, rings = solo.pursuit(known, model, goals)
    nearer, way = rings[:-1], routes.walker(known, model)
    reach = window.taken_from(way.ground.window, way.reach())
    left = next((n for n, ring in enumerate(nearer) if ring & reach), None)
    if left is not None and not (model.go.moved and valuation.hangs_back(model)):
        if left > 1 and len(nearer) - left >= models.points(known, model):
            yield Decision(Run(model.id), say("The Heroes are too far off for a blow."))
        to = window.square(first_in(nearer[left] & reach))
        yield Decision(Move(model.id, to), say("Presses toward the Heroes."))
    for door in doors.doors_at(known, model.at) if nearer else ():
        if window.mask(door.sides[0]) & nearer[-1]:
            yield Decision(Open(model.id, door.id), say("The Heroes are beyond this door."))
