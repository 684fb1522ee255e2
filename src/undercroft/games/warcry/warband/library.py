"""The built-in warbands."""

from functools import cache

from undercroft.games.warcry.catalogue import CONTENT
from undercroft.games.warcry.warband.reader import read
from undercroft.games.warcry.warband.schema import Warband


@cache
def built_in() -> dict[str, Warband]:
    files = sorted((CONTENT / "warbands").iterdir(), key=lambda file: file.name)
    return {f.name.removesuffix(".toml"): read(f.read_text(encoding="utf-8")) for f in files}
