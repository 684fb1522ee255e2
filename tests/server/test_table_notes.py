"""Notes that are left to the table: their buttons at a table, keeping, and a friend's answers."""

import re

import pytest
from msgspec.structs import replace

from tests.server.players import ALONE, add_quest, begin
from undercroft.server.data import answering
from undercroft.server.data.store import Store

QUEST = """
version = 2
game = "heroquest"
name = "The Damp Larder"
goals = [{ kind = "clear" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }]
monsters = [{ kind = "cheese-mite", at = [7, 2] }]
breeds = [{ id = "cheese-mite", kind = "goblin" }]

[[notes]]
text = "Whoever licks the salt gains <b>forty</b> coins, and a blister."
letter = "A"
at = [2, 2]
manual = true
offers = [{ do = "gold", amount = 40 }, { do = "damage", amount = 1 }]
"""
SECRET = QUEST + "secret = true\n"
VACANT = '\n[[notes]]\ntext = ""\nletter = "X"\nat = [6, 3]\nmanual = true\nvacant = true\n'
GOLD = {"do": "gold", "amount": 40}


def begun(house, text=QUEST, form=ALONE):
    ref = add_quest(house.site, text)
    return ref.partition("/")[2], begin(house.site, {"quest": ref, **form})


def stored(house, kept):
    return answering.quest_of(Store(house.data), kept).scenario


def change(house, kept, old, new):
    store = Store(house.data)
    was = store.quest(kept)
    assert old in was.text
    store.swap_quest(was, replace(was, text=was.text.replace(old, new)))


def test_bots_wait_for_a_note_whose_button_works_once_and_outlasts_a_restart(house):
    _, game = begun(house)
    host = house.sit(game)
    host.deed("hand", seat="barbarian", level="standard")
    assert host.update["waiting"] == "Waiting for a note" and "Round 2" not in host.log
    host.deed("tap", note=0, offer=0)
    assert "already" in host.attempt("tap", note=0, offer=0)
    house.restart()
    host = house.sit(game)
    assert [each["is_taken"] for each in host.update["note"]["offers"]] == [True, False]
    assert host.log.count("Correction: Give the Barbarian 40 gold.") == 1
    host.deed("rewind", step="undo")
    assert not host.update["note"]["offers"][0]["is_taken"] and not host.update["note"]["done"]
    host.deed("close", note=0)
    assert host.update["ending"] and not host.update["note"]


def test_keeping_follows_undo_and_redo_and_leaves_later_edits_alone(house):
    kept, game = begun(house)
    before, host = stored(house, kept), house.sit(game)
    host.deed("tap", note=0, offer=1)
    host.deed("rewind", step="undo")
    host.deed("tap", note=0, offer=0)
    change(house, kept, "The Damp Larder", "The Dry Larder")
    host.deed("close", note=0, keep=True)
    quest = stored(house, kept)
    ((effect,),) = [each.effects for each in quest.triggers]
    assert (quest.name, effect.amount, quest.notes[0].manual) == ("The Dry Larder", 40, False)
    host.deed("rewind", step="undo")
    assert (stored(house, kept).notes, stored(house, kept).triggers) == (before.notes, ())
    host.deed("rewind", step="redo")
    assert stored(house, kept) == quest
    again = house.sit(begin(house.site, {"quest": f"library/{kept}", **ALONE}))
    assert not again.update["note"] and any("40 gold" in line for line in again.log)
    answering.answer(Store(house.data), kept, *_another_answer(house, kept))
    host.deed("rewind", step="undo")
    assert stored(house, kept).triggers[0].effects[0].amount == 75
    assert not host.update["note"]["can_keep"]


def _another_answer(house, kept):
    quest = answering.quest_of(Store(house.data), kept)
    (query,) = quest.ruleset.notes.queries(quest.scenario)
    return query.key, type(query.answer)(({"do": "gold", "amount": 75},))


@pytest.mark.parametrize("fate", ["reworded", "deleted"])
def test_a_note_that_the_library_no_longer_has_is_played_but_not_kept(house, fate):
    kept, game = begun(house)
    host = house.sit(game)
    if fate == "deleted":
        Store(house.data).library.remove(kept)
    else:
        change(house, kept, "blister", "cough")
    host.deed("tap", note=0, offer=0)
    assert not host.update["note"]["can_keep"]
    assert "no longer has that note" in host.attempt("close", note=0, keep=True)
    host.deed("close", note=0)


def test_a_secret_note_reaches_only_whoever_keeps_the_secrets(shared):
    _, game = begun(shared, SECRET, {**ALONE, "seat.master": "person"})
    host, master = shared.sit(game), shared.guest(game, "Anna").sit(game)
    host.deed("hand", seat="master", to=master.company["you"])
    host.send("unfold", note=0)
    assert host.catch_up().update["note"] is None
    assert "for another" in host.attempt("tap", note=0, offer=0)
    assert "for another" in host.attempt("close", note=0)
    assert "salt" in master.catch_up().update["note"]["text"]
    master.deed("tap", note=0, offer=0)
    master.deed("close", note=0)
    assert "salt" not in "".join(host.catch_up().received)


def test_with_a_bot_for_master_the_host_must_ask_to_see_it_and_guests_get_no_buttons(shared):
    _, game = begun(shared, SECRET)
    host, guest = shared.sit(game), shared.guest(game, "Anna").sit(game).take("barbarian")
    assert host.catch_up().update["note"]["is_folded"] and "salt" not in "".join(host.received)
    host.send("unfold", note=0)
    guest.send("unfold", note=0)
    assert len(host.catch_up().update["note"]["offers"]) == 2
    assert "salt" not in "".join(guest.catch_up().received)
    _, game = begun(shared)
    host, guest = shared.sit(game), shared.guest(game, "Anna").sit(game).take("barbarian")
    assert "salt" in guest.update["note"]["text"] and not guest.update["note"]["offers"]
    assert "for another" in guest.attempt("close", note=0)


def test_the_hosts_form_offers_the_quests_own_breeds_only_when_he_asks(house):
    _, game = begun(house)
    edit = {"do": "add", "path": "triggers.0.effects", "value": "monster"}
    for spoils in (False, True):
        reply = house.site.post(f"{game}/steps", json={"steps": {}, "edit": edit, "spoils": spoils})
        assert reply.json()["steps"]["effects"][0]["do"] == "monster"
        assert ("cheese-mite" in reply.text) == spoils


def test_a_friends_link_answers_this_quests_notes_and_opens_nothing_else(shared):
    kept = add_quest(shared.site, QUEST + VACANT).partition("/")[2]
    invitation = shared.site.get(f"/answers/{kept}").text
    link, friend = re.search(r"/answer/[\w-]+", invitation)[0], shared.stranger().site
    shared.restart()
    assert "salt" not in invitation + friend.get(link).text and "2 questions" in invitation
    asked = friend.get(f"{link}?n=1").text
    assert "&lt;b&gt;forty" in asked and "<b>forty" not in asked
    assert "Who stands on X?" in friend.get(f"{link}?n=2").text
    key = re.search(r"[0-9a-f]{16}-1", asked)[0]

    def send(effects, **more):
        body = {"steps": {"effects": effects}, "key": key, "save": True, **more}
        return friend.post(link, json=body).json()

    assert not send([GOLD])["fault"] and stored(shared, kept).triggers
    assert "no door" in send([{"do": "open", "at": [9, 9]}])["fault"]
    assert send([GOLD], edit={"do": "set", "path": "name", "value": "Mine"})["refusal"]
    teleport = {"do": "add", "path": "triggers.0.effects", "value": "teleport"}
    assert send([], edit=teleport)["fault"] == "It needs a square."
    quest = stored(shared, kept)
    assert (quest.name, quest.triggers[0].effects[0].amount) == ("The Damp Larder", 40)
    assert "1 question is" in friend.get(f"{link}?n=3").text
    send([])
    assert stored(shared, kept).notes[0].manual and not stored(shared, kept).triggers
    for path in ("/", f"/answers/{kept}", f"/editor/{kept}"):
        assert friend.get(path).status_code == 403
    shared.site.post(f"/answers/{kept}")
    assert friend.get(link).status_code == friend.post(link, json={}).status_code == 404
