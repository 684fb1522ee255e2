"""Where a monster goes when the move is not for a blow: away, aside, round or nearer."""

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Action, Move
from undercroft.games.heroquest.bots.master import assault, danger, reasons
from undercroft.games.heroquest.bots.master.battle import Battle, Rings, steps
from undercroft.games.heroquest.state import Monster
from undercroft.space.grid import Mask, Square, squares_in

_WORTH_A_MOVE = 0.15  # the least fall in danger: no shuffling for less
_PER_STEP = 0.015  # of danger: all else equal, it stays close to the fight
_IN_A_PIT, _IN_HARMS_WAY = 0.3, 0.6
_WITH_SPELLS = 4  # a caster is so many times as careful, since his spells die with him
_LONGEST_DETOUR = 3  # turns


def _costs(battle: Battle, monster: Monster, squares: Mask) -> dict[Square, float]:
    stake = _WITH_SPELLS if battle.spells(monster) else 1
    costs = {at: stake * risk for at, risk in danger.dangers(battle, monster, squares).items()}
    for square in squares_in(squares & battle.unsafe(monster)):
        costs[square] += _IN_HARMS_WAY
    for count, ring in enumerate(battle.approach):
        for square in squares_in(ring & squares):
            costs[square] += _PER_STEP * count + _IN_A_PIT * (battle.pits >> square & 1)
        if not (squares := squares & ~ring):
            break
    return costs


def step_away(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """After its blow or spell: to let another in, or out of the heroes' reply.

    It never falls back further than it can strike from, so it never flees.
    """
    own = 1 << monster.at
    if not battle.reach(monster):
        return None
    plan = assault.plan(battle, battle.ready, own)
    squares = battle.reach(monster) & ~plan.squares & battle.poised(monster)
    if not squares:
        return None
    costs = _costs(battle, monster, squares | own)
    staying = costs.pop(monster.at)
    to = min(costs, key=costs.__getitem__)
    if plan.squares & own and plan.worth > assault.plan(battle, battle.ready).worth:
        heir = next(blow for blow in plan.blows if blow.square == monster.at)
        return Decision(
            Move(to, monster.id), reasons.making_way(monster, heir.monster, heir.target)
        )
    if costs[to] > staying - _WORTH_A_MOVE:
        return None
    return Decision(Move(to, monster.id), reasons.withdrawing(battle, monster))


def take_position(battle: Battle, in_ambush: bool) -> Decision[Action] | None:
    """For those with no blow to strike, nearest first, so that they leave room behind them."""
    waiting = {m.at: m for m in battle.ready if m.move and (m.attack or battle.spells(m))}
    if not waiting:
        return None
    left, ahead = sum(1 << square for square in waiting), 0
    for count, ring in enumerate(battle.approach):
        ahead += (ring & battle.monsters & ~left).bit_count()
        for square in squares_in(ring & left):
            monster = waiting[square]
            # One holds the gap and one stands by to relieve him; more would only be a queue.
            detour = None if in_ambush or ahead < 2 else _go_round(battle, monster, count)
            if decision := detour or _stand_by(battle, monster, in_ambush):
                return decision
            ahead += 1
    return None


def _go_round(battle: Battle, monster: Monster, steps_to_front: int) -> Decision[Action] | None:
    way = battle.rings_from(battle.front & ~battle.monsters)
    length = steps(way, 1 << monster.at)
    if length is None or not steps_to_front + 2 < length <= _LONGEST_DETOUR * monster.move:
        return None
    to = _furthest_along(battle, monster, way[:length])
    return None if to is None else Decision(Move(to, monster.id), reasons.going_round(monster))


def _furthest_along(battle: Battle, monster: Monster, way: Rings) -> Square | None:
    reach = battle.reach(monster)
    for squares in (reach & ~battle.pits, reach):
        for ring in way:
            if ring & squares:
                return min(squares_in(ring & squares), key=lambda s: battle.distance(monster.at, s))
    return None


def _stand_by(battle: Battle, monster: Monster, in_ambush: bool) -> Decision[Action] | None:
    """To the safest square from which it can strike next turn, or else as near as it can get."""
    own, poised = 1 << monster.at, battle.poised(monster)
    if own & poised and _costs(battle, monster, own)[monster.at] < _WORTH_A_MOVE:
        return None
    if squares := battle.reach(monster) & poised & ~battle.front:
        costs = _costs(battle, monster, squares | own)
        staying = costs.pop(monster.at)
        to = min(costs, key=costs.__getitem__)
        if own & poised and costs[to] > staying - _WORTH_A_MOVE:
            return None
        if in_ambush and own & poised:
            return Decision(Move(to, monster.id), reasons.lurking(monster))
        why = reasons.standing_by(battle, monster, to, is_nearing=not own & poised)
        return Decision(Move(to, monster.id), why)
    if own & poised:
        return None
    nearer = _furthest_along(battle, monster, battle.approach[: steps(battle.approach, own)])
    if nearer is None:
        return None
    return Decision(Move(nearer, monster.id), reasons.hunting(battle, monster))
