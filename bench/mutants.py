"""Try a random sample of cosmic-ray's changes to the rules: python -m bench.mutants --seed N

Each change is tried on those tests in its game's own folder that reach the changed statement,
quickest first. It is caught if one fails or never ends. Needs bench/mutants.txt, and a
system that can fork.
"""

import argparse
import ast
import difflib
import random
import sys
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.operator import Operator
from cosmic_ray.operators.provider import OperatorProvider

from bench import trials

GAMES = ("heroquest", "advanced", "warcry")
ON_IMPORT = ""  # coverage's name for what runs outside any test
BATCH = 30  # most changes fall to the first few tests, so the others are not even imported


class Mutant(NamedTuple):
    game: str
    path: Path
    line: int
    operator: Operator
    occurrence: int


class Survey(trials.Trial):
    """Which tests reach each line of the rules, and how long each takes."""

    seconds = 3600.0

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.costs: dict[str, float] = {}
        self.reach: dict[str, dict[int, list[str]]] = {}

    def pytest_sessionstart(self) -> None:
        self.tracer = coverage.Coverage(data_file=None, include=f"{self.folder}/*")
        self.tracer.start()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        # A test reaches a cached function even if an earlier test has worked out its answer.
        for module in [each for name, each in sys.modules.items() if ".rules." in name]:
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()
        self.tracer.switch_context(item.nodeid)
        began = time.process_time()
        result = yield
        self.costs[item.nodeid] = time.process_time() - began
        return result

    def pytest_sessionfinish(self) -> None:
        self.tracer.stop()
        data = self.tracer.get_data()
        self.reach = {path: data.contexts_by_lineno(path) for path in data.measured_files()}
        del self.tracer

    def reaching(self, mutant: Mutant) -> list[str]:
        """Quickest first. Any test may depend on a constant."""
        nodes = ast.walk(ast.parse(mutant.path.read_bytes()))
        spans = (_lines(node) for node in nodes if isinstance(node, ast.stmt))
        lines = min((span for span in spans if mutant.line in span), key=len)
        reach = self.reach.get(str(mutant.path), {})
        tests = {test for line in lines for test in reach.get(line, ())}
        chosen = [test for test in self.costs if test in tests or tests == {ON_IMPORT}]
        return sorted(chosen, key=self.costs.__getitem__)


class Chosen(trials.Trial):
    """These tests, in this order."""

    def __init__(self, tests: list[str], seconds: float) -> None:
        super().__init__()
        self.tests, self.seconds = tests, seconds

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests if test in found]


def _lines(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def _is_annotation(node) -> bool:
    while parent := node.parent:
        if parent.type in ("tfpdef", "annassign", "funcdef"):
            mark = "->" if parent.type == "funcdef" else ":"
            if node.get_previous_sibling() == mark:
                return True
        node = parent
    return False


def places(copy: Path) -> Iterator[list[Mutant]]:
    """For each operator, number or condition in the rules, the changes that can be made to it."""
    provider = OperatorProvider()
    operators = [provider[name]() for name in provider if not provider[name].arguments()]
    for game in GAMES:
        for path in sorted((copy / trials.GAMES / game / "rules").rglob("*.py")):
            nodes = [*ast_nodes(get_ast(path.read_text(encoding="utf-8")))]
            found = defaultdict(list)
            for operator in operators:
                spots = ((node, at) for node in nodes for at in operator.mutation_positions(node))
                for occurrence, (node, at) in enumerate(spots):
                    if not _is_annotation(node):
                        found[at].append(Mutant(game, path, at[0][0], operator, occurrence))
            yield from found.values()


def sample(copy: Path, seed: int, size: int) -> Iterator[tuple[Mutant, str]]:
    """With the changed source. The place is drawn first: each `+` or `|` has eleven changes, most
    of which crash at once, and they would crowd out the rest."""
    lots, every = random.Random(seed), list(places(copy))
    lots.shuffle(every)
    for changes in every:
        mutant = lots.choice(changes)
        source = mutant.path.read_text(encoding="utf-8")
        text = mutate_code(source, mutant.operator, mutant.occurrence)
        try:
            with warnings.catch_warnings(action="error"):  # as of `kind is "pit"`
                compile(text, mutant.path, "exec")
        except SyntaxError:
            continue
        yield mutant, text
        if not (size := size - 1):
            return


def attempt(copy: Path, survey: Survey, mutant: Mutant, text: str) -> str:
    """The test that caught it; nothing if none did."""
    tests = survey.reaching(mutant)
    with trials.changed(mutant.path, text):
        for batch in filter(None, (tests[:BATCH], tests[BATCH:])):
            seconds = 10 + 3 * sum(survey.costs[test] for test in batch)
            trial = trials.run(copy, Chosen(batch, seconds), trials.files_of(batch))
            if faults := trial.failed + trial.crashed:
                return faults[0]
    return ""


def described(copy: Path, mutant: Mutant, text: str) -> str:
    old = mutant.path.read_text(encoding="utf-8").splitlines()
    _, _, _, *lines = difflib.unified_diff(old, text.splitlines(), n=0)
    shown = (f"{line[0]} {line[1:].strip()}" for line in lines if line[1:].strip())
    return "\n  ".join([f"{mutant.path.relative_to(copy / trials.GAMES)}:{mutant.line}", *shown])


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.mutants", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--verbose", action="store_true", help="also list those that are caught")
    given = parser.parse_args()
    with trials.scratch_copy() as copy:
        drawn = list(sample(copy, given.seed, given.size))
        sizes = Counter(mutant.game for mutant, _ in drawn)
        caught: Counter[str] = Counter()
        for game in sorted(sizes):
            rules = copy / trials.GAMES / game / "rules"
            survey = trials.run_unchanged(copy, Survey(rules), [f"tests/{game}"])
            for mutant, text in drawn:
                if mutant.game == game:
                    catcher = attempt(copy, survey, mutant, text)
                    caught[game] += bool(catcher)
                    if given.verbose or not catcher:
                        verdict = f"Caught by {catcher}" if catcher else "Survived"
                        print(f"{verdict}: {described(copy, mutant, text)}", flush=True)
    for game, size in sorted(sizes.items()):
        print(f"{game}: {caught[game]} of {size} caught")
    print(f"Seed {given.seed}: {caught.total()} of {sizes.total()} caught")


if __name__ == "__main__":
    main()
