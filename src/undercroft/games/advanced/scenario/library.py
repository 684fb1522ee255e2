"""The built-in scenarios."""

from functools import cache

from undercroft.core.ruleset import Cover
from undercroft.games.advanced.catalogue import CONTENT
from undercroft.games.advanced.scenario.reader import read
from undercroft.games.advanced.scenario.schema import Scenario

FIRST = "gnawed-vault"


@cache
def built_in() -> dict[str, Scenario]:
    """In playing order: each names the next."""
    scenarios, name = {}, FIRST
    while name:
        scenarios[name] = read((CONTENT / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"))
        name = scenarios[name].next
    return scenarios


def cover(scenario: Scenario) -> Cover:
    return Cover(scenario.name, scenario.story, scenario.difficulty, scenario.next)
