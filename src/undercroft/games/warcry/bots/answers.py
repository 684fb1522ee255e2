"""Reactions, and the other questions that come in mid-action."""

from math import dist

from undercroft.core.engine.odds import at_least
from undercroft.core.engine.table import Question, Seat
from undercroft.games.warcry import odds, questions
from undercroft.games.warcry.bots import errands, worth
from undercroft.games.warcry.bots.estimate import Estimate, Situation, throw_of
from undercroft.games.warcry.rules import fighters, reactions
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.space.plane import Point


def answer(state: State, seat: Seat, question: Question) -> str:
    about = [fighter for name in question.about if (fighter := state.fighter(name))]
    match question.kind:
        case questions.MELEE | questions.MISSILE:
            return _to_attack(state, about[0], about[1], question)
        case questions.PARTING:
            return _to_parting(state, about[0], question)
        case questions.POINT:
            return max(question.answers, key=lambda at: _point_worth(state, seat, question, at))
    return question.answers[0]


def _action_worth(state: State, fighter: Fighter) -> float:
    """What a reaction gives up."""
    foes = [enemy for enemy in state.enemies(fighter.seat) if worth.threatens(fighter, enemy)]
    blow = max((worth.best_blow(state, fighter, enemy) for enemy in foes), default=0.5)
    return max(blow, errands.errand(state, fighter).pace * fighters.move(fighter) * 0.6)


def _reaction_worth(now: Situation, reaction: Ability, enemy: Fighter) -> float:
    targets = reactions.targets(now.user, reaction, enemy)
    return Estimate(now, targets, reactions.REACTION_VALUE).total(reaction.effects) + reaction.hint


def _standing(state: State, fighter: Fighter) -> Situation:
    return Situation(state, fighter, errands.hide(fighter, "", 0), 0)


def _to_attack(state: State, target: Fighter, attacker: Fighter, question: Question) -> str:
    attack = reactions.incoming(state, attacker, target, question.amount)
    weapon, needed = throw_of(state, attack, target)
    # Actions that it will not live to take cost nothing.
    blows = max(1, state.activation.actions if state.activation else 1)
    doom = odds.damage(weapon.attacks * blows, needed, *weapon.damage)
    cost = _action_worth(state, target) * (1 - float(at_least(doom, target.wounds_left)))
    now = _standing(state, target)._replace(attack=attack)

    def gain(choice: str) -> float:
        if choice == questions.NO:
            return cost
        return _reaction_worth(now, target.abilities[choice], attacker)

    return max(reversed(question.answers), key=gain)


def _to_parting(state: State, leaver: Fighter, question: Question) -> str:
    offered = reactions.partings(state, leaver)

    def gain(choice: str) -> float:
        if choice == questions.NO:
            return 0
        striker, reaction = offered[choice]
        now = _standing(state, striker)._replace(leaver=leaver)
        # It would have to spend an action on following.
        return _reaction_worth(now, reaction, leaver) - 0.7 * _action_worth(state, striker)

    return max(question.answers, key=gain)


def _point_worth(state: State, seat: Seat, question: Question, answer: str) -> float:
    """Treasure goes near friends; a fallen enemy, and a raised friend, away from their enemies."""
    x, y = map(float, answer.split(","))
    if question.about[0] == "raise":
        return _nearest(state.enemies(seat), (x, y))
    ours, theirs = (
        [each for each in state.friends(side) if each.id != question.about[1] and not each.carrying]
        for side in (seat, rival(seat))
    )
    return _nearest(theirs, (x, y)) - _nearest(ours, (x, y))


def _nearest(some: list[Fighter], at: Point) -> float:
    return min((dist(each.at, at) for each in some), default=0)
