"""The armory's wares and the artifacts, in use."""

import pytest

from tests.heroquest.position import caster, position, squares
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack, Cast, Drink, Give, SearchTraps, Use
from undercroft.games.heroquest.rules import figures

rule = pytest.mark.rule


def case(rule_id, *values):
    return pytest.param(*values, marks=rule(rule_id), id=values[0])


def defence(game, hero):
    """How many dice he would roll."""
    return figures.defend_dice(game.known, game[hero])


@pytest.mark.parametrize(
    ("weapon", "dice", "traits"),
    [
        case("HQ-ARM-1", "dagger", 1, "anyone thrown"),
        case("HQ-ARM-2", "staff", 1, "anyone diagonal two-handed"),
        case("HQ-ARM-3", "shortsword", 2, ""),
        case("HQ-ARM-4", "broadsword", 3, ""),
        case("HQ-ARM-5", "longsword", 3, "diagonal"),
        case("HQ-ARM-7", "battle-axe", 4, "two-handed"),
        case("HQ-ARM-13", "handaxe", 2, "thrown"),
        case("HQ-ART-3", "orcs-bane", 2, ""),
        case("HQ-ART-6", "spirit-blade", 3, ""),
        case("HQ-ART-11", "fortunes-longsword", 3, "diagonal"),
        case("HQ-ART-12", "phantom-blade", 1, "anyone"),
    ],
)
def test_a_hand_weapon(weapon, dice, traits):
    game = position("B.g foW").equip("barbarian", weapon, "shield").equip("wizard", weapon)
    game.known.spent.append(f"{weapon}/power")  # its once-a-quest power has a test of its own
    assert (game.refusal(Attack("orc", weapon=weapon)) is None) == ("diagonal" in traits)
    assert game.refusal(Attack("goblin", weapon=weapon)) == "HQ-FIGHT-2"
    throw = Attack("goblin", weapon=weapon, thrown=True)
    assert (game.refusal(throw) is None) == ("thrown" in traits)
    game.attack("fimir", "W" * dice, weapon=weapon)
    assert defence(game, "barbarian") == 3 - ("two-handed" in traits)
    assert (game.end().refusal(Attack("orc", weapon=weapon)) is None) == ("anyone" in traits)
    assert defence(game.turn("barbarian"), "barbarian") == 3


@rule("HQ-ARM-1", "HQ-ARM-13")
@pytest.mark.parametrize(("weapon", "dice"), [("dagger", "K WW"), ("handaxe", "WW")])
def test_a_thrown_weapon_is_lost_hit_or_miss(weapon, dice):
    game = position("B...o").equip("barbarian", weapon, weapon)
    game.attack("orc", dice, weapon=weapon, thrown=True)
    assert (game.items("barbarian"), game.known.piles) == (["broadsword", weapon], [])


@rule("HQ-ARM-6", "HQ-FAQ-3")
def test_a_crossbow_shoots_all_but_the_adjacent_and_allows_a_shield():
    game = position("Bg. .oW").equip("barbarian", "crossbow", "shield").equip("wizard", "crossbow")
    assert game.refusal(Attack("goblin", weapon="crossbow")) == "HQ-ARM-6"
    game.attack("orc", "WWW", weapon="crossbow")
    assert (defence(game, "barbarian"), "crossbow" in game.items("barbarian")) == (3, True)
    assert game.end().refusal(Attack("goblin", weapon="crossbow")) == "HQ-ARM-6"


@rule("HQ-ART-10")
def test_the_wizard_s_staff():
    game = position("B. Wo .g").equip("barbarian", "wizards-staff").equip("wizard", "wizards-staff")
    assert game.refusal(Attack("orc", weapon="wizards-staff")) == "HQ-ART-10"
    assert game.end().attack("goblin", "KW W", weapon="wizards-staff").is_dead("goblin")


@pytest.mark.parametrize(
    ("armour", "barbarian", "wizard", "move"),
    [
        case("HQ-ARM-8", "helmet", 3, 2, "11"),
        case("HQ-ARM-9", "shield", 3, 2, "11"),
        case("HQ-ARM-10", "chain-mail", 3, 2, "11"),
        case("HQ-ARM-11", "plate-mail", 4, 2, "1"),
        case("HQ-ARM-14", "bracers", 3, 3, "11"),
        case("HQ-ART-1", "borins-armor", 4, 2, "11"),
        case("HQ-ART-9", "wizards-cloak", 2, 3, "11"),
    ],
)
def test_armour(armour, barbarian, wizard, move):
    game = position("oBWg").equip("barbarian", armour).equip("wizard", armour)
    game.roll(move).end().roll("11").end()
    game.attack("barbarian", "KWW " + "W" * barbarian, by="orc")
    game.attack("wizard", "KW " + "W" * wizard, by="goblin")
    assert (game["barbarian"].body, game["wizard"].body) == (8, 4)


@rule("HQ-GEAR-1")
@pytest.mark.parametrize(
    ("items", "dice", "move"),
    [
        ("helmet shield chain-mail", 5, 2),
        ("helmet helmet shield shield", 4, 2),
        ("bracers chain-mail", 3, 2),
        ("chain-mail plate-mail bracers", 4, 1),
        ("plate-mail borins-armor", 4, 2),
        ("borins-armor plate-mail", 4, 2),
    ],
)
def test_a_helmet_a_shield_and_the_best_body_armour_stack(items, dice, move):
    game = position("B").equip("barbarian", *items.split())
    assert (defence(game, "barbarian"), figures.move_dice(game["barbarian"])) == (dice, move)


@rule("HQ-GEAR-1")
def test_a_cloak_is_worn_over_body_armour():
    assert defence(position("W").equip("wizard", "bracers", "wizards-cloak"), "wizard") == 4


@rule("HQ-ARM-15")
def test_holy_water_destroys_an_undead_monster_in_sight_instead_of_an_attack():
    game = position("oB.ms").equip("barbarian", "holy-water")
    assert game.refusal(Use("holy-water", "orc")) == "HQ-ARM-15"
    assert game.refusal(Use("holy-water", "skeleton")) == "HQ-ARM-15"
    game.do(Use("holy-water", "mummy"))
    assert (game.is_dead("mummy"), game.items("barbarian")) == (True, ["broadsword"])
    assert game.refusal(Attack("orc", weapon="broadsword")) == "HQ-TURN-6"
    game = position("Bm").equip("barbarian", "holy-water").attack("mummy", "WWW")
    assert game.refusal(Use("holy-water", "mummy")) == "HQ-TURN-6"


@rule("HQ-ARM-16")
def test_a_potion_of_speed_doubles_one_move():
    game = position("B").equip("barbarian", "potion-of-speed").do(Drink("potion-of-speed"))
    assert game.roll("1111").end().roll("11").items("barbarian") == ["broadsword"]


@rule("HQ-ART-2", "HQ-GEAR-2")
def test_the_elixir_revives_a_hero_whole_beside_its_user_and_for_free():
    game = position(".B....Ep").equip("barbarian", "elixir-of-life").hurt("elf", 1)
    assert game.refusal(Use("elixir-of-life", "elf")) == "HQ-ART-2"
    game.end().roll("11").move((7, 0), answers=["no"])
    game.do(Use("elixir-of-life", "elf"), answers=[(2, 0)])
    assert (game.offered(), game.where("elf"), game["elf"].body) == ({(0, 0), (2, 0)}, (2, 0), 6)
    assert (game.items("barbarian"), game.refusal(SearchTraps())) == (["broadsword"], None)
    assert game.end().known.playing == "elf"


@rule("HQ-GEAR-2")
def test_the_elixir_is_kept_if_there_is_no_square_to_rise_on():
    game = position("#B#Ep", (1, 0)).equip("barbarian", "elixir-of-life").hurt("elf", 1)
    game.end().roll("11").move((5, 0), answers=["no"])
    assert game.refusal(Use("elixir-of-life", "elf")) == "HQ-GEAR-2"


@rule("HQ-ART-3", "HQ-FAQ-9")
def test_orc_s_bane_strikes_twice_but_only_orcs():
    def armed():
        return position("oBo .g.").equip("barbarian", "orcs-bane")

    game = armed().attack("orc", "WW", weapon="orcs-bane")
    assert game.refusal(Attack("goblin", weapon="orcs-bane")) == "HQ-FIGHT-7"
    assert game.refusal(Attack("orc", weapon="broadsword")) == "HQ-FIGHT-7"
    game.attack("orc 2", "WW", weapon="orcs-bane").equip("barbarian", "heroic-brew")
    assert game.do(Drink("heroic-brew")).refusal(Attack("orc", weapon="orcs-bane")) is not None
    game = armed().attack("goblin", "WW", weapon="orcs-bane")
    assert game.refusal(Attack("orc", weapon="orcs-bane")) == "HQ-FIGHT-7"
    game = armed().attack("orc", "WW", weapon="orcs-bane").roll("11")
    assert game.refusal(Attack("orc", weapon="orcs-bane")) is not None


@rule("HQ-ART-4", "HQ-GEAR-2")
def test_the_ring_of_return_takes_its_wearer_and_those_he_sees_for_free():
    stairs = {"pieces": [{"kind": "stairs", "at": (1, 1)}], "starts": []}
    game = position("B.ED", **stairs).equip("barbarian", "ring-of-return").do(Use("ring-of-return"))
    assert {game.where("barbarian"), game.where("elf")} < squares(game.known.start)
    assert (game.where("dwarf"), game.items("barbarian")) == ((3, 0), ["broadsword"])
    assert game.refusal(SearchTraps()) is None


@rule("HQ-ART-6")
def test_the_spirit_blade_rolls_four_dice_against_the_undead():
    game = position("Bs").equip("barbarian", "spirit-blade")
    assert game.attack("skeleton", "WWWK WW", weapon="spirit-blade").is_dead("skeleton")


@rule("HQ-ART-7")
def test_the_talisman_adds_a_die_to_break_free():
    game = position("XB", X=caster("sleep"), turn="master").equip("barbarian", "talisman-of-lore")
    assert game.cast("sleep", "barbarian", "116", by="Vex").statuses("barbarian") == []


@rule("HQ-ART-8", "HQ-FAQ-9")
def test_the_wand_casts_two_different_spells():
    game = position("Wo").cast("tempest", "orc")
    assert game.refusal(Cast("courage", "wizard")) == "HQ-TURN-6"
    game = position("oWg").equip("wizard", "wand-of-magic")
    game["wizard"].spells.append("tempest")
    game.cast("tempest", "orc")
    assert game.refusal(Cast("tempest", "goblin")) == "HQ-ART-8"
    assert game.refusal(Attack("orc", weapon="dagger")) is not None
    assert game.cast("courage", "wizard").refusal(Cast("swift-wind", "wizard")) == "HQ-TURN-6"
    game.turn("wizard").cast("swift-wind", "wizard").roll("1111")
    assert game.refusal(Cast("veil-of-mist", "wizard")) == "HQ-TURN-6"


@rule("HQ-ART-11")
def test_fortune_s_longsword_rerolls_one_die_once_a_quest():
    sword = {"target": "gargoyle", "weapon": "fortunes-longsword"}
    game = position("By").equip("barbarian", "fortunes-longsword")
    game.attack(dice="WWW", answers=["no"], **sword).turn("barbarian")
    game.attack(dice="KWB K WWWWW", answers=["yes"], **sword)
    assert game["gargoyle"].body == 1
    assert game.turn("barbarian").attack(dice="WWW", **sword).last.questions == []


@rule("HQ-ART-12")
def test_the_phantom_blade_denies_one_defence_a_quest():
    blade = {"target": "gargoyle", "weapon": "phantom-blade"}
    game = position("Wy").equip("wizard", "phantom-blade")
    game.attack(dice="K BBBBB", answers=["no"], **blade).turn("wizard")
    game.attack(dice="K", answers=["yes"], **blade).turn("wizard").attack(dice="K BBBBB", **blade)
    assert game["gargoyle"].body == 2


@rule("HQ-ART-13")
def test_the_ring_of_fortitude_adds_a_body_point():
    game = position("BE").equip("barbarian", "ring-of-fortitude").hurt("elf", 3)
    assert game["barbarian"].body == 9
    game.do(Give("elf", "ring-of-fortitude"))
    assert (game["barbarian"].body, game["elf"].body, figures.full_body(game["elf"])) == (8, 3, 7)


@rule("HQ-ART-13")
def test_handing_the_ring_to_and_fro_heals_nobody():
    game = position("BE").equip("barbarian", "ring-of-fortitude").hurt("barbarian", 8)
    game.do(Give("elf", "ring-of-fortitude")).end().do(Give("barbarian", "ring-of-fortitude"))
    assert game["barbarian"].body < 9


@rule("HQ-ART-14", "HQ-GEAR-2")
@pytest.mark.parametrize(("dice", "misses"), [("55", True), ("16", False)])
def test_the_rod_holds_a_monster_in_sight_once_a_quest(dice, misses):
    game = position("B.og").equip("barbarian", "rod-of-telekinesis")
    assert game.refusal(Use("rod-of-telekinesis", "goblin")) == "HQ-ART-14"
    game.do(Use("rod-of-telekinesis", "orc"), dice)
    assert game.known.turn.acted
    assert bool(game.end().told(ev.TurnMissed)) == misses
    assert game.turn("barbarian").refusal(Use("rod-of-telekinesis", "orc")) == "HQ-ART-14"
