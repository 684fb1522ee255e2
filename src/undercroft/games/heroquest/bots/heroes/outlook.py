"""How things stand for the hero whose turn it is. Each fact is worked out when first wanted."""

from functools import cached_property
from itertools import islice

from undercroft.core.game import Decision
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import EVERYWHERE
from undercroft.games.heroquest.rules import figures, legality, wounds
from undercroft.games.heroquest.rules.routes import Walker, hero_walker
from undercroft.games.heroquest.state import Goal, Hero, Known, Monster, View
from undercroft.space.grid import Edges, Mask, mask_of

Choice = Decision[Action]

PATIENCE = 4  # one round in so many, a hero stops waiting for the others
LATE = 100  # from this round on he leaves out whatever the goal can do without
ALARM, ALARM_GOING_HOME = 12, 6  # a monster so many steps from any hero is fought
FRAIL = 2  # Body Points


def around(edges: Edges, start: Mask, through: Mask, steps: int) -> Mask:
    """The start, and all within so many steps of it."""
    return sum(islice(edges.rings(start, through), steps + 1))


def stamina(hero: Hero) -> int:
    """Body Points, with those in his flasks: he drinks when he would otherwise die."""
    return hero.body + 2 * sum(map(wounds.is_healing, hero.items))


def is_able(hero: Hero) -> bool:
    return not hero.is_helpless and "commanded" not in hero.conditions


def is_fighter(hero: Hero) -> bool:
    return hero.kind != "wizard" and stamina(hero) > FRAIL


def with_doors_open(known: Known) -> Edges:
    edges = known.edges
    for door in known.doors:
        if not door.is_open:
            edges = edges.opened(door.a, door.b)
    return edges


def _rank(hero: Hero) -> tuple[bool, bool, int, int]:
    if is_fighter(hero):
        return is_able(hero), True, figures.hand_weapon(hero).attack, hero.base_body
    return is_able(hero), False, stamina(hero), hero.base_body


class Outlook:
    def __init__(self, view: View, hero: Hero) -> None:
        self.view, self.hero = view, hero
        self.known = known = view.known
        self.turn = known.turn
        self.here: Mask = 1 << hero.at
        self.can_move = not known.turn.rolled or known.turn.points > 0
        self.is_on_the_exit = bool(known.exit & self.here)
        self.is_late = known.round >= LATE
        self.is_patient = known.round % PATIENCE != 0

    def allows(self, action: Action) -> bool:
        return legality.refusal(self.view, self.hero.seat, action) is None

    def near(self, start: Mask, steps: int) -> Mask:
        return around(self.ways, start, self.ground, steps)

    @cached_property
    def walker(self) -> Walker:
        return hero_walker(self.known, self.hero, self.turn)

    @cached_property
    def ways(self) -> Edges:
        """Shut doors are no obstacle to a plan, unless he is a captive and cannot open them."""
        return self.known.edges if self.hero.is_captive else with_doors_open(self.known)

    @cached_property
    def ground(self) -> Mask:
        return self.known.open_floor

    @cached_property
    def unseen(self) -> Mask:
        return EVERYWHERE & ~(self.known.floor | self.known.rock)

    @cached_property
    def hazards(self) -> Mask:
        return self.known.trap_squares

    @cached_property
    def region(self) -> Mask:
        """Wherever he could walk to, if no figure stood in the way."""
        return self.ways.flood(self.here, self.ground)

    @cached_property
    def company(self) -> list[Hero]:
        """He, and the heroes and captives whom he is not cut off from."""
        return [hero for hero in self.known.party if self.region >> hero.at & 1]

    @cached_property
    def friends(self) -> list[Hero]:
        """The other heroes of his company."""
        return [hero for hero in self.company if hero is not self.hero and not hero.is_captive]

    @cached_property
    def leader(self) -> Hero:
        """The strongest, whom the rest keep near."""
        return max((h for h in self.company if not h.is_captive), key=_rank, default=self.hero)

    @property
    def leads(self) -> bool:
        return self.leader is self.hero

    @property
    def is_bold(self) -> bool:
        return is_fighter(self.hero) or self.leads

    @cached_property
    def bottlenecks(self) -> Mask:
        """Where a figure who stands idle is in the way: at doors, and where jumps start or land."""
        squares = self.known.edges.beside(self.hazards) | self.hazards
        for door in self.known.doors:
            squares |= door.sides
        return squares

    @cached_property
    def goals(self) -> list[Goal]:
        """Those that need more than going home; none once the quest cannot be won."""
        known = self.known
        if any(goal.status == "failed" for goal in known.goals):
            return []
        freed = [hero.name for hero in known.heroes if hero.is_captive]
        return [
            goal
            for goal in known.goals
            if goal.status == "open"
            and goal.kind != "escape"
            and not (goal.kind == "rescue" and goal.target in freed)
        ]

    @property
    def is_homeward(self) -> bool:
        return not self.goals and bool(self.known.exit & self.region)

    def is_quarry(self, monster: Monster) -> bool:
        return any(goal.kind == "slay" and goal.target == monster.name for goal in self.goals)

    @cached_property
    def foes(self) -> list[Monster]:
        """The monsters that are near enough to matter."""
        if not self.known.monsters:
            return []
        steps = ALARM_GOING_HOME if self.is_homeward else ALARM
        alarm = self.near(mask_of(hero.at for hero in self.company), steps)
        return [monster for monster in self.known.monsters if alarm >> monster.at & 1]
