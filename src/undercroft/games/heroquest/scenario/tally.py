"""A quest's notes as their author wrote them, and how many of them are left to the table."""

from collections import defaultdict

from undercroft.core.content.readiness import Readiness
from undercroft.games.heroquest.scenario.schema import Note, Quest

MARKED = "Marked on the map: "  # opens a line that an import writes, and no author


def as_written(quest: Quest) -> list[list[Note]]:
    """The parts of each. Unless they say otherwise, those of one letter are one note."""
    found: dict[object, list[Note]] = defaultdict(list)
    for place, note in enumerate(_notes(quest)):
        if note.text.strip():
            for key in note.part_of or [note.letter or ("alone", place)]:
                found[key].append(note)
    return list(found.values())


def readiness(quest: Quest) -> Readiness:
    written = as_written(quest)
    left = [rules for parts in written if (rules := [each for each in parts if each.manual])]
    return Readiness(
        notes=len(written),
        for_the_table=len(left),
        offered=sum(any(each.offers for each in parts) for parts in left),
        unshown=sum(any(each.when == "never" for each in parts) for parts in left),
        vacancies=sum(each.vacant and each.manual for each in _notes(quest)),
        is_bare=bool(_notes(quest)) and not (written or quest.triggers),
        has_goal=bool(quest.goals),
    )


def _notes(quest: Quest) -> list[Note]:
    notes = (*quest.notes, *(each for board in quest.boards for each in board.notes))
    return [each for each in notes if not (each.when == "never" and each.text.startswith(MARKED))]
