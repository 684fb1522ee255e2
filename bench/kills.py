"""Kill the server in mid-play, and see that nothing is lost: python -m bench.kills [KILLS]"""

import asyncio
import random
import secrets
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from bench import serving
from bench.serving import Screen, Server
from undercroft import games
from undercroft.core.journal import MemoryJournal
from undercroft.core.match import Match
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
            match, kept = Match(games.ruleset(self.ruleset), save), save.clock.open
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
    host = server.host()
    screens = [await Screen.open(server, game.id, host) for game in playing]
    tasks = [asyncio.create_task(g.play(s)) for g, s in zip(playing, screens, strict=True)]
    due = sum(game.acknowledged for game in playing) + rng.randrange(MOST_BETWEEN)
    while sum(game.acknowledged for game in playing) < due and not any(t.done() for t in tasks):
        await asyncio.sleep(0.005)
    await asyncio.sleep(rng.uniform(0, LONGEST_DELAY))
    server.kill()
    await asyncio.gather(*tasks)
    return [error for screen in screens for error in screen.errors]


def main(kills: int) -> int:
    rng, seeds, tally = random.Random(0), count(), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        playing = [Game(store, ruleset, next(seeds)) for ruleset in games.GAMES]
        for _ in range(kills):
            server, before = Server(store.folder), sum(game.acknowledged for game in playing)
            try:
                errors = asyncio.run(live(server, playing, rng))
            finally:
                server.kill()
            tally["errors"] += len(errors)
            tally["acknowledged"] += sum(game.acknowledged for game in playing) - before
            for place, game in enumerate(playing):
                kept = game.kept(store)
                tally["lost"] += max(0, game.acknowledged - kept)
                tally["cut off before it was saved"] += game.sent > kept
                tally["cut off between saving and acknowledging"] += kept > game.acknowledged
                if game.acknowledged == len(game.moves):
                    playing[place] = Game(store, game.ruleset, next(seeds))
    print(f"{kills} kills. Moves:", *(f"{n} {what};" for what, n in tally.items()))
    return int(bool(tally["lost"] or tally["errors"] or not tally["acknowledged"]))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
