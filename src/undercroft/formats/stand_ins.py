"""A pack's monster may claim an icon, and so take its stand-in's place in every imported quest.

A quest is stored with its stand-ins, and the claims are met each time that it is opened. The icons'
tables are slow to load, so that waits until a pack claims one.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import digest

if TYPE_CHECKING:
    from undercroft.games.heroquest.scenario.schema import Breed

STAND_IN = "A figure that Undercroft lacks is played by a stand-in, without its special rules."
FROM_THE_NOTES = "A figure has its numbers from the notes, and its picture is a stand-in's."
GAME, SECTION = "heroquest", "monsters"


def wanted(scenario: Any) -> dict[str, "Breed"]:
    """Those still unclaimed, each by a key that does not say what it is."""
    return {
        digest(it.icon): it for it in getattr(scenario, "breeds", ()) if getattr(it, "icon", "")
    }


def key_of(icon: str) -> str:
    """However a pack spells it."""
    from undercroft.formats.maps.icons import identified

    bare = "".join(filter(str.isalnum, icon.lower()))
    return digest(getattr(identified(icon)[2].monster, "icon", bare))


def entry(breed: "Breed") -> dict[str, Any]:
    """A pack's monster that claims its icon, and is like it to begin with."""
    from undercroft.formats import bestiary

    like = games.ruleset(GAME).for_packs(()).catalogue.monsters.get(breed.kind)
    table: dict[str, Any] = {"name": breed.species, "icons": [breed.icon]}
    for key in ("art", "undead", "large"):
        if value := getattr(breed, key) or getattr(like, key, None):
            table[key] = value
    for key in bestiary.RANGES:
        given = getattr(breed, key)
        table[key] = getattr(like, key, 1) if given is None else given
    traits = bestiary.traits_of(breed)
    return table | {"traits": [*traits]} if traits else table


def claimed(scenario: Any, packs: Sequence[Source]) -> Any:
    """With the packs that claim its icons. Of several for one icon, the first that can be on."""
    from undercroft.formats import bestiary

    ruleset = games.ruleset(GAME)
    for key, breed in wanted(scenario).items():
        for pack, kind in claims(tuple(packs)).get(key, ()):
            numbers: dict[str, Any] = dict.fromkeys(bestiary.RANGES)
            traits = tuple(it for it in breed.traits if it not in bestiary.traits_of(breed))
            own = replace(breed, kind=kind, art="", icon="", traits=traits, **numbers)
            own = replace(own, large=bool(breed.large))  # the map has room for just that
            tried = replace(
                scenario,
                packs=tuple(dict.fromkeys((*scenario.packs, pack))),
                breeds=tuple(own if each is breed else each for each in scenario.breeds),
            )
            with suppress(BadInput):
                ruleset.for_packs((tried := ruleset.with_packs(tried, packs)).sources)
                scenario = tried
                break
    return scenario


def described(breed: "Breed") -> str:
    from undercroft.formats.bestiary import RANGES

    told = ", ".join(f"{it.title()} {n}" for it in RANGES if (n := getattr(breed, it)) is not None)
    return breed.species + f" with {told}" * bool(told)


def warning_of(left: Sequence["Breed"], problems: Sequence[Problem]) -> list[Problem]:
    """Once some have been claimed, the import's warning names only those that are left."""
    where = "; ".join(map(described, left))
    return [
        replace(each, where=where) if each.message == STAND_IN else each
        for each in problems
        if left or each.message != STAND_IN
    ]


@lru_cache(maxsize=8)
def claims(packs: tuple[Source, ...]) -> dict[str, list[tuple[str, str]]]:
    """By an icon's key: each pack's id, and its monster's."""
    ruleset, found = games.ruleset(GAME), dict[str, list[tuple[str, str]]]()
    for pack in (each for each in packs if any("icons" in text.lower() for _, text in each.texts)):
        with suppress(BadInput):
            catalogue = ruleset.for_packs(ruleset.packs_among(packs, [pack.head.id])).catalogue
            for kind in catalogue.monsters.values():
                for icon in kind.icons if kind.id.startswith(f"{pack.head.id}:") else ():
                    found.setdefault(key_of(icon), []).append((pack.head.id, kind.id))
    return found
