"""A quest's own shop and currency, and the flags that a campaign remembers."""

import msgspec
import pytest

from tests.heroquest.position import GAME, Position
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.screen.scene import Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene import preparations

pytestmark = pytest.mark.rule("HQ-X-25")

PEARL, SEATS = "ebb:pearl", ("barbarian", "wizard", "master")
HEAD = """
version = 2
game = "heroquest"
name = "Toll"
packs = ["ebb"]
goals = [{ kind = "explore" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }]
"""
SHOP = """
[shop]
name = "The Toll House"
currency = "ebb:pearl"
wares = [
    { item = "helmet", price = 3 },
    { item = "potion-of-healing", price = 1, stock = 2 },
    { item = "spirit-blade", price = 9, if = [{ flag = "friend" }] },
    { item = "helmet", price = 2, if = [{ flag = "friend" }] },
]
"""
FORK = """
remembers = ["paid", "visits"]
branches = [
    { quest = "High Road" },
    { quest = "ferry", if = [{ flag = "paid" }] },
    { quest = "lock-up", after = "defeat", if = [{ flag = "visits", above = 2 }] },
]
[[triggers]]
when = "start"
effects = [{ do = "count", flag = "visits" }, { do = "set", flag = "own" }]
"""


def quest(text):
    return RULESET.with_packs(RULESET.scenarios.read(HEAD + text), ())


def setup(pearls=(2, 2), gold=200, player=PERSON, **flags):
    kits = {
        k: campaign.Kit(gold, [ItemRef(PEARL)] * n) for k, n in zip(SEATS, pearls, strict=False)
    }
    party = msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()
    return Setup(
        dict.fromkeys(SEATS, player), answers={"spells": "suggested"}, party=party, flags=flags
    )


def shopping(text=SHOP, **more):
    return Position(quest(text), setup(**more))


def test_the_buyer_pays_with_his_own_coins_and_then_his_companions():
    game = shopping().do(do.Buy("helmet"), seat="barbarian")
    assert (game.items("barbarian"), game.items("wizard")) == (["helmet"], [PEARL])
    assert game["barbarian"].gold == 200  # the armory's price for it does not stand
    assert game.refusal(do.Buy("helmet"), "barbarian") == "HQ-X-25"
    assert game.do(do.Buy("shield"), seat="barbarian")["barbarian"].gold == 50


def test_a_stock_runs_out():
    game, potion = shopping(), do.Buy("potion-of-healing")
    game.do(potion, seat="wizard").do(potion, seat="barbarian")
    assert game.refusal(potion, "wizard") == "HQ-X-25"


def test_wares_and_prices_hang_on_the_campaigns_flags():
    assert shopping(pearls=(9, 0)).refusal(do.Buy("spirit-blade"), "barbarian") == "HQ-X-25"
    game = shopping(pearls=(11, 0), friend=1)
    game.do(do.Buy("spirit-blade"), seat="barbarian").do(do.Buy("helmet"), seat="barbarian")
    assert game.items("barbarian") == ["spirit-blade", "helmet"]


def test_a_shop_may_sell_for_gold_and_shut_the_armory():
    game = shopping('shop = { armory = false, wares = [{ item = "helmet", price = 30 }] }')
    assert game.refusal(do.Buy("dagger"), "barbarian") == "HQ-X-25"
    assert game.refusal(do.Hire("ebb:mudlark"), "barbarian") == "HQ-X-25"
    assert game.do(do.Buy("helmet"), seat="barbarian")["barbarian"].gold == 170
    assert shopping("shop = { armory = false }").known.phase == "play"


def test_the_screen_shows_the_shop_with_its_prices_and_why_not():
    game = shopping(pearls=(1, 1))
    prompt = preparations.prompt(game.view("barbarian"), Viewer("barbarian", SEATS[:2]))
    assert (str(prompt.title), "The party has 2 Pearls." in str(prompt.text)) == (
        "The Toll House",
        True,
    )
    potion, helmet = prompt.buttons[0].menu
    assert (str(potion.label), str(helmet.label)) == (
        "Potion of Healing · 1 Pearl",
        "Helmet · 3 Pearls",
    )
    assert str(potion.detail).endswith("2 left.") and all(each.command for each in potion.menu)
    assert str(helmet.refusal.reason) == "It costs 3 Pearls; the party has 2."


def test_triggers_give_and_take_several_coins():
    deal = '{ do = "give", item = "ebb:pearl", count = 3 }, '
    deal += '{ do = "take", item = "ebb:pearl", count = 4 }'
    text = f'shop.armory = false\n[[triggers]]\nwhen = "start"\neffects = [{deal}]'
    assert shopping(text).items("barbarian") == [PEARL]


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
def test_bots_spend_the_currency_on_what_they_can_use(level):
    game = Simulation(RULESET, quest(SHOP), setup((3, 3), 0, level), 1)
    while game.state.known.phase == "shop":
        seat, decision = game.decide()
        game.apply(seat, decision.action)
    assert "helmet" in [item.id for item in game.state.known.hero("barbarian").items]


def test_the_printed_sheet_has_the_shop_and_the_branches():
    text = 'shop = { name = "Bob", armory = false, wares = [{ item = "helmet", price = 9 }] }'
    remarks = RULESET.scenarios.briefing(quest(text + FORK)).remarks
    assert {
        "Before the quest, Bob sells: Helmet for 9 gold.",
        "The armory is shut before this quest.",
        "Keep these flags from quest to quest: paid, visits.",
        "After a defeat if visits is above 2, the party may go on to lock-up.",
    } <= {str(each.text) for remark in remarks for each in remark.clauses}


def ended(giver, **flags):
    scenario, before = quest("shop.armory = false" + FORK), setup(**flags)
    game = Position(scenario, before)
    GAME.apply(game.state, giver, do.Concede(), game.last)
    after, _, ways = RULESET.for_scenario(scenario).homecoming(scenario, before, game.state)
    return after.flags, [each.quest for each in ways]


def test_remembered_flags_go_on_with_the_party_and_open_branches():
    assert ended("master") == ({"visits": 1}, ["high-road"])
    flags = {"paid": 1, "visits": 5, "other": 7}
    assert ended("master", paid=1, visits=4, other=7) == (flags, ["high-road", "ferry"])


def test_a_flag_that_the_quest_does_not_remember_starts_at_nothing():
    assert Position(quest(FORK), setup(own=5, paid=2)).hidden.flags == {"paid": 2}


def test_a_defeat_changes_no_flag_unless_a_branch_leads_on_from_it():
    assert ended("barbarian", visits=1) == ({"visits": 1}, [])
    assert ended("barbarian", visits=2) == ({"visits": 3}, ["lock-up"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('branches = [{ quest = "a", if = [{ roll = 6 }] }]', "a branch can test only a flag"),
        ('branches = [{ quest = "a", if = [{ flag = "x" }] }]', "tested that no trigger sets"),
        ('shop.wares = [{ item = "helmet", price = 0 }]', "a ware that is free needs a stock"),
        ('shop.wares = [{ item = "helmit", price = 1 }]', "unknown item 'helmit'"),
        ('shop.like = "ebb:bazaar"', "unknown shop 'ebb:bazaar'"),
    ],
)
def test_the_check_names_a_fault(text, cause):
    (problem,) = RULESET.scenarios.check(quest(text))
    assert cause in problem.message


def test_a_remembered_flag_may_hold_anything_as_far_as_the_check_knows():
    text = 'remembers = ["x"]\n[[triggers]]\nwhen = "start"\nif = [{ flag = "x", is = 4 }]\n'
    assert RULESET.scenarios.check(quest(text + 'effects = [{ do = "wander" }]')) == []
