"""Every kind, item, spell and option must be one that we know."""

from collections.abc import Collection, Iterable, Iterator

from undercroft.core.problems import Problem
from undercroft.core.text import quoted, unknown
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, ITEMS, MONSTERS, PIECES
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.quest.checks.finding import error, numbered, warning
from undercroft.games.heroquest.quest.schema import Quest, Stats

_SUGGESTIONS = 100  # finding the nearest word is slow


def check(quest: Quest) -> Iterator[Problem]:
    if not quest.name.strip():
        yield error("name", "the quest needs a name")
    yield from _things(quest)
    for where, captive in numbered("captives", quest.captives):
        if not captive.name.strip():
            yield error(f"{where}, name", "a captive needs a name")
    strange = [use for use in _uses(quest) if use[2] not in use[3]]
    for count, (where, what, word, known) in enumerate(strange):
        plain = f"unknown {what} {quoted(word)}"
        yield error(where, unknown(what, word, known) if count < _SUGGESTIONS else plain)
    for where, stats in _bestiary(quest):
        casts = any(CHAOS_SPELLS[spell].escapes for spell in stats.spells if spell in CHAOS_SPELLS)
        if casts and stats.escape is None:
            yield error(where, "the Escape spell needs a square to go to: add escape = [x, y]")
        elif stats.escape and not casts:
            yield warning(f"{where}, escape", "An escape square is given without the spell.")


def _things(quest: Quest) -> Iterator[Problem]:
    seen = set(ITEMS)
    for where, thing in numbered("things", quest.things):
        if not thing.id or not thing.name.strip():
            yield error(where, "a thing needs an id and a name")
        elif thing.id in seen:
            yield error(f"{where}, id", f"another item already has the id {quoted(thing.id)}")
        seen.add(thing.id)


def _bestiary(quest: Quest) -> Iterator[tuple[str, Stats]]:
    wandering = quest.wandering
    yield "wandering", Stats(kind=wandering) if isinstance(wandering, str) else wandering
    yield from numbered("monsters", quest.monsters)


def _uses(quest: Quest) -> Iterator[tuple[str, str, str, Collection[str]]]:
    """The place, what sort of word it is, the word, and the words that it may be."""
    items = dict.fromkeys([*(thing.id for thing in quest.things), *ITEMS])

    def each(
        where: str, what: str, words: Iterable[str], known: Collection[str]
    ) -> Iterator[tuple[str, str, str, Collection[str]]]:
        return ((where, what, word, known) for word in words)

    yield from each("options", "option", quest.options, [option.name for option in OPTIONS])
    artifacts = [item.id for item in ITEMS.values() if item.artifact]
    yield from each("needs", "artifact", quest.needs, artifacts)
    for where, piece in numbered("pieces", quest.pieces):
        yield f"{where}, kind", "piece", piece.kind, PIECES
    for where, stats in _bestiary(quest):
        yield f"{where}, kind", "monster", stats.kind, MONSTERS
        yield from each(f"{where}, spells", "spell", stats.spells, CHAOS_SPELLS)
        yield from each(f"{where}, items", "item", stats.items, items)
    for where, treasure in numbered("treasure", quest.treasure):
        yield from each(f"{where}, items", "item", treasure.items, items)
    for where, thing in numbered("things", quest.things):
        yield from each(f"{where}, like", "item", filter(None, [thing.like]), ITEMS)
