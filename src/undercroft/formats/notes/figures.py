"""Move, Attack, Defend, Body and Mind, in a table, a list or a clause."""

import re

from undercroft.formats.bestiary import RANGES
from undercroft.formats.notes.wording import NUMBER, form, number

Figures = dict[str, int]

_LABELS = {name: name for name in RANGES} | {
    **dict.fromkeys(("movement", "moves", "mv"), "move"),
    **dict.fromkeys(("attacks", "att", "atk"), "attack"),
    **dict.fromkeys(("defends", "defense", "defence", "def"), "defend"),
    "bp": "body",
    "mp": "mind",
}
_PADDING = form("dice|die|combat|squares?|spaces?|points?|and|with|of|an?|has|rolls|in|per|turn")
_USUAL = form(rf",? (?:instead of|rather than) (?:the usual |its usual )?{NUMBER}$")
_NUMBER = form(NUMBER)


def tokens(said: str) -> list[str | int]:
    """Its labels and numbers; none if it has any other word."""
    found: list[str | int] = []
    for word in re.findall(r"[^\s,;:=|/·]+", _USUAL.sub("", said).lower()):
        if _NUMBER.fullmatch(word):
            found.append(number(word))
        elif word in _LABELS:
            found.append(_LABELS[word])
        elif not _PADDING.fullmatch(word) and word.strip("-"):
            return []
    # "2 attacks" counts blows, not dice.
    return [] if re.search(rf"(?i)\b(?:has|and|with) {NUMBER} attacks\b", said) else found


def paired(found: list[str | int]) -> Figures:
    """A row of labels over a row of numbers, or each beside its own; else nothing."""
    labels = [each for each in found if isinstance(each, str)]
    numbers = [each for each in found if isinstance(each, int)]
    shape = "".join("L" if isinstance(each, str) else "N" for each in found)
    if len(labels) != len(numbers) or len(labels) != len({*labels}):
        return {}
    figures = dict(zip(labels, numbers, strict=True))
    is_sound = all(RANGES[name][0] <= n <= RANGES[name][1] for name, n in figures.items())
    return figures if is_sound and re.fullmatch("L+N+|(?:LN|NL)+", shape) else {}
