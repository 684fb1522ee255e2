"""What the end of a game says is kept, is kept."""

import pytest

from tests.server import quests
from tests.server.players import ALONE, begin, start


def win(house, game, *corrections):
    player = house.sit(game)
    for correction in (*corrections, {"type": "EndGame", "winner": "heroes"}):
        player.deed("correct", correction=correction)
    return player


GIFTS = (
    {"type": "GiveGold", "figure": "barbarian", "gold": 1200},
    {"type": "GiveItem", "figure": "barbarian", "item": "helmet"},
)


def test_a_victory_names_gold_and_items_and_practice_claims_neither(house):
    game = start(house.site, quests.KEEPER)
    ending = win(house, game, *GIFTS).update["ending"]
    (kept,) = ending["kept"]
    assert kept.startswith("Barbarian: 1,500 gold") and "Helmet" in kept
    update = win(house, begin(house.site, {"after": game[7:], **ALONE}), GIFTS[0]).update
    assert (update["ending"]["kept"], "practice" in update["ending"]["fate"]) == ([], True)
    assert "gold" not in update["prompt"]["text"]


def test_a_trial_keeps_nothing(house):
    game = start(house.site, quests.KEEPER, {**ALONE, "trial": ""})
    ending = win(house, game, *GIFTS).update["ending"]
    assert (ending["kept"], ending["carries"], "trial" in ending["fate"]) == ([], False, True)


@pytest.mark.parametrize("quest", ["heroquest/drowned-bell", "advanced/gnawed-vault"])
def test_a_win_that_is_given_leaves_no_goal_open_and_claims_none(house, quest):
    update = win(house, begin(house.site, {"quest": quest})).update
    assert (update["aims"], len(update["ending"]["kept"]) >= 4) == ([], True)


def test_the_ending_and_the_invitation_lead_to_the_game_that_follows(shared):
    game = start(shared.site, quests.KEEPER)
    host = win(shared, game)
    onward = begin(shared.site, {"after": game[7:], "quest": "heroquest/drowned-bell"})
    ending = host.catch_up().update["ending"]
    assert (ending["next"], ending["begun"]["ref"]) == (None, onward[7:])
    device, television = shared.guest(game, "Anna"), shared.stranger()
    assert television.site.get(shared.links(game)[1]).url.path == onward
    anna = device.sit(onward)
    assert anna.company["you"]


def test_guests_follow_a_host_who_goes_back_and_chooses_another_quest(shared):
    game = start(shared.site, quests.KEEPER)
    device = shared.guest(game, "Anna")
    win(shared, game)
    anna = device.sit(begin(shared.site, {"after": game[7:], "quest": "heroquest/drowned-bell"}))
    other = begin(shared.site, {"after": game[7:], "quest": "heroquest/ferrymans-cellar"})
    assert anna.receive() == {"type": "moved", "path": other}
