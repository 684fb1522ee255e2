"""Ways through a quest's tables, and through its triggers' effects, which nest."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.effects import CountFlag, Effect, SetFlag
from undercroft.core.files.reading import UNWRITTEN, entry, inside
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Give
from undercroft.games.heroquest.vocabulary.quest_trigger import Trigger

T = TypeVar("T")


def keyed(table: Struct) -> Iterator[tuple[str, Any]]:
    """Its values that are not blank, by their keys in the file."""
    for key, name in zip(table.__struct_encode_fields__, table.__struct_fields__, strict=True):
        if (value := getattr(table, name)) and key != UNWRITTEN:
            yield key, value


def parts(where: str, value: Any) -> Iterator[tuple[str, Struct]]:
    """Every table in it, with its place in the file."""
    if isinstance(value, Struct):
        yield where, value
        for key, part in keyed(value):
            yield from parts(inside(where, key), part)
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from parts(entry(where, index), each)


def effects(triggers: Iterable[Trigger]) -> Iterator[Effect]:
    """However deep, in the order written."""
    return (effect for trigger in triggers for effect in trigger.all_effects)


def only(kind: type[T], among: Iterable[object]) -> list[T]:
    return [each for each in among if isinstance(each, kind)]


@lru_cache(maxsize=16)
def of_abilities(catalogue: Catalogue, but: frozenset[str] = frozenset()) -> tuple[Effect, ...]:
    """All that cards, items and monsters do, but the base pack's, which bear on no quest's plot."""
    base = Catalogue.of().abilities
    held = (each for id_, each in catalogue.abilities.items() if each != base.get(id_))
    return tuple(effect for it in held if it.id not in but for effect in it.all_effects)


def items_given(among: Iterable[Effect]) -> set[str]:
    """With those that the monsters which they add would drop."""
    every = list(among)
    loot = (item for monster in only(AddMonster, every) for item in monster.items)
    return {*(each.item for each in only(Give, every)), *loot}


def flag_value(effect: SetFlag | CountFlag) -> int | None:
    """What the flag is afterwards; None if it may be any number."""
    if isinstance(effect, CountFlag) or effect.roll or effect.to == "round":
        return None
    return effect.to


def squares_of(effect: Effect) -> list[XY]:
    """Those that it names itself."""
    found: list[XY] = []
    for key in ("at", "to", "escape", "areas", "also"):
        if isinstance(value := getattr(effect, key, None), tuple) and value:
            found += value if isinstance(value[0], tuple) else [value]
    return found


def names_a_square(trigger: Trigger) -> bool:
    return bool(trigger.at) or any(map(squares_of, trigger.all_effects))


def rewritten(value: T, change: Callable[[Struct], Struct]) -> T:
    """With `change` made to every table in it, the innermost first."""
    new: Any = value
    if isinstance(value, tuple):
        new = tuple(rewritten(each, change) for each in value)
    elif isinstance(value, Struct):
        held = ((key, getattr(value, key)) for key in value.__struct_fields__ if key != UNWRITTEN)
        inner = {k: rewritten(v, change) for k, v in held if v and isinstance(v, tuple | Struct)}
        new = change(replace(value, **inner))
    result: T = value if new == value else new  # so a default is still known for one
    return result
