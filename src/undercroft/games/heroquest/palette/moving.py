"""Picking up what is on the map: moving it, turning it and taking it away."""

from collections.abc import Iterator
from math import floor

from undercroft.core.files.document import Document, Path, append, drop, get, path_of, put
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.palette import Handle, Spot, box_of, handle
from undercroft.core.screen.scene import Point, Prop, Token
from undercroft.games.heroquest.board import FACINGS, XY
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming, places, rooms, terrain
from undercroft.games.heroquest.scenario import large, layout
from undercroft.games.heroquest.scenario.schema import Quest


def handles(quest: Quest, plan: FloorPlan) -> Iterator[Handle]:
    table = quest.boards[plan.number - 2] if plan.number > 1 else quest
    yield from rooms.handles(table, places.board_path(plan.number))
    yield from terrain.handles(quest.catalogue, table, places.board_path(plan.number))
    for shape in plan.shapes:
        name, _, part = shape.id.partition(":")
        if "." not in name or "terrain" in name or not isinstance(shape, Prop | Token):
            continue
        path, (x, y) = path_of(name), shape.centre
        if isinstance(shape, Token):
            dx, dy = shape.tail or (0, 0)
            box = x + min(dx, 0) - 0.45, y + min(dy, 0) - 0.45, 0.9 + abs(dx), 0.9 + abs(dy)
            yield handle(path, box, turns=bool(shape.tail))
        elif "doors" in path:
            width, height = (0.5, 1) if shape.degrees % 180 else (1, 0.5)
            if not part:
                yield handle(path, (x - width / 2, y - height / 2, width, height))
        elif "traps" in path and part.isdecimal():
            yield handle((*path, "also", int(part) - 1), box_of(shape))
        elif "triggers" in path:
            yield handle((*path, "at", int(part)), box_of(shape), path)
        else:
            owner = path[:2] if path[0] == "passages" else path
            yield handle(path, box_of(shape), owner, turns="pieces" in path)


def move(catalogue: Catalogue, document: Document, path: Path, start: Point, end: Point) -> None:
    board, thing = get(document, places.board_holding(path)), get(document, path)
    dx, dy = floor(end[0]) - floor(start[0]), floor(end[1]) - floor(start[1])
    catalogue = catalogue.on_board(places.board_number(path))
    match path, thing:
        case (*_, "rooms", int(), "size"), list():
            rooms.resize(catalogue, document, path[:-1], (end[0] - start[0], end[1] - start[1]))
        case (*_, "rooms", int()), dict():
            rooms.move(catalogue, document, path, (dx, dy))
        case (*_, "walls", int()), {"at": [x, y]}:
            at = x + round(end[0] - start[0]), y + round(end[1] - start[1])
            thing["at"] = places.square(catalogue, at)
        case (*_, "terrain", int()), dict():
            for squares in (thing.get("at", []), thing.get("areas", [])):
                squares[:] = [places.square(catalogue, (x + dx, y + dy)) for x, y in squares]
        case (*_, "traps", int()), {"also": others}:
            thing["at"], *thing["also"] = (
                places.square(catalogue, (x + dx, y + dy)) for x, y in (thing["at"], *others)
            )
        case (*_, "doors", int()), {"a": a, "b": b}:
            x, y = (a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2
            thing |= places.wall(catalogue, (x + end[0] - start[0], y + end[1] - start[1]))
            _rehang(board, [a, b], [thing["a"], thing["b"]])
        case (*_, "pieces", int()), dict():
            x, y = places.middle(catalogue, thing)
            _refit(
                catalogue,
                board,
                thing,
                places.fitted(catalogue, board, thing, (x + dx, y + dy), None),
            )
        case _, [int(x), int(y)] if path[-1] != "size":
            put(document, path, places.square(catalogue, (x + dx, y + dy)))
        case _, dict() if key := next((k for k in ("at", "area") if k in thing), None):
            move(catalogue, document, (*path, key), start, end)
        case _:
            raise BadInput("", "That cannot be moved.")


def _rehang(board: Document, old: list[list[int]], new: list[list[int]]) -> None:
    """The triggers that name a door by both its squares go with it."""
    for table in naming.tables(board.get("triggers", [])):
        if places.is_of_doors(table) and sorted(table.get("at", ())) == sorted(old):
            table["at"] = new


def _refit(catalogue: Catalogue, board: Document, piece: Document, new: Document) -> None:
    """Its treasure and its trap go with it."""
    was, traps = places.covered(catalogue, piece), board.get("traps", ())
    piece |= new
    for each in (*board.get("treasure", ()), *(t for t in traps if _is_in_furniture(catalogue, t))):
        if "at" in each and catalogue.board.mask(places.xy(each["at"])) & was & ~places.covered(
            catalogue, piece
        ):
            each["at"] = piece["at"]


def _is_in_furniture(catalogue: Catalogue, trap: Document) -> bool:
    return trap["kind"] in catalogue.traps and catalogue.traps[trap["kind"]].is_in_furniture


def turn(catalogue: Catalogue, document: Document, path: Path) -> None:
    if path[-2:-1] == ("terrain",):
        terrain.turn(get(document, path))
        return
    catalogue = catalogue.on_board(places.board_number(path))
    if path[-2:-1] == ("monsters",):
        _turn_monster(catalogue, document, path)
        return
    if path[-2:-1] != ("pieces",):
        raise BadInput("", "That does not turn.")
    board, piece = get(document, places.board_holding(path)), get(document, path)
    now = list(FACINGS).index(piece.get("facing", "south"))
    quarter, half = (list(FACINGS)[(now + turns) % 4] for turns in (1, 2))
    try:
        turned = places.fitted(catalogue, board, piece, places.middle(catalogue, piece), quarter)
    except BadInput:
        turned = piece | {"facing": half}
    _refit(catalogue, board, piece, turned)


def _turn_monster(catalogue: Catalogue, document: Document, path: Path) -> None:
    """To the next way in which its second square is free."""
    monster = get(document, path)

    def tail() -> XY | None:
        quest = layout.boards(naming.quest(catalogue, document))[places.board_number(path) - 1]
        return large.tails(quest, quest).get(int(path[-1]))

    ways, was = list(FACINGS), tail()
    now = ways.index(monster.get("facing", ways[0]))
    for turns in range(1, len(ways) + 1):
        monster["facing"] = ways[(now + turns) % len(ways)]
        if tail() not in (None, was):
            return
    raise BadInput("", "Only a large monster turns, and only where it has room.")


def remove(document: Document, path: Path) -> None:
    drop(document, path)
    match path:
        case ("starts", int(n), "squares", _) if not document["starts"][n]["squares"]:
            drop(document, path[:2])
        case ("boards", int(n)):
            _close_up(document, n + 2)


def _close_up(document: Document, gone: int) -> None:
    """What led to that board goes too, and the later boards move up."""
    for key in ("passages", "goals"):
        entries = document.get(key, [])
        entries[:] = [e for e in entries if all(t.get("board") != gone for t in naming.tables(e))]
    for table in naming.tables([document.get("passages"), document.get("goals")]):
        if table.get("board", 0) > gone:
            table["board"] -= 1


def pick(catalogue: Catalogue, document: Document, path: Path, spot: Spot, several: bool) -> None:
    table, key, squares = get(document, path[:-1]), path[-1], [places.square(catalogue, spot.at)]
    if path[0] in ("goals", "passages"):
        table["board"] = spot.board
    elif path[0] not in naming.OWN_KINDS and places.board_path(spot.board) != places.board_holding(
        path
    ):
        raise BadInput("", "Pick a square of its own board.")
    if not several:
        put(document, path, squares[0])
        if key in ("at", "area"):  # only one of them may be given
            for other in {"at", "area"} - {key}:
                table.pop(other, None)
        return
    board = get(document, places.board_holding(path))
    if places.is_of_doors(table) and (n := places.door_at(board, spot.at)) is not None:
        squares = [board["doors"][n][side] for side in "ab"]
    had = list(table.get(key, ()))
    if all(each in had for each in squares):
        table[key] = [each for each in had if each not in squares]
    for each in squares:
        if each not in had:
            append(document, path, each)
