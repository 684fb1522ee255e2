"""The tools that pip cannot bring: Chromium, the TypeScript compiler and axe-core."""

import os
import shutil
import subprocess
from pathlib import Path

from environment import PINS, ROOT

_LAUNCH = """
from playwright.sync_api import sync_playwright
from tests.chromium import find
with sync_playwright() as playwright:
    playwright.chromium.launch(executable_path=find()).close()
"""


class Missing(Exception):
    """A tool cannot be had here; the message says how to get it."""


def need_chromium(python: Path) -> None:
    def starts() -> bool:
        return _succeeds([str(python), "-c", _LAUNCH], quiet=True)

    if starts():
        return
    if chosen := os.environ.get("UNDERCROFT_CHROMIUM"):
        raise Missing(f"UNDERCROFT_CHROMIUM is {chosen}, which does not start")
    # apt comes first because it also brings the system libraries that any Chromium needs.
    if any(_apt(name) and starts() for name in ("chromium-headless-shell", "chromium")):
        return
    download = [str(python), "-m", "playwright", "install", "--only-shell", "chromium"]
    if not (_succeeds(download) and starts()):
        raise Missing("no Chromium would start; install it, or set UNDERCROFT_CHROMIUM to its path")


def typescript() -> list[str]:
    """The command that runs tsc."""
    tsc = _from_npm("typescript") / "bin" / "tsc"
    if not shutil.which("node"):
        _apt("nodejs")
    if not (node := shutil.which("node")):
        raise Missing("tsc needs Node.js; install it")
    return [node, str(tsc)]


def need_axe() -> None:
    """It is left where tests/browser/axe.py looks for it."""
    _from_npm("axe-core")


def _from_npm(name: str) -> Path:
    """The package's folder, at the version that requirements/ pins."""
    version = (PINS / f"{name}.txt").read_text().strip()
    home = ROOT / ".tools" / f"{name}-{version}"
    package = home / "node_modules" / name
    if (package / "package.json").exists():
        return package
    if not shutil.which("npm"):
        _apt("nodejs", "npm")
    if not (npm := shutil.which("npm")):
        raise Missing(f"{name} needs Node.js and npm; install them")
    home.mkdir(parents=True, exist_ok=True)
    flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
    if not _succeeds([npm, "install", "--prefix", str(home), *flags, f"{name}@{version}"]):
        raise Missing(f"npm could not install {name}@{version}")
    return package


def _apt(*packages: str) -> bool:
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    _succeeds(["apt-get", "update", "-qq"])
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    return _succeeds(["env", "DEBIAN_FRONTEND=noninteractive", *install])


def _succeeds(command: list[str], quiet: bool = False) -> bool:
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=quiet, timeout=900
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0
