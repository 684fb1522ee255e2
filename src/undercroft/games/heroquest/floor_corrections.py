"""The host's corrections to what lies on the floor (HQ-HOST-1). Each is put on a square."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.core.match.corrections import AddFigure, Choice, Corrected
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest.rules import furniture, looking
from undercroft.games.heroquest.rules.floor import hazards, showing
from undercroft.games.heroquest.state import Known, Patch, State, take
from undercroft.space.grid import Mask, Square, first_in

RULE = "HQ-HOST-1"
PREFIX = "floor "  # no id has a space
_BARE, _LAY, _MOVE = "bare", "lay", "move"


def choices(known: Known) -> Iterator[Choice]:
    """A quest's own kinds are secret until they are seen."""
    kinds = {**known.catalogue.shared.terrain, **{it.kind: it.entry for it in known.patches}}
    label = say("Bare floor, in place of terrain, a trap or furniture")
    yield Choice(f"{PREFIX}{_BARE} ", label, "rubble")
    for kind in kinds.values():
        if not kind.leads and not kind.is_moving:
            label = say("Terrain: {terrain}", terrain=kind.noun())
            yield Choice(f"{PREFIX}{_LAY} {kind.id}", label, kind.art or "terrain")
    for patch in (each for each in known.patches if each.entry.is_moving):
        label = say("Move {terrain}", terrain=patch.entry.called("the"))
        yield Choice(f"{PREFIX}{_MOVE} {patch.id}", label, patch.entry.art or "terrain")


def _moved(known: Known, patch: Patch, square: Square) -> Mask:
    """With its first square there; 0 unless all of it is then on revealed floor."""
    grid = known.board.grid
    (x, y), (left, top) = grid.xy(square), grid.xy(first_in(patch.squares))
    points = known.board.points(patch.squares)
    squares = known.board.mask(*((px + x - left, py + y - top) for px, py in points))
    return squares if (squares & known.open_floor).bit_count() == len(points) else 0


def objection(known: Known, key: str, square: Square) -> Text | None:
    _, deed, name = key.split(" ", 2)
    if deed == _BARE:
        piece = known.piece(square)
        has_terrain = any(each.squares >> square & 1 for each in known.patches)
        is_there = has_terrain or known.trap(square) or (piece and piece.entry.role != "stairs")
        return None if is_there else say("That square is bare already.")
    if deed == _MOVE:
        patch = next(each for each in known.patches if str(each.id) == name)
        return None if _moved(known, patch, square) else say("It does not fit there.")
    return None if known.open_floor >> square & 1 else say("That square is blocked.")


def apply(state: State, table: Table, correction: AddFigure, square: Square) -> None:
    known, hidden, (_, deed, name) = state.known, state.hidden, correction.kind.split(" ", 2)
    put = None
    if deed == _BARE:
        _clear(state, square)
    elif deed == _MOVE:
        seen = next(each for each in known.patches if str(each.id) == name)
        patch = next(each for each in hidden.patches if each.id == seen.id)
        showing.change(state, patch, put := replace(patch, squares=_moved(known, seen, square)))
    else:
        hidden.patches.append(put := Patch(name, 1 << square, known.catalogue_key))
        showing.show(state)
    table.tell(RULE, Corrected(correction, put.entry.called("the") if put else say("bare floor")))
    if put and put.entry.blocks:
        hazards.make_way(state, table, put)
    for hero in known.party:
        looking.look(state, table, hero)


def _clear(state: State, square: Square) -> None:
    known, hidden, squares = state.known, state.hidden, 1 << square
    for patch in [each for each in hidden.patches if each.squares & squares]:
        showing.change(state, patch, replace(patch, squares=patch.squares & ~squares))
    if (piece := known.piece(square)) and piece.entry.role != "stairs":
        known.pieces.remove(piece)
        squares = piece.footprint
        hidden.furniture &= ~squares
        take(hidden.traps, lambda trap: trap.is_in_furniture and trap.squares & squares)
    furniture.arrange(known)
    take(known.traps, lambda trap: trap.squares & squares)
