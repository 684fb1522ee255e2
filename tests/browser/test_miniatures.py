"""Miniatures mode, and a person as the Dark Master."""

import json

import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.players import ALONE

pytestmark = pytest.mark.browser

AMBUSH = quests.quest("""
goals = [{ kind = "clear" }]
monsters = [{ kind = "orc", at = [7, 1], body = 9, attack = 1 }]
pieces = [{ kind = "chest", at = [8, 1] }]
traps = [{ kind = "pit", at = [2, 2] }]
""")


def with_miniatures(screen, quest):
    screen.open(quest)
    switch = screen.house.sit(screen.page.url.removeprefix(screen.house.address))
    switch.send("useminiatures", id="on", on=True)
    errand = screen.page.locator("#errand")
    expect(errand).to_contain_text("Set out the table")
    return errand


def drag(screen, start, end):
    mouse = screen.page.mouse
    mouse.move(*screen.spot(*start))
    mouse.down()
    mouse.move(*screen.spot(*end), steps=3)
    mouse.up()


def test_a_dragged_hero_springs_no_trap_until_the_route_is_agreed(desktop):
    errand, page = with_miniatures(desktop, AMBUSH), desktop.page
    desktop.button("Done").click()
    desktop.rest()
    desktop.press("Roll")
    drag(desktop, (3.5, 2.5), (1.5, 2.5))
    expect(page.locator("#card")).to_contain_text("By this route?")
    assert len(desktop.orders) == 1 and desktop.place() == (3.5, 2.5)
    desktop.button("Move here").click()
    expect(errand).to_contain_text("Move Barbarian 1 west from where it began")
    expect(errand).to_contain_text("Put down Open pit")
    page.reload()
    expect(errand).to_contain_text("Set out the table")  # since that one was never ticked off


def test_another_way_is_walked_as_given_and_ends_with_no_errand(desktop):
    errand, page = with_miniatures(desktop, AMBUSH), desktop.page
    page.keyboard.press("Space")
    desktop.rest()
    desktop.press("Roll")
    drag(desktop, (3.5, 2.5), (3.5, 1.5))
    for count, waypoint in enumerate([(4.5, 2.5), (4.5, 1.5)], 1):
        desktop.button("Another way").click()
        page.mouse.click(*desktop.spot(*waypoint))
        expect(page.locator("#waypoints > *")).to_have_count(count)
    desktop.press("Move here")
    assert desktop.place() == (3.5, 1.5)
    assert json.loads(desktop.orders[-1])["order"]["path"] == [55, 56, 30, 29]
    page.reload()
    desktop.rest()
    expect(errand).to_be_hidden()


def test_a_phone_ticks_off_a_reveal_and_a_move_and_the_television_follows(phone):
    errand, page = with_miniatures(phone, AMBUSH), phone.page
    television = page.context.new_page()
    television.goto(f"{page.url}?watch")
    shown = television.locator("#errand")
    expect(shown).to_contain_text("Set out the table")
    phone.button("Done").tap()
    expect(shown).to_be_hidden()
    phone.rest()
    page.touchscreen.tap(*phone.spot(5, 2.5))
    phone.button("Open the door").tap()
    for each in (errand, shown):
        expect(each).to_contain_text("Put down Chest in the north-east corner (north side")
    phone.button("Done").tap()
    phone.rest()
    phone.button("End turn").tap()
    for each in (errand, shown):
        expect(each.locator("h2")).to_have_text("Orc: 2 west, 1 south")
    expect(page.locator("#pins .route")).to_be_visible()
    expect(page.locator("#log")).not_to_contain_text("The Orc attacks")
    phone.button("Done").tap()
    expect(television.locator("#log")).to_contain_text("The Orc attacks")


def test_a_person_plays_the_dark_master_to_the_end(desktop):
    quest = quests.quest("""
goals = [{ kind = "clear" }]
traps = [{ kind = "pit", at = [7, 2] }]
monsters = [
    { kind = "gargoyle", at = [1, 1], body = 30, attack = 12, spells = ["fear"] },
    { kind = "orc", at = [6, 1] },
]
""")
    page = desktop.page
    desktop.open(quest, {**ALONE, "seat.barbarian": "standard", "seat.master": "person"})
    expect(page.locator("#board .token.unseen")).to_have_count(1)
    page.mouse.move(*desktop.spot(7.5, 2.5))
    expect(page.locator("#card")).to_contain_text("Unseen: Pit trap")
    desktop.button("Spells").click()
    page.locator("#popup").get_by_text("Fear").click()
    desktop.click(*desktop.place())
    expect(page.locator("#log")).to_contain_text("casts Fear on the Barbarian")
    desktop.press("End turn")
    for _ in range(12):
        if desktop.is_over:
            break
        if page.locator("#board .highlight-target").count():
            desktop.click(*desktop.place())
        else:
            desktop.press("End turn")
    expect(page.locator("#cover")).to_contain_text("The Dark Master wins")
