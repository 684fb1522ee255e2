import pytest

from tests.server.crafting import Tab

pytestmark = pytest.mark.browser


def test_a_long_card_leaves_a_phones_board_in_sight_and_its_button_in_reach(phone):
    page, tab = phone.page, Tab(phone.house.site).make("monsters", model="ebb:thirst")
    page.goto(f"{tab.path}#{tab.at}")
    page.get_by_role("button", name="Try it").click()
    page.locator("body.table").wait_for()
    phone.rest()
    page.touchscreen.tap(*phone.spot(6.5, 3.5))
    button = page.locator("#card .row button").first.bounding_box()
    card, board = (page.locator(each).bounding_box() for each in ("#card", "#board"))
    assert board["y"] + board["height"] - card["y"] < board["height"] / 4
    assert button["y"] + button["height"] <= card["y"] + card["height"]
