import pytest
from playwright.sync_api import expect

from tests.server import quests

pytestmark = pytest.mark.browser

# Tall entries, then short ones, a few at a time and between frames, as play sends them.
_FILL = """async ([count, text]) => {
    const { add } = await import("/static/panels/log.js");
    const frame = () => new Promise(requestAnimationFrame);
    const line = { text, tone: "quiet", dice: [], detail: "", cue: null };
    for (let n = 0; n < count; n++) {
        add({ line, rule: "", why: "" });
        if (n % 10 === 9) await frame();
    }
    await frame();
    await frame();
    const { scrollHeight, scrollTop, clientHeight } = document.getElementById("journal");
    return scrollHeight - scrollTop - clientHeight;
}"""


def test_a_long_log_follows_play_until_the_player_scrolls_up(desktop):
    desktop.open(quests.KEEPER)
    page = desktop.page
    assert page.evaluate(_FILL, [230, "A long tale. " * 12]) < 2
    assert page.evaluate(_FILL, [40, "Short."]) < 2
    expect(page.locator("#log > *")).to_have_count(200)
    page.locator("#earlier").click()
    assert page.locator("#log > *").count() > 270
    assert page.evaluate(_FILL, [20, "Short."]) > 1000


def test_no_party_goes_on_when_every_hero_is_dead(desktop):
    ogre = '{ kind = "orc", at = [3, 3], attack = 12, body = 9 }'
    desktop.open(quests.quest(f'goals = [{{ kind = "clear" }}]\nmonsters = [{ogre}]'))
    for _ in range(12):
        if not desktop.is_over:
            desktop.play(desktop.page.keyboard.press, "Space")
    ending = desktop.page.locator(".ending.lost")
    expect(ending).to_contain_text("New heroes must take their place.")
    expect(ending).to_contain_text("Set it up")
    expect(ending).not_to_contain_text("party")
