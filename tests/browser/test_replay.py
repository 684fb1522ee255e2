import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.delves import CRYPT, PAIR
from tests.server.folder import opened, play_on, slay_and_leave
from tests.server.players import start

pytestmark = pytest.mark.browser


def test_secrets_are_shown_and_hidden_without_losing_the_place(desktop):
    page, game = desktop.page, start(desktop.house.site, quests.KEEPER)
    slay_and_leave(desktop.house.data, game)
    page.goto(f"{game}/replay#1")
    for press, then in (("Show secrets", "Hide secrets"), ("Hide secrets", "Show secrets")):
        expect(page.locator("#count")).to_contain_text("Move 1 of")
        page.get_by_role("link", name=press).click()
        expect(page.get_by_role("link", name=then)).to_be_visible()
    expect(page.locator("#count")).to_contain_text("Move 1 of")


def test_a_roll_links_to_the_table_that_was_used(desktop):
    page, game = desktop.page, start(desktop.house.site, CRYPT, PAIR)
    with opened(desktop.house.data, game) as match:
        while not match.state.known.monsters:
            play_on(match, 1)
    page.goto(f"{game}/replay#999")
    with page.expect_popup() as rules:
        page.locator("#log .entry", has_text="Quest room: a Dozy Guard").get_by_role("link").click()
    expect(rules.value.locator(":target tbody")).to_have_text("1-12A Dozy Guard.")
