import pytest

from tests.correcting import Host
from tests.heroquest.position import BASE, Script, begin, door, position
from undercroft.core.match import corrections as fix
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import MASTER

pytestmark = pytest.mark.rule("HQ-HOST-1")
host = Host(RULESET, Script, "barbarian")
LAIR = {"doors": [door((2, 0), (2, 1))], "monsters": [{"kind": "orc", "at": (3, 2)}]}


def test_a_moved_hero_looks_about_but_springs_nothing():
    game = position("B..p", monsters=[{"kind": "orc", "at": (25, 5)}])
    assert host.corrects(game, fix.MoveFigure("barbarian", (3.9, 0.1))) == "moves the Barbarian."
    assert (game.where("barbarian"), game["barbarian"].body, game.known.traps) == ((3, 0), 8, [])
    assert not game.known.monsters and not game.known.turn.moved
    host.corrects(game, fix.MoveFigure("barbarian", (25.5, 0.5)))
    assert game.where("orc") == (25, 5)


@pytest.mark.parametrize(
    ("at", "why"),
    [((1, 0), "stands there"), ((3, 0), "blocked"), ((2, 2), "not seen"), ((-0.1, 0), "off the")],
)
def test_a_figure_goes_only_on_free_floor_that_has_been_seen(at, why):
    game = position("Bo.#")
    assert why in host.refuses(game, fix.MoveFigure("barbarian", at))
    assert why in host.refuses(game, fix.AddFigure("orc", at))


def test_an_added_monster_acts_in_the_dark_masters_next_turn():
    game = position("B..")
    assert host.corrects(game, fix.AddFigure("orc", (2.5, 0.5))) == "puts an Orc on the board."
    assert list(game.turn(MASTER).known.waiting) == [game["orc"].id]


def test_slaying_the_last_monster_meets_its_goal_and_ends_the_dark_masters_turn():
    vex = {"kind": "orc", "name": "Vex", "gold": 30}
    game = position("B.X", X=vex, turn=MASTER, goals=[{"kind": "slay", "target": "Vex"}])
    assert "Slay it instead" in host.refuses(game, fix.RemoveFigure(game["Vex"].id))
    host.corrects(game, fix.SetHealth(game["Vex"].id, 0))
    known = game.known
    assert (known.goals[0].status, known.piles[0].gold, known.playing) == ("met", 30, "barbarian")


def test_a_removed_monster_leaves_only_what_the_quest_needs():
    vex = {"kind": "orc", "name": "Vex", "gold": 30, "items": ["helmet", "shield"]}
    game = position("B.X", X=vex, goals=[{"kind": "fetch", "target": "shield"}])
    assert host.corrects(game, fix.RemoveFigure(game["Vex"].id)) == "takes Vex off the board."
    (pile,) = game.known.piles
    assert (game.known.monsters, pile.gold, [item.id for item in pile.items]) == ([], 0, ["shield"])


def test_a_hero_with_no_body_dies_unasked_and_comes_back_with_his_goods():
    game = position("BD.").equip("barbarian", "potion-of-healing")
    host.corrects(game, fix.SetHealth("barbarian", 0))
    assert game.is_dead("barbarian") and game.known.playing == "dwarf"
    assert host.choices(game).kinds[0].label == "Bring back the Barbarian"
    host.corrects(game, fix.AddFigure("barbarian", (2.5, 0.5)))
    assert (game["barbarian"].body, game.where("barbarian"), game.known.piles) == (8, (2, 0), [])
    assert game.items("barbarian") == ["broadsword", "potion-of-healing"]


def test_a_prisoner_who_is_removed_fails_the_rescue_until_he_is_brought_back():
    game = position("B.P", goals=[{"kind": "rescue", "target": "Pip"}])
    host.corrects(game, fix.RemoveFigure(game["Pip"].id))
    assert game.known.goals[0].status == "failed"
    host.corrects(game, fix.AddFigure(game["Pip"].id, (1.5, 0.5)))
    assert (game.known.goals[0].status, game["Pip"].seat) == ("open", "barbarian")


def test_removing_the_last_hero_loses_the_quest_but_not_before_it_begins():
    game = position("B.")
    shop = begin(game.quest, "B", party='{"version": 1}')
    assert "before the quest" in host.refuses(shop, fix.RemoveFigure("barbarian"))
    host.corrects(game, fix.RemoveFigure("barbarian"))
    assert game.known.outcome.reason == "dead"


def test_body_gold_and_items():
    game, hero = position("B.o"), "barbarian"
    assert host.corrects(game, fix.SetHealth(hero, 1)) == "leaves the Barbarian with 1 Body Point."
    assert host.corrects(game, fix.GiveGold(hero, 50)) == "gives the Barbarian 50 gold."
    assert host.corrects(game, fix.GiveGold(hero, -20)) == "takes 20 gold from the Barbarian."
    assert host.corrects(game, fix.GiveItem(hero, "helmet")) == "gives the Barbarian a Helmet."
    host.corrects(game, fix.TakeItem(hero, "broadsword"))
    assert (game[hero].body, game[hero].gold, game.items(hero)) == (1, 30, ["helmet"])
    assert host.refuses(game, fix.SetHealth(hero, 9)) == "Barbarian can have 8 at most."
    assert host.refuses(game, fix.GiveGold(hero, -31)) == "Barbarian has only 30 gold."
    assert host.refuses(game, fix.TakeItem(hero, "shield")) == "Barbarian does not have that."
    assert host.refuses(game, fix.GiveGold(game["orc"].id, 5)) == "Orc cannot carry gold."


def test_what_the_quest_seeks_is_never_doubled_or_lost():
    goals, chest = [{"kind": "fetch", "target": "helmet"}], {"at": (3, 2), "items": ["helmet"]}
    game = position("B.", goals=goals, treasure=[chest])
    sought = host.choices(game).items[0].key
    host.corrects(game, fix.GiveItem("barbarian", sought))
    assert (game.known.goals[0].status, game.hidden.treasure[0].pile.items) == ("met", [])
    host.corrects(game, fix.TakeItem("barbarian", sought))
    assert (game.known.goals[0].status, game.known.piles[0].items[0].id) == ("open", "helmet")


def test_an_opened_door_shows_the_room_and_a_secret_one_is_not_given_away():
    game = position("B.", **LAIR)
    assert host.corrects(game, fix.OpenDoor((2.6, 1.2))) == "opens a door."
    assert game.where("orc") == (3, 2)
    secret = position("B.", doors=[door((2, 0), (2, 1), secret=True)])
    assert host.refuses(secret, fix.OpenDoor((2.5, 1))) == "No shut door is known there."


@pytest.mark.parametrize(
    ("winner", "title", "gold"), [("heroes", "Victory", 90), (MASTER, "Defeat", 0)]
)
def test_an_ended_quest_has_its_verdict_and_carries_its_party(winner, title, gold):
    game = position("B.", reward=90)
    assert "cannot end that way" in host.refuses(game, fix.EndGame(None))
    host.corrects(game, fix.EndGame(winner))
    assert host.verdict(game).title == title
    assert campaign.read(BASE, campaign.carry(game.state)).heroes["barbarian"].gold == gold
