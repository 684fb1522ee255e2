"""The bots with packs' skills, items and followers."""

import msgspec
import pytest

from tests.heroquest.bots.hero_turn import BOT, LUCK, decide, turn
from tests.heroquest.position import position, quest
from tests.heroquest.skilled import (
    SEAL,
    SKILL,
    at_the_armory,
    party_with,
    with_item,
    with_skill,
)
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.questions import NO, OFFER, YES
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.vocabulary.terms import SHOCK

CLEAR = {"goals": [{"kind": "clear"}]}
HUNT = {"goals": [{"kind": "reach", "at": (20, 15)}]}
BLOWS = 'uses = 1\neffects = [{ do = "attack", dice = 3 }]\n'


@pytest.mark.parametrize(
    ("target", "drawing"),
    [
        ('within = "line"', "B..... ...ooo ......"),
        ('within = "around", all = true', "B..o.o ...... ....o."),
    ],
)
def test_a_hero_walks_to_where_his_skill_takes_in_the_most(target, drawing):
    game = with_skill(drawing, f'target = {{ side = "foe", {target} }}\n{BLOWS}', **CLEAR)
    turn(game)
    assert not game.known.monsters


def test_a_hero_closes_to_within_range():
    aim = 'target = { side = "foe", range = 2 }\neffects = [{ do = "slay" }]'
    game = with_skill("B.....y", aim, **CLEAR)
    assert do.Cast(SKILL, game["gargoyle"].id) in turn(game)


def test_a_hero_changes_shape_for_a_fight_and_back_after_it():
    change = 'cost = "free"\nuses = 1\neffects = [{ do = "status", id = "seal" }]'
    game = with_skill("By. ...", change, SEAL.replace("defend = 1", "defend = 3"), **HUNT)
    done = turn(game)
    assert done[:3] == [do.Cast(SKILL), do.Attack(game["gargoyle"].id), do.Cast("p:seal/back")]


def test_a_hero_keeps_a_scroll_and_his_charges_for_a_foe_that_is_worth_them():
    wand = 'target = { side = "foe" }\neffects = [{ do = "damage", amount = 3 }]'
    for foe, is_used in (("g", False), ("y", True)):
        for keys, ability in (('casts = "genie"', ""), ("charges = 2", wand)):
            game = with_item("B" + foe, keys, ability, **CLEAR)
            assert isinstance(decide(game).action, do.Cast | do.Use) == is_used


def test_a_hero_in_shock_casts_nothing_and_drinks_what_mends_him():
    tea = 'effects = [{ do = "mind-heal", amount = 2 }]'
    game = with_item("B.", "potion = true", tea)
    assert do.Drink("p:it") not in turn(game)
    game = with_item("B.", "potion = true", tea)
    game["barbarian"].mind_lost = 2
    game["barbarian"].lastings = (SHOCK,)
    assert decide(game).action == do.Drink("p:it")
    game = position("W.y", **CLEAR)
    game["wizard"].lastings = (SHOCK,)
    assert not any(isinstance(each, do.Cast) for each in turn(game))


@pytest.mark.parametrize(("body", "wound", "answer"), [(6, 1, NO), (6, 2, YES), (1, 1, YES)])
def test_a_reaction_is_kept_for_a_wound_that_matters(body, wound, answer):
    guard = """when = "would-be-wounded"\nwhose = {}\nasks = true\nuses = 1
        effects = [{ do = "prevent", amount = 2 }]"""
    game = with_skill("BEo", guard, turn="master").hurt("elf", body)
    question = Question(OFFER, "", (YES, NO), ("barbarian", "elf", SKILL), wound)
    assert BOT.answer(game.view("barbarian"), "barbarian", question, LUCK) == answer


def test_a_hero_pays_a_wage_first_then_hires_and_then_buys_gear():
    game, done = at_the_armory(party_with(175, "p:porter")), []
    while game.known.phase == "shop":
        game.do(action := decide(game).action)
        done.append(action)
    assert done == [do.Hire("p:porter"), do.Hire("p:dog"), do.Buy("helmet"), do.Ready()]


@pytest.mark.parametrize("level", ["random", "easy", "standard", "hard"])
def test_both_sides_cope_with_the_long_ebbs_party_at_every_level(level):
    orcs = [{"kind": "orc", "at": (x, y)} for x in (13, 14, 15) for y in (8, 10)]
    starts = [{"squares": [(10, y) for y in range(7, 11)]}]
    fight = quest(version=2, starts=starts, monsters=orcs, goals=[{"kind": "clear"}])
    fight = RULESET.with_packs(fight, [], ["ebb"])
    heroes = {id_: kind for id_, kind in fight.catalogue.heroes.items() if kind.stays_home}
    gear = ("ebb:eel-in-a-jar", "ebb:scroll-of-crust", "ebb:bailiffs-chain", "ebb:cork-jacket")
    helpers = ((), *((each,) for each in fight.catalogue.hirelings))
    kits = {
        id_: campaign.Kit(30, [*map(ItemRef, (*kind.items, item))], followers)
        for (id_, kind), item, followers in zip(heroes.items(), gear, helpers, strict=True)
    }
    party = msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()
    setup, log = Setup(dict.fromkeys((*heroes, "master"), level), party=party), []
    game = Simulation(RULESET, fight, setup, 1, lambda entry: log.append(entry.event))
    while game.is_running() and game.state.known.round < 3:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
        assert not RULESET.invariants(game.state)
    assert any(isinstance(each, ev.PowerUsed) for each in log)
    assert level == "random" or len(game.state.known.monsters) < len(orcs)
