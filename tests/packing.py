"""Packs for the tests: each game's own example, and small ones made on the spot."""

import io
import zipfile
from pathlib import Path

from PIL import Image

EXAMPLES = sorted(path.parent for path in Path(__file__).parent.glob("packs/*/pack.toml"))
WADERS = """
[factions.waders]
name = "Waders"
roster = { heron = 1, stilt = 3 }

[fighters.heron]
name = "Heron"
faction = "waders"
points = 200
move = 5
toughness = 4
wounds = 20
runemarks = ["hero"]
art = "pictures/heron.png"
weapons = [{ name = "Beak", range = 1, attacks = 4, strength = 4, damage = [2, 4] }]

[fighters.stilt]
like = "heron"
name = "Stilt"
runemarks = []
art = "spear"
colour = "#3F8F5A"
"""
SHALLOWS = """
version = 1
game = "warcry"
name = "The Shallows"
warband = "fen:waders"
terrain.pits = [[13.5, 2, 16.5, 6]]
"""
STATUS = """
[statuses.damp]
name = "Damp"
abilities.slow = { when = "always", effects = [{ do = "modify", stat = "move", by = -1 }] }
"""


def head(id_="fen", game="warcry", version="1.0", needs=()):
    return (
        f'kind = "pack"\nformat = 1\ngame = "{game}"\nid = "{id_}"\nname = "The {id_.title()}"\n'
        f'version = "{version}"\nneeds = {list(needs)}\n'
    )


def picture(form="PNG", size=(300, 200), colour="teal", mode="RGB", **more):
    Image.new(mode, size, colour).save(file := io.BytesIO(), form, **more)
    return file.getvalue()


def fen(**changes):
    """A Warcry pack's files. A change is a path, with __ for / and _ for a dot; None removes."""
    files = {
        "pack.toml": head(),
        "waders.toml": WADERS,
        "pictures/heron.png": picture(),
        "scenarios/shallows.toml": SHALLOWS,
        "words/de.po": 'msgid "Heron"\nmsgstr "Reiher"\n',
    }
    files |= {name.replace("__", "/").replace("_", "."): each for name, each in changes.items()}
    return {path: each for path, each in files.items() if each is not None}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def zipped(files, top="", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for path, content in files.items():
            archive.writestr(top + path, content)
    return file.getvalue()


def laid_out(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
