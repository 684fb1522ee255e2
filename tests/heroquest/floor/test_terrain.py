"""Floor that trips, slides, harms, slows, blocks, moves, leads elsewhere or hides."""

from random import Random

import msgspec
import pytest

from tests.heroquest.floor.laying import HURTS, behind_a_door, covered, laid, marked
from tests.heroquest.position import GAME, position, square, squares
from undercroft.core.content.statuses import Lasting
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest import invariants
from undercroft.games.heroquest.imagine import imagine
from undercroft.games.heroquest.rules import movement, sight
from undercroft.games.heroquest.state import MASTER, State

TRIPS = {"if": [{"roll": 6, "below": 3}], "effects": [{"do": "halt"}]}
SLIDE = {"slides": True}


def reach(game, name):
    return {x for x, y in squares(movement.walker(game.known, game[name]).reach()) if y == 0}


def on_step(at, *effects):
    return [{"when": "step", "at": [at], "effects": list(effects)}]


@pytest.mark.rule("HQ-X-18")
def test_slow_floor_costs_more_but_the_last_point_always_buys_a_step():
    game = laid("B", ".~~~", {"cost": 3}).roll("22")
    assert reach(game, "barbarian") == {1, 2}
    assert game.refusal(do.Move((3, 0), path=((1, 0), (2, 0), (3, 0)))) == "HQ-X-18"
    assert game.move((1, 0)).known.turn.points == 1
    assert game.move((2, 0)).known.turn.points == 0


@pytest.mark.rule("HQ-X-18")
def test_a_walk_goes_round_what_slows_or_harms_if_that_is_better():
    game = laid("B.. ...", ".~. ...", {"cost": 4}).roll("33").move((12, 7))
    assert game.known.turn.points == 2
    game = laid("B.. ...", ".~. ...", {"abilities": [HURTS]}).roll("33").move((12, 7))
    assert (game["barbarian"].body, game.known.turn.points) == (8, 2)


@pytest.mark.rule("HQ-X-18")
def test_floor_that_stops_uses_up_the_move():
    game = laid("B", "..~", {"stops": True}).roll("66")
    assert reach(game, "barbarian") == {1, 2}
    assert game.move((2, 0)).known.turn.points == 0 and not game.known.turn.acted


@pytest.mark.rule("HQ-X-18")
def test_floor_trips_heroes_and_monsters_on_a_roll():
    game = laid("B", ".~~", {"abilities": [TRIPS]}).roll("33").move((5, 0), "3 2")
    assert (game.where("barbarian"), game.known.turn.points) == ((2, 0), 0)
    game = laid("B....o", "...~~", {"abilities": [TRIPS]}, turn=MASTER)
    assert game.move((1, 0), "6 1", by="orc").where("orc") == (3, 0)


@pytest.mark.rule("HQ-X-18")
def test_harm_comes_with_each_step_and_stops_the_walk_but_not_under_a_friend():
    game = laid("B", ".~~", {"abilities": [HURTS]}).roll("33").move((4, 0))
    assert (game.where("barbarian"), game["barbarian"].body) == ((1, 0), 7)
    assert game.move((4, 0))["barbarian"].body == 6
    game = laid("BD", ".~", {"abilities": [HURTS]}, options=["free_passing"])
    assert game.roll("11").move((2, 0))["barbarian"].body == 8


@pytest.mark.rule("HQ-X-18")
def test_a_monster_can_die_on_its_way():
    game = laid("B...o", "..~", {"abilities": [HURTS]}, turn=MASTER).move((1, 0), by="orc")
    assert game.is_dead("orc") and game.known.playing == "barbarian"


@pytest.mark.rule("HQ-X-18")
@pytest.mark.parametrize(("when", "left"), [("turn-end", 7), ("turn-start", 8)])
def test_floor_harms_those_who_stay(when, left):
    game = laid("BD", "..~", {"abilities": [HURTS | {"when": when}]}, options=["free_passing"])
    assert game.roll("11").move((2, 0)).end()["barbarian"].body == left
    assert game.end()["barbarian"].body == 7


@pytest.mark.rule("HQ-X-18")
@pytest.mark.parametrize(
    ("affects", "hero", "monster"),
    [("all", False, False), ("heroes", False, True), ("monsters", True, False)],
)
def test_floor_bars_one_side_or_both_and_is_seen_across(affects, hero, monster):
    game = laid("B....o", "..~", {"blocks": True, "affects": affects})
    assert (3 in reach(game.roll("22"), "barbarian")) == hero
    assert sight.sees(game.known, game["barbarian"], game["orc"])
    assert (1 in reach(game.turn(MASTER), "orc")) == monster


@pytest.mark.rule("HQ-X-18")
def test_a_trait_spares_a_figure():
    game = laid("B", "..~", {"blocks": True, "spares": ["sure-footed"]})
    game["barbarian"].lastings += (Lasting(trait="sure-footed"),)
    assert game.roll("22").move((4, 0)).where("barbarian") == (4, 0)


@pytest.mark.rule("HQ-X-18")
def test_ice_carries_him_on_for_nothing_and_no_path_goes_past_it():
    game = laid("B", ".~~~", SLIDE).roll("33")
    assert reach(game, "barbarian") == {1}
    assert game.refusal(do.Move((2, 0), path=((1, 0), (2, 0)))) == "HQ-X-18"
    assert (game.move((1, 0)).where("barbarian"), game.known.turn.points) == ((4, 0), 5)
    assert game.move((3, 0)).where("barbarian") == (0, 0)


@pytest.mark.rule("HQ-X-18")
def test_a_slide_that_faces_runs_one_way_and_stops_at_a_figure():
    game = laid("B...o", ".~~~", SLIDE, {"facing": "east"}).roll("33").move((1, 0))
    assert game.where("barbarian") == (3, 0)
    assert game.move((2, 0)).where("barbarian") == (3, 0)


@pytest.mark.rule("HQ-X-18")
def test_he_slides_onto_a_trap_and_a_monster_slides_too():
    game = laid("B..p", ".~~~", SLIDE).roll("11").move((1, 0))
    assert (game.where("barbarian"), game["barbarian"].body) == ((3, 0), 7)
    game = laid("B....o", "..~~~", SLIDE, turn=MASTER).move((4, 0), by="orc")
    assert game.where("orc") == (1, 0)


@pytest.mark.rule("HQ-X-18")
def test_slides_that_a_trigger_turns_into_a_circle_go_round_once():
    back = [{"kind": "stuff", "at": [(2, 0)], "facing": "west"}]
    game = laid("B", ".~", SLIDE, {"facing": "east"}, terrain=back).roll("11").move((1, 0))
    assert game.where("barbarian") == (1, 0)


@pytest.mark.rule("HQ-X-18")
def test_triggers_lay_and_lift_terrain_and_tell_only_what_is_seen():
    lay = {"do": "lay", "kind": "stuff", "at": [(1, 0), (12, 9)]}
    lift = {"do": "lift", "kind": "stuff", "at": [(5, 0)]}
    game = laid("B", ".....~~", {"blocks": True}, triggers=on_step((1, 0), lay, lift))
    game.roll("11").move((1, 0))
    assert sorted(covered(game)) == [(1, 0), (6, 0)] and game.where("barbarian") == (0, 0)
    assert [(each.how, each.at) for each in game.told(ev.TerrainChanged)] == [
        ("appears", square((1, 0))),
        ("goes", square((5, 0))),
    ]


ROLLS = {"moves": 3, "abilities": [HURTS]}


@pytest.mark.rule("HQ-X-19")
def test_a_stone_rolls_each_round_over_all_in_its_way_and_pushes_the_last_aside():
    game = laid("..B..f.D", "." * 11 + "~", ROLLS | {"blocks": True}, {"facing": "west"})
    assert covered(game) == [(8, 0)]
    game.turn(MASTER)
    assert covered(game) == [(5, 0)]
    assert (game["dwarf"].body, game["fimir"].body, game["barbarian"].body) == (6, 1, 8)
    assert game.where("fimir") == (4, 0)


@pytest.mark.rule("HQ-X-19")
@pytest.mark.parametrize(
    ("at_wall", "then"), [("stops", [(4, 0)]), ("turns", [(7, 0)]), ("goes", [])]
)
def test_at_a_wall_it_stops_turns_or_goes(at_wall, then):
    kind = {"moves": 3, "at_wall": at_wall}
    game = laid("...#.....B", ".......~", kind, {"facing": "west"})
    assert covered(game) == [(4, 0)]
    assert covered(game.end()) == then
    assert at_wall != "stops" or not game.end().told(ev.TerrainMoved)


@pytest.mark.rule("HQ-X-19")
def test_it_waits_until_it_is_seen_or_shifted():
    shift = {"do": "shift", "kind": "stuff", "facing": "south", "by": 1}
    fields = {"triggers": on_step((1, 0), shift)}
    game = laid("B", "", {"moves": 1}, {"at": [(11, 7)], "facing": "east"}, **fields).end()
    assert squares(game.hidden.patches[0].squares) == {(11, 7)} and not game.known.patches
    game.roll("11").move((1, 0)).end()
    assert squares(game.hidden.patches[0].squares) == {(11, 9)}
    assert not game.told(ev.TerrainMoved)


@pytest.mark.rule("HQ-X-19")
def test_a_cloud_drifts_by_a_die_and_keeps_its_shape():
    cloud = {"do": "lay", "kind": "cloud", "at": [(12, 9), (13, 9)]}
    kinds = [{"id": "cloud", "moves": 1, "move_dice": 1, "course": "drifts"}]
    game = position("B. ..", version=2, terrain_kinds=kinds, triggers=on_step((11, 7), cloud))
    game.roll("11").move((11, 7))
    assert covered(game.end("3 1"), "cloud") == [(12, 11), (13, 11)]
    assert covered(game.end("5"), "cloud") == [(12, 11), (13, 11)]
    assert covered(game.end("2 6"), "cloud") == [(14, 11), (15, 11)]
    assert covered(game.end("4 1"), "cloud") == [(12, 11), (13, 11)]


@pytest.mark.rule("HQ-X-19")
def test_one_that_hunts_goes_for_the_nearest_whom_it_affects():
    kind = ROLLS | {"course": "hunts", "affects": "heroes"}
    game = laid("B......o", ".....~", kind)
    assert covered(game) == [(2, 0)]
    assert covered(game.turn(MASTER)) == [(0, 0)] and game["barbarian"].body == 7


PORTAL = {"leads": True}


@pytest.mark.rule("HQ-X-20")
def test_a_pair_leads_both_ways_and_is_learnt_by_going():
    game = laid("B", "", PORTAL, {"at": [(1, 0), (12, 9)]}).roll("33")
    assert [each.to for each in game.known.patches] == [(None,)]
    assert (game.move((1, 0)).where("barbarian"), game.known.turn.points) == ((12, 9), 5)
    assert [each.to for each in game.known.patches] == [(square((12, 9)),), (square((1, 0)),)]
    assert game.move((12, 8)).move((12, 9)).where("barbarian") == (1, 0)


@pytest.mark.rule("HQ-X-20")
def test_he_comes_out_beside_one_who_stands_there_and_springs_nothing():
    game = laid("B..pD#", ".~", PORTAL, {"to": [(4, 0)]}).roll("11").move((1, 0))
    assert (game.where("barbarian"), game["barbarian"].body) == ((3, 0), 8)


@pytest.mark.rule("HQ-X-20")
@pytest.mark.parametrize(
    ("ends", "dice", "place"),
    [(2, "3", 0), (2, "4", 1), (3, "5", 2), (6, "2", 1), (11, "11", 0), (11, "56", 9)],
)
def test_a_roll_picks_the_end(ends, dice, place):
    to = [(5 + n, 0) for n in range(ends)]
    game = laid("B", ".~", PORTAL, {"to": to}).roll("11").move((1, 0), dice)
    assert game.where("barbarian") == to[place]
    assert game.known.patches[0].exits == (square(to[place]),)


@pytest.mark.rule("HQ-X-20")
def test_a_room_or_a_door_leads_somewhere_by_a_roll():
    to = {"to": [(5, 0), (9, 0)]}
    room = {"terrain": [{"kind": "whirl", "areas": [(2, 6)]} | to]}
    game = behind_a_door("B", terrain_kinds=[{"id": "whirl"} | PORTAL], **room)
    game.do(do.Open((3, 8), (3, 9))).roll("11").move((3, 8), "6")
    assert game.where("barbarian") == (9, 0)
    game = behind_a_door("B", door=to).do(do.Open((3, 8), (3, 9)), "1")
    assert game.where("barbarian") == (5, 0) and not game.known.doors[0].is_open


@pytest.mark.rule("HQ-X-20")
def test_a_monster_that_comes_out_unseen_lurks_there():
    game = laid("B..o", "..~", PORTAL, {"to": [(12, 9)]}, turn=MASTER).move((2, 0), by="orc")
    assert [each.monster.at for each in game.hidden.lurkers] == [square((12, 9))]
    assert game.known.patches[0].to == (None,)


DARK, LAMP = {"sight": 2}, Lasting(stat="light", by=4)
ALL_DARK = "." + "~" * 12


@pytest.mark.rule("HQ-X-23")
def test_darkness_hides_what_is_in_it_and_beyond_it():
    game = laid("B...o", ALL_DARK, DARK)
    assert covered(game) == [(1, 0), (2, 0)] and not game.known.monsters
    assert game.roll("33").move((2, 0)).known.monsters
    game.equip("barbarian", "crossbow").move((1, 0))
    assert game.refusal(do.Attack("orc", weapon="crossbow"))
    assert not game.move((2, 0)).refusal(do.Attack("orc", weapon="crossbow"))
    assert not laid("B......o", "...~", DARK).known.monsters


@pytest.mark.rule("HQ-X-23")
@pytest.mark.parametrize("helps", [True, False])
def test_a_lamp_clears_darkness_for_all_but_not_fog(helps):
    game = laid("B.......D", ALL_DARK, DARK | {"lamps_help": helps})
    barbarian, dwarf = game["barbarian"], game["dwarf"]
    barbarian.at = square((4, 0))
    game.known.floor |= game.known.board.mask(*marked("~" * 9))
    assert not sight.sees(game.known, barbarian, dwarf)
    dwarf.lastings += (LAMP,)
    assert sight.sees(game.known, dwarf, barbarian) == helps
    assert sight.sees(game.known, barbarian, dwarf) == helps


@pytest.mark.rule("HQ-X-23")
def test_darkness_may_blind_one_side_or_spare_a_trait():
    game = laid("B.o", ALL_DARK, DARK | {"affects": "heroes", "spares": ["sees-in-dark"]})
    hero, orc = game["barbarian"], game["orc"]
    orc.at = square((5, 0))
    assert sight.sees(game.known, orc, hero) and not sight.sees(game.known, hero, orc)
    hero.lastings += (Lasting(trait="sees-in-dark"),)
    assert sight.sees(game.known, hero, orc)


def dark_room(**fields):
    terrain, kinds = [{"kind": "night", "areas": [(2, 6)]}], [{"id": "night", "sight": 1}]
    game = behind_a_door("B", terrain=terrain, terrain_kinds=kinds, **fields)
    return game.do(do.Open((3, 8), (3, 9)))


@pytest.mark.rule("HQ-X-23")
def test_a_dark_room_comes_to_light_square_by_square_or_by_a_search():
    game = dark_room(monsters=[{"kind": "orc", "at": (1, 4)}])
    assert set(covered(game, "night")) == {(2, 8), (3, 8), (4, 8)}
    game.roll("11").move((3, 8)).do(do.SearchTreasure("G"))
    assert game.known.monsters and not game["barbarian"].searched
    game = dark_room(treasure=[{"area": (1, 4), "gold": 30}]).roll("11").move((3, 8))
    assert game.do(do.SearchTreasure("G"))["barbarian"].gold == 30


def test_terrain_is_saved_and_imagined_without_its_secrets():
    game = laid("B", "", PORTAL, {"at": [(1, 0), (12, 9)]})
    assert msgspec.json.decode(msgspec.json.encode(game.state), type=State) == game.state
    assert str(square((12, 9))) not in msgspec.json.encode(game.view().known.patches).decode()
    made_up = imagine(GAME.view(game.state, "barbarian"), Random(1))
    assert invariants.broken(made_up) == [] and None not in made_up.hidden.patches[0].to
