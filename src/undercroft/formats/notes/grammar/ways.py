"""What the rules of `ways.lark` mean."""

from undercroft.formats.notes.foe_meanings import Exits, Gear, Position, Starts
from undercroft.formats.notes.meanings import Meaning, Who
from undercroft.formats.parsing.parser import Parts, Unclear

SOME = "some"  # of the heroes, and the note does not say which


def way_starts(parts: Parts) -> list[Meaning]:
    who, letter = parts.one(Who) or Who(), parts.value("LETTER")
    is_drawn = parts.has("STAIRS", "CUE_DOOR") and not letter
    is_apart = parts.has("APART") or who.is_each
    heroes = list(dict.fromkeys(each.hero for each in parts.all(Who))) or [""]
    if parts.has("HELD") and not all(heroes):
        raise Unclear
    is_counted = any("NUMBER" in each.senses for each in parts.words)
    if heroes == [""] and (who.but or (is_counted and not is_apart and who.kind != "party")):
        heroes = [SOME]
    spot = None if is_drawn else Position(letter)
    return [*(Starts(spot, hero, is_apart) for hero in heroes), *parts.all(Gear)]


def way_bare(parts: Parts) -> Gear:
    return Gear(is_here=False)


def way_stripped(parts: Parts) -> Gear:
    return Gear(is_here=False)


def way_gear(parts: Parts) -> Gear:
    return Gear(is_here=True)


def way_exits(parts: Parts) -> Exits:
    return Exits()
