"""A user's TOML into structs, with errors that name the place and the cause."""

import math
import re
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
import tomli
from msgspec import inspect as types

from undercroft.core.files.problems import BadInput
from undercroft.core.files.retyping import retyped
from undercroft.core.files.text import nearest, quoted, slug, tidy, unknown

T = TypeVar("T")

MAX_VALUES = 200_000  # the longest list of fighters, as we write it, has 160,000
MAX_DEPTH = 100  # of lists and tables; twelve menus within each other need half of it

UNWRITTEN = "sources"  # a scenario's copies of its packs, which only a save holds

_TOP = "top of the file"
_MOST_PARTS = 50
_MOST_KEYS = 100  # that are searched for a misspelt one

# The parser's time grows with the square of a dotted key's length.
_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:^|[{{,\[])(?:{_PART}\.){{{_MOST_PARTS}}}", re.MULTILINE)
_HINTS = {
    "Invalid value": 'text needs quotes and a list needs [ ], as in kind = "orc" and at = [3, 4]',
    "Illegal character '\\n'": "a closing quote is missing, or the text needs triple quotes",
    "Invalid statement": "a line should be key = value, a [[heading]] or a # comment",
    "Cannot overwrite a value": "this key is given twice",
    "Unescaped '\\' in a string": "write a backslash twice",
    "Expected newline or end of document after a statement": (
        'a number is plain digits, and a quote inside text is written \\"'
    ),
}

_shapes: dict[Any, types.Type] = {}
_key = cache(slug)  # of our own fields, so there are few


class _StrayKey(BadInput):
    key = ""


def shape_of(kind: Any) -> types.Type:
    if kind not in _shapes:
        learn([kind])
    return _shapes[kind]


def learn(kinds: Iterable[Any]) -> None:
    """The shapes of several at once, so that what they share is worked out only once."""
    new = [kind for kind in kinds if kind not in _shapes]
    _shapes.update(zip(new, types.multi_type_info(new), strict=True))


def parse(text: str) -> dict[str, Any]:
    text = tidy(text)
    # Counted by their punctuation, since parsing that many would take many seconds.
    if sum(map(text.count, "=,[")) > MAX_VALUES:
        raise BadInput("file", f"it has more than {MAX_VALUES:,} keys and values")
    if endless := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, endless.start()) + 1
        raise BadInput(f"line {line}", f"a key has too many parts; the limit is {_MOST_PARTS}")
    try:
        return _loaded(text)
    except tomli.TOMLDecodeError as error:
        is_end = error.pos >= len(error.doc)
        last = text.rstrip("\n").count("\n") + 1
        where = f"line {last}" if is_end else f"line {error.lineno}, column {error.colno}"
        hint = f" ({_HINTS[error.msg]})" if error.msg in _HINTS else ""
        raise BadInput(where, f"not valid TOML: {error.msg[:200]}{hint}") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise BadInput("file", "a number has too many digits") from None


def _loaded(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text, parse_float=_as_typed)
    except tomli.TOMLDecodeError:
        return tomli.loads(retyped(text), parse_float=_as_typed)


def _as_typed(fraction: str) -> str | float:
    """Since 1.000 may be meant as a thousand."""
    return fraction if fraction[-1].isdigit() else float(fraction)


def _too_deep() -> BadInput:
    return BadInput("file", f"lists or tables are nested too deeply; the limit is {MAX_DEPTH}")


def required(table: dict[str, Any], key: str, example: str) -> Any:
    """A key at the top, in any letter case, that must be read before the others can be."""
    for name, value in table.items():
        if slug(name) == key:
            return value
    if slip := nearest(key, [name for name in table if slug(name) != "name"][:_MOST_KEYS]):
        raise BadInput(_TOP, unknown("key", slip, [key]))
    raise BadInput(key, f"this key is missing; put {example} at the top")


def versioned(text: str, newest: int) -> dict[str, Any]:
    """The file's table. Its version is read first, since a newer file may have any keys."""
    table = parse(text)
    given = required(table, "version", f"version = {newest}")
    if (version := _whole_number(given, types.IntType(ge=1), "version")) > newest:
        raise BadInput(
            "version",
            f"the file is in format {version}, and this Undercroft reads up to {newest}; "
            "a newer Undercroft is needed",
        )
    return table


def build(table: dict[str, Any], kind: type[T], where: str = "") -> T:
    """Keys and fixed words may be in any letter case, and a list of one may be the one."""
    shape = shape_of(kind)
    _expect_shallow(table)
    try:
        return msgspec.convert(_fit(table, shape, where), kind)
    except _StrayKey as error:
        tops = [slug(field.encode_name) for field in getattr(shape, "fields", ())]
        hint = " (a key of the whole file must stand above the first [heading])"
        message = error.problem.message + hint * (slug(error.key) in tops and not where)
        raise BadInput(error.problem.where, message) from None
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        raise BadInput(path.rstrip("`") or "file", cause) from None


def fitted(table: dict[str, Any], kind: type, where: str = "") -> dict[str, Any]:
    """With its keys and fixed words spelt as the type has them. Any key may be missing."""
    shape = shape_of(kind)
    assert isinstance(shape, types.StructType)
    fields = tuple(msgspec.structs.replace(each, required=False) for each in shape.fields)
    return _table(table, msgspec.structs.replace(shape, fields=fields), where)


def _expect_shallow(table: dict[str, Any]) -> None:
    level: list[Any] = [table]
    for _ in range(MAX_DEPTH + 1):
        inner = (part for it in level for part in (it.values() if isinstance(it, dict) else it))
        level = [part for part in inner if isinstance(part, dict | list)]
    if level:
        raise _too_deep()


def entry(where: str, index: int) -> str:
    """The place of a list's entry, counted from 1 as an author would."""
    return f"{where} #{index + 1}"


def inside(where: str, key: str) -> str:
    return f"{where}, {key}" if where else key


def _fit(value: Any, kind: types.Type, where: str) -> Any:
    match kind:
        case types.Metadata():
            return _fit(value, kind.type, where)
        case types.UnionType():
            wants_table = isinstance(value, dict)
            shapes = [each for each in kind.types if not isinstance(each, types.NoneType)]
            alike = [each for each in shapes if isinstance(each, types.StructType) == wants_table]
            if wants_table and alike[1:]:
                return _table(value, _tagged(value, alike, where), where)
            return _fit_any(value, alike or shapes, where)
        case types.DictType():
            return _named(value, kind.value_type, where)
        case types.FloatType():
            return _number(value, where)
        case types.StructType():
            return _table(value, kind, where)
        case types.VarTupleType() | types.ListType():
            is_pair = isinstance(kind.item_type, types.TupleType) and _is_flat(value)
            values = [value] if is_pair or isinstance(value, str | dict) else value
            if isinstance(value, str) and "," in value:
                values = [word for word in value.split(",") if word.strip()]
            if not isinstance(values, list):
                raise _expected("a list in [ ]", value, where)
            if len(values) > (kind.max_length or len(values)):
                raise BadInput(
                    where, f"it has {len(values):,} entries; the limit is {kind.max_length}"
                )
            return [_fit(each, kind.item_type, entry(where, n)) for n, each in enumerate(values)]
        case types.TupleType():
            if not isinstance(value, list) or len(value) != len(kind.item_types):
                raise _expected(f"a list of {len(kind.item_types)} values in [ ]", value, where)
            return [_fit(*pair, where) for pair in zip(value, kind.item_types, strict=True)]
        case types.LiteralType():
            words = {slug(str(word)): word for word in kind.values}
            if slug(_shown(value)) not in words:
                raise BadInput(where, unknown("value", _shown(value), map(str, kind.values)))
            return words[slug(str(value))]
        case types.IntType():
            return _whole_number(value, kind, where)
        case types.BoolType():
            if _shown(value).casefold() not in ("true", "false"):
                raise _expected("true or false", value, where)
            return str(value).casefold() == "true"
        case types.StrType() if not isinstance(value, str):
            raise _expected("text in quotes", value, where)
        case types.StrType(max_length=int(most)) if len(value) > most:
            raise BadInput(where, f"it has {len(value):,} characters; the limit is {most:,}")
        case types.StrType(pattern=str(pattern)) if not re.search(pattern, value):
            raise BadInput(where, f"{quoted(value)} is not of the form {pattern.strip('^$')}")
    return value


def _tagged(value: dict[str, Any], shapes: list[Any], where: str) -> types.StructType:
    """The one that its tag names, such as a verb by its `do`."""
    by_tag: dict[str, types.StructType] = {each.tag: each for each in shapes}
    key = shapes[0].tag_field
    given = next((_shown(part) for name, part in value.items() if slug(name) == key), None)
    if given is None:
        raise BadInput(
            inside(where, key), f"this key is missing; the choices are: {', '.join(by_tag)}"
        )
    if slug(given) not in by_tag:
        raise BadInput(inside(where, key), unknown("value", given, by_tag))
    return by_tag[slug(given)]


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not any(isinstance(v, list) for v in value)


def _fit_any(value: Any, shapes: list[types.Type], where: str) -> Any:
    """Of several sets of words and a number, whichever it is; else the first shape."""
    words = [w for each in shapes if isinstance(each, types.LiteralType) for w in each.values]
    others = [each for each in shapes if not isinstance(each, types.LiteralType)]
    is_word = isinstance(value, str) and any(map(str.isalpha, value))
    if words and (is_word or not others):
        return _fit(value, types.LiteralType(tuple(words)), where)
    return _fit(value, others[0], where)


def _named(value: Any, kind: types.Type, where: str) -> dict[str, Any]:
    """A table whose keys are the author's own."""
    if not isinstance(value, dict):
        raise _expected("a table, under a heading in single [ ]", value, where)
    fitted: dict[str, Any] = {}
    for key, item in value.items():
        if slug(key) in fitted:
            raise BadInput(where, f"the key {quoted(key)} is given twice")
        fitted[slug(key)] = _fit(item, kind, inside(where, key[:60]))
    return fitted


def _number(value: Any, where: str) -> float:
    try:
        number = float(_shown(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _expected("a number", value, where)
    return number


def _table(value: Any, kind: types.StructType, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _expected("a table in { }", value, where)
    fields = {_key(each.encode_name): each for each in kind.fields if each.name != UNWRITTEN}
    fitted: dict[str, Any] = {kind.tag_field: kind.tag} if kind.tag_field else {}
    for key, item in value.items():
        if slug(key) == kind.tag_field:
            _tagged(value, [kind], where)
            continue
        field = fields.get(slug(key))
        if field is None:
            names = [field.encode_name for field in fields.values()]
            stray = _StrayKey(where or _TOP, unknown("key", key, names))
            stray.key = key
            raise stray
        place = inside(where, field.encode_name)
        if field.encode_name in fitted:
            raise BadInput(place, "this key is given twice")
        fitted[field.encode_name] = _fit(item, field.type, place)
    for field in kind.fields:
        if field.required and field.encode_name not in fitted:
            bare = field.type.type if isinstance(field.type, types.Metadata) else field.type
            words = bare.values if isinstance(bare, types.LiteralType) else ()
            hint = f"; the choices are: {', '.join(map(str, words))}" if words else ""
            raise BadInput(inside(where, field.encode_name), f"this key is missing{hint}")
    return fitted


def _whole_number(value: Any, kind: types.IntType, where: str) -> int:
    if isinstance(value, int) and value.bit_length() > 32:
        most = f"; the most is {kind.le:,}" if kind.le and value > 0 else ""
        raise BadInput(where, f"the number is too large{most}")
    digits = re.fullmatch(r"\s*([+-]?[0-9]{1,10})(\.0{0,2})?\s*", _shown(value))
    if not digits:
        raise _expected("a whole number", value, where)
    number = int(digits[1])
    if kind.ge is not None and number < kind.ge:
        raise BadInput(where, f"{number} is too small; the least is {kind.ge}")
    if kind.le is not None and number > kind.le:
        raise BadInput(where, f"{number} is too large; the most is {kind.le}")
    return number


def _shown(value: Any) -> str:
    try:
        return str(value)
    except (ValueError, RecursionError):
        return "something far too large"


def _expected(what: str, value: Any, where: str) -> BadInput:
    return BadInput(where, f"expected {what}, but found {quoted(_shown(value))}")
