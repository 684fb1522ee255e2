import base64
import json
import re
import struct
from html.parser import HTMLParser
from itertools import combinations
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from tests.heroquest.position import door, quest
from tests.heroquest.scenario.examples import FULL
from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.draw.markup import UNIT
from undercroft.formats import vtt
from undercroft.formats.exporting import export
from undercroft.formats.opening import open_bytes
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.board import FACINGS
from undercroft.games.heroquest.scenario import layout, reader, schema, spawning
from undercroft.games.heroquest.scenario.survey import Survey, footprint

HEROQUEST = games.ruleset("heroquest")
SQUARES = BOARD.points(BOARD.everywhere)
STAIRS = {"kind": "stairs", "at": (1, 1)}


def scattered(seed):
    """A quest with things thrown on the map, and kept if the checker still finds no error."""
    rng = Random(seed)
    rock = sum(room for name, room in BOARD.rooms.items() if name != "A" and rng.random() < 0.2)
    rows = [
        "".join("#" if rock & BOARD.mask((x, y)) else c for x, c in enumerate(row))
        for y, row in enumerate(BOARD.rows)
    ]
    made = quest(pieces=[STAIRS], map="\n".join(rows), goals=[{"kind": "explore"}])
    walls = [
        (a, b)
        for a in SQUARES
        for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1))
        if BOARD.has_wall(a, b)
    ]
    kinds = [kind for kind in BASE.furniture if kind != "gateway"]
    printed = list(BASE.monsters)[:8]  # so that a new kind does not redraw every map
    for _ in range(40):
        at, facing, (a, b) = rng.choice(SQUARES), rng.choice(list(FACINGS)), rng.choice(walls)
        furniture = rng.choice(made.pieces).at
        key, entry = rng.choice(
            [
                ("blocks", at),
                ("pieces", schema.Piece(kind=rng.choice(kinds), at=at, facing=facing)),
                (
                    "doors",
                    schema.Door(a=b, b=a, **{rng.choice(["secret", "open", "locked"]): True}),
                ),
                ("traps", schema.Trap(kind=rng.choice(["pit", "spear", "falling-block"]), at=at)),
                ("traps", schema.Trap(kind="furniture", at=furniture)),
                ("monsters", schema.Monster(kind=rng.choice(printed), at=at)),
            ]
        )
        more = replace(made, **{key: (*getattr(made, key), entry)})
        if all(problem.level != "error" for problem in HEROQUEST.scenarios.check(more)):
            made = more
    return made


def the_map(made):
    survey = Survey(made)
    return {
        "rock": BOARD.rock_in(made.map),
        "blocks": set(made.blocks),
        "doors": {(BOARD.mask(d.a, d.b), d.secret or d.hidden, d.open) for d in made.doors},
        "pieces": {(piece.kind, footprint(BASE, piece)) for piece in made.pieces},
        "traps": {
            (t.kind, footprint(BASE, p) if (p := survey.piece_at(t.at)) else t.at)
            for t in made.traps
        },
        "monsters": {
            (spawning.look(made.catalogue, monster.kind).id, monster.at)
            for monster in made.monsters
        },
    }


def the_maps(made):
    return [the_map(board) for board in layout.boards(spawning.spelt_out(made))]


def through(made, form):
    return open_bytes(export(HEROQUEST, made, form)[0].encode(), "again").scenario


@pytest.mark.parametrize("seed", range(8))
def test_any_map_survives_heroscribe_and_any_quest_our_own_format(seed):
    made = scattered(seed)
    assert sum(map(len, (made.pieces, made.doors, made.traps, made.monsters))) > 10
    assert the_map(through(made, "heroscribe")) == the_map(made)
    assert through(made, "toml") == made


@pytest.mark.parametrize("name", HEROQUEST.scenarios.built_in())
def test_the_built_in_quests_survive_both(name):
    made = HEROQUEST.scenarios.built_in()[name]
    assert through(made, "toml") == made
    assert the_maps(through(made, "heroscribe")) == the_maps(made)


@pytest.mark.parametrize("ends", [((25, 9), (0, 9)), ((1, 2), (2, 1))])
def test_several_boards_and_their_passages_survive_heroscribe(ends):
    upper, lower = scattered(0), scattered(1)
    keys = [key for key in schema.FurtherBoard.__struct_fields__ if key != "name"]
    a, b = (schema.Landing(board=n, at=at) for n, at in enumerate(ends, 1))
    board = schema.FurtherBoard(**{key: getattr(lower, key) for key in keys})
    made = replace(upper, boards=(board,), passages=(schema.Passage(a=a, b=b),))
    again = through(made, "heroscribe")
    assert (the_maps(again), again.passages) == (the_maps(made), made.passages)


def test_our_own_notes_are_read_back():
    grask = {"name": "Grask", "body": 3, "attack": 4, "spells": ["fear", "sleep"], "gold": 30}
    made = quest(
        pieces=[STAIRS, {"kind": "chest", "at": (8, 3), "facing": "north"}],
        doors=[door((4, 2), (5, 2)), door((2, 3), (2, 4), false=True)],
        monsters=[{"kind": "orc", "at": (7, 1), **grask}, {"kind": "orc", "at": (6, 1)}],
        traps=[{"kind": "furniture", "at": (8, 3), "damage": 2}],
        treasure=[{"at": (8, 3), "gold": 1200, "items": ["helmet", "spirit-blade"]}],
        goals=[{"kind": "slay", "target": "Grask"}, {"kind": "fetch", "target": "spirit-blade"}],
        reward=100,
    )
    again = through(made, "heroscribe")
    for key in ("doors", "monsters", "traps", "treasure"):
        assert tuple(replace(each, letter="") for each in getattr(again, key)) == getattr(made, key)
    assert (again.goals, again.reward) == (made.goals, 100)


def test_a_boss_with_only_a_name_is_read_back_and_a_plain_key_gets_no_note():
    boss = {"kind": "chaos-warrior", "name": "The Warlord", "at": (3, 3)}
    goal, key = {"kind": "slay", "target": "The Warlord"}, {"id": "key", "name": "Iron Key"}
    made = quest(pieces=[STAIRS], monsters=[boss], goals=[goal], things=[key])
    back = through(made, "heroscribe")
    assert (back.monsters[0].name, back.goals, back.ending) == ("The Warlord", made.goals, "")


def test_gateways_keep_their_meaning():
    ways = [
        {"kind": "gateway", "at": (0, 9), "facing": "west"},
        {"kind": "gateway", "at": (12, 18), "facing": "south"},
    ]
    made = quest(pieces=ways, starts=[{"squares": [(0, 9)]}], exit=[(12, 18)])
    again = through(made, "heroscribe")
    assert (again.pieces, again.starts[0].squares, again.exit) == (
        made.pieces,
        ((0, 9),),
        made.exit,
    )


def test_what_heroscribe_cannot_hold_is_listed():
    losses = export(HEROQUEST, reader.read(FULL), "heroscribe")[1]
    assert {"captives, except as prose", "an exit that is not on stairs or a gateway"} < set(losses)
    assert export(HEROQUEST, quest(pieces=[STAIRS], goals=[]), "heroscribe")[1] == []


def test_a_vtt_file_has_walls_with_gaps_at_its_doors_and_a_picture_of_its_size(monkeypatch):
    monkeypatch.setattr(vtt, "PIXELS", 4)
    doors = [door((2, 3), (2, 4)), door((4, 2), (5, 2), secret=True)]
    text, losses = export(HEROQUEST, quest(pieces=[STAIRS], doors=doors, blocks=[(7, 0)]), "vtt")
    file = json.loads(text)
    walls = [[(point["x"], point["y"]) for point in line] for line in file["line_of_sight"]]
    (portal,) = file["portals"]
    assert (portal["position"], portal["bounds"], portal["closed"]) == (
        {"x": 2.5, "y": 4},
        [{"x": 2, "y": 4}, {"x": 3, "y": 4}],
        True,
    )
    for wall in ([(1, 4), (2, 4)], [(3, 4), (9, 4)], [(5, 1), (5, 9)], [(7, 0), (7, 1)]):
        assert wall in walls
    assert struct.unpack(">II", base64.b64decode(file["image"])[16:24]) == (26 * 4, 19 * 4)
    assert (file["lights"], losses[0]) == (
        [],
        "secret doors, which are plain wall: [4, 2] to [5, 2]",
    )


def test_a_vtt_picture_shows_no_secret(monkeypatch):
    monkeypatch.setattr(vtt, "PIXELS", 4)
    plain = quest(pieces=[STAIRS])
    secrets = {
        "doors": [door((4, 2), (5, 2), secret=True)],
        "traps": [{"kind": "pit", "at": (3, 3)}],
    }
    haunted = quest(pieces=[STAIRS], monsters=[{"kind": "orc", "at": (7, 2)}], **secrets)
    assert export(HEROQUEST, plain, "vtt")[0] == export(HEROQUEST, haunted, "vtt")[0]


class Pages(HTMLParser):
    """The text and the tags of each printed page."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags = [""], [[]]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "section":
            self.text.append("")
            self.tags.append([])
        self.tags[-1].append(tag)

    def handle_data(self, data):
        self.text[-1] += data


def test_the_sheet_tells_the_master_everything_and_the_players_nothing():
    gong = {
        "ask": "Ring?",
        "yes": [{"open": [(5, 2)]}, {"if": [{"roll": 6, "above": 3}], "gold": 9}],
    }
    made = replace(
        reader.read(FULL),
        name="<script>x</script>",
        triggers=quest(triggers=[{"when": "step", "at": [(3, 3)], "then": [gong]}]).triggers,
    )
    pages = Pages(export(HEROQUEST, made, "sheet")[0])
    _, master, players = pages.text
    for words in (
        "<script>x</script>",
        "Grask, an Orc (Body 3, casts Escape, escapes to [7, 7])",
        "A search for treasure finds 50 gold and the Old axe.",
        "When a hero steps on this square:Ask “Ring?”If yes:Open the door at [5, 2].",
        "If a secret d6 is above 3:Give the hero 9 gold.",
        "Grask83232",  # his row of the monsters' table
        "Wandering monster: Bandit (Attack 2).",
    ):
        assert words in master
    assert "Slay Grask" in players and "Ring?" not in players and "use" not in pages.tags[2]
    assert not any("script" in tags for tags in pages.tags)


def test_no_letter_on_the_sheet_s_map_hides_another():
    sheet = export(HEROQUEST, HEROQUEST.scenarios.built_in()["four-levers"], "sheet")[0]
    found = re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)" r="11" fill="#fff"', sheet)
    spots = [(float(x), float(y)) for x, y in found]
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 22


@pytest.mark.parametrize("board", [0, 2])
def test_a_board_that_is_not_there_is_refused(board):
    with pytest.raises(BadInput, match=f"no board {board}: it has 1 board"):
        export(HEROQUEST, reader.read(FULL), "sheet", board)


def test_a_battlefield_s_sheet_is_ruled_in_inches_from_the_south_west():
    warcry = games.ruleset("warcry")
    sheet = export(warcry, warcry.scenarios.built_in()["cinder-cross"], "sheet")[0]
    found = re.findall(r'<text [^>]*? x="([-\d.]+)" y="([-\d.]+)" fill="#555">(\d+)<', sheet)
    marks = [(round(float(x) / UNIT), round(float(y) / UNIT), int(n)) for x, y, n in found]
    assert marks == [(n, 23, n) for n in range(31)] + [(-1, 22 - n, n) for n in range(23)]
