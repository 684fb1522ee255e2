"""What the hard bot thinks of doing with a fighter, before it looks ahead to choose."""

from collections.abc import Iterator, Sequence
from math import dist

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots import distances, errands, turns, worth
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.rules import fighters, treasure
from undercroft.games.warcry.state import Fighter, State

_CAUTION = {"hunt": 0.6, "hide": 0.8}
_EACH = 2  # how many plans of each kind


def usual(state: State, fighter: Fighter) -> Errand:
    """The standard bot's errand, with an eye on the enemy's reply and on the next objective."""
    return _wary(state, fighter, errands.errand(state, fighter))


def _wary(state: State, fighter: Fighter, errand: Errand) -> Errand:
    errand = errand._replace(caution=_CAUTION.get(errand.kind, 0.3))
    if errand.kind != "hold" or state.round == ROUNDS:
        return errand
    ways = distances.of(state, fighter)
    friends = [f for f in state.friends(fighter.seat) if f is not fighter]
    onward = [
        (
            ways.length(errand.goal, each.at)
            + 6 * (each.holder == fighter.seat)
            + 5 * sum(dist(friend.at, each.at) < 5 for friend in friends),
            each.at,
        )
        for each in state.objectives
        if each.at != errand.goal
    ]
    return errand._replace(then=min(onward)[1]) if onward else errand


def deeds(state: State, fighter: Fighter, actions: Sequence[Action]) -> Iterator[Decision[Action]]:
    """What it could do where it stands."""
    blows = [
        (*turns.attack_worth(state, fighter, target, each.weapon), each)
        for each in actions
        if isinstance(each, do.Attack) and (target := state.fighter(each.target))
    ]
    for _, why, attack in sorted(blows, key=lambda blow: -blow[0])[:_EACH]:
        yield Decision(attack, why)
    if do.Pass() in actions:
        yield Decision(do.Pass(), say("It is best where it is."))
    elif do.Wait() in actions and not blows:
        yield Decision(do.Wait(), say("Lets the enemy come to it."))


def others(state: State, fighter: Fighter, usual: Errand) -> Iterator[Errand]:
    """Other errands that it could run, the likeliest first."""
    ways = distances.of(state, fighter)
    run = errands.moves_left(state, fighter) * fighters.move(fighter)
    places = [errands.hold(fighter, each) for each in state.objectives]
    places += [
        errands.take(fighter, each) for each in state.treasure if treasure.can_carry(fighter)
    ]
    walks = [(ways.length(fighter.at, e.goal) - e.near, e) for e in places if e.goal != usual.goal]
    for inches, errand in sorted(walks, key=lambda walk: walk[0])[:_EACH]:
        if inches <= run + 1 + (state.round < ROUNDS) * 2 * fighter.profile.move:
            yield _wary(state, fighter, errand)
    enemies = state.enemies(fighter.seat)
    near = [e for e in enemies if worth.gap(fighter, e) <= run + min(worth.reach(fighter), 3)]
    near.sort(
        key=lambda e: ways.length(fighter.at, e.at) + e.wounds_left / 2 / worth.prize(state, e)
    )
    for enemy in near[:_EACH]:
        yield errands.attack(fighter, enemy)
    if any(worth.threatens(enemy, fighter) for enemy in enemies):
        yield errands.hide(fighter, say("Keeps out of the enemy's reach."), 0.3)._replace(
            caution=1.5
        )
        if usual.kind != "hunt":
            yield usual._replace(caution=0, then=None)
