"""Articles, plurals and lists, for any game's sentences."""

from collections.abc import Sequence
from fractions import Fraction

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_UNCHANGING = ("Fimir", "Skaven")  # in quests and in older logs
_DETERMINERS = ("the", "a", "an", "some", "your", "his", "her", "their")
_POSSESSIVE = ("'s", "s'", "\u2019s", "s\u2019")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """An Orc, two Mummies."""
    if count == 1:
        return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"
    return f"{_NUMBERS[count] if 0 <= count < len(_NUMBERS) else count} {_plural(noun)}"


def definite(name: str) -> str:
    """The Lost Relic; but a name such as Borin's Armor or A Dark Secret needs no article."""
    first = name.partition(" ")[0].lower()
    return name if first in _DETERMINERS or first.endswith(_POSSESSIVE) else f"the {name}"


def _plural(noun: str) -> str:
    name, bracket, remark = noun.partition(" (")
    if bracket:
        return _plural(name) + bracket + remark
    head, of, tail = noun.partition(" of ")
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        head = head[:-1] + "ies"
    elif head.endswith(("olf", "Elf", "arf")):
        head = head[:-1] + "ves"
    elif not head.endswith(_UNCHANGING):
        head += "es" if head.endswith(("s", "x", "ch", "sh")) else "s"
    return head + of + tail


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def percent(chance: Fraction) -> str:
    """Only what is certain reads 0% or 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"
