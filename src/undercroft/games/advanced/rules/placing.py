"""Putting a model on a square without walking (AHQ-SUR-5)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Mask, Square, first_in
from undercroft.space.window import STRIDE, xy


def occupied(known: Known, ground: Terrain, but: Model | None = None) -> Mask:
    mask, bits = 0, ground.bits
    for model in known.party:
        if model is not but and model.life == "alive" and not model.carried_by:
            mask |= bits[model.at]  # none for one who is off the board
    for monster in known.monsters:
        if monster is not but:
            mask |= bits[monster.at]
    return mask


def free_squares(known: Known, ground: Terrain, model: Model) -> Mask:
    """Where it could be put."""
    squares = ground.ground if model.role == "monster" else ground.footing
    return squares & ~ground.pits & ~occupied(known, ground, model)


def nearest_free(known: Known, model: Model, origin: Square) -> Square | None:
    """By walking if it can be; a model of the party goes through a door or wall if it must."""
    ground = terrain.around(known.dungeon, origin)
    start, free = ground.window.bit(origin), free_squares(known, ground, model)
    found = ground.edges.nearest(start, ground.floor & ~ground.chasm & ~ground.grille, free)
    if not found and model.role != "monster":
        found = ground.ways.nearest(start, ground.floor, free)
        found = found or ground.window.grid.open_edges().nearest(start, -1, free)
    return ground.window.square(first_in(found)) if found else None


def set_square(known: Known, model: Model, square: Square) -> None:
    model.at = square
    if model.role != "monster":
        for other in known.party:
            if other.carried_by == model.id:
                other.at = square


def put_near(known: Known, table: Table, model: Model, origin: Square, rule: str) -> None:
    """One that finds no square stays where it is."""
    square = nearest_free(known, model, origin) or model.at
    model.carried_by = ""
    set_square(known, model, square)
    table.tell(rule, ev.Placed(model.who, square))


def push_back(known: Known, table: Table, model: Model, source: Square, most: int) -> None:
    """Along the row or column that leads most directly away, while the way is free (AHQ-PACK-3)."""
    (x, y), (from_x, from_y) = xy(model.at), xy(source)
    across, down = x - from_x, y - from_y
    step = (across > 0) - (across < 0) if abs(across) >= abs(down) else STRIDE * (down // abs(down))
    ground, path = terrain.around(known.dungeon, model.at, most), [model.at]
    free = free_squares(known, ground, model)
    while len(path) <= most and ground.beside[path[-1]] & free & ground.bits[path[-1] + step]:
        path.append(path[-1] + step)
    if path[1:] and model.is_standing and not model.seated:
        set_square(known, model, path[-1])
        table.tell("AHQ-PACK-3", ev.Did(model.who, "pushed", amount=len(path) - 1))


def push_aside(known: Known, table: Table, those: list[Model], rule: str) -> None:
    for model in those:
        if model.is_standing:
            put_near(known, table, model, model.at, rule)
