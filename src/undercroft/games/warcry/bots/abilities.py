"""Which ability to use now, if any."""

from collections.abc import Sequence

from undercroft.core.content.effects import Effect, walk
from undercroft.core.content.statuses import Lasts
from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots.estimate import Estimate, Situation
from undercroft.games.warcry.rules import activations
from undercroft.games.warcry.rules.abilities import reached
from undercroft.games.warcry.state import State
from undercroft.games.warcry.vocabulary.terms import BANS

# By the verb, the stat or the trait that is worth most.
_REASONS = {
    "damage": say("Sure of a target, it spends the dice to hurt it."),
    "heal": say("Wounds are worth mending now."),
    "bonus": say("An extra action is worth the dice."),
    "raise": say("Brings a fallen friend back."),
    "inspire": say("A friend can strike before the enemy replies."),
    "breach": say("The shortest way is through this door."),
    "push": say("The enemy stands at the edge of a pit."),
    "move": say("It has ground to cover."),
    "toughness": say("Blows are about to be traded."),
    "fly": say("Flying is the shorter way."),
    "float": say("The shortest way is through the wall."),
    "lurk": say("Hides from the enemy's missiles."),
    "wall-run": say("Fighters block its way."),
    **dict.fromkeys(BANS, say("Hampers the enemy.")),
}


def best_use(now: Situation, uses: Sequence[do.Use]) -> Decision[Action] | None:
    """Dice last only the round, so they are held dearer the more fighters have yet to act."""
    state, user = now.state, now.user
    sizes = {each.face: each.size for each in state.sides[user.seat].dice if each.size > 1}
    others = [f for f in activations.ready(state, user.seat) if f is not user]
    scarcity = min(1.0, max(0, len(others) + 1 - len(sizes)) / 3)
    best, found = 0.05, None
    for use in uses:
        ability, size = user.abilities[use.ability], sizes[use.face]
        estimate = Estimate(now, reached(state, user, ability, use), use.face, use.door)
        worths = [effect.value(estimate) for effect in ability.effects]
        gain = sum(worths) + ability.hint - 0.01 * (use.face + size) - scarcity * 0.5 * (size - 1)
        if gain > best:
            why = _reason(state, ability.effects[worths.index(max(worths))])
            best, found = gain, Decision[Action](use, why)
    return found


def _reason(state: State, effect: Effect) -> Text:
    main = next(each for each in walk([effect]) if not each.inner)
    key = main.__struct_config__.tag
    if isinstance(main, Lasts):
        part = state.content.parts(main.lasting(""))[0]
        key = part.stat or part.trait
    return _REASONS.get(str(key), say("Makes its attacks count."))
