"""Going through an entry by its types, to the ids that it names and the abilities that it holds."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.content.ability import Ability
from undercroft.core.files.reading import entry, inside, shape_of

T = TypeVar("T")
Rename = Callable[[str, tuple[str, ...], str], str]  # of an id, its sections and its place


def _fields(kind: type[Struct]) -> tuple[types.Field, ...]:
    shape = shape_of(kind)
    assert isinstance(shape, types.StructType)
    return shape.fields


def renamed(value: T, rename: Rename, where: str = "", shape: types.Type | None = None) -> T:
    """With each id that is marked by `entry.names` put through `rename`."""
    new: Any = value
    if isinstance(shape, types.UnionType):
        fitting = (each for each in shape.types if _could_be(value, each))
        new = renamed(value, rename, where, next(fitting, None))
    elif isinstance(shape, types.Metadata):
        sections, within = map((shape.extra or {}).get, ("sections", "within"))
        if sections and within and isinstance(value, str):
            new = within(value, lambda id_, *others: rename(id_, others or sections, where))
        elif sections and isinstance(value, str):
            new = value and rename(value, sections, where)
        else:
            new = renamed(value, rename, where, shape.type)
    elif isinstance(value, Struct):
        # `_fields` inspects all that a type can hold, so it is not asked what is known.
        is_known = isinstance(shape, types.StructType) and _could_be(value, shape)
        fields = cast(types.StructType, shape).fields if is_known else _fields(type(value))
        parts = {
            field.name: renamed(part, rename, inside(where, field.encode_name), field.type)
            for field in fields
            if (part := getattr(value, field.name))
        }
        new = replace(value, **parts)
    elif isinstance(value, tuple) and isinstance(shape, types.VarTupleType):
        items = enumerate(value)
        new = tuple(renamed(each, rename, entry(where, n), shape.item_type) for n, each in items)
    elif isinstance(value, dict) and isinstance(shape, types.DictType):
        new = {
            renamed(key, rename, where, shape.key_type): renamed(
                part, rename, inside(where, str(key)), shape.value_type
            )
            for key, part in value.items()
        }
    result: T = value if new == value else new  # so a default is still known for one
    return result


def _could_be(value: object, shape: types.Type) -> bool:
    if isinstance(shape, types.Metadata):
        return _could_be(value, shape.type)
    if isinstance(shape, types.StructType):
        return shape.cls is type(value)
    kinds = {types.StrType: str, types.VarTupleType: tuple, types.DictType: dict}
    return isinstance(value, kinds.get(type(shape), ()))


def abilities_in(value: object, where: str = "") -> Iterator[tuple[str, Ability]]:
    """Each with its place, the value itself too if it is one."""
    if isinstance(value, Ability):
        yield where, value
    elif isinstance(value, Struct):
        for name, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            if part := getattr(value, name):
                yield from abilities_in(part, inside(where, key))
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from abilities_in(part, inside(where, str(key)))
    elif isinstance(value, tuple):
        for place, part in enumerate(value):
            yield from abilities_in(part, entry(where, place))
