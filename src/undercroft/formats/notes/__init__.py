"""Private: a master's notes in English prose, turned into play.

A wrong guess is worse than none. So a sentence counts only if the whole of it fits a known form,
and not even then if a sentence beside it, which we cannot read, might change its meaning.
"""

from collections.abc import Sequence

from undercroft.formats import prose
from undercroft.formats.notes import accounts, offering, roles
from undercroft.formats.notes.belonging import Passage, Script
from undercroft.formats.notes.goals import settle
from undercroft.formats.notes.places import Mark
from undercroft.formats.notes.placing import Placing
from undercroft.formats.notes.spots import nowhere
from undercroft.formats.notes.wandering import with_wandering
from undercroft.formats.notes.wording import key, sentences
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.vocabulary.ability import AnyEffect

__all__ = ["Mark", "Passage", "Script", "place", "profiled", "settle", "steps", "with_wandering"]


def place(
    boards: Sequence[Quest],
    marks: Sequence[Sequence[Mark]],
    script: Script,
    report: Report,
    keys: bool = True,
) -> list[Quest]:
    """The first board is given what is the whole quest's. Without `keys`, no door is locked."""
    placed = Placing(boards, marks, script, report).boards(keys)
    lettered = {letter: each.text for letter, each in script.lettered.items()}
    return accounts.accounted(placed, lettered, [each.text for each in script.general])


def profiled(script: Script) -> dict[str, str]:
    """The names under which the notes give a monster's numbers in full, by their bare letters."""
    texts = (prose.plain(each.text) for each in (*script.lettered.values(), *script.general))
    found = roles.read([("", sentences(text[:MAX_TEXT])) for text in texts])
    names = (each.figure.name for each in found if each.figure.name and len(each.numbers) > 2)
    return {key(name): name.title() for name in names}


def steps(text: str) -> tuple[AnyEffect, ...]:
    """The gold, items and harm that a text hands out as it is read."""
    return offering.handed_out(sentences(text), nowhere())
