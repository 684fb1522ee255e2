"""The game master's counters, on every kind of screen."""

import re

from tests.server import quests
from tests.server.delves import CRYPT, PAIR
from tests.server.players import begin, start

# How his hand shows: tags on his sheet, his menu of counters, and the lines meant for him.
SECRET = re.compile(r'"rule":"AHQ-DC-\d","kind"|"label":"Counters|The counter is|Kept secret')
DRAWN = "The game master draws a dungeon counter."
ALONE = {**PAIR, "seat.hero-2": ""}


def tells(messages):
    return any(map(SECRET.search, messages))


def hand_over(player):
    """Play on, and give what the screen was sent while the game master had it."""
    before = len(player.received)
    if player.update["pass_to"]:
        player.send("uncover")
        player.settle()
        his, player.received = player.received[before:], player.received[:before]
        player.do("master", "EndPhase")
        return his
    if "town" in player.update["change"]["stage"]:
        player.press(next(b for b in player.update["prompt"]["buttons"] if b["primary"]))
    else:
        player.do("hero-1", "EndTurn", model="hero-1")
    return []


def until_a_draw(player):
    for _ in range(80):
        if DRAWN in player.log:
            return
        hand_over(player)
    raise AssertionError("no counter was drawn")


def test_a_hero_is_sent_nothing_of_the_bots_counters(house):
    game = start(house.site, CRYPT, {**ALONE, "option.master_seat": "on"})
    player = house.sit(game)
    until_a_draw(player)
    assert not tells(player.received + house.sit(game).received)


def test_on_a_shared_screen_they_are_sent_only_once_it_has_been_passed(house):
    game = start(house.site, CRYPT, {**ALONE, "seat.master": "person"})
    player = house.sit(game)
    until_a_draw(player)
    assert player.update["pass_to"] == "Game master"
    assert player.ask("hint")["type"] == "denied"
    player.give("master", "EndPhase")
    assert "passed" in player.refusal()["reason"]
    assert not tells(house.sit(game).received)
    assert tells(hand_over(player))
    assert not player.update["pass_to"]
    assert not tells(player.received)


def test_a_game_master_alone_needs_no_cover_and_his_log_goes_when_he_does(house):
    form = {**ALONE, "seat.hero-1": "random", "seat.master": "person"}
    player = house.sit(start(house.site, CRYPT, form))
    while DRAWN not in player.log:
        assert not player.update["pass_to"]
        player.press(player.ask("hint")["preview"]["buttons"][0])
    assert tells(player.log)
    player.send("hand", seat="hero-1")
    player.settle()
    assert DRAWN in player.log
    assert not tells(player.log)


def test_a_party_goes_on_only_to_its_own_games_quests(house):
    game = start(house.site, quests.KEEPER)
    player = house.sit(game)
    player.do("barbarian", "Concede")
    assert {each["ref"].partition("/")[0] for each in player.update["ending"]["others"]} == {
        "heroquest"
    }
    reply = house.site.post("/games", data={"after": game[7:], "quest": "advanced/gnawed-vault"})
    assert (reply.status_code, "The quest is not for HeroQuest" in reply.text) == (400, True)


def test_play_seats_the_bot_as_game_master(house):
    places = house.sit(begin(house.site, {"quest": "advanced/gnawed-vault"})).company["places"]
    assert [place["seat"] for place in places if place["level"]] == ["master"]
