"""Effects for words that no trigger plays whole: ready buttons, and what a script hands out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from undercroft.formats.notes import goods, outcomes
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.episodes import DOUBT
from undercroft.formats.notes.meanings import Deed, Meaning, Unplayable
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.staging import Effects, effects
from undercroft.formats.notes.wording import Sentence
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.verbs import StopTurn

MOST = 12  # buttons on a note
_MOST_SENTENCES = 40


def offers(told: Sequence[Sentence], spot: Spot) -> Effects:
    """What stands out in them, whatever the conditions. The table decides what applies."""
    found: list[AnyEffect] = []
    for deed in _singly([each for it in told[:_MOST_SENTENCES] for each in it.picked]):
        with suppress(Unplayable):
            made = effects(deed, spot) or ()
            is_one = len(made) == 1 or not any(each.inner for each in made)
            found += (each for each in made if is_one and each not in found)
    if any(it.has("DOOR", "SECRET_DOOR") and it.has("OPEN", "UNLOCK", "LOCKED") for it in told):
        with suppress(Unplayable):
            found += (
                it for it in effects(h.Swings(h.Doorway(), "open"), spot) or () if it not in found
            )
    return tuple(each for each in found if not isinstance(each, StopTurn))[:MOST]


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
