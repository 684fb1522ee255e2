import pytest
from playwright.sync_api import expect

from tests.warcry.files.examples import FEN_ROSTER, FIGHTERS
from undercroft.formats.opening import open_path
from undercroft.games.warcry.warband import looks

pytestmark = pytest.mark.browser


def test_imported_fighters_become_a_warband_that_takes_the_field(desktop):
    page = desktop.page
    page.goto("/")
    files = {"wet.txt": FEN_ROSTER, "fen.json": FIGHTERS}
    page.locator("#file").set_input_files(
        [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in files.items()]
    )
    expect(page.locator("#report")).to_contain_text("Their own are absent")
    expect(page.get_by_role("link", name="Edit Wet Feet")).to_be_visible()

    page.get_by_role("link", name="Build a warband from").click()
    verdict = page.locator("#verdict")
    page.get_by_label("Name", exact=True).fill("<b>Eels")
    desktop.button("Add Eel-catcher").click(click_count=2)
    desktop.button("Add Stray Shade").click()
    expect(verdict).to_contain_text("220 of 1000 points")
    expect(verdict).to_contain_text("must be its leader")
    expect(desktop.button("Save and play")).to_be_disabled()
    page.get_by_label("Bog Quéen leads").check()
    expect(verdict.locator(".pill")).to_have_text("Legal")
    portraits = page.locator("#taken use")
    shown = sorted(each.get_attribute("href") for each in portraits.all())
    with page.expect_download() as download:
        desktop.button("Download").click()
    assert download.value.suggested_filename == "b-eels.toml"
    saved = open_path(download.value.path())
    assert saved.playable
    in_battle = looks.portraits(saved.force.fighters, saved.force.alliance)
    assert shown == sorted(f"#red-{each}" for each in in_battle)
    page.get_by_role("button", name="Save", exact=True).click()

    page.get_by_role("link", name="Edit <b>Eels").click()
    desktop.button("Drop Stray Shade").click()
    expect(verdict).to_contain_text("360 of 1000 points")
    expect(page.locator("#taken")).to_contain_text("Bog Quéen (leader)")
    desktop.button("Save and play").click()
    page.get_by_label("Blue warband").select_option(label="Wet Feet (420 points)")
    desktop.button("Begin").click()
    expect(page.locator("#title")).to_have_text("Cinder Cross")
    expect(page.locator("body")).to_contain_text("Eel-catcher")
