"""Effects for words that no trigger plays whole: ready buttons, and what a script hands out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from undercroft.formats.notes import goods, outcomes
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.episodes import DOUBT
from undercroft.formats.notes.meanings import Deed, Meaning, Unplayable
from undercroft.formats.notes.naming import is_
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.staging import Effects, effects
from undercroft.formats.notes.wording import Sentence
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_gear import ReturnGear
from undercroft.games.heroquest.vocabulary.quest_map import Lock
from undercroft.games.heroquest.vocabulary.verbs import StopTurn

MOST = 12  # buttons on a note
_MOST_SENTENCES = 40
# An item is only mentioned in a sentence with one of the first, and none of the second.
_OF_USING = ("HARM", "STRIKE", "USE", "EXCEPT", "ONLY", "IMMUNE", "CANNOT", "NOT", "BE", "IF")
_OF_HAVING = (
    "FIND", "SEARCH", "CONTAINS", "LIES", "GET", "AWARD", "GIVE", "TAKE", "KEEP", "CARRY", "HAND",
    "THERE", "HIDDEN", "TREASURE", "FURNITURE", "GOLD", "WORTH",
)  # fmt: skip
_DOORS = ("DOOR", "SECRET_DOOR")


def offers(told: Sequence[Sentence], spot: Spot) -> Effects:
    """What stands out in them, whatever the conditions. The table decides what applies."""
    found: list[AnyEffect] = []
    for deed in _singly([each for it in told[:_MOST_SENTENCES] for each in _meant(it)]):
        with suppress(Unplayable):
            made = effects(deed, spot) or ()
            is_one = len(made) == 1 or not any(each.inner for each in made)
            found += (each for each in made if is_one and each not in found)
    if any(it.has("GEAR") and it.has("REGAIN") and not it.has("NOT", "CANNOT") for it in told):
        found.append(ReturnGear())
    if any(map(_opens_a_door, told)):
        with suppress(Unplayable):
            found += effects(h.Swings(h.Doorway(), "open"), spot) or ()
    if any(map(_bars_a_door, told)):
        with suppress(Unplayable):
            found += (Lock(at=(door.a, door.b)) for door in spot.doors(h.Doorway()))
    kept = (
        it for n, it in enumerate(found) if not isinstance(it, StopTurn) and it not in found[:n]
    )
    return tuple(kept)[:MOST]


def _meant(sentence: Sentence) -> Iterator[Meaning]:
    """Of what stands out in it, not an item or a door that it only mentions."""
    for each in sentence.picked:
        if sentence.meanings:
            yield each
        elif isinstance(each, h.Finds | h.Gets):
            yield from [each] * (sentence.has(*_OF_HAVING) or not sentence.has(*_OF_USING))
        elif not (isinstance(each, h.Swings) and each.how == "open") or _opens_a_door(sentence):
            yield each


def _bars_a_door(sentence: Sentence) -> bool:
    return sentence.has(*_DOORS) and sentence.has("OPEN") and sentence.has("CANNOT", "ONLY")


def _opens_a_door(sentence: Sentence) -> bool:
    if not (sentence.has(*_DOORS) and sentence.has("OPEN", "UNLOCK", "LOCKED")):
        return False
    if sentence.has("LOCKED", "UNLOCK", "KEY", "ROLL"):
        return True
    if sentence.has("CANNOT"):
        return sentence.has("UNTIL", "UNLESS", "EXCEPT", "WITHOUT", "ONLY")
    words = sentence.words  # in "When a hero opens the door, ..." he has done so himself
    comma = next((n for n, each in enumerate(words) if is_(each, "COMMA")), 0)
    is_moment = comma and is_(words[0], "IF", "WHENEVER", "AFTER")
    return not is_moment or any(is_(each, "OPEN") for each in words[comma:])


def _singly(picked: list[Meaning]) -> Iterator[Meaning]:
    """The host is asked which hero, so none is named."""
    steps: list[Meaning] = [each for each in picked if isinstance(each, Deed | h.Power | h.Proves)]
    try:
        steps = outcomes.resolved(steps)
    except Unplayable:
        steps = [each for each in steps if isinstance(each, Deed)]
    for step in steps:
        if isinstance(step, h.Finds | h.Gets):
            yield from (h.Gets((ware,)) for ware in step.wares if goods.is_plain(ware))
        elif isinstance(step, h.Hurts):
            yield replace(step, who=h.ANYONE, is_per_skull=False)
        elif isinstance(step, h.Heals | h.Befalls | h.Pays | h.Sent):
            yield replace(step, who=h.ANYONE)
        else:
            yield step


def handed_out(told: Sequence[Sentence], spot: Spot) -> Effects:
    """The gold, printed items and harm that a text states outright."""
    steps: list[Meaning] = []
    for sentence in told[:_MOST_SENTENCES]:
        meanings = [each for each in sentence.meanings if not isinstance(each, h.Searches)]
        if meanings and all(map(_is_outright, meanings)):
            steps += meanings
        elif not sentence.said or sentence.has(*DOUBT):
            return ()
    try:
        return outcomes.carried_out(outcomes.resolved(steps), spot)
    except Unplayable:
        return ()


def _is_outright(meaning: Meaning) -> bool:
    if getattr(meaning, "who", h.ANYONE).hero:
        return False
    if isinstance(meaning, h.Finds | h.Gets):
        return all(each.kind != "thing" and goods.is_plain(each) for each in meaning.wares)
    return isinstance(meaning, h.Hurts | h.Rolls | h.Heals)
