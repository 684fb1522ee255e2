"""The data folder: the library of quests, standing answers, and a file for each game.

Games are kept apart so that one damaged file costs one game. A deleted game stays where it is,
with an empty file beside it, since that takes one step and no room.
"""

import re
import secrets
import sqlite3
import time
from collections.abc import Container
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec import Struct

from undercroft import games
from undercroft.core.content.readiness import Readiness
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import digest
from undercroft.core.match.journal import Journal
from undercroft.core.match.saved import Habit
from undercroft.core.ruleset import Cover, Ruleset
from undercroft.core.screen.language import Language
from undercroft.core.screen.message import Message, say
from undercroft.formats import stand_ins
from undercroft.server.data import save
from undercroft.server.data.database import Schema, companions
from undercroft.server.data.folder import data_folder, explained, locked
from undercroft.server.data.rows import Missing, Rows
from undercroft.server.data.save import Label, Save

if TYPE_CHECKING:
    from undercroft.formats.opening import Opened

__all__ = ["MAX_NAME", "LibraryQuest", "Missing", "Store", "new_id", "tidy_name"]

_SCHEMA: Schema = [
    """
    CREATE TABLE quests (
        id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
        problems BLOB NOT NULL
    );
    CREATE TABLE habits (
        ruleset TEXT NOT NULL, kind TEXT NOT NULL, habit TEXT NOT NULL, PRIMARY KEY (ruleset, kind)
    )
    """,
    """
    ALTER TABLE quests ADD source TEXT NOT NULL DEFAULT '';
    ALTER TABLE quests ADD added REAL NOT NULL DEFAULT 0;
    ALTER TABLE quests ADD deleted REAL
    """,
    """
    CREATE TABLE books (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL, deleted REAL
    );
    CREATE TABLE summaries (
        quest TEXT PRIMARY KEY REFERENCES quests ON DELETE CASCADE, record BLOB NOT NULL
    )
    """,
    lambda sql: _without_tallies(sql),
]
_QUESTS = (
    "SELECT id, ruleset, name, text, problems, source, added FROM quests WHERE deleted IS NULL"
)
_ADD_QUEST = "INSERT OR IGNORE INTO quests VALUES (?, ?, ?, ?, ?, ?, ?, NULL)"
MAX_NAME = 80  # characters in a name that the player gives

_GAME_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_VERSION = re.compile("^version = .*", re.MULTILINE)
_DELETED = ".deleted"
_NO_BOOK = say("There is no such book; if it was deleted, see the bin.")
_NO_QUEST = say("There is no such quest; if it was deleted, see the bin.")


class LibraryQuest(Struct, frozen=True):
    id: str
    ruleset: str
    name: str
    text: str  # in its game's own TOML
    problems: list[Problem]  # errors too, if it is a draft that cannot be played yet
    source: str = ""  # the name of the file that it came from
    added: float = 0  # seconds since the epoch, if that is known


class Summary(Struct, frozen=True):
    """What a list shows of a quest. It is stored, since reading hundreds would take seconds."""

    revision: str  # a digest of the text that it is true of
    cover: Cover
    readiness: Readiness
    needs_packs: bool
    icons: tuple[str, ...] = ()  # those that its stand-ins play

    @classmethod
    def of(cls, ruleset: Ruleset, scenario: object, text: str) -> "Summary":
        scenarios, needs = ruleset.scenarios, bool(getattr(scenario, "packs", ()))
        cover, readiness = scenarios.cover(scenario), scenarios.readiness(scenario)
        return cls(digest(text), cover, readiness, needs, tuple(stand_ins.wanted(scenario)))


class Arrival(NamedTuple):
    quest: LibraryQuest
    summary: Summary

    @classmethod
    def of(cls, opened: "Opened", source: str) -> "Arrival":
        ruleset, text = opened.ruleset, opened.ruleset.scenarios.write(opened.scenario)
        summary = Summary.of(ruleset, opened.scenario, text)
        name, problems = summary.cover.name, opened.problems
        return cls(
            LibraryQuest(digest(text), ruleset.id, name, text, problems, source, time.time()),
            summary,
        )


def marked_name(name: str, mark: Message, language: Language) -> str:
    """A name is the user's to change, so it is put into his language once, when it is given."""
    room = MAX_NAME - len(language.text(mark.given(name="")))
    return language.text(mark.given(name=name[:room]))


def new_id() -> str:
    return secrets.token_hex(8)


class Store:
    def __init__(self, data: Path | None) -> None:
        self.folder = data_folder(data)
        self.library = Rows(self.folder / "library.sqlite", _SCHEMA, "quests", _NO_QUEST)
        self.books = Rows(self.library.path, _SCHEMA, "books", _NO_BOOK)
        self._games = self.folder / "games"
        try:
            self._games.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"it cannot be used as the data folder ({error.strerror})"
            raise BadInput(str(self.folder), cause) from error

    def add_quest(self, opened: "Opened", source: str = "") -> str:
        """Its id, which is the same for the same quest. One with errors is kept as a draft."""
        arrival = Arrival.of(opened, source)
        with self.library.open(write=True) as sql:
            return self.take_in(sql, arrival)

    def take_in(self, sql: sqlite3.Connection, arrival: Arrival) -> str:
        id_ = self._admit(sql, _as_stored(sql, arrival.quest), ())
        _keep_summary(sql, id_, arrival.summary)
        return id_

    def admit_quest(self, quest: LibraryQuest, beside: Container[str] = ()) -> str:
        """Under its own id, unless another quest has that or it is here under another."""
        ruleset, summary = games.ruleset(quest.ruleset), None
        with suppress(BadInput):  # the front page says why
            summary = Summary.of(ruleset, ruleset.scenarios.read(quest.text), quest.text)
        with self.library.open(write=True) as sql:
            id_ = self._admit(sql, quest, beside)
            if summary:
                _keep_summary(sql, id_, summary)
        return id_

    def _admit(self, sql: sqlite3.Connection, quest: LibraryQuest, beside: Container[str]) -> str:
        id_ = self.library.admit(
            sql, quest.id, quest.text, lambda t: _unnamed(t) == _unnamed(quest.text), beside
        )
        sql.execute(_ADD_QUEST, _row(msgspec.structs.replace(quest, id=id_)))
        return id_

    def begin_quest(
        self, ruleset: str, name: str, text: str, errors: list[Problem], quest: str = ""
    ) -> str:
        """Its id, which is new; or else `quest`, and then one that is there is left as it is."""
        begun = LibraryQuest(quest or new_id(), ruleset, name, text, errors, added=time.time())
        with self.library.open(write=True) as sql:
            sql.execute(_ADD_QUEST, _row(begun))
        return begun.id

    def quest(self, quest: str) -> LibraryQuest:
        with self.library.open() as sql:
            row = sql.execute(f"{_QUESTS} AND id = ?", (quest,)).fetchone()
        if not row:
            raise self.library.missing()
        return _quest(*row)

    def swap_quest(self, old: LibraryQuest, new: LibraryQuest) -> bool:
        """False, with nothing changed, unless it still is as `old` has it."""
        change = (
            "UPDATE quests SET name = ?, text = ?, problems = ?"
            " WHERE id = ? AND text = ? AND deleted IS NULL"
        )
        values = new.name, new.text, msgspec.json.encode(new.problems), old.id, old.text
        with self.library.open(write=True) as sql:
            return sql.execute(change, values).rowcount > 0

    def quests(self) -> list[LibraryQuest]:
        """The newest first."""
        with self.library.open() as sql:
            rows = sql.execute(f"{_QUESTS} ORDER BY rowid DESC").fetchall()
        return [_quest(*row) for row in rows]

    def summaries(self) -> dict[str, Summary]:
        """As they were imported."""
        found = {}
        with self.library.open() as sql:
            for quest, record in sql.execute("SELECT quest, record FROM summaries").fetchall():
                with suppress(msgspec.DecodeError):
                    found[quest] = msgspec.json.decode(record, type=Summary)
        return found

    def remove_quest(self, quest: str) -> None:
        self.library.remove(quest)

    def restore_quest(self, quest: str) -> None:
        self.library.restore(quest)

    def habits(self, ruleset: str) -> dict[str, Habit | None]:
        """None where the player has chosen to be asked."""
        with self.library.open() as sql:
            rows = sql.execute("SELECT kind, habit FROM habits WHERE ruleset = ?", (ruleset,))
            return {kind: habit or None for kind, habit in rows}

    def keep_habit(self, ruleset: str, kind: str, habit: Habit | None) -> None:
        with self.library.open(write=True) as sql:
            row = ruleset, kind, habit or ""
            sql.execute("INSERT OR REPLACE INTO habits VALUES (?, ?, ?)", row)

    def keep_game(self, label: Label, journal: Journal, game: str = "") -> str:
        """Store it whole or not at all. Its id is new; or else `game`, unless that is there."""
        game = game or new_id()
        with locked(self.folder):
            if not self.holds_game(game):
                self._mark(game).unlink(missing_ok=True)
                save.create(self.folder, self._path(game), label, journal)
        return game

    def holds_game(self, game: str) -> bool:
        """In the bin or out of it."""
        return bool(_GAME_ID.fullmatch(game)) and self._path(game).is_file()

    def has_game(self, game: str) -> bool:
        return self.holds_game(game) and not self._mark(game).exists()

    def open_game(self, game: str, *, deleted_too: bool = False) -> Save:
        if not (self.holds_game(game) if deleted_too else self.has_game(game)):
            raise Missing("game", say("There is no such game; if it was deleted, see the bin."))
        return Save(self._path(game))

    def game_ids(self, start: str = "") -> list[str]:
        """Of those that are not in the bin."""
        found = (path.stem for path in self._games.glob(f"{start}*.sqlite"))
        return [game for game in found if self.has_game(game)]

    def label(self, game: str) -> Label:
        with closing(self.open_game(game)) as opened:
            with suppress(BadInput):  # its table will say what is wrong, or is writing just now
                opened.relabel()
            return opened.label

    def games(self) -> dict[str, Label | BadInput]:
        """The last played first, and then those that cannot be opened, each with the cause."""
        found: dict[str, Label | BadInput] = {}
        for game in self.game_ids():
            try:
                found[game] = self.label(game)
            except Missing:
                continue
            except BadInput as error:
                found[game] = error
        return dict(sorted(found.items(), key=lambda item: -getattr(item[1], "played", 0)))

    def remove_game(self, game: str) -> None:
        if self.has_game(game):
            with explained(self._path(game)):
                self._mark(game).touch()

    def restore_game(self, game: str) -> None:
        with locked(self.folder), explained(self._games):
            if not self.holds_game(game):
                raise Missing("game", say("That game is no longer in the bin."))
            self._mark(game).unlink(missing_ok=True)

    def deleted_games(self) -> dict[str, float]:
        """When each was deleted. One that a kill left half purged is among them."""
        found = {}
        for mark in self._games.glob(f"*{_DELETED}"):
            with suppress(FileNotFoundError):
                found[mark.stem] = mark.stat().st_mtime
        return found

    def purge_game(self, game: str) -> None:
        path = self._path(game)
        with locked(self.folder), explained(path):
            if self._mark(game).exists():
                for each in (path, *companions(path), self._mark(game)):
                    each.unlink(missing_ok=True)

    def _path(self, game: str) -> Path:
        return self._games / f"{game}.sqlite"

    def _mark(self, game: str) -> Path:
        return self._games / f"{game}{_DELETED}"


def tidy_name(text: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput(
            "name", say("The name must have from 1 to {most} characters.", most=MAX_NAME)
        )
    return name


def fit_name(text: str, otherwise: str) -> str:
    try:
        return tidy_name(text[:MAX_NAME])
    except BadInput:
        return otherwise


def _keep_summary(sql: sqlite3.Connection, quest: str, summary: Summary) -> None:
    record = msgspec.json.encode(summary)
    sql.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?)", (quest, record))


def _as_stored(sql: sqlite3.Connection, quest: LibraryQuest) -> LibraryQuest:
    """Its twin may have been written in an older version of the format."""
    scenarios, version = games.ruleset(quest.ruleset).scenarios, _VERSION.findall(quest.text)[:1]
    query = "SELECT text FROM quests WHERE ruleset = ? AND name = ?"
    for (kept,) in sql.execute(query, (quest.ruleset, quest.name)).fetchall():
        with suppress(BadInput):
            is_older = _VERSION.findall(kept)[:1] != version
            if is_older and scenarios.write(scenarios.read(kept)) == quest.text:
                return msgspec.structs.replace(quest, id=digest(kept), text=kept)
    return quest


def _without_tallies(sql: sqlite3.Connection) -> None:
    """An import once told how many notes it had automated, which edits then made untrue."""
    for quest, record in sql.execute("SELECT id, problems FROM quests").fetchall():
        with suppress(msgspec.DecodeError):
            told = msgspec.json.decode(record, type=list[Problem])
            kept = [each for each in told if not each.message.startswith("Notes automated:")]
            change = "UPDATE quests SET problems = ? WHERE id = ?"
            sql.execute(change, (msgspec.json.encode(kept), quest))


def _unnamed(text: str) -> str:
    return re.sub("^name = .*", "", text, count=1, flags=re.MULTILINE)


def _row(quest: LibraryQuest) -> tuple[object, ...]:
    problems = msgspec.json.encode(quest.problems)
    return quest.id, quest.ruleset, quest.name, quest.text, problems, quest.source, quest.added


def _quest(
    quest: str, ruleset: str, name: str, text: str, record: bytes, source: str, added: float
) -> LibraryQuest:
    try:
        problems = msgspec.json.decode(record, type=list[Problem])
    except msgspec.DecodeError:
        problems = [Problem("warning", "", "The warnings from its import can no longer be read.")]
    return LibraryQuest(quest, ruleset, name, text, problems, source, added)
