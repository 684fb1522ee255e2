"""That each dice table has one row for every roll, and that each row makes sense."""

from collections.abc import Iterator
from itertools import combinations, groupby

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted, unknown
from undercroft.games.advanced.scenario.checks import names
from undercroft.games.advanced.scenario.checks.limits import MAX_MONSTERS
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.tables import TABLES, DiceTable, Rows, rolls

GOODS_TABLES = [name for name, table in TABLES.items() if table.gives == "goods"]
_TREASURE = ["gold", "map", "wand", "scroll", *GOODS_TABLES, *names.GOODS]


def check(scenario: Scenario) -> Iterator[Problem]:
    monsters = names.monsters_of(scenario)
    for name, rows in scenario.tables.items():
        if name not in TABLES:
            yield Problem("error", "tables", unknown("table", name, TABLES))
            continue
        printed, where = TABLES[name], inside("tables", name)
        yield from (Problem("error", where, fault) for fault in coverage(rows, printed.dice))
        for key, result in rows.items():
            yield from _result(inside(where, f"row {key[:60]}"), printed, result, monsters)


def coverage(rows: Rows, dice: int) -> Iterator[str]:
    """Its gaps, its overlaps, and its rows that no roll reaches."""
    possible = range(dice, 12 * dice + 1)
    for key in rows:
        if not (covered := rolls(key)):
            yield f"{quoted(key)} is not a roll or a range of rolls, such as 7 or 9-12"
        elif covered[0] not in possible or covered[-1] not in possible:
            thrown = f"{dice}D12".removeprefix("1")
            yield f"row {key} goes outside {_ranges(list(possible))}, which is what {thrown} rolls"
    if gaps := [roll for roll in possible if not any(roll in rolls(key) for key in rows)]:
        yield f"there is a gap: no row for {_ranges(gaps)}"
    for one, other in combinations(rows, 2):
        if both := [roll for roll in rolls(one) if roll in rolls(other)]:
            yield f"rows {one} and {other} overlap at {_ranges(both)}"


def _ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _result(where: str, printed: DiceTable, result: str, monsters: list[str]) -> Iterator[Problem]:
    match printed.gives:
        case "words":
            yield from names.among(where, "word", [result], dict.fromkeys(printed.rows.values()))
        case "goods":
            yield from names.listed(where, "item", result, _TREASURE)
        case "monsters":
            yield from names.listed(where, "monster", result, monsters, MAX_MONSTERS)
