"""Traps, coming and going, rolls with their outcomes, and what they do to a hero."""

from typing import Any

from undercroft.formats.notes.grammar.finds import ALL_OF_THEM
from undercroft.formats.notes.happenings import (
    A_DIE,
    ANYONE,
    HERE,
    Beats,
    Befalls,
    Carries,
    Collapses,
    Comes,
    Heals,
    Hurts,
    Mishap,
    Otherwise,
    Passes,
    Pays,
    Reads,
    Rolls,
    Shows,
    Slain,
    Springs,
    Succeeds,
    Trapped,
    Unhurt,
    Uses,
)
from undercroft.formats.notes.meanings import Dice, Meaning, Points, Ware, Where, Who
from undercroft.formats.parsing.parser import Parts, Unclear

SYMBOLS = {"skull": {1, 2, 3}, "white": {4, 5}, "black": {6}, "shield": {4, 5, 6}}
_HIGHEST = 12


def _who(parts: Parts) -> Who:
    whos = parts.all(Who)
    if len({*whos} - {ANYONE}) > 1:
        raise Unclear
    return next((each for each in whos if each != ANYONE), ANYONE)


def trapped(parts: Parts) -> Trapped:
    pieces = [each for each in parts.all(Where) if each.piece]
    if not pieces and (parts.all(Where) or not parts.has("IT", "THIS_IS")):
        raise Unclear
    if not pieces and not parts.has("TRAP", "TRAPPED"):
        raise Unclear
    return Trapped(pieces[0] if pieces else HERE, parts.has("DEVICE"))


def priced_trap(parts: Parts) -> list[Meaning]:
    """As our own export has it."""
    return [Trapped(Where(piece="any")), Hurts(parts.the(Points))]


def priced(parts: Parts) -> Hurts:
    stat: Any = parts.value("POINTS")
    if not 0 < parts.number() <= ALL_OF_THEM:
        raise Unclear
    return Hurts(Points(parts.number(), stat))


def springs(parts: Parts) -> Springs:
    return Springs()


def comes(parts: Parts) -> Comes:
    where, who = parts.one(Where) or HERE, _who(parts)
    when: Any = "enter" if parts.has("ENTER") else "step"
    if parts.has("END", "BEGIN"):
        when = "turn-end" if parts.has("END") else "turn-start"
    if where.piece or (
        when == "step" and not (parts.one(Where) or parts.has("SQUARE", "HERE", "WAY", "IT"))
    ):
        raise Unclear
    if parts.has("PASS") and not parts.has("WAY"):
        when = "enter"  # in a corridor, that is on or beside the letter
    is_repeated = parts.has("WHENEVER", "WHO") or who.is_each or when.startswith("turn")
    return Comes(when, who, where, is_repeated and not who.is_first)


def uses(parts: Parts) -> Uses:
    act = parts.value("HANDLE")
    if parts.has("SWITCH"):
        act = "switch"
    elif act == "touch" and not parts.has("OTHER", "SCENERY") and not parts.one(Where):
        act = ""
    elif act not in ("drink", "sit"):
        act = "touch" if parts.has("OTHER", "SCENERY") or parts.all(Where) else "switch"
    who = _who(parts)
    letter = next((each.letter for each in parts.all(Where) if each.letter), "")
    return Uses(act, who, letter)


def slain(parts: Parts) -> Slain:
    if any(each.letter or each.piece for each in parts.all(Where)):
        raise Unclear
    return parts.the(Slain)


def fallen(parts: Parts) -> Slain:
    is_many = parts.has("ALL", "NUMBER") or parts.words[-1].ending in ("s", "es", "e", "en")
    return Slain(parts.value("KIND"), parts.text if parts.has("NAME", "CAPITAL") else "", is_many)


def unhurt(parts: Parts) -> Unhurt:
    return Unhurt()


def carries(parts: Parts) -> Carries:
    return Carries(parts.the(Ware), not parts.has("NOT"))


def rolls(parts: Parts) -> Rolls:
    return Rolls(parts.one(Dice) or A_DIE, _who(parts))


def shows(parts: Parts) -> Shows:
    return parts.the(Shows)


def faces(parts: Parts) -> Shows:
    if span := parts.one(Shows):
        return span
    if symbols := parts.values("FACE"):
        if parts.number() != 1 and (symbols != ["skull"] or not parts.number()):
            raise Unclear
        return Shows(frozenset(n for it in symbols for n in SYMBOLS[it]), True, parts.number())
    return Shows(frozenset(map(int, parts.values("NUMBER"))))


def span(parts: Parts) -> Shows:
    low, high = int(parts.values("NUMBER")[0]), int(parts.values("NUMBER")[-1])
    if parts.has("COMMA") and parts.leaves("COMMA")[0].word.text != "-":
        return faces(parts)
    if parts.has("HIGHER", "EXTRA", "AT_LEAST"):
        low, high = low + parts.has("THAN"), _HIGHEST
    elif parts.has("LESS"):
        low, high = 1, high - parts.has("THAN")
    return Shows(frozenset(range(low, min(high, _HIGHEST) + 1)))


def beats(parts: Parts) -> Beats:
    is_full = parts.has("FULL", "SHEET") and parts.value("POINTS") == "body"
    return Beats("full-body" if is_full else parts.value("POINTS"), parts.has("EQUAL"))


def rolls_under(parts: Parts) -> list[Meaning]:
    return [rolls(parts), beats(parts)]


def rolls_for(parts: Parts) -> list[Meaning]:
    return [rolls(parts), parts.the(Shows)]


def collapses(parts: Parts) -> Collapses:
    return Collapses()


def collapsed(parts: Parts) -> Collapses:
    return Collapses(is_said=False)


def succeeds(parts: Parts) -> Succeeds:
    return Succeeds()


def otherwise(parts: Parts) -> Otherwise:
    return Otherwise()


def hurts(parts: Parts) -> Hurts:
    if parts.value("FACE") not in ("", "skull") or (
        parts.all(Dice) and parts.value("POINTS") == "mind"
    ):
        raise Unclear
    return Hurts(parts.one(Points), _who(parts), parts.one(Dice), parts.has("FACE"))


def strikes(parts: Parts) -> Hurts:
    return Hurts(None, _who(parts), Dice(parts.the(Dice).count, "combat"), is_defended=True)


def heals(parts: Parts) -> Heals:
    stat: Any = parts.value("POINTS") or "body"
    dice = parts.one(Dice)
    if dice and (dice.kind == "combat" or stat == "mind"):
        raise Unclear
    return Heals(
        parts.one(Points) or Points(ALL_OF_THEM, stat), _who(parts), dice.count if dice else 0
    )


def befalls(parts: Parts) -> Befalls:
    return Befalls(parts.value("FATE"), _who(parts))


def misses(parts: Parts) -> Befalls:
    if parts.number() != 1:
        raise Unclear
    return Befalls("delayed", _who(parts))


def stops(parts: Parts) -> Befalls:
    return Befalls("end-turn")


def wanders(parts: Parts) -> Befalls:
    if parts.leaves("WANDERER")[0].word.ending == "s" and parts.words[0].text.endswith("s"):
        raise Unclear
    return Befalls("wander")


def draws(parts: Parts) -> list[Befalls]:
    return [Befalls("card", _who(parts))] * min(parts.number(), 5)


def pays(parts: Parts) -> Pays:
    return Pays(parts.number(), _who(parts))


def reads(parts: Parts) -> Reads:
    return Reads()


def mishap(parts: Parts) -> Mishap:
    return Mishap()


def passes(parts: Parts) -> Passes:
    return Passes()
