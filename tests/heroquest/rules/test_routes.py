"""Reach, routes and refusals against every path, judged by a second account of the rules."""

from random import Random

import pytest

from tests.heroquest.position import BASE, door, position, square, squares
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.orders.ways import leg
from undercroft.games.heroquest.rules import movement
from undercroft.games.heroquest.rules.routes import Walker
from undercroft.space.grid import Grid, mask_of

LEFT, TOP, WIDTH, HEIGHT = 2, 1, 6, 3  # across the wall between two rooms
DOOR = {(4, 2), (5, 2)}
POINTS = 5


class Case:
    """A random drawing, with the mover in it."""

    def __init__(self, seed, mover, power):
        rng = Random(seed)
        marks = [mover, "B", "D", *rng.choices(".....OO^^g#%T", k=WIDTH * HEIGHT - 3)]
        rng.shuffle(marks)
        places = [(LEFT + n % WIDTH, TOP + n // WIDTH) for n in range(len(marks))]
        self.marks, self.power = dict(zip(places, marks, strict=True)), power
        self.start, self.is_monster = places[marks.index(mover)], mover == "o"
        rows = " ".join("".join(marks[n : n + WIDTH]) for n in range(0, len(marks), WIDTH))
        doors = [door(*sorted(DOOR), open=True)]
        turn = "master" if self.is_monster else "elf"
        starts = [{"squares": [(1, 1), (1, 2), (1, 3), (8, 1)]}]
        game = position(rows, (LEFT, TOP), found=True, doors=doors, turn=turn, starts=starts)
        if self.is_monster:
            game.known.waiting[game["orc"].id] = POINTS
        else:
            game.put_under("elf", *power)
            game.roll("23")
        self.revealed = squares(game.known.floor)
        self.walker = movement.walker(game.known, game["orc" if self.is_monster else "elf"])

    def mark(self, xy):
        return self.marks.get(xy, ".") if xy in self.revealed else "%"

    def is_trap(self, xy):
        return self.mark(xy) in ("O" if self.is_monster else "O^")

    def is_taken(self, xy):
        return self.mark(xy) in "BDg"

    def allows(self, path):
        """Its last step, the others being allowed."""
        *_, here, there = walk = [self.start, *path]
        mark, is_ghost = self.mark(there), "ghostly" in self.power
        is_open = (
            BASE.board.rows[here[1]][here[0]] == BASE.board.rows[there[1]][there[0]]
            or {here, there} == DOOR
        )
        if mark == "T" or not (is_ghost or (is_open and mark not in "#%")):
            return False
        if mark in ("BD" if self.is_monster else "" if "mist" in self.power else "g"):
            return False
        if mark in "#%" and self.is_taken(here):
            return False
        if len(path) == 1 or not self.is_trap(here):
            return True
        before = walk[-3]
        has_landed = len(path) > 2 and self.is_trap(before)
        is_free = there != before and mark not in "#%" and not self.is_taken(there)
        return is_free and not has_landed and not self.is_taken(before)

    def paths(self, path=()):
        """Each with whether it is a legal move. None goes on past its first wrong step."""
        x, y = path[-1] if path else self.start
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if min(there) >= 0:
                longer = (*path, there)
                is_allowed = len(longer) <= POINTS and self.allows(longer)
                yield longer, is_allowed and not self.is_taken(there)
                if is_allowed:
                    yield from self.paths(longer)

    def cost(self, path):
        return sum(map(self.is_trap, path[:-1])), len(path)


@pytest.mark.rule("HQ-MOVE-2", "HQ-MOVE-5", "HQ-JUMP-1", "HQ-JUMP-3", "HQ-MON-3", "HQ-FAQ-6")
@pytest.mark.parametrize(
    ("mover", "power"),
    [("E", []), ("E", ["mist"]), ("E", ["ghostly"]), ("E", ["mist", "ghostly"]), ("o", [])],
)
def test_the_walker_agrees_with_every_path(mover, power):
    for seed in range(25):
        case = Case(seed, mover, power)
        best, legal = {}, {}
        for path, is_legal in case.paths():
            numbers = tuple(map(square, path))
            assert (case.walker.refusal(numbers) is None) == is_legal, (seed, path)
            if is_legal and path[-1] != case.start:
                legal[numbers] = cost = case.cost(path)
                best[path[-1]] = min(cost, best.get(path[-1], cost))
        assert squares(case.walker.reach()) == set(best), seed
        for xy in {*best, *case.marks}:
            route = case.walker.route(1 << square(xy))
            assert (legal[route] if route else None) == best.get(xy), (seed, xy)


def walker(drawing, points):
    rows = drawing.split()
    grid, marks = Grid(len(rows[0]), len(rows)), "".join(rows)

    def where(wanted):
        return mask_of(n for n, mark in enumerate(marks) if mark in wanted)

    return Walker(
        board=Board(plan=" ".join(rows)),
        at=marks.index("B"),
        points=points,
        edges=grid.open_edges(),
        through=where("B.OE"),
        taken=where("E"),
        hazards=where("O"),
    )


def test_a_route_takes_the_long_way_round_to_save_a_jump():
    assert walker("BO.O. ...##", 9).route(1 << 4) == (5, 6, 7, 2, 3, 4)
    assert walker("BO.O. ...##", 5).route(1 << 4) == (1, 2, 3, 4)


def test_a_leg_of_a_long_walk_ends_on_no_friend_and_no_trap():
    assert leg(walker("B.E..", 2), (1, 2, 3, 4)) == (1,)
    assert leg(walker("B.O..", 2), (1, 2, 3, 4)) == (1,)
    assert leg(walker("B.O..", 2), (1, 2)) == (1, 2)
