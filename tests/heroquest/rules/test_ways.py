"""Which of several ways is taken, why a path is refused, and what stops a walk."""

import pytest

from tests.heroquest.position import BASE, door, position, square, squares
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import movement, sight

rule = pytest.mark.rule


def walked(game):
    return [BASE.board.grid.xy(each) for event in game.told(ev.Moved) for each in event.squares[1:]]


def refusal(game, *path, by=""):
    return game.refusal(do.Move(path[-1], by, path))


@rule("HQ-MOVE-1")
def test_of_equal_ways_a_walk_keeps_straight_on():
    game = position("... ... B..").roll("66").move((12, 7))
    assert walked(game) == [(10, 8), (10, 7), (11, 7), (12, 7)]
    game = position("B.. ... ...").roll("66").move((12, 9))
    assert walked(game) == [(11, 7), (12, 7), (12, 8), (12, 9)]
    game = position("B..# .... ....").roll("66").move((13, 9))
    assert walked(game) == [(10, 8), (11, 8), (12, 8), (13, 8), (13, 9)]
    game = position("B.... ...#. .....").roll("66").move((13, 9))
    assert walked(game) == [(10, 8), (10, 9), (11, 9), (12, 9), (13, 9)]


@rule("HQ-MOVE-1", "HQ-MOVE-3")
def test_a_walk_prefers_free_squares_and_then_trodden_ones():
    assert walked(position("BD ..").roll("11").move((11, 8))) == [(10, 8), (11, 8)]
    game = position("B. ..").roll("66").move((10, 8)).move((10, 7)).move((11, 8))
    assert walked(game) == [(10, 8), (11, 8)]


@rule("HQ-JUMP-1")
def test_a_walk_goes_round_a_trap_if_it_can_and_else_jumps_as_few_as_it_can():
    drawing = "Bp.p. ...#. #####"
    game = position(drawing, found=True).roll("33").move((14, 7), "W")
    assert walked(game) == [(10, 8), (11, 8), (12, 8), (12, 7), (13, 7), (14, 7)]
    game = position(drawing, found=True).roll("23").move((14, 7), "W W")
    assert walked(game) == [(11, 7), (12, 7), (13, 7), (14, 7)]


@rule("HQ-MOVE-1", "HQ-JUMP-1", "HQ-JUMP-3")
def test_why_a_path_is_refused():
    game, row = position("B.p.pp.", found=True).roll("11"), [(x, 0) for x in range(1, 7)]
    assert refusal(game, *row[:3]) == "HQ-JUMP-1"
    assert refusal(game, *row[:5]) == refusal(game, (0, 1), (0, 2), (0, 3)) == "HQ-MOVE-1"
    for to in ((0, 0), (2, 0)):
        assert game.refusal(do.Move(to, path=((1, 0),))) == "HQ-MOVE-1"
    assert movement.walker(game.known, game["barbarian"]).refusal(()).rule == "HQ-MOVE-1"
    game = position("B.p.pp.", found=True).roll("66")
    assert (refusal(game, *row[:5]), refusal(game, *row)) == (None, "HQ-JUMP-3")
    assert refusal(game, (1, 0), (2, 0), (1, 0)) == "HQ-JUMP-1"


@rule("HQ-JUMP-1", "HQ-JUMP-3")
def test_one_who_starts_in_a_pit_may_jump_the_next():
    game = position("BOO.").roll("11").move((1, 0)).turn("barbarian").roll("11")
    assert refusal(game, (2, 0), (3, 0)) is None


@rule("HQ-MOVE-5", "HQ-FAQ-6")
def test_nobody_enters_rock_from_anothers_square_or_by_a_jump():
    game = position("ED% p.. %..", found=True, turn="elf")
    game.cast("pass-through-rock", "elf").roll("66")
    assert refusal(game, (11, 7), (12, 7)) == "HQ-MOVE-5"
    assert refusal(game, (10, 8), (10, 9)) == "HQ-JUMP-1"
    assert refusal(game, (9, 7), (8, 7)) is None


@rule("HQ-MOVE-3")
def test_no_move_ends_where_it_began_or_on_a_friend():
    game = position("BD.").roll("66")
    assert (game.refusal(do.Move((0, 0))), game.refusal(do.Move((1, 0)))) == (
        "HQ-MOVE-1",
        "HQ-MOVE-3",
    )
    assert refusal(game, (0, 1), (0, 0)) is None
    way = movement.walker(game.known, game["barbarian"])
    assert way.route(1 << way.at) == way.route(1 << square((1, 0))) == ()
    game = position("B.oo", turn="master")
    assert game.refusal(do.Move((3, 0), "orc")) == "HQ-MOVE-3"


@rule("HQ-FAQ-6")
def test_passing_through_rock_he_stops_at_whatever_he_had_not_seen():
    game = position("E. ..").cast("pass-through-rock", "elf").roll("66")
    game.do(do.Move((9, 5), path=((9, 7), (9, 6), (9, 5))))
    assert game.where("elf") == (9, 7)
    game = position("E").cast("pass-through-rock", "elf").roll("66")
    path = (0, 1), (1, 1), (2, 1)
    assert game.do(do.Move((2, 1), path=path)).where("elf") == (1, 1)


@rule("HQ-MOVE-1", "HQ-DOOR-5")
def test_bare_corridor_stops_no_walk_not_even_one_that_could_pass_through_rock():
    for game in (position(".E"), position(".E").cast("pass-through-rock", "elf")):
        game.known.floor |= 1 << square((0, 1))
        game.roll("66").do(do.Move((0, 1), path=((0, 0), (0, 1))))
        assert (game.where("elf"), game.last.cited(ev.Glimpsed)) == ((0, 1), ["HQ-DOOR-5"])


@rule("HQ-MOVE-1")
def test_a_walk_is_one_line_of_the_log_while_nothing_is_noticed():
    notes = [{"text": "Far.", "at": (9, 0), "when": "enter"}]
    game = position("B", notes=notes, goals=[{"kind": "reach", "at": (8, 0)}]).roll("66")
    assert game.move((4, 0)).last.events == [ev.Moved(game["barbarian"].who, (0, 1, 2, 3, 4))]


@rule("HQ-DOOR-4", "HQ-DOOR-5")
def test_the_log_tells_a_room_from_a_corridor():
    fields = {
        "monsters": [{"kind": "orc", "at": (3, 3)}],
        "captives": [{"name": "Pip", "at": (2, 2)}],
    }
    doors = [door((1, 0), (1, 1)), door((4, 1), (5, 1))]
    game = position(".B", doors=doors, **fields).do(do.Open((1, 0), (1, 1)))
    shown = ev.Revealed(True, (game["orc"].who,), (game["Pip"].who,), 1)
    assert game.last.log(ev.Revealed) == [("HQ-DOOR-4", shown)]


@rule("HQ-QUEST-1", "HQ-DOOR-5")
def test_a_place_to_reach_is_news_only_until_it_is_reached():
    goals = [{"kind": "reach", "at": (0, 12)}]
    assert position("..B", goals=goals).roll("66").move((0, 0)).told(ev.Revealed)
    game = position("..B", goals=goals)
    game.known.goals[0].status = "met"
    assert not game.roll("66").move((0, 0)).told(ev.Revealed)


@rule("HQ-FAQ-8")
@pytest.mark.parametrize(
    "thing", [{"pieces": [{"kind": "chest", "at": (3, 3)}]}, {"blocks": [(3, 3)]}]
)
def test_a_monster_that_was_put_on_furniture_or_a_block_is_found_beside_it(thing):
    game = position(
        ".B", doors=[door((1, 0), (1, 1))], monsters=[{"kind": "orc", "at": (2, 2)}], **thing
    )
    game.hidden.lurkers[0].monster.at = square((3, 3))
    assert game.do(do.Open((1, 0), (1, 1))).where("orc") == (3, 2)


@rule("HQ-SEE-1", "HQ-MAP-4")
def test_who_is_in_view_and_who_is_beside_a_monster():
    game = position("Bo.D#", monsters=[{"kind": "goblin", "at": (0, 5)}])
    known = game.known
    assert sight.in_view(known, game["dwarf"], known.monsters) == [game["orc"]]
    assert [sight.is_beside_a_monster(known, hero) for hero in known.heroes] == [True, False]


@rule("HQ-MAP-5", "HQ-FIND-3")
def test_a_block_cuts_a_corridor_in_two_but_not_a_room():
    game = position("B#. .#. .#. .#. .#.")
    assert (12, 7) in squares(sight.surroundings(game.known, game["barbarian"].at))
    game = position("B.#.D")
    assert squares(sight.areas(game.known, 1)["north rim"]) == {(0, 0), (1, 0)}
    game.do(do.SearchTreasure("north rim"), "gold-15").turn("barbarian")
    game["barbarian"].at = square((3, 0))
    assert not game.refusal(do.SearchTreasure("north rim"))
