"""Who is asking. `gate.access.Access` works it out for every request that it lets through."""

from msgspec import Struct
from starlette.requests import HTTPConnection

HOST = "host"  # the host's id among the people at a table
SCOPE_KEY = "undercroft.caller"


class Caller(Struct, frozen=True):
    person: str  # HOST, a guest's id, or "" for a television or a stranger

    @property
    def is_host(self) -> bool:
        return self.person == HOST


def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope.get(SCOPE_KEY, Caller(""))
    return caller
