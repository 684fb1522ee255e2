"""Characters, spells and the opening position."""

import pytest

from tests.heroquest.position import GAME, begin, door, quest, squares
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Claim, Draft, EndTurn, RollMove
from undercroft.games.heroquest.options import OPTIONS, PRESETS
from undercroft.games.heroquest.ruleset import RULESET

STAIRS = [{"kind": "stairs", "at": (1, 1)}]
EMPTY = quest(pieces=STAIRS)
AIR = {"genie", "swift-wind", "tempest"}
FIRE = {"ball-of-flame", "courage", "fire-of-wrath"}
WATER = {"sleep", "veil-of-mist", "water-of-healing"}
EARTH = {"heal-body", "pass-through-rock", "rock-skin"}


def players(game):
    return [(hero.player, hero.id) for hero in game.known.heroes]


@pytest.mark.rule("HQ-SET-1")
def test_one_master_faces_up_to_four_heroes():
    assert [hero.id for hero in begin(EMPTY).known.heroes] == [
        "barbarian",
        "dwarf",
        "elf",
        "wizard",
    ]
    assert begin(EMPTY, "D").refusal(EndTurn(), "elf") == "HQ-SET-1"
    for seats in ({"master": "random"}, {"elf": "person"}):
        with pytest.raises(BadInput):
            RULESET.check_seats(seats)


@pytest.mark.rule("HQ-SET-2")
def test_the_highest_roll_picks_first_and_nobody_takes_a_second_hero_early():
    game = begin(EMPTY, dice="2 6 4", players="Ann, Bo, Cy")
    assert game.refusal(RollMove(), "barbarian") == "HQ-SET-7"
    assert game.refusal(Claim("Ann"), "elf") == game.refusal(Claim("Cy"), "elf") == "HQ-SET-2"
    game.do(Claim("Bo"), seat="elf")
    assert game.refusal(Claim("Cy"), "elf") == game.refusal(Claim("Bo"), "dwarf") == "HQ-SET-2"
    game.do(Claim("Cy"), seat="barbarian").do(Claim("Ann"), seat="wizard")
    assert players(game) == [("Ann", "wizard"), ("Bo", "dwarf"), ("Bo", "elf"), ("Cy", "barbarian")]


@pytest.mark.rule("HQ-SET-2")
def test_a_lone_player_does_not_roll():
    assert begin(EMPTY, players="Ann").known.playing == "barbarian"


@pytest.mark.rule("HQ-SET-3")
def test_only_those_who_tie_roll_again():
    game = begin(EMPTY, dice="5 5 1  2 2  3 4", players="Ann, Bo, Cy")
    assert game.known.picking == ["Bo", "Ann", "Cy"]


@pytest.mark.rule("HQ-TURN-1")
def test_heroes_play_in_seating_order_and_the_bot_s_last():
    game = begin(EMPTY, "BEW", bots="B", dice="1 6", players="Ann, Bo")
    game.do(Claim("Bo"), seat="elf")
    assert players(game) == [("Ann", "wizard"), ("Bo", "elf"), ("", "barbarian")]
    assert [game.known.playing, game.end().known.playing] == ["wizard", "elf"]


@pytest.mark.rule("HQ-OPT-7")
def test_with_a_free_pick_nobody_rolls_and_anyone_picks_first():
    game = begin(EMPTY, "BE", options=["free_pick"], players="Ann, Bo")
    assert game.actions("elf") == [Claim("Ann"), Claim("Bo")]
    assert players(game.do(Claim("Bo"), seat="barbarian")) == [("Ann", "elf"), ("Bo", "barbarian")]


@pytest.mark.rule("HQ-SET-4")
def test_the_wizard_picks_then_the_elf_and_the_wizard_gets_the_rest():
    game = begin(EMPTY, spells="draft")
    assert game.refusal(Draft("air"), "elf") == "HQ-SET-4"
    game.do(Draft("earth"), seat="wizard")
    assert GAME.to_act(game.state) == ["elf"]
    assert game.refusal(Draft("earth")) == game.refusal(Draft("air"), "wizard") == "HQ-SET-4"
    game.do(Draft("fire"))
    assert set(game["elf"].spells) == FIRE
    assert set(game["wizard"].spells) == EARTH | AIR | WATER
    assert game.known.playing == "barbarian"


@pytest.mark.rule("HQ-SET-5")
def test_by_default_the_elf_has_earth_and_the_wizard_the_rest():
    spells = [set(hero.spells) for hero in begin(EMPTY).known.heroes]
    assert spells == [set(), set(), EARTH, AIR | FIRE | WATER]


@pytest.mark.rule("HQ-SET-6")
def test_a_lone_wizard_picks_three_groups_and_a_lone_elf_one():
    game = begin(EMPTY, "W", spells="draft").do(Draft("earth")).do(Draft("air")).do(Draft("fire"))
    assert (set(game["wizard"].spells), game.known.phase) == (EARTH | AIR | FIRE, "play")
    game = begin(EMPTY, "E", spells="draft").do(Draft("water"))
    assert (set(game["elf"].spells), game.known.phase) == (WATER, "play")


@pytest.mark.rule("HQ-SET-7")
def test_heroes_start_on_the_stairs_and_know_only_that_room():
    monsters = [{"kind": "orc", "at": (4, 3)}, {"kind": "goblin", "at": (5, 1)}]
    game = begin(quest(pieces=STAIRS, monsters=monsters, doors=[door((4, 1), (5, 1))]))
    assert squares(game.known.hero_squares) == {(1, 1), (2, 1), (1, 2), (2, 2)}
    assert squares(game.known.floor) == {(x, y) for x in range(1, 5) for y in range(1, 4)}
    assert [monster.kind for monster in game.known.monsters] == ["orc"]
    assert [each.is_open for each in game.known.doors] == [False]
    assert len(game.known.deck) == 24


@pytest.mark.rule("HQ-SET-7")
def test_heroes_who_overflow_the_start_keep_off_traps_and_furniture():
    game = begin(
        quest(
            starts=[{"squares": [(1, 1)]}],
            pieces=[{"kind": "throne", "at": (2, 1)}],
            doors=[door((2, 0), (2, 1), secret=True)],
            traps=[{"kind": "pit", "at": (1, 2)}],
        )
    )
    assert squares(game.known.hero_squares) == {(1, 1), (2, 2), (1, 3), (3, 2)}


def test_options_are_off_unless_chosen_and_the_preset_is_the_published_ones():
    assert begin(EMPTY).known.options == ()
    assert begin(quest(pieces=STAIRS, options=["one_search"])).known.options == ("one_search",)
    chosen = [
        option.rule for option in OPTIONS if option.name in PRESETS[say("Published rulebook")]
    ]
    assert chosen == [f"HQ-OPT-{number}" for number in (1, 3, 4, 5, 6, 8)]
