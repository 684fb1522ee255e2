"""How a quest fares now beside how it fared before an edit, over the seeds that both played."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import capital
from undercroft.lab import intervals, verdict
from undercroft.lab.intervals import Estimate, Mean
from undercroft.lab.plan import Played
from undercroft.lab.report.chapter import figure
from undercroft.lab.totals import measures

Score = Mapping[str, int]  # one game in a few numbers


class Row(NamedTuple):
    label: str
    before: str
    now: str
    way: int  # up or down; 0 if the change may be luck


class Since(NamedTuple):
    headline: str
    games: int
    rows: list[Row]
    edits: Sequence[str]
    link: str  # to the earlier report


def score(played: Played, side: str) -> Score:
    won = played.outcome is not None and played.outcome.winner == side
    return {"won": won, **measures(played, side)}


def compared(
    ruleset: Ruleset,
    side: str,
    pairs: Sequence[tuple[Score, Score]],
    edits: Sequence[str] = (),
    link: str = "",
) -> Since:
    """There is at least one pair, and the earlier game is the first of it."""
    labels = {"won": str(capital(f"{verdict.the(ruleset, side)} won"))}
    labels |= {name: f"{label} a game" for name, label in verdict.measured(ruleset, side).items()}
    rows = {}
    for name, label in labels.items():
        words = verdict.percent if name == "won" else figure
        before, now = (words(sum(pair[n][name] for pair in pairs) / len(pairs)) for n in (0, 1))
        change = _change(name, [second[name] - first[name] for first, second in pairs])
        way = (1 if change.value > 0 else -1) if change and change.excludes(0) else 0
        rows[name] = Row(label, before, now, way)
    return Since(_headline(ruleset, side, rows), len(pairs), list(rows.values()), edits, link)


def _change(name: str, steps: list[int]) -> Estimate | None:
    if name == "won":
        return intervals.paired_shares(steps.count(1), steps.count(-1), len(steps))
    return Mean(len(steps), sum(steps), sum(step * step for step in steps)).estimate()


def _headline(ruleset: Ruleset, side: str, rows: Mapping[str, Row]) -> str:
    who, won = verdict.the(ruleset, side), rows["won"]
    whose = f" for {who}" * verdict.is_duel(ruleset)
    if won.way:
        word, way = ("Easier", "up") if won.way > 0 else ("Harder", "down")
        return f"{word}{whose} than last time: {who} won {won.now}, {way} from {won.before}."
    if hurt := rows["deaths"].way or rows["damage"].way:
        word = "Bloodier" if hurt > 0 else "Gentler"
        return f"{word}{whose} than last time, with no clear change in who wins."
    return "No clear change from last time in how hard it is."
