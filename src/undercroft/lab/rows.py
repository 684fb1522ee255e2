"""A row of CSV for each game."""

import csv
from typing import IO

from undercroft.core.engine import facts
from undercroft.core.ruleset import Ruleset
from undercroft.lab.plan import Crash, Plan, Played, Run

ENCODING = "utf-8-sig"  # without the mark, Excel takes it for the system's own


class Rows:
    def __init__(self, file: IO[str], ruleset: Ruleset, plan: Plan) -> None:
        self._plan, self._sides = plan, list(ruleset.bots)
        self._names = [ruleset.scenarios.cover(stage.scenario).name for stage in plan.stages]
        self._has_gold = ruleset.statistics.has_gold
        columns = ["game", "seed", "part", "scenario", "result", "reason", "rounds", "decisions"]
        columns += [f"{side}_{what}" for side in self._sides for what in ("deaths", "damage")]
        self._writer = csv.DictWriter(file, columns + ["gold"] * self._has_gold)
        self._writer.writeheader()

    def add(self, run: Run) -> None:
        for index, game in enumerate(run.games):
            if not game:
                continue
            row = {"game": run.number, "seed": run.seed, "part": index + 1}
            cells = {**row, "scenario": self._names[index], **self._cells(game)}
            self._writer.writerow({name: _inert(value) for name, value in cells.items()})

    def _cells(self, game: Played | Crash) -> dict[str, str | int]:
        if isinstance(game, Crash):
            return {"result": "crashed", "reason": game.error}
        cells: dict[str, str | int] = {"rounds": game.rounds, "decisions": game.decisions}
        if outcome := game.outcome:
            cells |= {"result": outcome.winner or "draw", "reason": outcome.reason}
        if found := game.facts:
            for side in self._sides:
                cells[f"{side}_deaths"] = found.deaths[facts.side(side)]
                cells[f"{side}_damage"] = found.damage[facts.side(side)]
            cells |= {"gold": found.gold} if self._has_gold else {}
        return {"result": "unfinished", **cells}


def _inert(value: object) -> object:
    """No text may start a formula, even where a spreadsheet splits cells at semicolons."""
    if not isinstance(value, str):
        return value
    parts = "".join(char if char.isprintable() else " " for char in value).split(";")
    return ";".join("'" * part.lstrip(' "').startswith(tuple("=+-@")) + part for part in parts)
