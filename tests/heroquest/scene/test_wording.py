"""Words that must make sense to a player who has only the screen."""

from tests.heroquest.bots.hero_turn import decide
from tests.heroquest.position import position
from tests.heroquest.scene.pointing import named, point, scene


def test_a_foe_is_not_said_to_be_in_the_way_of_itself():
    def said(drawing, x):
        return point(position(drawing, blocks=[(0, 1)]).roll("66"), x, 0).lines[0]

    assert said("B...g..g.#", 7) == "Another Goblin is in the way."
    assert said("B..Dg..#", 4) == "No free square beside the Goblin can be reached."


def test_a_healing_spell_with_nobody_to_heal_speaks_of_no_one_hero():
    game = position("WB.o", turn="wizard")
    game["wizard"].spells[:] = ["water-of-healing", "fire-of-wrath"]

    def healing():
        return named(named(scene(game).prompt.buttons, "Spells").menu, "Water of Healing")

    assert healing().refusal.reason == "No hero is hurt."
    game.hurt("barbarian", 3)
    assert healing().refusal is None


def test_a_bot_hero_signs_his_reasons():
    assert decide(position("B...o").roll("34")).why.startswith("Barbarian: ")
