"""The real `serve` or command line, in a process that can be killed while it writes.

Each is forked from one that has imported everything and opened no data, so a start takes no time.
"""

import multiprocessing
import os
import signal
import sqlite3
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.server.house import Device
from undercroft import cli
from undercroft.server import app, serve

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["bench.kills.preloaded"])


class Trigger:
    """Counts a process's writes, and has it killed a moment after one of them begins."""

    def __init__(self) -> None:
        self._left, self._delay = _forks.RawValue("i", 0), _forks.RawValue("d", 0)

    def set(self, write: int, delay: float = 0) -> None:
        """With 0 it only counts."""
        self._left.value, self._delay.value = write, delay

    @property
    def counted(self) -> int:
        return -self._left.value

    def watch(self, data: Path) -> None:
        def on_file(event: str, details: tuple) -> None:
            is_made = event == "open" and details[2] & os.O_CREAT
            if (is_made or event in ("os.rename", "os.remove")) and str(data) in str(details[0]):
                self._count()

        def connect(address: str, *, plain=sqlite3.connect, **options) -> sqlite3.Connection:
            sql = plain(address, **options)
            if address != ":memory:":
                sql.set_trace_callback(lambda text: text == "BEGIN IMMEDIATE" and self._count())
            return sql

        sys.addaudithook(on_file)
        sqlite3.connect = connect

    def _count(self) -> None:
        self._left.value -= 1
        if not self._left.value:  # SIGALRM has no handler, so it ends the process as SIGKILL does
            signal.setitimer(signal.ITIMER_REAL, self._delay.value)


def _serve(data: Path, port: int, trigger: Trigger, line) -> None:
    os.dup2(line.fileno(), 1)
    trigger.watch(data)
    serve.create_app = partial(app.create_app, seeds=lambda: 1)
    serve.serve("127.0.0.1", port, data, open_browser=False)


def _command(data: Path, words: tuple[str, ...], trigger: Trigger) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    trigger.watch(data)
    sys.argv = ["undercroft", *words, "--data", str(data)]
    cli.main()


class Server:
    """With the host's browser, which outlasts it."""

    def __init__(self, port: int) -> None:
        self.port, self.trigger, self.address = port, Trigger(), "http://127.0.0.1"
        self.devices, self.sockets, self._running = [], ExitStack(), ExitStack()
        browser = Device(self)
        self.site, self.sit = browser.site, browser.sit

    def start(self, data: Path) -> None:
        self.data, (hearing, line) = data, _forks.Pipe(duplex=False)
        process = _forks.Process(target=_serve, args=(data, self.port, self.trigger, line))
        with line:
            process.start()
        said = self._running.enter_context(hearing)
        self._running.callback(process.join)
        self._running.callback(process.kill)
        if not (words := os.read(said.fileno(), 1000).decode()):
            raise ConnectionError("it died as it started")
        assert "running already" not in words, "a dead server still holds the folder"
        self.site.base_url = self.address = words.split()[3].rstrip("/")

    def command(self, *words: str) -> None:
        """Beside the server."""
        process = _forks.Process(target=_command, args=(self.data, words, self.trigger))
        process.start()
        process.join()
        if process.exitcode == -signal.SIGALRM:
            raise ConnectionError("it was killed")
        assert process.exitcode == 0, f"{words} failed"

    def kill(self) -> None:
        self._running.close()
        self.sockets.close()

    close = kill
