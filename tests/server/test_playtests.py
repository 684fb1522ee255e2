from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.lab.plans import QUEST
from tests.server.house import House
from tests.server.test_editor import Tab
from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.lab.plan import game_seed
from undercroft.lab.report import since
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store
from undercroft.server.playtests import jobs, settings


@pytest.fixture
def quest(house):
    return house.site.post("/library", content=QUEST).json()["quest"]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"games": "0"}, "Games: it must be a whole number from 1"),
        ({"games": "5001", "mode": "compare", "b.heroes": "elf"}, "Games: at most 5,000"),
        ({"mode": "compare"}, "Version B: the two versions are the same"),
        (
            {"mode": "compare", "b.quest": "warcry/slag-yard"},
            "Version B: Quest: what you chose is gone",
        ),
        ({"mode": "compare", "b.quest": __file__}, "Version B: Quest: what you chose is gone"),
        ({"bot.master": "person"}, "Bot for the master: what you chose is no longer"),
    ],
)
def test_a_wrong_form_comes_back_with_the_cause(house, quest, form, message):
    reply = house.site.post("/playtest", data={"quest": quest, **form})
    assert reply.status_code == 400 and message in reply.text
    assert not house.app.state.playtests.all()


def test_the_form_asks_for_what_the_flags_would(tmp_path):
    store = Store(tmp_path)
    form = {"mode": "compare", "bot.blue": "easy", "option.before_2025": "on"}
    form |= {"b.field.red": "drowned-choir", "b.option.before_2025": "on", "b.bot.red": ""}
    wish = settings.wish(scenario_library.find(store, "warcry/slag-yard"), store, form)
    assert " ".join(wish.flags()) == (
        "warcry/slag-yard --bot blue=easy --option before_2025"
        " --versus warband=red=drowned-choir --versus no-option=before_2025"
    )


def test_one_runs_at_a_time_and_stopping_it_keeps_a_report(house, quest, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WORKERS", 1)
    home = house.site.post("/playtest", data={"quest": quest, "games": "10000"}).url.path
    assert house.site.post("/playtest", data={"quest": quest}).url.path == home
    other = house.site.post("/playtest", data={"quest": quest, "games": "5"})
    assert "Another is running" in other.text
    assert house.site.get(f"{home}/games.csv").status_code == 404
    while not house.site.get(f"{home}/progress").json()["played"]:
        assert not house.app.state.playtests.all()[0].done.wait(0.05)
    house.site.post(f"{home}/stop")
    assert house.app.state.playtests.all()[0].done.wait(120)
    assert quest.replace("library", "/editor") in house.site.get(home).text
    assert "/editor" not in house.site.get(f"{home}/report.html").text
    played = house.site.get(f"{home}/progress").json()["played"]
    assert f"Stopped after {played:,} of 10,000" in house.site.get(home).text
    assert len(house.site.get(f"{home}/games.csv").text.splitlines()) == played + 1
    assert f"undercroft playtest {quest} --replay" in house.site.get(f"{home}/report.html").text
    assert house.site.post(f"{home}/replay", data={"seed": "1"}).status_code == 404


def test_a_playtest_after_an_edit_keeps_its_settings_and_says_what_changed(house, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WORKERS", 1)
    tab = Tab(house.site)
    tab.use("pieces:stairs", (2, 2))
    tab.use("slay-a-boss", (4.5, 3.5))
    tab.send("set", path="monsters.0.attack", value="0")

    def report(**form):
        home = house.site.post("/playtest", data={"quest": tab.ref, **form}).url.path
        assert house.app.state.playtests.all()[0].done.wait(120)
        return house.site.get(home).text

    assert "Since the last" not in report(games="8", heroes="barbarian")
    for key in ("attack", "defend", "body"):
        tab.send("set", path=f"monsters.0.{key}", value="20")
    tab.use("pieces:chest", (20.5, 2.5))
    second = report()
    for words in (
        "Harder than last time: the heroes won 0%, down from 100%.",
        "Changed: The Castellan at [4, 3] (Attack 20, Defend 20 and Body 20)",
        "Added: Chest at [20, 2]",
        "the same 8 seeds",
    ):
        assert words in second


def test_a_change_that_may_be_luck_is_not_called_one():
    def headline(**last):
        same = {"won": 1, "rounds": 9, "deaths": 0, "damage": 4, "gold": 0}
        pairs = [(same, same | {"damage": last.get("always", 4)})] * 19 + [(same, same | last)]
        return since.compared(games.ruleset("heroquest"), "heroes", pairs).headline

    assert headline(won=0, deaths=4).startswith("No clear change")
    assert headline(always=6).startswith("Bloodier")
    assert headline(always=2).startswith("Gentler")


def test_only_the_host_may_playtest(tmp_path):
    house = House(tmp_path, host="0.0.0.0")
    try:
        form = {"quest": "heroquest/drowned-bell"}
        assert house.stranger().site.post("/playtest", data=form).status_code == 403
    finally:
        house.stop()


def test_a_refused_form_keeps_what_was_typed_though_its_quest_has_an_error(house):
    tab = Tab(house.site)
    tab.use("pieces:chest", (20.5, 2.5))
    form = {
        "quest": tab.ref,
        "games": "37",
        "seed": "5",
        "heroes": "elf",
        "option.one_damage": "on",
    }
    reply = house.site.post("/playtest", data=form)
    assert reply.status_code == 400 and "cannot be played yet" in reply.text
    for kept in ('value="37"', 'value="5"', '"elf" selected', '"option.one_damage" checked'):
        assert kept in reply.text


def test_a_setting_that_the_game_turns_down_goes_by_its_label():
    party = settings.Question("party", "With the gold and gear of", {}, "", "")
    said = settings.explained(BadInput("party", "it is gone"), [party])
    assert said == "With the gold and gear of: it is gone."


def finish(house):
    assert all(job.done.wait(120) for job in house.app.state.playtests.all())


def test_a_form_sent_twice_at_once_or_again_later_starts_one_run(house, quest, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WORKERS", 1)
    form = {"quest": quest, "games": "2", "mode": "compare", "b.heroes": "elf"}

    def send(sent):
        return house.site.post("/playtest", data=sent).url.path

    with ThreadPoolExecutor() as at_once:
        (home,) = set(at_once.map(send, [form] * 4))
    finish(house)
    assert send(form | {"seed": "1"}) != home
    assert send(form) == home
    assert len(house.app.state.playtests.all()) == 2
    finish(house)


def test_a_game_that_is_watched_again_is_stored_once(house, quest, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WORKERS", 1)

    def watched():
        home = house.site.post("/playtest", data={"quest": quest, "games": "1"}).url.path
        finish(house)
        seed = {"seed": game_seed(0, 1)}
        with ThreadPoolExecutor() as at_once:
            replies = at_once.map(lambda _: house.site.post(f"{home}/replay", data=seed), "ab")
            return {reply.raise_for_status().url.path for reply in replies}

    (first,) = watched()
    house.restart()
    Store(house.data).remove_game(first.split("/")[2])
    assert watched() == {first}
    assert len(list((house.data / "games").glob("*.sqlite"))) == 1
