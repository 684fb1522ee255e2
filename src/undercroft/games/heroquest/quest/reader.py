"""A quest from its TOML. Whether it can be played is for the checker to say."""

from typing import TypeVar

from msgspec.structs import replace

from undercroft.core import reading
from undercroft.core.text import slug
from undercroft.games.heroquest.quest.schema import VERSION, Goal, Quest, Stats

S = TypeVar("S", bound=Stats)

NAMES_OF_2021 = {"abomination": "fimir", "dread-warrior": "chaos-warrior"}


def read(text: str) -> Quest:
    table = reading.parse(text)
    reading.expect_version(table, VERSION)
    return _respelt(reading.build(table, Quest))


def _respelt(quest: Quest) -> Quest:
    """With every kind and id as the catalogue spells it."""
    wandering = quest.wandering
    return replace(
        quest,
        next=slug(quest.next),
        needs=_ids(quest.needs),
        options=tuple(option.replace("-", "_") for option in _ids(quest.options)),
        wandering=_kind(wandering) if isinstance(wandering, str) else _stats(wandering),
        goals=tuple(replace(goal, target=_target(quest, goal)) for goal in quest.goals),
        pieces=tuple(replace(piece, kind=slug(piece.kind)) for piece in quest.pieces),
        monsters=tuple(map(_stats, quest.monsters)),
        treasure=tuple(replace(each, items=_ids(each.items)) for each in quest.treasure),
        things=tuple(
            replace(each, id=slug(each.id), like=slug(each.like)) for each in quest.things
        ),
    )


def _ids(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(slug, words))


def _kind(word: str) -> str:
    return NAMES_OF_2021.get(slug(word), slug(word))


def _stats(stats: S) -> S:
    return replace(
        stats, kind=_kind(stats.kind), spells=_ids(stats.spells), items=_ids(stats.items)
    )


def _target(quest: Quest, goal: Goal) -> str:
    if goal.kind == "fetch":
        return slug(goal.target)
    figures = quest.captives if goal.kind == "rescue" else quest.monsters
    # The checker refuses longer lists; the cut keeps this quick on one.
    names = [figure.name for figure in figures[:500]]
    if goal.target in names:
        return goal.target
    wanted = goal.target.strip().casefold()
    return next((name for name in names if name.strip().casefold() == wanted), goal.target)
