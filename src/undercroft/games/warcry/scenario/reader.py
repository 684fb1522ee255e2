"""A scenario from its TOML. Whether it can be played is for the checker to say."""

from undercroft.core import reading
from undercroft.games.warcry.scenario.schema import VERSION, Scenario


def read(text: str) -> Scenario:
    table = reading.parse(text)
    reading.expect_version(table, VERSION)
    return reading.build(table, Scenario)
