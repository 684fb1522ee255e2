"""The data folder: the library of quests, standing answers, and a file for each game.

Games are kept apart so that one damaged file costs one game.
"""

import re
import secrets
import sqlite3
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from undercroft.core.journal import Journal, Splice
from undercroft.core.match import Match
from undercroft.core.problems import BadInput, Problem
from undercroft.core.saved import Habit
from undercroft.core.text import digest
from undercroft.formats import saved_game
from undercroft.server.data.database import data_folder, transaction
from undercroft.server.data.save import Label, Save

if TYPE_CHECKING:
    from undercroft.formats.opening import Opened

_SCHEMA = """
CREATE TABLE IF NOT EXISTS quests (
    id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
    problems BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS habits (
    ruleset TEXT NOT NULL, kind TEXT NOT NULL, habit TEXT NOT NULL, PRIMARY KEY (ruleset, kind)
)
"""
MAX_NAME = 80  # characters in a name that the player gives

_GAME_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Missing(BadInput):
    """There is no such quest or game."""


class LibraryQuest(Struct, frozen=True):
    id: str
    ruleset: str
    name: str
    text: str  # in its game's own TOML
    problems: list[Problem]  # errors too, if it is a draft that cannot be played yet


class Store:
    def __init__(self, data: Path | None) -> None:
        self.folder = data_folder(data)
        self._games = self.folder / "games"
        try:
            self._games.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"it cannot be used as the data folder ({error.strerror})"
            raise BadInput(str(self.folder), cause) from error

    def add_quest(self, opened: "Opened") -> str:
        """Its id, which is the same for the same quest."""
        for problem in opened.problems:
            if problem.level == "error":
                raise BadInput(problem.where, problem.message)
        scenarios = opened.ruleset.scenarios
        text, name = scenarios.write(opened.scenario), scenarios.cover(opened.scenario).name
        quest = digest(text)
        with self._library(write=True) as sql:
            # One that has been edited since is another quest, though it has kept its id.
            while (
                row := sql.execute("SELECT text FROM quests WHERE id = ?", (quest,)).fetchone()
            ) and _unnamed(row[0]) != _unnamed(text):
                quest = digest(quest)
            sql.execute(
                "INSERT OR IGNORE INTO quests VALUES (?, ?, ?, ?, ?)",
                (quest, opened.ruleset.id, name, text, msgspec.json.encode(opened.problems)),
            )
        return quest

    def begin_quest(self, ruleset: str, name: str, text: str, errors: list[Problem]) -> str:
        """Its id, which is new."""
        row = secrets.token_hex(8), ruleset, name, text, msgspec.json.encode(errors)
        with self._library(write=True) as sql:
            sql.execute("INSERT INTO quests VALUES (?, ?, ?, ?, ?)", row)
        return row[0]

    def quest(self, quest: str) -> LibraryQuest:
        with self._library() as sql:
            row = sql.execute("SELECT * FROM quests WHERE id = ?", (quest,)).fetchone()
        if not row:
            raise Missing("quest", "there is no such quest; it may have been removed")
        return _quest(*row)

    def swap_quest(self, old: LibraryQuest, new: LibraryQuest) -> bool:
        """False, with nothing changed, unless it still is as `old` has it."""
        change = "UPDATE quests SET name = ?, text = ?, problems = ? WHERE id = ? AND text = ?"
        values = new.name, new.text, msgspec.json.encode(new.problems), old.id, old.text
        with self._library(write=True) as sql:
            return sql.execute(change, values).rowcount > 0

    def quests(self) -> list[LibraryQuest]:
        """The newest first."""
        with self._library() as sql:
            rows = sql.execute("SELECT * FROM quests ORDER BY rowid DESC").fetchall()
        return [_quest(*row) for row in rows]

    def rewrite_quest(self, quest: str, name: str, text: str) -> None:
        """It keeps its id, by which games and parties know it."""
        with self._library(write=True) as sql:
            sql.execute("UPDATE quests SET name = ?, text = ? WHERE id = ?", (name, text, quest))

    def remove_quest(self, quest: str) -> None:
        with self._library(write=True) as sql:
            sql.execute("DELETE FROM quests WHERE id = ?", (quest,))

    def habits(self, ruleset: str) -> dict[str, Habit | None]:
        """None where the player has chosen to be asked."""
        with self._library() as sql:
            rows = sql.execute("SELECT kind, habit FROM habits WHERE ruleset = ?", (ruleset,))
            return {kind: habit or None for kind, habit in rows}

    def keep_habit(self, ruleset: str, kind: str, habit: Habit | None) -> None:
        with self._library(write=True) as sql:
            row = ruleset, kind, habit or ""
            sql.execute("INSERT OR REPLACE INTO habits VALUES (?, ?, ?)", row)

    def new_game(self, ruleset: str, quest: str, name: str, *, is_trial: bool = False) -> Save:
        game = secrets.token_hex(8)
        try:
            path = self._games / f"{game}.sqlite"
            return Save.create(path, ruleset, quest, name, is_trial=is_trial)
        except BadInput:
            self.remove_game(game)
            raise

    def keep_game(self, title: saved_game.Title, match: Match, journal: Journal) -> str:
        """Store a match that was played or read elsewhere, whole or not at all. Returns its id."""
        splices = {name: Splice(0, each) for name, each in saved_game.records(journal).items()}
        save = self.new_game(title.game, title.quest, title.name)
        try:
            with closing(save):
                save.commit(journal.head(), splices)
                save.relabel(saved_game.stage(match), match.outcome is not None)
        except BaseException:
            self.remove_game(save.id)
            raise
        return save.id

    def open_game(self, game: str) -> Save:
        path = self._games / f"{game}.sqlite"
        if not _GAME_ID.fullmatch(game) or not path.is_file():
            raise Missing("game", "there is no such game; it may have been removed")
        return Save(path)

    def games(self) -> dict[str, Label | BadInput]:
        """The last played first, and then those that cannot be opened, each with the cause."""
        found: dict[str, Label | BadInput] = {}
        for path in self._games.glob("*.sqlite"):
            try:
                with closing(self.open_game(path.stem)) as save:
                    found[save.id] = save.label
            except Missing:
                continue
            except BadInput as error:
                found[path.stem] = error
        return dict(sorted(found.items(), key=lambda item: -getattr(item[1], "played", 0)))

    def remove_game(self, game: str) -> None:
        if not _GAME_ID.fullmatch(game):
            return
        for ending in ("", "-wal", "-shm"):
            path = self._games / f"{game}.sqlite{ending}"
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(str(path), f"it cannot be removed ({error.strerror})") from error

    def _library(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.folder / "library.sqlite", _SCHEMA, write=write)


def tidy_name(text: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput("name", f"it must have from 1 to {MAX_NAME} characters")
    return name


def _unnamed(text: str) -> str:
    return re.sub("^name = .*", "", text, count=1, flags=re.MULTILINE)


def _quest(quest: str, ruleset: str, name: str, text: str, record: bytes) -> LibraryQuest:
    try:
        problems = msgspec.json.decode(record, type=list[Problem])
    except msgspec.DecodeError:
        problems = [Problem("warning", "", "The warnings from its import can no longer be read.")]
    return LibraryQuest(quest, ruleset, name, text, problems)
