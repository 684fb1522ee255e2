"""Every icon is a mechanism or scenery, and no file loses a piece."""

import pytest

from tests.formats.drawing import STAIRS, dark, drawn, icon, imported, read_soundly
from tests.formats.test_heroscribe_ways import DOOR, by_bots, reaches
from tests.heroquest.position import begin
from undercroft.formats import bestiary
from undercroft.formats.heroscribe.writer import write
from undercroft.formats.maps.icons import TABLE, identified
from undercroft.formats.report import LOST
from undercroft.games.heroquest.scenario import large

LISTS = ("rooms", "walls", "blocks", "doors", "pieces", "terrain")
WAY_IN = icon("DoorIn", 0, 1, "rightward")


def laid(quest):
    placed = [(each.kind, each.at) for each in (*quest.traps, *quest.monsters)]
    return placed, [each.also for each in quest.traps], [getattr(quest, key) for key in LISTS]


@pytest.mark.parametrize("name", [*TABLE, *bestiary.HEROSCRIBES.values()])
def test_each_icon_is_laid_and_comes_back_from_our_export(name):
    quest, warnings = imported(STAIRS, icon(name, 11, 8, "rightward"))
    assert LOST not in [each.message for each in warnings]
    if not identified(name)[2].hero:
        assert laid(quest) != laid(imported(STAIRS)[0])
        again = laid(read_soundly(write(quest)[0])[0])
        assert again == laid(quest)


@pytest.mark.parametrize(
    ("given", "key", "value"),
    [
        ("SomePack.IceSlide", "terrain", "ice-slide"),
        ("DwarfQuestOrc", "monster", "orc"),
        ("Goblin_Alt2", "monster", "goblin"),
        ("OakTable", "piece", "table"),
        ("AcidTrap", "trap", "spear"),
        ("BronzeDoor", "door", "shut"),
        ("GoblinBanner", "scenery", True),
        ("Lake3x2", "size", (3, 2)),
    ],
)
def test_an_icon_that_is_not_listed_goes_by_its_words(given, key, value):
    assert getattr(identified(given)[2], key) == value


def test_an_unlisted_monster_has_a_stand_in_under_its_own_name():
    quest, _ = imported(STAIRS, icon("CaveTroll", 7, 3), icon("GoblinWithNet", 8, 3))
    assert [(it.species, it.icon, it.art, it.body) for it in quest.breeds] == [
        ("Cave Troll", "cavetroll", "stand-in-brute", 4),
        ("Goblin With Net", "goblinwithnet", "", None),
    ]


def test_an_unknown_icon_is_scenery_under_its_name():
    quest, (warning,) = imported(STAIRS, icon("BrassGong", 7, 3))
    assert quest.catalogue.terrain[quest.terrain[0].kind].name == "Brass gong"
    assert "gong" not in warning.message.lower()


def test_a_large_monster_fills_its_icon_or_else_one_square():
    quest, _ = imported(STAIRS, icon("GiantWolf", 7, 2, "rightward"))
    assert large.tails(quest, quest) == {0: (6, 2)}
    penned = icon("GiantWolf", 6, 2), icon("Orc", 7, 2), icon("Orc", 6, 3)
    assert imported(STAIRS, *penned)[0].monsters[0].large is False


def test_a_room_tile_covers_the_walls_and_the_rock_under_it():
    quest, _ = imported(icon("Surface", 1, 1), dark(7, 2), STAIRS)
    assert quest.board.area((0, 0)) == quest.board.grid.box(0, 0, 8, 5) and reaches(quest, (6, 1))


def test_a_chasm_runs_between_its_room_s_doors_and_bots_cross_it():
    doors = icon("Door", 22, 10), icon("Door", 25, 14)
    quest, _ = imported(WAY_IN, icon("BottomlessChasm", 22, 11), *doors, icon("Goblin", 24, 17))
    (chasm,) = quest.traps
    assert (chasm.at, *chasm.also) == ((21, 11), (22, 11), (23, 11), (24, 11))
    assert by_bots(quest, goal="clear")[0].winner == "heroes"


def test_a_blade_sweeps_the_squares_beside_its_axe():
    blades = icon("SwingingBladeTrap", 1, 5), icon("SwingingBladeTrap", 1, 6)
    axes = icon("SwingingAxe", 1, 7), icon("SwingingAxe", 1, 12), icon("SwingingAxe", 1, 13)
    assert [len(each.also) for each in imported(STAIRS, *blades, *axes)[0].traps] == [2, 0, 0]


def test_a_wandering_monster_s_square_brings_it():
    quest, _ = imported(STAIRS, icon("WanderingMonster", 4, 2), notes=["Wandering monster: Goblin"])
    game = begin(quest, "B").roll("66").move((3, 1), dice="WW", answers=["28"])
    assert [monster.kind for monster in game.known.monsters] == ["goblin"]


def test_a_slide_runs_against_its_rotation_unless_that_would_strand_the_heroes():
    slide = icon("IceSlide", 3, 1, "leftward")
    assert imported(WAY_IN, slide)[0].terrain[0].facing == "east"
    assert imported(WAY_IN, slide, dark(1, 2), dark(20, 1))[0].terrain[0].facing is None


def test_a_boulder_rolls_towards_its_mark():
    quest, _ = imported(STAIRS, icon("GiantStoneBoulder", 8, 1), icon("StarBurst", 1, 1))
    assert (quest.terrain[0].kind, quest.terrain[0].facing) == ("boulder", "west")


def test_a_door_in_no_wall_gets_one_right_across():
    quest, warnings = imported(STAIRS, icon("Door", 13, 3), icon("Portcullis", 11, 3))
    assert [(each.at, each.length) for each in quest.walls] == [((12, 2), 2), ((9, 2), 3)]
    assert (len(quest.doors), warnings) == (2, [])


def test_furniture_across_a_wall_or_on_other_furniture_is_nudged():
    quest, _ = imported(STAIRS, icon("Table", 8, 2), icon("TreasureChestTrap", 8, 2))
    assert [piece.at for piece in quest.pieces[1:]] == [(6, 1), (5, 1)]
    assert quest.traps[0].at == (5, 1)


def test_furniture_that_fits_nowhere_is_scenery():
    quest, _ = imported(STAIRS, icon("Table", 6, 11))
    assert len(quest.terrain[0].at) == 6 and quest.terrain_kinds[0].name == "Table"


def test_what_is_drawn_in_rock_has_floor_under_it_and_what_is_off_the_board_comes_onto_it():
    quest, _ = imported(STAIRS, dark(10, 2, 3), icon("Mummy", 10, 2), icon("PitTrap", 40, 3))
    assert (quest.monsters[0].at, quest.traps[0].at) == ((9, 1), (25, 2))


def test_a_mark_that_would_give_a_secret_away_is_only_on_the_chart():
    marks = icon("Arrow", 5, 2), icon("Number7", 3, 4), icon("Arrow", 8, 3, "upward")
    quest, _ = imported(STAIRS, icon("SecretDoor", 5, 3, "leftward"), *marks)
    assert [(note.at, note.when) for note in quest.notes] == [((4, 1), "never"), ((2, 3), "never")]
    assert [(each.at, each.facing) for each in quest.terrain] == [(((7, 2),), "north")]


def test_another_board_is_open_floor_unless_its_doors_fit_the_printed_one():
    other = drawn(STAIRS, icon("Door", 7, 2)).replace("<quest ", '<quest boardName="Cave" ')
    quest, _ = read_soundly(other)
    assert not quest.board.rooms and len(quest.doors) == 1
    assert not read_soundly(other.replace(icon("Door", 7, 2), DOOR))[0].plan


def test_pairs_come_back_from_our_export():
    ends = [icon(f"IceTunnel{k}", x, 3) for k, xs in (("A", (5, 7)), ("B", (8, 23))) for x in xs]
    quest, _ = imported(STAIRS, *ends, icon("Number3", 11, 3), icon("Number3", 3, 12))
    assert read_soundly(write(quest)[0])[0].terrain == quest.terrain
