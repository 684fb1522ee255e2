"""The three searches, and treasure."""

import pytest

from tests.heroquest.position import door, position, square
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import (
    Move,
    PickUp,
    SearchDoors,
    SearchTraps,
    SearchTreasure,
)

rule = pytest.mark.rule
ROOM, RIM = SearchTreasure("K"), SearchTreasure("north rim")


def hoard(at, **more):
    return {"treasure": [{"at": at, "gold": 70}], **more}


def pick_up(game):
    return PickUp(game.known.piles[0].id)


def found(game):
    return sorted(trap.at for trap in game.known.traps)


@rule("HQ-LOOT-1")
def test_a_corridor_with_no_monster_may_be_searched():
    assert position("B").do(RIM, "gold-25")["barbarian"].gold == 25
    assert position("BE.o").refusal(RIM) == "HQ-LOOT-2"


@rule("HQ-OPT-5")
def test_by_option_only_rooms_are():
    assert position("B", options=["rooms_only"]).refusal(RIM) == "HQ-OPT-5"
    assert position("B .", options=["rooms_only"]).refusal(ROOM) is None


@rule("HQ-LOOT-1", "HQ-LOOT-8")
def test_a_monster_s_loot_lies_on_its_square_until_the_room_is_clear():
    game = position("XBg ...", X={"kind": "orc", "gold": 40, "items": ["helmet"]})
    game.attack("orc", "KKK WW")
    assert (game.known.piles[0].at, game["barbarian"].gold) == (square((10, 7)), 0)
    assert game.refusal(pick_up(game)) == "HQ-LOOT-1"
    game.turn("barbarian").attack("goblin", "KKK W").do(pick_up(game))
    assert (game["barbarian"].gold, game.items("barbarian")) == (40, ["broadsword", "helmet"])


@rule("HQ-LOOT-2")
def test_a_monster_bars_the_search_of_its_own_room_seen_or_not():
    assert position("B#o ...").refusal(ROOM) == "HQ-LOOT-2"
    game = position("oB", (9, 7), doors=[door((9, 7), (10, 7), open=True)])
    assert (game.where("orc"), game.refusal(ROOM)) == ((9, 7), None)


@rule("HQ-LOOT-2", "HQ-LOOT-3")
def test_each_hero_searches_a_room_once():
    game = position("BE ..").do(ROOM, "gold-15").end().do(ROOM, "gold-25").end()
    assert game.refusal(ROOM) == game.refusal(SearchTreasure("A")) == "HQ-LOOT-3"


@rule("HQ-OPT-10")
def test_by_option_the_party_searches_it_once():
    game = position("BE ..", options=["one_search"]).do(ROOM, "gold-15").end()
    assert game.refusal(ROOM) == "HQ-OPT-10"


@rule("HQ-LOOT-3")
def test_at_a_junction_he_names_one_corridor():
    game = position("B", treasure=[{"area": (0, 5), "gold": 70}]).do(RIM, "gold-15").end()
    assert game.refusal(RIM) == "HQ-LOOT-3"
    assert game.do(SearchTreasure("west rim"))["barbarian"].gold == 85


@rule("HQ-LOOT-3")
def test_a_corridor_is_searched_only_as_far_as_a_block():
    game = position("B#.oE", treasure=[{"area": (2, 0), "gold": 70}])
    assert game.do(RIM, "gold-15")["barbarian"].gold == 15


@rule("HQ-LOOT-4", "HQ-LOOT-5", "HQ-LOOT-8")
def test_special_treasure_is_found_once_and_instead_of_a_card():
    special = {"area": (15, 11), "gold": 70, "items": ["helmet"], "text": "Under a flag."}
    game = position("BE ..", treasure=[special]).do(ROOM)
    assert [event.text for event in game.told(ev.Told)] == ["Under a flag."]
    assert (game["barbarian"].gold, game.items("barbarian")) == (70, ["broadsword", "helmet"])
    assert game.where("barbarian") == (10, 7)
    assert game.end().do(ROOM, "gold-15")["elf"].gold == 15


@rule("HQ-LOOT-6", "HQ-LOOT-8")
def test_any_hero_opens_a_found_chest_from_its_front():
    game = position("B.C ..E", **hoard((12, 7))).do(ROOM)
    assert game.refusal(pick_up(game)) == game.end().refusal(pick_up(game)) == "HQ-LOOT-6"
    game.roll("11").move((11, 7)).do(pick_up(game))
    assert (game["barbarian"].gold, game["elf"].gold, game.known.piles) == (0, 70, [])


@rule("HQ-LOOT-7")
@pytest.mark.parametrize("place", ".T")
def test_other_treasure_is_claimed_from_an_adjacent_square(place):
    game = position(f"B. .{place}", **hoard((11, 8))).do(ROOM)
    assert game.refusal(pick_up(game)) == "HQ-LOOT-7"
    assert game.roll("11").move((10, 8)).do(pick_up(game))["barbarian"].gold == 70


@rule("HQ-LOOT-8")
def test_a_searcher_who_stands_at_it_takes_it_and_a_chest_with_no_facing_has_four_fronts():
    game = position("B .", **hoard((10, 8), pieces=[{"kind": "chest", "at": (10, 8)}]))
    assert game.do(ROOM)["barbarian"].gold == 70


@rule("HQ-OPT-6")
def test_by_option_the_searcher_gets_it_from_anywhere():
    game = position("B..C ....", **hoard((13, 7), options=["remote_treasure"])).do(ROOM)
    assert (game["barbarian"].gold, game.known.piles) == (70, [])


@rule("HQ-FIND-1", "HQ-FIND-2")
def test_each_search_shows_all_of_its_own_kind_in_the_area():
    doors = [
        door((4, 1), (5, 1), open=True),
        door((1, 0), (1, 1), secret=True),
        door((1, 3), (1, 4), secret=True),
        door((5, 3), (5, 4), secret=True),
    ]
    chest = {"kind": "furniture", "at": (4, 2)}
    game = position("Bp..^ b.^C.", (1, 1), doors=doors, traps=[chest]).do(SearchTraps())
    assert found(game) == [square(xy) for xy in ((2, 1), (1, 2), (3, 2), (4, 2))]
    assert not any(trap.sprung for trap in game.known.traps)
    assert len(game.known.doors) == 1
    game = position("Bp", (1, 1), doors=doors).do(SearchDoors())
    assert [(each.a, each.is_open) for each in game.known.doors if each.secret] == [
        (square((1, 0)), False),
        (square((1, 3)), False),
    ]
    assert found(game) == []


@rule("HQ-FIND-2")
@pytest.mark.parametrize("search", [SearchTraps(), SearchDoors()])
def test_neither_is_made_with_a_monster_in_sight(search):
    assert position("B....o").refusal(search) == "HQ-FIND-2"
    assert position("BE...o").refusal(search) is None


@rule("HQ-FIND-3")
def test_a_search_covers_each_corridor_up_to_a_block_and_all_learn_of_it():
    traps = [{"kind": "pit", "at": (0, 17)}, {"kind": "pit", "at": (3, 9)}]
    game = position("B^#^E", traps=traps).do(SearchTraps())
    assert found(game) == [square((1, 0)), square((0, 17))]
    assert game.view("elf").known.traps == game.known.traps
    assert game.turn("barbarian").refusal(SearchTraps()) is None


@rule("HQ-FIND-3")
@pytest.mark.parametrize("at", [(5, 0), (4, 3)])
def test_a_secret_door_is_found_from_either_side(at):
    game = position("B", at, doors=[door((1, 0), (1, 1), secret=True)]).do(SearchDoors())
    assert len(game.known.doors) == 1


@rule("HQ-FIND-2", "HQ-TRAP-2")
def test_of_two_found_traps_the_one_stepped_on_springs_and_the_other_stays_armed():
    game = position("B^ ^.").do(SearchTraps()).roll("11").move((11, 7), "K")
    assert (game["barbarian"].body, found(game)) == (7, [square((10, 8))])
    assert game.roll("11").do(Move((10, 8)), "K")["barbarian"].body == 6


@rule("HQ-LOOT-3", "HQ-MAP-5", "HQ-OPT-10")
@pytest.mark.parametrize("options", [[], ["one_search"]])
def test_each_stretch_of_a_blocked_corridor_is_searched_on_its_own(options):
    game = position(".B.#E.", options=options).do(RIM, "gold-15").turn("barbarian")
    game["barbarian"].at = square((2, 0))
    assert game.refusal(RIM) == "HQ-LOOT-3"
    game["barbarian"].at = square((5, 0))
    assert game.do(RIM, "gold-35")["barbarian"].gold == 50
    assert game.turn("barbarian").refusal(RIM) == "HQ-LOOT-3"


@rule("HQ-LOOT-3")
def test_a_fallen_block_makes_no_new_place_to_search():
    game = position(".Bb.").do(RIM, "gold-15").roll("11").move((2, 0), "WWW", [(3, 0)])
    assert (game.where("barbarian"), game.refusal(RIM)) == ((3, 0), "HQ-LOOT-3")
