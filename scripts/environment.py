"""A virtual environment in the checkout, made again whenever the pins change."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "requirements"


def pinned(*files: str) -> list[str]:
    """Each as NAME==VERSION."""
    lines = (line for name in files for line in (PINS / name).read_text().splitlines())
    return [line for line in lines if not line.startswith("#")]


def prepare(folder: str, pins: list[str]) -> Path:
    """Its Python. Progress goes to standard error, so that `./run list --json` is only JSON."""
    if sys.version_info < (3, 11):  # noqa: UP036 (on Windows, python.sh has not chosen it)
        sys.exit(f"Undercroft needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = home / "installed"
    wanted = _fingerprint(pins)
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder}; this is needed only once...", file=sys.stderr, flush=True)
    _run(
        [sys.executable, "-m", "venv", "--clear", str(home)],
        f"Could not make a virtual environment in {home}. "
        "On Debian or Ubuntu, install the package python3-venv.",
    )
    pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    pip.append("--no-compile")  # most of what is installed is never imported
    _run(
        [*pip, *pins, "--editable", str(ROOT)],
        "Could not install the packages that Undercroft needs; pip's message is above. "
        "Check the network and the free disk space, then run this again.",
    )
    stamp.write_text(wanted)
    return python


def _fingerprint(pins: list[str]) -> str:
    """An environment does not survive a move of the checkout, or a change of Python."""
    digest = hashlib.sha256(os.fsencode(ROOT) + sys.version.encode())
    digest.update((ROOT / "pyproject.toml").read_bytes() + " ".join(pins).encode())
    return digest.hexdigest()


def _run(command: list[str], advice: str) -> None:
    try:
        failed = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except KeyboardInterrupt:
        sys.exit(130)
    if failed:
        sys.exit(advice)
