"""A table in the browser, driven as a player would: by what is drawn, and where."""

from tests.server.players import ALONE, start

_SPOT = """([x, y]) => {
    const unit = Number(document.getElementById("board").dataset.unit);
    const matrix = document.getElementById("figures").getScreenCTM();
    const spot = new DOMPoint(x * unit, y * unit).matrixTransform(matrix);
    return [spot.x, spot.y];
}"""
_PLACE = """(node) => {
    const { e, f } = node.transform.baseVal.getItem(0).matrix;
    return [e, f].map((n) => n / Number(document.getElementById("board").dataset.unit));
}"""
_WATCH = """() => {
    window.wasBusy = false;
    new MutationObserver(() => (window.wasBusy ||= document.body.dataset.state === "busy"))
        .observe(document.body, { attributeFilter: ["data-state"] });
}"""
_PLAYED = "() => window.wasBusy && ['ready', 'over'].includes(document.body.dataset.state)"


class Screen:
    def __init__(self, page, house):
        self.page, self.house = page, house
        self.sent, self.expected = [], []
        page.on("websocket", lambda socket: socket.on("framesent", lambda d: self.sent.append(d)))

    def expects(self, words):
        """The test provokes a message with these words in the console, on purpose."""
        self.expected.append(words)

    def open(self, quest, form=ALONE):
        self.page.goto(start(self.house.site, quest, form))
        self.rest()

    def rest(self):
        self.page.locator("body:is([data-state=ready], [data-state=over])").wait_for()

    def play(self, gesture, *arguments):
        """Do something that must give an order, and wait until it has been played out."""
        self.page.evaluate(_WATCH)
        gesture(*arguments)
        self.page.wait_for_function(_PLAYED)

    def spot(self, x, y):
        """Where that point of the board is in the window."""
        return self.page.evaluate(_SPOT, [x, y])

    def click(self, x, y):
        self.play(self.page.mouse.click, *self.spot(x, y))

    def click_or_end_turn(self, x, y):
        """Click there if its preview says that this would do something."""
        self.page.mouse.move(*self.spot(x, y))
        self.page.locator("#card").wait_for()
        if self.page.locator("#board.pressable").count():
            self.click(x, y)
        else:
            self.play(self.page.keyboard.press, "Space")

    def button(self, name):
        return self.page.get_by_role("button", name=name).locator("visible=true").first

    def press(self, name):
        self.play(self.button(name).click)

    def menu(self, name):
        self.button("Menu").click()
        self.button(name).click()

    def join(self, name, seat):
        """From the page that an invitation opens."""
        self.page.get_by_role("textbox").fill(name)
        self.button("Join").click()
        self.button(f"Take {seat}").click()
        self.page.locator("#seats").wait_for(state="hidden")

    def place(self, selector=".token.friend"):
        return tuple(self.page.locator(f"#board {selector}").first.evaluate(_PLACE))

    @property
    def orders(self):
        return [message for message in self.sent if '"give"' in message]

    @property
    def is_over(self):
        return self.page.locator("body").get_attribute("data-state") == "over"
