"""The traps that stay: pits, portcullises and falling blocks."""

from fractions import Fraction

import pytest

from tests.advanced.dungeon.springing import ROOM, SPOTTED, barred_door, underfoot
from tests.advanced.position import QUIET, position, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds, travel
from undercroft.games.advanced.rules import zones

rule = pytest.mark.rule


@rule("AHQ-TRAP-1", "AHQ-TRAP-19", "AHQ-TRAP-22", "AHQ-TT-1")
def test_a_pit_hurts_on_nine_and_is_left_by_one_speed_test_a_turn():
    assert underfoot(position(ROOM), "pit", "8")["H"].wounds == 4
    game = underfoot(position(ROOM), "pit", "9")
    assert (game["H"].wounds, game.refusal(do.Move("H", (2, 1)))) == (3, "AHQ-TRAP-1")
    assert game.refusal(do.Climb("H", (1, 1))) == "AHQ-TRAP-22"
    assert game.do(do.Climb("H", (2, 1)), 7).where("H") == (2, 2)
    assert game.refusal(do.Climb("H", (2, 1))) == "AHQ-TRAP-19"
    assert game.next_turn().do(do.Climb("H", (2, 1)), 6).where("H") == (2, 1)
    assert xy(game.feature("pit").at) == (2, 2)
    assert game.tested() == [("H", "Speed")]


@rule("AHQ-TRAP-1", "AHQ-TRAP-22")
def test_a_leap_is_a_speed_test_and_costs_two_squares():
    game = position("HO" + "." * 12).do(do.Leap("H", (1, 0), (2, 0)), 6)
    assert game.refusal(do.Move("H", (13, 0))) and not game.refusal(do.Move("H", (12, 0)))
    game = position("HO. ...").do(do.Leap("H", (1, 0), (1, 1)), "7 9")
    assert (game.where("H"), game["H"].wounds) == ((1, 0), 3)
    assert game.tested() == [("H", "Speed")]
    assert position("HOD").refusal(do.Leap("H", (1, 0), (2, 0))) == "AHQ-TRAP-22"
    for steps, refusal in ((10, None), (11, "AHQ-TRAP-22")):
        game = position("H" + "." * steps + "O.").move("H", (steps, 0))
        assert game.refusal(do.Leap("H", (steps + 1, 0), (steps + 2, 0))) == refusal


@rule("AHQ-TRAP-22")
def test_a_pit_may_be_entered_on_purpose_and_things_opened_from_it():
    game = position("HOC .D.").move("H", (1, 0), "9")
    assert game.do(do.OpenChest("H", "chest"), f"5 5 {QUIET}")["H"].gold == 50
    game.hurt("H", 0).do(do.Carry("D", "H")).move("D", (0, 1))
    assert game.where("H") == (0, 1)


@rule("AHQ-TRAP-1")
def test_a_route_goes_round_a_pit_and_none_opens_on_stairs():
    assert position("HO. ...").move("H", (2, 0))["H"].go.moved == 4
    game = position("<. .H").end("1 1")
    assert (game.features("pit"), game.told(ev.Trapped)[0].stage) == ([], "harmless")


@rule("AHQ-TRAP-7")
@pytest.mark.parametrize(("dodge", "dice"), [(6, 3), (7, 12)])
def test_blocks_are_dodged_by_a_speed_test(dodge, dice):
    game = underfoot(position(ROOM), "blocks", f"{dodge} 9 1x{dice - 1}")
    assert (game["H"].wounds, game.known.dungeon.features) == (3, {})
    assert game.tested() == [("H", "Speed")]


@rule("AHQ-TRAP-7", "AHQ-TRAP-19", "AHQ-SPOT-5")
def test_spotted_blocks_are_passed_at_half_speed_and_fall_on_anyone_faster():
    game = underfoot(position("D..H........"), "blocks", spot=SPOTTED).move("H", (9, 0))
    assert game.next_turn().move("H", (11, 0)).next_turn().features("trap")
    game.move("D", (7, 0), "5 10,1,1")
    assert (game["H"].wounds, game["D"].wounds, game.features("trap")) == (4, 3, [])


@rule("AHQ-TRAP-7")
def test_two_short_moves_under_blocks_add_up():
    game = underfoot(position("H........"), "blocks", spot=SPOTTED).move("H", (4, 0))
    assert game.move("H", (7, 0), "6 9,1,1")["H"].wounds == 3


@rule("AHQ-TRAP-7")
@pytest.mark.parametrize(("steps", "dice"), [(3, ""), (4, "6 9,1,1")])
def test_in_combat_half_speed_is_half_his_own(steps, dice):
    game = position("H.......w").add("trap", (1, 0), trap="blocks")
    assert game.move("H", (steps, 0), dice)["H"].wounds == 4 - bool(dice)


def gated(drawing="..EDH... ....W..."):
    """It falls just west of the Human."""
    return underfoot(position(drawing), "portcullis")


@rule("AHQ-TRAP-20", "AHQ-TRAP-21")
def test_a_portcullis_spans_the_passage_behind_him_and_stops_all():
    game = gated()
    assert {xy(a.to)[0] for a in game.actions() if isinstance(a, do.Move)} == {5, 6, 7}
    assert game.refusal(do.Give("H", "D", "shield"))
    assert not zones.in_sight(game.known, game["H"].at, game["E"].at)
    game = position("w..H. .....", master=True)
    game.known.dungeon = gated("...H. .....").known.dungeon
    assert game.end().refusal(do.Move("w", (3, 1)))
    assert game.move("w", (2, 0)).refusal(do.Attack("w", "H"))


@rule("AHQ-TRAP-2", "AHQ-EX-12", "AHQ-TRAP-20")
def test_a_portcullis_is_lifted_on_twenty_and_drops_again():
    game, lift = gated("E..DH... ........"), do.Lift("H", "portcullis", ("D",))
    assert game.do(lift, 7).refusal(do.Move("E", (6, 1)))
    assert odds.at_least(game.told(ev.Tested)[0].needed) == Fraction(5, 12)
    assert game.refusal(lift) == "AHQ-EXP-2"
    game.next_turn().do(lift, 8)
    assert game.refusal(do.Move("D", (4, 1))) and game.refusal(do.Move("H", (5, 0)))
    game.move("E", (5, 0)).next_turn()
    assert game.refusal(do.Move("D", (4, 1)))
    game.do(do.Lift("H", "portcullis", ("E",)), 9).move("D", (4, 1))
    assert game.where("D") == (4, 1)
    in_combat = position("w..DH... ........")
    in_combat.known.dungeon = gated("...DH... ........").known.dungeon
    assert in_combat.refusal(lift) == "AHQ-TRAP-2"


@rule("AHQ-TRAP-21")
def test_lifters_stand_within_two_squares():
    lift = do.Lift("H", "portcullis", ("D",))
    assert not gated("..D.H. ......").refusal(lift)
    assert gated(".D..H. ......").refusal(lift) == "AHQ-TRAP-21"


@rule("AHQ-TRAP-21")
def test_a_twelve_hacks_it_down():
    game = gated()
    assert game.refusal(do.Hack("E", "portcullis")) == "AHQ-TRAP-21"
    assert game.do(do.Hack("H", "portcullis"), 11).refusal(do.Hack("H", "portcullis"))
    assert not game.do(do.Hack("D", "portcullis"), 12).features("portcullis")


@rule("AHQ-TRAP-21")
def test_a_portcullis_with_nowhere_to_fall_does_nothing():
    game = gated("H.. ...")
    assert (game.features("portcullis"), game.told(ev.Trapped)[-1].stage) == ([], "harmless")


def places(**more):
    """Every place where one can fall in a room with a door."""
    games = [position(ROOM, doors=[((4, 0), "east")], **more) for _ in range(12)]
    count = 11 if more else 3
    for choice, game in zip(range(1, count + 1), games, strict=False):
        underfoot(game, "portcullis", choices=choice)
        gate = {*map(xy, game.feature("portcullis").area)}
        assert game.where("H") not in gate
        yield frozenset(gate)


@rule("AHQ-TRAP-2", "AHQ-TRAP-20", "AHQ-OPT-1")
def test_in_a_room_it_falls_in_a_doorway_or_from_wall_to_wall():
    door, five = frozenset({(4, 0), (5, 0)}), range(5)
    diagonals = {frozenset((n, n) for n in five), frozenset((n, 4 - n) for n in five)}
    assert set(places()) == {door, *diagonals}
    rows = {frozenset((x, y) for x in five) for y in five}
    columns = {frozenset((x, y) for y in five) for x in five}
    assert set(places(options=["straight_portcullis"])) == {door, *rows, *columns}


@rule("AHQ-TRAP-20", "AHQ-TRAP-21")
def test_a_diagonal_portcullis_parts_the_room_and_pushes_aside_whoever_lingers():
    game = underfoot(position("...H. ..D.. .E... ..... ....."), "portcullis", choices=1)
    assert game.refusal(do.Move("H", (0, 4)))
    assert not zones.in_sight(game.known, game["D"].at, game["E"].at)
    game.do(do.Lift("D", "portcullis", ("E",)), 9).move("H", (4, 4)).next_turn()
    assert game.where("H") in {(3, 4), (4, 3)}


@rule("AHQ-TRAP-21")
def test_a_door_cannot_be_opened_until_its_portcullis_is_up():
    game = barred_door()
    opening = do.Open("H", game.door((4, 0)).id)
    assert game.refusal(opening) == "AHQ-TRAP-21"
    assert not game.do(do.Lift("D", "portcullis", ("E",)), 12).refusal(opening)


def test_a_journey_to_a_barred_door_goes_on_to_hack_at_the_bars():
    game = barred_door()
    step = travel.next_step(game.known, game["H"], [game["H"].at])
    assert step == do.Hack("hero-1", game.feature("portcullis").id)
