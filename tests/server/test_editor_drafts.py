"""Drafts written by hand, with faults that the editor's tools never make."""

import pytest

from tests.server.editing import HEAD, STAIRS, Bench, Tab
from tests.server.players import add_quest
from undercroft.core.files.problems import BadInput
from undercroft.server.editor import edits

QUEST = HEAD + STAIRS
MAP = 'version = 1\ngame = "warcry"\nname = "Test"\n[terrain]\n'


@pytest.mark.parametrize(
    "text",
    [
        QUEST + 'monsters = [{ kind = "dragon", at = [2, 3] }]',
        QUEST + 'monsters = [{ kind = "orc", at = [-40, 900] }]',
        QUEST + "doors = [{ a = [1, 1], b = [70, 9] }]",
        QUEST + 'goals = [{ kind = "slay", target = "Nobody" }]',
        QUEST + 'triggers = [{ when = "death", name = "Nobody", then = [{ give = "x" }] }]',
        QUEST + "passages = [{ a = { board = 7, at = [1, 1] }, b = { board = 1, at = [3, 3] } }]",
        MAP + "walls = [[9, 9, 3, 3]]",
        MAP + "pits = [[-1e300, 2, 4, 1e300]]",
        MAP + "doors = [{ area = [-50, 2, 2, 2] }]",
    ],
)
def test_a_faulty_draft_opens_everywhere_and_can_be_mended(house, text):
    ref = add_quest(house.site, text)
    for path in ("/", f"/export?quest={ref}", f"/export/toml?quest={ref}"):
        assert house.site.get(path).is_success
    tab = Tab(house.site, quest=ref)
    path = tab.view["problems"][0]["path"]
    tab.view["looking"]["path"] = path
    assert tab.ask().is_success and tab.send("remove", path=path).is_success
    assert house.site.post("/games", data={"quest": ref}).is_success


def test_faulty_rows_of_a_map_are_mended_by_a_rock_tool():
    bench = Bench(text=QUEST + 'map = "#?#\\n.."')
    assert bench.errors
    bench.use("floor", (0.5, 0.5))
    assert bench.errors == []


@pytest.mark.parametrize(
    "text",
    [
        QUEST + f'story = "{"a" * 20_001}"',
        QUEST + f"blocks = {[[0, 0]] * 501}",
        MAP.replace("Test", "a" * 1000),
        MAP + f"pits = {[[5, 5, 8, 8]] * 21}",
    ],
    ids=["story", "blocks", "name", "pits"],
)
def test_a_file_past_a_limit_is_no_draft(house, text):
    assert house.site.post("/library?name=big.toml", content=text).status_code == 400


def test_the_editor_passes_no_limit_but_mends_a_draft_that_has():
    bench = Bench("warcry", MAP + f"pits = {[[5, 5, 8, 8]] * 20}")
    with pytest.raises(BadInput, match="the limit is 20"):
        bench.use("pits", (20, 4), (23, 8))
    bench = Bench("warcry", MAP + f"pits = {[[5, 5, 8, 8]] * 22}")
    bench.do(edits.Remove("terrain.pits.0"))
    assert len(bench.it.terrain.pits) == 21
