"""Searches, what they find, and what that does."""

from dataclasses import dataclass, replace

from undercroft.formats.notes.happenings import (
    ANYONE,
    HERE,
    Finds,
    Gets,
    Junk,
    Power,
    Proves,
    Refers,
    Searches,
    Springs,
    Vanishes,
)
from undercroft.formats.notes.meanings import Dice, Idle, Meaning, Points, Ware, Where, Who
from undercroft.formats.parsing.parser import Parts, Unclear

ALL_OF_THEM = 20  # Body Points
_SORTS = {
    "KEY": "key",
    "KEEPSAKE": "keepsake",
    "GEM": "gem",
    "POTION": "potion",
    "BAG": "potion",
    "TRINKET": "trinket",
    "WEAPON": "weapon",
    "ARMOUR": "armour",
    "SCROLL": "scroll",
}


@dataclass(frozen=True)
class _Again:
    sort: str


def _place(parts: Parts) -> Where:
    """The most exact of those that it names."""
    places = parts.all(Where)
    letters = [each.letter for each in places if each.letter]
    pieces = [each.piece for each in places if each.piece]
    return Where(piece="".join(pieces[:1]), letter="".join(letters[:1])) if places else HERE


def searches(parts: Parts) -> Meaning:
    if parts.has("OPEN") and len(parts.words) == 2 and not parts.all(Where):
        return Searches(opens_it=True)
    if parts.one(Springs):
        return Springs()
    sought = parts.all(str)
    if len({*sought}) > 1 or not (parts.has("SEARCH") or _place(parts).piece or parts.has("IT")):
        raise Unclear
    return Searches(
        parts.one(Who) or ANYONE,
        sought[0] if sought else "treasure",
        _place(parts),
        parts.has("OPEN") and parts.has("IT"),
    )


def sought(parts: Parts) -> str:
    return "doors" if parts.has("SECRET_DOOR") else "traps" if parts.has("TRAP") else "treasure"


def unwary(parts: Parts) -> Springs:
    return Springs()


def wary(parts: Parts) -> None:
    return None


def finds(parts: Parts) -> list[Meaning]:
    return [_finds(parts), *parts.all(Power)]


def _finds(parts: Parts) -> Finds:
    return Finds(tuple(parts.all(Ware)), _place(parts), parts.one(Who) or ANYONE)


def junk(parts: Parts) -> Junk:
    if not parts.has("WEAPON", "ARMOUR", "OTHER_ONE", "WORTHLESS") and not _place(parts).piece:
        raise Unclear
    return Junk((), _place(parts), is_stated=True)


def equipment(parts: Parts) -> Ware:
    return Ware("thing", sort="equipment")


def draws_equipment(parts: Parts) -> Finds:
    return Finds((equipment(parts),), who=parts.one(Who) or ANYONE)


def serves(parts: Parts) -> Refers:
    """What a key is for. The lock has a note of its own."""
    if parts.the(_Again).sort != "key":
        raise Unclear
    return Refers()


def armed(parts: Parts) -> list[Power]:
    return grants(parts)


def stated(parts: Parts) -> list[Meaning]:
    return [replace(_finds(parts), is_stated=True, is_in_each=parts.has("EACH")), *parts.all(Power)]


def empty(parts: Parts) -> list[Meaning]:
    if not (_place(parts).piece or parts.has("IT") or len(parts.words) == 1):
        raise Unclear  # an empty room may still yield a card
    return stated(parts)


def holder(parts: Parts) -> None:
    if not parts.words[0].after & {"the", "this", "a"}:
        raise Unclear  # it may be someone's name


def vanishes(parts: Parts) -> Vanishes:
    return Vanishes()


def gets(parts: Parts) -> Gets:
    who = parts.one(Who) or ANYONE
    if parts.has("EACH"):
        who = Who("party", is_each=True)
    return Gets(tuple(parts.all(Ware)), replace(who, is_each=False) if parts.has("DIVIDE") else who)


def picked_ware(parts: Parts) -> Gets:
    ware = parts.the(Ware)
    is_named = len(parts.words) > 1 and all(
        it.text[0].isupper() for it in parts.words[:: len(parts.words) - 1]
    )
    is_vague = ware.kind == "thing" and ware.sort not in ("key", "scroll") and not is_named
    if is_vague or any(each.is_guess for each in parts.words):
        raise Unclear
    return Gets((ware,))


def wares(parts: Parts) -> list[Ware | Power | Where]:
    return [*parts.all(Ware), *parts.all(Power), *parts.all(Where)]


def nothing(parts: Parts) -> None:
    return None


def ware(parts: Parts) -> Ware:
    return parts.the(Ware)


def gold(parts: Parts) -> Ware:
    return Ware("gold", parts.number(), dice=parts.one(Dice))


def valuable(parts: Parts) -> Ware:
    *count, worth = map(int, parts.values("NUMBER"))
    if parts.has("EACH") and not count:
        raise Unclear
    return Ware("gold", worth * (count[0] if parts.has("EACH") else 1))


def _count(parts: Parts, *heads: str) -> int:
    """A plural with no number is no number at all."""
    word = parts.leaves(*heads)[-1].word
    is_plural = word.ending in ("s", "es") and not word.is_guess and not parts.has("BAG", "PART")
    if is_plural and not parts.has("NUMBER") and word.text[0].islower():
        raise Unclear
    return parts.number()


def item(parts: Parts) -> Ware:
    if any(
        each.word.text[0].isupper() and "CAPITAL" in each.word.senses
        for each in parts.leaves("OTHER", "QUALITY")
    ):
        return thing(parts)
    return Ware("item", _count(parts, "ITEM"), parts.value("ITEM"))


def thing(parts: Parts) -> Ware:
    before = {
        id(each.word) for each in parts.leaves("CALLED", "ARTIFACT", "NUMBER", "TIMES", "COMMA")
    }
    start = max((n + 1 for n, word in enumerate(parts.words) if id(word) in before), default=0)
    name = Parts([], parts.words[start:]).written
    head = parts.leaves(*_SORTS, "ITEM")[-1]
    sort = _SORTS.get(head.terminal, "trinket")
    if sort in ("keepsake", "gem") and parts.has("MAGIC", "ARTIFACT"):
        sort = "trinket"
    if not name or len(name) > 60:
        raise Unclear
    if parts.has("KEY"):
        sort = "key"
    return Ware("thing", _count(parts, head.terminal), parts.value("ITEM"), name, sort)


def scroll(parts: Parts) -> Ware:
    count = _count(parts, "SCROLL", "A_SCROLL")
    return Ware("thing", count, sort="scroll", spell=parts.value("HERO_SPELL"))


def ware_again(parts: Parts) -> _Again:
    return _Again(next((sort for name, sort in _SORTS.items() if parts.has(name)), ""))


def _power(parts: Parts, key: str, amount: int) -> Power:
    return Power(key, amount, (parts.one(_Again) or _Again("")).sort)


def restores(parts: Parts) -> Power:
    points, dice = parts.one(Points), parts.one(Dice)
    if parts.has("GIVE") and not parts.has("BACK"):
        return _power(parts, parts.the(Points).stat, parts.the(Points).count)
    if "mind" in (parts.value("POINTS"), points and points.stat):
        return _power(parts, "mind-heals", points.count if points else ALL_OF_THEM)
    if dice:
        if dice != Dice(1, dice.kind) or dice.kind == "combat":
            raise Unclear
        return _power(parts, "heals", 0)
    return _power(parts, "heals", points.count if points else parts.number(ALL_OF_THEM))


def worth(parts: Parts) -> Power:
    return _power(parts, "worth-each" if parts.has("EACH") else "worth", parts.number())


def grants(parts: Parts) -> list[Power]:
    def one(power: Power) -> Power:
        key = "attack" if power.key == "dice" and parts.has("STRIKE") else power.key
        if parts.has("ADD") and key == "attack":
            key = "more-attack"
        return _power(parts, key, power.amount)

    return [one(each) for each in parts.all(Power)]


def bonus(parts: Parts) -> Power:
    if parts.has("POINTS"):
        return Power(parts.value("POINTS"), parts.number())
    if parts.has("GUARD_DICE", "DEFENDING"):
        return Power(
            "defend" if parts.has("EXTRA") or parts.number() == 1 else "dice", parts.number()
        )
    is_to_strike = parts.has("STRIKE") or "STRIKE_DICE" in parts.leaves("DICE")[0].word.senses
    key = "dice" if not is_to_strike else "more-attack" if parts.has("EXTRA") else "attack"
    return Power(key, parts.number())


def not_for(parts: Parts) -> Power:
    if parts.value("CLASS") != "wizard":
        raise Unclear
    return _power(parts, "not-for-mages", 1)


def diagonal(parts: Parts) -> Power:
    return _power(parts, "diagonal", 1)


def proves(parts: Parts) -> Proves:
    return Proves(parts.the(Ware))


def refers(parts: Parts) -> Idle:
    if any("SPELL_CARD" in each.senses for each in parts.words) and parts.has("SEE"):
        return Idle()
    return Refers(tuple(parts.values("ITEM")), parts.has("CARD", "RULEBOOK"))
