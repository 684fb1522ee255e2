"""A warband as TOML."""

from msgspec.structs import replace

from undercroft.core.files.writing import dump, section
from undercroft.games.warcry.warband.schema import VERSION, Warband


def write(warband: Warband) -> str:
    sections = (
        section((heading, key), each)
        for heading in ("abilities", "statuses")
        for key, each in getattr(warband, heading).items()
    )
    return dump(replace(warband, version=VERSION, abilities={}, statuses={})) + "".join(sections)
