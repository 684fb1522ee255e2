"""For the benchmarks of the table: games with known moves, a server, and its clients.

The server believes that it is shared, so guests and tokens take part, but listens on loopback.
"""

import asyncio
import secrets
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from undercroft import games
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.server.app import create_app
from undercroft.server.data import scenario_library
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store
from undercroft.server.serve import listen, run


class Move(NamedTuple):
    seat: str
    fields: dict  # of its message
    logged: int  # the length of the log once play rests after it


def rest(match: Match) -> None:
    while match.advance() is not None:
        pass


def play(match: Match) -> Move:
    """One person's move, as the standard bot would make it, and all that follows unasked."""
    seat = match.to_act[0]
    if match.wanted:
        answer = match.hint_answer(match.wanted)
        fields = {"type": "answer", "answer": answer}
        match.answer(seat, answer)
    else:
        action = match.hint(seat).action
        fields = {"type": "give", "seats": [seat], "order": msgspec.to_builtins(action)}
        match.command([seat], action)
    rest(match)
    return Move(seat, fields, match.logged)


def quests(game: str) -> list[scenario_library.Quest]:
    return [quest for quest in scenario_library.built_in() if quest.ruleset.id == game]


def people(game: str) -> Setup:
    """A person in every seat but the game master's."""
    chairs = games.ruleset(game).chairs
    return Setup({c.seat: "standard" if c.keeps_secrets else PERSON for c in chairs})


def new_game(
    store: Store, quest: scenario_library.Quest, setup: Setup, seed: int, skip: int = 0
) -> str:
    """A saved game in which so many moves have been made."""
    journal = MemoryJournal()
    match = Match.start(quest.ruleset, quest.scenario, setup, seed, journal)
    if PERSON in setup.seats.values():
        rest(match)
    for _ in range(skip):
        play(match)
    return store.keep_game(Label(quest.ruleset.id, quest.ref, quest.cover.name).of(match), journal)


def script(quest: scenario_library.Quest, setup: Setup, seed: int, most: int) -> list[Move]:
    """The first moves of that game, worked out beforehand so as to cost the server nothing."""
    match, moves = Match.start(quest.ruleset, quest.scenario, setup, seed, MemoryJournal()), []
    rest(match)
    while len(moves) < most and not match.outcome:
        moves.append(play(match))
    return moves


class Server:
    def __init__(self, data: Path) -> None:
        command = [sys.executable, "-m", "bench.serving", str(data)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        port, self._host_path = self.process.stdout.readline().split()
        self.address = f"http://127.0.0.1:{port}"
        self._site = httpx.Client(base_url=self.address, trust_env=False, verify=False)

    def host(self) -> str:
        """A cookie."""
        return self._cookie(self._site.get(self._host_path, timeout=60))

    def enter(self, url: str, name: str = "") -> str:
        """The cookie of a guest or, with no name, of a television."""
        path = urlsplit(url).path
        return self._cookie(
            self._site.post(path, data={"name": name}) if name else self._site.get(path)
        )

    def _cookie(self, reply: httpx.Response) -> str:
        self._site.cookies.clear()
        return reply.headers["set-cookie"].partition(";")[0]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._site.close()


class _Heard(msgspec.Struct):
    """Only what is needed, so that the clients take little of the machine."""

    type: str
    id: str = ""
    you: str = ""
    serial: int = 0
    revision: int = 0
    busy: bool = False
    refusal: dict | None = None
    reason: str = ""
    join: dict | None = None
    watch: dict | None = None


_decode = msgspec.json.Decoder(_Heard).decode


class Screen:
    """A client that shows each update at once."""

    @classmethod
    async def open(cls, server: Server, game: str, cookie: str) -> "Screen":
        screen = cls()
        screen.socket = await connect(
            f"ws{server.address.removeprefix('http')}/games/{game}/socket",
            additional_headers={"cookie": cookie},
            proxy=None,
            max_size=None,
            open_timeout=60,
        )
        screen._listener = asyncio.create_task(screen._listen())
        await screen.until(lambda: screen.update)
        return screen

    def __init__(self) -> None:
        self.update = self.invitation = None
        self.you = ""
        self.done: set[str] = set()
        self.errors: list[str] = []
        self.arrived: dict[int, float] = {}  # when each revision was first seen
        self.rested: dict[int, float] = {}  # and when with nothing more to follow
        self._heard = asyncio.Event()

    async def until(self, condition) -> None:
        while not condition():
            if self.errors or self._listener.done():
                raise ConnectionError(self.errors or "the line has closed")
            self._heard.clear()
            await asyncio.wait_for(self._heard.wait(), 120)

    async def send(self, **fields) -> None:
        await self.socket.send(msgspec.json.encode(fields), text=True)

    async def deed(self, **fields) -> None:
        fields = {"id": secrets.token_hex(8), **fields}
        await self.send(**fields)
        await self.until(lambda: fields["id"] in self.done)

    async def _listen(self) -> None:
        try:
            async for text in self.socket:
                heard = _decode(text)
                if heard.type == "update":
                    self.update = heard
                    self.arrived.setdefault(heard.revision, time.perf_counter())
                    if not heard.busy:
                        self.rested.setdefault(heard.revision, time.perf_counter())
                    await self.send(type="shown", serial=heard.serial)
                elif heard.type == "done":
                    self.done.add(heard.id)
                elif heard.type == "company":
                    self.you = heard.you
                elif heard.type == "invitation":
                    self.invitation = heard
                else:
                    self.errors.append(str(heard.refusal or heard.reason))
                self._heard.set()
        except ConnectionClosed:
            pass
        finally:
            self._heard.set()


if __name__ == "__main__":
    app, listener = create_app(Store(Path(sys.argv[1])), "0.0.0.0"), listen("127.0.0.1", 0)
    print(listener.getsockname()[1], app.state.host_path, flush=True)
    run(app, listener)
