"""Traps, and the chasms that run across room tiles."""

from msgspec.structs import replace

from undercroft.formats.maps import furniture, walls
from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import IN_FURNITURE
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.scenario.schema import Piece, Quest, Trap
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import Mask, union


def place(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    """Beside those that it has. One that is drawn on furniture is a furniture trap."""
    survey, board = Survey(quest), quest.board
    traps, taken = list(quest.traps), survey.traps
    drawn = _gathered(quest, icons)
    wanted = union(squares for _, squares in drawn)
    for icon, squares in drawn:
        at, kind = board.points(squares)[0], icon.meaning.trap
        if piece := _holder(survey, icon, squares):
            at = at if survey.piece_at(at) == piece else piece.at
            if not survey.footprint(piece) & taken:
                traps.append(Trap(kind=IN_FURNITURE, at=at))
                taken |= survey.footprint(piece)
            continue
        if kind == IN_FURNITURE or Trap(kind=kind, at=at) in traps:
            continue
        free = survey.floor & ~taken
        if not (found := squares & free):
            found = furniture.nearest(quest, squares, free & ~wanted)
            report.warn(icon.where, furniture.MOVED if found else LOST)
        if found:
            traps.append(_trap(quest, kind, found))
            taken |= found
    return replace(quest, traps=tuple(traps))


def _holder(survey: Survey, icon: Icon, squares: Mask) -> Piece | None:
    """A trapped chest may have been nudged off the furniture that it was drawn on."""
    x, y = at = survey.board.points(squares)[0]
    if not icon.meaning.piece:
        return None if squares & survey.floor else survey.piece_at(at)
    alike = (each for each in survey.solid_pieces if each.kind == icon.meaning.piece)
    near = ((max(abs(it.at[0] - x), abs(it.at[1] - y)), n, it) for n, it in enumerate(alike))
    steps, _, piece = min(near, default=(0, 0, None))
    return piece if steps <= furniture.FURTHEST else None


def _trap(quest: Quest, kind: str, squares: Mask) -> Trap:
    at, *also = quest.board.points(squares)
    return Trap(kind=kind, at=at, also=tuple(also))


def _gathered(quest: Quest, icons: list[Icon]) -> list[tuple[Icon, Mask]]:
    """The squares of each trap, of which some are drawn with several icons."""
    drawn = [(icon, walls.squares(quest, icon)) for icon in icons if icon.meaning.trap]
    found, joined = [], 0
    for icon, squares in sorted(drawn, key=lambda each: not each[0].meaning.joins):
        if icon.meaning.joins and not squares & joined:
            alike = union(it for other, it in drawn if other.meaning.trap == icon.meaning.trap)
            found.append((icon, quest.board.walls.flood(squares, alike)))
            joined |= found[-1][1]
        elif not squares & joined:
            found.append((icon, squares))
    return found


def with_rifts(quest: Quest, icons: list[Icon]) -> Quest:
    """A file does not say where in its tile one runs: it is where it best parts the room."""
    for icon in (each for each in icons if each.meaning.rift):
        if squares := _rift(Survey(quest), icon):
            quest = replace(quest, traps=(*quest.traps, _trap(quest, icon.meaning.rift, squares)))
    return quest


def _rift(survey: Survey, icon: Icon) -> Mask:
    quest, box = survey.quest, survey.board.grid.box
    (x, y), (width, depth) = walls.on_the_board(quest, icon.at, icon.size), icon.size
    tile = box(x, y, width, depth)
    doorsteps = survey.board.mask(*(at for door in quest.doors for at in (door.a, door.b))) & tile
    pieces = union(map(survey.footprint, quest.pieces)) & tile
    free = survey.free & ~doorsteps & ~pieces
    lines = [(box(x, y + n, width, 1), box(x, y, width, n)) for n in range(1, depth - 1)]
    lines += [(box(x + n, y, 1, depth), box(x, y, n, depth)) for n in range(1, width - 1)]

    def fault(line: Mask, before: Mask) -> tuple[int, bool, bool, int]:
        after = tile & ~line & ~before
        doors, all_ = (not (it & before and it & after) for it in (doorsteps, doorsteps | pieces))
        return (line & ~free).bit_count(), doors, all_, abs(before.bit_count() - after.bit_count())

    return min(lines, key=lambda each: fault(*each))[0] & free
