"""A scenario as TOML, which the reader turns back into the same scenario."""

import msgspec
import tomli_w
from msgspec.structs import replace

from undercroft.core.files.writing import dump
from undercroft.games.advanced.scenario.schema import Scenario


def write(scenario: Scenario) -> str:
    monsters = {key: replace(monster, id="") for key, monster in scenario.monsters.items()}
    sections = {"monsters": msgspec.to_builtins(monsters), "tables": scenario.tables}
    written = [tomli_w.dumps({name: each}) for name, each in sections.items() if each]
    return "\n".join([dump(replace(scenario, monsters={}, tables={})), *written])
