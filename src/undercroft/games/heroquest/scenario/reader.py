"""A quest from its TOML. Whether it can be played is for the checker to say."""

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core import reading
from undercroft.core.text import slug, slugs
from undercroft.games.heroquest.scenario import schema, script
from undercroft.games.heroquest.scenario.schema import VERSION, Goal, Quest, Stats

NAMES_OF_2021 = {"abomination": "fimir", "dread-warrior": "chaos-warrior"}

_ID_KEYS: dict[type, tuple[str, ...]] = {
    schema.Stats: ("spells", "items", "harmed_by"),
    schema.Breed: ("id",),
    schema.Piece: ("kind",),
    schema.Door: ("key",),
    schema.Treasure: ("items",),
    schema.Thing: ("id", "like"),
    schema.Condition: ("flag", "carries", "party_carries", "hero"),
    schema.Step: ("set", "count", "give", "take"),
}


def read(text: str) -> Quest:
    return _respelt(reading.build(reading.versioned(text, VERSION), Quest))


def _respelt(quest: Quest) -> Quest:
    """With every kind, id and flag as the catalogue would spell it."""
    quest = script.rewritten(quest, _spelt)
    return replace(
        quest,
        next=slug(quest.next),
        needs=slugs(quest.needs),
        options=tuple(option.replace("-", "_") for option in slugs(quest.options)),
        wandering=_kind(quest.wandering) if isinstance(quest.wandering, str) else quest.wandering,
        goals=tuple(replace(goal, target=_target(quest, goal)) for goal in quest.goals),
    )


def _spelt(part: Struct) -> Struct:
    changes: dict[str, object] = {"kind": _kind(part.kind)} if isinstance(part, Stats) else {}
    for kind, keys in _ID_KEYS.items():
        for key in keys if isinstance(part, kind) else ():
            words = getattr(part, key)
            changes[key] = slug(words) if isinstance(words, str) else slugs(words)
    return replace(part, **changes)


def _kind(word: str) -> str:
    return NAMES_OF_2021.get(slug(word), slug(word))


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
