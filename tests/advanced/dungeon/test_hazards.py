import pytest

from tests.advanced.dungeon.springing import PARTY_SURPRISES, turns_with
from tests.advanced.position import QUIET, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import models

rule = pytest.mark.rule
NO_DOORS, SENTRY = 1, 3
FIGHT = f"{QUIET} {PARTY_SURPRISES}"
KILL = "11 11,11,11,1"  # the Human's blow, against 3 Wounds


def hazard(dice, then=QUIET, drawing="<.DH+ ..EW|", **more):
    """The Human opens the door of a hazard room, whose centre is (6, 0)."""
    return position(drawing, **more).do(do.Open("H", (3, 0)), f"7 {dice} {then}")


def beside(dice, who="H", **more):
    return hazard(dice, **more).put(who, (5, 0))


def use(game, kind, dice="", item="", who="H", answers=()):
    return game.do(do.Use(who, kind, item), dice, answers)


def slay_sentry(game):
    game.end().put("sentry", (4, 0))
    return game.attack("H", "sentry", KILL)


def go_home(game, dice=""):
    for place, model in enumerate(game.known.party):
        game.put(model.id, (place // 2, place % 2))
    return game.do(do.TakeStairs("H", "stairs-out"), f"{dice} 6,6")


def kinds(game):
    return sorted(monster.kind for monster in game.known.monsters)


@rule("AHQ-HAZ-1", "AHQ-HAZ-16")
@pytest.mark.parametrize(
    ("dice", "kind"),
    [("4 1", "statue"), ("7 1 3", "mushrooms"), ("8 1", "grate"), ("9 1", "pool")],
)
def test_a_feature_takes_the_centre_and_using_it_is_an_action(dice, kind):
    game = hazard(dice)
    assert xy(game.feature(kind).at) == (6, 0)
    assert game.refusal(do.Use("H", kind)) == "AHQ-HAZ-16"
    item = "rope" if kind == "grate" else ""
    game.equip("H", "rope").move("H", (5, 0))
    assert game.refusal(do.Use("H", kind, item)) == "AHQ-EXP-2"
    assert kinds(hazard(f"1 {NO_DOORS} {SENTRY}", FIGHT)) == ["sentry"]
    game = use(game.next_turn(), kind, "" if item else 12, item)
    assert game.refusal(do.Move("H", (4, 0))) == "AHQ-EXP-2"


@rule("AHQ-HAZ-2")
def test_a_maiden_is_worth_a_hundred_crowns_if_led_out():
    game = hazard(f"2 {NO_DOORS} 1 {SENTRY}", FIGHT)
    assert len(game.known.party) == 4
    go_home(slay_sentry(game))
    assert sum(hero.gold for hero in game.known.heroes) == 20 + 100 - 4 * 20
    assert len(game.known.party) == 4


@rule("AHQ-HAZ-2")
def test_a_freed_man_at_arms_joins_the_leader():
    game = hazard(f"2 {NO_DOORS} 7 {SENTRY}", FIGHT)
    game.known.leader = "hero-2"
    assert slay_sentry(game)["M"].seat == "hero-2"


@rule("AHQ-HAZ-2")
@pytest.mark.parametrize(("is_shut_in", "left"), [(False, 50), (True, 100)])
def test_a_witch_vanishes_with_half_the_gold_unless_shut_in(is_shut_in, left):
    game = hazard(f"2 {NO_DOORS} 4", master=True).end(PARTY_SURPRISES).end().end()
    game["H"].gold = game["E"].gold = 100
    if is_shut_in:
        game.do(do.Shut("H", (3, 0)))
    game.end().end()
    assert (game["H"].gold, game["E"].gold, game.known.fight) == (left, left, None)


@rule("AHQ-HAZ-2")
def test_a_witch_is_not_shut_in_with_a_hero():
    game = hazard(f"2 {NO_DOORS} 4", master=True).end(PARTY_SURPRISES).end().end()
    game.put("E", (8, 2))["E"].gold = 100
    assert game.do(do.Shut("H", (3, 0))).end().end()["E"].gold == 50


@rule("AHQ-HAZ-2")
def test_a_witch_who_wins_surprise_stays_until_the_heroes_have_had_a_phase():
    game = hazard(f"2 {NO_DOORS} 4", master=True).end("1 12").end().end().end()
    assert (game.known.phase, game.is_dead("witch")) == ("heroes", False)
    assert game.end().end().is_dead("witch")


@rule("AHQ-HAZ-2", "AHQ-HAZ-3")
@pytest.mark.parametrize(("face", "gold", "stays"), [(4, 120, 0), (5, 240, 0), (9, 240, 1)])
def test_a_rogue_hinders_with_traps_and_shows_his_colours_at_the_end(face, gold, stays):
    game = use(beside(f"2 {NO_DOORS} 10"), "rogue")
    assert [game.value("rogue", stat) for stat in ("ws", "t", "sp")] == [8, 10, 6]
    assert game.end("1 1 6 8").told(ev.Tested)[0].needed == 8
    assert game.put("H", (4, -1)).do(do.Disarm("H", "trap"), 7).told(ev.Tested)[0].needed == 7
    game["H"].gold = 240
    go_home(game, face)
    assert sum(hero.gold for hero in game.known.heroes) == gold - 80 - 75 * stays
    assert [model.kind for model in game.known.party[4:]] == ["sergeant"] * stays


def chasm():
    """Its sentry is gone, and the Human stands at the brink."""
    game = hazard(f"3 {NO_DOORS} {SENTRY}", FIGHT).end()
    return game.put("sentry", (4, 0)).attack("H", "sentry", KILL).put("H", (5, 0))


LEAP = do.Leap("H", (6, 0), (7, 0))


@rule("AHQ-HAZ-4", "AHQ-HAZ-18", "AHQ-HAZ-16")
def test_a_chasm_parts_the_room_with_wanderers_a_chest_and_a_door_beyond():
    game = hazard(f"3 9 {SENTRY}", FIGHT).end()
    assert {*map(xy, game.feature("chasm").area)} == {(6, y) for y in range(-2, 3)}
    doors = [xy(way.at)[0] for way in game.known.dungeon.exits.values() if way.beyond is None]
    assert len(doors) == 3 and 8 in doors and 6 not in doors
    assert xy(game.feature("chest").at)[0] > 6 and game.where("sentry")[0] > 6
    game = position("H.w ... ...", master=True)
    game.add("chasm", (1, 1), squares=tuple(square((1, y)) for y in range(3))).end()
    assert game.refusal(do.Move("w", (0, 1))) and game.refusal(do.Leap("w", (1, 1), (0, 1)))
    assert game.move("w", (2, 1)).refusal(do.Leap("w", (1, 1), (0, 1)))


@rule("AHQ-HAZ-4")
def test_a_failed_leap_kills_unless_a_rope_is_held():
    assert chasm().do(LEAP, 6).where("H") == (7, 0)
    assert chasm().do(LEAP, 7)["H"].life == "gone"
    assert chasm().equip("D", "rope").put("D", (4, 0)).do(LEAP, "7 6").where("H") == (5, 0)
    assert chasm().equip("D", "rope").put("D", (4, 0)).do(LEAP, "7 7").is_dead("H")
    assert chasm().put("D", (4, 0)).do(LEAP, 7).is_dead("H")
    game = chasm().equip("E", "rope").put("E", (4, 0)).do(LEAP, "7 5")
    assert game.tested() == [("H", "Speed"), ("E", "Strength")]
    game = chasm().equip("E", "rope").put("E", (4, 0)).put("D", (4, 1)).do(LEAP, "7 6")
    assert game.tested() == [("H", "Speed"), ("D", "Strength")]
    game = chasm().hurt("D", 0).put("D", (4, 0)).do(do.Carry("H", "D")).do(LEAP, 7)
    assert (game["H"].life, game["D"].life, game.known.piles) == ("gone", "gone", [])


@rule("AHQ-HAZ-4")
def test_after_a_roped_leap_rope_and_spikes_make_a_crossing():
    game, bridge = chasm().equip("D", "rope", "rope").put("D", (5, 1)), do.Use("D", "chasm", "rope")
    assert game.equip("E", "spikes").refusal(bridge) == "AHQ-HAZ-4"
    assert game.do(LEAP, 6).move("H", (7, -1)).refusal(do.Move("E", (7, 1)))
    game.do(bridge).move("E", (7, 1))
    assert "rope" not in game["D"].gear and "spikes" not in game["E"].gear
    unroped = chasm().put("D", (5, 1)).do(LEAP, 6).equip("D", "rope", "rope", "spikes")
    assert unroped.refusal(bridge) == "AHQ-HAZ-4"


@rule("AHQ-HAZ-4")
def test_no_crossing_is_made_with_monsters_about():
    game = hazard(f"3 {NO_DOORS} {SENTRY}", FIGHT).end().put("sentry", (8, -2))
    game.equip("D", "rope", "rope", "spikes").put("D", (5, 1)).put("H", (5, 0)).do(LEAP, 6)
    assert game.refusal(do.Use("D", "chasm", "rope")) == "AHQ-HAZ-4"


@rule("AHQ-HAZ-5", "AHQ-HAZ-16")
@pytest.mark.parametrize(
    ("face", "fate", "foes"), [(2, 0, []), (3, 2, ["statue"]), (7, 2, ["warlord"]), (12, 2, [])]
)
def test_the_statues_ruby_is_won_whatever_follows(face, fate, foes):
    game = use(beside(f"4 {NO_DOORS}", fate=2), "statue", f"{face} {FIGHT * bool(foes)}")
    assert (game["H"].fate, game["H"].gear["ruby"], kinds(game)) == (fate, 1, foes)
    assert [monster.has("sentry") for monster in game.known.monsters] == [face == 7] * len(foes)
    if not foes:
        assert game.next_turn().refusal(do.Use("H", "statue")) == "AHQ-HAZ-16"
        assert sum(hero.gold for hero in go_home(game).known.heroes) == 400 - 80


@rule("AHQ-HAZ-6", "AHQ-HAZ-16", "AHQ-EQ-8")
@pytest.mark.parametrize(
    ("face", "kind", "cure", "no_cure"),
    [(6, "rats", "rat-poison", "screech-bug"), (7, "bats", "screech-bug", "rat-poison")],
)
def test_vermin_bar_the_room_until_they_are_cleared(face, kind, cure, no_cure):
    def infested():
        return hazard(f"5 {NO_DOORS} {face}").equip("H", cure, no_cure, "greek-fire")

    game = infested()
    assert game.refusal(do.Move("H", (4, 0)))
    assert game.refusal(do.Use("H", kind, no_cure)) == "AHQ-HAZ-16"
    assert game.refusal(do.Use("H", kind, "greek-fire")) == "AHQ-EQ-8"
    assert "greek-fire" not in use(game.equip("H", "greek-fire"), kind, item="greek-fire")["H"].gear
    burnt = infested().put("H", (0, 0)).put("W", (3, 0))
    burnt.cast("W", "flames-of-death", square=(6, 0))
    for cleared in (game, use(infested(), kind, item=cure), burnt):
        assert not cleared.features(kind)
    assert game.next_turn().move("H", (4, 0)).where("H") == (4, 0)


@rule("AHQ-HAZ-6")
@pytest.mark.parametrize(("spell", "dice"), [("inferno-of-doom", "1"), ("fireball", "")])
def test_any_fire_clears_vermin(spell, dice):
    game = hazard(f"5 {NO_DOORS} 1").put("H", (0, 0)).put("W", (3, 0))
    game.afflict("W", "empowered")["W"].spells.append(spell)
    assert not game.cast("W", spell, dice=dice, square=(6, 0)).features("rats")


@rule("AHQ-EQ-8")
@pytest.mark.parametrize(("x", "refusal"), [(12, None), (13, "AHQ-EQ-8")])
def test_a_friends_supplies_serve_within_twelve_squares(x, refusal):
    game = position("HD" + "." * 12 + " " + "." * 14).add("rats", (0, 1)).put("D", (x, 0))
    assert game.equip("D", "rat-poison").refusal(do.Use("H", "rats", "rat-poison")) == refusal


@rule("AHQ-HAZ-7", "AHQ-HAZ-6")
def test_fighting_vermin_costs_wounds_that_fate_cannot_cancel():
    game = hazard(f"5 {NO_DOORS} 1", fate=2)
    for face in (4, 5, 12, 12, 12, 9, 5):
        use(game, "rats", face).next_turn()
    assert (game["H"].wounds, game.feature("rats").count) == (3, 1)
    assert not use(game, "rats", 5).features("rats")
    game = use(hazard(f"5 {NO_DOORS} 7", fate=2), "bats", 5)
    assert (game["H"].wounds, game.features("bats")) == (1, [])


@rule("AHQ-HAZ-8", "AHQ-HAZ-16")
def test_mould_is_rolled_on_each_entry_unless_it_is_burnt():
    game = hazard(f"6 {NO_DOORS}").move("H", (4, 0), 2).move("H", (5, 0)).move("H", (3, 0))
    assert (game.move("H", (4, 0), 7)["H"].wounds, game.value("H", "ws")) == (3, 6)
    assert game.move("H", (5, 0)).move("D", (4, 0), 1).is_dead("D")
    game = use(hazard(f"6 {NO_DOORS}").equip("H", "greek-fire"), "mould", item="greek-fire")
    assert game.next_turn().move("H", (6, 0)).where("H") == (6, 0)


@rule("AHQ-HAZ-9", "AHQ-HAZ-8")
def test_mushrooms_are_eaten_one_by_one_and_last_through_the_next_combat():
    game = beside(f"7 {NO_DOORS} 3").hurt("H", 1).afflict("H", "rash")
    for face in (7, 9, 11):
        use(game, "mushrooms", face).next_turn()
    assert game["H"].wounds == 4 and game.refusal(do.Use("H", "mushrooms"))
    game.end(f"12 {SENTRY} {PARTY_SURPRISES}").end().put("sentry", (4, 0))
    assert models.allowance(game.known, game["H"]) == 12
    assert not game.attack("H", "sentry", f"{KILL},1")["H"].lastings
    assert use(beside(f"7 {NO_DOORS} 1"), "mushrooms", 1).is_dead("H")
    assert turns_with(use(beside(f"7 {NO_DOORS} 1"), "mushrooms", "3 2"), "H", "asleep") == 1 + 2


@rule("AHQ-HAZ-11", "AHQ-HAZ-16")
def test_a_pool_works_once_for_each_hero():
    game = use(beside(f"9 {NO_DOORS}", fate=2), "pool", 5).next_turn()
    assert game["H"].fate == 3 and game.refusal(do.Use("H", "pool")) == "AHQ-HAZ-16"
    assert use(game.put("D", (7, 0)).hurt("D", 1), "pool", 9, who="D")["D"].wounds == 4
    assert use(game.put("E", (6, 1)), "pool", "2 3", who="E").refusal(do.Move("E", (6, 2)))
    assert turns_with(game, "E", "asleep") == 1 + 3
    assert go_home(game)["H"].fate == 2


@rule("AHQ-HAZ-16")
@pytest.mark.parametrize("kind", ["statue", "pool", "magic-circle", "mushrooms"])
def test_only_a_hero_tries_his_luck(kind):
    game = position("H.M").add(kind, (1, 0), count=1)
    assert [game.refusal(do.Use(who, kind)) for who in "HM"] == [None, "AHQ-HAZ-16"]


@rule("AHQ-HAZ-16")
def test_sleep_alone_never_loses_the_game():
    game = use(beside(f"9 {NO_DOORS}", drawing="...H+"), "pool", f"2 2 {QUIET}x3")
    assert not game.known.outcome and game["H"].is_conscious


@rule("AHQ-HAZ-12")
def test_a_magic_circle_works_once():
    def circle(dice, who="H"):
        return use(
            beside(f"10 {NO_DOORS}", who, fate=2).hurt(who, 1), "magic-circle", dice, who=who
        )

    game = circle(1).put("D", (7, 0))
    assert game.refusal(do.Use("D", "magic-circle")) == "AHQ-HAZ-16"
    assert (go_home(game)["H"].fate, circle(12)["H"].fate, circle(10)["H"].wounds) == (1, 3, 2)
    assert circle(f"2 {SENTRY} {QUIET}").known.fight.surprised == "heroes"
    game = circle(7, "W").next_turn().cast("W", "flames-of-the-phoenix", "W")
    assert "phoenix-feather" in game["W"].gear and not game["W"].lastings


def roped():
    game = beside(f"8 {NO_DOORS}", quest_room=False).equip("H", "rope").put("D", (7, 0))
    assert game.refusal(do.Use("H", "grate")) == "AHQ-HAZ-17"
    return use(game, "grate", item="rope").next_turn()


@rule("AHQ-HAZ-10", "AHQ-HAZ-17")
def test_one_model_a_turn_goes_down_a_rope_to_a_doorless_room():
    game = use(roped(), "grate", 7)
    below = game.known.dungeon.section(game["H"].at)
    assert (below.sort, below.exits, below.id) == ("normal", [], 2)
    assert game.refusal(do.Use("D", "grate")) == "AHQ-HAZ-10"
    use(game.next_turn(), "rope")
    assert game.known.dungeon.section(game["H"].at).id == 1


@rule("AHQ-HAZ-10", "AHQ-HAZ-17", "AHQ-GEN-16")
def test_monsters_below_are_weak_and_unwary_and_theirs_is_no_first_quest_room():
    game = roped().put("E", (6, 1))
    use(game, "grate", f"11 1 {QUIET} 5 7", who="E")
    assert [(s.heroes, s.heroes_won) for s in game.told(ev.SurpriseRolled)] == [((5, 2), True)]
    assert [models.damage_dice(monster) for monster in game.known.monsters] == [1, 1, 1]
    assert game.features("chest") and not game.features("stairs-down")


@rule("AHQ-HAZ-13", "AHQ-HAZ-14")
def test_what_lies_under_a_trapdoor():
    def under(dice, **more):
        return use(beside("11", **more), "trapdoor", dice)

    assert under("1 4 9,1,1,1")["H"].is_under("lost-hand")  # a mantrap, as in a chest
    assert under(2).features("grate") and under(10).features("stairs-down")
    game = under(10, levels=1)
    assert not game.features("stairs-down")
    assert [laid.what for laid in game.told(ev.Laid)] == ["walled-up"]
    assert under(7).next_turn().refusal(do.Use("H", "trapdoor")) == "AHQ-HAZ-16"
    assert under("4 1 2")["H"].wounds == 3
    game = under("4 7")
    game["H"].gold = 200
    assert sum(hero.gold for hero in go_home(game).known.heroes) == 200 + 25 - 80
    game = under(f"4 12 {QUIET}")
    assert (kinds(game), game.known.fight.surprised) == (["undead-skaven"], "heroes")


@rule("AHQ-HAZ-15")
def test_the_monster_on_the_throne_stays_seated_and_inspires_the_rest():
    game = hazard(f"12 {NO_DOORS} 7", FIGHT).end()
    assert game.where("champion") == (6, 0) and not models.allowance(game.known, game["champion"])
    assert (game.value("warrior", "t"), models.damage_dice(game["warrior"])) == (8, 4)
    assert game.value("champion", "t") == 8
    game.put("warrior", (8, 2)).put("H", (5, 0)).attack("H", "champion", KILL)
    assert (game.value("warrior", "t"), models.damage_dice(game["warrior"])) == (7, 3)
