"""Adjacency, line of sight and death zones (AHQ-EXP-8, AHQ-RNG-6, AHQ-COM-6, AHQ-COM-7)."""

from functools import lru_cache

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say_count
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.space.grid import Mask, Square
from undercroft.space.window import STRIDE, Box, distance, span

_NO_ZONE = frozenset(("asleep", "helpless"))
FARTHEST_SIGHT = 64  # longer than any bow's range
_SIDES = (1, STRIDE)
_CORNERS = (STRIDE - 1, STRIDE + 1)
_SIDE_BY_SIDE = frozenset((1, -1, STRIDE, -STRIDE))
NEAR = frozenset(gap * sign for gap in (*_SIDES, *_CORNERS) for sign in (1, -1))  # of two squares


def is_adjacent(known: Known, a: Square, b: Square) -> bool:
    return a - b in _SIDE_BY_SIDE and terrain.around(known.dungeon, a).joins(a, b)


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
    if owner.at - square not in NEAR or not owner.is_conscious:
        return False
    if abs(owner.at - square) in _SIDES:
        return terrain.around(known.dungeon, square).joins(owner.at, square)
    return owner.has("long-reach") and in_reach(known, owner.at, square, long_reach=True)


def reach_of(ground: Terrain, square: Square, long_reach: bool) -> Mask:
    """The squares that a weapon reaches from here; likewise, from which it reaches here."""
    mask = ground.beside[square]
    if long_reach and mask:
        corners = [square + gap * sign for gap in _CORNERS for sign in (1, -1)]
        mask |= ground.window.mask([corner for corner in corners if ground.sees(square, corner)])
    return mask


def enemies(known: Known, model: Model) -> list[Model]:
    if model.role == "monster":
        return [other for other in known.party if other.is_standing]
    return known.monsters


def are_foes(one: Model, other: Model) -> bool:
    return (one.role == "monster") != (other.role == "monster")


def _hinders(enemy: Model, model: Model) -> bool:
    """Whether its death zone counts against the model: it is not fixed on somebody else."""
    is_free = not enemy.focus or enemy.focus == model.id
    return is_free and enemy.wounds > 0 and enemy.derived.traits.isdisjoint(_NO_ZONE)


def is_engaged(known: Known, model: Model) -> bool:
    """In an enemy death zone."""
    at = model.at
    for enemy in enemies(known, model) if known.monsters else ():
        if enemy.at - at in NEAR and _hinders(enemy, model) and in_zone(known, enemy, at):
            return True
    return False


def zones_against(known: Known, ground: Terrain, model: Model) -> Mask:
    mask = 0
    for enemy in enemies(known, model):
        if _hinders(enemy, model):
            is_long = enemy.has("long-reach")
            mask |= reach_of(ground, enemy.at, is_long) if is_long else ground.beside[enemy.at]
    return mask


def refocus(known: Known) -> None:
    """After anything has moved or fallen."""
    monsters = known.monsters
    chosen: dict[str, str] = {}  # its focus while that is in its death zone; else the first who is
    for model in known.party:
        at, ground = model.at, None
        for monster in monsters:
            if monster.at - at not in NEAR:
                continue
            if not ground:
                if not (model.is_standing and model.is_conscious):
                    break
                ground = terrain.around(known.dungeon, at)
            if monster.lastings and not monster.is_conscious:
                continue
            touch = ground.beside[at] & ground.bits[monster.at]
            if (model.id not in chosen or model.focus == monster.id) and (
                touch or _reaches_across(known, model, monster)
            ):
                chosen[model.id] = monster.id
            if (monster.id not in chosen or monster.focus == model.id) and (
                touch or _reaches_across(known, monster, model)
            ):
                chosen[monster.id] = model.id
    for model in known.party + monsters:
        if model.id in chosen:
            model.focus = chosen[model.id]
        elif model.focus and model.is_standing:
            model.focus = ""


def _reaches_across(known: Known, owner: Model, foe: Model) -> bool:
    return owner.has("long-reach") and in_zone(known, owner, foe.at)


def in_sight(known: Known, a: Square, b: Square) -> bool:
    """Models do not matter to this."""
    apart = span(a, b)
    return apart <= FARTHEST_SIGHT and terrain.around(known.dungeon, a, apart).sees(a, b)


def blockers(known: Known, ground: Terrain, looker: Model, at: Square) -> Mask:
    """All who stand, but a friend adjacent to him (AHQ-RNG-4)."""
    party = [m.at for m in known.party if m is not looker and m.is_conscious and m.is_standing]
    monsters = [m.at for m in known.monsters if m is not looker and m.is_conscious]
    friends, foes = (monsters, party) if looker.role == "monster" else (party, monsters)
    return ground.window.mask(friends) & ~ground.beside[at] | ground.window.mask(foes)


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
    return _template(terrain.around(known.dungeon, centre), centre, radius)


@lru_cache(maxsize=256)
def _template(ground: Terrain, centre: Square, radius: int) -> tuple[Square, ...]:
    area = ground.window.cover(Box.spanning(centre, centre).grown(radius))
    return tuple([s for s in ground.window.squares(area & ground.floor) if ground.sees(centre, s)])


def under(known: Known, squares: tuple[Square, ...]) -> list[Model]:
    """The carried too."""
    living = [model for model in known.party if model.life == "alive"]
    return [model for model in (*living, *known.monsters) if model.at in squares]


def is_within(known: Known, user: Model, ability: Ability, other: Model) -> bool:
    """Whether he is one of the "friends" or the "foes" whom it reaches (AHQ-PACK-2)."""
    if other is user or are_foes(user, other) != (ability.target == "foes"):
        return False
    is_near = not ability.range or distance(user.at, other.at) <= ability.range
    return is_near and in_sight(known, user.at, other.at)


def around(known: Known, user: Model, ability: Ability) -> list[Model]:
    return [other for other in known.standing if is_within(known, user, ability, other)]


def nearest(square: Square, others: list[Model]) -> Model:
    return min(others, key=lambda other: distance(square, other.at))


def out_of_range(rule: str, squares: int) -> Refusal:
    return Refusal(
        rule,
        say_count(
            "Out of range, which is {count} square.",
            "Out of range, which is {count} squares.",
            squares,
        ),
    )
