"""Terrain, stiff doors and furniture, as people meet them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_miniatures import with_miniatures
from tests.server import quests

pytestmark = pytest.mark.browser

SHORE = (
    quests.quest("""
packs = ["ebb"]
goals = [{ kind = "reach", at = [8, 3] }]
pieces = [{ kind = "ebb:salt-pillar", at = [4, 1] }]
terrain = [{ kind = "ebb:glaze", at = [[2, 2], [2, 3]] }]
""")
    .replace("version = 1", "version = 2")
    .replace("b = [5, 2] }", 'b = [5, 2], kind = "ebb:swollen" }')
)


def test_a_slide_is_previewed_and_a_real_table_is_told_of_it(desktop):
    errand, page = with_miniatures(desktop, SHORE), desktop.page
    expect(errand).to_contain_text("Salt glaze: 1 east by 2 south")
    desktop.button("Done").click()
    desktop.rest()
    expect(errand).to_be_hidden()
    was = None
    while was != (was := desktop.spot(2.5, 2.5)):  # the board moves into the errand's place
        page.wait_for_timeout(200)
    page.mouse.move(*was)
    expect(page.locator("#card")).to_contain_text("Slides on 1 square.")


def test_a_pillar_is_broken_with_real_dice(desktop):
    desktop.open(SHORE)
    page, asking = desktop.page, desktop.page.locator("#asking")
    desktop.menu("Real dice")
    page.get_by_label("Barbarian: Combat dice").check()
    page.keyboard.press("Escape")
    desktop.click(4.5, 1.5)
    desktop.play(page.keyboard.type, "11")
    expect(asking).to_contain_text("The Barbarian attacks the salt pillar: roll 3 combat dice")
    desktop.play(page.keyboard.type, "111")
    expect(page.locator("#log")).to_contain_text("The Barbarian breaks the salt pillar.")
