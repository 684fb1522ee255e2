"""The data folder on a disk that is full, busy or shared with another server."""

import json
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import httpx
import pytest

from tests.server import quests
from tests.server.folder import id_of, opened, slay_and_leave
from tests.server.players import add_quest, start
from tests.server.test_migration import IDS, USED
from undercroft.core.engine.game import Setup
from undercroft.server.data import database, scenario_library, starting
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import new_party
from undercroft.server.data.store import Store

# No file may grow, as on a full disk. SQLite then cannot make the files that it keeps beside one.
_WITH_NO_ROOM = """
import json, resource, sys
from pathlib import Path
from tests.server.house import House
data, game = Path(sys.argv[1]), sys.argv[2]
resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
house = House(data)
paths = ["/", f"{game}/replay", f"{game}/replay/reel", f"{game}/export", "/backup"]
replies = [house.site.get(path) for path in paths]
replies.append(house.site.post("/games", data={"quest": "heroquest/drowned-bell"}))
player = house.sit(game)
refusal = player.attempt("give", seats=["barbarian"], order={"type": "Concede"})
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
later = player.attempt("give", seats=["barbarian"], order={"type": "Concede"})
statuses = [reply.status_code for reply in replies]
print(json.dumps([statuses, replies[0].text, replies[-1].text, refusal, later]))
house.stop()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
@pytest.mark.parametrize("is_migrated", [False, True])
def test_on_a_full_disk_games_are_listed_replayed_and_exported(tmp_path, is_migrated):
    shutil.copytree(USED / "data", tmp_path, dirs_exist_ok=True)
    if is_migrated:
        Store(tmp_path).games()
    command = [sys.executable, "-B", "-c", _WITH_NO_ROOM, tmp_path, f"/games/{IDS['third']}"]
    statuses, front, refused, refusal, later = json.loads(subprocess.check_output(command))
    assert statuses == [200, 200, 200, 200, 200, 400]
    assert all(f"/games/{IDS[name]}/export" in front for name in ("first", "third", "battle"))
    assert "320 gold" in front and "damaged" not in front and "cannot be opened" not in front
    assert "full" in refused and "full" in refusal and later == ""
    assert len(Store(tmp_path).games()) == 4 and not list(tmp_path.glob("*.tmp*"))


@pytest.mark.parametrize("name", ["parties", "library", "forces"])
def test_an_emptied_file_is_reported_and_left_until_a_new_one_is_asked_for(house, name):
    slay_and_leave(house.data, start(house.site, quests.KEEPER))
    (path := house.data / f"{name}.sqlite").write_bytes(b"")
    assert "is damaged (it is empty)" in house.site.get("/").text
    house.site.post("/games", data={"quest": "heroquest/drowned-bell"})
    assert path.read_bytes() == b""
    assert "damaged" not in house.site.post(f"/files/{name}.sqlite/replace").text
    assert (house.data / f"{name}.damaged-1").exists()


def test_a_sound_file_is_never_set_aside(house):
    add_quest(house.site, quests.KEEPER)
    assert "The Keeper" in house.site.post("/files/library.sqlite/replace").text


def test_a_busy_file_is_waited_for(house):
    quest = add_quest(house.site, quests.KEEPER)
    path = house.data / "library.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.2, other.rollback).start()
        assert "Patient" in house.site.post(f"/{quest}/rename", data={"name": "Patient"}).text


@pytest.mark.parametrize("code", ["PROTOCOL", "IOERR_SHMMAP", "IOERR_LOCK", "BUSY", "PERM"])
def test_a_fault_of_the_disk_is_not_called_damage(house, monkeypatch, code):
    game = start(house.site, quests.KEEPER)

    def fail(*_):
        error = sqlite3.OperationalError("refused")
        error.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{code}")
        raise error

    monkeypatch.setattr(database, "_connect", fail)
    front = house.site.get("/").text
    assert "A saved game cannot be opened" in front
    assert not any(words in front for words in ("damaged", f"{game}/remove", "/replace"))
    assert ("network" in front) == (code not in ("BUSY", "PERM"))


def test_every_commit_is_flushed_past_the_drives_cache(tmp_path):
    with Store(tmp_path).library.open(write=True) as sql:
        settings = [sql.execute(f"PRAGMA {p}").fetchone()[0] for p in ("fullfsync", "synchronous")]
    assert settings == [1, 2]


def test_a_game_that_fails_while_it_is_made_leaves_nothing(house, monkeypatch):
    store, quest = Store(house.data), scenario_library.built_in()[0]
    setup = Setup({chair.seat: "standard" for chair in quest.ruleset.chairs})
    with monkeypatch.context() as patch:
        patch.setattr("undercroft.server.data.save._splice", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            starting.start(store, quest, setup, 1, Origin(party=new_party("heroquest", "Owls")))
    (house.data / "unfinished.tmp").write_bytes(b"as a kill leaves it")
    house.restart()
    assert not [*house.data.glob("games/*"), *house.data.glob("*.tmp*"), *Parties(store).outings()]


def test_the_label_is_true_though_no_table_saw_the_end(house):
    game = start(house.site, quests.KEEPER)
    for deed, is_over in ((None, True), ("undo", False), ("redo", True)):
        if deed:
            with opened(house.data, game) as match:
                getattr(match, deed)()
        else:
            slay_and_leave(house.data, game)
        assert Store(house.data).games()[id_of(game)].over is is_over


def test_a_second_server_gives_the_firsts_address_and_a_killed_one_holds_nothing(tmp_path):
    def run(*words):
        return [sys.executable, "-m", "undercroft", *words, "--data", tmp_path]

    serve = run("serve", "--port", "0", "--no-browser")
    for is_second_life in (False, True):
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as first:
            try:
                address = first.stdout.readline().split()[3]
                if is_second_life:
                    assert "Ashen Watch</h3>" in httpx.get(address, trust_env=False).text
                else:
                    second = subprocess.check_output(serve, text=True, timeout=60)
                    assert address in second and "running already" in second
                    subprocess.check_call(run("import", "warcry/ashen-watch"))
            finally:
                first.kill()
