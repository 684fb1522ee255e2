"""Messages into text, through gettext and Babel."""

import re
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.screen.message import (
    AUTHORED,
    Argument,
    Listed,
    Message,
    Percent,
    Term,
    Words,
    say,
    spelt,
)

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog

T = TypeVar("T")

_DETERMINERS = ("the", "a", "an", "some", "your", "his", "her", "their")
_POSSESSIVE = ("'s", "s'", "\u2019s", "s\u2019")
_LIST_STYLES = {"and": "standard", "or": "or"}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TEXTS_KEPT, _STRUCTS_KEPT = 20_000, 2_000
_LONGEST = 50_000  # a saved game from elsewhere could nest its messages to grow without end
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|one\b|uni(?![dmn])|us[eu])[aeiou]|heir|hono|hones|hour", re.IGNORECASE
)


class Language:
    """With no `catalog` of translations, every message reads as its id."""

    def __init__(self, tag: str, catalog: "Catalog | None" = None) -> None:
        self.tag = tag
        self._catalog = catalog
        self._translations = _compiled(catalog) if catalog else NullTranslations()
        self._said = lru_cache(_TEXTS_KEPT)(self._say)
        self._known_struct = lru_cache(_STRUCTS_KEPT)(self._struct)

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale  # slow to load, and most commands have no use for it

        return Locale.parse(self.tag, sep="-")

    def text(self, words: Argument | Words) -> str:
        return words if isinstance(words, str) else self._said(words)

    def hundredths(self, number: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, "#,##0.00", self._locale)

    def rendered(self, value: T) -> T:
        """A copy with text for all the words in it, however deep."""
        new: Any = value
        if isinstance(value, Words):
            new = self._said(value)
        elif isinstance(value, Struct):
            try:  # most sheets and buttons are just as they were at the last move
                new = self._known_struct(value)
            except TypeError:  # it cannot be hashed
                new = self._struct(value)
        elif isinstance(value, tuple | list):
            new = getattr(value, "_make", type(value))(map(self.rendered, value))
        elif isinstance(value, dict):
            new = {self.rendered(key): self.rendered(part) for key, part in value.items()}
        result: T = new
        return result

    @cached_property
    def for_scripts(self) -> dict[str, str | dict[str, str]]:
        """For static/shared/words.js. A plural has a form for each of Unicode's categories."""
        found: dict[str, str | dict[str, str]] = {}
        for entry in self._catalog or ():
            if not any(file.endswith((".js", ".svg")) for file, _ in entry.locations):
                continue
            if isinstance(entry.id, str):
                key = f"{entry.context}|{entry.id}" if entry.context else entry.id
                found[key] = self._form(Message(entry.id, context=entry.context or ""), 1)
            else:
                message = Message(entry.id[0], plural=entry.id[1])
                plural = self._locale.plural_form
                found["|".join(entry.id)] = {
                    plural(n): self._form(message, n) for n in range(100, -1, -1)
                }
        return found

    def authored(self, term: Term) -> str:
        """A pack translates each form of a noun whole, under its English."""
        return self._translations.pgettext("pack", _in_english(term))

    def _struct(self, value: Struct) -> Struct:
        changes = {}
        for name in worded_fields(type(value)):
            if (part := getattr(value, name)) and not isinstance(part, str):
                changes[name] = self.rendered(part)
        return replace(value, **changes) if changes else value

    def _say(self, words: Words | float) -> str:
        match words:
            case Message():
                return self._message(words)
            case Term(form="counted", count=count) if count != 1:
                nouns = Term(words.text, "plural", plural=words.plural)
                return self.text(say("{number} {nouns}", number=spelt(count), nouns=nouns))
            case Term():
                return self.authored(words)
            case Listed(parts, joint):
                return self._list([*map(self.text, parts)], joint)
            case int() if -1000 < words < 1000:  # the same everywhere, and Babel is slow
                return f"{words:d}"
        from babel import numbers

        if isinstance(words, Percent):
            return numbers.format_percent(words.whole / 100, locale=self._locale)
        assert not isinstance(words, Words)
        return numbers.format_decimal(words, locale=self._locale)

    def _list(self, parts: list[str], joint: str) -> str:
        if joint not in _LIST_STYLES or len(parts) < 2:
            return joint.join(parts)
        from babel.lists import format_list

        style: Any = _LIST_STYLES[joint]
        return format_list(parts, style, self._locale)

    def _message(self, message: Message) -> str:
        args = dict(message.args)

        def filled(place: re.Match[str]) -> str:
            if (name := place[1].lower()) not in args:
                return place[0]
            text = self.text(args[name])
            return text if name == place[1] else text[:1].upper() + text[1:]

        return _PLACEHOLDER.sub(filled, self._form(message, args.get("count")))[:_LONGEST]

    def _form(self, message: Message, count: object) -> str:
        if message.plural:
            whole = int(count) if isinstance(count, int | float) and count % 1 == 0 else 2
            return self._translations.ngettext(message.id, message.plural, whole)
        if message.context == AUTHORED:
            return self.authored(Term(message.id))
        if message.context:
            return self._translations.pgettext(message.context, message.id)
        return self._translations.gettext(message.id)


@lru_cache(maxsize=16)
def _compiled(catalog: "Catalog") -> NullTranslations:
    from babel.messages.mofile import write_mo

    write_mo(file := BytesIO(), catalog)
    return GNUTranslations(BytesIO(file.getvalue()))


def _in_english(term: Term) -> str:
    name = term.text
    if term.form == "the":  # Borin's Armor and A Dark Secret need none
        first = name.partition(" ")[0].lower()
        is_owned = first.endswith(_POSSESSIVE) and name[0].isupper()  # unlike a giant's sword
        return name if first in _DETERMINERS or is_owned else f"the {name}"
    if term.form == "plural":
        return term.plural or _plural(name)
    if term.form == "bare":
        return name
    return f"{'an' if _VOWEL_SOUND.match(name) else 'a'} {name}"


def _plural(noun: str) -> str:
    name, bracket, remark = noun.partition(" (")
    if bracket:
        return _plural(name) + bracket + remark
    head, of, tail = noun.partition(" of ")
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        head = head[:-1] + "ies"
    elif head.endswith(("olf", "Elf", "arf")):
        head = head[:-1] + "ves"
    else:
        head += "es" if head.endswith(("s", "x", "ch", "sh")) else "s"
    return head + of + tail


@cache
def worded_fields(kind: type[Struct]) -> tuple[str, ...]:
    """Those that can hold words, so that long lists of squares are passed over."""
    hints = get_type_hints(kind)
    return tuple(name for name in kind.__struct_fields__ if _has_words(hints[name], set()))


def _has_words(hint: Any, seen: set[type]) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct | tuple):
        if issubclass(hint, Words) or hint in seen:
            return issubclass(hint, Words)
        return any(_has_words(each, {*seen, hint}) for each in get_type_hints(hint).values())
    return any(_has_words(each, seen) for each in get_args(hint))


ENGLISH = Language("en-GB")
