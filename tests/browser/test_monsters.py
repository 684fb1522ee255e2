"""Monsters with powers, as people meet them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_miniatures import with_miniatures
from tests.server import quests
from tests.server.players import ALONE

pytestmark = pytest.mark.browser


def lair(*monsters):
    tables = f'packs = ["ebb"]\ngoals = [{{ kind = "clear" }}]\nmonsters = [{", ".join(monsters)}]'
    return quests.quest(tables).replace("version = 1", "version = 2")


CONGER = lair('{ kind = "ebb:conger", at = [1, 2], facing = "west", body = 9, attack = 1 }')


def test_a_hero_strikes_a_large_monsters_other_half_on_a_real_table(desktop):
    errand, page = with_miniatures(desktop, CONGER), desktop.page
    expect(errand).to_contain_text("with its other half on the square to the east")
    desktop.button("Done").click()
    desktop.rest()
    expect(page.locator("#board .token.foe .body")).to_have_count(1)
    desktop.click(2.5, 2.5)
    expect(page.locator("#log")).to_contain_text("The Barbarian attacks the Conger")


def test_a_person_as_master_shoots_across_the_room(desktop):
    quest = lair('{ kind = "ebb:shard-slinger", at = [1, 1], body = 30 }')
    desktop.open(quest, {**ALONE, "seat.barbarian": "standard", "seat.master": "person"})
    desktop.click(4.5, 3.5)
    desktop.click(*desktop.place())
    expect(desktop.page.locator("#log")).to_contain_text("The Shard Slinger shoots at")
