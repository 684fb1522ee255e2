"""A pack's monster may claim an icon, and so take its stand-in's place in every imported quest.

A quest is stored with its stand-ins, and the claims are met each time that it is opened.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import digest
from undercroft.formats import bestiary
from undercroft.formats.maps.figures import STAND_IN
from undercroft.formats.maps.icons import identified
from undercroft.games.heroquest.scenario.schema import Breed

GAME, SECTION = "heroquest", "monsters"


def wanted(scenario: Any) -> dict[str, Breed]:
    """Those still unclaimed, each by a key that does not say what it is."""
    return {digest(it.icon): it for it in getattr(scenario, "breeds", ()) if getattr(it, "icon", "")}


def key_of(icon: str) -> str:
    return digest(_spelt(icon))


def entry(breed: Breed) -> dict[str, Any]:
    """A pack's monster that claims its icon, and is like it to begin with."""
    like = games.ruleset(GAME).for_packs(()).catalogue.monsters.get(breed.kind)
    table = {"name": breed.species, "icons": [breed.icon], "art": breed.art or like and like.art}
    for key in (*bestiary.RANGES, "undead", "large"):
        given = getattr(breed, key)
        table[key] = getattr(like, key, None) if given is None else given
    table["traits"] = [*bestiary.traits_of(breed)]
    return {key: value for key, value in table.items() if value or key in bestiary.RANGES and value == 0}


def claimed(scenario: Any, packs: Sequence[Source]) -> Any:
    """With the packs that claim its icons. Of several for one icon, the first that can be on."""
    ruleset = games.ruleset(GAME)
    for key, breed in wanted(scenario).items():
        for pack, kind in _claims(tuple(packs)).get(key, ()):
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


def still_true(problems: Sequence[Problem], scenario: Any) -> list[Problem]:
    """Of what was said at its import, now that packs have claimed some icons."""
    return [each for each in problems if each.message != STAND_IN or wanted(scenario)]


def _spelt(icon: str) -> str:
    monster = identified(icon)[2].monster
    return monster.icon if isinstance(monster, Breed) else identified(icon)[0]


@lru_cache(maxsize=8)
def _claims(packs: tuple[Source, ...]) -> dict[str, list[tuple[str, str]]]:
    """By an icon's key: each pack's id, and its monster's."""
    ruleset, found = games.ruleset(GAME), dict[str, list[tuple[str, str]]]()
    for pack in (each for each in packs if any("icons" in text.lower() for _, text in each.texts)):
        with suppress(BadInput):
            catalogue = ruleset.for_packs(ruleset.packs_among(packs, [pack.head.id])).catalogue
            for kind in catalogue.monsters.values():
                for icon in kind.icons if kind.id.startswith(f"{pack.head.id}:") else ():
                    found.setdefault(key_of(icon), []).append((pack.head.id, kind.id))
    return found
