"""What a hero turns his mind to, and in which order."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.simulation import Quick
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import Term, say
from undercroft.games.heroquest.actions import Action, Concede, EndTurn, RollMove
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
from undercroft.games.heroquest.rules import proposals
from undercroft.games.heroquest.rules.sight import is_in_rock
from undercroft.games.heroquest.state import View

_DONE: Choice = Decision(EndTurn())
_Notes = tuple[Outlook, object] | None  # from before his roll, with its basis


class HeroBot(Quick):
    """It cannot tell people from bots, so it never counts on what another hero will do."""

    def __init__(self, style: Style = STANDARD) -> None:
        self._style = style

    def choose(self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck) -> Choice:
        known = view.known
        if known.phase != "play":
            return preparing.choose(known, seat, actions)
        hero = known.hero_playing
        assert hero
        choice = _choice(look := Outlook(view, hero, self._style))
        look.kept.clear()
        if not choice.why:
            return choice
        # A hero's walk has no line in the log, so its reason must say whose it is.
        why = say("{name}: {reason}", name=Term(hero.name), reason=choice.why)
        return Decision(choice.action, why)

    def act(self, view: View, seat: Seat, luck: Luck, notes: _Notes) -> tuple[Action, _Notes]:
        known = view.known
        if known.phase != "play":
            legal = proposals.actions(view, seat)
            return self.choose(view, seat, legal, luck).action, None
        hero = known.hero_playing
        assert hero
        if notes and notes[0].turn is known.turn and notes[0].basis() == notes[1]:
            look = notes[0].after_the_roll()
        else:
            look = Outlook(view, hero, self._style, explains=False)
        action = _choice(look).action
        if type(action) is RollMove and (basis := look.basis()):
            return action, (look, basis)
        look.kept.clear()
        return action, None

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question, luck)


def _choice(look: Outlook) -> Choice:
    choice = _play(look)
    if look.known.patches or look.known.catalogue.doors:
        choice = fixtures.amended(look, choice)
    return choice or _DONE


def _play(look: Outlook) -> Choice | None:
    if look.known.tricky and wariness.idle_rounds(look.known) >= wariness.HOPELESS:
        return Decision(Concede(), say("The party can get neither on nor out."))
    if look.hero.is_captive:
        return allies.as_ally(look) if look.hero.ally_attack else leaving.as_captive(look)
    if is_in_rock(look.known, look.hero):
        return leaving.out_of_the_rock(look)
    if not look.has_just_rolled and (choice := belongings.free_deed(look)):
        return choice
    turn = look.turn
    if turn.acted and not turn.again and not look.can_move and not look.is_on_the_exit:
        return None
    return fighting.fight(look) if look.foes else exploring.explore(look)
