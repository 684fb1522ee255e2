"""Choosing among the paths that the rules allow."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.rules.floor import plans
from undercroft.games.heroquest.rules.routes import FAR, Path, Walker, hero_walker
from undercroft.games.heroquest.state import Hero, Known, Trap, Turn
from undercroft.space.grid import Mask, Square, mask_of

_WORTH_A_RISK = 3  # squares saved


def on_seen_floor(way: Walker) -> Walker:
    return replace(way, through=way.through & ~way.blind, blind=0)


def on_foot(known: Known, way: Walker) -> Walker:
    """For any number of turns, and so with no help from Pass Through Rock."""
    return replace(on_seen_floor(way), edges=known.edges, points=FAR)


def safest(actor: Actor, goal: Mask, via: Sequence[Square] = ()) -> Path | None:
    """By way of each waypoint to one of these squares; () if he is there, None with no way."""
    return by_way_of(actor.way, goal, via, max(actor.rolls))


def by_way_of(walker: Walker, goal: Mask, via: Sequence[Square], points: int) -> Path | None:
    """It may take more than these `points`."""
    way, path = replace(walker, points=FAR), list[Square]()
    for stop in (*(1 << square for square in via), goal):
        if stop >> way.at & 1:
            continue
        # A waypoint may be a friend's square, though the goal may not.
        passing = way if stop == goal else replace(way, shared=way.shared | stop)
        if not (stretch := _stretch(passing, stop, points - len(path))):
            return None
        path += stretch
        way = replace(way, at=path[-1])
    return (
        None if path and replace(walker, points=walker.needs(path)).refusal(path) else tuple(path)
    )


def _stretch(way: Walker, goal: Mask, points: int) -> Path:
    seen = on_seen_floor(way)
    path = seen.route(goal & ~way.hazards) or seen.route(goal)
    if way.blind and not 0 < len(path) <= points:
        return way.route(goal)
    return path


def to_a_carrier(known: Known, hero: Hero, goal: Mask) -> Path:
    """Where no walk leads: as far as the first square on the way that carries him off."""
    ground = plans.for_hero(known, hero, known.edges)
    own = ground.footing
    found = plans.leg(ground, hero.at, goal, ((own.ill, _WORTH_A_RISK),)) if own.carriers else None
    if not found or not own.carriers & mask_of(found.path):
        return ()
    way = on_foot(known, hero_walker(known, hero, Turn(hero.id, rolled=True)))
    *before, last = (hero.at, *found.path)
    brink = way.route(1 << before[-1]) if before[1:] else ()
    return next((path for path in (found.path, (*brink, last)) if not way.refusal(path)), ())


def shortcut(actor: Actor, safe: Path) -> Path:
    """A way to the same square, over traps or through the unknown, if it saves enough."""
    way, most = actor.way, max(actor.rolls)
    if not safe or not (way.hazards or way.blind or way.rough):
        return ()
    needed = way.needs(safe)
    points = max(needed - _WORTH_A_RISK, most if most < needed else 0)
    path = replace(way, points=points).route(1 << safe[-1]) if points > 0 else ()
    return path if len(path) < len(safe) else ()


def leg(way: Walker, path: Path, shunned: Mask = 0, waits: bool = False) -> Path:
    """As much as can be walked now. It stops short on no trap, in no rock, and if it
    can on no `shunned` square. If he `waits`, he would rather not move than stop on one.
    """
    risky = way.hazards | way.blind | shunned
    for length in range(min(len(path), way.points), 0, -1):
        part = path[:length]
        if (length == len(path) or not risky >> part[-1] & 1) and not way.refusal(part):
            return part
    return leg(way, path) if shunned and not waits else ()


def jumped(known: Known, way: Walker, path: Path) -> list[Trap]:
    return [trap for at in path[:-1] if way.hazards >> at & 1 and (trap := known.trap(at))]
