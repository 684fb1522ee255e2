"""Battle groups, and bringing fighters onto the battlefield (WC-WAR-6, WC-PLN-6, WC-PLN-7)."""

from functools import lru_cache
from math import dist, inf

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Assign, Deploy
from undercroft.games.warcry.battlefield import BOARD, DEPLOYMENTS, GROUPS, TUNNELS, Group
from undercroft.games.warcry.ground import walls_of
from undercroft.games.warcry.rules import placing, reserves
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Floats
from undercroft.space.plane import TOLERANCE, Point, Rect

DEPLOYMENT = 3.0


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
        return Refusal("WC-WAR-6", say("Name a fighter of yours that has no battle group yet."))
    if action.group not in open_groups(state, seat):
        return Refusal("WC-WAR-6", say("The battle groups must be as even as possible."))
    return None


def assign(state: State, table: Table, action: Assign) -> None:
    fighter = state.fighter(action.fighter)
    assert fighter
    fighter.group = action.group
    table.tell("WC-WAR-6", ev.Assigned(fighter.id, action.group))


def due(state: State) -> list[Fighter]:
    """Those whom the present task could place."""
    task = state.tasks[0]
    waiting = [each for each in state.warband(task.seat) if each.status == "reserve"]
    return [each for each in waiting if task.kind == "reserve" or each.group == task.group]


def _from_tunnel(state: State, fighter: Fighter, at: Point) -> float:
    """To the far side of the base."""
    assert fighter.group
    tunnel = TUNNELS[state.sides[fighter.seat].tunnels[fighter.group]]
    return state.ground.walls.distance_to(at, tunnel) + fighter.radius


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
    near = _threshold(state.ground.solids, tunnel, fighter.radius)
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


def deploy_refusal(state: State, action: Deploy) -> Refusal | None:
    fighter, at = state.fighter(action.fighter), action.at
    if not fighter or all(each is not fighter for each in due(state)):
        return Refusal("WC-PLN-6", say("That fighter is not to be placed now."))
    if refusal := placing.refusal(state, fighter, at):
        return refusal
    if state.tasks[0].kind == "reserve":
        return reserves.arrival_refusal(state, fighter, at)
    if (gap := _from_tunnel(state, fighter, at)) <= DEPLOYMENT + TOLERANCE:
        return None
    nearest = _from_tunnel(state, fighter, deployment_spots(state, fighter)[0])
    if nearest <= DEPLOYMENT + TOLERANCE or gap > nearest + placing.STEP:
        return Refusal(
            "WC-PLN-6", say('It goes wholly within 3" of its tunnel, or as near as it can.')
        )
    return None


def deploy(state: State, table: Table, action: Deploy) -> None:
    fighter, is_reserve = state.fighter(action.fighter), state.tasks[0].kind == "reserve"
    assert fighter
    fighter.status, fighter.at = "in", action.at
    if is_reserve:  # the players take turns
        state.tasks.append(state.tasks.pop(0))
    told = ev.Placed(fighter.id, "reserve" if is_reserve else "deployed")
    table.tell("WC-PLN-8" if is_reserve else "WC-PLN-6", told)
