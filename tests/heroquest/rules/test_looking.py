"""Doors, what comes to light, and lines of sight."""

import msgspec
import pytest

from tests.heroquest.position import door, position, square, squares
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast, Move, Open, SearchDoors, SearchTraps
from undercroft.games.heroquest.rules import sight

A, B = (4, 1), (5, 1)
ROOM_B = {(x, y) for x in range(5, 9) for y in range(1, 4)}


def sent(game):
    """All that the Barbarian's seat could be told."""
    return msgspec.json.encode((game.view("barbarian"), game.last.events, game.actions()))


def sees(game, a, b):
    return sight.lines(game.known).sees(square(a), square(b), game.known.occupied)


@pytest.mark.rule("HQ-DOOR-1")
def test_a_door_is_opened_from_beside_it_and_in_turn():
    game = position("B.E", (2, 1), doors=[door(A, B)])
    assert game.refusal(Open(A, B)) == game.refusal(Open((2, 0), (2, 1))) == "HQ-DOOR-1"
    assert game.refusal(Open(A, B), "elf") == "HQ-TURN-1"
    assert game.end().do(Open(A, B)).known.doors[0].is_open
    for at, refusal in ((B, None), ((3, 1), "HQ-DOOR-1"), ((4, 2), "HQ-DOOR-1")):
        assert position("B", at, doors=[door(A, B)]).refusal(Open(A, B)) == refusal


@pytest.mark.rule("HQ-DOOR-3")
def test_opening_and_looking_cost_no_movement_and_no_action():
    game = position("B", A, doors=[door(A, B)]).roll("12").do(Open(A, B))
    assert (game.known.turn.points, game.refusal(SearchTraps())) == (3, None)
    assert position("B", A, doors=[door(A, B)]).do(SearchTraps()).refusal(Open(A, B)) is None


@pytest.mark.rule("HQ-DOOR-4", "HQ-TURN-2")
def test_opening_reveals_the_room_but_not_its_secrets():
    game = position(
        "B.T.. ..^.. ....o",
        A,
        doors=[door(A, B), door((8, 1), (9, 1)), door((5, 3), (5, 4), secret=True)],
        treasure=[{"at": (6, 1), "gold": 5}],
    )
    known = game.known
    assert (known.monsters, known.pieces, squares(known.floor) & ROOM_B) == ([], [], set())
    game.do(Open(A, B))
    assert squares(known.floor) >= ROOM_B
    assert (game.where("orc"), [piece.kind for piece in known.pieces]) == ((8, 3), ["throne"])
    assert (len(known.doors), known.traps, known.piles) == (2, [], [])
    assert game.turn("barbarian").refusal(Open(A, B)) == "HQ-DOOR-4"


@pytest.mark.rule("HQ-DOOR-4")
def test_a_glimpse_through_an_open_door_reveals_the_room():
    game = position("B", (4, 3), doors=[door(A, B, open=True)])
    assert not squares(game.known.floor) & ROOM_B
    assert squares(game.roll("11").move((3, 2)).known.floor) >= ROOM_B


@pytest.mark.rule("HQ-TURN-2")
def test_an_orc_just_behind_a_closed_door_changes_nothing_that_a_hero_is_told():
    games = [position(row, (2, 1), doors=[door(A, B)]) for row in ("B..o", "B...")]
    with_orc, without = (sent(game.roll("11").move(A)) for game in games)
    assert with_orc == without
    assert b"orc" in sent(games[0].do(Open(A, B)))


@pytest.mark.rule("HQ-DOOR-4", "HQ-FIND-2")
def test_a_secret_door_looks_like_any_wall_until_it_is_sought():
    games = [position("B", (1, 1), doors=[door((1, 0), (1, 1), secret=True)][:n]) for n in (1, 0)]
    assert sent(games[0]) == sent(games[1])
    assert games[0].refusal(Open((1, 0), (1, 1))) == games[1].refusal(Open((1, 0), (1, 1)))
    assert (1, 0) not in squares(games[0].do(SearchDoors()).known.floor)


@pytest.mark.rule("HQ-DOOR-2", "HQ-DOOR-5")
def test_a_corridor_is_revealed_as_it_is_seen_past_figures_and_stays_so():
    monsters = [{"kind": "orc", "at": (0, 3)}, {"kind": "goblin", "at": (0, 15)}]
    doors = [door((0, 16), (1, 16)), door((5, 17), (5, 18))]
    game = position("..B", monsters=monsters, doors=doors).roll("33")
    assert (game.known.monsters, game.known.doors) == ([], [])
    game.move((1, 0)).move((0, 0))
    assert [monster.kind for monster in game.known.monsters] == ["orc", "goblin"]
    assert [each.a for each in game.known.doors] == [square((0, 16))]
    assert {(0, 18), (25, 0)} <= squares(game.move((3, 0)).known.floor)


@pytest.mark.rule("HQ-DOOR-2", "HQ-DOOR-5")
def test_a_closed_door_ends_his_view_and_a_monster_already_met_does_not():
    game = position(".B", monsters=[{"kind": "orc", "at": (0, 1)}], doors=[door((1, 0), (1, 1))])
    seen = squares(game.roll("11").move((0, 0)).known.floor)
    assert (0, 18) in seen and (1, 1) not in seen


@pytest.mark.rule("HQ-DOOR-5")
def test_an_opened_door_shows_only_what_is_in_line_and_a_block_ends_the_view():
    game = position("B", (2, 1), doors=[door((2, 0), (2, 1))], blocks=[(5, 0)])
    game.do(Open((2, 0), (2, 1)))
    assert {xy for xy in squares(game.known.floor) if xy[1] == 0} == {(1, 0), (2, 0), (3, 0)}
    game.roll("11").move((2, 0))
    assert {x for x, y in squares(game.known.floor) if y == 0} == set(range(6))
    assert game.refusal(Move((6, 0))) == "HQ-MAP-3"


@pytest.mark.rule("HQ-DOOR-2")
def test_a_hero_looks_as_his_turn_starts():
    game = position("..BE")
    game["elf"].at = square((0, 0))
    assert game.end().told(ev.Glimpsed)
    assert (0, 18) in squares(game.known.floor)


@pytest.mark.rule("HQ-SEE-1", "HQ-SEE-2", "HQ-SEE-5")
@pytest.mark.parametrize(
    ("drawing", "is_seen"),
    [
        ("W.o ...", True),
        ("WBo ...", False),
        ("Wgo ...", False),
        ("W#o ...", False),
        ("W%o ...", False),
        ("Wg go", True),
    ],
)
def test_a_target_is_seen_unless_something_stands_in_the_line(drawing, is_seen):
    refusal = position(drawing, turn="wizard").refusal(Cast("tempest", "orc"))
    assert refusal == (None if is_seen else "HQ-CAST-1")


@pytest.mark.rule("HQ-SEE-2")
def test_a_closed_door_blocks_the_line():
    game = position("W.oE", (4, 1), doors=[door(A, B)], turn="wizard")
    assert game.refusal(Cast("tempest", "orc")) == "HQ-CAST-1"
    assert game.do(Open(A, B)).refusal(Cast("tempest", "orc")) is None


@pytest.mark.rule("HQ-SEE-3")
@pytest.mark.parametrize(
    ("target", "crossed"),
    [
        ((12, 8), {(11, 7), (11, 8)}),
        ((13, 8), {(11, 7), (12, 8)}),
        ((13, 9), {(11, 7), (11, 8), (12, 8), (12, 9)}),
        ((11, 10), {(10, 8), (11, 9)}),
    ],
)
def test_the_line_crosses_exactly_these_squares(target, crossed):
    game = position("B ..")
    lines, ends = sight.lines(game.known), (square((10, 7)), square(target))
    room = squares(game.known.floor)
    assert {xy for xy in room if not lines.sees(*ends, 1 << square(xy))} == crossed


@pytest.mark.rule("HQ-SEE-4")
@pytest.mark.parametrize(
    ("drawing", "is_seen"), [("B# ..", True), ("B. %.", True), ("B# %.", False), ("B# o.", True)]
)
def test_a_diagonal_needs_one_way_round(drawing, is_seen):
    assert sees(position(drawing), (10, 7), (11, 8)) == is_seen


@pytest.mark.rule("HQ-EX-10", "HQ-SEE-4")
def test_lines_on_the_empty_board():
    game = position("B")
    assert sees(game, (1, 0), (0, 1))
    assert not sees(game, (2, 0), (0, 1))
    assert not sees(game, (4, 3), (5, 4))
    assert game.known.floor.bit_count() == 44


@pytest.mark.rule("HQ-EX-11")
def test_a_line_passes_between_figures_on_its_corners():
    assert sees(position("Bo. o.. ..."), (10, 7), (12, 9))
    assert not sees(position("B.. .o. ..."), (10, 7), (12, 9))
