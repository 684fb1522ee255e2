"""Break rules on purpose, one at a time: python -m bench.breakages [GAME | RULE]...

Each game's file here lists, by rule and then by source file, the old text and the new. A breakage
is made in a scratch copy, and is caught only if a test marked with its rule's id then fails.
Needs a system that can fork.
"""

import argparse
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pytest

from bench import trials

HERE = Path(__file__).parent


class Breakage(NamedTuple):
    game: str
    rule: str
    file: str  # from the game's package
    old: str
    new: str


class Marked(trials.Trial):
    """Only the tests of some rules."""

    def __init__(self, rules: set[str]) -> None:
        super().__init__()
        self.rules = rules
        self.tests: dict[str, list[str]] = {rule: [] for rule in rules}

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        kept = []
        for item in items:
            claimed = self.rules & {i for mark in item.iter_markers("rule") for i in mark.args}
            kept += [item] if claimed else []
            for rule in claimed:
                self.tests[rule].append(item.nodeid)
        items[:] = kept


def listed() -> Iterator[Breakage]:
    for path in sorted(HERE.glob("*.toml")):
        for rule, files in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for file, changes in files.items():
                yield from (Breakage(path.stem, rule, file, old, new) for old, new in changes)


def attempt(copy: Path, breakage: Breakage, tests: list[str]) -> str:
    """Why it was not caught; nothing if it was."""
    path = copy / trials.GAMES / breakage.game / breakage.file
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    if (count := text.count(breakage.old)) != 1:
        return f"its old text is there {count} times"
    if not tests:
        return "no test has its id"
    with trials.changed(path, text.replace(breakage.old, breakage.new)):
        trial = trials.run(copy, Marked({breakage.rule}), trials.files_of(tests))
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
    """The exit status."""
    files = marked_files(copy, {each.game for each in breakages})
    unbroken = trials.run_unchanged(copy, Marked({each.rule for each in breakages}), files)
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


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.breakages", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME|RULE", help="all of them if none")
    names, every = set(parser.parse_args().names), list(listed())
    if unknown := names - {name for each in every for name in (each.game, each.rule)}:
        parser.error(f"no breakage is listed for {', '.join(sorted(unknown))}")
    chosen = [each for each in every if not names or names & {each.game, each.rule}]
    with trials.scratch_copy() as copy:
        return try_all(copy, chosen)


if __name__ == "__main__":
    sys.exit(main())
