"""What may be asked of a game that makes up its own scenarios."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from msgspec import Struct

Length = Literal["short", "medium", "long"]
Difficulty = Literal["easy", "normal", "hard"]
LENGTHS: tuple[Length, ...] = get_args(Length)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """What a scenario was generated from, so that another like it can be."""

    length: Length
    difficulty: Difficulty


# From a seed: a scenario with no problem, and the same one in any process.
Generate = Callable[[int, Length, Difficulty], Any]
