from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.drawing import Easel
from tests.server.crafting import Tab, photo

pytestmark = pytest.mark.browser


class Bench:
    """The workshop, by the words on its screen."""

    def __init__(self, page):
        self.page = page
        self.card, self.saved = page.locator(".face"), page.locator("#saved")

    def rest(self):
        self.page.locator("body.workshop[data-state=ready]").wait_for()

    def begin(self, name):
        self.page.goto("/")
        self.page.get_by_role("link", name="Workshop", exact=True).click()
        self.page.get_by_label("Its name").fill(name)
        self.page.keyboard.press("Enter")
        self.rest()

    def add(self, what, name):
        self.page.get_by_role("link", name=f"add {what}").locator("visible=true").first.click()
        self.page.get_by_label("Its name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.card).to_contain_text(name)

    def field(self, label):
        return self.page.locator("#form").get_by_label(label, exact=True).locator("visible=true")

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        self.rest()

    def add_ability(self, verb, name):
        self.choose("Abilities: add an ability", verb)
        self.page.keyboard.type(name)


def win_alone(screen):
    """From the set-up form, with the pack's hero: he wounds the eel, sees it heal, and leaves."""
    page = screen.page
    for name in ("Barbarian", "Dwarf", "Elf", "Wizard"):
        page.get_by_role("radiogroup", name=name).get_by_label("Stays home").check()
    screen.button("Begin the quest").click()
    page.locator("body.table").wait_for()
    screen.rest()
    expect(page.locator("#board .token.friend use[href^='#picture-']")).to_have_count(1)
    screen.click(5, 2.5)
    screen.button("Powers").click()
    page.locator("#popup").get_by_text("Heron Strike").click()
    screen.click(6.5, 1.5)  # its second square
    expect(page.locator("#log")).to_contain_text("Great Eel loses 1")
    screen.press("End turn")
    expect(page.locator("#log")).to_contain_text("Great Eel regains 1")
    screen.press("Leave")
    expect(page.locator("body")).to_contain_text("Victory")


def test_a_newcomer_makes_a_pack_wins_its_quest_and_plays_it_elsewhere(desktop, tmp_path_factory):
    page, bench, easel = desktop.page, Bench(desktop.page), Easel(desktop)
    bench.begin("Folk of the Fen")

    bench.add("a hero", "Reed Warden")
    bench.add_ability("Cost Body Points", "Heron Strike")
    bench.field("Uses").fill("1")
    portrait = {"name": "me.png", "mimeType": "image/png", "buffer": photo()}
    page.get_by_label("Upload a picture").set_input_files(portrait)
    expect(bench.card).to_contain_text(
        "Heron Strike: As an action: Target: a foe in sight. The target loses 1 Body. Once a quest."
    )
    expect(page.locator("#portraits image")).to_have_count(1)

    bench.add("a monster", "Great Eel")
    for label, number in (("Attack", "1"), ("Body", "3")):
        bench.field(label).fill(number)
    bench.field("Fills two squares").check()
    bench.add_ability("Heal Body Points", "Slime")
    bench.choose("When", "As its turn starts")
    expect(bench.card).to_contain_text(
        "Slime: As its turn starts: The monster regains up to 2 Body."
    )

    page.get_by_role("link", name="The whole pack").click()
    page.get_by_label("The name of a new quest").fill("The Weir")
    page.get_by_role("button", name="Draw it").click()
    page.locator("#tools button").first.wait_for(state="attached")
    easel.rest()
    easel.press("Blank board", "#palette")
    easel.drag((1.5, 1.5), (3, 3), (4.5, 4.5))
    easel.drag((5.5, 1.5), (6, 2), (8.5, 4.5))
    easel.place("Stairs", (3.9, 2.1))
    easel.place("Door", (5, 2.5))
    easel.place("Great Eel", (6.5, 2.5))
    page.get_by_role("link", name="Back to the pack").click()

    page.get_by_role("link", name="Play The Weir").click()
    win_alone(desktop)

    page.goto("/workshop")
    page.get_by_role("link", name="Open Folk of the Fen").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as a file").click()
    file = tmp_path_factory.mktemp("files") / download.value.suggested_filename
    download.value.save_as(file)

    page.goto("about:blank")
    desktop.house.data = tmp_path_factory.mktemp("empty")
    desktop.house.restart()
    page.goto("/")
    expect(page.locator("#packs")).to_have_count(0)
    page.locator("#file").set_input_files(file)
    page.get_by_role("link", name="Set up The Weir").click()
    win_alone(desktop)


def test_straying_on_a_phone_loses_nothing(phone):
    page, bench = phone.page, Bench(phone.page)
    for words in ("ERR_CONNECTION", "status of 400", "status of 409"):
        phone.expects(words)
    bench.begin("Fen")
    page.get_by_role("link", name="Add a monster").click()
    page.get_by_role("button", name="Orc", exact=True).dblclick()
    expect(bench.card).to_contain_text("Orc (copy)")
    bench.field("Name").fill("Bog Orc")
    bench.field("Defend").fill("500")
    expect(page.locator("#form .refusal")).to_contain_text("the most is 20")
    expect(bench.saved).to_have_text("Not saved")
    bench.field("Defend").fill("5")
    expect(bench.saved).to_have_text("Saved")

    page.reload()
    expect(bench.field("Defend")).to_have_value("5")
    page.get_by_role("button", name="Undo").click()
    expect(bench.field("Defend")).to_have_value("2")
    page.go_back()
    expect(page.locator("#panel h2")).to_have_text("Add a monster")
    page.go_forward()
    expect(page.locator("#panel h2")).to_have_text("Bog Orc")

    phone.house.halt()
    bench.field("Body").fill("4")
    expect(page.locator("#obstacle")).to_contain_text("does not answer")
    expect(bench.saved).to_have_text("Not saved")
    phone.house.start()
    expect(bench.saved).to_have_text("Saved")

    other = Tab(phone.house.site, path=urlsplit(page.url).path)
    assert list(other.work["entries"]["monsters"]) == ["orc-copy"]
    assert other.turn("monsters.orc-copy").set("mind", 7).entry["body"] == 4
    expect(bench.field("Mind")).to_have_value("7")
    assert page.locator("#panel").evaluate("(it) => it.scrollWidth <= it.clientWidth")


@axe.needed
def test_its_pages_have_no_serious_fault_of_access(desktop):
    page, tab = desktop.page, Tab(desktop.house.site).make("spells", "Hail")
    tab.set("effects.0.amount", 0).make("monsters", "Eel").add("abilities", "summon")
    page.goto(tab.path)
    for at, title in (
        ("", "Fen Folk"),
        ("items", "Add an item"),
        (tab.at, "Eel"),
        ("spells.hail", "Hail"),
    ):
        page.goto(f"{tab.path}#{at}")
        expect(page.locator("#panel h2")).to_have_text(title)
        assert axe.serious_faults(page) == []
