"""Bots in whole games of small quests, each with one trick."""

import pytest

from tests.heroquest.position import door, quest
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.ruleset import RULESET

# The start is room A. B lies to its east, G to its south, and H beyond both.
EAST, SOUTH, BEYOND = ((4, 2), (5, 2)), ((2, 3), (2, 4)), ((4, 6), (5, 6))
IN_A, IN_B, IN_G, IN_H = (4, 1), (7, 2), (2, 7), (7, 7)
REACH_B = [{"kind": "reach", "area": IN_B}]
FLAG = [{"kind": "flag", "target": "done"}]
SLAY = [{"kind": "slay", "target": "Vex"}]
KEY = [{"id": "key", "name": "Key"}]
OPEN_PLAN = [door(*EAST), door(*SOUTH), door(*BEYOND)]
LOCKED = [door(*EAST, locked=True), door(*SOUTH), door(*BEYOND)]
DONE = {"set": "done"}


def on(when, at, *then, **more):
    return {"when": when, "at": at if isinstance(at, list) else [at], "then": then, **more}


def passage(first, a, second, b):
    return {"a": {"board": first, "at": a}, "b": {"board": second, "at": b}}


def vex(**more):
    return [{"kind": "goblin", "name": "Vex", "at": IN_B, "attack": 1, **more}]


def play(seed, fields):
    told = []
    usual = {"pieces": [{"kind": "stairs", "at": (1, 1)}], "doors": OPEN_PLAN, "goals": REACH_B}
    setup = Setup({chair.seat: "standard" for chair in RULESET.chairs})
    scenario = quest(**usual | {"wandering": "goblin"} | fields)
    game = Simulation(RULESET, scenario, setup, seed, lambda entry: told.append(entry.event))
    return game.play(), game.state.known, told


WINNABLE = {
    "a key to find": {
        "doors": [door(*EAST, key="key"), *OPEN_PLAN[1:]],
        "things": KEY,
        "treasure": [{"area": IN_H, "items": ["key"]}],
    },
    "a key that the wizard has": {
        "doors": [door(*EAST, key="key")],
        "things": KEY,
        "triggers": [on("start", [], {"give": "key", "who": "Wizard"})],
    },
    "a silent flagstone": {"doors": LOCKED, "triggers": [on("step", IN_H, {"unlock": EAST})]},
    "a riddle": {
        "triggers": [on("open", list(EAST), {"ask": "Go away?", "yes": [{"shut": True}]})]
    },
    "a door for the elf alone": {
        "triggers": [on("open", list(EAST), {"if": [{"hero": "elf"}], "else": [{"shut": True}]})]
    },
    "a gong": {
        "goals": FLAG,
        "triggers": [on("enter", IN_B, {"ask": "Leave it?", "no": [DONE]}, repeat=True)],
    },
    "a search for traps": {"goals": FLAG, "triggers": [on("search-traps", IN_H, DONE)]},
    "a death": {"goals": FLAG, "monsters": vex(), "triggers": [on("death", IN_B, DONE)]},
    "a bane to find": {
        "goals": SLAY,
        "monsters": vex(harmed_by=["fang"], move=0),
        "things": [{"id": "fang", "name": "Fang", "attack": 2}],
        "treasure": [{"area": IN_H, "items": ["fang"]}],
    },
    "a bane that the wizard cannot use": {
        "goals": SLAY,
        "monsters": vex(harmed_by=["fang"], move=0),
        "things": [{"id": "fang", "name": "Fang", "like": "broadsword"}],
        "triggers": [on("start", [], {"give": "fang", "who": "Wizard"})],
    },
    "only spells": {"goals": SLAY, "monsters": vex(harmed_by=["spells"])},
    "only the wizard's dagger": {"goals": SLAY, "monsters": vex(harmed_by=["dagger"])},
    "a fugitive": {"goals": SLAY, "monsters": vex(temper="fugitive", body=2)},
    "there and back by teleport": {
        "doors": [door(*SOUTH)],
        "goals": [{"kind": "reach", "at": (8, 3)}],
        "triggers": [
            on("step", IN_G, {"teleport": (5, 1)}, repeat=True),
            on("step", (5, 3), {"teleport": IN_A}, repeat=True),
        ],
    },
    "a square that sends heroes back": {
        "goals": [{"kind": "reach", "area": IN_H}],
        "triggers": [on("step", [(2, 5), (3, 5), (4, 5)], {"teleport": IN_A}, repeat=True)],
    },
    "three boards, and back for the exit": {
        "goals": SLAY,
        "boards": [{"doors": OPEN_PLAN}, {"doors": OPEN_PLAN, "monsters": vex()}],
        "passages": [passage(1, IN_H, 2, IN_A), passage(2, IN_G, 3, IN_A)],
    },
    "a key on another board": {
        "doors": [door(*EAST, key="key")],
        "things": KEY,
        "boards": [{"doors": OPEN_PLAN, "treasure": [{"area": IN_H, "items": ["key"]}]}],
        "passages": [passage(1, IN_A, 2, IN_A)],
    },
    "a captive on another board": {
        "goals": [{"kind": "rescue", "target": "Pip"}],
        "boards": [{"doors": OPEN_PLAN, "captives": [{"name": "Pip", "at": IN_H}]}],
        "passages": [passage(1, IN_B, 2, IN_A)],
    },
    "a door that shuts behind": {
        "triggers": [
            on("enter", IN_B, {"lock": EAST}),
            on("search", IN_H, {"open": EAST}),
        ]
    },
}


@pytest.mark.parametrize("name", WINNABLE)
def test_the_heroes_find_the_trick(name):
    outcome, known, _ = play(0, WINNABLE[name])
    assert (outcome.winner, outcome.reason) == ("heroes", "goal")
    assert known.round < 60
    assert {hero.status for hero in known.heroes} == {"left"}


@pytest.mark.parametrize(
    "fields",
    [
        {"doors": LOCKED},
        {"goals": FLAG, "triggers": [on("enter", IN_B, {"ask": "Well?"}, repeat=True)]},
        {"goals": SLAY, "monsters": vex(harmed_by=["holy-water"], temper="passive")},
    ],
)
def test_the_heroes_leave_when_nothing_is_left_to_try(fields):
    outcome, known, told = play(0, fields)
    assert (outcome.reason, known.round < 80) == ("unmet", True)
    assert sum(isinstance(event, ev.DoorStuck | ev.Unharmed) for event in told) < 20


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_left_on_a_square_that_asks_before_it_teleports(seed):
    climb = on("step", IN_A, {"ask": "Climb?", "yes": [{"teleport": IN_B}]}, repeat=True)
    fields = {"doors": [], "goals": [{"kind": "escape"}], "exit": [(8, 3)], "triggers": [climb]}
    _, known, _ = play(seed, fields)
    assert {hero.status for hero in known.heroes} == {"left"} and known.round < 60


def test_an_armed_ally_fights_and_comes_home():
    ally = {"ally": {"name": "Brand", "attack": 3, "body": 9}}
    fields = {"goals": SLAY, "monsters": vex(body=12), "triggers": [on("start", [], ally)]}
    _, known, told = play(0, fields)
    assert "Brand" in [event.attacker.name for event in told if isinstance(event, ev.Attacked)]
    assert [hero.status for hero in known.heroes if hero.is_captive] == ["left"]


def test_a_fugitive_runs_and_never_strikes():
    monsters = vex(temper="fugitive", body=9, at=(8, 0))
    _, _, told = play(0, {"goals": SLAY, "monsters": monsters, "doors": [door((1, 0), (1, 1))]})
    assert "Vex" in [event.figure.name for event in told if isinstance(event, ev.Moved)]
    assert "Vex" not in [event.attacker.name for event in told if isinstance(event, ev.Attacked)]
