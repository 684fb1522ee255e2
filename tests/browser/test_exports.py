import pytest
from playwright.sync_api import expect

from undercroft.formats.opening import open_path

pytestmark = pytest.mark.browser


def test_a_quest_is_downloaded_and_printed_from_its_card(desktop):
    page = desktop.page
    page.goto("/")
    desktop.button("More for The Drowned Bell").click()
    page.get_by_role("link", name="Print or export").first.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download .xml").click()
    assert download.value.suggested_filename == "the-drowned-bell.xml"
    assert open_path(download.value.path()).scenario.name == "The Drowned Bell"
    page.get_by_role("link", name="Open the sheets").click()
    expect(page.get_by_text("For the players")).to_have_css("font-size", "12px")
    page.wait_for_load_state()
    overhang = "(b) => b.offsetTop + b.offsetHeight - b.parentElement.offsetHeight"
    assert max(page.locator(".note > b").evaluate_all(f"(all) => all.map({overhang})")) <= 0
    page.evaluate("void (window.print = () => (document.title = 'Printed'))")
    desktop.button("Print").click()
    expect(page).to_have_title("Printed")
