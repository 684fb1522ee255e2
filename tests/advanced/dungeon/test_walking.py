"""Which way a model walks, what stops it, and why a square is refused."""

import copy

import pytest

from tests.advanced.dungeon.springing import underfoot
from tests.advanced.position import GAME, QUIET, Script, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import portcullis, zones
from undercroft.games.advanced.state import Armed, Band

rule = pytest.mark.rule


def walked(game):
    return [xy(each) for event in game.told(ev.Moved) for each in event.squares[1:]]


@rule("AHQ-EXP-2", "AHQ-COM-6")
def test_of_equal_ways_a_walk_keeps_straight_on_and_cites_the_rule_of_its_turn():
    game = position("H... .... ....").move("H", (3, 2))
    assert (walked(game), game.last.rules) == (
        [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2)],
        ["AHQ-EXP-2"],
    )
    game = position("H.... ...D. ....w").move("H", (2, 2))
    assert game.last.rules == ["AHQ-COM-6"]
    game = position("H.... ...D. .....").move("H", (3, 2))
    assert walked(game) == [(0, 1), (0, 2), (1, 2), (2, 2), (3, 2)]


@rule("AHQ-TRAP-7", "AHQ-HAZ-8")
@pytest.mark.parametrize(("kind", "fields"), [("trap", {"trap": "blocks"}), ("mould", {})])
def test_a_walk_goes_round_blocks_and_mould_if_it_can(kind, fields):
    game = position("H.. ...").add(kind, (1, 0), **fields).move("H", (2, 0))
    assert walked(game) == [(0, 1), (1, 1), (2, 1), (2, 0)]


@rule("AHQ-HAZ-8")
def test_mould_stops_him_who_enters_it_by_any_means_but_not_him_who_is_in_it():
    def mouldy(drawing):
        return position(drawing).add(
            "mould", (2, 0), squares=tuple(square((x, y)) for x in (2, 3) for y in (0,))
        )

    game = mouldy("H.....").move("H", (5, 0), "12")
    assert (game.where("H"), game.move("H", (5, 0)).where("H")) == ((2, 0), (5, 0))
    assert walked(mouldy("..H.. .....").move("H", (4, 0))) == [(3, 0), (4, 0)]
    assert mouldy("HO...").do(do.Leap("H", (1, 0), (2, 0)), "1 2")["H"].wounds == 3


@rule("AHQ-TRAP-7")
def test_blocks_stop_a_walk_on_the_first_square_past_half_speed_and_end_his_move():
    game = position("H" + "." * 12).add("trap", (2, 0), trap="blocks").move("H", (1, 0))
    game.move("H", (12, 0), "6 1x3")
    assert (game.where("H"), game.refusal(do.Move("H", (8, 0)))) == ((7, 0), "AHQ-EXP-2")
    game = position("H" + "." * 12).add("trap", (9, 0), trap="blocks").move("H", (12, 0), "6 1x3")
    assert game.where("H") == (9, 0)
    game = position("H" + "." * 12).add("trap", (12, 0), trap="blocks").move("H", (11, 0))
    assert game.where("H") == (11, 0)


@rule("AHQ-TRAP-1", "AHQ-TRAP-22")
def test_a_pit_ends_his_move_and_is_left_only_for_a_free_square_beside_it():
    game = position("HOD ...").move("H", (1, 0), "1")
    assert game.refusal(do.Climb("H", (1, 1))) == "AHQ-TRAP-19"
    game.next_turn()
    assert (
        game.refusal(do.Climb("H", (2, 0))) == game.refusal(do.Climb("H", (2, 1))) == "AHQ-TRAP-22"
    )
    game = position("HO.").afflict("H", "paralysed")
    assert game.refusal(do.Leap("H", (1, 0), (2, 0))) == "AHQ-TRAP-17"


@rule("AHQ-EXP-2", "AHQ-EXP-8", "AHQ-HAZ-16", "AHQ-MON-17")
def test_why_a_square_is_refused():
    game = position("HDC. ....")
    refusals = [game.refusal(do.Move("H", to)) for to in ((0, 0), (1, 0), (2, 0), (0, 2))]
    assert refusals == ["AHQ-EXP-2", "AHQ-EXP-8", "AHQ-HAZ-16", "AHQ-EXP-2"]
    game = position("H..O.w", master=True).end()
    assert game.refusal(do.Move("w", (3, 0), ((4, 0), (3, 0)))) == "AHQ-MON-17"
    for path in ([(4, 0)], [(4, 0), (3, 0), (2, 0)]):
        assert not game.refusal(do.Move("w", path[-1], tuple(path)))


def lurking(drawing, **more):
    """The monsters drawn lie in wait where they stand."""
    game = position(drawing, **more)
    known = game.known
    known.lairs = [Band(monsters=known.monsters, section=known.monsters[0].home)]
    known.monsters, known.fight = [], None
    for monster in known.lairs[0].monsters:
        monster.at = 0
    return game


def junction(**more):
    game = position("H.... .....", **more).lay("junction", (5, 0), 2, 2)
    return game.exit((4, 0), "east", ":").exit((6, 0), "east", ":")


WALKS = {
    "plain": (lambda: position("H..... ......"), (5, 1), ""),
    "a game master": (lambda: position("H..... ......", master=True), (5, 1), ""),
    "mould": (lambda: position("H.....").add("mould", (2, 0)), (5, 0), "12"),
    "blocks": (lambda: position("H........").add("trap", (2, 0), trap="blocks"), (8, 0), "6 1x3"),
    "a lair": (lambda: lurking("H....|. .....|. ...../w .....|. .....|."), (0, 4), f"{QUIET} 12 1"),
    "a junction in combat": (lambda: fighting(junction()), (6, 0), ""),
}


def fighting(game):
    other = position("H.... w....")
    game.known.monsters, game.known.fight = other.known.monsters, other.known.fight
    return game.put("H", (3, 0))


@pytest.mark.parametrize("walk", WALKS)
def test_a_walk_comes_to_the_same_whether_or_not_anybody_listens(walk):
    make, to, dice = WALKS[walk]
    game, deaf = make(), Script(dice)
    unheard, deaf.is_heard = copy.deepcopy(game.state), False
    GAME.apply(unheard, "hero-1", do.Move("hero-1", square(to)), deaf)
    assert game.move("H", to, dice).state == unheard
    assert game.told(ev.Moved)


@rule("AHQ-EXP-7")
def test_a_walk_stops_where_monsters_in_wait_come_into_sight():
    game = lurking("H....|.. .....|.. .....|.. .....|.. ...../.w").move(
        "H", (0, 4), f"{QUIET} 12 1"
    )
    assert (game.where("H"), game.told(ev.Met)[0].how) == ((0, 2), "again")
    game = lurking("H....+w").move("H", (4, 0))
    assert (game.where("H"), game.told(ev.Met)) == ((4, 0), [])


@rule("AHQ-RNG-6", "AHQ-EXP-7")
@pytest.mark.parametrize(("gap", "is_seen"), [(64, True), (65, False)])
def test_nobody_sees_farther_than_sixty_four_squares(gap, is_seen):
    game = lurking(f"H{'.' * (gap - 1)}/w")
    assert zones.in_sight(game.known, game["H"].at, game["w"].met_at) == is_seen
    assert bool(game.do(do.Activate("H"), f"{QUIET} 12 1" * is_seen).told(ev.Met)) == is_seen


@rule("AHQ-EXP-4", "AHQ-COM-2")
def test_a_junction_is_entered_once_however_many_of_its_squares_are_crossed():
    game = fighting(junction()).move("H", (6, 0))
    assert [game.known.dungeon.exits[n].facing for n in game.known.entered] == ["east"]


@rule("AHQ-DC-2")
def test_a_trap_armed_for_a_square_that_is_entered_in_combat_is_taken_back():
    armed = Armed("square", square((2, 0)))
    game = position("H.....w", master=True).deal("trap").do(do.Arm(armed), seat="master")
    assert game.told(ev.CounterArmed) == [ev.CounterArmed(armed, taken_back=False)]
    assert game.move("H", (3, 0)).told(ev.CounterArmed) == [ev.CounterArmed(armed, taken_back=True)]
    assert (game.hidden.hand, game.hidden.armed) == (["trap"], [])


@rule("AHQ-TRAP-21")
@pytest.mark.parametrize(("x", "gap"), [(4, 1), (5, 2), (3, 1), (2, 2), (1, 3), (0, 99), (30, 99)])
def test_how_far_a_lifter_stands_from_a_portcullis(x, gap):
    game = underfoot(position(f"....H{'.' * 27} {'.' * 32}"), "portcullis")
    measured = portcullis.gap(game.known, game.feature("portcullis"), square((x, 1)))
    assert min(measured, 3) == min(gap, 3)


@rule("AHQ-TRAP-2", "AHQ-TRAP-21")
def test_only_a_portcullis_that_is_down_is_lifted_or_hacked():
    game = underfoot(position("...DH.C ....E.."), "portcullis")
    assert game.refusal(do.Lift("H", "chest", ("D",))) == "AHQ-TRAP-2"
    for helpers in (("D", "D"), ("H",), ()):
        assert game.refusal(do.Lift("H", "portcullis", helpers)) == "AHQ-TRAP-2"
    game.do(do.Lift("H", "portcullis", ("D",)), 8)
    assert game.told(ev.Tested)[0].reasons == (
        ev.Reason("portcullis", 20),
        ev.Reason("lifters", -12),
    )
    assert game.refusal(do.Hack("E", "portcullis")) == "AHQ-TRAP-21"


@rule("AHQ-TRAP-20", "AHQ-TRAP-21")
@pytest.mark.parametrize("row", ["....H. ......", "...... ....H."])
def test_a_portcullis_spans_both_squares_of_a_passage_and_no_second_falls_there(row):
    game = underfoot(position(row), "portcullis")
    assert {*map(xy, game.feature("portcullis").area)} == {(3, 0), (4, 0), (3, 1), (4, 1)}
    assert underfoot(game, "portcullis").told(ev.Trapped)[-1].stage == "harmless"


@rule("AHQ-TRAP-20", "AHQ-GEN-9")
def test_a_game_master_picks_where_it_falls_in_a_room():
    game = position(f"H{'.' * 5} " + "...... " * 4, doors=[((5, 0), "east")], master=True).deal(
        "trap"
    )
    game.do(do.Arm(Armed("new-square")), seat="master").move("H", (0, 1), "3 1")
    lines = [[(x + n, n) for n in range(5)] for x in (0, 1)] + [
        [(x - n, n) for n in range(5)] for x in (4, 5)
    ]
    names = [",".join(str(square(at)) for at in line) for line in lines]
    assert game.last.questions[-1][1].answers == (f"{square((5, 0))}|{square((6, 0))}", *names)


@rule("AHQ-EXP-7")
def test_a_lair_far_off_does_not_hide_one_in_sight():
    game = lurking(f"H./w{'/.....' * 16}c")
    near, far = game.known.lairs[0].monsters
    game.known.lairs = [Band(monsters=[each], section=each.home) for each in (far, near)]
    assert game.do(do.Activate("H"), f"{QUIET} 12 1").known.monsters == [near]


@rule("AHQ-TRAP-21")
def test_no_other_feature_is_hacked_at():
    assert position("H.").add("statue", (1, 0)).refusal(do.Hack("H", "statue")) == "AHQ-TRAP-21"
