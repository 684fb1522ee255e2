from itertools import product
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.advanced.base import (
    CATALOGUE,
    FOLLOWERS,
    HAZARDS,
    ITEMS,
    MONSTERS,
    RACES,
    READY_PARTY,
    SPELLS,
    STATUSES,
    TRAPS,
)
from tests.art import art_ids
from tests.english import english
from undercroft.core.screen.scene import Prop, Token
from undercroft.games.advanced.catalogue import BASE_PACK
from undercroft.games.advanced.dice import COUNTERS
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind, Level
from undercroft.games.advanced.portraits import PORTRAITS
from undercroft.games.advanced.rules.models import from_profile
from undercroft.games.advanced.scene import names, shapes
from undercroft.games.advanced.state import Band, Known, Lasting, View
from undercroft.space.window import Box

ART = art_ids(BASE_PACK / "art.svg")


def at(x, y, level=0):
    return shapes.square_at((x, y), level)


@pytest.fixture
def known():
    """A room from (-2, -2) to (2, 2), with a door to the east and an opening to the south."""
    known = Known(content=CATALOGUE.key, name="", prize="the crown", depth=2, party=[], leader="")
    dungeon, box = known.dungeon, Box.spanning(at(-2, -2), at(2, 2))
    dungeon.levels.append(Level(1, box))
    room = dungeon.add_tile("room", box, "south", "normal")
    dungeon.add_exit(room, at(2, 0), "east", is_door=True)
    dungeon.add_exit(room, at(1, 2), "south")
    return known


def drawn(known):
    found = english(shapes.board(View(known), 0))
    assert len({shape.id for shape in found}) == len(found)
    return {shape.id: shape for shape in found}


def test_everything_has_its_art():
    needed = {
        *PORTRAITS,
        *map("-".join, product(READY_PARTY, RACES, ("warrior", "wizard"))),
        *map(names.item_art, ITEMS.values()),
        *(
            each.art
            for kind in (TRAPS, SPELLS, STATUSES, MONSTERS, FOLLOWERS)
            for each in kind.values()
        ),
        *(f"counter-{counter}" for counter in COUNTERS),
    }
    assert needed - ART == set()


@pytest.mark.parametrize("level", [0, 3])
def test_a_point_leads_back_to_its_square_and_never_to_another_level(level):
    assert shapes.centre(at(-7.2, -0.1, level)) == (-7.5, -0.5)
    assert shapes.level_of(at(9999, -9999, level)) == level


def test_walls_run_clockwise_and_break_at_exits_which_lead_into_fog(known):
    board = drawn(known)
    assert board["walls:0"].segments == (
        ((-2, -2), (3, -2)),
        ((3, -2), (3, 0)),
        ((3, 1), (3, 3)),
        ((3, 3), (2, 3)),
        ((0, 3), (-2, 3)),
        ((-2, 3), (-2, -2)),
    )
    assert (board["door:1"].centre, board["door:1"].title) == ((3, 0.5), "Door, shut, unexplored")
    assert (board["fog:1"].cells, board["fog:2"].cells) == (((3, 0),), ((1, 3), (0, 3)))


@pytest.mark.parametrize("spent", [False, True])
def test_every_feature_is_drawn_and_named(known, spent):
    for kind in get_args(FeatureKind):
        trap = "gas" if kind in ("trap", "chest") else ""
        row = (at(0, 0), at(1, 0))
        feature = Feature(kind=kind, at=row[0], squares=row, trap=trap, spent=spent, raised=spent)
        feature.entry = next((each.id for each in HAZARDS.values() if each.works == kind), "")
        known.dungeon.add(feature)
        props = [s for s in drawn(known).values() if isinstance(s, Prop) and "feature" in s.id]
        assert props[0].title, kind
        assert {prop.art for prop in props} <= ART, kind
        known.dungeon.remove(feature)


def test_a_portcullis_lies_along_its_line_or_across_its_doorway(known):
    line, door = (at(0, 0), at(1, 1)), (at(2, 0), at(3, 0))
    known.dungeon.add(Feature(kind="portcullis", at=line[0], squares=line))
    known.dungeon.add(Feature(kind="portcullis", at=door[0], squares=door, sides=(door,)))
    gates = [(s.centre, s.degrees) for s in drawn(known).values() if s.id.startswith("feature")]
    assert gates == [((0.5, 0.5), 45), ((1.5, 1.5), 45), ((3, 0.5), 90)]


def test_monsters_are_drawn_on_their_own_level_and_those_left_behind_are_faded(known):
    own = replace(MONSTERS["warrior"], id="my-own", art="")
    known = replace(known, content=CATALOGUE.with_own({"monsters": {"my-own": own}}).key)
    near, waiting, below = (
        from_profile(known, kind, "master") for kind in (MONSTERS["warrior"], own, own)
    )
    near.at, near.lastings = at(0, 0), [Lasting(status="choking")]
    waiting.met_at, below.met_at = at(1, 0), at(2, 0, level=1)
    known.monsters, known.lairs = [near], [Band(monsters=[waiting, below])]
    tokens = [s for s in drawn(known).values() if isinstance(s, Token)]
    assert [(t.id, t.art, t.badges, t.faded) for t in tokens] == [
        ("warrior-1", "warrior", ("badge-choking",), False),
        ("my-own-2", "monster", (), True),
    ]
