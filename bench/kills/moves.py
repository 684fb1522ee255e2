"""Kill the server in mid-play, and hold each save against a game that was never interrupted."""

import asyncio
import random
import secrets
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from bench import serving
from bench.kills import holdings
from bench.kills.process import Server
from bench.serving import Screen
from undercroft import games
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.server.data.store import Store

MOVES, MOST_BETWEEN, LONGEST_DELAY = 120, 40, 0.05


class Game:
    """A game on the server, and the same game played out here with no interruption."""

    def __init__(self, store: Store, ruleset: str, seed: int) -> None:
        quests, setup = serving.quests(ruleset), serving.people(ruleset)
        quest = quests[seed % len(quests)]
        self.ruleset, self.id = ruleset, serving.new_game(store, quest, setup, seed)
        self.twin = Match.start(quest.ruleset, quest.scenario, setup, seed, MemoryJournal())
        serving.rest(self.twin)
        self.moves: list[serving.Move] = []
        while len(self.moves) < MOVES and not self.twin.outcome:
            self.moves.append(serving.play(self.twin))
        self.ids = [secrets.token_hex(8) for _ in self.moves]
        self.sent = self.acknowledged = 0

    async def play(self, screen: Screen) -> None:
        """As fast as it can. It begins by repeating the last move sent, as a browser would."""
        with suppress(ConnectionError, ConnectionClosed):
            for place in range(max(self.sent - 1, 0), len(self.moves)):
                if place >= self.sent:
                    await screen.until(
                        lambda p=place: screen.update.revision == p and not screen.update.busy
                    )
                self.sent = place + 1
                await screen.deed(id=self.ids[place], revision=place, **self.moves[place].fields)
                self.acknowledged = place + 1

    def kept(self, store: Store) -> int:
        """How many of its moves the save holds. They must be the twin's, to the letter."""
        with closing(store.open_game(self.id)) as save:
            match, kept = Match(games.ruleset(self.ruleset), save), save.revisions.open
            assert [f"host/{each}" in save.receipts for each in self.ids] == [
                place < kept for place in range(len(self.ids))
            ], "the receipts do not match the moves"
            assert match.log() == self.twin.log(0, match.logged), "the log differs"
            assert match.replay(match.step) == self.twin.replay(match.step), "the state differs"
            assert kept < 2 or match.logged >= self.moves[kept - 2].logged, "the log is short"
            assert kept == len(self.moves) or match.logged <= self.moves[kept].logged
            assert kept <= self.sent, "a move has counted twice"
            return kept


async def live(server: Server, playing: list[Game], rng: random.Random) -> list[str]:
    """It is killed a random time after a random number of moves."""
    screens = [await Screen.open(server, game.id, "") for game in playing]
    tasks = [asyncio.create_task(g.play(s)) for g, s in zip(playing, screens, strict=True)]
    due = sum(game.acknowledged for game in playing) + rng.randrange(MOST_BETWEEN)
    while sum(game.acknowledged for game in playing) < due and not any(t.done() for t in tasks):
        await asyncio.sleep(0.005)
    await asyncio.sleep(rng.uniform(0, LONGEST_DELAY))
    server.kill()
    await asyncio.gather(*tasks)
    return [error for screen in screens for error in screen.errors]


def kill(server: Server, data: Path, kills: int, rng: random.Random) -> Counter[str]:
    store, seeds, tally = Store(data), count(), Counter[str]()
    playing = [Game(store, ruleset, next(seeds)) for ruleset in games.GAMES]
    server.start(data)
    for _ in range(kills):
        before = sum(game.acknowledged for game in playing)
        faults = asyncio.run(live(server, playing, rng))
        server.start(data)
        faults += holdings.debris(data)
        holdings.of(server.site, data)  # which checks the labels
        tally["moves acknowledged"] += sum(game.acknowledged for game in playing) - before
        tally["cut off"] += any(game.sent > game.acknowledged for game in playing)
        for place, game in enumerate(playing):
            kept = game.kept(store)
            faults += ["a move is lost"] * (game.acknowledged - kept)
            tally["moves cut off unsaved"] += game.sent > kept
            tally["moves cut off saved"] += kept > game.acknowledged
            if game.acknowledged == len(game.moves):
                playing[place] = Game(store, game.ruleset, next(seeds))
        tally.update(kills=1, faults=bool(faults))
        for fault in faults:
            print(f"moves: {fault}", flush=True)
    server.kill()
    return tally
