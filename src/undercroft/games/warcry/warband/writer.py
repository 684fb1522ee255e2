"""A warband as TOML."""

from msgspec.structs import replace

from undercroft.core.files.writing import dump, section
from undercroft.games.warcry.warband.schema import Warband


def write(warband: Warband) -> str:
    abilities = (section(("abilities", name), each) for name, each in warband.abilities.items())
    return dump(replace(warband, abilities={})) + "".join(abilities)
