import pytest
import shapely

from tests.art import art_ids
from tests.warcry.position import BOW, BRIDGE, DOORWAY, JAMBS, PIT, fighter, position
from undercroft.core.screen.scene import Prop, Token
from undercroft.games.warcry.actions import Pull
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene import shapes
from undercroft.games.warcry.warband import looks, muster


def drawn(game, *draggable):
    found = shapes.board(game.state, draggable)
    assert len({shape.id for shape in found}) == len(found)
    return {shape.id: shape for shape in found}


def props(game, prefix):
    return [s for s in drawn(game).values() if isinstance(s, Prop) and s.art.startswith(prefix)]


def test_a_base_is_drawn_at_its_true_size_with_north_at_the_top():
    game = position(a=fighter((3, 4), base=50, damage=3), x=(9, 20), y=fighter(None))
    board = drawn(game, "a")
    assert (board["a"].centre, board["a"].health, board["a"].side) == ((3, 18), (7, 10), "red")
    assert board["a"].diameter == pytest.approx(50 / 25.4)
    assert (board["a"].draggable, board["x"].draggable, board["x"].side) == (True, False, "blue")
    assert "y" not in board


def test_no_base_is_drawn_over_the_wounds_of_the_fighter_north_of_it():
    game = position(a=(3, 5.3), b=(3, 2.7), x=(3, 4))
    assert [s.id for s in drawn(game).values() if isinstance(s, Token)] == ["b", "x", "a"]


def test_badges_tell_who_has_activated_waits_or_carries():
    game = position(
        a=fighter((3, 3), activated=True),
        b=fighter((6, 3), activated=True, waiting=True),
        c=fighter((9, 3), carrying=True),
    )
    assert [(s.badges, s.faded) for s in drawn(game).values() if isinstance(s, Token)] == [
        (("badge-activated",), True),
        (("badge-waiting",), False),
        (("badge-carrying",), False),
    ]


def test_an_objectives_ring_stops_at_a_wall():
    land = position(a=(3, 3), walls=[(11, 5, 12, 15)]).state.ground
    zone = shapes.zone(land, (10, 10))
    inside = [zone.contains(shapely.Point(x, 10)) for x in (6.9, 7.1, 10.9, 12.5)]
    assert inside == [False, True, True, False]


def test_a_door_lies_along_its_wall_and_opens_when_the_lever_is_pulled():
    lever = [("lever", (9.75, 4))]
    game = position(a=(8.5, 4), x=(25, 4), walls=JAMBS, sealed=[DOORWAY], features=lever)
    (door,) = props(game, "gate")
    assert (door.art, door.centre, door.size, door.degrees) == (
        "gate-sealed",
        (11, 18),
        (2, 0.5),
        90,
    )
    game.activate("a")
    game.do(next(action for action in game.actions() if isinstance(action, Pull)))
    assert [(each.id, each.art) for each in props(game, "gate")] == [(door.id, "gate-open")]


def test_a_bridge_is_seen_to_weaken_and_to_fall():
    game = position(a=(14, 10), b=(3, 3), x=(25, 4), pits=[PIT], bridges=[BRIDGE])
    assert [each.art for each in props(game, "bridge")] == ["bridge-metal"]
    game.move("a", (17, 10), "1")
    assert [each.art for each in props(game, "bridge")] == ["bridge-metal-weakened"]
    game.move("a", (18, 10), "1")
    assert not props(game, "bridge")


def test_a_region_keeps_its_holes_and_drops_what_has_no_area():
    frame = shapely.box(0, 0, 4, 4) - shapely.box(1, 1, 2, 2)
    mixed = shapely.GeometryCollection([frame, shapely.LineString([(8, 8), (9, 9)])])
    assert [sorted(ring) for ring in shapes.region("r", "reach", mixed).rings] == [
        [(0, 18), (0, 22), (4, 18), (4, 22)],
        [(1, 20), (1, 21), (2, 20), (2, 21)],
    ]
    assert shapes.region("r", "reach", shapely.Polygon()).rings == ()


def test_a_fighter_with_no_known_art_goes_by_runemarks_and_weapons():
    game = position(
        a=fighter((3, 3), "hero", art="swarm"),
        b=fighter((6, 3), "hero", "wraith", art="no such"),
        c=fighter((9, 3), weapons=(BOW,)),
    )
    arts = [each.profile.art for each in game.state.fighters]
    assert arts == ["red-swarm", "red-wraith-lord", "red-archer"]


def test_all_the_art_that_is_named_exists():
    features = [(kind, (3 + 4 * n, 19)) for n, kind in enumerate(RULESET.catalogue.features)]
    busy = fighter((3, 3), waiting=True, carrying=True)
    game = position(
        a=busy, x=fighter((6, 3), activated=True), features=features, edge="N", treasure=[(9, 9)],
        objectives=[(3, 9), (5, 9), (7, 9)],
    )  # fmt: skip
    game.state.objectives[0].holder, game.state.objectives[1].holder = "red", "blue"
    found = shapes.board(game.state)
    for scenario in RULESET.scenarios.built_in().values():
        game.state.terrain = scenario.terrain
        found += shapes.board(game.state)
    named = {art for s in found if isinstance(s, Token) for art in s.badges}
    named |= {s.art for s in found if isinstance(s, Prop)} | {c.art for c in RULESET.chairs}
    named |= {f"{side}-{portrait}" for side in ("red", "blue") for portrait in looks.PORTRAITS}
    named |= {f"badge-{number}" for number in range(1, muster.MOST + 1)}
    named |= {"bridge-wooden-weakened", "bridge-metal-weakened", "die-1", "die-wild"}
    assert named <= art_ids(RULESET.art)
