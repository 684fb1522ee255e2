"""Where the referee looks for room: for features, fighters, markers and dropped treasure."""

from math import dist

import pytest

from tests.warcry.battle.places import RADIUS
from tests.warcry.position import BOW, BRIDGE, PIT, Script, fighter, land, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import (
    deploying,
    dice,
    feature_sites,
    markers,
    placing,
    reserves,
    routes,
    treasure,
)
from undercroft.games.warcry.state import Task
from undercroft.space import batch

FAR = (28, 20)
THIN, DOOR = [(10, 0, 11, 10), (10, 12, 11, 22)], (10.25, 10, 10.75, 12)
rule = pytest.mark.rule


def grid(left, bottom, right, top, step):
    across, up = int((right - left) / step), int((top - bottom) / step)
    return [(left + x * step, bottom + y * step) for x in range(across + 1) for y in range(up + 1)]


def points_offered(game):
    return {tuple(map(float, answer.split(","))) for answer in game.offered()}


@rule("WC-FEA-1")
def test_a_breach_is_sought_at_every_inch_along_each_wall():
    sites = feature_sites.sites(land(walls=[(8, 10, 13, 11), (20, 7, 21, 11)]), "breach")
    assert {(site.at, site.turned) for site in sites} == {
        *(((x, 10.5), False) for x in (9, 10, 11, 12)),
        *(((20.5, y), True) for y in (8, 9, 10)),
    }


@rule("WC-FEA-3", "WC-FEA-7")
def test_a_lever_is_sought_all_round_a_sealed_door_and_a_collapsed_doorway_at_each_door():
    laid = land(walls=THIN, sealed=[DOOR])
    legal = {
        at
        for at in grid(9, 9, 12, 13, 0.25)
        if not feature_sites.site_refusal(laid, do.PlaceFeature("lever", at))
    }
    assert (
        {site.at for site in feature_sites.sites(laid, "lever")} == legal > {(9.5, 11), (11.5, 11)}
    )
    assert [site.at for site in feature_sites.sites(laid, "collapsed-doorway")] == [(10.5, 11)]


@rule("WC-PLN-3")
def test_other_features_are_sought_once_at_every_inch_and_either_way_round():
    laid = land(pits=[(0, 0, 30, 9), (0, 12, 30, 22), (0, 9, 12, 12), (15, 9, 30, 12)])
    sites = [*feature_sites.sites(laid, "stash")]
    assert sorted(site.at for site in sites) == [(13, 10), (13, 11), (14, 10), (14, 11)]
    for slot, turned in (((12.5, 9, 13.5, 12), True), ((12, 9.5, 15, 10.5), False)):
        left, bottom, right, top = slot
        pits = [(0, 0, 30, bottom), (0, top, 30, 22), (0, 0, left, 22), (right, 0, 30, 22)]
        assert [site.turned for site in feature_sites.sites(land(pits=pits), "stash")] == [
            turned
        ] * 2


@rule("WC-PLN-3")
def test_three_sites_are_offered_for_each_feature_and_the_lot_varies_them():
    game = position(a=(1, 7), x=FAR, tasks=[Task("feature", "red")])
    kinds = [action.kind for action in game.actions() if isinstance(action, do.PlaceFeature)]
    assert kinds == [kind for kind in ("caskets", "pillar", "sewer", "stash") for _ in range(3)]
    firsts = {next(feature_sites.sites(land(), "sewer", skip)).at for skip in range(0, 90, 9)}
    assert len(firsts) == 10


@rule("WC-FEA-3", "WC-FEA-5")
def test_the_box_holds_two_levers_and_one_pair_of_pillars():
    def left(*features):
        placed = [(kind, (5 + 3 * n, 8)) for n, kind in enumerate(features)]
        game = position(a=(1, 7), x=FAR, features=placed, tasks=[Task("feature", "red")])
        return {"lever", "pillar", "sewer"} & {*feature_sites.kinds(game.state)}

    assert left("lever") == {"lever", "pillar", "sewer"}
    assert left("lever", "lever", "pillar", "sewer") == set()


@rule("WC-PLN-1")
def test_a_lot_is_drawn_among_two_or_more():
    class Last(Script):
        def roll(self, roller, die, count, purpose):
            return [die.faces[-1]] * count

    assert [dice.lot(Last(), "red", count) for count in (0, 1, 2, 5)] == [0, 0, 1, 4]


@rule("WC-MOV-2", "WC-PIT-2", "WC-OBJ-2")
def test_looking_for_room_agrees_with_the_refusal_at_every_point():
    land = {"walls": [(2, 3, 3, 5)], "pits": [(4, 0, 5, 2)], "treasure": [(1.5, 1.5)]}
    game, points = position(a=(1, 4), b=(5, 4), x=FAR, **land), grid(-0.5, -0.5, 6, 5, 0.25)
    roomy = placing.has_room(game.state, game["a"], batch.table(points, 2)).tolist()
    assert roomy == [not placing.refusal(game.state, game["a"], at) for at in points]
    assert placing.refusal(game.state, game["a"], (1.5, 1.5)).rule == "WC-OBJ-2"


def deploying_at_w3(**more):
    tasks = [Task("deploy", "red", "dagger"), Task("deploy", "blue", "dagger")]
    a, x = fighter(None, group="dagger"), fighter(None, group="dagger")
    return position(a=a, x=x, phase="set-up", round=0, tasks=tasks, **more)


@rule("WC-PLN-6", "WC-PLN-7")
@pytest.mark.parametrize("walls", [[], [(1.5, 2, 1.7, 5)]])
def test_every_legal_point_by_the_tunnel_is_found(walls):
    game = deploying_at_w3(walls=walls)
    legal = {at for at in grid(0, 0, 3, 7, 0.25) if not game.refusal(do.Deploy("a", at))}
    assert {*deploying.deployment_spots(game.state, game["a"])} == legal != set()


@rule("WC-PLN-7")
def test_with_no_room_by_the_tunnel_the_nearest_point_is_measured_round_walls():
    game = deploying_at_w3(pits=[(0, 0, 3, 8)], walls=[(3, 0, 3.2, 8)])
    assert deploying.deployment_spots(game.state, game["a"]) == [(0.75, 8)]
    assert not game.refusal(do.Deploy("a", (0.75, 8.2)))
    assert game.refusal(do.Deploy("a", (0.75, 8.3))) == "WC-PLN-6"
    assert game.refusal(do.Deploy("a", (4, 3))) == "WC-PLN-6"


@rule("WC-PLN-6", "WC-PLN-8")
def test_the_log_tells_deployment_from_the_arrival_of_a_reserve():
    game = deploying_at_w3().do(do.Deploy("a", (1, 3)))
    assert game.last.log(ev.Placed) == [("WC-PLN-6", ev.Placed("a", "deployed"))]
    game = arriving(x=FAR).do(do.Deploy("b", (15, 1)))
    assert game.last.log(ev.Placed) == [("WC-PLN-8", ev.Placed("b", "reserve"))]


def arriving(**more):
    tasks = [Task("reserve", "red"), Task("starter", "red")]
    return position(a=(9, 11), b=fighter(None), tasks=tasks, **more)


@rule("WC-PLN-8")
@pytest.mark.parametrize("enemy", [FAR, (15, 7.3), (15, 7.7), (21.5, 2), (23.5, 0.7)])
def test_every_legal_point_for_a_reserve_is_found_the_innermost_first(enemy):
    game = arriving(x=enemy)
    found = [at for at in reserves.arrival_spots(game.state, game["b"]) if dist(at, (15, 0)) < 5]
    legal = {at for at in grid(12, 0, 18, 2, 0.5) if not game.refusal(do.Deploy("b", at))}
    assert {*found} == legal != set()
    assert found == sorted(found, key=lambda at: dist(at, (15, 11)))


@rule("WC-PLN-8", "WC-PLN-10")
def test_a_reserve_is_offered_places_near_enemies_when_no_others_are_left():
    points = [(3, 3), (27, 3), (3, 19), (27, 19), (15, 3), (15, 19), (3, 11), (27, 11)]
    game = arriving(**dict(zip("stuvwxyz", points, strict=True)))
    assert len(game.actions()) == 12
    rim = [(0, 0, 30, 3), (0, 19, 30, 22), (0, 3, 3, 19), (27, 3, 30, 19)]
    game = arriving(x=(20, 11), pits=rim)
    assert reserves.arrival_spots(game.state, game["b"]) == []


@rule("WC-VIC-7", "WC-VIC-8")
@pytest.mark.parametrize("victory", ["hold", "assault", "hoard"])
def test_every_legal_inch_for_a_marker_is_found_and_only_treasure_minds_a_base(victory):
    placed = {"treasure" if victory == "hoard" else "objectives": [(10, 9)]}
    land = {"pits": [PIT], "walls": [(7, 6, 8, 12)], "tasks": [Task("marker", "red")] * 2}
    game = position(a=(24, 16), x=FAR, victory=victory, **placed, **land)
    spacing = 9 if victory == "assault" else 6
    found = {*markers.spots(game.state)}
    assert (
        ((24, 16) in found) == (victory != "hoard") == (not markers.refusal(game.state, (24, 16)))
    )
    assert {(10, 9 + spacing), (16, 15), (17, 15), (3, 18)}.isdisjoint(found)
    assert {(11, 9 + spacing), (20, 15), (26, 4), (4, 18)} <= found
    assert ((5, 9) in found) == (victory != "assault")  # by way of the wall's end
    game.do(do.PlaceMarker((26, 4)))
    told = ev.Chose("red", "treasure" if victory == "hoard" else "objective")
    number = {"hold": 1, "assault": 2, "hoard": 3}[victory]
    assert game.last.log(ev.Chose) == [(f"WC-VIC-{number}", told)]


def carrier_shot(at, dice, answers, wounds=1, **land):
    x = fighter(at, carrying=True, wounds=wounds)
    game = position(a=fighter((8, 10), weapons=(BOW,)), x=x, y=FAR, **land)
    return game.attack("a", "x", dice, answers)


@rule("WC-OBJ-5")
@pytest.mark.parametrize("x", [12, 11.9])
def test_a_fallen_carriers_player_picks_any_point_within_1_of_its_base(x):
    game = carrier_shot((x, 10), "4", [(12, 10)])
    near = {at for at in grid(9, 7, 15, 13, 0.5) if dist(at, (x, 10)) <= 1 + RADIUS}
    assert (game.last.questions[-1][0], points_offered(game)) == ("blue", near)
    assert game.last.log(ev.TreasureMoved) == [("WC-OBJ-5", ev.TreasureMoved("x", False))]


@rule("WC-PIT-7", "WC-PIT-9", "WC-BRG-4")
@pytest.mark.parametrize(("at", "cited"), [((15.5, 6), "WC-PIT-7"), ((17.5, 9.5), "WC-BRG-4")])
def test_treasure_that_falls_with_its_carrier_lands_within_3_and_1_of_the_pit(at, cited):
    game = carrier_shot(at, "1 1  1 2", [(15, 7)], pits=[PIT], bridges=[BRIDGE])
    rim = {
        (x, y)
        for x, y in grid(14, 2, 21, 18, 0.5)
        if dist((x, y), at) <= 3 + RADIUS
        and 0 < dist((x, y), (min(max(x, 16), 19), min(max(y, 4), 16))) <= 1
        and not (15.5 <= x <= 19.5 and 9 <= y <= 11)
    }
    assert (game.last.questions[-1][0], points_offered(game)) == ("blue", rim)
    assert game.last.cited(ev.TreasureMoved) == [cited]


@rule("WC-PIT-9")
def test_the_pits_edge_is_measured_round_walls():
    game = position(a=(15, 4), x=FAR, pits=[PIT], walls=[(15.6, 5, 15.8, 16)])
    assert treasure.is_by_the_pit(game.state, game["a"], (15, 4.5))
    assert not treasure.is_by_the_pit(game.state, game["a"], (15.2, 6))


@rule("WC-OBJ-5", "WC-GEN-5")
@pytest.mark.parametrize(("aside", "is_hidden"), [(0.25, True), (0.4, False)])
def test_another_fighter_can_hide_the_point_where_treasure_would_drop(aside, is_hidden):
    game = position(a=fighter((10, 10), base=5), b=(10.8, 10 + aside), x=FAR)
    assert treasure.is_at_feet(game.state, game["a"], (11.05, 10)) != is_hidden


@rule("WC-FAL-3")
def test_in_an_open_battle_the_opponent_picks_any_floor_within_2_of_one_who_falls():
    game = carrier_shot((17.5, 9.5), "1 1", [(17.5, 8)], bridges=[BRIDGE], dungeon=False)
    below = {
        (x, y)
        for x, y in grid(14, 6, 21, 13, 0.5)
        if dist((x, y), (17.5, 9.5)) <= 2 and not (15.5 <= x <= 19.5 and 9 <= y <= 11)
    }
    assert (game.last.questions[-1][0], points_offered(game)) == ("red", below)


@rule("WC-DAB-5")
def test_a_path_is_sampled_all_along_and_at_each_turn():
    along = routes.samples([(0, 0), (1.25, 0), (1.25, 0.75)], step=0.5)
    assert along == [(0, 0), (0.5, 0), (1, 0), (1.25, 0), (1.25, 0.5), (1.25, 0.75)]
