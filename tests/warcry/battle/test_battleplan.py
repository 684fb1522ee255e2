"""Drawing the battleplan, deployment and reserves."""

from math import dist, nan
from random import Random

import pytest

from tests.warcry.battle.places import RADIUS
from tests.warcry.battle.setting_up import TRIO, tunnels_due
from tests.warcry.position import GAME, NEW_ROUND, begin, fighter, position
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.state import Task

rule = pytest.mark.rule
RESERVE = fighter(None)
VICTORIES = ("hold", "assault", "hoard", "attrition", "purge", "escape")
TWISTS = ("early-reserves", "wild-fortune", "rotten-bridges", "gloom", "trapped-doors", "fatigue")


def mouth(name, along=0.0, inward=0.0):
    """A point by a tunnel, from its middle."""
    place = int(name[1:]) + along
    points = {"S": (place, inward), "N": (place, 22 - inward), "W": (inward, place)}
    return points.get(name[0], (30 - inward, place))


def reserves_due(**fighters):
    """The reserve phase of round 3, with red holding the initiative."""
    return position(round=2, **fighters).end_round().do(do.SaveWild()).do(do.SaveWild())


@rule("WC-PLN-1")
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_draws_each_card(face):
    other = face % 6 + 1
    state = begin(f"{face} {other} {7 - face}  2 1", deployment=0, victory=None, twist=None).state
    assert (state.deployment, state.victory) == (face, VICTORIES[other - 1])
    assert state.twist == TWISTS[6 - face]


@rule("WC-PLN-1")
def test_terrain_is_set_up_before_the_fighters_and_they_before_the_markers():
    game, seen = begin(forces=TRIO, victory="assault", features_each=1), []
    while not game.state.round:
        tasks = game.state.tasks
        seen.append(kind := tasks[0].kind)
        dice = {"feature": "2 1", "marker": NEW_ROUND}.get(kind, "") if len(tasks) == 1 else ""
        plain = (a for a in game.actions() if getattr(a, "kind", "") != "pillar")
        game.do(next(plain), dice)
    assert list(dict.fromkeys(seen)) == [
        "roles",
        "groups",
        "feature",
        "tunnels",
        "deploy",
        "marker",
    ]


def test_a_player_may_hand_the_rest_of_the_set_up_to_the_referee():
    game = tunnels_due().do(do.Delegate(), seat="blue").do(do.ChooseTunnels(True))
    game.do(do.Deploy("red-1", mouth("W3", inward=1)))
    assert [each.id for each in game.state.in_play] == ["red-1", "blue-1"]
    assert game.do(do.Delegate(), NEW_ROUND).state.round == 1
    assert game.refusal(do.Delegate())


@rule("WC-PLN-1")
def test_but_the_attacker_always_names_the_way_out():
    game = tunnels_due(victory="escape").do(do.Delegate(), seat="blue")
    game.do(do.Delegate(), seat="red")
    assert (game.state.edge, game.state.tasks[0].kind) == (None, "edge")


@pytest.mark.parametrize(
    ("card", "red", "blue"),
    [
        pytest.param(1, "dagger W3 shield E19", "dagger E3 shield W19", marks=rule("WC-DEP-1")),
        pytest.param(2, "shield S3 hammer E19", "shield S27 hammer W19", marks=rule("WC-DEP-2")),
        pytest.param(3, "dagger W11 hammer N27", "dagger E11 hammer N3", marks=rule("WC-DEP-3")),
        pytest.param(4, "dagger N27 shield W3", "dagger N3 shield E3", marks=rule("WC-DEP-4")),
        pytest.param(5, "dagger N27 hammer W11", "dagger N3 hammer E11", marks=rule("WC-DEP-5")),
        pytest.param(6, "shield W11 hammer S27", "shield E11 hammer S3", marks=rule("WC-DEP-6")),
    ],
)
@rule("WC-PLN-4")
def test_two_groups_start_at_the_card_s_tunnels(card, red, blue):
    game = begin(f"2 1  2 1  {NEW_ROUND}", placing="referee", deployment=card, features_each=0,
                 forces=TRIO)  # fmt: skip
    for seat, words in (("red", red.split()), ("blue", blue.split())):
        tunnels = dict(zip(words[::2], words[1::2], strict=True))
        for each in game.state.warband(seat):
            assert each.status == ("in" if each.group in tunnels else "reserve")
            assert each.group not in tunnels or dist(each.at, mouth(tunnels[each.group])) < 3.5


@rule("WC-PLN-6")
@pytest.mark.parametrize(("red", "tunnels"), [(True, "E3 W3 W19 E19"), (False, "W3 E3 E19 W19")])
def test_the_winner_picks_the_tunnels_and_the_attacker_deploys_first(red, tunnels):
    game = tunnels_due("1 2")
    assert game.refusal(do.ChooseTunnels(red), "red")
    game.do(do.ChooseTunnels(red), seat="blue")
    for name, tunnel in zip(("red-1", "blue-1", "red-2", "blue-2"), tunnels.split(), strict=True):
        at = mouth(tunnel, inward=1)
        others = [each.id for each in game.state.fighters if each.id != name]
        assert {game.refusal(do.Deploy(other, at)) for other in others} == {"WC-PLN-6"}
        game.do(do.Deploy(name, at), NEW_ROUND * (name == "blue-2"))


@rule("WC-PLN-6")
def test_blue_deploys_first_when_it_attacks():
    game = tunnels_due(attacker="blue").do(do.ChooseTunnels(True))
    assert game.refusal(do.Deploy("red-1", mouth("W3", inward=1)), "red")
    assert not game.refusal(do.Deploy("blue-1", mouth("E3", inward=1)), "blue")


@rule("WC-PLN-6", "WC-PLN-7", "WC-MOV-1")
def test_a_fighter_deploys_wholly_within_3_of_any_part_of_the_tunnel():
    game, most = tunnels_due().do(do.ChooseTunnels(True)), 3 - RADIUS
    for along in (-1, 0, 1):
        assert not game.refusal(do.Deploy("red-1", mouth("W3", along, most)))
        assert game.refusal(do.Deploy("red-1", mouth("W3", along, most + 0.01))) == "WC-PLN-6"
    assert game.refusal(do.Deploy("red-1", (nan, nan)))
    assert game.refusal(do.Deploy("red-1", mouth("W3", 0, RADIUS - 0.01))) == "WC-MOV-1"


@rule("WC-PLN-7")
def test_whoever_does_not_fit_goes_as_near_as_possible():
    tasks = [Task("deploy", "red", "dagger"), Task("deploy", "blue", "dagger")]
    a, x = fighter(None, group="dagger"), fighter(None, group="dagger")
    game = position(a=a, x=x, pits=[(0, 0, 4, 8)], phase="set-up", round=0, tasks=tasks)
    assert game.refusal(do.Deploy("a", (4.6, 3))) == "WC-PLN-6"
    assert game.do(game.actions()[0])["a"].at[0] == pytest.approx(4, abs=0.26)


@rule("WC-PLN-4", "WC-TWI-1")
@pytest.mark.parametrize(("twist", "arrival"), [(None, 3), ("early-reserves", 2)])
def test_when_reserves_arrive(twist, arrival):
    for ending in (0, 1, 2):
        game = position(a=(9, 9), b=RESERVE, x=(20, 9), round=ending, twist=twist).end_round()
        kind = game.do(do.SaveWild()).do(do.SaveWild()).state.tasks[0].kind
        assert (kind == "reserve") == (ending + 1 >= arrival)


@rule("WC-PLN-4", "WC-PLN-5", "WC-PLN-8")
def test_a_reserve_arrives_within_1_of_any_of_the_twelve_tunnels():
    game = reserves_due(a=(9, 11), b=RESERVE, x=(15, 11))
    names = [f"{edge}{x}" for edge in "NS" for x in (3, 15, 27)]
    names += [f"{edge}{y}" for edge in "WE" for y in (3, 11, 19)]
    assert len(game.actions()) == len(names)
    for name in names:
        for along in (-1, 1):
            assert not game.refusal(do.Deploy("b", mouth(name, along, 1 + RADIUS)))
    for name in ("N15", "S15", "W11", "E11"):
        for along, inward in ((0, 1.01), (-1.2, 1), (1.2, 1)):
            assert game.refusal(do.Deploy("b", mouth(name, along, inward + RADIUS)))


@rule("WC-PLN-8")
def test_reserves_come_on_by_turns_and_act_that_round():
    game = reserves_due(a=(9, 11), b=RESERVE, c=RESERVE, d=RESERVE, x=(20, 11), y=RESERVE)
    for name, at in (("c", (15, 1)), ("y", (15, 21)), ("b", (3, 1)), ("d", (27, 1))):
        seat = game[name].seat
        assert game.state.tasks[0].seat == seat
        game.do(do.Deploy(name, at), seat=seat)
    assert game.do(do.ChooseStart(True)).activate("d").state.activation.actions == 2


@rule("WC-PLN-8")
def test_the_holder_of_the_initiative_brings_on_the_first_reserve():
    game = position(a=(9, 11), b=RESERVE, x=(20, 11), y=RESERVE, round=2)
    game.end_round("1x6  1 2 3 4 5 6").do(do.SaveWild()).do(do.SaveWild())
    assert game.refusal(do.Deploy("b", (15, 1)), "red")
    assert not game.refusal(do.Deploy("y", (15, 1)), "blue")


@rule("WC-PLN-8")
def test_a_reserve_keeps_over_5_from_enemies_if_it_can():
    game = reserves_due(a=(9, 11), b=RESERVE, x=(15, 6 + 2 * RADIUS))
    assert game.refusal(do.Deploy("b", (15, 1))) == "WC-PLN-8"
    assert not game.refusal(do.Deploy("b", (15, 0.99)))
    points = [(3, 3), (27, 3), (3, 19), (27, 19), (15, 3), (15, 19), (3, 11), (27, 11)]
    game = reserves_due(a=(9, 11), b=RESERVE, **dict(zip("stuvwxyz", points, strict=True)))
    assert not game.refusal(do.Deploy("b", (15, 1)))


RIM = [(0, 0, 30, 3), (0, 19, 30, 22), (0, 3, 3, 19), (27, 3, 30, 19)]  # pits at every tunnel
SEWER = [("sewer", (15, 5))]


@rule("WC-PLN-10")
def test_a_reserve_with_no_room_tries_again_next_round():
    game = reserves_due(a=(9, 11), b=RESERVE, x=(15, 5), pits=RIM, features=SEWER)
    game.do(do.ChooseStart(False)).move("x", (15, 10)).end_round()
    game.do(do.SaveWild()).do(do.SaveWild()).do(do.Deploy("b", (15, 3.5)))
    assert (game.state.round, game["b"].status) == (4, "in")


@rule("WC-PLN-10", "WC-VIC-6")
def test_the_named_edge_is_closed_to_reserves_but_the_sewer_is_on_no_edge():
    more = {"victory": "escape", "edge": "S", "features": SEWER}
    game = reserves_due(a=(9, 11), b=RESERVE, x=(20, 15), **more)
    assert game.refusal(do.Deploy("b", (15, 1))) == "WC-PLN-8"
    assert game.refusal(do.Deploy("b", (1.2, 1.2))) == "WC-PLN-8"  # by W3, but by S3 too
    assert not game.refusal(do.Deploy("b", (1, 3)))
    assert not game.refusal(do.Deploy("b", (15, 5)))
    assert all(each.at[1] > 1 + RADIUS for each in game.actions())


@rule("WC-PLN-1")
def test_a_player_may_concede_at_any_time():
    for game in (begin(), position(a=(5, 5), x=(9, 9)).activate("a")):
        assert game.do(do.Concede(), seat="blue").told(ev.Ended) == [ev.Ended("red", "conceded")]
        assert game.refusal(do.Concede(), "red") and not game.actions("red")


@pytest.mark.parametrize(
    ("place", "victory"), list(enumerate(("hold", "assault", "hoard", "escape")))
)
def test_players_can_set_up_a_dungeon_with_any_of_the_choices_offered(place, victory):
    dungeons = [each for each in RULESET.scenarios.built_in().values() if each.terrain.dungeon]
    answers = {"placing": "players", "victory": victory}
    setup = Setup({"red": "random", "blue": "random"}, (), answers)
    play, rng = Simulation(RULESET, dungeons[place], setup, place), Random(place)
    while not play.state.round:
        (seat,) = GAME.to_act(play.state)
        action = rng.choice([a for a in GAME.actions(play.state, seat) if a != do.Delegate()])
        assert not GAME.refusal(play.state, seat, action)
        play.apply(seat, action)
    assert len(play.state.terrain.features) >= 4
    assert RULESET.invariants(play.state) == []
