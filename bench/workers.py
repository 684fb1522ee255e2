"""What more workers and more games cost a playtest: python -m bench.workers [SCENARIO] [--games N]

It times the whole command, with a report and rows, so it needs an idle machine. Not for Windows.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

LEAST_GAIN = 1.7  # of two workers over one
MOST_MEGABYTES = 200
MOST_GROWTH = 1.1  # of memory, for ten times the games


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process, be it the command or a worker


def cost(scenario: str, games: int, workers: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "undercroft", "playtest", scenario]
        command += [f"--games={games}", f"--workers={workers}"]
        command += [f"--report={folder}/report.html", f"--csv={folder}/games.csv"]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(process.returncode)
    unit = 1 if sys.platform == "darwin" else 1024
    found = Cost(time.perf_counter() - began, usage.ru_maxrss * unit / 1e6)
    print(
        f"{games:,} games on {workers}: {found.seconds:.1f} s, {found.megabytes:.0f} MB", flush=True
    )
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="heroquest/salt-works")
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    few = cost(args.scenario, max(2, args.games // 10), 2)
    one, two = (cost(args.scenario, args.games, workers) for workers in (1, 2))
    gain, growth = one.seconds / two.seconds, two.megabytes / few.megabytes
    print(f"Two workers are {gain:.2f} times as fast as one (the aim is {LEAST_GAIN})")
    print(f"Ten times the games take {growth:.2f} times the memory (at most {MOST_GROWTH})")
    print(f"The largest process takes {two.megabytes:.0f} MB (at most {MOST_MEGABYTES})")
    return int(gain < LEAST_GAIN or growth > MOST_GROWTH or two.megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
