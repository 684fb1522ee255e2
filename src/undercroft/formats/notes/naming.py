"""The words by which a note calls a figure, and which of them are its name."""

from collections.abc import Sequence
from itertools import takewhile

from undercroft.formats.notes.foe_meanings import SORCERER, Figure
from undercroft.formats.parsing.lexicon import Word

_HEADS = ("KIND", "RANK", "MONSTER", "STATUE", "UNDEAD", "FRIEND")
_ADJECTIVES = ("OTHER", "QUALITY", "EVIL", "SCENERY", "ELEMENT")
# These are no part of a name, even with a capital.
_RESERVED = frozenset(
    """HERO HEROES MASTER STAT STATS POINTS DICE CARD RULEBOOK QUEST SPELLS SQUARE ROOM FURNITURE
    FIGURE NUMBER LETTER TURN HE IT YOU BE HAVE MAY NOT CANNOT NO IF AND OR BUT OF IN ON AT TO FOR
    WITH BY AS FROM ALL EACH ANY ONLY WHO HERE THERE USE NOTE UNTIL UNLESS FIRST WARE CLASS KNOW
    CAST WANDERING THEN AFTER WHERE SEE PLACE MORE""".split()  # noqa: SIM905
)
_LONGEST = 8  # words


def is_(word: Word, *terminals: str) -> bool:
    return any(each in word.senses for each in terminals)


def is_capital(word: Word) -> bool:
    return "NAME" in word.senses or (
        word.text[0].isupper() and is_(word, "CAPITAL", "RANK", "KIND", "QUALITY", "ELEMENT")
    )


def may_call(word: Word) -> bool:
    """Whether it can be part of a figure's phrase."""
    is_free = _RESERVED.isdisjoint(word.senses)
    is_plain = is_(word, *_HEADS, *_ADJECTIVES) and not is_(word, "WARE")
    return is_plain or (is_free and is_capital(word))


def stems(text: str) -> frozenset[str]:
    """So that "Ice Bears" are "ice bear"."""
    found = (
        "".join(filter(str.isalpha, each)) for each in text.casefold().replace("-", " ").split()
    )
    return frozenset(each.removesuffix("s") for each in found if each)


def figure_of(words: Sequence[Word]) -> Figure | None:
    """None unless they end in a name, or in a noun for a figure."""
    if not 0 < len(words) <= _LONGEST or not (is_capital(words[-1]) or is_(words[-1], *_HEADS)):
        return None
    cuts = (
        n for n, each in enumerate(words) if n and (each.after & {"the", "own"} or is_(each, "OF"))
    )
    cut = next(cuts, len(words))
    if any("own" in each.after or "a" in each.after for each in words[1:]):
        return None
    own = words[:cut]
    if cut < len(words) and not is_(words[cut], "OF") and not is_capital(own[-1]):
        return None
    titled = list(takewhile(lambda each: not is_(each, "OF"), words))
    kinds = [each.senses["KIND"] for each in titled if _is_a_kind(each)]
    if len({*kinds} - {SORCERER}) > 1:
        return None
    last = own[-1]
    is_many = is_(last, *_HEADS) and "NAME" not in last.senses and _is_plural(last)
    name, is_proper = _name(own)
    return Figure(
        name=name.removesuffix("s") if is_many else name,
        kind=next((each for each in kinds if each != SORCERER), "".join(kinds[:1])),
        words=stems(" ".join(each.text for each in titled)),
        is_many=is_many or (bool(name) and "this" in own[0].after and name.endswith("s")),
        is_proper=is_proper and not is_many,
        is_new="a" in own[0].after,
        is_creature=any(is_(each, *_HEADS) for each in words),
        is_friend=any(is_(each, "FRIEND") for each in words),
        is_statue=any(is_(each, "STATUE") for each in words),
    )


def _is_a_kind(word: Word) -> bool:
    return "KIND" in word.senses and not (word.is_guess and len(word.text) < 6)


def _is_plural(word: Word) -> bool:
    return word.ending.endswith(("s", "n", "e")) or word.text.casefold().endswith("ves")


def _name(words: Sequence[Word]) -> tuple[str, bool]:
    """With whether it is a proper name. "The orc chief Grask" is Grask; "the Orc Chief" is that."""
    start = len(words)
    while start and is_capital(words[start - 1]):
        start -= 1
    run = list(words[start:])
    if not run and is_(words[-1], "KIND", "RANK"):  # "Doomguard chaos warriors"
        run = [each for each in words if "CAPITAL" in each.senses and "NAME" in each.senses]
        return _spelt(run), False
    nouns = [
        n
        for n, each in enumerate(run)
        if _is_a_kind(each) or is_(each, "CLASS", "MONSTER", "HERO", "MASTER")
    ]
    after = run[nouns[-1] + 1 :] if nouns else run
    has_article = bool(words[0].after & {"the", "a", "this"})
    is_own = bool(after) and "NAME" in after[-1].senses
    if is_own and (nouns or start or (has_article and is_(run[0], "RANK") and run[1:])):
        return _spelt([each for each in after if not is_(each, "RANK")] or after), True
    if all(is_(each, "KIND", "MONSTER", "CLASS", "UNDEAD", "FRIEND", "STATUE") for each in run):
        return "", False
    is_first = len(run) == 1 and "CAPITAL" not in run[0].senses and "NAME" not in run[0].senses
    return ("", False) if is_first else (_spelt(run), not has_article and not nouns)


def _spelt(words: Sequence[Word]) -> str:
    text = " ".join(each.text for each in words)
    return text.title() if text.isupper() else text
