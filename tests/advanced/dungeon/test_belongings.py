"""Picking up, sharing out, carrying the fallen, and what is kept or lost on the way home."""

import pytest
from msgspec.structs import replace

from tests.advanced.base import PRIZE
from tests.advanced.position import begin, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import gear, placing

rule = pytest.mark.rule
DOWN, OUT = do.TakeStairs("H", "stairs-down"), do.TakeStairs("H", "stairs-out")
NO_EVENT = "6,6"


def beside(gold, goods, drawing="H.. ...", at=(1, 0), **more):
    game = position(drawing, **more)
    gear.drop(game.known, square(at), gold, goods)
    return game


def take(game, *items):
    return do.PickUp("H", game.known.piles[0].id, *items)


def piles(game):
    return [(xy(pile.at), pile.gold, pile.gear) for pile in game.known.piles]


@rule("AHQ-HERO-9")
def test_one_thing_is_picked_up_but_missiles_by_the_lot_and_an_empty_pile_is_gone():
    game = beside(0, {"rope": 2, "arrow": 5})
    game.do(take(game, "rope")).do(take(game, "arrow"))
    assert game.last.events == [ev.Gained(game["H"].who, goods=(("arrow", 5),))]
    assert (game["H"].gear["rope"], piles(game)) == (1, [((1, 0), 0, {"rope": 1})])
    assert game.refusal(take(game, "arrow")) == "AHQ-HERO-9"
    assert piles(game.do(take(game, "rope"))) == []


@rule("AHQ-HERO-9")
def test_he_takes_what_he_has_room_for_even_if_he_cannot_use_it():
    game = beside(300, {"shield": 1, "ring-of-oak": 2, "fire-dust": 2})
    game.do(take(game))
    assert game.told(ev.Gained) == [
        ev.Gained(game["H"].who, 250, (("ring-of-oak", 1), ("fire-dust", 2)))
    ]
    assert piles(game) == [((1, 0), 50, {"shield": 1, "ring-of-oak": 1})]
    assert game.refusal(take(game)) == game.refusal(take(game, "shield")) == "AHQ-HERO-9"
    game["H"].gold = 260
    assert game.refusal(take(game)) == "AHQ-HERO-9"
    game = beside(300, {})
    assert piles(game.do(take(game))) == [((1, 0), 50, {})]


@rule("AHQ-HERO-9")
@pytest.mark.parametrize(
    ("item", "most"),
    [
        ("dagger", 3),
        ("bow", 3),
        ("plate", 1),
        ("shield", 1),
        ("magic-helm", 1),
        ("ring-of-oak", 1),
        ("amulet-of-iron", 1),
        ("rope", 999),
    ],
)
def test_how_many_of_each_thing_he_can_carry(item, most):
    game = beside(0, {item: 1000})
    game["H"].gear, game["H"].wielding = {}, ""
    assert game.do(take(game))["H"].gear == {item: most}
    assert gear.room_for(game["H"], item) == 0


@rule("AHQ-HERO-9", "AHQ-EXP-2")
def test_one_thing_is_swapped_for_another_but_worn_armour_comes_off_first():
    game = beside(0, {"great-shield": 1, "plate": 1})
    assert game.refusal(take(game, "plate", "shield")) == "AHQ-HERO-9"
    assert game.refusal(take(game, "plate", "chain")) == "AHQ-EXP-2"
    game.do(take(game, "great-shield", "shield"))
    assert game.told(ev.Did) == [ev.Did(game["H"].who, "drops", "shield")]
    game.do(do.ChangeArmour("H")).do(take(game, "plate", "chain"))
    assert piles(game) == [((1, 0), 0, {"shield": 1, "chain": 1})]
    assert game.value("H", "t") == 6 + 2


@rule("AHQ-EQ-10", "AHQ-EXP-2")
def test_only_armour_must_come_off_to_be_given_and_in_town_it_is_put_on_at_once():
    game = position("<.HE ....").equip("H", "amulet-of-iron")
    game["E"].gear.pop("leather")
    assert (
        game.refusal(do.Give("H", "E", "chain")),
        game.refusal(do.Give("H", "E", "amulet-of-iron")),
    ) == ("AHQ-EXP-2", None)
    game.do(OUT, NO_EVENT).do(do.Give("H", "E", "chain"))
    assert game.value("E", "t") == 5 + 2
    game["H"].gold = 5000
    assert game.do(do.Give("H", "E", gold=5000))["E"].gold == 5000


@rule("AHQ-HERO-9")
def test_a_find_goes_to_a_hero_who_can_use_it_then_to_anybody_and_the_rest_stays():
    game = position("HMW")
    found = {"fire-dust": 1, "healing-potion": 1, "plate": 3}
    gear.share_out(game.known, game.last, game["M"], 800, found)
    assert [(e.who.id, e.gold, dict(e.goods)) for e in game.told(ev.Gained)] == [
        ("hero-1", 250, {"healing-potion": 1}),
        ("hero-4", 250, {"fire-dust": 1}),
        ("hero-4", 0, {"plate": 1}),
        (game["M"].id, 250, {"plate": 1}),
    ]
    assert (piles(game), game.told(ev.Did)[-1].what) == (
        [((1, 0), 50, {"plate": 1})],
        "leaves-behind",
    )


@rule("AHQ-HERO-9")
@pytest.mark.parametrize(("gap", "gold"), [(12, 50), (13, 0)])
def test_a_find_is_shared_with_those_within_twelve_squares(gap, gold):
    game = position(f"H{'.' * (gap - 1)}D")
    gear.share_out(game.known, game.last, game["H"], 300, {})
    assert game["D"].gold == gold


@rule("AHQ-HAZ-2")
def test_a_thief_takes_the_larger_half_of_each_purse():
    game = position("HDw")
    game["H"].gold, game["D"].gold = 11, 20
    gear.steal_half(game.known, game.last, game["w"], "AHQ-HAZ-2")
    assert (game["H"].gold, game["D"].gold, game.told(ev.Did)[-1].amount) == (5, 10, 16)


@rule("AHQ-EQ-9", "AHQ-TRE-13", "AHQ-TRAP-19")
def test_a_potion_of_healing_is_for_the_hurt_or_choking_and_only_one_at_a_time():
    def drinking(potion, *conditions, wounds=4):
        game = position("H.").equip("H", potion).hurt("H", wounds).afflict("H", *conditions)
        return game, do.Drink("H", potion)

    for conditions, wounds in ((["rash"], 4), (["healing"], 1)):
        game, drink = drinking("healing-potion", *conditions, wounds=wounds)
        assert game.refusal(drink) == "AHQ-EQ-9"
    for potion, gives, turns, chokes in (
        ("healing-potion", "healing", 0, False),
        ("strength-potion", "strength", 3, True),
    ):
        game, drink = drinking(potion, "choking")
        who = game.do(drink)["H"].who
        assert game.last.events[:2] == [
            ev.Did(who, "drinks", potion),
            ev.StatusGained(who, gives, turns),
        ]
        assert game["H"].is_under("choking") == chokes


@rule("AHQ-KO-2")
def test_setting_down_ends_his_go_only_if_he_has_moved():
    game = position("DH...").hurt("D", 0).do(do.Carry("H", "D")).do(do.SetDown("H"))
    assert (game.where("D"), game.refusal(do.Move("H", (3, 0)))) == ((0, 0), None)
    game.next_turn().do(do.Carry("H", "D")).move("H", (3, 0)).do(do.SetDown("H"))
    assert (game.where("D"), game.refusal(do.Move("H", (4, 0)))) == ((2, 0), "AHQ-EXP-2")


@rule("AHQ-KO-2", "AHQ-EQ-9")
def test_one_who_comes_to_while_carried_is_set_on_his_feet():
    game = position("DH...").equip("H", "healing-potion").hurt("D", 0).do(do.Carry("H", "D"))
    game.move("H", (3, 0)).do(do.Drink("H", "healing-potion", "D")).next_turn()
    assert (game["D"].carried_by, game.where("D"), game.where("H")) == ("", (2, 0), (3, 0))


@rule("AHQ-EXP-8", "AHQ-SUR-5")
def test_the_dead_and_the_carried_take_up_no_square():
    game = position("HDE.").hurt("E", 0).do(do.Carry("D", "E"))
    game["D"].life, game["E"].at = "dead", square((2, 0))
    assert not game.refusal(do.Move("H", (3, 0)))


@rule("AHQ-SUR-5")
def test_with_no_square_to_walk_to_a_hero_is_put_through_a_door_or_else_a_wall():
    game = position("...+HDw")
    hero, monster = (replace(game[name], at=0) for name in "Hw")
    game.lay("passage", (6, 0), 2, 1)
    assert xy(placing.nearest_free(game.known, hero, game["w"].at)) == (2, 0)
    assert placing.nearest_free(game.known, monster, game["w"].at) is None
    game = position("HDw").lay("passage", (3, 0), 2, 1)
    assert xy(placing.nearest_free(game.known, hero, game["H"].at)) == (3, 0)


@rule("AHQ-GEN-13", "AHQ-KO-2")
def test_stairs_are_taken_in_marching_order_and_the_carried_stay_on_their_bearers():
    game = (
        position(">.HDE .....")
        .hurt("D", 0)
        .do(do.Carry("E", "D"))
        .put("E", (3, 0))
        .put("D", (3, 0))
        .do(DOWN)
    )
    first, second, *_ = game.feature("stairs-out").area
    assert [game[name].at for name in "HDE"] == [first, second, second]
    assert game.told(ev.StairsTaken) == [ev.StairsTaken(2, down=True)]
    assert game.do(OUT).told(ev.StairsTaken) == [ev.StairsTaken(1, down=False)]


@rule("AHQ-GEN-13", "AHQ-KO-4")
def test_the_abandoned_never_come_along_and_a_body_is_no_link_in_the_chain():
    game = position(">.HD ....").do(do.Abandon("D")).do(DOWN)
    assert game["D"].at == 0
    game = position(">.HDE .....")
    game["D"].life = "dead"
    assert game.refusal(DOWN) == "AHQ-GEN-13"


@rule("AHQ-GEN-13", "AHQ-TRAP-4")
def test_a_fireball_does_not_follow_the_party_downstairs():
    game = position(">.H.. .....").add("fireball", (4, 1), turn=9)
    game.known.timed.append(game.feature("fireball").id)
    assert (game.do(DOWN).features("fireball"), game.known.timed) == ([], [])


@rule("AHQ-GEN-16")
def test_treasure_left_on_the_floor_returns_to_its_chest_and_other_piles_stay():
    game = beside(0, {PRIZE: 1}, "<.H..C ......", (3, 0))
    game.feature("chest").prize = game.feature("chest").spent = True
    gear.drop(game.known, square((3, 1)), 5, {})
    game.do(OUT, NO_EVENT)
    assert game.told(ev.StairsTaken) == [ev.StairsTaken(0, down=False)]
    assert piles(game) == [((3, 1), 5, {}), ((5, 0), 0, {PRIZE: 1})]


@rule("AHQ-GEN-12")
def test_the_story_opens_the_quest_and_its_ending_and_reward_close_it():
    assert (begin(story="Down.").told(ev.Told), begin().told(ev.Told)) == ([ev.Told("Down.")], [])
    game = position("<.H ...", ending="Up.", reward=30).equip("H", PRIZE).do(OUT)
    rewarded = ev.Did(game["H"].who, "rewarded", amount=30)
    assert game.last.events[1:] == [ev.Told("Up."), rewarded, ev.Ended("heroes", "treasure")]
    assert (game["H"].gold, game.refusal(do.EndPhase())) == (30, "AHQ-GEN-12")
    assert len(position("<.H ...").equip("H", PRIZE).do(OUT).last.events) == 2


@rule("AHQ-HERO-10", "AHQ-HEN-3")
def test_a_scenarios_supplies_are_dealt_round_and_its_henchmen_are_at_most_eight():
    game = begin(
        "HDW", supplies="4 rope, 2 fire-dust, 1 shield", henchmen="6 man-at-arms, 6 sergeant"
    )
    dealt = [
        [game[name].gear.get(item, 0) for name in "HDW"] for item in ("rope", "fire-dust", "shield")
    ]
    assert dealt == [[2, 1, 1], [0, 0, 3], [1, 1, 0]]
    hired = game.known.party[3:]
    assert [each.kind for each in hired] == ["man-at-arms"] * 6 + ["sergeant"] * 2
    assert [str(each.noun())[-1] for each in hired[1:6]] == [*"23456"]
    assert [each.seat[-1] for each in hired] == [*"12412412"]


def town(gold):
    game = position("<.HD ....")
    game["H"].stored = game["D"].stored = 20
    game.do(OUT, NO_EVENT)
    game["H"].gold = game["D"].gold = gold
    return game


@rule("AHQ-HEN-3")
def test_only_two_of_his_own_men_at_arms_make_a_sergeant():
    game = (
        town(500)
        .do(do.Hire("H", "man-at-arms"))
        .do(do.Hire("H", "sergeant"))
        .do(do.Hire("D", "man-at-arms"))
    )
    assert game.refusal(do.Promote("H")) == "AHQ-HEN-3"
    game.do(do.Hire("H", "man-at-arms")).do(do.Hire("H", "man-at-arms")).do(do.Promote("H"))
    assert [e.what for e in game.told(ev.Did)] == ["leaves", "leaves", "joins"]


@rule("AHQ-TOWN-4", "AHQ-TOWN-6", "AHQ-HEN-4")
def test_training_reaches_twelve_and_a_wound_is_had_at_once():
    game = town(1000)
    game["H"].stats["ws"] = 11
    assert game.do(do.Train("H", "ws")).value("H", "ws") == 12
    assert (game["H"].wounds, game.do(do.Train("D", "w"))["D"].wounds) == (4, 5)
    game = town(1400)
    for _ in range(8):
        game.do(do.Hire("H", "man-at-arms"))
    who = game.do(do.Train("H", "fate"))["H"].who
    assert game.last.events == [
        ev.Did(who, "trains", "fate", 1000),
        ev.Did(who, "gains-fate", "for-good", 1),
    ]


@rule("AHQ-EQ-10", "AHQ-TOWN-1")
def test_in_town_he_changes_weapons_freely_until_he_has_set_out():
    game = (
        town(100).do(do.Buy("H", "dagger")).do(do.Wield("H", "dagger")).do(do.Wield("H", "sword"))
    )
    assert game.last.events == [ev.Did(game["H"].who, "wields", "sword")]
    game.do(do.Hire("H", "man-at-arms"))
    assert game.refusal(do.Buy("M", "rope")) == "AHQ-TOWN-1"
    assert game.do(do.EndPhase(), seat="H").refusal(do.Buy("H", "rope")) == "AHQ-TOWN-1"


@rule("AHQ-TOWN-5")
def test_one_who_is_raised_has_his_savings_and_may_spend_them():
    game = town(1000)
    game["D"].life, game["D"].gold, game["D"].stored = "dead", 0, 70
    game.known.shopping.remove("hero-2")
    game.do(do.Raise("H", "D")).do(do.Buy("D", "rope"))
    assert (game["D"].gold, game["D"].stored, game["D"].fate) == (65, 0, 2)


@rule("AHQ-TRE-2")
def test_a_secret_door_is_marked_so_and_the_log_says_where():
    game = position("H....+ .....| .....| .....| .....|").do(do.SearchDoors("H", "north"), 7)
    first, found = game.known.dungeon.exits.values()
    assert (first.secret, found.secret, found.facing) == (False, True, "north")
    assert game.told(ev.Laid) == [ev.Laid("secret-door", found.at)]


@rule("AHQ-TRE-3")
def test_what_a_search_for_hidden_treasure_finds():
    def search(dice):
        game = position("H.. ... ...").do(do.SearchTreasure("H"), dice)
        return game["H"].gold, game.told(ev.Found)

    assert (search("6,6"), search("12,11 7")) == ((0, []), (35, []))
    assert search("12,12 1,1 3") == (0, [ev.Found("room", 0, (("dawnstone", 3),))])


@rule("AHQ-HERO-9")
def test_of_several_piles_he_takes_the_one_that_he_names():
    game = beside(5, {})
    for gold in (7, 9):
        gear.drop(game.known, square((0, 1)), gold, {})
    assert game.do(do.PickUp("H", game.known.piles[1].id))["H"].gold == 7


@rule("AHQ-TOWN-1")
def test_he_sets_out_again_in_his_armour():
    game = position("<.H ...").do(do.ChangeArmour("H")).do(OUT, NO_EVENT).end()
    assert game.value("H", "t") == 9
