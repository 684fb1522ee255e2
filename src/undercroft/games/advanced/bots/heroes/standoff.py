"""A fight with nobody in reach: closing in, or leaving monsters that cannot be got at."""

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.bots.heroes import marching, planning, valuation, wayfinding
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn, is_impatient
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import aftermath, placing, routes, solo, zones
from undercroft.space.grid import Square
from undercroft.space.window import distance


def can_meet(turn: Turn, field: Battlefield) -> bool:
    """False if a chasm or a portcullis keeps them from all of the party who can fight."""
    ground = turn.ground
    if not field.foes or not (ground.chasm or ground.grille or ground.doorways != ground.ways):
        return True
    able = turn.window.mask(model.at for model in turn.party)
    fliers = turn.window.mask(foe.at for foe in turn.known.monsters if foe.has("flies"))
    if fliers and ground.edges.flood(fliers, ground.floor & ~ground.grille) & able:
        return True
    return bool(ground.edges.flood(field.foes, ground.ground) & able)


def close(turn: Turn, field: Battlefield | None = None) -> Pick:
    known, model = turn.known, turn.model
    foes = [foe for foe in known.monsters if level_of(foe.at) == level_of(model.at)]
    if not foes:
        return None
    if not can_meet(turn, field or Battlefield(turn)):
        return _pass_by(turn)
    # Those who are coming anyway are met where the party stands together, and with the first blow.
    are_coming = not any(foe.seated or valuation.is_shooter(foe) for foe in foes)
    is_joined = any(zones.is_engaged(known, friend) for friend in turn.party)
    is_stuck = routes.is_in_pit(known, model)
    if are_coming and not (is_joined or is_stuck or is_impatient(known) or _is_hidden(turn)):
        return turn.stay(say("Letting them come to us."))
    advance = follow(turn, zones.nearest(model.at, foes).at, say("Advancing on the monsters."))
    return advance or (_into_the_pit(turn) if is_impatient(known) and not is_joined else None)


def _into_the_pit(turn: Turn) -> Pick:
    """If they stand on every square where a leap could land, neither side can get at the other."""
    ground, foes = turn.ground, turn.window.mask(foe.at for foe in turn.known.monsters)
    between = ground.pits & ground.edges.beside(turn.here) & ground.edges.beside(foes)
    step = do.Move(turn.model.id, turn.window.squares(between)[0]) if between else None
    return turn.attempt(step, say("The only way to them is through the pit."))


def _is_hidden(turn: Turn) -> bool:
    return bool(turn.known.fight and turn.known.fight.unseen)


def follow(turn: Turn, square: Square, why: Text) -> Pick:
    way = wayfinding.slope(turn.known, turn.model.at, [square])
    if not way:
        return None
    # A junction is kept off, unless those beyond it have long failed to come.
    avoid = 0 if solo.is_stand_off(turn.known) else way.ground.frontier
    step = travel.step_down(turn.known, turn.model, way, avoid)
    if isinstance(step, do.Leap) and turn.known.dungeon.feature_at(step.over, "chasm"):
        return None
    return turn.attempt(step, marching.describe(step, why))


def _pass_by(turn: Turn) -> Pick:
    """Shut the door on them and go on; or cross to them, if that is the only way on."""
    known, model, dungeon = turn.known, turn.model, turn.known.dungeon
    if not aftermath.is_seen(known):
        return turn.stay(say("Keeping out of their sight until they lose interest."))
    if not (errand := planning.plan(turn)):
        return None
    room = dungeon.section(zones.nearest(model.at, known.monsters).at)
    legs = wayfinding.route(dungeon, model.at, dungeon.section(errand.goals[0])) or ()
    is_through = room.box.holds(errand.goals[0]) or any(room.box.holds(leg.far) for leg in legs)
    is_empty = not any(room.box.holds(friend.at) for friend in known.party if friend.is_standing)
    ways = sorted(dungeon.exits_of(room), key=lambda way: distance(way.at, model.at))
    for door in ways if is_empty and not is_through else ():
        outside = next(side for side in door.sides[0] if not room.box.holds(side))
        if door.is_door and door.is_open and distance(outside, model.at) <= 8:
            shut = turn.attempt(
                do.Shut(model.id, door.id), say("They cannot be reached: shutting them in.")
            )
            return shut or follow(turn, outside, say("Going to shut the door on them."))
    is_due = errand.kind != "stairs" or turn.is_last
    if choice := turn.attempt(errand.deed(model) if is_due else None, errand.doing):
        return choice
    way = wayfinding.slope(known, model.at, errand.goals)
    if way and not way.is_clear and (choice := _outflank(turn, way.path(model.at))):
        return choice
    step = travel.step_down(known, model, way) if way else None
    if isinstance(step, do.Open):
        return None
    return turn.attempt(step, marching.describe(step, say("They cannot reach us: going on.")))


def _outflank(turn: Turn, path: list[Square]) -> Pick:
    """If the way lies over a chasm, he leaps at the nearest place where the far side is free."""
    known, model, ground = turn.known, turn.model, turn.ground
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
        if choice := turn.attempt(deed, say("Crossing where the far side is unguarded.")):
            return choice
    return None
