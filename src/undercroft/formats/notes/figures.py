"""Move, Attack, Defend, Body and Mind, in a row or a table."""

import re
from collections.abc import Sequence
from itertools import groupby

from undercroft.formats.notes.naming import is_
from undercroft.formats.parsing.lexicon import Word

Cell = str | int  # a label or a number

ORDER = ("move", "attack", "defend", "body", "mind")  # as the cards have them
_INITIALS = {"M": "move", "A": "attack", "D": "defend", "B": "body", "MI": "mind"}
_PADDING = ("COMMA", "DICE", "SQUARE", "POINT", "OR", "STATS")
_SQUARES_A_DIE = 3.5


def cells(words: Sequence[Word]) -> list[Cell]:
    """Its labels and numbers; none if it has any other word."""
    found: list[Cell] = []
    for word in words:
        if "NUMBER" in word.senses:
            found.append(int(word.senses["NUMBER"]))
        elif word.senses.get("DICE") == "red" and found[-2:-1] == ["move"]:
            found[-1] = int(int(found[-1]) * _SQUARES_A_DIE + 0.5)
        elif label := word.senses.get("STAT") or _INITIALS.get(word.text.upper()):
            is_unit = found[-2:-1] == [label] and isinstance(found[-1], int)  # "Body: 2 BP"
            is_second = label == "move" and len(word.text) == 1 and "move" in found
            found += [] if is_unit else ["mind" if is_second else label]
        elif word.text[0].isalpha() and not is_(word, *_PADDING):
            return []
    return found


def tail(words: Sequence[Word]) -> int:
    """Where a row begins that runs to their end; their length if none does."""
    for start, word in enumerate(words):
        if is_(word, "STAT", "NUMBER", "LETTER"):
            found = cells(words[start:])
            if len(found) > 3 or (found and not start):
                return start
    return len(words)


def within(words: Sequence[Word]) -> dict[str, int]:
    """Those of a whole row that other words run into."""
    for is_of_a_row, run in groupby(words, key=lambda it: is_(it, "STAT", "NUMBER", *_PADDING)):
        if is_of_a_row and len(found := paired(cells(list(run)))) > 3:
            return found
    return {}


def paired(found: Sequence[Cell]) -> dict[str, int]:
    """Labels over their numbers, or each beside its own; else nothing. One may lack its number."""
    labels = [each for each in found if isinstance(each, str)]
    numbers = [each for each in found if isinstance(each, int)]
    shape = "".join("L" if isinstance(each, str) else "N" for each in found)
    if len(labels) != len({*labels}):
        return {}
    if len(labels) == len(numbers) and re.fullmatch("L+N+|(?:LN|NL)+", shape):
        return dict(zip(labels, numbers, strict=True))
    if re.fullmatch("L?(?:LN)+L?(?:LN)*", shape) and len(numbers) > 2:
        return {
            str(found[n]): int(found[n + 1]) for n in range(len(found)) if shape[n : n + 2] == "LN"
        }
    return dict(zip(ORDER, numbers, strict=True)) if shape == "N" * len(ORDER) else {}
