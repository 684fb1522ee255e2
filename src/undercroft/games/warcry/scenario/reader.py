"""A scenario from its TOML. Whether it can be played is for the checker to say."""

from msgspec.structs import replace

from undercroft.core import reading
from undercroft.core.text import slug
from undercroft.games.warcry.scenario.schema import VERSION, Scenario


def read(text: str) -> Scenario:
    table = reading.parse(text)
    reading.expect_version(table, VERSION)
    scenario = reading.build(table, Scenario)
    return replace(scenario, next=slug(scenario.next), warband=slug(scenario.warband))
