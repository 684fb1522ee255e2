"""Goals that are met before anything is done."""

from collections.abc import Iterable, Iterator, Sequence

from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.board import ALL_ROOMS, GRID, ROOMS, WALLS
from undercroft.games.heroquest.rules.quest.conditions import fits
from undercroft.games.heroquest.scenario import layout, script, teleports
from undercroft.games.heroquest.scenario.checks.problems import numbered, warning
from undercroft.games.heroquest.scenario.dungeon import place, vicinity
from undercroft.games.heroquest.scenario.schema import Condition, Goal, Quest, Step, Trigger
from undercroft.games.heroquest.scenario.survey import Survey, has_wall, mask, union
from undercroft.space.grid import Mask

STEPS = 7  # an ordinary move


class Opening:
    """What heroes come to who open no door, and go no further than their room or one move."""

    def __init__(self, quest: Quest, start: Mask) -> None:
        self._quest, self._start = quest, start
        self._flags: dict[str, int | None] = {}  # None: it may be any number
        self._done: list[Step] = []
        survey, edges = Survey(quest), WALLS
        for door in quest.doors:
            if door.open and has_wall(door.a, door.b):
                edges = edges.opened(GRID.square(*door.a), GRID.square(*door.b))
        own_room = union(room for room in ROOMS.values() if room & start) & survey.near(start)
        self.squares = start | own_room | edges.within(start, survey.floor, STEPS)
        openers = [trigger for trigger in quest.triggers if trigger.when == "start"]
        self._opening = list(script.all_steps(openers))
        if any(step.teleport and step.who == "party" for step in self._opening):
            self.squares = 0
        for trigger in sorted(quest.triggers, key=lambda each: each.when != "start"):
            if self._is_set_off(trigger) and self._holds(trigger.if_):
                self._follow(trigger.then)

    @property
    def is_won(self) -> bool:
        """By a trigger, or by leaving."""
        ends = [step.end for step in self._done if step.end]
        goals = self._quest.goals
        return ends[0] == "win" if ends else bool(goals) and all(map(self.meets, goals))

    @property
    def has_the_exit(self) -> bool:
        is_drawn = any(board.exit for board in layout.boards(self._quest))
        return bool((mask(*self._quest.exit) if is_drawn else self._start) & self.squares)

    def meets(self, goal: Goal) -> bool:
        quest = self._quest
        match goal.kind:
            case "escape":
                return self.has_the_exit
            case "reach":
                return goal.board == 1 and bool(place(goal) & self.squares)
            case "flag":
                return bool(self._flags.get(goal.target))
            case "fetch":
                return any(step.give and step.give == goal.target for step in self._done)
            case "explore" if self.squares:
                first, *others = teleports.reach_on_each_board(quest, self._start)
                seen = union(room for room in ROOMS.values() if room & self.squares)
                return not (first & ~seen | union(others)) & ALL_ROOMS
            case "clear" if self.squares and not any(step.monster for step in self._opening):
                reaches = teleports.reach_on_each_board(quest, self._start)
                boards = zip(layout.boards(quest), reaches, strict=True)
                return not any(mask(m.at) & reach for b, reach in boards for m in b.monsters)
        return False

    def _is_set_off(self, trigger: Trigger) -> bool:
        if trigger.name:
            return False
        match trigger.when:
            case "enter":
                return bool(union(map(vicinity, trigger.at)) & self.squares)
            case "step" | "reveal":
                return bool(mask(*trigger.at) & self.squares)
            case "exit":
                is_here = not trigger.at or mask(*trigger.at) & self.squares
                return self.has_the_exit and bool(is_here)
        return trigger.when in ("start", "round")

    def _holds(self, tests: Sequence[Condition]) -> bool | None:
        """None if that is not sure."""
        values = [self._flags.get(test.flag, 0) if test.flag else None for test in tests]
        known = [(t, value) for t, value in zip(tests, values, strict=True) if value is not None]
        if any(fits(test, value) == test.not_ for test, value in known):
            return False
        return None if None in values else True

    def _follow(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if (holds := self._holds(step.if_)) is None:
                continue
            self._follow(step.then if holds else step.else_)
            if holds:
                self._done.append(step)
            if holds and (step.count or step.roll or step.to == "round"):
                self._flags[step.count or step.set] = None
            elif holds and step.set:
                self._flags[step.set] = step.to if isinstance(step.to, int) else 1


def check(quest: Quest) -> Iterator[Problem]:
    """Only warnings, since such a quest can be played, and people have kept some."""
    starts = layout.starts(quest)
    openings = [Opening(quest, mask(*start.squares)) for start in starts]
    met = [
        (where, goal, numbers)
        for where, goal in numbered("goals", quest.goals)
        if (numbers := [n for n, opening in enumerate(openings, 1) if opening.meets(goal)])
    ]
    for where, goal, numbers in met:
        where += f", from start #{numbers[0]}" * (len(numbers) < len(starts))
        if goal.kind == "escape":
            yield warning(where, "The goal is to escape, but the exit is the start.")
        else:
            yield warning(where, "A goal is met before anything is done.")
    if not met and any(opening.is_won for opening in openings):
        yield warning("triggers", "A trigger wins the quest before anything is done.")
    usual = Goal(kind="explore"), Goal(kind="clear")
    if not quest.goals and all(opening.meets(goal) for opening in openings for goal in usual):
        yield warning("map", "There is little to do: no monster or further room can be reached.")
