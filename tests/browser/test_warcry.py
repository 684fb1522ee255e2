import json
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser import battles
from tests.browser.battles import BRIDGE, LEVER

pytestmark = pytest.mark.browser

# A new prompt may resize the board, which is framed again in the next frame.
_PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def begin(screen):
    screen.page.goto(battles.for_two(screen.house.site))
    screen.rest()


def pass_time(screen):
    """Take the usual choice; with none, choose a fighter so that it may wait."""
    page = screen.page
    if not page.locator("#choices [aria-keyshortcuts=Space]").count():
        page.keyboard.press("n")
        page.locator("#choices [aria-keyshortcuts=Space]").wait_for()
    screen.play(page.keyboard.press, "Space")


def turn_of_the_fighter_near(screen, point):
    """Where it stands, once it may be dragged."""
    for _ in range(30):
        for n in range(screen.page.locator("#board .draggable").count()):
            if dist(at := screen.place(f".draggable >> nth={n}"), point) < 8:
                return at
        pass_time(screen)
    pytest.fail(f"nobody near {point} may move")


def carry(screen, start, *stops):
    mouse = screen.page.mouse
    screen.page.evaluate(_PAINTED)
    mouse.move(*screen.spot(*start))
    mouse.down()
    for stop in stops:
        mouse.move(*screen.spot(*stop), steps=2)


def test_two_people_pull_a_lever_and_bring_a_bridge_down(desktop):
    begin(desktop)
    page, log, card = desktop.page, desktop.page.locator("#log"), desktop.page.locator("#card")
    desktop.play(page.locator("#choices button:has(.faces)").first.click)
    expect(log).to_contain_text("adds a wild die")

    start = turn_of_the_fighter_near(desktop, LEVER)
    carry(desktop, start, (5.62, 17.34))
    expect(page.locator("#over .ghost")).to_have_count(1)
    expect(page.locator("#under .route .label")).to_contain_text('"')
    desktop.play(page.mouse.up)
    assert desktop.place(".token.active") == pytest.approx((5.62, 17.34), abs=0.05)

    expect(page.locator('#board [aria-label="Sealed door"]')).to_have_count(1)
    desktop.click(*LEVER)
    expect(log).to_contain_text("pulls the lever")
    expect(page.locator('#board [aria-label="Open door"]')).to_have_count(1)

    # Each move that ends on the bridge is one more roll, and the dice are seeded.
    bridge, step = page.locator('#board [aria-label="Weakened wooden bridge"]'), 0.6
    while bridge.count():
        carry(desktop, turn_of_the_fighter_near(desktop, BRIDGE), (BRIDGE[0] + step, BRIDGE[1]))
        expect(card).to_contain_text("17%")
        desktop.play(page.mouse.up)
        step = -step
    expect(log).to_contain_text("goes down with the bridge")
    expect(log).to_contain_text("The bridge collapses!")

    for seat in ("red", "blue"):
        page.locator(f"[data-sheet=side-{seat}] .head").click()
        desktop.button("Hand to a bot").click()
        expect(page.locator(f"[data-sheet=side-{seat}] .holder")).to_have_text("Bot")
        if seat == "red":
            desktop.rest()
    page.locator("body[data-state=over]").wait_for(timeout=90_000)
    expect(log).to_contain_text("wins the battle")


def test_the_ruler_waypoints_and_the_keyboard_are_exact_and_a_drag_can_be_given_up(desktop):
    begin(desktop)
    page, card = desktop.page, desktop.page.locator("#card")
    start, orders = turn_of_the_fighter_near(desktop, LEVER), len(desktop.orders)

    page.keyboard.press("r")
    carry(desktop, (4, 17), (11, 17))  # over the wall's end and back: 5 + 1 + 5
    page.mouse.up()
    expect(page.locator("#under .route-ruler .label")).to_contain_text("11.0")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")

    carry(desktop, start, (4, 14))
    page.keyboard.press("Escape")
    page.mouse.up()
    before = desktop.spot(0, 0)
    carry(desktop, (20, 10), (18, 10))
    page.mouse.up()
    assert desktop.spot(0, 0)[0] < before[0] - 20
    assert len(desktop.orders) == orders

    carry(desktop, start, (2, 16))
    page.keyboard.press("Control")
    page.mouse.move(*desktop.spot(4, 14))
    expect(card).to_contain_text("Move")
    desktop.play(page.mouse.up)
    look = [sent for sent in map(json.loads, desktop.sent) if sent.get("origin")][-1]
    assert look["via"] == [pytest.approx([2, 16], abs=0.06)]

    x, y = desktop.place(".token.active")
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Alt+ArrowRight"):
        page.keyboard.press(key)
    desktop.play(page.keyboard.press, "Enter")
    places = [desktop.place(f".token >> nth={n}") for n in range(4)]
    assert pytest.approx((x + 0.1, y - 1.5), abs=0.02) in places


def test_a_finger_drags_a_fighter_and_a_second_tap_need_not_be_exact(phone):
    begin(phone)
    page, start = phone.page, turn_of_the_fighter_near(phone, LEVER)
    device = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [dict(zip("xy", phone.spot(*point), strict=True)) for point in points]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    page.evaluate(_PAINTED)
    touch("touchStart", start)
    touch("touchMove", (4, 15))
    touch("touchMove", (4, 14))
    expect(page.locator("#over .ghost")).to_have_count(1)
    phone.play(touch, "touchEnd")
    assert phone.place(".token.active") == pytest.approx((4, 14), abs=0.15)

    x, y = phone.spot(3, 10)
    page.touchscreen.tap(x, y)
    expect(page.locator("#card.pinned")).to_be_visible()
    phone.play(page.touchscreen.tap, x + 5, y - 4)
    places = [phone.place(f".token >> nth={n}") for n in range(4)]
    assert pytest.approx((3, 10), abs=0.1) in places


def test_the_narrow_panels_hold_a_fighters_name_and_the_menu_of_abilities(desktop):
    begin(desktop)
    page = desktop.page
    desktop.play(page.locator("#choices button:has(.faces)").first.click)
    turn_of_the_fighter_near(desktop, LEVER)
    page.keyboard.press("n")
    page.locator("#choices").get_by_role("button", name="Abilities").click()
    menu, log = (page.locator(each).bounding_box() for each in ("#popup", "#journal"))
    assert log["x"] <= menu["x"] and menu["x"] + menu["width"] <= log["x"] + log["width"]
    name = page.locator("#sheets .head b", has_text="Captain").first
    assert name.bounding_box()["height"] < 25  # one line
