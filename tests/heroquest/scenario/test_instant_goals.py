"""Goals that are met before anything is done, and maps that cannot be reached."""

import pytest

from tests.heroquest.position import begin, door, quest
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.scenario import form
from undercroft.games.heroquest.scenario.checker import check, is_met_at_once

NEAR, FAR = (4, 3), (7, 2)  # in the room of the stairs, and in the next
STAIRS = [{"kind": "stairs", "at": (1, 1)}]
DOOR = door((4, 2), (5, 2))
ORC = {"kind": "orc", "at": FAR}
MET = "A goal is met before anything is done."
NO_WAY_TO_GO = "The goal is to escape, but the exit is the start."


def made(*goals, **fields):
    return quest(**{"pieces": STAIRS, "doors": [DOOR], "goals": goals} | fields)


def messages(given):
    problems = check(given)
    assert all(each.level == "warning" for each in problems)
    return [each.message for each in problems]


def choices(given, name):
    return [*next(field.choices for field in form.fields(given) if field.name == name)]


def on(when, at, *steps, **more):
    return {"when": when, "at": [at] if at else [], "then": steps, **more}


FLAG = {"kind": "flag", "target": "done"}
SET = {"set": "done"}


@pytest.mark.parametrize(
    ("goal", "instant", "sound", "message"),
    [
        ({"kind": "escape"}, {}, {"exit": [FAR]}, NO_WAY_TO_GO),
        ({"kind": "escape"}, {"exit": [(1, 1), FAR]}, {"exit": [FAR]}, NO_WAY_TO_GO),
        ({"kind": "escape"}, {"exit": [NEAR]}, {"exit": [FAR]}, NO_WAY_TO_GO),
        ({"kind": "explore"}, {"doors": []}, {}, MET),
        ({"kind": "explore"}, {"doors": [DOOR | {"open": True}]}, {}, MET),
        ({"kind": "reach", "at": FAR}, {"doors": [DOOR | {"open": True}]}, {}, MET),
        (
            FLAG,
            {"triggers": [on("start", None, SET)]},
            {"triggers": [on("search", None, SET)]},
            MET,
        ),
        (FLAG, {"triggers": [on("step", (1, 1), SET)]}, {"triggers": [on("step", FAR, SET)]}, MET),
        (
            FLAG,
            {"triggers": [on("enter", NEAR, SET)]},
            {"triggers": [on("enter", NEAR, {"ask": "Pull it?", "yes": [SET]})]},
            MET,
        ),
        (
            {"kind": "fetch", "target": "helmet"},
            {"triggers": [on("start", None, {"give": "helmet"})]},
            {"treasure": [{"area": NEAR, "items": ["helmet"]}]},
            MET,
        ),
        (
            {"kind": "clear"},
            {"triggers": [on("enter", FAR, {"monster": {"kind": "orc"}})]},
            {"monsters": [ORC]},
            MET,
        ),
    ],
)
def test_a_goal_that_is_met_at_once_is_reported(goal, instant, sound, message):
    assert messages(made(goal, **instant)) == [message]
    assert messages(made(goal, **sound)) == []
    for fields in (instant, sound):
        given = made(goal, **fields)
        assert is_met_at_once(given, given.goals[0]) == (fields is instant)


def test_a_trigger_that_wins_on_the_start_is_reported_unless_it_waits_for_something():
    goal, win = {"kind": "reach", "at": FAR}, on("step", (1, 1), {"end": "win"})
    assert messages(made(goal, triggers=[win])) == [
        "A trigger wins the quest before anything is done."
    ]
    waiting = [win | {"if": [{"flag": "done"}]}, on("step", FAR, SET)]
    assert messages(made(goal, triggers=waiting)) == []


@pytest.mark.rule("HQ-QUEST-2")
def test_a_start_from_which_the_quest_is_won_at_once_is_not_offered():
    starts = [{"squares": [(1, 1)]}, {"squares": [FAR]}]
    given = made({"kind": "escape"}, starts=starts, exit=[(1, 1)])
    assert [each.where for each in check(given)] == ["goals #1, from start #1"]
    assert choices(given, "start") == ["2"]
    assert begin(given, "B").where("barbarian") == FAR


@pytest.mark.rule("HQ-QUEST-2")
def test_only_goals_that_take_some_doing_are_offered():
    notes = [{"text": "Hm.", "at": at, "letter": n} for n, at in (("A", NEAR), ("B", FAR))]
    assert choices(made(notes=notes, exit=[NEAR]), "goal") == ["explore", "reach-b"]
    assert choices(made(exit=[FAR]), "goal") == ["explore", "escape"]
    one_room = made(doors=[], monsters=[ORC | {"at": NEAR}])
    assert choices(one_room, "goal") == ["slay", "clear"]
    assert begin(one_room, "B").known.goals[0].kind == "slay"


def test_a_goal_is_refused_with_a_start_that_meets_it():
    given = made(starts=[{"squares": [(1, 1)]}, {"squares": [FAR]}], exit=[(1, 1)])
    assert begin(given, "B", goal="escape").where("barbarian") == FAR
    with pytest.raises(BadInput, match="met at once"):
        begin(given, "B", goal="escape", start="1")


def test_a_goal_behind_a_door_that_never_opens_is_not_offered():
    given = made(doors=[DOOR | {"locked": True}], monsters=[ORC, ORC | {"at": NEAR}])
    assert choices(given, "goal") == ["slay"]


def test_the_mightiest_monster_may_be_on_another_board():
    passage = {"a": {"board": 1, "at": NEAR}, "b": {"board": 2, "at": (1, 1)}}
    boards = [{"monsters": [{"kind": "gargoyle", "at": NEAR}]}]
    given = made(monsters=[ORC], passages=[passage], boards=boards)
    settled, *_ = form.settled(given, {"goal": "slay"})
    assert settled.boards[0].monsters[0].name == settled.goals[0].target != ""
    assert settled.monsters == given.monsters


def test_a_bare_map_is_reported_and_can_be_walked():
    bare = quest(goals=[], starts=[{"squares": [(0, 0)]}])
    assert messages(bare) == ["There is little to do: no monster or further room can be reached."]
    assert form.settled(bare, {})[0].goals[0].at == (25, 18)


def test_a_map_that_is_out_of_reach_is_reported():
    goal = {"kind": "reach", "at": FAR}
    beyond = [door((20, 2), (21, 2)), door((22, 4), (22, 5))]
    assert messages(made(goal, doors=[DOOR, *beyond])) == ["Most of the map cannot be reached."]
    beyond += [door((17, 2), (16, 2))]
    doors = [DOOR, door((0, 2), (1, 2)), *beyond]
    assert messages(made(goal, doors=doors)) == ["Much of the map cannot be reached."]
    assert messages(made(goal, doors=[*doors, door((24, 2), (25, 2))])) == []


def leap(at, to, **more):
    return on("step", at, {"ask": "Jump?", "yes": [{"teleport": to}]}, repeat=True, **more)


@pytest.mark.rule("HQ-QUEST-1")
@pytest.mark.parametrize(
    ("triggers", "status"),
    [
        ([leap(NEAR, FAR), leap((8, 3), (3, 3))], "open"),
        ([leap(NEAR, FAR)], "met"),
        ([leap(NEAR, FAR, **{"if": [{"flag": "x"}]}), leap((8, 3), (3, 3))], "met"),
    ],
    ids=["there and back", "no way back", "not always there"],
)
@pytest.mark.parametrize("kind", ["explore", "clear"])
def test_exploring_and_clearing_count_what_lies_past_a_teleport(kind, triggers, status):
    game = begin(made({"kind": kind}, doors=[], monsters=[ORC], triggers=triggers), "B")
    assert game.do(do.SearchTraps()).known.goals[0].status == status
