"""Small designs for tests. A designed first level has the same squares in play as on its sheet."""

from tests.advanced.position import GAME, QUIET, begin, scenario
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.ruleset import RULESET

STAIRS = {"kind": "stairs-out", "at": [0, 0]}
HALL = {"at": [0, 0], "across": 6, "down": 3}
CELL = {"at": [6, 0], "across": 3, "down": 3, "name": "the cell"}
PRIZE = {"kind": "chest", "at": [8, 2], "prize": True, "holds": "nothing"}
REACH_CELL = [{"kind": "reach", "place": "the cell"}]
# A hall with stairs, and east of it a cell. With no goal, the cell needs the prize.
DOOR = {"at": [5, 0], "wall": "east"}


def level(door="door", features=(), **parts):
    doors = [DOOR | {"kind": door}]
    drawn = {"comes": "level", "sections": [HALL, CELL], "doors": doors}
    return drawn | {"features": [STAIRS, *features]} | parts


def room(across=5, down=5, **parts):
    entrance = {"kind": "entrance", "at": [0, down - 1], "wall": "south"}
    section = {"at": [0, 0], "across": across, "down": down}
    return {"name": "the room", "after": 0, "sections": [section], "doors": [entrance]} | parts


def trigger(when, *effects, at=(), **more):
    return {"when": when, "at": list(at), "effects": list(effects)} | more


def say(text):
    return {"do": "say", "text": text}


def enter(design, heroes="H", goals=REACH_CELL, **fields):
    """The game as it starts on this level, which is sound."""
    game = begin(heroes, designs=[design], goals=goals, **{"levels": 1} | fields)
    assert not [p for p in RULESET.scenarios.check(game.scenario) if p.level == "error"]
    for hero in game.known.heroes:
        hero.fate = 0
    return game


def open_cell(game, dice=""):
    """From the start. `dice` are rolled after the game master's own."""
    return game.put("H", (5, 0)).do(do.Open("H", (5, 0)), f"{QUIET} {dice}")


def read(game):
    return [each.text for each in game.told(ev.Told)]


def problems(*designs, **fields):
    made = scenario(**{"levels": 1, "designs": list(designs)} | fields)
    return [f"{p.level}: {p.where}: {p.message}" for p in RULESET.scenarios.check(made)]


def played(made, seed=0, heroes="standard", master="standard", options=(), turns=400):
    """By bots, with the invariants checked. Gives the last state."""
    seats = {chair.seat: heroes for chair in RULESET.chairs} | {"master": master}
    ruleset = RULESET.for_scenario(made)
    assert not [p for p in ruleset.scenarios.check(made) if p.level == "error"]
    game = Simulation(ruleset, made, Setup(seats, tuple(options)), seed)
    while not GAME.outcome(game.state) and game.state.known.turn < turns:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
        assert not (broken := ruleset.invariants(game.state)), broken
    return game.state
