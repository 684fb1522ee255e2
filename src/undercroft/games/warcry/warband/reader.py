"""A warband from its TOML. Whether it is legal is for the checker to say."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.text import slug
from undercroft.games.warcry.warband.schema import VERSION, Warband


@lru_cache(maxsize=256)
def read(text: str) -> Warband:
    return build(reading.versioned(text, VERSION))


def build(table: dict[str, Any]) -> Warband:
    """With every runemark spelt as the rules spell it."""
    warband = reading.build(table, Warband)
    return replace(
        warband,
        fighters=tuple(
            replace(each, runemarks=_marks(each.runemarks), art=slug(each.art))
            for each in warband.fighters
        ),
        abilities={
            name: replace(
                each,
                runemarks=_marks(each.runemarks),
                any_of=_marks(each.any_of),
                none_of=_marks(each.none_of),
            )
            for name, each in warband.abilities.items()
        },
    )


def _marks(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(slug, words))))
