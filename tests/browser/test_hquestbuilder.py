import pytest
from playwright.sync_api import expect

from tests.formats.hquestbuilder.building import entry, file

pytestmark = pytest.mark.browser


def test_each_quest_of_a_chosen_file_is_shelved_and_its_text_stays_text(desktop):
    page = desktop.page
    script = "{[[(A), START]] &lt;img src=x&gt; Welcome <a href='x'>down</a>.}"
    crypts = [f"Crypt {number}" for number in range(6)]
    data = file(entry(script, "The Attic"), {"title": "Torn"}, *(entry(title=t) for t in crypts))
    page.goto("/")
    page.locator("#file").set_input_files({"name": "a.hqb", "mimeType": "", "buffer": data})
    expect(page.locator("#report")).to_contain_text("a.hqb was imported in part")
    page.locator(".fresh").get_by_role("link", name="Open a").click()
    expect(page.locator(".quest h3")).to_have_text(["The Attic", *crypts])
    page.get_by_role("link", name="Set up The Attic").click()
    desktop.button("Begin the quest").click()
    expect(page.locator("#log")).to_contain_text("<img src=x> Welcome down.")
