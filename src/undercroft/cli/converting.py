"""The convert command."""

import typer

from undercroft.cli import keeping
from undercroft.cli.finding import Finder
from undercroft.cli.output import complain, describe, reporting, say, say_json
from undercroft.core.files.problems import BadInput
from undercroft.formats import exporting
from undercroft.formats.opening import Opened, OpenedForce


def run(
    source: str, out: str, *, finder: Finder, quest: int, board: int, force: bool, as_json: bool
) -> None:
    with reporting():
        form = exporting.form_named_by(out)
        keeping.expect_free(out, force)
    with reporting(source):
        opened = finder.find(source, quest)
        for problem in opened.problems:
            complain(describe(source, problem))
        if not opened.playable:
            raise typer.Exit(1)
        if isinstance(opened, Opened):
            text, losses = exporting.export(opened.ruleset, opened.scenario, form, board)
        elif isinstance(opened, OpenedForce) and form == "toml":
            text, losses = opened.forces.write(opened.force), []
        else:
            raise BadInput("file", "it holds no quest or map; fighters convert only to .toml")
    with reporting():
        keeping.keep(out, text, force)
    if as_json:
        say_json({"file": out, "format": form, "lost": losses})
    else:
        say_written(out, form, losses)


def say_written(out: str, form: str, losses: list[str]) -> None:
    say(f"Wrote {out} ({exporting.FORMS[form].label})." + " It cannot hold:" * bool(losses))
    for loss in losses:
        say(f"  - {loss}")
