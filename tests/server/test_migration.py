"""A data folder that the first release's server left: a campaign, a guest and a battle."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.folder import opened, slay_and_leave
from tests.server.house import House
from tests.server.players import begin
from undercroft.server.data.guests import GuestList
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

USED = Path(__file__).parent.parent / "fixtures" / "used-1"
IDS = json.loads((USED / "ids.json").read_text())


@pytest.fixture
def old(tmp_path):
    shutil.copytree(USED / "data", tmp_path, dirs_exist_ok=True)
    with closing(House(tmp_path)) as house:
        yield house


def rows(path, table):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as sql:
        return sql.execute(f"SELECT * FROM {table}").fetchall()


def test_every_record_is_as_it_was(old):
    assert "cannot be opened" not in old.site.get("/").text
    old.halt()
    tables = {"library": "quests", "forces": "forces", "parties": "parties", "guests": "seatings"}
    for path in (USED / "data").rglob("*.sqlite"):
        table = tables.get(path.stem, "records")
        before, after = rows(path, table), rows(old.data / path.relative_to(USED / "data"), table)
        assert before and [row[: len(before[0])] for row in after] == before


def test_a_label_that_was_left_wrong_is_mended(old):
    labels = Store(old.data).games()
    over = {name: labels[IDS[name]].over for name in ("first", "second", "third", "battle")}
    assert over == {"first": True, "second": True, "third": False, "battle": True}


def test_a_party_has_its_past_and_goes_on_with_its_guest(old):
    parties = Parties(Store(old.data))
    assert [state.members[0].gold for state in parties.states(IDS["party"])] == [320, 300]
    onward = begin(old.site, {"after": IDS["second"], "quest": IDS["quests"][2]})
    assert onward == f"/games/{IDS['third']}"
    assert [g.name for g in GuestList(old.data).seating(IDS["third"]).guests.values()] == ["Anna"]
    slay_and_leave(old.data, onward)
    assert "321 gold" in old.site.get("/").text


def test_an_old_battle_knows_its_warband_after_that_is_edited(old):
    old.site.post(f"/forces/{IDS['warband']}/rename", data={"name": "Snuffed"})
    assert [kept.id for kept in Warbands(old.data).kept()] == [IDS["warband"]]
    with opened(old.data, begin(old.site, {"after": IDS["battle"]})) as match:
        assert match.state.content.factions["red"].name == "Snuffed"


def test_an_old_game_is_stored_anew_only_by_a_move(old):
    def stored():
        with closing(Store(old.data).open_game(IDS["third"])) as save:
            return json.loads(save.head())["version"], save.label.played

    game, (_, played) = f"/games/{IDS['third']}", stored()
    for page in ("/", game, f"{game}/replay/reel", "/backup"):
        old.site.get(page).raise_for_status()
    file = old.site.get(f"{game}/export").content
    assert old.site.post("/library", content=file).json()["was_listed"]
    assert stored() == (1, played)
    slay_and_leave(old.data, game)
    assert stored()[0] == 2 and stored()[1] > played
