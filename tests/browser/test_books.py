import pytest
from playwright.sync_api import expect

from tests.browser.test_packs import drop
from tests.server.shelves import MILL, quest, written

pytestmark = pytest.mark.browser


def test_a_folder_dropped_twice_is_one_book_to_search_reorder_and_delete(desktop, tmp_path):
    more = {f"Mill-{n}-Barn.xml": quest(f"Barn {n}") for n in range(11, 15)}
    page, folder = desktop.page, written(tmp_path / "Old Mill", MILL | more)
    page.goto("/")
    drop(page, folder)
    drop(page, folder)
    expect(page.locator("#report")).to_contain_text("Old Mill was here already")
    expect(page.locator(".book h3")).to_have_text(["Old Mill"])

    page.locator("#find").fill("race")
    expect(page.locator("#found")).to_have_text("1 found")
    page.get_by_role("link", name="Race", exact=True).click()
    expect(page.locator(".quest:target h3")).to_have_text("Race")
    page.go_back()
    expect(page.locator("#found")).to_have_text("1 found")
    page.go_forward()

    page.get_by_role("link", name="Change the order").click()
    desktop.button("Move Race earlier").click()
    desktop.button("Save the order").click()
    expect(page.locator(".quest h3").first).to_have_text("Race")

    desktop.button("More for Old Mill").click()
    page.locator(".opening").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    page.get_by_role("link", name="The bin (1)").click()
    desktop.button("Restore Old Mill").click()
    expect(page.locator(".book.fresh")).to_contain_text("A book of 7 quests")
