"""A pack's callings, schools and items, and its traps and hazards in the game's tables."""

from fractions import Fraction

import pytest

from tests.advanced.packed import board, refused, sources
from tests.advanced.position import QUIET, begin
from tests.english import english
from undercroft.core.engine.table import Stakes
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.screen.scene import Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dice import D12
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scene import chances

X4, X5, X6 = (pytest.mark.rule(f"AHQ-X-{n}") for n in (4, 5, 6))
NEWCOMERS = {"hero-2": "ebb:bryn", "hero-3": "osric", "hero-4": "ebb:nessa"}
FLASK, DOUSE = "ebb:brine-flask", "ebb:brine-flask/douse"


def town(*gear):
    """Aldric is H, the Shotfirer D, the Wizard E and the Dowser W."""
    game = board("<HD .EW", answers=NEWCOMERS).equip("H", *gear)
    for hero in game.known.heroes:
        hero.stored = 1020
    return game.do(do.TakeStairs("H", "stairs-out"), "6,6")


def reason(game, action):
    action = game.resolved(action)
    return str(RULESET.game.refusal(game.view(action.model), action.model, action).reason)


@X4
def test_a_caster_learns_the_spells_and_buys_the_components_of_his_own_school():
    game = town()
    assert game.refusal(do.Learn("W", "still-air")) == "AHQ-X-4"
    assert game.refusal(do.Learn("E", "ebb:waterspout")) == "AHQ-X-4"
    assert game.refusal(do.Buy("W", "fire-dust")) == "AHQ-X-4"
    assert game.refusal(do.Buy("E", "ebb:hazel-twig")) == "AHQ-X-4"
    game.do(do.Learn("W", "ebb:waterspout")).do(do.Buy("W", "ebb:hazel-twig"))
    assert (game["W"].spells[-1], game["W"].gold) == ("ebb:waterspout", 850)
    assert not game.refusal(do.Learn("E", "still-air"))


@X4
def test_the_town_offers_each_caster_his_own_spells():
    game = town()
    screen = RULESET.for_scenario(game.scenario).screen
    prompt = english(screen.scene(game.view("W"), Viewer("hero-4", ("hero-4",)))).prompt
    assert "Waterspout" in str(prompt) and "Hazel twig" in str(prompt)
    assert "Still Air" not in str(prompt) and "Fire dust" not in str(prompt)


@X4
def test_any_caster_uses_a_wand_of_any_school():
    game = board("W..w", answers=NEWCOMERS).equip("W", "wand-of-lightning-bolt")
    game.cast("W", "lightning-bolt", "warrior", "9,1x5", item="wand-of-lightning-bolt")
    assert game["warrior"].wounds == 2


@X4
def test_a_calling_bars_gear_by_its_kind_and_by_its_traits():
    game = town().do(do.Sell("D", "leather"))
    assert [game.refusal(do.Buy("D", each)) for each in ("shield", "chain", "leather")] == [
        "AHQ-HERO-8",
        "AHQ-HERO-8",
        None,
    ]


@X4
@X6
def test_a_new_race_is_rolled_and_a_calling_may_need_scores_or_a_race():
    rolled = {"party": "rolled"}
    game = begin("H", "11 1 1x5 3 4 1 1 1", answers=rolled, sources=sources())
    assert (game["H"].kind, game["H"].stats["t"]) == ("ebb:knocker", 6)
    assert reason(game, do.Choose("H", "ebb:dowser")) == "A Dowser needs Intelligence 8."
    assert game.do(do.Choose("H", "ebb:shotfirer"))["H"].has("unbreathing")
    own = sources('callings.delver = { like = "warrior", name = "Delver", races = ["dwarf"] }')
    game = begin("H", "1 1x9 1", answers=rolled, sources=own)
    assert reason(game, do.Choose("H", "mine:delver")) == "Only a Dwarf can be a Delver."


def test_the_town_says_why_there_is_no_room():
    game = town("axe", "spear")
    assert [reason(game, do.Buy("H", each)) for each in ("shield", "chain", "dagger")] == [
        "Aldric Thorne has a shield already, and can carry only one shield.",
        "Aldric Thorne has a suit of chain armour already, and can carry only one suit of armour.",
        "Aldric Thorne carries three weapons already.",
    ]


@X5
def test_charges_go_with_the_item_and_a_supply_is_gone_with_its_last():
    game = board("DH..w", "ebb:dripstone", master=True).equip("H", FLASK)
    game.cast("H", DOUSE, "monster", "1x6", item=FLASK).do(do.Give("H", "D", f"{FLASK}@2"))
    game.cast("D", DOUSE, "monster", "1x6", item=f"{FLASK}@2").next_turn()
    assert str(game["D"].derived.carried[-1].noun()) == "Flask of old sea (1 charge)"
    game.cast("D", DOUSE, "monster", "1x6", item=f"{FLASK}@1")
    assert not [item for each in game.known.party for item in each.gear if "flask" in item]


def test_the_odds_of_a_power_count_the_toughness_that_it_takes_first():
    game = board("H..w", "ebb:crustling").equip("H", FLASK)
    douse = game.known.catalogue.abilities[DOUSE]
    assert chances.blast(game.known, game["H"], douse, game["monster"]).wound == Fraction(63, 64)


@X5
def test_a_spent_weapon_stays_in_hand_and_keeps_only_what_is_always_on():
    own = """items.brand = { like = "sword", changes.ws = 1, charges = 1, abilities.a = { \
when = "hits", effects = [{ do = "wound" }] } }"""
    game = board("Hw", own=own, master=True).equip("H", "mine:brand")
    game.attack("H", "warrior", "9 1x4", weapon="mine:brand").next_turn()
    game.attack("H", "warrior", "9 1x4")
    assert (game["warrior"].wounds, game.value("H", "ws")) == (2, 9)
    assert str(game["H"].derived.in_hand.noun()) == "Sword (spent)"


@X5
def test_charges_do_not_come_back_in_town_and_fetch_less():
    game = town(f"{FLASK}@1")
    assert game.do(do.Sell("H", f"{FLASK}@1"))["H"].gold == 1011


@X5
def test_a_supply_with_a_power_and_no_charges_is_used_up():
    own = 'items.salts = { name = "Salts", kind = "supply", abilities.a.effects.do = "heal" }'
    game = board("H.", own=own).equip("H", "mine:salts").hurt("H", 1)
    game.cast("H", "mine:salts/a", item="mine:salts")
    assert game["H"].wounds == 4 and "mine:salts" not in game["H"].gear


@X5
def test_a_weapon_adds_its_dice_only_against_its_family():
    game = board("wHw", "ebb:dripstone", master=True).equip("H", "ebb:salt-pick")
    game.attack("H", "monster", "9 1x6", weapon="ebb:salt-pick").next_turn()
    assert len(game.attack("H", "warrior", "9 1x4").told(ev.DamageRolled)[0].dice) == 4


@X5
def test_a_special_missile_works_as_it_hits_and_is_never_found():
    game = board("E..w", "ebb:crustling", master=True).equip("E", *["ebb:brine-arrow"] * 2)
    shot = do.Shoot("E", "monster", "supple-long-bow", "ebb:brine-arrow")
    assert game.do(shot, "9 1x5").value("monster", "t") == 7
    game.next_turn().do(shot, "9 7,7,1x3")
    assert not game.known.fight and "ebb:brine-arrow" not in game["E"].gear


@X5
def test_a_missile_may_burst_on_a_template():
    game = board("E..ww").equip("E", "ebb:squib-arrow")
    game.do(do.Shoot("E", "warrior", "supple-long-bow", "ebb:squib-arrow"), "9 1x4 7,1 7,7")
    assert (game["warrior"].wounds, game["warrior 2"].wounds) == (2, 1)


@X5
def test_a_throw_has_nothing_from_the_weapon_in_hand():
    own = """items.brand = { like = "sword", against.wickmoths = 2, abilities.a = { \
when = "hits", effects = [{ do = "wound" }] } }"""
    game = board("H..w", own=own).equip("H", "mine:brand", "dagger").do(do.Wield("H", "mine:brand"))
    assert game.do(do.Shoot("H", "warrior", "dagger"), "11 1")["warrior"].wounds == 3


@X6
def test_a_joining_table_is_rolled_in_place_of_the_games_on_its_number():
    game = board("H.. ... ...").end("1 9 9 12")
    assert game.told(ev.Trapped)[0].trap == "alarm"
    game = board("H.. ... ...").end("1 10 1 12")
    assert game.told(ev.Trapped)[0].trap == "ebb:salt-fall"


def test_the_die_that_joins_a_table_can_be_rolled_by_hand():
    game = board("H.")
    wanted = DiceWanted("master", "", D12, 1, "referee", "joins", Stakes("ebb:mine-traps", 10))
    call = english(RULESET.for_scenario(game.scenario).real_dice.call(game.view("master"), wanted))
    assert "“Dangers of the mine”" in call.title and "On 10 or more" in call.text


@X6
def test_a_packs_trap_may_strike_all_under_a_template():
    game = board("HD.E .... ....").end("1 1 10 1 1 6 6 10,1,1")
    assert [hero.wounds for hero in game.known.heroes] == [4, 3, 4]


@X6
def test_a_packs_monsters_join_a_scenarios_own_rows_unless_those_name_the_pack():
    def met(row, dice):
        game = board("H....", tables={"wanderers": {"1-12": row}}).end(f"12 {dice} 12 1")
        return game.known.monsters[0].kind

    assert met("zombie", "9 5") == "ebb:pincer"
    assert met("zombie", "8 5") == "zombie"
    assert met("ebb:flake", "5") == "ebb:flake"


@X6
def test_a_packs_hazard_is_found_and_tried_in_its_own_words():
    game = board("H+ .| .|")
    game.do(do.Open("H", (0, 0)), f"1 7 10 6 1 {QUIET}")
    assert game.features("ebb:tally-board")
    game = board("H.. ... ...").add("ebb:tally-board", (1, 0))
    screen, deed = RULESET.for_scenario(game.scenario).screen, do.Use("H", "ebb:tally-board")
    assert str(screen.explain(game.view(), "hero-1", game.resolved(deed)).title) == (
        "Take the brass check"
    )
    assert game.do(deed, "8")["H"].fate == 1
    assert "takes the last check" in str(screen.words(game.told(ev.Did)[0]).text)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('tables.a = { name = "A", joins = "lair", traps.1-12 = "pit" }', "go under monsters"),
        ('tables.a = { like = "pool", joins = "pool" }', "replaced but not joined"),
        ('tables.a = { name = "A", joins = "chest-trap", traps.1-12 = "pit" }', "no pit fits"),
        ('tables.a = { name = "A", joins = "chest", goods.1-12 = "chest" }', "these tables loop"),
        ('tables.a = { name = "A", joins = "a", traps.1-12 = "pit" }', "cannot be joined"),
        ('items.a = { like = "sword", charges = 2 }', "its charges need a spell"),
        ('items.a = { like = "axe", charges = 2, spell = "choke" }', "never thrown"),
        ('items.a = { like = "sword", against.undaed = 2 }', "did you mean 'undead'"),
        ('items.a = { like = "arrow", abilities.a.effects.do = "heal" }', "a missile has no"),
        ('callings.a = { like = "warrior", schools = ["fire"] }', 'needs the trait "caster"'),
        ('hazards.a = { like = "rats", label = "Stamp" }', "has a label or tried"),
    ],
)
def test_a_fault_is_named(text, fault):
    assert fault in refused(text)
