"""Dice and bots' luck, both functions of the seed and a key, so that order never matters."""

from hashlib import shake_128
from struct import unpack
from typing import Protocol

from msgspec import Struct

_BYTES_PER_DIE = 8  # enough that the bias of taking a remainder cannot be measured
_BLANK = shake_128()


class Die(Struct, frozen=True):
    """Equally likely faces. A deck is a die whose faces are the cards left in it."""

    name: str
    faces: tuple[int, ...]


D6 = Die("d6", (1, 2, 3, 4, 5, 6))


class Roller(Protocol):
    """Whoever picks up the dice: a figure, and the seat that plays it."""

    @property
    def id(self) -> str: ...

    @property
    def seat(self) -> str: ...


def _noise(text: str, count: int) -> bytes:
    sponge = _BLANK.copy()  # quicker than asking OpenSSL for a new one
    sponge.update(text.encode())
    return sponge.digest(count * _BYTES_PER_DIE)


def throw(seed: int, key: str, die: Die, count: int) -> list[int]:
    """The faces under this key. Adding a die leaves the earlier ones as they were."""
    noise = _noise(f"{seed}/{key}", count)
    faces, sides = die.faces, len(die.faces)
    return [faces[number % sides] for number in unpack(f"<{count}Q", noise)]


def next_key(rolled: dict[str, int], roller: Roller, purpose: str) -> str:
    """Count one more roll by this roller for this purpose, and name it."""
    pair = f"{roller.id}/{purpose}"
    rolled[pair] = count = rolled.get(pair, 0) + 1
    return f"{pair}/{count}"


class Luck:
    """A bot's own random stream for one decision. It tells nothing about the dice."""

    __slots__ = ("_drawn", "_key")

    def __init__(self, *key: int | str) -> None:
        self._key = key
        self._drawn = 0

    def fresh(self, *more: int | str) -> "Luck":
        """This stream from its start or, with `more`, another."""
        return Luck(*self._key, *more)

    def below(self, limit: int) -> int:
        self._drawn += 1
        noise = _noise(f"luck{self._key}{self._drawn}", 1)
        return int.from_bytes(noise, "little") % limit
