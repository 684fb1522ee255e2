"""A small fight round one entry of a pack: to try it at the table, or to weigh it in the lab."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import BASE
from undercroft.core.engine.game import PERSON, Setup

BOT = "standard"
_WORD = 0.4  # what a key that two share, or do not, counts for against a difference in a number


class Trial(NamedTuple):
    scenario: Any
    setup: Setup  # bots in every seat
    side: str  # the one that the entry is on
    seats: tuple[str, ...]  # those that its author takes
    about: str  # who fights whom

    @property
    def at_the_table(self) -> Setup:
        seats = {**self.setup.seats, **dict.fromkeys(self.seats, PERSON)}
        return msgspec.structs.replace(self.setup, seats=seats)


class Bout(NamedTuple):
    section: str
    entry: Any
    model: Any  # the base entry that is nearest to the one being tried; it may be `entry` itself
    size: int = 0  # of the monsters' or the foes' side; 0 for one that suits a person


@dataclass(frozen=True, kw_only=True)
class Trials:
    sections: tuple[str, ...]  # whose entries can be tried
    fight: Callable[[Any, Bout], Trial]  # from the catalogue; raises BadInput
    sizes: range  # a larger is harder for the game's first side
    games: int  # of each of the two entries, in a weighing


def nearest(entry: Entry, others: Iterable[Entry], statuses: Mapping[str, Entry]) -> Any:
    """The one that it says it is like, if that is among them, or else by its numbers and verbs."""

    def facts(of: Entry) -> dict[str, float | None]:
        found = dict(_facts(of))
        for id_ in sorted(statuses.keys() & {key.rpartition(".id=")[2] for key in found}):
            found = dict(_facts(statuses[id_])) | found  # what it does counts, however it is given
        return found

    own, like = facts(entry), entry.like.removeprefix(f"{BASE}:")
    return min(others, key=lambda each: (each.id != like, _distance(own, facts(each))))


def _facts(value: object, key: str = "") -> Iterator[tuple[str, float | None]]:
    """Each number and word, by its key and the kind of table that has it."""
    if isinstance(value, msgspec.Struct):
        is_entry = isinstance(value, Entry)
        for name, part in msgspec.structs.asdict(value).items():
            if not (is_entry and name in Entry.__struct_fields__):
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
