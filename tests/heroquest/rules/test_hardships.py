"""Heroes who start apart, or without their gear."""

import msgspec
import pytest

from tests.heroquest.position import Position, squares
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene import sheets

pytestmark = pytest.mark.rule("HQ-X-10")

HEROES = ("barbarian", "dwarf", "elf", "wizard")
CELLS = """
version = 2
game = "heroquest"
name = "Cells"
goals = [{ kind = "escape" }]
starts = [{ apart = true, squares = [[10, 2], [1, 1], [2, 6]] }]
exit = [[7, 7]]
doors = [
    { a = [4, 2], b = [5, 2] },
    { a = [8, 2], b = [9, 2] },
    { a = [6, 3], b = [6, 4] },
    { a = [4, 6], b = [5, 6] },
]
"""
STRIPPED = """
things = [{ id = "plans", name = "Plans" }]
[[triggers]]
when = "start"
effects = [{ do = "give", item = "plans" }, { do = "take-gear", on = "party" }]
[[triggers]]
when = "search"
at = [10, 2]
effects = [{ do = "return-gear", on = "party" }]
"""


def quest(text):
    return RULESET.scenarios.read(text)


def start(text, heroes=HEROES[:2], **kits):
    held = {kind: campaign.Kit(50, [*map(ItemRef, items)]) for kind, items in kits.items()}
    party = msgspec.json.encode(campaign.Party(campaign.VERSION, held)).decode() if kits else ""
    game = Position(quest(text), Setup(dict.fromkeys([*heroes, "master"], PERSON), party=party))
    for seat in [*game.known.shopping]:
        game.do(do.Ready(), seat=seat)
    return game


def kept(game):
    party = campaign.read(game.known.catalogue, campaign.carry(game.state))
    return {kind: sorted(ref.id for ref in kit.items) for kind, kit in party.heroes.items()}


def faults(text):
    return [(each.level, each.message) for each in RULESET.scenarios.check(quest(text))]


def test_each_hero_has_his_own_square_and_the_rest_stand_by_the_first():
    game = start(CELLS, HEROES)
    assert [game.where(each) for each in HEROES] == [(10, 2), (1, 1), (2, 6), (10, 1)]


def test_only_the_rooms_that_heroes_stand_in_are_shown():
    seen = squares(start(CELLS).known.floor)
    assert {(10, 2), (1, 1)} <= seen and (2, 6) not in seen


def test_a_hero_without_his_gear_fights_bare_handed_and_keeps_his_gold_and_spells():
    game = start(CELLS + STRIPPED, ("barbarian", "wizard"), barbarian=["battle-axe", "helmet"])
    hero = game["barbarian"]
    assert (game.items("barbarian"), hero.gold, len(game["wizard"].spells)) == ([], 50, 9)
    assert (figures.hand_weapon(hero).attack, figures.defend_dice(game.known, hero)) == (1, 2)
    (tag,) = (each for each in sheets.party(game.known)[0].tags if each.rule == "HQ-X-10")
    assert "a Battle Axe, a Helmet and Plans" in str(tag.detail)


def test_what_the_quest_is_for_is_not_taken():
    text = CELLS.replace('"escape"', '"fetch", target = "plans"') + STRIPPED
    assert start(text).items("barbarian") == ["plans"]


def test_finding_the_gear_gives_each_his_own_with_the_body_that_it_adds():
    game = start(CELLS + STRIPPED, dwarf=["ring-of-fortitude"])
    assert game["dwarf"].body == 7
    game.do(do.SearchTreasure("C"))
    assert (game.items("barbarian"), game.items("dwarf"), game["dwarf"].body) == (
        ["broadsword", "plans"],
        ["ring-of-fortitude"],
        8,
    )


def test_gear_that_is_never_found_comes_back_even_after_a_defeat():
    game = start(CELLS + STRIPPED, dwarf=["spirit-blade"]).do(do.Concede())
    assert kept(game) == {"barbarian": ["broadsword", "plans"], "dwarf": ["spirit-blade"]}


@pytest.mark.parametrize("is_found", [True, False])
def test_a_dead_heros_gear_goes_to_a_companion(is_found):
    game = start(CELLS + STRIPPED, dwarf=["spirit-blade"])
    game["dwarf"].status, game["dwarf"].body, game["dwarf"].gold = "dead", 0, 0
    if is_found:
        assert "spirit-blade" in game.do(do.SearchTreasure("C")).items("barbarian")
    assert kept(game.do(do.Concede())) == {"barbarian": ["broadsword", "plans", "spirit-blade"]}


def test_the_check_proves_that_each_hero_can_get_out_and_that_the_gear_can_be_found():
    assert faults(CELLS + STRIPPED) == []
    walled_in = CELLS.replace("{ a = [4, 6], b = [5, 6] },", "")
    assert faults(walled_in) == [("error", "the hero who starts at [2, 6] can never get out")]
    assert faults(CELLS + STRIPPED.replace("return-gear", "end-turn")) == [
        ("warning", "The heroes' gear is taken, and cannot be found again.")
    ]


def test_the_check_says_if_a_small_party_could_not_win():
    locked = CELLS.replace("b = [9, 2]", "b = [9, 2], locked = true")
    lever = '[[triggers]]\nwhen = "step"\nat = [3, 3]\neffects = [{ do = "unlock", at = [8, 2] }]'
    assert faults(locked + lever) == [
        ("warning", "It takes at least 2 heroes to win from a start.")
    ]


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
def test_bots_of_both_sides_play_it_out(level):
    text = CELLS + 'monsters = [{ kind = "goblin", at = [7, 5] }]' + STRIPPED
    game = Simulation(RULESET, quest(text), Setup(dict.fromkeys([*HEROES, "master"], level)), 1)
    assert game.play().winner == "heroes"
    assert all(hero.held and not hero.stowed for hero in game.state.known.heroes)
