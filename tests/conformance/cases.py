"""What each game brings to the suite. Every game needs a module here, named for it."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from bench import random_packs
from undercroft import games
from undercroft.core.engine.game import Setup


@dataclass(frozen=True)
class Case:
    game: str
    name: str
    scenario: Any
    setup: Setup
    steps: int = 250  # how far into a game a test goes
    disguise: Any = None  # the scenario, changed only in what stays hidden for a good while
    machines: tuple[str, ...] = ()  # seats where a person would change the rules of this case

    @property
    def ruleset(self):
        return games.ruleset(self.game).for_scenario(self.scenario, self.setup)

    @property
    def people(self):
        """The seats that people could hold."""
        seats = [chair.seat for chair in self.ruleset.chairs]
        return [seat for seat in seats if seat in self.setup.seats and seat not in self.machines]

    @property
    def watchers(self):
        """The seats from which things are hidden."""
        module = import_module(f"tests.conformance.{self.game}")
        return [seat for seat in self.setup.seats if seat not in module.ALL_SEEING]

    def __str__(self):
        return f"{self.game}-{self.name}"


def with_random_pack(ruleset, scenario, seed):
    pack = random_packs.random_pack(ruleset, seed)
    return ruleset.with_packs(scenario, [pack], [random_packs.ID])


def translatable():
    modules = {game: import_module(f"tests.conformance.{game}") for game in games.GAMES}
    return [game for game, module in modules.items() if getattr(module, "TRANSLATABLE", False)]


@cache
def all_cases():
    return [c for game in games.GAMES for c in import_module(f"tests.conformance.{game}").cases()]
