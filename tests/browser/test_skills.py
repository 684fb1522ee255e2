"""The Long Ebb's heroes at the table."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

FIGHT = """version = 2
game = "heroquest"
name = "Flats"
packs = ["ebb"]
options = ["heroes_first"]
starts = [{ squares = [[10, 8], [10, 9]] }]
goals = [{ kind = "clear" }]
monsters = [{ kind = "fimir", at = [11, 8], body = 9, move = 0 }]
"""
PAIR = dict.fromkeys(("seat.barbarian", "seat.dwarf", "seat.elf", "seat.wizard"), "") | {
    "seat.ebb:selkie": "person",
    "seat.ebb:lamplighter": "person",
}


def test_a_shape_is_drawn_and_a_reaction_is_asked_for_in_the_masters_turn(laptop):
    laptop.open(FIGHT, PAIR)
    page = laptop.page
    laptop.button("Spells").click()
    laptop.play(page.locator("#popup").get_by_role("button", name="Sealskin").click)
    expect(page.locator("#board use[href='#ebb-seal']")).to_have_count(1)
    laptop.menu("Real dice")
    page.get_by_label("Every seat: Combat dice").check()
    page.keyboard.press("Escape")
    laptop.press("End turn")
    laptop.press("End turn")
    for dice in (3, 4):  # its attack, and her defence as a seal in the lamp's light
        for _ in range(dice - 1):
            page.keyboard.press("1")
        laptop.play(page.keyboard.press, "1")
    page.reload()
    expect(page.get_by_text("Does the Lamplighter use Flare?").first).to_be_visible()
    laptop.press("Use it")
    expect(page.locator("#log")).to_contain_text("The Selkie is spared 2 Body.")
    expect(page.locator("#board use[href='#ebb-seal']")).to_have_count(0)
