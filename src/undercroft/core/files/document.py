"""A scenario as plain tables and lists, so that an edit can name any part of it by a path."""

from contextlib import suppress
from typing import Any

import msgspec

from undercroft.core.files.reading import UNWRITTEN

Document = dict[str, Any]
Path = tuple[str | int, ...]


def document_of(scenario: Any) -> Document:
    document = msgspec.json.decode(msgspec.json.encode(scenario), type=Document)
    document.pop(UNWRITTEN, None)
    return document


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def path_of(text: str) -> Path:
    parts = text.split(".") if text else []
    return tuple(int(part) if part.isdecimal() and len(part) < 9 else part for part in parts)


def get(document: Any, path: Path) -> Any:
    """None if it is not there."""
    with suppress(LookupError, TypeError):
        for part in path:
            document = None if isinstance(document, str) else document[part]
        return document
    return None


def put(document: Document, path: Path, value: Any) -> None:
    get(document, path[:-1])[path[-1]] = value


def append(document: Document, path: Path, value: Any) -> Path:
    """To a list, which need not be there yet. Returns the new entry's path."""
    entries = get(document, path[:-1]).setdefault(path[-1], [])
    entries.append(value)
    return (*path, len(entries) - 1)


def drop(document: Document, path: Path) -> None:
    if get(document, path) is not None:
        del get(document, path[:-1])[path[-1]]
