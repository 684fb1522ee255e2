"""Trying a door, which may be locked, false, or watched by a trigger (HQ-QUEST-6)."""

from typing import Literal

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Open
from undercroft.games.heroquest.rules import figures, looking
from undercroft.games.heroquest.rules.floor import doors, treading, using
from undercroft.games.heroquest.rules.quest import due_triggers, map_effects, notes, triggers
from undercroft.games.heroquest.state import Door, Hero, Known, State

RULE, BY_HAND = "HQ-QUEST-6", "HQ-DOOR-1"
Stuck = Literal["locked", "shut"]


def refusal(known: Known, hero: Hero, action: Open) -> Refusal | None:
    refused = looking.open_refusal(known, hero, action)
    door = None if refused or not known.catalogue.doors else known.door(action.a, action.b)
    return doors.refusal(known, hero, door) if door and door.kind else refused


def try_by_hand(state: State, table: Table, hero: Hero, action: Open) -> None:
    door = state.known.door(action.a, action.b)
    assert door
    if state.hidden.notes and notes.at_door(state, table, hero, door):
        table.tell(RULE, ev.Interrupted(hero.who))
        return
    if door.kind:
        doors.pay(state.known, table, hero, door)
    try_door(state, table, hero, door, BY_HAND)


def try_door(state: State, table: Table, hero: Hero, door: Door, rule: str) -> None:
    known, stood = state.known, hero.at
    if rule != BY_HAND:
        notes.at_door(state, table, hero, door)
    due_triggers.note_door(state, hero, door)
    keeps_shut = triggers.run(state, table).keeps_shut
    if known.outcome or door.is_open or door not in known.doors:
        return
    lock = state.hidden.lock(door)
    key = figures.carried(hero, lock.key) if lock and lock.locked else None
    if keeps_shut or hero.status != "in" or hero.at != stood or (lock and lock.locked and not key):
        is_there = hero.status == "in" and hero.at == stood
        cause: Stuck = "locked" if is_there and not keeps_shut else "shut"
        _remember(known, hero, door, cause)
        door.leads_away |= hero.status == "in" and not is_there
        if is_there:
            table.tell(RULE, ev.DoorStuck(hero.who, cause))
        return
    if lock and key:
        lock.locked = False
        table.tell(RULE, ev.Unlocked(hero.who, key.ref))
    if door.kind and rule == BY_HAND and not doors.yields(state, table, hero, door):
        if doors.is_beyond_them(known, door):
            _remember(known, hero, door, "shut")
        else:
            door.stuck = None
    elif lock and lock.to:
        _remember(known, hero, door, "shut")
        door.leads_away = True
        treading.send(state, table, hero, lock.to, "")
    elif lock and lock.false:
        map_effects.wall_up(state, door)
        table.tell(RULE, ev.DoorStuck(hero.who, "false"))
    else:
        looking.open_door(state, table, hero, door, rule)
        if door.kind:
            using.set_off(state, table, known.catalogue.doors[door.kind], "opened", hero)


def _remember(known: Known, hero: Hero, door: Door, cause: Stuck) -> None:
    door.stuck, known.tricky = cause, True
    door.tried_in, door.failures = known.round, door.failures + 1
    door.tried_with = sorted({*door.tried_with, hero.id, *(item.id for item in hero.items)})
