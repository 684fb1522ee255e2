"""All that the rest of Undercroft knows of Duel."""

from importlib.resources import files

from undercroft.core.engine.game import RandomBot
from undercroft.core.files import reading, writing
from undercroft.core.files.problems import Problem
from undercroft.core.ruleset import Chair, Cover, Ruleset, Scenarios, Types
from undercroft.core.screen.message import say

from .facts import STATISTICS
from .game import FOES, Duel, Scenario, State, Strike, Struck
from .screen import NAMES, DuelScreen

_HERE = files(__package__)


def _check(scenario: Scenario) -> list[Problem]:
    return [] if scenario.health > 0 else [Problem("error", "health", "it must be 1 or more")]


RULESET = Ruleset(
    id="duel",
    name="Duel",
    noun=say("bout"),
    game=Duel(),
    screen=DuelScreen(),
    types=Types(scenario=Scenario, state=State, action=Strike, order=Strike, event=Struck),
    scenarios=Scenarios(
        built_in=lambda: {"first-bout": Scenario(1, "duel", "The First Bout")},
        read=lambda text: reading.build(reading.versioned(text, 1), Scenario),
        write=writing.dump,
        check=_check,
        cover=lambda scenario: Cover(scenario.name),
        form=lambda scenario: [],
    ),
    chairs=[
        Chair(seat, NAMES[seat], seat, f"duel-{seat}", opposes=seat == "blue") for seat in FOES
    ],
    bots={side: {"standard": RandomBot(), "random": RandomBot()} for side in FOES},
    options=[],
    presets={},
    standing=[],
    round_limit=100,
    invariants=lambda state: [f"{s} is below 0" for s, f in state.fighters.items() if f.health < 0],
    statistics=STATISTICS,
    art=_HERE / "art.svg",
    reference=_HERE / "rules.md",
)
