"""The easy bot: it plays for the victory, but at a walk, and never picks on the weak."""

from collections.abc import Sequence

from undercroft.core.content.effects import If
from undercroft.core.content.statuses import Lasts
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import questions
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import errands, turns
from undercroft.games.warcry.bots.bot import WarbandBot
from undercroft.games.warcry.rules import proposals
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import BANS
from undercroft.games.warcry.vocabulary.verbs import Breach, Heal

_RESTS = 3  # it forgoes one second move in so many


class EasyBot(WarbandBot):
    def choose(
        self, view: State, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        if view.tasks and view.tasks[0].kind == "wild":
            return Decision(do.SaveWild(), say("It is content with its dice."))
        if view.tasks:
            return super().choose(view, seat, actions, luck)
        actions = proposals.without_moves(view, seat)
        if view.actor:
            return _act(view, view.actor, actions, luck)
        for action in actions:
            if isinstance(action, do.Activate):
                return Decision(action, say("It is next in line."))
        return turns.activate(view, actions)

    def answer(self, view: State, seat: Seat, question: Question, luck: Luck) -> str:
        if question.kind in (questions.MELEE, questions.MISSILE, questions.PARTING):
            return questions.NO
        return super().answer(view, seat, question, luck)


def _is_harmless(state: State, ability: Ability) -> bool:
    is_gentle = all(isinstance(each, Heal | Breach | Lasts | If) for each in ability.all_effects)
    return is_gentle and all(p.trait not in ("", *BANS) for p in state.content.left_by(ability))


def _act(state: State, fighter: Fighter, actions: Sequence[Action], luck: Luck) -> Decision[Action]:
    aimed_at = {each.target for each in actions if isinstance(each, do.Attack)}
    targets = [each for each in state.in_play if each.id in aimed_at]
    sturdiest = max(targets, key=lambda each: each.wounds_left, default=None)

    def is_kind(action: Action) -> bool:
        if isinstance(action, do.Use):
            return _is_harmless(state, fighter.abilities[action.ability])
        return not isinstance(action, do.Attack) or state.fighter(action.target) is sturdiest

    kind = [each for each in actions if is_kind(each)]
    decision = turns.act(state, fighter, kind, errands.errand(state, fighter))
    match decision.action:
        case do.Attack() if len(targets) > 1:
            return decision._replace(why=say("Takes on the sturdiest enemy in reach."))
        case do.Move(take=0, leave=False) if fighter.moved and do.Wait() in actions:
            if not luck.below(_RESTS):
                return Decision(do.Wait(), say("Stops for breath."))
    return decision
