"""Painting terrain, and picking it up."""

from collections.abc import Callable, Iterator, Sequence

from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Handle, Spot, Tool, handle
from undercroft.games.heroquest.board import FACINGS, Facing
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.games.heroquest.palette import places
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest
from undercroft.space.grid import Mask, union

_GROUP = "Terrain"


def tools(catalogue: Catalogue) -> Iterator[Tool]:
    for kind in catalogue.terrain.values():
        head = f"terrain:{kind.id}", kind.name, kind.art or "rock-brush", _GROUP
        if kind.leads:
            yield Tool(*head, ("Tap one of the pair.", "Tap the other."), once=True)
        elif _rolls(kind):
            yield Tool(*head, ("Tap where it starts.", "Tap the way that it goes."), once=True)
        elif kind.sight:
            yield Tool(*head, ("Tap a room to cover it, or drag over squares.",), "stroke")
        elif kind.slides:
            yield Tool(*head, ("Drag over squares. Turn gives it one way to slide.",), "stroke")
        else:
            yield Tool(*head, ("Drag over squares.",), "stroke")
    if catalogue.terrain:
        yield Tool("terrain", "Clear terrain", "rock-pick", _GROUP, ("Drag over it.",), "stroke")


def _rolls(kind: TerrainKind) -> bool:
    return kind.is_moving and kind.course == "straight"


def use(catalogue: Catalogue, document: Document, id_: str, spots: Sequence[Spot]) -> Path:
    board, path = catalogue.board, (*places.board_path(spots[0].board), "terrain")
    table = get(document, path[:-1])
    floor = board.everywhere & ~board.rock_in(table.get("map", ""))
    if not id_:
        _clear(catalogue, table, places.stroke(catalogue, spots), lambda _: True)
        return ()
    kind, first = catalogue.terrain[id_], places.square(catalogue, spots[0].at)
    if kind.leads or _rolls(kind):
        second = places.square(catalogue, spots[1].at)
        if spots[0].board != spots[1].board or first == second:
            raise BadInput("", "Tap two different squares of one board.")
        own = {"at": [first, second]} if kind.leads else {"facing": _towards(first, second)}
        return append(document, path, {"kind": id_, "at": [first]} | own)
    if not (squares := places.stroke(catalogue, spots) & floor):
        raise BadInput("", "Terrain goes on floor, and that is rock.")
    is_area = bool(kind.sight) and not spots[1:] and not kind.is_moving
    squares = board.area(places.xy(first)) & floor if is_area else squares

    def gives_way(other: str) -> bool:
        """Darkness, and what moves, lie over the floor and not in its place."""
        under = catalogue.terrain.get(other)
        return other == id_ or not any(it and (it.sight or it.is_moving) for it in (kind, under))

    _clear(catalogue, table, squares, gives_way)
    made = _patch(catalogue, document, path, kind, squares)
    patch = get(document, made)
    if is_area:
        patch.setdefault("areas", []).append(first)
    else:
        patch["at"] = [*patch.get("at", ()), *map(list, board.points(squares))]
    return made


def _patch(
    catalogue: Catalogue, document: Document, path: Path, kind: TerrainKind, squares: Mask
) -> Path:
    """One of that kind that these squares touch, or else a new one."""
    near = catalogue.board.walls.beside(squares)
    for n, patch in enumerate(get(document, path) or ()):
        is_plain = not patch.get("facing") and not patch.get("to")
        if patch["kind"] == kind.id and is_plain and _mask(catalogue, patch.get("at", ())) & near:
            return *path, n
    return append(document, path, {"kind": kind.id})


def _mask(catalogue: Catalogue, squares: Sequence[Sequence[int]]) -> Mask:
    return catalogue.board.mask(*map(places.xy, squares))


def _clear(
    catalogue: Catalogue, table: Document, squares: Mask, gives_way: Callable[[str], bool]
) -> None:
    """What is left of a room that was covered whole is kept, square by square."""
    board, kept = catalogue.board, []
    floor = board.everywhere & ~board.rock_in(table.get("map", ""))
    for patch in table.get("terrain", ()):
        areas = [
            (at, board.area(places.xy(at)))
            for at in patch.get("areas", ())
            if board.grid.holds(*at)
        ]
        cut = union(area for _, area in areas if area & squares) & floor
        own = _mask(catalogue, patch.get("at", ()))
        if gives_way(patch["kind"]) and (cut or own & squares):
            patch["areas"] = [at for at, area in areas if not area & squares]
            patch["at"] = list(map(list, board.points((own | cut) & ~squares)))
            if not (patch["at"] or patch["areas"]):
                continue
        kept.append(patch)
    table["terrain"] = kept


def _towards(start: Sequence[int], end: Sequence[int]) -> Facing:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return max(FACINGS, key=lambda way: FACINGS[way][0] * dx + FACINGS[way][1] * dy)


def handles(catalogue: Catalogue, table: Quest | FurtherBoard, path: Path) -> Iterator[Handle]:
    for n, patch in enumerate(table.terrain):
        kind, own = catalogue.terrain.get(patch.kind), (*path, "terrain", n)
        turns = bool(kind and (kind.slides or _rolls(kind)))
        for x, y in (*patch.at, *patch.areas):
            yield handle(own, (x, y, 1, 1), turns=turns, kind="area")
        for k, (x, y) in enumerate(patch.to):
            yield handle((*own, "to", k), (x + 0.2, y + 0.2, 0.6, 0.6))


def turn(patch: Document) -> None:
    """Each way in turn, and then none."""
    ways = [None, *FACINGS]
    patch["facing"] = ways[(ways.index(patch.get("facing")) + 1) % len(ways)]
    if not patch["facing"]:
        del patch["facing"]
