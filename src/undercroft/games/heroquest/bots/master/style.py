"""The habits in which one Dark Master differs from another."""

from typing import Literal

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    prey: Literal["weak", "sturdy"] = "weak"  # whom the monsters would rather strike
    spares: int = 0  # heroes with no more Body than this, while there is another to strike
    counts_potions: bool = False  # as Body Points
    steps_away: bool = True  # after a blow
    lies_in_wait: bool = True
    # What some spells are worth, against the usual reckoning. At 0 they are never cast.
    summons: float = 1
    command: float = 1
    rust: float = 1
    escape: float = 1


STANDARD = Style()
EASY = Style(prey="sturdy", spares=2, steps_away=False, lies_in_wait=False, command=0, rust=0)
HARD = Style(counts_potions=True, lies_in_wait=False, summons=3.3, command=2.5, escape=0)
