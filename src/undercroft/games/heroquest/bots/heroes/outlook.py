"""How things stand for the hero whose turn it is. Each fact is worked out when first wanted."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.bots.heroes import chances, wariness
from undercroft.games.heroquest.bots.heroes.style import STANDARD, Style
from undercroft.games.heroquest.rules import legality, sight
from undercroft.games.heroquest.rules.floor import footing, plans
from undercroft.games.heroquest.rules.routes import Walker, hero_walker
from undercroft.games.heroquest.state import Goal, Hero, Monster, View
from undercroft.space.grid import Edges, Mask, around, union

T = TypeVar("T")
Choice = Decision[Action]

AVERAGE_ROLL = 7
PATIENCE = 4  # one round in so many, a hero stops waiting for the others
LATE = 100  # from this round on he leaves out whatever the goal can do without
ALARM, ALARM_GOING_HOME = 12, 6  # a monster so many steps from any hero is fought
_AT_HAND = 4  # steps within which most fights are, so the search can often stop there
CORNERED = 4  # steps within which a fugitive is worth a blow
FRAIL, SLIGHT = 2, 4  # Body Points: left, and when he is whole


def stamina(hero: Hero) -> int:
    """Body Points, with those in his flasks: he drinks when he would otherwise die."""
    return hero.body + 2 * hero.loadout.cures


def is_able(hero: Hero) -> bool:
    return not hero.lastings or not (hero.is_helpless or hero.has("obeys-master"))


def is_frail(hero: Hero) -> bool:
    """By nature, and so he keeps out of the front line."""
    return hero.base_body <= SLIGHT and hero.kind != "captive"


def is_fighter(hero: Hero) -> bool:
    if hero.base_body <= SLIGHT and is_frail(hero):  # the first test is for speed
        return False
    return hero.body > FRAIL or stamina(hero) > FRAIL


def _rank(hero: Hero) -> tuple[bool, bool, int, int]:
    can_play = not hero.lastings or is_able(hero)  # the first test is for speed
    if is_fighter(hero):
        return can_play, True, hero.loadout.hand_weapon.attack, hero.base_body
    return can_play, False, stamina(hero), hero.base_body


class Outlook:
    def __init__(
        self, view: View, hero: Hero, style: Style = STANDARD, explains: bool = True
    ) -> None:
        self.view, self.hero, self.style = view, hero, style
        self.explains = explains  # if not, a reason that takes work is left blank
        self.has_just_rolled = False
        self.known = known = view.known
        self.turn, self.board = known.turn, known.board
        self.here: Mask = 1 << hero.at
        self.ground, self.hazards = known.open_floor, known.trap_squares
        self.shunned = self.hazards  # a long way round these is better than a step on one
        if known.tricky:
            self.ground &= ~wariness.impassable(known) | self.here
            self.shunned |= wariness.unwelcoming(known)
        self.footing = footing.of(known, hero) if known.patches else None
        if self.footing:
            leading = union(each.squares for each in self.footing.patches if each.to)
            self.ground = (self.ground | self.footing.spared) & ~(self.footing.walled | leading)
            self.ground |= self.here
        self.can_move = not known.turn.rolled or known.turn.points > 0
        self.is_on_the_exit = bool(known.exit & self.here)
        self.has_means = bool(hero.spells) or hero.loadout.has_means
        self.is_late = known.round >= LATE
        self.is_patient = known.round % PATIENCE != 0
        self.kept: dict[object, Any] = {}  # it refers back, so clear it to spare the collector
        self.hangs_on_the_roll = False  # something that is kept does

    def basis(self) -> object:
        """What it rests on that a roll could change, beside the turn; None if that is too much."""
        known = self.known
        is_lively = known.is_watchful or known.needs_upkeep or known.has_auras or known.patches
        if is_lively or self.hangs_on_the_roll:
            return None
        return self.hero.lastings, [goal.status for goal in known.goals]

    def after_the_roll(self) -> "Outlook":
        self.has_just_rolled, self.can_move = True, self.turn.points > 0
        self.__dict__.pop("walker", None)
        self.__dict__.pop("stroller", None)
        return self

    def allows(self, action: Action) -> bool:
        return legality.refusal(self.view, self.hero.seat, action) is None

    def near(self, start: Mask, steps: int) -> Mask:
        return around(self.ways, start, self.ground, steps)

    @once
    def walker(self) -> Walker:
        return hero_walker(self.known, self.hero, self.turn)

    @once
    def stroller(self) -> Walker:
        """His walker, kept off traps and out of walls. Before the roll, with an average one."""
        walker = self.walker
        ill = walker.carriers | walker.rough.harmful if walker.rough else 0
        return replace(
            walker,
            points=walker.points if self.turn.rolled else AVERAGE_ROLL,
            edges=self.known.edges,
            through=walker.through & self.ground & ~(walker.hazards | ill),
            hazards=0,
            blind=0,
        )

    @once
    def ways(self) -> Edges:
        """Shut doors are no obstacle to a plan, unless he is a captive and cannot open them."""
        return self.known.edges if self.hero.is_captive else self.known.ways

    @once
    def vacant(self) -> Mask:
        return ~self.known.occupied

    @property
    def unseen(self) -> Mask:
        return self.board.everywhere ^ (self.known.floor | self.known.rock)

    @once
    def region(self) -> Mask:
        """Wherever he could walk to, if no figure stood in the way."""
        if self.footing:
            return plans.spread(self.plan, self.here).rest
        return self.ways.region(self.here, self.ground)

    @once
    def plan(self) -> plans.Ground:
        """Only where there is terrain."""
        plan = plans.for_hero(self.known, self.hero, self.ways)
        return replace(plan, floor=plan.floor & (self.ground | plan.footing.carriers))

    @once
    def unsafe(self) -> Mask:
        """To end a turn on."""
        return footing.unsafe(self.known, self.footing) if self.footing else 0

    @once
    def company(self) -> list[Hero]:
        """He, and the heroes and captives whom he is not cut off from."""
        region = self.region
        return [h for h in self.known.heroes if h.status == "in" and region >> h.at & 1]

    @once
    def friends(self) -> list[Hero]:
        """The other heroes of his company."""
        return [hero for hero in self.company if hero is not self.hero and not hero.is_captive]

    @once
    def leader(self) -> Hero:
        """The strongest, whom the rest keep near."""
        leader = self.hero
        highest: tuple[int, ...] = ()
        for hero in self.company:
            if hero.kind != "captive" and (rank := _rank(hero)) > highest:
                leader, highest = hero, rank
        return leader

    @property
    def leads(self) -> bool:
        return self.leader is self.hero

    @property
    def defers(self) -> bool:
        """Whether he is giving the others the first chance at treasure."""
        return self.style.is_modest and self.is_patient and not self.is_late and bool(self.friends)

    @property
    def is_bold(self) -> bool:
        return is_fighter(self.hero) or self.leads or (self.known.tricky and self._may_be_the_one)

    @property
    def _may_be_the_one(self) -> bool:
        """He has a weapon left to try on a monster that has shrugged off another's."""
        return any(wariness.has_a_weapon(self.hero, foe) for foe in self.foes if foe.shrugged)

    @once
    def bottlenecks(self) -> Mask:
        """Where a figure who stands idle is in the way: at doors, and where jumps start or land."""
        squares = self.known.edges.beside(self.hazards) | self.hazards
        for door in self.known.doors:
            squares |= door.sides
        if self.footing:
            squares |= self.ways.beside(self.footing.carriers) | self.footing.carriers
        return squares

    @once
    def goals(self) -> list[Goal]:
        """Those that need more than going home; none once the quest cannot be won."""
        known = self.known
        goals = []
        for goal in known.goals:
            if goal.status == "failed":
                return []
            is_open = goal.status == "open" and goal.kind != "escape"
            if is_open and not (goal.kind == "rescue" and self._is_freed(goal)):
                goals.append(goal)
        return goals

    def _is_freed(self, goal: Goal) -> bool:
        return any(h.name == goal.target and h.is_captive for h in self.known.heroes)

    @property
    def way_out(self) -> Mask:
        """The squares of the exit that he could walk to."""
        return self.known.exit & self.region

    @property
    def is_homeward(self) -> bool:
        return not self.goals and bool(self.way_out)

    def worth(self, monster: Monster) -> float:
        """Of killing it."""
        return chances.urgency(monster) if self.style.quick_kills else chances.worth(monster)

    def is_quarry(self, monster: Monster) -> bool:
        return monster.name in self._quarry

    @once
    def _quarry(self) -> list[str]:
        return [goal.target for goal in self.goals if goal.kind == "slay"]

    @once
    def foes(self) -> list[Monster]:
        """The monsters that are near enough to matter."""
        if not self.known.monsters:
            return []
        steps = ALARM_GOING_HOME if self.is_homeward else ALARM
        heroes = self.known.hero_squares & self.region
        alarm = self.near(heroes, min(steps, _AT_HAND))
        if self.known.monster_squares & ~alarm:
            alarm = self.near(heroes, steps)
        if self.footing and self.footing.carriers:  # up a slide is not near
            alarm &= self.region | self.known.edges.beside(self.region)
        return [
            foe
            for foe in self.known.monsters
            if alarm >> foe.at & 1 or (foe.is_unusual and self._is_at_hand(foe, alarm))
            if not (foe.shrugged or foe.temper or foe.is_unusual) or self._is_fought(foe)
        ]

    def _is_at_hand(self, monster: Monster, alarm: Mask) -> bool:
        """By its other half; or it can shoot at the company, and can be walked up to."""
        if not monster.has("shoots") or not self.region & monster.squares or self.is_homeward:
            return bool(alarm & monster.squares)
        is_near = alarm & monster.squares
        return bool(is_near) or any(sight.sees(self.known, monster, it) for it in self.company)

    def _is_fought(self, monster: Monster) -> bool:
        if not wariness.can_be_harmed(self.company, monster):
            return False
        is_at_hand = (
            monster.temper != "fugitive" or self.near(self.here, CORNERED) >> monster.at & 1
        )
        is_a_thief = monster.has_stolen and not self.is_late and not self.is_homeward
        return bool(is_at_hand) or is_a_thief or self.is_quarry(monster)


def kept(work: Callable[[Outlook], T]) -> Callable[[Outlook], T]:
    """For what is wanted before the roll, and is the same after it."""

    def recall(look: Outlook) -> T:
        if work in look.kept:
            found: T = look.kept[work]
        else:
            found = look.kept[work] = work(look)
        return found

    return recall
