"""The commands that list, check and import quests."""

from collections.abc import Iterator
from difflib import get_close_matches
from os.path import lexists
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from undercroft import games
from undercroft.cli.output import complain, say, say_json
from undercroft.core.problems import BadInput, Problem
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import amount
from undercroft.formats.opening import Opened, open_path


def built_in() -> Iterator[tuple[str, Ruleset, Any]]:
    for ruleset in map(games.ruleset, games.GAMES):
        for name, scenario in ruleset.scenarios.built_in().items():
            yield f"{ruleset.id}/{name}", ruleset, scenario


def find(source: str) -> Opened:
    """A file if there is one of that name; else a built-in id, with or without its game."""
    if lexists(source):
        return open_path(source)
    ids: dict[str, str] = {}
    for full_id, ruleset, scenario in built_in():
        spellings = dict.fromkeys((full_id, full_id.partition("/")[2]), full_id)
        if source.casefold() in spellings:
            return Opened(ruleset, scenario, ruleset.scenarios.check(scenario))
        ids |= spellings
    near = get_close_matches(source.casefold(), ids, n=1)
    hint = f"did you mean {ids[near[0]]}?" if near else "`undercroft list` shows those"
    raise BadInput("file", f"there is no such file or built-in quest; {hint}")


def describe(source: str, problem: Problem) -> str:
    return f"{source}: {problem.level}: {problem.where}: {problem.message}"


def list_built_in(as_json: bool) -> None:
    rows = []
    for full_id, ruleset, scenario in built_in():
        cover = ruleset.scenarios.cover(scenario)
        rows.append(
            {"id": full_id, "game": ruleset.id, "name": cover.name, "difficulty": cover.difficulty}
        )
    if as_json:
        say_json(rows)
        return
    width = max((len(row["id"]) for row in rows), default=0)
    for row in rows:
        difficulty = f" ({row['difficulty']})" if row["difficulty"] else ""
        say(f"{row['id']:{width}}  {row['name']}{difficulty}")


def check(sources: list[str], as_json: bool) -> bool:
    """Whether none has an error."""
    report: dict[str, list[dict[str, Any]]] = {"quests": [], "fighters": [], "problems": []}
    for source in sources:
        opened, problems = _try(source)
        report["problems"] += [asdict(problem) | {"file": source} for problem in problems]
        for problem in problems:
            if not as_json:
                say(describe(source, problem))
            elif problem.level == "error":
                complain(describe(source, problem))
        if opened:
            entry = _entry(opened) | {"file": source}
            report["quests"].append(entry)
            if not as_json:
                _sum_up(entry, problems)
    if as_json:
        say_json(report)
    return all(problem["level"] != "error" for problem in report["problems"])


def _try(source: str) -> tuple[Opened | None, list[Problem]]:
    try:
        opened = find(source)
    except BadInput as error:
        return None, [error.problem]
    return opened, opened.problems


def _entry(opened: Opened) -> dict[str, Any]:
    scenarios = opened.ruleset.scenarios
    form = scenarios.form(opened.scenario) if opened.playable else ()
    return scenarios.outline(opened.scenario) | {
        "game": opened.ruleset.id,
        "playable": opened.playable,
        "settings": {field.name: field.choices for field in form if len(field.choices) > 1},
    }


def _sum_up(entry: dict[str, Any], problems: list[Problem]) -> None:
    errors = sum(problem.level == "error" for problem in problems)
    tally = f"{amount(errors, 'error')}, {amount(len(problems) - errors, 'warning')}"
    verdict = "can be played" if entry["playable"] else "cannot be played"
    say(f'{entry["file"]}: "{entry["name"]}" {verdict} ({tally})')
    if entry["settings"]:
        say("Its set-up choices, as `playtest` takes them:")
    for name, choices in entry["settings"].items():
        for value, label in choices.items():
            say(f"  {f'--set {name}={value}':26}  {label}")


def add_to_library(sources: list[str], data: Path | None, as_json: bool) -> bool:
    """Whether all were added. A bad file does not keep the others out."""
    from undercroft.server.store import Store

    store = None  # opened late, so that a mistyped command leaves no folder behind
    rows = []
    for source in sources:
        opened, problems = _try(source)
        for problem in problems:
            complain(describe(source, problem))
        row: dict[str, Any] = {"file": source, "id": None, "name": None}
        if opened and opened.playable:
            store = store or Store(data)
            row["id"] = store.add_quest(opened)
            row["name"] = opened.ruleset.scenarios.cover(opened.scenario).name
            if not as_json:
                say(f'{source}: "{row["name"]}" is in your library')
        rows.append(row | {"problems": [asdict(problem) for problem in problems]})
    if as_json:
        say_json(rows)
    return all(row["id"] is not None for row in rows)
