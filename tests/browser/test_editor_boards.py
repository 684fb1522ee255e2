import pytest
from playwright.sync_api import expect

from tests.browser.drawing import Easel

pytestmark = pytest.mark.browser


def test_a_board_is_drawn_and_played_on(desktop):
    easel, page = Easel(desktop), desktop.page
    easel.begin("New quest")
    easel.press("Blank board", "#palette")
    expect(page.locator("#prompt")).to_contain_text("Room:")
    easel.drag((1.5, 1.5), (3, 3), (4.5, 4.5))
    easel.drag((8.5, 1.5), (9, 2), (10.5, 3.5))
    easel.keys("Escape")
    easel.drag((11, 4), (11.5, 4.5), (12, 5))  # by its corner
    easel.press("Corridor", "#palette")
    easel.drag((4.5, 2.5), (6, 2.5), (8.5, 2.5))
    easel.place("Stairs", (4, 3.9))
    easel.place("Door", (5, 2.5), (8, 2.5))
    easel.place("Reach a place", (10.5, 3.5))
    assert [room.size for room in easel.scenario.rooms] == [(5, 1), (4, 4), (4, 4)]

    page.locator("#play button").click()
    page.locator("body.table").wait_for()
    desktop.rest()
    expect(page.locator("#board .floor")).to_have_count(1)
    desktop.click(5, 2.5)
    expect(page.locator("#board .floor")).to_have_count(2)
