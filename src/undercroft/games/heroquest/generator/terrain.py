"""The packs' terrain and doors. No patch lies in a doorway, or cuts a room's floor in two."""

from msgspec.structs import replace

from undercroft.games.heroquest.board import FACINGS
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.games.heroquest.generator.builder import Builder, Room
from undercroft.games.heroquest.vocabulary.quest_map import Patch
from undercroft.space.grid import Mask, squares_in

_KINDS = 3  # in one quest
_ROOMS_TO_A_DOOR = 5


def lay(builder: Builder) -> None:
    picker, stock = builder.picker, builder.stock
    if stock.terrain:
        kinds = picker.shuffled(stock.terrain)[:_KINDS]
        for n, room in enumerate(picker.shuffled(builder.between)[::2]):
            _patch(builder, room, kinds[n % len(kinds)])
    if stock.doors:
        plain = [
            n for n, door in enumerate(builder.doors) if n and not (door.secret or door.hidden)
        ]
        for n in picker.shuffled(plain)[: builder.size.rooms // _ROOMS_TO_A_DOOR]:
            builder.doors[n] = replace(builder.doors[n], kind=picker.pick(stock.doors))


def _patch(builder: Builder, room: Room, kind: TerrainKind) -> None:
    picker, board = builder.picker, builder.board
    if kind.sight and not kind.is_moving and not kind.blocks and not kind.abilities:
        builder.terrain.append(Patch(kind=kind.id, areas=(builder.spot(room),)))
        return
    most = 1 if kind.is_moving else 2 if kind.blocks or kind.slides else picker.between(3, 5)
    squares: Mask = 0
    for _ in range(most):
        near = board.walls.beside(squares) & ~squares if squares else room.squares
        floor = room.squares & ~builder.solid & ~squares
        sites = [
            square
            for square in squares_in(builder.free(near))
            if board.walls.flood((left := floor & ~(1 << square)) & -left, left) == left
        ]
        squares |= 1 << picker.pick(sites) if sites else 0
    if squares:
        rolls = kind.is_moving and kind.course == "straight"
        facing = picker.pick(FACINGS) if rolls else None
        builder.terrain.append(Patch(kind=kind.id, at=board.points(squares), facing=facing))
        builder.taken |= squares
        builder.solid |= squares * kind.blocks
