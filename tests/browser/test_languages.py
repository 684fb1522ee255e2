"""Pages with scripts, in a language that shows any English."""

import re

import pytest

from tests.packing import head, zipped
from tests.pseudo import accented, english_in
from tests.server.players import begin
from tests.server.test_fixtures import FIXTURES
from undercroft import games

# Whatever is written, or given to a screen reader, however briefly.
_LISTEN = """{
    const names = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder"];
    names.push("data-tip", "data-turn", "data-name");
    const wordless = "script, noscript, style, textarea, code, .symbols";
    window.heard = new Set();
    const hear = (node) => {
        if (node instanceof Text) {
            if (!node.parentElement?.closest(wordless)) heard.add(node.data);
        } else if (node instanceof Element) {
            for (const name of names) heard.add(node.getAttribute(name) ?? "");
            node.childNodes.forEach(hear);
        }
    };
    new MutationObserver((changes) => changes.forEach(({ target }) => hear(target)))
        .observe(document, { subtree: true, childList: true, attributeFilter: names });
}"""
_OURS = re.compile(r"Undercroft|undercroft serve")
_THEIRS = re.compile(r"(Heroes of t|T)he Drowned Bell|pack.toml, needs")  # names, and a file's key


def left_in_english(page):
    heard = page.evaluate("[...heard]")
    assert len(heard) > 15
    return sorted(text for text in heard if english_in(_OURS.sub("", _THEIRS.sub("", text))))


def press(screen, name):
    screen.button(accented(name)).click()


def from_the_menu(screen, name, awaited):
    press(screen, "Menu")
    screen.page.locator("#menu").get_by_role("button", name=accented(name)).click()
    screen.page.locator(awaited).first.wait_for()


def follow_hints(screen, count):
    for _ in range(count):
        screen.page.locator("#hint").click()
        screen.page.locator("#card.pinned .primary").wait_for()
        screen.play(take_the_hint, screen.page)


def take_the_hint(page):
    page.locator("#card.pinned .primary").click()
    if page.locator("dialog.confirm").count():
        page.locator("dialog.confirm .primary").click()


def look_about(screen):
    page = screen.page
    page.locator("#board").focus()
    for key in ("]", "ArrowUp", "]", "]", ",", "Escape"):
        page.keyboard.press(key)
    page.locator("#sheets .head").first.click()
    page.keyboard.press("Escape")


def visit_the_dialogs(screen):
    page = screen.page
    from_the_menu(screen, "Invite…", "#invitation .link")
    page.keyboard.press("Escape")
    from_the_menu(screen, "Seats…", "#seats .roster")
    page.locator("#seats .roster button").first.click()
    page.keyboard.press("Escape")
    from_the_menu(screen, "Real dice and miniatures…", "#tabletop .rolls")
    page.locator("#tabletop > div > .tick").click()
    page.keyboard.press("Escape")
    page.locator("#errand .primary").click()


def end_by_a_correction(screen):
    page = screen.page
    from_the_menu(screen, "Corrections…", "#corrections .figures")
    page.locator("#corrections .figures button").first.click()
    press(screen, "End…")
    screen.play(page.locator("dialog.confirm .primary").click)
    page.locator("#cover .ending").wait_for()


@pytest.mark.parametrize(("game", "moves"), [("heroquest", 6), ("advanced", 8), ("warcry", 20)])
def test_a_whole_evening_has_no_english_in_it(desktop, game, moves):
    page, house = desktop.page, desktop.house
    page.context.add_cookies([{"name": "language", "value": "pseudo", "url": house.address}])
    page.add_init_script(_LISTEN)
    quest = next(iter(games.ruleset(game).scenarios.built_in()))
    page.goto(table := begin(house.site, {"quest": f"{game}/{quest}"}))
    desktop.rest()
    follow_hints(desktop, moves)
    look_about(desktop)
    visit_the_dialogs(desktop)
    end_by_a_correction(desktop)
    left = left_in_english(page)
    page.goto(f"{table}/replay")
    page.locator("body[data-stop='0']").wait_for()
    page.keyboard.press("End")
    page.locator("body:not([data-stop=''], [data-stop='0'])").wait_for()
    left += left_in_english(page)
    page.goto(f"/odds/{game}")
    assert left + left_in_english(page) == []


def test_the_front_page_has_no_english_in_it(desktop):
    desktop.expects("400 (Bad Request)")
    page, house = desktop.page, desktop.house
    page.context.add_cookies([{"name": "language", "value": "pseudo", "url": house.address}])
    page.add_init_script(_LISTEN)
    for _ in range(9):  # enough for the page to offer its finder
        begin(house.site, {"quest": "heroquest/drowned-bell"})
    page.goto("/")
    for sought in ("404", "1"):
        page.locator("#find").fill(sought)
    save = (FIXTURES / "heroquest.undercroft").read_bytes()
    monster = 'monsters.1 = { like = "orc", name = "1" }'
    pack = zipped({"pack.toml": head("1", "heroquest") + monster})
    lacking = zipped({"pack.toml": head("2", "heroquest", needs=["3"]) + monster})
    for files in ({"1": save, "2": pack}, {"1": save, "3": lacking}):
        chosen = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        with page.expect_response(re.compile(r"/\?")):
            page.locator("#file").set_input_files(chosen)
    page.locator("#report .fault").first.wait_for()
    page.locator(".fresh .actions summary").first.click()
    page.locator(".fresh [data-rename]").first.click()
    page.keyboard.press("Escape")
    page.locator(".fresh .actions summary").first.click()
    page.locator(".fresh [data-confirm] button").first.click()
    page.locator("dialog.confirm[open]").wait_for()
    assert left_in_english(page) == []
