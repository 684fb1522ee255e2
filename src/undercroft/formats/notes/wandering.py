"""The line that names the wandering monster, and how many come."""

from itertools import takewhile

from msgspec.structs import replace

from undercroft.formats import prose
from undercroft.formats.notes import foes
from undercroft.formats.notes.language import LANGUAGES
from undercroft.formats.notes.naming import is_
from undercroft.formats.notes.wording import Sentence, sentences
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import Note, Quest, Trigger
from undercroft.games.heroquest.vocabulary.verbs import Wander

_MOST = 6  # at a time
_OPENING = 60  # characters
_LONGEST_NAME = 4  # words
_QUALIFIERS = ("WITH", "WITHOUT", "AND", "OR", "WHO", "CARRY", "WARE", "STAT", "COMMA")


def named_in(line: str) -> str | None:
    """What follows its label; None if the line has no such label."""
    opening = " ".join(line.split())[:_OPENING]
    readings = (foes.words_of(Sentence(opening, opening, each)) for each in LANGUAGES)
    if not (words := next((it for it in readings if it and is_(it[0], "WANDERING")), ())):
        return None
    label = [words[0], *takewhile(lambda it: is_(it, "IN", "FOR", "OF", "QUEST"), words[1:])]
    rest = words[len(label) :]
    if rest and (is_(rest[0], "COMMA", "BE") or rest[0].text == "="):
        label.append(rest[0])
    elif rest and rest[0].text[0].islower():
        return None
    return " ".join(line.split())[label[-1].span[1] :].strip()


def with_wandering(quest: Quest, text: str) -> Quest:
    """With so many at a time; or with the rule that stands there in place of a monster."""
    told = sentences(prose.plain(text)[:MAX_TEXT])
    words = foes.words_of(told[0]) if told else ()
    is_qualified = any(is_(each, *_QUALIFIERS) or each.text in "([" for each in words[1:])
    if len(words) > _LONGEST_NAME or told[1:] or is_qualified:
        note = Note(text=prose.plain(text)[:MAX_TEXT], when="wandering", manual=True)
        quest = replace(quest, notes=(*quest.notes, note))
    count = int(words[0].senses.get("NUMBER", 1)) if words else 1
    is_plain = len(words) > 1 and not any(
        is_(each, "DICE", "COMMA", "OR", "TO", "NUMBER") for each in words[1:3]
    )
    if not is_plain or not 1 < count <= _MOST or words[1].text in "dD":
        return quest
    trigger = Trigger(when="wandering", repeat=True, effects=(Wander(),) * count)
    return replace(quest, triggers=(*quest.triggers, trigger))
