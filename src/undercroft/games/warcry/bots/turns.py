"""The combat phase: whom to activate, and what it does with each action."""

from collections.abc import Sequence

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import abilities, distances, doors, positioning, worth
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.bots.estimate import Situation
from undercroft.games.warcry.rules import (
    activations,
    falling,
    fighters,
    measuring,
    movement,
)
from undercroft.games.warcry.state import Fighter, State


def activate(state: State, actions: Sequence[Action]) -> Decision[Action]:
    for fighter, why in by_urgency(state, actions):
        return Decision(do.Activate(fighter.id), why)
    return Decision(actions[0], say("Nobody is left to activate."))


def by_urgency(state: State, actions: Sequence[Action]) -> list[tuple[Fighter, Text]]:
    """Those who may be activated, each with its reason."""
    ready = [state.fighter(each.fighter) for each in actions if isinstance(each, do.Activate)]
    ranked = [(*_urgency(state, fighter), fighter) for fighter in ready if fighter]
    return [(fighter, why) for _, why, fighter in sorted(ranked, key=lambda each: -each[0])]


def _urgency(state: State, fighter: Fighter) -> tuple[float, Text]:
    """Those in a fight go first. The rest gain by seeing where the enemy goes."""
    enemies = state.enemies(fighter.seat)
    near = [e for e in enemies if measuring.within(state, fighter, e, worth.reach(fighter))]
    if near:
        blow = max(worth.best_blow(state, fighter, e) * (1 + e.is_ready) for e in near)
        return 10 + blow, say("It has an enemy in reach.")
    if fighter.waiting:
        return -99, say("It has waited long enough.")
    if state.treasure and not fighter.carrying:
        ways = distances.of(state, fighter)
        inches = min(ways.length(fighter.at, token.at) for token in state.treasure)
        if inches <= 2 * fighter.profile.move + 1:
            return 30 - inches, say("It can reach the treasure first.")
    gap = min((worth.gap(fighter, enemy) for enemy in enemies), default=0)
    if gap <= fighter.profile.move + worth.reach(fighter):
        return 9 - gap / 10, say("It can move and strike.")
    return gap / 10, say("It is far from the fight, so gives least away.")


def act(
    state: State, fighter: Fighter, actions: Sequence[Action], errand: Errand
) -> Decision[Action]:
    activation = state.activation
    assert activation
    errand = doors.by_way_of_doors(state, fighter, errand)
    left = activation.actions * (activation.fighter == fighter.id)
    after = left - 1 + sum(bonus.fighter == fighter.id for bonus in activation.bonuses)
    now = Situation(state, fighter, errand, left)
    rest: Action = do.Pass() if do.Pass() in actions else do.Wait()
    plan = Decision(rest, _resting(errand, activation.may_wait))
    for attack in (each for each in actions if isinstance(each, do.Attack)):
        target = state.fighter(attack.target)
        assert target
        blow, why = attack_worth(state, fighter, target, attack.weapon)
        if blow > now.blow:
            now = now._replace(foe=target, weapon=attack.weapon, blow=blow)
            plan = Decision(attack, why)
    to_go = distances.of(state, fighter).length(fighter.at, errand.goal) - errand.near
    if errand.door is not None and do.Pull(errand.door) in actions and not now.foe:
        plan = Decision(do.Pull(errand.door), say("The shortest way is through this door."))
    elif not _is_content(now, to_go) and (
        step := _step(state, fighter, errand, after, now.blow + 0.05)
    ):
        plan, is_move = Decision(step.action, step.why), isinstance(step.action, do.Move)
        now = Situation(state, fighter, errand, left, to_go=max(0, to_go) * is_move)
    if after < 0:
        now = now._replace(to_go=max(0, to_go))
    return abilities.best_use(now, [each for each in actions if isinstance(each, do.Use)]) or plan


def _resting(errand: Errand, may_wait: bool) -> Text:
    if errand.kind == "hold":
        return say("Holds its ground.")
    return say("Waits to see what the enemy does.") if may_wait else say("It is best where it is.")


def _is_content(now: Situation, to_go: float) -> bool:
    """With as good an attack as it can make, there is no need to look for a better place."""
    state, fighter, kind = now.state, now.user, now.errand.kind
    if not now.foe or not (kind == "hunt" or (kind == "hold" and to_go <= 0)):
        return False
    weapon = fighters.weapon(fighter, now.weapon)
    is_best = worth.blow(state, weapon, now.foe) >= worth.best_blow(state, fighter, now.foe)
    return is_best or bool(measuring.engaged_with(state, fighter))


def _step(
    state: State, fighter: Fighter, errand: Errand, after: int, to_beat: float
) -> positioning.Footing | None:
    activation, best = state.activation, None
    assert activation
    if not (
        activations.action_refusal(activation, "move") or fighters.forbidden(fighter, "cannot-move")
    ):
        best = positioning.best_step(state, fighter, errand, after, to_beat, disengaging=False)
    if activations.action_refusal(activation, "disengage") or movement.disengaging_refusal(
        state, fighter
    ):
        return best
    to_beat = best.gain if best else to_beat
    return positioning.best_step(state, fighter, errand, after, to_beat, disengaging=True) or best


def attack_worth(state: State, fighter: Fighter, target: Fighter, place: int) -> tuple[float, Text]:
    weapon, cover = fighters.weapon(fighter, place), measuring.has_cover(state, fighter, target)
    blow, why = worth.blow(state, weapon, target, cover), say("The best blow that it has.")
    if not weapon.is_melee:
        why = say("The best shot that it has.")
    if target.wounds_left <= weapon.damage[1]:
        why = say("{target} is nearly down.", target=target.name)
    if falling.may_fall(state, target):
        blow, why = (
            blow + (worth.life(target) - blow) / 6,
            say("{target} may go over the edge.", target=target.name),
        )
    if target.carrying:
        why = say("{target} has treasure.", target=target.name)
    return blow * worth.prize(state, target), why
