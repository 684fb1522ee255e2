"""Play with no mouse and no sight, and with nothing moving; and axe-core's audit."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import axe, battles
from tests.server import quests
from tests.server.players import add_quest

pytestmark = pytest.mark.browser

_ORC = quests.quest("""
goals = [{ kind = "clear" }]
monsters = [{ kind = "orc", at = [4, 3], body = 30, attack = 1 }]
""")
_LISTEN = """() => {
    window.heard = [];
    const hear = (changes) => changes.flatMap(({ addedNodes }) => [...addedNodes]);
    new MutationObserver((changes) => heard.push(...hear(changes).map((node) => node.textContent)))
        .observe(document.getElementById("herald"), { childList: true });
}"""
_WATCH_FOR_MOTION = """() => {
    window.motions = 0;
    Element.prototype.animate = () => void (motions += 1);
    for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => motions++);
    const effects = document.getElementById("effects");
    new MutationObserver(() => (window.struck ||= !!effects.querySelector(".trail.strike")))
        .observe(effects, { childList: true });
}"""


def test_a_fight_is_played_by_keys_and_heard_once_on_a_phone_whose_log_is_shut(phone):
    page, press = phone.page, phone.page.keyboard.press
    phone.open(_ORC)
    page.evaluate(_LISTEN)
    expect(page.locator("#board")).to_be_focused()
    press("]")
    expect(page.locator("#pointing")).to_contain_text("Orc, 30 of 30 Body. ")
    expect(page.locator("#pointing")).to_contain_text(" of Barbarian. Enter: Attack the Orc.")
    phone.play(press, "Enter")
    heard = page.evaluate("heard.splice(0)")
    assert sum("The Barbarian attacks the Orc. Dice: " in line for line in heard) == 1
    assert re.search(r"Barbarian goes \d (north|south|east|west)", " ".join(heard))
    assert re.search(r"the Orc. Dice: (skull|white shield|black shield), ", " ".join(heard))
    assert heard[-1].startswith("Barbarian's turn.")

    phone.house.restart()
    page.wait_for_function("() => heard.at(-1)?.startsWith(`Barbarian's turn.`)")
    assert not [line for line in page.evaluate("heard") if "attacks" in line]

    press("Control+z")
    page.wait_for_function("() => heard.some((line) => line.startsWith('Back to before: '))")
    head = page.locator("#own .head")
    head.press("Enter")
    for _ in range(7):
        press("Tab")
    expect(page.locator("#popup :focus")).to_have_count(1)
    press("Escape")
    expect(head).to_be_focused()
    page.set_viewport_size({"width": 1100, "height": 600})  # which takes that sheet away
    expect(page.locator("#board")).to_be_focused()


def test_with_less_motion_nothing_moves_and_a_line_shows_what_was_done(laptop):
    page = laptop.page
    page.add_init_script("localStorage['undercroft.speed'] = 'fast'")
    laptop.open(_ORC)
    page.evaluate(_WATCH_FOR_MOTION)
    laptop.play(page.keyboard.press, "Space")
    assert page.evaluate("window.struck")
    assert page.evaluate("motions") == 0


@axe.needed
def test_axe_finds_nothing_serious_on_the_main_pages(laptop):
    page, site = laptop.page, laptop.house.site
    quest = add_quest(site, _ORC)
    faults = {}
    for path in ("/", f"/setup?quest={quest}", f"/playtest?quest={quest}", "/builder/warcry"):
        page.goto(path)
        faults[path] = axe.serious_faults(page)
    page.goto(site.post(f"/editor?quest={quest}").url.path)
    page.locator("[data-id]").first.wait_for(state="attached")
    faults["editor"] = axe.serious_faults(page)
    page.goto(battles.for_two(site))
    laptop.rest()
    faults["battle"] = axe.serious_faults(page)
    page.set_viewport_size({"width": 390, "height": 780})
    laptop.open(_ORC)
    page.keyboard.press("]")
    laptop.play(page.keyboard.press, "Enter")
    faults["table"] = axe.serious_faults(page)
    laptop.menu("Seats")
    faults["seats"] = axe.serious_faults(page)
    assert not {where: found for where, found in faults.items() if found}

    page.evaluate("document.querySelector('dialog[open]').append(new Image())")
    assert axe.serious_faults(page) == ["image-alt: <img>"]
    page.evaluate("document.getElementById('seats-title').style.color = '#222'")
    assert axe.serious_faults(page)[0].startswith("color-contrast: <h2")
