"""What the rules of `ways.lark` mean."""

from undercroft.formats.notes.foe_meanings import Exits, Gear, Position, Starts
from undercroft.formats.notes.meanings import Meaning, Who
from undercroft.formats.parsing.parser import Parts


def way_starts(parts: Parts) -> list[Meaning]:
    who, letter = parts.one(Who) or Who(), parts.value("LETTER")
    is_drawn = parts.has("STAIRS", "CUE_DOOR") and not letter
    is_apart = parts.has("APART") or who.is_each
    return [Starts(None if is_drawn else Position(letter), who.hero, is_apart), *parts.all(Gear)]


def way_bare(parts: Parts) -> Gear:
    return Gear(is_here=False)


def way_stripped(parts: Parts) -> Gear:
    return Gear(is_here=False)


def way_gear(parts: Parts) -> Gear:
    return Gear(is_here=True)


def way_exits(parts: Parts) -> Exits:
    return Exits()
