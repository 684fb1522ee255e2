"""The portcullis: where it falls, lifting it and hacking at it (AHQ-TRAP-2, 20 and 21)."""

from itertools import islice

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Hack, Lift
from undercroft.games.advanced.dungeon import fitting, terrain
from undercroft.games.advanced.dungeon.tiles import RIGHT, STEP, UNDERFOOT, Dungeon, Feature, Tile
from undercroft.games.advanced.rules import models, phases, placing, rolls
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, distance

WEIGHT, LIFT_RANGE, BREAKS_ON = 20, 2, 12
_FAR = 99


def _between(sides: list[tuple[Square, Square]]) -> Feature:
    squares = tuple(square for side in sides for square in side)
    return Feature(kind="portcullis", at=sides[0][0], squares=squares, sides=tuple(sides))


def _across_room(known: Known, room: Tile) -> list[Feature]:
    dungeon, box = known.dungeon, room.box
    steps = (1, STRIDE) if "straight_portcullis" in known.options else (STRIDE + 1, STRIDE - 1)
    fixed = [f for f in dungeon.features_of(room) if f.kind not in UNDERFOOT]
    taken, lines = {square for feature in fixed for square in feature.area}, []
    for step in steps:
        for first in (square for square in box.all_squares() if not box.holds(square - step)):
            line = tuple(
                s for s in range(first, box.last + 1, step)[: fitting.LARGE] if box.holds(s)
            )
            if len(line) >= fitting.SMALL and taken.isdisjoint(line):
                lines.append(Feature(kind="portcullis", at=line[len(line) // 2], squares=line))
    doors = [_between(way.sides) for way in dungeon.exits_of(room)]
    return doors + lines


def _behind(dungeon: Dungeon, tile: Tile, square: Square) -> list[Feature]:
    """Across the passage, on the side from which it was first entered."""
    back, right = STEP[tile.facing], STEP[RIGHT[tile.facing]]
    row = [s for s in (square - right, square, square + right) if tile.box.holds(s)]
    ground = terrain.around(dungeon, square)
    bit = ground.window.bit
    sides = [(s, s - back) for s in row if ground.ways.beside(bit(s)) & bit(s - back)]
    return [_between(sides)] if sides else []


def _name(gate: Feature) -> str:
    return ",".join([f"{a}|{b}" for a, b in gate.sides] or map(str, gate.squares))


def fall(known: Known, table: Table, victim: Model, at: Square, trap: str) -> None:
    dungeon = known.dungeon
    tile = dungeon.section(at)
    places = _across_room(known, tile) if tile.kind == "room" else _behind(dungeon, tile, at)
    others = [f for f in dungeon.features_near(at, fitting.LARGE) if f.kind == "portcullis"]
    places = [gate for gate in places if all(set(gate.area) != set(f.area) for f in others)]
    if not places:
        table.tell("AHQ-TRAP-21", ev.Trapped(victim.who, trap, "harmless"))
        return
    _drop(known, table, dungeon.add(rolls.lay_out(known, table, "portcullis", places, _name)))


def _drop(known: Known, table: Table, gate: Feature) -> None:
    table.tell("AHQ-TRAP-20", ev.PortcullisDropped())
    if not gate.sides:
        beneath = [model for model in known.standing if model.at in gate.squares]
        placing.push_aside(known, table, beneath, "AHQ-TRAP-20")


def lower(known: Known, table: Table, gate: Feature) -> None:
    gate.raised = False
    known.dungeon.changed(gate)
    _drop(known, table, gate)


def gap(known: Known, gate: Feature, square: Square) -> int:
    """The squares from here to the bars, or `_FAR` if they cannot be lifted from here."""
    if distance(square, gate.at) > 2 * fitting.LARGE:
        return _FAR
    ground = terrain.around(known.dungeon, square)
    bars = ground.window.mask(gate.area)
    rings = ground.edges.rings(ground.window.bit(square), ground.floor)
    for steps, ring in enumerate(islice(rings, LIFT_RANGE + 1)):
        if ring & bars:
            return steps + bool(gate.sides)
    return _FAR


def _lowered(known: Known, number: int) -> Feature | None:
    gate = known.dungeon.features.get(number)
    return gate if gate and gate.kind == "portcullis" and not gate.raised else None


def lifter_refusal(known: Known, model: Model, gate: Feature) -> Refusal | None:
    if model.role == "monster" or model.is_thrall or not model.is_conscious:
        return Refusal("AHQ-TRAP-2", say("Only those of the party who are able can lift."))
    if gap(known, gate, model.at) > LIFT_RANGE:
        return Refusal(
            "AHQ-TRAP-21",
            say("Lifters stand within {lift_range} squares of it.", lift_range=LIFT_RANGE),
        )
    return phases.action_refusal(known, model)


def lift_refusal(known: Known, model: Model, action: Lift) -> Refusal | None:
    if not (gate := _lowered(known, action.feature)):
        return Refusal("AHQ-TRAP-2", say("No portcullis is down there."))
    if known.fight:
        return Refusal("AHQ-TRAP-2", say("Lifting takes an exploration turn."))
    lifters = [known.model(name) for name in dict.fromkeys((model.id, *action.helpers))]
    if len(lifters) <= len(action.helpers) or None in lifters:
        return Refusal("AHQ-TRAP-2", say("Name each helper once."))
    for lifter in filter(None, lifters):
        if refusal := lifter_refusal(known, lifter, gate):
            return refusal
    if lift_needs(known, action) > 12:
        return Refusal(
            "AHQ-TRAP-2", say("D12 and the lifters' Strength cannot reach {weight}.", weight=WEIGHT)
        )
    return None


def lift_needs(known: Known, action: Lift) -> int:
    lifters = filter(None, map(known.model, (action.model, *action.helpers)))
    return WEIGHT - sum(models.value(lifter, "s") for lifter in lifters)


def lift(known: Known, table: Table, model: Model, action: Lift) -> None:
    """It stays up until the turn ends."""
    gate, needed = known.dungeon.features[action.feature], lift_needs(known, action)
    phases.act(known, model)
    for helper in filter(None, map(known.model, action.helpers)):
        helper.go.acted = helper.go.stopped = helper.go.done = True
    roll = rolls.throw_for(table, model, "lift", needed)
    reasons = (ev.Reason("portcullis", WEIGHT), ev.Reason("lifters", needed - WEIGHT))
    if rolls.stands(table, model, replace(roll, reasons=reasons), "AHQ-TRAP-2"):
        gate.raised = True
        known.timed.append(gate.id)
        known.dungeon.changed(gate)
        table.tell("AHQ-TRAP-2", ev.Did(model.who, "lifts"))


def hack_refusal(known: Known, model: Model, action: Hack) -> Refusal | None:
    gate = _lowered(known, action.feature)
    if not gate or gap(known, gate, model.at) > 1:
        return Refusal(
            "AHQ-TRAP-21", say("{Who} must stand beside a lowered portcullis.", who=model.noun())
        )
    return phases.task_refusal(known, model)


def hack(known: Known, table: Table, model: Model, action: Hack) -> None:
    phases.act(known, model)
    if rolls.stands(table, model, rolls.throw_for(table, model, "hack", BREAKS_ON), "AHQ-TRAP-21"):
        known.dungeon.remove(known.dungeon.features[action.feature])
        table.tell("AHQ-TRAP-21", ev.Did(model.who, "destroys"))
