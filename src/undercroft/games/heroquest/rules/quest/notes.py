"""Reading a quest's notes as play reaches them, and leaving some to the table (HQ-QUEST-4)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import MASTER, Door, Hero, Note, Noted, State, take
from undercroft.space.grid import Mask

RULE = "HQ-TURN-2"


def read(state: State, table: Table, when: str, squares: Mask, hero: Hero | None = None) -> bool:
    """Whether the heroes have cause to stop. `hero` has set them off."""
    notes = take(state.hidden.notes, lambda note: note.when == when and note.squares & squares)
    return bool(notes) and _read(state, table, notes, hero)


def at_door(state: State, table: Table, hero: Hero, door: Door) -> bool:
    """Whether he stops before it opens, for the table to have its say."""
    notes = take(state.hidden.notes, lambda note: note.when == "open" and note.squares & door.sides)
    _read(state, table, notes, hero)
    return any(note.manual for note in notes)


def _read(state: State, table: Table, notes: list[Note], hero: Hero | None) -> bool:
    hidden = state.hidden
    for note in notes:
        if note.manual:
            hidden.noted.append(Noted(note, state.known.board_number, hero.id if hero else ""))
            hidden.notes += [note] * (note.when == "wandering")  # it governs each of them
        if note.text:
            told = ev.Told(note.text, note.letter, note.manual, note.secret)
            table.tell(RULE, told, (MASTER,) if note.secret else None)
        if note.manual and (note.secret or not note.text):
            table.tell(RULE, ev.Interrupted())
    return any(note.manual or not note.secret for note in notes)


def in_turn(state: State) -> list[int]:
    """The numbers of those that the table has yet to do with. Any for all to read come first."""
    noted = state.hidden.noted if state.known.phase == "play" and not state.known.outcome else []
    numbers = (number for number, each in enumerate(noted) if each.status == "open")
    return sorted(numbers, key=lambda number: noted[number].note.secret)
