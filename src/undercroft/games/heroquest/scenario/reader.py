"""A quest from its TOML. Whether it can be played is for the checker to say."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.text import slug, slugs
from undercroft.games.heroquest.catalogue import MONSTERS
from undercroft.games.heroquest.scenario import schema, script
from undercroft.games.heroquest.scenario.schema import VERSION, Goal, Quest, Stats

_KINDS = {
    slug(name): kind.id
    for kind in MONSTERS.values()
    for name in (kind.name, kind.piece_2021)
    if name
}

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
    breeds = {slug(breed.id) for breed in quest.breeds}
    quest = script.rewritten(quest, lambda part: _spelt(part, breeds))
    wandering = quest.wandering
    return replace(
        quest,
        next=slug(quest.next),
        needs=slugs(quest.needs),
        options=tuple(option.replace("-", "_") for option in slugs(quest.options)),
        wandering=_kind(wandering, breeds) if isinstance(wandering, str) else wandering,
        goals=tuple(replace(goal, target=_target(quest, goal)) for goal in quest.goals),
    )


def _spelt(part: Struct, breeds: Collection[str]) -> Struct:
    changes: dict[str, object] = {}
    if isinstance(part, Stats):
        changes["kind"] = _kind(part.kind, () if isinstance(part, schema.Breed) else breeds)
    for kind, keys in _ID_KEYS.items():
        for key in keys if isinstance(part, kind) else ():
            words = getattr(part, key)
            changes[key] = slug(words) if isinstance(words, str) else slugs(words)
    return replace(part, **changes)


def _kind(word: str, breeds: Collection[str]) -> str:
    kind = slug(word)
    return kind if kind in breeds else _KINDS.get(kind, kind)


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
