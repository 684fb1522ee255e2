"""What an ability is worth now, judged by its verbs, so that a player's own abilities work too."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import odds
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import ways, worth
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.rules import (
    activations,
    effects,
    fighters,
    measuring,
    routes,
)
from undercroft.games.warcry.rules.abilities import reached
from undercroft.games.warcry.state import Condition, Fighter, State
from undercroft.games.warcry.warband.schema import Ability, Effect
from undercroft.space import plane


class Moment(NamedTuple):
    """The user, and what it is about."""

    state: State
    user: Fighter
    errand: Errand
    actions: int  # left
    foe: Fighter | None = None  # whom it would attack now
    weapon: int = 0
    blow: float = 0  # what that attack is worth
    to_go: float = 0  # inches, if it means to move


_REASONS = {
    "damage": "Sure of a target, it spends the dice to hurt it.",
    "heal": "Wounds are worth mending now.",
    "bonus": "An extra action is worth the dice.",
    "forbid": "Hampers the enemy.",
    "raise": "Brings a fallen friend back.",
    "inspire": "A friend can strike before the enemy replies.",
    "breach": "The shortest way is through this door.",
    "push": "The enemy stands at the edge of a pit.",
    "move": "It has ground to cover.",
    "toughness": "Blows are about to be traded.",
    "fly": "Flying is the shorter way.",
    "float": "The shortest way is through the wall.",
    "lurk": "Hides from the enemy's missiles.",
    "wall-run": "Fighters block its way.",
}


def best_use(moment: Moment, uses: Sequence[do.Use]) -> Decision[Action] | None:
    """Dice last only the round, so they are held dearer the more fighters have yet to act."""
    side = moment.state.sides[moment.user.seat]
    sizes = {each.face: each.size for each in side.dice if each.size > 1}
    others = [f for f in activations.ready(moment.state, side.seat) if f is not moment.user]
    scarcity = min(1.0, max(0, len(others) + 1 - len(sizes)) / 3)
    best, found = 0.05, None
    for use in uses:
        ability, size = side.abilities[use.ability], sizes[use.face]
        targets = reached(moment.state, moment.user, ability, use)
        worths = effects_worth(moment, ability, targets, use.face, use.door)
        gain = sum(worths) - 0.01 * (use.face + size) - scarcity * 0.5 * (size - 1)
        if gain > best:
            main = ability.effects[worths.index(max(worths))]
            why = _REASONS.get(main.stat or main.trait or main.verb, "Makes its attacks count.")
            best, found = gain, Decision[Action](use, why)
    return found


def effects_worth(
    moment: Moment, ability: Ability, targets: list[Fighter], value: int, door: int = 0
) -> list[float]:
    worths, user, lunge = [], moment.user, 0
    for effect in ability.effects:
        total = 0.0
        for target in [user] if effect.on_user else targets:
            if effect.verb == "bonus":
                total += _bonus(moment, effect, target, value, lunge)
            elif effect.verb == "breach":
                chance = float(odds.breach(effects.breach_strength(user), value))
                total += 4 * chance * (moment.errand.door == door)
            else:
                is_friend = target.seat == user.seat
                good = _good_for(moment, effect, target, value)
                total += good if is_friend else -good * worth.prize(moment.state, target)
        if effect.verb == "bonus" and effect.action == "move":
            lunge += effects.amount(effect.amount, value) or fighters.move(user)
        worths.append(total)
    return worths


def _good_for(moment: Moment, effect: Effect, target: Fighter, value: int) -> float:
    """To the fighter whom it befalls; below 0 if it is bad for it."""
    state, size = moment.state, effects.amount(effect.amount, value)
    match effect.verb:
        case "damage":
            if (dice := effects.amount(effect.dice, value)) > 0:
                best = effects.amount(effect.critical, value) or size
                chances = odds.damage(dice, effect.hits_on, size, best).items()
                return -sum(float(p) * worth.harm(n, target.wounds_left) for n, p in chances)
            return -worth.harm(size, target.wounds_left)
        case "heal":
            return min(size, target.damage) * (0.7 if _attackers(state, target) else 0.35)
        case "raise":
            return worth.TAKE_DOWN + min(size, target.profile.wounds) / 2
        case "push":
            ours, theirs = (fighters.toughness(state, each) for each in (moment.user, target))
            return -float(odds.push(ours, theirs)) * worth.life(target)
        case "inspire":
            return 0.25 * _next_blow(state, target)
        case "forbid":
            if effect.lasts != "round" or not target.is_ready:
                return 0
            return -2 * _next_blow(state, target) if effect.action == "attack" else -0.6
        case "grant":
            return _trait(moment, effect, target)
        case "modify":
            return _modified(moment, effect, target, size)
    return 0


def _attackers(state: State, fighter: Fighter) -> list[Fighter]:
    return [e for e in state.enemies(fighter.seat) if e.is_ready and worth.threatens(e, fighter)]


def _next_blow(state: State, fighter: Fighter, within: float | None = None) -> float:
    """Its best, at an enemy so near; or else within a move and its reach."""
    within = fighter.profile.move + worth.reach(fighter) if within is None else within
    near = (e for e in state.enemies(fighter.seat) if measuring.within(state, fighter, e, within))
    return max((worth.best_blow(state, fighter, enemy) for enemy in near), default=0)


def _bonus(moment: Moment, effect: Effect, target: Fighter, value: int, lunge: int) -> float:
    """`lunge` is how far earlier bonuses let it move."""
    state, is_user = moment.state, target is moment.user
    if target.seat != moment.user.seat or state.turn != target.seat:
        return 0
    if effect.action == "attack":
        if is_user and moment.foe and not effect.if_engaged:
            return moment.blow
        reach = 1 if effect.if_engaged else min(3, worth.reach(target))
        return _next_blow(state, target, lunge + reach)
    if effect.action == "move":
        inches = effects.amount(effect.amount, value) or fighters.move(target)
        if is_user:
            return min(inches, moment.to_go) * moment.errand.pace
        return 0 if measuring.engaged_with(state, target) else 0.2 * inches
    wants_out = is_user and (moment.errand.fear or moment.errand.pace > 1) and not target.carrying
    return 2.0 if wants_out and measuring.engaged_with(state, target) else 0


def _modified(moment: Moment, effect: Effect, target: Fighter, size: int) -> float:
    state, is_user = moment.state, target is moment.user
    condition = Condition(
        source="", lasts=effect.lasts, stat=effect.stat, amount=size, weapons=effect.weapons
    )
    changed = replace(target, conditions=[*target.conditions, condition])
    times = min(moment.actions, 1 if effect.lasts == "action" else 2)
    lingers = effect.lasts == "round"
    if effect.stat == "toughness":
        is_struck = state.turn != target.seat and is_user  # a reaction
        foes = _attackers(state, target) if lingers else []
        foes += [state.actor] if state.actor and (is_struck or target is moment.foe) else []
        return sum(
            worth.best_blow(state, e, target) - worth.best_blow(state, e, changed) for e in foes[:3]
        )
    if effect.stat == "move":
        if not is_user:
            return 0.25 * size * (lingers and target.is_ready)
        stride, more = fighters.move(target), fighters.move(changed) - fighters.move(target)
        gain = min(more * times, max(0.0, moment.to_go - stride)) * moment.errand.pace
        # It may arrive a move sooner.
        saves = any(0 < moment.to_go - n * stride <= n * more for n in range(1, times + 1))
        return gain + 2 * saves
    if is_user and moment.foe:
        before, after = (fighters.weapon(each, moment.weapon) for each in (target, changed))
        return times * (
            worth.blow(state, after, moment.foe) - worth.blow(state, before, moment.foe)
        )
    if target is state.actor and not is_user:  # the attacker whom a reaction answers
        return worth.best_blow(state, changed, moment.user) - worth.best_blow(
            state, target, moment.user
        )
    if lingers and target.is_ready:
        return 1.5 * (_next_blow(state, changed) - _next_blow(state, target))
    return 0


def _trait(moment: Moment, effect: Effect, target: Fighter) -> float:
    state, errand = moment.state, moment.errand
    if effect.trait == "lurk":
        is_aimed_at = any(
            worth.gap(e, target) > 6 and worth.reach(e) > 6 for e in _attackers(state, target)
        )
        return 0.8 * (is_aimed_at and not moment.actions and measuring.is_by_wall(state, target))
    if target is not moment.user or not moment.actions or not errand.pace or moment.foe:
        return 0
    if effect.trait == "wall-run":  # when it would go on, and nothing lets it
        return 1.0 * (
            not moment.to_go
            and ways.atlas(state, target).length(target.at, errand.goal) > errand.near + 2
        )
    gait = routes.gait(target)
    freer = (
        gait._replace(floats=True)
        if effect.trait == "float"
        else gait._replace(flies=not target.carrying)
    )
    before, after = (
        ways.atlas(state, target, g).length(target.at, errand.goal) for g in (gait, freer)
    )
    # Only what this activation can get past is gained.
    inches = min(after, moment.actions * fighters.move(target) - 1)
    there = plane.toward(target.at, errand.goal, inches)
    saved = before - inches - ways.atlas(state, target).length(there, errand.goal)
    return max(0.0, min(saved, before - after)) * errand.pace
