"""Keeping count of what the host does for a note, in a trigger's words (HQ-HOST-2)."""

from msgspec.structs import replace

from undercroft.core.content.effects import walk
from undercroft.games.heroquest import steps
from undercroft.games.heroquest.rules.quest import notes
from undercroft.games.heroquest.state import Deed, Figure, Hero, Noted, State
from undercroft.games.heroquest.steps import Script
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_figures import Leave
from undercroft.games.heroquest.vocabulary.quest_map import Remove
from undercroft.games.heroquest.vocabulary.quest_profile import SetProfile
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO


def open_note(state: State, number: int | None = None) -> Noted | None:
    """That one if it is still open, or with no number the one in hand."""
    numbers = (each for each in notes.in_turn(state) if number in (None, each))
    return next((state.hidden.noted[each] for each in numbers), None)


def record(state: State, noted: Noted | None, given: Script, figure: Figure | None) -> None:
    """Call before it is done. What no trigger could say again is left out."""
    known = state.known
    if not noted or noted.board != known.board_number:
        return
    heroes = sum(not each.is_captive for each in known.party)
    for effect in given.effects:
        touches = any(getattr(each, "on", "") in THE_HERO for each in walk([effect]))
        if not figure or not touches or (isinstance(effect, SetProfile) and effect.at):
            noted.deeds.append(Deed(effect))
        elif isinstance(figure, Hero) and not figure.is_captive:
            noted.deeds.append(Deed(effect, figure.id, heroes))
        elif named := _of_another(state, effect, figure):
            noted.deeds.append(Deed(named))
    noted.things += given.things


def _of_another(state: State, effect: AnyEffect, figure: Figure) -> AnyEffect | None:
    """A trigger knows a monster by where it began, or any figure by a name that is its alone."""
    known, secrets = state.known, state.hidden.secrets.get(figure.id)
    if secrets and secrets.origin is not None:
        at = known.board.grid.xy(secrets.origin)
        if isinstance(effect, SetProfile):
            return replace(effect, at=at)
        if isinstance(effect, Leave):
            return Remove(at=(at,))
    return steps.aimed((effect,), figure.name)[0] if figure.named else None
