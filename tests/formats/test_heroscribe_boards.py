import pytest

from tests.formats.drawing import STAIRS, icon, read_soundly
from undercroft.games.heroquest.scenario.schema import Landing, Passage


def joined(*boards, width=2, bridges=(), notes=()):
    parts = [f"<board>{''.join(board)}</board>" for board in boards]
    parts += (
        f'<bridge column="{column}" row="{row}" position="{position}" orientation="{way}"/>'
        for column, row, position, way in bridges
    )
    parts += (f"<note>{note}</note>" for note in notes)
    return read_soundly(f'<quest name="Deep" width="{width}">{"".join(parts)}</quest>')


WAY_IN = icon("DoorIn", 0, 10, "rightward")


@pytest.mark.parametrize(
    ("width", "way", "near", "far"),
    [(2, "horizontal", (25, 4), (0, 4)), (1, "vertical", (4, 18), (4, 0))],
)
def test_a_bridge_becomes_a_passage(width, way, near, far):
    quest, _ = joined([WAY_IN], [icon("Orc", 7, 3)], width=width, bridges=[(1, 1, 5, way)])
    assert quest.passages == (Passage(a=Landing(board=1, at=near), b=Landing(board=2, at=far)),)
    assert [monster.kind for monster in quest.boards[0].monsters] == ["orc"]


def test_play_starts_at_the_entrance_and_a_bridge_s_doors_are_no_way_in_or_out():
    west = [icon("DoorIn", 26, 5, "leftward"), icon("DoorOut", 5, 0, "upward")]
    east = [icon("DoorOut", 0, 5, "leftward"), icon("DoorIn", 26, 10, "leftward")]
    quest, _ = joined(west, east, bridges=[(1, 1, 5, "horizontal")])
    assert [start.squares for start in quest.starts] == [((25, 9),)]
    assert (quest.exit, quest.boards[0].exit) == ((), ((4, 0),))


def test_a_note_goes_to_the_board_that_has_its_letter():
    notes = ["A  Whoever searches for treasure finds 9 gold."]
    bridges = [(1, 1, 5, "horizontal")]
    quest, _ = joined([WAY_IN], [icon("LetterA", 7, 1)], bridges=bridges, notes=notes)
    assert (quest.treasure, quest.boards[0].treasure[0].gold) == ((), 9)


@pytest.mark.parametrize("bridge", [(2, 1, 5, "horizontal"), (1, 1, 40, "horizontal")])
def test_a_bridge_to_nowhere_is_left_out_but_not_its_board(bridge):
    quest, warnings = joined([STAIRS], [icon("Orc", 7, 3)], bridges=[bridge])
    assert (len(quest.boards), len(quest.passages)) == (1, 1)
    assert "left out" in warnings[0].message


def test_a_board_with_no_bridge_is_reached_by_the_way_out_of_the_one_before():
    quest, _ = joined([WAY_IN, icon("DoorOut", 13, 19)], [icon("DoorIn", 5, 0), STAIRS])
    assert quest.passages == (
        Passage(a=Landing(board=1, at=(12, 18)), b=Landing(board=2, at=(4, 0))),
    )


def test_a_trapdoor_on_each_of_two_boards_joins_them():
    quest, _ = joined([STAIRS, icon("TrapDoor", 5, 4)], [icon("TrapDoor", 7, 3)])
    assert quest.passages == (
        Passage(a=Landing(board=1, at=(4, 3)), b=Landing(board=2, at=(6, 2))),
    )
