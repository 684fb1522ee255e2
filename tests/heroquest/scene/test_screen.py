import json
from random import Random

import pytest

from tests.conformance.heroquest import weir
from tests.heroquest.position import begin, position, quest
from tests.heroquest.scene.pointing import SCREEN, named, scene
from tests.heroquest.scene.wanderer import Wanderer, rich_party
from tests.wandering import check_references
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.game import PERSON
from undercroft.core.engine.table import Question
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.options import PRESETS
from undercroft.games.heroquest.ruleset import RULESET

BUILT_IN = list(RULESET.scenarios.built_in().values())
PLAIN = quest(starts=[{"squares": [(1, 1), (2, 1), (1, 2), (2, 2)]}])
SETUPS = [
    {},
    {"party": rich_party(Random(1)), "options": PRESETS[say("Published rulebook")]},
    {"answers": {"spells": "draft", "players": "Ann, Bo"}, "options": ("strict_forfeit",)},
    {"party": rich_party(Random(2)), "seats": {"dwarf": PERSON, "elf": PERSON, "wizard": "random"}},
]


@pytest.mark.parametrize("seed", range(len(SETUPS)))
def test_all_that_is_offered_in_random_play_is_accepted(seed):
    player = Wanderer(BUILT_IN[seed % len(BUILT_IN)], seed, **SETUPS[seed])
    player.play(80)
    assert "Go" in player.given and player.view.known.round > 3


def test_the_suggested_spells_and_setting_out_take_one_click_each():
    player = Wanderer(PLAIN, 0, party=rich_party(Random(1)), answers={"spells": "draft"})
    player.press("Set out")
    player.press("As suggested")
    known = player.view.known
    assert known.hero("elf").spells[:3] == ["heal-body", "pass-through-rock", "rock-skin"]
    assert len(set(known.hero("wizard").spells)) == 9 and not player.match.under_orders


def test_the_armory_says_why_a_thing_cannot_be_bought():
    party = '{"version": 1, "heroes": {"wizard": {"gold": 300, "items": []}}}'
    game = begin(PLAIN, "W", party=party)
    wares = named(scene(game).prompt.buttons, "For sale").menu
    assert named(wares, "Staff").command.order == do.Buy("staff")
    assert named(wares, "Helmet").refusal.rule == "HQ-ARM-8"
    assert named(wares, "Crossbow").refusal.reason == "50 gold short."


def test_one_person_s_heroes_club_together_in_one_step_that_undo_takes_back():
    kits = {kind: {"gold": 50, "items": []} for kind in ("barbarian", "dwarf", "elf", "wizard")}
    kits["wizard"]["gold"] = 60
    player = Wanderer(PLAIN, 0, party=json.dumps({"version": 1, "heroes": kits}))
    wares = named(SCREEN.scene(player.view, player.viewer).prompt.buttons, "For sale").menu
    offer = named(named(wares, "Helmet").menu, "Buy for the Dwarf")
    assert offer.detail == "Defend rises from 2 to 3. Who pays: Barbarian 15, Dwarf 50, Wizard 60."
    player.match.command(offer.command.seats, offer.command.order)
    player.settle()
    heroes = player.view.known.heroes
    assert [hero.gold for hero in heroes] == [35, 0, 50, 0] and not player.match.under_orders
    assert [[item.id for item in hero.items] for hero in heroes] == [[], ["helmet"], [], []]
    assert [SCREEN.words(entry.event).text for entry in player.match.log()][-3:] == [
        "The Barbarian gives 15 gold to the Dwarf.",
        "The Wizard gives 60 gold to the Dwarf.",
        "The Dwarf buys a Helmet for 125 gold.",
    ]
    player.match.undo()
    assert [hero.gold for hero in player.view.known.heroes] == [50, 50, 50, 60]
    first = named(named(wares, "Helmet").menu, "Buy for the Barbarian").command
    player.match.command(first.seats, first.order)
    player.match.halt(["wizard"])  # so his share never comes
    player.settle()
    assert not player.match.under_orders and not player.view.known.heroes[0].items


QUESTIONS = [
    Question(ask.PASS, "HQ-MOVE-4", ("yes", "no"), ("wizard", "barbarian")),
    Question(ask.DEFEND, "HQ-DECK-5", ("potion-of-defense", "no"), ("wizard", "orc-1"), 2),
    Question(
        ask.RESCUE, "HQ-END-1", ("drink:potion-of-healing", "cast:heal-body", "no"), ("wizard",)
    ),
    Question(
        ask.OFFER, "HQ-ART-11", ("yes", "no"), ("barbarian", "orc-1", "fortunes-longsword/power"), 1
    ),
    Question(ask.OFFER, "HQ-ART-12", ("yes", "no"), ("barbarian", "orc-1", "phantom-blade/power")),
    Question(ask.DODGE, "HQ-TRAP-5", ("2", "0"), ("wizard",)),
    Question(ask.PLACE, "HQ-FAQ-8", ("4", "5"), ("wizard",)),
    Question(ask.STORE, "HQ-ART-5", ("genie", "sleep"), ("wizard",)),
    Question(ask.CHOICE, "HQ-QUEST-5", ("Pray", "Go"), ("wizard",), text="Well?"),
]


def test_every_kind_of_question_has_a_button_for_each_answer():
    kinds = {word for name, word in vars(ask).items() if name.isupper() and isinstance(word, str)}
    assert {question.kind for question in QUESTIONS} == kinds - {ask.YES, ask.NO}
    game = position("BW.o").equip("wizard", "potion-of-defense", "potion-of-healing")
    prompts = {q.kind: SCREEN.question(game.view(), "wizard", q) for q in QUESTIONS}
    for question in QUESTIONS:
        check_references(RULESET, prompt := SCREEN.question(game.view(), "wizard", question))
        assert tuple(button.answer for button in prompt.buttons) == question.answers
    assert "41% with the potion, 11% without" in prompts[ask.DEFEND].text
    leaps = [(button.label, button.cells) for button in prompts[ask.DODGE].buttons]
    assert leaps == [("East", ((2, 0),)), ("West", ((0, 0),))]


def test_out_of_turn_a_player_may_drink_or_give_up_and_an_onlooker_nothing():
    game = position("BW").equip("wizard", "potion-of-strength")
    waiting = SCREEN.scene(game.view("wizard"), Viewer("wizard", ("wizard",)))
    assert (waiting.prompt.title, waiting.prompt.buttons) == ("Barbarian's turn", ())
    assert waiting.sheets[1].buttons[0].command.order == do.Drink("potion-of-strength")
    assert [button.command.order for button in waiting.menu] == [do.Concede()]
    watching = SCREEN.scene(game.view("wizard"), Viewer("wizard", ()))
    assert not watching.menu and not watching.sheets[1].buttons


def test_a_hero_who_is_cut_off_can_be_abandoned():
    game = position("B#.", exit=[(2, 0)], blocks=[(0, 1)])
    game.known.exit = 1 << 2
    assert named(scene(game).menu, "Abandon").confirm


def test_one_person_s_heroes_club_together_for_a_hireling():
    kits = {kind: {"gold": 25, "items": []} for kind in ("barbarian", "dwarf")}
    party = json.dumps({"version": 2, "heroes": kits})
    player = Wanderer(weir(), 0, dict.fromkeys(kits, PERSON), party=party)
    screen = RULESET.for_scenario(weir()).screen
    buttons = ENGLISH.rendered(screen.scene(player.view, player.viewer)).prompt.buttons
    offer = named(named(buttons, "For hire").menu, "Punt Hand").menu[1]
    assert str(offer.detail) == "Who pays: Barbarian 15, Dwarf 25."
    player.match.command(offer.command.seats, offer.command.order)
    player.settle()
    heroes = [(hero.name, hero.gold) for hero in player.view.known.heroes]
    assert heroes == [("Barbarian", 10), ("Dwarf", 0), ("Punt Hand", 0)]


def test_a_hero_who_is_held_is_told_that_he_may_still_act():
    game = position("B")
    game["barbarian"].lastings, game.known.turn.rolled = (Lasting(status="held"),), True
    assert str(scene(game).prompt.text) == "Cannot move, but may still act."
