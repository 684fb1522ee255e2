import pytest

from tests.advanced.position import QUIET, position
from undercroft.core.engine.events import Entry
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.facts import STATISTICS

rule = pytest.mark.rule
ONE_DOOR = "H..+ ...| ..D|"
NORTH, TREASURE = do.SearchDoors("H", "north"), do.SearchTreasure("H")


@rule("AHQ-TRE-1")
def test_secret_doors_are_sought_in_dead_ends_and_rooms_with_one_door_once_a_wall():
    game = position("H.... .....")
    assert game.refusal(NORTH) == "AHQ-TRE-1"
    game.known.dungeon.tiles[0].sort = "dead-end"
    assert not game.refusal(NORTH)
    assert position(ONE_DOOR, doors=[((0, 2), "south")]).refusal(NORTH) == "AHQ-TRE-1"
    assert position(ONE_DOOR).refusal(do.SearchDoors("H", "east")) == "AHQ-TRE-1"
    game = position(ONE_DOOR).do(NORTH, 6).next_turn()
    assert game.refusal(NORTH) == "AHQ-TRE-1" and not game.refusal(do.SearchDoors("H", "west"))
    assert position("H/. .|. .|.").move("H", (1, 0)).refusal(NORTH)


@rule("AHQ-TRE-2")
def test_a_seven_finds_a_door_in_that_wall():
    assert len(position(ONE_DOOR).do(NORTH, 6).known.dungeon.exits) == 1
    door = position(ONE_DOOR).do(NORTH, 7).door((1, 0))
    assert (door.facing, door.is_open, door.beyond) == ("north", False, None)


@rule("AHQ-TRE-2", "AHQ-TRE-3", "AHQ-SOLO-9", "AHQ-SLIP-6")
@pytest.mark.parametrize(("search", "dice"), [(NORTH, "1"), (TREASURE, "3,3")])
def test_a_bad_search_gives_a_counter_or_in_solo_play_a_trap_or_wanderers(search, dice):
    assert position(ONE_DOOR, master=True).do(search, f"{dice} 0").hidden.hand == ["trap"]
    game = position(ONE_DOOR).do(search, f"{dice} 6 6 1 9,1,1,1")
    assert game["H"].is_under("lost-leg") and not game.known.counters
    assert position(ONE_DOOR).do(search, f"{dice} 7 3 {QUIET} 12 1").known.monsters


@rule("AHQ-TRE-3", "AHQ-EX-9")
def test_hidden_treasure_is_sought_once_in_a_room():
    game = position(ONE_DOOR).do(TREASURE, "9,9 7")
    assert game["H"].gold == 35
    assert game.refusal(do.SearchTreasure("D")) == "AHQ-TRE-3"
    assert position("H.. ...").refusal(TREASURE) == "AHQ-TRE-3"
    assert "healing-potion" in position(ONE_DOOR).do(TREASURE, "12,12 7,7 7")["H"].gear


@rule("AHQ-TRE-5", "AHQ-TRE-4")
def test_a_map_puts_a_chest_in_the_next_normal_room_only():
    game = position("CH+ ..|", doors=[((0, 1), "west")])
    game.do(do.OpenChest("H", "chest"), f"5 1 {QUIET}").do(do.Open("H", (1, 0)), f"1 1 {QUIET}")
    assert (len(game.features("chest")), game.known.monsters) == (2, [])
    game.move("H", (0, 1)).do(do.Open("H", (0, 1)), f"1 1 {QUIET}")
    assert len(game.features("chest")) == 2


@rule("AHQ-TRE-6")
def test_a_dawnstones_fate_is_spent_and_never_restored():
    game = position("<.HC ....").do(do.OpenChest("H", "chest"), f"5 12 1,1 3 {QUIET}")
    game.end("1 6 1", ["yes"]).put("H", (0, 0)).do(do.TakeStairs("H", "stairs-out"), "6,6")
    assert game["H"].gear["dawnstone"] == 2


@rule("AHQ-TRE-7", "AHQ-TRE-8")
@pytest.mark.parametrize(
    ("item", "stops", "fails"),
    [("amulet-of-warding", 9, 8), ("ring-of-lesser-warding", 11, 10), ("ring-of-wits", 6, 7)],
)
def test_a_ward_stops_a_spell(item, stops, fails):
    assert position("H.").equip("H", item).end(f"1 7 1 3 {stops}")["H"].wounds == 4
    assert position("H.").equip("H", item).end(f"1 7 1 3 {fails} 9 1x5")["H"].wounds == 3
    tested = position("H.").equip("H", item).end(f"1 7 1 3 {stops}").tested()
    assert tested == [("H", "Intelligence")] * (item == "ring-of-wits")


@rule("AHQ-TRE-7")
def test_a_ward_does_not_stop_a_friends_spell():
    game = position("W.H...w").equip("H", "amulet-of-warding").equip("W", "red-dragon-dust")
    game["W"].spells.append("flight")
    assert game.cast("W", "flight", "H", "2", [(4, 0)]).where("H") == (4, 0)


@rule("AHQ-TRE-7", "AHQ-TRE-8", "AHQ-TRE-9", "AHQ-HERO-2")
def test_magic_adds_to_toughness_beyond_twelve_but_not_to_starting_toughness():
    game = position("H.").equip("H", "amulet-of-iron", "ring-of-adamant", "magic-helm")
    assert game.value("H", "t") == 14
    assert game.end("1 5 1 6").told(ev.Tested)[-1].needed == 6


@rule("AHQ-TRE-11")
@pytest.mark.parametrize("kind", ["scroll", "wand"])
def test_wands_and_scrolls_need_a_wizard_but_no_components(kind):
    item = f"{kind}-of-courage"
    game = position("HW").equip("H", item).equip("W", item)
    assert game.refusal(do.Cast("H", "courage", "H", item=item))
    assert game.cast("W", "courage", "H", item=item).value("H", "br") == 12
    assert game.next_turn().refusal(do.Cast("W", "courage", "H", item=item))


@rule("AHQ-TRE-13")
def test_a_strength_potion_adds_two_for_three_whole_turns():
    game = position("H.").equip("H", "strength-potion").do(do.Drink("H", "strength-potion"))
    assert [game.next_turn().value("H", "s") for _ in range(4)] == [8, 8, 8, 6]


def test_a_playtest_counts_hidden_gold_among_the_finds():
    game = position(ONE_DOOR).do(TREASURE, "9 9 7")
    watcher = STATISTICS.watch(game.state)
    for event in game.last.events:
        watcher.see(Entry(event, "AHQ-TRE-3", None))
    assert watcher.close().gold == game["H"].gold == 35
