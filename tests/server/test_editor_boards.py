"""Drawing boards in the editor, and using what packs hold."""

import pytest

from tests.server.editing import Bench, Tab
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.formats import opening
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.editor import edits, views

OWN_FLOOR = """version = 2
game = "heroquest"
name = "Test"
terrain_kinds = [
    { id = "ice", slides = true }, { id = "mud", cost = 2 }, { id = "dark", sight = 1 },
    { id = "well", leads = true }, { id = "stone", moves = 3 },
]
door_kinds = [{ id = "stuck", strength = 1 }]
trap_kinds = [{ id = "net", abilities = [{ effects = [{ do = "damage", amount = 1 }] }] }]
"""


def drawn():
    bench = Bench()
    bench.use("blank", (0, 0))
    bench.use("rooms", (3.5, 2.5), (0.5, 0.5))
    bench.use("rooms", (7.2, 0.2), (9.9, 2.9))
    bench.use("rooms:corridor", (2.5, 1.5), (8.5, 1.5))
    return bench


def corner(bench, across=11, down=4):
    rows = bench.it.board.rows[:down]
    return ["".join("R" if it.isalnum() else it for it in row[:across]) for row in rows]


def test_rooms_are_dragged_out_of_a_blank_board_and_a_corridor_runs_under_them():
    bench = drawn()
    assert corner(bench) == ["RRRR###RRR#", "RRRR...RRR#", "RRRR###RRR#", "###########"]
    bench.use("rooms:joined", (8.5, 2.5), (10.5, 3.5))
    assert sorted(room.bit_count() for room in bench.it.board.rooms.values()) == [12, 13]
    for tool, points in (("rooms", [(20, 9)]), ("rooms:joined", [(20, 9), (22, 11)])):
        with pytest.raises(BadInput):
            bench.use(tool, *points)


def test_the_board_grows_to_hold_a_room_and_keeps_its_rock_when_it_is_resized():
    bench = drawn()
    bench.use("rock", (0.5, 0.5))
    bench.use("rooms", (24, 17), (99, 20.5))
    assert bench.it.size == (64, 21)
    bench.do(edits.Set("size.1", "30"))
    assert (bench.it.size, bench.it.map.split()[0][:2]) == ((64, 30), "#.")
    assert [error for error in bench.errors if "no start" not in error] == []
    for typed in ("65", "0", "wide"):
        with pytest.raises(BadInput):
            bench.do(edits.Set("size.0", typed))


def test_the_printed_board_takes_a_room_and_is_enlarged_only_when_asked():
    bench = Bench()
    bench.use("room", (23, 2))
    bench.use("rooms", (22, 1), (40, 2))
    assert (bench.it.size, bench.it.rooms[0].size) == (None, (4, 2))
    assert bench.it.board.points(bench.it.board.rock_in(bench.it.map))[:2] == ((21, 1), (21, 2))
    bench.do(edits.Add("size"))
    bench.do(edits.Set("size.0", "30"))
    assert bench.it.board.rows[0] == "." * 26 + "####"


def test_a_room_is_moved_with_its_doors_and_what_is_in_it_and_resized_by_its_corner():
    bench = drawn()
    bench.use("doors", (7, 1.5))
    bench.use("monsters:orc", (8.5, 0.5))
    bench.use("monsters:orc", (1.5, 0.5))
    bench.use("lever", (7, 1.5), (1.5, 1.5))
    bench.do(edits.Move("rooms.2", (8.5, 1.5), (8.5, 2.5)))
    quest = bench.it
    assert [each.at for each in quest.monsters] == [(8, 1), (1, 0)]
    assert (quest.doors[0].a, quest.doors[0].b, quest.triggers[0].at) == ((6, 2), (7, 2), ((1, 1),))
    assert quest.triggers[0].effects[0].yes[1].at == ((6, 2), (7, 2))
    bench.do(edits.Move("rooms.2.size", (10, 4), (12.2, 2.9)))
    assert (bench.it.rooms[2].at, bench.it.rooms[2].size) == ((7, 1), (5, 2))


def test_a_wall_follows_the_drag_and_takes_a_door_and_a_room_takes_a_name():
    bench = drawn()
    bench.use("walls", (2.1, 0.1), (1.8, 2.8))
    bench.use("walls", (8.5, 0.9))
    assert [(w.at, w.side, w.length) for w in bench.it.walls] == [
        ((2, 0), "west", 3),
        ((8, 1), "north", 1),
    ]
    bench.use("doors", (2, 1.5))
    assert (bench.it.doors[0].a, bench.it.doors[0].b) == ((1, 1), (2, 1))
    bench.do(edits.Set(bench.use("name", (8, 2)), "<The Well>"))
    fragments = views.view(bench.draft, views.Looking()).fragments.values()
    assert sum("&lt;The Well&gt;</text>" in each.svg for each in fragments) == 1


def test_each_board_is_chosen_and_drawn_on_by_itself():
    bench = Bench()
    bench.do(edits.Add("boards"))
    bench.use("blank", (0, 0, 1))
    bench.use("doors", (5, 2.5, 2))
    with pytest.raises(BadInput, match="wall"):
        bench.use("doors", (5, 2.5, 1))
    bench.do(edits.Set("board", "printed"))
    bench.do(edits.Set("boards.0.board", "/blank"))
    assert [len(bench.it.catalogue.on_board(n).board.rooms) for n in (1, 2)] == [22, 0]


def test_terrain_is_painted_over_other_terrain_and_cleared():
    bench = Bench(text=OWN_FLOOR)
    bench.use("terrain:dark", (2.5, 2.5))
    bench.use("terrain:mud", (1.5, 1.5), (3.5, 1.5))
    bench.use("terrain:mud", (4.5, 1.5))
    ice = bench.use("terrain:ice", (1.5, 1.5))
    bench.do(edits.Turn(ice))
    assert [(p.kind, p.at, p.areas, p.facing) for p in bench.it.terrain] == [
        ("dark", (), ((2, 2),), None),
        ("mud", ((2, 1), (3, 1), (4, 1)), (), None),
        ("ice", ((1, 1),), (), "north"),
    ]
    bench.use("terrain", (1.5, 1.5), (3.5, 1.5))
    assert [(p.kind, len(p.at), p.areas) for p in bench.it.terrain] == [
        ("dark", 9, ()),
        ("mud", 1, ()),
    ]


def test_paired_squares_hazards_wide_traps_and_doors_of_a_kind_have_tools():
    bench = Bench(text=OWN_FLOOR)
    bench.use("terrain:well", (1.5, 1.5), (6.5, 2.5))
    bench.use("terrain:stone", (5.5, 0.5), (2.5, 0.5))
    bench.use("door-kind:stuck", (5, 2.5))
    bench.do(edits.Move(bench.use("traps:net", (2.5, 2.5), (3.5, 2.5)), (2.5, 2.5), (2.5, 3.5)))
    well, stone = bench.it.terrain
    assert (well.at, stone.at, stone.facing) == (((1, 1), (6, 2)), ((5, 0),), "west")
    assert (bench.it.traps[0].at, bench.it.traps[0].also) == ((2, 3), ((3, 3),))
    bench.do(edits.Set("door_kinds.0.id", "jammed"))
    assert bench.it.doors[0].kind == "jammed"


def test_a_pack_brings_its_tools_and_recipes_and_a_large_monster_turns():
    bench = Bench()
    bench.do(edits.Add("packs", "ebb"))
    bench.use("slay-a-boss", (12.5, 9.5))
    assert bench.it.monsters[0].kind.startswith("ebb:")
    eel, boxes = bench.use("monsters:ebb:conger", (2.5, 2.5)), set()
    for _ in range(4):
        bench.do(edits.Turn(eel))
        boxes |= {h.box for h in views.view(bench.draft, views.Looking()).handles if h.path == eel}
    assert len(boxes) == 4
    bench.do(edits.Use("starts:apart", (Spot((1, 0)),)))
    bench.use("starts", (9, 9))
    assert [(each.squares, each.apart) for each in bench.it.starts] == [(((1, 0), (9, 9)), True)]


def test_a_tab_is_sent_the_pictures_of_a_pack_that_it_takes_up(house):
    tab = Tab(house.site)
    before = tab.view["art"]
    tab.send("add", path="packs", value="ebb")
    [art] = [each["art"] for each in tab.view["tools"] if each["id"] == "monsters:ebb:conger"]
    assert tab.view["art"] != before
    assert f'id="{art}"' in tab.ask(art=True).json()["art"]


def test_a_pack_that_has_been_changed_is_followed_without_a_restart(house):
    def keep(entries):
        head = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "own"\nname = "Own"\n'
        (file := house.data / "own.toml").write_text(head + entries)
        PackLibrary(house.data).add(opening.pack_at(str(file)))

    tab = Tab(house.site)
    keep("[monsters.newt]")
    tab.send("add", path="packs", value="own")
    before = tab.view["art"]
    keep("[monsters.newt]\n[monsters.toad]")
    tab.ask()
    assert "Toad" in [each["label"] for each in tab.view["tools"]] and tab.view["art"] != before
