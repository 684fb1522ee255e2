"""A scenario as TOML."""

from msgspec.structs import replace

from undercroft.core.files.writing import dump, section
from undercroft.games.warcry.scenario.schema import Scenario, Terrain


def write(scenario: Scenario) -> str:
    head = dump(replace(scenario, terrain=Terrain())).removesuffix("terrain = {  }\n")
    return head + section(("terrain",), scenario.terrain)
