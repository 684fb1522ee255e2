"""What `check` proves of a quest with terrain."""

import re
from pathlib import Path

import pytest

from tests.heroquest.position import quest
from undercroft.games.heroquest.scenario import checker, reader, writer
from undercroft.games.heroquest.scene.briefing import briefing
from undercroft.games.heroquest.scene.chart import chart

FLATS = reader.read((Path(__file__).parent / "flats.toml").read_text("utf-8"))
KINDS = [
    {"id": "chute", "slides": True},
    {"id": "chasm", "blocks": True},
    {"id": "hole", "leads": True},
    {"id": "stone", "moves": 2},
]
EAST = {"kind": "chute", "at": [(5, 0), (6, 0)], "facing": "east"}
CHASM = {"kind": "chasm", "at": [(5, 0)]}
FAR_END = [{"kind": "reach", "at": (8, 0)}]


def found(*terrain, **fields):
    """In a corridor of ten squares, with the start in the first four."""
    usual = {"version": 2, "plan": "..........\n##########", "terrain_kinds": KINDS}
    usual |= {"starts": [{"squares": [(x, 0) for x in range(4)]}], "goals": FAR_END}
    problems = checker.check(quest(**usual | fields, terrain=terrain))
    return " | ".join(f"{each.level}: {each.where}: {each.message}" for each in problems)


@pytest.mark.rule("HQ-X-18")
def test_a_goal_beyond_a_chasm_or_up_a_slide_cannot_be_reached():
    assert "A goal is met before anything is done" in found()
    assert found(EAST | {"facing": None}) == ""
    assert "error: goals #1: [8, 0] cannot be reached" in found(CHASM)
    assert "error: goals #1: [8, 0] cannot be reached" in found(EAST | {"facing": "west"})
    lift = [{"when": "step", "at": [(4, 0)], "effects": [{"do": "lift", "kind": "chasm"}]}]
    assert found(CHASM, triggers=lift) == ""


@pytest.mark.rule("HQ-X-18")
def test_a_slide_that_strands_is_warned_of_unless_something_leads_back():
    assert found(EAST) == "warning: the square [7, 0]: A hero can be left with no way home."
    assert found(EAST, {"kind": "hole", "at": [(9, 0)], "to": [(4, 0)]}) == ""
    assert found(EAST, exit=[(9, 0)]) == ""


@pytest.mark.rule("HQ-X-18")
def test_a_slide_without_end_is_refused():
    assert "this is a loop" in found(EAST, {"kind": "chute", "at": [(7, 0)], "facing": "west"})


@pytest.mark.rule("HQ-X-20")
def test_a_pair_or_a_door_is_a_way_there():
    assert found(CHASM, {"kind": "hole", "at": [(4, 0), (7, 0)]}) == ""
    doors = [{"a": (4, 0), "b": (5, 0), "to": [(7, 0)]}]
    assert found(plan="AAAAABBBBB\n##########", doors=doors).startswith(
        "warning: the square [7, 0]"
    )


@pytest.mark.rule("HQ-X-22")
def test_what_can_be_broken_is_no_bar_and_a_door_may_be_too_stiff():
    pieces = [{"kind": "plug", "at": (5, 0)}]
    assert "cannot be reached" in found(pieces=pieces, piece_kinds=[{"id": "plug"}])
    assert found(pieces=pieces, piece_kinds=[{"id": "plug", "body": 1}]) == ""
    fields = {
        "plan": "AAAAABBBBB\n##########",
        "doors": [{"a": (4, 0), "b": (5, 0), "kind": "slab"}],
    }
    assert found(door_kinds=[{"id": "slab", "strength": 3}], **fields) == ""
    assert "more strength" in found(door_kinds=[{"id": "slab", "strength": 4}], **fields)


@pytest.mark.parametrize(
    ("patch", "fields", "said"),
    [
        ({"kind": "chute"}, {}, "it needs a square"),
        ({"kind": "chutte", "at": [(5, 0)]}, {}, "did you mean 'chute'?"),
        ({"kind": "chute", "at": [(5, 1)]}, {}, "[5, 1] is in solid rock"),
        ({"kind": "hole", "at": [(5, 0)]}, {}, "give it two squares"),
        ({"kind": "hole", "at": [(5, 0)], "to": [(6, 0)] * 4}, {}, "to needs 1 square"),
        ({"kind": "hole", "at": [(5, 0)], "to": [(6, 1)]}, {}, "[6, 1] is in solid rock"),
        (EAST | {"to": [(1, 0)]}, {}, "takes no to"),
        ({"kind": "stone", "at": [(5, 0)]}, {}, "it needs a way to move"),
        ({"kind": "chasm", "at": [(1, 0)]}, {}, "on terrain that cannot be crossed"),
        (CHASM, {"traps": [{"kind": "pitt", "at": (6, 0)}]}, "did you mean 'pit'?"),
        (CHASM, {"piece_kinds": [{"id": "idol", "art": "trone"}]}, "did you mean 'throne'?"),
        (CHASM, {"trap_kinds": [{"id": "dud"}]}, "a trap needs a role"),
        (CHASM, {"trap_kinds": [{"id": "pit", "role": "pit"}]}, "an id that no other"),
        (CHASM, {"terrain_kinds": [{"id": "chasm", "blocks": True, "slides": True}]}, "only one"),
    ],
)
def test_a_fault_is_named(patch, fields, said):
    assert said in found(patch, **fields)


def test_the_manuals_quest_and_ours_are_sound_and_are_written_back():
    manual = (Path(__file__).parents[3] / "docs" / "terrain.md").read_text("utf-8")
    for each in (FLATS, *map(reader.read, re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))):
        assert checker.check(each) == [] and reader.read(writer.write(each)) == each


def test_the_printed_sheet_draws_and_explains_each_kind():
    key = {str(each.label) for each in chart(FLATS).key}
    assert key >= {"Mud", "Gully, heading west", "Swollen door", "Giant clam", "Capstan"}
    remarks = [clause.text for each in briefing(FLATS).remarks for clause in each.clauses]
    assert "Sinkhole: It cannot be crossed." in remarks
    assert "This leads to the other square with this letter." in remarks
