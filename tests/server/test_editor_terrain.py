"""Drawing a Warcry map, and what is then printed and played."""

import re

import pytest

from tests.server.editing import Bench
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.screen.scene import Prop, Region, Token
from undercroft.formats import sheet
from undercroft.server.editor import edits, views

WARCRY = games.ruleset("warcry")


def walled():
    """One wall, from north to south, with an open door, a sealed one, its lever and a breach."""
    bench = Bench("warcry")
    bench.use("walls", (10, 4), (10, 18))
    bench.use("doors", (10, 7))
    bench.use("doors:sealed", (10, 11))
    bench.use("features:lever", (10.75, 11))
    bench.use("features:breach", (10, 15))
    assert bench.errors == []
    return bench


def areas(bench):
    terrain = bench.it.terrain
    models = (*terrain.doors, *terrain.bridges, *terrain.features)
    return [*terrain.walls, *terrain.pits, *(each.area for each in models)]


def bridged():
    bench = Bench("warcry")
    bench.use("pits", (13.5, 6), (16.5, 16))
    bench.use("bridges", (15, 8))
    return bench


@pytest.mark.parametrize(
    ("drawn", "path"),
    [(walled, "terrain.walls.0"), (walled, "terrain.walls.2"), (bridged, "terrain.pits.0")],
)
def test_a_wall_or_a_pit_moves_and_turns_with_all_that_rests_on_it(drawn, path):
    bench = drawn()
    before = areas(bench)
    bench.do(edits.Move(path, (10, 10), (13, 9)))
    assert areas(bench) == [(w + 3, s + 1, e + 3, n + 1) for w, s, e, n in before]
    bench.do(edits.Turn(path))
    assert bench.errors == []
    assert [e - w for w, _, e, _ in areas(bench)] == [n - s for _, s, _, n in before]


def test_a_wall_dragged_past_the_edge_stops_there_in_one_piece():
    bench = walled()
    before = areas(bench)
    bench.do(edits.Move("terrain.walls.0", (10, 10), (10, -20)))
    assert areas(bench) == [(w, s + 4, e, n + 4) for w, s, e, n in before]


def test_a_door_takes_its_lever_to_another_wall_and_away():
    bench = walled()
    bench.use("walls", (16, 11), (24, 11))
    bench.do(edits.Move("terrain.doors.1", (10, 11), (20, 11)))
    assert bench.it.terrain.doors[1].area == (19, 10.75, 21, 11.25)
    assert bench.errors == []
    bench.do(edits.Remove("terrain.doors.1"))
    assert [each.kind for each in bench.it.terrain.features] == ["breach"]


def test_what_rested_on_a_removed_piece_goes_with_it():
    bench = bridged()
    bench.do(edits.Remove("terrain.pits.0"))
    assert areas(bench) == []
    bench = walled()
    bench.do(edits.Remove("terrain.walls.0"))
    assert (len(bench.it.terrain.doors), bench.errors) == (1, [])


def test_a_collapsed_doorway_closes_its_gap_as_a_door_does():
    bench = Bench("warcry")
    bench.use("walls", (10, 4), (10, 18))
    bench.use("doors", (10, 7))
    doorway = bench.use("features:collapsed-doorway", (10, 7))
    bench.do(edits.Move(doorway, (10, 7), (10, 13)))
    assert areas(bench) == [(9.5, 4, 10.5, 8), (9.5, 10, 10.5, 18), (9.5, 7.5, 10.5, 10.5)]
    bench.do(edits.Remove(doorway))
    assert areas(bench) == [(9.5, 4, 10.5, 18)]


def test_a_tool_makes_its_own_sort_of_the_door_or_bridge_that_is_there():
    bench = walled()
    before = areas(bench)
    bench.use("doors", (10.45, 11.2))
    bench.use("doors:sealed", (10, 7))
    assert [door.sealed for door in bench.it.terrain.doors] == [True, False]
    assert areas(bench) == before
    bench = bridged()
    bench.use("bridges:wooden", (15, 8))
    assert ([each.wooden for each in bench.it.terrain.bridges], bench.errors) == ([True], [])
    bench = Bench()
    bench.do(edits.Set(f"{bench.use('doors', (5, 2.5))}.hidden", "true"))
    bench.use("doors", (5, 2.5))
    assert not bench.it.doors[0].hidden


@pytest.mark.parametrize(
    "change", [("terrain.bridges.0.wooden", "true"), ("twist", "rotten-bridges")]
)
def test_a_bridge_that_will_start_weakened_is_shown_so(change):
    bench, looking = bridged(), views.Looking(path="terrain.bridges.0")
    view = views.view(bench.draft, looking)
    assert "bridges.0.weakened" in view.panel and view.news.startswith("Bridge")
    bench.do(edits.Set(*change))
    view = views.view(bench.draft, looking)
    assert "bridges.0.weakened" not in view.panel and view.news.startswith("Weakened")
    assert '-weakened"' in view.fragments["terrain.bridges.0"].svg


@pytest.mark.parametrize("game", ["heroquest", "warcry"])
def test_the_printed_key_names_whatever_is_drawn(game):
    ruleset = games.ruleset(game)
    for scenario in list(ruleset.scenarios.built_in().values())[:3]:
        key = re.search(r"<h2>Key</h2>.*?</section>", sheet.write(ruleset, scenario), re.DOTALL)[0]
        for shape in (s for plan in ruleset.scenarios.chart(scenario).boards for s in plan.shapes):
            if isinstance(shape, Region) and shape.kind in ("lava", "masonry"):
                assert f"</svg>{shape.title}</li>" in key and shape.title
            elif isinstance(shape, Prop | Token) and shape.art not in (
                "note",
                "treasure",
                "trigger",
            ):
                assert f'href="#{shape.art}"' in key or f"</svg>{shape.title}" in key


@pytest.mark.rule("WC-PLN-11")
def test_the_referee_leaves_the_walls_and_doors_as_they_were_drawn():
    bench = Bench("warcry")
    bench.use("walls", (15, 0), (15, 22))
    bench.use("doors", (15, 11))
    placed = set()
    for seed in range(8):
        setup = Setup({"red": "standard", "blue": "standard"})
        terrain = Simulation(WARCRY, bench.it, setup, seed).state.terrain
        assert terrain.doors == bench.it.terrain.doors and len(terrain.features) >= 4
        placed |= {each.kind for each in terrain.features}
    assert placed == {"caskets", "pillar", "sewer", "stash"}


def test_the_sheet_says_which_piece_plays_a_monster_of_another_name():
    bench = Bench()
    bench.use("pieces:stairs", (2, 2))
    assert "Use your" not in sheet.write(bench.draft.ruleset, bench.it)
    bench.use("monsters:fimir", (4.5, 3.5))
    assert "Use your Fimir or Abomination" in sheet.write(bench.draft.ruleset, bench.it)
