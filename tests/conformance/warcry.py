"""Warcry, which hides nothing: every map and warband, and both ways to set up."""

from itertools import cycle

from tests.conformance.cases import Case
from undercroft.core.game import Setup
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.warband import library

ALL_SEEING = ("red", "blue")
SEATS = dict.fromkeys(ALL_SEEING, "standard")
# Who sets up, the victory, the twist, and how many steps reach well into the fight.
PLANS = (
    ("referee", "hoard", "early-reserves", 30),
    ("players", "assault", "rotten-bridges", 60),
    ("referee", "escape", "trapped-doors", 24),
    ("referee", "hold", "fatigue", 24),
    ("referee", "attrition", "drawn", 24),
)


def cases():
    maps, warbands = RULESET.scenarios.built_in(), list(library.built_in())
    for n, (name, plan) in enumerate(zip(maps, cycle(PLANS), strict=False)):
        placing, victory, twist, steps = plan
        answers = {"placing": placing, "victory": victory}
        answers |= {"twist": twist} if maps[name].terrain.dungeon else {}
        answers |= {seat: warbands[(n + k) % len(warbands)] for k, seat in enumerate(SEATS)}
        yield Case(
            "warcry", name, maps[name], Setup(SEATS, ("before_2025",) * (n % 2), answers), steps
        )
