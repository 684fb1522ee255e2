"""Reactions, and the other questions that come in mid-action."""

from math import dist

from undercroft.core.engine.odds import Chances, at_least
from undercroft.core.engine.table import Question, Seat
from undercroft.games.warcry import odds, questions
from undercroft.games.warcry.bots import abilities, errands, worth
from undercroft.games.warcry.rules import attacks, fighters, measuring, reactions
from undercroft.games.warcry.state import Fighter, State, rival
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


def _to_attack(state: State, target: Fighter, attacker: Fighter, question: Question) -> str:
    weapon = fighters.weapon(attacker, question.amount)
    toughness = fighters.toughness(state, target, measuring.has_cover(state, attacker, target))
    needed = attacks.hits_on(weapon.strength, toughness)
    # Actions that it will not live to take cost nothing.
    blows = max(1, state.activation.actions if state.activation else 1)
    doom = odds.damage(weapon.attacks * blows, needed, *weapon.damage)
    cost = _action_worth(state, target) * (1 - float(at_least(doom, target.wounds_left)))

    def expected(chances: Chances, victim: Fighter) -> float:
        return sum(float(p) * worth.harm(n, victim.wounds_left) for n, p in chances.items())

    def gain(choice: str) -> float:
        if choice == questions.NO:
            return cost
        if choice == reactions.COUNTER:
            older = "before_2025" in state.options
            return expected(odds.counter(weapon.attacks, needed, older), attacker)
        if choice == reactions.TAKE_COVER:
            bare, ducking = (
                odds.damage(weapon.attacks, needed, *weapon.damage, take_cover=each)
                for each in (False, True)
            )
            return expected(bare, target) - expected(ducking, target)
        own = state.sides[target.seat].abilities[choice]
        moment = abilities.Moment(state, target, errands.Errand("hide", "", target.at), 0)
        touched = target if own.target == "self" else attacker
        return sum(abilities.effects_worth(moment, own, [touched], reactions.REACTION_VALUE))

    return max(reversed(question.answers), key=gain)


def _to_parting(state: State, leaver: Fighter, question: Question) -> str:
    blow = sum(worth.harm(face, leaver.wounds_left) for face in range(1, 7)) / 12

    def gain(choice: str) -> float:
        striker = state.fighter(choice)
        # It would have to spend an action on following.
        return blow - 0.7 * _action_worth(state, striker) if striker else 0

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
