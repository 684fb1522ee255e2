"""The fields of a form, made from a document's types and labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import NODEFAULT
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.files.document import Path, dotted, get
from undercroft.core.screen.palette import Label
from undercroft.server.editor.typed import (
    TypedDocument,
    in_words,
    is_optional,
    is_square,
    is_word,
    item_of,
    pairs_of,
    shapes,
    table_of,
    words_of,
)

Control = Literal[
    "text", "number", "check", "select", "square", "squares", "numbers", "words", "pairs",
    "table", "absent", "cards", "card", "links", "link", "kept",
]  # fmt: skip
_YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass
class Field:
    control: Control
    path: str
    label: Label
    value: Any = None
    required: bool = False
    limits: tuple[int | None, int | None] = (None, None)
    parts: list["Field"] = field(default_factory=list)
    more: list["Field"] = field(default_factory=list)  # folded away
    verbs: dict[str, str] = field(default_factory=dict)  # what may be added to a list of steps
    grows: bool = False  # a word that may become a table
    removable: bool = False  # a table or a pair of numbers that need not be there
    faults: Sequence[str] = ()


class Fields:
    def __init__(self, typed: TypedDocument, touched: Collection[str] = ()) -> None:
        """`touched`: the paths of fields that stay where they are, though they are emptied."""
        self._typed, self._document, self._touched = typed, typed.document, touched

    def entry(self, path: Path) -> Field:
        """One of a list."""
        form = Field("card", dotted(path), Label(self._typed.sentence(path)))
        if table_of(self._typed.kind(path)):
            return self._table(form, path)
        form.parts = [self._field(path, replace(self._typed.label(path), text=""))]
        return form

    def _is_given(self, path: Path) -> bool:
        return get(self._document, path) not in (None, [], {}) or dotted(path) in self._touched

    def _table(self, form: Field, path: Path) -> Field:
        table = self._typed.table(path)
        assert table
        verbs = self._typed.verbs(table)
        spoken = {key for verb, keys in verbs.items() for key in (verb, *keys)}
        meant = [k for v, keys in verbs.items() if self._is_given((*path, v)) for k in (v, *keys)]
        meant += [each.encode_name for each in table.fields if table.tag and each.required]
        # Lists of tables are long, and would push the other keys out of sight.
        nests = [each.encode_name for each in table.fields if _holds_tables(each.type)]
        keys = dict.fromkeys([*meant, *(each.encode_name for each in table.fields)])
        for key in sorted(keys, key=nests.__contains__):
            if key in meant or key not in spoken or self._is_given((*path, key)):
                self._place(form, (*path, key), self._typed.label((*path, key)))
        return form

    def _place(self, form: Field, path: Path, label: Label) -> None:
        if label.fixed or (label.idle and not self._is_given(path)):
            return
        # A field that is being filled in must not jump out of its fold.
        about = self._typed.field(path)
        is_usual = (
            (about and about.required) or dotted(path) in self._touched or not self._is_given(path)
        )
        (form.more if label.more and is_usual else form.parts).append(self._field(path, label))

    def _field(self, path: Path, label: Label) -> Field:
        kind, value = self._typed.kind(path), get(self._document, path)
        about = self._typed.field(path)
        form = Field("kept", dotted(path), label, value, not about or about.required)
        if value is None and about and about.default is not NODEFAULT:
            form.value = about.default
        simple = [each for each in shapes(kind) if not table_of(each)]
        if item := item_of(kind):
            return self._list(form, path, item)
        if pairs := pairs_of(kind):
            return self._pairs(form, path, pairs)
        form.grows = bool(simple and table_of(kind))
        if isinstance(value, dict) and table_of(kind):
            form.control = "table"
            return self._table(form, path)
        if not simple:
            form.control = "absent"
        elif is_square(kind):
            form.control = "square"
        else:
            _choose_control(form, simple, is_optional(kind))
        return form

    def _list(self, form: Field, path: Path, item: types.Type) -> Field:
        paths = [(*path, n) for n in range(len(form.value or ()))]
        if is_square(item) or is_word(item):
            form.control = "squares" if is_square(item) else "words"
            form.label = replace(form.label, choices=_choices(form.label, words_of(item)))
        else:
            self._entries(form, path, paths)
        if (table := table_of(item)) and table.tag_field:
            form.verbs = dict(self._typed.tags(path))
        elif table:
            name, unborn = table.cls.__name__, (*path, len(paths))
            labels = {v: self._typed.label((*unborn, v), name) for v in self._typed.verbs(table)}
            form.verbs = {verb: label.text for verb, label in labels.items()}
        return form

    def _entries(self, form: Field, path: Path, paths: Sequence[Path]) -> None:
        form.control, form.parts = "cards", list(map(self.entry, paths))

    def _pairs(self, form: Field, path: Path, pairs: types.DictType) -> Field:
        """Keys are picked from its label's choices if it has any, and else typed."""
        given = form.value or {}
        if table_of(pairs.value_type):
            form.control, form.parts = "cards", [self.entry((*path, key)) for key in given]
            return form
        choices = _choices(form.label, words_of(pairs.key_type))
        form.control, form.label = "pairs", replace(form.label, choices=choices)
        form.verbs = {key: words for key, words in choices.items() if key not in given}
        for key in given:
            label = replace(self._typed.label((*path, key)), text=choices.get(key, key))
            form.parts.append(self._field((*path, key), label))
        return form


def _holds_tables(kind: types.Type) -> bool:
    pairs = pairs_of(kind)
    return bool(table_of(pairs.value_type if pairs else item_of(kind) or types.AnyType()))


def _choices(label: Label, words: Sequence[str]) -> Mapping[str, str]:
    return {**label.choices, **{w: in_words(w) for w in words if w and w not in label.choices}}


def _choose_control(form: Field, kinds: list[types.Type], optional: bool) -> None:
    label = form.label
    words = [word for each in kinds for word in words_of(each)]
    choices = _choices(label, words)
    match [each for each in kinds if not isinstance(each, types.LiteralType)]:
        case []:
            form.control, form.required = "select", not optional and "" not in words
        case [types.BoolType()] if optional:
            form.control, choices = "select", _YES_OR_NO
            form.value = {True: "true", False: "false"}.get(form.value)
        case [types.BoolType()]:
            form.control = "check"
        case [types.IntType(ge=least, le=most)] if not words:
            form.control, form.limits = "number", (least, most)
        case [types.StrType()] if choices and not label.suggests:
            form.control = "select"
        case [types.StrType() | types.IntType() | types.FloatType()]:
            form.control = "text"
        case [types.TupleType(item_types=(types.IntType(ge=least, le=most), *_))] if form.value:
            form.control, form.limits = "numbers", (least, most)
        case [types.TupleType()]:
            form.control = "numbers" if form.value else "absent"
    if form.control == "select" and form.value not in (None, "") and str(form.value) not in choices:
        choices = {**choices, str(form.value): str(form.value)}
    form.label = replace(label, choices=choices)
