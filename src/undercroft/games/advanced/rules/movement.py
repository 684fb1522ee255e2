"""Walking and running (AHQ-EXP-2, AHQ-EXP-8, AHQ-COM-6, AHQ-COM-8)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Move
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import (
    auras,
    counters,
    due_triggers,
    encounters,
    hazards,
    models,
    phases,
    pits,
    placing,
    rolls,
    routes,
    traps,
    zones,
)
from undercroft.games.advanced.rules.routes import Path, Walker
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Mask, Square


def stuck_refusal(known: Known, model: Model) -> Refusal | None:
    """Why it cannot move at all."""
    if routes.is_in_pit(known, model):
        return Refusal("AHQ-TRAP-1", say("First climb out of the pit."))
    if models.points(known, model):
        return None
    if model.has("cannot-move"):
        return models.hindrance(model, "cannot-move")
    return Refusal(
        "AHQ-COM-1" if known.fight else "AHQ-EXP-2", say("The move is over for this turn.")
    )


def move_refusal(known: Known, model: Model, action: Move) -> Refusal | None:
    way = routes.walker(known, model)
    if not way.points and (refusal := stuck_refusal(known, model)):
        return refusal
    if action.path and action.path[-1] != action.to:
        return Refusal("AHQ-EXP-2", say("The path does not end on that square."))
    if action.path:
        return way.refusal(action.path)
    return None if way.reach() & way.ground.window.bit(action.to) else way.obstruction(action.to)


def move(state: State, table: Table, model: Model, action: Move) -> None:
    way = routes.walker(state.known, model)
    phases.take_up(state.known, model)
    if action.path:
        walk(state, table, model, action.path)
    else:
        go(state, table, model, way, way.ground.window.bit(action.to))


def go(state: State, table: Table, model: Model, way: Walker, to: Mask) -> None:
    """To the nearest of these squares. The route is traced only if it can make a difference."""
    if table.is_heard or (model.role != "monster" and _route_matters(state, model, way)):
        walk(state, table, model, way.route(to))
        return
    start, (end, steps) = model.at, way.nearest(to)
    model.go.moved += steps
    placing.set_square(state.known, model, end)
    arrive(state, table, model, (start, end))


def _route_matters(state: State, model: Model, way: Walker) -> bool:
    """Whether `walk` or `arrive` may find anything on the squares in between."""
    known, ground = state.known, way.ground
    if known.has_master or ground.mould or ground.blocks or model.go.under_blocks:
        return True
    if state.hidden.armed or state.hidden.script or (known.lairs and not known.fight):
        return True
    passed = ground.frontier & ~way.halts
    return bool(passed and passed & way.reach())


def walk(state: State, table: Table, model: Model, path: Path) -> None:
    """Square by square, as far as the first on which something happens."""
    known, start = state.known, model.at
    if model.role != "monster" and not (known.fight and models.is_flying(known, model)):
        path = path[: _steps_to_news(state, model, path)]
    model.go.moved += len(path)
    placing.set_square(known, model, path[-1])
    table.tell("AHQ-COM-6" if known.fight else "AHQ-EXP-2", ev.Moved(model.who, (start, *path)))
    arrive(state, table, model, (start, *path))


def _steps_to_news(state: State, model: Model, path: Path) -> int:
    known = state.known
    ground = terrain.around(known.dungeon, model.at, len(path))
    lairs = []
    if known.lairs and not known.fight:
        in_view = encounters.lairs_in_view(known, (model.at, *path))
        lairs = [band for band in in_view if encounters.is_near(band, model.at)]
    secrets = state.hidden.armed or state.hidden.script
    if not (lairs or ground.mould or ground.blocks or model.go.under_blocks or secrets):
        return len(path)
    bit, crossed = ground.bits.__getitem__, bool(model.go.under_blocks)
    for steps, (last, square) in enumerate(zip((model.at, *path), path, strict=False), 1):
        crossed |= bool(ground.blocks & bit(square))
        if (
            (crossed and model.go.moved + steps > traps.half_speed(known, model))
            or (ground.mould & bit(square) and not ground.mould & bit(last))
            or counters.trap_for_square(state, square)
            or (state.hidden.script and due_triggers.halts(state, model, last, square))
            or any(encounters.is_noticed(known, band, square) for band in lairs)
        ):
            return steps
    return len(path)


def arrive(state: State, table: Table, model: Model, squares: Path) -> None:
    """What follows from having come this way, on foot, by a leap or by a rope."""
    known, here = state.known, model.at
    if known.catalogue.has_auras:
        auras.renew(known)
    if known.monsters and zones.is_engaged(known, model):
        model.go.stopped = True
    if model.role == "monster":
        return
    ground = terrain.around(known.dungeon, here, len(squares))
    bits, armed = ground.bits, counters.trap_for_square(state, here)
    if known.fight and models.is_flying(known, model):  # nothing in between has been touched
        squares = (squares[0], here)
    counters.tread(known, squares)
    if state.hidden.script:
        due_triggers.stepped(state, model, squares[-2])
    if (
        ground.frontier
        and ground.frontier & ground.window.mask(squares[1:])
        and not model.is_thrall
    ):
        _enter_junctions(known, model, squares)
    if ground.blocks or model.go.under_blocks:
        traps.pass_under_blocks(state, table, model, squares[1:])
    if ground.pits & bits[here]:
        pits.fall_in(state, table, model)
    elif armed:
        counters.spend_trap(state, table, armed)
        traps.room_trap(state, table, model)
    if ground.mould & bits[here] and not ground.mould & bits[squares[-2]]:
        mould = known.dungeon.feature_at(here, "mould")
        assert mould
        hazards.breathe_mould(state, table, model, hazards.hazard_of(known, mould))


def _enter_junctions(known: Known, model: Model, squares: Path) -> None:
    """AHQ-EXP-4, AHQ-COM-2."""
    for square in squares[1:]:
        for way in known.dungeon.exits_of(known.dungeon.section(square)):
            if way.beyond is None and not way.is_door and way.id not in known.entered:
                known.entered.append(way.id)
    phases.end_phase_for(known, model)


def run_refusal(known: Known, model: Model) -> Refusal | None:
    if not known.fight:
        return Refusal("AHQ-COM-8", say("Running is for combat turns."))
    if model.go.acted or model.go.done:
        return phases.ACTED
    if model.go.stopped or routes.is_in_pit(known, model) or not models.allowance(known, model):
        return Refusal("AHQ-COM-6", say("The move is over for this turn."))
    if model.has("suffocating") or models.burden(known, model):
        return Refusal("AHQ-COM-8", say("No running while choking, or dragging somebody."))
    return None


def run(known: Known, table: Table, model: Model) -> None:
    phases.take_up(known, model)
    roll_to_run(table, model)


def roll_to_run(table: Table, model: Model) -> None:
    face = rolls.d12(table, model, "run")
    model.go.acted, model.go.run = True, 0 if face == 1 else face
    table.tell("AHQ-COM-8", ev.Counted(model.who, "run", face, model.go.run))


def step_to(state: State, table: Table, model: Model, to: Square, *over: Square) -> None:
    squares = (model.at, *over, to)
    placing.set_square(state.known, model, to)
    table.tell("AHQ-TRAP-22", ev.Moved(model.who, squares))
    arrive(state, table, model, (squares[0], to))
