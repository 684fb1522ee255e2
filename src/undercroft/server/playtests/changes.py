"""What an author did to a scenario between two playtests, in the editor's words."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from undercroft.core.document import Path, document_of, get
from undercroft.core.english import listed
from undercroft.core.ruleset import Ruleset
from undercroft.server.editor.outline import Outline

_MOST = 6


def between(ruleset: Ruleset, before: Any, after: Any) -> list[str]:
    if not ruleset.palette:
        return []
    old, new = (Outline(ruleset, document_of(each)) for each in (before, after))
    found = list(_table(old, new, ()))
    return found if len(found) <= _MOST else [*found[:_MOST], f"{len(found) - _MOST} more"]


def _keys(old: Any, new: Any) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _table(old: Outline, new: Outline, path: Path) -> Iterator[str]:
    for key in _keys(get(old.document, path), get(new.document, path)):
        inner = (*path, key)
        was, now = get(old.document, inner), get(new.document, inner)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _table(old, new, inner)
        elif isinstance(some := was or now, list) and not isinstance(some[0], str):
            yield from _entries(old, new, inner)
        else:
            yield f"Changed: {new.label(inner).text or key.capitalize()}"


def _entries(old: Outline, new: Outline, path: Path) -> Iterator[str]:
    was, now = get(old.document, path) or [], get(new.document, path) or []
    matcher = SequenceMatcher(None, list(map(repr, was)), list(map(repr, now)), autojunk=False)
    for verb, a, a_end, b, b_end in matcher.get_opcodes():
        if verb == "equal":
            continue
        gone = {n: old.title((*path, n)) for n in range(a, a_end)}
        for n in range(b, b_end):
            title = new.title((*path, n))
            same = next((k for k, words in gone.items() if words == title), None)
            if same is None or not isinstance(now[n], dict):
                yield f"Added: {title}"
                continue
            del gone[same]
            keys = _keys(was[same], now[n])
            values = [_value(new, (*path, n, key)) for key in keys]
            yield f"Changed: {title} ({listed(values)})"
        yield from (f"Removed: {title}" for title in gone.values())


def _value(outline: Outline, path: Path) -> str:
    label, value = outline.label(path), get(outline.document, path)
    number = value if type(value) is int else label.usual if value is None else ""
    return f"{label.text or path[-1]} {number if str(number).isdecimal() else ''}".strip()
