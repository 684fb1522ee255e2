"""A scenario from its TOML. Whether it can be played is for the checker to say."""

from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.text import slug
from undercroft.games.warcry.scenario.schema import VERSION, Scenario


def read(text: str) -> Scenario:
    scenario = reading.build(reading.versioned(text, VERSION), Scenario)
    return replace(scenario, next=slug(scenario.next), warband=slug(scenario.warband))
