"""The board as the monsters know it. Of all that is hidden, only their own spells get in here."""

from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.bots.master.style import STANDARD, Style
from undercroft.games.heroquest.entries import UNARMED
from undercroft.games.heroquest.rules import figures, movement, spells
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.routes import Walker
from undercroft.games.heroquest.state import Figure, Hero, Monster, View
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Edges, Mask, Square, around, mask_of

Minion = Monster | Hero  # a hero only while he is commanded
Rings = tuple[Mask, ...]  # the squares 0, 1, 2... steps away


@lru_cache(maxsize=256)
def rings(edges: Edges, start: Mask, through: Mask) -> Rings:
    return tuple(edges.rings(start, through))


def steps(rings: Rings, squares: Mask) -> int | None:
    """To the nearest of these squares; None if there is no way."""
    for count, ring in enumerate(rings):
        if ring & squares:
            return count
    return None


class Battle:
    """It lasts for one decision."""

    def __init__(self, view: View, style: Style = STANDARD, explains: bool = True) -> None:
        self.style = style
        self.explains = explains  # if not, a reason that takes work is left blank
        known = self.known = view.known
        assert view.hidden
        self.view, self._secrets = view, view.hidden.secrets
        self.wanderer = view.hidden.wandering.monster
        self._walkers: dict[str, Walker] = {}
        self._reach: dict[str, Mask] = {}
        self.party = known.party
        self.beside = known.edges.beside
        self.ground, self.pits = known.open_floor, known.pits
        self.heroes, self.monsters = known.hero_squares, known.monster_squares
        self.one_damage = "one_damage" in known.options
        waiting = [monster for monster in known.monsters if monster.id in known.waiting]
        self.ready = [it for it in waiting if it.temper != "fugitive" and not it.is_unusual]
        self.fugitives = [monster for monster in waiting if monster.temper == "fugitive"]
        self._waiting = waiting
        self.thralls = [hero for hero in self.party if hero.id in known.waiting]
        self.prey = [hero for hero in self.party if hero.body > style.spares] or self.party
        # The squares from which one of them can be struck, free or not.
        self.front = self.beside(mask_of(h.at for h in self.prey)) & self.ground & ~self.heroes
        if known.patches:  # `crossing` sees to the rest
            rough = footing.among(known.patches, False)
            self.front &= ~rough.walled
            self.ground &= ~(rough.walled | rough.carriers | rough.harmful)

    def walker(self, figure: Figure) -> Walker:
        """It keeps off slides, and off floor that harms."""
        if not (way := self._walkers.get(figure.id)):
            way = movement.walker(self.known, figure)
            if way.rough:
                ill = way.carriers | way.rough.harmful
                way = replace(way, through=way.through & ~ill | 1 << way.at)
            self._walkers[figure.id] = way
        return way

    def unsafe(self, figure: Figure) -> Mask:
        """To end a turn on. A tail may lie on any side."""
        known = self.known
        squares = footing.unsafe(known, footing.of(known, figure)) if known.patches else 0
        return squares if figure.tail is None else squares | known.edges.beside(squares)

    @property
    def unusual(self) -> list[Monster]:
        """Those yet to play that `ready` leaves out, since each plans alone."""
        if len(self.ready) == len(self._waiting):
            return []
        return [it for it in self._waiting if it.temper != "fugitive" and it.is_unusual]

    def spells(self, monster: Monster) -> list[Ability]:
        """With its powers."""
        has_any = self._secrets[monster.id].spells or monster.loadout.powers
        return spells.castable(self.view, monster) if has_any else []

    def refuge(self, monster: Monster) -> Square | None:
        """Where its Escape leads."""
        return self._secrets[monster.id].escape

    def reach(self, figure: Figure) -> Mask:
        """Where it could move now."""
        if figure.id not in self._reach:
            self._reach[figure.id] = self.walker(figure).reach()
            if figure.tail is not None and self.known.patches:  # its way there may differ
                self._reach[figure.id] &= movement.walker(self.known, figure).reach()
        return self._reach[figure.id]

    def reach_once_left(self, figure: Figure, squares: Mask) -> Mask:
        """Where it could move if the monsters on these squares stepped away."""
        way = self.walker(figure)
        hazards = way.hazards | self.pits & squares
        return replace(way, taken=way.taken & ~squares, hazards=hazards).reach()

    def rings_from(self, squares: Mask) -> Rings:
        """As monsters walk: past each other, but not past heroes."""
        return rings(self.known.edges, squares, self.ground & ~self.heroes)

    @once
    def approach(self) -> Rings:
        return self.rings_from(self.front)

    def poised(self, monster: Monster) -> Mask:
        """Where it is within one move of a blow."""
        return around(self.known.edges, self.front, self.ground & ~self.heroes, monster.move)

    @once
    def defence(self) -> dict[str, int]:
        return {hero.id: figures.defend_dice(self.known, hero) for hero in self.party}

    def harm(self, spread: worth.Spread, hero: Hero) -> float:
        """What it is worth to do that to him."""
        if self.style.prey == "sturdy":
            return worth.sparing_harm(spread, hero.body)
        potions = hero.loadout.cures if self.style.counts_potions else 0
        return worth.harm(spread, hero.body + worth.PER_POTION * potions)

    def attack_dice(self, figure: Minion, at: Square) -> int:
        """Were it on that square (HQ-TRAP-4)."""
        if isinstance(figure, Monster):
            dice = 0 if figure.temper == "fugitive" else figures.dice_on_the_floor(figure, UNARMED)
        else:
            dice = figures.dice_on_the_floor(figure, figures.hand_weapon(figure))
        return dice - 1 if dice > 1 and self.pits >> at & 1 else dice

    def heroes_beside(self, square: Square) -> list[Hero]:
        near = self.beside(1 << square)
        return [hero for hero in self.prey if near >> hero.at & 1]

    def distance(self, a: Square, b: Square) -> int:
        """As if there were no walls."""
        (ay, ax), (by, bx) = divmod(a, self.known.edges.width), divmod(b, self.known.edges.width)
        return abs(ax - bx) + abs(ay - by)
