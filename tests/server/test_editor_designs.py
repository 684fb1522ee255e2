"""Drawing Advanced HeroQuest's designs."""

import pytest

from tests.server.editing import Bench, Tab
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.server.editor import edits, views

pytestmark = pytest.mark.rule("AHQ-X-1")


def on(x, y):
    return x + 0.5, y + 0.5, 2


def forge():
    """A room, and north of it a closet behind a door that a lever opens."""
    bench = Bench("advanced")
    assert bench.use("room", (2.5, 5.5), (8.5, 9.5)) == "designs.0.sections.0"
    bench.use("room", on(4, 2), on(6, 4))
    bench.use("doors:sealed", (5.5, 5.1, 2))
    bench.use("features:hazard:lever", on(2, 5))
    bench.use("monsters:warrior", on(4, 7))
    assert bench.errors == ["no way leads to it: it needs a door that can be opened or found"]
    made = bench.use("triggers:", on(2, 5))
    bench.do(edits.Add(f"{made}.effects", "unseal"))
    bench.do(edits.Pick(f"{made}.effects.0.at", Spot((5.5, 5.5), 2)))
    assert bench.draft.problems == []
    return bench


def test_a_room_is_drawn_with_its_entrance_and_a_trigger_knows_what_it_is_put_on():
    (design,) = forge().it.designs
    assert [(each.at, each.across, each.down) for each in design.sections] == [
        ((2, 5), 7, 5),
        ((4, 2), 3, 3),
    ]
    assert [(each.kind, each.at, each.wall) for each in design.doors] == [
        ("entrance", (5, 9), "south"),
        ("sealed", (5, 5), "north"),
    ]
    assert design.triggers[0].when == "use"


def test_triggers_follow_what_is_moved_and_a_room_takes_its_contents_along():
    bench = forge()
    bench.do(edits.Move("designs.0.features.0", (2.5, 5.5), (8.5, 5.5)))
    bench.do(edits.Move("designs.0.doors.1", (5.5, 5), (6.5, 5)))
    bench.do(edits.Move("designs.0.sections.0", (3.5, 6.5), (2.5, 6.5)))
    (design,) = bench.it.designs
    assert (design.monsters[0].at, design.triggers[0].at) == ((3, 7), ((7, 5),))
    assert bench.draft.problems == []
    bench.do(edits.Move("designs.0.sections.0.across", (8, 10), (10, 11)))
    section = bench.it.designs[0].sections[0]
    assert (section.across, section.down, bench.draft.problems) == (9, 6, [])
    bench.do(edits.Remove("designs.0.sections.0"))
    (design,) = bench.it.designs
    assert not (design.doors or design.features or design.monsters or design.triggers)


def test_a_level_is_drawn_from_its_stairs_and_its_passages_join_up():
    bench = Bench("advanced")
    bench.use("level", (0, 0))
    bench.use("passage", on(10, 11), on(10, 7))
    bench.use("room", on(8, 2), on(12, 6))
    bench.use("doors:door", (10.5, 7.1, 2))
    assert "draw a chest that holds the quest treasure" in bench.errors[0]
    bench.use("features:prize", on(8, 2))
    assert bench.draft.problems == []
    with pytest.raises(BadInput, match="cannot overlap"):
        bench.use("room", on(9, 3), on(15, 5))
    with pytest.raises(BadInput, match="draw a room there first"):
        bench.use("monsters:warrior", on(20, 2))


def test_a_goal_changes_its_kind_and_follows_its_rooms_name():
    bench = forge()
    bench.do(edits.Add("goals"))
    for path, value in (
        ("goals.0.kind", "slay"),
        ("goals.0.monster", "warrior"),
        ("goals.0.kind", "reach"),
        ("goals.0.place", "Room 1"),
        ("designs.0.name", "the forge"),
    ):
        bench.do(edits.Set(path, value))
    assert bench.it.goals[0].place == "the forge" and bench.draft.problems == []


@pytest.mark.parametrize("quest", ["ninth-barrow", "ebb:knocking-off"])
def test_a_built_in_scenario_opens_with_a_form_for_all_that_it_holds(house, quest):
    tab = Tab(house.site, house.site.post(f"/editor?quest=advanced/{quest}").url)
    assert tab.view["problems"] == [] and all(stage["done"] for stage in tab.view["stages"])
    draft = Bench("advanced", tab.view["text"]).draft
    lookings = [views.Looking(section=each.id) for each in draft.palette.sections]
    paths = ["goals.1", "triggers.0", "designs.0", "designs.2", "designs.2.triggers.0"]
    lookings += [views.Looking(4, path=path) for path in paths if draft.scenario.designs]
    for looking in lookings:
        assert "kept as it is" not in views.view(draft, looking).panel
