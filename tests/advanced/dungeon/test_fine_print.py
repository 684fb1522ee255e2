"""The edges of rooms, hazards and traps, and what the log says of them."""

import pytest

from tests.advanced.dungeon.springing import ROOM, SPOTTED, in_chest, underfoot
from tests.advanced.position import GAME, QUIET, Script, position, square
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import followers, gear, statuses, wounds

rule = pytest.mark.rule
FIGHT = f"{QUIET} 12 1"


def opening(dice, drawing="<.DH+ ..EW|", **more):
    """The Human opens the door of a room; a small one's centre is (6, 0)."""
    return position(drawing, **more).do(do.Open("H", (3, 0)), dice)


def at_the(kind, **fields):
    return position("H.. ..D").add(kind, (1, 0), **fields)


def use(game, kind, dice="", item="", who="H"):
    return game.do(do.Use(who, kind, item), dice)


def hemmed_in(game, action, dice):
    """By tiles that no exit leads to, which the invariants would refuse."""
    game.last = Script(dice)
    GAME.apply(game.state, "hero-1", game.resolved(action), game.last)
    game.last.finish()
    return game


def laid(game):
    return [(e.what, e.sort, e.sections, e.doors, e.cramped) for e in game.told(ev.Laid)]


@rule("AHQ-GEN-7", "AHQ-GEN-8", "AHQ-GEN-9", "AHQ-HAZ-4")
def test_the_log_says_what_sort_of_room_is_laid_with_how_many_doors():
    assert laid(opening(f"1 9 {QUIET}")) == [("room", "normal", 1, 2, False)]
    assert laid(opening(f"9 1 8 {FIGHT}")) == [("room", "lair", 1, 0, False)]
    assert laid(opening(f"7 3 1 3 {FIGHT}")) == [("room", "hazard", 1, 1, False)]
    game = position("<.DH+ ..EW|").lay("room", (9, -12), 5, 25)
    for top in (-8, 3):
        game.lay("room", (4, top), 5, 6)
    assert laid(hemmed_in(game, do.Open("H", (3, 0)), f"9 1 8 {FIGHT}")) == [
        ("room", "lair", 1, 0, True)
    ]


def junction():
    game = position("D...H .....").lay("junction", (5, 0), 2, 2)
    return game.exit((4, 0), "east", ":").exit((6, 0), "east", ":")


@rule("AHQ-GEN-4", "AHQ-GEN-5", "AHQ-GEN-9")
def test_the_log_says_what_sort_of_passage_is_laid_and_whether_it_had_to_be_cut_short():
    assert laid(junction().move("H", (5, 0), f"3 5,5 5,5 {QUIET}")) == [
        ("passage", "right-turn", 2, 0, False)
    ]
    game = hemmed_in(
        junction().lay("room", (12, -2), 5, 5), do.Move("H", (5, 0)), f"3 5,5 2,2 {QUIET}"
    )
    assert laid(game)[0] == ("passage", "dead-end", 1, 0, True)


@rule("AHQ-GEN-5")
def test_wanderers_are_in_the_farthest_section_of_a_new_passage():
    game = junction().move("H", (5, 0), f"9 1,1 5,5 3 {FIGHT}")
    assert game.where("s")[0] >= 7 + 10


@rule("AHQ-HAZ-7")
@pytest.mark.parametrize(("face", "wounds"), [(4, 3), (5, 4)])
def test_there_are_sixty_rats_and_they_bite_on_four_or_less(face, wounds):
    game = use(opening(f"7 5 1 1 {QUIET}"), "rats", face)
    assert (game["H"].wounds, game.told(ev.Counted)[0].amount) == (wounds, 60 - face)


@rule("AHQ-HAZ-6", "AHQ-HAZ-8", "AHQ-EQ-8")
@pytest.mark.parametrize(
    ("kind", "item", "count", "cited"),
    [
        ("rats", "greek-fire", 2, "AHQ-HAZ-6"),
        ("rats", "rat-poison", 1, "AHQ-HAZ-6"),
        ("bats", "greek-fire", 2, "AHQ-HAZ-6"),
        ("bats", "screech-bug", 1, "AHQ-HAZ-6"),
        ("mould", "greek-fire", 1, "AHQ-HAZ-8"),
    ],
)
def test_what_it_takes_to_clear_a_room(kind, item, count, cited):
    game = at_the(kind, count=9).equip("D", *[item] * (count - 1))
    assert game.refusal(do.Use("H", kind, item)) == "AHQ-EQ-8"
    use(game.equip("H", item, item), kind, item=item)
    who = game["H"].who
    assert game.last.log(ev.Did) == [
        ("AHQ-HAZ-16", ev.Did(who, "spends", item, count)),
        (cited, ev.Did(who, "clears", kind)),
    ]
    assert sum(game[name].gear.get(item, 0) for name in "HD") == 1


@rule("AHQ-HAZ-4")
def test_a_crossing_takes_spikes_as_well_as_rope():
    game = at_the("chasm", roped=True).equip("H", "rope", "rope")
    assert game.refusal(do.Use("H", "chasm", "rope")) == "AHQ-HAZ-4"
    assert use(game.equip("D", "spikes", "spikes"), "chasm", item="rope")["D"].gear["spikes"] == 1


@rule("AHQ-HAZ-10", "AHQ-HAZ-17")
@pytest.mark.parametrize(
    ("dice", "sort", "size"), [("1", "normal", 25), ("7", "normal", 25), ("9 8", "lair", 50)]
)
def test_the_room_below_a_grate_is_as_large_as_its_sort(dice, sort, size):
    game = use(at_the("grate", roped=True), "grate", f"{dice} {FIGHT * (sort == 'lair')}")
    assert laid(game) == [("room", sort, 1, 0, False)]
    assert len(game.known.dungeon.section(game["H"].at).box.all_squares()) == size
    assert game.told(ev.Did)[1] == ev.Did(game["H"].who, "descends")
    if sort == "normal":
        assert use(game.next_turn(), "rope").told(ev.Did)[1].what == "ascends"


def with_maiden(drawing):
    game = position(drawing)
    followers.enlist(game.known, game.last, "maiden", "hero-1", "AHQ-HAZ-2").at = square((0, 0))
    return game.check()


@rule("AHQ-MON-12")
def test_the_maiden_takes_a_rope_but_opens_and_carries_nothing():
    game = with_maiden(".+. H|. D|.").put("D", (1, 0)).hurt("H", 0).equip("D", "rope")
    assert (
        game.refusal(do.Open("maiden", (0, 0)))
        == game.refusal(do.Carry("maiden", "H"))
        == "AHQ-MON-12"
    )
    game = with_maiden(".. H.").add("grate", (1, 0), roped=True).equip("H", "rope")
    game["H"].gold = 5
    assert (
        game.refusal(do.Give("H", "maiden", "rope"))
        == game.refusal(do.Give("H", "maiden", gold=5))
        == "AHQ-HERO-9"
    )
    assert not game.refusal(do.Use("maiden", "grate"))
    game["maiden"].go.acted = True
    assert game.refusal(do.Use("maiden", "grate")) == "AHQ-MON-12"


@rule("AHQ-HAZ-2")
@pytest.mark.parametrize(("gap", "is_freed"), [(32, True), (80, False)])
def test_a_captive_joins_a_party_that_is_near_when_a_combat_is_won(gap, is_freed):
    game = position("Hw" + "/....." * 16).add("maiden", (gap, 0)).attack("H", "w", "11 11,11,11,1")
    assert len(game.known.party) == 1 + is_freed


@rule("AHQ-HAZ-12")
@pytest.mark.parametrize(
    ("before", "after"), [((2, 2), (1, 1)), ((1, 0), (0, 0)), ((0, 0), (0, 0))]
)
def test_doom_takes_a_fate_point_for_good_but_none_that_he_has_not(before, after):
    game = at_the("magic-circle")
    hero = game["H"]
    hero.stats["fate"], hero.fate = before
    assert use(game, "magic-circle", 1).told(ev.Did)[1] == ev.Did(
        hero.who, "loses-fate", "for-good", 1
    )
    assert (hero.stats["fate"], hero.fate) == after


@rule("AHQ-HAZ-5", "AHQ-HAZ-14")
def test_a_ruby_or_a_ring_comes_with_no_gold():
    for game, item in (
        (use(at_the("statue"), "statue", 12), "ruby"),
        (use(at_the("trapdoor"), "trapdoor", "4 7"), "gold-ring"),
    ):
        assert game.told(ev.Gained) == [ev.Gained(game["H"].who, 0, ((item, 1),))]


@rule("AHQ-HAZ-8", "AHQ-HAZ-11", "AHQ-HAZ-12")
def test_the_small_effects_of_hazards():
    game = use(at_the("trapdoor"), "trapdoor", "4 1 7")
    assert game.value("H", "ws") == 8 - 2
    game = use(at_the("pool"), "pool", 5)
    assert (game["H"].fate, game.told(ev.Did)[1].amount) == (1, 1)
    assert use(at_the("magic-circle").hurt("H", 1), "magic-circle", 10)["H"].wounds == 2
    assert use(at_the("trapdoor"), "trapdoor", "1 1 1 9,1,1")["H"].wounds == 3


@rule("AHQ-SPOT-1", "AHQ-SPOT-4")
def test_the_log_shows_what_went_into_spotting_and_disarming():
    game = in_chest(position("DC"), "shock", spot=SPOTTED, who="D", then=QUIET)
    (spot,), (disarm,) = game.told(ev.Tested), game.do(do.Disarm("D", "chest"), 12).told(ev.Tested)
    assert (spot.purpose, spot.reasons) == (
        "spot",
        (ev.Reason("trap", 8, "shock"), ev.Reason("source", -2, "dwarf")),
    )
    assert (disarm.purpose, disarm.reasons) == (
        "disarm",
        (ev.Reason("trap", 11, "shock"), ev.Reason("source", -2, "dwarf")),
    )
    assert game.told(ev.Did) == [ev.Did(game["D"].who, "gains-knack", amount=1)]


@rule("AHQ-TRAP-6")
def test_gas_clears_after_the_next_turn():
    game = underfoot(position(ROOM), "gas", "6")
    assert game.features("gas") and not game.next_turn().features("gas")


@rule("AHQ-TRAP-17", "AHQ-KO-5")
def test_gas_does_not_paralyse_one_whose_wound_fate_cancels():
    game = underfoot(position(ROOM, fate=1), "gas", "7 1", answers=["no", "no", "yes"])
    assert (game["H"].wounds, game["H"].lastings, game["H"].fate) == (4, [], 0)


@rule("AHQ-MAG-15")
def test_a_second_choking_does_not_put_off_the_end_but_another_effect_begins_again():
    game = position("H.")
    known, hero = game.known, game["H"]
    for turns in (1, 3):
        for kind in ("choking", "strength", "asleep"):
            statuses.gain(known, game.last, hero, kind, "AHQ-MAG-15", turns)
    assert [(e.status, e.last - known.turn) for e in hero.lastings] == [
        ("choking", 1),
        ("strength", 3),
        ("asleep", 3),
    ]


@rule("AHQ-TRAP-12")
def test_more_than_enough_strength_restrains_a_thrall_too():
    game = position(".D. EWH .M.").afflict("W", "mindstolen").end(QUIET)
    assert game.told(ev.Did) == [ev.Did(game["W"].who, "restrained")]


@rule("AHQ-TRAP-17", "AHQ-SOLO-10")
def test_in_solo_play_one_who_is_maddened_wanders_by_lot():
    game = position("D.H..").afflict("H", "maddened").end(QUIET).proceed(choices=3)
    assert (game.where("H"), game.told(ev.Tested)) == ((4, 0), [])


@rule("AHQ-TRAP-8", "AHQ-HEN-5")
@pytest.mark.parametrize(
    ("who", "left", "is_maimed"),
    [("H", 2, True), ("H", 1, True), ("H", 0, False), ("M", 2, True), ("M", 1, False)],
)
def test_a_limb_is_lost_only_by_one_who_lives_through_the_wound(who, left, is_maimed):
    game = position("HMD").hurt(who, left)
    wounds.wound(game.state, game.last, game[who], 1, "AHQ-TRAP-8", "lost-leg")
    assert bool(game.told(ev.StatusGained)) == is_maimed


@rule("AHQ-MON-12")
def test_the_maiden_picks_nothing_up():
    game = with_maiden(".. H.")
    gear.drop(game.known, square((1, 0)), 5, {"rope": 1})
    assert game.refusal(do.PickUp("maiden", game.known.piles[0].id)) == "AHQ-HERO-9"


@rule("AHQ-HAZ-1", "AHQ-HAZ-7", "AHQ-HAZ-9")
@pytest.mark.parametrize(
    ("dice", "kind", "count", "size"),
    [
        ("4 1", "statue", 0, 1),
        ("5 1 1", "rats", 60, 25),
        ("5 1 7", "bats", 0, 25),
        ("6 1", "mould", 0, 25),
        ("7 1 3", "mushrooms", 3, 1),
        ("11", "trapdoor", 0, 1),
    ],
)
def test_only_rats_and_mushrooms_are_counted_and_vermin_and_mould_fill_the_room(
    dice, kind, count, size
):
    feature = opening(f"7 {dice} {QUIET}").feature(kind)
    assert (feature.count, len(feature.area)) == (count, size)
