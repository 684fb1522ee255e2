"""Sentences that only set the scene. A rule that passed for one would be lost, so few do."""

from collections.abc import Sequence

from undercroft.formats.notes.wording import Sentence
from undercroft.formats.parsing.lexicon import Word

# A word with any of these tells of play, whatever else it may be.
_OF_PLAY = frozenset({
    "NUMBER", "LETTER", "DICE", "POINTS", "DAMAGE", "GOLD", "TURN", "SQUARE", "MARKED", "MASTER",
    "IF", "WHENEVER", "UNLESS", "UNTIL", "OTHERWISE", "ONLY", "MAY", "CANNOT", "EXCEPT", "RULE",
    "SEARCH", "FIND", "GET", "GIVE", "AWARD", "LOSE", "MISS", "REGAIN", "RESTORE", "ROLL", "WORTH",
    "TRAP", "TRAPPED", "DEVICE", "DISARM", "SPRING", "FLAW", "HIDDEN", "SECRET_DOOR", "SWITCH",
    "LOCKED", "STUCK", "OPEN", "UNLOCK", "KEY", "ITEM", "POTION", "SCROLL", "ARTIFACT", "A_SPELL",
    "CARD", "TOKEN", "SHEET", "WANDERER", "QUEST", "PAGE", "STRIKE", "DEFENDING", "EXTRA",
    "TREASURE", "GEM", "TRINKET", "SHOWS_UP", "FATE", "HANDLE", "NEED", "EACH", "ANY", "ANYONE",
    "WAY", "CAST", "SENT",
})  # fmt: skip
_HARMLESS = frozenset({"SENSES", "PASTIME", "ROOM", "FURNITURE", "SCENERY", "LIES"})
_HEROES = frozenset({"HERO", "HEROES", "CLASS", "EVERYONE"})
_FOES = frozenset({"KIND", "MONSTER", "DOOR"})
_OF_FIGURES = (
    "FRIEND",
    "ASLEEP",
    "WAKE",
    "IMMUNE",
    "INVULNERABLE",
    "EXIT",
    "START",
    "GEAR",
    "PHANTOM",
    "STATS",
    "CHANGE",
    "NAMED",
)
_SUMS = ("POINTS", "GOLD", "DICE")
_FEWEST_WORDS = 3
_OPENS, _CLOSES = '"\u201c\u201e\u00ab', '"\u201d\u201c\u00bb'


def describes(sentence: Sentence) -> bool:
    words = [word for word in sentence.lexings[-1] if "COMMA" not in word.senses]
    senses = [frozenset() if word.is_guess else frozenset(word.senses) for word in words]
    if len(words) < _FEWEST_WORDS or sentence.said.endswith((":", "?")) or sentence.said.isupper():
        return False
    if any(map(_is_of_play, words)) or sentence.has(*_OF_FIGURES):
        return False
    if any(each & _HEROES for each in senses) and not sentence.has("SENSES", "TELL", "PASTIME"):
        return False
    if sentence.has(*_FOES) and not sentence.has("PASTIME"):
        return False
    names_a_place = sentence.has("ROOM", "FURNITURE", "SCENERY")
    if not names_a_place and (sentence.has("HE") or sum("CAPITAL" in it for it in senses) > 0):
        return sentence.has("SENSES", "PASTIME")  # else it may bring in a figure
    return names_a_place or sentence.has("SENSES", "PASTIME", "THERE", "HERE", "YOU")


def _is_of_play(word: Word) -> bool:
    if word.after & {"will", "must"}:
        return "SENSES" not in word.senses
    if word.is_guess or not _HARMLESS.isdisjoint(word.senses):
        return False
    return not _OF_PLAY.isdisjoint(word.senses)


def spoken(told: Sequence[Sentence]) -> set[int]:
    """The indices of those in quotation marks, which are for reading aloud, if they name no sum."""
    found, speech = set[int](), list[int]()
    for index, sentence in enumerate(told):
        text = sentence.text.strip()
        if speech or text[0] in _OPENS:
            speech.append(index)
        if speech and text[1:].rstrip(".").endswith(tuple(_CLOSES)):
            found |= {each for each in speech if not told[each].has(*_SUMS)}
            speech = []
    return found if sum(len(told[each].words) for each in found) >= _FEWEST_WORDS else set()
