"""What the victory condition asks of each fighter, and where."""

from math import ceil, dist
from typing import Literal, NamedTuple

from undercroft.core.screen.message import Text, say
from undercroft.games.warcry.battlefield import BOARD, ROUNDS, Edge, tunnels_on
from undercroft.games.warcry.bots import distances, worth
from undercroft.games.warcry.rules import fighters, treasure, victory, wounds
from undercroft.games.warcry.state import Fighter, Marker, State, rival
from undercroft.space import plane
from undercroft.space.plane import Point


class Errand(NamedTuple):
    kind: Literal["hunt", "hold", "take", "leave", "bar", "hide", "open"]
    why: Text
    goal: Point
    near: float = 0  # it is there when its centre is this close
    pace: float = 0  # what an inch nearer is worth
    arrival: float = 0  # what being there is worth
    fear: float = 0  # what each inch inside an enemy's reach costs
    door: int | None = None  # to be opened on the way
    caution: float = 0  # how much the enemy's reply counts, against its own blows
    then: Point | None = None  # once there, it edges towards this


def errand(state: State, fighter: Fighter) -> Errand:
    is_attacker, found = fighter.seat == state.attacker, None
    match state.goal:
        case "objectives":
            found = _hold(state, fighter)
        case "treasure" if fighter.carrying:
            found = hide(fighter, say("Keeps the treasure away from the enemy."), 1)
        case "treasure":
            found = _take(state, fighter)
        case "escape" if state.edge:
            found = _bar(state, fighter) if is_attacker else _leave(state, fighter)
        case "purge" if not is_attacker and not wounds.is_half_down(state, fighter.seat):
            is_frail = fighter.wounds_left <= 10 or state.round == ROUNDS
            found = (
                hide(fighter, say("Keeps out of reach: it need only live."), 0.6)
                if is_frail
                else None
            )
        case "attrition" if fighter.damage and fighter.wounds_left <= 3:
            found = hide(fighter, say("Falls back, so as not to give the round away."), 0.6)
    return found or _hunt(state, fighter)


def _stride(fighter: Fighter) -> float:
    return max(1.0, fighters.move(fighter))


def moves_left(state: State, fighter: Fighter) -> int:
    """This round."""
    if state.activation and state.activation.fighter == fighter.id:
        return state.activation.actions + len(state.activation.bonuses)
    return 1 if fighter.waiting else 0 if fighter.activated else 2 - fighter.reactions


def _rounds_there(state: State, fighter: Fighter, inches: float) -> int:
    """How many rounds will end with it there, if it has so far to go."""
    moves = ceil(max(0.0, inches) / _stride(fighter)) - moves_left(state, fighter)
    return ROUNDS + 1 - max(1, state.round) - max(0, ceil(moves / 2))


def hide(fighter: Fighter, why: Text, fear: float) -> Errand:
    return Errand("hide", why, fighter.at, fear=fear)


def _hunt(state: State, fighter: Fighter) -> Errand:
    """The enemy who can be brought down soonest, with the help of friends near it."""
    ways, friends = distances.of(state, fighter), state.friends(fighter.seat)
    reach = min(worth.reach(fighter), 6) + fighter.radius

    def appeal(enemy: Fighter) -> float:
        walk = max(0.0, ways.length(fighter.at, enemy.at) - reach) / _stride(fighter)
        help_ = sum(max(0.0, 1 - dist(f.at, enemy.at) / 10) for f in friends if f is not fighter)
        blows = worth.life(enemy) / max(0.1, worth.best_blow(state, fighter, enemy))
        return worth.prize(state, enemy) ** 2 / (1 + 1.5 * walk + blows / (1 + help_))

    quarry = max(state.enemies(fighter.seat), key=appeal, default=None)
    if not quarry:
        return hide(fighter, say("No enemy is left on the battlefield."), 0)
    return attack(fighter, quarry)


def attack(fighter: Fighter, quarry: Fighter) -> Errand:
    why = (
        say("Hunts {quarry}, who has treasure.", quarry=quarry.name)
        if quarry.carrying
        else say("Closes on {quarry}.", quarry=quarry.name)
    )
    return Errand("hunt", why, quarry.at, fighter.radius + quarry.radius + 0.5, 0.4)


def _share_out(
    state: State,
    fighter: Fighter,
    able: list[Fighter],
    posts: list[tuple[Marker, list[float]]],
    near: float,
) -> Marker | None:
    """Each post lists what its first, second and later fighters are worth. The best go first."""
    bids = []
    for each in able:
        ways = distances.of(state, each)
        for place, (marker, _) in enumerate(posts):
            inches = ways.length(each.at, marker.at) - near - each.radius
            if (rounds := _rounds_there(state, each, inches)) > 0:
                bids.append(((rounds + 1) / (8 + max(inches, inches / 9)), each.id, place))
    left = [list(worths) for _, worths in posts]
    while bids := [bid for bid in bids if left[bid[2]]]:
        _, chosen, place = max(bids, key=lambda bid: bid[0] * left[bid[2]][0])
        if chosen == fighter.id:
            return posts[place][0]
        left[place].pop(0)
        bids = [bid for bid in bids if bid[1] != chosen]
    return None


def _hold(state: State, fighter: Fighter) -> Errand | None:
    """An objective stays held once taken, so one that nobody threatens needs no guard."""
    posts, enemies = [], state.enemies(fighter.seat)
    for objective in state.objectives:
        gaps = [(dist(e.at, objective.at) - victory.CONTROL - e.radius, e) for e in enemies]
        there = sum(gap <= 0 and victory.counts_for(state, e, objective.at) for gap, e in gaps)
        coming = sum(0 < gap <= e.profile.move * (1 + e.is_ready) for gap, e in gaps)
        if objective.holder == fighter.seat:
            posts.append((objective, [0.9] * there + [0.45] * min(2, coming)))
        else:
            posts.append((objective, [1 - 0.1 * min(there, 5)] * (there + 1) + [0.3]))
    friends = state.friends(fighter.seat)
    post = _share_out(state, fighter, friends, posts, victory.CONTROL)
    return hold(fighter, post) if post else None


def hold(fighter: Fighter, post: Marker) -> Errand:
    why = (
        say("Guards our objective.")
        if post.holder == fighter.seat
        else say("Goes to take an objective.")
    )
    return Errand("hold", why, post.at, victory.CONTROL + fighter.radius - 0.05, 0.8, 5)


def _take(state: State, fighter: Fighter) -> Errand | None:
    able = [f for f in state.friends(fighter.seat) if treasure.can_carry(f)]
    token = _share_out(state, fighter, able, [(each, [1, 0.25]) for each in state.treasure], 1)
    return take(fighter, token) if token else None


def take(fighter: Fighter, token: Marker) -> Errand:
    return Errand("take", say("Goes for the treasure."), token.at, 0.95 + fighter.radius, 1.5, 15)


def exits(edge: Edge | None) -> list[Point]:
    """Just inside each of its tunnels."""
    inland = plane.grown(BOARD, -0.8)
    return [plane.nearest_in(inland, plane.middle(area)) for area in tunnels_on(edge)]


def way_out(state: State, fighter: Fighter) -> tuple[float, Point]:
    ways = distances.of(state, fighter)
    return min((ways.length(fighter.at, at), at) for at in exits(state.edge))


def _leave(state: State, fighter: Fighter) -> Errand:
    return Errand(
        "leave", say("Runs for the way out."), way_out(state, fighter)[1], 0.8, 2.5, 40, 0.05
    )


def _bar(state: State, fighter: Fighter) -> Errand | None:
    """Strike a runner that is at hand; else wait at a tunnel, since nobody wins a stern chase.

    Reserves come in beside the corner tunnels, a step from freedom, unless an enemy stands near.
    """
    ways, runners = distances.of(state, fighter), state.enemies(fighter.seat)
    if any(worth.gap(fighter, runner) <= fighter.profile.move + 1 for runner in runners):
        return None
    posts = [way_out(state, runner)[1] for runner in runners]
    if any(each.status == "reserve" for each in state.warband(rival(fighter.seat))):
        first, _, last = exits(state.edge)
        posts += [first, last]
    post = min(posts, key=lambda at: ways.length(fighter.at, at), default=None)
    return Errand("bar", say("Bars the way out."), post, 1, 0.5, 1) if post else None
