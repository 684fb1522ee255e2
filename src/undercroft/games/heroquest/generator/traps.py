"""Traps, where those who built the place would want them: on thresholds, in passages, in locks."""

from undercroft.games.heroquest.board import ALL_ROOMS, GRID, WALLS
from undercroft.games.heroquest.generator.draft import Draft
from undercroft.games.heroquest.generator.lore import lore
from undercroft.games.heroquest.scenario.schema import Note, Trap, TrapKind
from undercroft.space.grid import Mask, squares_in

_APART = 4  # steps between two traps, and from the start


def lay(draft: Draft) -> None:
    lot, floor = draft.lot, draft.floor
    chests = [room.chest for room in (draft.vault, draft.lair) if room and room.chest]
    for at in lot.shuffled(chests)[:1]:
        draft.traps.append(Trap(kind="furniture", at=at, text=lot.pick(lore().needles)))
    kinds: list[TrapKind] = lot.shuffled(("pit", "spear", "falling-block"))
    kinds += lot.shuffled(("pit", "spear", "spear"))
    laid = lasting = 0
    for kind in kinds[: draft.size.traps + draft.level.traps]:
        allowed = ~floor.edges.within(laid | floor.start, floor.ground, _APART)
        sites = 0 if kind == "spear" else _bypassed(draft, lasting) & allowed
        if not sites:
            kind, sites = "spear", _thresholds(draft) & allowed
        if not sites:
            return
        square = lot.best(squares_in(sites), lambda s: -floor.steps(floor.lair, 1 << s), 16)
        if not laid:
            omen = lot.pick(lore().omens[kind])
            draft.notes.append(Note(at=GRID.xy(square), text=omen))
        laid |= 1 << square
        lasting |= (kind != "spear") << square
        draft.traps.append(Trap(kind=kind, at=GRID.xy(square)))


def _thresholds(draft: Draft) -> Mask:
    """Just inside a plain door, or out in a passage."""
    floor = draft.floor
    doorsteps = sum(way.sides for way in floor.ways if not (way.secret or way.hidden))
    return doorsteps & ALL_ROOMS & ~floor.lair | draft.free(floor.corridor)


def _bypassed(draft: Draft, lost: Mask) -> Mask:
    """Squares of the passages, or a step in from a door, that can be lost for good, with those
    that already may be, and still leave a way to everywhere that needs no secret door."""
    floor = draft.floor
    ground = floor.ground & ~floor.vault & ~draft.solid & ~lost
    sites = draft.free(floor.corridor | WALLS.beside(floor.doorsteps) & ground & ~floor.lair)
    safe = sum(
        1 << square
        for square in squares_in(sites)
        if floor.edges.flood(floor.start & ground, left := ground & ~(1 << square)) == left
    )
    return safe & floor.corridor or safe
