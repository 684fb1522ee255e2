"""The quests of a folder, a zip or a file of several, each read for itself."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import quoted
from undercroft.formats import members, opening
from undercroft.formats.book import ahead, names
from undercroft.formats.book.order import Leaf
from undercroft.formats.members import Member
from undercroft.formats.opening import AnyOpened, Opened, Packs
from undercroft.formats.pack import archive

MAX_QUESTS = 1_000  # and as many files
MAX_BYTES = archive.MAX_BYTES  # packed, and its quests unpacked

_QUEST_FILE = re.compile(r"\.(?:xml|hqb|toml)(?:\.txt)?$", re.IGNORECASE)
_REGION = re.compile(rb"<quest\b[^>]{0,500}?\bregion\s*=\s*[\"'](\w+)")
_APART = "import it by itself"
_logger = logging.getLogger(__name__)

Progress = Callable[[int, int], None]  # files read, of so many


@dataclass(frozen=True)
class Files:
    name: str
    members: Sequence[Member]  # by their paths from the book's top


@dataclass(frozen=True)
class OpenedBook:
    name: str
    quests: dict[Leaf, Opened]  # also those that cannot be played
    refused: dict[str, list[Problem]]  # by path
    is_one_file: bool = False


def files_at(path: Path) -> Files | None:
    """If it is a folder or a zip, and no pack."""
    if os.path.isdir(path):  # noqa: PTH112 (this one takes a name of any length)
        if archive.is_pack(path):
            return None
        return _listed(path.resolve().name, members.in_folder(path, follow_links=True), False)
    if not os.path.isfile(path):  # noqa: PTH113 (a pipe can be read but once)
        return None
    return files_in(opening.bytes_at(path), path.name)


def files_in(data: bytes, filename: str) -> Files | None:
    """If it is a zip, and no pack or document."""
    if not members.is_zip(data) or len(data) > MAX_BYTES or opening.is_document(data):
        return None
    return files_among(members.in_zip(data), PurePath(filename).stem)


def files_among(found: Sequence[Member], name: str) -> Files | None:
    """A folder round everything gives the book its name."""
    if len(found) > members.MAX_LISTED:
        raise members.too_many(members.MAX_LISTED)
    return None if any(archive.is_head(e.path) for e in found) else _listed(name, found, True)


def _listed(name: str, found: Iterable[Member], unwrap: bool) -> Files:
    """Every limit is checked before any file is read."""
    every = list(members.tidied(found, "book"))
    packs = tuple(
        each.path.rpartition("/")[0] + "/" for each in every if archive.is_head(each.path)
    )
    kept = [
        each._replace(fault=f"it is a pack; {_APART}") if archive.is_head(each.path) else each
        for each in every
        if _QUEST_FILE.search(each.path)
        if archive.is_head(each.path) or not each.path.startswith(packs)
    ]
    if not kept:
        cause = "it holds no quest (.xml, .hqb or .toml) and no pack.toml"
        raise BadInput("file", cause + "; unpack its zips first" * any(map(_is_zip, every)))
    if len(kept) > MAX_QUESTS:
        raise _too_many()
    if sum(each.size for each in kept) > MAX_BYTES:
        raise BadInput("file", f"its quests are too large; the limit is {MAX_BYTES >> 20} MB")
    kept += [e._replace(fault=f"it is a zip; {_APART}") for e in every if _is_zip(e)]
    top = kept[0].path.partition("/")[0]
    if unwrap and all(each.path.startswith(f"{top}/") for each in kept):
        name, kept = top, [each._replace(path=each.path[len(top) + 1 :]) for each in kept]
    name = name.encode(errors="replace").decode()
    return Files(name, sorted(kept, key=lambda each: names.natural(each.path)))


def _is_zip(member: Member) -> bool:
    return member.path.lower().endswith(".zip")


def _too_many() -> BadInput:
    return BadInput("file", f"it holds too many quests; the limit is {MAX_QUESTS:,}")


def read(files: Files, packs: Packs, progress: Progress = lambda *_: None) -> OpenedBook:
    book = OpenedBook(names.spaced(files.name), {}, {})
    with ahead.reading(files.members) as taken:
        for done, member in enumerate(files.members):
            progress(done, len(files.members))
            try:
                book.quests.update(_read(member, packs, taken(member)))
            except BadInput as error:
                book.refused[member.path] = error.problems
            except Exception as error:  # a fault of ours must not cost the whole book either
                _logger.exception("%s could not be read", quoted(member.path))
                cause = (
                    f"reading it failed ({type(error).__name__}), which is a fault in Undercroft"
                )
                book.refused[member.path] = BadInput("file", cause).problems
            if len(book.quests) > MAX_QUESTS:
                raise _too_many()
    return book


def _read(member: Member, packs: Packs, ready: Sequence[Opened]) -> dict[Leaf, Opened]:
    if member.fault:
        raise BadInput("file", member.fault)
    if member.size > opening.MAX_BYTES:
        raise BadInput("file", f"it is too large; the limit is {opening.MAX_BYTES >> 20} MB")
    data = member.read()
    found: Sequence[AnyOpened] = ready or opening.open_all(
        data, PurePath(member.path).name, packs=packs
    )
    if not isinstance(found[0], Opened):
        raise BadInput("file", f"it is no quest; {_APART}")
    region = _REGION.search(data[:2000])
    return _leaves(member.path, found, region[1].decode() if region else "")


def of_several(found: Sequence[AnyOpened], filename: str) -> OpenedBook:
    """A file that holds them all."""
    name = names.spaced(PurePath(filename).stem)
    return OpenedBook(name, _leaves(PurePath(filename).name, found), {}, True)


def _leaves(path: str, found: Sequence[AnyOpened], region: str = "") -> dict[Leaf, Opened]:
    leaves = {}
    for number, opened in enumerate(found, 1 if found[1:] else 0):
        assert isinstance(opened, Opened)
        scenarios = opened.ruleset.scenarios
        cover, notes = scenarios.cover(opened.scenario), scenarios.readiness(opened.scenario).notes
        leaves[Leaf(path, cover.name, number, opened.made, region, cover.sequels, notes)] = opened
    return leaves
