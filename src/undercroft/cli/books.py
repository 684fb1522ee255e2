"""A folder, a zip or a file of many quests, for `import` and `check`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from undercroft.cli.finding import Finder
from undercroft.cli.output import complain, describe, say
from undercroft.core.content.readiness import Verdict
from undercroft.core.files.problems import Problem
from undercroft.core.files.text import amount
from undercroft.formats.book import reader
from undercroft.formats.book.reader import OpenedBook
from undercroft.server.data.books import Books, Shelved
from undercroft.server.data.scenario_library import admits
from undercroft.server.data.store import Store


def read(source: str, finder: Finder) -> OpenedBook | None:
    """If it is a folder or a zip, and no pack."""
    if not (files := reader.files_at(Path(source))):
        return None
    try:
        return reader.read(files, finder.packs.sources, _progress)
    finally:
        _overwrite("")


def _progress(done: int, count: int) -> None:
    _overwrite(f"Reading {done + 1} of {count}")


def _overwrite(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:30}\r", end="", file=sys.stderr, flush=True)


def file_of(source: str, book: OpenedBook, path: str) -> str:
    return source if book.is_one_file else str(Path(source, path))


def add(
    source: str, opened: OpenedBook, store: Callable[[], Store], as_json: bool
) -> list[dict[str, Any]]:
    """A row for each that is refused, and then for the others in the story's order."""

    def row(path: str, problems: list[Problem]) -> dict[str, Any]:
        file = file_of(source, opened, path)
        for problem in (each for each in problems if each.level == "error"):
            complain(describe(file, problem))
        return {"file": file, "id": None, "name": None, "problems": [*map(asdict, problems)]}

    admitted = {leaf: each for leaf, each in opened.quests.items() if admits(each)}
    rows = [row(*each) for each in opened.refused.items()]
    rows += [row(k.path, each.problems) for k, each in opened.quests.items() if k not in admitted]
    shelved = Books(store()).add(opened.name, admitted) if admitted else Shelved({})
    book = shelved.book
    for leaf, id_ in shelved.quests.items():
        quest, mark = admitted[leaf], ""
        verdict = Verdict.of(quest.ruleset.scenarios.readiness(quest.scenario), quest.problems)
        rows.append(row(leaf.path, quest.problems))
        rows[-1] |= {"id": id_, "name": leaf.title, "draft": not quest.playable}
        if book:
            place, edition = book.places[id_] + 1, book.entries[id_].edition
            rows[-1] |= {"book": book.name, "place": place, "edition": edition}
            mark = f" ({its})" if (its := str(book.mark(id_))) else ""
        if not as_json:
            where = f"is quest {rows[-1]['place']} of the book" if book else "is in your library"
            say(f'{rows[-1]["file"]}: "{leaf.title}"{mark} {where}. {verdict.words}')
    if book and not as_json:
        where = "was in your library already" if shelved.is_known else "is in your library"
        say(f'{source}: "{book.name}", a book of {amount(len(book.chapters), "quest")}, {where}')
    return rows
