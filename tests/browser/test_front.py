import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.folder import slay_and_leave
from tests.server.players import ALONE, start
from tests.server.test_fixtures import FIXTURES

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
    desktop.expects("400 (Bad Request)")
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


def test_a_game_is_renamed_by_keyboard_and_deleted_only_once_that_is_confirmed(desktop):
    page = desktop.page
    start(desktop.house.site, quests.KEEPER)
    page.goto("/")
    desktop.button("More for this game").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("Friday\n")
    expect(desktop.button("More for this game of Friday")).to_be_focused()
    for choice, left in (("Cancel", 1), ("Delete", 0)):
        desktop.button("More for this game").click()
        desktop.button("Delete…").click()
        page.get_by_role("dialog").get_by_role("button", name=choice).click()
        expect(page.get_by_role("link", name="Resume Friday")).to_have_count(left)


def test_a_quest_won_after_a_restart_is_continued_from_its_partys_card(desktop):
    page, house = desktop.page, desktop.house
    game = start(house.site, quests.KEEPER, {**ALONE, "party_name": "Ringers"})
    house.restart()
    slay_and_leave(house.data, game)
    page.goto("/")
    expect(page.locator("#parties")).to_contain_text("300 gold")
    page.get_by_role("link", name="Continue: The Drowned Bell").click()
    expect(page.get_by_role("link", name="Ringers")).to_have_attribute("aria-current", "true")
    desktop.button("Begin the quest").click()
    expect(page.locator(".sheet")).to_contain_text("300 gold")


def test_an_imported_game_is_replayed_by_keys_slider_and_play(desktop):
    page = desktop.page
    page.goto("/")
    page.locator("#file").set_input_files(FIXTURES / "heroquest.undercroft")
    expect(page.get_by_role("link", name="Resume The Drowned Bell")).to_be_focused()
    desktop.button("More for this game").click()
    page.get_by_role("link", name="Replay").click()

    def seen_at(stop):
        page.locator(f'body[data-stop="{stop}"]').wait_for()
        places = [desktop.place(f'[data-id="{hero}"]') for hero in ("barbarian", "dwarf", "elf")]
        return places, page.locator("#log").text_content()

    first = seen_at(0)
    last = int(page.locator("#slider").get_attribute("max"))
    page.keyboard.press("Space")
    played = seen_at(last)
    assert played[0] != first[0]
    assert len(played[1]) > len(first[1])
    page.get_by_role("slider").fill("0")
    assert seen_at(0) == first
    page.keyboard.press("End")
    assert seen_at(last) == played
    page.keyboard.press("ArrowLeft")
    assert len(seen_at(last - 1)[1]) < len(played[1])

    page.keyboard.press("+")
    x, y = desktop.spot(0, 0)
    page.mouse.move(600, 300)
    page.mouse.down()
    page.mouse.move(630, 300)
    assert desktop.spot(0, 0) == pytest.approx([x + 30, y], abs=1)


def test_a_preset_sets_the_switches(desktop):
    page = desktop.page
    page.goto("/setup?quest=heroquest/drowned-bell")
    page.get_by_label("at most 1 Body").check()
    desktop.button("Published rulebook").click()
    expect(page.get_by_label("The heroes go first")).to_be_checked()
    expect(page.get_by_label("at most 1 Body")).not_to_be_checked()
