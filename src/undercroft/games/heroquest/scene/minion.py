"""A monster, or a commanded hero, as the screen plans for a person who is the Dark Master."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.scene import Command, Viewer
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.orders.kinds import Go
from undercroft.games.heroquest.rules import auras, legality, movement, phases, reach, spells, turns
from undercroft.games.heroquest.rules.routes import Path, Walker
from undercroft.games.heroquest.state import MASTER, Figure, Monster, View
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Mask, Square, mask_of, squares_in


class Minion:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.known, self.figure = view, view.known, figure
        self.board = view.known.board
        self.turn = phases.turn_of(view.known, figure)

    def refusal(self, action: Action) -> Refusal | None:
        return legality.refusal(self.view, MASTER, action)

    def command(self, path: Path, then: Action | None) -> Command:
        figure = self.figure
        return Command((MASTER,), Go(figure.id, (figure.at, *path), then) if path else then)

    @cached_property
    def way(self) -> Walker:
        return movement.walker(self.known, self.figure)

    @cached_property
    def reach(self) -> Mask:
        return self.way.reach()

    @property
    def spells(self) -> list[Ability]:
        """And powers: those that it may use this turn."""
        held = spells.castable(self.view, self.figure) if isinstance(self.figure, Monster) else []
        return [
            each for each in held if not spells.casting_refusal(self.view, self.figure, each.id)
        ]

    def arrived(self, at: Square, path: Path = ()) -> "Minion":
        figure, known = self.figure, self.known
        if at == figure.at:
            return self
        is_large = isinstance(figure, Monster) and figure.large
        tail = (figure.at, *(path or self.way.route(1 << at)))[-2:][0] if is_large else None
        monsters = [replace(m, at=at, tail=tail) if m is figure else m for m in known.monsters]
        heroes = [replace(h, at=at) if h is figure else h for h in known.heroes]
        there = auras.imagined(replace(known, monsters=monsters, heroes=heroes))
        return Minion(View(there, self.view.hidden), there.figure(figure.id) or figure)

    def posts(self, hero: Figure) -> Mask:
        """Where it might walk to, to attack him."""
        return reach.posts(self.known, self.figure, hero.at, self.reach)

    def approach(self, action: Action, near: Mask = -1, via: Sequence[Square] = ()) -> Path | None:
        """The shortest walk after which the rules allow it; None if there is none this turn."""
        if not via and not self.refusal(action):
            return ()
        squares = squares_in(self.reach & near)
        return self.path(mask_of(at for at in squares if not self.arrived(at).refusal(action)), via)

    def path(self, goal: Mask, via: Sequence[Square] = ()) -> Path | None:
        path = ways.by_way_of(self.way, goal, via, self.way.points) if goal else None
        return path if path is not None and self.way.needs(path) <= self.way.points else None


def minions(view: View, viewer: Viewer) -> list[Minion]:
    """Those that this person may yet play, with the one under way first."""
    if MASTER not in viewer.held or view.hidden is None or view.known.outcome:
        return []
    return [Minion(view, figure) for figure in turns.minions(view.known)]
