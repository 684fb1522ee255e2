"""All that a hero's device and a television are sent over whole games, with a human master."""

from contextlib import closing

import msgspec
import pytest

from tests.server import quests
from tests.server.delves import CRYPT
from tests.server.room import Room
from tests.server.test_secrets import tells
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.games.advanced import state
from undercroft.games.advanced.rules import counters
from undercroft.server.data.store import Store

# Grask and the note are found in play. Nothing leads to the far room.
DUNGEON = """
goals = [{{ kind = "slay", target = "Grask", text = "Slay the warden." }}]
monsters = [
    {{ kind = "orc", name = "Grask", at = [7, 2], body = 2, attack = 1 }},
    {{ kind = "{kind}", name = "{name}", at = [{x}, 15] }},
]
notes = [{{ text = "Something stirs.", at = [6, 2] }}, {{ text = "{note}", at = [{x}, 16] }}]
traps = [{{ kind = "pit", at = [{x}, 14] }}]
treasure = [{{ area = [{x}, 15], gold = {gold} }}]
"""
FAR = {"kind": "mummy", "name": "Imset", "note": "All is still.", "gold": 7771, "x": 22}
OTHER = {"kind": "gargoyle", "name": "Vorn", "note": "Wings creak.", "gold": 7772, "x": 23}


def room(tmp_path, game, text, setup):
    return Room(Store(tmp_path), games.ruleset(game), text, setup)


def quest(tmp_path, far, master):
    seats = {"barbarian": "person", "master": master}
    return room(tmp_path, "heroquest", quests.quest(DUNGEON.format(**far)), Setup(seats))


@pytest.mark.parametrize("master", ["person", "standard"])
def test_a_quest_tells_nothing_before_it_is_found_and_nothing_of_what_never_is(tmp_path, master):
    first, second = quest(tmp_path, FAR, master), quest(tmp_path, OTHER, master)
    with closing(first.table), closing(second.table):
        early = []
        while not first.match.outcome:
            known = first.match.state.known
            if not known.monsters and not any(door.is_open for door in known.doors):
                early = first.received["barbarian"] + first.received[""]
            for each in (first, second):
                each.send("barbarian", "look", at=[22.5, 15.5])
                each.play()
    assert not first.refusals
    for name in ("barbarian", ""):
        sent = "".join(first.received[name])
        assert ("Grask" in sent, "Something stirs" in sent) == (True, True)
        assert not [word for word in ("Imset", "All is still", "7771", "7,771") if word in sent]
        assert first.received[name] == second.received[name]
    assert early
    assert not [word for word in ("Grask", "Something stirs") if word in "".join(early)]
    assert master != "person" or "Imset" in "".join(first.received["master"])


def secret_moves(table, kind):
    match = table.match
    game = match.ruleset.game
    actions = game.actions(game.view(match.state, "master"), "master")
    return [each for each in actions if msgspec.to_builtins(each)["type"] == kind]


def meddle(table):
    """The master arms a counter, undoes that, redoes it, and takes the counter back."""
    if table.match.wanted or not (arming := secret_moves(table, "Arm")):
        return 0
    table.send("master", "give", seats=["master"], order=arming[0])
    table.send("master", "rewind", step="undo")
    table.send("master", "rewind", step="redo")
    table.send("master", "give", seats=["master"], order=secret_moves(table, "Unarm")[-1])
    return 1


@pytest.fixture
def twins(tmp_path, monkeypatch):
    """Two expeditions alike, whose master draws a trap counter every turn."""
    monkeypatch.setattr(state, "COUNTERS", ["trap"])
    monkeypatch.setattr(counters, "DRAWS_ON", range(1, 13))
    setup = Setup({"hero-1": "person", "master": "person"})
    first, second = (room(tmp_path, "advanced", CRYPT, setup) for _ in range(2))
    with closing(first.table), closing(second.table):
        yield first, second


def test_nothing_sent_to_a_hero_changes_with_what_the_master_does_in_secret(twins):
    (plain, meddled), count = twins, 0
    while not plain.match.outcome:
        count += meddle(meddled) if count < 12 else 0
        plain.play()
        meddled.play()
    assert (count > 0, meddled.refusals) == (True, [])
    assert tells(meddled.received["master"])
    for name in ("hero-1", ""):
        assert not tells(meddled.received[name])
        assert meddled.received[name] == plain.received[name]


def test_a_heros_undo_passes_over_the_masters_secret_moves(twins):
    plain, meddled = twins
    while not meddle(meddled):
        plain.play()
        meddled.play()
    for each in twins:
        each.send("hero-1", "rewind", step="undo")
        if '"may_grant":true' in "".join(each.received["master"]):
            each.send("master", "consent", granted=True)
    assert meddled.updates["hero-1"].log is not None
    assert meddled.received["hero-1"] == plain.received["hero-1"]


def test_whether_a_hero_can_redo_tells_nothing_of_a_secret_move(twins):
    plain, meddled = twins
    while plain.match.wanted or not secret_moves(plain, "Arm"):
        plain.play()
        meddled.play()
    for each in twins:
        each.play()
        each.send("master", "rewind", step="undo")
        if '"may_grant":true' in each.received["hero-1"][-1]:
            each.send("hero-1", "consent", granted=True)
        assert "redo" in each.updates["master"].steps
    meddled.send("master", "give", seats=["master"], order=secret_moves(meddled, "Arm")[0])
    assert (plain.match.can_redo, meddled.match.can_redo) == (True, False)
    for each in twins:
        each.send("hero-1", "rewind", step="redo")
    assert meddled.received["hero-1"] == plain.received["hero-1"]
