"""Terrain as it lies. The Dark Master has all of it, and the heroes as much as they have seen."""

from typing import Literal

from msgspec import Struct

from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.board import Facing, OnBoard
from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.space.grid import Mask


class Patch(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    kind: str
    squares: Mask
    catalogue_key: str = ""
    facing: Facing | None = None
    to: tuple[OnBoard | None, ...] = ()  # by the roll; None where the heroes have yet to come out
    learnt: tuple[OnBoard, ...] = ()  # those of them where a figure has
    id: int = 0  # given when it is first seen
    motion: Literal["waits", "moves", "rests"] = "waits"

    @once
    def entry(self) -> TerrainKind:
        return catalogue_at(self.catalogue_key).terrain[self.kind]

    @once
    def is_fixed(self) -> bool:
        return self.motion == "rests" or not self.entry.is_moving

    @once
    def exits(self) -> tuple[OnBoard, ...]:
        return tuple(dict.fromkeys(each for each in self.to if each is not None))

    @once
    def is_an_obstacle(self) -> bool:
        """To both sides, and for good."""
        return self.entry.blocks and self.entry.affects == "all" and self.is_fixed
