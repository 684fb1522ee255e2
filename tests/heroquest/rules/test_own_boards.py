"""Boards of a quest's own, and rooms and walls laid over a board."""

import json
import pickle

import msgspec
import pytest
from msgspec.structs import replace

from tests.heroquest.position import begin, door, quest
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.scene import Floor, Line, Viewer
from undercroft.formats import exporting
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import checker, reader, writer
from undercroft.games.heroquest.scenario.schema import Goal
from undercroft.games.heroquest.state import State
from undercroft.server.play import miniatures

pytestmark = pytest.mark.rule("HQ-X-24")

HUT = "AAA.BB\nAAA.BB\n###.##\n"
HALL = {"at": (5, 1), "size": (7, 3), "name": "The Long Hall"}


def made(start=(0, 0), **fields):
    return quest(version=2, starts=[{"squares": [start]}], **fields)


def errors(**fields):
    found = checker.check(made(**fields))
    return [f"{each.where}: {each.message}" for each in found if each.level == "error"]


def seen(game):
    return set(game.known.board.points(game.known.floor))


def at(game, x, y):
    return game.known.board.grid.square(x, y)


def scene(game):
    screen = RULESET.for_scenario(game.quest).screen
    return screen.scene(game.view("barbarian"), Viewer("barbarian", ("barbarian",)))


def test_a_quests_own_plan_has_its_own_walls():
    game = begin(made(plan=HUT, doors=[door((2, 0), (3, 0))]), "B")
    assert seen(game) == {(x, y) for x in range(3) for y in range(2)}
    assert game.roll("66").refusal(do.Move(at(game, 3, 1)))
    game.move(at(game, 2, 0)).do(do.Open(at(game, 2, 0), at(game, 3, 0)))
    assert game.move(at(game, 3, 0)).move(at(game, 3, 2))["barbarian"].at == 2 * 6 + 3


def test_a_board_may_be_64_by_64_and_no_more():
    game = begin(made((63, 63), size=(64, 64), rooms=[{"at": (60, 60), "size": (4, 4)}]), "B")
    assert (game["barbarian"].at, len(seen(game))) == (64 * 64 - 1, 16)
    assert errors(plan="A" * 65 + "\n" + "A" * 65) == [
        "plan: the plan may be at most 64 squares each way"
    ]


def test_a_laid_room_covers_the_walls_under_it_and_is_revealed_as_one():
    game = begin(made((4, 2), rooms=[HALL], doors=[door((4, 2), (5, 2))]), "B")
    before = seen(game)
    game.do(do.Open((4, 2), (5, 2)))
    assert seen(game) - before == {(x, y) for x in range(5, 12) for y in range(1, 4)}
    assert game.roll("66").move((11, 3)).refusal(do.Move((11, 4)))


def test_a_laid_room_is_secret_until_it_is_seen_and_is_then_put_on_a_real_board():
    doors = [door((4, 2), (5, 2))]
    game, plain = (begin(made((4, 2), doors=doors, rooms=rooms), "B") for rooms in ([HALL], []))
    before = scene(game)
    assert ENGLISH.rendered(before) == ENGLISH.rendered(scene(plain))
    assert RULESET.scenarios.chart(game.quest).boards[0].blank == (
        RULESET.scenarios.chart(plain.quest).boards[0].blank
    )
    [step] = miniatures.errand(before, scene(game.do(do.Open((4, 2), (5, 2)))), Line("")).steps[:1]
    assert str(step.what) == "Room 1, The Long Hall, 7 by 3"
    assert "row 2 from the north, square 6 from the west" in str(step.where)


def test_rooms_may_be_joined_named_or_corridor():
    rooms = [
        {"at": (0, 0), "size": (2, 2), "name": "Nave"},
        {"at": (1, 1), "size": (3, 1), "joined": True},
        {"at": (0, 3), "size": (5, 1), "corridor": True},
    ]
    board = made(size=(5, 4), rooms=rooms).board
    assert board.rows == ["aa###", "aaaa#", "#####", "....."]
    assert (board.room_name("a"), list(board.corridor_areas)) == ("Nave", ["corridor 1"])
    printed = made(rooms=[{"at": (2, 2), "name": "Pantry"}]).board
    assert (printed.room_name("A"), printed.room_name("K")) == ("Pantry", "central room")


def test_a_single_wall_stops_steps_and_sight_and_may_hold_a_door():
    walls = [{"at": (2, 0), "side": "east"}]
    assert (3, 0) not in seen(begin(made(walls=walls), "B"))
    game = begin(made((2, 0), walls=walls, doors=[door((2, 0), (3, 0))]), "B")
    assert (9, 0) in seen(game.do(do.Open((2, 0), (3, 0))))


def test_a_wall_right_across_a_room_makes_two():
    game = begin(made(plan="AAAA\nAAAA", walls=[{"at": (2, 0), "side": "west", "length": 2}]), "B")
    assert seen(game) == {(0, 0), (1, 0), (0, 1), (1, 1)}


def two_boards(**crypt):
    return made(
        plan=HUT,
        passages=[{"a": {"board": 1, "at": (0, 0)}, "b": {"board": 2, "at": (8, 1)}}],
        boards=[{"plan": "CCCC#DDDD\nCCCCDDDDD", **crypt}],
    )


def test_each_board_of_a_quest_may_be_a_different_one():
    game = begin(two_boards(pieces=[{"kind": "chest", "at": (5, 0)}]), "B").do(do.Cross())
    assert seen(game) == {(x, y) for x in range(4, 9) for y in range(2)} - {(4, 0)}
    assert set(game.known.board.points(game.known.pieces[0].approach)) == {(6, 0), (5, 1)}
    saved = msgspec.json.decode(msgspec.json.encode(game.state), type=State)
    assert saved.known.board.rows[0] == "CCCC#DDDD"
    assert pickle.loads(pickle.dumps(game.known.catalogue)).board == saved.known.board
    floors = [each for each in scene(game).shapes if isinstance(each, Floor)]
    assert {cell for each in floors for cell in each.cells} == seen(game)
    assert game.turn("barbarian").do(do.Cross()).known.board.rows[0].startswith("AAA.BB")


def test_a_further_board_that_does_not_say_follows_the_first_without_its_rooms():
    whole = made(plan=HUT, rooms=[{"at": (0, 2), "size": (2, 1)}], boards=[{}])
    assert whole.catalogue.on_board(2).board.rows == HUT.split()


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"plan": HUT, "board": "printed"}, "plan: give either board"),
        ({"plan": "AAA\nAA"}, "plan: row 1 of the plan has 2 squares"),
        ({"boards": [{"plan": "A?\nAA"}]}, "boards #1, plan: row 0 of the plan has"),
        ({"boards": [{"board": "nowhere"}]}, "boards #1, board: unknown board"),
        ({"rooms": [{"at": (24, 1), "size": (3, 1)}]}, "rooms #1: it runs off the board"),
        ({"rooms": [{"at": (0, 0), "name": "Hall"}]}, "rooms #1: there is no room at [0, 0]"),
        ({"walls": [{"at": (24, 1), "side": "north", "length": 3}]}, "walls #1: the wall at"),
        ({"rooms": [HALL], "doors": [door((8, 1), (9, 1))]}, "doors #1: the door is in no wall"),
    ],
)
def test_a_faulty_board_is_refused(fields, told):
    assert errors(**fields)[0].startswith(told)


def test_it_is_written_as_it_is_read():
    whole = two_boards(
        rooms=[{"at": (0, 0), "size": (2, 2)}], walls=[{"at": (1, 1), "side": "east"}]
    )
    assert reader.read(writer.write(whole)) == whole


def test_a_tabletop_gets_each_board_at_its_own_size_and_heroscribe_refuses():
    sizes = [json.loads(exporting.export(RULESET, two_boards(), "vtt", n)[0]) for n in (1, 2)]
    assert [each["resolution"]["map_size"] for each in sizes] == [
        {"x": 6, "y": 3},
        {"x": 9, "y": 2},
    ]
    for other, words in (
        (made(rooms=[HALL]), "lays rooms"),
        (made(boards=[{"plan": HUT}]), "another"),
    ):
        with pytest.raises(BadInput, match=words):
            exporting.export(RULESET, other, "heroscribe")


def test_a_further_board_is_checked_by_its_own_walls():
    goal = {"kind": "reach", "board": 2, "area": (0, 0)}
    shut, doored = (two_boards(doors=doors) for doors in ([], [door((3, 1), (4, 1))]))
    found = [checker.check(replace(each, goals=(Goal(**goal),))) for each in (shut, doored)]
    assert found[0][0].message == "the room of [0, 0] cannot be reached from the start"
    assert not [each for each in found[1] if each.level == "error"]


@pytest.mark.parametrize("level", sorted(RULESET.bots["heroes"].keys() - {"random"}))
def test_bots_of_each_level_cross_to_another_board_and_come_back(level):
    whole = two_boards(
        doors=[door((3, 1), (4, 1))], monsters=[{"kind": "goblin", "at": (0, 0), "name": "Nib"}]
    )
    whole = replace(whole, goals=(Goal(kind="slay", target="Nib"),))
    setup = Setup({"barbarian": level, "dwarf": level, "master": level})
    game = Simulation(RULESET.for_scenario(whole), whole, setup, 1)
    assert (game.play().winner, game.state.known.crossings) == ("heroes", 2)
