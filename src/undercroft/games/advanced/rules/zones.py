"""Adjacency, line of sight and death zones (AHQ-EXP-8, AHQ-RNG-6, AHQ-COM-6, AHQ-COM-7)."""

from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Mask, Square
from undercroft.space.window import STRIDE, distance, span

FARTHEST_SIGHT = 64  # longer than any bow's range
_SIDES = (1, STRIDE)
_CORNERS = (STRIDE - 1, STRIDE + 1)


def is_adjacent(known: Known, a: Square, b: Square) -> bool:
    return abs(a - b) in _SIDES and terrain.around(known.dungeon, a).joins(a, b)


def is_beside(known: Known, a: Square, b: Square) -> bool:
    """On it, or adjacent."""
    return a == b or is_adjacent(known, a, b)


def in_reach(known: Known, a: Square, b: Square, long_reach: bool) -> bool:
    """AHQ-HTH-1."""
    if long_reach and abs(a - b) in _CORNERS:
        return terrain.around(known.dungeon, a).sees(a, b)
    return is_adjacent(known, a, b)


def in_zone(known: Known, owner: Model, square: Square) -> bool:
    """The knocked out have none (AHQ-KO-4)."""
    gap = abs(owner.at - square)
    if (gap not in _SIDES and gap not in _CORNERS) or not owner.is_conscious:
        return False
    return in_reach(known, owner.at, square, models.has_long_reach(owner))


def reach_of(ground: Terrain, square: Square, long_reach: bool) -> Mask:
    """The squares that a weapon reaches from here; likewise, from which it reaches here."""
    window = ground.window
    mask = ground.edges.beside(window.bit(square))
    if long_reach and mask:
        corners = [square + gap * sign for gap in _CORNERS for sign in (1, -1)]
        mask |= window.mask(c for c in corners if window.holds(c) and ground.sees(square, c))
    return mask


def enemies(known: Known, model: Model) -> list[Model]:
    if model.role == "monster":
        return [other for other in known.party if other.is_standing]
    return known.monsters


def hindering(known: Known, model: Model) -> list[Model]:
    """The enemies whose death zones count against it: those not fixed on somebody else."""
    return [
        enemy
        for enemy in enemies(known, model)
        if enemy.focus in ("", model.id) and enemy.is_conscious and enemy.kind != "maiden"
    ]


def is_engaged(known: Known, model: Model) -> bool:
    """In an enemy death zone."""
    return bool(known.monsters) and any(
        in_zone(known, enemy, model.at) for enemy in hindering(known, model)
    )


def zones_against(known: Known, ground: Terrain, model: Model) -> Mask:
    mask = 0
    for enemy in hindering(known, model):
        mask |= reach_of(ground, enemy.at, models.has_long_reach(enemy))
    return mask


def refocus(known: Known) -> None:
    """After anything has moved or fallen."""
    party = [model for model in known.party if model.is_standing]
    for side, foes in ((party, known.monsters), (known.monsters, party)):
        for model in side:
            near = [foe for foe in foes if abs(foe.at - model.at) <= STRIDE + 1]
            inside = [f.id for f in near if f.is_conscious and in_zone(known, model, f.at)]
            if model.focus not in inside:
                model.focus = inside[0] if inside else ""


def in_sight(known: Known, a: Square, b: Square) -> bool:
    """Models do not matter to this."""
    return span(a, b) <= FARTHEST_SIGHT and terrain.between(known.dungeon, a, b).sees(a, b)


def blockers(known: Known, ground: Terrain, looker: Model, at: Square) -> Mask:
    """All who stand, but a friend adjacent to him (AHQ-RNG-4)."""
    is_monster = looker.role == "monster"
    return ground.window.mask(
        other.at
        for other in known.standing
        if other is not looker
        and other.is_conscious
        and not ((other.role == "monster") == is_monster and is_adjacent(known, at, other.at))
    )


def has_line(known: Known, looker: Model, to: Square, at: Square = 0) -> bool:
    """To shoot or cast, from his own square or from `at`."""
    at = at or looker.at
    if not in_sight(known, at, to):
        return False
    ground = terrain.between(known.dungeon, at, to)
    return ground.sees(at, to, blockers(known, ground, looker, at))


def is_partly_hidden(known: Known, looker: Model, to: Square, at: Square = 0) -> bool:
    at = at or looker.at
    ground = terrain.between(known.dungeon, at, to)
    index = ground.window.index
    return ground.sight.grazes(index(at), index(to), blockers(known, ground, looker, at))


def template(known: Known, centre: Square, radius: int = 1) -> tuple[Square, ...]:
    """It stops at walls (AHQ-TRAP-19)."""
    ground, offsets = terrain.around(known.dungeon, centre), range(-radius, radius + 1)
    squares = (centre + dy * STRIDE + dx for dy in offsets for dx in offsets)
    return tuple(
        s for s in squares if ground.floor & ground.window.bit(s) and ground.sees(centre, s)
    )


def under(known: Known, squares: tuple[Square, ...]) -> list[Model]:
    """The carried too."""
    living = [model for model in known.party if model.status == "alive"]
    return [model for model in (*living, *known.monsters) if model.at in squares]


def nearest(square: Square, others: list[Model]) -> Model:
    return min(others, key=lambda other: distance(square, other.at))
