"""The stated limits, and a disk that fails."""

import socket
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server import quests
from tests.server.house import House
from tests.server.players import start
from undercroft.server.gate.limits import Limits
from undercroft.server.play.messages import MAX_BYTES

END_TURN = {"seats": ["barbarian"], "order": {"type": "EndTurn"}}


def limited(tmp_path, **limits):
    return closing(House(tmp_path, "table.test", Limits(**limits)))


def test_open_games_screens_and_guests_are_limited(tmp_path):
    with limited(
        tmp_path, tables=2, sockets=5, sockets_at_table=3, sockets_of_guest=1, guests=1
    ) as house:
        first, second, third = (start(house.site, quests.KEEPER) for _ in range(3))
        anna, join = house.guest(first, "Anna"), house.links(first)[0]
        assert "table is full" in house.stranger().site.post(join, data={"name": "Ben"}).text
        house.restart()
        anna.sit(first)
        assert "open 1 time," in anna.connect(first).receive()["reason"]
        for game in (first, first, second):
            house.sit(game)
        assert "3 screens" in house.connect(first).receive()["reason"]
        assert "2 games" in house.connect(third).receive()["reason"]
        house.sit(second)
        assert "5 screens" in house.connect(second).receive()["reason"]


def test_a_flood_is_refused_and_then_cut_off_and_others_play_on(tmp_path):
    with limited(tmp_path, rate=0.001, burst=10) as house:
        game = start(house.site, quests.KEEPER)
        flooder, stranger = house.sit(game), house.stranger()
        for _ in range(10):
            flooder.send("ping")
        assert "Too many messages" in flooder.attempt("halt")
        with pytest.raises(ConnectionClosed, match="Too many messages"):
            for _ in range(20):
                flooder.ask("ping")
        statuses = [stranger.site.get("/static/shared/base.css").status_code for _ in range(11)]
        assert (statuses[0], statuses[-1]) == (200, 429)
        house.sit(game).deed("give", **END_TURN)


def test_a_burst_within_the_limit_is_answered_whole(tmp_path):
    with limited(tmp_path, backlog=10) as house:
        player = house.sit(start(house.site, quests.KEEPER))
        for _ in range(200):
            player.send("ping")
        assert {player.receive()["type"] for _ in range(200)} == {"pong"}


def test_connections_past_the_limit_are_told_so_and_silent_ones_are_dropped(tmp_path):
    with limited(tmp_path, connections=3, silence=0.5) as house, ExitStack() as stack:
        address = "127.0.0.1", urlsplit(house.address).port
        lines = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(5)]
        assert b"3 connections are open" in lines[-1].recv(200)
        assert lines[0].recv(200) == b""
        assert house.site.get("/").status_code == 200


def test_a_message_too_large_ends_the_line_and_a_malformed_deed_is_answered_by_its_id(house):
    player = house.sit(start(house.site, quests.KEEPER))
    reply = player.ask("roll", id="mine", revision=0, faces="six")
    assert (reply["id"], "malformed" in reply["refusal"]["reason"]) == ("mine", True)
    for junk in (b"\xff\xfe", "[" * 9_000, "null", '{"type": "hand", "seat": 1}'):
        player.socket.send(junk)
        assert "malformed" in player.refusal()["reason"]
    assert "no such bot" in player.attempt("hand", seat="barbarian", level="person")
    assert "takes no part" in player.attempt("hand", seat="elf")
    player.socket.send("x" * (MAX_BYTES + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        player.receive()


def test_on_a_full_disk_a_move_is_refused_whole_and_can_be_made_later(shared, monkeypatch):
    game = start(shared.site, quests.CELLAR)
    device, connections, connect = shared.guest(game, "Anna"), [], sqlite3.connect
    shared.restart()

    def spy(address, **settings):
        connection = connect(address, **settings)
        connections.extend([connection] * ("/games/" in address))
        return connection

    monkeypatch.setattr(sqlite3, "connect", spy)
    anna = device.sit(game).take("barbarian")
    connections[0].execute("PRAGMA max_page_count = 1")
    for turn in range(100):
        move, log = {"id": str(turn), "revision": anna.update["revision"], **END_TURN}, anna.log[:]
        reply = anna.until("done", "give", **move)
        while reply["type"] == "done" and anna.receive().get("busy"):
            anna.send("shown", serial=anna.update["serial"])
        if anna.catch_up().update["paused"] or reply["type"] == "denied":
            break
    refusal = next(each for each in anna.received if '"denied"' in each)
    assert ("disk is full" in refusal, str(shared.data) in refusal) == (True, False)
    assert device.sit(game).log == anna.log
    connections[0].execute("PRAGMA max_page_count = 100000")
    anna.send("pause", paused=False)
    anna.deed("give", **move)
    assert len(anna.log) > len(log)


@pytest.mark.parametrize("cause", ["damaged", "in format 99, from a newer Undercroft"])
def test_a_list_of_guests_that_cannot_be_read_is_left_alone_and_the_host_plays(tmp_path, cause):
    file = tmp_path / "guests.sqlite"
    with closing(sqlite3.connect(file)) as sql:
        sql.execute("PRAGMA user_version = 99")
    if cause == "damaged":
        file.write_bytes(b"not a database" * 100)
    before = file.read_bytes()
    with limited(tmp_path) as house:
        player = house.sit(start(house.site, quests.KEEPER))
        assert f"The file of guests is {cause}" in player.ask("invite")["refusal"]["reason"]
        assert cause in str(house.app.state.guests_fault)
        player.deed("give", **END_TURN)
    assert file.read_bytes() == before
