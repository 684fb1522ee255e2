"""The commands that list, check and import quests, packs, forces, lists of fighters and games."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from undercroft import games
from undercroft.cli import backups, books, marking
from undercroft.cli.finding import Finder
from undercroft.cli.output import complain, describe, say, say_json
from undercroft.core.content.forces import Summary
from undercroft.core.content.pack import Head
from undercroft.core.content.readiness import Verdict
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import amount
from undercroft.core.screen.language import ENGLISH
from undercroft.formats.book import reader
from undercroft.formats.book.reader import OpenedBook
from undercroft.formats.opening import AnyOpened, Opened, OpenedForce
from undercroft.formats.pack.reader import OpenedPack
from undercroft.formats.saved_game import OpenedGame, stage
from undercroft.server.data import scenario_library, transfer
from undercroft.server.data.backup import Report
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands, forces_of


def list_quests(data: Path | None, as_json: bool) -> None:
    rows = []
    for quest in (
        *scenario_library.built_in(),
        *scenario_library.of_packs(PackLibrary(data).kept()),
    ):
        game, cover = quest.ruleset.id, quest.cover
        rows.append(
            {"id": quest.ref, "game": game, "name": cover.name, "difficulty": cover.difficulty}
        )
    if as_json:
        say_json(rows)
        return
    width = max((len(row["id"]) for row in rows), default=0)
    for row in rows:
        difficulty = f" ({row['difficulty']})" if row["difficulty"] else ""
        say(f"{row['id']:{width}}  {row['name']}{difficulty}")


def list_packs(data: Path | None, as_json: bool) -> None:
    found = [(game, s) for game in games.GAMES for s in games.ruleset(game).built_in_packs()]
    found += [(k.ruleset, k.pack.source) for k in reversed(PackLibrary(data).kept()) if k.pack]
    rows = [_pack_entry(game, source.head) for game, source in found]
    if as_json:
        say_json(rows)
        return
    width = max((len(row["id"]) for row in rows), default=0)
    for row in rows:
        say(f"{row['id']:{width}}  {row['name']} ({row['game']}, version {row['version']})")


def _pack_entry(game: str, head: Head) -> dict[str, Any]:
    return {"id": head.id, "game": game, "name": head.name, "version": str(head.version)}


def list_forces(data: Path | None, as_json: bool) -> None:
    found = [(id_, r.id, forces_of(r).summary(force)) for id_, r, force in games.forces()]
    found += [(f"library/{k.id}", k.ruleset, k.summary) for k in Warbands(data).kept() if k.force]
    if as_json:
        say_json([{"id": id_, "game": game} | _force_entry(each) for id_, game, each in found])
        return
    width = max(len(id_) for id_, _, _ in found)
    for id_, _, summary in found:
        say(f"{id_:{width}}  {summary.name} ({_strength(summary)})")


def _force_entry(summary: Summary) -> dict[str, Any]:
    points = None if summary.is_list else summary.points
    return {"name": summary.name, "fighters": summary.size, "points": points}


def _strength(summary: Summary) -> str:
    size = amount(summary.size, "fighter")
    return f"a list of {size}" if summary.is_list else f"{size}, {amount(summary.points, 'point')}"


def check(sources: list[str], finder: Finder, as_json: bool) -> bool:
    """Whether none has an error."""
    report: dict[str, list[dict[str, Any]]] = {
        key: []
        for key in ("quests", "warbands", "fighters", "games", "backups", "packs", "problems")
    }
    finder.packs.meet(sources)
    for source, number, opened, problems in _one_by_one(finder, sources):
        report["problems"] += [asdict(problem) | {"file": source} for problem in problems]
        for problem in problems:
            if not as_json:
                say(describe(source, problem))
            elif problem.level == "error":
                complain(describe(source, problem))
        if isinstance(opened, OpenedForce):
            summary, file = opened.forces.summary(opened.force), {"file": source}
            report["fighters"] += [each | file for each in opened.forces.outline(opened.force)]
            if not summary.is_list:
                report["warbands"].append(_force_entry(summary) | {"legal": opened.playable} | file)
            if not as_json:
                verdict = f"{'can' if opened.playable else 'cannot'} be used ({_tally(problems)})"
                say(f'{source}: "{summary.name}", {_strength(summary)}, {verdict}')
        elif isinstance(opened, OpenedGame):
            entry = _game_entry(opened) | {"file": source}
            report["games"].append(entry)
            if not as_json:
                what = f"a game of {opened.match.ruleset.name} ({entry['stage']})"
                say(f'{source}: "{entry["name"]}", {what}, can be imported ({_tally(problems)})')
        elif isinstance(opened, OpenedPack):
            entry = _pack_entry(opened.ruleset.id, opened.pack.head)
            report["packs"].append(entry | {"usable": opened.playable, "file": source})
            if not as_json:
                what = f"a pack for {opened.ruleset.name} with {_holdings(opened)}"
                verdict = f"{'can' if opened.playable else 'cannot'} be used ({_tally(problems)})"
                say(f'{source}: "{entry["name"]}", {what}, {verdict}')
        elif isinstance(opened, Report):
            report["backups"].append(backups.counts(opened) | {"file": source})
            if opened.counts and not as_json:
                say(f"{source}: a backup, from which {opened.summary} can be imported")
        elif opened:
            entry = _entry(opened) | {"file": source, "quest": number or 1}
            report["quests"].append(entry)
            if not as_json:
                if not opened.lacks_pack and (opened.is_ours or not opened.playable):
                    marking.show(opened)
                _sum_up(entry, number, opened)
    if as_json:
        say_json(report)
    return all(problem["level"] != "error" for problem in report["problems"])


def _contents(
    finder: Finder, sources: list[str], store: Callable[[], Store | None] = lambda: None
) -> Iterator[tuple[str, AnyOpened | OpenedBook | Report | None, list[Problem]]]:
    """A backup is too large to hold opened, so it goes straight into the store, if there is one."""
    for source in sources:
        if backups.is_one(source):
            held = backups.read(source, store())
            yield source, held, held.problems
            continue
        try:
            book = books.read(source, finder)
            found = [] if book else finder.find_all(source)
        except BadInput as error:
            yield source, None, error.problems
            continue
        if book or found[1:]:
            yield source, book or reader.of_several(found, source), []
        else:
            yield source, found[0], found[0].problems


def _one_by_one(
    finder: Finder, sources: list[str]
) -> Iterator[tuple[str, int, AnyOpened | Report | None, list[Problem]]]:
    """Each thing with its file and its number there, which is 0 if it is alone."""
    for source, opened, problems in _contents(finder, sources):
        if not isinstance(opened, OpenedBook):
            played = finder.with_claims(opened)
            yield source, 0, played, problems if played is opened else played.problems
            continue
        for path, faults in opened.refused.items():
            yield books.file_of(source, opened, path), 0, None, faults
        for leaf, quest in opened.quests.items():
            played = finder.with_claims(quest)
            yield books.file_of(source, opened, leaf.path), leaf.number, played, played.problems


def _entry(opened: Opened) -> dict[str, Any]:
    scenarios = opened.ruleset.scenarios
    form = scenarios.form(opened.scenario) if opened.playable else ()
    ready = scenarios.readiness(opened.scenario)
    return {
        "name": scenarios.cover(opened.scenario).name,
        "monsters": [],
        "doors": [],
        "goals": [],
        "notes": {"all": ready.notes, "automated": ready.automated, "offered": ready.offered},
        "verdict": Verdict.of(ready, opened.problems).kind,
        **(
            scenarios.outline(opened.scenario)
            if scenarios.outline and not opened.lacks_pack
            else {}
        ),
        "game": opened.ruleset.id,
        "playable": opened.playable,
        "settings": {f.name: ENGLISH.rendered(f.choices) for f in form if len(f.choices) > 1},
    }


def _holdings(opened: OpenedPack) -> str:
    pack = opened.pack
    entries = sum(len(each) for _, table in pack.source.tables() for each in table.values())
    counts = {"picture": pack.source.pictures, str(opened.ruleset.noun): pack.scenarios}
    more = [amount(len(held), noun) for noun, held in counts.items() if held]
    return ", ".join([f"{entries:,} {'entry' if entries == 1 else 'entries'}", *more])


def _game_entry(opened: OpenedGame) -> dict[str, Any]:
    title, match = opened.title, opened.match
    is_over = match.outcome is not None
    return {"name": title.name, "game": title.game, "stage": str(stage(match)), "over": is_over}


def _tally(problems: list[Problem]) -> str:
    levels = [problem.level for problem in problems]
    return ", ".join(amount(levels.count(level), level) for level in ("error", "warning"))


def _sum_up(entry: dict[str, Any], number: int, opened: Opened) -> None:
    verdict = "can be played" if entry["playable"] else "cannot be played"
    which = f"quest {number}, " if number else ""
    say(f'{entry["file"]}: {which}"{entry["name"]}" {verdict} ({_tally(opened.problems)})')
    if opened.playable:
        ready = opened.ruleset.scenarios.readiness(opened.scenario)
        say(f"  {Verdict.of(ready, opened.problems).words}")
    if entry["settings"]:
        say("Its set-up choices, as `playtest` takes them:")
    for name, choices in entry["settings"].items():
        for value, label in choices.items():
            say(f"  {f'--set {name}={value}':26}  {label}")


def add_to_library(sources: list[str], finder: Finder, data: Path | None, as_json: bool) -> bool:
    """Whether all were added. A bad file does not keep the others out."""
    store = partial(Store, data)  # opened late, so that a mistyped command leaves no folder behind
    rows, sources = [], finder.packs.meet(sources)
    finder.packs.forget()  # so that none comes in on the strength of one that is refused
    for source, opened, problems in _contents(finder, sources, store):
        if isinstance(opened, OpenedBook):
            rows += books.add(source, opened, store, as_json)
            continue
        for problem in problems:
            complain(describe(source, problem))
        row: dict[str, Any] = {"file": source, "id": None, "name": None}
        told = ""
        if isinstance(opened, Report):
            row |= {"id": None if problems else "backup", "name": "A backup"}
            row |= backups.counts(opened)
            told = f"your data folder has its {opened.summary}" if opened.counts else ""
        elif opened and scenario_library.admits(opened):
            row["id"], row["name"], place = _import(opened, source, store())
            row["draft"], told = not opened.playable, f'"{row["name"]}" {place}'
        if told and not as_json:
            say(f"{source}: {told}")
        rows.append(row | {"problems": [asdict(problem) for problem in problems]})
    if as_json:
        say_json(rows)
    return all(row["id"] is not None for row in rows)


def _import(opened: AnyOpened, source: str, store: Store) -> tuple[str, str, str]:
    """Its id, its name, and where it is."""
    if isinstance(opened, OpenedPack):
        head, rival = opened.pack.head, PackLibrary(store.folder).add(opened.pack).rival
        instead = f", in place of {rival}, which is now in the bin" if rival else ""
        return head.id, head.name, f"is among your packs{instead}"
    if isinstance(opened, OpenedForce):
        force = Warbands(store.folder).add(opened.ruleset, opened.force)
        return force, opened.forces.summary(opened.force).name, "is in your library"
    if isinstance(opened, OpenedGame):
        game, was_listed = transfer.import_game(store, opened)
        place = "was among your games already" if was_listed else "is among your games"
        return game, opened.title.name, place
    name = opened.ruleset.scenarios.cover(opened.scenario).name
    place = "is in your library" + ("" if opened.playable else ", as a draft to mend in the editor")
    return store.add_quest(opened, Path(source).name), name, place
