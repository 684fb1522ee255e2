"""All the content of one match: its packs' entries and its scenario's own, checked and frozen.

A state holds only its catalogue's `key`, so that snapshots stay small. `Catalogue.at` finds it
again for as long as a match, a simulation or a thought holds it.
"""

import hashlib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from types import MappingProxyType
from typing import Any, ClassVar, Self, cast, get_args, get_origin, get_type_hints
from weakref import WeakValueDictionary

import msgspec

from undercroft.core.content import loops, pack, references
from undercroft.core.content.ability import Ability
from undercroft.core.content.entry import Entry
from undercroft.core.content.expansions import Expansion, of_game
from undercroft.core.content.laying import Layers, Sections
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput, expect_no_faults

_in_use: "WeakValueDictionary[str, Any]" = WeakValueDictionary()


class Catalogue:
    """A game's subclass declares each section of a pack, as `items: Mapping[str, Item]`."""

    game: ClassVar[str]
    base_pack: ClassVar[Source]

    def __init__(self, packs: tuple[Source, ...], entries: Sections) -> None:
        self.key = ""
        self.packs = packs
        self.own: Sections = {}
        self._entries = entries
        for name, found in entries.items():
            setattr(self, name, MappingProxyType(found))

    @classmethod
    def expansions(cls) -> Sequence[Expansion]:
        """The other folders in `packs`, beside the game's subclass."""
        return of_game(cls.__module__.rpartition(".")[0])

    @classmethod
    def built_in(cls) -> Iterator[Source]:
        """The packs that ship with the game. None is read until it is reached."""
        yield cls.base_pack
        yield from (each.source for each in cls.expansions())

    @classmethod
    def drawn_as(cls, art: str) -> Sequence[str]:
        """The symbols that an entry with this `art` may be drawn with."""
        return (art,)

    @classmethod
    def of(cls, packs: Sequence[Source] = (), wanted: Sequence[str] = ()) -> Self:
        """From the base pack, these, and the built-in ones that they or `wanted` name."""
        ids = [*wanted, *(each.head.id for each in packs)]
        ordered = pack.in_order(ids, chain(packs, cls.built_in()))
        made: Self = _of(cast(Hashable, cls), tuple(ordered))
        return made

    @classmethod
    def at(cls, key: str) -> Self:
        found: Self = _in_use[key]
        return found

    def with_own(self, own: Sections, key: str = "") -> Self:
        """With a scenario's own entries, by section and bare id. They are already checked."""
        if not any(own.values()):
            return self
        key = key or _digest([self.key, own])
        if not (made := _in_use.get(key)):
            entries = {
                name: {**found, **own.get(name, {})} for name, found in self._entries.items()
            }
            made = _in_use[key] = type(self)(self.packs, entries)
            made.key, made.own = key, own
        result: Self = _recent(made)
        return result

    @property
    def keys(self) -> tuple[str, ...]:
        """All that a state of it may hold."""
        return (self.key,)

    def of_packs(self) -> Iterator[Entry]:
        """Every entry but the scenario's own."""
        for name, found in self._entries.items():
            own = self.own.get(name, {})
            yield from (entry for id_, entry in found.items() if id_ not in own)

    @cached_property
    def abilities(self) -> Mapping[str, Any]:
        """Every one by its id, those within other entries too."""
        return {each.id: each for _, each in references.abilities_in(self._entries)}

    def check(self) -> Iterator[tuple[str, str, str]]:
        """What only the game can see to be wrong: a section, an entry's id, and the cause."""
        return iter(())

    def __reduce__(self) -> tuple[Any, ...]:
        return _again, (type(self), self.key, self.packs, self.own)


def sections(kind: type[Catalogue]) -> dict[str, type[Entry]]:
    hints = get_type_hints(kind).items()
    mappings = {name: get_args(hint)[1] for name, hint in hints if get_origin(hint) is Mapping}
    return {name: entry for name, entry in mappings.items() if issubclass(entry, Entry)}


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


@lru_cache(maxsize=64)
def _laid(kind: Any, packs: tuple[Source, ...]) -> tuple[Layers, list[tuple[str, Ability]]]:
    """With every ability and its place. Packs are laid once, whatever is then laid on them."""
    layers = _laid(kind, packs[:-1])[0].copy() if packs[1:] else Layers(kind.game, sections(kind))
    faults = layers.add(packs[-1])
    abilities = [
        found
        for section, entries in layers.entries.items()
        for id_, entry in entries.items()
        for found in references.abilities_in(entry, layers.place(section, id_))
    ]
    if faults:
        expect_no_faults([*faults, *_faults_of(abilities)])
    return layers, abilities


def _faults_of(abilities: list[tuple[str, Ability]]) -> list[BadInput]:
    """The first of each, since its checks rely on one another."""
    return [BadInput(where, cause) for where, it in abilities for cause in islice(it.check(), 1)]


@lru_cache(maxsize=64)
def _of(kind: type[Catalogue], packs: tuple[Source, ...]) -> Any:
    layers, abilities = _laid(cast(Hashable, kind), packs)
    made, faults = kind(packs, layers.entries), _faults_of(abilities)
    try:
        for section, id_, cause in made.check():
            faults.append(BadInput(layers.place(section, id_), cause))
    except (LookupError, ValueError):  # a check may rely on those before it
        if not faults:
            raise
    expect_no_faults(faults)
    loops.expect_none(abilities)
    made.key = _digest([kind.game, packs])
    return _in_use.setdefault(made.key, made)


@lru_cache(maxsize=64)
def _recent(catalogue: Catalogue) -> Any:
    """Keeps it for a while, so that a scenario's next game need not make it again."""
    return catalogue


def _again(kind: Hashable, key: str, packs: tuple[Source, ...], own: Sections) -> Any:
    """Under the key that it had: a copy of an entry need not encode as the entry does."""
    return _in_use.get(key) or _of(kind, packs).with_own(own, key)
