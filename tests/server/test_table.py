import pytest

from tests.server import quests
from tests.server.players import ALONE, start
from tests.server.quests import square
from undercroft.server.play.client import LOOKAHEAD

PAIR = {"seat.elf": "", "seat.wizard": ""}


def at_the_door(house, quest):
    player = house.sit(start(house.site, quest))
    player.do("barbarian", "RollMove")
    player.do("barbarian", "Move", to=square(4, 2))
    return player


def open_the_door(player):
    return player.do("barbarian", "Open", a=square(4, 2), b=square(5, 2))


def test_nothing_sent_tells_what_is_behind_a_closed_door(house):
    first = at_the_door(house, quests.behind_the_door("orc", "Grask", "Something stirs."))
    second = at_the_door(house, quests.behind_the_door("mummy", "Imset", "All is still."))
    for player in (first, second):
        for x in (4.5, 5.0, 5.5):
            assert player.ask("look", at=[x, 2.5])["type"] == "seen"
        assert player.ask("hint")["type"] == "advice"
    assert first.received == second.received
    assert not any("Grask" in message or "stirs" in message for message in first.received)
    open_the_door(first)
    assert "Grask" in "".join(first.board.values())
    assert "Something stirs." in first.log


def test_a_room_comes_with_the_frame_that_reveals_it_and_only_changes_are_sent(house):
    player = at_the_door(house, quests.behind_the_door())
    frames = open_the_door(player)
    put = [[piece["id"] for piece in f["change"]["put"]] if f["change"] else [] for f in frames]
    (revealing,) = [frame for frame, ids in zip(frames, put, strict=True) if "floor:B" in ids]
    assert revealing["line"]["cue"]["kind"] == "reveal"
    assert not any("floor:A" in ids for ids in put)


def test_a_refusal_names_its_rule_and_changes_nothing(house):
    player = at_the_door(house, quests.behind_the_door())
    player.give("barbarian", "Move", to=square(20, 2))
    assert player.refusal()["rule"].startswith("HQ-")
    open_the_door(player)


def test_an_input_sent_twice_is_done_once(house):
    player = house.sit(start(house.site, quests.CELLAR))
    revision = player.update["revision"]
    player.do("barbarian", "EndTurn")
    player.send("give", revision=revision, seats=["barbarian"], order={"type": "EndTurn"})
    assert "moved on" in player.refusal()["reason"]
    assert [line for line in player.log if line.startswith("Round")] == ["Round 1", "Round 2"]


def test_two_players_drink_at_once_and_both_screens_agree(house):
    game = start(house.site, quests.CELLAR, PAIR)
    first = house.sit(game)
    first.do("barbarian", "SearchTreasure", area="A")
    first.do("barbarian", "Give", to="dwarf", item="potion-of-strength")
    second = house.sit(game)
    first.give("barbarian", "Drink", item="potion-of-strength")
    second.give("dwarf", "Drink", item="potion-of-strength")
    for player in (first, second):
        while sum("drinks" in line for line in player.log) < 2:
            player.settle()
    assert first.screen == second.screen


def test_the_bots_seat_cannot_be_played(house):
    player = house.sit(start(house.site, quests.KEEPER))
    player.give("master", "Concede")
    assert "not yours" in player.refusal()["reason"]
    assert player.update["ending"] is None


def test_the_bot_plays_no_further_ahead_than_has_been_shown(house):
    game = start(house.site, quests.behind_the_door(), {**ALONE, "seat.barbarian": "standard"})
    player = house.connect(game)
    serials = [player.receive()["serial"] for _ in range(LOOKAHEAD)]
    assert player.ask("look", at=[0, 0])["type"] == "seen"
    assert player.ask("shown", serial=serials[0])["serial"] == serials[-1] + 1


def test_a_hero_is_handed_to_the_bot_and_taken_back(house):
    player = house.sit(start(house.site, quests.behind_the_door(), PAIR))
    player.send("hand", seat="barbarian", level="standard")
    assert any(frame["why"] for frame in player.settle())
    assert "dwarf" in player.update["prompt"]["title"].lower()
    player.send("hand", seat="barbarian")
    player.settle()
    player.do("dwarf", "EndTurn")
    assert "barbarian" in player.update["prompt"]["title"].lower()


def test_an_order_of_several_turns_can_be_stopped(house):
    quest = quests.quest("").replace("[[3, 2]]", "[[0, 0]]")
    player = house.sit(start(house.site, quest))
    (go, *_) = player.ask("look", at=[25.5, 0.5])["preview"]["buttons"]
    player.send("give", revision=player.update["revision"], **go["command"])
    assert player.receive()["under_orders"]
    player.send("halt")
    player.settle()
    assert not player.update["under_orders"]
    assert "translate(20 20)" not in player.board["barbarian"]
    assert "translate(1020 20)" not in player.board["barbarian"]


def test_a_hint_can_be_played(house):
    player = house.sit(start(house.site, quests.KEEPER))
    advice = player.ask("hint")
    revision = player.update["revision"]
    player.press(advice["preview"]["buttons"][0])
    assert advice["why"]
    assert player.update["revision"] > revision


def test_a_standing_answer_holds_in_the_next_game(house):
    player = house.sit(start(house.site, quests.KEEPER))
    player.send("sethabit", kind="defend", habit="never")
    player.settle()
    habits = house.sit(start(house.site, quests.CELLAR)).update["habits"]
    assert habits == {"pass": "always", "defend": "never"}
    player.send("sethabit", kind="pass", habit=None)
    player.settle()
    assert house.sit(start(house.site, quests.CELLAR)).update["habits"] == {"defend": "never"}


@pytest.mark.parametrize(
    "message",
    [
        "{",
        '{"type": "dance"}',
        '{"type": "look", "at": [1e300, 0]}',
        '{"type": "give", "revision": 99, "seats": ["barbarian"], "order": {"type": "Fly"}}',
        '{"type": "give", "revision": 99, "seats": [], "order": {"type": "EndTurn"}}',
        '{"type": "answer", "revision": 99, "answer": "yes"}',
    ],
)
def test_a_bad_message_is_refused_and_play_goes_on(house, message):
    player = house.sit(start(house.site, quests.CELLAR))
    player.socket.send(message)
    assert "referee failed" not in player.refusal()["reason"]
    player.do("barbarian", "EndTurn")
