"""What the report shows of one stage, as plain figures for its template."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.facts import Facet, Facts, Key, Spot, Statistics, side
from undercroft.core.engine.game import Outcome
from undercroft.core.files.text import amount
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.scene import Prop, Shape
from undercroft.lab import plan, verdict
from undercroft.lab.plan import Plan
from undercroft.lab.report import heat
from undercroft.lab.totals import Totals
from undercroft.lab.verdict import percent, ranked

_MOST_BARS = 8
_MOST_MISSED = 20
_MOST_COLUMNS = 30


class Bar(NamedTuple):
    label: str
    length: float  # from 0 to 1
    figure: str
    tone: str = "harm"
    pin: str = ""
    detail: str = ""


class Panel(NamedTuple):
    title: str
    note: str
    bars: list[Bar]
    empty: str = "None."


class Column(NamedTuple):
    label: str
    parts: dict[str, float]  # by tone, from the foot up; the tallest column's sum to 1


class Map(NamedTuple):
    title: str
    note: str
    ramp: Sequence[str]
    pictures: list[tuple[str, str]]  # each board's name and SVG


def figure(value: float) -> str:
    if 0 < value < 0.01:
        return "<0.01"
    return f"{value:,.{0 if value >= 100 or not value else 1 if value >= 1 else 2}f}"


@dataclass
class Chapter:
    ruleset: Ruleset
    statistics: Statistics
    totals: Totals

    def __post_init__(self) -> None:
        facts = self.totals.facts
        self._rooms, self._traps = self._deadliest("room"), self._deadliest("trap")
        self._missed = facts.missed.most_common(_MOST_MISSED)
        numbers = map(str, count(1))  # letters are the notes'
        self._harm_pins = _pinned([*self._rooms, *self._traps], numbers)
        self._missed_pins = _pinned([key for key, _ in self._missed], numbers)

    def tone(self, outcome: Outcome | None) -> str:
        if not (outcome and outcome.winner):
            return "neither"
        return "won" if outcome.winner == self.totals.side else "lost"

    def tiles(self) -> Iterator[tuple[str, str, str]]:
        """A figure, what it is, and a remark."""
        totals, words, is_duel = self.totals, self.statistics, verdict.is_duel(self.ruleset)
        rounds = [rounds for _, rounds in totals.lengths]
        yield self._each(totals.rounds), "rounds a game", f"from {min(rounds)} to {max(rounds)}"
        for name in totals.wins if is_duel else [totals.side]:
            whose = f"{name.capitalize()} " * is_duel
            deaths, damage = totals.facts.deaths[side(name)], totals.facts.damage[side(name)]
            safe = totals.tolls[0] / totals.games
            spared = f"none in {percent(safe)} of games" if safe else "some in every game"
            yield (
                self._each(deaths),
                f"{whose}{words.figure} deaths a game",
                "" if is_duel else spared,
            )
            yield self._each(damage), f"{whose}{words.damage} lost a game", ""
        if words.has_gold:
            yield self._each(totals.facts.gold), "gold found a game", ""

    def endings(self) -> Panel:
        games = self.totals.games
        bars = [
            Bar(verdict.ending(self.ruleset, how), n / games, percent(n / games), self.tone(how))
            for how, n in self.totals.endings.most_common()
        ]
        return Panel("How it ended", "Share of games", bars)

    def lengths(self) -> list[Column]:
        found = self.totals.lengths
        least, most = min(rounds for _, rounds in found), max(rounds for _, rounds in found)
        step = (most - least) // _MOST_COLUMNS + 1
        starts = range(least, most + 1, step)
        bins = [Counter(won=0, lost=0, neither=0) for _ in starts]
        for (outcome, rounds), games in found.items():
            bins[(rounds - least) // step][self.tone(outcome)] += games
        tallest = max(each.total() for each in bins)
        return [
            Column(str(start), {tone: games / tallest for tone, games in each.items() if games})
            for start, each in zip(starts, bins, strict=True)
        ]

    def losses(self) -> Iterator[Panel]:
        facts, words = self.totals.facts, self.statistics
        facets: dict[Facet, str] = {"figure": words.figure, "cause": "cause"}
        facets |= {"level": "level"} if len(ranked(facts.damage, "level")) > 1 else {}
        for facet, by in facets.items():
            deaths, damage = self._bars(facts.deaths, facet), self._bars(facts.damage, facet)
            note = "In a game, on average" + "; the revived can die again" * (facet == "figure")
            yield Panel(f"Deaths by {by}", note, deaths, "Nobody died.")
            note = f"{words.damage} lost in a game, on average"
            yield Panel(f"Damage by {by}", note, damage, "Nobody was hurt.")

    def places(self) -> Iterator[Panel]:
        note = "In a game, on average"
        if verdict.is_duel(self.ruleset):
            yield Panel("Deadliest hazards", note, self._perils(self._traps), "None did harm.")
            return
        yield Panel("Deadliest rooms", note, self._perils(self._rooms), "Nobody was hurt.")
        yield Panel("Deadliest traps", note, self._perils(self._traps), "None was sprung.")
        games = self.totals.games
        bars = [
            Bar(key[1], n / games, said, "cool", self._missed_pins.get(key, ""))
            for key, n in self._missed
            for said in ["never found" if n == games else f"missed in {percent(n / games)}"]
        ]
        more = len(self.totals.facts.missed) - len(bars)
        note = "Share of games that ended without it" + f"; {more} more not shown" * bool(more)
        if any(key in self._missed_pins for key, _ in self._missed):
            note += ". The numbers are on the Traffic map."
        whole = "all its levels and its treasure" if self.statistics.built else "everything"
        yield Panel("What was not found", note, bars, f"Every game found {whole}.")

    def maps(self, atlas: heat.Atlas, planned: Plan, index: int) -> Iterator[Map]:
        facts, games, whose = self.totals.facts, self.totals.games, "in all games"
        if (chart := self.ruleset.scenarios.chart) and not self.statistics.built:
            drawn = chart(planned.stages[index].scenario).boards
            keys = (*facts.damage, *facts.deaths, *facts.sprung, *facts.missed)
            spots = [*facts.traffic, *(key[2] for key in keys if key[2])]
            boards = [
                atlas.board(each.name, _unnumbered(each.shapes)).closing_in(
                    s for s in spots if s[0] == n
                )
                for n, each in enumerate(drawn)
            ]
        elif self.statistics.built and self.totals.worst:
            game = plan.opening(self.ruleset, planned, self.totals.worst.ticket)
            played, state = plan.play(self.ruleset, *game, watched=True)
            boards = [atlas.board(*each) for each in self.statistics.built(state)]
            facts, games, whose = played.facts or Facts(), 1, "in the worst game"
        else:
            return
        layers: Sequence[tuple[str, str, Mapping[Spot, int], dict[Key, str]]] = (
            ("Damage", f"{self.statistics.damage} lost", _squares(facts.damage), self._harm_pins),
            ("Deaths", "Deaths", _squares(facts.deaths), {}),
            ("Traffic", "Visits", facts.traffic, self._missed_pins),
        )
        for title, what, counts, pins in layers:
            ramp = heat.COOL if title == "Traffic" else heat.HEAT
            most = max(counts.values(), default=0)
            note = f"{what} {whose}: " + (f"up to {most:,} in one spot" if most else "none")
            marks = [(text, key[2]) for key, text in pins.items() if key[2]]
            hot = {spot[0] for spot in counts} if games == 1 and counts else range(len(boards))
            pictures = [
                (board.name, heat.picture(board, n, counts, ramp, marks, f"{board.name}. {note}"))
                for n, board in enumerate(boards)
                if n in hot
            ]
            yield Map(title, note, ramp, pictures)

    def _each(self, total: int) -> str:
        return figure(total / self.totals.games)

    def _bars(self, counts: Counter[Key], facet: Facet) -> list[Bar]:
        found = [(key[1], n) for key, n in ranked(counts, facet)]
        if len(rest := found[_MOST_BARS - 1 :]) > 1:
            found[_MOST_BARS - 1 :] = [(amount(len(rest), "other"), sum(n for _, n in rest))]
        most = max((n for _, n in found), default=1)
        return [Bar(label, n / most, self._each(n)) for label, n in found]

    def _deadliest(self, facet: Facet) -> list[Key]:
        facts = self.totals.facts
        keys = (key for each in (facts.damage, facts.deaths, facts.sprung) for key in each)
        found = [
            key
            for key in dict.fromkeys(keys)
            if key[0] == facet and (facts.damage[key] or facts.deaths[key] or facts.sprung[key])
        ]
        return sorted(found, key=lambda key: (-facts.deaths[key], -facts.damage[key]))[:_MOST_BARS]

    def _perils(self, keys: list[Key]) -> list[Bar]:
        """The bars are of deaths, unless there were none."""
        facts = self.totals.facts
        is_deadly = any(facts.deaths[key] for key in keys)
        counts = facts.deaths if is_deadly else facts.damage
        most, bars = max((counts[key] for key in keys), default=0) or 1, []
        for key in keys:
            figures = [f"{self._each(facts.deaths[key])} deaths"] if is_deadly else []
            figures.append(f"{self._each(facts.damage[key])} {self.statistics.damage}")
            if sprung := facts.sprung[key]:
                figures.append(f"struck {amount(sprung, 'time')} in all")
            pin, detail = self._harm_pins.get(key, ""), ", ".join(figures[1:])
            bars.append(Bar(key[1], counts[key] / most, figures[0], pin=pin, detail=detail))
        return bars


def _unnumbered(shapes: Sequence[Shape]) -> list[Shape]:
    """A trigger's number would be taken for a pin's."""
    return [
        replace(s, label="") if isinstance(s, Prop) and s.art == "trigger" else s for s in shapes
    ]


def _pinned(keys: Sequence[Key], names: Iterator[str]) -> dict[Key, str]:
    return {key: next(names) for key in keys if key[2]}


def _squares(counts: Counter[Key]) -> dict[Spot, int]:
    return {key[2]: n for key, n in counts.items() if key[0] == "square" and key[2]}
