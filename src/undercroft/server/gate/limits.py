"""How much the server takes on. docs/hosting.md states these figures."""

import time
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    tables: int = 64  # games open at once
    connections: int = 1_000  # of every kind
    silence: float = 10  # seconds for which a new one may say nothing
    sockets: int = 400
    sockets_at_table: int = 32
    sockets_of_guest: int = 8  # at one table; its televisions count as one guest
    guests: int = 24  # of one game
    backlog: int = 500  # messages that a socket has not taken
    rate: float = 100  # messages a second on a socket, and requests from a guest's address
    burst: int = 1_000


LIMITS = Limits()


class Allowance:
    """A bucket that refills at the limits' rate."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._left, self._then = float(limits.burst), time.monotonic()

    def spend(self) -> bool:
        now, limits = time.monotonic(), self._limits
        self._left = min(limits.burst, self._left + (now - self._then) * limits.rate)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
