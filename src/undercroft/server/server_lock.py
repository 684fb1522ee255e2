"""One server holds a data folder, and leaves its address there for any other that starts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from undercroft.core.files.problems import BadInput
from undercroft.server.data import folder


class Address(Struct):
    origin: str
    host_path: str  # with the host's token, if it is shared


class Held(Exception):
    """By another server."""

    def __init__(self, address: Address | None) -> None:
        self.address = address


class ServerLock:
    """The system frees the lock when the process ends, however it does."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._note = home / "server.json"
        self._lock = FileLock(home / "server.lock")

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Another that starts meanwhile waits, and so finds the address. Raises Held."""
        with ExitStack() as stack:
            try:
                with suppress(BadInput):
                    stack.enter_context(folder.locked(self._home))
                self._lock.acquire(timeout=0)
                self._note.unlink(missing_ok=True)
            except Timeout:
                raise Held(self._address()) from None
            except (OSError, NotImplementedError):
                pass  # where no lock can be made, no server can change anything
            yield

    def announce(self, address: Address) -> None:
        with suppress(BadInput), folder.making(self._home, self._note, 0o600) as file:
            file.write_bytes(msgspec.json.encode(address))

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._note.unlink()
            self._lock.release()

    def _address(self) -> Address | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._note.read_bytes(), type=Address)
        return None
