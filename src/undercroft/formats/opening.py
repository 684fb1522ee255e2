"""Any file that we read, told apart by what is in it and not by its name.

The importers are slow to load, so each is loaded only when there is a file to read.
"""

import csv
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.forces import Forces
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import amount, decode, slug
from undercroft.core.ruleset import Ruleset
from undercroft.formats import members, packing, saved_game, wrapping
from undercroft.formats.pack import archive, reader
from undercroft.formats.pack.reader import OpenedPack, Pack
from undercroft.formats.saved_game import OpenedGame

MAX_BYTES = 5 * 1024 * 1024

_READABLE = (
    "Undercroft reads its own quests, packs and warbands (TOML) and exported games, HeroScribe's "
    "quests (XML), hQuestBuilder's (.hqb), Warcry fighters (JSON) and Warcrier's rosters (text)"
)
_DOCUMENT = re.compile(
    rb"PK\x03\x04.*(?:\[Content_Types\]\.xml|word/document|xl/workbook|opendocument)", re.DOTALL
)
_UNREADABLE = {
    rb"\{\\rtf|\xd0\xcf\x11\xe0|PK\x03\x04.*(?:word/|opendocument\.text)": (
        "it is a word processor's document; save it as plain text"
    ),
    rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)": "it is a spreadsheet",
    rb"PK\x03\x04": "it is an archive; unpack it first, or give it a pack.toml if it is a pack",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "it is an archive; unpack it first",
    rb'\{"format": ?"%s"' % saved_game.FORMAT.encode(): (
        "it is an exported game that has been unpacked; compress it with xz again"
    ),
    rb"\s*%PDF": "it is a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "it is a picture",
    rb"SQLite format 3\0": "it is a database",
}
# A broken file of ours still has a line that sets a key, or a heading.
_TOML = re.compile(
    r"^[ \t]*+(?:[^\s=#,;]{1,60}+[ \t]*+=|\[\[[\w .-]{1,60}\]\]|(?:version|game)\b[ \t]*+:)",
    re.MULTILINE | re.IGNORECASE,
)
_WEB_PAGE = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s+)?html\b", re.IGNORECASE)

Owned = Callable[[Ruleset], Sequence[Any]]  # the player's forces and lists for a game
Packs = Callable[[Ruleset], Sequence[Source]]  # and the packs at hand for it


@dataclass(frozen=True)
class Opened:
    ruleset: Ruleset
    scenario: Any
    problems: list[Problem]
    is_ours: bool = False  # from our own TOML, so that with errors it is a draft
    lacks_pack: bool = False  # then that is its one problem, and it cannot be drawn
    made: str = ""  # when its author began it, if the file says

    @property
    def playable(self) -> bool:
        return not errors_in(self.problems)

    @classmethod
    def checked(cls, ruleset: Ruleset, scenario: Any, *warnings: Problem) -> "Opened":
        return cls(ruleset, scenario, [*warnings, *ruleset.scenarios.check(scenario)])

    @classmethod
    def among(cls, ruleset: Ruleset, scenario: Any, packs: Sequence[Source]) -> "Opened":
        """One of ours, with those of the packs that it needs."""
        try:
            scenario = ruleset.with_packs(scenario, packs)
            ruleset.for_packs(sources_of(scenario))
        except BadInput as error:
            return cls(ruleset, scenario, [error.problem], lacks_pack=True)
        return cls(ruleset, scenario, ruleset.scenarios.check(scenario), is_ours=True)


@dataclass(frozen=True)
class OpenedForce:
    """A force, or a list of fighters."""

    ruleset: Ruleset
    forces: Forces
    force: Any
    problems: list[Problem]

    @property
    def playable(self) -> bool:
        return not errors_in(self.problems)

    @classmethod
    def checked(cls, ruleset: Ruleset, force: Any, *warnings: Problem) -> "OpenedForce":
        assert ruleset.forces
        return cls(ruleset, ruleset.forces, force, [*ruleset.forces.check(force), *warnings])


AnyOpened = Opened | OpenedForce | OpenedGame | OpenedPack


def _none(_: Ruleset) -> Sequence[Any]:
    return ()


def open_path(
    path: Path | str, owned: Owned = _none, quest: int = 1, packs: Packs = _none
) -> AnyOpened:
    return _chosen(_contents_at(Path(path), owned, packs), quest)


def open_all_at(path: Path | str, owned: Owned = _none, packs: Packs = _none) -> list[AnyOpened]:
    return [each() for each in _contents_at(Path(path), owned, packs)]


def open_bytes(
    data: bytes, filename: str, owned: Owned = _none, quest: int = 1, packs: Packs = _none
) -> AnyOpened:
    """The file's name serves only as the title of a quest that has none, and in a pack's faults."""
    return _chosen(_contents(data, filename, owned, packs), quest)


def open_all(
    data: bytes, filename: str, owned: Owned = _none, packs: Packs = _none
) -> list[AnyOpened]:
    """Each quest of a file that has several; else the one thing that it holds."""
    return [each() for each in _contents(data, filename, owned, packs)]


def open_pack(files: archive.Files, packs: Packs = _none) -> OpenedPack:
    pack, warnings = reader.read(files)
    return reader.checked(pack, packs(pack.ruleset), warnings)


def is_document(data: bytes) -> bool:
    """An office program's, which is a zip of XML files too."""
    return bool(_DOCUMENT.match(data[:4000]))


def pack_at(path: Path | str) -> Pack | None:
    """Unchecked, if that is what is there. A pipe is not looked into: it can be read but once."""
    if os.path.isdir(path := Path(path)):  # noqa: PTH112
        return reader.read(archive.of_folder(path))[0]
    if not os.path.isfile(path):  # noqa: PTH113
        return None
    if archive.holds_pack(data := bytes_at(path)):
        return reader.read(archive.of_zip(data))[0]
    is_likely = len(data) <= reader.MAX_ENTRY_BYTES and b"pack" in data.replace(b"\0", b"").lower()
    if is_likely and reader.is_head(reading.parse(decode(data))):
        return reader.read({path.name: data})[0]
    return None


def _contents_at(path: Path, owned: Owned, packs: Packs) -> list[Callable[[], AnyOpened]]:
    if os.path.isdir(path):  # noqa: PTH112 (this one takes a name of any length)
        return [partial(open_pack, archive.of_folder(path), packs)]
    return _contents(bytes_at(path), path.name, owned, packs)


def bytes_at(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
            return data + file.read(archive.MAX_BYTES - MAX_BYTES) if members.is_zip(data) else data
    except OSError as error:
        raise BadInput("file", f"it cannot be read ({error.strerror})") from None


def _chosen(contents: list[Callable[[], AnyOpened]], number: int) -> AnyOpened:
    """A pack's quests are left for `quest_of` to choose from."""
    if contents[1:]:
        expect_quest(number, len(contents))
        return contents[number - 1]()
    if not isinstance(opened := contents[0](), OpenedPack):
        expect_quest(number, 1)
    return opened


def quest_of(opened: OpenedPack, number: int) -> Opened:
    """With the pack's own errors, if it has any."""
    if not opened.pack.scenarios:
        raise BadInput("file", "it is a pack with no quests; name a quest, and switch this on")
    expect_quest(number, len(opened.quests))
    scenario = list(opened.quests.values())[number - 1]
    if errors := errors_in(opened.problems):
        return Opened(opened.ruleset, scenario, errors)
    return Opened.checked(opened.ruleset, scenario)


def expect_quest(number: int, count: int) -> None:
    if not 1 <= number <= count:
        holds = f"it holds {amount(count, 'quest')}, counted from 1"
        raise BadInput("file", f"there is no quest {number}: {holds}")


def _contents(
    data: bytes, filename: str, owned: Owned, packs: Packs
) -> list[Callable[[], AnyOpened]]:
    from undercroft.formats import hquestbuilder

    if len(data) > (limit := archive.MAX_BYTES if members.is_zip(data) else MAX_BYTES):
        raise BadInput("file", f"it is too large; the limit is {limit >> 20} MB")
    if not is_document(data) and archive.holds_pack(data):
        return [partial(open_pack, archive.of_zip(data), packs)]
    if data.startswith(packing.MAGIC):
        return [partial(saved_game.read, data)]
    for opening, what in _UNREADABLE.items():
        if re.match(opening, data[:4000], re.DOTALL):
            raise BadInput("file", f"{what}. {_READABLE}")
    text = wrapping.unwrapped(decode(data))
    if not hquestbuilder.is_one(text):
        return [partial(_one_thing, text, filename, owned, packs)]
    entries, name = hquestbuilder.entries(text), PurePath(filename).stem
    return [
        partial(_one_of_several, entry, name, f"quest {number}, " * (len(entries) > 1))
        for number, entry in enumerate(entries, 1)
    ]


def _one_of_several(entry: dict[str, Any], name: str, place: str) -> Opened:
    """One that cannot be read is only unplayable, so that it does not keep the others out."""
    from undercroft.formats import hquestbuilder

    ruleset = games.ruleset("heroquest")
    try:
        quest, warnings = hquestbuilder.read(entry, name)
        problems = Opened.checked(ruleset, quest, *warnings).problems
    except BadInput as error:
        quest, problems = hquestbuilder.titled(entry, name), [error.problem]
    problems = [replace(each, where=place + each.where) for each in problems]
    return Opened(ruleset, quest, problems, made=str(entry.get("created") or "")[:40])


def _one_thing(text: str, filename: str, owned: Owned, packs: Packs) -> AnyOpened:
    from undercroft.formats import heroscribe
    from undercroft.formats.warcry import NO_ABILITIES, fighters, roster

    first = text.lstrip()[:1]
    if not first:
        raise BadInput("file", "it is empty")
    if _WEB_PAGE.match(text):
        raise BadInput("file", f"it is a web page. {_READABLE}")
    if first == "<":
        quest, warnings = heroscribe.read(text, PurePath(filename).stem)
        return Opened.checked(games.ruleset("heroquest"), quest, *warnings)
    if fighters.is_one(text):
        return OpenedForce.checked(games.ruleset("warcry"), fighters.read(text), NO_ABILITIES)
    if roster.is_one(text):
        warcry = games.ruleset("warcry")
        warcry = warcry.for_most_packs(packs(warcry))
        warband, warnings = roster.read(text, warcry.catalogue, owned(warcry))
        return OpenedForce.checked(warcry, warband, *warnings)
    if wrapping.is_json(text):
        raise BadInput("file", f"it is JSON of an unknown kind. {_READABLE}")
    if not _TOML.search(text):
        raise BadInput("file", f"it is {_kind_of_text(text)}. {_READABLE}")
    table = reading.parse(text)
    if reader.is_head(table):
        return open_pack({PurePath(filename).name: text.encode()}, packs)
    ruleset = _game_named_in(table)
    if ruleset.forces and any(slug(key) in ("kind", "fighters") for key in table):
        return OpenedForce.checked(ruleset, ruleset.forces.read(text))
    return Opened.among(ruleset, ruleset.scenarios.read(text), packs(ruleset))


def _kind_of_text(text: str) -> str:
    lines = text[:10_000].strip().splitlines()[:5]
    for delimiter in ",;\t" if lines[1:] else "":
        widths = {len(row) for row in csv.reader(lines, delimiter=delimiter)}
        if len(widths) == 1 and widths.pop() > 2:
            return "a table of values (CSV)"
    return "plain text"


def _game_named_in(table: dict[str, Any]) -> Ruleset:
    game = reading.required(table, "game", " or ".join(f'game = "{g}"' for g in games.GAMES))
    return games.named(game if isinstance(game, str) else "")
