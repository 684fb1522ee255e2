"""Work that is done only if somebody asks for its result, and then only once."""

import weakref
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, Generic, ParamSpec, TypeVar, overload

import msgspec

from undercroft.core.engine.game import Game
from undercroft.core.engine.table import Seat

P = ParamSpec("P")
T = TypeVar("T")


class once(Generic[T]):  # noqa: N801
    """`functools.cached_property` without the lock that makes it slow in Python 3.11."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work(owner)
        return value


def by_content(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for arguments that can change, and so are known by their encoding."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        kept: dict[bytes, T] = {}

        @wraps(work)
        def recall(*arguments: P.args, **named: P.kwargs) -> T:
            key = msgspec.json.encode((arguments, named))
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                found = kept[key] = work(*arguments, **named)
            return found

        return recall

    return decorate


def remembered(owner: object, method: Callable[..., T], most: int) -> Callable[..., T]:
    """An object's cache for one of its methods. Weak, or dropped ones would await a collection."""
    return lru_cache(maxsize=most)(partial(method, weakref.proxy(owner)))


class LegalActions(Sequence[T]):
    """Listed when first read, since most bots work out their move without the list."""

    __slots__ = ("_game", "_listed", "_seat", "_view", "last_read")

    def __init__(self, game: Game[Any, Any, Any, T], view: object, seat: Seat) -> None:
        self._game, self._view, self._seat = game, view, seat
        self._listed: Sequence[T] | None = None
        self.last_read: object = None

    def _list(self) -> Sequence[T]:
        self._listed = self._game.actions(self._view, self._seat)
        return self._listed

    def __len__(self) -> int:
        return len(self._list() if self._listed is None else self._listed)

    def __iter__(self) -> Iterator[T]:
        return iter(self._listed or self._list())

    def __contains__(self, action: object) -> bool:
        return action in (self._listed or self._list())

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...

    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        self.last_read = found = (self._list() if self._listed is None else self._listed)[place]
        return found
