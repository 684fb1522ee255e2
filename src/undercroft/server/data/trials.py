"""Which games were begun from the editor. They have no party, and their tables lead back to it."""

from contextlib import closing, suppress

from undercroft.core.problems import BadInput
from undercroft.server.data.database import Database
from undercroft.server.data.save import Label
from undercroft.server.data.store import MAX_NAME, Store

_FILE = "trials.sqlite"
_MARK = " (trial)"
_SCHEMA = "CREATE TABLE IF NOT EXISTS trials (game TEXT PRIMARY KEY)"


def note(store: Store, game: str) -> None:
    with closing(store.open_game(game)) as save:
        save.rename(save.label.name[: MAX_NAME - len(_MARK)] + _MARK)
    with (
        suppress(BadInput),  # a damaged file may not stop play
        closing(Database(store.folder / _FILE, _SCHEMA)) as database,
        database.transaction(write=True) as sql,
    ):
        sql.execute("INSERT OR IGNORE INTO trials VALUES (?)", (game,))


def is_one(store: Store, game: str) -> bool:
    if (path := store.folder / _FILE).is_file():
        with (
            suppress(BadInput),
            closing(Database(path, _SCHEMA)) as database,
            database.transaction() as sql,
        ):
            return bool(sql.execute("SELECT 1 FROM trials WHERE game = ?", (game,)).fetchone())
    return False


def outdated(store: Store, game: str) -> list[str]:
    """The trials whose place this game takes. One that has been renamed was meant to be kept."""
    if not is_one(store, game):
        return []
    labels = {each: label for each, label in store.games().items() if isinstance(label, Label)}
    own = labels.pop(game, None)
    return [
        each
        for each, label in labels.items()
        if own and label.quest == own.quest and label.name.endswith(_MARK) and is_one(store, each)
    ]
