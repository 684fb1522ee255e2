"""A quest from its TOML. Whether it can be played is for the checker to say."""

import re
from collections.abc import Collection
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import branching, references
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug, slugs
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import VERSION, Breed, Goal, Quest, Thing
from undercroft.games.heroquest.version1 import quest as version1

_OF_THE_OTHER = {  # a trigger's key, by the file's version
    1: ("effects", "effects are of version 2, and this file says version = 1"),
    2: ("then", "then is of version 1; in version 2 a trigger has effects, each with a do"),
}


class _Stamp(Struct):
    version: int


def read(text: str) -> Quest:
    table = reading.versioned(text, VERSION)
    stamp = reading.build({"version": reading.required(table, "version", "")}, _Stamp)
    try:
        given = version1.read(table) if stamp.version == 1 else reading.build(table, Quest)
    except BadInput as error:
        where, (key, cause) = error.problem.where, _OF_THE_OTHER[stamp.version]
        if re.search(r"triggers #\d+$", where) and error.problem.message.startswith(
            f"unknown key {quoted(key)}"
        ):
            raise BadInput(where, cause) from None
        raise
    quest = _respelt(given)
    for old, new in zip(layout.triggers(given), layout.triggers(quest), strict=True):
        new.with_origin(old.origin)
    return quest


def _respelt(quest: Quest) -> Quest:
    """With every kind, id and flag as the catalogue would spell it."""
    breeds = {slug(breed.id) for breed in quest.breeds}

    def spelt(id_: str, sections: Collection[str], where: str) -> str:
        is_own = slug(id_) in breeds and not where.startswith("breeds")
        return (
            _kinds().get(slug(id_), slug(id_))
            if "monsters" in sections and not is_own
            else slug(id_)
        )

    return replace(
        script.rewritten(references.renamed(branching.respelt(quest), spelt), _spelt),
        next=slug(quest.next),
        options=tuple(option.replace("-", "_") for option in slugs(quest.options)),
        goals=tuple(replace(goal, target=_target(quest, goal)) for goal in quest.goals),
    )


def _spelt(part: Struct) -> Struct:
    if isinstance(part, Breed | Thing | Fixture):
        return replace(part, id=slug(part.id))
    if (on := getattr(part, "on", "").casefold()) in ("party", "room"):
        return replace(part, on=on)
    return replace(part, flag=slug(flag)) if (flag := getattr(part, "flag", "")) else part


@cache
def _kinds() -> dict[str, str]:
    """The base pack's monsters may be given by their names."""
    kinds = Catalogue.of().monsters.values()
    return {slug(name): kind.id for kind in kinds for name in (kind.name, kind.piece_2021) if name}


def _target(quest: Quest, goal: Goal) -> str:
    if goal.kind in ("fetch", "flag"):
        return slug(goal.target)
    figures = quest.captives if goal.kind == "rescue" else quest.monsters
    # The checker refuses longer lists; the cut keeps this quick on one.
    names = [figure.name for figure in figures[:500]]
    if goal.target in names:
        return goal.target
    wanted = goal.target.strip().casefold()
    return next((name for name in names if name.strip().casefold() == wanted), goal.target)
