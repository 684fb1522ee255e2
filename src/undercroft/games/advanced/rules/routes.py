"""Where a model can go this turn, and by which way (AHQ-EXP-8, AHQ-COM-6, AHQ-SPOT-3)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.rules import models, placing, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Mask, Square, first_in

Path = tuple[Square, ...]


@lru_cache(maxsize=64)  # a move is listed, checked and made from the same rings
def _spread(
    ground: Terrain, at: Square, points: int, through: Mask, halts: Mask
) -> tuple[Sequence[Mask], Mask]:
    """The rings, and all the squares of those after the first."""
    east, south, width = ground.edges.east, ground.edges.south, ground.edges.width
    ring = ground.bits[at]
    rings, onward = [ring], through & ~halts
    unseen = free = through & ~ring
    for _ in range(points):
        sides = (ring & east) << 1 | ring >> 1 & east | (ring & south) << width
        if not (ring := (sides | ring >> width & south) & unseen):
            break
        rings.append(ring)
        unseen ^= ring
        ring &= onward
    return rings, free ^ unseen


class Walker(Struct, frozen=True, kw_only=True):
    """Masks are in the numbering of `ground.window`; paths are the dungeon's own squares."""

    ground: Terrain
    at: Square
    points: int
    through: Mask  # the squares that it may enter
    halts: Mask = 0  # entering one ends the move
    shun: Mask = 0  # gone round, if that can be done within the move
    no_stop: Mask = 0
    flies: bool = False

    def rings(self, through: Mask) -> Sequence[Mask]:
        """The squares first reached after 0, 1, 2... steps."""
        return _spread(self.ground, self.at, self.points, through, self.halts)[0]

    def reach(self) -> Mask:
        return (
            _spread(self.ground, self.at, self.points, self.through, self.halts)[1] & ~self.no_stop
        )

    def route(self, to: Mask) -> Path:
        """To the nearest of these squares; () if none can be reached."""
        to &= ~self.no_stop
        for through in (self.through & ~self.shun, self.through) if self.shun else (self.through,):
            rings = self.rings(through)
            for steps in range(1, len(rings)):
                if rings[steps] & to:
                    return self._trace(rings[1:steps], first_in(rings[steps] & to))
        return ()

    def nearest(self, to: Mask) -> tuple[Square, int]:
        """Where `route` ends and its length, if nothing is shunned and it has an end."""
        to &= ~self.no_stop
        for steps, ring in enumerate(self.rings(self.through)):
            if steps and ring & to:
                return self.ground.window.square(first_in(ring & to)), steps
        raise ValueError("none of those squares can be reached")

    def _trace(self, rings: Sequence[Mask], end: int) -> Path:
        """Back from the end, straight on where it can."""
        ground, onward = self.ground, ~self.halts
        path, straight = [ground.window.square(end)], 0
        for ring in reversed(rings):
            here = path[-1]
            back = ground.beside[here] & ring & onward
            step = (
                straight if back & ground.bits[straight] else ground.window.square(first_in(back))
            )
            straight = 2 * step - here
            path.append(step)
        return tuple(reversed(path))

    def refusal(self, path: Sequence[Square]) -> Refusal | None:
        bit, here = self.ground.window.bit, self.at
        if len(path) > self.points:
            return Refusal(
                "AHQ-EXP-2",
                say(
                    "That is {count} squares, with {points} left.",
                    count=len(path),
                    points=self.points,
                ),
            )
        for steps, square in enumerate(path):
            if steps and self.halts & bit(here):
                return Refusal(
                    "AHQ-COM-6", say("A death zone, a pit or a new junction ends a move.")
                )
            if not self.ground.joins(here, square):
                return Refusal(
                    "AHQ-EXP-2", say("No moving diagonally, or through walls or shut doors.")
                )
            if not self.through & bit(square):
                return self.obstruction(square)
            here = square
        return self._no_landing() if self.no_stop & bit(here) else None

    def _no_landing(self) -> Refusal:
        if self.flies:
            return Refusal("AHQ-X-3", say("A flight ends on a free square of floor."))
        return Refusal("AHQ-MON-17", say("A monster does not stop on a pit."))

    def obstruction(self, square: Square) -> Refusal:
        """Why it does not get to this square."""
        ground, bit = self.ground, self.ground.window.bit(square)
        if square == self.at:
            return Refusal("AHQ-EXP-2", say("A move is at least one square."))
        if self.flies and bit & self.no_stop:
            return self._no_landing()
        if bit & self.through or not bit & ground.floor:
            return Refusal(
                "AHQ-EXP-2",
                say("No open way of {points} squares or fewer leads there.", points=self.points),
            )
        if bit & ground.ground & ~ground.barred:
            return Refusal("AHQ-EXP-8", say("No model moves through or onto another."))
        if bit & ground.barred:
            return Refusal(
                "AHQ-SPOT-3", say("That square is barred by a spotted trap, or by vermin.")
            )
        return Refusal("AHQ-HAZ-16", say("Something fills that square."))


def is_in_pit(known: Known, model: Model) -> bool:
    if model.role == "monster":
        return False
    ground = terrain.around(known.dungeon, model.at)
    is_in = bool(ground.pits and ground.pits & ground.bits[model.at])
    return is_in and not models.is_flying(known, model)


def walker(known: Known, model: Model, points: int | None = None) -> Walker:
    """With the squares that it has left, or with so many."""
    points = models.points(known, model) if points is None else points
    ground = terrain.around(known.dungeon, model.at, points)
    if "flies" in model.derived.changed and models.is_flying(known, model):  # AHQ-X-3
        air = ground.floor & ~ground.grille
        taken = air & ~placing.free_squares(known, ground, model)
        return Walker(
            ground=ground, at=model.at, points=points, through=air, no_stop=taken, flies=True
        )
    others = placing.occupied(known, ground, model)
    halts = zones.zones_against(known, ground, model) if known.monsters else 0
    if model.role == "monster":  # AHQ-MON-17
        return Walker(
            ground=ground,
            at=model.at,
            points=points,
            through=ground.ground & ~others,
            halts=halts,
            no_stop=ground.pits,
        )
    own = ground.bits[model.at]
    frontier = 0 if known.fight or model.is_thrall else ground.frontier
    mould = 0 if ground.mould & own else ground.mould
    return Walker(
        ground=ground,
        at=model.at,
        points=0 if ground.pits & own else points,
        through=ground.footing & ~others,
        halts=halts | frontier | ground.pits,
        shun=ground.blocks | mould,
    )
