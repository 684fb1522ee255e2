"""Which quests a party may go on to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from undercroft.core.content.branching import Branch
from undercroft.formats.saved_game import Deed
from undercroft.server.data.book import Book
from undercroft.server.data.party import Party
from undercroft.server.data.scenario_library import Quest, collection_of, is_own


class Way(NamedTuple):
    quest: Quest
    text: str = ""  # its author's words for the choice


def by_branches(branches: Iterable[Branch], last: str, quests: Sequence[Quest]) -> list[Way]:
    """From the quest of that reference. A name means one of its own collection, if it can."""
    nearest = sorted(
        quests,
        key=lambda each: (
            each.collection != collection_of(last),
            not any(last.partition("/")[2] in book.entries for book in each.books),
        ),
    )
    ways: dict[str, Way] = {}
    for branch in branches:
        if quest := next((each for each in nearest if each.answers_to(branch.quest)), None):
            ways.setdefault(quest.ref, Way(quest, branch.text))
    return list(ways.values())


def played(deeds: Iterable[Deed]) -> list[str]:
    """The ids of the library's quests among them."""
    return [deed.quest.partition("/")[2] for deed in deeds if is_own(deed.quest)]


def in_book(book: Book, deeds: Sequence[Deed], quests: Sequence[Quest]) -> Quest | None:
    """Its first that is not yet won, from the last that was played in it on, and then round."""
    playable = {each.id: each for each in quests if each.is_imported and not each.errors}
    own = [each for each in played(deeds) if each in book.places]
    won = {book.places.get(each) for each in played(deed for deed in deeds if deed.won)}
    road = book.among({each: each for each in (*playable, *own)}).road(own)
    left = [each for each in road if each in playable and book.places[each] not in won]
    later = [each for each in left if not own or book.places[each] >= book.places[own[-1]]]
    return next((playable[each] for each in (*later, *left)), None)


def by_book(deeds: Sequence[Deed], quests: Sequence[Quest]) -> list[Way]:
    """From the last quest, in that of its books which the party has played most of.

    A book with branches has only the roads that its author gave it.
    """
    books = next((each.books for each in quests if each.ref == deeds[-1].quest), ())
    if not books:
        return []
    ids = {*played(deeds)}
    book = max(books, key=lambda each: (len(ids & each.entries.keys()), -len(each.entries)))
    if any(each.cover.branches for each in quests if each.id in book.entries):
        return []
    return [Way(quest)] if (quest := in_book(book, deeds, quests)) else []


def ways_on(party: Party, quests: Sequence[Quest]) -> list[Way]:
    """The last quest's branches; or it, if it was lost; or its book's next, or its own; or
    one not yet won.
    """
    last = party.deeds[-1]
    playable = [q for q in quests if q.ruleset.id == party.ruleset and not q.errors]
    if ways := _unwon(party, by_branches(last.ways, last.quest, playable)):
        return ways
    left = {deed.quest for deed in party.deeds if _goes_on(deed)}
    unwon = [each for each in playable if each.ref not in left]
    if again := [Way(each) for each in unwon if each.ref == last.quest]:
        return again
    own = by_branches([Branch(quest=last.next)], last.quest, unwon)
    if ways := by_book(party.deeds, playable) or own:
        return ways
    for deed in reversed(party.deeds):  # a side trip does not close a campaign's fork
        ways = by_branches(deed.ways or [Branch(quest=deed.next)], deed.quest, playable)
        is_untaken = _goes_on(deed) and not any(each.quest.ref in left for each in ways)
        if is_untaken and ways and ways[0].quest.collection in _branching(playable):
            return ways
    closed = _led_to(playable)
    books = {book.id: book for each in playable for book in each.books}.values()
    ahead = {quest.ref for book in books if (quest := in_book(book, party.deeds, playable))}
    free = (e for e in unwon if e.ref not in closed and (not e.books or e.ref in ahead))
    first = min(free, key=lambda each: each.collection != collection_of(last.quest), default=None)
    return [Way(first)] if first else []


def _goes_on(deed: Deed) -> bool:
    return deed.won or bool(deed.ways)


def _unwon(party: Party, ways: list[Way]) -> list[Way]:
    return [each for each in ways if each.quest.ref not in party.wins]


def _branching(quests: Sequence[Quest]) -> set[str]:
    return {each.collection for each in quests if each.cover.branches}


def _led_to(quests: Sequence[Quest]) -> set[str]:
    """The quests from a campaign's first fork on, which a party comes to only by its own road."""
    found: dict[str, Quest] = {}
    waiting = [each for each in quests if each.cover.branches]
    while waiting:
        quest = waiting.pop()
        names = [*quest.cover.branches, Branch(quest=quest.cover.next)]
        later = [way.quest for way in by_branches(names, quest.ref, quests)]
        waiting += [each for each in later if each.ref not in found]
        found |= {each.ref: each for each in later}
    return set(found)
