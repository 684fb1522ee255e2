"""Private: where the public names of `undercroft` are made."""

from undercroft.api.playing import Game, Turn
from undercroft.api.scenario import Results, Scenario, generate, load, scenarios
from undercroft.api.sights import Action, Figure
from undercroft.core.files.problems import BadInput

__all__ = [
    "Action", "BadInput", "Figure", "Game", "Results", "Scenario", "Turn",
    "generate", "load", "scenarios",
]  # fmt: skip
