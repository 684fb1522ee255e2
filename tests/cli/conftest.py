import json
import sys
from typing import NamedTuple

import pytest

from undercroft.cli import main

QUEST = """
version = 1
game = "heroquest"
name = "The Cellar"
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }, { a = [1, 3], b = [1, 4], secret = true }]
monsters = [{ kind = "goblin", at = [7, 2] }]
goals = [{ kind = "clear" }]
"""
SCENARIO = """
version = 1
game = "advanced"
name = "The Burrow"
levels = 1
tables.room-type.1-12 = "quest"
"""
HEROSCRIBE = """<?xml version="1.0"?>
<quest name="The Attic" version="1.0" width="1" height="1">
<board>
<object id="Stairway" left="2" top="2"/>
<object id="Goblin" left="4" top="3"/>
<object id="Gramophone" left="5" top="2"/>
</board>
</quest>
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with sound files, one with a warning, and some that cannot be played."""
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "cellar.toml": QUEST,
        "burrow.toml": SCENARIO,
        "gappy.toml": SCENARIO.replace("1-12", "1-11"),
        "attic.xml": HEROSCRIBE,
        "astray.toml": QUEST.replace("[7, 2]", "[70, 2]"),
        "broken.xml": HEROSCRIBE.replace("</board>", ""),
    }.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def undercroft(folder, monkeypatch, capsys):
    """Runs the command in this process."""
    monkeypatch.delenv("UNDERCROFT_TRACEBACK", raising=False)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder / "default")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer puts in its own

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["undercroft", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return run
