"""Falling into a pit (AHQ-TRAP-1)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced.rules import rolls, wounds
from undercroft.games.advanced.state import Model, State

HURTS_ON = 9


def fall_in(state: State, table: Table, model: Model) -> None:
    model.go.stopped = True
    if rolls.chance(table, model, "pit", HURTS_ON, "AHQ-TRAP-1"):
        wounds.wound(state, table, model, 1, "AHQ-TRAP-1")
