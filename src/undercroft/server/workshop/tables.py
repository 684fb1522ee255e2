"""Going through an entry's plain table by its types."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from undercroft.core.files.problems import BadInput
from undercroft.server.editor.typed import item_of, marks, pairs_of, table_of

Change = Callable[[Any, types.Type], Any]  # None takes the value out

_COUNTED = re.compile(r"\s*(?:(\d{1,6})\s*[x\xd7]?\s+)?(.*?)\s*", re.DOTALL)
_MOST_COUNTED = 10_000


def struct_of(kind: types.Type, value: Any) -> types.StructType | None:
    """Of several, the one that the table's tag names."""
    first = table_of(kind) if isinstance(value, dict) else None
    return table_of(kind, value.get(first.tag_field)) if first and first.tag_field else first


def as_pairs(kind: types.Type) -> types.Type:
    """A text such as "2 rope, sword" is shown as a table of counts."""
    if not (said := marks(kind)).get("counted"):
        return kind
    key = types.Metadata(types.StrType(), extra={"sections": said["sections"]})
    return types.DictType(key, types.IntType(ge=1, le=_MOST_COUNTED))


def changed(value: Any, kind: types.Type, change: Change) -> Any:
    """With each part put through `change`, from the outside in.

    What loses a key that it needs is taken out in its turn.
    """
    if (value := change(value, kind)) is None:
        return None
    if table := struct_of(kind, value):
        fields = {each.encode_name: each for each in table.fields}
        parts = {
            k: changed(v, fields[k].type, change) if k in fields else v for k, v in value.items()
        }
        if any(part is None and fields[key].required for key, part in parts.items()):
            return None
        return {key: part for key, part in parts.items() if part is not None}
    if isinstance(value, dict) and (pairs := pairs_of(as_pairs(kind))):
        both = (
            (change(k, pairs.key_type), changed(v, pairs.value_type, change))
            for k, v in value.items()
        )
        return {key: part for key, part in both if key is not None and part is not None}
    if isinstance(value, list) and (item := item_of(kind)):
        return [part for each in value if (part := changed(each, item, change)) is not None]
    return value


def for_forms(value: Any, kind: types.Type) -> Any:
    """A table that is there by default is filled in, and a counted list is taken apart."""
    if table := struct_of(kind, value):
        usual = (each for each in table.fields if isinstance(each.default, Struct))
        return {each.encode_name: plain(each.default) for each in usual} | value
    if isinstance(value, str) and marks(kind).get("counted"):
        counts: dict[str, int] = {}
        for part in filter(None, map(_COUNTED.fullmatch, value.split(","))):
            if part[2] not in ("", "nothing"):
                counts[part[2]] = counts.get(part[2], 0) + int(part[1] or 1)
        return counts
    return value


def from_forms(value: Any, kind: types.Type) -> Any:
    if isinstance(value, dict) and marks(kind).get("counted"):
        if not all(
            str(n).isdecimal() and 0 < int(str(n)[:9]) <= _MOST_COUNTED for n in value.values()
        ):
            raise BadInput("", f"A count is a whole number from 1 to {_MOST_COUNTED:,}.")
        return ", ".join(f"{count} {id_}" for id_, count in value.items()) or "nothing"
    return value


def without_defaults(value: Any, kind: types.Type) -> Any:
    if table := struct_of(kind, value):
        usual = {
            f.encode_name: plain(f.default) for f in table.fields if isinstance(f.default, Struct)
        }
        return {k: v for k, v in value.items() if v is not None and v != usual.get(k)}
    return value


def plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def named_in(value: Any, kind: types.Type) -> list[tuple[str, tuple[str, ...]]]:
    """The ids in this text, each with the sections that it may be of."""
    said, found = marks(kind), []
    if not (isinstance(value, str) and value and (sections := tuple(said.get("sections", ())))):
        return []

    def note(id_: str, *others: str) -> str:
        found.append((id_, others or sections))
        return id_

    with suppress(BadInput):
        (said.get("within") or (lambda id_, _: note(id_)))(value, note)
    return found
