"""A purpose for each room, and its furniture. No piece ever cuts a room's floor in two."""

from collections.abc import Iterator

from undercroft.games.heroquest.board import FACINGS, OPPOSITE, Board, Facing
from undercroft.games.heroquest.generator.builder import Builder, Room
from undercroft.games.heroquest.generator.picker import NoChoice
from undercroft.games.heroquest.generator.tables import Purpose, tables
from undercroft.games.heroquest.scenario.schema import Piece, Start
from undercroft.games.heroquest.scenario.survey import footprint, is_whole, size
from undercroft.space.grid import Mask, first_in, mask_of, squares_in

_ELBOW_ROOM = 9  # squares of floor that a room keeps, to fight in
_LARGE = 20  # a room of so many squares is not left bare


def furnish(builder: Builder) -> None:
    story, props = builder.story, tables().props
    _entrance(builder)
    place(builder, builder.lair, props.for_errand.get(story.errand.kind, props.chest))
    place(builder, builder.lair, props.throne)
    builder.lair.lines.append(story.one_of(story.faction.halls))
    if builder.vault:
        place(builder, builder.vault, props.chest)
    purposes = builder.picker.shuffled(
        each
        for each in tables().purposes
        if story.faction.id in (each.factions or [story.faction.id])
    )
    # The faction's own rooms come first, and so lie nearest to the lair.
    own = [each for each in purposes if each.factions][: len(builder.between) // 2]
    purposes = own + [each for each in purposes if each not in own]
    for room in reversed(builder.between):
        is_large = room.squares.bit_count() >= _LARGE
        wanted = sorted(purposes, key=lambda each: is_large and not each.pieces)
        room.purpose = next((each for each in wanted if _suits(builder, room, each)), None)
        if not room.purpose:
            raise NoChoice
        purposes.remove(room.purpose)
        room.lines.append(story.one_of(room.purpose.sights))
        for kind in room.purpose.pieces[:1]:
            place(builder, room, kind)
    for room in builder.between:
        for kind in room.purpose.pieces[1:] if room.purpose else ():
            if _may_add(builder, room, kind):
                place(builder, room, kind)
    if builder.stock.furniture:
        for room in builder.picker.shuffled(builder.between)[::2]:
            if _may_add(builder, room, kind := builder.picker.pick(builder.stock.furniture)):
                place(builder, room, kind)


def _entrance(builder: Builder) -> None:
    room = builder.start
    place(builder, room, tables().props.stairs)
    if builder.story.errand.kind == "escape":
        builder.starts.append(
            Start(squares=builder.board.points(footprint(builder.catalogue, room.pieces.pop())))
        )
    room.lines.append(builder.story.one_of(tables().falls if builder.starts else tables().arrivals))


def _suits(builder: Builder, room: Room, purpose: Purpose) -> bool:
    return all(_may_add(builder, room, kind) for kind in purpose.pieces[:1])


def _may_add(builder: Builder, room: Room, kind: str) -> bool:
    """The box must hold one more, for those who play with miniatures."""
    used = sum(piece.kind == kind for each in builder.rooms for piece in each.pieces)
    left = (room.squares & ~builder.solid).bit_count() - builder.catalogue.furniture[
        kind
    ].width * builder.catalogue.furniture[kind].depth
    return (
        used < tables().furniture.get(kind, 1)
        and left >= _ELBOW_ROOM
        and any(_sites(builder, room, kind))
    )


def place(builder: Builder, room: Room, kind: str) -> None:
    doors = builder.floor.doorsteps & room.squares

    def merit(piece: Piece) -> int:
        off_centre = _off_centre(builder, room.squares, piece) * (
            kind in tables().props.centrepieces
        )
        return builder.floor.steps(doors, footprint(builder.catalogue, piece)) - off_centre

    piece = builder.picker.best(_sites(builder, room, kind), merit)
    room.pieces.append(piece)
    builder.taken |= footprint(builder.catalogue, piece)
    if builder.catalogue.furniture[kind].blocks:
        builder.solid |= footprint(builder.catalogue, piece)
    if kind in (tables().props.chest, tables().props.throne):
        builder.taken |= front(builder, piece)


def front(builder: Builder, piece: Piece) -> Mask:
    return _shifted(
        builder.board, footprint(builder.catalogue, piece), piece.facing or "south"
    ) & ~footprint(builder.catalogue, piece)


def _shifted(board: Board, squares: Mask, facing: Facing) -> Mask:
    moved = (board.step(square, FACINGS[facing]) for square in squares_in(squares))
    return mask_of(square for square in moved if square is not None)


def _off_centre(builder: Builder, room: Mask, piece: Piece) -> int:
    """Along its wall, in half squares."""
    axis = piece.facing in ("east", "west")
    span = (
        builder.board.grid.xy(first_in(room))[axis]
        + builder.board.grid.xy(room.bit_length() - 1)[axis]
    )
    return abs(2 * piece.at[axis] + size(builder.catalogue, piece)[axis] - 1 - span)


def _sites(builder: Builder, room: Room, kind: str) -> Iterator[Piece]:
    """With its back to a wall, and clear floor before it."""
    free, floor = builder.free(room.squares), room.squares & ~builder.solid
    role = builder.catalogue.furniture[kind].role
    if role == "stairs":  # which are in nobody's way, even at a door
        free = floor
    for at in builder.board.points(free):
        for facing in FACINGS:
            piece = Piece(kind=kind, at=at, facing=facing)
            squares = footprint(builder.catalogue, piece)
            if (
                squares & ~free
                or not is_whole(builder.catalogue, piece)
                or _shifted(builder.board, squares, OPPOSITE[facing]) & room.squares & ~squares
            ):
                continue
            left = floor & ~squares
            if (
                front(builder, piece) & ~left
                or builder.board.walls.flood(left & -left, left) != left
            ):
                continue
            if role == "gateway":
                yield Piece(kind=kind, at=at, facing=OPPOSITE[facing])
            else:
                yield Piece(kind=kind, at=at) if role == "stairs" else piece
