import json
import multiprocessing
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from tests.lab.plans import cellar, findings, studied
from undercroft.core.files.problems import BadInput
from undercroft.lab import cluster
from undercroft.lab.cluster import Cluster
from undercroft.lab.processes import Processes

GAMES = 12


@pytest.fixture(scope="module")
def alone():
    return findings(studied(cellar(GAMES)))


def test_two_workers_find_what_one_does_and_when_stopped_hold_the_first_games(alone):
    numbers, before = [], set(multiprocessing.active_children())
    with closing(Processes(2)) as crew:
        assert findings(studied(cellar(GAMES), crew)) == alone
        more = {"stop": lambda: len(numbers) > 2, "each": lambda run: numbers.append(run.number)}
        study = studied(cellar(1_000_000), crew, **more)
    assert numbers == list(range(1, study.runs + 1)) and 2 < study.runs < 100
    assert set(multiprocessing.active_children()) <= before


def until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_cluster_finds_the_same_though_a_worker_is_killed(alone, tmp_path, monkeypatch):
    with ExitStack() as running:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        card = tmp_path / "scheduler.json"
        dask("scheduler", "--port=0", f"--scheduler-file={card}")
        until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        flags = address, "--nthreads=1", "--no-nanny", f"--local-directory={tmp_path}"
        first = dask("worker", *flags)
        monkeypatch.setattr(cluster, "PATIENCE", 180)

        def each(run):
            if run.number == 2:  # it holds later games, played and not, and nobody else has any
                first.kill()
                dask("worker", *flags)

        with closing(Cluster(address)) as crew:
            assert findings(studied(cellar(GAMES), crew, each=each)) == alone
        assert first.poll() is not None


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"no scheduler answers at '{address}'"):
            Cluster(address)
    with pytest.raises(BadInput, match="expected tcp://HOST:PORT"):
        Cluster("127.0.0.1:port")
