"""The playtest command."""

import sys
from collections.abc import Iterable

import msgspec
import typer

from undercroft.cli import quests
from undercroft.cli.finding import Finder
from undercroft.cli.output import complain, reporting, say, say_json
from undercroft.core.game import Setup
from undercroft.core.problems import BadInput
from undercroft.core.table import Seat
from undercroft.core.text import amount, quoted, slug, unknown
from undercroft.formats.opening import Opened
from undercroft.formats.saved_game import OpenedGame
from undercroft.lab.playtest import Results, cores, playtest

DEFAULT_LEVEL = "standard"


def run(
    source: str,
    *,
    finder: Finder,
    forces: list[str],
    count: int,
    seed: int,
    workers: int | None,
    bots: list[str],
    options: list[str],
    answers: list[str],
    as_json: bool,
) -> None:
    opened = finder.find(source)
    if isinstance(opened, OpenedGame):
        raise BadInput("file", "it is a saved game; name a quest here")
    if not isinstance(opened, Opened):
        raise BadInput("file", "it holds fighters; name a map here, and give this to --warband")
    for problem in opened.problems:
        complain(quests.describe(source, problem))
    if not opened.playable:
        raise typer.Exit(1)
    setup = _setup(opened, bots, options, answers)
    setup = msgspec.structs.replace(setup, forces=_forces(opened, finder, forces))
    ruleset, scenario = opened.ruleset, opened.scenario
    ruleset.check_setup(scenario, setup)

    watched = sys.stderr.isatty()
    done = 0

    def progress() -> None:
        nonlocal done
        done += 1
        if watched:
            line = f"{done:,} of {amount(count, 'game')}"
            print(line if done < count else " " * len(line), end="\r", file=sys.stderr, flush=True)

    workers = workers or cores()
    results = playtest(
        ruleset, scenario, setup, count=count, seed=seed, workers=workers, progress=progress
    )
    if as_json:
        say_json(msgspec.to_builtins(results))
    else:
        _print(ruleset.scenarios.cover(scenario).name, results)


def _setup(opened: Opened, bots: list[str], options: list[str], answers: list[str]) -> Setup:
    ruleset = opened.ruleset
    levels = dict.fromkeys(ruleset.bots, DEFAULT_LEVEL)
    for side, level in _pairs("--bot", "SIDE=LEVEL", bots):
        side = _one_of("--bot", "side", side, ruleset.bots)
        levels[side] = _one_of("--bot", "level", level, ruleset.bots[side])
    fields = {field.name: field for field in ruleset.scenarios.form(opened.scenario)}
    given = {}
    for name, value in _pairs("--set", "NAME=VALUE", answers):
        field = fields[_one_of("--set", "setting", name, fields)]
        choices = field.choices
        given[field.name] = _one_of("--set", field.name, value, choices) if choices else value
    switches: dict[str, tuple[str, ...]] = {each.name: (each.name,) for each in ruleset.options}
    switches |= {slug(label): names for label, names in ruleset.presets.items()}
    on = [
        name for one in options for name in switches[_one_of("--option", "option", one, switches)]
    ]
    return Setup(
        seats={chair.seat: levels[chair.side] for chair in ruleset.chairs},
        options=tuple(dict.fromkeys(on)),
        answers=given,
    )


def _forces(quest: Opened, finder: Finder, given: list[str]) -> dict[Seat, str]:
    ruleset, chosen = quest.ruleset, {}
    for side, source in _pairs("--warband", "SIDE=ID-OR-FILE", given):
        if not ruleset.forces:
            raise typer.BadParameter(f"{ruleset.name} has no warbands", param_hint="--warband")
        seat = _one_of("--warband", "side", side, [chair.seat for chair in ruleset.chairs])
        with reporting(source):
            opened = finder.force(source)
            if reasons := ruleset.forces.barred(opened.force, quest.scenario):
                raise BadInput(f"{seat} warband", " ".join(reasons))
        for problem in opened.problems:
            complain(quests.describe(source, problem))
        chosen[seat] = ruleset.forces.write(opened.force)
    return chosen


def _pairs(flag: str, form: str, given: list[str]) -> Iterable[tuple[str, str]]:
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise typer.BadParameter(f"expected {form}, but found {quoted(pair)}", param_hint=flag)
        yield name, value


def _one_of(flag: str, what: str, word: str, known: Iterable[str]) -> str:
    spellings = {slug(name): name for name in known}
    if slug(word) not in spellings:
        raise typer.BadParameter(unknown(what, word, spellings.values()), param_hint=flag)
    return spellings[slug(word)]


def _print(name: str, results: Results) -> None:
    say(f"{name}: {amount(results.games, 'game')}, seed {results.seed}")
    rows = {f"won by {side}": wins for side, wins in results.wins.items()}
    rows |= {"drawn": results.draws} if results.draws else {}
    for label, games in (rows | {"unfinished": results.unfinished}).items():
        say(f"  {label:16}{games:7,}{games / results.games:8.1%}")
    if results.reasons:
        say("Endings: " + ", ".join(f"{why} {games:,}" for why, games in results.reasons.items()))
    say(
        f"{results.rounds / results.games:.1f} rounds a game; "
        f"{amount(results.decisions, 'decision')} in {results.seconds:.1f} s"
    )
