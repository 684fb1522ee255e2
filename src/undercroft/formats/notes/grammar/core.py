"""The phrases that every family uses."""

from typing import Any

from undercroft.formats.notes.meanings import Dice, Idle, Points, Where, Who
from undercroft.formats.parsing.parser import Parts, Unclear

MOST = 20  # dice or points at once


def idle(parts: Parts) -> Idle:
    return Idle()


def who(parts: Parts) -> Who:
    classes = parts.values("CLASS")
    but = classes.pop() if parts.has("EXCEPT") else ""
    is_all = parts.has("ALL", "EACH", "EVERYONE")
    points_back = parts.has("HE", "YOU") or (
        parts.has("HERO")
        and not parts.has("FIRST")
        and bool(parts.words[0].after & {"the", "this"})
    )
    kind: Any = "party" if is_all else "it" if points_back else "hero"
    return Who(
        kind="room" if parts.has("ROOM") else kind,
        hero="".join(classes),
        but=but,
        is_first=parts.has("FIRST"),
        is_each=parts.has("EACH", "ANY", "ANYONE", "EVERYONE"),
        is_plural=parts.has("HEROES") and not (is_all or parts.has("NUMBER")),
        monsters_too=parts.has("MONSTER"),
    )


def where(parts: Parts) -> Where:
    return parts.one(Where) or Where(is_room=parts.has("HERE"))


def piece(parts: Parts) -> Where:
    return Where(piece=parts.value("FURNITURE"))


def room(parts: Parts) -> Where:
    return Where(letter=(parts.one(Where) or Where()).letter, is_room=parts.has("ROOM"))


def mark(parts: Parts) -> Where:
    return Where(letter=parts.value("LETTER"))


def dice(parts: Parts) -> Dice:
    kind: Any = parts.value("DICE").removeprefix("any")
    return Dice(_few(parts.number()), kind)


def points(parts: Parts) -> Points:
    is_plural = parts.words[-1].ending and not parts.has("NUMBER")
    if is_plural and "a" not in parts.words[0].after:
        raise Unclear
    return Points(_few(parts.number()), "mind" if parts.value("POINTS") == "mind" else "body")


def _few(count: int) -> int:
    if not 0 < count <= MOST:
        raise Unclear
    return count
