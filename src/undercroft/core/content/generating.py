"""What may be asked of a game that makes up its own scenarios."""

from collections.abc import Callable
from typing import Any, Literal, get_args

Length = Literal["short", "medium", "long"]
Difficulty = Literal["easy", "normal", "hard"]
LENGTHS: tuple[Length, ...] = get_args(Length)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

# From a seed: a scenario with no problem, and the same one in any process.
Generate = Callable[[int, Length, Difficulty], Any]
