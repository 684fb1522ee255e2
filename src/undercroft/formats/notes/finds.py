"""Which words of a note wait for a search."""

from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.wording import Sentence

_WEALTH = ("GOLD", "POTION", "ITEM", "GEM", "SCROLL")


def begins(sentence: Sentence) -> bool:
    """Whether a note, from here on, must wait for a search for treasure."""
    if sounds(sentence):
        return False
    for each in sentence.meanings:
        if isinstance(each, h.Searches | h.Springs | h.Trapped):
            return not sentence.said.lower().startswith("it ")
        if isinstance(each, h.Finds) and each.where.piece:
            return True
    is_of_a_chest = any(word.senses.get("FURNITURE") == "chest" for word in sentence.every_word)
    holds = sentence.has("CONTAINS", "FIND", "INSIDE", "HIDDEN")
    if is_of_a_chest and (holds or sentence.has("EMPTY", "TRAP", "TRAPPED", *_WEALTH)):
        return True
    if sentence.has("SEARCH") and sentence.has("TREASURE", "FURNITURE", "FIND"):
        return not sentence.has("CANNOT")
    return holds and sentence.has(*_WEALTH) and not sentence.has("KIND", "DEAD")


def sounds(sentence: Sentence) -> bool:
    """Whether it is about a search for secret doors."""
    return sentence.has("SEARCH") and sentence.has("SECRET_DOOR") and not sentence.has("TREASURE")
