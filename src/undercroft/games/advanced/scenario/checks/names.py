"""That every word outside the tables names something, and that its own monsters are sound."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from undercroft.core.content import references
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted, slip_for, unknown
from undercroft.games.advanced import faults
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Monster
from undercroft.games.advanced.options import OPTIONS
from undercroft.games.advanced.portraits import PORTRAITS
from undercroft.games.advanced.rules.followers import MOST_HENCHMEN
from undercroft.games.advanced.scenario import library
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of

_ID = re.compile(r"[^\W\d_][\w-]*")
_ONE = {"items": "item", "spells": "spell", "statuses": "status", "families": "family"}


@cache
def _rules() -> list[str]:
    reference = (files("undercroft.games.advanced") / "rules.md").read_text("utf-8")
    return re.findall(r"\*\*(AHQ-[A-Z]+-\d+)\*\*", reference)


def errors(where: str, causes: Iterable[str]) -> Iterator[Problem]:
    return (Problem("error", where, cause) for cause in causes)


def check(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    for key in ("name", "prize"):
        if not getattr(scenario, key).strip():
            yield Problem("error", key, "it is empty")
    if scenario.next and slip_for(scenario.next, library.built_in()):  # else it is a pack's
        yield Problem("warning", "next", unknown("scenario", scenario.next, library.built_in()))
    options = [each.name for each in OPTIONS]
    yield from errors("options", faults.among("option", scenario.options, options))
    for key, kinds in (
        ("characters", scenario.characters or ()),
        ("changeling", [scenario.changeling]),
        ("undead", [scenario.undead]),
    ):
        given = [kind for kind in kinds if kind is not None]
        yield from errors(key, faults.among("monster", given, catalogue.monsters))
    yield from errors(
        "supplies", faults.of_list("item", scenario.supplies, faults.goods(catalogue))
    )
    hired = faults.of_list("henchman", scenario.henchmen, catalogue.henchmen, MOST_HENCHMEN)
    yield from errors("henchmen", hired)
    for key, monster in scenario.monsters.items():
        yield from _names_of(catalogue, inside("monsters", key), key, monster)


def _names_of(catalogue: Catalogue, where: str, key: str, monster: Monster) -> Iterator[Problem]:
    if not _ID.fullmatch(key):
        yield Problem("error", where, "an id is a letter, then letters, digits and hyphens")
    if key in ("hero", "nothing", *catalogue.followers):
        yield Problem("error", where, f"the game uses the id {quoted(key)}; choose another")
    if not monster.name.strip():
        yield Problem("error", inside(where, "name"), "it is empty")
    if monster.art and monster.art not in PORTRAITS:
        yield Problem("warning", inside(where, "art"), unknown("picture", monster.art, PORTRAITS))
    if monster.rule and monster.rule not in _rules():
        yield Problem("warning", inside(where, "rule"), unknown("rule", monster.rule, _rules()))
    bows = [item.id for item in catalogue.items.values() if item.kind == "bow"]
    found = [*errors(inside(where, "bow"), faults.among("bow", filter(None, [monster.bow]), bows))]

    def look_up(id_: str, sections: tuple[str, ...], place: str) -> str:
        causes = faults.among(_ONE[sections[0]], [id_], getattr(catalogue, sections[0]))
        found.extend(errors(place.rpartition(" #")[0] if place[-1].isdigit() else place, causes))
        return id_

    references.renamed(replace(monster, bow=""), look_up, where)
    yield from found


def monsters(scenario: Scenario) -> Iterator[Problem]:
    """Once all that they name is known to be there."""
    catalogue = catalogue_of(scenario)
    for key, monster in scenario.monsters.items():
        where = inside("monsters", key)
        for place, ability in references.abilities_in(monster, where):
            yield from errors(place, ability.check())
        yield from errors(where, faults.of_entry(catalogue, monster))
    for section, id_, cause in faults.endless(catalogue):
        yield Problem("error", inside(section, id_), cause)
