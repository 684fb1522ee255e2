"""Run tests against a changed copy of the source. Needs a system that can fork."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TypeVar

import pytest

CHECKOUT = Path(__file__).parents[1]
GAMES = Path("src/undercroft/games")
LIBRARIES = ("hypothesis", "icepool", "jinja2", "msgspec", "numpy", "shapely", "tomli_w")
OPTIONS = ("-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider")
MOST_BYTES = 2 << 30  # a changed shift or power may ask for all the memory that there is
# What a mistyped change raises, whatever the test asserts.
CRASHES = (NameError, ImportError, SyntaxError)


class Trial:
    """A pytest plugin that notes what comes of the tests. A subclass chooses them."""

    seconds = 600.0  # of CPU time, for them all

    def __init__(self) -> None:
        self.failed: list[str] = []
        self.crashed: list[str] = []

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[None]) -> None:
        assert call.excinfo
        is_fair = call.when == "call" and not call.excinfo.errisinstance(CRASHES)
        (self.failed if is_fair else self.crashed).append(f"{node.nodeid}: {call.excinfo.typename}")


T = TypeVar("T", bound=Trial)


@contextlib.contextmanager
def scratch_copy() -> Iterator[Path]:
    for library in LIBRARIES:
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        for part in ("src", "tests", "docs"):
            unwanted = shutil.ignore_patterns("__pycache__")
            shutil.copytree(CHECKOUT / part, copy / part, ignore=unwanted)
        shutil.copy(CHECKOUT / "pyproject.toml", copy)
        yield copy


@contextlib.contextmanager
def changed(path: Path, text: str) -> Iterator[None]:
    # Bytecode is known by its source's time, so this passes over it now and keeps it for later.
    original, written = path.read_bytes(), path.stat().st_mtime
    path.write_text(text, encoding="utf-8")
    os.utime(path, (0, 0))
    try:
        yield
    finally:
        path.write_bytes(original)
        os.utime(path, (written, written))


def _run(copy: Path, trial: Trial, files: Iterable[str], answer: Connection) -> None:
    signal.setitimer(signal.ITIMER_PROF, trial.seconds)  # which ends this process
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    gc.disable()
    os.chdir(copy)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path.insert(0, str(copy / "src"))
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        status = pytest.main([*OPTIONS, *files], [trial])
    if status == pytest.ExitCode.USAGE_ERROR:  # as when a conftest.py cannot be imported
        trial.crashed.append("the tests could not start")
    answer.send(trial)


def run(copy: Path, trial: T, files: Iterable[str]) -> T:
    """In a fork, which has the libraries loaded already and reads the game afresh."""
    answer, sender = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=_run, args=(copy, trial, files, sender))
    child.start()
    sender.close()
    try:
        trial = answer.recv()
    except EOFError:
        trial.crashed.append("the tests never finished")
    child.kill()
    child.join()
    return trial


def run_unchanged(copy: Path, trial: T, files: Iterable[str]) -> T:
    """The tests must pass. This also writes the bytecode that later runs read."""
    sys.dont_write_bytecode = False
    trial = run(copy, trial, files)
    sys.dont_write_bytecode = True
    if faults := trial.failed + trial.crashed:
        sys.exit(f"With nothing broken, {faults[0]}")
    return trial


def files_of(tests: Iterable[str]) -> list[str]:
    return sorted({test.split("::")[0] for test in tests})
