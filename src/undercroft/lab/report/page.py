"""Filling in the report's template."""

from importlib.metadata import version
from importlib.resources import files

from undercroft import games
from undercroft.core.files.text import amount
from undercroft.draw.templates import templates
from undercroft.lab import verdict
from undercroft.lab.report.chapter import Chapter
from undercroft.lab.report.heat import Atlas
from undercroft.lab.report.since import Since
from undercroft.lab.totals import Study

STYLE = files("undercroft.lab.report") / "report.css"

_TEMPLATES = templates("undercroft.lab.report")
_TEMPLATES.filters.update(
    amount=amount,
    percent=verdict.percent,
    points=verdict.points,
    span=verdict.span,
    along=lambda share: f"{share:.1%}",
)


def render(
    study: Study,
    command: str,
    *homes: str,
    editor: str = "",
    sheet: str = "",
    since: Since | None = None,
) -> list[str]:
    """The page as a file, and then as each address of a server would show it.

    `command` plays the same playtest, and with `--replay` one game of it. `editor` and `sheet`
    are the addresses at which the server edits and prints the quest.
    """
    plan, ruleset = study.plan, games.ruleset(study.plan.game)
    bound = [ruleset.for_scenario(stage.scenario, stage.setup) for stage in plan.stages]
    atlas = Atlas(bound)
    chapters = [Chapter(r, r.statistics, t) for r, t in zip(bound, study.stages, strict=True)]
    maps = [
        list(chapter.maps(atlas, plan, index)) if chapter.totals.games else []
        for index, chapter in enumerate(chapters)
    ]
    values = {
        "study": study,
        "plan": plan,
        "ruleset": ruleset,
        "statistics": ruleset.statistics,
        "verdict": verdict,
        "labels": verdict.labels(ruleset, study),
        "chapters": chapters,
        "maps": maps,
        "art": atlas.definitions(),
        "style": STYLE.read_text(encoding="utf-8"),
        "command": command,
        "since": since,
        "editor": editor,
        "sheet": sheet,
        "version": version("undercroft"),
    }
    report = _TEMPLATES.get_template("report.html")
    return [report.render(values, home=home) for home in ("", *homes)]
