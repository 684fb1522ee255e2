import pytest

from tests.warcry.files.examples import MAP, complaints, opened, spoilt
from undercroft.games.warcry.scenario import checker, library, reader, writer
from undercroft.games.warcry.scenario.checks import limits

OPEN = 'version = 1\ngame = "warcry"\nname = "Bare"\n[terrain]\n'


@pytest.mark.parametrize("name", library.built_in())
def test_a_built_in_map_is_sound_and_the_same_east_and_west(name):
    scenario = library.built_in()[name]
    assert checker.check(scenario) == []
    assert reader.read(writer.write(scenario)) == scenario
    for key in limits.MOST:
        areas = {getattr(each, "area", each) for each in getattr(scenario.terrain, key)}
        assert areas == {(30 - east, south, 30 - west, north) for west, south, east, north in areas}


def test_four_dungeons_lead_to_an_open_battle():
    assert [each.terrain.dungeon for each in library.built_in().values()] == [True] * 4 + [False]


def test_the_manuals_map_reads_in_any_letter_case():
    clean, shouted = opened(MAP), opened(MAP.upper().replace("TRUE", "true"))
    assert clean.problems == shouted.problems == []
    assert (shouted.scenario.terrain, shouted.scenario.victory) == (clean.scenario.terrain, "hold")
    assert opened(spoilt(MAP, 'victory = "hold"', 'twist = "None"')).scenario.twist == "none"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("13.5, 4,", "nan, 4,", "pits #1: expected a number, but found 'nan'"),
        ("16.5, 15", "inf, 15", "pits #1: expected a number"),
        ("16.5, 15", f"{'9' * 400}, 15", "pits #1: expected a number"),
        ("13.5, 4,", "17, 4,", "pits #1: an area is [west, south, east, north]"),
        ("13.5, 4,", "13.5, -4,", "pits #1: it is off the board"),
        ('"hold"', '"horde"', "did you mean 'hoard'?"),
        ("victory", 'warband = "ashen-witch"\nvictory', "did you mean 'ashen-watch'?"),
        ("pits = [", "pits = [" + "[1, 5, 3, 7], " * 20, "there are 21; the limit is 20"),
        ("[terrain]", "[terrain]\ndungeon = false", "an open battle has no walls"),
        (", [14.5, 18, 15.5, 19]", "", "doors #1: it is in no gap"),
        ("[14.5, 18, 15.5, 19]", "[14.5, 17, 15.5, 19]", "doors #1: a wall is in its way"),
        ("14.75, 16", "14.5, 16", "a door is 2 by 0.5"),
        ("[13, 9, 17, 10.5]", "[13.25, 9, 17.25, 10.5]", "0.5 or more on each bank"),
        ("[13, 9, 17, 10.5]", "[14, 6, 15.5, 10]", "0.5 or more on each bank"),
        ("[13, 9, 17, 10.5]", "[19, 9, 23, 10.5]", "it crosses no pit"),
        (", wooden = true", "", "a metal bridge is 2 wide"),
        ("[7, 10, 9, 11]", "[14, 5, 16, 6]", "WC-PIT-2"),
        ("[7, 10, 9, 11]", "[7, 10, 12, 11]", "the stash is 2 by 1"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    assert message in complaints(spoilt(MAP, old, new))


@pytest.mark.rule("WC-PLN-3")
def test_the_tunnels_must_connect_on_foot_with_the_doors_open():
    walls = "walls = [[8, 0, 9, 10], [8, 12, 9, 22]]\n"
    door = "doors = [{ area = [8.25, 10, 8.75, 12], sealed = true }]"
    assert not complaints(OPEN + walls + door)
    assert "to N3, S3, W3, W11 and W19" in complaints(OPEN + walls.replace("12", "11"))
    pit = "pits = [[8, 0, 11, 22]]\n"
    assert "nobody can walk" in complaints(OPEN + pit)
    assert not complaints(OPEN + pit + "bridges = [{ area = [7.5, 4, 11.5, 6] }]")


def test_a_map_needs_room():
    assert "tunnel W11 has no room" in complaints(OPEN + "walls = [[1, 8, 2, 14]]")
    assert "too little floor" in complaints(OPEN + "walls = [[2.5, 2.5, 27.5, 19.5]]")


def test_a_narrow_corridor_and_a_closed_room_are_only_warnings():
    room = "walls = [[9, 7, 15, 8], [9, 10, 15, 11], [9, 8, 10, 10], [14, 8, 15, 10]]"
    assert not complaints(OPEN + room)
    assert "wall #1 and wall #2" in complaints(
        OPEN + "walls = [[9, 7, 15, 8], [9, 10, 15, 11]]", "warning"
    )
    assert "nobody can walk to the floor at [12, 9]" in complaints(OPEN + room, "warning")
