"""The JSON of a file, as plain sheets: one for each quest."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import composed, quoted, tidy
from undercroft.formats import objects
from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import BOARD
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.scenario.schema import XY

MAX_QUESTS = 50
MAX_SQUARES = 2_000  # keys of one map, on the board or not
MAX_CHARACTERS = 200_000  # of one text
MAX_ID = 60

_INDEX = re.compile(r'\s*\[\s*\[\s*(?:\]|"[^"\n]*"\s*(?:,|\](?!\])|\Z))')
_QUEST = re.compile(r'"(?:wanderingMonster"\s*:|map"\s*:\s*\{)', re.IGNORECASE)
_KEY = re.compile(r"([A-Z])0?([0-9]{1,2})")
_WIDE_ESCAPES = re.compile(r"(?:%u[0-9A-Fa-f]{4})++")
_PERCENT_SIGN = re.compile(r"(?<=[0-9])(?<!%[0-9A-Fa-f][0-9])%(?=[a-f]{2})")  # "50%effective"


@dataclass(frozen=True)
class Sheet:
    title: str
    narrative: str
    notes: str
    wandering: str
    squares: dict[XY, dict[str, str]]  # each layer's id, in lower case; in reading order
    strays: list[Icon]  # off the board


def is_one(text: str) -> bool:
    return bool(_INDEX.match(text) or (re.match(r"\s*+\[?\s*+\{", text) and _QUEST.search(text)))


def entries(text: str) -> list[dict[str, Any]]:
    """The quests, with their keys in lower case."""
    given = objects.parse(text)
    items = given if isinstance(given, list) else [given]
    quests = items[1:] if items and isinstance(items[0], list) else items
    if not quests:
        raise BadInput("file", "it holds no quest")
    if len(quests) > MAX_QUESTS:
        raise BadInput("file", f"it holds {len(quests):,} quests; the limit is {MAX_QUESTS}")
    return [objects.fields(quest, f"quest {number}") for number, quest in enumerate(quests, 1)]


def text_at(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key.lower())
    if isinstance(value, list | dict):
        raise BadInput(key, "expected text in quotes")
    text = "" if value is None else str(value)
    # No character takes more than twelve to encode, so a longer text need not be decoded.
    if len(text) > 12 * MAX_CHARACTERS or len(text := _unescaped(text)) > MAX_CHARACTERS:
        raise BadInput(key, f"it is too long; the limit is {MAX_CHARACTERS:,} characters")
    return composed(tidy(text))


def _unescaped(text: str) -> str:
    """As JavaScript's encodeURIComponent writes it (%C3%A9), or its escape (%E9 and %u2019)."""
    text = _PERCENT_SIGN.sub("%25", text)
    text = _WIDE_ESCAPES.sub(
        lambda run: bytes.fromhex(run[0].replace("%u", "")).decode("utf-16-be", "replace"), text
    )
    try:
        return unquote(text, errors="strict")
    except UnicodeError:
        return unquote(text, "cp1252")


def sheet(entry: dict[str, Any], report: Report) -> Sheet:
    if "map" not in entry:
        raise BadInput("map", "this key is missing")
    given = objects.fields(entry["map"], "map")
    if len(given) > MAX_SQUARES:
        raise BadInput("map", f"it has {len(given):,} squares; the limit is {MAX_SQUARES:,}")
    squares, strays = {}, list[Icon]()
    for key, value in given.items():
        where = f"map, {quoted(key.upper(), 10)}"
        layers = {name: id_ for name, id_ in objects.fields(value or {}, where).items() if id_}
        if not all(isinstance(id_, str) for id_ in layers.values()):
            raise BadInput(where, "expected text in quotes for each layer")
        if at := square(key):
            squares[at] = {name: id_.strip().lower()[:MAX_ID] for name, id_ in layers.items()}
        elif found := _KEY.fullmatch(key.strip().upper()):
            at = int(found[2]) - 1, ord(found[1]) - ord("A")
            strays += (
                Icon.of(id_, at, "north", where)
                for name, id_ in layers.items()
                if id_ != "rock" and name != "homebrew"
            )
        elif layers:
            report.warn(where, LOST)
    title, narrative, notes, wandering = (
        text_at(entry, key) for key in ("title", "narrative", "notes", "wanderingMonster")
    )
    in_order = dict(sorted(squares.items(), key=lambda item: item[0][::-1]))
    return Sheet(title, narrative, notes, wandering, in_order, strays)


def square(key: str) -> XY | None:
    """A row's letter and a column's number: J4 is (3, 9)."""
    if not (found := _KEY.fullmatch(key.strip().upper())):
        return None
    x, y = int(found[2]) - 1, ord(found[1]) - ord("A")
    return (x, y) if BOARD.grid.holds(x, y) else None


def key_of(at: XY) -> str:
    return f"{chr(ord('A') + at[1])}{at[0] + 1}"
