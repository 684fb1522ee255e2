"""The edges of blows, shots, spells and seats, and what the log says of them."""

import pytest

from tests.advanced.base import FOLLOWERS
from tests.advanced.position import GAME, QUIET, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import arrivals, encounters, models, statuses, wounds, zones
from undercroft.games.advanced.state import Armed, Band, Lasting

rule = pytest.mark.rule
BOW = "supple-long-bow"
MISS, KILL = "3", "11 11,11,11,1"


def shoot(game, dice, missile="arrow", who="E", weapon=BOW):
    return game.do(do.Shoot(who, "w", weapon, missile), dice)


@rule("AHQ-HTH-2", "AHQ-HTH-3")
def test_the_log_shows_what_went_into_a_blow_and_which_was_free():
    game = position("Hw").attack("H", "w", f"12 1x4 {MISS}")
    (_, first), (_, free) = game.last.log(ev.Tested)
    assert first.reasons == (
        ev.Reason("base", 7),
        ev.Reason("target-ws", 6),
        ev.Reason("own-ws", -8),
    )
    assert (first.free, free.free, game.last.cited(ev.Tested)) == (
        False,
        True,
        ["AHQ-HTH-2", "AHQ-HTH-3"],
    )
    assert game.last.stakes[:2] == [(game["w"].id, 5, False), (game["w"].id, 7, False)]


@rule("AHQ-HTH-4")
@pytest.mark.parametrize(("face", "special"), [(10, None), (11, "critical"), (12, "critical")])
def test_a_two_handed_weapon_is_critical_on_eleven_and_on_twelve(face, special):
    game = (
        position("Hw")
        .equip("H", "halberd")
        .attack("H", "w", f"{face} 1x4 {MISS * bool(special)}", weapon="halberd")
    )
    assert game.told(ev.Tested)[0].special == special


@rule("AHQ-HTH-1")
@pytest.mark.parametrize("at", [(0, 0), (2, 0), (0, 2), (2, 2)])
def test_a_long_weapon_reaches_each_of_the_four_diagonals(at):
    game = position(".... .H.. ...w").equip("H", "spear").put("w", at)
    assert not game.refusal(do.Attack("H", "w", "spear"))
    assert game.refusal(do.Attack("H", "w")) == "AHQ-HTH-1"


@rule("AHQ-HTH-5", "AHQ-TRAP-23")
def test_a_friend_does_not_strike_back_at_a_thrall_who_fumbles():
    game = position("HD..w", master=True).afflict("H", "mindstolen").end().attack("H", "D", "1")
    assert len(game.told(ev.Tested)) == 1
    assert game.refusal(do.Shoot("H", "w")) == "AHQ-COM-3"


@rule("AHQ-HEN-5", "AHQ-MON-12", "AHQ-HAZ-9")
def test_weakness_leaves_a_monster_one_die_and_fury_gives_none_to_one_who_has_none():
    game = position("H.g").afflict("g", "sickened")
    assert models.damage_dice(game["g"]) == 1
    maiden = models.from_profile(game.known, FOLLOWERS["maiden"], "hero-1")
    maiden.lastings.append(Lasting(status="fury"))
    assert models.damage_dice(maiden) == 0


@rule("AHQ-RNG-2", "AHQ-EQ-10")
def test_the_log_shows_what_went_into_a_shot_and_a_shield_is_laid_aside_only_for_a_bow():
    (roll,) = shoot(position("E....w"), "2").told(ev.Tested)
    assert roll.reasons == (
        ev.Reason("base", 12),
        ev.Reason("stat", -9, "bs"),
        ev.Reason("range", 1, "5"),
    )
    game = position("H..w").equip("H", "bow", "arrow")
    assert shoot(game, "2", who="H", weapon="bow").told(ev.Tested)[0].reasons[1] == ev.Reason(
        "stat", -6, "bs"
    )
    game = position("H..w").equip("H", "axe", "halberd").do(do.Wield("H", "halberd"))
    assert shoot(game, "2", "", "H", "axe").told(ev.Tested)[0].reasons[1] == ev.Reason(
        "stat", -6, "bs"
    )
    assert game["H"].wielding == "halberd"


@rule("AHQ-RNG-3", "AHQ-RNG-5")
@pytest.mark.parametrize(("skill", "special"), [(3, "critical"), (2, None), (1, None)])
def test_a_twelve_is_no_critical_if_eleven_or_more_was_needed(skill, special):
    game = position(f"W{'.' * (2 + (skill == 1))}w")
    game["W"].stats["bs"] = max(1, skill - 1)
    (roll,) = shoot(game, "12 1", "", "W", "dagger").told(ev.Tested)
    assert (roll.needed, roll.special) == (13 - skill, special)


@rule("AHQ-EQ-6", "AHQ-TRE-14")
def test_a_missile_must_fit_its_bow_and_a_true_one_is_spent_without_a_roll():
    game = position("E..w").equip("E", "crossbow", "bolt", "true-arrow")
    assert game.refusal(do.Shoot("E", "w", BOW, "bolt")) == "AHQ-EQ-6"
    assert game.refusal(do.Shoot("E", "w", "crossbow", "arrow")) == "AHQ-EQ-6"
    spent = ev.Did(game["E"].who, "spends", "true-arrow", 1, game["w"].who)
    assert shoot(game, "1x4", "true-arrow").told(ev.Did)[-1] == spent


@rule("AHQ-OPT-3", "AHQ-RNG-4")
def test_by_option_he_may_move_after_a_throw_but_never_after_a_bowshot():
    game = position(".E..w", options=["attack_then_move"]).equip("E", "axe")
    assert not shoot(game, "2", "", weapon="axe").refusal(do.Move("E", (0, 0)))
    game = position("D.E..w", options=["attack_then_move"])
    assert shoot(game, "2").refusal(do.Move("E", (1, 0))) == "AHQ-COM-1"


@rule("AHQ-SOLO-4", "AHQ-OPT-4")
@pytest.mark.parametrize(
    ("tactic", "is_stopped"), [("attack-then-move", False), ("move-then-attack", True), ("", True)]
)
def test_only_a_monster_moves_after_its_blow_by_the_tactic(tactic, is_stopped):
    game = position("Hw", master=True)
    game.known.fight.tactic = tactic
    assert game.attack("H", "w", MISS)["H"].go.stopped
    assert game.end().attack("w", "H", MISS)["w"].go.stopped == is_stopped


@rule("AHQ-RNG-4", "AHQ-RNG-6")
def test_a_monster_does_not_block_its_own_line_nor_does_one_asleep():
    game = position("H.w.g", master=True).end()
    assert game.refusal(do.Shoot("g", "H")) == "AHQ-RNG-1"
    assert not game.afflict("w", "asleep").refusal(do.Shoot("g", "H"))


@rule("AHQ-COM-7")
def test_a_death_zone_stays_fixed_on_its_enemy_and_the_helpless_fix_none():
    game = position("..c. .Hw. ....", master=True).do(do.Activate("H"))
    game.end().move("c", (1, 0))
    assert (game["H"].focus, game["c"].focus) == (game["w"].id, "hero-1")
    game.known.monsters.sort(key=lambda monster: monster.kind, reverse=True)
    zones.refocus(game.afflict("w", "asleep").known)
    assert (game["H"].focus, game["w"].focus) == (game["c"].id, "")
    zones.refocus(game.hurt("H", 0).known)
    assert (game["H"].focus, game["c"].focus) == ("", "")


@rule("AHQ-KO-5")
@pytest.mark.parametrize(
    ("lost", "harm"), [(1, "wounded"), (2, "wounded"), (3, "knocked-out"), (4, "dead")]
)
def test_fate_is_offered_with_what_the_wounds_would_do_and_all_that_it_would_cancel(lost, harm):
    game = position("cHw D..", fate=1, master=True).end().attack("w", "H", "9 9,1,1", ["no"])
    game.attack("c", "H", f"9 9x{lost} 1x{4 - lost}", ["yes"])
    question = game.last.questions[-1][1]
    assert (question.about, question.amount) == (("hero-1", harm), lost + 1)
    assert (game["H"].wounds, game.told(ev.FateSpent)) == (
        4,
        [ev.FateSpent(game["H"].who, "wounds", lost + 1)],
    )


@rule("AHQ-KO-3", "AHQ-KO-5")
def test_fate_spent_on_a_roll_cancels_no_wounds_and_healed_wounds_are_past_it():
    game = position("Hw", fate=2).attack("H", "w", f"{MISS} 1x4", ["yes"])
    assert game.told(ev.FateSpent) == [ev.FateSpent(game["H"].who, "roll", 0)]
    hero = game.hurt("H", 1)["H"]
    for hurt, left in ((2, 1), (0, 0)):
        hero.go.hurt = hurt
        wounds.heal(game.last, hero, "AHQ-EQ-9", 1)
        assert hero.go.hurt == left


@rule("AHQ-DC-7")
def test_a_monsters_fate_cancels_each_wound_of_the_turn_only_once():
    game = position("HwD", master=True).deal("fate").attack("H", "w", "9 9,1,1,1")
    game.do(do.Arm(Armed("death", monster=game["w"].id)), seat="master").attack("D", "w", KILL)
    assert (game["w"].wounds, game["w"].go.hurt) == (3, 0)


@rule("AHQ-DC-7")
def test_fate_armed_for_a_monster_that_has_gone_is_taken_back():
    game = position("H..aw", master=True).deal("fate", "escape").end()
    game.hidden.characters[:] = ["warpweaver", "warlord"]
    game.do(do.Arm(Armed("death", monster=game["a"].id))).do(do.PlayCounter("escape", game["a"].id))
    assert (game.hidden.hand, game.hidden.characters) == (
        ["fate"],
        ["assassin", "warpweaver", "warlord"],
    )
    assert game.refusal(do.PlayCounter("fate")) == "AHQ-DC-1"


@rule("AHQ-DC-5", "AHQ-DC-6")
def test_a_character_joins_the_monsters_last_placed_and_may_escape():
    game = position("w./H./..c", master=True).deal("character", "escape").end()
    game.known.fight.arrivals, game.hidden.characters[:] = True, ["assassin"]
    game.do(do.PlayCounter("character"), answers=[(5, 0)])
    assert (game.where("a"), game.refusal(do.PlayCounter("escape", game["a"].id))) == ((5, 0), None)


@rule("AHQ-EXP-6", "AHQ-DC-1")
def test_the_roll_for_a_counter_is_logged_and_draws_none_from_an_empty_pool():
    game = position("H.", master=True)
    assert game.end(11).told(ev.Tested) == [ev.Tested(None, "counter", 11, 12, False, False)]
    game.deal(*list(game.hidden.pool)).end()
    assert game.end(12).told(ev.CounterDrawn) == []


@rule("AHQ-COM-11")
def test_fear_lasts_for_his_own_phase_and_no_longer():
    game = position("Hz", master=True).next_turn("12")
    assert game.told(ev.StatusGained) == [ev.StatusGained(game["H"].who, "afraid", 0)]
    assert game.end().last.log(ev.StatusEnded) == [
        ("AHQ-COM-11", ev.StatusEnded(game["H"].who, "afraid"))
    ]


@rule("AHQ-COM-9")
def test_a_monster_that_has_attacked_opens_no_door_and_one_that_ran_opens_only_one():
    game = position("H/.w/D", master=True).do(do.Shut("H", (0, 0))).end().put("w", (1, 0))
    game["w"].go.acted = True
    assert game.refusal(do.Open("w", (0, 0))) == "AHQ-COM-1"
    game["w"].go.run = 3
    assert not game.refusal(do.Open("w", (0, 0)))
    game["w"].go.used.append("door")
    assert game.refusal(do.Open("w", (0, 0))) == "AHQ-COM-1"


@rule("AHQ-HERO-10", "AHQ-DC-1", "AHQ-SOLO-7", "AHQ-COM-3")
def test_each_seat_keeps_to_its_own():
    game = position("HDM..w")
    for seat in ("hero-4", "zealot", game["M"].id, game["w"].id):
        assert GAME.refusal(game.view("H"), seat, do.EndPhase()).rule == "AHQ-HERO-10"
    for model, seat in (("H", "D"), ("D", "H"), ("M", "D"), ("w", "H")):
        assert game.refusal(do.EndTurn(model), seat) == "AHQ-HERO-10"
    assert GAME.refusal(game.view("H"), "hero-1", do.EndTurn("nobody")).rule == "AHQ-EXP-7"
    assert GAME.refusal(game.view("master"), "hero-1", do.TakeOver()).rule == "AHQ-DC-1"
    assert game.refusal(do.Proceed(), "master") == "AHQ-EXP-1"
    game.end(QUIET)
    for action in (do.EndTurn("w"), do.EndPhase(), do.PlayCounter("ambush")):
        assert game.refusal(action, "master") == "AHQ-SOLO-7"
    game.known.fight.tactic = "shoot"
    game.do(do.TakeOver())
    assert (game.known.fight.tactic, game.refusal(do.Proceed())) == ("", "AHQ-EXP-1")
    assert game.refusal(do.EndTurn("H"), "master") == "AHQ-COM-3"


def scroll(game, spell, target="", **aim):
    item = f"scroll-of-{spell}"
    return game.equip("W", item), do.Cast("W", spell, target, item=item, **aim)


@rule("AHQ-MAG-1", "AHQ-TRE-11")
def test_a_scroll_holds_its_own_spell_alone_and_a_monster_casts_from_memory():
    game = position("W..v", master=True).equip("W", "scroll-of-fireball")
    for spell in ("choke", "lightning-bolt"):
        assert game.refusal(do.Cast("W", spell, "v", item="scroll-of-fireball")) == "AHQ-MAG-1"
    assert do.Cast(game["v"].id, "flaming-skull") in game.end().actions()


@rule("AHQ-MAG-4", "AHQ-MAG-7", "AHQ-MAG-12", "AHQ-MAG-18")
@pytest.mark.parametrize(
    ("spell", "target", "aim", "refusal"),
    [
        ("fireball", "", {"square": (9, 9)}, "AHQ-MAG-16"),
        ("open-window", "", {"square": (1, 1)}, "AHQ-MAG-4"),
        ("open-window", "", {"square": (0, 0), "wall": "south"}, "AHQ-MAG-4"),
        ("open-window", "", {"square": (0, 0), "wall": "north"}, None),
        ("bright-key", "", {"square": (0, 1)}, "AHQ-MAG-7"),
        ("bright-key", "", {"square": (1, 1), "wall": "west"}, "AHQ-MAG-7"),
        ("still-air", "", {"square": (1, 1)}, "AHQ-MAG-12"),
        ("still-air", "", {"square": (3, 2)}, None),
        ("lightning-bolt", "D", {}, "AHQ-MAG-18"),
    ],
)
def test_what_a_spell_needs_of_its_aim(spell, target, aim, refusal):
    game = position("W../... ...|... D..|..w", doors=[((0, 0), "north")])
    game["D"].life = "dead"
    game, cast = scroll(game, spell, target, **aim)
    assert game.refusal(cast) == refusal


@rule("AHQ-MAG-3", "AHQ-HAZ-12")
def test_a_spell_uses_up_the_circles_power_and_no_other_effect():
    game = (
        position("WH")
        .afflict("W", "courage", "empowered", "strength")
        .cast("W", "dragon-armour", "H")
    )
    assert [effect.status for effect in game["W"].lastings] == ["courage", "strength"]
    assert game.told(ev.SpellCast) == [ev.SpellCast(game["W"].who, "dragon-armour", game["H"].who)]


@rule("AHQ-MAG-10")
def test_the_caster_picks_whom_the_wind_speeds_unless_there_is_enough_for_all():
    game, cast = scroll(position("WHD"), "swift-wind")
    game.do(cast, 3, ["D", "H"])
    assert [game[name].is_under("swift") for name in "WHD"] == [False, True, True]
    game, cast = scroll(position("WHD"), "swift-wind")
    assert game.do(cast, 5).last.questions == []
    for master in (True, False):
        game = position("H....vw", master=master).end("" if master else QUIET)
        game["v"].spells = ["swift-wind"]
        if master:
            game.cast("v", "swift-wind", dice=1, answers=[game["w"].id])
        else:
            game.proceed(1)
        assert [game[name].is_under("swift") for name in "vw"] == [not master, master]


@rule("AHQ-MAG-9", "AHQ-TRE-7")
def test_an_amulet_wards_off_an_enemys_flight():
    game = position(".H...v", master=True).equip("H", "amulet-of-warding").end()
    game["v"].spells = ["flight"]
    assert game.cast("v", "flight", "H", "9").where("H") == (1, 0)


@rule("AHQ-MAG-5", "AHQ-MAG-11")
def test_a_template_passes_over_the_dead_and_one_revived_does_nothing_that_turn():
    game = (
        position("W..D..H")
        .hurt("D", 0)
        .cast("W", "flames-of-death", dice="11,1,1,1,1", square=(3, 0))
    )
    assert zones.under(game.known, (square((3, 0)),)) == []
    game, cast = scroll(game.next_turn(), "power-of-the-phoenix", "D")
    assert game.do(cast, 9).refusal(do.Move("D", (4, 0))) == "AHQ-EXP-2"


def arriving(game, *kinds, section=None):
    band = Band(monsters=[encounters.muster(game.state, kind) for kind in kinds], section=section)
    arrivals.deploy(game.known, game.last, band, close=False)
    return [xy(monster.at) if monster.at else None for monster in band.monsters]


@rule("AHQ-DC-3", "AHQ-SOLO-8")
def test_wanderers_take_the_farthest_squares_in_sight_the_greatest_last_of_all():
    assert arriving(position("H......"), "warrior", "warlord", "champion") == [
        (4, 0),
        (6, 0),
        (5, 0),
    ]
    assert arriving(position("H..+....."), "warrior") == [(2, 0)]
    assert arriving(position("H.+.."), "warrior", "warrior", "warlord") == [None, None, (1, 0)]


@rule("AHQ-DC-3")
def test_a_game_master_picks_among_the_farthest_squares_that_tie():
    game = position("...H...w", master=True).deal("ambush").end()
    game.do(do.PlayCounter("ambush"), "3", [(6, 0)])
    assert game.offered() == {(0, 0), (6, 0)}


@rule("AHQ-SUR-3", "AHQ-SUR-5", "AHQ-HAZ-15")
def test_one_who_finds_no_square_is_left_out_and_a_king_is_seated_before_his_subjects():
    game = position("H+.")
    assert arriving(game, "champion", "warrior", "warlord", section=1) == [None, (1, 0), None]
    assert [event.what for event in game.told(ev.Did)] == ["left-out"] * 2
    game = position("H+...")
    band = Band(
        monsters=[encounters.muster(game.state, kind) for kind in ("warrior", "warlord")], section=1
    )
    band.monsters[1].seated = True
    arrivals.deploy(game.known, game.last, band, close=False)
    assert band.monsters[1].at == game.known.dungeon.tiles[1].box.centre


@rule("AHQ-SUR-5", "AHQ-DC-5")
def test_there_is_no_combat_if_no_monster_finds_a_square():
    game = position("H").end("12 3")
    assert (game.known.fight, game.known.phase, game.told(ev.SurpriseRolled)) == (
        None,
        "heroes",
        [],
    )
    assert position("H....").end("12 3 12 1").known.fight.arrivals


@rule("AHQ-SOLO-6")
def test_a_stand_off_is_counted_from_the_last_blow_at_one_who_is_conscious():
    game = position("Hw")
    game.known.fight.idle = 7
    assert game.attack("H", "w", MISS).known.fight.idle == 0


@rule("AHQ-SOLO-5")
def test_an_archer_shoots_or_finds_a_line_or_else_fights():
    def turn(drawing, dice="", *conditions):
        game = position(drawing).afflict("g", *conditions).end(QUIET).proceed(dice)
        return game.where("g"), [roll.purpose for roll in game.told(ev.Tested)]

    assert turn("H...g", MISS) == ((4, 0), ["shoot"])
    assert turn("Hg...", MISS) == ((1, 0), ["hit"])
    assert turn("H...g", "", "unloaded") == ((4, 0), [])
    assert turn("H../... ...|... ...|g..") == ((3, 0), [])
    assert turn("H+.g") == ((1, 0), [])


@rule("AHQ-SOLO-6", "AHQ-MAG-18")
def test_a_monster_aims_a_spell_at_the_weakest_hero():
    game = position("H....v W.....")
    game["v"].spells = ["lightning-bolt"]
    assert game.end(QUIET).proceed("1x6").told(ev.SpellCast)[0].target == game["W"].who


@rule("AHQ-SOLO-3", "AHQ-COM-9")
def test_a_pursuer_reopens_only_a_door_that_is_on_its_way():
    game = position(f"H{'.' * 12}w/.")
    game.door((13, 0)).is_open = False
    game.known.dungeon.changed(game.door((13, 0)))
    game.afflict("w", "paralysed").end(QUIET).proceed()
    assert not game.door((13, 0)).is_open


@rule("AHQ-COM-8")
@pytest.mark.parametrize(("condition", "refusal"), [("courage", None), ("choking", "AHQ-COM-8")])
def test_only_choking_bars_running(condition, refusal):
    assert position("H...w").afflict("H", condition).refusal(do.Run("H")) == refusal


@rule("AHQ-SUR-3")
def test_monsters_found_in_mid_combat_keep_two_squares_off():
    game = position("w..H/.....")
    game.known.met = [Band(monsters=[encounters.muster(game.state, "sentry")], section=1)]
    assert game.end(QUIET).where("s") == (5, 0)


@rule("AHQ-EXP-7")
def test_in_combat_a_lair_in_sight_stops_no_move():
    game = position("w..H.../..c")
    lurker = game.known.monsters.pop()
    lurker.at, game.known.lairs = 0, [Band(monsters=[lurker], section=lurker.home)]
    assert game.move("H", (6, 0)).where("H") == (6, 0)


@rule("AHQ-RNG-5")
@pytest.mark.parametrize(("toughness", "halved"), [(1, 1), (3, 1), (7, 3)])
def test_a_critical_shot_halves_toughness_but_not_below_one(toughness, halved):
    game = position("E..w")
    game["w"].stats["t"], game["w"].stats["w"], game["w"].wounds = toughness, 9, 9
    assert shoot(game, "12 1x4").told(ev.DamageRolled)[0].toughness == halved


@rule("AHQ-MAG-9", "AHQ-TRE-7")
def test_an_amulet_does_not_ward_off_a_friends_flight():
    game, cast = scroll(position("WH...").equip("H", "amulet-of-warding"), "flight", "H")
    assert game.do(cast, "1", [(4, 0)]).where("H") == (4, 0)


@rule("AHQ-COM-1", "AHQ-EXP-3")
def test_opening_a_door_cites_the_rule_of_its_turn():
    assert position("w..H+.").do(do.Open("H", (3, 0))).last.cited(ev.DoorMoved) == ["AHQ-COM-1"]
    assert position("H+.").do(do.Open("H", (0, 0)), QUIET).last.cited(ev.DoorMoved) == ["AHQ-EXP-3"]


@rule("AHQ-MAG-15")
def test_choking_kills_however_late_in_the_expedition():
    game = position("HD")
    game.known.turn = 1000
    statuses.gain(game.known, game.last, game["H"], "choking", "AHQ-MAG-15", 1)
    assert game.next_turn().next_turn().told(ev.Fell) == [ev.Fell(game["H"].who, "choked")]
