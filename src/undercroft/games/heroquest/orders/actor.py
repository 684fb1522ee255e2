"""A hero as the screen plans for him: what the rules would say, here or elsewhere."""

from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.odds import Chances, at_least
from undercroft.core.engine.table import Seat
from undercroft.core.screen.scene import Command, Viewer
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.orders.kinds import Order
from undercroft.games.heroquest.rules import auras, figures, legality, movement, proposals, standing
from undercroft.games.heroquest.rules.floor.footing import unsafe
from undercroft.games.heroquest.rules.routes import Walker
from undercroft.games.heroquest.state import Hero, Turn, View
from undercroft.space.grid import Mask, Square


class Actor:
    def __init__(self, view: View, hero: Hero, held: tuple[Seat, ...] = ()) -> None:
        self.view, self.known, self.turn = view, view.known, view.known.turn
        self.hero, self.held, self.board = hero, held, view.known.board

    def refusal(self, action: Action) -> Refusal | None:
        return legality.refusal(self.view, self.hero.seat, action)

    def command(self, order: Action | Order) -> Command:
        return Command((self.hero.seat,), order)

    def arrived(self, at: Square) -> "Actor":
        """As he would be after walking there this turn, with a point to spare."""
        if at == self.hero.at:
            return self
        return self._supposed(at, replace(self.turn, rolled=True, points=1, again=None))

    def next_turn(self, at: Square) -> "Actor":
        return self._supposed(at, Turn(self.hero.id))

    def _supposed(self, at: Square, turn: Turn) -> "Actor":
        moved = replace(self.hero, at=at)
        heroes = [moved if hero is self.hero else hero for hero in self.known.heroes]
        there = auras.imagined(replace(self.known, heroes=heroes, turn=turn))
        moved = there.hero(moved.id) or moved
        standing.suppose(there, moved)
        return Actor(View(there), moved, self.held)

    @cached_property
    def actions(self) -> list[Action]:
        return list(proposals.actions(self.view, self.hero.seat))

    @cached_property
    def way(self) -> Walker:
        return movement.walker(self.known, self.hero)

    @property
    def footing(self) -> Mask:
        """Where he could walk and then act. A trap would end his turn first."""
        return self.known.open_floor & (~self.known.trap_squares | 1 << self.hero.at)

    @property
    def shunned(self) -> Mask:
        """Where he would rather not stop."""
        return unsafe(self.known, self.way.rough) if self.way.rough else 0

    @cached_property
    def rolls(self) -> Chances:
        """The squares that he may yet move this turn."""
        if self.turn.rolled:
            return {self.turn.points: Fraction(1)}
        return odds.movement(figures.move_dice(self.hero))

    @cached_property
    def at_best(self) -> Walker:
        """With the highest roll, if he has yet to roll."""
        return replace(self.way, points=max(self.rolls))

    def chance(self, steps: int) -> Fraction:
        return at_least(self.rolls, steps)

    @cached_property
    def is_at_peace(self) -> bool:
        """No foe could walk up to any hero, so that nothing hangs on the count of turns."""
        known = self.known
        if any(hero.has("obeys-master") for hero in known.party):
            return False
        return not known.edges.flood(known.monster_squares, known.open_floor) & known.hero_squares

    @property
    def may_go_far(self) -> bool:
        """Rock is crossed but once."""
        return self.is_at_peace and not self.way.blind

    @property
    def companions(self) -> list[Hero]:
        """His seat's other figures. A seat has one order, so they wait while he goes far."""
        hero = self.hero
        return [other for other in self.known.party if other.seat == hero.seat and other != hero]


def playing(view: View, viewer: Viewer) -> Actor | None:
    """The hero whose turn it is, if this person plays him."""
    known, hero = view.known, view.known.hero_playing
    if known.outcome or not hero or hero.status != "in" or hero.seat not in viewer.held:
        return None
    return Actor(view, hero, viewer.held)
