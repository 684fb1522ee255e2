"""A script's variables and comparisons, as flags and conditions."""

import re

from msgspec.structs import replace

from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.files.text import slug
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.conditions import Condition

OBJECTIVE = "quest-objective-completed"

_LARGEST = 899_999  # the numbers above it stand for words
_MOST_SIDES = 1000
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_RANDOM = re.compile(r"RND\(?(-?[0-9]{1,5}),(-?[0-9]{1,5})\)*", re.IGNORECASE)
_NAME = re.compile(r"(?:GET\()?(\w{1,100})\)*", re.IGNORECASE)
_COMPARISON = re.compile(r"([^<>=!]+)(?:(<>|!=|<=|>=|==?|<|>)([^<>=]+))?")


class Variables:
    """Names and words are the same in any letter case. What is not understood gives None."""

    def __init__(self) -> None:
        self._words: dict[str, int] = {}

    def assignment(self, argument: str) -> list[AnyEffect] | None:
        name, _, value = (part.strip() for part in argument.partition(","))
        flag, tight = _flag(name), "".join(value.split())
        if not flag or not value or tight.upper().startswith("GET("):
            return None
        if tight in ("++", "--"):
            return [CountFlag(flag=flag, by=1 if tight == "++" else -1)]
        if tight.upper() == "TURN":
            return [SetFlag(flag=flag, to="round")]
        if tight.upper().startswith("RND("):
            if not (die := _die(tight)):
                return None
            sides, offset = die
            if sides == 1:
                return [SetFlag(flag=flag, to=offset + 1)]
            return [
                SetFlag(flag=flag, roll=sides),
                *([CountFlag(flag=flag, by=offset)] if offset else []),
            ]
        if tight[0] in "+-" and _NUMBER.fullmatch(tight):
            return [CountFlag(flag=flag, by=self._value(tight))]
        return [SetFlag(flag=flag, to=self._value(value))]

    def condition(self, text: str) -> Condition | None:
        if not (found := _COMPARISON.fullmatch(text.strip())):
            return None
        term, sign = "".join(found[1].split()).lstrip("("), found[2] or "<>"
        wanted = (found[3] or "0").strip(" \t\n)")
        if not wanted or "(" in wanted or wanted.upper() == "TURN":
            return None
        value = self._value(wanted)
        if term.upper() == "TURN":
            return _compared(Condition(tally="round"), sign, value)
        if term.upper().startswith("RND("):
            if not (die := _die(term)):
                return None
            sides, offset = die
            test = _compared(Condition(roll=sides), sign, value - offset)
            if sides > 1:
                return test
            # No die has one side, so this is a test that always holds, or never.
            return Condition(tally="round", above=-1, not_=not test.passes(1))
        return _compared(Condition(flag=flag), sign, value) if (flag := _flag(term)) else None

    def _value(self, text: str) -> int:
        if _NUMBER.fullmatch(text):
            return max(-_LARGEST, min(int(text), _LARGEST))
        word = " ".join(text.strip("\"'").casefold().split())
        return self._words.setdefault(word, _LARGEST + 1 + len(self._words))


def _flag(text: str) -> str:
    found = _NAME.fullmatch(text)
    return slug(found[1]) if found else ""


def _die(text: str) -> tuple[int, int] | None:
    """Its sides, and what is added to it."""
    if not (found := _RANDOM.fullmatch(text)):
        return None
    low, high = sorted((int(found[1]), int(found[2])))
    return (high - low + 1, low - 1) if high - low < _MOST_SIDES else None


def _compared(subject: Condition, sign: str, value: int) -> Condition:
    if sign in (">", ">="):
        return replace(subject, above=value - (sign == ">="))
    if sign in ("<", "<="):
        return replace(subject, below=value + (sign == "<="))
    return replace(subject, is_=value, not_=sign in ("<>", "!="))
