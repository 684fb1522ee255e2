import pytest
from playwright.sync_api import expect

from tests.formats.drawing import STAIRS, drawn, icon

pytestmark = pytest.mark.browser

_OTHERS_PLAY = """async (later) => {
    const tale = await import("/static/table/tale.js");
    const now = performance.now() + later;
    performance.now = () => now;
    for (let n = 0; n < 40; n++) tale.add({ text: "The Elf waits.", tone: "plain" });
}"""


def test_a_note_left_as_text_says_so_and_leads_the_host_to_the_corrections(desktop):
    page = desktop.page
    notes = ["Every hero starts this quest with a wound.", "A  The chest holds 70 gold coins."]
    text = drawn(STAIRS, icon("LetterA", 7, 3), icon("TreasureChest", 8, 3), notes=notes)
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        desktop.button("Choose a file").click()
    chooser.value.set_files({"name": "a.xml", "mimeType": "text/xml", "buffer": text.encode()})
    expect(page.locator(".fresh .info")).to_contain_text("Notes automated: 1 of 2")
    expect(page.locator(".fresh .warnings")).not_to_contain_text("automated")
    page.get_by_role("link", name="Set up The Cellar").click()
    desktop.button("Begin the quest").click()
    desktop.rest()
    tale = page.locator("#tale")
    expect(tale).to_contain_text("Every hero starts this quest with a wound.")
    expect(tale).to_contain_text("the table carries this out")
    assert "70 gold" not in page.content()
    tale.get_by_role("button", name="Correct…").click()
    expect(page.get_by_role("dialog", name="Corrections")).to_be_visible()

    page.evaluate(_OTHERS_PLAY, 0)
    expect(tale).to_be_visible()
    page.evaluate(_OTHERS_PLAY, 60_000)
    expect(tale).to_be_hidden()
