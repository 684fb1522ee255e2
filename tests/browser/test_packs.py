import pytest
from playwright.sync_api import expect

from tests.packing import STATUS, fen, head, laid_out, zipped

pytestmark = pytest.mark.browser


def drop(page, *paths):
    """As from the desktop, which is the only way for a page to be given a folder."""
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for kind in ("dragEnter", *["dragOver"] * 3, "drop"):  # the veil takes the later ones
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})


def test_a_dropped_folder_and_a_pack_that_needs_it_are_switched_on_and_played(desktop, tmp_path):
    page, mine = desktop.page, tmp_path / "mine"
    desktop.expects("400")  # bog.toml is sent before the pack that it needs, and then again
    laid_out({"bog.toml": head("bog", needs=["fen"]) + STATUS}, mine)
    page.goto("/")
    drop(page, mine / "bog.toml", laid_out(fen(), mine / "fen"))
    expect(page.locator("#packs .pack.fresh")).to_have_count(2)
    expect(page.locator("#report")).to_be_empty()
    page.get_by_role("link", name="Set up Cinder Cross").click()
    page.get_by_role("switch", name="The Bog").check()
    expect(page.get_by_role("switch", name="The Fen")).to_be_disabled()
    page.locator("[name='field.red']").select_option("fen:waders")
    desktop.button("Begin the battle").click()
    expect(page.locator("use[href^='#picture-']").first).to_be_attached()


def test_a_chosen_zip_with_a_fault_is_explained(desktop):
    page, broken = desktop.page, zipped(fen(pictures__heron_png="x"))
    desktop.expects("400")
    page.goto("/")
    file = {"name": "fen.zip", "mimeType": "application/zip", "buffer": broken}
    page.locator("#file").set_input_files(file)
    expect(page.locator("#report")).to_contain_text(
        "fen.zip was not importedpictures/heron.png: it"
    )
    expect(page.locator("#packs")).to_have_count(0)


def test_packs_that_need_each_other_are_told_so(desktop, tmp_path):
    ring = {f"{a}.toml": head(a, needs=[b]) + STATUS for a, b in ("ab", "ba")}
    desktop.expects("400")
    desktop.page.goto("/")
    desktop.page.locator("#file").set_input_files([*laid_out(ring, tmp_path / "mine").iterdir()])
    expect(desktop.page.locator("#report li", has_text="in a circle")).to_have_count(2)
