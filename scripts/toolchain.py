"""The two tools that pip cannot bring: Chromium and the TypeScript compiler."""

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
    version = (PINS / "typescript.txt").read_text().strip()
    home = ROOT / ".tools" / f"typescript-{version}"
    tsc = home / "node_modules" / "typescript" / "bin" / "tsc"
    if not (shutil.which("node") and (tsc.exists() or shutil.which("npm"))):
        _apt("nodejs", "npm")
    node, npm = shutil.which("node"), shutil.which("npm")
    if node and npm and not tsc.exists():
        home.mkdir(parents=True, exist_ok=True)
        flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        if not _succeeds([npm, "install", "--prefix", str(home), *flags, f"typescript@{version}"]):
            raise Missing(f"npm could not install typescript@{version}")
    if not (node and tsc.exists()):
        raise Missing("tsc needs Node.js and npm; install them")
    return [node, str(tsc)]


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
