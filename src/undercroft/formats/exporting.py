"""A scenario in any form that we write, with a list of what that form cannot hold."""

from pathlib import PurePath
from typing import Any, NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import amount
from undercroft.core.ruleset import Ruleset
from undercroft.formats import sheet, vtt
from undercroft.formats.heroscribe import writer


class Form(NamedTuple):
    label: str
    endings: tuple[str, ...]
    media_type: str
    games: tuple[str, ...] = ()  # none: every game


FORMS = {
    "toml": Form("Undercroft's TOML", (".toml",), "application/toml"),
    "sheet": Form("Sheets to print", (".html", ".htm"), "text/html"),
    "heroscribe": Form("HeroScribe XML", (".xml",), "application/xml", ("heroquest",)),
    "vtt": Form(
        "Universal VTT",
        (".uvtt", ".dd2vtt", ".df2vtt"),
        "application/json",
        ("heroquest", "warcry"),
    ),
}


def forms_of(ruleset: Ruleset) -> dict[str, Form]:
    return {
        name: form for name, form in FORMS.items() if ruleset.id in (form.games or [ruleset.id])
    }


def form_named_by(path: str) -> str:
    ending = PurePath(path).suffix.lower()
    for name, form in FORMS.items():
        if ending in form.endings:
            return name
    known = ", ".join(f"{form.endings[0]} ({form.label})" for form in FORMS.values())
    raise BadInput(path, f"its ending must say what to write: {known}")


def boards_of(ruleset: Ruleset, scenario: Any) -> int:
    return len(ruleset.scenarios.chart(scenario).boards) if ruleset.scenarios.chart else 1


def export(ruleset: Ruleset, scenario: Any, form: str, board: int = 1) -> tuple[str, list[str]]:
    """Of a scenario with no error, unless as TOML. `board` is for a form that holds only one."""
    if form not in forms_of(ruleset):
        raise BadInput("format", f"{ruleset.name} cannot be written as {FORMS[form].label}")
    if form == "toml":
        return ruleset.scenarios.write(scenario), []
    count = boards_of(ruleset, scenario)
    if not 1 <= board <= count:
        raise BadInput("board", f"there is no board {board}: it has {amount(count, 'board')}")
    if form == "sheet":
        return sheet.write(ruleset, scenario), []
    return writer.write(scenario) if form == "heroscribe" else vtt.write(ruleset, scenario, board)


def losses(scenario: Any, form: str) -> list[str]:
    """Without drawing any picture."""
    if form == "vtt":
        return vtt.losses(scenario)
    return writer.write(scenario)[1] if form == "heroscribe" else []
