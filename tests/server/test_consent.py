"""Nobody takes back another's move, or takes another's place, unasked."""

import json
import re

import pytest

from tests.server import quests
from tests.server.players import ALONE, start

PAIR = {"seat.elf": "", "seat.wizard": ""}
END_TURN = {"seats": ["barbarian"], "order": {"type": "EndTurn"}}
GOLD = {"type": "GiveGold", "figure": "barbarian", "gold": 5}


@pytest.fixture
def game(shared):
    return start(shared.site, quests.CROWD, PAIR)


def question(player):
    request = player.catch_up().company["request"]
    return request["text"] if request and request["may_grant"] else ""


def claim(house, game, guest):
    """A new device that says it is that guest, and the page on which it waits."""
    device = house.stranger()
    return device, device.site.post(house.links(game)[0], data={"back": guest})


def test_undoing_a_friends_move_asks_him_and_names_it_even_after_a_restart(shared, game):
    devices = shared.guest(game, "Anna"), shared.guest(game, "Ben")
    devices[0].sit(game).take("dwarf")
    devices[1].sit(game).take("barbarian").deed("give", **END_TURN)
    shared.restart()
    host, anna, ben = shared.sit(game), *(device.sit(game) for device in devices)
    anna.deed("rewind", step="undo")
    assert question(ben) == (
        "Anna (Dwarf) would like to undo Ben's move: “Barbarian: End turn.” Do you agree?"
    )
    assert host.attempt("consent", granted=True) and anna.attempt("consent", granted=True)
    ben.deed("consent", granted=False)
    assert ben.update["awaited"] == ["dwarf"]
    host.deed("rewind", step="undo")
    ben.deed("consent", granted=True)
    assert host.catch_up().update["awaited"] == ["barbarian"]
    host.deed("rewind", step="redo")
    assert "would like to redo Ben's move" in question(ben)


def test_the_host_is_asked_about_his_correction_and_for_a_guest_who_is_away(shared, game):
    host, anna = shared.sit(game), shared.guest(game, "Anna").sit(game).take("dwarf")
    ben = shared.guest(game, "Ben").sit(game).take("barbarian")
    ben.deed("give", **END_TURN)
    host.deed("correct", correction=GOLD)
    anna.deed("rewind", step="undo")
    assert "gives the Barbarian 5 gold" in question(host)
    host.deed("consent", granted=True)
    anna.deed("rewind", step="undo")
    assert not question(host)
    ben.socket.close()
    while not question(host):
        pass
    assert "Ben cannot be asked just now" in question(host)
    host.deed("consent", granted=True)
    assert host.update["awaited"] == ["barbarian"]


def test_a_correction_that_an_undo_has_made_impossible_is_refused_aloud(house):
    player = house.sit(start(house.site, quests.CROWD))
    player.deed("usedice", kinds={"barbarian": ["dice"]})
    player.deed("correct", correction=GOLD)
    player.deed("give", seats=["barbarian"], order={"type": "RollMove"})
    player.deed("correct", correction=GOLD | {"gold": -6})
    player.deed("rewind", step="undo")
    assert player.log[-1] == "The host's correction was waiting, and could no longer be made."
    news = [json.loads(each).get("news") for each in player.received]
    assert f"{player.log[-1]} Barbarian has only 5 gold." in news


def test_a_mistyped_attack_is_mended_after_the_defence_which_stands(house):
    player = house.sit(start(house.site, quests.CROWD))
    player.deed("usedice", kinds={"master": ["dice"], "barbarian": ["dice"]})
    player.deed("give", **END_TURN)
    attack = player.update["call"]
    faces = {face["label"]: face["value"] for face in attack["faces"]}
    skull, black = faces["Skull"], faces["Black shield"]
    player.deed("roll", faces=[skull] * attack["count"])
    player.deed("roll", faces=[black] * 2)
    next_attack, (first, _) = player.update["call"], player.update["rolls"]
    player.deed("rewind", step="retype", roll=first["key"])
    assert (player.update["call"], first["title"]) == (attack, attack["title"])
    player.deed("roll", faces=[skull] + [black] * (attack["count"] - 1))
    assert (player.update["call"], player.sheets[0]["health"]) == (next_attack, [7, 8])
    assert "The dice were entered wrongly, and are asked for again." in player.log


def test_with_only_bots_seated_an_undo_goes_back_a_turn_and_play_stays_there(house):
    game = start(house.site, quests.CROWD, {**ALONE, "seat.barbarian": "standard"})
    host = house.connect(game)
    while "Round 3" not in host.log:
        host.send("shown", serial=host.receive()["serial"])
    host.send("pause", paused=True)
    played = host.catch_up().log[:]
    host.take("barbarian")
    assert (host.update["paused"], host.log) == (True, played)
    while "Round 2" in host.log:
        host.deed("rewind", step="undo")
    assert (host.update["paused"], host.update["change"]["stage"]) == (True, "Round 1")
    house.restart()
    again = house.sit(game)
    assert (again.update["paused"], again.log) == (True, host.log)
    again.deed("rewind", step="undo")
    again.deed("give", **END_TURN)


@pytest.mark.parametrize("seat", ["barbarian", "master"])
def test_a_claim_gives_nothing_until_the_host_allows_it(shared, game, seat):
    old = shared.guest(game, "Ben")
    ben = old.sit(game).company["you"]
    shared.sit(game).deed("hand", seat=seat, to=ben)
    assert claim(shared, game, ben)[1].status_code == 400  # he is still here
    shared.restart()
    host = shared.sit(game)
    (stranger, refused), (new, waiting) = claim(shared, game, ben), claim(shared, game, ben)
    assert [each.site.get(game).status_code for each in (stranger, new, old)] == [403, 403, 200]
    first, second = host.catch_up().company["claims"]
    assert re.search(r"Tell the host: (\d{4})", waiting.text)[1] in second["text"]
    host.deed("admit", device=first["device"], granted=False)
    assert "has not let this device in" in stranger.site.get(refused.url).text
    before = old.sit(game)
    assert before.company["claims"] == []
    assert "Only the host" in before.attempt("admit", device=second["device"], granted=True)
    host.deed("admit", device=second["device"], granted=True)
    assert "another device" in before.receive()["reason"]
    assert new.site.get(waiting.url).url.path == game
    again = new.sit(game)
    assert again.place(seat)["holder"] == again.company["you"]
    assert [each["name"] for each in again.company["people"]] == ["Host", "Ben"]
    assert [each.site.get(game).status_code for each in (stranger, old)] == [403, 403]


def test_a_guests_moves_are_still_his_own_on_a_new_device(shared, game):
    ben = shared.guest(game, "Ben").sit(game).take("barbarian")
    ben.deed("give", **END_TURN)
    shared.restart()
    device, _ = claim(shared, game, ben.company["you"])
    shared.restart()
    host = shared.sit(game)
    host.deed("admit", device=host.company["claims"][0]["device"], granted=True)
    device.sit(game).deed("rewind", step="undo")
    assert host.catch_up().update["awaited"] == ["barbarian"]
