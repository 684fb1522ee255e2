"""The few of the endless legal actions that are offered to a bot."""

from math import cos, dist, pi, sin

import pytest

from tests.warcry.battle.places import HERE, RADIUS, east
from tests.warcry.battle.setting_up import TRIO, deployed, tunnels_due
from tests.warcry.position import BOW, DOORWAY, JAMBS, PIT, SWORD, begin, fighter, position
from undercroft.core.content.statuses import Lasting
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.state import Task

FAR, MIDDLE = (28, 20), (15, 11)
rule = pytest.mark.rule


def offered(game, kind):
    """All that is offered must be legal."""
    actions = game.actions()
    assert len(set(actions)) == len(actions)
    assert not [action for action in actions if game.refusal(action)]
    return [action for action in actions if isinstance(action, kind)]


def rounded(points):
    return [(round(x, 1), round(y, 1)) for x, y in points]


def ends(game, kind=do.Move):
    return rounded(action.to for action in offered(game.activate("a"), kind))


def compass(centre, inches):
    """From east, against the clock."""
    turns = [n * pi / 4 for n in range(8)]
    return rounded((centre[0] + inches * cos(t), centre[1] + inches * sin(t)) for t in turns)


@rule("WC-MOV-1")
def test_in_the_open_a_full_move_is_offered_in_eight_directions():
    assert ends(position(a=MIDDLE, x=FAR)) == compass(MIDDLE, 5)
    assert ends(position(a=fighter(MIDDLE, move=0), x=FAR)) == []


@pytest.mark.parametrize(("room", "inches"), [(4.5, 3.5), (3, 2), (1.5, None)])
@pytest.mark.parametrize(
    "kind", ["walls", "pits", "features"], ids=["a wall", "a pit", "an obstacle"]
)
def test_a_straight_move_stops_short_of_what_is_in_the_way(kind, room, inches):
    area = (15 + room, 10, 16.1 + room, 12)
    land = {kind: [("stash", area) if kind == "features" else area]}
    eastward = [x - 15 for x, y in ends(position(a=MIDDLE, x=FAR, **land)) if y == 11 and x > 15]
    assert eastward == ([inches] if inches else [])


def test_a_straight_move_stops_short_of_a_friend():
    assert ends(position(a=MIDDLE, b=(18.6, 11), x=FAR))[0] == (17, 11)


def test_a_move_is_offered_into_contact_with_each_enemy_in_reach():
    game = position(a=MIDDLE, x=east(4.9, MIDDLE), y=(15, 8), z=(15, 11 + 5.1 + 2 * RADIUS))
    moves = offered(game.activate("a"), do.Move)
    assert rounded(move.to for move in moves[:2]) == [(19.9, 11), (15, 9.3)]
    assert min(dist(move.to, game["z"].at) for move in moves) > 2 * RADIUS + 0.05


def test_a_move_is_offered_round_a_wall_only_if_it_is_long_enough():
    def nearest(move):
        game = position(a=fighter(MIDDLE, move=move), x=(19, 11), walls=[(16, 8, 16.5, 14)])
        return min(dist(end, (19, 11)) for end in ends(game))

    assert nearest(10) == pytest.approx(2 * RADIUS, abs=0.1)
    assert nearest(5) > 3


@rule("WC-OBJ-3", "WC-VIC-6")
def test_a_move_is_offered_to_each_marker_lever_and_way_out():
    short = round(RADIUS + 0.5, 1)
    game = position(a=MIDDLE, x=FAR, objectives=[(15, 15)], treasure=[(19, 11)])
    assert ends(game)[:2] == [(15, 15 - short), (19 - short, 11)]
    assert [move.take for move in offered(game, do.Move)[:2]] == [0, 1]
    assert ends(position(a=MIDDLE, x=FAR, features=[("lever", (11, 11))]))[0] == (11 + short, 11)
    game = position(a=(15, 4), x=FAR, victory="escape", edge="S", attacker="blue")
    assert (ends(game)[0], offered(game, do.Move)[0].leave) == ((15, short), True)


@rule("WC-MOV-3", "WC-MOV-10")
def test_one_who_is_engaged_is_offered_moves_no_farther_off_and_ways_to_disengage():
    game = position(a=MIDDLE, y=(15, 7), x=east(0.9, MIDDLE))
    assert (15.9, 11) in ends(game)
    assert all(dist(end, game["x"].at) < dist(MIDDLE, game["x"].at) + 0.1 for end in ends(game))
    assert ends(game, do.Disengage) == [compass(MIDDLE, 3)[n] for n in (2, 3, 4, 5)]


@rule("WC-DAB-4")
def test_one_who_floats_is_offered_moves_through_walls_but_none_that_overhang_a_pit():
    floating = (Lasting(source="float", until="activation-end", status="floating"),)
    land = {"walls": [(16, 0, 17, 22)], "pits": [(9, 10, 9.7, 12)]}
    points = ends(position(a=fighter(MIDDLE, lastings=floating), x=(20, 11), **land))
    assert points[0] == (18.7, 11) and (10, 11) not in points


def test_no_move_is_offered_to_one_who_may_not_move():
    bound = (Lasting(source="rush", until="round-end", trait="cannot-move"),)
    assert ends(position(a=fighter(MIDDLE, lastings=bound), x=FAR)) == []


@rule("WC-OBJ-5")
def test_a_carrier_is_offered_a_drop_to_either_side():
    game = position(a=fighter((15, 9), carrying=True), x=FAR).activate("a")
    assert rounded(drop.at for drop in offered(game, do.Drop)) == [(16.1, 9), (13.9, 9)]
    assert not offered(position(a=MIDDLE, x=FAR).activate("a"), do.Drop)


@rule("WC-FEA-4")
@pytest.mark.parametrize(("gap", "pulls"), [(1, [do.Pull(0)]), (1.01, [])])
def test_a_lever_is_offered_within_1(gap, pulls):
    land = {"walls": JAMBS, "sealed": [DOORWAY], "features": [("lever", (9.75, 3.75, 10.25, 4.25))]}
    game = position(a=(9.75 - RADIUS - gap, 4), x=FAR, **land).activate("a")
    assert offered(game, do.Pull) == pulls


@rule("WC-ATK-1")
def test_each_weapon_is_offered_against_each_enemy_in_its_range():
    game = position(a=fighter(HERE, weapons=(SWORD, BOW)), x=east(1), y=(5, 15)).activate("a")
    assert offered(game, do.Attack) == [do.Attack("x", 0), do.Attack("x", 1)]


@rule("WC-RND-6")
@pytest.mark.parametrize(("turn", "own", "other"), [("red", "a", "blue"), ("blue", "x", "red")])
def test_only_the_side_whose_turn_it_is_may_do_anything(turn, own, other):
    game = position(a=HERE, x=FAR, turn=turn)
    assert game.actions() == [do.Activate(own)]
    assert game.refusal(do.Wait()) == "WC-RND-6"
    game.activate(own)
    assert (game.actions(other), game.refusal(do.Wait(), other)) == ([], "WC-RND-6")
    assert (game.actions("green"), game.refusal(do.Wait(), "green")) == ([], "WC-WAR-6")
    assert game.refusal(do.SaveWild()) == "WC-RND-1"


@rule("WC-ABL-1")
def test_each_ability_is_offered_with_each_set_that_pays_for_it_and_each_aim():
    def uses(name, **more):
        game = position(**{"a": HERE, "x": FAR, "dice": "1 1 4 4 4 6"} | more).activate("a")
        return [(u.face, u.target, u.door) for u in offered(game, do.Use) if u.ability == name]

    assert uses("rush") == [(1, "", 0), (4, "", 0)]
    assert uses("onslaught") == [(4, "", 0)]
    assert uses("onslaught", dice="1 1 2 2") == uses("rush", dice="") == []
    assert uses("push", a=east(0, (14.5, 8)), x=(15.7, 9.4), y=FAR, pits=[PIT]) == [(4, "x", 0)]
    doors = {"doors": [(20, 3, 21, 5)], "sealed": [DOORWAY, (25, 3, 26, 5)]}
    assert uses("breach-door", a=(9.5, 4), **doors) == [(1, "", 1), (4, "", 1)]


@rule("WC-PLN-1")
def test_both_answers_are_offered_to_each_question_of_two():
    assert begin().actions() == [do.ChooseRole(True), do.ChooseRole(False), do.Delegate()]
    assert tunnels_due().actions()[:2] == [do.ChooseTunnels(True), do.ChooseTunnels(False)]
    game = position(a=HERE, x=FAR, tasks=[Task("starter", "blue")])
    assert game.actions() == [do.ChooseStart(True), do.ChooseStart(False)]
    assert game.actions("red") == []


@rule("WC-RND-4")
def test_a_wild_die_is_offered_as_a_single_and_on_each_set_that_can_take_it():
    game = position(a=HERE, x=FAR).end_round("1 2 2 2 2 6  3x6")
    assert game.actions() == [do.SaveWild(), do.UseWild(0), do.UseWild(1), do.UseWild(6)]


@rule("WC-PLN-6", "WC-VIC-8")
def test_up_to_forty_places_are_offered_for_a_fighter_or_a_marker():
    game = tunnels_due().do(do.ChooseTunnels(True))
    places = [action.at for action in offered(game, do.Deploy)]
    assert 30 <= len(places) <= 40
    assert places == sorted(places, key=lambda at: dist(at, MIDDLE))
    assert max(x for x, _ in places) == 2.25 and min(x for x, _ in places) == 0.75
    places = [action.at for action in offered(deployed("hold"), do.PlaceMarker)]
    assert 30 <= len(places) <= 40
    assert (places[0], max(y for _, y in places)) == ((4, 4), 18)


@rule("WC-WAR-6")
@pytest.mark.parametrize(("card", "reserve"), [(1, "hammer"), (2, "dagger"), (3, "shield")])
def test_the_reserve_group_is_offered_last(card, reserve):
    game = begin(forces=TRIO, deployment=card).do(do.ChooseRole(True))
    assert [action.group for action in offered(game, do.Assign)[:3]][-1] == reserve


@rule("WC-MOV-10")
def test_no_disengage_is_offered_over_an_obstacle_or_a_pit():
    for land in ({"features": [("stash", (13.5, 9, 13.7, 13))]}, {"pits": [(13.5, 9, 13.7, 13)]}):
        game = position(a=MIDDLE, x=east(0.9, MIDDLE), **land)
        assert (12, 11) not in ends(game, do.Disengage) != []
