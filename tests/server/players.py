"""A client of a table's socket, which keeps what a browser would show."""

import json
import secrets

ALONE = {"seat.dwarf": "", "seat.elf": "", "seat.wizard": ""}


def add_quest(site, text):
    reply = site.post("/library?name=quest.toml", content=text)
    assert reply.status_code == 201, reply.text
    return reply.json()["quest"]


def start(site, text, form=ALONE):
    """The new game's path."""
    return begin(site, {"quest": add_quest(site, text), **form})


def begin(site, form):
    reply = site.post("/games", data=form, follow_redirects=False)
    assert reply.status_code == 303, reply.text
    return reply.headers["location"]


class Player:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.board, self.log = {}, []
        self.sheets = self.update = self.company = None

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        """The next message that is not about the company."""
        while (message := self._next())["type"] == "company":
            pass
        return message

    def _next(self):
        self.received.append(self.socket.recv(timeout=30))
        message = json.loads(self.received[-1])
        if message["type"] == "update":
            self._show(message)
        if message["type"] == "company":
            self.company = message
        return message

    def until(self, reply, kind, /, **fields):
        """Send that, and pass over all else until the reply or a refusal comes."""
        self.send(kind, **fields)
        while (message := self._next())["type"] not in (reply, "denied", "closed"):
            pass
        return message

    def catch_up(self):
        """Take all that the table has sent so far: it deals with one input at a time."""
        assert self.until("seen", "look", at=[-99, -99])["type"] == "seen"
        self.send("shown", serial=self.update["serial"])
        return self

    def attempt(self, kind, /, **fields):
        """A deed, on the game as it stands: why it is refused, or "" once play rests again."""
        if kind in ("give", "answer", "roll", "rewind") and "revision" not in fields:
            fields["revision"] = self.catch_up().update["revision"]
        reply = self.until("done", kind, **{"id": secrets.token_hex(8), **fields})
        if reply["type"] != "done":
            return reply["refusal"]["reason"]
        self.settle()
        return ""

    def deed(self, kind, /, **fields):
        assert self.attempt(kind, **fields) == ""

    def take(self, *seats):
        for seat in seats:
            self.deed("hand", seat=seat, to=self.company["you"])
        return self

    def place(self, seat):
        return next(place for place in self.company["places"] if place["seat"] == seat)

    def _show(self, update):
        self.update = update
        if update["log"] is not None:
            self.board, self.log = {}, [frame["line"]["text"] for frame in update["log"]]
        self.log += [f["line"]["text"] for f in update["frames"] if f["line"]["text"] or f["why"]]
        for change in filter(None, (each["change"] for each in [*update["frames"], update])):
            for name in change["drop"]:
                del self.board[name]
            self.board |= {piece["id"]: piece["svg"] for piece in change["put"]}
            self.sheets = change["sheets"] or self.sheets

    def settle(self):
        """The frames up to the next choice. A refusal fails the test."""
        frames = []
        while True:
            message = self.receive()
            assert message["type"] == "update", message
            frames += message["frames"]
            self.send("shown", serial=message["serial"])
            if not message["busy"]:
                return frames

    def give(self, seat, action, **fields):
        order = {"type": action, **fields}
        self.send("give", revision=self.update["revision"], seats=[seat], order=order)

    def do(self, seat, action, **fields):
        self.give(seat, action, **fields)
        return self.settle()

    def press(self, button):
        if button["command"]:
            self.send("give", revision=self.update["revision"], **button["command"])
        else:
            self.send("answer", revision=self.update["revision"], answer=button["answer"])
        return self.settle()

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.receive()

    def refusal(self):
        message = self.receive()
        assert message["type"] == "denied", message
        return message["refusal"]

    @property
    def screen(self):
        shown = ("prompt", "aims", "habits", "ending")
        return self.board, self.sheets, self.log, [self.update[part] for part in shown]
