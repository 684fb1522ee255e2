"""Both sides' bots, and marching orders, on ground that is not plain."""

import pytest

from tests.heroquest.floor.laying import HURTS, laid
from tests.heroquest.floor.test_checks import CHASM, EAST, FAR_END, FLATS, KINDS
from tests.heroquest.position import GAME, quest, square
from tests.heroquest.test_packs import played
from undercroft.core.engine.dice import Luck
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.bots.heroes.bot import HeroBot
from undercroft.games.heroquest.bots.master.bot import MasterBot
from undercroft.games.heroquest.state import MASTER

PARTY = ["barbarian", "dwarf", "elf", "wizard", "master"]
CLEAR = [{"kind": "clear"}]
HARMS, SLIDE = {"abilities": [HURTS]}, {"slides": True}


def choice(game):
    seat = GAME.to_act(game.state)[0]
    bot = MasterBot() if seat == MASTER else HeroBot()
    return bot.choose(game.view(), seat, game.actions(), Luck(0)).action


def in_a_corridor(*terrain, seats=PARTY, **fields):
    usual = {"version": 2, "plan": "..........\n##########", "terrain_kinds": KINDS}
    usual |= {"starts": [{"squares": [(x, 0) for x in range(4)]}], "goals": FAR_END}
    game, events = played(quest(**usual | fields, terrain=terrain), 1, seats=seats)
    assert game.state.known.outcome.winner == "heroes"
    return events


def told(events, kind):
    return [each for each in events if isinstance(each, kind)]


@pytest.mark.rule("HQ-X-18")
def test_a_hero_goes_round_harm_and_crosses_it_when_he_must():
    game = laid("B...o .....", "..~.. .....", HARMS, goals=CLEAR).roll("44")
    assert square((12, 7)) not in (path := choice(game).path) and len(path) > 3
    kinds = [{"id": "coals", "abilities": [{"effects": [{"do": "damage", "dice": 1}]}]}]
    assert told(
        in_a_corridor({"kind": "coals", "at": [(5, 0)]}, terrain_kinds=kinds), ev.TerrainMet
    )


@pytest.mark.rule("HQ-X-18")
def test_a_monster_goes_round_harm_crosses_it_when_it_must_and_will_not_die_of_it():
    game = laid("B...o .....", "..~.. .....", HARMS, turn=MASTER)
    assert not game.do(choice(game)).told(ev.TerrainMet) and game.where("orc") != (14, 7)
    game = laid("B....f#", "..~", HARMS, turn=MASTER)
    assert game.do(choice(game)).where("fimir") == (1, 0) and game["fimir"].body == 1
    game = laid("B....o#", "..~", HARMS, turn=MASTER)
    assert not game.do(choice(game)).told(ev.TerrainMet)


@pytest.mark.rule("HQ-X-18")
def test_both_sides_take_a_slide():
    assert len({e.figure for e in told(in_a_corridor(EAST, exit=[(9, 0)]), ev.Slid)}) == 4
    game = laid("B....o#", "..~~~", SLIDE, turn=MASTER)
    assert game.do(choice(game)).where("orc") == (1, 0)


@pytest.mark.rule("HQ-X-19")
def test_both_sides_get_out_of_the_way_of_a_stone():
    stone, west = HARMS | {"moves": 2}, {"facing": "west"}
    unseen = {"goals": CLEAR, "monsters": [{"kind": "orc", "at": (2, 2)}], "exit": [(0, 0)]}
    unseen["doors"] = [{"a": (10, 7), "b": (9, 7)}, {"a": (2, 0), "b": (2, 1)}]
    game = laid(".B.... ......", "....~ .....", stone, west, **unseen).roll("11")
    game.known.turn.acted = True
    while game.known.round == 1:
        game.do(choice(game))
    assert game["barbarian"].body == 8
    game = laid("B#o... ##....", ".....~ ......", stone, west, turn=MASTER)
    assert game.do(choice(game)).where("orc")[1] != 7 or game.where("orc")[0] > 13


@pytest.mark.rule("HQ-X-20")
def test_both_sides_use_a_pair():
    assert len(told(in_a_corridor(CHASM, {"kind": "hole", "at": [(4, 0), (6, 0)]}), ev.Led)) >= 2
    game = laid("B.#..o#", ".~.~", {"leads": True})
    game.roll("11").move((1, 0))
    game["barbarian"].at = 0
    assert game.turn(MASTER).do(choice(game)).where("orc") == (1, 0)


@pytest.mark.rule("HQ-X-22")
def test_the_hero_who_can_forces_the_door():
    doors = [{"a": (4, 0), "b": (5, 0), "kind": "slab"}]
    kinds = [{"id": "slab", "opens_if": [{"hero": "wizard"}]}]
    events = in_a_corridor(plan="AAAAABBBBB\nAAAAA#####", doors=doors, door_kinds=kinds)
    assert [each.by.id for each in told(events, ev.DoorOpened)] == ["wizard"]


@pytest.mark.rule("HQ-X-22")
def test_a_weak_hero_unlocks_a_stiff_door_for_a_strong_one():
    doors = [{"a": (4, 0), "b": (5, 0), "kind": "slab", "key": "bone"}]
    gift = [{"when": "start", "effects": [{"do": "give", "item": "bone", "on": "Wizard"}]}]
    fields = {"things": [{"id": "bone", "name": "Bone key"}], "triggers": gift, "doors": doors}
    kinds = [{"id": "slab", "strength": 2}]
    events = in_a_corridor(plan="AAAAABBBBB\nAAAAA#####", door_kinds=kinds, **fields)
    assert [each.hero.id for each in told(events, ev.Unlocked)] == ["wizard"]


@pytest.mark.rule("HQ-X-22")
def test_heroes_break_what_is_in_the_way_and_use_what_may_help():
    pieces = [{"kind": "plug", "at": (5, 0)}]
    assert told(
        in_a_corridor(pieces=pieces, piece_kinds=[{"id": "plug", "body": 2}]), ev.PieceStruck
    )
    lever = {"id": "plug", "abilities": [{"effects": [{"do": "remove", "at": [(5, 0)]}]}]}
    assert told(in_a_corridor(pieces=pieces, piece_kinds=[lever]), ev.PieceUsed)


@pytest.mark.rule("HQ-X-23")
def test_heroes_find_their_way_in_the_dark():
    kinds, monsters = [{"id": "night", "sight": 1}], [{"kind": "goblin", "at": (9, 0)}]
    dark = {"kind": "night", "areas": [(5, 0)]}
    events = in_a_corridor(dark, terrain_kinds=kinds, monsters=monsters, goals=[{"kind": "clear"}])
    assert told(events, ev.Died)


def test_standard_bots_win_a_quest_with_a_little_of_everything():
    game, events = played(FLATS, 1, seats=PARTY)
    assert game.state.known.outcome.winner == "heroes"
    assert {ev.Led, ev.PieceStruck, ev.PieceUsed, ev.DoorTried} <= set(map(type, events))


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_every_level_plays_it(level):
    assert told(played(FLATS, 2, level, PARTY, most=250)[1], ev.DoorTried)
