"""The editor in the browser, driven as an author would."""

from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store


class Easel:
    def __init__(self, screen, by_touch=False):
        self.screen, self.page, self._by_touch = screen, screen.page, by_touch

    def begin(self, button):
        self.page.goto("/")
        self.screen.button(button).click()
        self.page.locator("#tools button").first.wait_for(state="attached")
        self.rest()

    def rest(self):
        self.page.locator("body.editor[data-state=ready]").wait_for()

    def press(self, name, within="body"):
        found = self.page.locator(within).get_by_role("button", name=name, exact=True)
        button = found.locator("visible=true").first
        button.tap() if self._by_touch else button.click()
        self.rest()

    def tap(self, *points):
        for point in points:
            hand = self.page.touchscreen.tap if self._by_touch else self.page.mouse.click
            hand(*self.screen.spot(*point))
            self.rest()

    def place(self, tool, *points):
        self.press(tool, "#palette")
        self.tap(*points)

    def drag(self, *points):
        spots = [self.screen.spot(*point) for point in points]
        if self._by_touch:
            self.touch(*([spot] for spot in spots))
        else:
            self.page.mouse.move(*spots[0])
            self.page.mouse.down()
            for spot in spots[1:]:
                self.page.mouse.move(*spot)
            self.page.mouse.up()
        self.rest()

    def touch(self, *moments):
        """Each moment has a place for each finger."""
        line = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, (*moments, ()), strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            line.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def field(self, label):
        return self.page.locator("#panel").get_by_label(label, exact=True).locator("visible=true")

    def choose(self, label, option):
        self.field(label).last.select_option(label=option)
        self.rest()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.rest()

    @property
    def scenario(self):
        """As it is stored."""
        return scenario_library.imported(Store(self.screen.house.data))[0].scenario
