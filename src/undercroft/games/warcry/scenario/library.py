"""The built-in scenarios."""

from functools import cache

from undercroft.core.ruleset import Cover
from undercroft.games.warcry.catalogue import CONTENT
from undercroft.games.warcry.scenario.reader import read
from undercroft.games.warcry.scenario.schema import Scenario

FIRST = "cinder-cross"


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
