"""The choices outside activations: setting up, bringing on reserves, and removing treasure."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import errands, ways, worth
from undercroft.games.warcry.catalogue import BOARD, DEPLOYMENTS, doorstep
from undercroft.games.warcry.rules import measuring
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space import plane
from undercroft.space.plane import Point

_MIDDLE = plane.middle(BOARD)
# Features are placed before anyone knows its tunnels, so it picks those that open the dungeon up.
_FEATURES = ("lever", "breach", "sewer", "stash", "pillar", "caskets", "collapsed-doorway")


def choose(state: State, seat: Seat, actions: Sequence[Action]) -> Decision[Action]:
    judged = [(*_judge(state, seat, action), action) for action in actions]
    _, why, action = max(judged, key=lambda each: each[0])
    return Decision(action, why)


def _judge(state: State, seat: Seat, action: Action) -> tuple[float, str]:
    match action:
        case do.ChooseRole(attacks):
            is_easier = attacks == (state.victory not in ("purge", "escape"))
            return is_easier, "That role has the easier task."
        case do.Assign(name, group):
            fighter = state.fighter(name)
            starts = group in DEPLOYMENTS[state.deployment - 1][0]
            points = fighter.profile.points if fighter else 0
            return points + starts / 2, f"{seat.capitalize()} starts with its best fighters."
        case do.PlaceFeature(kind, at):
            alike = (each.area for each in state.terrain.features if each.kind == kind)
            is_spare = any(plane.gap_to(area, at) < 4 for area in alike)
            rank = _FEATURES.index(kind) + len(_FEATURES) * is_spare
            return -rank - dist(at, _MIDDLE) / 99, "It serves best near the middle."
        case do.ChooseTunnels(red):
            atlas = ways.atlas(state, state.warband(seat)[0])
            mouths = DEPLOYMENTS[state.deployment - 1][not red].values()
            inches = sum(atlas.length(doorstep(name), _MIDDLE) for name in mouths)
            return -inches, "They are as near the middle as any."
        case do.Deploy(name, at) if fighter := state.fighter(name):
            return _arrival(state, fighter, at)
        case do.PlaceMarker(at):
            return _lead(state, seat, at), "Our fighters will be there first."
        case do.NameEdge(edge):
            runners = state.enemies(seat)
            runs = [errands.way_out(replace(state, edge=edge), f)[0] for f in runners]
            return sum(min(each, 40) for each in runs), "It is the farthest from the defenders."
        case do.RemoveTreasure(marker):
            at = next(token.at for token in state.treasure if token.id == marker)
            return -_lead(state, seat, at), "The enemy was likeliest to get that one."
        case do.ChooseStart(first):
            ours, theirs = state.friends(seat), state.enemies(seat)
            if state.treasure or any(worth.threatens(f, e) for f in ours for e in theirs):
                return first, "There is something to gain by going first."
            return not first, "Lets the enemy show its hand."
    return -9999, "Leaves it to the referee."


def _lead(state: State, seat: Seat, at: Point) -> float:
    """How much nearer we are than the enemy."""
    ours, theirs = (
        min((_walk(state, f, f.at, at) for f in state.friends(side) if not f.carrying), default=40)
        for side in (seat, rival(seat))
    )
    return theirs - 1.5 * ours


def _walk(state: State, fighter: Fighter, start: Point, goal: Point) -> float:
    return ways.atlas(state, fighter).length(start, goal)


def _arrival(state: State, fighter: Fighter, at: Point) -> tuple[float, str]:
    """As near as can be to whatever most needs it."""
    enemies, is_attacker = state.enemies(fighter.seat), fighter.seat == state.attacker
    peril = 2 * measuring.is_by_edge(state, fighter, at)
    if state.tasks[0].kind == "deploy":
        why = f"{fighter.seat.capitalize()} deploys at the front, to get in quickly."
        return -_walk(state, fighter, at, _MIDDLE) - peril, why
    if state.victory == "purge" and not is_attacker:
        return min((dist(at, e.at) for e in enemies), default=0), "Far from the hunters."
    goals, why = [(e.at, e.wounds_left / 2) for e in enemies], "Near the weakest of the enemy."
    wanted = [each.at for each in state.objectives if each.holder != fighter.seat]
    loot = [token.at for token in state.treasure] + [e.at for e in enemies if e.carrying]
    if state.edge and not is_attacker:
        goals, why = [(out, 0) for out in errands.exits(state.edge)], "Nearest the way out."
    elif wanted or loot:
        friends = state.friends(fighter.seat)
        goals = [(g, 3 * sum(dist(f.at, g) < 7 for f in friends)) for g in wanted + loot]
        why = "Near an objective that we lack." if wanted else "Near the treasure."
    inches = min((_walk(state, fighter, at, goal) + more for goal, more in goals), default=0)
    return -inches - peril, why
