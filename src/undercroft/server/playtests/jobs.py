"""The playtests that a server runs. Their work is done in other processes, at a low priority."""

import io
import logging
import secrets
import threading
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from undercroft import games
from undercroft.core.problems import BadInput
from undercroft.lab import plan as plans
from undercroft.lab.crew import Processes, cores
from undercroft.lab.plan import Plan
from undercroft.lab.playtest import conduct
from undercroft.lab.report import render
from undercroft.lab.rows import Rows
from undercroft.lab.totals import Study
from undercroft.server.data import starting
from undercroft.server.data.shelf import Quest, editor_of
from undercroft.server.data.store import Missing, Store

MOST_GAMES = 10_000  # in one playtest, over all its versions or quests
MOST_KEPT = 8
MOST_WORKERS = 8

_logger = logging.getLogger(__name__)


@dataclass
class Job:
    id: str
    study: Study
    form: dict[str, str]  # as it was sent
    command: str
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)
    is_wanted: bool = True  # until the server stops
    rows: io.StringIO = field(default_factory=io.StringIO)
    file: str = ""  # the report, to be saved
    page: str = ""  # and to be shown
    fault: str = ""  # why there is none
    replays: dict[str, str] = field(default_factory=dict)  # stored games, by ticket

    @property
    def home(self) -> str:
        return f"/playtests/{self.id}"


class Playtests:
    """One runs at a time. The last few are kept until the server stops."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def all(self) -> list[Job]:
        """The newest first."""
        with self._lock:
            return list(reversed(self._jobs.values()))

    def find(self, job: str) -> Job:
        if not (found := self._jobs.get(job)):
            why = f"only the last {MOST_KEPT} are kept, until Undercroft stops"
            raise Missing("playtest", f"it is no longer here: {why}")
        return found

    def start(self, plan: Plan, form: dict[str, str], command: str) -> Job:
        if plan.count * len(plan.stages) > MOST_GAMES:
            most = f"{MOST_GAMES // len(plan.stages):,}"
            raise BadInput("games", f"at most {most} can be played here; the command plays more")
        job = Job(secrets.token_hex(8), Study(games.ruleset(plan.game), plan), form, command)
        with self._lock:
            if not all(each.done.is_set() for each in self._jobs.values()):
                raise BadInput("playtest", "another is running; wait for it, or cancel it")
            self._jobs[job.id] = job
            if len(self._jobs) > MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
        threading.Thread(target=_run, args=[job], daemon=True).start()
        return job

    def close(self) -> None:
        for job in self.all():
            job.is_wanted = False
            job.stop.set()
            job.done.wait(5)


def _run(job: Job) -> None:
    study, plan = job.study, job.study.plan
    ruleset = games.ruleset(plan.game)
    try:
        rows = Rows(job.rows, ruleset, plan)
        with closing(Processes(min(cores(), MOST_WORKERS, plan.count), polite=True)) as crew:
            conduct(ruleset, study, crew, stop=job.stop.is_set, each=rows.add)
            crew.call_off()
            if job.is_wanted:
                with (
                    closing(Processes(1, polite=True))
                    if study.fault
                    else nullcontext(crew) as press
                ):
                    draw = partial(render, editor=editor_of(job.form.get("quest", ""), ruleset))
                    job.file, job.page = press.submit(draw, study, job.command, job.home).result()
    except BadInput as error:
        job.fault = str(error)
    except Exception as error:
        _logger.exception("A playtest failed")
        job.fault = f"This is a fault in Undercroft ({type(error).__name__}: {error})."
    finally:
        job.done.set()


def keep_replay(folder: Path, plan: Plan, ticket: str) -> str:
    """Play one game of a playtest again, into the saved games. Returns its id."""
    ruleset, store = games.ruleset(plan.game), Store(folder)
    scenario, setup, seed = plans.opening(ruleset, plan, ticket)
    quest = Quest("playtest", ruleset, scenario)
    game = starting.play_out(store, quest, setup, seed)
    with closing(store.open_game(game)) as save:
        save.rename(f"{quest.cover.name[:45]} (playtest {ticket})")
    return game
