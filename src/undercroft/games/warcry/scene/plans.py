"""What a fighter might do next, tried on a copy of the battle so that the rules can judge it."""

from typing import NamedTuple

from undercroft.core.engine.dice import Die, Roller
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Button, Command, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.orders import Steps
from undercroft.games.warcry.rules import abilities, activations, fighters, legality, rounds
from undercroft.games.warcry.state import Fighter, State


class _Unheard(Table):
    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        raise AssertionError("a plan rolls no dice")

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        pass

    def _put(self, seat: Seat, question: Question) -> str:
        raise AssertionError("a plan asks nothing")


class FighterPlan(NamedTuple):
    state: State  # as it would be after the steps, if no die went wrong
    fighter: Fighter
    steps: tuple[Action, ...] = ()

    def refusal(self, action: Action) -> Refusal | None:
        if self.state.actor is not self.fighter:
            return Refusal("WC-RND-7", say("Another fighter's bonus action comes first."))
        return legality.refusal(self.state, self.fighter.seat, action)

    def bar(self, kind: str) -> Refusal | None:
        """Why it can take no action of this kind, wherever it is aimed."""
        assert self.state.activation
        return activations.action_refusal(self.state.activation, kind)

    @property
    def spare(self) -> int:
        """The ordinary actions that it would have after the next."""
        activation = self.state.activation
        return activation.actions - 1 if activation and not activation.bonuses else 0

    def then(self, action: do.Activate | do.Move | do.Disengage | do.Use) -> "FighterPlan":
        """An ability must be one that `only_lasts`."""
        state = self.state.copied()
        fighter = state.fighter(self.fighter.id)
        assert fighter
        if isinstance(action, do.Activate):
            activations.activate(state, _Unheard(), fighter)
        elif isinstance(action, do.Use):
            abilities.use(state, _Unheard(), fighter, action)
        elif state.activation:
            fighter.at = action.to
            activations.count_action(state.activation)
            if isinstance(action, do.Move):
                fighters.after_move(fighter)
                fighter.moved, fighter.carrying = True, fighter.carrying or bool(action.take)
                state.treasure = [each for each in state.treasure if each.id != action.take]
        return FighterPlan(state, fighter, (*self.steps, action))

    def command(self, *actions: Action) -> Command:
        steps = (*self.steps, *actions)
        order = steps[0] if len(steps) == 1 else Steps(self.fighter.id, steps)
        return Command((self.fighter.seat,), order)

    def button(self, label: Text, action: Action, detail: Text = "", rule: str = "") -> Button:
        if refusal := self.refusal(action):
            return Button(label, detail, rule=rule, refusal=refusal)
        return Button(label, detail, rule=rule, command=self.command(action))


def deciding(state: State, viewer: Viewer) -> Seat | None:
    """The viewer's seat that play waits for."""
    return next((seat for seat in rounds.to_act(state) if seat in viewer.held), None)


def current(state: State, viewer: Viewer) -> FighterPlan | None:
    """For the fighter who acts, or the one who is chosen.

    A choice is only the viewer's page. The first deed activates, so a wrong one costs nothing.
    """
    for fighter in may_activate(state, viewer):
        if fighter.id == viewer.page:
            return activated(state, fighter)
    actor = state.actor
    is_ours = actor and actor.status == "in" and actor.seat == deciding(state, viewer)
    return FighterPlan(state, actor) if actor and is_ours else None


def may_activate(state: State, viewer: Viewer) -> list[Fighter]:
    seat = deciding(state, viewer)
    if not seat or state.tasks or state.activation:
        return []
    ready = activations.ready(state, seat)
    return [each for each in ready if not legality.refusal(state, seat, do.Activate(each.id))]


def activated(state: State, fighter: Fighter) -> FighterPlan:
    return FighterPlan(state, fighter).then(do.Activate(fighter.id))
