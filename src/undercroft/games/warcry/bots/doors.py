"""When a sealed door is worth opening."""

from math import dist

from undercroft.core.screen.message import say
from undercroft.games.warcry import odds
from undercroft.games.warcry.bots import distances
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.rules import abilities, effects, fighters
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Point, Rect

_STEP = 1.2  # from the middle of a door to where one stands before it


def by_way_of_doors(state: State, fighter: Fighter, errand: Errand) -> Errand:
    """The same errand, or first a lever or a door if that is the shorter way."""
    land, ways = state.ground, distances.of(state, fighter)
    best, found = ways.length(fighter.at, errand.goal) - 1, errand
    if not land.sealed or best < dist(fighter.at, errand.goal) + 1:
        return errand
    for place, door in enumerate(state.terrain.doors):
        if not door.sealed:
            continue
        near, far = sorted(_sides(door.area), key=lambda side: ways.length(fighter.at, side))
        inches = ways.length(fighter.at, near) + 2 * _STEP + ways.length(far, errand.goal)
        if inches >= best:
            continue
        opening = errand._replace(kind="open", door=place, arrival=2 * errand.pace)
        for lever in land.levers:
            at, cost = plane.middle(lever), inches + fighters.move(fighter)
            serves = plane.gap_between(lever, door.area) <= 1 + TOLERANCE
            if serves and dist(at, near) < dist(at, far) and cost < best:
                why = say("Makes for the lever.")
                best, found = cost, opening._replace(why=why, goal=at, near=1 + fighter.radius)
        if (chance := _breach_chance(state, fighter)) and inches + 6 * (1 - chance) < best:
            best = inches + 6 * (1 - chance)
            found = opening._replace(why=say("Goes to break a door in."), goal=near, near=0.5)
    return found


def _sides(door: Rect) -> list[Point]:
    x, y = plane.middle(door)
    return [(x, y + step) if plane.is_wide(door) else (x + step, y) for step in (-_STEP, _STEP)]


def _breach_chance(state: State, fighter: Fighter) -> float:
    if state.activation and state.activation.used_ability:
        return 0
    chances = (
        float(odds.breach(effects.breach_strength(fighter), dice.face))
        for ability in fighter.abilities.values()
        if ability.target.side == "door" and fighters.has_uses(fighter, ability)
        for dice in abilities.sets_for(state, fighter.seat, ability)
    )
    return max((chance for chance in chances if chance >= 0.5), default=0)
