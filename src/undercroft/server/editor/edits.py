"""What the browser may ask for, and how each changes a document. Paths are dotted."""

import re
from collections.abc import Container
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec import inspect as types

from undercroft.core.files.document import Path, append, drop, get, put
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug
from undercroft.core.screen.palette import Spot
from undercroft.core.screen.scene import Point
from undercroft.server.editor.outline import Outline
from undercroft.server.editor.typed import (
    TypedDocument,
    gone,
    is_square,
    is_word,
    item_of,
    pairs_of,
    shapes,
    table_of,
)

MAX_SPOTS = 2_000  # of one stroke
_FURTHEST = 1_000

Dotted = Annotated[str, Meta(max_length=200)]  # which also bounds how deeply steps nest


class Edit(Struct, frozen=True, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Use(Edit, frozen=True):
    tool: str
    spots: Annotated[tuple[Spot, ...], Meta(max_length=MAX_SPOTS)] = ()


class Move(Edit, frozen=True):
    path: Dotted
    start: Point
    end: Point


class Turn(Edit, frozen=True):
    path: Dotted


class Remove(Edit, frozen=True):
    path: Dotted


class Pick(Edit, frozen=True):
    path: Dotted
    spot: Spot


class Set(Edit, frozen=True):
    path: Dotted
    value: str  # as typed; "" is the usual value


class Add(Edit, frozen=True):
    """An entry to a list, or a table that was absent. `value` is a word, a tag or a chief key."""

    path: Dotted
    value: str = ""


class Shift(Edit, frozen=True):
    """An entry changes places with the one before it."""

    path: Dotted


class Rekey(Edit, frozen=True):
    """One of an author's own keys, such as a row's rolls."""

    path: Dotted
    value: str


class Restore(Edit, frozen=True):
    text: str


Change = Use | Move | Turn | Remove | Pick | Set | Add | Shift | Rekey


def apply(outline: Outline, scenario: Any, edit: Change, board: int) -> Path:
    """Returns what was made, for the author to go on with."""
    palette, document = outline.palette, outline.document
    if isinstance(edit, Use):
        return _use(outline, scenario, edit)
    if not (path := outline.path(edit.path)):
        raise gone()
    kind = outline.kind(path)
    if outline.field(path) and outline.label(path).fixed:
        raise BadInput("", "That cannot be changed here.")
    match edit:
        case Move():
            _expect_spots(outline, Spot(edit.start, board), Spot(edit.end, board))
            palette.move(document, path, edit.start, edit.end)
        case Turn():
            palette.turn(document, path)
        case Remove() if pairs_of(outline.kind(path[:-1])):
            drop(document, path)
        case Remove():
            palette.remove(document, path)
        case Pick() if is_square(item_of(kind) or kind):
            _expect_spots(outline, edit.spot)
            palette.pick(document, path, edit.spot, several=bool(item_of(kind)))
        case Set() | Add() | Shift() | Rekey():
            if isinstance(edit, Shift) and path[:-1] == (palette.boards,):
                raise gone()
            return fill_in(outline, path, edit)
        case _:
            raise gone()
    return ()


def fill_in(typed: TypedDocument, path: Path, edit: Set | Add | Shift | Rekey) -> Path:
    """The edits that any form makes. Returns what was made."""
    holder = get(typed.document, path[:-1])
    match edit:
        case Set():
            _set(typed, path, edit.value)
        case Add():
            return _add(typed, path, edit.value)
        case Shift() if isinstance(n := path[-1], int) and n:
            holder[n - 1], holder[n] = holder[n], holder[n - 1]
        case Rekey() if pairs_of(typed.kind(path[:-1])):
            key = _free_key(edit.value, [each for each in holder if each != path[-1]])
            rekeyed = {key if old == path[-1] else old: value for old, value in holder.items()}
            put(typed.document, path[:-1], rekeyed)
        case _:
            raise gone()
    return ()


def _expect_spots(outline: Outline, *spots: Spot) -> None:
    for spot in spots:
        if spot.board < 1 or get(outline.document, outline.board(spot.board)) is None:
            raise BadInput("", "There is no such board.")
        if max(map(abs, spot.at)) > _FURTHEST:
            raise BadInput("", "That is off the board.")


def _use(outline: Outline, scenario: Any, edit: Use) -> Path:
    tool = next((each for each in outline.palette.tools(scenario) if each.id == edit.tool), None)
    if not tool:
        raise BadInput("", "There is no such tool.")
    if len(edit.spots) < max(len(tool.prompts), 1):
        raise BadInput("", "Say where on the map.")
    _expect_spots(outline, *edit.spots)
    return outline.palette.use(outline.document, tool.id, edit.spots)


def _set(typed: TypedDocument, path: Path, value: str) -> None:
    document, field = typed.document, typed.field(path)
    old = get(document, path)
    if value:
        put(document, path, value)
    elif field and not field.required:
        drop(document, path)
    elif isinstance(old, str):
        put(document, path, "")
    else:
        raise BadInput("", "That cannot be left empty.")
    typed.follow(path, old)


def _add(typed: TypedDocument, path: Path, value: str) -> Path:
    document, kind = typed.document, typed.kind(path)
    if pairs := pairs_of(kind):
        return _add_pair(typed, pairs, path, value)
    if not (item := item_of(kind)):
        put(document, path, typed.label(path).first or typed.blank(kind, path))
        typed.follow(path, None)
        return path
    if is_word(item):
        append(document, path, value)
        return ()
    if (table := table_of(item)) and table.tag_field:
        return _add_tagged(typed, item, path, value)
    made = append(document, path, typed.blank(item, path))
    return _begin(typed, (*made, value)) if value else made


def _add_pair(typed: TypedDocument, pairs: types.DictType, path: Path, key: str) -> Path:
    """A table needs no key of the author's, and is given a number."""
    given = get(typed.document, path) or {}
    if not key and (table := table_of(pairs.value_type)):
        keys = (f"{slug(table.cls.__name__)}-{number}" for number in count(1))
        key = next(each for each in keys if each not in given)
    made = (*path, _free_key(key, given))
    put(typed.document, path, {**given, made[-1]: typed.blank(pairs.value_type, made)})
    return made


def _free_key(text: str, taken: Container[str]) -> str:
    if not (key := slug(re.sub(r"\s*-\s*", "-", text.replace(".", " ")))[:120]):
        raise BadInput("", "That cannot be left empty.")
    if key in taken:
        raise BadInput("", f"It has {quoted(key)} already.")
    return key


def _add_tagged(typed: TypedDocument, kind: types.Type, path: Path, tag: str) -> Path:
    """Returns its first key, for the author to go on with."""
    if tag not in typed.tags(path):
        raise gone()
    made = append(typed.document, path, typed.blank(kind, path, tag))
    table = typed.table(made)
    given = get(typed.document, made)
    keys = [each.encode_name for each in table.fields] if table else []
    return (*made, *[key for key in keys if key in given][:1])


def _begin(typed: TypedDocument, verb: Path) -> Path:
    """Text and squares are left for the author to give."""
    kind, label = typed.kind(verb), typed.label(verb)
    if label.first is not None:
        put(typed.document, verb, label.first)
    elif label.choices and not label.suggests:
        put(typed.document, verb, next(iter(label.choices)))
    elif isinstance(shapes(kind)[0], types.BoolType):
        put(typed.document, verb, True)
    elif table_of(kind) or isinstance(shapes(kind)[0], types.LiteralType):
        put(typed.document, verb, typed.blank(kind, verb))
    return verb
