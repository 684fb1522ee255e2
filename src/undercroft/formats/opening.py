"""Any file that we read, told apart by what is in it and not by its name."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from undercroft import games
from undercroft.core import reading
from undercroft.core.problems import BadInput, Problem
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import decode, slug, unknown
from undercroft.formats import heroscribe, markup

MAX_BYTES = 5 * 1024 * 1024

_READABLE = "Undercroft reads its own quests (TOML) and HeroScribe's (XML)"


@dataclass(frozen=True)
class Opened:
    ruleset: Ruleset
    scenario: Any
    problems: list[Problem]

    @property
    def playable(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)


def open_path(path: Path | str) -> Opened:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput("file", f"it cannot be read ({error.strerror})") from None
    return open_bytes(data, Path(path).name)


def open_bytes(data: bytes, filename: str) -> Opened:
    """The file's name serves only as the title of a quest that has none."""
    if len(data) > MAX_BYTES:
        raise BadInput("file", "it is too large; the limit is 5 MB")
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise BadInput("file", f"it is an archive; unpack it first. {_READABLE}")
    text = decode(data, markup.declared_encoding(data))
    first = text.lstrip()[:1]
    if not first:
        raise BadInput("file", "it is empty")
    if first == "<":
        quest, warnings = heroscribe.read(text, PurePath(filename).stem)
        return _checked(games.ruleset("heroquest"), quest, warnings)
    if re.match(r"\s*(\{|%PDF)", text):
        raise BadInput("file", f"it is of an unknown kind. {_READABLE}")
    ruleset = games.ruleset(_game_named_in(text))
    return _checked(ruleset, ruleset.scenarios.read(text), [])


def _game_named_in(text: str) -> str:
    game = reading.lookup(reading.parse(text), "game")
    if not isinstance(game, str):
        lines = " or ".join(f'game = "{each}"' for each in games.GAMES)
        raise BadInput("game", f"this key is missing; put {lines} at the top")
    if slug(game) not in games.GAMES:
        raise BadInput("game", unknown("game", game, games.GAMES))
    return slug(game)


def _checked(ruleset: Ruleset, scenario: Any, warnings: list[Problem]) -> Opened:
    return Opened(ruleset, scenario, [*warnings, *ruleset.scenarios.check(scenario)])
