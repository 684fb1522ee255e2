"""A model's combat turn."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import (
    archery,
    dragging,
    free_actions,
    spells,
    standoff,
    valuation,
)
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.rules import doors, goals, routes, zones
from undercroft.games.advanced.state import Model
from undercroft.space.grid import Square
from undercroft.space.window import distance, nearest, nearness

EXPOSED, ALONE, STEP = 0.15, 0.03, 0.005  # what a square loses for each foe, friend's gap and step


def choose(turn: Turn) -> Pick:
    known, model = turn.known, turn.model
    if choice := _get_away(turn):
        return choice
    if model.go.acted or not known.monsters:
        return (
            turn.stay(say("That is all for this turn."))
            if not model.go.run
            else standoff.close(turn)
        )
    field = Battlefield(turn)
    if turn.may_yield:
        first = min(turn.waiting, key=lambda each: _turn_order(field, each))
        if choice := turn.yield_to(
            first, say("Letting {first} go first.", first=first.noun("the"))
        ):
            return choice
    if choice := dragging.choose(turn, field):
        return choice
    is_fighter = field.is_fighter(model) or (field.is_stalled and not model.has("helpless"))
    return (
        spells.in_combat(turn)
        or archery.shoot(turn)
        or _revive(turn, field)
        or (_fight(turn, field) if is_fighter else _hang_back(turn, field))
    )


def _turn_order(field: Battlefield, model: Model) -> tuple[bool, bool, int]:
    """Spells and arrows before the lines close; then the nearest, to leave room for the rest."""
    gap = nearest(model.at, field.foe_squares)
    return field.is_fighter(model), not archery.bows(model), gap


def _get_away(turn: Turn) -> Pick:
    known = turn.known
    if not turn.is_last or not _has_what_it_came_for(turn):
        return None
    if any(
        m.is_standing and not m.is_conscious and (m.role == "hero" or m.wanted) for m in known.party
    ):
        return None
    for stairs in known.dungeon.features_near(turn.model.at, 2):
        if stairs.kind == "stairs-out":
            why = say("Our work is done: away!") if known.goals else say("Away with the treasure!")
            return turn.attempt(do.TakeStairs(turn.model.id, stairs.id), why)
    return None


def _has_what_it_came_for(turn: Turn) -> bool:
    known = turn.known
    if known.goals:
        return goals.is_leaving(known)
    return any(known.catalogue.prize in model.gear for model in turn.party)


def _revive(turn: Turn, field: Battlefield) -> Pick:
    known, model = turn.known, turn.model
    if not valuation.potion(model) or model.go.moved or zones.is_engaged(known, model):
        return None
    for hero in known.heroes:
        if (
            not hero.wounds
            and free_actions.needs_healing(hero)
            and not zones.is_engaged(known, hero)
        ):
            beside = turn.ground.edges.beside
            squares = beside(turn.window.bit(hero.at)) & field.reach & ~beside(field.foes)
            for square in turn.window.squares(squares):
                return turn.attempt(
                    do.Move(model.id, square), say("Bringing {who} a potion.", who=hero.noun())
                )
    return None


def _strike(turn: Turn) -> Pick:
    known, model = turn.known, turn.model
    near = [foe for foe in known.monsters if zones.in_zone(known, model, foe.at)]
    if not near:
        return None
    foe = max(near, key=lambda each: valuation.harm(each, valuation.blow(model, each)))
    why = say("Finishing off {foe}.") if foe.wounds < foe.stats["w"] else say("Attacking {foe}.")
    attack = turn.attempt(do.Attack(model.id, foe.id), why.given(foe=foe.noun("the")))
    return free_actions.draw_best(turn) or attack


def _fight(turn: Turn, field: Battlefield) -> Pick:
    model = turn.model
    if field.mouth and (choice := _hold(turn, field)):
        return choice
    if choice := _strike(turn):
        return choice
    if field.mouth:
        return archery.reload(turn) or turn.stay(
            say("Holding the doorway: they must come one by one.")
        )
    if choice := free_actions.draw_best(turn) or _charge(turn, field):
        return choice
    return turn.stay(say("Ready for them.")) if model.go.moved else standoff.close(turn, field)


def _hold(turn: Turn, field: Battlefield) -> Pick:
    """To a post round the doorway, or as near to one as he can get."""
    model, window = turn.model, turn.window
    if turn.here & field.posts or model.go.moved:
        return None
    reach = field.reach & ~field.mouth
    if turn.here & field.mouth and len(field.fighters) < 2:
        return None
    if squares := window.squares(reach & field.posts):
        square = min(squares, key=lambda each: distance(each, model.at))
        return turn.attempt(do.Move(model.id, square), say("Taking a post at the doorway."))
    mouth = window.squares(field.mouth)[0]
    if distance(model.at, mouth) > 2:
        best = turn.ground.edges.nearest(
            field.posts, turn.ground.ground & ~field.mouth, reach | turn.here
        )
        if best and not best & turn.here:
            return turn.attempt(
                do.Move(model.id, window.squares(best)[0]), say("Backing up the line.")
            )
    return None


def _charge(turn: Turn, field: Battlefield) -> Pick:
    """To where his blow counts most, for the fewest in return."""
    model, reach = turn.model, field.reach
    friends = [each.at for each in turn.party if each is not model]
    best: tuple[float, Square, Model] | None = None
    for foe in turn.known.monsters:
        if squares := field.stands(foe) & reach:
            harm = valuation.harm(foe, valuation.blow(model, foe))
            for square in turn.window.squares(squares):
                gap = nearest(square, friends)
                value = harm - EXPOSED * field.exposure(square) - ALONE * gap
                value -= STEP * distance(square, model.at)
                if not best or value > best[0]:
                    best = value, square, foe
    if not best:
        return None
    return turn.attempt(
        do.Move(model.id, best[1]), say("Closing with {best}.", best=best[2].noun("the"))
    )


def _hang_back(turn: Turn, field: Battlefield) -> Pick:
    """Out of the fighters' way and the monsters' reach, with a line for a spell if there is one."""
    known, model = turn.known, turn.model
    if model.go.moved:
        return _strike(turn) or turn.stay(say("Keeping behind the fighters."))
    if routes.is_in_pit(known, model):
        return _strike(turn) or standoff.close(turn, field)
    if not field.mouth and not standoff.can_meet(turn, field):
        return standoff.close(turn, field)
    guards = [fighter.at for fighter in field.fighters] or [model.at]
    in_the_way = field.posts | field.mouth
    gaps = nearness([model.at, *turn.window.squares(field.reach)], guards)

    def risk(square: Square) -> float:
        clear = min(nearest(square, field.foe_squares), 4)
        exposure = 0 if field.mouth else field.exposure(square)
        blocks = bool(turn.ground.bits[square] & in_the_way or doors.doors_at(known, square))
        gap = max(gaps[square], 2)
        return 3 * exposure + 5 * blocks + gap - clear / 2 + (square != model.at) / 4

    near = [square for square, gap in gaps.items() if gap <= 4 and square != model.at]
    risks = {square: risk(square) for square in (model.at, *near)}
    squares = sorted(risks, key=risks.__getitem__)
    bold = [s for s in squares[:10] if s != model.at and risks[s] <= risks[squares[0]] + 4]
    if square := spells.vantage(turn, bold):
        return turn.attempt(do.Move(model.id, square), say("Stepping to where a spell will tell."))
    if squares[0] != model.at:
        return turn.attempt(do.Move(model.id, squares[0]), say("Keeping behind the fighters."))
    if not near and gaps[model.at] > 6:
        return _strike(turn) or standoff.follow(
            turn, guards[0], say("Keeping up with the fighters.")
        )
    return _strike(turn) or turn.stay(say("Keeping behind the fighters."))
