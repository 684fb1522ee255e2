"""What the browser may ask for, and how each changes a document. Paths are dotted."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec import inspect as types

from undercroft.core.files.document import Path, append, drop, get, path_of, put
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.core.screen.scene import Point
from undercroft.server.editor.outline import (
    Outline,
    gone,
    is_square,
    is_word,
    item_of,
    shapes,
    table_of,
)

MAX_SPOTS = 2_000  # of one stroke
_FURTHEST = 1_000

Dotted = Annotated[str, Meta(max_length=200)]  # which also bounds how deeply steps nest


class _Edit(Struct, frozen=True, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Use(_Edit, frozen=True):
    tool: str
    spots: Annotated[tuple[Spot, ...], Meta(max_length=MAX_SPOTS)] = ()


class Move(_Edit, frozen=True):
    path: Dotted
    start: Point
    end: Point


class Turn(_Edit, frozen=True):
    path: Dotted


class Remove(_Edit, frozen=True):
    path: Dotted


class Pick(_Edit, frozen=True):
    path: Dotted
    spot: Spot


class Set(_Edit, frozen=True):
    path: Dotted
    value: str  # as typed; "" is the usual value


class Add(_Edit, frozen=True):
    """An entry to a list, or a table that was absent. `value` is a word, a tag or a chief key."""

    path: Dotted
    value: str = ""


class Shift(_Edit, frozen=True):
    """An entry changes places with the one before it."""

    path: Dotted


class Restore(_Edit, frozen=True):
    text: str


Change = Use | Move | Turn | Remove | Pick | Set | Add | Shift


def apply(outline: Outline, scenario: Any, edit: Change, board: int) -> Path:
    """Returns what was made, for the author to go on with."""
    palette, document = outline.palette, outline.document
    if isinstance(edit, Use):
        return _use(outline, scenario, edit)
    if not (path := path_of(edit.path)):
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
        case Remove():
            palette.remove(document, path)
        case Pick() if is_square(item_of(kind) or kind):
            _expect_spots(outline, edit.spot)
            palette.pick(document, path, edit.spot, several=bool(item_of(kind)))
        case Set():
            _set(outline, path, edit.value)
        case Add():
            return _add(outline, path, edit.value)
        case Shift() if isinstance(n := path[-1], int) and n and path[:-1] != (palette.boards,):
            entries = get(document, path[:-1])
            entries[n - 1], entries[n] = entries[n], entries[n - 1]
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


def _set(outline: Outline, path: Path, value: str) -> None:
    document, field = outline.document, outline.field(path)
    old = get(document, path)
    if value:
        put(document, path, value)
    elif field and not field.required:
        drop(document, path)
    elif isinstance(old, str):
        put(document, path, "")
    else:
        raise BadInput("", "That cannot be left empty.")
    outline.palette.follow(document, path, old)


def _add(outline: Outline, path: Path, value: str) -> Path:
    document, kind = outline.document, outline.kind(path)
    if not (item := item_of(kind)):
        put(document, path, outline.blank(kind, path))
        return path
    if is_word(item):
        append(document, path, value)
        return ()
    if (table := table_of(item)) and table.tag_field:
        return _add_tagged(outline, item, path, value)
    made = append(document, path, outline.blank(item, path))
    return _begin(outline, (*made, value)) if value else made


def _add_tagged(outline: Outline, kind: types.Type, path: Path, tag: str) -> Path:
    """Returns its first key, for the author to go on with."""
    if tag not in outline.tags(path):
        raise gone()
    made = append(outline.document, path, outline.blank(kind, path, tag))
    table = outline.table(made)
    given = get(outline.document, made)
    keys = [each.encode_name for each in table.fields] if table else []
    return (*made, *[key for key in keys if key in given][:1])


def _begin(outline: Outline, verb: Path) -> Path:
    """Text and squares are left for the author to give."""
    kind, label = outline.kind(verb), outline.label(verb)
    if label.first is not None:
        put(outline.document, verb, label.first)
    elif label.choices and not label.suggests:
        put(outline.document, verb, next(iter(label.choices)))
    elif isinstance(shapes(kind)[0], types.BoolType):
        put(outline.document, verb, True)
    elif table_of(kind) or isinstance(shapes(kind)[0], types.LiteralType):
        put(outline.document, verb, outline.blank(kind, verb))
    return verb
