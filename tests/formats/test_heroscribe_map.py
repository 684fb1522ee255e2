import pytest

from tests.formats.drawing import STAIRS, dark, drawn, icon, imported, read_soundly
from undercroft.core.files.problems import BadInput
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.scenario.schema import Door, Piece, Trap
from undercroft.games.heroquest.scenario.survey import footprint


def test_a_clean_file_has_no_warnings_and_no_goal():
    quest, warnings = imported(STAIRS, icon("Goblin", 7, 3), icon("ChaosWarrior", "7.5", "2.49"))
    assert (quest.name, quest.story, quest.goals, warnings) == ("The Cellar", "Go down.", (), [])
    assert [(each.kind, each.at) for each in quest.monsters] == [
        ("goblin", (6, 2)),
        ("chaos-warrior", (7, 1)),
    ]


def test_a_quest_with_no_name_takes_the_fallback():
    assert imported(STAIRS, name=" ")[0].name == "untitled"


def test_dark_rectangles_are_rock_as_far_as_the_rim():
    quest, _ = imported(STAIRS, dark(25, 18, 5, 1), dark(10, 2), dark(27, 3))
    assert BOARD.points(BOARD.rock_in(quest.map)) == ((9, 1), (24, 17), (25, 17))


def test_a_double_block_turns():
    blocks = icon("DoubleBlockedSquare", 13, 5), icon("DoubleBlockedSquare", 1, 8, "leftward")
    assert imported(STAIRS, *blocks)[0].blocks == ((12, 4), (13, 4), (0, 7), (0, 8))


@pytest.mark.parametrize(
    ("door", "a", "b"),
    [
        (("Door", 3, 4, None), (2, 3), (2, 4)),
        (("Door", 3, 4, "upward"), (2, 3), (2, 4)),
        (("Door", 5, 3, "leftward"), (4, 2), (5, 2)),
        (("OpenDoor", 5, 3, "rightward"), (4, 2), (5, 2)),
        (("SecretDoor", 3, 5, "downward"), (2, 3), (2, 4)),
        (("SecretDoor", 3, 4, "upward"), (2, 3), (2, 4)),
        (("SecretDoor", 6, 3, "rightward"), (4, 2), (5, 2)),
        (("SecretDoorAlternate", 5, 3, "leftward"), (4, 2), (5, 2)),
    ],
)
def test_a_door_joins_the_squares_that_its_rotation_says(door, a, b):
    quest, warnings = imported(STAIRS, icon(*door))
    assert quest.doors == (Door(a=a, b=b, secret="Secret" in door[0], open="Open" in door[0]),)
    assert warnings == []


@pytest.mark.parametrize(
    ("name", "rotation", "corner", "facing"),
    [
        ("Table", None, (13, 9), "south"),
        ("Table", "leftward", (12, 10), "west"),
        ("Bookcase", "rightward", (11, 10), "east"),
        ("Tomb", None, (12, 10), "east"),
        ("Rack", "rightward", (13, 9), "north"),
        ("Throne", "upward", (11, 8), "north"),
        ("TreasureChest", "upward", (11, 8), "south"),
    ],
)
def test_furniture_covers_its_squares(name, rotation, corner, facing):
    piece = imported(STAIRS, icon(name, 12, 9, rotation))[0].pieces[1]
    squares = BOARD.points(footprint(BASE, piece))
    assert (squares[0], squares[-1], piece.facing) == ((11, 8), corner, facing)


def test_a_piece_that_would_face_a_wall_is_turned_round():
    quest, _ = imported(STAIRS, icon("Cupboard", 11, 8, "upward"), icon("TreasureChest", 16, 8))
    assert [piece.facing for piece in quest.pieces[1:]] == ["south", "south"]


def test_traps():
    quest, warnings = imported(
        STAIRS,
        *(icon(name, 1, 2 + n) for n, name in enumerate(["PitTrap", "SpearTrap", "FallingRock"])),
        icon("TreasureChest", 7, 3),
        icon("TreasureChestTrap", 7, 3),
    )
    assert quest.traps == (
        Trap(kind="pit", at=(0, 1)),
        Trap(kind="spear", at=(0, 2)),
        Trap(kind="falling-block", at=(0, 3)),
        Trap(kind="furniture", at=(6, 2)),
    )
    assert (len(quest.pieces), warnings) == (2, [])


def test_an_expansion_monster_has_a_stand_in():
    quest, (warning,) = imported(STAIRS, icon("Yeti", 7, 3))
    (yeti,), (breed,) = quest.monsters, quest.breeds
    assert (yeti.kind, breed.id, breed.kind, breed.body) == ("yeti", "yeti", "fimir", 3)
    assert "stand-in" in warning.message and "Yeti with Move 7" in warning.where


def test_a_monster_on_furniture_steps_aside_and_takes_no_other_monsters_square():
    quest, (warning,) = imported(
        STAIRS, icon("Throne", 6, 2), icon("Gargoyle", 6, 2), icon("Orc", 7, 2)
    )
    assert [monster.at for monster in quest.monsters] == [(5, 2), (6, 1)]
    assert "Gargoyle" in warning.where


def test_warnings_do_not_count_the_pieces():
    _, (warning,) = imported(STAIRS, icon("Anvil", 7, 3), icon("Bellows", 8, 3))
    assert "Anvil" in warning.where and "Bellows" in warning.where


def test_arrow_doors_are_the_way_in_and_the_way_out():
    quest, warnings = imported(icon("DoorIn", 0, 10, "rightward"), icon("DoorOut", 13, 19))
    assert quest.pieces == (
        Piece(kind="gateway", at=(0, 9), facing="west"),
        Piece(kind="gateway", at=(12, 18), facing="south"),
    )
    assert [start.squares for start in quest.starts] == [((0, 9),)]
    assert (quest.exit, quest.doors, warnings) == (((12, 18),), (), [])


def test_an_entrance_comes_before_the_stairs_which_are_the_exit():
    quest, _ = imported(STAIRS, icon("Door", 1, 3, "rightward"), icon("DoorIn", 5, 0))
    assert [start.name for start in quest.starts] == ["Entrance", "Stairway"]
    assert quest.exit == ((1, 1), (2, 1), (1, 2), (2, 2))


def test_heroes_who_cannot_reach_the_exit_leave_by_their_start():
    assert imported(STAIRS, icon("DoorIn", 5, 0))[0].exit[0] == (4, 0)


def test_an_exit_that_no_start_leads_to_is_not_one():
    assert imported(STAIRS, icon("DoorOut", 13, 19))[0].exit == ()


def test_of_two_stairs_the_one_that_opens_the_map_is_first():
    quest, _ = imported(STAIRS, icon("Stairway", 23, 2), icon("Door", 23, 1))
    assert [(start.name, start.squares[0]) for start in quest.starts] == [
        ("Stairway (1 of 2)", (22, 1)),
        ("Stairway (2 of 2)", (1, 1)),
    ]


def test_a_start_avoids_a_monster_on_the_stairs():
    assert imported(STAIRS, icon("Orc", 2, 2))[0].starts[0].squares == ((2, 1), (1, 2), (2, 2))


def test_drawn_heroes_are_a_start():
    quest, warnings = imported(icon("Elf", 7, 3), icon("Dwarf", 8, 3))
    assert ([start.squares for start in quest.starts], warnings) == ([((6, 2), (7, 2))], [])


def test_with_no_start_quiet_places_in_the_main_dungeon_are_offered():
    rooms = dark(1, 1, 26), dark(1, 2, 1, 18), dark(2, 7, 25, 13), dark(13, 2, 2, 5)
    doors = icon("Door", 5, 3, "rightward"), icon("Door", 9, 3, "rightward")
    quest, (warning,) = imported(*rooms, *doors, icon("Orc", 7, 3))
    assert [start.squares for start in quest.starts] == [((11, 5),), ((1, 1),)]
    assert "start" in warning.message


def test_a_board_of_solid_rock_is_refused():
    with pytest.raises(BadInput, match="no room"):
        imported(dark(1, 1, 26, 19))


def test_of_several_boards_the_one_with_the_start_is_first():
    quest, (warning,) = read_soundly(
        drawn(icon("Orc", 7, 3), "</board><board>", STAIRS, icon("Mummy", 7, 3))
    )
    assert [monster.kind for monster in quest.monsters] == ["mummy"]
    assert [monster.kind for monster in quest.boards[0].monsters] == ["orc"]
    assert "a passage leads there" in warning.message
