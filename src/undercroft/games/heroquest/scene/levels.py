"""A tab for each of a quest's boards. One that is off the table can only be looked at."""

from undercroft.core.screen.scene import Page, Viewer
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.state import View


def pages(view: View, viewer: Viewer) -> tuple[Page, ...]:
    """The Dark Master has those that the heroes have yet to find, too."""
    known, hidden = view.known, view.hidden
    names = {number: boards.known_of(known, number).board_name for number in known.visited}
    for board in (hidden, *hidden.away.values()) if hidden else ():
        names |= {passage.board: passage.name for passage in board.passages}
    shown = (turned_to(view, viewer) or view).known.board_number
    return tuple(Page(_key(view, n), name, n == shown) for n, name in names.items())


def _key(view: View, number: int) -> str:
    """It goes stale when the party crosses, so that the screen follows play again."""
    return f"{number}@{view.known.crossings}"


def turned_to(view: View, viewer: Viewer) -> View | None:
    """The board off the table that he has picked, if any."""
    known, hidden = view.known, view.hidden
    for number in hidden.away if hidden else known.away:
        if viewer.page == _key(view, number):
            return View(boards.known_of(known, number), hidden.away[number] if hidden else None)
    return None
