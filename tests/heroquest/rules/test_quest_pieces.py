"""Keys, false doors, allies, and the quest's own monsters and items."""

import pytest

from tests.heroquest.position import door, position
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import figures

CELL = (1, 0), (1, 1)
KEY = {"id": "iron-key", "name": "Iron Key"}


def gift(item):
    return {"when": "start", "then": [{"give": item}]}


def causes(game):
    return [event.cause for event in game.told(ev.DoorStuck)]


@pytest.mark.rule("HQ-QUEST-6")
@pytest.mark.parametrize("oddity", [{"locked": True}, {"key": "iron-key"}, {"false": True}])
def test_a_locked_or_false_door_looks_like_any_other(oddity):
    odd = position(".B", doors=[door(*CELL, **oddity)], things=[KEY])
    plain = position(".B", doors=[door(*CELL)], things=[KEY])
    # A catalogue's key is a digest, and tells nothing.
    seen = (repr(each.known).replace(each.known.catalogue_key, "") for each in (odd, plain))
    assert len(set(seen)) == 1


@pytest.mark.rule("HQ-QUEST-6")
def test_a_locked_door_opens_only_for_the_hero_with_its_key():
    fields = {"doors": [door(*CELL, key="iron-key")], "things": [KEY]}
    game = position("BD", triggers=[gift("iron-key")], turn="dwarf", **fields).do(do.Open(*CELL))
    assert (causes(game), game.known.doors[0].is_open) == (["locked"], False)
    game = position("DB", triggers=[gift("iron-key")], **fields).do(do.Open(*CELL))
    assert (game.known.doors[0].is_open, "iron-key" in game.items("barbarian")) == (True, True)


@pytest.mark.rule("HQ-QUEST-6")
def test_the_genie_is_no_locksmith():
    game = position("W.", doors=[door(*CELL, locked=True)]).cast("genie", door=CELL)
    assert (causes(game), game.known.doors[0].is_open) == (["locked"], False)


@pytest.mark.rule("HQ-QUEST-6")
def test_a_false_door_is_taken_off_and_shows_nothing():
    game = position(".B", doors=[door(*CELL, false=True)])
    seen = game.known.floor
    game.do(do.Open(*CELL))
    assert (causes(game), game.known.doors, game.known.floor) == (["false"], [], seen)


@pytest.mark.rule("HQ-QUEST-5", "HQ-QUEST-6")
def test_a_door_trigger_fires_again_for_as_long_as_it_keeps_the_door_shut():
    riddle = {"when": "open", "at": CELL, "then": [{"ask": "Friend?", "no": [{"shut": True}]}]}
    game = position(".B", doors=[door(*CELL)], triggers=[riddle])
    assert causes(game.do(do.Open(*CELL), answers=["no"])) == ["shut"]
    game.do(do.Open(*CELL), answers=["yes"])
    assert (game.known.doors[0].is_open, game.hidden.triggers) == (True, [])


@pytest.mark.rule("HQ-QUEST-7")
def test_only_its_bane_harms_a_monster():
    wight = {"kind": "mummy", "name": "Wight", "harmed_by": ["dagger"], "body": 3}
    game = position("BXW", X=wight).equip("barbarian", "dagger").attack("Wight", "KKK WWWW")
    assert (game["Wight"].body, game.told(ev.Attacked)[0].damage) == (3, 0)
    game.end().cast("ball-of-flame", "Wight", "11")
    assert (game["Wight"].body, game["Wight"].shrugged) == (3, ["broadsword", "ball-of-flame"])
    assert game.turn("barbarian").attack("Wight", "K WWWW", weapon="dagger")["Wight"].body == 2


@pytest.mark.rule("HQ-QUEST-7")
def test_holy_water_is_wasted_on_a_monster_that_only_spells_harm():
    wight = {"kind": "mummy", "name": "Wight", "harmed_by": ["spells"]}
    game = position("BXW", X=wight).equip("barbarian", "holy-water")
    game.do(do.Use("holy-water", "Wight"))
    assert (game.is_dead("Wight"), game.items("barbarian")) == (False, ["broadsword"])
    assert game.end().cast("ball-of-flame", "Wight", "11").is_dead("Wight")


@pytest.mark.rule("HQ-QUEST-7")
def test_a_passive_monster_waits_to_be_hurt_and_a_fugitive_never_attacks():
    game = position("BX", X={"kind": "fimir", "temper": "passive"})
    assert game.end().known.playing == "barbarian"
    assert game.attack("fimir", "KWW WWW").end().known.playing == "master"
    game = position("BX", X={"kind": "orc", "temper": "fugitive"}, turn="master")
    assert game.refusal(do.Attack("barbarian", "orc")) == "HQ-MON-1"


@pytest.mark.rule("HQ-QUEST-7", "HQ-DECK-9")
@pytest.mark.parametrize("temper", ["passive", "fugitive"])
def test_nor_does_either_attack_as_it_wanders_in(temper):
    game = position("B.#", wandering={"kind": "orc", "temper": temper}, blocks=[(0, 1)])
    game.do(do.SearchTreasure("north rim"), "wandering")
    assert (game.where("orc"), game.told(ev.Attacked)) == ((1, 0), [])


@pytest.mark.rule("HQ-QUEST-3")
def test_an_ally_moves_and_fights_with_his_own_dice_and_his_death_sets_off_a_trigger():
    ally = {"name": "Tam", "at": (1, 0), "move": 1, "attack": 2, "defend": 0, "body": 1}
    triggers = [
        {"when": "start", "then": [{"ally": ally}]},
        {"when": "death", "name": "Tam", "then": [{"end": "lose"}]},
    ]
    game = position("B.f", triggers=triggers).end().roll("3")
    assert game.refusal(do.SearchTraps()) == "HQ-QUEST-3"
    assert game.attack("fimir", "KW WWW")["fimir"].body == 1
    assert game.end().attack("Tam", "KWW", by="fimir").known.outcome.reason == "failed"


@pytest.mark.rule("HQ-QUEST-5")
def test_only_the_named_captive_sets_off_a_trigger_that_waits_for_him():
    safe = {"when": "step", "at": [(2, 0)], "name": "Pip", "then": [{"gold": 50}]}
    game = position("PB..", triggers=[safe]).do(do.Free("Pip")).roll("11").move((3, 0))
    assert game["barbarian"].gold == 0
    assert game.end().roll("11").move((2, 0))["barbarian"].gold == 50


def test_a_breed_gives_its_stats_to_every_monster_of_it():
    bear = {"id": "ice-bear", "kind": "fimir", "attack": 4, "body": 6}
    fields = {"X": {"kind": "ice-bear", "body": 2}, "wandering": "ice-bear", "breeds": [bear]}
    game = position("BX", **fields)
    placed, wanderer = game["fimir"], game.hidden.wandering.monster
    assert (placed.name, placed.attack, placed.body, wanderer.body) == ("Ice Bear", 4, 2, 6)


def test_the_quests_own_weapon_armour_and_potion():
    things = [
        {"id": "pike", "name": "Pike", "attack": 4, "diagonal": True},
        {"id": "mantle", "name": "Mantle", "defend": 1},
        {"id": "broth", "name": "Broth", "heals": 3},
    ]
    triggers = [gift(thing["id"]) for thing in things]
    game = position("B.\n.g", things=things, triggers=triggers).hurt("barbarian", 1)
    assert figures.defend_dice(game.known, game["barbarian"]) == 3
    assert game.do(do.Drink("broth"))["barbarian"].body == 4
    assert game.attack("goblin", "KWWW W").is_dead("goblin")


@pytest.mark.rule("HQ-QUEST-6")
def test_a_key_is_not_lost_with_a_hero_who_dies_alone():
    blow = {"when": "step", "at": [(1, 0)], "then": [{"damage": 9}]}
    game = position("B.#D", things=[KEY], triggers=[gift("iron-key"), blow]).roll("11").move((1, 0))
    assert [item.id for pile in game.known.piles for item in pile.items] == ["iron-key"]
