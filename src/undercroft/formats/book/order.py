"""A book's quests in the order of their story, with the editions of each side by side."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from undercroft.core.content.branching import in_playing_order
from undercroft.core.files.text import letters, slug
from undercroft.formats.book import names

T = TypeVar("T")

_BASIC = re.compile(r"\b(?:base|basic|core|original|starter|game system|grundspiel)\b", re.I)


@dataclass(frozen=True, eq=False)
class Leaf:
    """A quest, by all that tells of its place."""

    path: str
    title: str
    number: int = 0  # in a file of several
    made: str = ""  # an ISO date
    region: str = ""  # as the file itself has it, which is often its editor's default
    sequels: Sequence[str] = ()
    notes: int = 0

    @cached_property
    def named(self) -> names.Named:
        return names.named(self.path)

    @cached_property
    def in_file(self) -> names.Numbered:
        return names.Numbered() if self.number else names.in_file(self.named.stem)

    @cached_property
    def bare_title(self) -> str:
        return names.untitled(self.title)[0]

    @property
    def file(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def edition(self) -> str:
        return self.named.edition or names.untitled(self.title)[1]


Editions = list[Leaf]  # of one quest


class Series(NamedTuple):
    name: str  # "" for the quests at the book's top that are in none
    quests: list[Editions]


def arranged(leaves: Iterable[Leaf]) -> list[Series]:
    """A basic set first, then the other series by name, and then the quests that are in none."""
    found: list[Series] = []
    for own in _grouped(leaves, lambda each: letters(each.named.folder)):
        folder, loose = own[0].named.folder, list[Leaf]()
        before = len(found)
        for group in _grouped(own, _series_of):
            name = group[0].named.stem if group[0].number else group[0].in_file.series
            is_series = group[0].number or len({each.in_file.number for each in group}) > 1
            if name and is_series:
                found.append(Series(_title(folder, name), _in_order(group)))
            else:
                loose += group
        if len(found) == before + 1 and loose and all(map(_rank, loose)):
            found[-1], loose = (
                Series(found[-1].name, _in_order(own)),
                [],
            )  # with its prologue or finale
        found += [Series(_title(folder, ""), _in_order(loose))] * bool(loose)
    found.sort(key=lambda it: (not _BASIC.search(it.name), not it.name, names.natural(it.name)))
    return found if found[1:] else [Series("", each.quests) for each in found]


def edition(leaf: Leaf, editions: Editions) -> str:
    """What the file itself says counts only where it tells them apart."""
    regions = {names.region(each.region) for each in editions}
    return leaf.edition or (names.region(leaf.region) if len(regions) > 1 else "")


def _series_of(leaf: Leaf) -> tuple[bool, str]:
    return bool(leaf.number), letters(leaf.named.stem if leaf.number else leaf.in_file.series)


def _title(folder: str, name: str) -> str:
    parts = [names.spaced(each) for each in (*folder.split("/"), name) if each]
    return " / ".join({letters(each): each for each in parts}.values())


def _grouped(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = defaultdict(list)
    for each in things:
        groups[key(each)].append(each)
    return list(groups.values())


def _in_order(leaves: Sequence[Leaf]) -> list[Editions]:
    """Each of these rules has the say over those before it."""
    quests = sorted(_paired(leaves), key=lambda each: _at_first(each[0]))
    quests = _renumbered(quests, lambda leaf: names.in_title(leaf.bare_title))
    quests.sort(key=lambda each: (not each[0].in_file.number, each[0].in_file.number))
    quests.sort(key=lambda each: 0 if each[0].in_file.number else _rank(each[0]))
    if not any(leaf.sequels for leaf in leaves):
        return quests
    places = {
        slug(name): place
        for place, editions in enumerate(quests)
        for leaf in editions
        for name in (leaf.title, PurePosixPath(leaf.path).stem)
    }
    leads = {
        place: [places[slug(name)] for name in editions[0].sequels if slug(name) in places]
        for place, editions in enumerate(quests)
    }
    return [quests[place] for place in in_playing_order(leads)]


def _at_first(leaf: Leaf) -> tuple[object, ...]:
    if leaf.number:
        return not leaf.made, leaf.made, leaf.number
    return False, "", 0, names.natural(leaf.named.stem), names.natural(leaf.path)


def _rank(leaf: Leaf) -> int:
    return names.rank(leaf.title) or (0 if leaf.number else names.rank(leaf.named.stem))


def _renumbered(quests: list[Editions], read: Callable[[Leaf], names.Numbered]) -> list[Editions]:
    """Those that count the same thing change places among themselves."""
    numbers = {place: it for place, each in enumerate(quests) if (it := read(each[0])).number}
    ordered = list(quests)
    for places in _grouped(numbers, lambda place: letters(numbers[place].series)):
        for to, place in zip(
            places, sorted(places, key=lambda it: numbers[it].number), strict=True
        ):
            ordered[to] = quests[place]
    return ordered


def _paired(leaves: Sequence[Leaf]) -> list[Editions]:
    """Of one file, no two are editions of each other. Of copies, the fullest comes first."""
    quests: list[Editions] = []
    fullest = sorted(leaves, key=lambda it: (it.edition, -it.notes, len(it.path), it.path))
    for alike in _grouped(fullest, lambda each: each.in_file.number):
        by_title: dict[str, Editions] = {}
        own: list[Editions] = []
        for leaf in alike:
            editions = by_title.get(letters(leaf.bare_title)) or _retitled(leaf, own)
            if not editions or any(each.path == leaf.path for each in editions):
                own.append(editions := [])
            editions.append(leaf)
            by_title[letters(leaf.bare_title)] = editions
        quests += own
    return quests


def _retitled(leaf: Leaf, quests: list[Editions]) -> Editions | None:
    """Another edition may have another title, under the same number or file name."""

    def is_same(other: Leaf) -> bool:
        if leaf.in_file.number:
            return _series_of(other) == _series_of(leaf)
        return (other.named.stem, other.number) == (leaf.named.stem, leaf.number)

    lacking = (each for each in quests if all(it.edition != leaf.edition for it in each))
    return next((each for each in lacking if is_same(each[0])), None) if leaf.edition else None
