import pytest
from playwright.sync_api import expect

from tests.browser.drawing import Easel
from tests.browser.test_advanced import carry_on

pytestmark = [pytest.mark.browser, pytest.mark.rule("AHQ-X-1")]


def test_a_level_is_drawn_with_a_lever_and_a_goal_and_is_won(desktop):
    easel, page = Easel(desktop), desktop.page
    easel.begin("New quest Advanced")
    easel.press("New level", "#palette")
    easel.press("Room", "#palette")
    easel.drag((8.5, 8.5), (10, 10), (12.5, 11.5))
    easel.drag((8.5, 5.5), (10, 6), (12.5, 7.5))
    easel.field("Name").fill("the <b>vault")
    easel.rest()
    easel.place("Opening", (10.5, 11.9))
    easel.place("Sealed door", (10.5, 8.1))
    easel.place("Lever", (8.5, 8.5))
    expect(page.locator("#problem-list")).to_contain_text("Draw a chest")
    easel.place("Trigger", (8.5, 8.5))
    easel.choose("Then: add a step", "Open a sealed or secret door")
    easel.tap((10.5, 8.5))
    easel.keys("Escape")
    easel.press("Scenario", "#panel")
    easel.press("+ Add a goal")
    easel.choose("The party must", "Reach a room")
    easel.choose("Room", "the <b>vault")
    expect(page.locator("#verdict")).not_to_contain_text("error")

    page.locator("#play button").click()
    page.locator("body.table").wait_for()
    desktop.rest()
    expect(page.locator("body")).to_contain_text("Reach the <b>vault.")
    carry_on(desktop, lambda: desktop.is_over)
    expect(page.locator("#log")).to_contain_text("A door appears in the wall.")
    expect(page.locator("body")).to_contain_text("The quest is won")
