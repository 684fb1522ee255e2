"""What the terrain in sight comes to for one figure (HQ-X-18, HQ-X-19)."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

from undercroft.core.content import story
from undercroft.core.content.effects import Effect
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.board import FACINGS, Facing
from undercroft.games.heroquest.catalogue import Catalogue, catalogue_at
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.games.heroquest.state import Figure, Known, Patch
from undercroft.games.heroquest.vocabulary import floor_verbs, lasting, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import HARMFUL_TRAITS
from undercroft.space.grid import Edges, Mask, Square, squares_in, union

WHOLE_MOVE = 99  # squares: the cost of terrain that ends the move


def touches(kind: TerrainKind, is_hero: bool, traits: frozenset[str] = frozenset()) -> bool:
    return kind.affects != ("monsters" if is_hero else "heroes") and traits.isdisjoint(kind.spares)


def affects(patch: Patch, figure: Figure) -> bool:
    return touches(patch.entry, figure.who.is_hero, figure.loadout.traits)


def is_unwelcome(catalogue: Catalogue, ability: Ability) -> bool:
    """Unless its hint says otherwise."""
    if ability.hint:
        return ability.hint < 0
    return any(_is_ill(catalogue, each) for each in ability.all_effects)


def _is_ill(catalogue: Catalogue, effect: Effect) -> bool:
    if isinstance(effect, lasting.Modify | lasting.Grant | lasting.GiveStatus):
        change = catalogue.effect_of(effect.lasting(""))
        is_weakening = any(change.stat(stat, 3) < 3 for stat in ("attack", "defend", "move"))
        harms = any(each.harms for held in change.listeners.values() for each in held)
        return is_weakening or harms or bool(change.traits & HARMFUL_TRAITS)
    setbacks = (floor_verbs.Halt, verbs.StopTurn, verbs.Destroy, verbs.Wander, story.Lose)
    return effect.runs_out or isinstance(effect, (*setbacks, verbs.Summon))


def _ills(patch: Patch, *moments: str) -> list[Ability]:
    held, catalogue = patch.entry.abilities.values(), catalogue_at(patch.catalogue_key)
    return [each for each in held if each.when in moments and is_unwelcome(catalogue, each)]


class Footing(Struct, frozen=True, dict=True, cache_hash=True):
    patches: tuple[Patch, ...]  # those that affect it
    spared: Mask = 0  # obstacles to others, which it may cross

    def _where(self, test: Callable[[Patch], object]) -> Mask:
        return union(each.squares for each in self.patches if test(each))

    @once
    def barred(self) -> Mask:
        return self._where(lambda each: each.entry.blocks)

    @once
    def walled(self) -> Mask:
        """Barred for good."""
        return self._where(lambda each: each.entry.blocks and each.is_fixed)

    @once
    def tolls(self) -> tuple[tuple[Mask, int], ...]:
        """The squares that cost more than 1 to enter, each once, and what they cost."""
        found, done = [], 0
        for each in sorted(self.patches, key=lambda it: (not it.entry.stops, -it.entry.cost)):
            cost = WHOLE_MOVE if each.entry.stops else each.entry.cost
            if cost > 1 and each.squares & ~done:
                found.append((each.squares & ~done, cost))
                done |= each.squares
        return tuple(found)

    @once
    def slow(self) -> Mask:
        return union(squares for squares, _ in self.tolls)

    @once
    def carriers(self) -> Mask:
        return self._where(lambda each: each.entry.slides or each.to)

    @once
    def uneven(self) -> Mask:
        return self.slow | self.carriers

    @once
    def acting(self) -> Mask:
        """Where a step does more than cost movement."""
        return self.carriers | self._where(lambda each: "step" in each.entry.derived.listeners)

    @once
    def harmful(self) -> Mask:
        """To step on."""
        return self._where(lambda each: any(it.harms for it in _ills(each, "step")))

    @once
    def ill(self) -> Mask:
        """To step on: harmful, or a hindrance."""
        return self._where(lambda each: _ills(each, "step"))

    @once
    def unhealthy(self) -> Mask:
        """To stay on."""
        return self._where(lambda each: _ills(each, "turn-start", "turn-end", "always"))

    @once
    def threats(self) -> tuple[Patch, ...]:
        """Those that move, and would do it no good."""
        moments = ("step", "turn-start", "turn-end", "always")
        return tuple(each for each in self.patches if not each.is_fixed and _ills(each, *moments))

    def cost(self, square: Square) -> int:
        return next((cost for squares, cost in self.tolls if squares >> square & 1), 1)

    def carrier(self, square: Square) -> Patch | None:
        """One that leads elsewhere comes before a slide."""
        if not self.carriers >> square & 1:
            return None
        here = [each for each in self.patches if each.squares >> square & 1]
        leading = next((each for each in here if each.to), None)
        return leading or next((each for each in here if each.entry.slides), None)

    def onward(self, edges: Edges, free: Mask, came_from: Square, at: Square) -> Square | None:
        """The next square of a slide; None if there is no slide here, or no room."""
        patch = self.carrier(at)
        if not patch or patch.to:
            return None
        to = 2 * at - came_from
        if patch.facing:
            to = at + FACINGS[patch.facing][0] + FACINGS[patch.facing][1] * edges.width
        return to if to >= 0 and edges.joins(at, to) and (free & ~self.barred) >> to & 1 else None

    def slide(self, edges: Edges, free: Mask, came_from: Square, at: Square) -> Iterator[Square]:
        """Each square that it is carried to. One that runs in a circle goes round once."""
        made = set()
        while (to := self.onward(edges, free, came_from, at)) is not None and (at, to) not in made:
            made.add((at, to))
            came_from, at = at, to
            yield at


@lru_cache(maxsize=256)
def among(
    patches: tuple[Patch, ...], is_hero: bool, traits: frozenset[str] = frozenset()
) -> Footing:
    own = tuple(each for each in patches if touches(each.entry, is_hero, traits))
    obstacles = union(each.squares for each in patches if each.is_an_obstacle)
    return Footing(own, obstacles & ~Footing(own).barred)


def of(known: Known, figure: Figure) -> Footing:
    return among(known.patches, figure.who.is_hero, figure.loadout.traits)


def furthest(patch: Patch) -> int:
    """That it may move in a round."""
    return patch.entry.moves + 6 * patch.entry.move_dice


def stepped(edges: Edges, ground: Mask, squares: Mask, way: Facing) -> Mask:
    """0 unless every square of it can go."""
    gap = FACINGS[way][0] + FACINGS[way][1] * edges.width
    if all(at + gap >= 0 and edges.joins(at, at + gap) for at in squares_in(squares)):
        moved = squares << gap if gap > 0 else squares >> -gap
        return 0 if moved & ~(ground | squares) else moved
    return 0


def swept(known: Known, patch: Patch) -> Mask:
    """Wherever it may come in its next move, as far as that can be seen."""
    kind, edges, ground = patch.entry, known.edges, known.open_floor
    if kind.course != "hunts":
        is_across = patch.facing in ("east", "west")
        across, down = Edges(edges.width, edges.east, 0), Edges(edges.width, 0, edges.south)
        lines = (across, down) if kind.course == "drifts" else (across if is_across else down,)
        if kind.course == "straight" and kind.at_wall != "turns":
            first, last = patch.squares & -patch.squares, 1 << patch.squares.bit_length()
            ground &= -first if patch.facing in ("east", "south") else last - 1
        return union(each.within(patch.squares, ground, furthest(patch)) for each in lines)
    return edges.within(patch.squares, ground, furthest(patch))


def unsafe(known: Known, footing: Footing) -> Mask:
    """To end a turn on."""
    return footing.unhealthy | union(swept(known, each) for each in footing.threats)
