"""The game's dice, and its cup of dungeon counters."""

from typing import Literal

from undercroft.core.engine.dice import Die

Counter = Literal["trap", "wandering", "ambush", "character", "escape", "fate"]
COUNTERS: tuple[Counter, ...] = ("trap", "wandering", "ambush", "character", "escape", "fate")


def die(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


D12 = die(12)
