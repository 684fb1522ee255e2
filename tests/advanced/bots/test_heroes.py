"""The standard bot for the party, in small positions."""

import pytest

from tests.advanced.base import PRIZE
from tests.advanced.dungeon.springing import barred_door
from tests.advanced.position import GAME, begin, position, square, xy
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced import travel
from undercroft.games.advanced.bots.heroes import planning
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.heroes.turn import PATIENCE, Turn
from undercroft.games.advanced.ruleset import RULESET


def choice(game):
    seat = GAME.to_act(game.state)[0]
    action, why = HeroBot().choose(game.view(seat), seat, game.actions(seat), Luck(0))
    assert str(why).endswith((".", "!"))
    assert not GAME.refusal(game.view(seat), seat, action)
    return action


def until(game, *kinds, turns=1):
    """Play on, through nothing that needs dice, to the first action of one of these kinds."""
    for _ in range(40 * turns):
        action, seat = choice(game), GAME.to_act(game.state)[0]
        if isinstance(action, kinds):
            return action
        is_last = sum(not model.go.done for model in game.known.able) == 1
        if isinstance(action, do.EndTurn) and is_last and game.known.phase == "heroes":
            turns -= 1
            if not turns:
                return None
            game.next_turn()
        else:
            game.do(action, seat=seat)
    raise AssertionError("the bot dithers")


def test_the_opener_goes_last_with_the_party_at_his_back():
    game = position("EH........+ WD........|", fate=2)
    opening = until(game, do.Open)
    assert opening.model in ("hero-1", "hero-2")
    assert [model.id for model in game.known.able if not model.go.done] == [opening.model]
    assert all(game.where(name)[0] >= 6 for name in "HDEW")


def test_one_who_is_picked_plays_but_leaves_the_door_until_all_have_had_their_go():
    game = position("..E.H+ .....|", fate=2).do(do.Activate("H"))
    assert choice(game) != do.Activate("hero-3")
    assert until(game, do.Open, do.Activate, do.EndTurn) == do.EndTurn("hero-1")


def test_a_party_packed_tight_before_a_door_lets_the_nearest_open_it():
    game = position(".HDWE| ..MM.+", fate=2)
    game["W"].gear = {"dagger": 1}
    assert isinstance(until(game, do.Open), do.Open)


def test_a_room_is_searched_though_its_middle_square_is_filled():
    game = position("H..../..... .....|..... .....|.....", fate=2)
    game.known.dungeon.tiles[0].searched = ["north", "south", "west"]
    game.add("pool", (7, 1))
    assert isinstance(until(game, do.SearchDoors, turns=2), do.SearchDoors)


def test_the_door_waits_for_a_straggler():
    game = position("E" + "." * 22 + "H+ " + "." * 24 + "|", fate=2)
    game.afflict("E", "paralysed")
    assert until(game, do.Open) is None
    assert game.where("H")[0] < 23


def test_a_dead_end_room_is_searched_for_a_secret_door():
    game = position("...../H.... .....|..... .....|.....", fate=2)
    assert isinstance(until(game, do.SearchDoors, turns=2), do.SearchDoors)


def test_a_doorway_is_held_from_round_its_mouth():
    game = position("...|....w ..H/....w .DW|....w ...|..... ...|.....")
    game["W"].gear = {"dagger": 1}
    assert until(game, do.Attack) is None
    assert {game.where("H"), game.where("D")} < {(2, 0), (1, 1), (2, 2)}
    assert game.where("W") not in {(2, 0), (1, 1), (2, 2), (2, 1)}


def test_blows_go_to_the_nearly_dead():
    game = position("wHw ... ...").hurt("warrior 2", 1)
    assert choice(game) == do.Attack("hero-1", game["warrior 2"].id)


def test_the_elf_shoots_from_afar_and_draws_his_sword_at_grips():
    game = position("E.....w .......")
    assert isinstance(choice(game), do.Shoot)
    game = position("Ew..... .......")
    game["E"].wielding = "supple-long-bow"
    assert choice(game) == do.Wield("hero-3", "sword")


def test_flames_go_on_a_crowd_and_never_on_a_friend_or_one_rat():
    game = position("W....ww .....ww H......")
    cast = until(game, do.Cast)
    assert cast.spell == "flames-of-death"
    assert xy(cast.square) in {(5, 0), (6, 0), (5, 1), (6, 1)}
    assert until(position("W....w ...... H....."), do.Cast, do.Attack).model == "hero-1"
    assert until(position("W....w. ....wHw .....w."), do.Cast, do.Attack).model == "hero-1"


def test_a_potion_waits_until_it_is_needed():
    game = position("Hw. ... ...").equip("H", "healing-potion").hurt("H", 3)
    assert isinstance(choice(game), do.Attack)
    assert choice(game.hurt("H", 1)) == do.Drink("hero-1", "healing-potion")


def test_the_fallen_are_dosed_or_else_carried_home():
    game = position("<....E...H ..........").hurt("E", 0).equip("H", "healing-potion")
    assert until(game, do.Drink) == do.Drink("hero-1", "healing-potion", "hero-3")
    game = position("<....E...H+ ..........|").hurt("E", 0)
    assert isinstance(until(game, do.TakeStairs, turns=3), do.TakeStairs)
    assert game["E"].carried_by == "hero-1"


def test_a_shut_door_is_opened_to_get_to_the_fallen():
    game = position("E.+HDW ..|...").hurt("E", 0).equip("H", "healing-potion")
    assert isinstance(until(game, do.Open, turns=PATIENCE), do.Open)


def test_the_fallen_are_helped_from_firm_ground_and_not_from_a_pit():
    game = (
        position("HOE WD.").hurt("E", 0).equip("H", "healing-potion").equip("D", "healing-potion")
    )
    assert until(game, do.Drink, turns=2) == do.Drink("hero-2", "healing-potion", "hero-3")


def test_a_body_that_stops_up_a_doorway_is_dragged_clear():
    game = position("....|... ..HD/w.. ....|...").hurt("D", 0)
    assert choice(game) == do.Carry("hero-1", "hero-2")


def test_the_wizard_heals_once_he_has_the_patient_to_himself():
    game = position("W....+ .....| ...HD|", fate=2).hurt("H", 1)
    cast = until(game, do.Cast, do.Open, turns=2)
    assert (cast.spell, cast.target) == ("flames-of-the-phoenix", "hero-1")


def test_a_fresh_party_goes_on_and_a_spent_one_goes_home():
    drawing = "<....H....+ .....D....|"
    assert isinstance(until(position(drawing, fate=2), do.Open, do.TakeStairs), do.Open)
    spent = position(drawing).hurt("H", 2).hurt("D", 2)
    assert isinstance(until(spent, do.Open, do.TakeStairs), do.TakeStairs)


def test_stairs_lead_down_without_the_treasure_and_out_with_it():
    game = position("<....H....>. ............", fate=2, levels=2)
    assert until(game, do.TakeStairs).feature == game.feature("stairs-down").id
    game = position("<....H....>. ............", fate=2, levels=2).equip("H", PRIZE)
    game.add("chest", (8, 1), prize=True, spent=True)
    assert until(game, do.TakeStairs).feature == game.feature("stairs-out").id


def test_a_chest_is_opened_with_the_others_out_of_harms_way():
    game = position("....C| ...E.| D....| .....| .....+", fate=2)
    assert until(game, do.OpenChest).model == "hero-2"
    x, y = game.where("E")
    assert max(4 - x, y) > 2


def barred(game, *squares):
    return game.add("trap", squares[0], squares=tuple(map(square, squares)), trap="alarm")


def test_only_a_trap_in_the_way_is_disarmed():
    game = barred(position("H......+ .......|", fate=2), (3, 1))
    assert isinstance(until(game, do.Open, do.Disarm), do.Open)
    game = barred(position("H......+ .......|", fate=2), (3, 0), (3, 1))
    assert isinstance(until(game, do.Open, do.Disarm, turns=2), do.Disarm)


def test_a_hero_goes_back_to_the_trap_that_has_cut_off_a_henchman():
    game = barred(position("M......H+ ........|", fate=2), (3, 0), (3, 1))
    assert isinstance(until(game, do.Open, do.Disarm, turns=2), do.Disarm)


def gated(drawing):
    sides = tuple((square((2, y)), square((3, y))) for y in (0, 1))
    squares = tuple(each for side in sides for each in side)
    return position(drawing, fate=2).add("portcullis", (2, 0), squares=squares, sides=sides)


def test_a_portcullis_is_lifted_by_those_past_it_and_otherwise_hacked():
    lift = until(gated("E..H...+ ...D...|"), do.Lift, do.Hack)
    assert {lift.model, *lift.helpers} == {"hero-1", "hero-2"}
    game = gated("..H....+ ..D....|")
    assert isinstance(until(game, do.Lift, do.Hack), do.Hack)
    assert isinstance(travel.next_step(game.known, game["H"], [square((6, 0))]), do.Hack)


def test_lifters_who_may_be_standing_in_the_gap_hack_now_and_then():
    game = gated("..EH...+ ...D...|")
    game.known.turn = PATIENCE
    assert isinstance(until(game, do.Lift, do.Hack), do.Hack)


def test_a_henchman_leaves_the_doorway_to_the_hero_who_must_disarm_a_trap():
    game = position("H.S/...> ...|....", fate=2)
    game.add("trap", (4, 0), trap="alarm", squares=(square((4, 0)), square((4, 1))))
    assert isinstance(until(game, do.Disarm, turns=3), do.Disarm)


def test_a_pit_that_keeps_both_sides_apart_is_entered_in_the_end():
    game = position("..H/Ow ...|w.")
    game.known.turn = PATIENCE
    assert choice(game) == do.Move("hero-1", square((3, 0)))


def test_far_places_to_search_stay_on_the_list_in_a_fight():
    game = position("w" + "." * 13 + "H", fate=2).lay("passage", (15, 0), 5, 2, sort="dead-end")
    game.exit((14, 0), "east", ":")
    turn = Turn(game.known, game["H"], [game["H"]], HeroBot.habits)
    assert game.known.fight and planning.plan(turn).kind == "search"
    game.put("w", (13, 0))
    assert planning.plan(turn) is None


def test_nobody_waits_for_monsters_who_are_beyond_a_chasm_with_a_fallen_friend():
    game = position(".H.w. ...E. .....").hurt("E", 0)
    game.add("chasm", (2, 1), squares=tuple(square((2, y)) for y in range(3)))
    assert isinstance(choice(game), do.Move | do.Leap)


def test_one_who_is_walled_off_is_given_up():
    game = position("M...H....+ .........|", fate=2).add("statue", (2, 0)).add("statue", (2, 1))
    assert until(game, do.Abandon, turns=2) == do.Abandon(game["M"].id)


@pytest.mark.parametrize("phase", ["placing", "nudging"])
def test_at_surprise_a_caster_is_brought_near_and_a_warlord_sent_off(phase):
    game = position("H...... ...wL.. ...v...")
    game.known.phase = phase
    game.known.fight.surprised = "master" if phase == "placing" else "heroes"
    before = {name: sum(game.where(name)) for name in "vL"}
    while not isinstance(action := choice(game), do.EndPhase):
        game.do(action)
    assert sum(game.where("v")) < before["v"]
    assert sum(game.where("L")) > before["L"]


@pytest.mark.parametrize(
    ("kind", "about", "amount", "answer"),
    [
        (ask.FATE_LIFE, ("dead",), 1, ask.YES),
        (ask.FATE_WOUND, ("wounded",), 1, ask.NO),
        (ask.FATE_WOUND, ("wounded",), 3, ask.YES),
        (ask.FATE_PERIL, ("chasm", ""), 12, ask.YES),
        (ask.FATE_PERIL, ("spot", "fireball"), 2, ask.YES),
        (ask.FATE_PERIL, ("spot", "alarm"), 2, ask.NO),
        (ask.FATE_SETBACK, ("hit", "warrior-1"), 2, ask.NO),
    ],
)
def test_fate_is_kept_for_what_matters(kind, about, amount, answer):
    question = Question(kind, "AHQ-KO-3", (ask.YES, ask.NO), ("hero-1", *about), amount)
    view = position("H..", fate=2).view()
    assert HeroBot().answer(view, "hero-1", question, Luck(0)) == answer


def in_town(heroes):
    game = begin(heroes)
    game.known.phase, game.known.shopping = "town", ["hero-1"]
    for hero in game.known.party:
        hero.at = 0
    return game


def test_gold_goes_on_a_potion_and_a_sergeant():
    game = in_town("H")
    game["H"].gold = 155
    until(game, do.EndPhase)
    assert game["H"].gear["healing-potion"] == 1
    assert [model.kind for model in game.known.party] == ["human", "sergeant"]


def test_the_dead_are_replaced():
    game = in_town("HD")
    game["H"].life, game["H"].wounds = "gone", 0
    assert choice(game) == do.Replace("hero-1")


def simulation(seed, options=(), answers=None):
    setup = Setup({chair.seat: "standard" for chair in RULESET.chairs}, options, answers or {})
    return Simulation(RULESET, RULESET.scenarios.built_in()["gnawed-vault"], setup, seed)


def test_rolled_heroes_set_out_with_a_calling_and_arms():
    game = simulation(1, answers={"party": "rolled"})
    while game.state.known.phase == "town":
        seat, decision = game.decide()
        game.apply(seat, decision.action)
    assert all(hero.calling and hero.wielding for hero in game.state.known.heroes)


@pytest.mark.parametrize("options", [(), ("master_seat",)])
def test_whole_games_finish_and_some_are_won(options):
    outcomes = [simulation(seed, options).play() for seed in range(4)]
    assert all(outcomes)
    assert "heroes" in [outcome.winner for outcome in outcomes]


def test_a_party_does_not_wait_for_ever_at_a_barred_door():
    game = barred_door()
    for hero in game.known.heroes:
        hero.fate = 1  # too worn to stop and search
    assert until(game, do.Hack, do.Lift, turns=2)
