"""Monsters that must cross bad floor, or take a slide, to get at the heroes."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Action, Move
from undercroft.games.heroquest.bots.master.battle import Battle, steps
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import movement
from undercroft.games.heroquest.rules.floor import footing, plans
from undercroft.games.heroquest.state import Monster

_HARM, _HINDRANCE = 6, 2  # steps that it would rather walk, for each such square


def play(battle: Battle) -> Decision[Action] | None:
    """For those with no blow to strike."""
    for monster in (*battle.ready, *battle.unusual):
        is_keen = monster.move and monster.attack and not battle.front >> monster.at & 1
        if decision := (is_keen and _cross(battle, monster)) or _dodge(battle, monster):
            return decision
    return None


def _cross(battle: Battle, monster: Monster) -> Decision[Action] | None:
    """With its last Body Point it waits, rather than walk into harm."""
    known, own = battle.known, footing.of(battle.known, monster)
    floor = (known.open_floor | own.spared) & ~own.walled & ~battle.heroes
    floor &= ~own.harmful if monster.body == 1 else -1
    ground = plans.Ground(own, known.edges, known.edges, floor)
    dear = ((own.harmful, _HARM), (own.ill, _HINDRANCE))
    leg = plans.leg(ground, monster.at, battle.front & ~battle.monsters, dear)
    if not leg or not leg.path:
        return None
    is_plain = all(battle.ground >> square & 1 for square in leg.path)
    if is_plain and steps(battle.approach, 1 << monster.at) is not None:
        return None
    way = movement.walker(known, monster)
    parts = (leg.path[:length] for length in range(min(len(leg.path), way.points), 0, -1))
    if path := next((part for part in parts if not way.refusal(part)), None):
        why = say("{Who} takes the only good way to the heroes.", who=the(monster.who))
        return Decision(Move(path[-1], monster.id, path), why)
    return None


def _dodge(battle: Battle, monster: Monster) -> Decision[Action] | None:
    unsafe = battle.unsafe(monster)
    if not unsafe >> monster.at & 1:
        return None
    is_in_it = footing.unsafe(battle.known, footing.of(battle.known, monster)) & monster.squares
    if not is_in_it or not (squares := battle.reach(monster) & ~unsafe):
        return None
    nearest = next((ring & squares for ring in battle.approach if ring & squares), squares)
    path = movement.walker(battle.known, monster).route(nearest)
    why = say("{Who} gets out of harm's way.", who=the(monster.who))
    return Decision(Move(path[-1], monster.id, path), why) if path else None
