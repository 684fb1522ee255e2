"""Several devices at one table, real dice, undo and corrections."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.server import quests

pytestmark = pytest.mark.browser

_PAIR = {"seat.elf": "", "seat.wizard": ""}
_ORC = quests.quest('monsters = [{ kind = "orc", at = [3, 3], attack = 2, body = 9 }]')
_KEEP_LINE = """
    const Real = WebSocket;
    window.WebSocket = class extends Real {
        constructor(address) { super(address); window.line = this; }
    };
"""


def _links(host):
    """The paths of the invitation and of the television, as the dialog shows them."""
    host.button("Invite").click()
    expect(host.page.locator(".qr svg")).to_have_count(2)
    names = ("Players", "Television")
    links = [host.page.get_by_role("textbox", name=name).input_value() for name in names]
    host.page.keyboard.press("Escape")
    return [urlsplit(link).path for link in links]


def _log(screen):
    return screen.page.locator("#log")


def _see(screen, figures):
    expect(screen.page.locator("#board .token")).to_have_count(figures)


def _asking(screen):
    return screen.page.locator("#asking")


def test_a_friend_plays_a_hero_and_then_the_master_while_a_television_follows(club):
    host, visit = club
    host.open(quests.behind_the_door(), _PAIR)
    join, watch = _links(host)
    anna, television = visit(join, on_phone=True), visit(watch)
    assert not anna.page.evaluate("() => isSecureContext")
    anna.join("<b>Anna</b>", "Dwarf")
    expect(anna.page.locator("#own")).to_contain_text("Dwarf")
    expect(_asking(anna)).to_contain_text("Waiting for")
    expect(anna.button("End turn")).to_have_count(0)

    host.press("End turn")
    for screen in (host, television):
        expect(_asking(screen)).to_contain_text("Waiting for <b>Anna</b>")
    expect(anna.page.locator("body[data-my-turn]")).to_be_attached()
    expect(host.page.locator("body[data-my-turn]")).to_have_count(0)
    expect(television.page.locator("button:visible:not(.head, .tag)")).to_have_count(0)
    anna.press("End turn")
    expect(television.page.locator("#stage")).to_contain_text("2")

    host.menu("Seats")
    host.button("Change Dwarf").click()
    host.button("Standard").click()
    expect(anna.button("Take a seat")).to_be_visible()
    expect(anna.page.locator("#herald")).to_contain_text("Tab to: Take a seat")
    expect(anna.page.locator("#own")).to_be_hidden()

    host.button("Change Dark Master").click()
    host.page.locator(".takers").get_by_text("Anna").click()
    host.page.keyboard.press("Escape")
    _see(anna, 3)
    anna.button("Cover").click()
    _see(anna, 2)
    anna.button("I have the screen").click()
    _see(television, 2)

    host.click(5, 2.5)
    for reply, figures in (("Refuse", 3), ("Allow", 2)):
        host.button("Undo").click()
        expect(host.page.locator("#request")).to_contain_text("Anna")
        anna.button(reply).click()
        expect(host.page.locator("#request")).to_be_empty()
        _see(television, figures)
    expect(television.page.locator("#news")).to_contain_text("undone")

    host.menu("Seats")
    host.button("Send away <b>Anna").click()  # voice control says the words that it shows
    host.page.locator(".confirm .primary").click()
    expect(_asking(anna)).to_contain_text("taken you off")
    # The button that had the focus has gone, but the keys are still the dialog's.
    expect(host.button("away")).to_have_count(0)
    host.page.keyboard.press("Escape")
    expect(host.page.locator("#seats")).to_be_hidden()


def test_a_move_counts_once_whichever_way_the_line_fails(laptop):
    page = laptop.page
    page.add_init_script(_KEEP_LINE)
    laptop.open(quests.behind_the_door())
    lost_going, lost_coming = "line.send = () => {}", "line.onmessage = null"
    for round, fault in ((2, lost_going), (3, lost_coming)):
        page.evaluate(f"() => {{ {fault} }}")
        laptop.button("End turn").click()
        page.evaluate("() => line.close()")
        expect(page.locator("#news")).to_have_text("Connected again.")
        expect(page.locator("#stage")).to_have_text(f"Round {round}")
        laptop.rest()
    laptop.press("End turn")
    expect(page.locator("#stage")).to_have_text("Round 4")
    first, second, again, last = (json.loads(order)["id"] for order in laptop.orders)
    assert second == again and len({first, second, last}) == 3
    expect(page.locator("#toast")).to_be_hidden()


def test_a_call_for_real_dice_outlasts_a_refresh_and_a_restart_and_goes_with_an_undo(laptop):
    laptop.open(_ORC)
    page = laptop.page
    laptop.menu("Real dice")
    page.get_by_label("Every seat: Combat dice").check()
    expect(page.get_by_label("Barbarian: Combat dice")).to_be_checked()
    page.keyboard.press("Escape")
    laptop.press("End turn")
    expect(_asking(laptop)).to_contain_text("roll 2 combat dice")
    laptop.button("Black shield").click()
    page.keyboard.press("Backspace")
    laptop.button("Skull").click()
    laptop.press("White shield")
    expect(_asking(laptop)).to_contain_text("rolled a skull")
    laptop.button("Wrong dice").click()
    expect(_asking(laptop)).to_contain_text("attacks")
    page.keyboard.press("1")
    laptop.play(page.keyboard.press, "1")
    expect(_asking(laptop)).to_contain_text("rolled two skulls")

    page.reload()
    expect(_asking(laptop)).to_contain_text("rolled two skulls")
    page.keyboard.press("Control+z")
    expect(laptop.button("End turn")).to_be_visible()
    expect(page.locator(".pad")).to_have_count(0)
    page.keyboard.press("Control+y")
    expect(_asking(laptop)).to_contain_text("rolled two skulls")

    laptop.button("Black shield").click()
    laptop.house.halt()
    expect(_asking(laptop)).to_contain_text("has been stopped")
    laptop.house.start()
    expect(laptop.button("Take back die 1")).to_be_visible()
    laptop.press("Roll for me")
    expect(_log(laptop)).to_contain_text("The Orc attacks")


def test_the_host_corrects_a_figure_that_he_picks_on_the_board(laptop):
    laptop.open(_ORC)
    page = laptop.page
    laptop.button("Invite").click()
    expect(page.locator("#invitation")).to_contain_text("--lan")
    page.keyboard.press("Escape")

    laptop.menu("Corrections")
    laptop.button("Open a door").click()
    laptop.menu("Corrections")  # he thinks better of it, without cancelling
    laptop.button("Pick on the board").click()
    expect(_asking(laptop)).to_contain_text("Which figure?")
    page.mouse.click(*laptop.spot(3.5, 3.5))
    page.get_by_label("Health").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".subject")).to_contain_text("4 of 9")
    laptop.button("Move").click()
    page.mouse.click(*laptop.spot(*laptop.place()))
    expect(page.locator("#toast")).to_be_visible()
    laptop.play(lambda: page.keyboard.press("ArrowLeft") or page.keyboard.press("Enter"))
    expect(_log(laptop)).to_contain_text("Correction: the host moves the Orc.")
    assert laptop.place(".token.foe") == (2.5, 2.5)
    assert not laptop.orders
