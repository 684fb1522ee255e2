"""The scripts behind ./run and ./check, short of installing anything."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def check(monkeypatch):
    """./check, in which every command passes but those named in `check.failing`."""
    monkeypatch.syspath_prepend(ROOT / "scripts")
    script = import_module("check")
    monkeypatch.setattr(script, "failing", [], raising=False)
    monkeypatch.setattr(script, "prepare", lambda *_: Path("python"))
    monkeypatch.setattr(script, "need_chromium", lambda python: None)
    monkeypatch.setattr(script, "typescript", lambda: ["tsc"])
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: command[0] in script.failing)
    monkeypatch.setattr(sys, "argv", ["check"])
    return script


@pytest.mark.parametrize("tool", ["ruff", "mypy", "lint-imports", "tsc", "python"])
def test_any_failing_step_fails_the_check_and_the_others_still_run(check, capsys, tool):
    assert check.main() == 0
    check.failing.append(tool)
    assert check.main() == 1
    summary = capsys.readouterr().out.rpartition("== summary\n")[2].splitlines()
    assert [line.split()[1] for line in summary] == check.STEPS


@pytest.mark.parametrize("tool", ["need_chromium", "typescript"])
@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_what_is_left_out_is_said_loudly_and_fails_ci(check, monkeypatch, capsys, tool, ci, status):
    def missing(*_):
        raise check.Missing("install it")

    monkeypatch.setattr(check, tool, missing)
    monkeypatch.setenv("CI", ci)
    assert check.main() == status
    assert "NOT CHECKED" in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_without_a_python_run_says_what_to_install(tmp_path):
    without = os.environ | {"PYTHON": str(tmp_path / "absent")}
    ran = subprocess.run([ROOT / "run", "list"], env=without, capture_output=True, text=True)
    assert ran.returncode == 1
    assert "needs Python 3.11 or newer" in ran.stderr
