"""A table with no sockets, for tests that play whole games."""

import msgspec

from undercroft.core.screen.language import ENGLISH
from undercroft.server.callers import Caller
from undercroft.server.data.guests import Guest, GuestList
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.starting import start
from undercroft.server.play import messages
from undercroft.server.play.table import OpenTable


class Room:
    """Each person's seat has a guest of its own, named for it. "" is a television."""

    def __init__(self, store, ruleset, text, setup, seed=1):
        quest = Quest("test", ruleset, ruleset.scenarios.read(text))
        game, guest_list = start(store, quest, setup, seed), GuestList(store.folder)
        seats = [seat for seat, player in setup.seats.items() if player == "person"]
        with guest_list.changing(game) as seating:
            seating.guests = {seat: Guest(seat) for seat in seats}
            seating.holders = {seat: seat for seat in seats}
            seating.miniatures = True
        self.table = OpenTable(store, guest_list, game, "127.0.0.1")
        self.match = self.table.match
        self._clients = {
            name: self.table.new_client(Caller(name), 0, ENGLISH, watching=False)
            for name in [*seats, ""]
        }
        self.received = {name: [] for name in self._clients}
        self.updates, self.refusals = {}, []
        for client in self._clients.values():
            self.table.join(client)
        self._play_on()

    def send(self, name, kind, **fields):
        if kind in ("give", "answer", "rewind"):
            fields["revision"] = self.updates[name].revision
        data = msgspec.json.encode({"type": kind, **fields})
        self.table.receive(self._clients[name], msgspec.json.decode(data, type=messages.Input))
        self._play_on()

    def play(self):
        """One move, as the standard bot would make it."""
        match, seat = self.match, self.match.to_act[0]
        if match.wanted:
            self.send(seat, "answer", answer=match.hint_answer(match.wanted))
        else:
            self.send(seat, "give", seats=[seat], order=match.hint(seat).action)

    def _play_on(self):
        self._deliver()
        while self.table.may_step:
            self.table.step()
            self._deliver()

    def _deliver(self):
        for name, client in self._clients.items():
            for message in ENGLISH.rendered(client.outbox):
                self.received[name].append(msgspec.json.encode(message).decode())
                if isinstance(message, messages.Update):
                    self.updates[name] = message
                    client.has_shown(message.serial)
                if isinstance(message, messages.Denied):
                    self.refusals.append(message.refusal.reason)
            client.outbox.clear()
