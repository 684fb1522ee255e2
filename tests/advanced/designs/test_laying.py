"""Where designs come, and what they hold."""

import pytest
from msgspec.json import encode

from tests.advanced.designs.drawn import (
    CELL,
    HALL,
    PRIZE,
    STAIRS,
    enter,
    level,
    open_cell,
    played,
    read,
    room,
)
from tests.advanced.position import GAME, QUIET, Script, begin, position, scenario, square, xy
from undercroft.core.screen.scene import Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.ruleset import RULESET

pytestmark = pytest.mark.rule("AHQ-X-1")

GUARD = {"kind": "warrior", "at": [8, 1]}


def before_a_door(design, **more):
    return position("H..+ ...|", designs=[design], quest_room=False, **more).put("H", (2, 0))


def tiles(game):
    return [(each.sort, each.box.width, each.box.height) for each in game.known.dungeon.tiles[1:]]


def test_a_room_is_turned_to_meet_the_door_and_its_text_is_read():
    chest = {"kind": "chest", "at": [3, 0]}
    game = before_a_door(room(4, 7, text="Damp.", features=[chest]))
    game.do(do.Open("H", (2, 0)), QUIET)
    assert tiles(game) == [("designed", 7, 4)] and read(game) == ["Damp."]
    assert game.told(ev.SectionLaid)[0].name == "the room"
    assert xy(game.feature("chest").at) == (9, 3)  # far, and to the right as one goes in


def test_a_room_waits_for_its_rolled_rooms_and_no_quest_room_comes_before_it():
    game = before_a_door(room(after=1))
    game.do(do.Open("H", (2, 0)), f"12 1 1 {QUIET} 12 1")
    assert tiles(game)[0][0] == "lair" and game.hidden.script.waiting
    assert game.told(ev.Laid)[-1].what == "door"  # the way on, since the lair has no other


def test_rolled_stairs_down_are_a_dead_end_while_a_design_is_to_come():
    ends = []
    for design in (room(after=5), room(level=2)):
        game = position("H..+ ...| ...|", designs=[design], quest_room=False).put("H", (2, 0))
        game.do(do.Open("H", (2, 0)), f"2 1 6,10 9,9 {QUIET}")
        ends.append(game.told(ev.Laid)[0].sort)
    assert ends == ["dead-end", "stairs-down"]


def test_a_room_is_mirrored_if_it_must_be_and_waits_if_it_cannot_fit():
    def with_obstacles(*corners):
        game = before_a_door(room(4, 4))
        for at, facing in corners:
            game.lay("room", at, 6, 2).exit((2, int(facing == "south")), facing)
        return game

    south, north = ((0, 2), "south"), ((0, -2), "north")
    game = with_obstacles(south).do(do.Open("H", (2, 0)), QUIET)
    assert xy(game.known.dungeon.tiles[-1].box.first) == (3, -3)
    game = with_obstacles(south, north).do(do.Open("H", (2, 0)), QUIET)
    assert game.hidden.script.waiting == ["design/1"]
    assert [each.what for each in game.told(ev.Laid)] == ["walled-up", "door"]


@pytest.mark.parametrize("seed", range(3))
def test_the_largest_rooms_always_find_a_place_in_a_dungeon_of_dead_ends(seed):
    designs = [room(20, 20, name=f"hall {n}") for n in range(3)]
    tables = {"passage-end": {"2-24": "dead-end"}, "solo-turn": {"1-12": "nothing"}}
    tables["passage-features"] = {"2-22": "nothing", "23-24": "one-door"}
    goals = [{"kind": "reach", "place": "hall 2"}]
    state = played(scenario(levels=1, designs=designs, tables=tables, goals=goals), seed)
    assert state.known.outcome.reason == "goals" and not state.hidden.script.waiting


def test_a_section_is_secret_until_its_door_is_opened_but_a_game_master_sees_it():
    other = CELL | {"down": 9, "text": "Other."}
    games = [
        enter(level(monsters=[GUARD]), master=True),
        enter(level(sections=[HALL, other], features=[{"kind": "pit", "at": [7, 7]}]), master=True),
    ]
    assert len({encode(game.view("H")) for game in games}) == 1

    def unseen(seat):
        scene = RULESET.screen.scene(games[0].view(seat), Viewer(seat, (seat,)))
        return {each.id for each in scene.shapes if getattr(each, "unseen", False)}

    assert unseen("hero-1") == set()
    assert unseen("master") >= {"secret:0:sections.1", "secret:0:monsters.0"}


def test_no_rolled_tile_takes_the_place_of_a_secret_section():
    below = {"at": [0, 4], "across": 9, "down": 3}
    doors = [{"at": [5, 0], "wall": "east"}, {"at": [3, 2], "wall": "south"}]
    doors.append({"at": [7, 3], "wall": "south"})
    game = enter(level(sections=[HALL, CELL | {"down": 4}, below], doors=doors))
    game.put("H", (3, 2)).do(do.Open("H", (3, 2)), f"1 {QUIET}")
    assert [each.what for each in game.told(ev.Laid)] == ["walled-up"]


def test_openings_are_laid_together_as_far_as_a_junction():
    passage = {"kind": "passage", "down": 2}
    sections = [HALL, passage | {"at": [6, 0], "across": 4}, passage | {"at": [10, 0], "across": 2}]
    sections.append(CELL | {"at": [12, 0]})
    doors = [{"kind": "opening", "at": [x, 0], "wall": "east"} for x in (5, 9, 11)]
    game = enter(level(sections=sections, doors=doors))
    assert [each.kind for each in game.known.dungeon.tiles] == ["room", "passage", "junction"]
    game.move("H", (10, 0), QUIET)
    assert game.known.dungeon.tiles[-1].name == "the cell"


def test_monsters_begin_where_they_are_drawn_and_are_not_placed_by_the_winner():
    game = open_cell(enter(level(monsters=[GUARD])), "12 1")
    assert game.known.phase == "placing" and game.where("warrior") == (8, 1)
    assert game.refusal(do.Place("warrior", (7, 2)), "H") == "AHQ-SUR-2"
    game = open_cell(enter(level(monsters=[GUARD])), "1 12")
    assert game.where("warrior") == (8, 1)
    assert game.do(do.Place("warrior", (8, 2)), seat="H").where("warrior") == (8, 2)


def test_a_monster_drawn_on_a_throne_holds_court():
    court = [GUARD, {"kind": "champion", "at": [7, 1]}]
    game = enter(level(features=[{"hazard": "throne", "at": [8, 1]}], monsters=court))
    open_cell(game, "12 1")
    assert game["warrior"].seated and game["champion"].is_under("inspired")


def test_a_drawn_secret_door_is_found_with_no_roll_and_no_other_is():
    game = enter(level("secret")).do(do.SearchDoors("H", "south"))
    assert game.told(ev.NothingFound) and not game.known.dungeon.exits
    assert game.refusal(do.SearchDoors("H", "south")) == "AHQ-TRE-1"
    assert game.next_turn().do(do.SearchDoors("H", "east")).door((5, 0)).secret


def test_a_chest_holds_what_is_written_and_has_only_the_trap_that_is():
    def opened(dice, **keys):
        chest = {"kind": "chest", "at": [2, 0]} | keys
        game = enter(level(features=[chest])).put("H", (3, 0))
        return game.do(do.OpenChest("H", "chest"), f"{dice} {QUIET}")

    assert opened("", holds="30 gold, rope").told(ev.Found) == [
        ev.Found("chest", 30, (("rope", 1),))
    ]
    assert opened("", holds="nothing").told(ev.Found) == [ev.Found("chest")]
    assert opened("6")["H"].gold == 100
    assert opened("12", trap="spike").feature("chest").trap == "spike"


def test_a_trap_in_the_floor_stops_the_first_to_step_there():
    game = enter(level(traps=[{"kind": "crossfire", "at": [3, 0]}]))
    game.do(do.Move("H", (5, 0), tuple((x, 0) for x in range(1, 6))), "1 1 1,1,1")
    assert game.where("H") == (3, 0) and game.told(ev.Trapped)[-1].stage == "sprung"
    assert game.next_turn().move("H", (2, 0)).move("H", (3, 0)).told(ev.Trapped) == []


def test_a_level_begins_at_its_stairs_and_its_prize_wins_as_any_does():
    game = open_cell(enter(level(features=[PRIZE], text="Down."), goals=[]))
    game.put("H", (8, 1)).do(do.OpenChest("H", "chest"), QUIET)
    game.put("H", (0, 0)).do(do.TakeStairs("H", "stairs-out"))
    assert game.known.outcome.reason == "treasure"


def test_a_deeper_level_is_laid_as_the_party_comes_down():
    deep = level(level=2, text="Deep.", features=[PRIZE])
    game = position("H>.. ....", designs=[deep], levels=2).do(do.TakeStairs("H", "stairs-down"))
    assert read(game) == ["Deep."] and xy(game["H"].at) == tuple(STAIRS["at"])


@pytest.mark.parametrize("depth", [1, 2])
def test_each_event_can_be_drawn_as_a_party_comes_from_town_to_a_level(depth, monkeypatch):
    game = begin("H", "1 3x8 1 1", answers={"party": "rolled"}, designs=[level(level=depth)])
    game.do(do.Choose("H", "warrior"))
    told = []

    def draw(table, rule, event, only=None):
        told.append(type(event))
        for seat in ("hero-1", "master"):
            RULESET.screen.scene(GAME.view(game.state, seat), Viewer(seat, ()))

    monkeypatch.setattr(Script, "tell", draw)
    game.end()
    assert told[:2] == [ev.ExpeditionBegan, ev.SectionLaid if depth == 1 else ev.TurnBegan]


def test_a_look_ahead_leaves_the_script_alone():
    game = enter(level(), master=True).put("H", (5, 0))
    twin = GAME.imagine(game.view("master"), None)
    game.do(do.Open("H", (5, 0)), QUIET)
    assert twin.hidden.script.sites[0].tiles == {0: 0} != game.hidden.script.sites[0].tiles
    assert game.known.dungeon.tile_at(square((7, 1)))
