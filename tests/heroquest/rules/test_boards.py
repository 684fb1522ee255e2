"""Quests on several boards."""

import msgspec
import pytest

from tests.english import InEnglish
from tests.heroquest.position import door, position, square
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest import invariants
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import State

pytestmark = pytest.mark.rule("HQ-QUEST-8")

LANDING = (6, 2)
PASSAGE = {"a": {"board": 1, "at": (0, 0)}, "b": {"board": 2, "at": LANDING}}


def two_boards(drawing="BD..", crypt=None, **fields):
    boards = [{"name": "The Crypt", **(crypt or {})}]
    return position(drawing, passages=[PASSAGE], boards=boards, **fields)


def on(when, *steps, **more):
    return {"when": when, "then": steps, **more}


def said(game):
    return [event.text for event in game.told(ev.Told)]


def test_one_hero_takes_the_whole_party_across_and_his_turn_ends():
    game = two_boards("B.....D").do(do.Cross())
    assert (game.known.board_number, game.known.playing) == (2, "dwarf")
    assert (game.where("barbarian"), game.where("dwarf")) == (LANDING, (6, 1))
    assert [type(event) for event in game.last.events[:2]] == [ev.Crossed, ev.Revealed]


def test_he_must_stand_on_the_passage_with_no_monster_in_any_heros_sight():
    assert two_boards(".BD").refusal(do.Cross()) == "HQ-QUEST-8"
    assert two_boards("BD.o").refusal(do.Cross()) == "HQ-QUEST-8"
    assert two_boards("BD#o").refusal(do.Cross()) is None


def test_a_captive_leads_the_way_across_only_when_no_hero_is_left():
    game = two_boards("PB").do(do.Free("Pip")).end()
    assert game.refusal(do.Cross()) == "HQ-QUEST-8"
    assert game.turn("barbarian").do(do.Leave()).do(do.Cross()).known.board_number == 2


def test_the_ring_of_return_leads_to_where_the_party_came_onto_the_board():
    game = two_boards("B").equip("barbarian", "ring-of-return").do(do.Cross())
    assert game.roll("11").move((7, 2)).do(do.Use("ring-of-return")).where("barbarian") == LANDING


def test_the_heroes_know_nothing_of_a_board_until_they_cross():
    crypt = {"monsters": [{"kind": "orc", "at": (7, 2)}]}
    assert two_boards(crypt=crypt).known == two_boards().known
    assert two_boards().known.passages[0].to is None


def test_a_board_is_as_it_was_left():
    game = two_boards("B.p", found=True, doors=[door((3, 0), (3, 1))])
    game.do(do.SearchTreasure("north rim"), "gold-15").end()
    before = msgspec.json.encode([game.known.floor, game.known.doors, game.known.traps])
    game.do(do.Cross())
    assert (game.known.doors, game.known.traps, game["barbarian"].searched) == ([], [], {})
    game.do(do.Cross())
    assert msgspec.json.encode([game.known.floor, game.known.doors, game.known.traps]) == before
    assert game.refusal(do.SearchTreasure("north rim")) == "HQ-LOOT-3"


def test_nobody_is_set_down_on_a_monster_or_a_trap():
    crypt = {"monsters": [{"kind": "orc", "at": LANDING}], "traps": [{"kind": "pit", "at": (5, 2)}]}
    game = two_boards("BDEW", crypt).do(do.Cross())
    assert game.where("barbarian") == LANDING != game.where("orc")
    assert square((5, 2)) not in [hero.at for hero in game.known.party]


def test_the_start_is_the_way_out_only_if_no_board_has_an_exit():
    assert two_boards().refusal(do.Leave()) is None
    game = two_boards("B", {"exit": [LANDING]})
    assert game.refusal(do.Leave()) == "HQ-END-5"
    assert game.do(do.Cross()).do(do.Leave()).known.outcome.reason == "goal"


@pytest.mark.rule("HQ-END-8")
def test_one_who_can_reach_a_passage_is_not_cut_off():
    home = {"starts": [{"squares": [(5, 0)]}], "blocks": [(0, 1)]}
    assert position(".B#", **home).refusal(do.Abandon()) is None
    assert two_boards(".B#", **home).refusal(do.Abandon()) == "HQ-END-8"


def test_a_boards_triggers_wait_for_it_and_those_with_no_square_travel():
    first = [on("round", {"say": "All."}, repeat=True)]
    first += [on("round", {"say": "One."}, {"reveal": [(1, 0)]}, repeat=True)]
    crypt = {"triggers": [on("start", {"say": "Two."}, repeat=True)]}
    game = two_boards("B", crypt, triggers=first)
    assert said(game.do(do.Cross())) == ["Two.", "All."]
    assert said(game.do(do.Cross())) == ["All.", "One."]
    assert said(game.do(do.Cross())) == ["All."]


def test_a_named_death_on_another_board_is_told_on_the_return():
    crypt = {"monsters": [{"kind": "goblin", "name": "Vex", "at": (7, 2), "temper": "passive"}]}
    trigger = on("death", {"say": "A gate lifts."}, {"reveal": [(1, 1)]}, name="Vex")
    game = two_boards("B", crypt, triggers=[trigger]).do(do.Cross())
    assert said(game.attack("Vex", "KKK W")) == []
    assert said(game.do(do.Cross())) == ["A gate lifts."]


def test_goals_count_every_board():
    goals = [{"kind": "clear"}, {"kind": "reach", "at": (0, 0), "board": 2}]
    game = two_boards("B", {"monsters": [{"kind": "orc", "at": (7, 2)}]}, goals=goals).end()
    assert [goal.status for goal in game.known.goals] == ["open", "open"]
    assert two_boards("B", goals=goals).end().known.goals[0].status == "met"


def test_the_screen_offers_the_passage_and_keeps_a_tab_for_each_board():
    game, screen, viewer = (
        two_boards(),
        InEnglish(RULESET.screen),
        Viewer("barbarian", ("barbarian",)),
    )
    preview = screen.preview(game.view(), viewer, Gesture((0.5, 0.5)))
    assert (preview.title, preview.buttons[0].command.order) == (
        "Take the party to The Crypt",
        do.Cross(),
    )
    assert [page.label for page in screen.scene(game.view(), viewer).pages] == ["Board 1"]
    first, second = screen.scene(game.do(do.Cross()).view(), viewer).pages
    assert (second.label, second.shown) == ("The Crypt", True)
    looking_back = screen.scene(game.view(), Viewer("dwarf", ("dwarf",), first.key))
    titles = [getattr(shape, "title", "") for shape in looking_back.shapes]
    assert "Passage to The Crypt" in titles and "Passage to Board 1" not in titles


@pytest.mark.parametrize("number", [3_000_000_000, 64 * 64, -1])
def test_a_save_cannot_hold_a_square_that_is_off_the_board(number):
    game = two_boards(doors=[door((3, 0), (3, 1))])
    game.known.doors[0].a = number
    with pytest.raises(msgspec.ValidationError, match="doors"):
        msgspec.json.decode(msgspec.json.encode(game.state), type=State)
    game.known.doors[0].a = 494
    assert invariants.broken(game.state) == ["a square is off the board"]
    game.known.doors[0].a = 3
    game.known.floor |= 1 << 494
    assert invariants.broken(game.state) == ["a square is off the board"]
