"""Monsters that move unlike others: large, through walls or heroes, or never out of their room.

HQ-X-12, HQ-X-13 and HQ-X-17.
"""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.heroquest.rules import sight
from undercroft.games.heroquest.rules.routes import Path, Walker, usual_walkers
from undercroft.games.heroquest.state import Figure, Known, Monster
from undercroft.space.grid import Mask, mask_of, squares_in

_CRAMPED = Refusal("HQ-X-12", say("It needs two free squares: the last two of its move."))


class LongWalker(Walker, frozen=True, kw_only=True):
    """It goes head first, and its other half comes to rest on the last square but one."""

    def reach(self) -> Mask:
        reached = super().reach()
        doubtful = squares_in(reached & self.edges.beside(self.taken & self.through))
        return reached & ~mask_of(at for at in doubtful if not self.route(1 << at))

    def route(self, to: Mask) -> Path:
        plain = super().route
        if not self._is_cramped(path := plain(to)):
            return path
        ends = squares_in(to & super().reach())
        lasts = ((at, end) for end in ends for at in squares_in(self.edges.beside(1 << end)))
        ways = ((*plain(1 << at), end) for at, end in lasts)
        return min((way for way in ways if not self.refusal(way)), key=len, default=())

    def refusal(self, path: Sequence[int]) -> Refusal | None:
        return super().refusal(path) or (_CRAMPED if self._is_cramped(path) else None)

    def _is_cramped(self, path: Sequence[int]) -> bool:
        return len(path) > 1 and bool(self.taken >> path[-2] & 1)


def monster_walker(known: Known, figure: Figure, points: int) -> Walker:
    (way,) = usual_walkers(known, [(figure, points)])
    return _fitted(known, figure, way) if type(figure) is Monster and figure.is_unusual else way


def monster_walkers(known: Known, movers: list[tuple[Figure, int]]) -> list[Walker]:
    ways = usual_walkers(known, movers)
    for place, (figure, _) in enumerate(movers):
        if type(figure) is Monster and figure.is_unusual:
            ways[place] = _fitted(known, figure, ways[place])
    return ways


def _fitted(known: Known, monster: Monster, way: Walker) -> Walker:
    """From the way that any monster would go. What is passed over counts as taken."""
    edges, through, taken = way.edges, way.through, way.taken & ~monster.squares
    if monster.has("passes-heroes"):
        through |= known.hero_squares
    if monster.has("passes-walls"):
        solid = known.rock | known.blocks | known.obstacles
        edges, through, taken = known.board.no_walls, through | solid, taken | solid
    if monster.has("bound"):
        through &= lair(known, monster)
    way = replace(way, edges=edges, through=through, taken=taken)
    if not monster.large:
        return way
    return LongWalker(**asdict(replace(way, through=through & ~known.pits, hazards=0)))


def lair(known: Known, monster: Monster) -> Mask:
    """The room or corridor where it was first seen, or to which it has since been taken."""
    home = sight.surroundings(known, monster.at if monster.home is None else monster.home)
    return home if home >> monster.at & 1 else sight.surroundings(known, monster.at)
