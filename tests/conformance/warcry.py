"""Warcry, which hides nothing: every map and warband, and both ways to set up."""

from itertools import cycle

from tests.conformance.cases import Case, with_random_pack
from tests.warcry.battle.setting_up import TRIO
from undercroft.core.engine.game import Setup
from undercroft.games.warcry.ruleset import RULESET

TRANSLATABLE = True
ALL_SEEING = ("red", "blue")
SEATS = dict.fromkeys(ALL_SEEING, "standard")
PLANS = (("assault", "rotten-bridges"), ("escape", "trapped-doors"), ("attrition", "fatigue"))


def cases():
    maps = RULESET.scenarios.built_in()
    first, *others = maps
    # Small warbands go cheaply from the first choice to the last round. A person playing at random
    # soon hands the set-up to the referee, so red is left to the bot.
    answers = {"placing": "players", "victory": "hoard", "twist": "early-reserves"}
    setup = Setup(SEATS, (), answers, forces=TRIO)
    yield Case("warcry", first, maps[first], setup, 130, machines=("red",))
    by_lot = with_random_pack(RULESET, maps[first], 1)
    yield Case("warcry", "random-pack", by_lot, Setup(SEATS, forces=TRIO), 60)
    warbands = list(RULESET.forces.built_in())
    for n, (name, (victory, twist)) in enumerate(zip(others, cycle(PLANS), strict=False)):
        answers = {"placing": "referee", "victory": victory}
        answers |= {"twist": twist} if maps[name].terrain.dungeon else {}
        answers |= {seat: warbands[(n + k) % len(warbands)] for k, seat in enumerate(SEATS)}
        steps = 52 if name == "moated-reliquary" else 24  # its first round has no blow
        setup = Setup(SEATS, ("before_2025",) * (n % 2), answers)
        yield Case("warcry", name, maps[name], setup, steps)
