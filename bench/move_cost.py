"""What a move costs the server early and late in a game: python -m bench.move_cost [GAMES]"""

import gc
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import msgspec

from bench import serving
from undercroft import games
from undercroft.core.match.corrections import SetHealth
from undercroft.core.match.match import Match
from undercroft.core.screen.language import ENGLISH
from undercroft.server.callers import Caller
from undercroft.server.data.guests import Guest, GuestList
from undercroft.server.data.store import Store
from undercroft.server.play import messages
from undercroft.server.play.table import OpenTable

MOST_MOVES, PAST, COMPARED, MOST_RATIO = 1_500, 5_000, 60, 1.1


class Room:
    """A table of four clients with no sockets, and its save on the disk."""

    def __init__(self, store: Store, game: str) -> None:
        guest_list = GuestList(store.folder)
        self.table = table = OpenTable(store, guest_list, game, "127.0.0.1")
        seats = [seat for seat, player in table.match.players.items() if player == "person"]
        with guest_list.changing(game) as seating:
            seating.guests = {seat: Guest(seat) for seat in seats}
            seating.holders = {seat: seat for seat in seats}
        names = [*seats, "", ""][:4]
        self.clients = [
            table.new_client(Caller(name), 0, ENGLISH, watching=False) for name in names
        ]
        self.revision = 0
        for client in self.clients:
            table.join(client)
        self._deliver()

    def cost(self, move: serving.Move) -> float:
        """Milliseconds of CPU, with the bots' replies, until every update is encoded."""
        data = msgspec.json.encode({**move.fields, "revision": self.revision})
        client = next(each for each in self.clients if each.caller.person == move.seat)
        began = time.process_time()
        self.table.receive(client, msgspec.json.decode(data, type=messages.Input))
        self._deliver()
        while self.table.may_step:
            self.table.step()
            self._deliver()
        return 1000 * (time.process_time() - began)

    def _deliver(self) -> None:
        for client in self.clients:
            for message in client.outbox:
                assert not isinstance(message, messages.Denied | messages.Closed), message
                msgspec.json.encode(ENGLISH.rendered(message))
                if isinstance(message, messages.Update):
                    client.has_shown(message.serial)
                    self.revision = message.revision
            client.outbox.clear()


def lengthen(store: Store, game: str) -> None:
    """Give it a long past that leaves the position as it was: a wound, healed, over and over."""
    with closing(store.open_game(game)) as save:
        ruleset = games.ruleset(save.label.ruleset)
        match = Match(ruleset, save)
        view = ruleset.game.view(match.state, ruleset.open_seat(match.players))
        figure = next(f for f in ruleset.corrector.choices(view).figures if f.health[0] > 1)
        for step in range(PAST):
            match.correct(SetHealth(figure.id, figure.health[0] - 1 + step % 2))


def by_past(store: Store, game: str) -> tuple[float, float]:
    """The same moves after a short past and a long one. Each goes first half the time."""
    quest, setup, skip = serving.quests(game)[0], serving.people(game), 40
    moves = serving.script(quest, setup, 0, skip + COMPARED)[skip:]
    short, long = (serving.new_game(store, quest, setup, 0, skip) for _ in range(2))
    lengthen(store, long)
    best = {short: [1e9] * len(moves), long: [1e9] * len(moves)}
    for repeat in range(4):
        rooms = {name: Room(store, _copy(store, name, repeat)) for name in best}
        for place, move in enumerate(moves):
            for name in sorted(rooms, reverse=bool(repeat % 2)):
                best[name][place] = min(best[name][place], rooms[name].cost(move))
        for room in rooms.values():
            room.table.close()
    return statistics.mean(best[short]), statistics.mean(best[long])


def _copy(store: Store, game: str, number: int) -> str:
    folder = store.folder / "games"
    (folder / f"{game}-{number}.sqlite").write_bytes((folder / f"{game}.sqlite").read_bytes())
    return f"{game}-{number}"


def by_fifth(store: Store, game: str, count: int) -> tuple[float, float, float]:
    """Mean moves in a game, and the mean cost in the first and the last fifth."""
    early, late, lengths, setup = [], [], [], serving.people(game)
    for seed, quest in enumerate(islice(cycle(serving.quests(game)), count)):
        moves = serving.script(quest, setup, seed, MOST_MOVES)
        room = Room(store, serving.new_game(store, quest, setup, seed))
        costs, fifth = [room.cost(move) for move in moves], len(moves) // 5
        room.table.close()
        early, late, lengths = early + costs[:fifth], late + costs[-fifth:], [*lengths, len(moves)]
    return statistics.mean(lengths), statistics.mean(early), statistics.mean(late)


def main(count: int) -> int:
    gc.set_threshold(50_000, 20, 20)  # as the server has it
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for game in games.GAMES:
            short, long = by_past(store, game)
            ratios.append(long / short)
            print(f"{game}: {short:.2f} ms a move, {long:.2f} after {PAST:,} more inputs")
            moves, early, late = by_fifth(store, game, count)
            print(f"  in games of {moves:.0f} moves: first fifth {early:.2f} ms, last {late:.2f}")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
