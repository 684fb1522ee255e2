"""A warband from its TOML."""

from undercroft.core import reading
from undercroft.games.warcry.warband.schema import VERSION, Warband


def read(text: str) -> Warband:
    table = reading.parse(text)
    reading.expect_version(table, VERSION)
    return reading.build(table, Warband)
