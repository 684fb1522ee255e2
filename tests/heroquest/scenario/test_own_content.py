"""A quest on a pack's board, with abilities of its own, and a card that uses a quest's verbs."""

import json

import pytest
from msgspec.structs import replace

from tests.heroquest.position import begin
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.core.screen.scene import Floor
from undercroft.formats.exporting import export
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.scenario.reader import read
from undercroft.server.editor import drafts, edits, views

PACK = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "fen"\nname = "The Fen"\n'
PLAN = ["AAAA" + "." * 32 + "BBBB"] * 3 + ["#" * 36 + "AAAA"] * 2
HEAD = 'version = 2\ngame = "heroquest"\nname = "Q"\npieces = [{ kind = "stairs", at = [1, 1] }]\n'
CAUSEWAY = """packs = ["fen"]
board = "fen:causeway"
goals = [{ kind = "clear" }]
doors = [{ a = [3, 1], b = [4, 1] }, { a = [35, 1], b = [36, 1] }, { a = [38, 2], b = [38, 3] }]
monsters = [{ kind = "fen:newt", at = [39, 4] }]
triggers = [{ when = "enter", at = [37, 0], effects = [{ do = "block", at = [39, 0] }] }]
"""


def pack(text):
    return Source((("pack.toml", PACK + text),))


def board(rows, more=""):
    return pack(f'[boards.causeway]\nname = "Causeway"\nplan = "{" ".join(rows)}"\n{more}')


FEN = board(PLAN, '[monsters.newt]\nlike = "goblin"\nname = "Newt"')


def made(text, source=FEN):
    return replace(read(HEAD + text), sources=(source,))


def test_a_board_has_the_rooms_and_corridors_of_its_plan():
    it = made(CAUSEWAY).board
    sizes = {name: area.bit_count() for name, area in it.areas.items()}
    assert sizes == {"A": 12, "A2": 8, "B": 12, "corridor 1": 96}
    assert it.has_wall((3, 1), (4, 1)) and not it.has_wall((4, 1), (5, 1))


def test_the_printed_corridors_are_those_that_would_be_worked_out():
    printed = Catalogue.of().board
    worked_out = replace(printed, corridors=()).corridor_areas
    assert sorted(worked_out.values()) == sorted(printed.corridor_areas.values())


@pytest.mark.parametrize(
    ("rows", "more", "cause"),
    [
        (["AA"], "", "at least two rows"),
        (["A" * 65] * 2, "", "at most 64"),
        (["AA", "A"], "", "row 1 of the plan has 1"),
        (["AA", "A?"], "", "row 1 of the plan has '?'"),
        (["A.", "A."], 'corridors = [{ name = "c", at = [0, 0], size = [2, 2] }]', "wholly on"),
        (["A.", "A."], 'corridors = [{ name = "c", at = [1, 0], size = [1, 1] }]', "dot at [1, 1]"),
        (["A.", "A."], 'corridors = [{ name = "A", at = [1, 0], size = [1, 2] }]', "of its own"),
        (["A.", "A."], 'room_names = [{ letter = "B", name = "b" }]', "no room 'B'"),
    ],
)
def test_a_faulty_board_is_refused(rows, more, cause):
    with pytest.raises(BadInput) as caught:
        Catalogue.of([board(rows, more)])
    assert caught.value.problem.where == "pack.toml, boards, causeway"
    assert cause in caught.value.problem.message


def test_a_quest_is_checked_against_its_own_board():
    assert check(made(CAUSEWAY)) == []
    for old, new, cause in (
        ("[39, 4]", "[4, 5]", "x runs from 0 to 39, and y from 0 to 4"),
        ("[39, 4]", "[4, 4]", "[4, 4] is in solid rock"),
        ("[3, 1], b = [4, 1]", "[4, 2], b = [5, 2]", "the door is in no wall"),
        ("fen:causeway", "fen:cuaseway", "did you mean 'fen:causeway'"),
    ):
        assert cause in check(made(CAUSEWAY.replace(old, new)))[0].message
    assert "import it first" in check(read(HEAD + CAUSEWAY))[0].message


def test_bots_win_on_it():
    seats = dict.fromkeys(("barbarian", "dwarf", "elf", "wizard", "master"), "standard")
    game = Simulation(RULESET, made(CAUSEWAY), Setup(seats), 1)
    assert game.play().winner == "heroes" and RULESET.invariants(game.state) == []
    assert game.state.known.board.points(game.state.known.blocks) == ((39, 0),)


def test_it_is_drawn_printed_and_exported():
    quest = made(CAUSEWAY)
    (plan,) = RULESET.scenarios.chart(quest).boards
    assert sum(len(each.cells) for each in plan.blank[1:] if isinstance(each, Floor)) == 128
    assert "Block [39, 0]." in export(RULESET, quest, "sheet")[0]
    size = json.loads(export(RULESET, quest, "vtt")[0])["resolution"]["map_size"]
    assert size == {"x": 40, "y": 5}
    with pytest.raises(BadInput, match="only the printed board"):
        export(RULESET, quest, "heroscribe")


def test_the_editor_takes_up_a_pack_and_draws_on_its_board():
    draft = drafts.read("heroquest", HEAD, (FEN,))

    def edit(change):
        outline = draft.outline()
        edits.apply(outline, draft.scenario, change, 1)
        return draft.changed(outline.document)

    draft = edit(edits.Use("room", (Spot((6.5, 2.5)),)))
    assert draft.outline().label(("packs",)).choices == {"ebb": "The Long Ebb", "fen": "The Fen"}
    draft = edit(edits.Add("packs", "fen"))
    assert draft.outline().label(("board",)).choices["fen:causeway"] == "Causeway"
    draft = edit(edits.Set("board", "fen:causeway"))
    draft = edit(edits.Use("doors", (Spot((4.2, 1.5)),)))
    draft = edit(edits.Use("monsters:fen:newt", (Spot((30.5, 1.5)),)))
    quest = draft.scenario
    assert (quest.map, quest.doors[0].a, quest.monsters[0].at) == ("", (3, 1), (30, 1))
    assert draft.problems == [] and views.view(draft, views.Looking()).bounds[2] >= 40


def test_a_breed_and_a_thing_may_have_abilities():
    quest = made(
        """goals = [{ kind = "flag", target = "rung" }]
monsters = [{ kind = "wisp", at = [3, 1] }]
triggers = [{ when = "start", effects = [{ do = "give", item = "bell" }] }]

[[breeds]]
id = "wisp"
kind = "goblin"
abilities = [{ when = "attacked", effects = [{ do = "gold", amount = 7 }] }]

[[things]]
id = "bell"
name = "Bell"
consumed = true
abilities = [{ cost = "free", effects = [{ do = "set", flag = "rung" }] }]
"""
    )
    assert check(quest) == []
    game = begin(quest, "B").turn("barbarian").roll("11").move((2, 1)).attack("Wisp", "WWW")
    assert (game["Wisp"].kind, game["barbarian"].gold) == ("goblin", 7)
    assert game.do(do.Use("bell")).end().known.goals[0].status == "met"


@pytest.mark.parametrize(
    ("ability", "where", "cause"),
    [
        ('effects = [{ do = "status", id = "swfit" }]', ", effects #1, id", "mean 'swift'"),
        ('effects = [{ do = "damage" }]', "", "either amount or dice"),
        ('when = "healed", effects = [{ do = "heal", amount = 1 }]', "", "endless loop"),
    ],
)
def test_their_abilities_are_checked(ability, where, cause):
    breeds = f'breeds = [{{ id = "wisp", kind = "orc", abilities = [{{ {ability} }}] }}]'
    first = check(made(breeds))[0]
    assert first.where == f"breeds #1, abilities #1{where}" and cause in first.message


def test_a_packs_item_may_use_a_quests_verbs_and_a_square_off_the_board_is_none():
    far = "[40, 40]"
    effects = (
        f'{{ do = "teleport", to = {far} }}, {{ do = "piece", kind = "chest", at = {far} }}, '
        f'{{ do = "trap", kind = "pit", at = {far} }}, {{ do = "open", at = {far} }}, '
        '{ do = "ask", text = "Call?", yes = [{ do = "say", text = "Hoo." }, '
        '{ do = "ally", name = "Owl" }] }'
    )
    horn = pack(f'[items.horn]\nname = "Horn"\nabilities.call = {{ effects = [{effects}] }}')
    given = 'triggers = [{ when = "start", effects = [{ do = "give", item = "fen:horn" }] }]'
    game = begin(made(given, horn), "B").do(do.Use("fen:horn"), answers=["yes"])
    assert [type(each) for each in game.last.events[-3:]] == [ev.Chose, ev.Told, ev.Joined]
    assert (game.where("barbarian"), game.hidden.traps, game.hidden.pieces) == ((1, 1), [], [])


def test_what_a_kind_keeps_unseen_holds_for_the_checker_and_for_one_that_is_summoned():
    shade = pack('[monsters.shade]\nharmed_by = ["Spirit-Blade"]\ngold = 9\ntemper = "passive"')
    quest = made(
        """goals = [{ kind = "clear" }]
doors = [{ a = [4, 2], b = [5, 2] }]
monsters = [{ kind = "fen:shade", at = [7, 2] }]
breeds = [{ id = "pale", kind = "fen:shade", harmed_by = ["Spells"] }]
triggers = [{ when = "start", effects = [{ do = "summon", monsters = { pale = 1 } }] }]
""",
        shade,
    )
    assert [each.where for each in check(quest)] == ["the Spirit Blade"]
    game = begin(quest, "B").do(do.Ready(), answers=[(2, 1)])
    secrets = game.hidden.secrets[game["Pale"].id]
    assert (game["Pale"].temper, secrets.gold, secrets.harmed_by) == ("passive", 9, ("spells",))
