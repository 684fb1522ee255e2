"""Words as data. `language.py` turns them into text, last of all, and no logic reads them.

A message is a whole sentence or label, whose English is its gettext id. `{name}` in it stands for
an argument, and `{Name}` for the same with a capital letter.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

Form = Literal["bare", "the", "a", "plural", "counted"]
AUTHORED = "pack"  # the context of a sentence with arguments that is a pack's, and not ours


class Words(Struct, frozen=True, omit_defaults=True, tag=True, cache_hash=True):
    def __str__(self) -> str:
        """In English: for the terminal, programs and tests."""
        from undercroft.core.screen.language import ENGLISH

        return ENGLISH.text(self)


class Message(Words, frozen=True):
    id: Annotated[str, Meta(max_length=2_000)]
    args: tuple[tuple[str, "Argument"], ...] = ()
    plural: str = ""  # the id for any other `count` than 1
    context: str = ""  # tells apart two meanings of one English word

    def given(self, **args: "Argument") -> "Message":
        """For a message that is kept in a table, with its arguments still to come."""
        return Message(self.id, (*self.args, *args.items()), self.plural, self.context)


class Term(Words, frozen=True):
    """A pack's or an author's own noun or text, which only he can translate."""

    text: str
    form: Form = "bare"
    count: int = 1  # for "counted": an Orc, two Orcs
    plural: str = ""  # if English does not make it by rule


class Listed(Words, frozen=True):
    parts: tuple["Argument", ...]
    joint: str  # "and", "or", or punctuation that is the same in any language


class Percent(Words, frozen=True):
    whole: int


Text = Message | Term | Listed | Percent | str  # a plain one is a guest's name, figures or blank
Argument = Text | int | float


def say(id_: str, /, **args: Argument) -> Message:
    return Message(id_, tuple(args.items()))


def say_as(context: str, id_: str, /, **args: Argument) -> Message:
    return Message(id_, tuple(args.items()), "", context)


def say_count(one: str, many: str, count: int | float, /, **args: Argument) -> Message:
    return Message(one, (("count", count), *args.items()), many)


def written(text: str) -> Text:
    """Blank stays blank, so that it can still be tested for."""
    return Term(text) if text else ""


def listed(parts: Iterable[Argument], joint: str = "and") -> Text:
    """Blank parts are left out."""
    kept = tuple([part for part in parts if part != ""])
    return Listed(kept, joint) if kept else ""


def sentences(*parts: Text) -> Text:
    return listed(parts, " ")


def rewritten(text: Text, change: Callable[[Text], Text]) -> Text:
    """With `change` made to each of its parts, however deep, and then to itself."""

    def part(each: Argument) -> Argument:
        return each if isinstance(each, int | float) else rewritten(each, change)

    if isinstance(text, Listed):
        text = listed(map(part, text.parts), text.joint)
    elif isinstance(text, Message):
        args = tuple((name, part(each)) for name, each in text.args)
        text = Message(text.id, args, text.plural, text.context)
    return change(text)


def capital(text: Text) -> Text:
    """For a noun or a phrase that stands alone."""
    return Message("{Text}", (("text", text),)) if text else ""


_SMALL_NUMBERS = (
    *(say("no"), say("one"), say("two"), say("three"), say("four")),
    *(say("five"), say("six"), say("seven"), say("eight"), say("nine")),
)


def spelt(count: int) -> Argument:
    """As a word, if it is small."""
    return _SMALL_NUMBERS[count] if 0 <= count < len(_SMALL_NUMBERS) else count


def percent(chance: Fraction | float) -> Text:
    """Only what is certain reads 0% or 100%."""
    whole = int(chance * 200 + 1) // 2
    if 0 < chance < 1 and whole in (0, 100):
        return say("over 99%") if whole else say("under 1%")
    return Percent(whole)
