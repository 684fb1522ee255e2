"""The types of a scenario's parts, by path: what the forms are made from and edits are held to."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.palette import Label, PackPalette, Palette

_info = cache(types.type_info)


def shapes(kind: types.Type) -> list[types.Type]:
    """What it may be, other than absent."""
    every = kind.types if isinstance(kind, types.UnionType) else (kind,)
    plain = (each.type if isinstance(each, types.Metadata) else each for each in every)
    return [each for each in plain if not isinstance(each, types.NoneType)]


def table_of(kind: types.Type, tag: object = None) -> types.StructType | None:
    """Of several, the one with that tag."""
    tables = [each for each in shapes(kind) if isinstance(each, types.StructType)]
    return next((each for each in tables if each.tag == tag), tables[0] if tables else None)


def item_of(kind: types.Type) -> types.Type | None:
    """Of a list."""
    return kind.item_type if isinstance(kind, types.VarTupleType | types.ListType) else None


def is_word(kind: types.Type) -> bool:
    return isinstance(shapes(kind)[0], types.StrType)


def _sections(kind: types.Type) -> tuple[str, ...]:
    """Of the packs, if it or each of its entries is an id."""
    kind = item_of(kind) or kind
    every = kind.types if isinstance(kind, types.UnionType) else (kind,)
    marks = (each.extra or {} for each in every if isinstance(each, types.Metadata))
    return next((mark["sections"] for mark in marks if "sections" in mark), ())


def is_square(kind: types.Type) -> bool:
    match shapes(kind):
        case [types.TupleType(item_types=(types.IntType(), types.IntType()))]:
            return True
    return False


def gone() -> BadInput:
    return BadInput("", "That is no longer there.")


class Outline:
    def __init__(self, ruleset: Ruleset, document: Document, packs: Mapping[str, str] = {}) -> None:
        """`packs` are the names of those that the scenario could be given, by id."""
        assert ruleset.palette
        self.palette: Palette = ruleset.palette
        self.document, self._packs = document, packs
        self._root = _info(ruleset.types.scenario)

    def kind(self, path: Path) -> types.Type:
        """Raises BadInput unless what holds it is there."""
        if not path:
            return self._root
        holder, last = self.kind(path[:-1]), path[-1]
        if isinstance(last, str):
            if field := self.field(path):
                return field.type
        elif get(self.document, path) is not None:
            if item := item_of(holder):
                return item
            if isinstance(shape := shapes(holder)[0], types.TupleType):
                return shape.item_types[last]
        raise gone()

    def table(self, path: Path) -> types.StructType | None:
        """If it is one."""
        kind, value = self.kind(path), get(self.document, path)
        first = table_of(kind)
        if first and first.tag_field and isinstance(value, dict):
            return table_of(kind, value.get(first.tag_field))
        return first

    def field(self, path: Path) -> types.Field | None:
        table = self.table(path[:-1]) if isinstance(path[-1], str) else None
        if not table or not isinstance(get(self.document, path[:-1]), dict):
            return None
        return next((each for each in table.fields if each.encode_name == path[-1]), None)

    def name(self, path: Path) -> str:
        """Of its type, if it is a table."""
        table = self.table(path)
        return table.cls.__name__ if table else ""

    def label(self, path: Path, kind: str = "") -> Label:
        """With `kind`, of a key in a table that is not there yet."""
        key, table = str(path[-1]), get(self.document, path[:-1]) or {}
        known = self.palette.label(self.document, kind or self.name(path[:-1]), key, table)
        label = known or Label(key.replace("_", " ").capitalize())
        field = None if kind else self.field(path)
        if field and not label.choices and (sections := _sections(field.type)):
            return replace(label, choices=self._choices(sections))
        if path == ("packs",):
            return replace(label, choices=self._packs, idle=not self._packs)
        return label

    def tags(self, path: Path) -> Mapping[str, str]:
        return self.palette.tags(path) if isinstance(self.palette, PackPalette) else {}

    def _choices(self, sections: tuple[str, ...]) -> Mapping[str, str]:
        if sections and isinstance(self.palette, PackPalette):
            return self.palette.choices(self.document, sections)
        return {}

    def sentence(self, path: Path) -> str:
        return self.palette.sentence(self.document, self.name(path), path)

    def title(self, path: Path) -> str:
        """Its sentence, without the details that a second line gives."""
        return self.sentence(path).partition("\n")[0]

    def board(self, number: int) -> Path:
        return (self.palette.boards, number - 2) if number > 1 else ()

    def board_of(self, path: Path) -> int:
        """0 if its path does not say."""
        match path:
            case (self.palette.boards, int(index), *_):
                return index + 2
        return 0

    def entry(self, path: Path) -> Path:
        """What has a form of its own and holds this: an entry of the scenario's or a board's."""
        ends = [n + 1 for n, part in enumerate(path) if isinstance(part, int)]
        if self.board_of(path) and len(ends) > 1:  # the first number is the board's
            del ends[0]
        found = path[: ends[0]] if ends else ()
        return found if isinstance(get(self.document, found), dict | list) else ()

    def named_by(self, where: str) -> Path:
        """As much of a problem's place as is a path."""
        path: list[str | int] = []
        for key, numbers in re.findall(r"([\w-]+)((?: #\d{1,6})*)", where):
            path += [key.rstrip("_"), *(int(n) - 1 for n in re.findall(r"\d+", numbers))]
        while path:
            try:
                self.kind(tuple(path))
                break
            except BadInput:
                path.pop()
        return tuple(path)

    def blank(self, kind: types.Type, path: Path, tag: str = "") -> Any:
        """The least that is a value of this type, or of the one among them with this tag."""
        if table := table_of(kind, tag):
            given = self.palette.fresh(self.document, tag or table.cls.__name__, path)
            given = {table.tag_field: table.tag, **given} if table.tag_field else given
            needed = (f for f in table.fields if f.required and f.encode_name not in given)
            return given | {
                f.encode_name: self.blank(f.type, (*path, f.encode_name)) for f in needed
            }
        match shapes(kind)[0]:
            case types.TupleType(item_types=items):
                return [self.blank(each, path) for each in items]
            case types.LiteralType(values=values):
                return values[0]
            case types.IntType(ge=least):
                return max(least or 0, 0)
            case types.FloatType():
                return 0
            case types.BoolType():
                return False
            case types.StrType():
                return next(iter(self._choices(_sections(kind))), "")
        return []
