"""What the town's cards offer, and what the log says of a new Hero."""

import pytest

from tests.advanced.dungeon.test_town import town
from tests.advanced.position import GAME, Script
from tests.advanced.scene.pointing import SCREEN, press, scene, view
from tests.english import InEnglish
from undercroft.core.engine.game import Setup
from undercroft.games.advanced import campaign
from undercroft.games.advanced.actions import Concede
from undercroft.games.advanced.orders.kinds import Swap
from undercroft.games.advanced.rules import creation
from undercroft.games.advanced.ruleset import RULESET


def ware(game, name):
    cards = (card for stall in scene(game).prompt.buttons for card in stall.menu)
    return next(card for card in cards if card.label.startswith(name))


@pytest.mark.parametrize("drawing", ["<.HD ..EW", "<.H. ...."])
def test_better_armour_is_offered_in_place_of_the_old_whose_price_counts(drawing):
    game = town(175, drawing=drawing)
    card = ware(game, "Plate armour")
    swap = card.menu[0]
    assert not card.refusal and not swap.refusal and not swap.confirm
    assert swap.label == "For Aldric Thorne, in place of the chain armour"
    assert swap.detail == "It sells for 25: 175 gold to pay. Has 175 gold."
    press(game, swap)
    hero = game["H"]
    assert ("plate" in hero.gear, "chain" in hero.gear, hero.gold) == (True, False, 0)
    assert hero.armoured


def test_nothing_is_sold_for_a_swap_that_cannot_be_paid_for():
    game = town(170, drawing="<.H. ....")
    reason = ware(game, "Plate armour").refusal.reason
    assert reason == "Aldric Thorne is 5 gold short, even with the chain armour sold."
    assert SCREEN.follow(view(game), "hero-1", Swap("chain", "plate")) is None
    assert SCREEN.follow(view(game), "hero-1", Swap("chain", "moon")) is None


def test_any_of_three_weapons_may_make_room_and_a_magic_one_is_asked_about():
    game = town(100, drawing="<.H. ....").equip("H", "dagger", "magic-axe")
    swaps = ware(game, "Halberd").menu
    assert [(swap.command.order.sell, bool(swap.confirm)) for swap in swaps] == [
        ("sword", False),
        ("dagger", False),
        ("magic-axe", True),
    ]
    press(game, swaps[1])
    assert ("halberd" in game["H"].gear, "dagger" in game["H"].gear) == (True, False)
    assert not ware(game, "Shield").menu  # his own is just the same


def test_every_die_of_a_new_hero_is_told():
    table = Script("7 1 2 3 4 5 6 7 2 3")
    creation.roll_up(town().state, table, "hero-1", "Ann")
    _, first, second = map(SCREEN.words, table.events)
    assert (first.text, second.text) == ("Ann rolls 5 dice.", "Ann rolls 4 dice.")
    assert [*first.detail.splitlines(), *second.detail.splitlines()] == [
        "Weapon Skill 6: 1 (D6) + 5",
        "Bow Skill 5: 2 (D4) + 3",
        "Strength 7: 3 (D4) + 4",
        "Toughness 8: 4 (D4) + 4",
        "Speed 8: 5 (D6) + 3",
        "Bravery 9: 6 (D8) + 3",
        "Intelligence 10: 7 (D8) + 3",
        "Wounds 3: 2 (D4) + 1",
        "Gold 70: 3 (D4) + 4, times 10",
    ]


def returning(drawing="<.HD ...."):
    game = town(drawing=drawing).afflict("H", "lost-leg", "lost-hand", "sickened")
    GAME.apply(game.state, "hero-1", Concede(), Script())
    return campaign.carry(game.state)


@pytest.mark.parametrize("names", ["Cid", "Aldric Thorne, Borga Flintmane, Cid"])
def test_a_name_goes_to_the_newcomer_in_a_returning_party(names):
    seats = dict.fromkeys(("hero-1", "hero-2", "hero-3", "master"), "standard")
    scenario = RULESET.scenarios.built_in()["gnawed-vault"]
    state = GAME.start(scenario, Setup(seats, (), {"names": names}, returning()), Script("6 6"))
    assert [hero.name for hero in state.known.heroes] == ["Aldric Thorne", "Borga Flintmane", "Cid"]


members_of = InEnglish(RULESET.campaign).members


def test_a_roster_names_each_lasting_hurt():
    members = members_of(returning())
    assert [each.hurts for each in members] == [("Lost a hand", "Lost a leg"), ()]


def test_new_heroes_are_asked_about_only_while_a_seat_has_none():
    fields = RULESET.scenarios.form(RULESET.scenarios.built_in()["gnawed-vault"])
    pair, whole = (members_of(returning(each)) for each in ("<.HD ....", "<.HD ..EW"))
    assert [field.is_asked(pair) for field in fields] == [True, True]
    assert [field.is_asked(whole) for field in fields] == [False, False]
