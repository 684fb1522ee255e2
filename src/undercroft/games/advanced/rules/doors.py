"""Opening and shutting doors (AHQ-EXP-3, AHQ-COM-1, AHQ-COM-4, AHQ-COM-8, AHQ-COM-9)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import STEP, Exit, Feature
from undercroft.games.advanced.rules import phases, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square


def doors_at(known: Known, square: Square) -> list[Exit]:
    found = []
    for number in known.dungeon.section(square).exits:
        way = known.dungeon.exits[number]
        if way.is_door and square - way.at in (0, STEP[way.facing]):
            found.append(way)
    return found


def unopened(known: Known, square: Square) -> list[Exit]:
    """The doors of its section that lead to the unexplored."""
    ways = known.dungeon.exits_of(known.dungeon.section(square))
    return [way for way in ways if way.is_door and way.beyond is None and not way.is_open]


def bars(known: Known, door: Exit) -> Feature | None:
    """The portcullis that is down in its doorway."""
    doorway = set(door.sides[0])
    for gate in known.dungeon.features_near(door.at, 1):
        if gate.kind == "portcullis" and not gate.raised and doorway in map(set, gate.sides):
            return gate
    return None


def _handling_refusal(known: Known, model: Model, door: Exit | None) -> Refusal | None:
    if not door or not door.is_door or model.at not in door.sides[0]:
        return Refusal("AHQ-EXP-7", say("A door is opened or shut from the square before it."))
    if bars(known, door):
        return Refusal(
            "AHQ-TRAP-21", say("A portcullis is down in the doorway. Lift it, or break it.")
        )
    if model.has("helpless"):
        return phases.no_fighter(model)
    if model.is_thrall:
        return Refusal("AHQ-TRAP-23", say("A mindstolen Hero only moves and attacks."))
    if not known.fight:
        return None
    if zones.is_engaged(known, model):
        return phases.ENGAGED
    is_pursuing = model.role == "monster" and door.was_opened and not door.is_open
    if is_pursuing and model.go.run and "door" not in model.go.used:  # AHQ-COM-9
        return None
    return phases.action_refusal(known, model)


def open_refusal(known: Known, model: Model, number: int) -> Refusal | None:
    door = known.dungeon.exits.get(number)
    if door and door.is_open:
        return Refusal("AHQ-EXP-3", say("That door is open already."))
    if door and model.role == "monster" and not door.was_opened and not model.has("sentry"):
        return Refusal("AHQ-COM-4", say("Only a sentry opens a door that nobody has opened."))
    return _handling_refusal(known, model, door)


def open_door(known: Known, table: Table, model: Model, number: int) -> None:
    """What lies beyond is laid when the phase ends."""
    door = known.dungeon.exits[number]
    _handle(known, model)
    door.is_open = door.was_opened = True
    known.dungeon.changed(door)
    if door.beyond is None:
        known.entered.append(door.id)
    table.tell("AHQ-COM-1" if known.fight else "AHQ-EXP-3", ev.DoorMoved(model.who, opened=True))
    phases.end_phase_for(known, model)


def shut_refusal(known: Known, model: Model, number: int) -> Refusal | None:
    door = known.dungeon.exits.get(number)
    if model.role == "monster" or (door and (not door.is_open or door.beyond is None)):
        return Refusal("AHQ-COM-9", say("A Hero may shut an open door that has been explored."))
    return _handling_refusal(known, model, door) or phases.once(model, "door")


def shut_door(known: Known, table: Table, model: Model, number: int) -> None:
    door = known.dungeon.exits[number]
    _handle(known, model)
    door.is_open = False
    known.dungeon.changed(door)
    table.tell("AHQ-COM-9", ev.DoorMoved(model.who, opened=False))


def _handle(known: Known, model: Model) -> None:
    """In combat it takes the place of the attack."""
    model.go.used.append("door")
    if known.fight:
        phases.act(known, model)
