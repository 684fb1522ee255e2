"""A fight with nobody in reach: closing in, or leaving monsters that cannot be got at."""

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.bots.heroes import marching, planning, wayfinding, worth
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.look import Look, Pick, is_impatient
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import aftermath, placing, routes, zones
from undercroft.space.grid import Square
from undercroft.space.window import distance


def can_meet(look: Look, field: Battlefield) -> bool:
    """False if a chasm or a portcullis keeps them from all of the party who can fight."""
    ground = look.ground
    if not field.foes or not (ground.chasm or ground.grille or ground.doorways != ground.ways):
        return True
    able = look.window.mask(model.at for model in look.party)
    fliers = look.window.mask(foe.at for foe in look.known.monsters if foe.has("flies"))
    if fliers and ground.edges.flood(fliers, ground.floor & ~ground.grille) & able:
        return True
    return bool(ground.edges.flood(field.foes, ground.ground) & able)


def close(look: Look, field: Battlefield | None = None) -> Pick:
    known, model = look.known, look.model
    foes = [foe for foe in known.monsters if level_of(foe.at) == level_of(model.at)]
    if not foes:
        return None
    if not can_meet(look, field or Battlefield(look)):
        return _pass_by(look)
    # Those who are coming anyway are met where the party stands together, and with the first blow.
    are_coming = not any(foe.seated or worth.is_shooter(foe) for foe in foes)
    is_joined = any(zones.is_engaged(known, friend) for friend in look.party)
    is_stuck = routes.is_in_pit(known, model)
    if are_coming and not (is_joined or is_stuck or is_impatient(known) or _is_hidden(look)):
        return look.stay(say("Letting them come to us."))
    advance = follow(look, zones.nearest(model.at, foes).at, say("Advancing on the monsters."))
    return advance or (_into_the_pit(look) if is_impatient(known) and not is_joined else None)


def _into_the_pit(look: Look) -> Pick:
    """If they stand on every square where a leap could land, neither side can get at the other."""
    ground, foes = look.ground, look.window.mask(foe.at for foe in look.known.monsters)
    between = ground.pits & ground.edges.beside(look.here) & ground.edges.beside(foes)
    step = do.Move(look.model.id, look.window.squares(between)[0]) if between else None
    return look.attempt(step, say("The only way to them is through the pit."))


def _is_hidden(look: Look) -> bool:
    return bool(look.known.fight and look.known.fight.unseen)


def follow(look: Look, square: Square, why: Text) -> Pick:
    way = wayfinding.slope(look.known, look.model.at, [square])
    step = travel.step_down(look.known, look.model, way, way.ground.frontier) if way else None
    if isinstance(step, do.Leap) and look.known.dungeon.feature_at(step.over, "chasm"):
        return None
    return look.attempt(step, marching.describe(step, why))


def _pass_by(look: Look) -> Pick:
    """Shut the door on them and go on; or cross to them, if that is the only way on."""
    known, model, dungeon = look.known, look.model, look.known.dungeon
    if not aftermath.is_seen(known):
        return look.stay(say("Keeping out of their sight until they lose interest."))
    if not (errand := planning.plan(look)):
        return None
    room = dungeon.section(zones.nearest(model.at, known.monsters).at)
    legs = wayfinding.route(dungeon, model.at, dungeon.section(errand.goals[0])) or ()
    is_through = room.box.holds(errand.goals[0]) or any(room.box.holds(leg.far) for leg in legs)
    is_empty = not any(room.box.holds(friend.at) for friend in known.party if friend.is_standing)
    ways = sorted(dungeon.exits_of(room), key=lambda way: distance(way.at, model.at))
    for door in ways if is_empty and not is_through else ():
        outside = next(side for side in door.sides[0] if not room.box.holds(side))
        if door.is_door and door.is_open and distance(outside, model.at) <= 8:
            shut = look.attempt(
                do.Shut(model.id, door.id), say("They cannot be reached: shutting them in.")
            )
            return shut or follow(look, outside, say("Going to shut the door on them."))
    is_due = errand.kind != "stairs" or look.is_last
    if choice := look.attempt(errand.deed(model) if is_due else None, errand.doing):
        return choice
    way = wayfinding.slope(known, model.at, errand.goals)
    if way and not way.is_clear and (choice := _outflank(look, way.path(model.at))):
        return choice
    step = travel.step_down(known, model, way) if way else None
    if isinstance(step, do.Open):
        return None
    return look.attempt(step, marching.describe(step, say("They cannot reach us: going on.")))


def _outflank(look: Look, path: list[Square]) -> Pick:
    """If the way lies over a chasm, he leaps at the nearest place where the far side is free."""
    known, model, ground = look.known, look.model, look.ground
    over = next((square for square in path[:-1] if ground.chasm & ground.bits[square]), None)
    if not over or not (chasm := known.dungeon.feature_at(over, "chasm")):
        return None
    step, free = (
        over - [model.at, *path][path.index(over)],
        placing.free_squares(known, ground, model),
    )
    brinks = [square - step for square in chasm.area if free & ground.bits[square + step]]
    for brink in sorted(brinks, key=lambda square: distance(square, model.at)):
        leap = do.Leap(model.id, brink + step, brink + 2 * step)
        deed = leap if brink == model.at else do.Move(model.id, brink)
        if choice := look.attempt(deed, say("Crossing where the far side is unguarded.")):
            return choice
    return None
