"""Terrain under either square of a large monster."""

import pytest

from tests.heroquest.floor.laying import HURTS, laid
from tests.heroquest.floor.test_bots import choice
from tests.heroquest.position import square
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.rules.floor import effects
from undercroft.games.heroquest.scene import floor_previews
from undercroft.games.heroquest.state import MASTER
from undercroft.games.heroquest.vocabulary.quest_map import Patch

pytestmark = pytest.mark.rule("HQ-X-18")

EEL = {"kind": "orc", "body": 5, "large": True, "facing": "west"}  # its tail is to the east


def burning(when):
    return {"affects": "monsters", "abilities": [HURTS | {"when": when}]}


@pytest.mark.parametrize("under", ["..~.", "...~", "..~~"])
def test_terrain_under_either_square_works_once_as_its_turn_starts(under):
    game = laid("B.X..#", under, burning("turn-start"), X=EEL).hurt("orc", 5).turn(MASTER)
    assert game["orc"].ends == (2, 3) and game["orc"].body == 4


def test_a_square_that_it_crosses_is_stepped_on_once():
    game = laid("B...X.#", "...~", burning("step"), X=EEL).turn(MASTER).move((1, 0), by="orc")
    assert game["orc"].body == 4


def test_a_walk_that_leaves_its_tail_in_harms_way_is_warned_of():
    game = laid("B...X.#", "...~", burning("turn-end"), X=EEL)
    assert floor_previews.of_walk(game.known, game["orc"], (3, 2)).warnings
    assert not floor_previews.of_walk(game.known, game["orc"], (3, 2, 1)).warnings


def test_the_dark_master_gets_its_tail_out_of_harms_way():
    idle = EEL | {"attack": 0, "traits": ["bound"]}
    game = laid("B.X.. ..... .....", "...~. .....", burning("turn-end"), X=idle).turn(MASTER)
    for _ in range(3):
        if isinstance(action := choice(game), do.Move):
            game.do(action)
    assert square((13, 7)) not in game["orc"].ends


def test_what_blocks_only_monsters_is_left_by_its_tail_too():
    game = laid("B.X..#", "....~", {"affects": "monsters", "blocks": True}, X=EEL)
    effects.FloorEffects(game.state, game.last, "").lay(Patch(kind="stuff", at=((3, 0),)), 0)
    assert 3 not in game.turn(MASTER)["orc"].ends


@pytest.mark.rule("HQ-X-19")
def test_what_hunts_goes_for_its_nearer_square():
    hunter = burning("step") | {"moves": 3, "course": "hunts"}
    game = laid("B.X..o#", "....~", hunter, X=EEL).turn(MASTER).end()
    assert [each.squares for each in game.known.patches] == [1 << 3]
