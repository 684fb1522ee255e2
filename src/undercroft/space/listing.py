"""A list of legal actions, in which those that differ only by square are kept as masks."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, overload

from undercroft.space.grid import Mask, Square, nth_in, squares_in

T = TypeVar("T")


class Listing(Sequence[T]):
    """Most of a turn's actions are moves that nobody takes, so each is built when it is read."""

    __slots__ = ("_count", "_deeds", "_spreads")

    def __init__(self, deeds: list[T]) -> None:
        self._deeds, self._count = deeds, len(deeds)
        self._spreads: list[tuple[Callable[[Square], T], Mask]] = []

    def spread(self, make: Callable[[Square], T], squares: Mask) -> None:
        """Add an action for each of these squares, in reading order."""
        self._spreads.append((make, squares))
        self._count += squares.bit_count()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        yield from self._deeds
        for make, squares in self._spreads:
            yield from map(make, squares_in(squares))

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> list[T]: ...

    def __getitem__(self, place: int | slice) -> T | list[T]:
        if isinstance(place, slice) or place < 0:
            return list(self)[place]
        if place < len(self._deeds):
            return self._deeds[place]
        place -= len(self._deeds)
        for make, squares in self._spreads:
            if place < squares.bit_count():
                return make(nth_in(squares, place))
            place -= squares.bit_count()
        raise IndexError("there are not so many legal actions")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
