"""A small fight round one entry of a pack: to try it at the table, or to weigh it in the lab."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import log
from typing import Any, NamedTuple

import msgspec
import tomli_w

from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import BASE, FORMAT, HEAD_FILE, Source
from undercroft.core.engine.game import PERSON, Setup

BOT = "standard"
_WORD = 0.4  # what a key that two share, or do not, counts for against a difference in a number
_LOOKS = (*Entry.__struct_fields__, "piece", "piece_2021")  # keys that play takes no notice of
_STRENGTH = 1.5  # and likewise a difference in strength


class Trial(NamedTuple):
    scenario: Any
    setup: Setup  # bots in every seat
    side: str  # the one that the entry is on
    seats: tuple[str, ...]  # those that its author takes
    about: str  # who fights whom
    own: str  # what that side is called, as a sentence begins

    @property
    def at_the_table(self) -> Setup:
        seats = {**self.setup.seats, **dict.fromkeys(self.seats, PERSON)}
        return msgspec.structs.replace(self.setup, seats=seats)


class Bout(NamedTuple):
    section: str
    entry: Any
    model: Any  # the nearest base entry, which may be `entry` itself; None for an addition
    size: int = 0  # of the monsters' or the foes' side; 0 for one that suits a person
    is_left_out: bool = False  # the fight that an addition is weighed against


@dataclass(frozen=True, kw_only=True)
class Trials:
    sections: tuple[str, ...]  # whose entries can be tried
    fight: Callable[[Any, Bout], Trial]  # from the catalogue; raises BadInput
    sizes: range  # a larger is harder for the game's first side
    games: int  # of each of the two entries, in a weighing
    additions: tuple[str, ...] = ()  # sections whose entries are weighed against going without
    strength: Callable[[Any], float] = lambda entry: 1  # a rough measure, above 0


def in_full(id_: str) -> str:
    return id_ if ":" in id_ else f"{BASE}:{id_}"


def laid_over(catalogue: Any, game: str, sections: Mapping[str, Any]) -> Source:
    """A pack for one trial, which builds on all the others."""
    head = {"kind": "pack", "format": FORMAT, "game": game, "id": "trial-gear", "name": "Trial"}
    needs = [each.head.id for each in catalogue.packs[1:]]
    return Source(((HEAD_FILE, tomli_w.dumps({**head, "needs": needs, **sections})),))


def nearest(
    entry: Entry,
    others: Iterable[Entry],
    statuses: Mapping[str, Entry],
    strength: Callable[[Any], float],
) -> Any:
    """The one that it says it is like, if that is among them, or else the most alike."""

    def facts(of: Entry) -> dict[str, float | None]:
        found = dict(_facts(of))
        for id_ in sorted(statuses.keys() & {key.rpartition(".id=")[2] for key in found}):
            found = dict(_facts(statuses[id_])) | found  # what it does counts, however it is given
        return found

    own, like = facts(entry), entry.like.removeprefix(f"{BASE}:")

    def distance(other: Entry) -> float:
        return _distance(own, facts(other)) + _STRENGTH * abs(
            log(strength(entry) / strength(other))
        )

    return min(others, key=lambda each: (each.id != like, distance(each)))


def _facts(value: object, key: str = "") -> Iterator[tuple[str, float | None]]:
    """Each number and word, by its key and the kind of table that has it."""
    if isinstance(value, msgspec.Struct):
        is_entry = isinstance(value, Entry)
        for name, part in msgspec.structs.asdict(value).items():
            if not (is_entry and name in _LOOKS):
                yield from _facts(part, name if is_entry else f"{type(value).__name__}.{name}")
    elif isinstance(value, Mapping):
        for name, part in value.items():
            yield from _facts(part, f"{key}.{name}")
    elif isinstance(value, tuple):
        for part in value:
            yield from _facts(part, key)
    elif isinstance(value, int | float) and not isinstance(value, bool) and value:
        yield key, value
    elif value:
        yield f"{key}={value}", None


def _distance(one: Mapping[str, float | None], other: Mapping[str, float | None]) -> float:
    total = _WORD * (len(one.keys() ^ other.keys()) - 2 * len(one.keys() & other.keys()))
    for path in one.keys() & other.keys():
        if (a := one[path]) and (b := other[path]):
            total += 2 * abs(a - b) / (abs(a) + abs(b))
    return total
