"""The combat phase: whom to activate, and what it does with each action."""

from collections.abc import Sequence

from undercroft.core.engine.game import Decision
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import abilities, doors, footwork, ways, worth
from undercroft.games.warcry.bots.errands import Errand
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
    return Decision(actions[0], "Nobody is left to activate.")


def by_urgency(state: State, actions: Sequence[Action]) -> list[tuple[Fighter, str]]:
    """Those who may be activated, each with its reason."""
    ready = [state.fighter(each.fighter) for each in actions if isinstance(each, do.Activate)]
    ranked = [(*_urgency(state, fighter), fighter) for fighter in ready if fighter]
    return [(fighter, why) for _, why, fighter in sorted(ranked, key=lambda each: -each[0])]


def _urgency(state: State, fighter: Fighter) -> tuple[float, str]:
    """Those in a fight go first. The rest gain by seeing where the enemy goes."""
    enemies = state.enemies(fighter.seat)
    near = [e for e in enemies if measuring.within(state, fighter, e, worth.reach(fighter))]
    if near:
        blow = max(worth.best_blow(state, fighter, e) * (1 + e.is_ready) for e in near)
        return 10 + blow, "It has an enemy in reach."
    if fighter.waiting:
        return -99, "It has waited long enough."
    if state.treasure and not fighter.carrying:
        atlas = ways.atlas(state, fighter)
        inches = min(atlas.length(fighter.at, token.at) for token in state.treasure)
        if inches <= 2 * fighter.profile.move + 1:
            return 30 - inches, "It can reach the treasure first."
    gap = min((worth.gap(fighter, enemy) for enemy in enemies), default=0)
    if gap <= fighter.profile.move + worth.reach(fighter):
        return 9 - gap / 10, "It can move and strike."
    return gap / 10, "It is far from the fight, so gives least away."


def act(
    state: State, fighter: Fighter, actions: Sequence[Action], errand: Errand
) -> Decision[Action]:
    activation = state.activation
    assert activation
    errand = doors.by_way_of_doors(state, fighter, errand)
    left = activation.actions * (activation.fighter == fighter.id)
    after = left - 1 + sum(bonus.fighter == fighter.id for bonus in activation.bonuses)
    moment = abilities.Moment(state, fighter, errand, left)
    rest: Action = do.Pass() if do.Pass() in actions else do.Wait()
    plan = Decision(rest, _resting(errand, activation.may_wait))
    for attack in (each for each in actions if isinstance(each, do.Attack)):
        target = state.fighter(attack.target)
        assert target
        blow, why = attack_worth(state, fighter, target, attack.weapon)
        if blow > moment.blow:
            moment = moment._replace(foe=target, weapon=attack.weapon, blow=blow)
            plan = Decision(attack, why)
    to_go = ways.atlas(state, fighter).length(fighter.at, errand.goal) - errand.near
    if errand.door is not None and do.Pull(errand.door) in actions and not moment.foe:
        plan = Decision(do.Pull(errand.door), "The shortest way is through this door.")
    elif not _is_content(moment, to_go) and (
        step := _step(state, fighter, errand, after, moment.blow + 0.05)
    ):
        plan, is_move = Decision(step.action, step.why), isinstance(step.action, do.Move)
        moment = abilities.Moment(state, fighter, errand, left, to_go=max(0, to_go) * is_move)
    if after < 0:
        moment = moment._replace(to_go=max(0, to_go))
    return (
        abilities.best_use(moment, [each for each in actions if isinstance(each, do.Use)]) or plan
    )


def _resting(errand: Errand, may_wait: bool) -> str:
    if errand.kind == "hold":
        return "Holds its ground."
    return "Waits to see what the enemy does." if may_wait else "It is best where it is."


def _is_content(moment: abilities.Moment, to_go: float) -> bool:
    """With as good an attack as it can make, there is no need to look for a better place."""
    state, fighter, kind = moment.state, moment.user, moment.errand.kind
    if not moment.foe or not (kind == "hunt" or (kind == "hold" and to_go <= 0)):
        return False
    weapon = fighters.weapon(fighter, moment.weapon)
    is_best = worth.blow(state, weapon, moment.foe) >= worth.best_blow(state, fighter, moment.foe)
    return is_best or bool(measuring.engaged_with(state, fighter))


def _step(
    state: State, fighter: Fighter, errand: Errand, after: int, to_beat: float
) -> footwork.Step | None:
    activation, best = state.activation, None
    assert activation
    if not (activations.action_refusal(activation, "move") or fighters.forbidden(fighter, "move")):
        best = footwork.best_step(state, fighter, errand, after, to_beat, disengaging=False)
    if activations.action_refusal(activation, "disengage") or movement.disengaging_refusal(
        state, fighter
    ):
        return best
    to_beat = best.gain if best else to_beat
    return footwork.best_step(state, fighter, errand, after, to_beat, disengaging=True) or best


def attack_worth(state: State, fighter: Fighter, target: Fighter, place: int) -> tuple[float, str]:
    weapon, cover = fighters.weapon(fighter, place), measuring.has_cover(state, fighter, target)
    blow, why = worth.blow(state, weapon, target, cover), "The best blow that it has."
    if not weapon.is_melee:
        why = "The best shot that it has."
    if target.wounds_left <= weapon.damage[1]:
        why = f"{target.name} is nearly down."
    if falling.may_fall(state, target):
        blow, why = blow + (worth.life(target) - blow) / 6, f"{target.name} may go over the edge."
    if target.carrying:
        why = f"{target.name} has treasure."
    return blow * worth.prize(state, target), why
