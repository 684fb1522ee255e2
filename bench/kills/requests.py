"""Kill a request as it writes, and hold the folder against one in which it ran its course."""

import random
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

from httpx import TransportError
from websockets.exceptions import ConnectionClosed

from bench.kills import holdings
from bench.kills.cases import Case, Request
from bench.kills.process import Server

DELAYS = -4.5, -1.7  # as powers of ten, in seconds: from within one write to well after it


class Trial:
    def __init__(self, case: Case, server: Server, data: Path) -> None:
        """First with no kill, to learn what it does and how many writes that takes."""
        self.case, self._server, self._data = case, server, data
        request = self._prepare()
        self._before = self._held() if case.prepare else Counter()
        server.trigger.set(0)
        request()
        self._writes, self._after = server.trigger.counted, self._held()
        server.kill()
        if case.prepare:
            change = holdings.totals(self._after)
            change.subtract(holdings.totals(self._before))
            assert change == Counter(case.change), f"{case.name}: it changed {change}"
            assert self._after != self._before, f"{case.name}: it changed nothing"
        else:
            self._before = self._after

    def kill(self, rng: random.Random) -> Counter[str]:
        server, before, after = self._server, self._before, self._after
        request, is_acknowledged = self._prepare(), False
        server.trigger.set(rng.randint(1, self._writes), 10 ** rng.uniform(*DELAYS))
        with suppress(TransportError, ConnectionError, ConnectionClosed):
            request()
            is_acknowledged = True
        server.kill()
        server.trigger.set(0)
        server.start(self._data)
        debris, found = holdings.debris(self._data), self._held()
        if self.case.prepare:
            request()
        repeated = self._held()
        server.kill()
        is_partial = found not in (before, after)
        faults = {
            "lost": (after if is_acknowledged else before & after) - found,
            "half done": is_partial and self.case.is_one_step and (found - before, after - found),
            "lost on repeating": after - repeated,
            "doubled on repeating": repeated - after,
            "debris": debris,
        }
        for fault, what in faults.items():
            if what:
                print(f"{self.case.phase}, {self.case.name}: {fault}: {what}", flush=True)
        tally = Counter(fault for fault, what in faults.items() if what)
        tally.update({"kills": 1, "faults": bool(tally), "cut off": not is_acknowledged})
        if self.case.prepare and not is_acknowledged:
            tally["partly saved" if is_partial else "saved" if found == after else "unsaved"] += 1
        return tally

    def _prepare(self) -> Request:
        server, data = self._server, self._data
        shutil.rmtree(data, ignore_errors=True)
        shutil.copytree(self.case.folder, data)
        if not self.case.prepare:
            return lambda: (server.start(data), server.site.get("/").raise_for_status())
        server.start(data)
        return self.case.prepare(server)

    def _held(self) -> Counter[tuple]:
        return holdings.of(self._server.site, self._data)
