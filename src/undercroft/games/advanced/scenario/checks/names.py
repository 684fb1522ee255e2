"""That every word outside the tables names something."""

import re
from collections.abc import Collection, Iterable, Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted, unknown
from undercroft.games.advanced import tables
from undercroft.games.advanced.catalogue import (
    FOLLOWERS,
    HENCHMEN,
    ITEMS,
    MONSTERS,
    PRIZE,
    SPELLS,
    Profile,
)
from undercroft.games.advanced.options import OPTIONS
from undercroft.games.advanced.portraits import PORTRAITS
from undercroft.games.advanced.rules.followers import MOST_HENCHMEN
from undercroft.games.advanced.scenario import library
from undercroft.games.advanced.scenario.checks.limits import MAX_COUNT, MAX_GOLD
from undercroft.games.advanced.scenario.schema import Scenario

GOODS = [item for item in ITEMS if item != PRIZE]
_BOWS = [item.id for item in ITEMS.values() if item.kind == "bow"]
_FOR_WIZARDS = [spell.id for spell in SPELLS.values() if spell.aim in ("exit", "wall", "body")]
_RESERVED = ("hero", "nothing", *FOLLOWERS)
_ID = re.compile(r"[^\W\d_][\w-]*")


def monsters_of(scenario: Scenario) -> list[str]:
    return list(scenario.monsters | MONSTERS)


def check(scenario: Scenario) -> Iterator[Problem]:
    monsters = monsters_of(scenario)
    for key in ("name", "prize"):
        if not getattr(scenario, key).strip():
            yield Problem("error", key, "it is empty")
    if scenario.next and scenario.next not in library.built_in():
        yield Problem("warning", "next", unknown("scenario", scenario.next, library.built_in()))
    yield from among("options", "option", scenario.options, [each.name for each in OPTIONS])
    yield from among("characters", "monster", scenario.characters, monsters)
    yield from among("changeling", "monster", [scenario.changeling], monsters)
    yield from among("undead", "monster", [scenario.undead], monsters)
    yield from listed("supplies", "item", scenario.supplies, GOODS)
    yield from listed("henchmen", "henchman", scenario.henchmen, HENCHMEN, MOST_HENCHMEN)
    for key, profile in scenario.monsters.items():
        yield from _profile(inside("monsters", key), key, profile)


def among(where: str, what: str, words: Iterable[str], known: Collection[str]) -> Iterator[Problem]:
    for word in dict.fromkeys(words):
        if word not in known:
            yield Problem("error", where, unknown(what, word, known))


def listed(
    where: str, what: str, text: str, known: Collection[str], most: int | None = None
) -> Iterator[Problem]:
    """A list such as "2 warrior, champion", of at most so many in all."""
    try:
        entries = tables.entries(text)
    except ValueError as error:
        message = f'{quoted(error.args[0])} is not a count and a word, such as "2 rope"'
        yield Problem("error", where, message)
        return
    yield from among(where, what, (word for _, word in entries), known)
    if most and (total := sum(count for count, _ in entries)) > most:
        yield Problem("error", where, f"that is {total:,} in all; the limit is {most}")
        return
    for count, word in entries:
        limit = MAX_GOLD if word == "gold" else MAX_COUNT
        if not 1 <= count <= limit:
            yield Problem("error", where, f"the count of {quoted(word)} must be 1 to {limit:,}")


def _profile(where: str, key: str, profile: Profile) -> Iterator[Problem]:
    if not _ID.fullmatch(key):
        yield Problem("error", where, "an id is a letter, then letters, digits and hyphens")
    if key in _RESERVED:
        yield Problem("error", where, f"the game uses the id {quoted(key)}; choose another")
    if not profile.name.strip():
        yield Problem("error", inside(where, "name"), "it is empty")
    if profile.art and profile.art not in PORTRAITS:
        yield Problem("warning", inside(where, "art"), unknown("picture", profile.art, PORTRAITS))
    yield from among(inside(where, "bow"), "bow", filter(None, [profile.bow]), _BOWS)
    yield from among(inside(where, "items"), "item", profile.items, GOODS)
    yield from among(inside(where, "spells"), "spell", profile.spells, SPELLS)
    for spell in (spell for spell in _FOR_WIZARDS if spell in profile.spells):
        yield Problem("error", inside(where, "spells"), f"no monster can cast {quoted(spell)}")
