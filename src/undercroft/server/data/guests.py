"""Who may come in, and who sits where. It has a file of its own, so no export can hold a token."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import deepcopy
from pathlib import Path

import msgspec
from msgspec import Struct

from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.server.data.database import transaction

_SCHEMA = [
    """
    CREATE TABLE host (token TEXT NOT NULL);
    CREATE TABLE seatings (game TEXT PRIMARY KEY, seating BLOB NOT NULL)
    """,
    "CREATE TABLE answering (quest TEXT PRIMARY KEY, token TEXT NOT NULL)",
]
_TYPABLE = "abcdefghijkmnpqrstuvwxyz23456789"


class Guest(Struct):
    name: str
    side: str = ""  # that of the last seat he held
    former: list[str] = []  # the ids that he had on other devices


class Seating(Struct, kw_only=True):
    join: str = ""  # the tokens of its links, once the host has asked for them
    watch: str = ""
    guests: dict[str, Guest] = {}  # by id
    holders: dict[Seat, str] = {}  # a person's seat that is not here is the host's, and is free
    covered: set[str] = set()  # the people who have hidden their secrets
    miniatures: bool = False
    onward: str = ""  # the game that has followed it
    claims: dict[str, str] = {}  # by a new device's id, the guest whom it says it is

    def rekey(self, old: str, new: str) -> None:
        """A guest goes on from another device."""
        self.guests = {new if key == old else key: each for key, each in self.guests.items()}
        self.holders = {seat: new if key == old else key for seat, key in self.holders.items()}
        self.covered = {new if key == old else key for key in self.covered}
        self.claims = {device: key for device, key in self.claims.items() if key != old}
        self.guests[new].former.append(old)


def claim_code(device: str) -> str:
    """Shown on the device and to the host, so that he can tell whose claim he is asked about."""
    return f"{int(device, 16) % 10_000:04}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def _typable_token() -> str:
    """70 bits that can be typed with a television's remote control."""
    return "".join(secrets.choice(_TYPABLE) for _ in range(14))


def is_token(offered: str, token: str) -> bool:
    return bool(token) and secrets.compare_digest(offered.encode(errors="replace"), token.encode())


class GuestList:
    """Any thread may use it. If its file is damaged or too new, the host can still play."""

    def __init__(self, folder: Path, has_game: Callable[[str], bool] = lambda _: True) -> None:
        """No link leads to a game that fails `has_game`. Its seating is kept until `forget`."""
        self._has_game = has_game
        self._path = folder / "guests.sqlite"
        self._lock = threading.RLock()
        self._seatings: dict[str, Seating] = {}
        self._host = ""
        self._answering: dict[str, str] = {}  # by a library quest's id, its link's token
        self.lobby = new_token()  # until the server stops, it invites to the current game
        self.current = ""  # the last that the host has opened
        self.fault: BadInput | None = None  # why its file cannot be read, and so is left alone
        try:
            self._read()
        except BadInput as error:
            self.fault = error

    def _read(self) -> None:
        with transaction(self._path, _SCHEMA) as sql:
            (self._host,) = sql.execute("SELECT ifnull(max(token), '') FROM host").fetchone()
            rows = sql.execute("SELECT game, seating FROM seatings ORDER BY rowid").fetchall()
            self._answering = dict(sql.execute("SELECT quest, token FROM answering"))
        for game, record in rows:
            with suppress(msgspec.DecodeError, UnicodeError, TypeError):
                self._seatings[game] = msgspec.json.decode(record, type=Seating)

    def host_token(self) -> str:
        with self._lock:
            if not self._host:
                self._host = new_token()
                with suppress(BadInput):  # then it lasts until the server stops
                    self._write("INSERT INTO host VALUES (?)", self._host)
            return self._host

    def answering_token(self, quest: str, *, renew: bool = False) -> str:
        """Of the link by which a friend answers that quest's open notes."""
        with self._lock:
            if renew or quest not in self._answering:
                token = new_token()
                with suppress(BadInput) if self.fault else nullcontext():  # as the host's own
                    self._write("REPLACE INTO answering VALUES (?, ?)", quest, token)
                self._answering = self._answering | {quest: token}
            return self._answering[quest]

    def answering(self, token: str) -> str:
        """The quest that such a link leads to, or ""."""
        return next((quest for quest, own in self._answering.items() if is_token(token, own)), "")

    def seating(self, game: str) -> Seating:
        """Only to be read."""
        return self._seatings.get(game) or Seating()

    @contextmanager
    def changing(self, game: str) -> Iterator[Seating]:
        with self._lock:
            seating = deepcopy(self.seating(game))
            yield seating
            if seating != self.seating(game):
                self._keep(game, seating)

    def linked(self, token: str, *, watching: bool = False) -> str:
        """The game that a link leads to, or ""."""
        if not watching and is_token(token, self.lobby):
            sharing = [self.current] if self.current else []
        else:
            tokens = ((g, s.watch if watching else s.join) for g, s in self._seatings.items())
            sharing = [game for game, own in tokens if is_token(token, own)]
        # A campaign may have branched, and then its links follow the host.
        sharing.sort(key=lambda game: game != self.current)
        return next(filter(self._has_game, map(self.latest, sharing)), "")

    def latest(self, game: str) -> str:
        """The last of the games that have followed it; or else itself."""
        chain = [game]
        while (onward := self.seating(chain[-1]).onward) and onward not in chain:
            chain.append(onward)
        return next(filter(self._has_game, reversed(chain[1:])), game)

    def game_of(self, guest: str) -> str:
        """The last that he has joined, or ""."""
        joined = [game for game, seating in self._seatings.items() if guest in seating.guests]
        return next(filter(self._has_game, reversed(joined)), "")

    def knows(self, device: str) -> bool:
        return any(device in s.guests or device in s.claims for s in self._seatings.values())

    def make_links(self, game: str, *, renew: bool) -> Seating:
        """A campaign's games share their links, and so are renewed together."""
        with self._lock:
            old, tokens = self.seating(game).join, (new_token(), _typable_token())
            if renew:
                self.lobby = ""
            if renew or not old:
                sharing = [g for g, s in self._seatings.items() if old and s.join == old]
                for each in sharing or [game]:
                    with self.changing(each) as seating:
                        (seating.join, seating.watch), seating.claims = tokens, {}
            return self.seating(game)

    def carry_on(self, old: str, new: str) -> None:
        """A game that has followed it before keeps the seating that it has by now."""
        with self._lock:
            if new not in self._seatings:
                self._keep(new, msgspec.structs.replace(self.seating(old), onward=""))
            with self.changing(old) as seating:
                seating.onward = new

    def forget(self, game: str) -> None:
        with self._lock:
            if self.current == game:
                self.current = ""
            if not (gone := self._seatings.get(game)):
                return
            self._seatings = {g: s for g, s in self._seatings.items() if g != game}
            self._write("DELETE FROM seatings WHERE game = ?", game)
            for earlier in [g for g, s in self._seatings.items() if s.onward == game]:
                with self.changing(earlier) as seating:
                    seating.onward = gone.onward

    def _keep(self, game: str, seating: Seating) -> None:
        self._write(
            "INSERT INTO seatings VALUES (?, ?)"
            " ON CONFLICT (game) DO UPDATE SET seating = excluded.seating",
            game,
            msgspec.json.encode(seating),
        )
        self._seatings = self._seatings | {game: seating}  # readers take no lock

    def _write(self, statement: str, *values: str | bytes) -> None:
        if self.fault:
            raise self.fault.with_traceback(None)
        with transaction(self._path, _SCHEMA, write=True, mode=0o600) as sql:
            sql.execute(statement, values)
