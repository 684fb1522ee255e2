"""Goals that are met before anything is done."""

from collections.abc import Iterable, Iterator, Sequence

from undercroft.core.content.effects import CountFlag, Effect, SetFlag
from undercroft.core.content.story import Lose, Win
from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario import layout, script, teleports
from undercroft.games.heroquest.scenario.checks.problems import numbered, warning
from undercroft.games.heroquest.scenario.dungeon import place
from undercroft.games.heroquest.scenario.schema import Goal, Quest, Trigger
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.ability import If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Give, Teleport
from undercroft.games.heroquest.vocabulary.verbs import Summon
from undercroft.space.grid import Mask, union

STEPS = 7  # an ordinary move


class Opening:
    """What heroes come to who open no door, and go no further than their room or one move."""

    def __init__(self, quest: Quest, start: Mask) -> None:
        self._quest, self._start, self.board = quest, start, quest.board
        self._flags: dict[str, int | None] = {}  # None: it may be any number
        self._done: list[Effect] = []
        survey = Survey(quest)
        edges = self.board.with_doors((door.a, door.b) for door in quest.doors if door.open)
        own_room = union(room for room in self.board.rooms.values() if room & start) & survey.near(
            start
        )
        self.squares = start | own_room | edges.within(start, survey.floor, STEPS)
        if bars := union(
            it.squares for it in survey.patches if it.entry.blocks or it.entry.carries
        ):
            self.squares &= edges.flood(start, survey.floor & ~bars)
        openers = [trigger for trigger in quest.triggers if trigger.when == "start"]
        self._opening = list(script.effects(openers))
        if any(each.on == "party" for each in script.only(Teleport, self._opening)):
            self.squares = 0
        for trigger in sorted(quest.triggers, key=lambda each: each.when != "start"):
            if self._is_set_off(trigger) and self._holds(trigger.if_):
                self._follow(trigger.effects)

    @property
    def is_won(self) -> bool:
        """By a trigger, or by leaving."""
        ends = [each for each in self._done if isinstance(each, Win | Lose)]
        goals = self._quest.goals
        return isinstance(ends[0], Win) if ends else bool(goals) and all(map(self.meets, goals))

    @property
    def has_the_exit(self) -> bool:
        is_drawn = any(board.exit for board in layout.boards(self._quest))
        return bool(
            (self.board.mask(*self._quest.exit) if is_drawn else self._start) & self.squares
        )

    def meets(self, goal: Goal) -> bool:
        quest = self._quest
        match goal.kind:
            case "escape":
                return self.has_the_exit
            case "reach":
                return goal.board == 1 and bool(place(self.board, goal) & self.squares)
            case "flag":
                return bool(self._flags.get(goal.target))
            case "fetch":
                return any(each.item == goal.target for each in script.only(Give, self._done))
            case "explore" if self.squares:
                first, *others = teleports.reach_on_each_board(quest, self._start)
                seen = union(room for room in self.board.rooms.values() if room & self.squares)
                left = zip(layout.boards(quest), (first & ~seen, *others), strict=True)
                return not any(reach & each.board.all_rooms for each, reach in left)
            case "clear" if self.squares and not any(
                isinstance(e, AddMonster | Summon) for e in self._opening
            ):
                reaches = teleports.reach_on_each_board(quest, self._start)
                boards = zip(layout.boards(quest), reaches, strict=True)
                return not any(
                    self.board.mask(m.at) & reach for b, reach in boards for m in b.monsters
                )
        return False

    def _is_set_off(self, trigger: Trigger) -> bool:
        if trigger.figure:
            return False
        match trigger.when:
            case "enter":
                return bool(union(map(self.board.vicinity, trigger.at)) & self.squares)
            case "step" | "reveal":
                return bool(self.board.mask(*trigger.at) & self.squares)
            case "exit":
                is_here = not trigger.at or self.board.mask(*trigger.at) & self.squares
                return self.has_the_exit and bool(is_here)
        return trigger.when in ("start", "round")

    def _holds(self, tests: Sequence[Condition]) -> bool | None:
        """None if that is not sure."""
        values = [self._flags.get(test.flag, 0) if test.flag else None for test in tests]
        known = [(t, value) for t, value in zip(tests, values, strict=True) if value is not None]
        if not all(test.passes(value) for test, value in known):
            return False
        return None if None in values else True

    def _follow(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self._done.append(effect)
            if isinstance(effect, If) and (holds := self._holds(effect.if_)) is not None:
                self._follow(effect.then if holds else effect.else_)
            elif isinstance(effect, SetFlag | CountFlag):
                self._flags[effect.flag] = script.flag_value(effect)


def check(quest: Quest) -> Iterator[Problem]:
    """Only warnings, since such a quest can be played, and people have kept some."""
    starts = layout.starts(quest)
    openings = [Opening(quest, quest.board.mask(*start.squares)) for start in starts]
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
