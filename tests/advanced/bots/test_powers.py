"""Bots of both sides, at each level, with The Long Ebb's powers, spells and items."""

import pytest

from tests.advanced.packed import board
from tests.advanced.position import GAME
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.questions import BLOW
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.vocabulary.verbs import Heal

pytestmark = pytest.mark.parametrize("level", ["easy", "standard", "hard"])
NEWCOMERS = {"hero-2": "ebb:bryn", "hero-4": "ebb:nessa"}
HOST = ["ebb:pincer"] * 4


def decided(game, level):
    """Its first deed that is more than a step or a change of weapon."""
    while True:
        seat = GAME.to_act(game.state)[0]
        action = bot(level, seat).choose(game.view(seat), seat, game.actions(seat), Luck(1)).action
        if not isinstance(action, (do.Activate, do.Move, do.Wield)):
            return action
        game.do(action, seat=seat)


def bot(level, seat):
    return RULESET.bots[RULESET.side(seat)][level]


@pytest.mark.parametrize(
    ("drawing", "spell", "components"),
    [
        ("W...ww H...ww ......", "burst-spring", ["hazel-twig"]),
        ("W.Hw.w ..Dw.w ......", "mire", ["blue-clay"]),
        ("W.Hw.w ...w.w ......", "millrace", ["eel-skin"]),
        ("W....w H..... ......", "waterspout", ["hazel-twig"]),
        ("W.Hw.w ..Dw.w ..Ew..", "wet-blanket", ["blue-clay"]),
        ("W.w..w H..w.. w.....", "rising-damp", ["hazel-twig", "well-pebble"]),
    ],
)
def test_a_dowser_casts_each_spell(level, drawing, spell, components):
    kinds = ["ebb:dry-overman"] if spell == "waterspout" else HOST
    game = board(drawing, *kinds, answers={"hero-4": "ebb:nessa"})
    game["W"].spells, game["W"].gear = [f"ebb:{spell}"], {f"ebb:{each}": 1 for each in components}
    game["W"].wielding = ""
    assert decided(game.do(do.Activate("W")), level).spell == f"ebb:{spell}"


def test_a_dowser_heals_her_friends_between_fights(level):
    game = board("W.H ..D ...", answers=NEWCOMERS).hurt("H", 1).do(do.Activate("W"))
    assert decided(game, level).spell == "ebb:sweet-water"


def test_a_shotfirer_throws_powder_into_a_crowd(level):
    game = board("D...ww ....ww ......", *HOST, answers=NEWCOMERS)
    assert decided(game, level).spell == "ebb:shotfirer/short-fuse"


def test_a_hero_draws_the_weapon_that_tells_against_the_family(level):
    for kind, weapon in ("ebb:dripstone", "ebb:salt-pick"), ("warrior", "sword"):
        game = board("Hw", kind).equip("H", "ebb:salt-pick")
        assert type(decided(game, level)) is do.Attack and game["H"].wielding == weapon


def test_an_archer_keeps_a_rare_arrow_for_where_it_tells(level):
    def shot(drawing, *kinds):
        game = board(drawing, *kinds).equip("E", "ebb:brine-arrow", "ebb:squib-arrow")
        return decided(game.do(do.Activate("E")), level).missile

    assert shot("E....w H..... ......", "ebb:dripstone") == "ebb:brine-arrow"
    assert shot("E...ww H...ww ......") == "ebb:squib-arrow"
    assert shot("E....w H..... ......", "goblin-archer") == "arrow"


@pytest.mark.parametrize("item", ["ebb:brine-flask", "ebb:overmans-whistle"])
def test_a_hero_spends_a_charge_on_a_great_foe(level, item):
    game = board("H..w ..w. ....", "ebb:dry-overman", "ebb:pincer").equip("H", item)
    assert decided(game, level).item == item


def test_a_hero_does_not_spend_a_whole_fight_on_a_boon_that_costs_nothing(level):
    own = 'races.a = { like = "human", replaces = "human", abilities.a.effects.do = "fate" }'
    game = board("Hw", own=own, master=True)
    deeds = {type(decided(game.next_turn(), level)) for _ in range(4)}
    assert deeds == {do.Cast, do.Attack}


def test_a_hurt_hero_drinks_where_it_can_do_no_harm(level):
    game = board("H..+ ...| ...|").hurt("H", 3).add("ebb:seep", (1, 0))
    assert type(decided(game, level)) is do.Use


def test_a_rich_party_learns_its_own_school_and_buys_the_new_wares(level):
    game = board("<EW ...", answers=NEWCOMERS)
    for hero in game.known.heroes:
        hero.stored = 2000
    game.do(do.TakeStairs("E", "stairs-out"), "6,6")
    while len(game.known.shopping) > 1 or type(decided(game, level)) is not do.EndPhase:
        game.do(decided(game, level))
    held = {item for hero in game.known.heroes for item in hero.gear}
    assert game["W"].spells[4].startswith("ebb:")
    assert held >= {"ebb:salt-pick", "ebb:brine-arrow", "ebb:brine-flask", "ebb:safety-lamp"}


def test_a_game_master_throws_gas_and_calls_the_roll(level):
    game = board("HD...w EW.... ......", "ebb:wheezer", master=True, fate=2).end()
    assert decided(game, level).spell == "ebb:wheezer/bladder"
    game = board("H..w DM.. S...", "ebb:dry-overman", master=True, fate=2).end()
    assert decided(game, level).spell == "ebb:dry-overman/roll-call"


def test_a_game_masters_flier_goes_over_the_front_rank(level):
    game = board("W.H..w ..D...", "ebb:flake", master=True).end()
    target = decided(game, level).target
    assert target == ("hero-2" if level == "easy" else "hero-4")


def test_a_game_master_aims_a_further_blow(level):
    game = board("HwW", "ebb:pincer", master=True).end()
    asked = Question(BLOW, "AHQ-X-3", ("hero-1", "hero-4"), (game["monster"].id,))
    answer = bot(level, "master").answer(game.view("master"), "master", asked, Luck(1))
    assert answer == ("hero-1" if level == "easy" else "hero-4")


def test_a_monster_that_stays_beyond_a_junction_is_at_last_gone_after(level):
    game = board("..H:.w ...:..", master=True)
    game.known.dungeon.section(game["warrior"].at).kind = "junction"
    game.exit((3, 0), "north", ":")
    game.known.turn, game.known.fight.idle = 12, 11
    assert isinstance(decided(game, level), do.Attack)


def test_a_free_boon_does_not_keep_a_healer_from_his_patient(level):
    boon = 'abilities.luck = { effects = [{ do = "fate", by = 1 }], hint = 4 }'
    own = f'statuses.lucky = {{ name = "Lucky", {boon} }}'
    game = board("WH... .....", own=own).afflict("W", "mine:lucky").hurt("H", 1)
    game["H"].gear.pop("healing-potion", 0)
    game["H"].changed()
    game.do(do.Activate("W"))
    assert game.known.catalogue.abilities[decided(game, level).spell].does(Heal)
