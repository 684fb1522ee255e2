import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.players import start

pytestmark = pytest.mark.browser

_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    for (const type of ["dragover", "drop"]) {
        const options = { dataTransfer, bubbles: true, cancelable: true };
        document.body.dispatchEvent(new DragEvent(type, options));
    }
}"""


def test_the_first_move_is_within_three_clicks_of_the_front_page(desktop):
    page = desktop.page
    page.goto("/")
    desktop.button("Play The Drowned Bell").click()
    desktop.rest()
    expect(page.locator("#tale")).to_be_visible()
    x, y = desktop.place(".token.active")
    desktop.click(x, y - 1)
    assert desktop.place('[data-id="barbarian"]') == (x, y - 1)
    expect(page.locator("#tale")).to_be_hidden()


def test_a_dropped_heroscribe_file_is_won_by_clicking(desktop):
    page = desktop.page
    page.goto("/")
    page.evaluate(_DROP, ["larder.xml", quests.HEROSCRIBE])
    expect(page.locator(".fresh .warnings")).to_contain_text("1 warning")
    page.get_by_role("link", name="Set up The Rat's Larder").click()
    for hero in ("Dwarf", "Elf", "Wizard"):
        page.get_by_role("radiogroup", name=hero).get_by_label("Stays home").check()
    page.get_by_label("Goal").select_option("clear")
    desktop.button("Begin the quest").click()
    desktop.rest()
    assert "Gnawed" not in page.content()

    for _ in range(30):
        if desktop.is_over:
            break
        if page.locator('#board [aria-label="Door, shut"]').count():
            desktop.click_or_end_turn(5, 2.5)
        elif page.locator(".token.foe").count():
            desktop.click_or_end_turn(*desktop.place(".token.foe"))
        elif desktop.button("Leave").count():
            desktop.press("Leave")
        else:
            desktop.click_or_end_turn(2.5, 2.5)

    expect(page.locator(".ending.won")).to_be_visible()
    expect(page.locator("#log")).to_contain_text("Gnawed sacks lie everywhere.")
    expect(page.locator("#log")).to_contain_text("The Goblin is slain.")
    page.get_by_label("Another quest").select_option(label="The Drowned Bell")
    desktop.button("Take the party there").click()
    expect(page.get_by_role("radiogroup", name="Elf").get_by_label("Stays home")).to_be_checked()
    desktop.button("Begin the quest").click()
    expect(page.locator("#title")).to_have_text("The Drowned Bell")
    expect(page.locator(".sheet")).to_have_count(1)


def test_of_two_chosen_files_the_broken_one_is_explained_and_the_other_is_kept(desktop):
    page = desktop.page
    page.goto("/")
    files = {"<b>torn.xml": "<quest>\n<board>\n</quest>", "keeper.toml": quests.KEEPER}
    with page.expect_file_chooser() as chooser:
        desktop.button("Choose a file").click()
    chooser.value.set_files(
        [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in files.items()]
    )
    expect(page.locator("#report")).to_contain_text("<b>torn.xml was not imported")
    expect(page.locator("#report")).to_contain_text("line 3")
    expect(desktop.button("Play The Keeper")).to_be_focused()


def test_a_game_is_removed_only_once_that_is_confirmed(desktop):
    page = desktop.page
    start(desktop.house.site, quests.KEEPER)
    page.goto("/")
    for choice, left in (("Cancel", 1), ("Remove", 0)):
        desktop.button("Remove this game").click()
        page.get_by_role("dialog").get_by_role("button", name=choice).click()
        expect(page.get_by_role("link", name="Resume")).to_have_count(left)


def test_a_preset_sets_the_switches(desktop):
    page = desktop.page
    page.goto("/setup?quest=heroquest/drowned-bell")
    page.get_by_label("at most 1 Body").check()
    desktop.button("Published rulebook").click()
    expect(page.get_by_label("The heroes go first")).to_be_checked()
    expect(page.get_by_label("at most 1 Body")).not_to_be_checked()
