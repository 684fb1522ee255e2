"""Tests, Fate, dice tables, and the game master's choices (AHQ-HERO-2, AHQ-KO-3, AHQ-KO-5)."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.engine.table import Question, Seat, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import tables
from undercroft.games.advanced.dice import D12, die
from undercroft.games.advanced.questions import FATE_PERIL, FATE_SETBACK, LAYOUT, NO, YES
from undercroft.games.advanced.rules import gear, models
from undercroft.games.advanced.state import MASTER, Known, Model, State
from undercroft.games.advanced.tables import Purpose
from undercroft.games.advanced.vocabulary.terms import Score

T = TypeVar("T")

_SETBACKS = ("hit", "shoot", "climb", "lift", "hack", "bravery", "cast", "secret-door")


class _Referee(Struct, frozen=True):
    id: str = "referee"
    seat: Seat = MASTER


REFEREE = _Referee()


def d12(table: Table, roller: Model | None, purpose: str) -> int:
    return table.roll(roller or REFEREE, D12, 1, purpose)[0]


def spend_fate(table: Table, hero: Model, on: Literal["roll", "wounds", "poison"], n: int) -> None:
    """His own first, since a charm's never comes back."""
    if hero.fate:
        hero.fate -= 1
    else:
        gear.part_with(hero, hero.derived.charms[0])
    table.tell("AHQ-KO-3", ev.FateSpent(hero.who, on, n))


def buys_success(table: Table, model: Model, roll: ev.Tested) -> bool:
    """Offered at once, before the result applies. A thrall is not his own master."""
    if not models.fate(model) or model.is_thrall:
        return False
    kind = FATE_SETBACK if roll.purpose in _SETBACKS else FATE_PERIL
    about = (model.id, roll.purpose, roll.target.id if roll.target else roll.thing)
    if table.ask(model.seat, Question(kind, "AHQ-KO-3", (YES, NO), about, roll.face)) == NO:
        return False
    spend_fate(table, model, "roll", 0)
    return True


def throw_for(
    table: Table, model: Model, purpose: ev.Purpose, needed: int, under: bool = False, at: str = ""
) -> ev.Tested:
    """Rolled, but not yet told, so that the caller can add what went into it."""
    table.announce(at, needed, under)
    face = d12(table, model, purpose)
    return ev.Tested(
        model.who, purpose, face, needed, under, face <= needed if under else face >= needed
    )


def stands(table: Table, model: Model, roll: ev.Tested, rule: str) -> bool:
    """Tell a roll, and say whether it succeeded in the end."""
    table.tell(rule, roll)
    return roll.passed or buys_success(table, model, roll)


def test(
    table: Table, model: Model, stat: Score, purpose: ev.Purpose, rule: str, thing: str = ""
) -> bool:
    if stat == "br" and model.has("fearless"):
        return True
    needed = models.value(model, stat)
    roll = throw_for(table, model, purpose, needed, under=True, at=thing)
    roll = replace(roll, reasons=(ev.Reason("stat", needed, stat),), thing=thing)
    return stands(table, model, roll, rule)


def chance(table: Table, model: Model, purpose: ev.Purpose, needed: int, rule: str) -> bool:
    """A plain D12 of at least so much, which is no success or failure of his for Fate to buy."""
    roll = throw_for(table, model, purpose, needed)
    table.tell(rule, roll)
    return roll.passed


def consult(state: State, table: Table, purpose: Purpose, model: Model | None = None) -> str:
    """Roll on the dice table that serves this purpose."""
    return roll_on(state, table, state.known.catalogue.serving[purpose].id, model)


def roll_on(state: State, table: Table, name: str, model: Model | None = None) -> str:
    """With the scenario's own rows, if it has any."""
    catalogue = state.hidden.catalogue
    rolled = catalogue.tables[name]
    for joining in catalogue.joining.get(name, ()):  # AHQ-X-6
        table.announce(joining.id, joining.on)
        face = d12(table, None, "joins")
        table.tell("AHQ-X-6", ev.TableJoined(joining.id, face))
        if face >= joining.on:
            return roll_on(state, table, joining.id, model)
    dice = table.roll(model or REFEREE, D12, rolled.dice, name)
    result = tables.look_up(rolled.rows, sum(dice))
    who = model.who if model else None
    table.tell(rolled.rule, ev.TableRolled(name, tuple(dice), result, who))
    return result


def at_random(table: Table, options: Sequence[T], purpose: str) -> T:
    if len(options) == 1:
        return options[0]
    return options[table.roll(REFEREE, die(len(options)), 1, purpose)[0] - 1]


def master_picks(
    known: Known,
    table: Table,
    options: Sequence[T],
    question: Question,
    name: Callable[[T], str] = str,
) -> T:
    """In solo play the game master's choices are random (AHQ-SOLO-10)."""
    if not known.has_master:
        return at_random(table, options, "choice")
    answers = tuple(map(name, options))
    return options[answers.index(table.ask(MASTER, replace(question, answers=answers)))]


def lay_out(
    known: Known, table: Table, what: str, options: Sequence[T], name: Callable[[T], str] = str
) -> T:
    """AHQ-GEN-9."""
    return master_picks(known, table, options, Question(LAYOUT, "AHQ-GEN-9", (), (what,)), name)
