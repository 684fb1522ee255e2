"""Carrying and dragging the fallen (AHQ-KO-2)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Carry
from undercroft.games.advanced.rules import models, phases, placing, zones
from undercroft.games.advanced.state import Known, Model


def carry_refusal(known: Known, model: Model, action: Carry) -> Refusal | None:
    load = known.model(action.target)
    if not load or load.role == "monster" or load.is_conscious or not load.at or load.carried_by:
        return Refusal("AHQ-KO-2", say("Only one who lies knocked out, asleep or dead is carried."))
    if model.has("helpless"):
        return phases.no_fighter(model)
    if models.burden(known, model):
        return Refusal("AHQ-KO-2", say("{Who} is carrying somebody already.", who=model.noun()))
    if not zones.is_beside(known, model.at, load.at):
        return Refusal("AHQ-KO-2", say("The two must be adjacent."))
    if known.fight and model.go.acted:
        return Refusal("AHQ-KO-2", say("Dragging takes the place of an attack or a run."))
    return phases.once(model, "carry")


def carry(known: Known, table: Table, model: Model, action: Carry) -> None:
    """Out of a pit too, without a test (AHQ-TRAP-22)."""
    load = known.model(action.target)
    assert load
    load.carried_by, load.at = model.id, model.at
    model.go.used.append("carry")
    table.tell("AHQ-KO-2", ev.Did(model.who, "carries", other=load.who))


def set_down_refusal(known: Known, model: Model) -> Refusal | None:
    return (
        None
        if models.burden(known, model)
        else Refusal("AHQ-KO-2", say("Nobody is being carried."))
    )


def set_down(known: Known, table: Table, model: Model) -> None:
    """If he has moved, that is his go: or he could carry, and then walk on or attack."""
    load = models.burden(known, model)
    assert load
    if model.go.moved:
        model.go.stopped = model.go.acted = True
    let_go(known, table, model)
    table.tell("AHQ-KO-2", ev.Did(model.who, "sets-down", other=load.who))


def let_go(known: Known, table: Table, model: Model) -> None:
    """Of whomever he carries."""
    if not (load := models.burden(known, model)):
        return
    if load.life == "alive":
        placing.put_near(known, table, load, model.at, "AHQ-KO-2")
    load.carried_by = ""


def wake(known: Known, table: Table) -> None:
    """One who is being carried and comes to is set on his feet."""
    for model in known.party:
        if model.carried_by and model.is_conscious:
            placing.put_near(known, table, model, model.at, "AHQ-KO-2")
