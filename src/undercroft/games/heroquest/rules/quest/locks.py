"""Trying a door, which may be locked, false, or watched by a trigger (HQ-QUEST-6)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Open
from undercroft.games.heroquest.rules import figures, looking
from undercroft.games.heroquest.rules.quest import due_triggers, map_effects, triggers
from undercroft.games.heroquest.state import Door, Hero, State

RULE = "HQ-QUEST-6"


def try_by_hand(state: State, table: Table, hero: Hero, action: Open) -> None:
    door = state.known.door(action.a, action.b)
    assert door
    try_door(state, table, hero, door, "HQ-DOOR-1")


def try_door(state: State, table: Table, hero: Hero, door: Door, rule: str) -> None:
    known, stood = state.known, hero.at
    due_triggers.note_door(state, hero, door)
    keeps_shut = triggers.run(state, table).keeps_shut
    if known.outcome or door.is_open or door not in known.doors:
        return
    lock = state.hidden.lock(door)
    key = figures.carried(hero, lock.key) if lock and lock.locked else None
    if keeps_shut or hero.status != "in" or hero.at != stood or (lock and lock.locked and not key):
        is_there = hero.status == "in" and hero.at == stood
        door.stuck = "locked" if is_there and not keeps_shut else "shut"
        door.leads_away |= hero.status == "in" and not is_there
        door.tried_in, door.failures, known.tricky = known.round, door.failures + 1, True
        door.tried_with = sorted({*door.tried_with, hero.id, *(item.id for item in hero.items)})
        if is_there:
            table.tell(RULE, ev.DoorStuck(hero.who, door.stuck))
        return
    if lock and key:
        lock.locked = False
        table.tell(RULE, ev.Unlocked(hero.who, key.ref))
    if lock and lock.false:
        map_effects.wall_up(state, door)
        table.tell(RULE, ev.DoorStuck(hero.who, "false"))
    else:
        looking.open_door(state, table, hero, door, rule)
