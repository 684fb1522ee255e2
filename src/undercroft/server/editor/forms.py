"""The side panel's forms, made from the scenario's types and the game's labels."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import NODEFAULT
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.files.document import Path, dotted, get, path_of
from undercroft.core.screen.palette import Label, Section
from undercroft.server.editor.outline import Outline, is_square, is_word, item_of, shapes, table_of

Control = Literal[
    "text", "number", "check", "select", "square", "squares", "numbers", "words",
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


class Forms:
    def __init__(self, outline: Outline, touched: Collection[str] = ()) -> None:
        """`touched`: the paths of fields that stay where they are, though they are emptied."""
        self._outline, self._touched = outline, touched
        self._document, self._palette = outline.document, outline.palette

    def section(self, section: Section, board: int) -> Field:
        form, prefix = Field("table", "", Label(section.label)), self._outline.board(board)
        paths = [(*prefix, *path_of(key)) for key in section.board_keys]
        paths += map(path_of, section.keys)
        if section is self._palette.sections[0]:
            paths += self._unclaimed(())
        for path in paths:
            self._place(form, path, self._outline.label(path))
        return form

    def _unclaimed(self, path: Path) -> Iterator[Path]:
        claimed = [path_of(k) for s in self._palette.sections for k in (*s.keys, *s.board_keys)]
        table = self._outline.table(path)
        for each in table.fields if table else ():
            if (key := (*path, each.encode_name)) in claimed:
                continue
            is_split = any(other[: len(key)] == key for other in claimed)
            yield from self._unclaimed(key) if is_split else [key]

    def entry(self, path: Path) -> Field:
        label = Label(self._outline.sentence(path))
        if table_of(self._outline.kind(path)):
            return self._table(Field("card", dotted(path), label), path)
        only = self._field(
            path, self._palette.label(self._document, "", "at", {}) or Label("Place")
        )
        return Field("card", dotted(path), label, parts=[only])

    def link(self, path: Path) -> Field:
        readings = self._palette.readings(self._document, path)
        label = Label(self._outline.sentence(path))
        return Field("link", dotted(path), label, parts=list(map(self.link, readings)))

    def _is_given(self, path: Path) -> bool:
        return get(self._document, path) not in (None, []) or dotted(path) in self._touched

    def _table(self, form: Field, path: Path) -> Field:
        table = self._outline.table(path)
        assert table
        verbs = self._palette.verbs(table.cls.__name__)
        spoken = {key for verb, keys in verbs.items() for key in (verb, *keys)}
        meant = [k for v, keys in verbs.items() if self._is_given((*path, v)) for k in (v, *keys)]
        meant += [each.encode_name for each in table.fields if table.tag and each.required]
        # Lists of tables are long, and would push the other keys out of sight.
        nests = [
            f.encode_name for f in table.fields if table_of(item_of(f.type) or types.AnyType())
        ]
        keys = dict.fromkeys([*meant, *(each.encode_name for each in table.fields)])
        for key in sorted(keys, key=nests.__contains__):
            if key in meant or key not in spoken or self._is_given((*path, key)):
                self._place(form, (*path, key), self._outline.label((*path, key)))
        return form

    def _place(self, form: Field, path: Path, label: Label) -> None:
        if label.fixed or (label.idle and not self._is_given(path)):
            return
        # A field that is being filled in must not jump out of its fold.
        about = self._outline.field(path)
        is_usual = (
            (about and about.required) or dotted(path) in self._touched or not self._is_given(path)
        )
        (form.more if label.more and is_usual else form.parts).append(self._field(path, label))

    def _field(self, path: Path, label: Label) -> Field:
        kind, value = self._outline.kind(path), get(self._document, path)
        about = self._outline.field(path)
        form = Field("kept", dotted(path), label, value, not about or about.required)
        if value is None and about and about.default is not NODEFAULT:
            form.value = about.default
        simple = [each for each in shapes(kind) if not table_of(each)]
        if item := item_of(kind):
            return self._list(form, path, item)
        form.grows = bool(simple and table_of(kind))
        if isinstance(value, dict) and table_of(kind):
            form.control = "table"
            return self._table(form, path)
        if not simple:
            form.control = "absent"
        elif is_square(kind):
            form.control = "square"
        else:
            _choose_control(form, simple, len(shapes(kind)) < len(getattr(kind, "types", ())))
        return form

    def _list(self, form: Field, path: Path, item: types.Type) -> Field:
        paths = [(*path, n) for n in range(len(form.value or ()))]
        if is_square(item) or is_word(item):
            form.control = "squares" if is_square(item) else "words"
        elif self._outline.entry(path) in ((), self._outline.board(self._outline.board_of(path))):
            form.control, form.parts = "links", list(map(self.link, paths))
        else:
            form.control, form.parts = "cards", list(map(self.entry, paths))
        if (table := table_of(item)) and table.tag_field:
            form.verbs = dict(self._outline.tags(path))
        elif table:
            name = table.cls.__name__
            unborn = (*path, len(paths))
            labels = {v: self._outline.label((*unborn, v), name) for v in self._palette.verbs(name)}
            form.verbs = {verb: label.text for verb, label in labels.items()}
        return form


def _choose_control(form: Field, kinds: list[types.Type], optional: bool) -> None:
    label = form.label
    words = [str(w) for each in kinds if isinstance(each, types.LiteralType) for w in each.values]
    unlabelled = {
        w: w.replace("-", " ").capitalize() for w in words if w and w not in label.choices
    }
    choices = {**label.choices, **unlabelled}
    match [each for each in kinds if not isinstance(each, types.LiteralType)]:
        case []:
            form.control, form.required = "select", not optional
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
        case [types.TupleType()] if form.value:
            form.control = "numbers"
    if form.control == "select" and form.value not in (None, "") and str(form.value) not in choices:
        choices = {**choices, str(form.value): str(form.value)}
    form.label = replace(label, choices=choices)
