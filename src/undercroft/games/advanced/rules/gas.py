"""A cloud of gas, from a trap or thrown (AHQ-TRAP-6, AHQ-X-3)."""

from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import models, rolls
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import span


def billow(known: Known, centre: Square, squares: tuple[Square, ...], trap: str = "") -> None:
    """It hangs there until the next turn ends, and harms nobody after the first breath."""
    cloud = Feature(kind="gas", at=centre, squares=squares, turn=known.turn + 1, entry=trap)
    known.timed.append(known.dungeon.add(cloud).id)


def resisted_on(model: Model, centre: Square) -> int:
    """The most that his D12 may show."""
    return models.starting_toughness(model) + span(centre, model.at)


def overcome(table: Table, caught: Iterable[Model], centre: Square) -> list[Model]:
    """Those who breathe it in."""
    victims = []
    for model in caught:
        if model.has("unbreathing"):
            continue
        roll = rolls.throw_for(table, model, "gas", resisted_on(model, centre), under=True)
        reasons = (
            ev.Reason("starting-t", models.starting_toughness(model)),
            ev.Reason("distance", span(centre, model.at)),
        )
        if not rolls.stands(table, model, replace(roll, reasons=reasons), "AHQ-TRAP-6"):
            victims.append(model)
    return victims
