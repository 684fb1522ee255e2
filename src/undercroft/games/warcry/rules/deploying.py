"""Battle groups, deployment and reserves (WC-WAR-6, WC-PLN-4 to WC-PLN-10, WC-FEA-6)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist, inf

import numpy as np

from undercroft.core.game import Refusal
from undercroft.core.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Assign, Deploy
from undercroft.games.warcry.catalogue import BOARD, DEPLOYMENTS, GROUPS, TUNNELS, Group
from undercroft.games.warcry.ground import ground, walls_of
from undercroft.games.warcry.rules import measuring, placing
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Floats
from undercroft.space.plane import TOLERANCE, Point, Rect

DEPLOYMENT, ARRIVAL, FROM_ENEMIES = 3.0, 1.0, 5.0
RESERVE_ROUND = 3


def open_groups(state: State, seat: Seat) -> list[Group]:
    """Those that can take another and still end as even as possible, the smallest first.

    The reserve group loses ties, so that the best fighter, who is offered first, starts the battle.
    """
    groups = [fighter.group for fighter in state.warband(seat)]
    least, spare = divmod(len(groups), len(GROUPS))
    spare -= sum(groups.count(group) > least for group in GROUPS)
    starting = DEPLOYMENTS[state.deployment - 1][0]
    roomy = [group for group in GROUPS if groups.count(group) < least + (spare > 0)]
    return sorted(roomy, key=lambda group: (groups.count(group), group not in starting))


def assign_refusal(state: State, seat: Seat, action: Assign) -> Refusal | None:
    fighter = state.fighter(action.fighter)
    if not fighter or fighter.seat != seat or fighter.group:
        return Refusal("WC-WAR-6", "Name a fighter of yours that has no battle group yet.")
    if action.group not in open_groups(state, seat):
        return Refusal("WC-WAR-6", "The battle groups must be as even as possible.")
    return None


def assign(state: State, table: Table, action: Assign) -> None:
    fighter = state.fighter(action.fighter)
    assert fighter
    fighter.group = action.group
    table.tell("WC-WAR-6", ev.Assigned(fighter.who, action.group))


def due(state: State) -> list[Fighter]:
    """Those whom the present task could place."""
    task = state.tasks[0]
    waiting = [each for each in state.warband(task.seat) if each.status == "reserve"]
    return [each for each in waiting if task.kind == "reserve" or each.group == task.group]


def are_reserves_due(state: State) -> bool:
    return state.round >= RESERVE_ROUND - (state.twist == "early-reserves")


def _from_tunnel(state: State, fighter: Fighter, at: Point) -> float:
    """To the far side of the base."""
    assert fighter.group
    tunnel = TUNNELS[state.sides[fighter.seat].tunnels[fighter.group]]
    return ground(state.terrain).walls.distance_to(at, tunnel) + fighter.radius


@lru_cache(maxsize=256)
def _threshold(solids: tuple[Rect, ...], tunnel: Rect, radius: float) -> Floats:
    """The points where a base is wholly within 3 of the tunnel, the farthest in first."""
    walls, most, middle = walls_of(solids), DEPLOYMENT + TOLERANCE, plane.middle(BOARD)
    points = batch.lattice(plane.grown(tunnel, DEPLOYMENT - radius), placing.STEP)
    points = points[batch.on(points, plane.grown(BOARD, -radius))]
    fitting = [
        at
        for at in batch.points_of(points[~batch.inside(points, batch.table(solids, 4))])
        if plane.gap_to(tunnel, at) + radius <= most
        and walls.distance_to(at, tunnel) + radius <= most
    ]
    return batch.table(sorted(fitting, key=lambda at: dist(at, middle)), 2)


def deployment_spots(state: State, fighter: Fighter) -> list[Point]:
    """Wholly within 3, the farthest in first; or else as near as it can be."""
    assert fighter.group
    tunnel = TUNNELS[state.sides[fighter.seat].tunnels[fighter.group]]
    near = _threshold(ground(state.terrain).solids, tunnel, fighter.radius)
    if fitting := batch.points_of(near[placing.has_room(state, fighter, near)]):
        return fitting
    best, found = inf, list[Point]()
    anywhere = placing.spots(state, fighter, BOARD)
    for point in sorted(anywhere, key=lambda point: plane.gap_to(tunnel, point)):
        if plane.gap_to(tunnel, point) + fighter.radius > best:
            break
        if (gap := _from_tunnel(state, fighter, point)) < best or not found:
            best, found = gap, [point]
    return found


def entrances(state: State, seat: Seat) -> list[Rect]:
    """The sewer is one while no enemy is on it."""
    sewers = ground(state.terrain).areas("sewer") if state.terrain.dungeon else []
    enemies = state.enemies(seat)
    free = [
        a for a in sewers if all(plane.gap_to(a, e.at) >= e.radius - TOLERANCE for e in enemies)
    ]
    return [area for name, area in TUNNELS.items() if name[0] != state.edge] + free


def _can_arrive(state: State, fighter: Fighter, at: Point, ways_in: list[Rect]) -> bool:
    closed = [area for name, area in TUNNELS.items() if name[0] == state.edge]
    return any(
        measuring.near_area(state, fighter, area, ARRIVAL, at) for area in ways_in
    ) and not any(measuring.near_area(state, fighter, area, ARRIVAL, at) for area in closed)


def _is_clear_of_enemies(state: State, fighter: Fighter, at: Point) -> bool:
    return not any(
        measuring.within(state, fighter, e, FROM_ENEMIES, at) for e in state.enemies(fighter.seat)
    )


@lru_cache(maxsize=256)
def _mouth(area: Rect, radius: float) -> list[Point]:
    """The points near enough to an entrance as the crow flies, the innermost first."""
    points = batch.lattice(plane.grown(area, ARRIVAL + radius), 0.5)
    points = points[
        batch.gaps(points, batch.table([area], 4))[:, 0] <= ARRIVAL + radius + TOLERANCE
    ]
    points = points[batch.inside(points, batch.table([BOARD], 4))]
    order = np.argsort(batch.lengths(points - plane.middle(BOARD)), kind="stable")
    return batch.points_of(points[order])


def _arrivals(state: State, fighter: Fighter, area: Rect, is_choosy: bool) -> Iterator[Point]:
    far = FROM_ENEMIES + ARRIVAL + 2 * fighter.radius + 3 * TOLERANCE
    near = [  # most enemies are too far from this entrance to matter
        enemy
        for enemy in state.enemies(fighter.seat) * is_choosy
        if plane.gap_to(area, enemy.at) <= far + enemy.radius
    ]
    for at in _mouth(area, fighter.radius):
        if (
            not any(measuring.within(state, fighter, e, FROM_ENEMIES, at) for e in near)
            and not placing.refusal(state, fighter, at)
            and _can_arrive(state, fighter, at, [area])
        ):
            yield at


def has_room_to_arrive(state: State, fighter: Fighter) -> bool:
    ways_in = entrances(state, fighter.seat)
    return any(next(_arrivals(state, fighter, area, False), None) for area in ways_in)


def arrival_spots(state: State, fighter: Fighter, each_way: int = 999) -> list[Point]:
    """Over 5 from enemies if that can be; at most so many by each entrance, the innermost."""
    for is_choosy in (True, False):
        found = [
            at
            for area in entrances(state, fighter.seat)
            for at in islice(_arrivals(state, fighter, area, is_choosy), each_way)
        ]
        if found:
            return list(dict.fromkeys(found))
    return []


def deploy_refusal(state: State, action: Deploy) -> Refusal | None:
    fighter, at = state.fighter(action.fighter), action.at
    if not fighter or all(each is not fighter for each in due(state)):
        return Refusal("WC-PLN-6", "That fighter is not to be placed now.")
    if refusal := placing.refusal(state, fighter, at):
        return refusal
    if state.tasks[0].kind == "deploy":
        if (gap := _from_tunnel(state, fighter, at)) <= DEPLOYMENT + TOLERANCE:
            return None
        nearest = _from_tunnel(state, fighter, deployment_spots(state, fighter)[0])
        if nearest <= DEPLOYMENT + TOLERANCE or gap > nearest + placing.STEP:
            return Refusal(
                "WC-PLN-6", 'It goes wholly within 3" of its tunnel, or as near as it can.'
            )
        return None
    if not _can_arrive(state, fighter, at, entrances(state, fighter.seat)):
        return Refusal("WC-PLN-8", 'A reserve arrives within 1" of a tunnel that is open to it.')
    if not _is_clear_of_enemies(state, fighter, at) and any(
        _is_clear_of_enemies(state, fighter, point) for point in arrival_spots(state, fighter, 1)
    ):
        return Refusal("WC-PLN-8", 'A reserve arrives over 5" from enemies if it can.')
    return None


def deploy(state: State, table: Table, action: Deploy) -> None:
    fighter, is_reserve = state.fighter(action.fighter), state.tasks[0].kind == "reserve"
    assert fighter
    fighter.status, fighter.at = "in", action.at
    if is_reserve:  # the players take turns
        state.tasks.append(state.tasks.pop(0))
    told = ev.Placed(fighter.who, "reserve" if is_reserve else "deployed")
    table.tell("WC-PLN-8" if is_reserve else "WC-PLN-6", told)
