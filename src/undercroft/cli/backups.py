"""Writing a backup, and reading one for `import` or `check`."""

from pathlib import Path

from msgspec.structs import asdict

from undercroft.cli import keeping
from undercroft.cli.output import complain, say, say_json
from undercroft.core.files.problems import BadInput
from undercroft.server.data import backup
from undercroft.server.data.folder import data_folder, explained
from undercroft.server.data.store import Store


def write(file: str, data: Path | None, force: bool, as_json: bool) -> bool:
    """Whether it holds everything."""
    keeping.expect_free(file, force)
    if not (folder := data_folder(data)).is_dir():
        raise BadInput(str(folder), "there is no such data folder")
    content, report = backup.write(Store(folder))
    keeping.keep(file, content, force)
    for problem in report.problems:
        complain(f"{file}: error: {problem.where} is left out: {problem.message}")
    if as_json:
        say_json({"file": file, **counts(report), "problems": [*map(asdict, report.problems)]})
    else:
        say(f"{file} holds {report.summary}. `undercroft import` reads it into any data folder.")
    return not report.problems


def counts(report: backup.Report) -> dict[str, int]:
    nouns = {"games": "game", "parties": "party", "quests": "quest", "warbands": "warband"}
    nouns |= {f"{noun}s": noun for noun in ("pack", "book") if report.counts[noun]}
    return {key: report.counts[noun] for key, noun in nouns.items()}


def is_one(source: str) -> bool:
    """Only a plain file is looked into, since a pipe can be read but once."""
    try:
        if not Path(source).is_file():
            return False
        with Path(source).open("rb") as file:
            return backup.is_one(file.read(100))
    except (OSError, ValueError):  # whoever reads it next says why
        return False


def read(source: str, store: Store | None) -> backup.Report:
    try:
        with explained(Path(source)), Path(source).open("rb") as file:
            return backup.read(file, store)
    except BadInput as error:
        return backup.Report(left_out=[(error.problem.where, error)])
