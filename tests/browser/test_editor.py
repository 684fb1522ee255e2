import pytest
from playwright.sync_api import expect

from tests.browser.drawing import Easel
from undercroft.core.content.story import Say
from undercroft.games.heroquest.vocabulary.quest_figures import Teleport

pytestmark = pytest.mark.browser


def test_from_an_empty_board_to_a_won_game(desktop):
    easel, page = Easel(desktop), desktop.page
    easel.begin("New quest")
    easel.press("Play")
    expect(page.locator("#toast")).to_contain_text("cannot be played yet")
    easel.tap((2, 2))
    expect(page.locator("#course [aria-current=step]")).to_contain_text("Doors")
    expect(page.locator("#course button").first).to_have_accessible_name("Stairs , done")
    expect(page.locator("#prompt")).to_contain_text("Door:")
    easel.place("Orc", (1.5, 1.5))
    easel.drag((1.5, 1.5), (3, 3), (6.5, 2.5))
    easel.field("Attack").press("ArrowUp")
    easel.rest()
    assert easel.scenario.monsters[0].attack == 4
    easel.press("Close", "#panel")
    easel.field("Title").fill("<b>The Vault")
    page.locator("#problem-list").get_by_role("button", name="Orc at [6, 2]").click()
    expect(page.locator("#faults > g")).to_have_count(1)
    expect(page.locator("#panel h2")).to_have_text("Orc at [6, 2]")
    easel.keys("Delete")
    assert easel.scenario.monsters == ()

    easel.place("Riddle door", (1.4, 4.2))
    easel.press("Events")
    page.get_by_role("button", name="When a hero tries the door").click()
    page.locator(".card .card summary", has_text="A hole").click()
    page.get_by_label("Then: add a step").nth(1).select_option(label="Win the quest")
    expect(page.locator(".card .card summary", has_text="A hole")).to_contain_text("win the quest")
    drawn = easel.scenario
    easel.keys("Escape", "Control+z")
    assert easel.scenario != drawn
    page.reload()
    easel.rest()
    easel.press("Redo")
    assert easel.scenario == drawn

    page.locator("#play button").click()
    page.locator("body.table").wait_for()
    desktop.rest()
    expect(page.locator("#title")).to_contain_text("<b>The Vault")
    desktop.click(1.5, 4)
    desktop.press("A hole")
    assert desktop.is_over
    expect(page.locator("body")).to_contain_text("Victory")
    page.get_by_role("link", name="Edit").click()
    easel.rest()
    assert easel.scenario == drawn


def test_a_quest_by_keyboard(desktop):
    easel, page = Easel(desktop), desktop.page
    easel.begin("New quest")
    easel.keys("t", "End", "ArrowUp", "ArrowUp", "ArrowLeft", "Enter")
    easel.keys("ArrowLeft", "Enter", "r", "Shift+ArrowRight")
    assert [(p.kind, p.at, p.facing) for p in easel.scenario.pieces] == [
        ("bookcase", (13, 9), "west")
    ]
    easel.place("Trigger", (2.5, 2.5))
    easel.choose("Then: add a step", "Read aloud")
    page.keyboard.type("Click.")
    easel.choose("Then: add a step", "Teleport")
    easel.tap((7.5, 6.5))
    assert easel.scenario.triggers[0].effects == (Say(text="Click."), Teleport(to=(7, 6)))


def test_a_dungeon_by_touch(phone):
    easel, page = Easel(phone, by_touch=True), phone.page
    easel.begin("New dungeon")
    easel.drag((7, 0.2), (7, 10), (7, 21.7))
    expect(page.locator("#verdict")).to_contain_text("Not playable")
    easel.place("Door", (7, 6))
    easel.press("Pit")
    easel.drag((13.5, 4), (15, 10), (16.5, 18))
    x, y = phone.spot(15, 8)
    easel.touch(*([(x - gap, y), (x + gap, y)] for gap in (20, 30, 40)))
    assert phone.spot(16, 8)[0] - phone.spot(15, 8)[0] > 20
    easel.place("Wooden bridge", (15, 8))
    terrain = easel.scenario.terrain
    assert terrain.walls == ((6.5, 0, 7.5, 15), (6.5, 17, 7.5, 22))
    assert terrain.pits == ((13.5, 4, 16.5, 18),)
    assert terrain.bridges[0].area == (13, 13.25, 17, 14.75)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    home = page.get_by_role("link", name="Undercroft: the front page")
    assert home.evaluate("link => link.scrollWidth <= link.clientWidth && link.clientWidth >= 32")
    page.locator("#play button").tap()
    expect(page.locator("body.table #title")).to_contain_text("Untitled dungeon")
