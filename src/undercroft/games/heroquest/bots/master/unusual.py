"""Monsters that move or strike unlike others. Each plans alone, before the rest close in."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Action, Attack, Move
from undercroft.games.heroquest.bots.master import assault, danger, magic, reasons, worth
from undercroft.games.heroquest.bots.master.battle import Battle, rings, steps
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import phases, reach
from undercroft.games.heroquest.state import Hero, Monster
from undercroft.space.grid import Square, squares_in, union

_PER_DANGER = 0.6
_PER_STEP = 0.01
_IN_THE_WAY = 0.2  # a shooter's, of taking a square from which another could strike
_IN_HARMS_WAY = 0.6
_WORTH_A_MOVE = 0.15  # the least fall in danger


def play(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """Its next step, whether its turn is under way or yet to start."""
    turn = phases.turn_of(battle.known, monster)
    if turn.acted:
        blow = _strike(battle, monster) if turn.blows_left else None
        return blow or _fall_back(battle, monster)
    casting = magic.best(battle, monster)
    if casting and not (isinstance(casting.decision.action, Move) and _targets(battle, monster)):
        return casting.decision
    return _strike(battle, monster) or _close_in(battle, monster) or _hunt(battle, monster)


def _targets(battle: Battle, monster: Monster) -> list[Hero]:
    if not battle.attack_dice(monster, monster.at):
        return []
    return [hero for hero in battle.prey if reach.can_strike(battle.known, monster, hero)]


def _blow(battle: Battle, monster: Monster, at: Square, hero: Hero, count: int) -> worth.Spread:
    dice = (battle.attack_dice(monster, at),) * count
    return worth.volley(dice, battle.defence[hero.id], battle.one_damage)


def _strike(battle: Battle, monster: Monster) -> Decision[Action] | None:
    if not (targets := _targets(battle, monster)):
        return None
    count = phases.turn_of(battle.known, monster).blows_left or reach.attacks(monster)
    hero = max(
        targets, key=lambda it: battle.harm(_blow(battle, monster, monster.at, it, count), it)
    )
    why = reasons.striking(battle, monster, hero, _blow(battle, monster, monster.at, hero, 1), 0)
    return Decision(Attack(hero.id, monster.id), why)


def _close_in(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """To where it can strike this turn."""
    squares, count = battle.reach(monster), reach.attacks(monster)
    if not squares or not monster.attack:
        return None
    posts = [(hero, reach.posts(battle.known, monster, hero.at, squares)) for hero in battle.prey]
    options = [(hero, at) for hero, found in posts for at in squares_in(found)]
    if not options:
        return None
    risks = danger.dangers(battle, monster, union(found for _, found in posts))
    has_reach, unsafe = reach.is_long(monster), battle.unsafe(monster)

    def gain(option: tuple[Hero, Square]) -> float:
        hero, at = option
        cost = _PER_DANGER * risks[at] + _PER_STEP * battle.distance(monster.at, at)
        cost += _IN_HARMS_WAY * (unsafe >> at & 1)
        cost += _IN_THE_WAY * (has_reach and battle.front >> at & 1)
        return battle.harm(_blow(battle, monster, at, hero, count), hero) - cost

    hero, to = max(options, key=gain)
    if monster.has("shoots"):
        return Decision(Move(to, monster.id), reasons.taking_aim(monster, [hero]))
    return Decision(Move(to, monster.id), reasons.closing(battle, monster, hero, 1))


def _hunt(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """As near the heroes as it can get, by its own way of going."""
    if not (squares := battle.reach(monster)) or not (monster.attack or battle.spells(monster)):
        return None
    way = battle.walker(monster)
    through = way.through | (battle.ground & ~battle.heroes if monster.has("bound") else 0)
    around = rings(way.edges, battle.front, through)
    for ring in around[: steps(around, monster.squares) or 0]:
        if found := ring & squares & ~battle.pits:
            to = min(squares_in(found), key=lambda at: battle.distance(monster.at, at))
            return Decision(Move(to, monster.id), reasons.hunting(battle, monster))
    return None


def _fall_back(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """Only a shooter, and not every round, so that a chase has an end."""
    is_resting = battle.known.round % assault.PATIENCE == 0
    if is_resting or monster.holding or not (battle.style.steps_away and monster.has("shoots")):
        return None
    squares = battle.reach(monster) & ~battle.pits & ~battle.unsafe(monster)
    posts = union(reach.posts(battle.known, monster, hero.at, squares) for hero in battle.prey)
    if not posts:
        return None
    risks = danger.dangers(battle, monster, posts | 1 << monster.at)
    staying = risks.pop(monster.at) + _IN_THE_WAY * (battle.front >> monster.at & 1)
    to = min(risks, key=lambda at: risks[at] + _IN_THE_WAY * (battle.front >> at & 1))
    if risks[to] > staying - _WORTH_A_MOVE or battle.front >> to & 1:
        return None
    why = say("{Monster} falls back, to shoot again from further off.", monster=the(monster.who))
    return Decision(Move(to, monster.id), why)
