"""A game master who gives the Heroes a real fight, but never presses an advantage."""

from collections.abc import Iterator

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced import strength
from undercroft.games.advanced.actions import Arm, Attack, EndTurn, Move, PlayCounter
from undercroft.games.advanced.bots.master import counters, hand_to_hand, pursuit
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.bots.master.hand_to_hand import Opening
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.questions import BLOW, NO
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import Armed, Hidden, Known, Model, View
from undercroft.space.window import distance

ODDS = 2  # the most monsters that strike at one model in a phase


class EasyMaster(MasterBot):
    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Intent]:
        """Trapped chests; and wanderers, alone, for a party that is equal to them."""
        if "trap" in hidden.hand:
            yield Decision(Arm(Armed("chest")))
        is_quiet = not known.met and not any(model.is_thrall for model in known.able)
        if "wandering" in hidden.hand and is_quiet and not counters.is_last_chance(known):
            yield Decision(PlayCounter("wandering"), say("It has been quiet for too long."))

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        """A further blow is never for the fallen."""
        if question.kind == BLOW:
            return NO if NO in question.answers else question.answers[0]
        return super().answer(view, seat, question, luck)

    def placings(self, known: Known) -> Iterator[Intent]:
        """They stay where the referee put them."""
        return iter(())

    def from_afar(self, known: Known, model: Model) -> Iterator[Intent]:
        return iter(()) if counters.is_weakened(known) else super().from_afar(known, model)

    def at_grips(
        self, known: Known, group: list[Model], fresh: list[Model], luck: Luck
    ) -> Iterator[Intent]:
        for model in group:
            openings = hand_to_hand.openings(known, model)
            if fair := [each for each in openings if _is_fair(known, each)]:
                yield _challenge(max(fair, key=_preference))
            elif any(each.target.is_conscious for each in openings):
                yield Decision(EndTurn(model.id), say("Snarls, and waits for its turn."))
        yield from pursuit.advances(known, group, alarms=False)


def _is_fair(known: Known, opening: Opening) -> bool:
    """The fallen are left alone while anybody stands."""
    target = opening.target
    if not target.is_conscious:
        return not known.able
    struck = [m for m in known.monsters if m.go.acted and zones.in_zone(known, m, target.at)]
    return len(struck) < ODDS


def _preference(opening: Opening) -> tuple[float, int]:
    return strength.sturdiness(opening.target), -distance(opening.model.at, opening.square)


def _challenge(opening: Opening) -> Intent:
    _, model, target, square = opening
    if square != model.at:
        return Decision(
            Move(model.id, square), say("Squares up to {target}.", target=target.noun())
        )
    return Decision(
        Attack(model.id, target.id), say("{Target} looks the worthiest foe.", target=target.noun())
    )
