import pytest
from playwright.sync_api import expect

from tests.server.delves import CRYPT, PAIR, PROWLED, STAIRWELL

pytestmark = pytest.mark.browser


def carry_on(screen, until):
    """Press the highlighted button, as a newcomer would, until the test holds."""
    for _ in range(40):
        if until():
            return
        screen.play(
            screen.page.locator("#choices .primary, #choices button:only-child").first.click
        )
    raise AssertionError(screen.page.locator("#log").inner_text())


def test_a_party_plays_from_the_entrance_through_a_fight_and_a_trap_to_town(desktop):
    page = desktop.page
    desktop.open(CRYPT, PAIR)
    carry_on(desktop, lambda: desktop.is_over)
    while page.locator("#earlier").is_visible():
        page.locator("#earlier").click()
    log = page.locator("#log").inner_text()
    story = [
        "A passage runs on past a door to a dead end.",
        "A Dozy Guard waits here.",
        "own Weapon Skill",
        "The Dozy Guard is slain.",
        "comes upon an alarm.",
        "returns to town.",
        "have won.",
    ]
    assert sorted(story, key=log.index) == story
    onward = page.locator("#cover option").evaluate_all("all => all.map(each => each.value)")
    assert {ref.partition("/")[0] for ref in onward} == {"advanced"}


def test_the_camera_follows_the_party_down_and_tabs_switch_levels(phone):
    page = phone.page
    phone.open(STAIRWELL, PAIR)
    carry_on(phone, page.locator("#pages").is_visible)
    expect(page.locator(".token.friend").first).to_be_in_viewport()
    page.locator("#pages button").first.tap()
    expect(page.locator(".token")).to_have_count(0)
    expect(page.locator("#pages button").first).to_have_attribute("aria-current", "true")
    page.locator("#pages button").last.tap()
    expect(page.locator(".token.friend").first).to_be_in_viewport()


def test_a_pointer_leads_to_wanderers_who_are_out_of_view(phone):
    page = phone.page
    pointer = page.get_by_role("button", name="Show 3 enemies out of view")
    phone.open(PROWLED, PAIR)
    carry_on(phone, pointer.is_visible)
    pointer.tap()
    expect(page.locator(".token.foe .base").first).to_be_in_viewport()
    expect(pointer).to_be_hidden()


def test_a_menu_puts_the_preview_away(phone):
    page = phone.page
    phone.open(CRYPT, PAIR)
    carry_on(phone, lambda: phone.button("Explore onward").is_visible())
    x, y = phone.place()
    page.touchscreen.tap(*phone.spot(x, y))
    expect(page.locator("#card")).to_be_visible()
    phone.button("Items").tap()
    expect(page.locator("#popup")).to_be_visible()
    expect(page.locator("#card")).to_be_hidden()


def test_a_shared_screen_is_covered_until_the_game_master_has_it(desktop):
    page = desktop.page
    cover = page.locator("#cover").get_by_text("Everyone else, look away")
    desktop.open(CRYPT, {**PAIR, "seat.master": "person"})
    carry_on(desktop, cover.is_visible)
    desktop.button("I have the screen").click()
    expect(desktop.button("Counters")).to_be_visible()
    expect(cover).to_be_hidden()
    page.reload()
    expect(cover).to_be_visible()
