"""A pack as it is kept, its head, and the order in which several are laid down."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from undercroft.core.content.entry import Data, Name, Prose
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slip_for, slug
from undercroft.core.files.versions import too_new
from undercroft.core.screen.message import say

FORMAT = 1
BASE = "base"
HEAD_FILE = "pack.toml"
MAX_PACKS = 30  # in one game
MAX_BYTES = 3 << 20  # of one game's sources, so that it can always be exported

_MISSING = say("The pack {pack} is missing; import it first.")
_MISSPELT = say("The pack {pack} is missing; import it first, unless you meant {near}.")

PackId = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,39}$")]


class Source(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A pack's files, as a save and a party keep them."""

    texts: tuple[tuple[str, str], ...]  # each file of entries by name, the one with the head first
    pictures: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def of_folder(cls, folder: Traversable) -> "Source":
        files = [each for each in folder.iterdir() if each.name.endswith(".toml")]
        files.sort(key=lambda each: (each.name != HEAD_FILE, each.name))
        return cls(tuple((each.name, each.read_text("utf-8")) for each in files))

    @property
    def size(self) -> int:
        texts = sum(len(text.encode()) for _, text in self.texts)
        return texts + sum(len(picture) for _, picture in self.pictures)

    @property
    def head(self) -> "Head":
        return _head(self)

    def tables(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each file's name and its sections."""
        for place, (file, text) in enumerate(self.texts):
            with naming(file):
                table = reading.parse(text)
            keys = [key for key in table if place or slug(key) not in Head.__struct_fields__]
            yield file, {key: table[key] for key in keys}


class Head(Data, frozen=True, kw_only=True):
    kind: Literal["pack"]
    format: int
    game: Name
    id: PackId
    name: Name
    version: Name | int = "1"  # its author's own
    story: Prose = ""
    needs: Annotated[tuple[PackId, ...], Meta(max_length=MAX_PACKS)] = ()


class Packed(Data, frozen=True, kw_only=True):
    """A scenario, which is played with packs."""

    packs: Annotated[tuple[PackId, ...], Meta(max_length=MAX_PACKS)] = ()  # those that it needs
    sources: tuple[Source, ...] = ()  # copies of those that are on, but base; never in its file


def sources_of(scenario: object) -> tuple[Source, ...]:
    """None, in a game that takes no packs."""
    return scenario.sources if isinstance(scenario, Packed) else ()


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put a file's name before the place of any fault."""
    try:
        yield
    except BadInput as error:
        where = error.problem.where
        raise BadInput(
            file if where == "file" else f"{file}, {where}", error.problem.message
        ) from None


@lru_cache(maxsize=256)
def _head(source: Source) -> Head:
    file, text = source.texts[0]
    with naming(file):
        table = reading.parse(text)
        given = reading.required(table, "format", f"format = {FORMAT}")
        if isinstance(given, int) and given > FORMAT:  # first, since a newer one may have any keys
            raise BadInput("format", too_new(given))
        own = {key: value for key, value in table.items() if slug(key) in Head.__struct_fields__}
        return reading.build(own, Head)


def in_order(wanted: Iterable[str], available: Iterable[Source]) -> list[Source]:
    """These packs and all that they need, each after its needs. Of namesakes the first is taken."""
    known: dict[str, Source] = {}
    ordered: dict[str, Source] = {}
    unread = iter(available)

    def add(id_: str, path: tuple[str, ...]) -> None:
        where = f"{known[path[-1]].texts[0][0]}, needs" if path else "packs"
        if id_ in path:
            circle = " needs ".join(map(quoted, (*path[path.index(id_) :], id_)))
            raise BadInput(where, f"these packs need each other in a circle: {circle}")
        while id_ not in known and (source := next(unread, None)):
            known.setdefault(source.head.id, source)
        if id_ not in known:
            near = slip_for(id_, known)
            cause = _MISSPELT if near else _MISSING
            raise BadInput(where, cause.given(pack=quoted(id_), near=quoted(near)))
        if len(ordered) + len(path) >= MAX_PACKS:
            raise BadInput(where, f"a game may have at most {MAX_PACKS} packs")
        if id_ not in ordered:
            for need in known[id_].head.needs:
                add(need, (*path, id_))
            ordered[id_] = known[id_]

    for id_ in (BASE, *wanted):
        add(id_, ())
    return list(ordered.values())
