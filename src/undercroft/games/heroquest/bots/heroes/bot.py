"""What a hero turns his mind to, and in which order."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import Term, say
from undercroft.games.heroquest.actions import Action, Concede, EndTurn
from undercroft.games.heroquest.bots.heroes import (
    allies,
    answers,
    belongings,
    exploring,
    fighting,
    fixtures,
    leaving,
    preparing,
    wariness,
)
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.bots.heroes.style import STANDARD, Style
from undercroft.games.heroquest.rules.sight import is_in_rock
from undercroft.games.heroquest.state import View

_DONE: Choice = Decision(EndTurn())


class HeroBot:
    """It cannot tell people from bots, so it never counts on what another hero will do."""

    def __init__(self, style: Style = STANDARD) -> None:
        self._style = style

    def choose(self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck) -> Choice:
        known = view.known
        if known.phase != "play":
            return preparing.choose(known, seat, actions)
        hero = known.hero_playing
        assert hero
        choice = _play(look := Outlook(view, hero, self._style))
        if known.patches or known.catalogue.doors:
            choice = fixtures.amended(look, choice)
        choice = choice or _DONE
        if not choice.why:
            return choice
        # A hero's walk has no line in the log, so its reason must say whose it is.
        why = say("{name}: {reason}", name=Term(hero.name), reason=choice.why)
        return Decision(choice.action, why)

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question, luck)


def _play(look: Outlook) -> Choice | None:
    if look.known.tricky and wariness.idle_rounds(look.known) >= wariness.HOPELESS:
        return Decision(Concede(), say("The party can get neither on nor out."))
    if look.hero.is_captive:
        return allies.as_ally(look) if look.hero.ally_attack else leaving.as_captive(look)
    if is_in_rock(look.known, look.hero):
        return leaving.out_of_the_rock(look)
    if choice := belongings.free_deed(look):
        return choice
    turn = look.turn
    if turn.acted and not turn.again and not look.can_move and not look.is_on_the_exit:
        return None
    return fighting.fight(look) if look.foes else exploring.explore(look)
