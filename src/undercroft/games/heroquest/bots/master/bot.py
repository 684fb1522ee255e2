"""The order of the Dark Master's turn. He plans afresh after every roll, and so keeps nothing."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.simulation import Quick
from undercroft.core.engine.table import Question, Seat
from undercroft.games.heroquest.actions import Action, EndTurn
from undercroft.games.heroquest.bots.master import (
    arrivals,
    assault,
    commanded,
    crossing,
    footwork,
    fugitives,
    magic,
    reasons,
    unusual,
)
from undercroft.games.heroquest.bots.master.battle import Battle
from undercroft.games.heroquest.bots.master.style import STANDARD, Style
from undercroft.games.heroquest.questions import OFFER, PLACE
from undercroft.games.heroquest.state import Hero, Monster, View


class MasterBot(Quick):
    def __init__(self, style: Style = STANDARD) -> None:
        self._style = style

    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        battle = Battle(view, self._style)
        return _finish(battle) or _start(battle)

    def act(self, view: View, seat: Seat, luck: Luck, notes: None) -> tuple[Action, None]:
        battle = Battle(view, self._style, explains=False)
        return (_finish(battle) or _start(battle)).action, None

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        if question.kind == PLACE:
            return arrivals.place(Battle(view), question)
        answers = question.answers
        return answers[0 if question.kind == OFFER else luck.below(len(answers))]


def _finish(battle: Battle) -> Decision[Action] | None:
    """The other half of the turn under way, which is lost once another figure starts."""
    turn = battle.known.turn
    figure = battle.known.figure(turn.figure)
    if type(figure) is Monster and figure.is_unusual and figure.temper != "fugitive":
        return unusual.play(battle, figure)
    if not figure or (turn.moved and turn.acted):
        return None
    if turn.acted:
        if isinstance(figure, Hero):
            return commanded.stray(battle, figure)
        if figure.temper == "fugitive":
            return fugitives.flee(battle, figure)
        stays = figure.holding or figure.loadout.auras or not battle.style.steps_away
        return None if stays else footwork.step_away(battle, figure)
    blow = assault.strike_from_here(battle, figure)
    casting = None if isinstance(figure, Hero) else magic.best(battle, figure)
    return casting.decision if casting else blow


def _start(battle: Battle) -> Decision[Action]:
    """Spells soften the heroes before the blows; summons and reserves take the squares left."""
    for thrall in battle.thralls:
        if decision := commanded.play(battle, thrall):
            return decision
    for fugitive in battle.fugitives:
        if decision := fugitives.play(battle, fugitive):
            return decision
    for monster in battle.unusual:
        if decision := unusual.play(battle, monster):
            return decision
    castings = [casting for monster in battle.ready if (casting := magic.best(battle, monster))]
    castings.sort(key=lambda casting: -casting.worth)
    for casting in castings:
        if not casting.can_wait:
            return casting.decision
    summoners = [casting.caster for casting in castings]
    plan = assault.plan(battle, [monster for monster in battle.ready if monster not in summoners])
    in_ambush = battle.style.lies_in_wait and assault.is_worth_waiting(battle, plan)
    if plan.blows and not in_ambush:
        return assault.begin(battle, plan)
    if castings:
        return castings[0].decision
    if battle.known.patches and (decision := crossing.play(battle)):
        return decision
    if decision := footwork.take_position(battle, in_ambush):
        return decision
    return Decision(EndTurn(), reasons.ending(battle, in_ambush))
