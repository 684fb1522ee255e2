"""Starts, tunnels and magic doors, and the goals that depend on them."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tests.formats.drawing import STAIRS, dark, drawn, icon, imported, read_soundly
from tests.heroquest.position import begin, quest
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.formats import exporting
from undercroft.formats.printed import BOARD
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.scenario import layout, spawning, teleports
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.scenario.survey import Survey

RULESET = games.ruleset("heroquest")
DOOR = icon("Door", 5, 3, "rightward")
CELL = icon("LetterA", 8, 3)
FAR_ORC = icon("Goblin", 24, 3)


def reaches(given, at):
    return bool(
        teleports.reach(Survey(given), BOARD.mask(*given.starts[0].squares)) & BOARD.mask(at)
    )


def by_bots(given, seed=0, **answers):
    seats = {chair.seat: "standard" for chair in RULESET.chairs}
    game = Simulation(RULESET, given, Setup(seats, answers=answers), seed)
    return game.play(), game.state.known


@pytest.mark.parametrize(
    "note",
    [
        "This is where the players start.",
        "The Heroes begin this Quest here, in chains.",
        "The characters may start in this room.",
        "Place the Wizard and Dwarf in this room at the beginning of the Quest.",
    ],
)
def test_a_note_that_starts_the_party_elsewhere_makes_the_stairs_the_way_out(note):
    given, _ = imported(STAIRS, DOOR, CELL, notes=[f"A {note}"], speech="You must escape.")
    assert [start.squares for start in given.starts] == [((7, 2),)]
    assert [goal.kind for goal in given.goals] == ["escape"] and (1, 1) in given.exit
    assert check(given) == []


@pytest.mark.parametrize(
    "note", ["The Elf starts here, in chains.", "The Heroes start with full Body Points."]
)
def test_other_notes_leave_the_stairs_the_first_start(note):
    given, _ = imported(STAIRS, DOOR, CELL, notes=[f"A {note}"])
    assert given.starts[0].name == "Stairway"


def test_heroes_who_must_escape_do_not_leave_by_the_stairs_that_they_came_down():
    out = icon("Door", 7, 1), icon("DoorOut", 26, 10, "rightward")
    given, _ = imported(STAIRS, DOOR, *out, speech="You must find the exit.")
    assert ([goal.kind for goal in given.goals], given.exit) == (["escape"], ((25, 9),))


@pytest.mark.parametrize("speech", ["You must escape.", "Find every room that can be reached."])
def test_a_goal_that_would_be_met_at_once_is_not_set(speech):
    assert imported(STAIRS, icon("DoorOut", 0, 10, "leftward"), speech=speech)[0].goals == ()


@pytest.mark.parametrize(
    ("here", "there", "notes"),
    [
        ("TrapDoor", "TrapDoor", []),
        ("IceTunnelB", "IceTunnelB", []),
        ("TeleportTrapB", "TeleportTrapA", []),
        ("Number4", "Number4", []),
        ("LetterC", "LetterC", ["C A portal joins these two squares."]),
    ],
)
def test_two_marks_alike_join_their_places(here, there, notes):
    given, _ = imported(STAIRS, icon(here, 5, 4), icon(there, 22, 5), FAR_ORC, notes=notes)
    assert [each.at for each in given.terrain] == [((4, 3), (21, 4))]
    assert check(given) == []
    outcome, known = by_bots(given, goal="clear")
    assert outcome.winner == "heroes" and known.round > 2
    assert [hero.status for hero in known.heroes] == ["left"] * 4


@pytest.mark.parametrize(
    ("here", "there", "notes"),
    [
        ("TrapDoor", "IceTunnelA", []),
        ("Number4", "Number5", []),
        ("LetterC", "LetterC", ["C The room smells of smoke."]),
    ],
)
def test_other_marks_do_not(here, there, notes):
    given, _ = imported(STAIRS, icon(here, 5, 4), icon(there, 22, 5), FAR_ORC, notes=notes)
    assert not given.triggers and not reaches(given, (23, 2))


def test_four_trapdoors_are_paired_by_their_letters():
    ends = {"A": [(5, 4), (22, 5)], "B": [(8, 3), (22, 15)]}
    icons = [
        each
        for letter, places in ends.items()
        for x, y in places
        for each in (icon("TrapDoor", x, y), icon(f"Letter{letter}", x, y - 1))
    ]
    given, _ = imported(STAIRS, *icons)
    assert reaches(given, (23, 2)) and not reaches(given, (7, 2)) and not reaches(given, (23, 15))


def test_an_exit_past_a_tunnel_is_the_way_out():
    far = icon("TrapDoor", 26, 5), icon("DoorOut", 26, 10, "rightward")
    assert imported(STAIRS, icon("TrapDoor", 5, 4), *far)[0].exit.count((25, 9)) == 1


# A square in each of ten rooms, from which a door leads into the rock of the corridor beside it.
CELLS = [
    *((x, 2, "upward") for x in (7, 11, 16, 19, 23)),
    *((x, 18, "downward") for x in (3, 7, 11, 16, 23)),
]


def maze(*more):
    icons = [dark(1, 1, 26), dark(1, 19, 26), STAIRS, icon("Number2-12", 4, 3), icon("Door", 5, 1)]
    for total, (x, y, side) in zip(range(3, 12), CELLS, strict=False):
        inward = 1 if side == "upward" else -1
        icons += [icon(f"Number{total}", x, y + inward), icon("Door", x, y - (inward > 0))]
    return imported(*icons, *more)[0]


def test_doors_into_rock_lead_to_the_number_that_two_dice_throw():
    given = maze()
    ends = Counter(given.doors[0].to[a + b] for a in range(6) for b in range(6))
    assert (ends.total(), ends[3, 2], ends[6, 2], ends[22, 2]) == (36, 2, 2, 6)
    assert check(given) == []
    game = begin(given, "B").roll("66").move((4, 1)).do(do.Open((4, 0), (4, 1)), "12")
    assert game.where("barbarian") == (6, 2)
    assert (game.known.goals[0].kind, game.known.goals[0].status) == ("explore", "open")


def test_bots_keep_trying_such_doors_until_they_are_home():
    outcome, known = by_bots(maze())
    assert outcome.winner == "heroes" and [hero.status for hero in known.heroes] == ["left"] * 4


def test_a_bridge_may_land_where_the_party_does_not_fit():
    nook = [
        icon("SingleBlockedSquare", 1, 2),
        icon("SingleBlockedSquare", 4, 1),
        icon("Door", 3, 1),
    ]
    bridge = '<bridge column="1" row="1" position="1" orientation="horizontal"/>'
    text = drawn(
        STAIRS, icon("Door", 4, 1), "</board>", bridge, "<board>", *nook, icon("Goblin", 4, 3)
    )
    given, _ = read_soundly(text.replace("<quest ", '<quest width="2" '))
    assert len(given.boards) == len(given.passages) == 1
    assert by_bots(given, goal="clear")[0].winner == "heroes"
    assert "HeroScribe Enhanced" in " ".join(exporting.losses(given, "heroscribe"))


@pytest.mark.rule("HQ-QUEST-8")
def test_those_who_do_not_fit_on_a_landing_stand_past_its_door_and_not_past_a_wall():
    nook = {"blocks": [(3, 0), (7, 0)], "doors": [{"a": (6, 0), "b": (6, 1)}]}
    passage = {"a": {"board": 1, "at": (1, 1)}, "b": {"board": 2, "at": (4, 0)}}
    given = quest(pieces=[{"kind": "stairs", "at": (1, 1)}], passages=[passage], boards=[nook])
    game = begin(given).do(do.Cross())
    assert {game.where(hero.id) for hero in game.known.heroes} == {(4, 0), (5, 0), (6, 0), (6, 1)}


def test_a_bare_board_is_kept_if_a_bridge_leads_to_it():
    bridge = '<bridge column="1" row="1" position="1" orientation="horizontal"/>'
    text = drawn(STAIRS, icon("Door", 4, 1), "</board>", bridge, "<board>")
    assert len(read_soundly(text.replace("<quest ", '<quest width="2" '))[0].boards) == 1


@pytest.mark.parametrize(
    ("breed", "named"),
    [
        ({"kind": "goblin"}, "Goblin"),
        ({"kind": "chaos-warrior", "species": 'Old "Tin", Hat', "attack": 5}, "ChaosWarrior"),
        ({"kind": "fimir", "name": "Mog", "body": 4, "move": 0}, "Fimir"),
    ],
)
def test_a_wandering_breed_is_written_as_its_icon_and_reads_back(breed, named):
    pieces = [{"kind": "stairs", "at": (1, 1)}]
    given = quest(wandering="bog-lad", breeds=[{"id": "bog-lad"} | breed], pieces=pieces)
    text, losses = exporting.export(RULESET, given, "heroscribe")
    assert f"<note>Wandering Monster in this quest: {named}</note>" in text
    assert any("wandering monster" in each for each in losses)
    back, _ = read_soundly(text)
    bred = layout.wanderer(spawning.spelt_out(given))
    assert back.wandering == replace(bred, kind=spawning.look(given.catalogue, bred.kind).id)
    assert not back.notes and not back.ending
