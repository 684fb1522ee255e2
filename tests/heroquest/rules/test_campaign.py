"""Between quests: what is carried over, and the armory."""

import json

import pytest

from tests.heroquest.position import BASE, begin, position, quest
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.actions import (
    Buy,
    Cast,
    Claim,
    Concede,
    Draft,
    Give,
    Leave,
    Ready,
    SearchTreasure,
)

rule = pytest.mark.rule
STAIRS = [{"kind": "stairs", "at": (1, 1)}]
MODERN = ["cards_2021"]


def onward(game, heroes, needs=(), **more):
    """The next quest's armory."""
    return begin(
        quest(pieces=STAIRS, needs=needs), heroes, party=campaign.carry(game.state), **more
    )


def shop(gold, options=()):
    game = position("BW")
    game["barbarian"].gold = game["wizard"].gold = gold
    return onward(game.do(Leave()).do(Leave()), "BW", options=options)


@rule("HQ-END-6", "HQ-DECK-8")
def test_the_living_are_restored_and_keep_their_things_and_the_dead_are_replaced():
    game = position("Bp EW", reward=100).equip("barbarian", "helmet").hurt("barbarian", 1)
    game.roll("11").move((11, 7)).hurt("elf", 1).cast("rock-skin", "elf").do(Leave())
    game.do(SearchTreasure("K"), "brew").do(Leave())
    game = onward(game, "BEW")
    assert (game.known.wins, game.known.phase, len(game.known.deck)) == (["Test"], "shop", 24)
    elf = game["elf"]
    assert (elf.body, elf.gold, elf.lastings, len(elf.spells)) == (6, 50, (), 3)
    assert game.items("wizard") == ["dagger", "heroic-brew"]
    assert (game["barbarian"].gold, game.items("barbarian")) == (0, ["broadsword"])


@rule("HQ-END-6")
def test_a_key_is_left_behind_unless_it_is_good_for_something_else():
    things = [{"id": name, "name": name} for name in ("key", "locket")]
    things.append({"id": "maul", "name": "maul", "attack": 4})
    doors = [{"a": (4, y), "b": (5, y), "key": key} for y, key in ((1, "key"), (2, "maul"))]
    gifts = [{"when": "start", "then": [{"give": each["id"]} for each in things]}]
    game = begin(quest(pieces=STAIRS, things=things, doors=doors, triggers=gifts), "B")
    assert "key" in game.items("barbarian")
    game = onward(game.do(Concede()), "B")
    assert game.items("barbarian") == ["broadsword", "locket", "maul"]


@rule("HQ-END-6", "HQ-END-8")
def test_those_who_concede_or_sit_a_quest_out_keep_their_things():
    game = onward(position("BE").equip("elf", "helmet").do(Concede()), "B")
    game = onward(game.do(Ready()).do(Leave()), "E")
    assert (game.items("elf"), game.known.wins) == (["shortsword", "helmet"], ["Test"])


@rule("HQ-SET-6")
def test_spells_are_divided_anew():
    game = onward(position("E").do(Leave()), "E", spells="draft").do(Ready()).do(Draft("air"))
    assert game["elf"].spells == ["genie", "swift-wind", "tempest"]


def ware(rule_id, *values):
    return pytest.param(*values, marks=rule(rule_id), id=values[0])


@pytest.mark.parametrize(
    ("item", "price", "traits"),
    [
        ware("HQ-ARM-1", "dagger", 25, "anyone"),
        ware("HQ-ARM-2", "staff", 100, "anyone"),
        ware("HQ-ARM-3", "shortsword", 150, ""),
        ware("HQ-ARM-4", "broadsword", 250, ""),
        ware("HQ-ARM-5", "longsword", 350, ""),
        ware("HQ-ARM-6", "crossbow", 350, ""),
        ware("HQ-ARM-7", "battle-axe", 450, ""),
        ware("HQ-ARM-8", "helmet", 125, ""),
        ware("HQ-ARM-9", "shield", 150, ""),
        ware("HQ-ARM-10", "chain-mail", 500, ""),
        ware("HQ-ARM-11", "plate-mail", 850, ""),
        ware("HQ-ARM-12", "tool-kit", 250, "anyone"),
        ware("HQ-ARM-13", "handaxe", 200, "2021"),
        ware("HQ-ARM-14", "bracers", 550, "2021 anyone"),
        ware("HQ-ARM-15", "holy-water", 400, "2021 anyone"),
        ware("HQ-ARM-16", "potion-of-speed", 200, "2021 anyone"),
    ],
)
@rule("HQ-OPT-8")
def test_the_armory_s_wares(item, price, traits):
    assert (shop(900).refusal(Buy(item)) is None) == ("2021" not in traits)
    game = shop(900, MODERN).do(Buy(item))
    assert (game["barbarian"].gold, game.items("barbarian")[-1]) == (900 - price, item)
    assert (game.refusal(Buy(item), "wizard") is None) == ("anyone" in traits)


@rule("HQ-END-6", "HQ-FAQ-10")
def test_stock_is_endless_but_gold_is_not_and_nothing_is_bought_back():
    game = shop(50).do(Buy("dagger")).do(Buy("dagger"))
    assert game.refusal(Buy("dagger")) == "HQ-END-6"
    assert {type(action) for action in game.actions()} == {Ready, Give}
    rich = shop(9999, MODERN)
    assert rich.refusal(Buy("spirit-blade")) == rich.refusal(Buy("heroic-brew")) == "HQ-END-6"


@rule("HQ-END-6")
def test_a_hero_may_buy_for_another_what_that_one_can_use():
    game = shop(200).do(Buy("helmet", "barbarian"), seat="wizard")
    assert (game["wizard"].gold, game["barbarian"].gold) == (75, 200)
    assert "helmet" in game.items("barbarian") and "helmet" not in game.items("wizard")
    assert game.refusal(Buy("helmet", "wizard"), "barbarian") == "HQ-ARM-8"
    assert game.refusal(Buy("dagger", "elf"), "barbarian") == "HQ-END-6"


@rule("HQ-END-6", "HQ-TURN-9")
def test_heroes_pool_their_gold_and_play_starts_when_all_are_ready():
    game = shop(100)
    game["wizard"].at += 2
    game.do(Give("barbarian", gold=25), seat="wizard").do(Buy("helmet")).do(Ready())
    assert game.refusal(Buy("dagger"), "barbarian") == "HQ-END-6"
    assert game.do(Ready(), seat="wizard").known.playing == "barbarian"
    assert game.refusal(Buy("dagger")) == "HQ-END-6"


@rule("HQ-ART-5")
def test_the_spell_ring_stores_a_spell_as_the_next_quest_starts():
    game = position("E").equip("elf", "spell-ring")
    assert len(game["elf"].spells) == 3
    game = onward(game.do(Leave()), "E").do(Ready(), answers=["heal-body"])
    game.hurt("elf", 1).cast("heal-body", "elf").end().cast("heal-body", "elf").end()
    assert game.hurt("elf", 1).refusal(Cast("heal-body", "elf")) == "HQ-CAST-2"


@rule("HQ-END-7")
@pytest.mark.parametrize("at", [(10, 7), (9, 7)], ids=["left lying", "lost to the monsters"])
def test_a_lost_artifact_that_is_needed_is_found_at_the_next_start(at):
    game = position("EBp", at).equip("barbarian", "spirit-blade", "orcs-bane").hurt("barbarian", 1)
    game.roll("11").move((at[0] + 2, 7)).do(Leave())
    search = SearchTreasure("A")
    assert onward(game, "B").do(Ready()).do(search, "gold-15").items("barbarian") == ["broadsword"]
    game = onward(game, "B", needs=["spirit-blade", "spell-ring"]).do(Ready()).do(search)
    assert game.items("barbarian") == ["broadsword", "spirit-blade"]
    assert campaign.read(BASE, campaign.carry(game.do(Leave()).state)).lost == ["orcs-bane"]


@rule("HQ-QUEST-1")
def test_what_was_fetched_is_handed_over_unless_it_is_an_artifact():
    game = position(
        "B .",
        things=[{"id": "relic", "name": "the relic"}],
        goals=[{"kind": "fetch", "target": name} for name in ("relic", "elixir-of-life")],
        treasure=[{"area": (10, 7), "items": ["relic", "elixir-of-life"]}],
    )
    game = onward(game.do(SearchTreasure("K")).do(Leave()), "B")
    assert game.items("barbarian") == ["broadsword", "elixir-of-life"]
    assert not any(item.goal for item in game["barbarian"].items)


@pytest.mark.parametrize(
    ("party", "cause"),
    [
        ([], "damaged"),
        ({"version": 1, "heroes": {"elf": {"gold": -5, "items": []}}}, "damaged"),
        ({"version": 1, "heroes": {"ogre": {"gold": 0, "items": []}}}, "'ogre' is not a hero"),
        ({"version": 3, "heroes": ["elf"]}, "from a newer Undercroft"),
    ],
)
def test_a_party_that_cannot_be_read_is_refused_with_the_cause(party, cause):
    with pytest.raises(BadInput, match=cause):
        campaign.read(BASE, json.dumps(party))


def named_party():
    """Ann has the Wizard, who plays first, and Bo the Barbarian."""
    game = begin(quest(pieces=STAIRS), "BW", dice="6 1", players="Ann, Bo")
    return game.do(Claim("Ann"), seat="wizard")


def seating(game):
    return [(hero.player, hero.id) for hero in game.known.heroes]


@rule("HQ-SET-2")
def test_players_keep_their_heroes_and_their_order_though_a_hero_dies_or_rests():
    game = named_party()
    game["wizard"].status = "dead"
    game = onward(game, "BW", players="Ann, Bo")
    assert (game.known.phase, seating(game)) == ("shop", [("Ann", "wizard"), ("Bo", "barbarian")])
    game = onward(onward(game, "B", players="Ann, Bo"), "BW", players="ann, Bo")
    assert seating(game) == [("ann", "wizard"), ("Bo", "barbarian")]


@rule("HQ-SET-2")
def test_only_a_new_hero_is_picked_unless_the_players_change():
    game = onward(named_party(), "BEW", dice="1 6", players="Ann, Bo")
    assert seating(game) == [("Ann", "wizard"), ("Bo", "barbarian"), ("Bo", "elf")]
    game = onward(named_party(), "BW", dice="1 6", players="Ann, Cy")
    assert game.known.unclaimed == ["barbarian", "wizard"]
