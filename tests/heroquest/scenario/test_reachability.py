"""What the checker makes of keys, triggers, traps and boards."""

import json

import pytest

from tests.heroquest.position import door
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.version1 import quest as version1

NEAR, FAR = (2, 2), (7, 2)  # in the first room, and in the one behind the door
KEY = {"id": "key", "name": "Key"}
BOSS = {"kind": "orc", "name": "Boss", "at": FAR}


def problems(gate=None, **fields):
    usual = {
        "pieces": [{"kind": "stairs", "at": (1, 1)}],
        "doors": [door((4, 2), (5, 2), **gate or {})],
        "goals": [{"kind": "reach", "at": FAR}],
        "things": [KEY],
    }
    head = {"version": 1, "game": "heroquest", "name": "Test"}
    return check(version1.read(json.loads(json.dumps(head | usual | fields))))


def found(gate=None, **fields):
    return [(each.where, each.message) for each in problems(gate, **fields)]


def on(when, at, *steps, **more):
    return {"when": when, "at": [at] if at else [], "then": steps, **more}


CUT_OFF = ("goals #1", "[7, 2] cannot be reached from the start")
NEVER = "A trigger can never fire."
BOLT = on("open", (5, 2), {"if": [{"flag": "up", "is": 0}], "shut": True})


@pytest.mark.parametrize(
    ("gate", "fields"),
    [
        ({"key": "key"}, {"treasure": [{"area": NEAR, "items": ["key"]}]}),
        ({"key": "key"}, {"monsters": [{"kind": "orc", "at": (4, 3), "items": ["key"]}]}),
        ({"key": "key"}, {"triggers": [on("search", NEAR, {"ask": "?", "no": [{"give": "key"}]})]}),
        ({"locked": True}, {"triggers": [on("step", NEAR, {"unlock": [(5, 2)]})]}),
        ({"hidden": True}, {"triggers": [on("search-doors", NEAR, {"reveal": [(5, 2)]})]}),
        ({"false": True}, {"triggers": [on("step", NEAR, {"teleport": FAR})]}),
        ({}, {"triggers": [BOLT, on("step", NEAR, {"set": "up"})]}),
        ({}, {"triggers": [on("open", (5, 2), {"ask": "?", "no": [{"shut": True}]})]}),
        ({}, {"blocks": [(5, 2)], "triggers": [on("round", None, {"remove": [(5, 2)]})]}),
        ({"locked": True}, {"triggers": [on("search", NEAR, {"end": "win"})]}),
    ],
)
def test_any_way_through_will_do(gate, fields):
    assert found(gate, **fields) == []


@pytest.mark.parametrize("gate", [{"locked": True}, {"hidden": True}, {"false": True}])
def test_a_door_that_nothing_opens_cuts_the_goal_off(gate):
    assert found(gate) == [CUT_OFF]


def test_a_key_behind_its_own_door():
    goal, key, _ = problems({"key": "key"}, treasure=[{"area": FAR, "items": ["key"]}])
    assert (goal.level, goal.at) == ("error", ((7.5, 2.5),))
    assert (key.message, key.at) == ("A key lies behind its own door.", ((4.5, 2.5), (5.5, 2.5)))
    assert found({"key": "key"})[1] == ("doors #1", "A door's key is nowhere to be found.")


def test_a_lever_behind_its_own_door():
    assert found(triggers=[BOLT, on("step", FAR, {"set": "up"})]) == [
        CUT_OFF,
        ("triggers #2", NEVER),
    ]


@pytest.mark.parametrize(
    "trigger",
    [
        on("step", (20, 3), {"gold": 1}),
        on("reveal", (20, 3), {"gold": 1}),
        on("open", NEAR, {"gold": 1}),
        on("trap", NEAR, {"gold": 1}),
        on("death", NEAR, {"gold": 1}),
        on("start", None, {"gold": 1}, **{"if": [{"carries": "key"}]}),
        on("start", None, {"gold": 1}, **{"if": [{"roll": 6, "above": 6}]}),
        on("start", None, {"set": "x"}, **{"if": [{"flag": "x"}]}),
    ],
)
def test_a_trigger_that_can_never_fire(trigger):
    assert found(triggers=[trigger]) == [("triggers #1", NEVER)]


def test_a_falling_block_that_can_seal_the_only_way_home():
    (seal,) = problems(traps=[{"kind": "falling-block", "at": (5, 2)}])
    assert (seal.message, seal.at) == ("A trap can seal the only way home.", ((5.5, 2.5),))
    assert found(traps=[{"kind": "falling-block", "at": (6, 2)}]) == []
    two = [door((4, 2), (5, 2)), door((4, 3), (5, 3), secret=True)]
    assert found(doors=two, traps=[{"kind": "falling-block", "at": (5, 2)}]) == []


def test_a_monster_whose_bane_cannot_be_had():
    fields = {
        "monsters": [BOSS | {"harmed_by": ["key"]}],
        "goals": [{"kind": "slay", "target": "Boss"}],
        "things": [KEY | {"attack": 1}],
    }
    assert found(**fields) == [("goals #1", "nothing that harms 'Boss' can be had from the start")]
    assert found(**fields, treasure=[{"area": FAR, "items": ["key"]}]) == []


def test_goals_that_triggers_serve():
    goals = [{"kind": kind, "target": name} for kind, name in SERVED.items()]
    steps = {"monster": BOSS}, {"ally": {"name": "Tam"}}, {"give": "key"}, {"set": "done"}
    assert found(goals=goals, triggers=[on("step", FAR, *steps)]) == []
    cut_off = found({"locked": True}, goals=goals, triggers=[on("step", FAR, *steps)])
    assert [where for where, _ in cut_off] == [
        *(f"goals #{n}" for n in (1, 2, 3, 4)),
        "triggers #1",
    ]


SERVED = {"slay": "Boss", "rescue": "Tam", "fetch": "key", "flag": "done"}


def nested(depth):
    return {"ask": "?", "yes": [nested(depth - 1)]} if depth else {"gold": 1}


@pytest.mark.parametrize(
    ("trigger", "where", "cause"),
    [
        (on("step", None, {"gold": 1}), "", "needs a square"),
        (on("round", NEAR, {"gold": 1}), ", at", "takes no square"),
        (on("start", None, {"gold": 1}, last=True), ", last", "takes no last"),
        (on("start", None, {"gold": 1, "say": "Hi"}), ", then #1", "say and gold; split it"),
        (on("start", None, {"say": "Hi", "who": "party"}), ", then #1, who", "goes only with"),
        (on("start", None, {"ask": "?", "else": [{"gold": 1}]}), ", then #1, else", "needs an if"),
        (on("start", None, {"shut": True}), ", then #1", "use lock"),
        (on("start", None, {"menu": "?"}), ", then #1, options", "needs options"),
        (on("start", None, {"give": "kee"}), ", then #1, give", "did you mean 'key'"),
        (on("start", None, {"damage": 1, "who": "Bos"}), ", then #1, who", "unknown figure"),
        (on("start", None, {"open": [NEAR]}), ", then #1, open", "no door at [2, 2]"),
        (on("start", None, {"teleport": (30, 1)}), ", then #1, teleport", "off the board"),
        (on("start", None, {"monster": {"kind": "ork"}}), ", then #1, monster, kind", "'orc'"),
        (on("start", None, {"if": [{}], "gold": 1}), ", then #1, if #1", "it has none"),
        (on("step", NEAR, {"teleport": NEAR}, repeat=True), "", "this is a loop: #1"),
    ],
)
def test_an_ill_formed_trigger_is_an_error(trigger, where, cause):
    first = problems(triggers=[trigger])[0]
    assert (first.level, first.where) == ("error", f"triggers #1{where}")
    assert cause in first.message


def test_steps_nest_only_so_deep():
    assert found(triggers=[on("start", None, nested(23))]) == []
    assert "more than 24 deep" in found(triggers=[on("start", None, nested(24))])[0][1]


def test_triggers_set_each_other_off_in_whatever_order_they_are_written():
    menu = {
        "menu": "?",
        "options": [{"label": "Go", "if": [{"flag": "a"}], "then": [{"set": "b"}]}],
    }
    chain = [
        on("round", None, {"unlock": [(5, 2)]}, **{"if": [{"carries": "key"}]}),
        on("round", None, {"if": [{"flag": "c", "above": 3}], "give": "key"}),
        on("step", NEAR, {"count": "c"}, **{"if": [{"flag": "b"}]}),
        on("round", None, menu),
        on("round", None, {"set": "a"}),
    ]
    assert found({"locked": True}, triggers=chain) == []
    assert found({"locked": True}, triggers=chain[:-1])[0] == CUT_OFF


def test_a_misspelt_flag():
    trigger = on("start", None, {"set": "rung"}, {"if": [{"flag": "rang"}], "gold": 1})
    assert found(triggers=[trigger]) == [
        (
            "triggers #1, then #2, if #1, flag (did you mean 'rung'?)",
            "A flag is tested that no trigger sets.",
        )
    ]


def test_the_key_may_lie_on_another_board_and_problems_name_their_board():
    way = {"a": {"board": 1, "at": (3, 3)}, "b": {"board": 2, "at": NEAR}}
    cellar = {"treasure": [{"area": NEAR, "items": ["key"]}]}
    assert found({"key": "key"}, boards=[cellar], passages=[way]) == []
    assert found({"key": "key"}, boards=[cellar])[0] == CUT_OFF
    (wrong,) = problems(boards=[{"doors": [door((1, 1), (2, 1))]}], passages=[way])
    assert (wrong.where, wrong.board, wrong.at[0]) == ("boards #1, doors #1", 2, (1.5, 1.5))
    assert found(passages=[way]) == [("passages #1", "there is no board 2")]
