"""What an author can put on the map."""

from collections.abc import Iterator, Sequence

from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot, Tool
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming, places, rock
from undercroft.games.heroquest.palette.recipes import RECIPES

_SQUARE, _WALL = ("Tap a square.",), ("Tap a wall.",)
_STAIRS = ("Tap the room where heroes start.",)
_ENDS = "Tap one end of the passage.", "Tap its other end, on another board (+ adds one)."
_TRAPS = {"pit": "Pit", "falling-block": "Falling block", "spear": "Spear"}


def tools(catalogue: Catalogue) -> Iterator[Tool]:
    yield Tool("pieces:stairs", "Stairs", "stairs", "Ways", _STAIRS, once=True)
    yield Tool("doors", "Door", "door-shut", "Ways", _WALL)
    yield Tool("doors:secret", "Secret door", "secret-door-shut", "Ways", _WALL)
    yield Tool("blocks", "Blocked square", "rubble", "Ways", _SQUARE)
    yield Tool("starts", "Start", "start", "Ways", ("Tap where heroes start, if not on stairs.",))
    yield Tool("exit", "Exit", "exit", "Ways", ("Tap where heroes leave, if not at the start.",))
    yield Tool("passages", "Passage", "passage", "Ways", _ENDS, once=True)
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
    for trap, name in _TRAPS.items():
        yield Tool(f"traps:{trap}", name, f"trap-{trap}", "Traps", _SQUARE)
    yield Tool("traps:furniture", "Trapped furniture", "trap-furniture", "Traps", ("Tap a piece.",))
    for piece in catalogue.furniture.values():
        if piece.id != "stairs":
            yield Tool(
                f"pieces:{piece.id}", piece.name, piece.art or piece.id, "Furniture", _SQUARE
            )


def use(catalogue: Catalogue, document: Document, tool: str, spots: Sequence[Spot]) -> Path:
    if tool in RECIPES:
        return RECIPES[tool][1](catalogue, document, spots)
    spot = spots[0]
    path = places.board_path(spot.board)
    board, (key, _, kind) = get(document, path), tool.partition(":")
    match key:
        case "room":
            rock.toggle_area(catalogue.board, board, places.xy(places.square(catalogue, spot.at)))
        case "rock" | "floor":
            rock.paint(catalogue.board, board, places.stroke(catalogue, spots), key == "rock")
        case "unused":
            rock.fill_unused(catalogue.board, document, spot.board)
        case "starts":
            return _start(catalogue, document, spot)
        case "passages":
            if spot.board == spots[1].board:
                raise BadInput(
                    "", "A passage joins two boards. Within one, use a trigger's Teleport."
                )
            a, b = (
                {"board": each.board, "at": places.square(catalogue, each.at)} for each in spots[:2]
            )
            return append(document, ("passages",), {"a": a, "b": b})
        case "doors":
            return _door(document, (*path, key), places.wall(catalogue, spot.at), bool(kind))
        case "pieces":
            return _piece(catalogue, document, (*path, key), spot, kind)
        case _:
            there = places.standing(catalogue, document, spot, key)
            return there or append(
                document, (*path, key), _entry(catalogue, document, spot, key, kind)
            )
    return ()


def _entry(
    catalogue: Catalogue, document: Document, spot: Spot, key: str, kind: str
) -> Document | list[int]:
    at = places.square(catalogue, spot.at)
    match key:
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


def _start(catalogue: Catalogue, document: Document, spot: Spot) -> Path:
    """A square beside a start joins it; any other is another entrance."""
    if spot.board != 1:
        raise BadInput("", "The heroes start on the first board.")
    x, y = at = places.square(catalogue, spot.at)
    for n, start in enumerate(document.get("starts", ())):
        if at in start["squares"]:
            return "starts", n, "squares", start["squares"].index(at)
        if any(max(abs(x - sx), abs(y - sy)) == 1 for sx, sy in start["squares"]):
            return append(document, ("starts", n, "squares"), at)
    return *append(document, ("starts",), {"squares": [at]}), "squares", 0


def _door(document: Document, doors: Path, sides: Document, secret: bool) -> Path:
    for n, door in enumerate(get(document, doors) or ()):
        if sorted((door["a"], door["b"])) == sorted(sides.values()):
            door |= {"secret": secret, "hidden": False}
            return *doors, n
    return append(document, doors, sides | {"secret": secret})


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
