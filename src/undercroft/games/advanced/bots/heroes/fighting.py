"""A model's combat turn."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import archery, care, dragging, spells, standoff, worth
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.look import Look, Pick
from undercroft.games.advanced.rules import doors, goals, routes, zones
from undercroft.games.advanced.state import Model
from undercroft.space.grid import Square
from undercroft.space.window import distance, nearest, nearness

EXPOSED, ALONE, STEP = 0.15, 0.03, 0.005  # what a square loses for each foe, friend's gap and step


def choose(look: Look) -> Pick:
    known, model = look.known, look.model
    if choice := _get_away(look):
        return choice
    if model.go.acted or not known.monsters:
        return (
            look.stay(say("That is all for this turn."))
            if not model.go.run
            else standoff.close(look)
        )
    field = Battlefield(look)
    if look.may_yield:
        first = min(look.waiting, key=lambda each: _turn_order(field, each))
        if choice := look.yield_to(
            first, say("Letting {first} go first.", first=first.noun("the"))
        ):
            return choice
    if choice := dragging.choose(look, field):
        return choice
    is_fighter = field.is_fighter(model) or (field.is_stalled and not model.has("helpless"))
    return (
        spells.in_combat(look)
        or archery.shoot(look)
        or _revive(look, field)
        or (_fight(look, field) if is_fighter else _hang_back(look, field))
    )


def _turn_order(field: Battlefield, model: Model) -> tuple[bool, bool, int]:
    """Spells and arrows before the lines close; then the nearest, to leave room for the rest."""
    gap = nearest(model.at, field.foe_squares)
    return field.is_fighter(model), not archery.bows(model), gap


def _get_away(look: Look) -> Pick:
    known = look.known
    if not look.is_last or not _has_what_it_came_for(look):
        return None
    if any(
        m.is_standing and not m.is_conscious and (m.role == "hero" or m.wanted) for m in known.party
    ):
        return None
    for stairs in known.dungeon.features_near(look.model.at, 2):
        if stairs.kind == "stairs-out":
            why = say("Our work is done: away!") if known.goals else say("Away with the treasure!")
            return look.attempt(do.TakeStairs(look.model.id, stairs.id), why)
    return None


def _has_what_it_came_for(look: Look) -> bool:
    known = look.known
    if known.goals:
        return goals.is_leaving(known)
    return any(known.catalogue.prize in model.gear for model in look.party)


def _revive(look: Look, field: Battlefield) -> Pick:
    known, model = look.known, look.model
    if not worth.potion(model) or model.go.moved or zones.is_engaged(known, model):
        return None
    for hero in known.heroes:
        if not hero.wounds and care.needs_healing(hero) and not zones.is_engaged(known, hero):
            beside = look.ground.edges.beside
            squares = beside(look.window.bit(hero.at)) & field.reach & ~beside(field.foes)
            for square in look.window.squares(squares):
                return look.attempt(
                    do.Move(model.id, square), say("Bringing {who} a potion.", who=hero.noun())
                )
    return None


def _strike(look: Look) -> Pick:
    known, model = look.known, look.model
    near = [foe for foe in known.monsters if zones.in_zone(known, model, foe.at)]
    if not near:
        return None
    foe = max(near, key=lambda each: worth.harm(each, worth.blow(model, each)))
    why = say("Finishing off {foe}.") if foe.wounds < foe.stats["w"] else say("Attacking {foe}.")
    attack = look.attempt(do.Attack(model.id, foe.id), why.given(foe=foe.noun("the")))
    return care.draw_best(look) or attack


def _fight(look: Look, field: Battlefield) -> Pick:
    model = look.model
    if field.mouth and (choice := _hold(look, field)):
        return choice
    if choice := _strike(look):
        return choice
    if field.mouth:
        return archery.reload(look) or look.stay(
            say("Holding the doorway: they must come one by one.")
        )
    if choice := care.draw_best(look) or _charge(look, field):
        return choice
    return look.stay(say("Ready for them.")) if model.go.moved else standoff.close(look, field)


def _hold(look: Look, field: Battlefield) -> Pick:
    """To a post round the doorway, or as near to one as he can get."""
    model, window = look.model, look.window
    if look.here & field.posts or model.go.moved:
        return None
    reach = field.reach & ~field.mouth
    if look.here & field.mouth and len(field.fighters) < 2:
        return None
    if squares := window.squares(reach & field.posts):
        square = min(squares, key=lambda each: distance(each, model.at))
        return look.attempt(do.Move(model.id, square), say("Taking a post at the doorway."))
    mouth = window.squares(field.mouth)[0]
    if distance(model.at, mouth) > 2:
        best = look.ground.edges.nearest(
            field.posts, look.ground.ground & ~field.mouth, reach | look.here
        )
        if best and not best & look.here:
            return look.attempt(
                do.Move(model.id, window.squares(best)[0]), say("Backing up the line.")
            )
    return None


def _charge(look: Look, field: Battlefield) -> Pick:
    """To where his blow counts most, for the fewest in return."""
    model, reach = look.model, field.reach
    friends = [each.at for each in look.party if each is not model]
    best: tuple[float, Square, Model] | None = None
    for foe in look.known.monsters:
        if squares := field.stands(foe) & reach:
            harm = worth.harm(foe, worth.blow(model, foe))
            for square in look.window.squares(squares):
                gap = nearest(square, friends)
                value = harm - EXPOSED * field.exposure(square) - ALONE * gap
                value -= STEP * distance(square, model.at)
                if not best or value > best[0]:
                    best = value, square, foe
    if not best:
        return None
    return look.attempt(
        do.Move(model.id, best[1]), say("Closing with {best}.", best=best[2].noun("the"))
    )


def _hang_back(look: Look, field: Battlefield) -> Pick:
    """Out of the fighters' way and the monsters' reach, with a line for a spell if there is one."""
    known, model = look.known, look.model
    if model.go.moved:
        return _strike(look) or look.stay(say("Keeping behind the fighters."))
    if routes.is_in_pit(known, model):
        return _strike(look) or standoff.close(look, field)
    if not field.mouth and not standoff.can_meet(look, field):
        return standoff.close(look, field)
    guards = [fighter.at for fighter in field.fighters] or [model.at]
    in_the_way = field.posts | field.mouth
    gaps = nearness([model.at, *look.window.squares(field.reach)], guards)

    def risk(square: Square) -> float:
        clear = min(nearest(square, field.foe_squares), 4)
        exposure = 0 if field.mouth else field.exposure(square)
        blocks = bool(look.ground.bits[square] & in_the_way or doors.doors_at(known, square))
        gap = max(gaps[square], 2)
        return 3 * exposure + 5 * blocks + gap - clear / 2 + (square != model.at) / 4

    near = [square for square, gap in gaps.items() if gap <= 4 and square != model.at]
    risks = {square: risk(square) for square in (model.at, *near)}
    squares = sorted(risks, key=risks.__getitem__)
    bold = [s for s in squares[:10] if s != model.at and risks[s] <= risks[squares[0]] + 4]
    if square := spells.vantage(look, bold):
        return look.attempt(do.Move(model.id, square), say("Stepping to where a spell will tell."))
    if squares[0] != model.at:
        return look.attempt(do.Move(model.id, squares[0]), say("Keeping behind the fighters."))
    if not near and gaps[model.at] > 6:
        return _strike(look) or standoff.follow(
            look, guards[0], say("Keeping up with the fighters.")
        )
    return _strike(look) or look.stay(say("Keeping behind the fighters."))
