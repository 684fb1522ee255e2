"""How much of a scenario plays by itself."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from undercroft.core.files.problems import Problem
from undercroft.core.screen.message import Text, listed, say, say_count

# The words in which an import's or a check's warning tells of something that play will lack.
_LOSSES = {
    "left out": "pieces",
    "cannot be reached": "ways",
    "There is little to do": "ways",
    "without its special rules": "figures",
    "shown only after a victory": "rules",
}
_LACKS = {
    "notes": say("Its file has no notes."),
    "figures": say("It has stand-ins for figures."),
    "marks": say("It does not say who stands on a mark."),
    "rules": say("A rule of its notes is never shown in play."),
    "ways": say("Part of its map cannot be reached."),
    "pieces": say("Part of its file is left out."),
}


class Readiness(Struct, frozen=True, kw_only=True):
    """Notes are counted as their author wrote them, however they are split up in play."""

    notes: int = 0
    for_the_table: int = 0  # with anything in them that is not automated
    offered: int = 0  # of those, with ready buttons
    unshown: int = 0  # of those, with a rule that play never shows
    vacancies: int = 0  # squares on which somebody unknown should stand
    is_bare: bool = False  # its map has letters, and it has no notes at all
    has_goal: bool = True  # or the players pick one

    @property
    def automated(self) -> int:
        return self.notes - self.for_the_table


class Verdict(Struct, frozen=True):
    kind: Literal["plays", "table", "missing"]
    notes: int  # that the table carries out
    has_goal: bool = True
    lacks: tuple[str, ...] = ()  # the sorts of thing that are missing

    @classmethod
    def of(cls, readiness: Readiness, problems: Iterable[Problem]) -> "Verdict":
        notes = readiness.for_the_table
        own = {"notes": readiness.is_bare, "marks": readiness.vacancies, "rules": readiness.unshown}
        losses = [each.message for each in problems if is_loss(each)]
        lost = {sort for words, sort in _LOSSES.items() if any(words in it for it in losses)}
        lacks = tuple(each for each in _LACKS if own.get(each) or each in lost)
        if lacks or losses:
            return cls("missing", notes, readiness.has_goal, lacks)
        return cls("table" if notes else "plays", notes, readiness.has_goal)

    @property
    def words(self) -> Text:
        """They give nothing away."""
        goal = "" if self.has_goal else say("You pick its goal.")
        return listed([self._of_notes(), *(_LACKS[each] for each in self.lacks), goal], " ")

    def _of_notes(self) -> Text:
        if self.kind == "plays":
            return say("It plays by itself.")
        if self.kind == "table":
            return say_count(
                "It needs the table for {count} note.",
                "It needs the table for {count} notes.",
                self.notes,
            )
        if not self.notes:
            return say("It is missing something.")
        return say_count(
            "It is missing something, and needs the table for {count} note.",
            "It is missing something, and needs the table for {count} notes.",
            self.notes,
        )


def is_loss(problem: Problem) -> bool:
    """By its words, which are all that a library has kept of an earlier import."""
    return problem.level == "error" or any(each in problem.message for each in _LOSSES)
