"""Choosing which board one of a quest's boards is, and how large."""

from typing import Any

from undercroft.core.files.document import Document, get
from undercroft.games.heroquest.board import LONGEST_SIDE
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming, places

BLANK = "/blank"  # among the choices of board, and no pack's id
_BLANK_SIZE = (26, 19)
_KEYS = ("board", "plan", "size")


def choice(catalogue: Catalogue, document: Document, table: Document) -> Document:
    """The keys that say which board it is, whether or not it gives them itself."""
    given = next(filter(None, map(_given, (table, document))), None)
    return given or {"board": catalogue.shared.board.id}


def _given(table: Document) -> Document:
    return {key: table[key] for key in _KEYS if table.get(key)}


def is_own(catalogue: Catalogue, document: Document, table: Document) -> bool:
    return "board" not in choice(catalogue, document, table)


def blank(catalogue: Catalogue, document: Document, number: int) -> None:
    _become(catalogue, document, number, {"size": list(_BLANK_SIZE)}, keeps_rock=False)


def grow(catalogue: Catalogue, document: Document, number: int, size: tuple[int, int]) -> None:
    """To at least this size."""
    grid = catalogue.on_board(number).board.printed.grid
    now = [grid.width, grid.height]
    wanted = [min(max(pair), LONGEST_SIDE) for pair in zip(size, now, strict=True)]
    if wanted != now:
        keys = choice(catalogue, document, get(document, places.board_path(number)))
        _become(catalogue, document, number, keys | {"size": wanted}, keeps_rock=True)


def follow(catalogue: Catalogue, document: Document, number: int, key: str, old: Any) -> None:
    """Its `board` or its `size` has been changed from `old`, in a form."""
    table = get(document, places.board_path(number))
    new = table.pop(key, None)
    table |= {key: old} if old else {}
    if key == "size":
        keys = choice(catalogue, document, table) | {"size": new}
        _become(catalogue, document, number, keys, keeps_rock=True)
    elif new == BLANK:
        blank(catalogue, document, number)
    else:
        _become(catalogue, document, number, {"board": new}, keeps_rock=False)


def _become(
    catalogue: Catalogue, document: Document, number: int, keys: Document, keeps_rock: bool
) -> None:
    """The boards that followed the first stay as they were."""
    table, was = get(document, places.board_path(number)), catalogue.on_board(number).board
    for further in document.get("boards", ()) if number == 1 else ():
        further |= choice(catalogue, document, further)
    rock = was.points(was.rock_in(table.pop("map", "")) & ~was.rock)
    for key in _KEYS:
        table.pop(key, None)
    table |= _given(keys)
    now = naming.quest(catalogue, document).catalogue.on_board(number).board
    is_alike = now.printed == was.printed
    if (keeps_rock or is_alike) and (kept := now.mask(*rock) & ~now.rock):
        table["map"] = now.drawn(kept)
