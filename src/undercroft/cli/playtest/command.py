"""The playtest command."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer

from undercroft.cli import OUR_FAULT
from undercroft.cli.finding import Finder
from undercroft.cli.keeping import Output
from undercroft.cli.output import complain, reporting, say, say_json
from undercroft.cli.playtest import summary
from undercroft.cli.playtest.sources import Files
from undercroft.core.engine.processes import cores
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.lab import requests, verdict
from undercroft.lab.crew import KILLS_ITS_WORKER, Crew
from undercroft.lab.plan import Plan, Run
from undercroft.lab.playtest import conduct
from undercroft.lab.processes import Processes
from undercroft.lab.requests import Wish
from undercroft.lab.rows import ENCODING, Rows
from undercroft.lab.setups import WrongFlag
from undercroft.lab.totals import Study

INTERRUPTED = 130


@dataclass(frozen=True, kw_only=True)
class Request:
    wish: Wish
    quest: int
    count: int
    seed: int
    workers: int | None
    scheduler: str | None
    report: Path | None
    csv: Path | None
    fighters: list[str]
    data: Path | None
    as_json: bool

    @property
    def command(self) -> str:
        """With only the flags that shape a game."""
        words = ["undercroft", "playtest", *self.wish.flags()]
        words += ["--quest", str(self.quest)] if self.quest > 1 else []
        words += [word for each in self.fighters for word in ("--fighters", each)]
        words += ["--data", str(self.data)] if self.data else []
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def run(request: Request) -> int:
    """The exit status."""
    if request.scheduler is not None and request.workers:
        raise typer.BadParameter("a cluster has its own workers", param_hint="--workers")
    ruleset, plan = _planned(request)
    with ExitStack() as outputs, _interruptible() as stop:
        with reporting():
            if request.report and request.report == request.csv:
                raise BadInput("--csv", "it is the report's too; name two files")
            report = Output(request.report, ".html", "utf-8", outputs) if request.report else None
            table = Output(request.csv, ".csv", ENCODING, outputs) if request.csv else None
        rows = Rows(table.draft, ruleset, plan) if table else None
        study = _play(request, ruleset, plan, rows, stop)
        if request.as_json:
            say_json(summary.facts(ruleset, study))
        else:
            summary.tell(ruleset, study)
            if study.whole and not (report or table):
                say("To see where it hurts, add --report FILE.html")
        _own_up(ruleset, study, request)
        if any(totals.games for totals in study.stages):
            if table:
                _keep(table, request)
            if report:
                from undercroft.lab.report import render

                report.draft.write(render(study, request.command)[0])
                _keep(report, request)
    if study.is_our_fault or study.fault:
        return OUR_FAULT
    if study.crashed:
        return 1
    return INTERRUPTED if study.is_cut_short else 0


def replay(request: Request, ticket: str) -> None:
    from undercroft.server.data.store import Store
    from undercroft.server.playtests.replays import keep_replay
    from undercroft.server.serve import serve

    plan = _planned(request)[1]
    game = keep_replay(Store(request.data).folder, plan, ticket)
    if request.as_json:
        say_json({"game": game})
    else:
        serve("127.0.0.1", None, request.data, True, f"games/{game}/replay")


def _planned(request: Request) -> tuple[Ruleset, Plan]:
    with reporting():
        finder = Finder(request.data, request.fighters, request.wish.first.packs)
    finder.packs.meet([request.wish.first.scenario])
    sources = Files(finder, request.data, request.wish, request.quest)
    try:
        ruleset, stages = requests.stages(request.wish, sources)
    except WrongFlag as wrong:
        raise typer.BadParameter(wrong.problem.message, param_hint=wrong.problem.where) from None
    return ruleset, Plan(
        game=ruleset.id,
        stages=stages,
        kind=request.wish.kind,
        count=request.count,
        seed=request.seed,
        watched=bool(request.report or request.csv or not request.as_json),  # for the verdict
        traced=bool(request.report),
    )


def _play(
    request: Request, ruleset: Ruleset, plan: Plan, rows: Rows | None, stop: Callable[[], bool]
) -> Study:
    study, is_watched = Study(ruleset, plan), sys.stderr.isatty()

    def each(run: Run) -> None:
        if rows:
            rows.add(run)
        if is_watched:
            line = f"{study.runs:,} of {plan.count:,}; Ctrl+C stops, and keeps these"
            print(line, end="\r", file=sys.stderr, flush=True)

    with ExitStack() as stack:
        crew: Crew | None = None
        if request.scheduler is not None:
            from undercroft.lab.cluster import Cluster

            with reporting():
                crew = stack.enter_context(closing(Cluster(request.scheduler)))
        elif (workers := min(request.workers or cores(), plan.count)) > 1:
            crew = stack.enter_context(closing(Processes(workers)))
        conduct(ruleset, study, crew, stop=stop, each=each)
    if is_watched:
        print(" " * 60, end="\r", file=sys.stderr, flush=True)
    return study


@contextmanager
def _interruptible() -> Iterator[Callable[[], bool]]:
    """The first Ctrl+C only asks the games to stop. A second ends the process."""
    asked = threading.Event()

    def on_interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asked.set()

    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def _own_up(ruleset: Ruleset, study: Study, request: Request) -> None:
    is_one_file = study.plan.kind == "single" and not study.is_our_fault
    source = request.wish.first.scenario if is_one_file else "undercroft"
    for line in verdict.crashes(study):
        complain(f"{source}: error: {line}")
    for line in verdict.troubles(ruleset, study):
        complain(line)
    if ticket := next((t for t, error in study.crashes.items() if error != KILLS_ITS_WORKER), ""):
        tracing = "UNDERCROFT_TRACEBACK=1 " * study.is_our_fault
        complain(f"To see where: {tracing}{request.command} --replay {ticket}")


def _keep(output: Output, request: Request) -> None:
    with reporting():
        output.keep()
    if not request.as_json:
        say(f"Wrote {output.name}")
