import pytest

from tests.advanced.position import QUIET, begin, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.dungeon import fitting

rule = pytest.mark.rule
EMPTY_ROOM = "1 1"
OPEN = do.Open("H", (1, 0))


def laid(game, skip=1):
    return [(t.kind, t.box.width, t.box.height) for t in game.known.dungeon.tiles[skip:]]


def unexplored(game):
    ways = game.known.dungeon.exits.values()
    return sorted((w.facing, w.is_door) for w in ways if w.beyond is None)


def corner(**more):
    """The Human stands one square short of a junction with an exit to the east."""
    game = position("D...H .....", **more).lay("junction", (5, 0), 2, 2)
    return game.exit((4, 0), "east", ":").exit((6, 0), "east", ":")


def passage(dice, **more):
    return corner(**more).move("H", (5, 0), f"{dice}")


def room(dice, **more):
    """Behind a passage's door, which the Human opens."""
    return position(".H+ D.|", **more).do(OPEN, dice)


@rule("AHQ-GEN-1", "AHQ-GEN-2")
def test_a_dungeon_starts_as_stairs_two_sections_and_a_t_junction():
    game = begin()
    assert laid(game, 0) == [("stairs", 2, 2), *[("passage", 2, 5)] * 2, ("junction", 2, 2)]
    assert unexplored(game) == [("east", False), ("west", False)]
    assert {hero.at for hero in game.known.heroes} == set(game.feature("stairs-out").area)


@rule("AHQ-EXP-2", "AHQ-EXP-8")
def test_a_move_is_up_to_twelve_squares_never_diagonal_and_never_through_another():
    game = position("H" + "." * 13)
    assert game.refusal(do.Move("H", (13, 0))) == "AHQ-EXP-2"
    assert game.move("H", (12, 0)).where("H") == (12, 0)
    assert position("H. ..").refusal(do.Move("H", (1, 1), ((1, 1),))) == "AHQ-EXP-2"
    assert position("HD.").refusal(do.Move("H", (2, 0), ((1, 0), (2, 0)))) == "AHQ-EXP-8"
    assert position("H+.").refusal(do.Move("H", (1, 0)))
    assert position("H|C .+.").refusal(do.OpenChest("H", "chest"))


@rule("AHQ-EXP-2")
def test_one_action_a_turn():
    search, armour = do.SearchTreasure("H"), do.ChangeArmour("H")
    assert position("H.. ... ...").move("H", (1, 0)).refusal(search) == "AHQ-EXP-2"
    game = position("H.. ... ...").do(armour)
    assert game.value("H", "t") == 7
    assert {game.refusal(each) for each in (search, armour, do.Move("H", (1, 0)))} == {"AHQ-EXP-2"}
    assert game.next_turn().do(armour).value("H", "t") == 9


@rule("AHQ-EXP-1", "AHQ-EXP-3", "AHQ-EXP-9")
def test_opening_is_free_but_ends_the_phase_and_tiles_come_before_the_gm_phase():
    game = position("H.+ D.|").move("H", (1, 0)).do(OPEN, f"{EMPTY_ROOM} {QUIET}")
    assert [purpose for _, purpose in game.last.rolls] == ["room-type", "room-doors", "solo-turn"]
    assert game.known.turn == 2
    assert position("HC D.").do(do.OpenChest("H", "chest"), f"5 5 {QUIET}").known.turn == 2


@rule("AHQ-OPT-2", "AHQ-EXP-9")
def test_by_option_opening_ends_only_his_own_turn_and_tiles_wait():
    game = room("", options=["door_ends_own_turn"])
    assert not laid(game) and game.refusal(do.Move("H", (0, 0)))
    assert laid(game.move("D", (1, 1)).end(f"{EMPTY_ROOM} {QUIET}")) == [("room", 5, 5)]
    game = passage("", options=["door_ends_own_turn"]).move("D", (1, 0))
    assert len(laid(game.end(f"1 3,3 2,2 {QUIET}"))) == 2


@rule("AHQ-EXP-7", "AHQ-EXP-9")
def test_models_move_singly_in_any_order_and_open_from_adjacent_squares():
    game = position("H..+ D..|").move("D", (1, 1)).move("H", (1, 0))
    assert game.refusal(do.Move("D", (2, 1))) and not game.refusal(do.Move("H", (2, 0)))
    assert game.refusal(do.Open("H", (2, 0))) == "AHQ-EXP-7"
    assert game.do(do.StepUp("D")).known.party[0] is game["D"]


@rule("AHQ-EXP-4", "AHQ-EXP-8", "AHQ-GEN-3", "AHQ-EX-7", "AHQ-GEN-9")
def test_stepping_on_a_junction_lays_the_passage_beyond():
    assert corner().refusal(do.Move("H", (6, 0)))
    game = passage(f"9 8,9 6,7 {QUIET}")
    assert laid(game, 2) == [*[("passage", 5, 2)] * 3, ("junction", 2, 2)]
    assert [door for _, door in unexplored(game)].count(True) == 1
    assert [way for way, door in unexplored(game) if not door] == ["north", "south"]
    assert game.known.turn == 2


@rule("AHQ-GEN-4", "AHQ-GEN-5", "AHQ-GEN-9")
def test_two_doors_in_one_section_take_a_wall_each():
    game = passage(f"2 10,10 2,2 {QUIET}")
    assert laid(game, 2) == [("passage", 5, 2)]
    assert unexplored(game) == [("north", True), ("south", True)]
    for face, sections in ((3, 2), (9, 3)):
        assert laid(passage(f"{face} 3,3 2,2 {QUIET}"), 2) == [("passage", 5, 2)] * sections


@rule("AHQ-GEN-6", "AHQ-GEN-12", "AHQ-GEN-15")
@pytest.mark.parametrize(
    ("end", "levels", "ways", "stairs"),
    [
        ("4,4", 3, [], []),
        ("4,5", 3, [("south", False)], []),
        ("8,8", 3, [("north", False)], []),
        ("9,9", 3, [], ["stairs-down"]),
        ("9,9", 1, [], []),
        ("10,10", 3, [], ["stairs-out"]),
    ],
)
def test_how_passages_end(end, levels, ways, stairs):
    game = passage(f"3 3,3 {end} {QUIET}", levels=levels)
    assert unexplored(game) == ways
    assert [feature.kind for feature in game.known.dungeon.features.values()] == stairs
    assert (game.known.dungeon.tiles[-1].sort == "dead-end") == (not ways and not stairs)


@rule("AHQ-GEN-3", "AHQ-GEN-9")
@pytest.mark.parametrize(("dice", "beyond"), [("7 1 1", ("room", 5, 5)), ("8 1 3,3 2,2", None)])
def test_a_rooms_door_leads_to_a_room_or_straight_away_to_a_passage(dice, beyond):
    game = position(".H+ ..| ..|").do(OPEN, f"{dice} {QUIET}")
    assert laid(game) == [beyond or ("passage", 5, 2)]


@rule("AHQ-EXP-5", "AHQ-GEN-7", "AHQ-GEN-8", "AHQ-EX-8", "AHQ-GEN-1", "AHQ-EXP-7")
def test_a_lair_is_laid_then_the_gm_phase_is_played_then_combat_begins():
    game = room(f"10 6 7 {QUIET} 12 1")
    assert [purpose for _, purpose in game.last.rolls][2:] == [
        "lair",
        "solo-turn",
        *["surprise"] * 2,
    ]
    assert (laid(game), len(unexplored(game)), len(game.features("chest"))) == (
        [("room", 10, 5)],
        1,
        1,
    )
    assert sorted(m.kind for m in game.known.monsters) == [*["champion"] * 2, *["warrior"] * 2]
    assert game.known.fight and sum(m.profile.pv for m in game.known.monsters) * 10 == 60


@rule("AHQ-GEN-5", "AHQ-GEN-8")
def test_wanderers_in_a_passage_and_two_further_doors_in_a_room():
    assert len(passage(f"1 1,1 2,2 1 {QUIET} 12 1").known.monsters) == 2
    assert len({way for way, _ in unexplored(room(f"6 9 {QUIET}"))} - {"west"}) == 2


@rule("AHQ-EXP-6")
def test_a_game_master_draws_a_counter_on_one_or_twelve():
    for face in range(1, 13):
        draws = face in (1, 12)
        game = position("H.", master=True).end(f"{face} {'1' * draws}")
        assert game.hidden.hand == ["wandering"] * draws
    assert game.do(do.PlayCounter("wandering"), "3 12 1").known.monsters


@rule("AHQ-GEN-9")
def test_the_referee_lays_tiles_at_random_and_a_game_master_where_he_likes():
    games = [
        position("H+").do(do.Open("H", (0, 0)), f"1 1 {QUIET}", choices=n) for n in range(1, 6)
    ]
    boxes = [game.known.dungeon.tiles[1].box for game in games]
    assert {xy(box.first) for box in boxes} == {(1, -y) for y in range(5)}
    answer = f"{boxes[3].left},{boxes[3].top},5,5"
    game = position("H+", master=True).do(do.Open("H", (0, 0)), f"1 1 {QUIET}", [answer])
    assert game.known.dungeon.tiles[1].box == boxes[3]


def hemmed_in(x, game=None):
    """A long wall of tiles lies across the way east, at this x."""
    game = game or position(".H+ D.|")
    game.lay("passage", (0, 2), 1, 19).exit((0, 1), "south", "/")
    game.lay("passage", (1, 20), x - 1, 1).exit((0, 20), "east", "/")
    return game.lay("passage", (x, -20), 2, 41).exit((x - 1, 20), "east", "/")


@rule("AHQ-GEN-10")
def test_a_large_room_is_turned_and_then_made_small():
    lair = f"9 1 8 {QUIET} 12 1"
    assert laid(hemmed_in(7).do(OPEN, lair))[-1] == ("room", 5, 10)
    game = hemmed_in(7).lay("passage", (2, -3), 5, 1).exit((6, -3), "east", "/")
    game.lay("passage", (1, 4), 6, 1).exit((0, 4), "east", "/").do(OPEN, lair)
    assert laid(game)[-1] == ("room", 5, 5)
    assert game.features("chest") and game["warlord"].at


@rule("AHQ-GEN-10")
def test_a_passage_is_shortened_and_an_end_that_does_not_fit_is_a_dead_end():
    game = hemmed_in(13, corner()).move("H", (5, 0), f"12 3,3 6,7 {QUIET}")
    assert laid(game, 5) == [("passage", 5, 2)]
    assert game.known.dungeon.tiles[-1].sort == "dead-end"


@rule("AHQ-GEN-10")
def test_where_nothing_fits_the_exit_joins_what_is_behind_or_is_walled_up():
    game = hemmed_in(4).do(OPEN, QUIET)
    assert not unexplored(game) and game.refusal(do.Move("H", (2, 0)))
    game = position(".H+ D.|").lay("passage", (0, 2), 3, 1).exit((0, 1), "south", "/")
    game.lay("passage", (2, 0), 1, 2).exit((2, 2), "north", "/").do(OPEN, QUIET)
    assert game.move("H", (2, 0))["H"].go.moved == 1


QUEST_ROOM = f"11 1 1 {QUIET} 12 1"


@rule("AHQ-GEN-11", "AHQ-GEN-12", "AHQ-GEN-15", "AHQ-SOLO-9", "AHQ-GEN-7")
@pytest.mark.parametrize("levels", [1, 2])
@pytest.mark.parametrize("is_first", [True, False])
def test_the_first_quest_room_has_stairs_down_or_the_guarded_treasure(levels, is_first):
    game = room(QUEST_ROOM, levels=levels, quest_room=not is_first)
    has_treasure = is_first and levels == 1
    assert len(game.features("stairs-down")) == (is_first and levels == 2)
    assert game.feature("chest").prize == has_treasure
    guards = ["champion", "champion", "warlord", *["warpweaver"] * has_treasure]
    assert sorted(monster.kind for monster in game.known.monsters) == guards


@rule("AHQ-GEN-14")
def test_a_level_that_leads_nowhere_gains_a_door_to_a_quest_room():
    game = room(f"{EMPTY_ROOM} {QUIET}", quest_room=False)
    (door,) = [way for way in game.known.dungeon.exits.values() if way.beyond is None]
    assert door.tile == 0
    game.put("D", (2, 0)).put("H", door.at).do(do.Open("H", door.id), f"1 1 {QUIET} 12 1")
    assert game.features("stairs-down")
    assert not unexplored(room(f"{EMPTY_ROOM} {QUIET}"))


@rule("AHQ-GEN-14")
def test_the_door_appears_also_when_a_spell_shows_the_last_exit_to_lead_nowhere():
    game = position("..W+ ...|", quest_room=False)
    game.cast("W", "open-window", dice=EMPTY_ROOM, square=(2, 0))
    assert unexplored(game) != []


@rule("AHQ-GEN-16")
def test_no_chest_or_stairs_can_stand_before_a_door():
    game = position("H....+ .....| .....| .....| .....|", doors=[((2, 4), "south")])
    dungeon, doors = game.known.dungeon, {square((4, 0)), square((2, 4))}
    chests = fitting.chest_places(dungeon, dungeon.tiles[0], ["north", "east", "south", "west"])
    stairs = fitting.stairs_places(dungeon, dungeon.tiles[0])
    assert (len(chests), len(stairs)) == (16 - 2, 16 - 3)
    assert doors.isdisjoint([*chests, *(s for at in stairs for s in fitting.flight(at))])
