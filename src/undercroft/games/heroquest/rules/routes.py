"""Where a figure can go, and by which way (HQ-MOVE-2 to HQ-MOVE-5, HQ-JUMP-1, HQ-MON-2)."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from msgspec import Struct

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say, say_count
from undercroft.games.heroquest.board import BIT, Board
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.floor.footing import Footing
from undercroft.games.heroquest.state import Figure, Hero, Known, Turn
from undercroft.space.grid import Edges, Mask, Square, around, first_in, mask_of, squares_in

Path = tuple[Square, ...]
FAR = len(BIT)  # more steps than any walk on a board takes
_A_JUMP = 8  # or a square that harms: as bad as so many that only hinder


class Walker(Struct, frozen=True, kw_only=True):
    """One figure's freedom to move. To plan past this turn, replace `points` with FAR."""

    at: Square
    points: int
    board: Board
    edges: Edges
    through: Mask  # the squares that it may enter
    taken: Mask  # by other figures
    shared: Mask = 0  # taken, yet it may stop there (HQ-OPT-4)
    hazards: Mask = 0  # crossed only by jumping, from a free square to a free one
    blind: Mask = 0  # unseen or solid: entered only from a free square, and never by a jump
    safe: Mask = 0  # known to hide no trap, and so preferred
    rough: Footing | None = None  # if any terrain bears on it

    @property
    def stops(self) -> Mask:
        return self.through & (~self.taken | self.shared)

    @property
    def carriers(self) -> Mask:
        """A path goes no further than the first of these."""
        return self.rough.carriers & ~self.taken if self.rough else 0

    def cost(self, path: Sequence[Square]) -> int:
        """Terrain under a trap that is jumped costs nothing."""
        if not self.rough or not self.rough.tolls:
            return len(path)
        return sum(1 if self.hazards >> each & 1 else self.rough.cost(each) for each in path)

    def needs(self, path: Sequence[Square]) -> int:
        """The least movement: with any left, a figure may always take one more step (HQ-X-18)."""
        return self.cost(path[:-1]) + 1 if path else 0

    def _rings(self) -> Iterator[tuple[Mask, Mask]]:
        """For each step: the plain squares first reached, and the hazards stepped or landed on."""
        beside, hazards = self.edges.beside, self.hazards & self.through
        plain = self.through & ~hazards
        ring, unseen, leaping = 1 << self.at, plain & ~(1 << self.at), 0
        carriers, held = self.carriers, dict[int, Mask]()
        for step in range(self.points):
            near = beside(ring)
            fallen = 0
            if hazards or self.blind:
                sure, landed = beside(ring & ~self.taken), beside(leaping) & ~self.taken
                fallen, leaping = (near | landed) & hazards, sure & hazards
                near = (near | landed) & ~self.blind | sure
            ring = near & unseen
            if not ring and not fallen and not held:
                return
            unseen ^= ring
            yield ring, fallen
            if self.rough:
                ring &= ~carriers
                for squares, cost in self.rough.tolls:
                    if ring & squares:
                        held[step + cost - 1] = held.get(step + cost - 1, 0) | ring & squares
                ring = ring & ~self.rough.slow | held.pop(step, 0)

    def reach(self) -> Mask:
        """Every square where a move could end."""
        if not self.points:
            return 0
        own = BIT[self.at]
        reached = around(self.edges, own, self.through, self.points)
        if self.blind or reached & self.hazards or (self.rough and reached & self.rough.uneven):
            reached = 0
            for ring, fallen in self._rings():
                reached |= ring | fallen
        return reached & self.stops & ~own

    def route(self, to: Mask) -> Path:
        """To the nearest of these squares, with the fewest jumps; () if none can be reached."""
        to &= self.stops & ~(1 << self.at)
        if not to:
            return ()
        path = () if self.blind else self._plain_route(to)
        is_slow = self.rough and self.cost(path[:-1]) >= len(path)
        return path if path and not is_slow else self._careful_route(to)

    def _plain_route(self, to: Mask) -> Path:
        """With no jump, and over no ill floor."""
        beside, rings = self.edges.beside, [1 << self.at]
        unseen = self.through & ~self.hazards & ~rings[0]
        if self.rough:
            unseen &= ~(self.rough.ill | self.carriers)
        while rings[-1] and len(rings) <= self.points:
            near = beside(rings[-1])
            if near & to:
                return self._trace(rings, self._best(near & to))
            rings.append(near & unseen)
            unseen ^= rings[-1]
        return ()

    def _best(self, squares: Mask, straight: Square = -1) -> Square:
        """One of them: a free one, then one that hides no trap, then the one straight on."""
        if not squares & squares - 1:  # there is only one
            return squares.bit_length() - 1
        squares = squares & ~self.taken or squares
        squares = squares & self.safe or squares
        return straight if straight >= 0 and squares >> straight & 1 else first_in(squares)

    def _trace(self, rings: list[Mask], end: Square) -> Path:
        """Back from the end, through the rings."""
        path, straight = [end], -1
        for ring in rings[:0:-1]:
            square = self._best(self.edges.beside(BIT[end]) & ring, straight)
            path.append(square)
            end, straight = square, 2 * square - end
        return tuple(path[::-1])

    def _careful_route(self, to: Mask) -> Path:
        """Square by square, since a way with fewer jumps may be the longer one."""
        if not (self.hazards or self.blind or self.rough) or not Walker.reach(self) & to:
            return ()
        queue: list[tuple[int, int, Path]] = [(0, 0, (self.at,))]
        soonest: dict[Square, int] = {}  # a later way has no fewer jumps, so it must be shorter
        while queue:
            jumps, steps, path = heappop(queue)
            here = path[-1]
            if to >> here & 1:
                return path[1:]
            is_jump = bool(steps and self.hazards >> here & 1)
            risk = _A_JUMP * is_jump
            if self.rough and steps and not is_jump:
                steps += self.rough.cost(here) - 1
                risk = _A_JUMP if self.rough.harmful >> here & 1 else self.rough.ill >> here & 1
                risk *= not self.taken >> here & 1
            if steps >= self.points or (not is_jump and soonest.get(here, FAR) <= steps):
                continue
            if not is_jump:  # whether a hazard can be jumped depends on the way onto it
                soonest[here] = steps
            for square in squares_in(self.edges.beside(1 << here) & self.through):
                is_sooner = soonest.get(square, FAR) > steps + 1
                if is_sooner and not self._step_refusal((*path[-3:], square), len(path) - 1):
                    heappush(queue, (jumps + risk, steps + 1, (*path, square)))
        return ()

    def refusal(self, path: Sequence[Square]) -> Refusal | None:
        if not path:
            return Refusal("HQ-MOVE-1", say("A move is at least one square."))
        if len(path) > self.points:
            is_one_short = self.points and len(path) == self.points + 1
            if is_one_short and self.board.is_square(path[-2]) and self.hazards >> path[-2] & 1:
                return Refusal("HQ-JUMP-1", say("A jump takes 2 squares of movement."))
            reason = say_count(
                "That is {count} square, with {left} left.",
                "That is {count} squares, with {left} left.",
                len(path),
            )
            return Refusal("HQ-MOVE-1", reason.given(left=self.points or say("none")))
        if not (self.board.is_square(min(path)) and self.board.is_square(max(path))):
            return Refusal("HQ-MAP-2", say("That is off the board."))
        if self.rough and self.needs(path) > self.points:
            return Refusal("HQ-X-18", say("The going is too slow to get so far."))
        squares = (self.at, *path)
        is_plain = not mask_of(path) & (self.hazards | self.blind | self.carriers | ~self.through)
        if not (is_plain and all(map(self.edges.joins, squares, path))):
            for steps in range(len(path)):
                if refusal := self._step_refusal(squares[max(0, steps - 2) : steps + 2], steps):
                    return refusal
        if not self.stops >> path[-1] & 1:
            return Refusal("HQ-MOVE-3", say("A move cannot end on another figure's square."))
        return None

    def _step_refusal(self, last: Sequence[Square], steps: int) -> Refusal | None:
        """For the step onto the last of these squares, after so many steps."""
        here, there = last[-2], last[-1]
        if not self.edges.joins(here, there):
            return Refusal(
                "HQ-MOVE-2", say("No moving diagonally, or through walls or shut doors.")
            )
        if not self.through >> there & 1:
            if self.taken >> there & 1:
                return Refusal("HQ-MOVE-2", say("A figure that cannot be passed is in the way."))
            return Refusal("HQ-MAP-3", say("The way is blocked, or has not been seen."))
        if self.blind >> there & 1 and self.taken >> here & 1:
            return Refusal("HQ-MOVE-5", say("No stepping into the unknown from another's square."))
        if steps and self.rough and (self.carriers & ~self.hazards) >> here & 1:
            return Refusal("HQ-X-18", say("A step on the way would carry the figure off."))
        if not steps or not self.hazards >> here & 1:
            return None
        if steps > 1 and self.hazards >> last[-3] & 1:
            return Refusal("HQ-JUMP-3", say("A jump that lands on a trap ends there."))
        if self.taken >> last[-3] & 1:
            return Refusal("HQ-MOVE-5", say("No jumping from another figure's square."))
        if (self.taken | self.blind) >> there & 1 or there == last[-3]:
            return Refusal("HQ-JUMP-1", say("A jump needs a free square beyond the trap."))
        return None


def hero_walker(known: Known, hero: Hero, turn: Turn) -> Walker:
    """Before the roll it has no points, but it has the powers that the roll will bring."""
    coming = hero.loadout.traits if not turn.rolled else ()
    monsters = known.monster_squares
    friends = barred = 0
    for other in known.heroes:
        if other.status == "in" and other is not hero:
            friends |= BIT[other.at]
            if other.id in turn.barred_by or (other.lastings and other.has("obeys-master")):
                barred |= BIT[other.at]
    barred |= 0 if turn.passes_monsters or "passes-monsters" in coming else monsters
    board, edges, ground, blind = known.board, known.edges, known.open_floor, 0
    if turn.passes_walls or "passes-walls" in coming:  # HQ-FAQ-6
        edges, blind = board.no_walls, board.everywhere & ~known.obstacles & ~ground
    shared = 0
    if "share_stairs_pits" in known.options:
        shared = (known.stairs | known.pits) & friends
    figures, rough = friends | monsters, None
    if known.patches:
        rough = footing.of(known, hero)
        ground, barred = ground | rough.spared, barred | rough.barred & ~BIT[hero.at]
    return Walker(
        at=hero.at,
        points=turn.points,
        board=board,
        edges=edges,
        through=(ground | blind) & ~barred,
        taken=figures & ~(1 << hero.at),
        shared=shared,
        hazards=known.trap_squares & ~figures if known.traps else 0,  # HQ-FAQ-10
        blind=blind,
        safe=known.checked,
        rough=rough,
    )


def usual_walkers(known: Known, movers: list[tuple[Figure, int]]) -> list[Walker]:
    """Each passes monsters but not heroes, keeps to revealed squares, and minds only open pits."""
    heroes, floor, pits = known.hero_squares, known.open_floor, known.pits
    figures, clear = heroes | known.monster_squares, floor & ~heroes
    board, walkers = known.board, []
    for figure, points in movers:
        own = BIT[figure.at]
        taken, through, rough = figures & ~own, clear, None
        if known.patches:
            rough = footing.of(known, figure)
            through = (clear | rough.spared & ~heroes) & ~rough.barred | own
        walkers.append(
            Walker(
                at=figure.at,
                points=points,
                board=board,
                edges=known.edges,
                through=through | floor & own,
                taken=taken,
                hazards=pits and pits & ~taken,
                rough=rough,
            )
        )
    return walkers
