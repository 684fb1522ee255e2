"""A cache that an object keeps for one of its own methods."""

import weakref
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

T = TypeVar("T")


def remembered(owner: object, method: Callable[..., T], most: int) -> Callable[..., T]:
    """It holds its owner weakly. With a cycle, dropped caches would pile up between collections."""

    return lru_cache(maxsize=most)(partial(method, weakref.proxy(owner)))
