"""A list of legal actions, in which those that differ only by square are kept as masks."""

from collections.abc import Iterator, Sequence
from typing import overload

from undercroft.games.advanced.actions import Action, Move, Place
from undercroft.space.grid import Mask, nth_in
from undercroft.space.window import Box


class Listing(Sequence[Action]):
    """Most of a turn's actions are moves that nobody takes, so each is built when it is read."""

    __slots__ = ("_count", "_deeds", "_spreads")

    def __init__(self, deeds: list[Action]) -> None:
        self._deeds, self._count = deeds, len(deeds)
        self._spreads: list[tuple[type[Move | Place], str, Box, Mask]] = []

    def spread(self, kind: type[Move | Place], model: str, window: Box, squares: Mask) -> None:
        """Add that action for each of these squares."""
        self._spreads.append((kind, model, window, squares))
        self._count += squares.bit_count()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Action]:
        yield from self._deeds
        for kind, model, window, squares in self._spreads:
            yield from [kind(model, square) for square in window.squares(squares)]

    @overload
    def __getitem__(self, index: int) -> Action: ...

    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...

    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        if index < len(self._deeds):
            return self._deeds[index]
        index -= len(self._deeds)
        for kind, model, window, squares in self._spreads:
            if index < squares.bit_count():
                return kind(model, window.square(nth_in(squares, index)))
            index -= squares.bit_count()
        raise IndexError("no such action")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
