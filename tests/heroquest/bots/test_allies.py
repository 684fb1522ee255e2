"""An ally keeps out of the heroes' way."""

from tests.heroquest.bots.hero_turn import turn
from tests.heroquest.position import position, square
from undercroft.games.heroquest.state import Pile

FAR = [{"kind": "reach", "at": (1, 1)}]
ALLY = {"when": "start", "then": [{"ally": {"name": "Brand", "attack": 3, "at": (11, 7)}}]}


def test_an_ally_steps_off_the_square_from_which_treasure_is_taken():
    game = position("B..\n...", triggers=[ALLY], goals=FAR).end()
    game.known.piles.append(Pile(id=9, at=square((12, 7)), gold=5))
    assert game.known.hero_playing is game["Brand"] and game.where("Brand") == (11, 7)
    turn(game)
    assert game.where("Brand") not in {(11, 7), (12, 7), (13, 7), (12, 8)}
