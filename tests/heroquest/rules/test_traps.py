"""Springing, jumping and disarming."""

import pytest

from tests.heroquest.position import position, square, squares
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import (
    Disarm,
    Move,
    RollMove,
    SearchTraps,
    SearchTreasure,
)
from undercroft.games.heroquest.state import Trap

rule = pytest.mark.rule
ROOM = SearchTreasure("K")
CHEST = (12, 7)


def fate(game, hero="barbarian"):
    """Where he is, his Body, and whether it is still his turn."""
    return game.where(hero), game[hero].body, not game.told(ev.TurnBegan)


def chest(drawing, found=False, **harm):
    trap = {"kind": "furniture", "at": CHEST, **harm}
    return position(drawing, found=found, traps=[trap], treasure=[{"area": CHEST, "gold": 70}])


@rule("HQ-TRAP-1")
def test_traps_lie_hidden_in_rooms_and_corridors():
    for game in (position("Bpb^"), chest("BpC b^.")):
        assert game.view("barbarian").known.traps == []
        assert game.view("barbarian").hidden is None
        assert len(game.do(SearchTraps()).known.traps) == len(game.quest.traps)
    for symbol, dice, answers in (("p", "", []), ("^", "K", []), ("b", "KWW", [(0, 0)])):
        assert position(f"B{symbol}").roll("11").move((1, 0), dice, answers)["barbarian"].body == 7


@rule("HQ-TRAP-2", "HQ-TRAP-3")
def test_a_pit_ends_the_turn_stays_open_and_is_fallen_into_again():
    game = position("Dp..").roll("33").move((3, 0))
    assert fate(game, "dwarf") == ((1, 0), 6, False)
    game.roll("11").move((2, 0))
    assert game.refusal(Disarm((1, 0))) == "HQ-TRAP-3"
    assert fate(game.move((1, 0)), "dwarf") == ((1, 0), 5, False)


@rule("HQ-TRAP-4", "HQ-EX-7")
def test_a_hero_in_a_pit_fights_with_a_die_fewer_but_never_none():
    game = position("DOo").roll("11").move((1, 0)).attack("dwarf", "KWW W", by="orc")
    assert game.end().attack("orc", "K WW").is_dead("orc")
    assert position("WOo").roll("11").move((1, 0)).end().attack("orc", "K WW").is_dead("orc")


@rule("HQ-TRAP-4")
def test_so_does_a_monster():
    game = position("BOo", turn="master").move((1, 0), by="orc").attack("barbarian", "WW", by="orc")
    assert game.attack("orc", "KKW B").is_dead("orc")


@rule("HQ-TRAP-4")
def test_a_pit_is_searched_as_a_room_of_its_own_and_left_at_no_cost():
    game = position("BO^ ...", treasure=[{"area": (10, 7), "gold": 70}]).roll("11").move((11, 7))
    (search,) = [each for each in game.actions() if isinstance(each, SearchTreasure)]
    game.do(search, "gold-15").end().do(SearchTraps())
    assert (game["barbarian"].gold, len(game.known.traps)) == (15, 1)
    assert game.end().roll("11").move((11, 9)).do(ROOM)["barbarian"].gold == 85


@rule("HQ-TRAP-5", "HQ-EX-14")
@pytest.mark.parametrize("side", [(4, 0), (6, 0)])
def test_a_falling_block_wounds_and_blocks_its_square_for_good(side):
    game = position("Bb", (4, 0)).equip("barbarian", "plate-mail").roll("6")
    game.move((8, 0), "KKW", [side])
    assert (game.offered(), game.last.questions[0][0]) == ({(4, 0), (6, 0)}, "barbarian")
    assert fate(game) == (side, 6, False)
    assert game.roll("6").refusal(Move((5, 0))) == "HQ-MAP-3"


@rule("HQ-TRAP-5")
@pytest.mark.parametrize(
    ("drawing", "at", "choices"),
    [
        ("... Bb. ...", (10, 7), {(10, 8), (12, 8)}),
        ("... Bbo ...", (10, 7), {(10, 8)}),
        ("bB", (0, 0), {(1, 0), (0, 1)}),
        ("... Bb# ...", (10, 7), {(10, 8), (11, 7), (11, 9)}),
        ("BbO", (0, 0), {(0, 0)}),
    ],
)
def test_he_dodges_to_an_empty_square_ahead_or_behind(drawing, at, choices):
    game = position(drawing, at).roll("11")
    (trap,) = game.hidden.traps
    game.move(trap.at, "WWW", [min(choices)] if len(choices) > 1 else [])
    assert (game.offered() if len(choices) > 1 else {game.where("barbarian")}) == choices
    assert game.told(ev.TurnBegan)  # though it did not hurt him


@rule("HQ-TRAP-5")
def test_with_no_square_beside_him_he_takes_the_nearest():
    game = position("#BEb.#", options=["free_passing"], blocks=[(4, 0)]).roll("11")
    assert game.move((3, 0), "WWW").where("barbarian") == (1, 0)


@rule("HQ-TRAP-2")
def test_a_dodge_springs_nothing():
    game = position("Bb^").roll("11").move((1, 0), "WWW", [(2, 0)])
    assert (game["barbarian"].body, len(game.hidden.traps)) == (8, 1)


@rule("HQ-TRAP-6")
@pytest.mark.parametrize(
    ("die", "body", "goes_on"), [("K", 7, False), ("W", 8, True), ("B", 8, True)]
)
def test_a_spear_hits_on_a_skull_and_is_gone(die, body, goes_on):
    game = position("B^..").roll("12").move((3, 0), die)
    assert fate(game) == ((1, 0), body, goes_on)
    assert (game.known.turn.points, game.known.traps, game.hidden.traps) == (2 * goes_on, [], [])


@rule("HQ-TRAP-7", "HQ-TRAP-8", "HQ-LOOT-5")
@pytest.mark.parametrize("found", [False, True])
def test_a_treasure_search_springs_a_furniture_trap_once_and_is_not_used_up(found):
    game = chest("B.C ...", found, damage=2).do(ROOM)
    assert (fate(game), game["barbarian"].gold) == (((10, 7), 6, False), 0)
    assert game.do(ROOM)["barbarian"].gold == 70


@rule("HQ-TRAP-7")
def test_it_springs_no_trap_in_the_floor_or_in_another_room():
    chests, traps = [{"kind": "chest", "at": (1, 1)}], [{"kind": "furniture", "at": (1, 1)}]
    game = position("Bp ..", pieces=chests, traps=traps).do(ROOM, "gold-15")
    assert (game["barbarian"].body, len(game.hidden.traps)) == (8, 2)


@rule("HQ-TRAP-8")
def test_the_quest_may_set_its_harm_in_dice():
    game = chest("B.C ...", dice=3, text="Gas!").do(ROOM, "KKW")
    assert (game["barbarian"].body, game.told(ev.Told)[0].text) == (6, "Gas!")


@rule("HQ-FAQ-10", "HQ-JUMP-3")
def test_a_trap_under_another_figure_does_not_spring():
    traps = [{"kind": "pit", "at": (1, 0)}]
    for found in (False, True):
        game = position("Wo.", traps=traps, found=found).cast("veil-of-mist", "wizard").roll("11")
        assert fate(game.move((2, 0)), "wizard") == ((2, 0), 4, True)
    stairs = [{"kind": "stairs", "at": (11, 7)}]
    game = position("BE ..", pieces=stairs, options=["share_stairs_pits"]).roll("11")
    game.hidden.traps.append(Trap("pit", game["elf"].at))
    assert fate(game.move((11, 7))) == ((11, 7), 8, True)


@rule("HQ-JUMP-2", "HQ-EX-13")
@pytest.mark.parametrize("pit", "pO")
@pytest.mark.parametrize(
    ("die", "outcome"),
    [("W", ((6, 0), 8, True)), ("B", ((6, 0), 8, True)), ("K", ((5, 0), 7, False))],
)
def test_only_a_skull_fails_a_jump(pit, die, outcome):
    game = position(f"B{pit}", (4, 0), found=True).roll("12").move((6, 0), die)
    assert fate(game) == outcome
    assert game.known.turn.points == (die != "K")
    assert [trap.sprung for trap in game.known.traps] == [pit == "O" or die == "K"]


@rule("HQ-JUMP-1", "HQ-EX-13")
def test_a_jump_needs_two_squares_of_movement_and_a_free_landing():
    game = position("B.p", (3, 0), found=True).roll("11").move((4, 0))
    assert game.refusal(Move((6, 0))) == "HQ-JUMP-1"
    game = position("BpE.", found=True).roll("33")
    assert game.refusal(Move((3, 0), path=((1, 0), (2, 0), (3, 0)))) == "HQ-JUMP-1"


@rule("HQ-JUMP-2")
def test_a_fallen_block_cannot_be_jumped():
    game = position("Bb.").roll("11").move((1, 0), "WWW", [(0, 0)]).roll("66")
    assert game.refusal(Move((2, 0), path=((1, 0), (2, 0)))) == "HQ-MAP-3"


@rule("HQ-JUMP-3")
def test_a_jump_may_turn_a_corner_and_is_no_action():
    game = position("B^ #.", found=True).roll("11").move((11, 8), "W")
    assert (fate(game), game.refusal(SearchTraps())) == (((11, 8), 8, True), None)


@rule("HQ-JUMP-3")
def test_a_trap_on_the_landing_springs():
    assert fate(position("BOp.").roll("33").move((3, 0), "W")) == ((2, 0), 7, False)
    game = position("BO^.", found=True).roll("33")
    assert game.refusal(Move((3, 0), path=((1, 0), (2, 0), (3, 0)))) == "HQ-JUMP-3"
    assert fate(game.move((2, 0), "W K")) == ((2, 0), 7, False)


@rule("HQ-DISARM-1", "HQ-DISARM-2", "HQ-ARM-12", "HQ-EX-15")
@pytest.mark.parametrize(
    ("symbol", "kit", "fails_on"),
    [("D", [], "B"), ("D", ["tool-kit"], "B"), ("W", ["tool-kit"], "K")],
)
@pytest.mark.parametrize("die", "KWB")
def test_disarming_removes_a_trap_or_springs_it(symbol, kit, fails_on, die):
    game = position(f"{symbol}p", found=True)
    hero = game.known.heroes[0]
    body, fails = hero.body, die == fails_on
    game.equip(hero.id, *kit).do(Disarm((1, 0)), die)
    assert fate(game, hero.id) == ((1, 0), body - fails, not fails)
    assert squares(game.known.trap_squares) == ({(1, 0)} if fails else set())


@rule("HQ-DISARM-1", "HQ-DISARM-2", "HQ-ARM-12")
def test_it_needs_a_found_trap_and_the_dwarf_or_a_tool_kit():
    assert position("Dp").refusal(Disarm((1, 0))) == "HQ-DISARM-1"
    for hero in "BEW":
        assert position(f"{hero}p", found=True).refusal(Disarm((1, 0))) == "HQ-DISARM-2"


@rule("HQ-DISARM-3", "HQ-MOVE-3")
def test_the_step_onto_the_trap_costs_a_square_and_ends_movement():
    game = position("D..p", found=True).roll("11")
    assert game.refusal(Disarm((3, 0))) == "HQ-DISARM-3"
    assert game.move((2, 0)).refusal(Disarm((3, 0))) == "HQ-DISARM-3"
    assert game.end().roll("22").do(Disarm((3, 0)), "K").refusal(Move((4, 0))) == "HQ-TURN-4"
    game = position("Dp", found=True).do(Disarm((1, 0)), "K")
    assert game.refusal(RollMove()) is not None
    game = position("DpE", found=True)
    game["elf"].at = square((1, 0))
    assert game.refusal(Disarm((1, 0))) == "HQ-MOVE-3"


@rule("HQ-DISARM-3")
def test_a_chest_is_disarmed_from_its_front():
    game = chest("..C ..D", found=True)
    assert game.refusal(Disarm(CHEST)) == "HQ-DISARM-3"
    game.roll("11").move((11, 7)).do(Disarm(CHEST), "K")
    assert game["dwarf"].at == square((11, 7))
    assert (game.end().do(ROOM)["dwarf"].gold, game["dwarf"].body) == (70, 7)
    assert chest(".DC ...", found=True, damage=3).do(Disarm(CHEST), "B")["dwarf"].body == 4


@rule("HQ-DISARM-3", "HQ-JUMP-2")
def test_after_a_fumble_a_spear_hits_with_no_roll():
    game = position("D^.", found=True).do(Disarm((1, 0)), "B")
    assert fate(game, "dwarf") == ((1, 0), 6, False)
    assert fate(position("B^.", found=True).roll("11").move((2, 0), "K")) == ((1, 0), 7, False)
