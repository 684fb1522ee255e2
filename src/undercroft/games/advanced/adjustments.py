"""The host's small corrections: Fate, statuses, uses, goals and flags (AHQ-HOST-1)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from undercroft.core.content.auras import IN_REACH
from undercroft.core.engine.table import Table
from undercroft.core.match.corrections import Choice
from undercroft.core.screen.message import say, written
from undercroft.games.advanced.rules import goals, statuses
from undercroft.games.advanced.scene import glossary, goal_words
from undercroft.games.advanced.script import Task
from undercroft.games.advanced.state import Known, Lasting, Model

RULE = "AHQ-HOST-1"


class Adjustment(NamedTuple):
    choice: Choice
    make: Callable[[Table], object]
    is_of_quest: bool = False  # and not of the Hero with whom it is listed


def open_to(known: Known, model: Model) -> Iterator[Adjustment]:
    if known.phase == "town":
        return
    if model.role == "hero":
        yield from _of_goals(known)
        yield from _of_flags(known)
        yield from _of_fate(model)
    yield from _of_uses(known, model)
    yield from _of_statuses(known, model)


def _of_goals(known: Known) -> Iterator[Adjustment]:
    """The quest treasure is put right by giving it, and an escape by ending the game."""

    def delay(task: Task, turns: int, _: Table) -> None:
        task.until += turns

    for place, task in enumerate(known.goals):
        if task.depths and task.kind not in ("fetch", "escape"):
            deed = goal_words.deed(known.catalogue, task, known.prize)
            choice = Choice(f"goal:{place}", say("Count “{goal}” as done", goal=deed))
            yield Adjustment(choice, partial(goals.grant, known, task), True)
        if task.until:
            choice = Choice("time+", say("1 more turn to escape in"))
            yield Adjustment(choice, partial(delay, task, 1), True)
        if task.until > known.turn:
            choice = Choice("time-", say("1 less turn to escape in"))
            yield Adjustment(choice, partial(delay, task, -1), True)


def _of_flags(known: Known) -> Iterator[Adjustment]:
    """Those that nothing has yet touched are the scenario's secret."""

    def put(flag: str, number: int, _: Table) -> None:
        known.flags[flag] = number

    for flag, now in known.flags.items():
        for number in sorted({0, now - 1 if now else 0, now + 1} - {now}):
            label = say("Set the flag {flag} to {number}", flag=written(flag), number=number)
            choice = Choice(f"flag:{flag}:{number}", label)
            yield Adjustment(choice, partial(put, flag, number), True)


def _of_fate(hero: Model) -> Iterator[Adjustment]:
    def change(by: int, _: Table) -> None:
        hero.fate += by

    if hero.fate < hero.stats["fate"]:
        yield Adjustment(Choice("fate+", say("1 more Fate Point")), partial(change, 1))
    if hero.fate:
        yield Adjustment(Choice("fate-", say("1 less Fate Point")), partial(change, -1))


def _of_uses(known: Known, model: Model) -> Iterator[Adjustment]:
    def restore(ability: str, _: Table) -> None:
        model.used[ability] -= 1

    for ability, count in model.used.items():
        if count:
            label = say("1 more use of {means}", means=known.catalogue.abilities[ability].noun())
            yield Adjustment(Choice(f"use+{ability}", label), partial(restore, ability))


def _of_statuses(known: Known, model: Model) -> Iterator[Adjustment]:
    def end(held: Lasting, table: Table) -> None:
        name = held.status, held.source
        statuses.lose(table, model, RULE, lambda each: (each.status, each.source) == name)

    for held in glossary.shown(model):
        if held.until != IN_REACH:
            label = say("End: {status}", status=glossary.lasting(known.catalogue, held)[0].noun())
            choice = Choice(f"end:{held.status}:{held.source}", label)
            yield Adjustment(choice, partial(end, held))
