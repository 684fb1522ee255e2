"""Many tables on one server: python -m bench.tables [--tables N] [--seconds S] [--thinkers N]"""

import argparse
import asyncio
import gc
import os
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bench import serving
from bench.serving import Move, Screen, Server
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.server.data.store import Store
from undercroft.server.play.workers import SLOW_LEVELS

CLIENTS, WARM_UP, MOST_MS, MOST_MB = 4, 5, 100, 500


class Plan(NamedTuple):
    ruleset: str
    game: str
    seats: list[str]
    moves: list[Move]


def plan(store: Store, number: int, seconds: int) -> Plan:
    """The games take turns, and so do their quests. Each is joined some way in."""
    ruleset = games.GAMES[number % len(games.GAMES)]
    quests, setup = serving.quests(ruleset), serving.people(ruleset)
    quest, skip = quests[number // len(games.GAMES) % len(quests)], number * 37 % 100
    for seed in range(1000 * number, 1000 * (number + 1)):
        if len(moves := serving.script(quest, setup, seed, skip + seconds)) >= seconds:
            break
    game = serving.new_game(store, quest, setup, seed, len(moves) - seconds)
    seats = [seat for seat, player in setup.seats.items() if player == "person"]
    return Plan(ruleset, game, seats, moves[-seconds:])


async def seat(server: Server, host: str, table: Plan) -> tuple[list[Screen], dict[str, Screen]]:
    """The host keeps the first seat and guests take the rest; televisions make up the number."""
    screens = [await Screen.open(server, table.game, host)]
    await screens[0].send(type="invite")
    await screens[0].until(lambda: screens[0].invitation)
    links = screens[0].invitation
    for name in table.seats[1:]:
        guest = await Screen.open(server, table.game, server.enter(links.join["url"], name))
        await guest.deed(type="hand", seat=name, to=guest.you)
        screens.append(guest)
    while len(screens) < CLIENTS:
        screens.append(await Screen.open(server, table.game, server.enter(links.watch["url"])))
    return screens, dict(zip(table.seats, screens, strict=False))


class Timing(NamedTuple):
    """Milliseconds from a move until the last of the table's clients had..."""

    update: float  # its update
    choices: float  # all the bots' replies too, and the next choices


async def play(
    screens: list[Screen], holders: dict[str, Screen], moves: list[Move], began: float
) -> list[Timing]:
    taken, revision = [], max(screen.update.revision for screen in screens)
    for second, move in enumerate(moves):
        await asyncio.sleep(began + second - time.perf_counter())
        sent = time.perf_counter()
        await holders[move.seat].deed(revision=revision, **move.fields)
        revision += 1
        for screen in screens:
            await screen.until(lambda s=screen, r=revision: r in s.rested)
        arrived = max(screen.arrived[revision] for screen in screens)
        rested = max(screen.rested[revision] for screen in screens)
        taken.append(Timing(1000 * (arrived - sent), 1000 * (rested - sent)))
    return taken


def family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(p for each in lists for c in each.read_text().split() for p in family(int(c)))]


def peak_megabytes(pid: int) -> float:
    """Of the server and its workers, each at its own peak."""
    lines = [
        line for p in family(pid) for line in Path(f"/proc/{p}/status").read_text().split("\n")
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def run(server: Server, plans: list[Plan], thinking: list[str]) -> bool:
    host, rng, pid = server.host(), random.Random(0), server.process.pid
    seated = [await seat(server, host, each) for each in plans]
    watchers = [await Screen.open(server, game, host) for game in thinking]
    for watcher in watchers:  # so that the workers have started
        await watcher.until(lambda w=watcher: w.update.serial > 1)
    gc.disable()  # or the pauses of these 200 clients in one process would be counted
    began, cpu = time.perf_counter(), cpu_seconds(pid)
    runs = await asyncio.gather(
        *(play(*s, p.moves, began + rng.random()) for s, p in zip(seated, plans, strict=True))
    )
    seconds, memory = time.perf_counter() - began, peak_megabytes(pid)
    screens = [*watchers, *(screen for table, _ in seated for screen in table)]
    errors = [error for screen in screens for error in screen.errors]
    print(f"{len(plans)} tables, {len(screens)} clients, {sum(map(len, runs))} moves", end="")
    print(f" in {seconds:.1f} s; {len(errors)} errors {errors[:3] or ''}")
    for name in (*games.GAMES, "all"):
        own = [r for r, p in zip(runs, plans, strict=True) if name in (p.ruleset, "all")]
        taken = [timing for each in own for timing in each[WARM_UP:]]
        updates, choices = zip(*taken, strict=True)
        median, p95, p99 = (percentile(updates, share) for share in (0.5, 0.95, 0.99))
        print(f"{name}: median {median:.0f} ms, 95% {p95:.0f} ms, 99% {p99:.0f} ms;", end=" ")
        print(f"the next choices: 95% {percentile(choices, 0.95):.0f} ms")
    print(f"Load average {os.getloadavg()[0]:.1f};", end=" ")
    print(f"{memory:.0f} MB in {len(family(pid))} processes;", end=" ")
    print(f"the server used {(cpu_seconds(pid) - cpu) / seconds:.0%} of a core")
    if watchers:
        print(
            f"The slow bots sent {sum(each.update.serial for each in watchers)} updates meanwhile"
        )
    return not errors and p95 < MOST_MS and memory < MOST_MB


def workers(store: Store, count: int) -> list[str]:
    """Games between the slowest bots, which play as fast as they can think."""
    found, level = [], SLOW_LEVELS[-1]
    able = [g for g in games.GAMES if all(level in b for b in games.ruleset(g).bots.values())]
    for number in range(count):
        quest = serving.quests(able[number % len(able)])[-1]
        setup = Setup({chair.seat: level for chair in quest.ruleset.chairs})
        found.append(serving.new_game(store, quest, setup, number))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--thinkers", type=int, default=0, help="more tables, of slow bots")
    asked = parser.parse_args()
    if asked.seconds <= WARM_UP or asked.tables < len(games.GAMES):
        parser.error(f"it needs a table for each game, and more than {WARM_UP} seconds")
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        plans = [plan(store, number, asked.seconds) for number in range(asked.tables)]
        thinking, server = workers(store, asked.workers), Server(store.folder)
        try:
            return int(not asyncio.run(run(server, plans, thinking)))
        finally:
            server.kill()


if __name__ == "__main__":
    sys.exit(main())
