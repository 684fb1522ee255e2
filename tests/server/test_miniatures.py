"""Errands, from the scenes of each game."""

import pytest
from msgspec.structs import replace

from tests.advanced.position import position as advanced_position
from tests.advanced.scene import pointing as advanced
from tests.conformance.cases import all_cases
from tests.english import english
from tests.heroquest.position import door, position
from tests.server import quests
from tests.server.players import start
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import (
    Cue,
    Floor,
    Line,
    Page,
    Prompt,
    Prop,
    Region,
    Scene,
    Token,
    Viewer,
)
from undercroft.formats.printed import BOARD
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene.shapes import areas
from undercroft.server.play.directions import place
from undercroft.server.play.miniatures import errand

ROOM = Floor("room", tuple((x, y) for x in range(6) for y in range(5)), 1)
TABLE = Prop("table", "table", (1.5, 1), (2.9, 1.9), title="Table", landmark="the table")
SECTION = {"title": "Room", "noun": "room", "detail": "6 across by 5 down"}


def scene(*shapes, **more):
    return Scene("", "Round 1", shapes, (), (), Prompt(""), **more)


def orc(name, x, y, **more):
    return Token(name, "orc", (x, y), "Orc, 1 of 1 Body", False, (1, 1), name="Orc", **more)


def said(found):
    return [(step.verb, step.what, step.where) for step in english(found).steps]


def walk(token, *points):
    return Line(cue=Cue("move", token.id, points=(token.centre, *points)))


def seen(game, seat="barbarian"):
    return RULESET.screen.scene(game.view(seat), Viewer(seat, ()))


def test_an_opened_room_is_listed_with_where_each_piece_goes():
    game = position(
        ".B",
        doors=[door((1, 0), (1, 1)), door((4, 2), (5, 2))],
        monsters=[{"kind": "orc", "at": (2, 2)}, {"kind": "goblin", "at": (3, 3)}],
        pieces=[{"kind": "chest", "at": (4, 1)}],
        traps=[{"kind": "pit", "at": (2, 1)}],
    )
    before, room = seen(game), "(north-west corner room)"
    found = errand(before, seen(game.do(do.Open((1, 0), (1, 1)))), Line())
    assert said(found) == [
        ("swap", "Door, open", ""),
        ("put", "Door, shut", f"in the east wall, 2nd square from the north {room}"),
        ("put", "Chest", f"in the north-east corner {room}"),
        ("put", "Orc", f"2nd row from the north, 2nd square from the west {room}"),
        ("put", "Goblin", f"against the south wall, 2nd square from the east {room}"),
    ]
    assert [step.at for step in found.steps[-2:]] == [(2.5, 2.5), (3.5, 3.5)]
    assert 'viewBox="0 0 26 19"' in found.plan


def test_nothing_unseen_is_put_out_from_the_masters_screen():
    game = position("Bp.", monsters=[{"kind": "orc", "at": (2, 2)}])
    his, theirs = (errand(None, seen(game, seat), Line()) for seat in ("master", "barbarian"))
    assert his == theirs and [str(step.what) for step in his.steps] == ["Barbarian"]


def test_a_walk_is_spelled_out_and_says_which_of_two_alike():
    first, second = orc("a", 0.5, 2.5), orc("b", 5.5, 4.5)
    before = scene(ROOM, TABLE, first, second)
    line = walk(first, (0.5, 3.5), (1.5, 3.5), (2.5, 3.5), (3.5, 3.5))
    found = errand(before, scene(ROOM, TABLE, orc("a", 3.5, 3.5), second), line)
    assert (found.kind, said(found)) == ("walk", [("move", "Orc by the table", "1 south, 3 east")])
    assert "ghost" in found.steps[0].drawn[0] and "route-now" in found.steps[0].drawn[1]
    other = errand(before, before, walk(second, (5.5, 3.5)))
    assert said(other) == [("move", "Orc furthest south", "1 north")] and other.key != found.key


def test_a_board_with_no_squares_is_measured_in_inches():
    ground = Region("floor", "earth", (((0, 0), (30, 0), (30, 22), (0, 22)),))
    fighter = orc("a", 4, 19.5)
    field = scene(ground, fighter, gridless=True)
    where = 'centre 2.5" from the south edge, 4" from the west'
    assert said(errand(None, field, Line())) == [("put", "Orc", where)]
    moved = errand(field, field, walk(fighter, (4, 18), (4, 16.3), (5, 15.3)))
    assert str(moved.steps[0].where) == '3.2" north, 1.4" north-east'


def test_a_persons_own_walk_is_marked_as_his():
    token = orc("a", 0.5, 0.5, seat="master")
    board, line = scene(ROOM, token), walk(token, (1.5, 0.5))
    assert errand(board, board, line, ["master"]).by == "master"
    assert errand(board, board, line, ["elf"]).by == ""


def test_the_dead_come_off_the_displaced_are_put_back_and_a_wound_is_no_errand():
    first = orc("a", 0.5, 2.5)
    before = scene(ROOM, first)
    assert said(errand(before, scene(ROOM), Line())) == [("take", "Orc", "")]
    undone = errand(before, scene(ROOM, orc("a", 5.5, 0.5)), Line())
    assert said(undone) == [("move", "Orc", "in the north-east corner")]
    assert errand(before, scene(ROOM, replace(first, health=(0, 1), title="Orc")), Line()) is None


def test_sections_are_laid_in_order_and_another_level_is_set_out_afresh():
    hall = Floor(
        "hall", ((6, 0), (7, 0)), 0, "Passage", noun="passage", detail="2 across by 1 down"
    )
    room = replace(ROOM, **SECTION)
    upper, lower = ((Page("1", "1", n == 1), Page("2", "2", n == 2)) for n in (1, 2))
    laid = errand(scene(room, pages=upper), scene(room, hall, pages=upper), Line())
    assert said(laid) == [("put", "Passage 1, 2 across by 1 down", "east of room 1")]
    below = errand(scene(room, pages=upper), scene(hall, pages=lower), Line())
    assert (below.kind, said(below)) == ("board", [("put", "Passage 1, 2 across by 1 down", "")])


def test_like_places_in_two_laid_rooms_are_told_apart():
    rooms = [
        Floor(f"r{n}", tuple((x + 6 * n, y) for x, y in ROOM.cells), 1, **SECTION) for n in (0, 1)
    ]
    steps = said(errand(None, scene(*rooms, orc("a", 5.5, 0.5), orc("b", 11.5, 0.5)), Line()))
    assert [(what, where) for _, what, where in steps[1:]] == [
        ("Room 2, 6 across by 5 down", "east of room 1"),
        ("Orc", "in the north-east corner (room 1)"),
        ("Orc", "in the north-east corner (room 2)"),
    ]


def test_no_two_squares_in_the_rooms_of_the_printed_board_are_described_alike():
    floors = list(areas(BOARD, BOARD.all_rooms, ()))
    cells = [cell for each in floors if isinstance(each, Floor) for cell in each.cells]
    places = {str(place(orc("a", x + 0.5, y + 0.5), floors, gridless=False)) for x, y in cells}
    assert len(places) == len(cells) == BOARD.all_rooms.bit_count()


def test_a_creature_of_our_own_is_put_down_as_a_piece_of_the_players_box():
    steps = said(errand(None, seen(position("Bfo")), Line()))
    assert {what for _, what, _ in steps} == {
        "Barbarian",
        "Creelback (your Fimir or Abomination)",
        "Orc",
    }
    scene = advanced.scene(advanced_position("H.w.. ..... ....."))
    whats = [str(step.what) for step in errand(None, scene, Line()).steps]
    assert "Wickmoth Raider (your Skaven Warrior)" in whats


def test_a_guest_is_told_to_set_out_the_table_only_once_he_has_a_seat(shared):
    game = start(shared.site, quests.KEEPER)
    shared.sit(game).deed("useminiatures", on=True)
    guest = shared.guest(game, "Anna").sit(game)
    assert not any('"kind":"board"' in message for message in guest.received)
    guest.take("barbarian")
    assert any('"kind":"board"' in message for message in guest.received)


@pytest.mark.parametrize("name", ["heroquest", "advanced", "warcry"])
def test_a_table_kept_by_errands_alone_has_every_figure_where_the_game_has(name):
    case = next(case for case in all_cases() if case.game == name)
    ruleset, table, last, walks = case.ruleset, {}, None, 0
    match = Match.start(ruleset, case.scenario, case.setup, 3, MemoryJournal())
    seat = ruleset.open_seat(match.players)
    for _ in range(45):
        moments = [each for each in match.advance() or () if each.entry.is_for(seat)]
        beats = [(match.state_at(m), ruleset.screen.words(m.entry.event)) for m in moments]
        for state, line in [*beats, (match.state, Line())]:
            now = ruleset.screen.scene(ruleset.game.view(state, seat), Viewer(seat, ()))
            found, last = errand(last, now, line), now
            walks += bool(found and found.kind == "walk")
            for step in found.steps if found else ():
                assert (step.verb == "put") == (step.piece not in table), step
                table[step.piece] = step.at
                if step.verb == "take":
                    del table[step.piece]
        for token in (shape for shape in last.shapes if isinstance(shape, Token)):
            assert table[token.id] == pytest.approx(token.centre, abs=0.06)
    assert walks > 3


def test_a_hero_in_a_corridor_is_placed_by_the_boards_rows():
    steps = said(errand(None, seen(position(".B")), Line()))
    assert ("put", "Barbarian", "row 1 from the north, square 2 from the west") in steps


def test_nothing_is_placed_by_a_figure_that_is_still_to_be_put_down():
    elf = Token("elf", "elf", (9.5, 9.5), "Elf", True, (6, 6))
    both = scene(elf, Prop("block", "block", (9.5, 7.5), title="Block"), printed=(ROOM,))
    assert said(errand(None, both, Line()))[0][2] == "row 8 from the north, square 10 from the west"
    assert said(errand(scene(elf), both, Line())) == [("put", "Block", "2 north of Elf")]
