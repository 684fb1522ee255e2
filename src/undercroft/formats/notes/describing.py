"""Sentences that only set the scene. A rule that passed for one would be lost, so few do."""

from collections.abc import Sequence
from dataclasses import replace

from undercroft.formats.notes.happenings import Reads
from undercroft.formats.notes.language import lexicons
from undercroft.formats.notes.meanings import Event, Meaning
from undercroft.formats.notes.wording import Sentence
from undercroft.formats.parsing.lexicon import Word

# A word with any of these is part of a rule, whatever else it may be.
_OF_A_RULE = frozenset({
    "NUMBER", "LETTER", "DICE", "POINTS", "DAMAGE", "GOLD", "TURN", "MARKED", "MASTER", "IF",
    "WHENEVER", "UNLESS", "UNTIL", "OTHERWISE", "ONLY", "MAY", "CANNOT", "EXCEPT", "SEARCH", "FIND",
    "GET", "GIVE", "AWARD", "LOSE", "MISS", "REGAIN", "RESTORE", "ROLL", "WORTH", "TRAP", "TRAPPED",
    "DISARM", "SECRET_DOOR", "LOCKED", "STUCK", "UNLOCK", "KEY", "ITEM", "SCROLL", "ARTIFACT",
    "A_SPELL", "CARD", "TOKEN", "SHEET", "WANDERER", "QUEST", "PAGE", "STRIKE", "DEFENDING",
    "EXTRA", "CAST", "SENT", "FATE", "NEED", "EACH", "ANY", "ANYONE",
})  # fmt: skip
# These hint at one, unless the next sentence gives it.
_OF_PLAY = _OF_A_RULE | {
    "RULE", "SQUARE", "DEVICE", "SPRING", "FLAW", "HIDDEN", "SWITCH", "WAY", "OPEN", "POTION",
    "TREASURE", "GEM", "TRINKET", "SHOWS_UP", "HANDLE", "MISHAP", "ROCKFALL", "COLLAPSE",
}  # fmt: skip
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
_NOT_IN_A_TALE = (
    *(_OF_A_RULE - {"NUMBER", "IF", "STRIKE", "DAMAGE", "EXTRA", "EACH", "ANY", "ROLL"}),
    *_OF_FIGURES, *_HEROES, "APPEAR", "FLEE", "SWITCH", "WAY", "POTION", "MISHAP", "SPELL",
)  # fmt: skip
_FEWEST_WORDS = 3
_MOST_JOINTS = 4
_OPENS, _CLOSES = '"\u201c\u201e\u00ab', '"\u201d\u201c\u00bb'


def is_no_rule(sentence: Sentence) -> bool:
    """It lays down no rule itself, though it may hint at one."""
    words = _words(sentence)
    if len(words) < _FEWEST_WORDS or sentence.said.endswith((":", "?")) or sentence.said.isupper():
        return False
    if any(_tells_of(word, _OF_A_RULE) for word in words) or sentence.has(*_OF_FIGURES):
        return False
    if sentence.has(*_HEROES) and not sentence.has("SENSES", "TELL", "PASTIME"):
        return False
    return not sentence.has(*_FOES) or sentence.has("PASTIME")


def describes(sentence: Sentence) -> bool:
    words = _words(sentence)
    if not is_no_rule(sentence) or any(map(_is_of_play, words)):
        return False
    if sentence.has("SENSES", "PASTIME") or (
        "THIS_IS" in words[0].senses and sentence.has("ROOM", "FURNITURE")
    ):
        return True
    is_named = not lexicons(sentence.language)[0].capitalises_nouns and any(
        "CAPITAL" in word.senses for word in words
    )
    is_someone = "NAME" in words[0].senses and not words[0].after and "BE" in words[1].senses
    if is_named or is_someone or sentence.has("HE"):
        return False  # it may bring in a figure, or a thing to be had
    return sentence.has("ROOM", "FURNITURE", "SCENERY", "THERE", "HERE", "YOU")


def adds_colour(sentence: Sentence, words: Sequence[Word], is_known: bool) -> bool:
    """Whether these words about a figure hold no rule. `is_known` if its numbers are told."""
    spans = [range(*each.span) for each in words]
    own = [it for it in sentence.every_word if any(it.span[0] in span for span in spans)]
    barred = {*_OF_FIGURES, *_HEROES, "STAT", "NOT", "NO", "APPEAR", "FLEE"} - {"NAMED"}
    passed = {"QUEST", "EXTRA", "MAGIC", "KIND", "STATUE", *["RULE"] * is_known}
    counted = [it for it in own if passed.isdisjoint(it.senses) or it.after & {"will", "must"}]
    counted = [it for it in counted if it.span != own[0].span or "NUMBER" not in it.senses]
    return not any(barred & it.senses.keys() for it in own) and not any(map(_is_of_play, counted))


def _is_of_play(word: Word) -> bool:
    return _tells_of(word, _OF_PLAY)


def _words(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.lexings[-1] if "COMMA" not in word.senses]


def _tells_of(word: Word, terminals: frozenset[str]) -> bool:
    if word.after & {"will", "must"}:
        return "SENSES" not in word.senses
    if word.is_guess:
        return False
    is_harmless = "RULE" not in word.senses and not _HARMLESS.isdisjoint(word.senses)
    return not is_harmless and not terminals.isdisjoint(word.senses)


def divided(sentence: Sentence) -> tuple[str, tuple[Meaning, ...]]:
    """Words that set the scene, and what the rest of the sentence means."""
    plain = lexicons(sentence.language)[0].plain(sentence.said)
    joints = [it for it in sentence.lexings[-1] if it.senses.keys() & {"COMMA", "BUT", "AND"}]
    for joint in joints[:_MOST_JOINTS]:
        lead, rest = plain[: joint.span[0]].rstrip(" ,"), plain[joint.span[1] :]
        if is_no_rule(replace(sentence, said=lead)):
            meanings = replace(sentence, said=rest).meanings
            if meanings and isinstance(meanings[0], Event):
                return f"{lead}.", meanings
    return "", ()


def narrates(told: Sequence[Sentence]) -> bool:
    """Whether a whole note is a tale for the players, which may speak of the monsters there."""
    words = [word for sentence in told for word in sentence.every_word]
    if not all(each.said and not each.meanings and not each.has(*_NOT_IN_A_TALE) for each in told):
        return False
    if any(word.after & {"will", "must"} or word.text.casefold() == "if" for word in words):
        return False
    is_told_to_them = any("YOU" in word.senses for word in words)
    return is_told_to_them or any(each.has("KIND") and each.has("PASTIME") for each in told)


def may_be_recited(sentence: Sentence) -> bool:
    return bool(sentence.said) and not sentence.has(
        *_SUMS, *_HEROES, "MASTER", "TURN", "MARKED", "FIGURE"
    )


def recited(sentence: Sentence) -> tuple[tuple[Meaning, ...], str] | None:
    """A bidding to read aloud, and the words that follow its colon."""
    bidding, _, words = sentence.said.partition(": ")
    meanings = replace(sentence, said=bidding).meanings if words else ()
    is_speech = meanings[-1:] == (Reads(),) and may_be_recited(replace(sentence, said=words))
    return (meanings, sentence.text.partition(":")[2].lstrip()) if is_speech else None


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
