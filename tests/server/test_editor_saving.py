"""What the editor stores, and what it says when it cannot."""

import pytest

from tests.server.editing import HEAD, STAIRS, Tab
from undercroft.server.data.folder import FULL, FileFault
from undercroft.server.data.store import Store

FORMS = [{"game": "heroquest"}, {"game": "warcry"}, {"quest": "warcry/cinder-cross"}]


def texts(house):
    return [quest.text for quest in Store(house.data).quests()]


def titled(house, title="Mine"):
    tab = Tab(house.site)
    tab.send("set", path="name", value=title)
    return tab


@pytest.mark.parametrize("form", FORMS)
def test_nothing_is_stored_until_something_is_changed(house, form):
    tab = Tab(house.site, **form)
    tab.ask()
    tab.send("set", path="name", value=tab.view["name"])
    assert tab.send("set", path="game", value="chess").status_code == 400
    assert (texts(house), tab.view["revision"]) == ([], "")
    house.restart()
    assert tab.send("set", path="story", value="Damp.").is_success
    assert texts(house) == [tab.view["text"]] and "Damp." in tab.view["text"]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_sent_again_leads_to_the_same_quest_unless_that_was_deleted(house, form):
    first, second = (Tab(house.site, once="a", **form) for _ in range(2))
    first.send("set", path="story", value="Damp.")
    assert second.ask().json()["obstacle"] == "overtaken"
    again = Tab(house.site, once="a", **form)
    again.send("set", path="name", value="Mine")
    assert texts(house) == [again.view["text"]] and "Damp." in again.view["text"]
    others = [Tab(house.site, once="a", **each).path for each in FORMS if each != form]
    assert first.path not in [*others, Tab(house.site, once="b", **form).path]
    house.site.post(f"/{first.ref}/remove")
    assert Tab(house.site, once="a", **form).send("set", path="name", value="New").is_success


def test_an_unchanged_copy_is_stored_to_be_played(house):
    tab = Tab(house.site, quest="warcry/cinder-cross")
    tab.ask(save="unchanged")
    assert texts(house) == [tab.view["text"]]


def test_an_edit_sent_again_after_a_lost_reply_counts_once(house):
    tab = Tab(house.site)
    for count in (1, 2):
        before = tab.view
        tab.send("add", path="notes")
        tab.view = before
        assert tab.send("add", path="notes").is_success
        assert [text.count("text =") for text in texts(house)] == [count]


def test_a_second_tab_overwrites_nothing_and_keeps_its_own_as_a_copy(house):
    first = titled(house)
    second = Tab(house.site, first.path)
    first.send("set", path="story", value="One")
    assert second.send("set", path="story", value="Two").status_code == 409
    second.send("set", path="ending", value="Three")
    assert (second.view["obstacle"], second.view["ahead"]) == ("overtaken", True)
    assert texts(house) == [first.view["text"]]
    (moved,) = {second.ask(save="apart").json()["moved"] for _ in range(2)}
    copy = Tab(house.site, moved).view["text"]
    assert copy == second.view["text"].replace("Mine", "Mine (copy)") and "Two" in copy
    assert texts(house) == [copy, first.view["text"]]


@pytest.mark.parametrize("is_purged", [False, True])
def test_a_deleted_quest_is_restored_with_what_was_drawn_since(house, is_purged):
    tab = titled(house)
    house.site.post(f"/{tab.ref}/remove")
    if is_purged:
        Store(house.data).library.purge(tab.ref.partition("/")[2])
    assert house.site.get(f"{tab.path}/revision").json() == ""
    tab.use("monsters:orc", (6.5, 2.5))
    assert (tab.view["obstacle"], texts(house)) == ("deleted", [])
    assert tab.ask(save="deleted").is_success
    assert texts(house) == [tab.view["text"]] and 'kind = "orc"' in tab.view["text"]


@pytest.mark.parametrize("is_new", [False, True])
def test_what_was_drawn_on_a_full_disk_is_saved_when_there_is_room(house, monkeypatch, is_new):
    def full(*_):
        raise FileFault("library.sqlite", FULL)

    tab = Tab(house.site) if is_new else titled(house)
    with monkeypatch.context() as disk:
        disk.setattr(Store, "swap_quest", full)
        disk.setattr(Store, "begin_quest", full)
        tab.use("monsters:orc", (6.5, 2.5))
        assert tab.use("monsters:orc", (7.5, 2.5)).status_code == 507
    assert "The disk is full" in tab.view["cause"] and tab.view["ahead"]
    assert tab.ask().is_success
    assert [text.count('kind = "orc"') for text in texts(house)] == [2]


def test_a_run_of_typing_is_one_renaming(house):
    steps = '[{ set = "bell" }, { set = "gong" }, { if = [{ flag = "gong" }], gold = 1 }]'
    before = HEAD + STAIRS + f'triggers = [{{ when = "start", then = {steps} }}]'
    tab = Tab(house.site)
    tab.send("restore", text=before)
    for value in ("b", "bell", "bell-2"):
        tab.ask(before, edit={"do": "set", "path": "triggers.0.effects.1.flag", "value": value})
    assert 'flag = "bell-2"' in tab.view["text"]


def test_a_number_that_is_needed_cannot_be_cleared(house):
    tab = Tab(house.site, game="warcry")
    tab.use("walls", (7, 1), (7, 9))
    assert "left empty" in tab.send("set", path="terrain.walls.0.1", value="").json()["refusal"]


def test_a_quest_with_no_title_still_has_a_heading(house):
    assert titled(house, " ").view["name"] == "Untitled"
    assert "<h3>Untitled</h3>" in house.site.get("/").text
