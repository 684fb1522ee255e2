"""The End phase, after a victory and after an escape."""

import pytest

from tests.advanced.position import position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import aftermath, encounters, gear
from undercroft.games.advanced.state import Band

rule = pytest.mark.rule


def behind_a_door(drawing="DH+..w"):
    """One more unseen phase is an escape."""
    return position(drawing, master=True).next_turn()


@rule("AHQ-COM-5")
def test_the_party_chooses_its_leader_after_an_escape_too():
    game = behind_a_door().next_turn(answers=["D"])
    assert game.told(ev.CombatEnded) == [ev.CombatEnded(escaped=True)]
    assert game.known.leader == game["D"].id
    assert game.told(ev.Did) == [ev.Did(game["D"].who, "leads")]
    game = position(">.HD...w ........").do(do.TakeStairs("H", "stairs-down"), answers=["D"])
    assert game.known.leader == game["D"].id


@rule("AHQ-COM-5")
def test_the_leader_is_asked_and_may_pick_any_hero_on_his_feet():
    game = position("DHw E.. W..").hurt("E", 0).attack("H", "w", "11 11,11,11,1")
    seat, question = game.last.questions[-1]
    assert (seat, question.answers, game.told(ev.Did)) == (
        "hero-1",
        ("hero-1", "hero-2", "hero-4"),
        [],
    )


@rule("AHQ-COM-10", "AHQ-KO-4")
def test_after_an_escape_the_fallen_and_their_goods_are_lost_only_out_of_sight():
    game = position("DH+.E.w", master=True).hurt("D", 0).hurt("E", 0)
    for at, owner in (((0, 0), "hero-4"), ((2, 0), "hero-4"), ((4, 0), "")):
        gear.drop(game.known, square(at), 5, {}, owner)
    game.next_turn().next_turn()
    assert [game[name].life for name in "HDE"] == ["alive", "alive", "gone"]
    assert [xy(pile.at) for pile in game.known.piles] == [(0, 0), (4, 0)]
    assert aftermath.left_lying(game.known) == []


@rule("AHQ-COM-10")
def test_monsters_go_home_with_no_effect_but_their_kings_and_newcomers_wait_too():
    game = position(">.H/..w ...|...").afflict("w", "inspired", "fearsome", "swift")
    section = game["w"].home
    found, wandering = (encounters.muster(game.state, kind) for kind in ("sentry", "champion"))
    game.known.met = [Band(monsters=[found], section=section), Band(monsters=[wandering])]
    game.do(do.TakeStairs("H", "stairs-down"))
    assert [effect.status for effect in game["w"].lastings] == ["inspired"]
    assert [band.monsters for band in game.known.lairs] == [[game["w"]], [found]]
    assert found.met_at == game.known.dungeon.tiles[section].box.centre


@rule("AHQ-RNG-7")
@pytest.mark.parametrize(
    ("weapon", "missile", "needed"), [("axe", "", 7), ("crossbow", "bolt", 7), ("bow", "arrow", 10)]
)
def test_what_a_missile_needs_to_be_found_again(weapon, missile, needed):
    for face in (needed - 1, needed):
        game = position("H..w").equip("H", weapon, *[missile] * bool(missile)).hurt("w", 1)
        dice = 4 if weapon == "crossbow" else 3
        game.do(do.Shoot("H", "w", weapon, missile), f"11 11 1x{dice - 1} {face}")
        assert ((missile or weapon) in game["H"].gear) == (face == needed)


@rule("AHQ-RNG-7")
def test_a_thrown_weapon_that_he_has_no_room_for_lies_at_his_feet_and_the_dead_find_none():
    game = position("HwD").equip("H", "dagger", "spear").do(do.Abandon("D"))
    game.known.fight.missiles = [("hero-2", "axe"), ("gone", "axe"), ("hero-1", "axe")]
    game.attack("H", "w", "11 11,11,11,1 7")
    assert [(xy(pile.at), pile.gold, pile.gear) for pile in game.known.piles] == [
        ((0, 0), 0, {"axe": 1})
    ]
