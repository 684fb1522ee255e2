"""The printed board, and what stands on it."""

import pytest

from tests.heroquest.position import BASE, door, position, square, squares
from undercroft.games.heroquest.actions import Attack, Move, Open, SearchDoors, SearchTreasure
from undercroft.games.heroquest.events import PushedAside
from undercroft.games.heroquest.state import Piece


def box(xs, ys):
    return frozenset((x, y) for x in range(xs[0], xs[-1] + 1) for y in range(ys[0], ys[-1] + 1))


@pytest.mark.rule("HQ-MAP-1")
def test_the_board_has_22_rooms_and_148_squares_of_corridor():
    assert (BASE.board.grid.width, BASE.board.grid.height, len(BASE.board.rooms)) == (26, 19, 22)
    assert BASE.board.all_rooms.bit_count() == 346
    assert (BASE.board.everywhere & ~BASE.board.all_rooms).bit_count() == 148
    spans = """A 1 4 1 3, B 5 8 1 3, C 9 11 1 5, D 14 16 1 5, E 17 20 1 4, F 21 24 1 4, G 1 4 4 8,
        H 5 8 4 8, I 17 20 5 8, J 21 24 5 8, K 10 15 7 11, L 1 4 10 13, M 5 6 10 12, N 7 8 10 12,
        O 17 20 10 13, P 21 24 10 13, Q 5 8 13 17, R 9 11 13 17, S 14 17 13 17, T 1 4 14 17,
        U 18 20 14 17, V 21 24 14 17"""
    for room, *ends in map(str.split, spans.split(",")):
        left, right, top, bottom = map(int, ends)
        notch = {(17, 13)} if room == "O" else set()
        assert squares(BASE.board.rooms[room]) == box((left, right), (top, bottom)) - notch


@pytest.mark.rule("HQ-MAP-2")
def test_a_wall_runs_between_unlike_squares_and_round_the_rim():
    walls = [(a, b) for a in range(494) for b in (a + 1, a + 26) if BASE.board.is_wall(a, b)]
    assert len(walls) == 261
    assert all(BASE.board.symbols[a] != BASE.board.symbols[b] for a, b in walls)
    game = position("B", (25, 0)).roll("11")
    assert game.refusal(Move((0, 1), path=((0, 1),))) == "HQ-MOVE-2"
    assert game.refusal(Move(-1)) == game.refusal(Move(494)) == "HQ-MAP-2"


@pytest.mark.rule("HQ-MAP-3")
@pytest.mark.parametrize("solid", "#%")
def test_nobody_enters_rock_or_a_block(solid):
    game = position(f"o{solid}B ...", turn="master")
    assert game.refusal(Move((11, 7), "orc")) == "HQ-MAP-3"
    assert game.turn("barbarian").roll("11").refusal(Move((11, 7))) == "HQ-MAP-3"


@pytest.mark.rule("HQ-MAP-4")
def test_squares_are_adjacent_only_across_an_open_side():
    game = position("Bo D.", (4, 1), doors=[door((4, 1), (5, 1)), door((4, 2), (5, 2), open=True)])
    blow = Attack("orc", weapon="broadsword")
    assert game.refusal(blow) is not None
    assert game.do(Open((4, 1), (5, 1))).refusal(blow) is None


@pytest.mark.rule("HQ-MAP-5")
def test_there_are_12_corridors_and_a_junction_lies_in_each():
    assert {frozenset(squares(mask)) for mask in BASE.board.corridor_areas.values()} == {
        *(box((0, 25), (y,)) for y in (0, 18)),
        *(box((x,), (0, 18)) for x in (0, 25)),
        *(box(xs, (9,)) for xs in ((0, 9), (16, 25))),
        *(box((12, 13), ys) for ys in ((0, 6), (12, 18))),
        *(box((9, 16), (y,)) for y in (6, 12)),
        *(box((x,), (6, 12)) for x in (9, 16)),
    }
    searches = [each.area for each in position("B").actions() if isinstance(each, SearchTreasure)]
    assert searches == ["north rim", "west rim"]


@pytest.mark.rule("HQ-MAP-6")
@pytest.mark.parametrize(
    ("kinds", "width", "depth"),
    [
        ("chest throne", 1, 1),
        ("bookcase cupboard fireplace weapons-rack", 3, 1),
        ("table alchemists-bench sorcerers-table tomb rack", 3, 2),
        ("stairs", 2, 2),
    ],
)
def test_footprints(kinds, width, depth):
    for kind in kinds.split():
        assert squares(Piece(kind, 0, "south").footprint) == box((0, width - 1), (0, depth - 1))
        assert squares(Piece(kind, 0, "east").footprint) == box((0, depth - 1), (0, width - 1))


@pytest.mark.rule("HQ-FAQ-1")
def test_furniture_blocks_movement_but_not_sight_and_stairs_block_neither():
    game = position("BTo ...", pieces=[{"kind": "stairs", "at": (10, 8)}])
    game.equip("barbarian", "crossbow").roll("11")
    assert game.refusal(Move((11, 7))) == "HQ-MAP-3"
    assert game.refusal(Move((11, 8))) is None
    assert game.refusal(Attack("orc", weapon="crossbow")) is None


BOOKCASE = {
    "pieces": [{"kind": "bookcase", "at": (1, 1)}],
    "doors": [door((2, 0), (2, 1), secret=True)],
}


@pytest.mark.rule("HQ-FAQ-1")
def test_furniture_gives_way_when_the_secret_door_behind_it_is_found():
    trap = {"kind": "furniture", "at": (2, 1)}
    game = position("B", (2, 2), **BOOKCASE, traps=[trap]).roll("11")
    assert game.refusal(Move((2, 1))) == "HQ-MAP-3"
    assert game.do(SearchDoors()).last.events[-1] == PushedAside("bookcase")
    assert not game.end().do(SearchDoors()).told(PushedAside)
    game.end().roll("11")
    assert game.refusal(Move((1, 1))) is None
    game.move((2, 1)).do(Open((2, 0), (2, 1))).move((2, 0))
    assert (game["barbarian"].at, game["barbarian"].body) == (square((2, 0)), 8)


@pytest.mark.rule("HQ-FAQ-1")
def test_furniture_gives_way_to_a_secret_door_found_from_behind():
    game = position("B", (2, 0), **BOOKCASE).do(SearchDoors()).do(Open((2, 0), (2, 1)))
    assert game.told(PushedAside) == [PushedAside("bookcase")]
    assert game.roll("11").move((2, 2)).where("barbarian") == (2, 2)
