"""What an author can put on the map."""

from collections.abc import Iterator, Sequence

from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot, Tool
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.floor_entries import TrapKind
from undercroft.games.heroquest.palette import boards, naming, places, rock, rooms, terrain
from undercroft.games.heroquest.palette.recipes import RECIPES, put_item

_SQUARE, _WALL = ("Tap a square.",), ("Tap a wall.",)
_STAIRS = ("Tap the room where heroes start.",)
_ENDS = "Tap one end of the passage.", "Tap its other end, on another board (+ adds one)."
_BOX = ("Drag from one corner to the other.",)
_BOARD = (
    Tool("blank", "Blank board", "plan-blank", "Board", ()),
    Tool("rooms", "Room", "plan-room", "Board", _BOX, "box"),
    Tool("rooms:corridor", "Corridor", "plan-corridor", "Board", ("Drag along it.",), "box"),
    Tool(
        "rooms:joined", "Widen a room", "plan-joined", "Board", ("Drag out from inside it.",), "box"
    ),
    Tool("walls", "Wall", "plan-wall", "Board", ("Drag along a line between squares.",), "box"),
    Tool("name", "Name a room", "plan-name", "Board", ("Tap a room.",), once=True),
)


def tools(catalogue: Catalogue) -> Iterator[Tool]:
    yield from _BOARD
    yield from _ways(catalogue)
    yield Tool("room", "Whole room", "rock-room", "Rock", ("Tap a room to fill or clear it.",))
    yield Tool("rock", "Paint rock", "rock-brush", "Rock", ("Drag over squares.",), "stroke")
    yield Tool("floor", "Clear rock", "rock-pick", "Rock", ("Drag over rock.",), "stroke")
    yield Tool("unused", "Fill the rest", "rock-rest", "Rock", ())
    for kind in catalogue.monsters.values():
        yield Tool(f"monsters:{kind.id}", kind.name, kind.art or kind.id, "Monsters", _SQUARE)
    yield from (tool for tool, _ in RECIPES.values())
    yield Tool(
        "treasure", "Treasure", "treasure", "Finds and events", ("Tap a chest, or any square.",)
    )
    yield Tool(
        "notes", "Note", "note", "Finds and events", ("Tap where it is read aloud.",), once=True
    )
    yield Tool("captives", "Captive", "captive", "Finds and events", _SQUARE)
    yield from map(_trap_tool, catalogue.traps.values())
    yield from terrain.tools(catalogue)
    for piece in catalogue.furniture.values():
        if piece.role != "stairs":
            yield Tool(f"pieces:{piece.id}", piece.name, piece.art or "table", "Furniture", _SQUARE)
    for item in catalogue.items.values():
        if ":" in item.id:  # the base pack's are many, and are in the forms' lists
            where = ("Tap where it lies, or who carries it.",)
            yield Tool(f"items:{item.id}", item.name, item.art or item.id, "Items", where)


def _ways(catalogue: Catalogue) -> Iterator[Tool]:
    for piece in catalogue.furniture.values():
        if piece.role == "stairs":
            art = piece.art or piece.id
            yield Tool(f"pieces:{piece.id}", piece.name, art, "Ways", _STAIRS, once=True)
    yield Tool("doors", "Door", "door-shut", "Ways", _WALL)
    yield Tool("doors:secret", "Secret door", "secret-door-shut", "Ways", _WALL)
    for door in catalogue.doors.values():
        yield Tool(f"door-kind:{door.id}", door.name, door.art or "door-shut", "Ways", _WALL)
    yield Tool("blocks", "Blocked square", "rubble", "Ways", _SQUARE)
    yield Tool("starts", "Start", "start", "Ways", ("Tap where heroes start, if not on stairs.",))
    yield Tool("starts:apart", "Start apart", "start", "Ways", ("Tap a square for each hero.",))
    yield Tool("exit", "Exit", "exit", "Ways", ("Tap where heroes leave, if not at the start.",))
    yield Tool("passages", "Passage", "passage", "Ways", _ENDS, once=True)


def _trap_tool(kind: TrapKind) -> Tool:
    head = f"traps:{kind.id}", kind.name, kind.art or "trap-spear", "Traps"
    if kind.role:
        return Tool(*head, ("Tap a piece.",) if kind.is_in_furniture else _SQUARE)
    return Tool(*head, ("Tap a square, or drag over several.",), "stroke")


def use(catalogue: Catalogue, document: Document, tool: str, spots: Sequence[Spot]) -> Path:
    spot = spots[0]
    catalogue = catalogue.on_board(spot.board)
    if tool in RECIPES:
        return RECIPES[tool][1](catalogue, document, spots)
    path = places.board_path(spot.board)
    board, (key, _, kind) = get(document, path), tool.partition(":")
    match key:
        case "blank":
            boards.blank(catalogue, document, spot.board)
        case "rooms":
            return rooms.lay(catalogue, document, spots, kind)
        case "walls":
            return rooms.wall(catalogue, document, spots)
        case "name":
            return rooms.name(catalogue, document, spot)
        case "terrain":
            return terrain.use(catalogue, document, kind, spots)
        case "room":
            rock.toggle_area(catalogue.board, board, places.xy(places.square(catalogue, spot.at)))
        case "rock" | "floor":
            rock.paint(catalogue.board, board, places.stroke(catalogue, spots), key == "rock")
        case "unused":
            rock.fill_unused(catalogue.board, document, spot.board)
        case "starts":
            return _start(catalogue, document, spot, bool(kind))
        case "passages":
            return _passage(catalogue, document, spots)
        case "doors" | "door-kind":
            sort = {"kind": kind} if key == "door-kind" else {"secret": bool(kind), "hidden": False}
            return _door(document, (*path, "doors"), places.wall(catalogue, spot.at), sort)
        case "pieces":
            return _piece(catalogue, document, (*path, key), spot, kind)
        case "items":
            return put_item(catalogue, document, spot, kind)
        case _:
            there = places.standing(catalogue, document, spot, key)
            return there or append(
                document, (*path, key), _entry(catalogue, document, spots, key, kind)
            )
    return ()


def _passage(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    if spots[0].board == spots[1].board:
        raise BadInput("", "A passage joins two boards. Within one, use a trigger's Teleport.")
    a, b = ({"board": each.board, "at": places.square(catalogue, each.at)} for each in spots[:2])
    return append(document, ("passages",), {"a": a, "b": b})


def _entry(
    catalogue: Catalogue, document: Document, spots: Sequence[Spot], key: str, kind: str
) -> Document | list[int]:
    at = places.square(catalogue, spots[0].at)
    match key:
        case "traps" if not catalogue.traps[kind].role:
            others = places.stroke(catalogue, spots) & ~catalogue.board.mask(places.xy(at))
            return {"kind": kind, "at": at, "also": list(map(list, catalogue.board.points(others)))}
        case "monsters" | "traps":
            return {"kind": kind, "at": at}
        case "treasure":
            return {"at": at, "gold": 50}
        case "captives":
            return {"name": naming.unused("The Prisoner", naming.figures(document, key)), "at": at}
        case "notes":
            used = {each.get("letter") for each in naming.tables(document)}
            letter = next((each for each in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if each not in used), "")
            return {"text": "", "at": at, "letter": letter}
    return at


def _start(catalogue: Catalogue, document: Document, spot: Spot, apart: bool) -> Path:
    """A square joins a start that is beside it or is apart; any other is another entrance."""
    if spot.board != 1:
        raise BadInput("", "The heroes start on the first board.")
    x, y = at = places.square(catalogue, spot.at)
    for n, start in enumerate(document.get("starts", ())):
        if at in start["squares"]:
            return "starts", n, "squares", start["squares"].index(at)
        is_beside = any(max(abs(x - sx), abs(y - sy)) == 1 for sx, sy in start["squares"])
        if start.get("apart") or (is_beside and not apart):
            return append(document, ("starts", n, "squares"), at)
    return *append(document, ("starts",), {"squares": [at], "apart": apart}), "squares", 0


def _door(document: Document, doors: Path, sides: Document, sort: Document) -> Path:
    for n, door in enumerate(get(document, doors) or ()):
        if sorted((door["a"], door["b"])) == sorted(sides.values()):
            door |= sort
            return *doors, n
    return append(document, doors, sides | sort)


def _piece(catalogue: Catalogue, document: Document, pieces: Path, spot: Spot, kind: str) -> Path:
    here = catalogue.board.mask(places.xy(places.square(catalogue, spot.at)))
    for n, piece in enumerate(get(document, pieces) or ()):
        if places.covered(catalogue, piece) & here:
            return *pieces, n
    board, new = get(document, pieces[:-1]), {"kind": kind}
    try:
        return append(document, pieces, places.fitted(catalogue, board, new, spot.at, None))
    except BadInput:
        return append(document, pieces, places.fitted(catalogue, board, new, spot.at, "east"))
