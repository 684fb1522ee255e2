"""What `check` makes of stones that stop, and of things that cannot be got at."""

import pytest

from tests.heroquest.floor.test_checks import CHASM, KINDS, found

STONE = {"id": "stone", "blocks": True, "moves": 3}
SETS = [{"effects": [{"do": "set", "flag": "done"}]}]
FLAG = [{"kind": "flag", "target": "done", "text": "Do it"}]


def rolling(at, facing, kind=None, **fields):
    usual = {"plan": "..........\n####.#####\n####.#####", "terrain_kinds": [STONE | (kind or {})]}
    usual |= {"goals": [{"kind": "clear"}], "monsters": [{"kind": "orc", "at": (8, 0)}]}
    return found({"kind": "stone", "at": [at], "facing": facing}, **usual | fields)


@pytest.mark.rule("HQ-X-19")
def test_a_stone_that_comes_to_rest_across_the_way_is_warned_of():
    seals = "warning: terrain #1: Terrain that stops can seal the way for good."
    assert rolling((4, 2), "north") == seals
    assert rolling((4, 1), "south") == rolling((5, 0), "east") == ""
    for kind in ({"at_wall": "goes"}, {"blocks": False}, {"affects": "monsters"}):
        assert rolling((4, 2), "north", kind) == ""
    lift = [{"when": "step", "at": [(3, 0)], "effects": [{"do": "lift", "kind": "stone"}]}]
    assert rolling((4, 2), "north", triggers=lift) == ""


@pytest.mark.rule("HQ-X-19")
def test_so_is_one_that_stops_at_a_shut_door():
    fields = {"plan": "AAAAAABBBB\nAAAAAABBBB", "doors": [{"a": (5, 0), "b": (6, 0)}]}
    assert "seal the way" in rolling((4, 0), "east", **fields)
    fields["doors"][0]["open"] = True
    assert "seal the way" not in rolling((4, 0), "east", **fields)


@pytest.mark.rule("HQ-X-22")
@pytest.mark.parametrize("sort", ["piece", "trap", "door", "terrain"])
def test_an_ability_counts_only_if_its_thing_can_be_got_at(sort):
    thing = {"id": "it", "abilities": SETS}
    doors = [{"a": (4, 0), "b": (5, 0), "false": True}]
    placed = {
        "piece": {"pieces": [{"kind": "it", "at": (9, 0)}]},
        "trap": {"traps": [{"kind": "it", "at": (9, 0)}]},
        "door": {"doors": [*doors, {"a": (7, 0), "b": (8, 0), "kind": "it"}]},
        "terrain": {},
    }[sort]
    fields = {"plan": "AAAAABBBCC\n##########", "goals": FLAG, f"{sort}_kinds": [thing]}
    fields |= {"doors": [*doors, {"a": (7, 0), "b": (8, 0)}]} | placed
    terrain = [{"kind": "it", "at": [(9, 0)]}] * (sort == "terrain")
    assert "error: goals #1" in found(*terrain, **fields)
    doors[0]["false"] = False
    assert found(*terrain, **fields) == ""


@pytest.mark.rule("HQ-X-22")
def test_a_lever_cannot_bridge_the_chasm_that_it_lies_beyond():
    lever = {"id": "lever", "abilities": [{"effects": [{"do": "lift", "kind": "chasm"}]}]}
    fields = {"plan": "..........\n####.#####", "piece_kinds": [lever], "terrain_kinds": KINDS}
    assert "cannot be reached" in found(CHASM, pieces=[{"kind": "lever", "at": (9, 0)}], **fields)
    assert found(CHASM, pieces=[{"kind": "lever", "at": (4, 1)}], **fields) == ""
