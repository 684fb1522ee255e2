"""Where the browser for the tests is."""

import os
import shutil
from pathlib import Path

SETTING = "UNDERCROFT_CHROMIUM"
COMMANDS = (
    "chromium-headless-shell",  # it opens a page in a fraction of the whole browser's time
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
PLACES = (
    "/usr/bin/chromium",
    "/snap/bin/chromium",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find() -> str | None:
    """The setting, then PATH, then the usual places. None means Playwright's own download."""
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen) or chosen
    on_path = (shutil.which(command) for command in COMMANDS)
    installed = (place for place in PLACES if Path(place).is_file())
    return next(filter(None, on_path), None) or next(installed, None)
