"""A party in a campaign that branches: at the ending, on the front page, and in the lab."""

import io
import re

import pytest

from tests.packing import head
from tests.server.folder import opened
from tests.server.house import House
from tests.server.players import ALONE, begin
from tests.server.test_packs import add
from undercroft.core.files.problems import BadInput
from undercroft.core.match.corrections import EndGame
from undercroft.lab import plan, requests, rows, verdict
from undercroft.lab.setups import Version
from undercroft.lab.totals import Study
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.playtests.sources import Stored

pytestmark = pytest.mark.rule("HQ-X-25")

QUEST = """
version = 2
game = "heroquest"
goals = [{ kind = "explore" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }]
shop.armory = false
remembers = ["steps"]
triggers = [{ when = "start", effects = [{ do = "count", flag = "steps" }] }]
"""
WAYS = {
    "fork": """branches = [
        { quest = "left", text = "Downhill." },
        { quest = "right" },
        { quest = "secret", if = [{ flag = "steps", above = 5 }] },
        { quest = "jail", after = "defeat", text = "They take you alive." },
    ]""",
    "left": 'next = "end"',
    "right": 'next = "end"',
    "secret": 'next = "end"',
    "jail": 'next = "end"',
    "end": "",
}
FILES = {f"scenarios/{id_}.toml": f'name = "{id_}"{QUEST}{more}' for id_, more in WAYS.items()}


def ref(name):
    return f"heroquest/fen:{name}"


def end(house, game, winner="heroes"):
    with opened(house.data, game) as match:
        match.correct(EndGame(winner))
        flags = match.state.hidden.flags
    return house.sit(game).update["ending"], flags


def go_on(house, game, name):
    return begin(house.site, {"after": game.rpartition("/")[2], "quest": ref(name)})


def offered(house):
    return re.findall(r">Continue: ([^<]+)<", house.site.get("/").text)


@pytest.fixture
def first(house):
    add(house, {"pack.toml": head(game="heroquest"), **FILES})
    return begin(house.site, {"quest": ref("fork"), **ALONE})


def test_the_players_choose_a_way_and_the_flags_go_with_them(house, first):
    ending, _ = end(house, first)
    fork = [(each["ref"], each["text"]) for each in ending["fork"]]
    assert (ending["next"], fork) == (None, [(ref("left"), "Downhill."), (ref("right"), "")])
    assert offered(house) == ["left", "right"]
    ending, flags = end(house, second := go_on(house, first, "right"))
    assert (ending["next"]["ref"], flags, offered(house)) == (ref("end"), {"steps": 2}, ["end"])
    assert end(house, go_on(house, second, "end"))[1] == {"steps": 3}
    assert offered(house) == ["The Ferryman&#39;s Cellar"]  # and no road that was not taken


def test_a_defeat_may_lead_on_and_another_does_not(house, first):
    ending, _ = end(house, first, "master")
    assert ending["next"] == {"ref": ref("jail"), "name": "jail", "text": "They take you alive."}
    assert offered(house) == ["jail"]
    ending, _ = end(house, jail := go_on(house, first, "jail"), "master")
    assert (ending["next"], offered(house)) == (None, ["jail"])
    assert end(house, go_on(house, jail, "jail"))[1] == {"steps": 2}


def test_a_side_trip_leaves_the_fork_open(house, first):
    end(house, first)
    trip = {"after": first.rpartition("/")[2], "quest": "heroquest/drowned-bell"}
    end(house, begin(house.site, trip))
    assert offered(house) == ["Under the Salt Works"]
    trip = {
        "party": next(iter(Parties(Store(house.data)).all())),
        "quest": "heroquest/twelfth-tide",
    }
    end(house, begin(house.site, trip))
    assert offered(house) == ["left", "right"]


def test_an_export_brings_the_flags_and_the_fork_to_another_machine(house, first, tmp_path):
    end(house, first)
    end(house, second := go_on(house, first, "left"))
    other = House(tmp_path / "other")
    try:
        other.site.post("/library", content=house.site.get(f"{second}/export").content)
        other.site.get("/")
        (party,) = Parties(Store(other.data)).all().values()
        assert party.setup.flags == {"steps": 2}
        assert [each.quest for each in party.deeds[0].ways] == ["left", "right"]
    finally:
        other.stop()


def test_a_playtest_follows_the_branches_and_can_replay_any_game(house, first):
    wish = requests.Wish(Version(ref("fork"), heroes="1"), campaign=True)
    ruleset, stages = requests.stages(wish, Stored(Store(house.data)))
    assert [each.scenario.name for each in stages] == list(WAYS)
    played = plan.Plan(game="heroquest", stages=stages, kind="campaign", count=8, seed=1)
    study, csv = Study(ruleset, played), io.StringIO()
    table = rows.Rows(csv, ruleset, played)
    for number in range(8):
        study.add(run := plan.play_run(ruleset, played, number))
        table.add(run)
    fork, left, right, secret, jail, last = (each.games for each in study.stages)
    assert (fork, left + right, secret, jail, last) == (8, 8, 0, 0, 8) and left and right
    assert len(csv.getvalue().splitlines()) == 1 + 3 * 8
    assert "won every quest in 100% of 8 campaigns" in verdict.headline(ruleset, study)
    assert plan.opening(ruleset, played, f"{run.seed}/6")[1].flags == {"steps": 2}
    with pytest.raises(BadInput, match="went another way"):
        plan.opening(ruleset, played, f"{run.seed}/4")
