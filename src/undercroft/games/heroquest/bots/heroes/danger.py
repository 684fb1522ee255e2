"""What the monsters could do to the hero on their next turn, square by square."""

from functools import lru_cache, reduce
from itertools import islice
from operator import or_

from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import say
from undercroft.games.heroquest.bots.heroes import chances, menace, travel
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook, is_frail, kept, stamina
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.rules.reach import attacks
from undercroft.space.grid import Edges, Mask, Square, around, first_in, squares_in

CAUTION = (2.5, 2.5, 1.2, 0.6, 0.4, 0.25)  # what a wound weighs, by the Body Points left
MOST_SQUARES = 4  # that are weighed one by one

Threat = tuple[str, Square, int, int]  # a monster's id, square, move and attack


@lru_cache(maxsize=16)
def _reaches(edges: Edges, through: Mask, threats: tuple[Threat, ...]) -> list[Mask]:
    return [around(edges, 1 << at, through, move) for _, at, move, _ in threats]


@lru_cache(maxsize=256)
def _blows(
    edges: Edges, through: Mask, threats: tuple[Threat, ...], defend: int, square: Square
) -> tuple[int, list[tuple[float, str]]]:
    """On how many sides he could be struck there, if that matters, and each monster's harm."""
    own = 1 << square
    beside, sides, blows, barred = edges.beside(own), 0, [], []
    for (name, at, move, attack), reach in zip(
        threats, _reaches(edges, through, threats), strict=True
    ):
        if reach & beside:
            blows.append((chances.harm(attack, defend), name))
            if reach & own:  # standing there, he bars its way to the far sides
                barred.append((at, move))
            else:
                sides |= beside & reach
    for at, move in barred if blows[1:] else ():
        if sides.bit_count() >= len(blows) or sides == beside & through:
            break
        sides |= beside & around(edges, 1 << at, through & ~own, move)
    return sides.bit_count(), blows


def _worst_first(harms: list[float], sides: int) -> float:
    """A monster that strikes and steps away makes room for another, but not for all."""
    harms.sort(reverse=True)
    return sum(harms[:sides]) + 0.3 * sum(harms[sides:])


class Danger:
    def __init__(self, look: Outlook) -> None:
        self._look, known, hero = look, look.known, look.hero
        self._edges = known.edges
        self._through = look.ground & ~(known.hero_squares & ~look.here)
        self._defend = figures.defend_dice(known, hero)
        threats = []
        self._unusual: list[tuple[Mask, float, str]] = []  # where each could strike, and how hard
        for monster in known.monsters:
            if monster.lastings and (monster.is_helpless or monster.has("misses-turn")):
                continue
            if monster.is_unusual:
                harm = chances.harm(monster.attack, self._defend) * attacks(monster)
                self._unusual.append((menace.threatened(known, monster), harm, monster.id))
            else:
                threats.append((monster.id, monster.at, monster.move, monster.attack))
        self._threats = tuple(threats)
        self._blows: dict[Square, tuple[int, list[tuple[float, str]]]] = {}
        self._prowled = reduce(or_, _reaches(self._edges, self._through, self._threats), 0)
        self.threatened = self._edges.beside(self._prowled)
        for squares, _, _ in self._unusual:
            self.threatened |= squares
        self.caution = look.style.caution * CAUTION[min(stamina(hero), len(CAUTION) - 1)]
        if is_frail(hero) and not look.leads:
            self.caution *= look.style.frail_caution

    def cost(self, square: Square, target: str = "", kills: float = 0) -> float:
        """Of ending the turn there, with that chance of having killed the target."""
        if not self.threatened >> square & 1:
            return 0
        if square not in self._blows:
            self._blows[square] = _blows(
                self._edges, self._through, self._threats, self._defend, square
            )
        sides, blows = self._blows[square]
        if self._unusual:
            more = [(harm, name) for squares, harm, name in self._unusual if squares >> square & 1]
            sides, blows = max(sides, len(blows) == 1) + len(more), [*blows, *more]
        if len(blows) == 1:
            ((harm, name),) = blows
            return self.caution * (harm * (1 - kills) if name == target else harm)
        harms = [harm * (1 - kills) if name == target else harm for harm, name in blows]
        return self.caution * _worst_first(harms, sides)

    def likeliest(self, squares: Mask) -> list[Square]:
        """Those of these squares that are open to monsters on the fewest sides."""
        if not squares & squares - 1:
            return [first_in(squares)] if squares else []
        found: list[Square] = []
        for alike in self._by_sides:
            if alike & squares:
                found += islice(squares_in(alike & squares), MOST_SQUARES - len(found))
                if len(found) == MOST_SQUARES:
                    break
        return found

    @once
    def _by_sides(self) -> list[Mask]:
        return self._edges.by_sides(self._prowled)

    def refuge(self) -> Square:
        """The safest square in reach: of those that are quite safe, the nearest to the leader."""
        look = self._look
        reach = look.stroller.reach() | look.here
        if safe := reach & ~self.threatened:
            safe = safe & ~look.bottlenecks or safe
            safe = safe & look.known.checked or safe
            safe = look.ways.nearest(1 << look.leader.at, look.ground, safe) or safe
            return first_in(safe & look.here or safe)
        return min((look.hero.at, *self.likeliest(reach)), key=self.cost)

    def take_cover(self) -> Choice | None:
        look, square = self._look, self.refuge()
        if self.threatened & look.here:
            return travel.step_to(look, 1 << square, say("Getting out of harm's way."))
        return travel.step_to(
            look, 1 << square, say("Keeping near, but out of the monsters' reach.")
        )


danger_to = kept(Danger)
