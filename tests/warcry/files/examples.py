"""The manual's examples, which the other tests spoil in one way each."""

import re
from pathlib import Path

from undercroft.core.files.problems import BadInput
from undercroft.formats.opening import open_bytes

MANUAL = (Path(__file__).parents[3] / "docs" / "warbands.md").read_text(encoding="utf-8")
ROSTER, WARBAND, MAP = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)

_WEAPON = """{"attacks": 3, "dmg_crit": 4, "dmg_hit": 2, "max_range": 12, "min_range": 3,
"runemark": "ranged", "strength": 5}"""


def _fighter(name, warband, points, marks):
    return f"""{{"_id": "00000000", "name": "{name}", "warband": "{warband}", "subfaction": "",
"grand_alliance": "death", "movement": 6, "toughness": 4, "wounds": 11, "points": {points},
"weapons": [{_WEAPON}], "runemarks": {marks}}}"""


FIGHTERS = "[\n{}\n]".format(
    ",\n".join(
        [
            _fighter("Bog Quéen", "Fen Folk", 200, '["hero", "fly"]'),
            _fighter("Eel-catcher", "Fen Folk", 80, "[]"),
            _fighter("Heron Rider", "Fen Folk", 150, '["mount"]'),
            _fighter("Stray Shade", "death", 60, '["thrall"]'),
        ]
    )
)
FEN_ROSTER = """```
----------
"Wet Feet"
Fen Folk
420pts | 4 fighters | Valid ✓

- Eel-catcher (80pts)
- Bog Quéen (200pts, Hero)
- Eel-catcher (80pts)
- Stray Shade (60pts)
----------
Generated on Warcrier.net
```
"""


def opened(text, *owned):
    return open_bytes(text.encode(), "file", lambda _: owned)


def complaints(text, level="error", *owned):
    try:
        problems = opened(text, *owned).problems
    except BadInput as error:
        problems = [error.problem]
    return "\n".join(f"{p.where}: {p.message}" for p in problems if p.level == level)


def spoilt(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
