"""What the screen makes of a gesture, in positions whose answers are known."""

from math import dist

import pytest
import shapely

from tests.english import InEnglish
from tests.warcry.position import (
    BASE,
    BOW,
    BRIDGE,
    DOORWAY,
    JAMBS,
    PIT,
    SWORD,
    WALL,
    fighter,
    position,
)
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Question
from undercroft.core.screen.scene import Gesture, Region, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import questions
from undercroft.games.warcry.orders import Steps
from undercroft.games.warcry.scene import aims
from undercroft.games.warcry.scene.screen import WarcryScreen
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.games.warcry.state import RED, Task

SCREEN, CHOSEN, FAR = InEnglish(WarcryScreen(BASE)), Viewer(RED, (RED,), "a"), (28, 20)


def look(game, at, via=(), tool="", origin=None, viewer=CHOSEN):
    gesture = Gesture(to_screen(at), tuple(map(to_screen, via)), tool, origin and to_screen(origin))
    return SCREEN.preview(game.state, viewer, gesture)


def steps(seen, reading=0):
    """After the activation."""
    first, *rest = seen.buttons[reading].command.order.actions
    assert first == do.Activate("a")
    return rest


def lit(game, at):
    regions = [s for s in SCREEN.scene(game.state, CHOSEN).shapes if isinstance(s, Region)]
    return [
        each.kind
        for each in regions
        if each.id.startswith("reach")
        and sum(shapely.contains_xy(shapely.Polygon(r), *to_screen(at)) for r in each.rings) % 2
    ]


def test_choosing_a_fighter_spends_nothing():
    game = position(a=(3, 3), b=(6, 3), x=FAR)
    assert SCREEN.scene(game.state, CHOSEN).prompt.title == "A has 2 actions left"
    (other,) = look(game, (6, 3)).buttons
    assert (other.page, other.command) == ("b", None)
    assert not game.state.activation and not game["a"].activated


def test_a_drag_activates_the_fighter_that_is_dragged():
    game = position(a=(3, 3), b=(6, 3), x=FAR)
    order = look(game, (6, 6), origin=(6, 3)).buttons[0].command.order
    assert order == Steps("b", (do.Activate("b"), do.Move((6, 6))))


def test_safe_ground_is_lit_apart_from_a_jump_and_a_second_move():
    game = position(a=(15, 6), x=FAR, pits=[PIT])
    spots = [(12, 6), (17, 6), (19.7, 6), (8, 6), (3, 6)]
    assert [lit(game, at) for at in spots] == [["reach"], [], ["danger"], ["maybe"], []]


def test_a_way_round_a_wall_takes_two_moves():
    seen = look(position(a=(9, 5), x=FAR, walls=[WALL]), (12, 9.5))
    assert (seen.title, seen.odds) == ("Move twice", '6.2" of 10"')
    assert steps(seen)[1].to == pytest.approx((12, 9.5))


def test_a_move_snaps_to_base_contact_and_off_a_wall():
    game = position(a=(7, 3), x=(7, 7), walls=[WALL])
    assert dist(steps(look(game, (7, 5.6)))[0].to, (7, 7)) == pytest.approx(1.26, abs=0.01)
    assert steps(look(game, (9.8, 3)))[0].to == pytest.approx((9.37, 3), abs=0.02)


def test_waypoints_are_kept_and_treasure_is_taken_in_passing():
    game = position(a=fighter((3, 3), move=8), x=FAR, treasure=[(5, 6)])
    seen = look(game, (7, 3), via=[(5, 4.5)])
    assert steps(seen) == [do.Move((7, 3), ((5, 4.5),), take=1)]
    assert steps(seen, 1) == [do.Move((7, 3), ((5, 4.5),))]


@pytest.mark.parametrize(
    ("start", "to", "warning"),
    [
        ((15, 6), (19.9, 6), "A jump: 50%"),
        ((13, 6), (15.2, 6), "At the edge: 17%"),
        ((14, 10), (17.5, 10), "A weak bridge: 17%"),
        ((5, 12), (5, 14), "Cursed caskets: 17%"),
        ((9, 4), (13, 4), "A trapped door: 17%"),
    ],
)
def test_a_peril_is_given_with_its_odds(start, to, warning):
    land = {"pits": [PIT], "weak": [BRIDGE], "walls": JAMBS, "doors": [DOORWAY]}
    game = position(a=start, x=FAR, features=[("caskets", (5, 16))], twist="trapped-doors", **land)
    assert look(game, to).warnings[0].startswith(warning)


def test_only_ending_in_a_pit_asks_first():
    game = position(a=(14, 6), x=FAR, pits=[PIT])
    assert [bool(look(game, (x, 6)).buttons[0].confirm) for x in (15, 16.3, 17.5)] == [0, 0, 1]


def test_an_enemy_is_approached_and_attacked():
    game = position(a=(3, 3), x=fighter((8, 3), wounds=6), dice="2 2 2")
    seen = look(game, (8, 3))
    assert seen.odds == "7% take-down"  # 16 in 216, by WC-EX-12
    assert [type(each) for each in steps(seen)] == [do.Move, do.Attack]
    assert steps(seen, 1)[1] == do.Use("onslaught", 2)


def test_rush_is_offered_where_it_saves_an_action():
    seen = look(position(a=(3, 3), x=FAR, dice="2 2 6 6"), (8.9, 3))
    assert steps(seen, 1) == [do.Use("rush", 2), do.Move((8.9, 3))]


def test_a_weapon_in_range_comes_before_one_that_needs_a_move():
    seen = look(position(a=fighter((3, 3), weapons=(SWORD, BOW)), x=(8, 3)), (8, 3))
    assert steps(seen) == [do.Attack("x", 1)]
    assert steps(seen, 1)[1] == do.Attack("x", 0)


def test_an_engaged_fighter_disengages_and_a_carrier_is_told_why_not():
    assert steps(look(position(a=(5, 3), x=(6.5, 3)), (3, 3))) == [do.Disengage((3, 3))]
    laden = position(a=fighter((5, 3), carrying=True), x=(6.5, 3))
    assert look(laden, (2.5, 3)).refusal.rule == "WC-OBJ-4"


def test_a_sealed_door_is_opened_by_its_lever_or_breached():
    land = {"walls": JAMBS, "sealed": [DOORWAY], "features": [("lever", (10.25, 4.6))]}
    seen = look(position(a=(6, 4), x=FAR, dice="3 3", **land), (11, 4))
    assert [steps(seen, n)[1] for n in (0, 1)] == [do.Pull(0), do.Use("breach-door", 3)]
    assert seen.buttons[1].detail == "93% to open"  # WC-EX-16


def test_a_defender_escapes_at_the_named_edge():
    game = position(a=(4, 3), b=(9, 9), x=FAR, victory="escape", attacker="blue", edge="W")
    assert steps(look(game, (1, 3))) == [do.Move((1, 3), leave=True)]


def test_the_ruler_measures_from_base_to_base_round_walls():
    game = position(a=(9, 6), x=(13, 6), walls=[WALL])
    assert look(game, (13, 6), tool="ruler", origin=(9, 6)).odds == '5.21"'  # WC-EX-4


def test_an_order_stops_when_its_fighter_no_longer_acts():
    game = position(a=(3, 3), b=(6, 3), x=FAR).activate("b")
    assert SCREEN.follow(game.state, RED, Steps("a", (do.Wait(),))) is None


def test_a_reaction_is_offered_with_its_odds_and_cost():
    question = Question(questions.MELEE, "WC-REA-1", ("counter", "no"), ("a", "x"))
    text = SCREEN.question(position(a=(3, 3), x=(4.5, 3)).state, RED, question).text
    assert "1.3 damage back" in text and "costs A one action" in text  # WC-EX-14


@pytest.mark.parametrize(
    "question",
    [
        Question(questions.MISSILE, "WC-REA-1", ("take-cover", "no"), ("a", "x")),
        Question(questions.PARTING, "WC-REA-5", ("a", "b", "no"), ("x",)),
        Question(questions.POINT, "WC-OBJ-5", ("3,4.5", "3.5,4"), ("treasure", "a")),
        Question(questions.ORDER, "WC-BRG-8", ("a", "b")),
    ],
)
def test_every_answer_has_a_button(question):
    prompt = SCREEN.question(position(a=(3, 3), b=(6, 3), x=(4.5, 3)).state, RED, question)
    assert tuple(each.answer for each in prompt.buttons) == question.answers


def test_a_wild_die_is_offered_for_every_set_but_a_quad():
    game = position(a=(3, 3), x=FAR, dice="2 2 2 2 5 5")
    game.state.tasks, game.state.sides[RED].wild = [Task("wild", RED)], 1
    offered = [each.command.order for each in SCREEN.scene(game.state, CHOSEN).prompt.buttons]
    assert offered == [do.UseWild(5), do.UseWild(0), do.SaveWild()]


def test_a_button_removes_the_treasure_that_the_enemy_would_reach_first():
    game = position(a=(3, 3), x=FAR, victory="hoard", treasure=[(5, 5), (25, 18), (15, 11)])
    game.state.tasks = [Task("removal", RED)]
    (usual,) = SCREEN.scene(game.state, CHOSEN).prompt.buttons
    assert (usual.key, usual.command.order) == ("Space", do.RemoveTreasure(2))


@pytest.mark.parametrize(
    "question",
    [
        Question(questions.MELEE, "WC-REA-1", ("counter", "no"), ("a", "x")),
        Question(questions.PARTING, "WC-REA-5", ("a", "no"), ("x",)),
    ],
)
def test_who_may_react_is_marked_where_no_base_hides_it(question):
    game = position(a=(3, 3), x=(4.3, 3))
    points = SCREEN.question(game.state, RED, question).buttons[0].points
    assert sum(0.63 < dist(at, to_screen((3, 3))) < 1 for at in points) >= 6
    assert all(dist(at, to_screen((4.3, 3))) > 0.63 for at in points)


@pytest.mark.parametrize(
    ("actions", "usable"), [(1, ["Rush", "Respite", "Lurk"]), (0, ["Respite", "Lurk"])]
)
def test_dice_cannot_be_wasted_on_actions_that_are_spent(actions, usable):
    game = position(a=(3, 3), x=FAR, dice="2 2").activate("a")
    game["a"].damage, game.state.activation.actions = 3, actions
    (menu,) = [each.menu for each in SCREEN.scene(game.state, CHOSEN).prompt.buttons if each.menu]
    assert [each.label.split()[0] for each in menu if not each.refusal] == usable


def test_closing_on_a_far_enemy_stops_clear_of_caskets():
    game = position(a=(3, 3), x=(3, 20), features=[("caskets", (1.2, 9))])
    assert look(game, (3, 8)).warnings
    seen = look(game, (3, 20))
    assert not seen.warnings and steps(seen)[0].to[1] > 7


def test_a_held_fighter_is_told_that_it_is_disengaging_that_is_forbidden():
    held = Lasting(source="shield-bash", until="round-end", trait="cannot-disengage")
    game = position(a=fighter((3, 3), lastings=(held,)), x=(4.5, 3))
    text = SCREEN.scene(game.state, CHOSEN).prompt.text
    assert text.endswith("to attack. It cannot disengage. Shield Bash forbids it.")


def test_the_score_of_a_purge_is_the_attacker_s():
    game = position(a=(3, 3), x=FAR, y=(20, 20), z=(22, 20))
    game["z"].status = "down"
    assert str(aims.score(game.state)) == "Red has taken down 1, of the 2 needed."


def test_a_picked_feature_lights_its_places_before_any_pointing():
    game, picked = position(a=(3, 3), tasks=[Task("feature", RED)]), Viewer(RED, (RED,), "sewer")
    lit = [
        any(shape.id == "places-0" for shape in SCREEN.scene(game.state, viewer).shapes)
        for viewer in (CHOSEN, picked)
    ]
    assert lit == [False, True]
    order = look(game, (15, 11), viewer=picked).buttons[0].command.order
    assert order == do.PlaceFeature("sewer", (15, 11), False)


def test_each_lit_wall_is_a_shape_of_its_own_for_the_keyboard_to_jump_to():
    walls = [(7, 7, 8, 15), (22, 7, 23, 15)]
    game = position(a=(3, 3), walls=walls, tasks=[Task("feature", RED)])
    shapes = SCREEN.scene(game.state, Viewer(RED, (RED,), "breach")).shapes
    lit = [shapely.Polygon(*shape.rings) for shape in shapes if shape.id.startswith("places")]
    assert sorted(round(each.centroid.x, 1) for each in lit) == [7.5, 22.5]
