"""Messages into text, through gettext and Babel."""

from collections.abc import Iterator
from functools import cache, cached_property
from gettext import NullTranslations
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.screen.message import (
    Argument,
    Listed,
    Message,
    Percent,
    Term,
    Words,
    say,
)

if TYPE_CHECKING:
    from babel import Locale

T = TypeVar("T")

_SMALL_NUMBERS = (
    *(say("no"), say("one"), say("two"), say("three"), say("four")),
    *(say("five"), say("six"), say("seven"), say("eight"), say("nine")),
)
_DETERMINERS = ("the", "a", "an", "some", "your", "his", "her", "their")
_POSSESSIVE = ("'s", "s'", "\u2019s", "s\u2019")
_LIST_STYLES = {"and": "standard", "or": "or"}


class Language:
    def __init__(self, tag: str, translations: NullTranslations) -> None:
        self.tag = tag
        self.translations = translations

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale  # slow to load, and most commands have no use for it

        return Locale.parse(self.tag, sep="-")

    def text(self, words: Argument | Words) -> str:
        match words:
            case str():
                return words
            case Message():
                return self._message(words)
            case Term():
                return self._term(words)
            case Listed(parts, joint):
                return self.list([self.text(part) for part in parts], joint)
            case int() if -1000 < words < 1000:  # the same everywhere, and Babel is slow
                return str(words)
        from babel import numbers

        if isinstance(words, Percent):
            return numbers.format_percent(words.whole / 100, locale=self._locale)
        assert not isinstance(words, Words)
        return numbers.format_decimal(words, locale=self._locale)

    def list(self, parts: list[str], joint: str) -> str:
        if joint not in _LIST_STYLES or len(parts) < 2:
            return joint.join(parts)
        from babel.lists import format_list

        style: Any = _LIST_STYLES[joint]
        return format_list(parts, style, self._locale)

    def rendered(self, value: T) -> T:
        """A copy with text for all the words in it, however deep."""
        new: Any = value
        if isinstance(value, Words):
            new = self.text(value)
        elif isinstance(value, Struct):
            parts = ((name, getattr(value, name)) for name in _wordy_fields(type(value)))
            changes = {name: self.rendered(part) for name, part in parts if part}
            new = replace(value, **changes) if changes else value
        elif isinstance(value, tuple | list):
            made = map(self.rendered, value)
            new = type(value)(*made) if hasattr(value, "_fields") else type(value)(made)
        elif isinstance(value, dict):
            new = {key: self.rendered(part) for key, part in value.items()}
        result: T = new
        return result

    def _message(self, message: Message) -> str:
        translations, args = self.translations, _Arguments(message.args)
        args.language = self
        if message.plural:
            count = dict(message.args)["count"]
            number = int(count) if isinstance(count, int | float) and count == int(count) else 2
            form = translations.ngettext(message.id, message.plural, number)
        elif message.context:
            form = translations.pgettext(message.context, message.id)
        else:
            form = translations.gettext(message.id)
        return form.format_map(args)

    def _term(self, term: Term) -> str:
        """A pack translates each form of a noun whole, under its English."""
        if term.form == "counted" and term.count != 1:
            number = _SMALL_NUMBERS[term.count] if 0 <= term.count < 10 else term.count
            nouns = Term(term.text, "plural", plural=term.plural)
            return self.text(say("{number} {nouns}", number=number, nouns=nouns))
        return self.translations.pgettext("pack", _in_english(term))


class _Arguments(dict[str, Any]):
    language: Language

    def __getitem__(self, key: str) -> str:
        text = self.language.text(super().__getitem__(key.lower()))
        return text if key.islower() else text[:1].upper() + text[1:]


def _in_english(term: Term) -> str:
    name = term.text
    if term.form == "the":  # Borin's Armor and A Dark Secret need none
        first = name.partition(" ")[0].lower()
        return name if first in _DETERMINERS or first.endswith(_POSSESSIVE) else f"the {name}"
    if term.form == "plural":
        return term.plural or _plural(name)
    if term.form == "bare":
        return name
    return f"{'an' if name.lower().startswith(tuple('aeiou')) else 'a'} {name}"


def _plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        head = head[:-1] + "ies"
    elif head.endswith(("olf", "Elf", "arf")):
        head = head[:-1] + "ves"
    else:
        head += "es" if head.endswith(("s", "x", "ch", "sh")) else "s"
    return head + of + tail


@cache
def _wordy_fields(kind: type[Struct]) -> tuple[str, ...]:
    """Those that can hold words, so that long lists of squares are passed over."""
    shape = types.type_info(kind)
    assert isinstance(shape, types.StructType)
    return tuple(field.name for field in shape.fields if any(_words_in(field.type, set())))


def _words_in(shape: types.Type, seen: set[type]) -> Iterator[bool]:
    inner: tuple[types.Type, ...] = ()
    if isinstance(shape, types.StructType | types.NamedTupleType) and shape.cls not in seen:
        seen.add(shape.cls)
        yield issubclass(shape.cls, Words)
        inner = tuple(field.type for field in shape.fields)
    elif isinstance(shape, types.UnionType):
        inner = shape.types
    elif isinstance(shape, types.TupleType):
        inner = shape.item_types
    elif isinstance(shape, types.CollectionType):
        inner = (shape.item_type,)
    elif isinstance(shape, types.DictType):
        inner = (shape.value_type,)
    for each in inner:
        yield from _words_in(each, seen)


ENGLISH = Language("en-GB", NullTranslations())
