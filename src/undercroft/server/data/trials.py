"""Which games were begun from the editor. They have no party, and their tables lead back to it."""

from contextlib import closing, suppress

from undercroft.core.problems import BadInput
from undercroft.server.data.database import Database
from undercroft.server.data.store import Store

_FILE = "trials.sqlite"
_SCHEMA = "CREATE TABLE IF NOT EXISTS trials (game TEXT PRIMARY KEY)"


def note(store: Store, game: str) -> None:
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
