"""Auras: what an ability that is always on gives to others, while they are in its reach.

A game says which abilities are auras (`Ability.is_aura`) and whom each reaches. What they give is
kept on those figures with all else that lasts, so stats, sheets and bots need not know of auras.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from undercroft.core.content.statuses import Lasting, standing

Figure = TypeVar("Figure")

IN_REACH = "in-reach"  # the `until` of all that an aura gives


def without(lastings: Sequence[Lasting]) -> tuple[Lasting, ...]:
    """Less what auras have given."""
    return tuple(each for each in lastings if each.until != IN_REACH)


def given(ability: Any) -> list[Lasting]:
    """To each in reach."""
    return [replace(each, until=IN_REACH) for each in standing(ability)]


def received(
    figure: Figure,
    borne: Iterable[tuple[Figure, Any]],
    reaches: Callable[[Figure, Any, Figure], bool],
) -> tuple[Lasting, ...]:
    """From these bearers and their auras. Nobody has his own, or the same one twice."""
    found: dict[str, Any] = {}
    for bearer, aura in borne:
        if bearer is not figure and aura.id not in found and reaches(bearer, aura, figure):
            found[aura.id] = aura
    return tuple(lasting for id_ in sorted(found) for lasting in given(found[id_]))
