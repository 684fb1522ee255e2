"""What ./check does: every step, even after one fails, and then the sum."""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from environment import ROOT, pinned, prepare
from toolchain import Missing, need_axe, need_chromium, typescript

PASSED, FAILED, LEFT_OUT = "passed", "FAILED", "LEFT OUT"
TOOLS = {
    "lint": ["ruff", "check", "."],
    "format": ["ruff", "format", "--check", "."],
    "types": ["mypy"],
    "layers": ["lint-imports", "--no-logo"],
}
STEPS = [*TOOLS, "client", "lowest", "tests"]


@dataclass
class Result:
    step: str
    status: str
    remark: str


def run(step: str, command: list[str]) -> Result:
    began = time.monotonic()
    status = FAILED if subprocess.call(command, cwd=ROOT) else PASSED
    return Result(step, status, f"{time.monotonic() - began:.0f} s")


def carry_out(step: str, python: Path) -> list[Result]:
    print(f"\n== {step}", flush=True)
    if step in TOOLS:
        tool, *arguments = TOOLS[step]
        return [run(step, [str(python.parent / tool), *arguments])]
    if step == "client":
        try:
            return [run(step, [*typescript(), "--project", "tsconfig.json", "--noEmit"])]
        except Missing as missing:
            return [Result("the client's type check", LEFT_OUT, str(missing))]
    if step == "lowest":
        if sys.version_info >= (3, 13):
            why = "they have no builds for so new a Python; set PYTHON to a 3.11 or 3.12"
            return [Result("the lowest versions", LEFT_OUT, why)]
        return [run(step, [str(python), "scripts/lowest.py"])]
    workers = min((os.cpu_count() or 1) + 1, 8)  # one more than the cores, as tests wait on sockets
    pytest = [str(python), "-m", "pytest", "-q", "-n", str(workers), "--dist", "worksteal"]
    try:
        need_chromium(python)
    except Missing as missing:
        rest = run(step, [*pytest, "-m", "not browser", "--ignore", "tests/browser"])
        return [rest, Result("the browser tests", LEFT_OUT, str(missing))]
    try:
        need_axe()
    except Missing as missing:  # its tests skip themselves
        return [run(step, pytest), Result("the accessibility audit", LEFT_OUT, str(missing))]
    return [run(step, pytest)]


def sum_up(results: list[Result], under_ci: bool) -> int:
    """The exit status."""
    print("\n== summary")
    for result in results:
        print(f"{result.status:9} {result.step} ({result.remark})")
    left_out = [result.step for result in results if result.status == LEFT_OUT]
    if left_out:
        consequence = "Under CI that is a failure." if under_ci else "CI will not leave it out."
        print(f"\n{'!' * 78}\nNOT CHECKED: {' and '.join(left_out)}. {consequence}\n{'!' * 78}")
    return int(any(result.status == FAILED for result in results) or (under_ci and bool(left_out)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./check", description="Run the project's checks.")
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"only these: {', '.join(STEPS)}")
    steps = parser.parse_args().steps or STEPS
    if strange := [step for step in steps if step not in STEPS]:
        parser.error(f"no step is called {strange[0]}; the steps are: {', '.join(STEPS)}")
    python = prepare(".venv", pinned("play.txt", "develop.txt"))
    with ThreadPoolExecutor(1) as aside:  # mypy uses one core, so the other steps go on meanwhile
        types = aside.submit(carry_out, "types", python) if "types" in steps else None
        done = {step: carry_out(step, python) for step in steps if step != "types"}
        done |= {"types": types.result()} if types else {}
    results = [result for step in steps for result in done[step]]
    return sum_up(results, os.environ.get("CI", "").lower() not in ("", "0", "false"))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
