"""Back, reload and double clicks round the front page, the set-up form and the builder."""

import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.folder import slay_and_leave
from tests.server.players import ALONE, add_quest, begin, start
from tests.warcry.files.examples import FIGHTERS
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

pytestmark = pytest.mark.browser


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("#file").set_input_files(file)


def test_play_and_next_lead_to_the_same_game_after_back(desktop):
    page, house = desktop.page, desktop.house
    slay_and_leave(house.data, won := start(house.site, quests.KEEPER))
    for address, button in ((won, ".ending .primary"), ("/", "[value='warcry/cinder-cross']")):
        page.goto(address)
        games = set()
        for _ in range(2):
            page.locator(button).click()
            page.wait_for_url(lambda url, a=address: "/games/" in url and not url.endswith(a))
            games.add(page.url)
            page.go_back()
            page.reload()
        assert len(games) == 1
    assert len(Store(house.data).games()) == 3


def test_the_builder_keeps_a_refused_list_and_saves_it_again_after_back(desktop):
    page = desktop.page
    desktop.expects("400")
    page.goto("/builder/warcry")
    choose(page, "fen.json", FIGHTERS.encode())
    expect(page.locator("#report")).to_contain_text("Imported 2 factions: 4 fighters")
    desktop.button("Add Bog Quéen").click()
    desktop.button("Add Eel-catcher").click(click_count=16)
    page.locator("[value=save]").click()
    expect(page.locator("#report")).to_contain_text("take 0 to 15")
    desktop.button("Drop Eel-catcher").click(click_count=13)
    page.get_by_label("Name", exact=True).fill("Waders")
    desktop.button("Save and play").click()
    page.wait_for_url(lambda url: "/setup" in url)
    page.go_back()
    desktop.button("Add Eel-catcher").click()
    page.locator("[value=save]").click()
    expect(page.locator(".fresh")).to_contain_text("5 fighters")
    assert [kept.name for kept in Warbands(desktop.house.data).kept()] == ["Waders", "2 factions"]


def test_the_set_up_form_is_as_it_was_sent_after_back_and_begins_no_second_game(desktop):
    page = desktop.page
    page.goto("/setup?quest=heroquest/drowned-bell")
    page.get_by_label("Name of the party").fill("Owls")
    page.get_by_role("radiogroup", name="Elf").get_by_label("Stays home").check()
    for _ in range(2):
        desktop.button("Begin the quest").click()
        desktop.rest()
        page.go_back()
        page.reload()
    assert len(Store(desktop.house.data).games()) == 1


def test_a_deleted_game_comes_back_from_the_bin_and_from_a_backup(phone):
    page, house = phone.page, phone.house
    start(house.site, quests.KEEPER)
    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Back up everything").click()
    for way_back in ("bin", "backup"):
        phone.button("More for this game of The Keeper").click()
        phone.button("Delete…").click()
        page.locator("dialog[open] .primary").click()
        page.get_by_role("link", name="The bin (1)").click()
        if way_back == "bin":
            phone.button("Restore The Keeper").click()
        else:
            phone.button("Empty the bin…").click()
            page.locator("dialog[open] .primary").click()
            expect(page.locator("main")).to_contain_text("It is empty")
            page.goto("/")
            choose(page, "all.zip", download.value.path().read_bytes())
            expect(page.locator("#report")).to_contain_text("1 quest, 1 game")
        expect(page.get_by_role("link", name="Resume The Keeper")).to_be_visible()


def test_imports_that_all_fail_offer_nothing_to_show(desktop):
    page = desktop.page
    desktop.expects("400")
    page.goto("/")
    choose(page, "keeper.toml", quests.KEEPER.encode())
    expect(page.locator(".fresh")).to_have_count(1)
    choose(page, "shopping.txt", b"eggs, milk")
    expect(page.locator("#report")).to_contain_text("not imported")
    expect(desktop.button("Show what was imported")).to_have_count(0)


def test_a_long_name_does_not_widen_a_phones_pages(phone):
    page, house = phone.page, phone.house
    quest = add_quest(house.site, quests.KEEPER.replace("The Keeper", "W" * 70))
    slay_and_leave(house.data, begin(house.site, {"quest": quest, "party_name": "M" * 70, **ALONE}))
    page.goto("/")
    links = page.locator("a[href*='party='], a[href$='/states']")
    for address in ["/", f"/setup?quest={quest}", *(a.get_attribute("href") for a in links.all())]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address
