"""How hard a quest is for a party: from its wins, its deaths, and how sure the games make each."""

from enum import StrEnum
from typing import NamedTuple

from undercroft.lab import intervals
from undercroft.lab.intervals import Estimate
from undercroft.lab.totals import Totals

TOO_WIDE = 0.3  # of an interval, to judge by


class Grade(StrEnum):
    VERY_EASY = "very easy"
    EASY = "on the easy side"
    DANGEROUS = "dangerous, though usually won"
    EVEN = "in the balance"
    HARD = "hard"
    VERY_HARD = "very hard"


class Judgement(NamedTuple):
    grade: Grade
    is_sure: bool  # it is the same at both ends of the intervals


def deadly(totals: Totals) -> Estimate:
    """The share of games in which the side had a death."""
    return intervals.share(totals.tolls.total() - totals.tolls[0], totals.tolls.total())


def judge(totals: Totals) -> Judgement | None:
    """None if the games leave too much open. An unfinished one could have gone either way."""
    won, deaths = totals.rate(), deadly(totals)
    at_best = intervals.share(totals.wins[totals.side] + totals.unfinished, totals.games).high
    if at_best - won.low > TOO_WIDE:
        return None
    grade = _grade(won.value, deaths.value)
    is_sure = _grade(won.low, deaths.high) == _grade(at_best, deaths.low)
    milder = {Grade.VERY_EASY: Grade.EASY, Grade.VERY_HARD: Grade.HARD}
    return Judgement(grade if is_sure else milder.get(grade, grade), is_sure)


def _grade(won: float, deadly: float) -> Grade:
    if won >= 0.9 and deadly < 0.2:
        return Grade.VERY_EASY
    if won >= 0.7:
        return Grade.EASY if deadly < 0.5 else Grade.DANGEROUS
    return Grade.EVEN if won >= 0.4 else Grade.HARD if won >= 0.15 else Grade.VERY_HARD
