"""The playtests that a server runs. Their work is done in other processes, at a low priority."""

import io
import logging
import secrets
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from undercroft import games
from undercroft.core.engine.processes import cores
from undercroft.core.files.problems import BadInput
from undercroft.lab.plan import Plan, Played, Run
from undercroft.lab.playtest import conduct
from undercroft.lab.processes import Processes, WorkerDied
from undercroft.lab.report import render, since
from undercroft.lab.report.since import Score, Since
from undercroft.lab.rows import Rows
from undercroft.lab.totals import Study
from undercroft.server.data.scenario_library import editor_of
from undercroft.server.data.store import Missing
from undercroft.server.playtests import changes

MOST_GAMES = 10_000  # in one playtest, over all its versions or quests
MOST_KEPT = 8
MOST_WORKERS = 8
KILLED = "the process that worked on it was killed each time, perhaps for lack of memory"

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
    fault: BadInput | None = None  # why there is none
    scores: dict[int, Score] = field(default_factory=dict)  # by seed, of its first stage
    began: float = field(default_factory=time.time)

    @property
    def home(self) -> str:
        return f"/playtests/{self.id}"

    @property
    def quest(self) -> str:
        return self.form.get("quest", "")

    @property
    def is_given_up(self) -> bool:
        """Asked for again, it would be played again."""
        is_ending = self.stop.is_set() or self.done.is_set()
        return bool(self.fault) or (is_ending and self.study.is_cut_short)

    def is_revision_of(self, earlier: "Job") -> bool:
        """Whether only an edit of the quest sets their games apart."""
        new, old = self.study.plan, earlier.study.plan
        return (
            (self.quest, new.kind, new.seed) == (earlier.quest, old.kind, old.seed)
            and new.kind == "single"
            and new.stages[0].setup == old.stages[0].setup
            and new.stages[0].scenario != old.stages[0].scenario
        )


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

    def last_of(self, quest: str) -> Job | None:
        """The newest playtest of that quest by itself."""
        own = (job for job in self.all() if job.quest == quest)
        return next((job for job in own if job.study.plan.kind == "single"), None)

    def start(self, plan: Plan, form: dict[str, str], command: str) -> Job:
        """Or the one that plays these very games already."""
        if plan.count * len(plan.stages) > MOST_GAMES:
            most = f"{MOST_GAMES // len(plan.stages):,}"
            raise BadInput("games", f"at most {most} can be played here; the command plays more")
        job = Job(secrets.token_hex(8), Study(games.ruleset(plan.game), plan), form, command)
        with self._lock:
            if same := self._same_as(job):
                self._jobs[same.id] = self._jobs.pop(same.id)  # its settings are now the last
                return same
            if not all(each.done.is_set() for each in self._jobs.values()):
                raise BadInput("", "another is running; wait for it, or stop it")
            played = (each for each in reversed(self._jobs.values()) if each.scores)
            earlier = next(filter(job.is_revision_of, played), None)
            self._jobs[job.id] = job
            if len(self._jobs) > MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
        threading.Thread(target=_run, args=[job, earlier], daemon=True).start()
        return job

    def _same_as(self, job: Job) -> Job | None:
        for each in reversed(self._jobs.values()):
            if (each.quest, each.study.plan) == (job.quest, job.study.plan):
                return None if each.is_given_up else each
            if job.is_revision_of(each):  # an edit was undone, and the report must say so
                break
        return None

    def close(self) -> None:
        for job in self.all():
            job.is_wanted = False
            job.stop.set()
            job.done.wait(5)


def _run(job: Job, earlier: Job | None) -> None:
    study, plan = job.study, job.study.plan
    ruleset = games.ruleset(plan.game)
    try:
        rows = Rows(job.rows, ruleset, plan)

        def note(run: Run) -> None:
            rows.add(run)
            if isinstance(played := run.games[0], Played):
                job.scores[run.seed] = since.score(played, study.side)

        with closing(Processes(min(cores(), MOST_WORKERS, plan.count), polite=True)) as crew:
            conduct(ruleset, study, crew, stop=job.stop.is_set, each=note)
            crew.call_off()
            if job.is_wanted:
                _write_report(job, earlier, crew)
    except BadInput as error:
        job.fault = error
    except WorkerDied:
        job.fault = BadInput("its report", KILLED)
    except Exception as error:
        _logger.exception("A playtest failed")
        job.fault = BadInput("", f"this is a fault in Undercroft ({type(error).__name__}: {error})")
    finally:
        job.done.set()


def _write_report(job: Job, earlier: Job | None, workers: Processes) -> None:
    draw = partial(
        render,
        editor=editor_of(job.quest, games.ruleset(job.study.plan.game)),
        sheet=f"/export/sheet?quest={job.quest}",
        since=_since(job, earlier) if earlier else None,
    )
    job.file, job.page = workers.run(draw, job.study, job.command, job.home)


def _since(job: Job, earlier: Job) -> Since | None:
    ruleset = games.ruleset(job.study.plan.game)
    pairs = [(old, job.scores[seed]) for seed, old in earlier.scores.items() if seed in job.scores]
    edits = changes.between(ruleset, *(j.study.plan.stages[0].scenario for j in (earlier, job)))
    return since.compared(ruleset, job.study.side, pairs, edits, earlier.home) if pairs else None
