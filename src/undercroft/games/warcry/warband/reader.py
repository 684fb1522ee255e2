"""A warband from its TOML. Whether it is legal is for the checker to say."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.references import renamed
from undercroft.core.files import reading
from undercroft.core.files.text import slug
from undercroft.games.warcry.version1 import warbands as version1
from undercroft.games.warcry.warband.schema import VERSION, Warband


@lru_cache(maxsize=256)
def read(text: str) -> Warband:
    return build(reading.versioned(text, VERSION))


def build(table: dict[str, Any]) -> Warband:
    """With every id and picture spelt as the rules spell them."""
    warband = version1.built(table) if version1.is_one(table) else reading.build(table, Warband)
    return replace(
        warband,
        fighters=tuple(replace(each, art=slug(each.art)) for each in warband.fighters),
        abilities={
            key: renamed(each, lambda id_, *_: slug(id_)) for key, each in warband.abilities.items()
        },
    )
