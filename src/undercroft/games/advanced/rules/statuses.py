"""Gaining and losing what lasts: statuses, traits and changes to stats (AHQ-SPOT-5)."""

from collections.abc import Callable, Collection

from msgspec.structs import asdict, replace

from undercroft.core.content import statuses
from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import carrying, models
from undercroft.games.advanced.state import Known, Lasting, Model

Ending = Callable[[Lasting], bool]


def gain(
    known: Known, table: Table, model: Model, status: str, rule: str, turns: int | None = None
) -> None:
    give(known, table, model, statuses.Lasting(status=status), rule, turns)


def made(model: Model, given: statuses.Lasting, giver: str = "") -> Lasting:
    """With its status's own ending, unless it was given another."""
    status = model.catalogue.statuses.get(given.status)
    until = given.until or (status.until if status else "")
    source, giver = "" if status else given.source, giver * (until == "user-leaves")
    return replace(Lasting(**asdict(given)), source=source, until=until, giver=giver)


def give(
    known: Known,
    table: Table,
    model: Model,
    given: statuses.Lasting,
    rule: str,
    turns: int | None = None,
    giver: str = "",
    waiting: bool = False,
) -> None:
    """`turns` are whole ones, after this. A second dose starts the time again, unless it kills."""
    last = 0 if turns is None else known.turn + turns
    lasting = replace(made(model, given, giver), last=last, waiting=waiting)
    traits = traits_of(model, lasting)
    if "suffocating" in traits and model.has("suffocating"):
        return
    if "thrall" in traits:
        if model.role == "monster" or not model.is_conscious:
            return
        model.go.done = True
    forget(model, lambda each: is_alike(each, lasting))
    model.lastings.append(lasting)
    model.changed()
    table.tell(rule, ev.StatusGained(model.who, lasting.status, turns or 0, lasting.source))
    if "one-handed" in traits or "lame" in traits:
        models.rearm(model)
    if "thrall" in traits or "asleep" in traits:
        carrying.let_go(known, table, model)


def is_alike(one: Lasting, other: Lasting) -> bool:
    keys = ("status", "source", "stat", "trait")
    return all(getattr(one, key) == getattr(other, key) for key in keys)


def traits_of(model: Model, lasting: statuses.Lasting) -> Collection[str]:
    return model.catalogue.statuses[lasting.status].traits if lasting.status else (lasting.trait,)


def forget(model: Model, ending: Ending) -> None:
    """With nothing said."""
    if model.lastings:
        model.lastings = [each for each in model.lastings if not ending(each)]
        model.changed()


def lose(table: Table, model: Model, rule: str, ending: Ending) -> None:
    for lasting in [each for each in model.lastings if ending(each)]:
        model.lastings.remove(lasting)
        model.changed()
        table.tell(rule, ev.StatusEnded(model.who, lasting.status, lasting.source))


def end_those_from(known: Known, table: Table, giver: Model, rule: str) -> None:
    """As it dies, or leaves the dungeon."""
    for other in (*known.party, *known.monsters):
        if other.lastings:
            lose(table, other, rule, lambda each: each.giver == giver.id)
