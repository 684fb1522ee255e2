"""Walks and marching orders over terrain: the way that they take, and the risk that they name."""

import pytest

from tests.heroquest.floor.laying import HURTS, laid
from tests.heroquest.position import quest
from tests.heroquest.scene.pointing import labels, point, route
from tests.heroquest.scene.wanderer import Wanderer
from undercroft.games.heroquest import events as ev

HARMS = {"abilities": [HURTS]}


def test_a_walk_keeps_off_harm_and_offers_the_short_way():
    seen = point(laid("B.. ... ...", ".~. .~. ...", HARMS).roll("66"), 12, 7)
    assert (11, 7) not in route(seen) and not seen.warnings
    assert "Cut through, and save 4 squares" in labels(seen)


def test_a_walk_with_no_other_way_names_the_risk():
    (warning,) = point(laid("B", ".~~", HARMS).roll("33"), 3, 0).warnings
    assert warning.startswith("Steps on the stuff 2 times.") and "loses 1 Body" in warning
    game = laid("B......", ".......~", HARMS | {"moves": 2}, {"facing": "west"}).roll("33")
    assert point(game, 3, 0).warnings == ("The stuff may come there next round.",)
    assert not point(game, 2, 0).warnings


def test_a_square_beyond_a_slide_is_walked_towards():
    seen = point(laid("B", ".~~", {"slides": True}).roll("33"), 5, 0)
    assert (seen.title, route(seen)) == ("Move towards it", [(1, 0)])
    assert seen.warnings == ("Slides on 2 squares.",)


@pytest.mark.parametrize("seed", range(3))
def test_a_party_marches_through_mud_and_down_a_slide(seed):
    terrain = [
        {"kind": "ebb:mud", "at": [(3, 0), (3, 1)]},
        {"kind": "ebb:gully", "at": [(x, y) for x in (5, 6) for y in (0, 1)], "facing": "east"},
    ]
    start = {"starts": [{"squares": [(0, 0), (0, 1), (1, 0), (1, 1)]}], "exit": [(13, 0)]}
    shore = quest(
        version=2, packs=["ebb"], plan=f"{'A' * 14}\n{'A' * 14}", terrain=terrain, **start
    )
    seats = dict.fromkeys(("barbarian", "dwarf", "elf", "wizard"), "person")
    player = Wanderer(shore, seed, seats)
    player.press("Move the party here", (11, 0))
    told = [each.event for each in player.match.log()]
    assert any(isinstance(each, ev.Slid) for each in told)
    assert all(hero.at % 14 > 8 for hero in player.view.known.party)
