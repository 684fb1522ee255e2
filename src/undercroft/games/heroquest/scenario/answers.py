"""Giving a note that is left to the table a trigger of its own, and taking that away again."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.content import references
from undercroft.core.content.effects import walk
from undercroft.core.files.text import digest
from undercroft.games.heroquest.scenario import script
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Note, Quest, Thing, Trigger
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_figures import Give
from undercroft.games.heroquest.vocabulary.verbs import Wander

MADE = "made-"  # begins the id of an item that was made up at the table


class Placed(NamedTuple):
    key: str  # it changes only with the note's words, place or moment
    board: int
    number: int  # its place among the board's notes, from 1
    note: Note


def _tables(quest: Quest) -> list[Quest | FurtherBoard]:
    return [quest, *quest.boards]


def answerable(quest: Quest) -> Iterator[Placed]:
    """Those that are left to the table, and those that it has answered."""
    seen: list[str] = []
    for board, table in enumerate(_tables(quest), 1):
        for number, note in enumerate(table.notes, 1):
            if (note.manual or note.answer) and note.when != "never":
                seen.append(digest(f"{board} {note.when} {note.at} {note.text}")[:16])
                yield Placed(f"{seen[-1]}-{seen.count(seen[-1])}", board, number, note)


def answer_to(quest: Quest, placed: Placed) -> tuple[tuple[AnyEffect, ...], tuple[Thing, ...]]:
    """Its trigger's effects, and the items that were made up for them."""
    note, triggers = placed.note, _tables(quest)[placed.board - 1].triggers
    effects = next((it.effects for it in triggers if note.answer and it.answers == note.answer), ())
    if note.when == "wandering" and effects[:1] == (Wander(),):
        effects = effects[1:]
    given = {each.item for each in script.only(Give, walk(effects)) if each.item.startswith(MADE)}
    return effects, tuple(each for each in quest.things if each.id in given)


def answered(
    quest: Quest, placed: Placed, effects: tuple[AnyEffect, ...] | None, things: tuple[Thing, ...]
) -> Quest:
    """With no effects the note is only read; with None it is left to the table again."""
    tables, old = _tables(quest), placed.note
    table, stale = tables[placed.board - 1], answer_to(quest, placed)[1]
    taken = {note.answer for each in tables for note in each.notes}
    name = old.answer or next(it for n in count(1) if (it := f"note-{n}") not in taken)
    note = replace(old, manual=effects is None, answer="" if effects is None else name)
    notes = [note if n == placed.number else each for n, each in enumerate(table.notes, 1)]
    triggers = [each for each in table.triggers if each.answers != name]
    if effects:
        place = (n for n, each in enumerate(table.triggers) if each.answers == name)
        triggers.insert(next(place, len(triggers)), _trigger(note, effects))
    tables[placed.board - 1] = replace(table, notes=tuple(notes), triggers=tuple(triggers))
    first, *boards = tables
    assert isinstance(first, Quest)
    new = [each for each in things if each.id not in {it.id for it in quest.things}]
    return _without_unused(
        replace(first, boards=tuple(boards), things=(*quest.things, *new)), stale
    )


def _trigger(note: Note, effects: tuple[AnyEffect, ...]) -> Trigger:
    assert note.when != "never"
    trigger = Trigger(when=note.when, effects=effects, letter=note.letter, answers=note.answer)
    if note.when == "wandering":  # a trigger takes the monster's place, as a note does not
        return replace(trigger, effects=(Wander(), *effects), repeat=True)
    return replace(trigger, at=(note.at,)) if note.at else replace(trigger, when="start")


def _without_unused(quest: Quest, things: tuple[Thing, ...]) -> Quest:
    if not things:
        return quest
    used = {goal.target for goal in quest.goals}

    def note(id_: str, *_: object) -> str:
        used.add(id_)
        return id_

    references.renamed(quest, note)
    return replace(quest, things=tuple(t for t in quest.things if t.id in used or t not in things))
