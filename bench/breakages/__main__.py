"""Break rules on purpose, one at a time: python -m bench.breakages [GAME | RULE]...

Each game's file here lists, by rule and then by source file, the old text and the new. A breakage
is made in a scratch copy, and is caught only if a test marked with its rule's id then fails.
Needs a system that can fork.
"""

import argparse
import contextlib
import gc
import importlib
import multiprocessing
import os
import shutil
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import pytest

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
LIBRARIES = ("hypothesis", "icepool", "jinja2", "msgspec", "numpy", "shapely", "tomli_w")
MOST_SECONDS = 600
# What a mistyped breakage raises, whatever the test asserts.
CRASHES = (NameError, ImportError, SyntaxError)


class Breakage(NamedTuple):
    game: str
    rule: str
    file: str  # from the game's package
    old: str
    new: str


class Trial:
    """A pytest plugin that runs only the tests of some rules, and notes what comes of them."""

    def __init__(self, rules: set[str]) -> None:
        self.rules = rules
        self.tests: dict[str, list[str]] = {rule: [] for rule in rules}
        self.failed: list[str] = []
        self.crashed: list[str] = []

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        kept = []
        for item in items:
            claimed = self.rules & {i for mark in item.iter_markers("rule") for i in mark.args}
            kept += [item] if claimed else []
            for rule in claimed:
                self.tests[rule].append(item.nodeid)
        items[:] = kept

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[None]) -> None:
        assert call.excinfo
        is_fair = call.when == "call" and not call.excinfo.errisinstance(CRASHES)
        (self.failed if is_fair else self.crashed).append(f"{node.nodeid}: {call.excinfo.typename}")


def listed() -> Iterator[Breakage]:
    for path in sorted(HERE.glob("*.toml")):
        for rule, files in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for file, changes in files.items():
                yield from (Breakage(path.stem, rule, file, old, new) for old, new in changes)


def _run_tests(copy: Path, rules: set[str], files: list[str], answer: Connection) -> None:
    gc.disable()
    os.chdir(copy)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path.insert(0, str(copy / "src"))
    trial = Trial(rules)
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        pytest.main(["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *files], [trial])
    answer.send(trial)


def run_tests(copy: Path, rules: set[str], files: list[str]) -> Trial:
    """In a fork, which has the libraries loaded already and reads the game afresh."""
    answer, sender = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=_run_tests, args=(copy, rules, files, sender))
    child.start()
    sender.close()
    trial = Trial(rules)
    trial.crashed.append("the tests never finished")
    with contextlib.suppress(EOFError):
        trial = answer.recv() if answer.poll(MOST_SECONDS) else trial
    child.kill()
    child.join()
    return trial


def attempt(copy: Path, breakage: Breakage, tests: list[str]) -> str:
    """Why it was not caught; nothing if it was."""
    path = copy / "src/undercroft/games" / breakage.game / breakage.file
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    if (count := text.count(breakage.old)) != 1:
        return f"its old text is there {count} times"
    if not tests:
        return "no test has its id"
    # Bytecode is known by its source's time, so this passes over it now and keeps it for later.
    written = path.stat().st_mtime
    path.write_text(text.replace(breakage.old, breakage.new), encoding="utf-8")
    os.utime(path, (0, 0))
    trial = run_tests(copy, {breakage.rule}, sorted({test.split("::")[0] for test in tests}))
    path.write_text(text, encoding="utf-8")
    os.utime(path, (written, written))
    if trial.crashed:
        return f"it only crashed ({trial.crashed[0]})"
    return "" if trial.failed else "it survived"


def marked_files(copy: Path, games: set[str]) -> list[str]:
    """Any with a rule's mark, but for the other games' own."""
    others = {path.stem for path in HERE.glob("*.toml")} - games
    return [
        str(path.relative_to(copy))
        for path in sorted(copy.glob("tests/**/test_*.py"))
        if others.isdisjoint(path.relative_to(copy).parts) and b"mark.rule" in path.read_bytes()
    ]


def try_all(copy: Path, breakages: list[Breakage]) -> int:
    for library in LIBRARIES:
        importlib.import_module(library)
    sys.dont_write_bytecode = False
    files = marked_files(copy, {each.game for each in breakages})
    unbroken = run_tests(copy, {each.rule for each in breakages}, files)
    if faults := unbroken.failed + unbroken.crashed:
        sys.exit(f"With nothing broken, {faults[0]}")
    sys.dont_write_bytecode = True
    caught: Counter[str] = Counter()
    for each in breakages:
        if fault := attempt(copy, each, unbroken.tests[each.rule]):
            print(f"{each.rule}, {each.file}: {fault}: {each.old!r} -> {each.new!r}", flush=True)
        else:
            caught[each.game] += 1
    for game, count in Counter(each.game for each in breakages).items():
        rules = {each.rule for each in breakages if each.game == game}
        print(f"{game}: {caught[game]} of {count} breakages caught, in {len(rules)} rules")
    return int(caught.total() < len(breakages))


def check(breakages: list[Breakage]) -> int:
    """The exit status."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("src", "tests", "docs"):
            unwanted = shutil.ignore_patterns("__pycache__")
            shutil.copytree(CHECKOUT / part, copy / part, ignore=unwanted)
        shutil.copy(CHECKOUT / "pyproject.toml", copy)
        return try_all(copy, breakages)


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.breakages", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME|RULE", help="all of them if none")
    names, every = set(parser.parse_args().names), list(listed())
    if unknown := names - {name for each in every for name in (each.game, each.rule)}:
        parser.error(f"no breakage is listed for {', '.join(sorted(unknown))}")
    return check([each for each in every if not names or names & {each.game, each.rule}])


if __name__ == "__main__":
    sys.exit(main())
