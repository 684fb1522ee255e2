"""How the standard heroes fight, cast and use what they carry."""

import pytest

from tests.heroquest.bots.hero_turn import BOT, LUCK, decide, kinds, turn
from tests.heroquest.position import door, position, square
from undercroft.core.engine.table import Question
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.actions import Attack, Cast, Drink, Give, Move, RollMove, Use


def fight(drawing, at=None, spells=None, **more):
    game = position(drawing, at, goals=[{"kind": "clear"}], **more)
    if spells is not None:
        game.known.hero_playing.spells = list(spells)
    return game


def test_a_fighter_walks_up_and_attacks():
    game = fight("B....o")
    assert kinds(turn(game)) == [RollMove, Move, Attack]
    assert game.is_dead("orc")


def test_he_strikes_before_rolling_when_he_can():
    assert kinds(turn(fight("Bo.o")))[0] is Attack


def test_he_finishes_off_the_wounded():
    game = fight("fBf").hurt("fimir 2", 1)
    assert decide(game).action.target == game["fimir 2"].id


def test_he_attacks_from_the_doorway_of_a_crowded_room():
    game = fight("B..... .o.... ..ooo.", (10, 6), doors=[door((11, 6), (11, 7), open=True)])
    turn(game, hits=False)
    assert game.where("barbarian") == (11, 6)


def test_he_steps_back_from_the_only_square_that_a_friend_could_strike_from():
    game = fight("#..DBf#")
    turn(game, hits=False)
    assert kinds(turn(game, hits=False)) == [RollMove, Move, Attack]


def test_a_crossbow_is_shot_from_afar():
    game = fight("D.....o").equip("dwarf", "crossbow")
    assert decide(game).action == Attack(game["orc"].id, weapon="crossbow")


def test_a_longsword_strikes_past_the_friend_in_the_doorway():
    doors = [door((11, 6), (11, 7), open=True)]
    game = fight("DB. .f.", (10, 6), doors=doors, turn="dwarf").equip("dwarf", "longsword")
    assert decide(game).action == Attack(game["fimir"].id, weapon="longsword")


def test_a_wizard_without_spells_gets_behind_the_fighter():
    game = fight("#...B.W...c#", turn="wizard", spells=())
    assert Attack not in kinds(turn(game))
    assert game.where("wizard") < game.where("barbarian")


def test_a_hero_near_death_leaves_the_fight_to_a_fit_one_but_not_to_nobody():
    assert Attack not in kinds(turn(fight("#..DB..c#").hurt("barbarian", 1)))
    assert Attack in kinds(turn(fight("#...B..c#").hurt("barbarian", 1)))


@pytest.mark.parametrize(
    ("spell", "drawing", "target"),
    [
        ("genie", "B.W..y", "gargoyle"),
        ("ball-of-flame", "B.W..m", "mummy"),
        ("fire-of-wrath", "B.W..z", "zombie"),
        ("sleep", "B.W..c", "chaos-warrior"),
        ("tempest", "B.W..y", "gargoyle"),
        ("courage", "W.By", "barbarian"),
        ("rock-skin", "W.By", "barbarian"),
    ],
)
def test_a_spell_is_cast_at_a_good_moment(spell, drawing, target):
    game = fight(drawing, turn="wizard", spells=[spell])
    assert decide(game).action == Cast(spell, game[target].id)


def test_the_genie_is_not_wasted_on_a_goblin():
    assert Cast not in kinds(turn(fight("B.W..g", turn="wizard", spells=["genie"])))


def test_a_wizard_who_is_hemmed_in_slips_away_in_the_mist():
    game = fight("#WcB...", turn="wizard", spells=["veil-of-mist"])
    game["wizard"].held = ()
    assert turn(game)[0] == Cast("veil-of-mist", "wizard")
    assert game.where("wizard") > game.where("barbarian")


@pytest.mark.parametrize("drawing", ["EB.o", "EB"])
def test_healing_is_for_the_badly_hurt(drawing):
    game = position(drawing, turn="elf", goals=[{"kind": "explore"}], doors=[door((4, 0), (4, 1))])
    assert decide(game.hurt("barbarian", 6)).action != Cast("heal-body", "barbarian")
    assert decide(game.hurt("barbarian", 2)).action == Cast("heal-body", "barbarian")


def test_the_wand_casts_a_second_spell():
    game = fight("B.W..y", turn="wizard", spells=["genie", "ball-of-flame"])
    assert kinds(turn(game.equip("wizard", "wand-of-magic"), hits=False))[:2] == [Cast, Cast]


def test_strength_is_kept_for_a_hard_foe():
    assert decide(fight("By").equip("barbarian", "potion-of-strength")).action == Drink(
        "potion-of-strength"
    )
    assert Drink not in kinds(turn(fight("Bg").equip("barbarian", "potion-of-strength")))


def test_the_brew_is_drunk_only_for_a_second_blow():
    assert kinds(turn(fight("oBo").equip("barbarian", "heroic-brew")))[:3] == [
        Attack,
        Drink,
        Attack,
    ]
    assert Drink not in kinds(turn(fight("Bo").equip("barbarian", "heroic-brew")))


def test_orcs_bane_strikes_twice():
    assert kinds(turn(fight("oDo").equip("dwarf", "orcs-bane")))[:2] == [Attack, Attack]


@pytest.mark.parametrize("item", ["holy-water", "rod-of-telekinesis"])
def test_an_item_is_used_on_a_mummy(item):
    game = fight("B.W..m", turn="wizard", spells=()).equip("wizard", item)
    assert decide(game).action == Use(item, game["mummy"].id)


def test_the_elixir_revives_the_fallen():
    game = fight("BD..o").equip("barbarian", "elixir-of-life")
    game["dwarf"].status, game["dwarf"].body = "dead", 0
    assert decide(game).action == Use("elixir-of-life", "dwarf")


def test_an_item_goes_to_the_hero_who_can_use_it_and_stays_there():
    game = fight("BW....o").equip("barbarian", "wizards-cloak", "helmet")
    assert [a for a in turn(game) if isinstance(a, Give)] == [Give("wizard", "wizards-cloak")]
    assert Give not in kinds(turn(game))


def test_a_thrown_dagger_is_never_the_last():
    game = fight("W....o", spells=())
    assert not any(getattr(action, "thrown", False) for action in turn(game))
    game = fight("W....o", spells=()).equip("wizard", "dagger")
    assert Attack(game["orc"].id, weapon="dagger", thrown=True) in turn(game)


@pytest.mark.parametrize(
    ("kind", "answers", "amount", "expected"),
    [
        (ask.PASS, ("yes", "no"), 0, "yes"),
        (ask.RESCUE, ("drink:potion-of-healing", "no"), 0, "drink:potion-of-healing"),
        (ask.RESCUE, ("drink:potion-of-healing", "cast:heal-body", "no"), 0, "cast:heal-body"),
        (ask.DEFEND, ("potion-of-defense", "no"), 1, "no"),
        (ask.DEFEND, ("potion-of-defense", "no"), 3, "potion-of-defense"),
        (ask.STORE, ("swift-wind", "genie"), 0, "genie"),
    ],
)
def test_answers(kind, answers, amount, expected):
    game = fight("Eg")
    question = Question(kind, "", answers, ("elf", game["goblin"].id), amount)
    assert BOT.answer(game.view(), "elf", question, LUCK) == expected


@pytest.mark.parametrize(
    ("weapon", "skulls", "expected"),
    [("phantom-blade", 0, "no"), ("fortunes-longsword", 0, "yes"), ("fortunes-longsword", 2, "no")],
)
def test_a_weapons_one_power_is_kept_for_a_hard_foe_or_a_miss(weapon, skulls, expected):
    game = fight("Eg")
    about = ("elf", game["goblin"].id, f"{weapon}/power")
    question = Question(ask.OFFER, "", ("yes", "no"), about, skulls)
    assert BOT.answer(game.view(), "elf", question, LUCK) == expected


def test_he_dodges_a_falling_block_to_the_side_that_leads_home():
    game = position("B...#", blocks=[(0, 1)])
    game["barbarian"].at = square((2, 0))
    question = Question(ask.DODGE, "", ("3", "1"), ("barbarian",))
    assert BOT.answer(game.view(), "barbarian", question, LUCK) == "1"
