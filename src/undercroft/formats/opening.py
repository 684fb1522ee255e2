"""Any file that we read, told apart by what is in it and not by its name."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.forces import Forces
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import amount, decode, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.formats import heroscribe, hquestbuilder, packing, saved_game, wrapping
from undercroft.formats.saved_game import OpenedGame
from undercroft.formats.warcry import NO_ABILITIES, fighters, roster

MAX_BYTES = 5 * 1024 * 1024

_READABLE = (
    "Undercroft reads its own quests and warbands (TOML) and exported games, HeroScribe's quests "
    "(XML), hQuestBuilder's (.hqb), Warcry fighters (JSON) and Warcrier's rosters (text)"
)
_UNREADABLE = {
    rb"\{\\rtf|\xd0\xcf\x11\xe0|PK\x03\x04.*(?:word/|opendocument\.text)": (
        "it is a word processor's document; save it as plain text"
    ),
    rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)": "it is a spreadsheet",
    rb"PK\x03\x04|\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "it is an archive; unpack it first",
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


@dataclass(frozen=True)
class Opened:
    ruleset: Ruleset
    scenario: Any
    problems: list[Problem]
    is_ours: bool = False  # from our own TOML, so that with errors it is a draft

    @property
    def playable(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)

    @classmethod
    def checked(cls, ruleset: Ruleset, scenario: Any, *warnings: Problem) -> "Opened":
        return cls(ruleset, scenario, [*warnings, *ruleset.scenarios.check(scenario)])


@dataclass(frozen=True)
class OpenedForce:
    """A force, or a list of fighters."""

    ruleset: Ruleset
    forces: Forces
    force: Any
    problems: list[Problem]

    @property
    def playable(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)

    @classmethod
    def checked(cls, ruleset: Ruleset, force: Any, *warnings: Problem) -> "OpenedForce":
        assert ruleset.forces
        return cls(ruleset, ruleset.forces, force, [*ruleset.forces.check(force), *warnings])


AnyOpened = Opened | OpenedForce | OpenedGame


def open_path(path: Path | str, owned: Owned = lambda _: (), quest: int = 1) -> AnyOpened:
    return open_bytes(bytes_at(path), Path(path).name, owned, quest)


def bytes_at(path: Path | str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput("file", f"it cannot be read ({error.strerror})") from None


def open_bytes(
    data: bytes, filename: str, owned: Owned = lambda _: (), quest: int = 1
) -> AnyOpened:
    """The file's name serves only as the title of a quest that has none."""
    contents = _contents(data, filename, owned)
    expect_quest(quest, len(contents))
    return contents[quest - 1]()


def open_all(data: bytes, filename: str, owned: Owned = lambda _: ()) -> list[AnyOpened]:
    """Each quest of a file that has several; else the one thing that it holds."""
    return [each() for each in _contents(data, filename, owned)]


def expect_quest(number: int, count: int) -> None:
    if not 1 <= number <= count:
        holds = f"it holds {amount(count, 'quest')}, counted from 1"
        raise BadInput("file", f"there is no quest {number}: {holds}")


def _contents(data: bytes, filename: str, owned: Owned) -> list[Callable[[], AnyOpened]]:
    if len(data) > MAX_BYTES:
        raise BadInput("file", f"it is too large; the limit is {MAX_BYTES >> 20} MB")
    if data.startswith(packing.MAGIC):
        return [partial(saved_game.read, data)]
    for opening, what in _UNREADABLE.items():
        if re.match(opening, data[:4000], re.DOTALL):
            raise BadInput("file", f"{what}. {_READABLE}")
    text = wrapping.unwrapped(decode(data))
    if not hquestbuilder.is_one(text):
        return [partial(_one_thing, text, filename, owned)]
    entries, name = hquestbuilder.entries(text), PurePath(filename).stem
    return [
        partial(_one_of_several, entry, name, f"quest {number}, " * (len(entries) > 1))
        for number, entry in enumerate(entries, 1)
    ]


def _one_of_several(entry: dict[str, Any], name: str, place: str) -> Opened:
    """One that cannot be read is only unplayable, so that it does not keep the others out."""
    ruleset = games.ruleset("heroquest")
    try:
        quest, warnings = hquestbuilder.read(entry, name)
        problems = Opened.checked(ruleset, quest, *warnings).problems
    except BadInput as error:
        quest, problems = hquestbuilder.titled(entry, name), [error.problem]
    return Opened(ruleset, quest, [replace(each, where=place + each.where) for each in problems])


def _one_thing(text: str, filename: str, owned: Owned) -> AnyOpened:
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
        warband, warnings = roster.read(text, owned(games.ruleset("warcry")))
        return OpenedForce.checked(games.ruleset("warcry"), warband, *warnings)
    if wrapping.is_json(text):
        raise BadInput("file", f"it is JSON of an unknown kind. {_READABLE}")
    if not _TOML.search(text):
        raise BadInput("file", f"it is {_kind_of_text(text)}. {_READABLE}")
    table = reading.parse(text)
    ruleset = games.ruleset(_game_named_in(table))
    if ruleset.forces and any(slug(key) in ("kind", "fighters") for key in table):
        return OpenedForce.checked(ruleset, ruleset.forces.read(text))
    scenario = ruleset.scenarios.read(text)
    return Opened(ruleset, scenario, ruleset.scenarios.check(scenario), is_ours=True)


def _kind_of_text(text: str) -> str:
    lines = text[:10_000].strip().splitlines()[:5]
    for delimiter in ",;\t" if lines[1:] else "":
        widths = {len(row) for row in csv.reader(lines, delimiter=delimiter)}
        if len(widths) == 1 and widths.pop() > 2:
            return "a table of values (CSV)"
    return "plain text"


def _game_named_in(table: dict[str, Any]) -> str:
    game = reading.required(table, "game", " or ".join(f'game = "{g}"' for g in games.GAMES))
    game = game if isinstance(game, str) else ""
    if slug(game) not in games.GAMES:
        # Or the nearest to "Advanced HeroQuest" would be heroquest.
        meant = [each for each in games.GAMES if slug(game[:20]).startswith(each)]
        raise BadInput("game", unknown("game", game, meant or games.GAMES))
    return slug(game)
