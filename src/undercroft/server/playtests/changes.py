"""What an author did to a scenario between two playtests, in the editor's words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import dist
from typing import Any

from undercroft.core.files.document import Path, document_of, get
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import listed
from undercroft.server.editor.outline import Outline

_MOST = 6
_PLACE = ("at", "area", "a", "b", "squares")  # the keys that say where an entry is
_IDENTITY = ("kind", "id", "when")  # and those that say what it is


@dataclass
class _Entry:
    """Of one of the scenario's lists, on any board."""

    outline: Outline = field(compare=False)
    path: Path = field(compare=False)
    list_name: str
    board: int
    place: dict[str, Any]
    rest: dict[str, Any]

    @property
    def title(self) -> str:
        return self.outline.title(self.path)

    @property
    def numbers(self) -> list[float]:
        return _numbers(self.place)

    @property
    def sides(self) -> list[float]:
        """Of a rectangle; else none."""
        if len(corners := self.place.get("area", ())) != 4:
            return []
        return sorted(round(corners[n + 2] - corners[n], 6) for n in (0, 1))


def between(ruleset: Ruleset, before: Any, after: Any) -> list[str]:
    if not ruleset.palette:
        return []
    old, new = (Outline(ruleset, document_of(each)) for each in (before, after))
    found = [*_settings(old, new, ()), *_edits(list(_entries(old, ())), list(_entries(new, ())))]
    return found if len(found) <= _MOST else [*found[:_MOST], f"{len(found) - _MOST} more"]


def _keys(old: Any, new: Any) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _has_entries(value: Any) -> bool:
    return isinstance(value, list) and not all(isinstance(each, str) for each in value)


def _settings(old: Outline, new: Outline, path: Path) -> Iterator[str]:
    """All that is not an entry."""
    for key in _keys(get(old.document, path), get(new.document, path)):
        inner = (*path, key)
        was, now = get(old.document, inner), get(new.document, inner)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _settings(old, new, inner)
        elif key == new.palette.boards:
            counts = len(was or ()), len(now or ())
            for n in range(min(counts)):
                yield from _settings(old, new, (*inner, n))
            verb, longer = ("Removed", old) if counts[0] > counts[1] else ("Added", new)
            yield from (f"{verb}: {longer.title((*inner, n))}" for n in range(*sorted(counts)))
        elif not _has_entries(was or now):
            yield f"Changed: {new.label(inner).text or key.capitalize()}"


def _entries(outline: Outline, path: Path) -> Iterator[_Entry]:
    for key, value in get(outline.document, path).items():
        if isinstance(value, dict):
            yield from _entries(outline, (*path, key))
        for n, each in enumerate(value if _has_entries(value) else ()):
            inner, table = (*path, key, n), each if isinstance(each, dict) else {"area": each}
            if key == outline.palette.boards:
                yield from _entries(outline, inner)
                continue
            place = {name: table[name] for name in _PLACE if name in table}
            rest = {name: table[name] for name in table if name not in place}
            yield _Entry(outline, inner, key, outline.board_of(inner) or 1, place, rest)


def _edits(gone: list[_Entry], come: list[_Entry]) -> Iterator[str]:
    for entry in list(come):
        if entry in gone:
            gone.remove(entry)
            come.remove(entry)
    pairs = [pair for pair in product(gone, come) if _may_be_one(*pair)]
    for was, now in sorted(pairs, key=lambda pair: _unlikeness(*pair)):
        if was in gone and now in come:
            gone.remove(was)
            come.remove(now)
            yield _edit(was, now)
    yield from (f"Added: {entry.title}" for entry in come)
    yield from (f"Removed: {entry.title}" for entry in gone)


def _may_be_one(was: _Entry, now: _Entry) -> bool:
    if was.list_name != now.list_name or set(_IDENTITY) & set(_keys(was.rest, now.rest)):
        return False
    if was.sides != now.sides:  # resized, if two edges have stayed
        return sum(a == b for a, b in zip(was.numbers, now.numbers, strict=False)) >= 2
    if was.rest == now.rest or (was.place and was.place == now.place):
        return True
    # Changed, and not known by its place: it must have a kind or a name to be known by.
    is_named = any(was.rest.get(key) for key in ("kind", "id", "name", "letter"))
    is_renamed = {"name", "letter"} & set(_keys(was.rest, now.rest))
    return (is_named and not is_renamed) or was.title == now.title


def _unlikeness(was: _Entry, now: _Entry) -> tuple[float, ...]:
    far = dist(was.numbers[:2], now.numbers[:2]) if was.numbers and now.numbers else 0
    changes = len(_keys(was.rest, now.rest))
    return bool(changes) + (was.place != now.place), was.board != now.board, changes, far


def _edit(was: _Entry, now: _Entry) -> str:
    values = [_value(now.outline, (*now.path, key)) for key in _keys(was.rest, now.rest)]
    verb, details = "Changed", [str(listed(values))] if values else []
    moved = _keys(was.place, now.place)
    start = _numbers([was.place.get(key, ()) for key in moved]) or was.numbers
    if was.sides != now.sides:
        verb, details = "Resized", [f"was {was.title.lower()}", *details]
    elif start and (moved or was.board != now.board):
        boards = f" on board {was.board} to board {now.board}" * (was.board != now.board)
        verb, details = "Moved", [f"from [{start[0]:g}, {start[1]:g}]{boards}", *details]
    return f"{verb}: {now.title}" + f" ({'; '.join(details)})" * bool(details)


def _numbers(place: Any) -> list[float]:
    """Its coordinates, however they are nested."""
    if isinstance(place, dict):
        place = [value for key, value in place.items() if key != "board"]
    is_many = isinstance(place, list | tuple)
    return [number for each in place for number in _numbers(each)] if is_many else [place]


def _value(outline: Outline, path: Path) -> str:
    label, value = outline.label(path), get(outline.document, path)
    number = value if type(value) is int else label.usual if value is None else ""
    return f"{label.text or path[-1]} {number if str(number).isdecimal() else ''}".strip()
