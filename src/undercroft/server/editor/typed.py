"""The types of a document's parts, by path: what forms are made from and edits are held to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.files.document import Document, Path, get, path_of
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Label


def _within(kind: types.Type) -> Iterator[types.Type]:
    """Itself, and all that its notes and its unions wrap."""
    yield kind
    if isinstance(kind, types.Metadata):
        yield from _within(kind.type)
    elif isinstance(kind, types.UnionType):
        for each in kind.types:
            yield from _within(each)


def shapes(kind: types.Type) -> list[types.Type]:
    """What it may be, other than absent."""
    wrappers = (types.Metadata, types.UnionType, types.NoneType)
    return [each for each in _within(kind) if not isinstance(each, wrappers)]


def is_optional(kind: types.Type) -> bool:
    return any(isinstance(each, types.NoneType) for each in _within(kind))


def marks(kind: types.Type) -> dict[str, Any]:
    """What its `Meta` says beside its limits, such as a title."""
    found: dict[str, Any] = {}
    for each in _within(kind):
        if isinstance(each, types.Metadata):
            found = {**(each.extra_json_schema or {}), **(each.extra or {}), **found}
    return found


def table_of(kind: types.Type, tag: object = None) -> types.StructType | None:
    """Of several, the one with that tag."""
    tables = [each for each in shapes(kind) if isinstance(each, types.StructType)]
    return next((each for each in tables if each.tag == tag), tables[0] if tables else None)


def item_of(kind: types.Type) -> types.Type | None:
    """Of a list."""
    lists = (each for each in shapes(kind) if isinstance(each, types.VarTupleType | types.ListType))
    return next((each.item_type for each in lists), None)


def pairs_of(kind: types.Type) -> types.DictType | None:
    """Of a table whose keys are the author's own."""
    return next((each for each in shapes(kind) if isinstance(each, types.DictType)), None)


def words_of(kind: types.Type) -> list[str]:
    """The fixed ones that it may be."""
    literals = (each for each in shapes(kind) if isinstance(each, types.LiteralType))
    return [str(word) for each in literals for word in each.values]


def is_word(kind: types.Type) -> bool:
    return isinstance(shapes(kind)[0], types.StrType | types.LiteralType)


def is_square(kind: types.Type) -> bool:
    match shapes(kind):
        case [types.TupleType(item_types=(types.IntType(ge=least), types.IntType()))]:
            return not least or least < 0  # else it is a pair of counts
    return False


def named_part(kind: types.Type) -> types.Type:
    """What is picked for it: itself, a list's entry, or a table's key."""
    pairs = pairs_of(kind)
    return pairs.key_type if pairs else item_of(kind) or kind


def sections_of(kind: types.Type) -> tuple[str, ...]:
    """Of the packs, if what is picked for it is an id."""
    return tuple(marks(named_part(kind)).get("sections", ()))


def in_words(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").capitalize()


def gone() -> BadInput:
    return BadInput("", "That is no longer there.")


class TypedDocument:
    """A subclass gives the words and the first values that the types do not."""

    def __init__(self, root: types.Type, document: Document) -> None:
        self._root, self.document = root, document

    def path(self, dotted: str) -> Path:
        """An author's own key stays text, though it is all digits."""
        path: Path = ()
        for part in path_of(dotted):
            path = (*path, str(part) if isinstance(get(self.document, path), dict) else part)
        return path

    def kind(self, path: Path) -> types.Type:
        """Raises BadInput unless what holds it is there."""
        if not path:
            return self._root
        holder, last = self.kind(path[:-1]), path[-1]
        if isinstance(last, str) and (field := self.field(path)):
            return field.type
        if get(self.document, path) is not None:
            if isinstance(last, str):
                if pairs := pairs_of(holder):
                    return pairs.value_type
            elif item := item_of(holder):
                return item
            elif isinstance(shape := shapes(holder)[0], types.TupleType):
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
        is_there = not kind and (self.field(path) or get(self.document, path) is not None)
        own = self.kind(path) if is_there else types.AnyType()
        said = marks(own)
        label = self.own_label(path, kind) or Label(
            said.get("title") or in_words(str(path[-1])), said.get("description", "")
        )
        if not label.choices and (sections := sections_of(own)):
            return replace(label, choices=self.choices(sections))
        return label

    def own_label(self, path: Path, kind: str) -> Label | None:
        return None

    def choices(self, sections: Sequence[str]) -> Mapping[str, str]:
        """The ids, with their names, of the entries of these sections."""
        raise NotImplementedError

    def tags(self, path: Path) -> Mapping[str, str]:
        """For a list of tagged tables, such as effects: the tags to offer, with their words."""
        raise NotImplementedError

    def verbs(self, table: types.StructType) -> Mapping[str, Sequence[str]]:
        """If it has one chief key: each, with the keys that go with it."""
        raise NotImplementedError

    def sentence(self, path: Path) -> str:
        """An entry of a list, in words. A second line may give its details."""
        raise NotImplementedError

    def fresh(self, kind: str, path: Path) -> Document:
        """The first keys of a new table, by its tag or else its type's name."""
        return {}

    def follow(self, path: Path, old: Any) -> None:
        """A field has changed: keep whatever refers to it in step, or refuse the change."""

    def title(self, path: Path) -> str:
        """Its sentence, without the details that a second line gives."""
        return self.sentence(path).partition("\n")[0]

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
            given = self.fresh(tag or table.cls.__name__, path)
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
            case types.IntType(ge=least) | types.FloatType(ge=least):
                return max(least or 0, 0)
            case types.BoolType():
                return False
            case types.StrType():
                sections = sections_of(kind)
                return next(iter(self.choices(sections)), "") if sections else ""
            case types.DictType():
                return {}
        return []
