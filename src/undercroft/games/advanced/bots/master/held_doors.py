"""Not queueing at a held doorway: the monsters wait, so that the Heroes must come through it."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced import strength
from undercroft.games.advanced.actions import EndTurn, Move
from undercroft.games.advanced.bots.heroes import archery
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import models, routes, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import distance

PATIENCE = 8  # they break cover every so many turns, so that no fight can stall
PACK = 3
GUARDS = 2
DEPTH = 15


def held_door(known: Known) -> Square | None:
    """The monsters' side of a door beyond which each of them would meet two or more, alone."""
    dungeon, party = known.dungeon, known.able
    if known.turn % PATIENCE == PATIENCE - 1 or len(known.monsters) < PACK or len(party) < 2:
        return None
    if any(map(_can_shoot, party)):
        return None
    room = dungeon.section(max(known.monsters, key=models.points_value).at)
    for door in dungeon.exits_of(room):
        if not door.is_door or not door.is_open or door.beyond is None:
            continue
        inner, mouth = sorted(door.sides[0], key=room.box.holds, reverse=True)
        if sum(m.at == mouth or zones.in_zone(known, m, mouth) for m in party) < GUARDS:
            continue
        ground = terrain.around(dungeon, inner)
        theirs = ground.edges.within(ground.bits[inner], ground.ground & ~ground.bits[mouth], DEPTH)
        is_parted = not theirs & ground.window.mask([model.at for model in party])
        if is_parted and all(theirs & ground.bits[monster.at] for monster in known.monsters):
            return inner
    return None


def _can_shoot(model: Model) -> bool:
    """Against bows and fire, to wait is only to be a target."""
    return bool(archery.bows(model)) or strength.blasts_left(model) > 0


def waits(known: Known, group: list[Model], inner: Square) -> Iterator[Intent]:
    """Round the square inside the door, which is left empty for whoever comes through."""
    for model in sorted(group, key=lambda each: -models.points_value(each)):
        if model.role != "monster":
            continue
        way = routes.walker(known, model)
        ground = way.ground
        posts = zones.reach_of(ground, inner, model.has("long-reach"))
        if model.has("long-reach"):
            posts &= ~ground.beside[inner]
        room = ground.window.cover(known.dungeon.section(inner).box) & ~ground.bits[inner]
        free = (way.reach() | ground.bits[model.at]) & room
        squares = ground.window.squares(free & posts or free) or [model.at]
        to = min(squares, key=lambda square: (distance(square, inner), square != model.at))
        if to != model.at:
            yield Decision(Move(model.id, to), say("Lies in wait beside the door."))
        yield Decision(EndTurn(model.id), say("Will not go through that door alone."))
