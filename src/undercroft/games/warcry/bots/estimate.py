"""What each verb is worth now, so that a pack's or a player's own abilities are judged as any."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.content import use
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.odds import Chances
from undercroft.games.warcry import odds
from undercroft.games.warcry.bots import distances, worth
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.rules import attacks, effects, fighters, measures, measuring, routes
from undercroft.games.warcry.rules.measures import Incoming
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.conditions import Condition
from undercroft.games.warcry.vocabulary.terms import BANS, number
from undercroft.games.warcry.vocabulary.verbs import BonusAction, Counter, Damage
from undercroft.space import plane

_D6 = range(1, 7)


class Situation(NamedTuple):
    """The user, and what it is about."""

    state: State
    user: Fighter
    errand: Errand
    actions: int  # left
    foe: Fighter | None = None  # whom it would attack now
    weapon: int = 0
    blow: float = 0  # what that attack is worth
    to_go: float = 0  # inches, if it means to move
    attack: Incoming | None = None  # that it may react to
    leaver: Fighter | None = None  # an enemy who disengages, and so holds its place no longer


@dataclass
class Estimate(use.Estimate[Fighter]):
    now: Situation
    targets: Sequence[Fighter]
    value: int
    door: int = 0
    lunge: int = 0  # how far the bonus moves so far would take the user

    def figures(self, on: str) -> Sequence[Fighter]:
        return [self.now.user] if on == "self" else self.targets

    def likelihood(self, condition: Condition) -> float:
        return measures.holds(self.now.state, self.now.user, condition, self.now.attack)

    def _to_us(self, target: Fighter, good: float) -> float:
        """From how good it is for the fighter whom it befalls."""
        if target.seat == self.now.user.seat:
            return good
        return -good * (1 if target is self.now.leaver else worth.prize(self.now.state, target))

    def damage(self, target: Fighter, verb: Damage) -> float:
        if verb.amount == "d6":
            return self._to_us(target, -sum(worth.harm(n, target.wounds_left) for n in _D6) / 6)
        dice, hits_on, each, best = verb.throw(self.value)
        if not dice:
            return self._to_us(target, -worth.harm(each, target.wounds_left))
        return self._to_us(target, -_harm(odds.damage(dice, hits_on, each, best), target))

    def healing(self, target: Fighter, amount: int) -> float:
        need = 0.7 if _attackers(self.now.state, target) else 0.35
        return self._to_us(target, min(amount, target.damage) * need)

    def raising(self, target: Fighter, left: int) -> float:
        return worth.TAKE_DOWN + min(left, target.profile.wounds) / 2

    def push(self, target: Fighter) -> float:
        state = self.now.state
        ours, theirs = (fighters.toughness(state, each) for each in (self.now.user, target))
        chance = float(odds.push(ours, theirs)) * measuring.is_by_pit(state, target)
        return self._to_us(target, -chance * worth.life(target))

    def head_start(self, friend: Fighter) -> float:
        return 0 if friend.activated else 0.25 * _next_blow(self.now.state, friend)

    def breach(self) -> float:
        chance = float(odds.breach(effects.breach_strength(self.now.user), self.value))
        return 4 * chance * (self.now.errand.door == self.door)

    def counter(self, verb: Counter) -> float:
        assert self.now.attack
        weapon, needed = throw_of(self.now.state, self.now.attack, self.now.user)
        return _harm(odds.counter(weapon.attacks, needed, verb), self.now.attack.attacker)

    def deflection(self, needs: int) -> float:
        assert self.now.attack
        weapon, needed = throw_of(self.now.state, self.now.attack, self.now.user)
        bare, ducking = (odds.damage(weapon.attacks, needed, *weapon.damage, n) for n in (0, needs))
        return _harm(bare, self.now.user) - _harm(ducking, self.now.user)

    def bonus(self, verb: BonusAction) -> float:
        inches = number(verb.inches, self.value)
        total = sum(_bonus(self.now, verb, f, inches, self.lunge) for f in self.figures(verb.on))
        if verb.action == "move":
            self.lunge += inches or fighters.move(self.now.user)
        return total

    def worth(self, figure: Fighter, lasting: Lasting) -> float:
        content = self.now.state.content
        if lasting.status and any(each.status == lasting.status for each in figure.lastings):
            return 0
        parts = content.parts(content.timed(lasting))
        return self._to_us(figure, sum(_good_of(self.now, each, figure) for each in parts))


def throw_of(state: State, attack: Incoming, target: Fighter) -> tuple[Weapon, int]:
    """Its weapon, and the score that hits."""
    weapon = fighters.weapon(attack.attacker, attack.weapon)
    return weapon, attacks.hits_on(weapon.strength, fighters.toughness(state, target, attack.cover))


def _harm(chances: Chances, victim: Fighter) -> float:
    return sum(float(p) * worth.harm(n, victim.wounds_left) for n, p in chances.items())


def _good_of(now: Situation, part: Lasting, target: Fighter) -> float:
    if part.stat:
        return _modified(now, part, target)
    if part.trait not in BANS:
        return _trait(now, part.trait, target)
    if part.until != "round-end" or not target.is_ready:
        return 0
    return -2 * _next_blow(now.state, target) if part.trait == "cannot-attack" else -0.6


def _attackers(state: State, fighter: Fighter) -> list[Fighter]:
    return [e for e in state.enemies(fighter.seat) if e.is_ready and worth.threatens(e, fighter)]


def _next_blow(state: State, fighter: Fighter, within: float | None = None) -> float:
    """Its best, at an enemy so near; or else within a move and its reach."""
    within = fighter.profile.move + worth.reach(fighter) if within is None else within
    near = (e for e in state.enemies(fighter.seat) if measuring.within(state, fighter, e, within))
    return max((worth.best_blow(state, fighter, enemy) for enemy in near), default=0)


def _bonus(now: Situation, effect: BonusAction, target: Fighter, inches: int, lunge: int) -> float:
    """`lunge` is how far earlier bonuses let it move."""
    state, is_user = now.state, target is now.user
    if target.seat != now.user.seat or state.turn != target.seat:
        return 0
    if effect.action == "attack":
        if is_user and now.foe and not effect.if_engaged:
            return now.blow
        reach = 1 if effect.if_engaged else min(3, worth.reach(target))
        return _next_blow(state, target, lunge + reach)
    if effect.action == "move":
        inches = inches or fighters.move(target)
        if is_user:
            return min(inches, now.to_go) * now.errand.pace
        return 0 if measuring.engaged_with(state, target) else 0.2 * inches
    wants_out = is_user and (now.errand.fear or now.errand.pace > 1) and not target.carrying
    return 2.0 if wants_out and measuring.engaged_with(state, target) else 0


def _modified(now: Situation, part: Lasting, target: Fighter) -> float:
    state, is_user = now.state, target is now.user
    changed = replace(target, lastings=(*target.lastings, part))
    times = min(now.actions, 1 if part.until == "used" else 2)
    lingers = part.until == "round-end"
    if part.stat == "toughness":
        is_struck = state.turn != target.seat and is_user  # a reaction
        foes = _attackers(state, target) if lingers else []
        foes += [state.actor] if state.actor and (is_struck or target is now.foe) else []
        return sum(
            worth.best_blow(state, e, target) - worth.best_blow(state, e, changed) for e in foes[:3]
        )
    if part.stat == "move":
        if not is_user:
            size = part.by if part.to is None else part.to - fighters.move(target)
            return 0.25 * size * (lingers and target.is_ready)
        stride, more = fighters.move(target), fighters.move(changed) - fighters.move(target)
        gain = min(more * times, max(0.0, now.to_go - stride)) * now.errand.pace
        # It may arrive a move sooner.
        saves = any(0 < now.to_go - n * stride <= n * more for n in range(1, times + 1))
        return gain + 2 * saves
    if is_user and now.foe:
        before, after = (fighters.weapon(each, now.weapon) for each in (target, changed))
        return times * (worth.blow(state, after, now.foe) - worth.blow(state, before, now.foe))
    if target is state.actor and not is_user:  # the attacker whom a reaction answers
        return worth.best_blow(state, changed, now.user) - worth.best_blow(state, target, now.user)
    if lingers and target.is_ready:
        return 1.5 * (_next_blow(state, changed) - _next_blow(state, target))
    return 0


def _trait(now: Situation, trait: str, target: Fighter) -> float:
    state, errand = now.state, now.errand
    if trait == "lurk":
        is_aimed_at = any(
            worth.gap(e, target) > 6 and worth.reach(e) > 6 for e in _attackers(state, target)
        )
        return 0.8 * (is_aimed_at and not now.actions and measuring.is_by_wall(state, target))
    if target is not now.user or not now.actions or not errand.pace or now.foe:
        return 0
    if trait == "wall-run":  # when it would go on, and nothing lets it
        return 1.0 * (
            not now.to_go
            and distances.of(state, target).length(target.at, errand.goal) > errand.near + 2
        )
    gait = routes.gait(target)
    freer = (
        gait._replace(floats=True) if trait == "float" else gait._replace(flies=not target.carrying)
    )
    before, after = (
        distances.of(state, target, g).length(target.at, errand.goal) for g in (gait, freer)
    )
    # Only what this activation can get past is gained.
    inches = min(after, now.actions * fighters.move(target) - 1)
    there = plane.toward(target.at, errand.goal, inches)
    saved = before - inches - distances.of(state, target).length(there, errand.goal)
    return max(0.0, min(saved, before - after)) * errand.pace
