"""Monsters that regenerate, strike twice, frighten, poison, fly or throw gas; auras and pushes."""

import pytest

from tests.advanced.packed import board, pack, refused
from tests.advanced.position import QUIET, scenario, square
from tests.english import english
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.bots.heroes import rankings
from undercroft.games.advanced.ruleset import RULESET

X3 = pytest.mark.rule("AHQ-X-3")
GAS = "ebb:wheezer/bladder"


def blows(game):
    return [(roll.target.id, roll.free) for roll in game.told(ev.Tested) if roll.purpose == "hit"]


@X3
def test_it_regenerates_as_each_turn_starts_until_it_is_sodden():
    game = board("H...w", "ebb:dripstone", master=True).hurt("monster", 1)
    assert game.next_turn()["monster"].wounds == 3
    assert game.afflict("monster", "ebb:sodden").next_turn()["monster"].wounds == 3


@X3
def test_a_second_blow_may_be_at_another_foe_and_has_its_own_free_attacks():
    game = board("HwD", "ebb:pincer", master=True).end()
    game.attack("monster", "H", "2 12 1x3 2", ["D"])
    assert blows(game) == [("hero-1", False), ("hero-2", False), ("hero-2", True)]
    assert game.refusal(do.Attack("monster", "H"))


@X3
def test_a_solo_monster_strikes_twice_at_the_weakest_and_spares_the_fallen():
    game = board("HwW", "ebb:pincer").end(QUIET).proceed("2 2")
    assert blows(game) == [("hero-4", False)] * 2
    game = board("H.wW", "ebb:pincer").end(QUIET).proceed("9 9,9,9")
    assert blows(game) == [("hero-4", False)] and game["W"].wounds == 0


@X3
def test_a_game_master_may_hold_a_blow_that_only_the_fallen_could_take():
    game = board("H.wW", "ebb:pincer", master=True).end()
    assert game.attack("monster", "W", "9 9,9,9", ["no"])["W"].life == "alive"


@X3
def test_a_hero_with_two_blows_turns_to_the_next_foe():
    game = board("wHw").afflict("H", "ebb:millrace").attack("H", "warrior", "9 9,9,9,1 2")
    assert [target for target, _ in blows(game)] == [game["warrior"].id, game["warrior 2"].id]


@X3
def test_the_fearsome_call_for_bravery_and_the_fearless_need_none():
    game = board("Hw", "ebb:hollow-diver", master=True).next_turn("9")
    assert game.refusal(do.Attack("H", "monster")) == "AHQ-COM-11"
    game = board("Ww", "ebb:hollow-diver", master=True).afflict("W", "fearsome")
    assert not game.end().told(ev.Tested)


@X3
def test_a_power_that_frightens_costs_those_in_range_their_next_phase():
    game = board("HD....w E......", "ebb:dry-overman", master=True).end()
    game.cast("monster", "ebb:dry-overman/roll-call", dice="10").end()
    assert [m.id for m in game.known.party if m.has("cannot-act")] == ["hero-2"]
    assert not game.end()["D"].has("cannot-act")


@X3
def test_a_slow_poison_acts_once_for_each_of_its_turns():
    game = board("Hw", "ebb:urchin", master=True).end().attack("monster", "H", "9 9,1,1 10")
    assert (game["H"].wounds, game.value("H", "sp")) == (3, 3)
    assert game.end()["H"].wounds == 2
    assert (game.next_turn()["H"].wounds, game.value("H", "sp")) == (2, 6)
    game = board("Hw", "ebb:urchin", master=True).end().attack("monster", "H", "9 9,1,1 9")
    assert not game["H"].lastings


@X3
def test_a_flier_passes_models_and_death_zones_and_lands_on_free_floor():
    game = board("w.HO.C.+.", "ebb:flake", master=True).end()
    for taken in (2, 0), (3, 0), (5, 0):
        assert game.refusal(do.Move("monster", taken)) == "AHQ-X-3"
    assert game.refusal(do.Move("monster", (7, 0)))
    assert game.move("monster", (6, 0)).where("monster") == (6, 0)
    assert board("w.H..", "ebb:crustling", master=True).end().refusal(do.Move("monster", (4, 0)))


@X3
def test_a_solo_flier_crosses_a_chasm():
    game = board("H.........w ........... ...........", "ebb:flake")
    game.add("chasm", (5, 1), squares=tuple(square((5, y)) for y in range(3)))
    assert game.end(QUIET).proceed("2").where("monster") == (1, 0)


@X3
def test_a_hero_flies_only_in_combat():
    wings = 'statuses.wings = { name = "Wings", traits = ["flies"] }'
    assert not board("HD.O.w", own=wings).afflict("H", "mine:wings").refusal(do.Move("H", (4, 0)))
    assert board("HD.", own=wings).afflict("H", "mine:wings").refusal(do.Move("H", (2, 0)))


@X3
def test_thrown_gas_is_resisted_as_a_traps_is_and_spares_what_does_not_breathe():
    game = board("HD...w w.....", "ebb:wheezer", "ebb:crustling", master=True).end()
    game.cast("monster", GAS, square=(1, 0), dice="7 8")
    assert [(roll.who.id, roll.needed) for roll in game.told(ev.Tested)] == [
        ("hero-1", 7),
        ("hero-2", 7),
    ]
    assert (game["H"].wounds, game["D"].wounds, game.value("D", "ws")) == (4, 3, 6)
    assert game.end().features("gas") and not game.next_turn().features("gas")


@X3
def test_gas_with_no_effects_of_its_own_takes_one_roll_on_the_gas_table():
    own = imp('target = "template", effects = [{ do = "gas" }]')
    game = board("HD..w", "mine:imp", own=own, master=True).end()
    game.cast("monster", "mine:imp/a", square=(1, 0), dice="12 12 7")
    assert game["H"].is_under("sickened") and game["D"].is_under("sickened")


@X3
def test_a_solo_monster_throws_gas_over_friends_who_do_not_breathe():
    game = board("Hw....w", "ebb:crustling", "ebb:wheezer")
    game.end(QUIET).proceed("2").proceed("1")
    assert [each.spell for each in game.told(ev.SpellCast)] == [GAS]


@X3
def test_the_previews_tell_of_each_blow_and_of_the_chance_to_breathe_gas():
    game = board("H...w w....", "ebb:wheezer", "ebb:pincer", master=True).end()
    screen, view = RULESET.for_scenario(game.scenario).screen, game.view("master")

    def lines(action):
        return english(screen.explain(view, "master", game.resolved(action))).lines

    assert "The attack is 2 blows, and these odds are for each." in lines(
        do.Attack("monster 2", "H")
    )
    assert lines(do.Cast("monster", GAS, square=(0, 0)))[1:] == (
        "Aldric Thorne: 50% to breathe it in",
    )


@pytest.mark.rule("AHQ-PACK-2")
def test_an_aura_follows_its_bearer_and_ends_with_him():
    kinds = "ebb:dry-overman", "ebb:crustling", "warrior", "ebb:crustling"
    game = board("Hwww...w.", *kinds, master=True).end()

    def skills():
        return [game.value(each.id, "ws") for each in game.known.monsters]

    assert skills() == [8, 7, 6, 6]
    game.move("monster 4", (5, 0))
    assert skills() == [8, 7, 6, 7]
    game.end().hurt("monster", 1).attack("H", "monster", "9 9,1,1,1")
    assert skills() == [6, 6, 6]


@pytest.mark.rule("AHQ-PACK-3")
def test_a_push_is_straight_away_and_stops_short_of_what_is_in_the_way():
    own = 'spells.gust = { name = "Gust", target = "model", effects = { do = "push", squares = 3 }}'
    for drawing, end in ("W.w.....", 5), ("W.w.O...", 3), ("W.ww....", 2), ("W.w.+...", 3):
        game = board(drawing, own=own).equip("W", "wand-of-mine:gust")
        game.cast("W", "mine:gust", "warrior", item="wand-of-mine:gust")
        assert game.where("warrior") == (end, 0)


def imp(*abilities):
    held = (f"abilities.{key} = {{ {each} }}" for key, each in zip("ab", abilities, strict=False))
    return f'monsters.imp = {{ like = "warrior", {", ".join(held)} }}'


@pytest.mark.rule("AHQ-SOLO-7")
@pytest.mark.parametrize(
    ("power", "idle"),
    [
        ('target = "friends", effects = [{ do = "say", text = "Up!" }, { do = "heal" }]', 0),
        ('effects = [{ do = "heal", on = "user" }]', 0),
        ('effects = [{ do = "count", flag = "chants" }]', 11),
    ],
)
def test_a_solo_monster_strikes_rather_than_use_a_power_to_no_end(power, idle):
    game = board("Hw..w", "mine:imp", own=imp(power)).end(QUIET)
    game.known.fight.idle = idle
    assert blows(game.proceed("2")) == [("hero-1", False)] and not game.told(ev.SpellCast)


@pytest.mark.parametrize(("crowd", "dice"), [(39, "1"), (40, "")])
def test_nobody_is_summoned_into_a_crowd(crowd, dice):
    own, tables = imp('effects = [{ do = "summon" }]'), {"wanderers": {"1-12": ""}}
    drawing = " ".join(["H" + "w" * (crowd - 30) + "." * (40 - crowd), *["." + "w" * 10] * 3])
    game = board(drawing, "mine:imp", own=own, master=True, tables=tables).end()
    assert len(game.cast("monster", "mine:imp/a", dice=dice).told(ev.TableRolled)) == len(dice)


@X3
def test_one_that_bursts_as_it_is_slain_catches_all_round_it():
    own = imp('when = "slain", target = "template", effects = [{ do = "wound" }]')
    game = board("Hww.D", "mine:imp", own=own).attack("H", "monster", "9 9,9,9,1")
    assert [game[each].wounds for each in ("H", "warrior", "D")] == [3, 2, 4]


@X3
def test_a_spell_sets_off_what_answers_harm():
    game = board("W..w", "mine:imp", own=imp('when = "harmed", effects = [{ do = "wound" }]'))
    assert game.cast("W", "flames-of-death", square=(3, 0), dice="9,1x4")["W"].wounds == 2


def test_nothing_is_asked_as_a_game_is_set_up_and_any_spell_can_be_ranked():
    own = """races.human = { like = "human", replaces = "human", abilities.a = { \
when = "turn-starts", effects.do = "wound" } }
spells.bane = { name = "Bane", target = "model", effects.do = "poison" }"""
    game = board("H.", own=own)
    assert (game["H"].wounds, game.next_turn()["H"].wounds) == (4, 3)
    assert "mine:bane" in [each.id for each in rankings.ranking(game.known.catalogue).spells]


THORNS = 'when = "harmed", effects = [{ do = "wound" }]'
MENDS = 'when = "harmed", effects = [{ do = "heal", on = "user" }]'


@X3
def test_abilities_that_could_set_each_other_off_without_end_are_refused():
    assert "endless loop: 'mine:imp/b' sets itself off, through 'mine:imp/a'" in refused(
        imp(THORNS, MENDS)
    )
    assert not refused(imp(THORNS, MENDS + ", uses = 3"))
    assert not refused(imp(THORNS, MENDS + ", if = [{ roll = 6, above = 3 }]"))
    stats = dict.fromkeys(("ws", "bs", "s", "t", "sp", "br", "int", "w", "dice"), 3)
    mends = {"when": "harmed", "effects": [{"do": "heal", "on": "user"}]}
    own = scenario(
        monsters={"slug": stats | {"name": "Slug", "abilities": {"a": mends}}},
        characters=["slug"],
        sources=[pack(imp(THORNS))],
    )
    (problem,) = RULESET.scenarios.check(own)
    assert problem.where == "monsters, slug" and "endless loop" in str(problem.message)


def test_a_scenarios_monster_with_an_unknown_rule_is_warned_of():
    stats = dict.fromkeys(("ws", "bs", "s", "t", "sp", "br", "int", "w", "dice"), 3)
    for rule, places in ("AHQ-MON-99", ["monsters, slug, rule"]), ("AHQ-MON-9", []):
        slug = stats | {"name": "Slug", "rule": rule}
        found = RULESET.scenarios.check(scenario(monsters={"slug": slug}, characters=["slug"]))
        assert [each.where for each in found] == places
