"""Runs tests/lowest.py with the lowest version of each library that pyproject.toml allows."""

import subprocess
import sys
import tomllib

from environment import ROOT, pinned, prepare
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_TEST_TOOLS = ("httpx", "hypothesis", "pytest")


def lowest() -> dict[str, str]:
    """By name: the dependencies, the extras and what builds the wheel."""
    file = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    extras = file["project"]["optional-dependencies"].values()
    found: dict[str, str] = {}
    for group in (file["project"]["dependencies"], *extras, file["build-system"]["requires"]):
        for wanted in map(Requirement, group):
            bounds = [each.version for each in wanted.specifier if each.operator == ">="]
            if not bounds:
                sys.exit(f"pyproject.toml: {wanted} needs a lower bound, written with >=")
            found[canonicalize_name(wanted.name)] = bounds[0]
    return found


if __name__ == "__main__":
    # What those need in turn is left to pip, as it is for somebody who has them already.
    tools = [pin for pin in pinned("develop.txt") if Requirement(pin).name in _TEST_TOOLS]
    python = prepare(".venv-lowest", [*map("==".join, lowest().items()), *tools])
    sys.exit(subprocess.call([python, "-m", "pytest", "-q", "tests/lowest.py"], cwd=ROOT))
