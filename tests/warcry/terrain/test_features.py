"""The unique features: where they may be set up, and what they do."""

from collections import Counter

import pytest

from tests.warcry.position import BRIDGE, DOORWAY, PIT, begin, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import PlaceFeature as Place
from undercroft.games.warcry.state import Task

R, FAR = 16 / 25.4, (28, 20)
THIN, DOOR = [(10, 0, 11, 10), (10, 12, 11, 22)], (10.25, 10, 10.75, 12)
rule = pytest.mark.rule


def acting(a, x=FAR, **more):
    return position(a=a, x=x, **more).activate("a")


def placing(**land):
    tasks = [Task("feature", "red")] * 3 + [Task("starter", "red")]
    return position(a=(1, 7), x=FAR, tasks=tasks, **land)


def start(game):
    game.state.tasks = game.state.tasks[-1:]
    return game.do(do.ChooseStart(True))


@rule("WC-SIZ-4", "WC-SIZ-5", "WC-SIZ-6", "WC-SIZ-7")
@pytest.mark.parametrize(
    ("action", "area"),
    [
        (Place("breach", (10.5, 6), turned=True), (10, 5, 11, 7)),
        (Place("sewer", (20, 10)), (19, 9, 21, 11)),
        (Place("lever", (9.75, 11)), (9.5, 10.75, 10, 11.25)),
        (Place("collapsed-doorway", (10.3, 10.2)), (10, 9.5, 11, 12.5)),
        (Place("caskets", (20, 10)), (19, 9.25, 21, 10.75)),
        (Place("stash", (20, 10)), (19, 9.5, 21, 10.5)),
        (Place("pillar", (20, 10), turned=True), (19.5, 9, 20.5, 11)),
    ],
)
def test_footprints(action, area):
    assert placing(walls=THIN, sealed=[DOOR]).do(action).state.terrain.features[0].area == area


@rule("WC-PLN-3")
@pytest.mark.parametrize(("attacks", "order"), [(True, "blue red"), (False, "red blue")])
def test_the_defender_places_first_and_each_places_two(attacks, order):
    game, seats = begin(walls=THIN, sealed=[DOOR]).do(do.ChooseRole(attacker=attacks)), []
    while game.state.tasks[0].kind in ("groups", "feature"):
        action = next(a for a in game.actions() if getattr(a, "kind", "") != "pillar")
        if isinstance(action, Place):
            seats.append(game.state.tasks[0].seat)
        game.do(action, "2 1" if len(seats) == 4 else "")
    assert seats == order.split() * 2


@rule("WC-PLN-3", "WC-WAL-9")
def test_a_feature_goes_over_three_from_tunnels_measured_round_walls():
    assert placing().refusal(Place("sewer", (4, 11))) == "WC-PLN-3"
    assert placing().refusal(Place("sewer", (4.01, 11))) is None
    assert placing(walls=[(2, 5, 3, 17)]).refusal(Place("sewer", (4, 11))) is None
    game = placing(walls=[(2, 5, 6, 17)])
    assert game.refusal(Place("breach", (3.5, 11))) == "WC-PLN-3"
    assert game.refusal(Place("breach", (4.5, 11))) is None


@rule("WC-PIT-2", "WC-PLN-3", "WC-GEN-1")
def test_a_feature_goes_on_free_floor_and_comes_once():
    game = placing(walls=THIN, pits=[PIT]).do(Place("sewer", (22, 10)))
    assert game.refusal(Place("stash", (15.5, 8))) == "WC-PIT-2"
    for action in (Place("stash", (9.5, 8)), Place("stash", (23, 10)), Place("sewer", (7, 10))):
        assert game.refusal(action) == "WC-PLN-3"
    assert game.refusal(Place("stash", (9, 0.4))) == "WC-GEN-1"


@rule("WC-PLN-3")
def test_the_lever_can_be_picked_twice():
    game = placing(walls=THIN, sealed=[DOOR])
    for left in (True, True, False):
        levers = [each for each in game.actions() if getattr(each, "kind", "") == "lever"]
        assert bool(levers) == left
        if left:
            game.do(levers[0])


@rule("WC-PIT-2")
def test_no_fighter_or_objective_is_placed_on_a_pit():
    land = {"a": fighter(None), "x": FAR, "pits": [(0.8, 4, 4, 12)], "victory": "hold"}
    game = position(**land, round=3, phase="reserve", tasks=[Task("reserve", "red")])
    assert game.refusal(do.Deploy("a", (1.2, 11))) == "WC-PIT-2"
    assert game.refusal(do.Deploy("a", (0.7, 11))) is None
    game = position(**land, tasks=[Task("marker", "red")])
    assert game.refusal(do.PlaceMarker((3.5, 11)))
    assert game.refusal(do.PlaceMarker((4.5, 11))) is None


@rule("WC-FEA-1")
def test_a_breach_stands_wholly_on_a_wall_and_opens_it():
    game = placing(walls=[(10, 0, 11, 22)], b=(8, 6), y=(13, 6))
    assert game.refusal(Place("breach", (10.5, 6))) == "WC-FEA-1"
    assert game.refusal(Place("breach", (10.4, 6), turned=True)) == "WC-FEA-1"
    assert not game.sees("b", "y")
    start(game.do(Place("breach", (10.5, 6), turned=True))).activate("b")
    assert (game.sees("b", "y"), game.gap("b", "y")) == (True, pytest.approx(5 - 2 * R))
    assert game.refusal(do.Move((10.5, 7.51 - R))) == "WC-MOV-2"
    game.move("b", (10.5, 7.5 - R))


@rule("WC-FEA-2", "WC-EX-17")
def test_the_caskets_curse():
    def harm(dice):
        return (
            acting((3, 9), features=[("caskets", (8, 9))]).move("a", (6 - R, 9), dice)["a"].damage
        )

    harms = [harm(f"1 {face}") for face in range(1, 7)] + [harm(face) for face in range(2, 7)] * 6
    assert Counter(harms) == {0: 30, 1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1}


@rule("WC-FEA-2")
def test_only_ending_within_one_of_the_caskets_counts():
    land = {"features": [("caskets", (8, 9))]}
    assert not acting((3, 9), **land).move("a", (5.99 - R, 9), via=((6, 9),)).rolled()
    assert acting((4, 9), x=(2.5, 9), **land).disengage("a", (6, 9), "1 5")["a"].damage == 5


@rule("WC-FEA-3")
def test_two_levers_stand_wholly_within_one_of_a_sealed_door():
    game = placing(walls=THIN, sealed=[DOOR])
    assert game.refusal(Place("lever", (9.49, 11))) == "WC-FEA-3"
    game.do(Place("lever", (9.5, 11))).do(Place("lever", (11.5, 11)))
    assert game.refusal(Place("lever", (9.5, 10.3))) == "WC-PLN-3"
    assert placing(walls=THIN, doors=[DOOR]).refusal(Place("lever", (9.5, 11))) == "WC-FEA-3"


@rule("WC-FEA-4", "WC-DOR-4")
def test_a_lever_within_one_opens_one_door_of_those_within_one_of_it():
    doors = [DOOR, (7.5, 12, 9.5, 12.5), (7.5, 9, 9.5, 9.5)]
    land = {"walls": THIN, "sealed": doors, "features": [("lever", (9.5, 11.25))]}
    assert acting((8.24 - R, 11.25), **land).refusal(do.Pull(0)) == "WC-FEA-4"
    game = acting((8.25 - R, 11.25), **land)
    assert [game.refusal(do.Pull(door)) for door in range(3)] == [None, None, "WC-FEA-4"]
    assert [door.sealed for door in game.do(do.Pull(1)).state.terrain.doors] == [True, False, True]


@rule("WC-PLN-9")
def test_a_lever_needs_a_sealed_door():
    game = acting((8.5, 11), walls=THIN, doors=[DOOR], features=[("lever", (9.5, 11))])
    assert game.refusal(do.Pull(0)) == game.refusal(do.Pull(7)) == "WC-PLN-9"
    kinds = {action.kind for action in placing().actions() if isinstance(action, Place)}
    assert kinds == {"caskets", "pillar", "sewer", "stash"}


@rule("WC-PLN-9")
def test_with_no_place_for_any_feature_nothing_is_placed():
    game = placing(pits=[(2, 2, 27, 20)])
    game.state.tasks.insert(0, Task("edge", "red"))
    assert [task.kind for task in game.do(do.NameEdge("N")).state.tasks] == ["starter"]


@rule("WC-FEA-5")
def test_two_pillars_stand_over_one_from_doors_bridges_and_features():
    game = placing(walls=THIN, doors=[DOOR], pits=[PIT], bridges=[BRIDGE]).do(
        Place("sewer", (7, 6))
    )
    for at in ((8.25, 11), (21.5, 10), (7, 8.5)):
        assert game.refusal(Place("pillar", at)) == "WC-FEA-5"
    assert game.do(Place("pillar", (8.24, 11))).refusal(Place("stash", (22, 15))) == "WC-PLN-3"
    assert game.refusal(Place("pillar", (8.24, 12.5))) == "WC-FEA-5"
    assert game.do(Place("pillar", (21.51, 10))).refusal(Place("pillar", (22, 15))) == "WC-PLN-3"


@rule("WC-FEA-5", "WC-FEA-10", "WC-TER-1", "WC-SIZ-4", "WC-SIZ-7")
@pytest.mark.parametrize("kind", ["pillar", "sewer", "lever"])
def test_low_terrain_is_crossed_and_stood_on_freely(kind):
    game = acting((3, 9), features=[(kind, (6, 9))]).move("a", (8, 9), straight=True)
    assert game.move("a", (6, 9))["a"].at == (6, 9)


@rule("WC-FEA-6", "WC-FEA-10")
@pytest.mark.parametrize(
    ("who", "x", "is_open"), [("x", 16 + R, True), ("x", 15.99 + R, False), ("b", 15.5, True)]
)
def test_the_sewer_is_a_tunnel_while_no_enemy_is_on_it(who, x, is_open):
    # Enemies watch every other way in, so that keeping 5 away is not possible.
    ways = [(x, y) for x in (3, 15, 27) for y in (3, 19)] + [(3, 11), (27, 11)]
    others = {"y": (15, 14)} | dict(zip("nopqrstu", ways, strict=True)) | {who: (x, 11)}
    due = {"round": 3, "phase": "reserve", "tasks": [Task("reserve", "red")]}
    game = position(a=fighter(None), features=[("sewer", (15, 11))], **others, **due)
    assert (game.refusal(do.Deploy("a", (13 - R, 11))) is None) == is_open
    assert game.refusal(do.Deploy("a", (12.99 - R, 11)))


@rule("WC-FEA-7")
@pytest.mark.parametrize("door", ["doors", "sealed"])
def test_a_collapsed_doorway_replaces_a_door_that_it_covers(door):
    game = placing(walls=THIN, **{door: [DOOR, (20, 6, 20.5, 10)]})
    for at in ((10.5, 7), (20.25, 8)):
        assert game.refusal(Place("collapsed-doorway", at)) == "WC-FEA-7"
    left = game.do(Place("collapsed-doorway", (10.5, 11))).state.terrain.doors
    assert [each.area for each in left] == [(20, 6, 20.5, 10)]


@rule("WC-FEA-8", "WC-FEA-10", "WC-TER-2", "WC-TER-3", "WC-SIZ-5")
def test_a_collapsed_doorway_is_climbed_at_a_cost_or_flown_over():
    land = {"walls": THIN, "features": [("collapsed-doorway", (10, 9.5, 11, 12.5))]}
    game = acting((8.5, 11), **land)
    assert game.refusal(do.Move((10.5, 11))) == "WC-MOV-2"
    assert game.refusal(do.Move((12.51, 11))) == "WC-MOV-1"
    assert game.move("a", (12.5, 11), "4")["a"].damage == 4
    assert not acting(fighter((8.5, 11), "fly"), **land).move("a", (13.5, 11)).rolled()
    assert position(a=(8, 13.5), x=(13, 13.5), **land).sees("a", "x")
    assert not position(a=(8, 13.7), x=(13, 13.7), **land).sees("a", "x")


@rule("WC-MOV-8")
def test_the_referees_way_may_bend_on_top_of_an_obstacle():
    land = {"walls": THIN, "features": [("collapsed-doorway", (10, 9.5, 11, 12.5))]}
    game = acting(fighter((9, 14), move=7), **land).move("a", (12, 14), "1")
    # A tangent and an arc at each corner, the wall's thickness, and the height.
    assert game.told(ev.Moved)[0].inches == pytest.approx(2 * (1.266 + 0.786) + 1 + 1, abs=0.02)


@rule("WC-FEA-11")
def test_the_arms_stash_gives_a_double():
    land, hurl = {"features": [("stash", (5, 9))], "dice": "5 5"}, do.Use("stash", 5, "x")
    at, mark = (7 + R, 9), (13 + 3 * R, 9)
    for dice, damage in (("3 4", 1), ("5 6", 6)):
        assert acting(at, mark, **land).do(hurl, dice)["x"].damage == damage
    assert acting(fighter(at, "beast"), mark, **land).refusal(hurl) == "WC-ABL-1"
    assert acting((7.01 + R, 9), mark, **land).refusal(hurl) == "WC-FEA-11"
    assert acting(at, (13.01 + 3 * R, 9), **land).refusal(hurl) == "WC-FEA-11"
    assert acting(at, mark, walls=[(10, 8, 11, 10)], **land).refusal(hurl) == "WC-FEA-11"


@rule("WC-FEA-9")
def test_in_an_open_battle_the_models_have_no_dungeon_rules():
    models = [("caskets", (9, 9)), ("collapsed-doorway", (5, 7.5, 6, 10.5)), ("lever", (10.25, 4))]
    land = {"dungeon": False, "features": models, "bridges": [BRIDGE], "sealed": [DOORWAY]}
    game = acting((4, 9), **land).move("a", (7, 9), straight=True)
    assert (game.told(ev.Moved)[0].how, game.rolled()) == ("climb", [])
    assert not acting((15, 10), **land).move("a", (17, 10)).rolled()
    assert acting((9, 4), **land).refusal(do.Pull(0))


@rule("WC-FEA-9")
@pytest.mark.parametrize("dungeon", [True, False])
def test_only_a_dungeon_battle_has_the_dungeon_abilities_and_features_to_place(dungeon):
    game = position(a=fighter((3, 3), "wall-runner"), b=fighter((6, 3), "wraith"), dungeon=dungeon)
    known = {*game["a"].abilities, *game["b"].abilities}
    names = ("breach-door", "lurk", "push", "float", "wall-run", "stash")
    assert {name in known for name in names} == {dungeon}
    assert ("lurk" in begin(dungeon=dungeon)["red-1"].abilities) == dungeon
    tasks = begin(dungeon=dungeon).do(do.ChooseRole(attacker=True)).state.tasks
    assert any(task.kind == "feature" for task in tasks) == dungeon
