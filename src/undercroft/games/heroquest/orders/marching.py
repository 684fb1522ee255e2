"""Moving a party as one: where each will stand, and each one's next step."""

from itertools import islice

from msgspec.structs import replace

from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import March
from undercroft.games.heroquest.rules.floor import footing, plans
from undercroft.games.heroquest.rules.routes import FAR, Path, hero_walker
from undercroft.games.heroquest.rules.sight import surroundings
from undercroft.games.heroquest.state import Hero, Known, Turn
from undercroft.space.grid import Mask, Square, mask_of, squares_in

PATIENCE = 3  # rounds without headway, after which an order is given up
_BEYOND = 200  # steps: more than are left after a slide, so that taking it counts as headway


def company(actor: Actor, to: Mask) -> list[Hero]:
    """This person's figures who have a way there; none, with a monster about."""
    known = actor.known
    connected = known.edges.flood(to, known.open_floor) if actor.is_at_peace else 0
    if connected and known.patches:
        grounds = ((h.at, plans.for_hero(known, h, known.edges)) for h in known.party)
        connected = mask_of(at for at, it in grounds if plans.spread(it, 1 << at).rest & to)
    return [hero for hero in known.party if hero.seat in actor.held and connected >> hero.at & 1]


def places(known: Known, to: Square, party: list[Hero]) -> tuple[Square, ...]:
    """Round that square and on its side of any trap, leaving doorways and landings clear."""
    floor = known.open_floor & ~known.trap_squares
    if known.patches:
        rough = footing.among(known.patches, True)
        floor &= ~(rough.barred | rough.carriers | rough.harmful | rough.unhealthy)
    free = floor & ~(known.occupied & ~mask_of(hero.at for hero in party))
    landings = known.edges.beside(known.trap_squares)
    doorways = mask_of(side for door in known.doors if door.is_open for side in (door.a, door.b))
    elsewhere = ~surroundings(known, to)
    rings = islice(known.edges.rings(1 << to, floor), 2 * len(party))
    costs = {
        square: steps + 2 * (elsewhere >> square & 1) + (doorways >> square & 1) * (steps > 0)
        for steps, ring in enumerate(rings)
        for square in squares_in(ring & free)
    }
    ranked = sorted(costs, key=lambda square: (landings >> square & 1, costs[square]))
    return tuple(ranked[: len(party)])


def path_to(known: Known, hero: Hero, goal: Mask) -> Path:
    """A friend who stands in the way of a jump will have moved on, so he is not minded."""
    way = ways.on_foot(known, hero_walker(known, hero, Turn(hero.id, rolled=True)))
    path = way.route(goal) or replace(way, taken=way.taken & ~known.hero_squares).route(goal)
    return path or (ways.to_a_carrier(known, hero, goal) if known.patches else ())


def follow(actor: Actor, order: March) -> tuple[Action, March | None] | None:
    known, hero, turn = actor.known, actor.hero, actor.turn
    if (
        not actor.is_at_peace
        or not order.places
        or not all(map(actor.board.is_square, order.places))
    ):
        return None
    if isinstance(order.then, do.Disarm) and not _is_set(known, order.then.at):
        return None
    if order.leave and not actor.refusal(do.Leave()):
        return do.Leave(), order
    # Each who arrives ends his turn there, so that every seat's order sees it and ends with it.
    awaited = [h for h in known.party if h.id in order.figures and goal_of(known, h, order)]
    if not awaited and not order.then:
        return (do.EndTurn(), None) if turn.moved else None
    if not awaited and order.then and _is_ready(actor, order) and not actor.refusal(order.then):
        return order.then, None
    order = replace(order, figures=tuple(other.id for other in awaited))
    paths = {other.id: path_to(known, other, goal_of(known, other, order)) for other in awaited}
    steps = sum(len(path) or FAR for path in paths.values())
    steps += _BEYOND * sum(bool(it and actor.way.carriers >> it[-1] & 1) for it in paths.values())
    if order.least is None or steps < order.least:
        order = replace(order, least=steps, since=known.round)
    if known.round > order.since + PATIENCE:
        return None
    if path := paths.get(hero.id):
        if not turn.rolled:
            return do.RollMove(), order
        kept = 1 << order.places[0] if order.leader not in ("", hero.id) else 0
        if part := ways.leg(
            replace(actor.way, taken=actor.way.taken | kept), path, actor.shunned, turn.moved
        ):
            return do.Move(part[-1], path=part), order
    return do.EndTurn(), order


def _is_ready(actor: Actor, order: March) -> bool:
    """A door is opened with a whole turn in hand. A trap is for the one whose odds were given."""
    if isinstance(order.then, do.Disarm):
        return actor.hero.id == order.leader
    return not actor.turn.moved


def _is_set(known: Known, square: Square) -> bool:
    trap = known.trap(square)
    return bool(trap and not trap.sprung)


def goal_of(known: Known, hero: Hero, order: March) -> Mask:
    """Where he has still to go; 0 once he is there, or no place is left for him."""
    if order.leave:
        return mask_of(order.places)
    front, *others = order.places
    if hero.id == order.leader and not known.occupied >> front & 1:
        return 1 << front
    if hero.at in order.places:
        return 0
    # The leader will leave any other place that he stands on.
    is_coming = not known.occupied >> front & 1
    staying = mask_of(h.at for h in known.party if h.id != order.leader or not is_coming)
    return next((1 << place for place in others if not staying >> place & 1), 0)
