"""What `check` proves of designs and goals; and designs in files and packs."""

import re
from pathlib import Path

import pytest

from tests.advanced.designs.drawn import (
    CELL,
    DOOR,
    HALL,
    PRIZE,
    REACH_CELL,
    level,
    played,
    problems,
    room,
    say,
    trigger,
)
from tests.advanced.position import scenario
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.formats import exporting
from undercroft.games.advanced.ruleset import RULESET

pytestmark = pytest.mark.rule("AHQ-X-1")

MANUAL = (Path(__file__).parents[3] / "docs" / "designs.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
UNSEAL = {"do": "unseal", "at": [5, 0]}
PILLARS = [{"hazard": "pillar", "at": [7, y]} for y in range(3)]
NOOK = {"at": [5, 3], "across": 4, "down": 4}


def gated(flag, *effects):
    return trigger("search", *effects, **{"if": [{"flag": flag}]})


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (level(sections=[HALL, CELL | {"at": [5, 0]}]), "sections #2: it overlaps sections #1"),
        (level(doors=[]), "sections #2: no way leads to it"),
        (level("sealed"), "sections #2: no way leads to it"),
        (level("sealed", triggers=[trigger("enter", UNSEAL, at=[[7, 1]])]), "no way leads to it"),
        (level("sealed", triggers=[gated("never", UNSEAL)]), "no way leads to it"),
        (level("sealed", triggers=[trigger("done", UNSEAL)]), "goals #1: it lies behind a door"),
        (
            level(doors=[DOOR | {"kind": "secret"}, DOOR | {"at": [5, 2], "kind": "sealed"}]),
            "no way",
        ),
        (level(features=PILLARS), "sections #2: features cut off part of its floor"),
        (level(features=[PILLARS[0] | {"at": [6, 0]}]), "features #2: it blocks a door"),
        (level(features=[{"kind": "stairs-down", "at": [3, 1]}]), "no stairs lead down"),
        (level(features=[PRIZE]), "no goal is to fetch that"),
        (level(doors=[DOOR | {"at": [4, 0]}]), "doors #1: it is in no east wall"),
        (level(monsters=[{"kind": "warrior", "at": [9, 9]}]), "it is not on the floor"),
        (level(monsters=[{"kind": "warior", "at": [7, 1]}]), "did you mean 'warrior'"),
        (level(triggers=[trigger("use", say("x"), at=[[7, 1]])]), "there is no device at [7, 1]"),
        (level(triggers=[trigger("step", say("x"))]), "needs a square"),
        (level(triggers=[trigger("seen", UNSEAL)]), "no secret or sealed door"),
        (level(triggers=[trigger("seen", {"do": "give", "goods": "0 rope"})]), "must be 1 to 99"),
        (level(triggers=[trigger("turn", {"do": "spring", "trap": "gas"}, repeat=True)]), "ever"),
        (level(level=2), "the dungeon ends at level 1"),
        (room(name="the cell", doors=[]), "it needs an entrance"),
        (room(name="the cell", sections=[room()["sections"][0], NOOK]), "farther south"),
    ],
)
def test_what_cannot_be_laid_or_walked_is_refused(design, cause):
    found = problems(design, goals=REACH_CELL)
    assert found and found[0].startswith("error") and cause in found[0], found


def test_a_chain_of_triggers_opens_the_way_and_so_may_a_flag_of_the_campaign():
    first = trigger("step", {"do": "set", "flag": "key"}, at=[[4, 2]])
    assert problems(level("sealed", triggers=[gated("key", UNSEAL), first]), goals=REACH_CELL) == []
    design = level("sealed", triggers=[gated("key", UNSEAL)])
    assert problems(design, goals=REACH_CELL, remembers=["key"]) == []


@pytest.mark.rule("AHQ-X-2")
@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ([], "draw a chest that holds the quest treasure"),
        ([{"kind": "slay", "monster": "zombie"}], "draw that monster"),
        ([{"kind": "slay"}], "it needs a monster"),
        ([{"kind": "rescue", "captive": "pool"}], "'pool' is no captive"),
        ([{"kind": "reach", "place": "the cel"}], "did you mean 'the cell'"),
        ([{"kind": "escape"}], "draw a way out"),
        ([{"kind": "escape", "way": "back"}], "turning round at the door"),
        ([{"kind": "flag", "flag": "x", "text": "Do it."}], "nothing that can happen sets 'x'"),
        (REACH_CELL * 2, "given twice"),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused(goals, cause):
    (found,) = problems(level(), goals=goals)
    assert found.startswith("error: goals") and cause in found


def test_what_does_nothing_is_warned_of():
    idle = level(features=[{"hazard": "lever", "at": [2, 2]}], triggers=[gated("x", say("Hm."))])
    assert [each.split(": ")[:2] for each in problems(idle, goals=REACH_CELL)] == [
        ["warning", "designs #1, triggers #1"],
        ["warning", "designs #1, features #2"],
    ]
    assert "it needs stairs down" in problems(level(), goals=REACH_CELL, levels=2)[0]


def test_the_manuals_example_is_sound_is_written_as_read_and_is_printed():
    forge = RULESET.scenarios.read(EXAMPLE.replace('"warlord"', '"Warlord"'))
    assert RULESET.scenarios.check(forge) == []
    assert RULESET.scenarios.read(RULESET.scenarios.write(forge)) == forge
    sheet, _ = exporting.export(RULESET, forge, "sheet")
    assert "The chimney breast swings out." in sheet and "Slay the Wickmoth Marshal." in sheet


def with_pack(design, **fields):
    text = f'kind = "pack"\nformat = 1\ngame = "advanced"\nid = "fen"\nname = "Fen"\n{design}'
    source = Source(texts=(("pack.toml", text),))
    return RULESET.with_packs(scenario(levels=1, **fields), [source], ["fen"])


SHRINE = """
[designs.shrine]
name = "the shrine"
after = 0
sections = [{ at = [0, 0] }]
doors = [{ kind = "entrance", at = [2, 4], wall = "south" }]
"""


def test_a_packs_room_comes_always_or_where_a_scenario_is_like_it():
    def rooms(made):
        tiles = played(made, turns=25).known.dungeon.tiles
        return [tile.name for tile in tiles if tile.name]

    tables = {"passage-features": {"2-24": "two-doors"}, "solo-turn": {"1-12": "nothing"}}
    assert rooms(with_pack(SHRINE, tables=tables)) == []
    assert rooms(with_pack(SHRINE + "always = true", tables=tables)) == ["the shrine"]
    liked = [{"like": "fen:shrine", "name": "the chapel"}]
    assert rooms(with_pack(SHRINE, tables=tables, designs=liked)) == ["the chapel"]


def test_a_packs_design_is_walked_and_its_verbs_are_only_for_triggers():
    with pytest.raises(BadInput, match=r"designs, shrine.*sections #2: no way leads to it"):
        RULESET.for_scenario(with_pack(SHRINE.replace("}]\nd", "}, { at = [5, 0] }]\nd")))
    with pytest.raises(BadInput, match="only a trigger can win"):
        RULESET.for_scenario(with_pack('[spells.x]\nname = "X"\neffects = [{ do = "win" }]'))
