import pytest

from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import models

rule = pytest.mark.rule
OUT, NO_EVENT = do.TakeStairs("H", "stairs-out"), "6,6"


def leaving(gold=0, drawing="<.HD ..EW"):
    """About to leave the dungeon; each Hero has so much stored."""
    game = position(drawing)
    for hero in game.known.heroes:
        hero.stored = gold
    return game


def town(gold=0, event=NO_EVENT, drawing="<.HD ..EW"):
    """Each Hero has so much once his living is paid."""
    return leaving(gold + 20, drawing).do(OUT, event)


def purses(game):
    return [hero.gold for hero in game.known.heroes]


def henchmen(game):
    return [model.kind for model in game.known.party if model.role == "follower"]


@rule("AHQ-TOWN-1")
def test_town_restores_all_but_limbs_and_spare_gold_is_stored():
    game = leaving(300).hurt("H", 1).hurt("D", 0).afflict("H", "sickened", "lost-hand", "rash")
    game["E"].gold = 42
    game.do(OUT, NO_EVENT)
    assert [(hero.wounds, hero.fate) for hero in game.known.heroes[:2]] == [(4, 2), (4, 2)]
    assert [effect.status for effect in game["H"].lastings] == ["lost-hand"]
    assert purses(game) == [291, 291, 290, 290]
    assert (purses(game.end()), game["H"].stored) == ([0] * 4, 291)


@rule("AHQ-TOWN-2")
def test_living_costs_ten_a_fate_point_or_a_wound():
    game = leaving(25)
    game["D"].stats["fate"] = 3
    game["W"].stats["w"] = game["W"].wounds = 1
    game["W"].stored = 0
    game.do(OUT, NO_EVENT).end()
    assert [(h.stored, h.wounds) for h in game.known.heroes] == [(5, 4), (25, 3), (5, 4), (0, 1)]
    assert [(h.gold, h.wounds) for h in leaving(20).do(OUT, NO_EVENT).known.heroes[:1]] == [(0, 4)]


@rule("AHQ-EQ-8", "AHQ-TOWN-4", "AHQ-TOWN-6", "AHQ-HEN-3")
def test_what_no_gold_will_get_in_town():
    game = town(2000)
    assert game.refusal(do.Buy("H", "rune-sword")) == "AHQ-EQ-8"
    assert game.refusal(do.Sell("H", "plate")) == "AHQ-TOWN-6"
    assert game.refusal(do.Hire("H", "maiden")) == "AHQ-HEN-3"
    for spell in ("flames-of-death", "choke"):
        assert game.refusal(do.Learn("W", spell)) == "AHQ-TOWN-4"
    for _ in range(8):
        game.do(do.Hire("H", "man-at-arms"))
    assert game.refusal(do.Hire("H", "man-at-arms")) == "AHQ-HEN-3"
    game["D"].life = "dead"
    assert game.refusal(do.Buy("D", "rope")) == "AHQ-TOWN-6"


@rule("AHQ-EQ-6", "AHQ-MAG-1")
def test_a_bow_comes_with_six_missiles_and_a_new_wizard_with_four_components():
    game = town(100).do(do.Buy("D", "crossbow"))
    assert game["D"].gear["bolt"] == 6
    game["W"].calling = ""
    game.do(do.Choose("W", "wizard"))
    assert [game.do(do.Buy("W", "fire-dust"))["W"].gold for _ in range(5)] == [100] * 4 + [75]


@rule("AHQ-TOWN-3")
@pytest.mark.parametrize(("event", "left"), [("2,2", 49), ("4,4", 89), ("6,6", 98), ("12,11", 148)])
def test_events_that_take_or_give_gold(event, left):
    assert purses(town(98, event)) == [left] * 4


@rule("AHQ-TOWN-3")
def test_illness_dear_prices_and_the_fire_watch():
    assert [hero.wounds for hero in town(0, "3,3 2").end().known.heroes] == [4, 3, 4, 3]
    game = town(100, "8,8").do(do.Buy("H", "rope"))
    assert game["H"].gold == 90
    assert game.end().do(OUT, NO_EVENT).do(do.Buy("H", "rope"))["H"].gold == 90 - 20 - 5
    game = leaving(20, "<.HM ....").equip("H", "greek-fire").equip("M", "greek-fire")
    assert not any("greek-fire" in model.gear for model in game.do(OUT, "10,10").known.party)


@rule("AHQ-EX-16", "AHQ-HEN-3", "AHQ-TOWN-3")
@pytest.mark.parametrize(("event", "owed"), [(NO_EVENT, 115), ("9,10", 150)])
def test_what_four_heroes_and_a_man_at_arms_owe(event, owed):
    assert sum(purses(leaving(100, "<.HDM ..EW.").do(OUT, event))) == 400 - owed


@rule("AHQ-HEN-3")
def test_henchmen_are_hired_promoted_and_leave_if_unpaid():
    assert (henchmen(town(74, drawing="<.HS ....")), purses(town(75, drawing="<.HS ...."))) == (
        [],
        [0],
    )
    game = town(200).do(do.Hire("H", "man-at-arms"))
    assert game.refusal(do.Promote("H")) == "AHQ-HEN-3"
    game.do(do.Hire("H", "man-at-arms")).do(do.Promote("H")).do(do.Hire("D", "sergeant"))
    assert (henchmen(game), purses(game)[:2]) == (["sergeant"] * 2, [100, 100])
    assert game.end()["sergeant 2"].at


@rule("AHQ-HEN-3")
def test_the_others_make_up_the_upkeep_that_his_own_hero_cannot_pay():
    game = town(40, drawing="<.HS ..D.")
    assert (henchmen(game), purses(game)) == (["sergeant"], [0, 5])
    game = leaving(0, "<.HS ..DE")
    game["H"].stored, game["D"].stored, game["E"].stored = 20, 100, 200
    assert purses(game.do(OUT, NO_EVENT)) == [0, 80, 105]


@rule("AHQ-HEN-1", "AHQ-HEN-2")
@pytest.mark.parametrize(
    ("who", "values"), [("M", [7, 4, 6, 8, 6, 7, 5]), ("S", [8, 5, 6, 10, 6, 8, 6])]
)
def test_henchmens_profiles(who, values):
    game = position("HMS")
    assert [game.value(who, stat) for stat in ("ws", "bs", "s", "t", "sp", "br", "int")] == values
    assert (game[who].wounds, models.damage_dice(game[who])) == (3, 4)
    assert game[who].has("metal") == (who == "S")


@rule("AHQ-HEN-5")
def test_henchmen_fight_in_the_hero_phase_but_have_no_fate_and_never_search():
    game = position("HM.w", fate=2).move("M", (2, 0)).attack("M", "w", "6 7,1,1,1")
    assert game["w"].wounds == 2
    game = position("HM.+ ...| ...|", fate=2).equip("M", "rope").hurt("M", 1)
    for search in (do.SearchTreasure("M"), do.SearchDoors("M", "north")):
        assert game.refusal(search) == "AHQ-HEN-5"
    game["M"].gold = 50
    assert game.add("pit", (1, 1)).move("M", (1, 1), 9).is_dead("M")
    assert not game.known.piles


@rule("AHQ-HEN-5")
@pytest.mark.parametrize(("condition", "dice"), [("strength", 6), ("sickened", 2)])
def test_a_henchmans_damage_dice_follow_his_strength(condition, dice):
    game = position("HMw").afflict("M", condition).attack("M", "w", f"10 7 1x{dice - 1}")
    assert game["w"].wounds == 2


@rule("AHQ-HEN-5")
def test_henchmen_hand_over_in_town_and_what_no_hero_has_room_for_is_sold():
    game = leaving(20, "<.HM ....").equip("M", "rope", "plate").do(OUT, NO_EVENT)
    assert (game["M"].gear, game["H"].gear["rope"], purses(game)) == ({}, 1, [200 // 2 - 35])


@rule("AHQ-TOWN-1")
def test_valuables_fetch_their_full_worth():
    game = leaving(20, "<.H ...").equip("H", "ruby", "gold-ring").do(OUT, NO_EVENT)
    assert purses(game) == [400 + 25]


@rule("AHQ-TOWN-4", "AHQ-TOWN-6")
def test_training_is_once_a_visit_to_at_most_twelve():
    game = town(400)
    game["D"].stats["ws"] = 12
    assert game.refusal(do.Train("D", "ws")) == "AHQ-TOWN-6"
    assert (game.do(do.Train("H", "ws")).value("H", "ws"), game["H"].gold) == (9, 200)
    assert game.refusal(do.Train("H", "s")) == "AHQ-TOWN-6"
    game["E"].expeditions = 0
    assert game.refusal(do.Train("E", "s")) == "AHQ-TOWN-4"


@rule("AHQ-TOWN-4", "AHQ-HEN-4")
def test_a_fate_point_costs_a_thousand_and_attracts_a_man_at_arms():
    assert town(999).refusal(do.Train("D", "fate"))
    game = town(1000).do(do.Train("D", "fate"))
    assert (game["D"].fate, game["D"].gold, game["M"].seat) == (3, 0, "hero-2")


@rule("AHQ-TOWN-4")
def test_a_wizard_learns_one_spell_a_visit():
    game = town(500).do(do.Learn("W", "flight"))
    assert "flight" in game["W"].spells and game["W"].gold == 400
    assert {game.refusal(do.Learn(who, "courage")) for who in "HW"} == {"AHQ-TOWN-4"}
    assert not game.end().do(OUT, NO_EVENT).refusal(do.Learn("W", "courage"))


@rule("AHQ-TOWN-5", "AHQ-TRAP-8")
@pytest.mark.parametrize("loss", ["lost-leg", "lost-hand"])
def test_the_healer_restores_limbs_and_raises_those_brought_out(loss):
    game = leaving(1520).afflict("H", loss).add("pit", (3, 1)).put("W", (1, 1))
    game.do(do.Abandon("E")).end("1 2 6 1 10,10,10,12,10").put("H", (2, 0)).put("W", (1, 1))
    game.do(OUT, NO_EVENT)
    assert game.refusal(do.Raise("H", "E")) == "AHQ-TOWN-5"
    game.do(do.Raise("H", "D")).do(do.Cure("H", loss))
    assert (game["H"].gold, game["H"].lastings, game["D"].wounds) == (0, [], 4)
    assert game.end()["D"].at


@rule("AHQ-TOWN-6")
def test_gear_sells_for_half_the_dead_are_replaced_and_the_map_stays():
    game = leaving(20).do(do.Abandon("W")).add("pit", (3, 1)).do(OUT, NO_EVENT)
    assert game.do(do.Sell("H", "chain"))["H"].gold == 25
    assert game.refusal(do.Replace("H")) == "AHQ-TOWN-6"
    game.do(do.Replace("W"), "7 1x9 1").do(do.Choose("W", "warrior")).end()
    assert game["W"].kind == "dwarf" and game.features("pit")
    assert {hero.at for hero in game.known.heroes} == set(game.feature("stairs-out").area)
    assert game.told(ev.ExpeditionBegan)[0].number == 2 and game.end(QUIET).known.phase == "heroes"
