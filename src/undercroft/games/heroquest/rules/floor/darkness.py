"""Sight through darkness and fog, and the lamps that help (HQ-X-23)."""

from collections.abc import Iterable
from functools import lru_cache

from undercroft.games.heroquest.rules.floor.footing import touches
from undercroft.games.heroquest.state import MASTER, Figure, Known, Patch
from undercroft.space.grid import Grid, Mask, Square
from undercroft.space.sight import Sight, sight

Murk = tuple[Mask, int, int]  # its squares, how far one sees in it, and how far his own lamp shines


def light(figure: Figure) -> int:
    return max(0, figure.loadout.stat("light", 0))


def _within(grid: Grid, square: Square, most: int) -> Mask:
    x, y = grid.xy(square)
    return grid.box(x - most, y - most, 2 * most + 1, 2 * most + 1)


class _Dimmed(Sight):
    """A line that enters murk is no longer than one can see there."""

    def __init__(self, clear: Sight, murks: tuple[Murk, ...]) -> None:
        vars(self).update(vars(clear), _fields={})
        self._clear, self._murks = clear, murks

    def sees(self, a: Square, b: Square, figures: Mask = 0) -> bool:
        return bool(self.field(a) >> b & 1) and self._clear.sees(a, b, figures)

    def _recall(self, origin: Square) -> Mask:
        grid, seen = self._grid, self._clear.field(origin)
        for squares, most, lamp in self._murks:
            if murk := squares & seen & ~_within(grid, origin, lamp):
                beyond = sight(grid, self._edges, self._solid | murk).field(origin) & ~murk
                seen &= beyond | _within(grid, origin, most)
        return seen


_dimmed = lru_cache(maxsize=64)(_Dimmed)


def lit(known: Known, clear: Sight, but_for: Figure | None = None) -> Mask:
    """By the figures' lamps."""
    squares = 0
    for figure in known.figures:
        if figure is not but_for and (reach := light(figure)):
            squares |= clear.field(figure.at) & _within(known.board.grid, figure.at, reach)
    return squares


def dimmed(known: Known, patches: Iterable[Patch], clear: Sight, looker: Figure | None) -> Sight:
    """With no looker, as for the hero whose turn it is, or else for any monster."""
    looker = looker or known.hero_playing
    is_hero = looker.who.is_hero if looker else known.playing != MASTER
    traits = looker.loadout.traits if looker else frozenset()
    dark = [it for it in patches if it.entry.sight and touches(it.entry, is_hero, traits)]
    if not dark:
        return clear
    others, own = lit(known, clear, looker), light(looker) if looker else 0
    murks = tuple(
        (it.squares & ~others, it.entry.sight, own)
        if it.entry.lamps_help
        else (it.squares, it.entry.sight, 0)
        for it in dark
    )
    return _dimmed(clear, murks)


def shrouded(patches: Iterable[Patch]) -> Mask:
    """The squares that do not come to light with the rest of their room."""
    squares = 0
    for patch in patches:
        if patch.entry.sight and patch.is_fixed and touches(patch.entry, True):
            squares |= patch.squares
    return squares
