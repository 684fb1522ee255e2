"""The editor says "Saved" only when it is so, and loses nothing when it is not."""

import pytest
from playwright.sync_api import expect

from tests.browser.drawing import Easel
from undercroft.server.data.folder import FULL, FileFault
from undercroft.server.data.store import Store

pytestmark = pytest.mark.browser


def begun(screen, by_touch=False):
    easel = Easel(screen, by_touch)
    easel.begin("New quest")
    expect(screen.page.locator("#saved")).to_have_text("No changes")
    easel.tap((2, 2))
    expect(screen.page.locator("#saved")).to_have_text("Saved")
    screen.page.on("dialog", lambda dialog: dialog.accept())
    return easel, screen.page, screen.page.locator("#saved")


def test_a_refused_edit_is_not_called_saved_and_a_boss_keeps_his_goal(desktop):
    desktop.expects("400 (Bad Request)")
    easel, page, saved = begun(desktop)
    easel.place("Door", (13, 9.5))
    expect(saved).to_have_text("Edit refused")
    easel.place("Slay a boss", (4.5, 3.5))
    easel.field("Body").fill("100")
    easel.field("Name").fill("")
    expect(page.locator("#panel .refusal")).to_have_count(2)
    expect(saved).to_have_text("Not saved")
    easel.field("Name").fill("Grask")
    expect(page.locator("#panel .refusal")).to_contain_text(["100 is too large"])
    expect(easel.field("Body")).to_have_value("100")
    easel.field("Body").fill("10")
    expect(saved).to_have_text("Saved")
    assert (easel.scenario.goals[0].target, easel.scenario.monsters[0].body) == ("Grask", 10)


def test_a_tab_follows_another_and_restores_what_that_deleted(phone):
    phone.expects("409 (Conflict)")
    phone.expects("404 (Not Found)")
    easel, page, saved = begun(phone, by_touch=True)
    home = f"/library/{page.url.rpartition('/')[2]}"
    phone.house.site.post(f"{home}/rename", data={"name": "Elsewhere"})
    expect(page.locator("#title")).to_have_text("Elsewhere")
    phone.house.site.post(f"{home}/remove")
    expect(saved).to_have_text("Deleted")
    easel.place("Door", (1.5, 4))
    easel.press("Restore it")
    expect(saved).to_have_text("Saved")
    assert (easel.scenario.name, len(easel.scenario.doors)) == ("Elsewhere", 1)


def test_what_could_not_be_saved_outlasts_the_tab(desktop, monkeypatch):
    def full(*_):
        raise FileFault("library.sqlite", FULL)

    for words in ("507", "409", "ERR_CONNECTION"):
        desktop.expects(words)
    easel, page, saved = begun(desktop)
    address = page.url
    with monkeypatch.context() as disk:
        disk.setattr(Store, "swap_quest", full)
        easel.place("Orc", (3.5, 3.5))
        expect(page.locator("#obstacle")).to_contain_text("The disk is full")
        desktop.house.halt()
        page.mouse.click(*desktop.spot(4.5, 3.5))
        expect(page.locator("#obstacle")).to_contain_text("does not answer")
        expect(saved).to_have_text("Not saved")
        page.goto("about:blank")
    desktop.house.start()
    desktop.house.site.post(f"/library/{address.rpartition('/')[2]}/rename", data={"name": "B"})
    page.goto(address)
    easel.press("Keep mine as a copy")
    expect(saved).to_have_text("Saved")
    assert [monster.at for monster in easel.scenario.monsters] == [(3, 3), (4, 3)]
    page.goto(address)
    expect(saved).to_have_text("Saved")
    expect(page.locator("#title")).to_have_text("B")
