"""A list of legal actions that holds each figure's moves as a mask, until one is read."""

from collections.abc import Iterator, Sequence
from typing import overload

from undercroft.games.heroquest.actions import Action, Move
from undercroft.space.grid import Mask, nth_in, squares_in


class Offer(Sequence[Action]):
    """The deeds, and then each figure's moves in reading order."""

    __slots__ = ("_deeds", "_length", "_reaches")

    def __init__(self, deeds: list[Action], reaches: dict[str, Mask]) -> None:
        self._deeds, self._reaches = deeds, reaches
        self._length = len(deeds)
        for reach in reaches.values():
            self._length += reach.bit_count()

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Offer, list)) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __iter__(self) -> Iterator[Action]:
        yield from self._deeds
        for figure, reach in self._reaches.items():
            for square in squares_in(reach):
                yield Move(square, figure)

    @overload
    def __getitem__(self, place: int) -> Action: ...

    @overload
    def __getitem__(self, place: slice) -> list[Action]: ...

    def __getitem__(self, place: int | slice) -> Action | list[Action]:
        if isinstance(place, slice) or place < 0:
            return list(self)[place]
        if place < len(self._deeds):
            return self._deeds[place]
        place -= len(self._deeds)
        for figure, reach in self._reaches.items():
            if place < reach.bit_count():
                return Move(nth_in(reach, place), figure)
            place -= reach.bit_count()
        raise IndexError("there are not so many legal actions")
