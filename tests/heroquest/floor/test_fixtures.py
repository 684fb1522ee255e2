"""Traps of a pack's own, stiff doors, and furniture that is used, searched or broken."""

import pytest

from tests.heroquest.floor.laying import HURTS, behind_a_door, covered, furnished, trapped
from tests.heroquest.position import squares
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev

SNARE = {"abilities": [HURTS]}
HIGH = [{"roll": 6, "above": 4}]
OPEN, IDOL = do.Open((3, 8), (3, 9)), (11, 7)
PAYS = {"effects": [{"do": "gold", "amount": 10}]}


def known_traps(game):
    return squares(game.known.trap_squares)


@pytest.mark.rule("HQ-X-21")
def test_a_trap_does_what_its_abilities_say_ends_the_turn_and_is_gone():
    game = trapped("B...D", SNARE).roll("11").move((2, 0))
    assert (game["barbarian"].body, game.known.playing) == (7, "dwarf")
    assert not game.known.traps and not game.hidden.traps


@pytest.mark.rule("HQ-X-21")
def test_its_attack_is_defended_and_it_may_stay_and_let_the_turn_go_on():
    kind = {"abilities": [{"effects": [{"do": "attack", "dice": 3}]}]}
    game = trapped("B", kind | {"stays": True, "ends_turn": False}).roll("22")
    game.move((2, 0), "KKK WB")
    assert (game["barbarian"].body, game.known.turn.points, known_traps(game)) == (6, 3, {(1, 0)})


@pytest.mark.rule("HQ-X-21")
@pytest.mark.parametrize(("hits_all", "left"), [(True, 6), (False, 7)])
def test_one_on_several_squares_springs_as_one(hits_all, left):
    lays = {"effects": [{"do": "lay", "kind": "rubble"}]}
    kind, more = {"hits_all": hits_all, "abilities": [HURTS, lays]}, [{"id": "rubble", "cost": 2}]
    game = trapped("B...D", kind, also=[(2, 0)], terrain_kinds=more)
    game["dwarf"].at = 2
    game.roll("11").move((1, 0))
    assert (game["dwarf"].body, game.hidden.traps) == (left, [])
    assert covered(game, "rubble") == [(1, 0), (2, 0)]


@pytest.mark.rule("HQ-X-21")
def test_one_on_several_squares_is_found_and_disarmed_as_one():
    game = trapped("D", SNARE, also=[(2, 0)]).do(do.SearchTraps())
    assert game.told(ev.Searched)[0].traps == ("snare",) and known_traps(game) == {(1, 0), (2, 0)}
    assert not game.end().do(do.Disarm((1, 0)), "W").known.traps


@pytest.mark.rule("HQ-X-21")
def test_a_long_pit_is_like_the_printed_one_and_more():
    game = trapped("B", SNARE | {"like": "pit"}, also=[(2, 0)]).roll("11").move((1, 0))
    assert (game["barbarian"].body, squares(game.known.pits)) == (6, {(1, 0), (2, 0)})


@pytest.mark.rule("HQ-X-21")
def test_it_has_its_own_way_to_be_found():
    assert known_traps(trapped("B", SNARE | {"find": "sight"})) == {(1, 0)}
    assert not trapped("B", SNARE | {"find": "never"}).do(do.SearchTraps()).known.traps
    game = trapped("B", SNARE | {"find_if": HIGH}).do(do.SearchTraps(), "4")
    assert not game.known.traps and game.last.rolls == [("master", "secret")]
    assert not game.told(ev.ChanceRolled)
    assert game.end().do(do.SearchTraps(), "5").known.traps


@pytest.mark.rule("HQ-X-21")
@pytest.mark.parametrize(
    ("kind", "dice", "ends"),
    [
        ({"jump_if": HIGH}, "5", (2, 0)),
        ({"jump_if": HIGH}, "4", (1, 0)),
        ({"jump": False}, "", (1, 0)),
    ],
)
def test_it_has_its_own_way_to_be_jumped(kind, dice, ends):
    game = trapped("B", SNARE | kind, found=True).roll("11").move((2, 0), dice)
    assert game.where("barbarian") == ends


@pytest.mark.rule("HQ-X-21")
def test_it_has_its_own_way_to_be_disarmed():
    disarm = do.Disarm((1, 0))
    assert trapped("B", SNARE, found=True).refusal(disarm) == "HQ-DISARM-2"
    assert trapped("D", SNARE | {"disarm": "nobody"}, found=True).refusal(disarm) == "HQ-X-21"
    abilities = [HURTS, PAYS | {"when": "disarmed"}]
    kind = {"disarm": "anyone", "disarm_if": [{"test": "mind"}], "abilities": abilities}
    hero = trapped("B", kind, found=True).do(disarm, "2")["barbarian"]
    assert (hero.body, hero.gold) == (8, 10)
    hero = trapped("B", kind, found=True).do(disarm, "3")["barbarian"]
    assert (hero.body, hero.gold) == (7, 0)


@pytest.mark.rule("HQ-X-22")
def test_a_door_needs_so_many_skulls_and_is_tried_once_a_turn():
    abilities = [HURTS | {"when": "resists"}, PAYS]
    game = behind_a_door("B", {"strength": 2, "abilities": abilities}).do(OPEN, "KWB")
    assert (game.known.doors[0].is_open, game["barbarian"].body) == (False, 7)
    assert game.refusal(OPEN) == "HQ-X-22" and not game.known.turn.acted
    assert game.end().do(OPEN, "KKW").known.doors[0].is_open and game["barbarian"].gold == 10


@pytest.mark.rule("HQ-X-22")
def test_a_door_needs_a_roll_and_costs_the_action():
    game = behind_a_door("B", {"opens_if": HIGH, "cost": "action"}).do(OPEN, "4")
    assert game.refusal(OPEN) == "HQ-TURN-6" and not game.known.doors[0].stuck
    assert game.end().do(OPEN, "5").known.doors[0].is_open


@pytest.mark.rule("HQ-X-22")
def test_a_lock_comes_first_a_spell_needs_no_strength_and_the_weak_give_up():
    game = behind_a_door("B", {"strength": 1}, {"locked": True}).do(OPEN)
    assert game.known.doors[0].stuck == "locked"
    game = behind_a_door("W", {"strength": 2}).do(OPEN, "K")
    assert game.known.doors[0].stuck == "shut"
    assert game.cast("genie", door=((3, 8), (3, 9))).known.doors[0].is_open


@pytest.mark.rule("HQ-X-22")
def test_furniture_is_used_from_beside_it_so_many_times_by_anyone():
    game = furnished("B..D ....", {"width": 2, "abilities": [PAYS | {"uses": 2, "cost": "free"}]})
    use = do.UsePiece(IDOL)
    assert game.do(use).refusal(use) == "HQ-X-22" and not game.known.turn.acted
    assert game.end().do(use)["dwarf"].gold == 10
    assert game.end().refusal(use) == "HQ-X-22"
    assert furnished(".... B...", {"abilities": [PAYS]}).refusal(use) == "HQ-X-22"
    assert furnished("B. ..", {"abilities": [PAYS]}).do(use).known.turn.acted


@pytest.mark.rule("HQ-X-22")
def test_a_piece_that_is_searched_takes_the_place_of_the_card_while_it_lasts():
    game = furnished("B..D ....", {"abilities": [PAYS | {"when": "search", "uses": 1}]})
    assert game.do(do.SearchTreasure("K"))["barbarian"].gold == 10
    card = game.known.catalogue.deck[0].id
    assert game.end().do(do.SearchTreasure("K"), card).told(ev.CardDrawn)


@pytest.mark.rule("HQ-X-22")
def test_furniture_is_broken_by_blows_and_then_blocks_no_more():
    kind = {"depth": 5, "body": 3, "defend": 2, "abilities": [PAYS | {"when": "broken"}]}
    game, smash = furnished("B. ..", kind), do.Smash(IDOL)
    assert game.do(smash, "KKK BW").known.pieces[0].lost == 2
    assert game.refusal(smash) == "HQ-TURN-6"
    assert not game.end().do(smash, "KWW WW").known.pieces and game["barbarian"].gold == 10
    assert game.roll("11").move((12, 7)).where("barbarian") == (12, 7)
    assert furnished("B. ..", {}).refusal(smash) == "HQ-X-22"


@pytest.mark.rule("HQ-X-22")
@pytest.mark.parametrize("action", [do.Smash(IDOL), do.UsePiece(IDOL)])
def test_a_trap_in_the_piece_springs_instead(action):
    traps = [{"kind": "furniture", "at": IDOL}]
    game = furnished("B. ..", {"body": 1, "abilities": [PAYS]}, traps=traps).do(action)
    assert (game["barbarian"].body, game["barbarian"].gold, len(game.known.pieces)) == (7, 0, 1)
