"""Where the party lands on another board, and what counts there."""

import pytest

from tests.heroquest.position import door, position, square, squares
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import written
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev

pytestmark = pytest.mark.rule("HQ-QUEST-8")

LANDING = (6, 2)
ORC = {"kind": "orc", "at": (7, 2)}


def passage(here=(0, 0), there=LANDING, boards=(1, 2)):
    return {"a": {"board": boards[0], "at": here}, "b": {"board": boards[1], "at": there}}


def two_boards(drawing="BD..", crypt=None, way=None, **fields):
    boards = [{"name": "The Crypt", **(crypt or {})}]
    return position(drawing, passages=[way or passage()], boards=boards, **fields)


def test_crossing_teaches_both_ends_of_the_passage():
    game = two_boards("B")
    assert game.known.tricky
    game.do(do.Cross())
    assert game.told(ev.Crossed) == [ev.Crossed(game["barbarian"].who, 2, written("The Crypt"))]
    assert (game.known.passages[0].to, game.known.crossings) == (square((0, 0)), 1)
    assert squares(game.known.trodden) == {LANDING}
    game.do(do.Cross())
    assert (game.known.passages[0].to, game.known.visited) == (square(LANDING), [1, 2])


def test_a_passage_that_comes_into_sight_is_news():
    game = two_boards("..B", way=passage((0, 9))).roll("66").move((0, 0))
    assert game.last.log(ev.Revealed) == [("HQ-DOOR-5", ev.Revealed(False))]


def test_those_who_do_not_fit_stand_on_traps_and_then_beyond_the_walls():
    cell = [(x, y) for x in range(5, 9) for y in (1, 2, 3) if (x, y) not in (LANDING, (7, 2))]
    crypt = {"blocks": cell, "traps": [{"kind": "pit", "at": (7, 2)}]}
    game = two_boards("BDE", crypt).do(do.Cross())
    assert [game.where(name) for name in ("barbarian", "dwarf", "elf")] == [LANDING, (7, 2), (6, 0)]
    assert squares(game.known.trodden) == {LANDING, (6, 0)}


def test_a_place_to_reach_belongs_to_its_own_board():
    game = two_boards("B", way=passage(there=(0, 0)), goals=[{"kind": "reach", "at": (3, 0)}])
    assert (game.do(do.Cross()).known.goals[0].place, game.known.goals[0].status) == (0, "open")
    assert squares(game.do(do.Cross()).known.goals[0].place) == {(3, 0)}


@pytest.mark.rule("HQ-QUEST-1")
def test_a_board_counts_only_as_far_as_can_be_walked_from_a_passage_in_reach():
    def status(orc, **more):
        crypt = {"monsters": [ORC | {"at": orc}]}
        return two_boards("B", crypt, goals=[{"kind": "clear"}], **more).end().known.goals[0].status

    assert (status((7, 2)), status((3, 3)), status((0, 0))) == ("open", "met", "met")
    shut_away = passage((3, 3))
    assert status((7, 2), way=shut_away) == "met"
    assert status((7, 2), way=shut_away, doors=[door((1, 0), (1, 1))]) == "open"


@pytest.mark.rule("HQ-END-8")
def test_a_passage_far_from_the_start_is_a_way_home():
    home = {"starts": [{"squares": [(9, 0)]}], "blocks": [(1, 0)]}
    assert two_boards("....B#", way=passage((3, 0)), **home).refusal(do.Abandon()) == "HQ-END-8"


def test_a_trigger_on_entering_fires_again_on_the_return_and_those_on_leaving_do_not():
    def on(when, **more):
        return {"when": when, "then": [{"say": when}, {"reveal": [(1, 0)]}], "repeat": True, **more}

    game = two_boards("BD", {"exit": [(6, 1)]}, triggers=[on("enter", at=[(0, 0)]), on("exit")])
    game.do(do.Cross()).do(do.Leave()).do(do.Cross())
    assert game.told(ev.Told) == [ev.Told("enter")]


def test_an_endless_round_on_another_board_is_named_with_its_board():
    stall = {"when": "round", "then": [{"charm": "delayed"}, {"reveal": [LANDING]}], "repeat": True}
    idle = {"when": "trap", "then": [{"gold": 1}, {"reveal": [LANDING]}], "repeat": True}
    with pytest.raises(BadInput, match="triggers #2 of board 2: this is a loop"):
        two_boards("B", {"triggers": [idle, stall]}).do(do.Cross())
