"""First values for a verb or a condition, found by trying them against its own check."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import msgspec
from msgspec import inspect as types

from undercroft.core.content.conditions import Condition
from undercroft.core.files.document import Document
from undercroft.server.editor.typed import (
    in_words,
    is_square,
    item_of,
    pairs_of,
    sections_of,
    shapes,
    table_of,
    words_of,
)

Choices = Callable[[types.StructType, types.Field], Sequence[str]]  # what may be picked for a key

_EVEN_CHANCE = {"roll": 6, "above": 3}
TIMING = ("when", "cost")
TIED_TO_TIMING = (*TIMING, "target", "range", "alone", "asks", "uses")


class Defaults:
    def __init__(self, choices: Choices, firsts: Mapping[str, Document]) -> None:
        """`firsts` are the keys that the game would have a verb start with, by its tag."""
        self._choices, self._firsts = choices, firsts

    def table(self, table: types.StructType) -> Document:
        """With the keys that it needs."""
        if issubclass(table.cls, Condition):
            return dict(_EVEN_CHANCE)
        needed = {f.encode_name: self.value(table, f) for f in table.fields if f.required}
        return {table.tag_field: table.tag, **needed} if table.tag_field else needed

    def value(self, table: types.StructType, field: types.Field, kind: Any = None) -> Any:
        """One that says something, unlike a zero or an empty list. None for a square."""
        kind = kind or field.type
        if item := item_of(kind):
            first = self.value(table, field, item)
            return None if first is None else [first]
        if pairs := pairs_of(kind):
            key, value = (self.value(table, field, k) for k in (pairs.key_type, pairs.value_type))
            return {key: value}
        if inner := table_of(kind):
            return self.table(inner)
        match shapes(kind)[0]:
            case types.LiteralType(values=values):
                picked = [w for w in self._choices(table, field) if w in values]
                return next(filter(None, (*picked, *values)), values[0])
            case types.IntType(ge=least) | types.FloatType(ge=least):
                return max(least or 1, 1)
            case types.BoolType():
                return True
            case types.StrType():
                typed = "" if sections_of(kind) else in_words(field.encode_name)
                return next(iter(self._choices(table, field)), typed)
            case types.TupleType(item_types=items) if not is_square(kind):
                return [self.value(table, field, each) for each in items]
        return None

    def condition(self, table: types.StructType, subject: str) -> Document:
        if subject == "roll":
            return dict(_EVEN_CHANCE)
        return {
            subject: self.value(table, next(f for f in table.fields if f.encode_name == subject))
        }

    def verbs(self, verb: types.StructType, plainest: Document | None) -> Iterator[Document]:
        """The least of it, and then with one key more."""
        least = self.table(verb)
        if None in least.values():
            return
        if first := self._firsts.get(str(verb.tag)):
            yield least | first
        yield least
        for field in (each for each in verb.fields if not each.required):
            item = item_of(field.type)
            if item and (inner := table_of(item)) and inner.tag_field:  # effects of its own
                values: list[Any] = [[plainest]] if plainest else []
            else:
                values = [*words_of(field.type), self.value(verb, field)]
            yield from (least | {field.encode_name: each} for each in values if each)

    def sound(
        self, ability: types.StructType, given: Document, verb: types.StructType, may_retime: bool
    ) -> Iterator[tuple[Document, Document]]:
        """Each way to have this verb, the plainest first: the ability's other keys, and itself."""
        effects = next(each for each in ability.fields if each.encode_name == "effects")
        tables = [
            t for t in shapes(item_of(effects.type) or verb) if isinstance(t, types.StructType)
        ]
        for keys in variations(ability, given) if may_retime else [given]:
            plainest = None
            if any(_holds_verbs(field) for field in verb.fields):
                simple = (t for t in tables if not any(map(_holds_verbs, t.fields)))
                ranked = sorted(simple, key=lambda each: each.tag not in ("heal", "modify"))
                every = (each for table in ranked for each in self.verbs(table, None))
                plainest = next((e for e in every if is_sound(ability, keys, [e])), None)
            found = (e for e in self.verbs(verb, plainest) if is_sound(ability, keys, [e]))
            if effect := next(found, None):
                yield keys, effect


def _holds_verbs(field: types.Field) -> bool:
    item = item_of(field.type)
    return bool(item and table_of(item))


def is_sound(ability: types.StructType, keys: Document, effects: Any = None) -> bool:
    """By its own check, which knows nothing of other entries."""
    try:
        built: Any = msgspec.convert(keys | ({"effects": effects} if effects else {}), ability.cls)
    except msgspec.ValidationError:
        return False
    return not next(built.check(), "")


def timings(ability: types.StructType) -> list[list[Document]]:
    """For each key that says when it is used: every value that it may have."""
    fields = (each for each in ability.fields if each.encode_name in TIMING)
    return [[{each.encode_name: word} for word in words_of(each.type)] for each in fields]


def variations(ability: types.StructType, given: Document) -> Iterator[Document]:
    """As it is given, and then at another moment, with another target, or with one more table."""
    yield given
    target = next((each.type for each in ability.fields if each.encode_name == "target"), None)
    aims: list[Document] = [{"target": word} for word in words_of(target)] if target else []
    for field in table.fields if target and (table := table_of(target)) else ():
        values = [True] if isinstance(shapes(field.type)[0], types.BoolType) else []
        values += words_of(field.type) if field.default is not None else []  # type: ignore[arg-type]
        aims += ({"target": {field.encode_name: value}} for value in values)
    bare = {key: value for key, value in given.items() if key != "target"}
    absent = (each for each in ability.fields if each.default is None and table_of(each.type))
    groups = [*timings(ability), aims, [{each.encode_name: {}} for each in absent]]
    free = {key: value for key, value in bare.items() if key not in TIMING}
    yield from (rest | each for group in groups for each in group for rest in (bare, free))
    for ones, others in combinations(groups, 2):
        yield from (bare | one | other for one in ones for other in others)
