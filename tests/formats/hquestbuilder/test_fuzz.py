"""Whatever a file holds, the outcome is a sound quest or a clear error.

For a longer run, set UNDERCROFT_FUZZ to a multiple of the usual number of rounds.
"""

import json
import os
import tomllib
from contextlib import suppress
from copy import deepcopy
from random import Random

import tomli_w

from tests.formats.hquestbuilder.building import entry, file, sound
from tests.formats.test_fuzz import damaged
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.formats.opening import open_all, open_bytes
from undercroft.games.heroquest.ruleset import RULESET

TIMES = int(os.environ.get("UNDERCROFT_FUZZ", "1"))

LAYERS = {
    "creature": "orc goblin mummy yeti chaossorcerer wyrm",
    "door": "door* door* door* secretdoor* staircase*",
    "furniture": "chest* chesttrap* throne* table* bookcase* piano*",
    "tile": "pittrap speartrap rocktrap blockedwall blockedwalldouble*",
    "annotation": "rock rock letterA letterA letterB letterB number1 number1 number2 arrow*",
}
EVENTS = """START START(2) EXIT EXIT:LAST ON_END ON_END_ALLHEROES ON_SHOW ON_ENTER_ROOM:R ON_STEP
ON_STEP:REPEAT(@) ON_OPEN ON_OPEN(@) ON_OPEN(@) ON_SEARCH_TREASURES ON_SEARCH_TRAPS ON_DEATH(@,@)
ON_SEARCH_SECRETDOORS ON_TRAP_TRIGGER(@) ON_SINGLE_HERO_DEATH ON_NEW_TURN ON_NEW_TURN HIDE_ON(@)
HIDE_ON(@) MONSTER_ON(@,$) MONSTER_ON([@,@],$)"""
ACTIONS = """OPEN(@) LOCKED LOCKED:Shut SHOW(@) SHOW(@) HIDE(@) REMOVE(@) ADD_MONSTER(NEAR,$)
ADD_MONSTER(@,$) ADD_NPC(@,$) MOVE_HERO(@) MOVE_MONSTER(@,@) MOVE_OBJ(@,@) REMOVE_HERO
QUEST_OBJECTIVE_COMPLETED QUEST_COMPLETE QUEST_FAILED SET(a,++) SET(b,RND(0,3)) SET(a,word)
SET(_,1) IF:GET(a)=0 IF:RND(1,6)>3 IF:TURN<>2 ELSE ELSEIF ENDIF ASK:So? END SELECT:Which? OPTION:A
OPTION(a>1):B OPTION: ENDOPTION ENDSELECT BG_STOP"""
ATTRIBUTES = """NAME=Vex NAME=party NAME= KIND=Yeti KIND=Gnu MOV=0 MOV=99 BODY=0 MIND=0 ATK=x
TYPE=PASSIVE SPELLS=escape[@];fear SPELLS=escape ON_DEATH=[[OPEN(@)]] ON_DEATH=Argh"""
TEXTS = ["Hark.", "You find 9 gold coins.", "Lose 1 Body Point.", "<br>", "&#0;", "\ud7ff\0"]
PROSE = "A) The heroes start here.\nB) The exit. The chest holds 5 gold.\n1 & 2 A ladder.\nC) X"
SPLINTERS = ["[[", "]]", "[", "]", "{", "}", "(", ")", ",", ";", ":", "=", "9" * 5000, "\u0130"]
RICH = """version = 1
game = "heroquest"
name = "The Gong"
wandering = "rat"
goals = [{ kind = "flag", target = "rung" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2], key = "crank" }, { a = [1, 3], b = [1, 4], hidden = true }]
things = [{ id = "crank", name = "Crank", attack = 2 }]
breeds = [{ id = "rat", kind = "goblin", body = 2, harmed_by = ["crank"] }]
monsters = [{ kind = "rat", at = [7, 2], name = "Nib" }]
passages = [{ a = { board = 1, at = [3, 3] }, b = { board = 2, at = [1, 1] } }]
[[triggers]]
when = "round"
repeat = true
if = [{ tally = "round", below = 3 }]
then = [{ give = "crank", who = "party" }, { monster = { kind = "rat", at = [4, 3] } },
  { menu = "Well?", options = [{ label = "A", then = [{ teleport = [3, 1] }, { count = "n" }] }] },
  { if = [{ roll = 6, above = 3 }], reveal = [1, 3], else = [{ block = [4, 1] }] },
  { piece = { kind = "chest", at = [2, 3] } }, { ally = { name = "Pip", move = 1 } }]
[[boards]]
monsters = [{ kind = "rat", at = [4, 3] }]
triggers = [{ when = "enter", at = [2, 2], then = [{ ask = "Ring?", yes = [{ set = "rung" }] }] }]
"""


def scribble(rng):
    """Crowded into a corner, with a script whose squares mostly hold something."""
    left, top = rng.choice([(0, 0), (17, 0), (8, 5), (18, 12)])
    squares = {}
    for _ in range(rng.randint(1, 45)):
        key = f"{chr(ord('A') + top + rng.randint(0, 7))}{left + rng.randint(1, 9)}"
        layer = rng.choice([*LAYERS, "annotation"])
        id_ = rng.choice(LAYERS[layer].split()).replace("*", rng.choice("NESW"))
        squares[key] = f"{squares.get(key, '')} {layer}:{id_}"

    def pick(words):
        word = rng.choice(words.split()).replace("$", ",".join(rng.sample(ATTRIBUTES.split(), 3)))
        return "".join(rng.choice([*squares]) if char == "@" else char for char in word)

    def body():
        parts = (
            rng.choice([f"[[{pick(ACTIONS)}]]"] * 20 + TEXTS) for _ in range(rng.randint(0, 8))
        )
        return " ".join(parts)

    heads = (f"({rng.choice('AAB1')}), {pick(EVENTS)}; {pick(EVENTS)}" for _ in range(8))
    notes = "\n".join(f"{{[[{head}]] {body()}}}" for head in heads)
    for _ in range(rng.choice([0, 0, 4])):
        at = rng.randrange(len(notes))
        notes = notes[:at] + rng.choice(SPLINTERS) + notes[at + rng.randint(0, 2) :]
    notes = PROSE if rng.random() < 0.2 else notes
    return entry(notes, wandering=rng.choice(["Orc", "Yeti", body()]), bare=True, **squares)


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


def altered(rng, value):
    """Still well formed, but with a part gone, or replaced by another of its own."""
    value = deepcopy(value)
    places = list(places_in(value))
    holder, key = rng.choice(places)
    parts = [each[name] for each, name in places]
    alike = [part for part in parts if type(part) is type(holder[key])]
    holder[key] = deepcopy(
        rng.choice(rng.choice([alike, alike, alike, parts, [0, -1, 25, "", []]]))
    )
    if rng.random() < 0.2:
        del holder[key]
    return value


def play_a_little(quest, seed):
    """A loop among triggers is the one clear error that only play can find."""
    setup = Setup({chair.seat: "random" for chair in RULESET.chairs})
    RULESET.scenarios.form(quest)
    try:
        game = Simulation(RULESET, quest, setup, seed)
        while game.is_running() and game.decisions < 40:
            seat, decision = game.decide()
            game.apply(seat, decision.action)
    except BadInput as error:
        assert "loop" in str(error)
    else:
        assert not (broken := RULESET.invariants(game.state)), broken


def test_any_map_and_script_import_as_a_sound_quest():
    played = 0
    for seed in range(24 * TIMES):
        opened = open_bytes(file(scribble(Random(seed))), "quest")
        if opened.playable:
            play_a_little(sound(opened)[0], seed)
            played += 1
        else:
            errors = [each.message for each in opened.problems if each.level == "error"]
            assert all("the limit is" in each or "loop" in each for each in errors), (seed, errors)
    assert played > 20 * TIMES


def test_damaged_json_is_refused_or_sound():
    rng, outcomes = Random(1), set()
    text = file(entry("{[[(A), ON_SHOW]] [[OPEN(C5)]]}", B7="creature:orc")).decode()
    for turn in range(70 * TIMES):
        data = (
            damaged(rng, text) if turn % 2 else json.dumps(altered(rng, json.loads(text))).encode()
        )
        with suppress(BadInput):
            for opened in open_all(data, "quest"):
                outcomes.add(opened.playable and bool(sound(opened)))
    assert outcomes == {True, False}


def test_damaged_toml_with_triggers_breeds_and_boards_is_refused_or_can_be_played():
    rng, outcomes = Random(2), set()
    assert open_bytes(RICH.encode(), "quest").playable
    table = tomllib.loads(RICH)
    for seed in range(50 * TIMES):
        data = tomli_w.dumps(altered(rng, table)).encode() if seed % 4 else damaged(rng, RICH)
        try:
            opened = open_bytes(data, "quest")
        except BadInput:
            continue
        outcomes.add(opened.playable)
        if opened.playable:
            play_a_little(opened.scenario, seed)
    assert outcomes == {True, False}
