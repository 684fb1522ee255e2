"""Getting there: plans that span turns, and the part of one that can be walked now."""

from functools import lru_cache

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest.actions import Disarm, Move, Open, RollMove, SearchTraps
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook, is_able, is_fighter
from undercroft.games.heroquest.rules import sight, traps
from undercroft.games.heroquest.rules.floor import plans
from undercroft.games.heroquest.rules.routes import Path
from undercroft.games.heroquest.state import Hero
from undercroft.space.grid import Edges, Mask, Square, mask_of

DETOUR = 12  # the extra steps that he would rather walk than cross a trap
_HARM, _HINDRANCE = 5, 2  # likewise, for each square of ill floor


@lru_cache(maxsize=2048)  # one game goes much the way of another
def _rings(ways: Edges, ground: Mask, hazards: Mask, start: Square, to: Mask) -> tuple[Mask, ...]:
    """The squares 0, 1, 2... steps away, until one is wanted. A trap counts as a long detour."""
    ring = 1 << start
    rings, unseen, beside = [ring], ground & ~ring, ways.beside
    delayed: dict[int, Mask] = {}
    while not ring & to:
        if not ring and not delayed:
            return ()
        ring = beside(ring) & unseen
        unseen ^= ring
        if trapped := ring & hazards:
            delayed[len(rings) + DETOUR] = trapped
            ring ^= trapped
        if delayed:
            ring |= delayed.pop(len(rings), 0)
        rings.append(ring)
    return tuple(rings)


def _best(squares: Mask, checked: Mask, vacant: Mask) -> Mask:
    """One of them: if there is a choice, one that hides no trap and has nobody on it."""
    squares = squares & checked or squares
    squares = squares & vacant or squares
    return squares & -squares


def way(look: Outlook, start: Square, to: Mask) -> Path:
    """To the nearest of these squares, through doors and figures; () if there, or there is none."""
    if not to & look.region:
        return ()
    if look.footing:
        return found.path if (found := _over_terrain(look, start, to)) else ()
    return _way(look.ways, look.ground, look.shunned, start, to, look.known.checked, look.vacant)


def _over_terrain(look: Outlook, start: Square, to: Mask) -> plans.Leg | None:
    own = look.plan.footing
    dear = (
        (look.shunned, DETOUR),
        (own.harmful, _HARM * (1 if is_fighter(look.hero) else 3)),
        (own.ill, _HINDRANCE),
        (look.unsafe, 0.5),
        (~look.known.checked, 0.01),
    )
    return plans.leg(look.plan, start, to, dear)


@lru_cache(maxsize=16)  # it is wanted before the roll, and again after it
def _way(
    ways: Edges, ground: Mask, hazards: Mask, start: Square, to: Mask, checked: Mask, vacant: Mask
) -> Path:
    if not (rings := _rings(ways, ground, hazards, start, to)):
        return ()
    beside = ways.beside
    path: list[Square] = []
    place, options = len(rings) - 1, rings[-1] & to
    while place:
        step = _best(options, checked, vacant) if options & options - 1 else options
        path.append(step.bit_length() - 1)
        place -= 1 + DETOUR if hazards & step else 1
        options = beside(step) & rings[place]
    return tuple(reversed(path))


def nearest(look: Outlook, start: Square, squares: Mask) -> Mask:
    """One of them, or 0."""
    is_there = squares & look.region
    if look.footing:
        found = _over_terrain(look, start, squares) if is_there else None
        return 1 << found.goal if found else 0
    rings = _rings(look.ways, look.ground, look.shunned, start, squares) if is_there else ()
    ends = squares & (rings[-1] if rings else 1 << start)
    return _best(ends, look.known.checked, look.vacant) if ends & ends - 1 else ends


def go(look: Outlook, to: Mask, why: Text, short: int = 0) -> Choice | None:
    """Towards these squares, or to so many steps short of them. None if he gets no nearer now."""
    path = way(look, look.hero.at, to)
    if path and look.footing and look.footing.carriers >> path[-1] & 1:  # it is only the first leg
        short = 0
    return along(look, path[: max(0, len(path) - short)], why, loosely=short > 0)


def along(look: Outlook, path: Path, why: Text, loosely: bool = False) -> Choice | None:
    """`loosely`: the path's end is of no importance, so he does not stop there in the way."""
    known, last = look.known, look.hero.at
    safe, joins, hazards = known.checked, known.edges.joins, look.hazards
    for place, square in enumerate(path):
        if not joins(last, square):
            if not place:
                return Decision(Open(*sorted((last, square))), say("This door is on the way."))
            return _walk(look, path[:place], why)
        if hazards >> square & 1 and look.walker.hazards >> square & 1:
            if _would_disarm(look, square):
                if place:
                    return _walk(look, path[:place], say("Going to disarm the trap in the way."))
                if look.allows(Disarm(square)):
                    return Decision(Disarm(square), say("This trap is in the party's way."))
                return None
            if _should_wait_at(look, path, place):
                return _walk(look, path[:place], why, loosely=True)
        elif not safe >> square & 1 and _would_search(look, last, square):
            if place:
                return _walk(look, path[:place], why)
            if look.turn.acted:
                return None
            return Decision(SearchTraps(), say("Checking the way ahead for traps."))
        last = square
    return _walk(look, path, why, loosely)


def _would_disarm(look: Outlook, square: Square) -> bool:
    hero = look.hero
    if look.known.pits >> square & 1 or hero.is_captive:
        return False
    return _is_up_to(look, hero, square)


def _is_up_to(look: Outlook, hero: Hero, square: Square) -> bool:
    trap = look.known.trap(square)
    assert trap
    if not traps.can_disarm(hero, trap):
        return False
    return not trap.entry.disarm_if or traps.disarming(look.known, hero, trap) != 0


def _should_wait_at(look: Outlook, path: Path, place: int) -> bool:
    """For room to land, or for a friend who can disarm the trap."""
    if place + 1 < len(path) and look.walker.taken >> path[place + 1] & 1:
        return True
    if not look.is_patient:
        return False
    if place + 1 == len(path) and look.foes:
        return True
    if look.known.pits >> path[place] & 1 or look.foes:
        return False
    return any(
        _is_up_to(look, h, path[place]) and is_able(h) and is_fighter(h) for h in look.friends
    )


def _would_search(look: Outlook, last: Square, square: Square) -> bool:
    """Whether a search from the last square would show a trap on the next."""
    known = look.known
    if look.hero.is_captive or look.foes or (look.is_late and look.turn.acted):
        return False
    if look.hazards >> last & 1 or (last != look.hero.at and look.walker.taken >> last & 1):
        return False
    if not sight.surroundings(known, last) >> square & 1:
        return False
    return not sight.sees_a_monster(known, look.hero)


def _walk(look: Outlook, path: Path, why: Text, loosely: bool = False) -> Choice | None:
    while loosely and path and (look.bottlenecks | look.walker.taken) >> path[-1] & 1:
        path = path[:-1]
    if not path or not look.can_move:
        return None
    if not look.turn.rolled:
        return Decision(RollMove(), why)
    walker, leg = look.walker, _leg(look, path)
    if not leg:
        return None
    if walker.hazards >> leg[-1] & 1:
        why = say("There is no way on but through the trap.")
    elif walker.hazards and walker.hazards & mask_of(leg):
        why = say("Jumping the trap, with no good way round it.")
    return Decision(Move(leg[-1], path=leg), why)


def _leg(look: Outlook, path: Path) -> Path:
    walker = look.walker
    stops = walker.stops & ~walker.hazards
    if look.footing and look.unsafe:
        lengths = range(min(len(path), walker.points), 0, -1)
        legs = [path[:n] for n in lengths if stops >> path[n - 1] & 1]
        legs = [leg for leg in legs if not walker.refusal(leg)]
        safe = [leg for leg in legs if not (look.unsafe & ~walker.carriers) >> leg[-1] & 1]
        if legs and (safe or (look.turn.moved and not look.unsafe & look.here)):
            return legs[0] if legs[0] == path and not look.turn.moved else next(iter(safe), ())
    for length in range(min(len(path), walker.points), 0, -1):
        if stops >> path[length - 1] & 1 and not walker.refusal(path[:length]):
            return path[:length]
    # A trap that he must stand on, or two in a row, cannot be jumped clear.
    for length in range(min(len(path), walker.points), 0, -1):
        leg = path[:length]
        if not walker.hazards >> leg[-1] & 1 or walker.refusal(leg):
            continue
        is_second = length > 1 and walker.hazards >> leg[-2] & 1
        from_a_friend = length > 1 and walker.taken >> leg[-2] & 1
        if length == len(path) or is_second or (from_a_friend and not look.is_patient):
            return leg
    return ()


def step_to(look: Outlook, squares: Mask, why: Text) -> Choice | None:
    """To the nearest of these that he can stroll to this turn."""
    path = look.stroller.route(squares)
    if not path:
        return None
    return Decision(Move(path[-1], path=path) if look.turn.rolled else RollMove(), why)


def make_way(look: Outlook, also: Mask = 0) -> Choice | None:
    """Off a square that others may need."""
    crowded = look.bottlenecks | also
    if look.turn.moved or not crowded & look.here or len(look.company) == 1:
        return None
    safe = look.known.checked
    why = say("Making way for the others.")
    choice = step_to(look, safe & ~crowded, why) or step_to(look, ~crowded, why)
    if choice or look.is_patient or not look.known.edges.beside(look.hazards) & look.here:
        return choice
    # Between two traps there is nowhere to step to, and nobody can jump until he has gone.
    return go(look, look.ground & ~(crowded | look.known.occupied), why)


def tag_along(look: Outlook) -> Choice | None:
    """For a captive."""
    return go(look, 1 << look.leader.at, say("Keeping close to the heroes."), short=2) or make_way(
        look
    )
