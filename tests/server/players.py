"""A client of a table's socket, which keeps what a browser would show."""

import json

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
        self.sheets = self.update = None

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        self.received.append(self.socket.recv(timeout=30))
        message = json.loads(self.received[-1])
        if message["type"] == "update":
            self._show(message)
        return message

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
        shown = ("prompt", "aims", "places", "habits", "ending")
        return self.board, self.sheets, self.log, [self.update[part] for part in shown]
