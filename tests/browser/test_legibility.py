"""What must be large enough, and in the clear, on a laptop and on a phone."""

from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.server.folder import opened, play_on, rest
from tests.server.players import begin

pytestmark = pytest.mark.browser

_BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
_PIXELS = "all => all.map((each) => each.getAttribute('font-size') * each.getScreenCTM().a)"
# How many lines each name takes with its arrow, and how many its words take.
_LINES = """all => all.map((name) => {
    const range = new Range();
    range.selectNodeContents(name);
    const lines = name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight);
    return [Math.round(lines), range.getClientRects().length];
})"""


def in_battle(screen):
    game = begin(screen.house.site, {"quest": "warcry/nine-crypts"})
    with opened(screen.house.data, game) as match:
        play_on(match, 14)
        rest(match)
    screen.page.goto(game)
    screen.rest()
    return game


def test_a_whole_battlefield_has_numbers_that_can_be_read(desktop):
    in_battle(desktop)
    sizes = desktop.page.locator("#board .token .gauge text").evaluate_all(_PIXELS)
    assert len(sizes) > 6 and min(sizes) >= 12


def test_the_arrow_after_a_name_never_takes_a_line_of_its_own(desktop):
    desktop.page.goto(begin(desktop.house.site, {"quest": "advanced/gnawed-vault"}))
    desktop.rest()
    heights = desktop.page.locator("#sheets .head b").evaluate_all(_LINES)
    assert len(heights) == 4 and all(own == bare for own, bare in heights)


def test_on_a_phone_a_long_menu_can_be_closed_and_no_pin_hides_another(phone):
    page, game = phone.page, in_battle(phone)
    phone.button("Abilities").tap()
    popup = page.locator("#popup")
    popup.evaluate("node => node.scrollTo(0, node.scrollHeight)")
    expect(popup.get_by_role("button", name="Close", exact=True)).to_be_in_viewport(ratio=0.9)
    popup.get_by_role("button", name="Close", exact=True).tap()
    expect(popup).to_be_hidden()

    phone.house.sit(game).send("useminiatures", id="on", on=True)
    expect(page.locator("#errand")).to_contain_text("Set out the table")
    boxes = page.locator("#pins > .put circle").evaluate_all(_BOXES)
    assert len(boxes) > 20
    for one, other in combinations(boxes, 2):
        assert dist((one["x"], one["y"]), (other["x"], other["y"])) >= one["width"] - 1
