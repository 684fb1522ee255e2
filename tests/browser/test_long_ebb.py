import pytest
from playwright.sync_api import expect

from tests.server.folder import opened
from undercroft.core.match.corrections import EndGame

pytestmark = pytest.mark.browser


def test_the_expansion_is_unfolded_begun_and_taken_down_a_branch_to_its_shop(phone):
    page, house = phone.page, phone.house
    page.goto("/")
    page.locator("#heroquest-ebb > summary").click()
    phone.button("Play The Bottom of the Harbour").click()
    phone.rest()
    game = page.url.removeprefix(house.address)
    page.goto("/")
    house.halt()
    with opened(house.data, game) as match:
        assert "ebb:selkie" in match.players
        match.correct(EndGame("heroes"))
    house.start()
    page.goto(game)
    expect(page.locator(".fork button")).to_have_count(2)
    phone.button("The Even Keel").click()
    expect(page.get_by_text("It costs 2 Pearls; the party has 0.").first).to_be_visible()
