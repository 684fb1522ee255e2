import pytest
from playwright.sync_api import expect

from tests.server import quests
from tests.server.players import ALONE
from undercroft.core.files.problems import BadInput
from undercroft.server.data.save import Save

pytestmark = pytest.mark.browser

_SHOWN = """() => [
    ...[...document.querySelectorAll("[data-layer] > *")].map((node) => node.outerHTML),
    ...["sheets", "prompt", "log", "stage"].map((id) => document.getElementById(id).textContent),
]"""
_MOST_WALKING = """() => {
    window.walkers = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (keyframes, options) {
        if (this.matches(".foe") && options.easing === "linear") {
            const others = document.getAnimations().filter((a) => a.effect.target.matches(".foe"));
            window.walkers.push([this.dataset.id, others.length]);
        }
        return animate.call(this, keyframes, options);
    };
}"""


def test_a_reload_and_a_restart_come_back_to_the_same_prompt(desktop):
    desktop.open(quests.behind_the_door())
    page = desktop.page
    expect(page.locator("#aims")).to_be_visible()
    desktop.click(5, 2.5)
    before = page.evaluate(_SHOWN)
    page.reload()
    desktop.rest()
    assert page.evaluate(_SHOWN) == before
    desktop.house.halt()
    expect(page.locator("#asking")).to_contain_text("Undercroft has been stopped")
    desktop.house.start()
    desktop.rest()
    assert page.evaluate(_SHOWN) == before
    desktop.click(5.5, 2.5)
    expect(page.locator("#log .dice").last).to_be_visible()


def test_monsters_walk_one_by_one_and_the_log_gives_their_reasons(desktop):
    orcs = '{ kind = "orc", at = [1, 1], attack = 1 }, { kind = "orc", at = [1, 3], attack = 1 }'
    desktop.open(quests.quest(f"monsters = [{orcs}]"))
    page = desktop.page
    page.emulate_media(reduced_motion="no-preference")
    desktop.button("Menu").click()
    page.get_by_label("Fast").check()
    page.keyboard.press("Escape")
    page.evaluate(_MOST_WALKING)
    desktop.press("End turn")
    walkers = page.evaluate("() => window.walkers")
    assert len({name for name, _ in walkers}) == 2
    assert all(others == 0 for _, others in walkers)
    expect(page.locator("#log .why").first).to_be_visible()


def test_a_hint_is_shown_with_its_reason_and_can_be_played(desktop):
    desktop.open(quests.KEEPER)
    desktop.page.keyboard.press("h")
    expect(desktop.page.locator("#card .why")).to_be_visible()
    desktop.play(desktop.page.keyboard.press, "Enter")
    assert len(desktop.orders) == 1


def test_the_bot_finishes_for_a_hero_who_is_handed_to_it(phone):
    phone.open(quests.KEEPER)
    phone.button("Party and goal").tap()
    phone.button("Barbarian").tap()
    phone.button("Hand to a bot").tap()
    expect(phone.button("Next: The Drowned Bell")).to_be_visible()
    phone.button("Next: The Drowned Bell").tap()
    phone.button("Begin the quest").tap()  # nobody was seated, so it first asks who plays
    expect(phone.page.locator("#title")).to_have_text("The Drowned Bell")


def test_a_spell_is_confirmed_after_a_click_on_the_board_but_not_from_its_button(desktop):
    walled_in = quests.quest("""
goals = [{ kind = "reach", at = [7, 2] }]
monsters = [{ kind = "orc", at = [4, 3] }]
pieces = [{ kind = "chest", at = [3, 3] }, { kind = "chest", at = [4, 2] }]
""").replace("[4, 2], b = [5, 2]", "[4, 1], b = [5, 1]")
    desktop.open(walled_in, ALONE | {"seat.barbarian": "", "seat.wizard": "person"})
    page, orc = desktop.page, desktop.spot(4.5, 3.5)
    page.mouse.click(*orc)
    page.locator(".confirm").get_by_role("button", name="Cancel").click()
    page.mouse.click(*orc, button="right")
    desktop.play(page.locator("#card .primary").click)
    expect(page.locator("#log")).to_contain_text("casts")


def test_giving_up_asks_first_and_then_offers_to_play_again(desktop):
    desktop.open(quests.MARKED_UP)
    page = desktop.page
    for part in ("#title", "#aims", "#tale", "#log"):
        expect(page.locator(part)).to_contain_text(quests.MARKUP)
    page.mouse.move(*desktop.spot(3.5, 3.5))
    expect(page.locator("#card")).to_contain_text(quests.MARKUP)
    assert not page.locator("img").count()
    desktop.button("Menu").click()
    desktop.button("Give up").click()
    assert not desktop.orders
    desktop.play(page.locator(".confirm .primary").click)
    expect(page.locator(".ending.lost")).to_be_visible()
    with page.expect_navigation():
        desktop.button("Play again").click()
    desktop.rest()
    assert not desktop.is_over


def test_a_spell_is_cast_from_its_sheet_and_word_of_a_failed_save_goes_with_the_next(
    desktop, monkeypatch
):
    def fail(*_):
        raise BadInput("game", "the disk is full, so the change was not saved")

    desktop.open(quests.KEEPER, ALONE | {"seat.barbarian": "", "seat.wizard": "person"})
    page = desktop.page
    page.locator("#sheets").get_by_role("button", name="Tempest").click()
    desktop.click(*desktop.place(".token.foe"))
    expect(page.locator("#log")).to_contain_text("casts Tempest")
    with monkeypatch.context() as disk:
        disk.setattr(Save, "commit", fail)
        desktop.button("Undo").click()
        page.locator("#toast", has_text="not saved").hover()
    page.keyboard.press("Control+z")
    expect(page.locator("#log")).not_to_contain_text("casts Tempest")
    assert page.locator("#toast").is_hidden()
