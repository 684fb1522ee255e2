"""All that could ever happen in a quest, with luck: where heroes get to, and what fires.

It errs towards the possible. Nothing is ever used up or shut again here, so what it rules out
cannot happen in play.
"""

from collections.abc import Collection, Iterable, Sequence, Sized

from undercroft.games.heroquest.board import ALL_ROOMS, EVERYWHERE, GRID, WALLS
from undercroft.games.heroquest.catalogue import HERO_SPELLS, ITEMS
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.rules.quest.conditions import fits
from undercroft.games.heroquest.scenario import layout, script, spawning
from undercroft.games.heroquest.scenario.dungeon import vicinity
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Condition,
    Door,
    Quest,
    Stats,
    Step,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import (
    Survey,
    area,
    footprint,
    has_wall,
    listed,
    mask,
    union,
)
from undercroft.space.grid import Mask, squares_in
from undercroft.space.sight import sight


def taken_from(survey: Survey, treasure: Treasure) -> Mask:
    if not (at := treasure.at or treasure.area):
        return 0
    # Where quest rules forbid searching corridors, what lies in one is never found.
    searchable = survey.searched_from(at)
    if "rooms_only" in survey.quest.options:
        searchable &= ALL_ROOMS
    return searchable & survey.approach(at) if treasure.at else searchable


class BoardReach:
    """One board, as far as it has come open."""

    def __init__(self, quest: Quest) -> None:
        self.quest, self.survey = quest, Survey(quest)
        self.floor = self.survey.floor | self.survey.sliding
        self.edges = WALLS
        self.reach: Mask = 0
        self.entries: Mask = 0
        self.shown: Mask = 0  # by triggers
        self.found: set[Door] = set()
        self.unlocked: set[Door] = set()
        self.opened: set[Door] = set()
        self.traps = self.survey.traps
        self.newcomers: list[tuple[Stats, Mask]] = []
        self.due = set(range(len(quest.triggers)))  # the triggers that may have more to do
        self.readers: dict[str, set[int]] = {}  # those that test a flag or an item, by its name
        for number, trigger in enumerate(quest.triggers):
            for test in script.tests(trigger):
                for name in (test.flag, test.carries, test.party_carries):
                    self.readers.setdefault(name, set()).add(number)
        self._doors: dict[tuple[XY, ...], list[Door]] = {}
        self._seen = 0, 0  # from that reach, these squares

    @property
    def changes(self) -> tuple[Sized, ...]:
        return self.newcomers, self.found, self.unlocked, self.opened

    @property
    def monsters(self) -> list[tuple[Stats, Mask]]:
        return [*((each, mask(each.at)) for each in self.quest.monsters), *self.newcomers]

    def doors_at(self, squares: tuple[XY, ...]) -> list[Door]:
        if squares not in self._doors:
            self._doors[squares] = layout.doors_at(self.quest, squares)
        return self._doors[squares]

    def doors_watched(self, trigger: Trigger) -> Sequence[Door]:
        return self.doors_at(trigger.at) if trigger.at else self.quest.doors

    def could_see(self, squares: Mask) -> bool:
        near = self.reach | self.shown
        if squares & near or any(area(at) & near & ALL_ROOMS for at in listed(squares)):
            return True
        if self._seen[0] != self.reach:
            lines = sight(GRID, self.edges, EVERYWHERE & ~self.floor & ~self.survey.furniture)
            self._seen = self.reach, union(map(lines.field, squares_in(self.reach)))
        return bool(self._seen[1] & squares)


class Reachability:
    def __init__(
        self,
        quest: Quest,
        start: Mask,
        brought: Collection[str] = ITEMS,  # a party may bring any printed thing
        harmless: Collection[str] = (),
    ) -> None:
        self.quest = quest = spawning.bred(quest)
        self.grounds = [BoardReach(board) for board in layout.boards(quest)]
        self.start = self.grounds[0].entries = start
        self.items, self._harmless = {*brought}, {*harmless}
        self.found: set[str] = set()  # in the dungeon
        self.flags: dict[str, set[int] | None] = {}  # None: any number
        self.fired: set[tuple[int, int]] = set()  # the board's place, and the trigger's
        self.allies: set[str] = set()
        self.can_win = self.can_leave = False
        before = None
        while (size := self._size()) != before:
            before = size
            self._spread()

    def _size(self) -> tuple[object, ...]:
        grounds = [
            (g.reach, g.floor, g.entries, g.shown, g.traps, *map(len, g.changes))
            for g in self.grounds
        ]
        flags = [values and len(values) for values in self.flags.values()]
        return grounds, flags, len(self.items), len(self.found), len(self.fired), len(self.allies)

    def can_slay(self, monster: Stats) -> bool:
        spells = {"spells", *HERO_SPELLS}
        banes = {*monster.harmed_by} - self._harmless
        return not monster.harmed_by or bool(banes & (self.items | spells))

    def may_be_set(self, flag: str) -> bool:
        return self.flags.get(flag, {0}) != {0}

    def _spread(self) -> None:
        for place, ground in enumerate(self.grounds):
            barred = {
                door
                for trigger in ground.quest.triggers
                if trigger.when == "open" and self._must(trigger.if_) and self._bars(trigger.then)
                for door in ground.doors_watched(trigger)
            }
            for door in ground.quest.doors:
                if has_wall(door.a, door.b) and self._opens(ground, door, barred):
                    sides = GRID.square(*door.a), GRID.square(*door.b)
                    ground.edges = ground.edges.opened(*sides)
            ground.reach = ground.edges.flood(ground.entries & ground.floor, ground.floor)
            if not ground.reach:
                continue
            for at, far in layout.landings(self.quest, place + 1):
                if mask(at) & ground.reach:
                    self.grounds[far.board - 1].entries |= mask(far.at)
            self._loot(ground)
            self._fire(place, ground)

    def _fire(self, place: int, ground: BoardReach) -> None:
        """A trigger rests until what it tests has changed, unless it waits only for the map."""
        waiting = set()
        while ground.due:
            trigger = ground.quest.triggers[number := ground.due.pop()]
            if (place, number) in self.fired or self._can_fire(ground, trigger):
                self.fired.add((place, number))
                self._follow(ground, trigger.then)
            elif self._may(trigger.if_):
                waiting.add(number)
        ground.due = waiting

    def _wake(self, name: str) -> None:
        for ground in self.grounds:
            ground.due.update(ground.readers.get(name, ()))

    def _find(self, *items: str) -> None:
        self.found.update(items)
        for item in {*items} - self.items:
            self.items.add(item)
            self._wake(item)

    def _loot(self, ground: BoardReach) -> None:
        for treasure in ground.quest.treasure:
            if taken_from(ground.survey, treasure) & ground.reach:
                self._find(*treasure.items)
        for monster, lair in ground.monsters:
            if lair & ground.reach and self.can_slay(monster):
                self._find(*monster.items)
        if isinstance(wanderer := self.quest.wandering, Stats):
            self._find(*wanderer.items)

    def _opens(self, ground: BoardReach, door: Door, barred: set[Door]) -> bool:
        if door.open or door in ground.opened:
            return True
        if door.false or (door.hidden and door not in ground.found):
            return False
        is_locked = (door.locked or door.key) and door not in ground.unlocked
        return door not in barred and (not is_locked or door.key in self.items)

    def _bars(self, steps: Iterable[Step]) -> bool:
        """Whether they are sure to keep the door shut."""
        for step in steps:
            does = step.shut or self._bars(step.then)
            does = does or (self._bars(step.yes) and self._bars(step.no))
            if_it_holds = does or not self._may(step.if_)
            if if_it_holds and (self._must(step.if_) or self._bars(step.else_)):
                return True
        return False

    def _can_fire(self, ground: BoardReach, trigger: Trigger) -> bool:
        if not self._may(trigger.if_):
            return False
        squares, reach = mask(*trigger.at), ground.reach
        if trigger.name and trigger.when != "death" and not self._is_friend(trigger.name):
            return False
        match trigger.when:
            case "reveal":
                return ground.could_see(squares)
            case "enter":
                return bool(union(map(vicinity, trigger.at)) & reach)
            case "step":
                return bool(squares & reach)
            case "open":
                return any(mask(d.a, d.b) & reach for d in ground.doors_watched(trigger))
            case "search" | "search-traps" | "search-doors" if squares:
                return bool(union(map(area, trigger.at)) & reach)
            case "trap":
                pieces = filter(None, map(ground.survey.furnishing, trigger.at))
                traps = ground.traps & ((squares | union(map(footprint, pieces))) or EVERYWHERE)
                return any(area(at) & reach for at in listed(traps))
            case "death":
                return self._can_die(ground, trigger)
            case "exit" if squares:
                return bool(squares & reach)
        return True

    def _is_friend(self, name: str) -> bool:
        captives = (c for g in self.grounds for c in g.quest.captives if mask(c.at) & g.reach)
        return name.casefold() in {*self.allies, *(each.name.casefold() for each in captives)}

    def _can_die(self, ground: BoardReach, trigger: Trigger) -> bool:
        name, squares = name_key(trigger.name), mask(*trigger.at)
        if not name and not squares:
            return True
        wanderer = self.quest.wandering
        grounds = self.grounds if name else [ground]
        meant = [
            self.can_slay(monster) and bool(lair & each.reach)
            for each in grounds
            for monster, lair in each.monsters
            if (_name(monster) == name if name else lair & squares)
        ]
        is_other = self._is_friend(name) or (
            isinstance(wanderer, Stats) and _name(wanderer) == name
        )
        return any(meant) or is_other

    def _outcomes(self, test: Condition) -> set[bool]:
        """Which ways it could come out, so far."""
        values: Iterable[int] | None = None
        if test.flag:
            values = self.flags.get(test.flag, {0})
        elif test.roll or test.skulls:
            values = range(1, test.roll + 1) if test.roll else range((test.skulls or 0) + 1)
        elif (item := test.carries or test.party_carries) and item not in self.items:
            values = {0}
        return {True, False} if values is None else {fits(test, v) != test.not_ for v in values}

    def _may(self, tests: Iterable[Condition]) -> bool:
        return all(True in self._outcomes(test) for test in tests)

    def _must(self, tests: Iterable[Condition]) -> bool:
        return all(False not in self._outcomes(test) for test in tests)

    def _follow(self, ground: BoardReach, steps: Iterable[Step]) -> None:
        for step in steps:
            if not self._must(step.if_):
                self._follow(ground, step.else_)
            if not self._may(step.if_):
                continue
            chosen = (each for o in step.options if self._may(o.if_) for each in o.then)
            self._follow(ground, (*step.then, *step.yes, *step.no, *chosen))
            self._note(step)
            _rebuild(ground, step)

    def _note(self, step: Step) -> None:
        if (flag := step.count or step.set) and (before := self.flags.get(flag, {0})):
            is_any = step.count or step.roll or step.to == "round"
            value = step.to if isinstance(step.to, int) else 1
            self.flags[flag] = None if is_any else {*before, value}
            if self.flags[flag] != before:
                self._wake(flag)
        if step.give:
            self._find(step.give)
        self.allies |= {step.ally.name.casefold()} if step.ally else set()
        self.can_win |= step.end == "win"
        self.can_leave |= step.leave


def _rebuild(ground: BoardReach, step: Step) -> None:
    survey = ground.survey
    ground.opened |= {*ground.doors_at(step.open)}
    ground.unlocked |= {*ground.doors_at(step.unlock)}
    ground.found |= {*ground.doors_at(step.reveal)}
    ground.shown |= mask(*step.reveal)
    ground.entries |= mask(step.teleport) if step.teleport else 0
    ground.traps |= mask(step.trap.at) if step.trap else 0
    pieces = filter(None, map(survey.furnishing, step.remove))
    ground.floor |= (mask(*step.remove) | union(map(footprint, pieces))) & ~survey.rock
    if monster := step.monster:
        newcomer = monster, mask(monster.at) if monster.at else EVERYWHERE
        ground.newcomers += [] if newcomer in ground.newcomers else [newcomer]


def _name(monster: Stats) -> str:
    return name_key(monster.name or monster.species or monster.kind.replace("-", " "))
