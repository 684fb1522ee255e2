"""The choices outside activations: setting up, bringing on reserves, and removing treasure."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import BOARD, DEPLOYMENTS, doorstep
from undercroft.games.warcry.bots import distances, errands, worth
from undercroft.games.warcry.entries import SIDES, FeatureKind
from undercroft.games.warcry.rules import measuring
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space import plane
from undercroft.space.plane import Point

_MIDDLE = plane.middle(BOARD)
_RANKS = 7


def choose(state: State, seat: Seat, actions: Sequence[Action]) -> Decision[Action]:
    judged = [(*_judge(state, seat, action), action) for action in actions]
    _, why, action = max(judged, key=lambda each: each[0])
    return Decision(action, why)


def _judge(state: State, seat: Seat, action: Action) -> tuple[float, Text]:
    match action:
        case do.ChooseRole(attacks):
            is_easier = attacks == (state.goal not in ("purge", "escape"))
            return is_easier, say("That role has the easier task.")
        case do.Assign(name, group):
            fighter = state.fighter(name)
            starts = group in DEPLOYMENTS[state.deployment - 1][0]
            points = fighter.profile.points if fighter else 0
            return points + starts / 2, say(
                "{side} starts with its best fighters.", side=SIDES[seat]
            )
        case do.PlaceFeature(kind, at):
            alike = (each.area for each in state.terrain.features if each.kind == kind)
            is_spare = any(plane.gap_to(area, at) < 4 for area in alike)
            rank = _rank(state, state.content.features[kind]) + _RANKS * is_spare
            return -rank - dist(at, _MIDDLE) / 99, say("It serves best near the middle.")
        case do.ChooseTunnels(red):
            ways = distances.of(state, state.warband(seat)[0])
            mouths = DEPLOYMENTS[state.deployment - 1][not red].values()
            inches = sum(ways.length(doorstep(name), _MIDDLE) for name in mouths)
            return -inches, say("They are as near the middle as any.")
        case do.Deploy(name, at) if fighter := state.fighter(name):
            return _arrival(state, fighter, at)
        case do.PlaceMarker(at):
            return _lead(state, seat, at), say("Our fighters will be there first.")
        case do.NameEdge(edge):
            runners = state.enemies(seat)
            runs = [errands.way_out(replace(state, edge=edge), f)[0] for f in runners]
            return sum(min(each, 40) for each in runs), say(
                "It is the farthest from the defenders."
            )
        case do.RemoveTreasure(marker):
            at = next(token.at for token in state.treasure if token.id == marker)
            return -_lead(state, seat, at), say("The enemy was likeliest to get that one.")
        case do.ChooseStart(first):
            ours, theirs = state.friends(seat), state.enemies(seat)
            if state.treasure or any(worth.threatens(f, e) for f in ours for e in theirs):
                return first, say("There is something to gain by going first.")
            return not first, say("Lets the enemy show its hand.")
    return -9999, say("Leaves it to the referee.")


def _rank(state: State, kind: FeatureKind) -> int:
    """Features are placed before anyone knows its tunnels, so it likes those that open the way."""
    if kind.deadly or kind.curse:
        return _RANKS - 2 + kind.deadly
    serves = any(each.near == kind.id for ability in state.content.common for each in ability.if_)
    return [kind.lever, bool(kind.clears), kind.entrance, serves, True].index(True)


def _lead(state: State, seat: Seat, at: Point) -> float:
    """How much nearer we are than the enemy."""
    ours, theirs = (
        min((_walk(state, f, f.at, at) for f in state.friends(side) if not f.carrying), default=40)
        for side in (seat, rival(seat))
    )
    return theirs - 1.5 * ours


def _walk(state: State, fighter: Fighter, start: Point, goal: Point) -> float:
    return distances.of(state, fighter).length(start, goal)


def _arrival(state: State, fighter: Fighter, at: Point) -> tuple[float, Text]:
    """As near as can be to whatever most needs it."""
    enemies, is_attacker = state.enemies(fighter.seat), fighter.seat == state.attacker
    peril = 2 * measuring.is_by_edge(state, fighter, at)
    if state.tasks[0].kind == "deploy":
        why = say("{side} deploys at the front, to get in quickly.", side=SIDES[fighter.seat])
        return -_walk(state, fighter, at, _MIDDLE) - peril, why
    if state.goal == "purge" and not is_attacker:
        return min((dist(at, e.at) for e in enemies), default=0), say("Far from the hunters.")
    goals, why = [(e.at, e.wounds_left / 2) for e in enemies], say("Near the weakest of the enemy.")
    wanted = [each.at for each in state.objectives if each.holder != fighter.seat]
    loot = [token.at for token in state.treasure] + [e.at for e in enemies if e.carrying]
    if state.edge and not is_attacker:
        goals, why = [(out, 0) for out in errands.exits(state.edge)], say("Nearest the way out.")
    elif wanted or loot:
        friends = state.friends(fighter.seat)
        goals = [(g, 3 * sum(dist(f.at, g) < 7 for f in friends)) for g in wanted + loot]
        why = say("Near an objective that we lack.") if wanted else say("Near the treasure.")
    inches = min((_walk(state, fighter, at, goal) + more for goal, more in goals), default=0)
    return -inches - peril, why
