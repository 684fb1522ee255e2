import pytest
from playwright.sync_api import expect

from tests.server.players import add_quest
from tests.server.test_table_notes import QUEST, VACANT, stored

pytestmark = pytest.mark.browser

_OTHERS_PLAY = """async (later) => {
    const tale = await import("/static/table/tale.js");
    if (!later) tale.add({ text: "Hush.", tone: "tale" });
    const now = performance.now() + later;
    performance.now = () => now;
    for (let n = 0; n < 40; n++) tale.add({ text: "The Elf waits.", tone: "plain" });
}"""


def test_the_host_carries_out_a_note_and_keeps_what_he_did(desktop):
    page = desktop.page
    desktop.open(QUEST, {})
    note, form = page.locator("#open-note"), page.locator("#compose")
    expect(note).to_contain_text("gains <b>forty</b> coins")
    note.get_by_role("button", name="Give a hero 40 gold.", exact=True).dblclick()
    note.get_by_role("button", name="Elf").dblclick()
    expect(note).to_contain_text("So far: Give the hero 40 gold.")
    desktop.button("Correct…").click()
    desktop.button("Names, numbers, allies, terrain…").click()
    desktop.button("Give a made-up item").click()
    form.get_by_label("Name").fill("Salt Spoon")
    desktop.button("Do it").dblclick()
    expect(note).to_contain_text("Give the hero 40 gold. Give the hero the Salt Spoon.")
    desktop.button("Keep for next time").click()
    expect(page.locator("#news")).to_contain_text("next time those steps are done")
    expect(note).to_be_hidden()
    assert page.locator("#log").inner_text().count("Correction:") == 2

    page.evaluate(_OTHERS_PLAY, 0)
    expect(page.locator("#tale")).to_contain_text("Hush.")
    page.evaluate(_OTHERS_PLAY, 60_000)
    expect(page.locator("#tale")).to_be_hidden()


def test_a_friend_answers_the_open_questions_on_a_phone(phone):
    page, kept = phone.page, add_quest(phone.house.site, QUEST + VACANT).partition("/")[2]
    page.goto(f"/answers/{kept}")
    page.get_by_role("link", name="I will not play").tap()
    page.get_by_role("link", name="Skip").tap()
    expect(page.get_by_role("heading")).to_have_text("Who stands on X?")
    phone.button("Choose who stands here…").tap()
    expect(page.locator("#saved")).to_have_text("Not saved yet")
    page.get_by_label("Kind").select_option("orc")
    page.get_by_label("Name", exact=True).fill("Old Rind")
    page.get_by_role("link", name="Back").tap()
    phone.button("Give the hero 40 gold.").tap()
    expect(page.locator("#saved")).to_have_text("Saved")
    first, second = (each.effects[0] for each in stored(phone.house, kept).triggers)
    assert (first.name, first.at, second.amount) == ("Old Rind", (6, 3), 40)
