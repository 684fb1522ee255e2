"""All that could ever happen in a quest, with luck: where heroes get to, and what fires.

It errs towards the possible. Nothing is ever used up or shut again here, so what it rules out
cannot happen in play.
"""

from collections.abc import Collection, Iterable, Sequence, Sized

from msgspec.structs import replace

from undercroft.core.content.effects import CountFlag, Effect, SetFlag
from undercroft.core.content.story import Win
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.rules.floor import footing, plans
from undercroft.games.heroquest.scenario import layout, script, spawning
from undercroft.games.heroquest.scenario.checks import fixtures
from undercroft.games.heroquest.scenario.content import packs_of
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    Quest,
    Stats,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary import nature
from undercroft.games.heroquest.vocabulary.ability import Ask, Choose, If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.floor_verbs import Lay, Lift, Shift
from undercroft.games.heroquest.vocabulary.quest_figures import (
    ANY_SPELL,
    AddAlly,
    AddMonster,
    Give,
    Leave,
    Teleport,
)
from undercroft.games.heroquest.vocabulary.quest_map import (
    AddTrap,
    KeepShut,
    Open,
    Remove,
    Reveal,
    Unlock,
)
from undercroft.games.heroquest.vocabulary.quest_trigger import OF_MOMENTS
from undercroft.space.grid import Mask, squares_in, union
from undercroft.space.sight import sight


def taken_from(survey: Survey, treasure: Treasure) -> Mask:
    if not (at := treasure.at or treasure.area):
        return 0
    # Where quest rules forbid searching corridors, what lies in one is never found.
    searchable = survey.searched_from(at)
    if "rooms_only" in survey.quest.options:
        searchable &= survey.board.all_rooms
    return searchable & survey.approach(at) if treasure.at else searchable


class BoardReach:
    """One board, as far as it has come open."""

    def __init__(self, quest: Quest) -> None:
        self.quest, self.board, self.survey = quest, quest.board, Survey(quest)
        self.floor = self.survey.floor | self.survey.sliding
        self.edges = self.board.walls
        self.reach: Mask = 0
        self.entries: Mask = 0
        self.shown: Mask = 0  # by triggers
        self.found: set[Door] = set()
        self.unlocked: set[Door] = set()
        self.opened: set[Door] = set()
        self.traps = self.survey.traps
        self.patches = tuple(self.survey.patches)  # less all that is ever lifted or moved
        self.newcomers: list[tuple[Stats, Mask]] = []
        self.due = set(range(len(quest.triggers)))  # the triggers that may have more to do
        self.readers: dict[str, set[int]] = {}  # those that test a flag or an item, by its name
        for number, trigger in enumerate(quest.triggers):
            for test in trigger.all_conditions:
                for name in (test.flag, test.carries, test.party_carries):
                    self.readers.setdefault(name, set()).add(number)
        self._doors: dict[tuple[XY, ...], list[Door]] = {}
        self._seen = 0, 0  # from that reach, these squares

    @property
    def changes(self) -> tuple[Sized, ...]:
        return self.newcomers, self.found, self.unlocked, self.opened

    @property
    def monsters(self) -> list[tuple[Stats, Mask]]:
        return [
            *((each, self.board.mask(each.at)) for each in self.quest.monsters),
            *self.newcomers,
        ]

    @property
    def plan(self) -> plans.Ground:
        own = footing.among(self.patches, True)
        return plans.Ground(own, self.edges, self.edges, self.floor & ~own.walled)

    def spread(self) -> None:
        plan = self.plan
        rest, passed = plans.spread(plan, self.entries & plan.floor)
        self.reach |= rest | passed

    def doors_at(self, squares: tuple[XY, ...]) -> list[Door]:
        if squares not in self._doors:
            self._doors[squares] = layout.doors_at(self.quest, squares)
        return self._doors[squares]

    def doors_watched(self, trigger: Trigger) -> Sequence[Door]:
        return self.doors_at(trigger.at) if trigger.at else self.quest.doors

    def change(self, effect: Effect) -> None:
        """Only by what opens the way."""
        mask, survey = self.board.mask, self.survey
        match effect:
            case Open():
                self.opened.update(self.doors_at(effect.at))
            case Unlock():
                self.unlocked.update(self.doors_at(effect.at))
            case Reveal():
                self.found.update(self.doors_at(effect.at))
                self.shown |= mask(*effect.at)
            case Teleport():
                self.entries |= mask(effect.to)
            case AddTrap():
                self.traps |= mask(effect.at, *effect.also)
            case Lay():
                is_a_pair = self.quest.catalogue.terrain[effect.kind].leads and not effect.to
                self.entries |= mask(*(effect.at if is_a_pair else effect.to))
            case Lift() | Shift():
                squares = mask(*effect.at) if effect.at else -1
                self.patches = tuple(
                    replace(it, squares=it.squares & ~squares if isinstance(effect, Lift) else 0)
                    if effect.kind in ("", it.kind) and it.squares & squares
                    else it
                    for it in self.patches
                )
            case Remove():
                pieces = filter(None, map(survey.piece_at, effect.at))
                self.floor |= (
                    mask(*effect.at) | union(map(survey.footprint, pieces))
                ) & ~survey.rock
            case AddMonster():
                newcomer = effect, mask(effect.at) if effect.at else self.board.everywhere
                self.newcomers += [] if newcomer in self.newcomers else [newcomer]

    def could_see(self, squares: Mask) -> bool:
        near = self.reach | self.shown
        if squares & near or any(
            self.board.area(at) & near & self.board.all_rooms for at in self.board.points(squares)
        ):
            return True
        if self._seen[0] != self.reach:
            lines = sight(
                self.board.grid,
                self.edges,
                self.board.everywhere & ~self.floor & ~self.survey.furniture,
            )
            self._seen = self.reach, union(map(lines.field, squares_in(self.reach)))
        return bool(self._seen[1] & squares)


class Reachability:
    def __init__(
        self,
        quest: Quest,
        start: Mask,
        brought: Collection[str] | None = None,  # else a party may bring any pack's item
        harmless: Collection[str] = (),
    ) -> None:
        self.quest = quest = spawning.spelt_out(quest)
        self.catalogue, self.board = quest.catalogue, quest.board
        of_triggers = script.effects(layout.triggers(quest))
        self.effects = [*of_triggers, *script.of_abilities(self.catalogue)]
        self.grounds = [BoardReach(board) for board in layout.boards(quest)]
        self.start = self.grounds[0].entries = start
        self.items = {*(packs_of(quest).items if brought is None else brought)}
        self._harmless = {*harmless}
        self.found: set[str] = set()  # in the dungeon
        self.flags: dict[str, set[int] | None] = dict.fromkeys(quest.remembers)  # None: any number
        self.fired: set[tuple[int, int]] = set()  # the board's place, and the trigger's
        self.allies: set[str] = set()
        self.can_win = self.can_leave = False
        self._sited = fixtures.sited(self.catalogue, self.effects)
        for effect in script.of_abilities(self.catalogue, self._sited):  # anywhere, at any time
            self._note(effect)
            for ground in self.grounds:
                ground.change(effect)
        before = None
        while (size := self._size()) != before:
            before = size
            self._spread()

    def _size(self) -> tuple[object, ...]:
        grounds = [
            (g.reach, g.floor, g.entries, g.shown, g.traps, g.patches, *map(len, g.changes))
            for g in self.grounds
        ]
        flags = [values and len(values) for values in self.flags.values()]
        return grounds, flags, len(self.items), len(self.found), len(self.fired), len(self.allies)

    def can_slay(self, monster: Stats) -> bool:
        """In each form that it takes."""
        forms: list[Stats | MonsterKind] = [
            monster,
            *nature.forms(monster, self.catalogue.monsters),
        ]
        return all(self._may(each.unharmed_until) and self._can_harm(each) for each in forms)

    def _can_harm(self, monster: Stats | MonsterKind) -> bool:
        spells = {ANY_SPELL, *self.catalogue.spells}
        banes = {*monster.harmed_by} - self._harmless
        return not monster.harmed_by or bool(banes & (self.items | spells))

    def may_be_set(self, flag: str) -> bool:
        return self.flags.get(flag, {0}) != {0}

    def _spread(self) -> None:
        for place, ground in enumerate(self.grounds):
            barred = {
                door
                for trigger in ground.quest.triggers
                if trigger.when == "open"
                and self._must(trigger.if_)
                and self._bars(trigger.effects)
                for door in ground.doors_watched(trigger)
            }
            for door in ground.quest.doors:
                if ground.board.has_wall(door.a, door.b) and self._opens(ground, door, barred):
                    if door.to:
                        is_tried = self.board.mask(door.a, door.b) & ground.reach
                        ground.entries |= self.board.mask(*door.to) if is_tried else 0
                        continue
                    sides = self.board.grid.square(*door.a), self.board.grid.square(*door.b)
                    ground.edges = ground.edges.opened(*sides)
            ground.spread()
            if not ground.reach:
                continue
            for at, far in layout.landings(self.quest, place + 1):
                if self.board.mask(at) & ground.reach:
                    self.grounds[far.board - 1].entries |= self.board.mask(far.at)
            self._loot(ground)
            self._fire(place, ground)
            for ability in fixtures.met(ground.survey, ground.reach, ground.could_see):
                if ability.id in self._sited and self._may(ability.if_):
                    self._follow(ground, ability.effects)

    def _fire(self, place: int, ground: BoardReach) -> None:
        """A trigger rests until what it tests has changed, unless it waits only for the map."""
        waiting = set()
        while ground.due:
            trigger = ground.quest.triggers[number := ground.due.pop()]
            if (place, number) in self.fired or self._can_fire(ground, trigger):
                self.fired.add((place, number))
                self._follow(ground, trigger.effects)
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

    def _bars(self, effects: Iterable[Effect]) -> bool:
        """Whether they are sure to keep the door shut."""
        for effect in effects:
            match effect:
                case KeepShut():
                    return True
                case Ask() if self._bars(effect.yes) and self._bars(effect.no):
                    return True
                case If(if_=tests) if self._bars(effect.then) or not self._may(tests):
                    if self._must(tests) or self._bars(effect.else_):
                        return True
        return False

    def _can_fire(self, ground: BoardReach, trigger: Trigger) -> bool:
        if not self._may(trigger.if_):
            return False
        squares, reach = self.board.mask(*trigger.at), ground.reach
        if trigger.when in OF_MOMENTS:
            return self._can_be_met(trigger.figure) and bool(squares & reach or not squares)
        if trigger.figure and trigger.when != "death" and not self._is_friend(trigger.figure):
            return False
        match trigger.when:
            case "reveal":
                return ground.could_see(squares)
            case "enter":
                return bool(union(map(ground.board.vicinity, trigger.at)) & reach)
            case "step":
                return bool(squares & reach)
            case "open":
                return any(self.board.mask(d.a, d.b) & reach for d in ground.doors_watched(trigger))
            case "search" | "search-traps" | "search-doors" if squares:
                return bool(union(map(ground.board.area, trigger.at)) & reach)
            case "trap":
                pieces = filter(None, map(ground.survey.piece_at, trigger.at))
                traps = ground.traps & (
                    (squares | union(map(ground.survey.footprint, pieces))) or self.board.everywhere
                )
                return any(ground.board.area(at) & reach for at in self.board.points(traps))
            case "death":
                return self._can_die(ground, trigger)
            case "exit" if squares:
                return bool(squares & reach)
        return True

    def _can_be_met(self, name: str) -> bool:
        """Any figure of that name, or a hero if it is blank."""
        key, wanderer = name_key(self.catalogue, name), self.quest.wandering
        party = (*self.catalogue.heroes.values(), *self.catalogue.hirelings.values())
        met = [m for g in self.grounds for m, lair in g.monsters if g.could_see(lair)]
        met += [wanderer] if isinstance(wanderer, Stats) else []
        names = {*map(self._name, met), *(name_key(self.catalogue, each.name) for each in party)}
        return not name or key in names or self._is_friend(name)

    def _is_friend(self, name: str) -> bool:
        captives = (
            c for g in self.grounds for c in g.quest.captives if self.board.mask(c.at) & g.reach
        )
        return name.casefold() in {*self.allies, *(each.name.casefold() for each in captives)}

    def _can_die(self, ground: BoardReach, trigger: Trigger) -> bool:
        name, squares = name_key(self.catalogue, trigger.figure), self.board.mask(*trigger.at)
        if not name and not squares:
            return True
        wanderer = self.quest.wandering
        grounds = self.grounds if name else [ground]
        meant = [
            self.can_slay(monster) and bool(lair & each.reach)
            for each in grounds
            for monster, lair in each.monsters
            if (self._name(monster) == name if name else lair & squares)
        ]
        is_other = self._is_friend(name) or (
            isinstance(wanderer, Stats) and self._name(wanderer) == name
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
        return {True, False} if values is None else set(map(test.passes, values))

    def _may(self, tests: Iterable[Condition]) -> bool:
        return all(True in self._outcomes(test) for test in tests)

    def _must(self, tests: Iterable[Condition]) -> bool:
        return all(False not in self._outcomes(test) for test in tests)

    def _follow(self, ground: BoardReach, effects: Iterable[Effect]) -> None:
        for effect in effects:
            match effect:
                case If():
                    self._follow(ground, () if self._must(effect.if_) else effect.else_)
                    self._follow(ground, effect.then if self._may(effect.if_) else ())
                case Choose():
                    chosen = [each for o in effect.options if self._may(o.if_) for each in o.then]
                    self._follow(ground, chosen)
                case _:
                    self._follow(ground, effect.inner)
                    self._note(effect)
                    ground.change(effect)

    def _note(self, effect: Effect) -> None:
        match effect:
            case SetFlag(flag=flag) | CountFlag(flag=flag) if before := self.flags.get(flag, {0}):
                value = script.flag_value(effect)
                self.flags[flag] = None if value is None else {*before, value}
                if self.flags[flag] != before:
                    self._wake(flag)
            case Give():
                self._find(effect.item)
            case AddAlly():
                self.allies.add(effect.name.casefold())
            case Win():
                self.can_win = True
            case Leave():
                self.can_leave = True

    def _name(self, monster: Stats) -> str:
        usual = self.catalogue.monsters[monster.kind].name
        return name_key(self.catalogue, monster.name or monster.species or usual)
