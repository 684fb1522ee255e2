"""Kill Undercroft as it works, and see that nothing is lost: python -m bench.kills [KILLS]"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from bench.kills import cases, moves
from bench.kills.process import Server
from bench.kills.requests import Trial

SHARES = {
    "moves": 4,
    "creation": 5,
    "endings": 4,
    "imports": 4,
    "imports by command": 3,
    "edits": 3,
    "the bin": 4,
    "migration": 3,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=300)
    parser.add_argument("--phase", action="append", choices=SHARES, help="only these")
    parser.add_argument("--port", type=int, default=0)
    asked = parser.parse_args()
    shares = [phase for phase in asked.phase or SHARES for _ in range(SHARES[phase])]
    rng, total = random.Random(0), Counter[str]()
    with tempfile.TemporaryDirectory() as folder, closing(Server(asked.port)) as server:
        scratch = Path(folder)
        requests = cases.all_in(scratch)
        for phase, kills in Counter(islice(cycle(shares), asked.kills)).items():
            if phase == "moves":
                tally = moves.kill(server, scratch / "moves", kills, rng)
            else:
                own = [case for case in requests if case.phase == phase][:kills]
                trials = [Trial(case, server, scratch / "data") for case in own]
                tally = sum((each.kill(rng) for each in islice(cycle(trials), kills)), Counter())
            total += tally
            _report(phase, tally)
    _report("all", total)
    return int(bool(total["faults"] or not total["cut off"]))


def _report(phase: str, tally: Counter[str]) -> None:
    shown = dict.fromkeys(["kills", "cut off", "faults", *sorted(+tally)])
    print(f"{phase}:", "; ".join(f"{tally[what]} {what}" for what in shown), flush=True)


if __name__ == "__main__":
    sys.exit(main())
