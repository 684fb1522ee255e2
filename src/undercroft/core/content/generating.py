"""What may be asked of a game that makes up its own scenarios."""

from typing import Any, Literal, Protocol, get_args

from msgspec import Struct

from undercroft.core.content.pack import Source

Length = Literal["short", "medium", "long"]
Difficulty = Literal["easy", "normal", "hard"]
LENGTHS: tuple[Length, ...] = get_args(Length)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Recipe(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a scenario was generated from, so that another like it can be."""

    length: Length
    difficulty: Difficulty
    new_board: bool = False


class Generate(Protocol):
    def __call__(
        self,
        seed: int,
        length: Length,
        difficulty: Difficulty,
        packs: tuple[Source, ...] = (),
        new_board: bool = False,
    ) -> Any:
        """A scenario with no problem, and the same one in any process.

        It draws on `packs`, which are as `Ruleset.packs_among` gives them, and needs them.
        """
