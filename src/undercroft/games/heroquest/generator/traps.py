"""Traps, where those who built the place would want them: on thresholds, in passages, in locks."""

from undercroft.games.heroquest.generator.builder import Builder
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario.schema import Note, Trap
from undercroft.space.grid import Mask, squares_in

_APART = 4  # steps between two traps, and from the start


def lay(builder: Builder) -> None:
    picker, floor, props = builder.picker, builder.floor, tables().props
    chests = [room.chest for room in (builder.vault, builder.lair) if room and room.chest]
    for at in picker.shuffled(chests)[:1]:
        builder.traps.append(Trap(kind=props.needle, at=at, text=picker.pick(tables().needles)))
    kinds = [kind for some in props.traps for kind in picker.shuffled(some)]
    if builder.stock.traps:
        kinds[::2] = [picker.pick(builder.stock.traps) for _ in kinds[::2]]
    laid = lasting = 0
    for kind in kinds[: builder.size.traps + builder.level.traps]:
        allowed = ~floor.edges.within(laid | floor.start, floor.ground, _APART)
        sites = 0 if kind == props.passing_trap else _bypassed(builder, lasting) & allowed
        if not sites:
            kind, sites = props.passing_trap, _thresholds(builder) & allowed
        if not sites:
            return
        square = picker.best(squares_in(sites), lambda s: -floor.steps(floor.lair, 1 << s), 16)
        if not laid and kind in tables().trap_signs:
            sign = picker.pick(tables().trap_signs[kind])
            builder.notes.append(Note(at=builder.board.grid.xy(square), text=sign))
        laid |= 1 << square
        lasting |= (kind != props.passing_trap) << square
        builder.traps.append(Trap(kind=kind, at=builder.board.grid.xy(square)))


def _thresholds(builder: Builder) -> Mask:
    """Just inside a plain door, or out in a passage."""
    floor = builder.floor
    doorsteps = sum(way.sides for way in floor.ways if not (way.secret or way.hidden))
    return doorsteps & builder.board.all_rooms & ~floor.lair | builder.free(floor.corridor)


def _bypassed(builder: Builder, lost: Mask) -> Mask:
    """Squares of the passages, or a step in from a door, that can be lost for good, with those
    that already may be, and still leave a way to everywhere that needs no secret door."""
    floor = builder.floor
    ground = floor.ground & ~floor.vault & ~builder.solid & ~lost
    sites = builder.free(
        floor.corridor | builder.board.walls.beside(floor.doorsteps) & ground & ~floor.lair
    )
    safe = sum(
        1 << square
        for square in squares_in(sites)
        if floor.edges.flood(floor.start & ground, left := ground & ~(1 << square)) == left
    )
    return safe & floor.corridor or safe
