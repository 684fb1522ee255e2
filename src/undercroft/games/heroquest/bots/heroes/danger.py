"""What the monsters could do to the hero on their next turn, square by square."""

from undercroft.games.heroquest.bots.heroes import chances, travel
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook, stamina
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Monster
from undercroft.space.grid import Mask, Square, around, first_in, squares_in

CAUTION = (2.5, 2.5, 1.2, 0.6, 0.4, 0.25)  # what a wound weighs, by the Body Points left
MOST_SQUARES = 4  # that are weighed one by one


class Danger:
    def __init__(self, look: Outlook) -> None:
        self._look, known, hero = look, look.known, look.hero
        self._edges = known.edges
        self._through = look.ground & ~(known.hero_squares & ~look.here)
        self._defend = figures.defend_dice(known, hero)
        self._blows: dict[Square, tuple[int, list[tuple[float, str]]]] = {}
        self._threats: list[tuple[Monster, Mask]] = []  # and where it can walk to
        self._prowled = 0
        for monster in known.monsters:
            if not monster.is_helpless and "delayed" not in monster.conditions:
                reach = around(self._edges, 1 << monster.at, self._through, monster.move)
                self._threats.append((monster, reach))
                self._prowled |= reach
        self.threatened = self._edges.beside(self._prowled)
        self.caution = CAUTION[min(stamina(hero), len(CAUTION) - 1)]
        if hero.kind == "wizard" and not look.leads:  # his spells die with him
            self.caution *= 4

    def cost(self, square: Square, target: str = "", kills: float = 0) -> float:
        """Of ending the turn there, with that chance of having killed the target."""
        if not self.threatened >> square & 1:
            return 0
        sides, blows = self._blows.get(square) or self._weigh(square)
        harms = [harm * (1 - kills) if name == target else harm for harm, name in blows]
        harms.sort(reverse=True)
        # A monster that strikes and steps away makes room for another, but not for all.
        return self.caution * (sum(harms[:sides]) + 0.3 * sum(harms[sides:]))

    def _weigh(self, square: Square) -> tuple[int, list[tuple[float, str]]]:
        beside, through = self._edges.beside(1 << square), self._through & ~(1 << square)
        sides, blows = 0, []
        for monster, reach in self._threats:
            if reach >> square & 1:  # standing there, he bars its way to the far sides
                reach = around(self._edges, 1 << monster.at, through, monster.move)
            if reached := beside & reach:
                sides |= reached
                blows.append((chances.harm(monster.attack, self._defend), monster.id))
        self._blows[square] = sides.bit_count(), blows
        return self._blows[square]

    def likeliest(self, squares: Mask) -> list[Square]:
        """Those of these squares that are open to monsters on the fewest sides."""
        beside, prowled = self._edges.beside, self._prowled
        if not squares & squares - 1:
            return [first_in(squares)] if squares else []
        ranked = sorted(squares_in(squares), key=lambda s: (beside(1 << s) & prowled).bit_count())
        return ranked[:MOST_SQUARES]

    def refuge(self) -> Square:
        """The safest square in reach: of those that are quite safe, the nearest to the leader."""
        look = self._look
        reach = travel.stroller(look).reach() | look.here
        if safe := reach & ~self.threatened:
            safe = safe & ~look.bottlenecks or safe
            safe = safe & (look.known.trodden | look.known.searched_for_traps) or safe
            safe = look.ways.nearest(1 << look.leader.at, look.ground, safe) or safe
            return first_in(safe & look.here or safe)
        return min((look.hero.at, *self.likeliest(reach)), key=self.cost)

    def take_cover(self) -> Choice | None:
        look, square = self._look, self.refuge()
        if self.threatened & look.here:
            return travel.step_to(look, 1 << square, "Getting out of harm's way.")
        return travel.step_to(look, 1 << square, "Keeping near, but out of the monsters' reach.")
