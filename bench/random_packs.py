"""Packs drawn by lot from the types alone, so that every key and verb meets every other.

Most of their entries replace one that the game has, and so turn up in any of its scenarios.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, get_type_hints

import tomli_w
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.content.ability import Ability
from undercroft.core.content.catalogue import sections
from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import FORMAT, HEAD_FILE, Source
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset

ID = "by-lot"
_EACH = 4  # entries of a section
_TRIES = 300  # for an ability or a condition that makes sense
_OF_THE_MAP = ("width", "depth", "role", "blocks", "size", "escape")  # which a quest must fit
_OF_THE_BOX = ("piece", "piece_2021")
_LETTERS = str.maketrans("0123456789", "obcdefghik")  # the previews' checks take no digit in a name
_DEEPEST = 7
_EXTREME = 0.03  # the share of numbers that are at a limit


class _NoValue(Exception):
    """Nothing of that type can be made up here."""


def random_pack(ruleset: Ruleset, seed: int, needs: Sequence[str] = ()) -> Source:
    """`needs` are built-in packs, whose entries it may replace too."""
    assert ruleset.content
    kind, rng = ruleset.content.kind, Random(f"{ruleset.id}/pack/{seed}")
    lots = _Lots(rng, kind.of(wanted=needs))
    head = {"kind": "pack", "format": FORMAT, "game": ruleset.id, "id": ID, "name": f"Lot {seed}"}
    held = {name: dict(lots.entries(name, entry)) for name, entry in sections(kind).items()}
    while True:
        source = Source(((HEAD_FILE, tomli_w.dumps(head | {"needs": needs} | held)),))
        try:
            kind.of([source])
        except BadInput as error:
            named = [each for each in held.values() for key in each if key in str(error)]
            section = named[0] if named else rng.choice([each for each in held.values() if each])
            del section[next((key for key in section if key in str(error)), next(iter(section)))]
        else:
            return source


def _may_vary(field: types.Field) -> bool:
    return not field.required and field.name not in (*_OF_THE_MAP, *_OF_THE_BOX)


class _Lots:
    def __init__(self, rng: Random, catalogue: Any) -> None:
        self._rng, self._catalogue = rng, catalogue
        self._count = 100

    def entries(self, section: str, kind: type[Entry]) -> Iterator[tuple[str, dict[str, Any]]]:
        if not (issubclass(kind, Ability) or kind.is_figure or "abilities" in get_type_hints(kind)):
            return
        old = list(getattr(self._catalogue, section))
        for model in [*self._rng.sample(old, min(_EACH - 1, len(old))), ""]:
            self._count += 1
            shape = reading.shape_of(kind)
            assert isinstance(shape, types.StructType)
            with suppress(_NoValue):
                if old and not issubclass(kind, Ability):
                    free = replace(shape, fields=tuple(filter(_may_vary, shape.fields)))
                    table = self._table(free, 0) | {"like": model or self._rng.choice(old)}
                else:
                    table = self._sound(shape, 0)
                if not (model and "like" in table):
                    table["name"] = "Lot " + str(self._count).translate(_LETTERS).title()
                yield f"lot-{self._count}", table | ({"replaces": model} if model else {})

    def _value(self, shape: types.Type, depth: int) -> Any:
        rng = self._rng
        if depth > _DEEPEST:
            raise _NoValue
        match shape:
            case types.Metadata(extra={"sections": named, "within": None}):
                found = getattr(self._catalogue, rng.choice(named))
                if ids := [each for each in found if each not in _OF_THE_MAP]:
                    return rng.choice(ids)
            case types.Metadata() if "within" not in (shape.extra or {}):
                return self._value(shape.type, depth)
            case types.UnionType():
                kinds = [each for each in shape.types if not isinstance(each, types.NoneType)]
                return self._value(rng.choice(kinds), depth)
            case types.LiteralType():
                return rng.choice(shape.values)
            case types.BoolType():
                return True
            case types.IntType() | types.FloatType():
                low, high = int(shape.ge or 0), int(9 if shape.le is None else shape.le)
                usual = min(max(low, rng.choice((-1, 1, 1, 2, 2, 3, 4, 6))), high)
                return rng.choice((low, high)) if rng.random() < _EXTREME else usual
            case types.StrType() if not shape.pattern or re.search(shape.pattern, "a"):
                return rng.choice("ab")
            case types.VarTupleType():
                count = max(shape.min_length or 0, rng.choice((1, 1, 2)))
                return [self._value(shape.item_type, depth + 1) for _ in range(count)]
            case types.TupleType():
                return [self._value(each, depth + 1) for each in shape.item_types]
            case types.DictType():
                key, part = shape.key_type, shape.value_type
                return {
                    str(self._value(key, depth)): self._value(part, depth + 1) for _ in range(2)
                }
            case types.StructType() if shape.tag not in _OF_THE_MAP:
                return self._sound(shape, depth)
        raise _NoValue

    def _sound(self, shape: types.StructType, depth: int) -> dict[str, Any]:
        if not issubclass(shape.cls, Ability | Condition):
            return self._table(shape, depth)
        for _ in range(_TRIES):
            with suppress(BadInput):
                table = self._table(shape, depth)
                if not any(reading.build(table, shape.cls).check()):
                    return table
        raise _NoValue

    def _table(self, shape: types.StructType, depth: int) -> dict[str, Any]:
        table = {shape.tag_field: shape.tag} if shape.tag_field else {}
        common = Entry.__struct_fields__ if issubclass(shape.cls, Entry) else ()
        fields = [each for each in shape.fields if each.name not in common]
        for field in fields:
            likelihood = 0.7 if field.name in ("when", "target") else 1.5 / (2 + len(fields))
            is_wanted = field.name in ("effects", "abilities") or self._rng.random() < likelihood
            if field.required:
                table[field.encode_name] = self._value(field.type, depth + 1)
            elif is_wanted:
                with suppress(_NoValue):
                    table[field.encode_name] = self._value(field.type, depth + 1)
        return table
