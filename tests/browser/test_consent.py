"""Questions that one screen puts to another, and mending a roll."""

import pytest
from playwright.sync_api import expect

from tests.server import quests

pytestmark = pytest.mark.browser

_ORC = quests.quest('monsters = [{ kind = "orc", at = [1, 1], body = 9 }]')


def test_a_game_master_comes_back_once_the_host_lets_his_new_phone_in(club):
    host, visit = club
    host.open(quests.behind_the_door())
    game = "/games/" + host.page.url.rpartition("/")[2]
    host.house.guest(game, "Ben")
    host.menu("Seats")
    host.button("Change Dark Master").click()
    host.page.locator(".takers").get_by_text("Ben").click()
    host.page.keyboard.press("Escape")

    ben = visit(host.house.links(game)[0], on_phone=True)
    ben.button("I am Ben").click()
    code = ben.page.get_by_role("heading", name="Tell the host").inner_text()[-4:]
    expect(host.page.locator("#request")).to_contain_text(f"{code} says that it is Ben (Dark")
    host.button("Let it in").click()
    expect(ben.button("Cover")).to_be_visible()

    host.menu("Seats")
    host.button("Change Dark Master").click()
    host.button("Standard").click()
    ben.button("Take a seat").click()
    expect(ben.page.locator("#seats .lead")).to_contain_text("Ask the host")


def test_any_roll_of_an_order_to_walk_and_attack_is_mended_and_the_order_goes_on(laptop):
    laptop.open(_ORC)
    page, asking = laptop.page, laptop.page.locator("#asking")
    laptop.menu("Real dice")
    page.get_by_label("Every seat: Combat dice").check()
    expect(page.get_by_label("Barbarian: Combat dice")).to_be_checked()
    page.keyboard.press("Escape")

    def enter(keys):
        laptop.play(page.keyboard.type, keys)

    laptop.click(1.5, 1.5)
    enter("66")
    enter("111")
    expect(asking).to_contain_text("three skulls")
    laptop.button("Wrong dice").click()
    page.locator("#wrong-dice").get_by_text("6, 6").click()
    expect(asking).to_contain_text("move")
    enter("23")
    expect(asking).to_contain_text("three skulls")
    expect(page.locator("#log")).to_contain_text("entered wrongly")
