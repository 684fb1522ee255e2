import json
import time

import pytest
from playwright.sync_api import expect

from tests.server import quests

pytestmark = pytest.mark.browser

SQUARE, DOOR, MONSTER = (4.5, 2.5), (5, 2.5), (5.5, 2.5)


def scale(screen):
    return screen.spot(1, 0)[0] - screen.spot(0, 0)[0]


def double_click(page, x, y):
    """Its clicks are stamped 100 ms apart, however long a busy machine takes over them."""
    devtools, began = page.context.new_cdp_session(page), time.time()
    page.mouse.move(x, y)
    for count in (1, 2):
        click = {"x": x, "y": y, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "timestamp": began + count / 10}
            devtools.send("Input.dispatchMouseEvent", click | when)
            page.wait_for_timeout(50)  # time for the first to be answered


def assert_each_press_reaches_what_is_under_it(screen, press):
    assert not screen.orders
    press(*SQUARE)
    assert screen.place() == SQUARE
    press(*DOOR)
    expect(screen.page.locator('#board [aria-label="Door, open"]')).to_be_attached()
    press(*MONSTER)
    expect(screen.page.locator("#log")).to_contain_text("The Barbarian attacks Grask")


def test_clicks_land_after_a_zoom_and_a_drag_which_gives_no_order(desktop):
    desktop.open(quests.behind_the_door())
    mouse, before = desktop.page.mouse, scale(desktop)
    mouse.move(*desktop.spot(*SQUARE))
    desktop.page.evaluate("addEventListener('wheel', () => (window.wheeled = true))")
    mouse.wheel(0, -270)
    desktop.page.wait_for_function("() => window.wheeled")
    assert scale(desktop) / before == pytest.approx(1.5, abs=0.01)
    x, y = desktop.spot(*SQUARE)
    mouse.down()
    mouse.move(x - 90, y + 40, steps=4)
    mouse.up()
    assert desktop.spot(*SQUARE) == pytest.approx([x - 90, y + 40], abs=1)
    assert_each_press_reaches_what_is_under_it(desktop, desktop.click)


def test_taps_land_after_a_pinch_and_a_drag_and_only_the_second_gives_the_order(phone):
    phone.open(quests.behind_the_door())
    page, before = phone.page, scale(phone)
    devtools = page.context.new_cdp_session(page)

    def swipe(*stages):
        for n, fingers in enumerate([*stages, []]):
            kind = "touchEnd" if not fingers else "touchMove" if n else "touchStart"
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            if not fingers:  # a finger lifted in motion flings, and Chromium swallows the next tap
                page.wait_for_timeout(200)
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    x, y = phone.spot(*SQUARE)
    swipe([(x, y - 60), (x, y + 60)], [(x, y - 90), (x, y + 90)])
    assert scale(phone) / before == pytest.approx(1.5, abs=0.01)
    swipe([(x, y)], [(x - 80, y)], [(x - 160, y)], [(x - 160, y + 1)])
    assert phone.spot(*SQUARE) == pytest.approx([x - 160, y + 1], abs=2)

    def tap_twice(*point):
        given = len(phone.orders)
        page.touchscreen.tap(*phone.spot(*point))
        expect(page.locator("#card.pinned")).to_be_visible()
        assert len(phone.orders) == given
        phone.play(page.touchscreen.tap, *phone.spot(*point))

    assert_each_press_reaches_what_is_under_it(phone, tap_twice)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 390


def test_a_hover_shows_the_path_and_the_odds_and_a_double_click_is_one_order(desktop):
    desktop.open(quests.quest('monsters = [{ kind = "orc", at = [1, 2], body = 2 }]'))
    page = desktop.page
    page.mouse.move(*desktop.spot(1.5, 2.5), steps=8)
    expect(page.locator("#card h3 b")).to_contain_text("%")
    expect(page.locator("#under .route").first).to_be_attached()
    desktop.play(double_click, page, *desktop.spot(3.5, 1.5))
    assert len(desktop.orders) == 1


def test_the_keyboard_alone_sets_a_waypoint_walks_and_ends_the_turn(desktop):
    desktop.open(quests.behind_the_door())
    page, keyboard = desktop.page, desktop.page.keyboard
    for key in ("ArrowUp", "Control+Enter", "ArrowRight"):
        keyboard.press(key)
    desktop.play(keyboard.press, "Enter")
    assert desktop.place() == (4.5, 1.5)
    assert json.loads([m for m in desktop.sent if '"look"' in m][-1])["via"] == [[3.5, 1.5]]
    desktop.play(keyboard.press, "Space")
    expect(page.locator("#stage")).to_have_text("Round 2")
    keyboard.press("?")
    expect(page.get_by_role("dialog", name="Controls")).to_be_visible()


def test_a_refused_click_says_why_and_links_to_its_rule(desktop):
    desktop.open(quests.quest('pieces = [{ kind = "throne", at = [1, 1] }]'))
    page = desktop.page
    page.mouse.click(*desktop.spot(1.5, 1.5))
    link = page.locator("#toast a")
    with page.expect_popup() as opened:
        rule = link.get_attribute("title")
        link.click()
    expect(opened.value.locator(":target")).to_contain_text(rule)
    assert not desktop.orders


def test_one_preview_is_asked_for_at_a_time_and_an_overtaken_one_is_not_shown(desktop):
    page, held, lines = desktop.page, [], []

    def between(client):
        lines.append(client)
        client.connect_to_server().on_message(
            lambda data: held.append(data) if '"seen"' in data else client.send(data)
        )

    def replies_held(count):
        for _ in range(1000):
            if len(held) >= count:
                break
            page.wait_for_timeout(20)
        return len(held)

    page.route_web_socket("**/socket", between)
    desktop.open(quests.KEEPER)
    for point in ((3.5, 3.5), (2.5, 2.5), (1.5, 2.5), DOOR):
        page.mouse.move(*desktop.spot(*point))
    assert replies_held(1) == 1
    assert "Keeper" in held[0]
    lines[0].send(held[0])
    assert replies_held(2) == 2
    expect(page.locator("#card")).to_be_hidden()
    lines[0].send(held[1])
    expect(page.locator("#card h3")).to_contain_text("door")


def test_a_spell_is_picked_from_a_menu_clear_of_the_board_and_aimed_on_it(desktop):
    desktop.open(quests.KEEPER, {"seat.barbarian": "", "seat.dwarf": "", "seat.wizard": ""})
    desktop.page.keyboard.press("c")
    for detail in ("#popup .item small", "#tip"):  # a button's detail keeps its lines
        expect(desktop.page.locator(detail).first).to_have_css("white-space", "pre-line")
    board, menu = (desktop.page.locator(part).bounding_box() for part in ("#board", "#popup"))
    assert menu["x"] >= board["x"] + board["width"]
    desktop.page.locator("#popup").get_by_role("button", name="Rock Skin").click()
    expect(desktop.page.locator("#marks rect")).to_have_count(1)
    desktop.click(*desktop.place())
    expect(desktop.page.locator(".tag.boon")).to_have_text("Rock Skin")


def test_a_menu_for_a_figure_opens_beside_it(desktop):
    desktop.open(quests.quest(""), {})
    x, y = desktop.spot(2.5, 2.5)  # the Wizard
    desktop.page.mouse.click(x, y)
    expect(desktop.page.locator("#popup")).to_be_visible()
    menu = desktop.page.locator("#popup").bounding_box()
    assert abs(menu["x"] + menu["width"] / 2 - x) < 300 and abs(menu["y"] - y) < 200


def test_a_question_outlasts_a_reload_and_is_answered_on_the_board(desktop):
    desktop.open(quests.quest('traps = [{ kind = "falling-block", at = [2, 2] }]'))
    page = desktop.page
    desktop.click(2.5, 2.5)
    question = page.locator("#prompt").inner_text()
    page.reload()
    desktop.rest()
    assert page.locator("#prompt").inner_text() == question
    desktop.click(1.5, 2.5)
    assert '"answer"' in "".join(desktop.sent)
    assert desktop.place() == (1.5, 2.5)


def test_the_latest_lines_hide_bystanders_sooner_than_the_monster_that_is_fought(phone):
    phone.open(quests.CROWD)
    page = phone.page
    phone.click(3.5, 3.5)
    # So near that Grask is at the board's foot, and the two goblins at its head.
    page.evaluate("""async () => {
        const camera = await import("/static/board/camera.js");
        camera.zoom(10);
        const box = document.getElementById("board").getBoundingClientRect();
        const [x, y] = camera.toScreen([3.2, 2.4]);
        camera.pan(box.left + box.width / 2 - x, box.top + box.height / 2 - y);
    }""")
    expect(page.locator("#latest")).to_contain_text("attacks Grask")
    expect(page.locator("#latest")).to_have_class("high")
    box = page.locator("#latest").bounding_box()
    assert phone.spot(3.5, 1.1)[1] < box["y"] + box["height"] < phone.spot(3.5, 3)[1]


def test_a_pointer_at_the_rim_leads_to_an_enemy_out_of_view(laptop):
    page = laptop.page
    laptop.open(
        quests.quest('goals = [{ kind = "clear" }]\nmonsters = [{ kind = "orc", at = [4, 3] }]')
    )
    pointer, board = page.locator("#beyond button"), page.locator("#board").bounding_box()
    expect(pointer).to_have_count(0)
    page.mouse.move(board["x"] + 5, board["y"] + 5)
    page.mouse.down()
    page.mouse.move(board["x"] + board["width"] - 5, board["y"] + 5, steps=3)
    page.mouse.up()
    expect(pointer).to_have_attribute("aria-label", "Show 1 enemy out of view")
    box = pointer.bounding_box()
    assert 0 < board["x"] + board["width"] - box["x"] - box["width"] < 20
    pointer.click()
    expect(pointer).to_have_count(0)
