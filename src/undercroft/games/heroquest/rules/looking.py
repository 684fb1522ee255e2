"""Doors, and what comes to light (HQ-DOOR-1 to HQ-DOOR-5, HQ-TURN-2)."""

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Open
from undercroft.games.heroquest.board import BIT
from undercroft.games.heroquest.rules import furniture, goals, placing
from undercroft.games.heroquest.rules.floor import darkness, showing
from undercroft.games.heroquest.rules.quest import notes
from undercroft.games.heroquest.rules.sight import is_in_rock
from undercroft.games.heroquest.state import (
    Door,
    Figure,
    Goal,
    Hero,
    Known,
    Passage,
    State,
    Trap,
    Who,
    take,
)
from undercroft.space.grid import Mask, first_in
from undercroft.space.sight import sight


def open_refusal(known: Known, hero: Hero, action: Open) -> Refusal | None:
    door = known.door(action.a, action.b)
    if not door:
        return Refusal("HQ-DOOR-1", say("No door is known there."))
    if door.is_open:
        return Refusal("HQ-DOOR-4", say("That door is open already, and doors never close."))
    if hero.at not in (door.a, door.b):
        return Refusal("HQ-DOOR-1", say("A hero must stand at a door to open it."))
    return None


def open_door(state: State, table: Table, opener: Figure, door: Door, rule: str) -> None:
    swing(state, table, door, rule, ev.DoorOpened(opener.who))


def swing(state: State, table: Table, door: Door, rule: str, event: Event) -> None:
    known = state.known
    door.is_open = True
    if door.stuck:
        door.stuck, door.tried_in, door.failures, door.tried_with = None, 0, 0, []
    known.edges = known.edges.opened(door.a, door.b)
    table.tell(rule, event)
    uncover(state, table, door.sides)
    for hero in known.party:
        look(state, table, hero)


def notices_something(state: State, hero: Hero) -> bool:
    """Whether `look` would have anything to tell."""
    for note in state.hidden.notes:
        if note.when in ("enter", "step") and note.squares & BIT[hero.at]:
            return True
    for goal in state.known.goals:
        if goal.place & BIT[hero.at] and _has_reached(hero, goal):
            return True
    return bool(_unseen(state, hero))


def look(state: State, table: Table, hero: Hero) -> bool:
    """Whether he finds anything to stop for (HQ-MOVE-1)."""
    if not notices_something(state, hero):
        return False
    is_news = False
    # A door that stands open widens the view as it is revealed.
    while squares := _unseen(state, hero):
        is_news |= uncover(state, table, squares)
    is_news |= notes.read(state, table, "enter", 1 << hero.at, hero)
    is_news |= notes.read(state, table, "step", 1 << hero.at, hero)
    for goal in state.known.goals:
        if _has_reached(hero, goal):
            goals.mark(table, goal, "met")
            is_news = True
    return is_news


def _unseen(state: State, hero: Hero) -> Mask:
    known, hidden = state.known, state.hidden
    solid = hidden.rock | hidden.blocks | known.blocks
    lines = sight(known.board.grid, known.edges, solid)
    if hidden.patches:
        lines = darkness.dimmed(known, hidden.patches, lines, hero)
    unseen = lines.field(hero.at) & ~(known.floor | known.rock)
    return 0 if unseen and is_in_rock(known, hero) else unseen


def _has_reached(hero: Hero, goal: Goal) -> bool:
    return goal.status == "open" and bool(goal.place >> hero.at & 1) and not hero.is_captive


def uncover(state: State, table: Table, squares: Mask) -> bool:
    """Show these squares, and all of any room that one is in, but for traps and secrets.

    True if there is more to them than bare corridor and rock.
    """
    known, hidden = state.known, state.hidden
    squares &= ~(known.floor | known.rock)
    if not squares:
        return False
    for lurker in hidden.lurkers:  # to see one half is to see both (HQ-X-12)
        if lurker.monster.tail is not None and squares & lurker.monster.squares:
            squares |= lurker.monster.squares & ~known.floor
    inside = squares & known.board.all_rooms & ~hidden.rock
    rooms = sum(room for room in known.board.rooms.values() if room & inside)
    if hidden.patches:  # what is dark comes to light square by square, and is no news (HQ-X-23)
        inside &= ~sum(room for room in known.board.rooms.values() if room & known.floor)
        rooms &= ~darkness.shrouded(hidden.patches)
    squares |= rooms & ~known.floor
    floor = squares & ~hidden.rock
    known.floor |= floor
    known.rock |= squares & hidden.rock
    known.blocks |= floor & hidden.blocks
    known.exit |= floor & hidden.exit
    landmarks = floor & hidden.exit
    for goal, place in zip(known.goals, hidden.places, strict=True):
        goal.place |= floor & place
        landmarks |= floor & place if goal.status == "open" else 0
    for passage in hidden.passages:
        if floor >> passage.at & 1:
            known.passages.append(Passage(passage.at, passage.board, passage.name))
            known.tricky = True
            landmarks |= 1 << passage.at
    pieces = take(hidden.pieces, lambda piece: piece.footprint & floor)
    pushed = furniture.arrange(known, pieces) if pieces else []
    doors = take(hidden.doors, lambda door: not door.secret and door.sides & floor & ~known.blocks)
    known.doors += doors
    for door in doors:
        if door.is_open:
            known.edges = known.edges.opened(door.a, door.b)
    if hidden.patches and showing.show(state):
        landmarks = floor
    if known.catalogue.plain_traps and plain_traps(state):
        landmarks = floor
    prisoners = _prisoners(state, floor)
    monsters = _monsters(state, floor)
    is_news = any((inside, monsters, prisoners, doors, pieces, landmarks))
    event = ev.Revealed(bool(inside), monsters, prisoners, len(doors)) if is_news else ev.Glimpsed()
    table.tell("HQ-DOOR-4" if inside else "HQ-DOOR-5", event)
    furniture.tell_pushed(table, pushed)
    return notes.read(state, table, "reveal", squares) or is_news


def plain_traps(state: State) -> list[Trap]:
    """Show those that need no search (HQ-X-21)."""
    known, kinds = state.known, state.known.catalogue.plain_traps
    found = take(state.hidden.traps, lambda it: it.kind in kinds and known.floor >> it.at & 1)
    known.traps += found
    return found


def _prisoners(state: State, floor: Mask) -> tuple[Who, ...]:
    found = take(state.hidden.prisoners, lambda prisoner: floor >> prisoner.at & 1)
    for prisoner in found:
        prisoner.id = f"captive-{state.known.number()}"
    state.known.prisoners += found
    return tuple(prisoner.who for prisoner in found)


def _monsters(state: State, floor: Mask) -> tuple[Who, ...]:
    known, shown = state.known, []
    for lurker in take(state.hidden.lurkers, lambda lurker: floor >> lurker.monster.at & 1):
        monster = lurker.monster
        # An Escape or a trigger may have put it on another's square, or on furniture.
        if (known.occupied | ~known.open_floor) >> monster.at & 1:
            if not (free := placing.nearest_free(known, 1 << monster.at, floor)):
                continue
            monster.at = first_in(free)
        placing.enlist(state, monster, lurker.secrets)
        shown.append(monster.who)
    return tuple(shown)
