from tests.heroquest.position import door, position
from tests.heroquest.scene.pointing import chore
from undercroft.games.heroquest import actions as do


def struck(drawing="B.o", equip=(), **fields):
    """The Barbarian has walked a square and missed."""
    game = position(drawing, **fields).equip("barbarian", *equip)
    return game.roll("11").move((game.where("barbarian")[0] + 1, 0)).attack("orc", "WWW")


def test_a_turn_with_nothing_left_in_it_ends():
    assert chore(struck()) == do.EndTurn()
    assert chore(struck(equip=["potion-of-strength"])) == do.EndTurn()


def test_a_turn_with_a_real_choice_left_does_not():
    assert not chore(struck(doors=[door((1, 0), (1, 1))]))
    assert not chore(struck(equip=["heroic-brew"]))
    assert not chore(struck(exit=[(1, 0)]))
    assert not chore(position("Bo").attack("orc", "WWW"))  # he may still move


def test_a_search_holds_the_turn_only_while_it_could_find_something():
    game = position("B.. ...")
    for search, dice in ((do.SearchTraps(), ""), (do.SearchTreasure("K"), "gold-15")):
        game.do(search, dice).end()
    assert not chore(game.roll("11").move((12, 7)))
    game.do(do.SearchDoors()).end()
    assert chore(game.roll("11").move((11, 8))) == do.EndTurn()


def test_a_turn_that_has_not_begun_is_always_offered():
    game = position(".#B#", options=["rooms_only"], exit=[(0, 0)])
    assert chore(game.do(do.SearchTraps())) == do.EndTurn()
    assert not chore(game.end().do(do.SearchDoors()).end())


def test_treasure_is_picked_up_by_whoever_stands_at_it():
    game = position("B.C ...", treasure=[{"at": (12, 7), "gold": 70}]).do(do.SearchTreasure("K"))
    assert not chore(game)
    assert chore(game.roll("11").move((11, 7))) == do.PickUp(game.known.piles[0].id)
