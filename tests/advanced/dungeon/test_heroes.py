import pytest

from tests.advanced.position import QUIET, begin, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules import models

rule = pytest.mark.rule
STATS = ("ws", "bs", "s", "t", "sp", "br", "int", "w", "fate")
HIGHEST = "6 4 4 4 6 8 8 4 4"


def rolled(dice):
    return begin("H", f"{dice} 1", answers={"party": "rolled"})


@rule("AHQ-HERO-1", "AHQ-HERO-3", "AHQ-HERO-4", "AHQ-HERO-5", "AHQ-HERO-6", "AHQ-HERO-7")
@pytest.mark.parametrize(
    ("face", "race", "added"),
    [(6, "human", [4, 3, 4, 4, 4]), (7, "dwarf", [5, 3, 4, 4, 3]), (10, "elf", [4, 5, 3, 2, 5])],
)
def test_rolling_up_a_hero(face, race, added):
    for faces in ([1] * 9, [6, 4, 4, 4, 6, 8, 8, 4, 4]):
        hero = rolled(f"{face} {' '.join(map(str, faces))}")["H"]
        sums = [die + more for die, more in zip(faces, [*added, 3, 3, 1], strict=False)]
        assert hero.stats == dict(zip(STATS, [*sums, 2], strict=True))
        assert (hero.kind, hero.gold, hero.wounds) == (race, (faces[-1] + 4) * 10, sums[-1])
    for place, too_high in enumerate([7, 5, 5, 5, 7, 9, 9, 5, 5]):
        with pytest.raises(AssertionError, match=rf"not \[{too_high}\]"):
            rolled(f"{face} {'1 ' * place} {too_high}")


@rule("AHQ-HERO-2")
def test_modified_values_stay_between_one_and_twelve_and_halves_round_up():
    game = position("HE").equip("H", "kings-sword").afflict("E", "lost-hand")
    game["H"].stats |= {"ws": 11, "bs": 1}
    game.do(do.Wield("H", "kings-sword"))
    assert [game.value("H", "ws"), game.value("H", "bs"), game.value("E", "ws")] == [12, 1, 5]


@rule("AHQ-HERO-8")
def test_a_wizard_uses_no_armour_and_only_a_dagger_or_a_rune_sword():
    game = rolled(f"1 {HIGHEST}")
    assert game.refusal(do.EndPhase()) == game.refusal(do.Buy("H", "dagger")) == "AHQ-HERO-8"
    game.do(do.Choose("H", "wizard")).do(do.Buy("H", "dagger"))
    for item in ("leather", "shield", "sword", "bow"):
        assert game.refusal(do.Buy("H", item)) == "AHQ-HERO-8"
    assert game.refusal(do.Choose("H", "warrior")) == "AHQ-HERO-8"
    game = position("W").equip("W", "rune-sword", "kings-sword", "shield", "magic-helm")
    assert game.refusal(do.Wield("W", "kings-sword")) == "AHQ-HERO-8"
    assert (game.do(do.Wield("W", "rune-sword")).value("W", "ws"), game.value("W", "t")) == (7, 6)


@rule("AHQ-HERO-8")
def test_one_who_turns_wizard_lays_down_a_weapon_that_he_was_given():
    game = begin("H", f"1 {HIGHEST} 1", answers={"party": "rolled"}, supplies="spear")
    assert not game.do(do.Choose("H", "wizard"))["H"].wielding


@rule("AHQ-HERO-9")
def test_what_one_model_can_carry():
    game = position("HC")
    game["H"].gold = 100
    game.do(do.OpenChest("H", "chest"), f"5 10 {QUIET}")
    assert (game["H"].gold, game.known.piles[0].gold) == (250, 50)
    arms = {"dagger": 2, "bow": 2, "leather": 0, "shield": 0, "magic-helm": 1}
    for item, room in (arms | {"ring-of-oak": 1, "amulet-of-iron": 1}).items():
        game, give = position("HW"), do.Give("W", "H", item)
        for _ in range(room):
            game["W"].gear[item] = 1
            game["W"].wielding = ""
            game.do(give).next_turn()
        assert game.equip("W", item).refusal(give) == "AHQ-HERO-9"


@rule("AHQ-HERO-9")
def test_armour_that_he_comes_by_has_still_to_be_put_on():
    game = position("HE").do(do.ChangeArmour("H")).do(do.ChangeArmour("E")).next_turn()
    del game["H"].gear["chain"]
    bare = game.value("H", "t")
    assert game.do(do.Give("E", "H", "leather")).value("H", "t") == bare
    assert game.do(do.ChangeArmour("H")).value("H", "t") == bare + 1


@rule("AHQ-HERO-10")
def test_a_party_is_one_to_four_heroes_with_a_leader():
    assert [len(begin(heroes).known.heroes) for heroes in ("E", "HDEW")] == [1, 4]
    assert begin("EW").known.leader == "hero-3"
    game = begin("HD").do(do.TakeStairs("H", "stairs-out"), "6,6").do(do.Lead("D"))
    assert game.end().end("12 3 12 1").last.rolls[-2] == ("hero-2", "surprise")


@rule("AHQ-HERO-10")
def test_the_first_hero_on_his_feet_stands_in_for_a_fallen_leader():
    game = position("HDE......").hurt("H", 0)
    assert game.end("12 3 12 1").last.rolls[-2] == ("hero-2", "surprise")


@rule("AHQ-HERO-2")
def test_a_henchmans_starting_toughness_leaves_out_his_armour():
    game = position("HMS")
    assert [models.starting_toughness(game[name]) for name in "MS"] == [6, 7]


@rule("AHQ-HERO-10", "AHQ-HERO-11", "AHQ-HERO-12", "AHQ-HERO-13", "AHQ-HERO-14")
@pytest.mark.parametrize(
    ("who", "race", "values", "gear"),
    [
        ("H", "human", [8, 5, 6, 9, 6, 8, 6, 4, 4], "sword chain shield"),
        ("D", "dwarf", [8, 4, 6, 10, 5, 9, 6, 4, 4], "warhammer chain shield"),
        ("E", "elf", [9, 9, 5, 6, 9, 8, 8, 4, 3], "sword supple-long-bow leather" + " arrow" * 6),
        (
            "W",
            "human",
            [5, 6, 5, 6, 8, 7, 9, 3, 1],
            "dagger red-dragon-dust silver-key fire-dust phoenix-feather",
        ),
    ],
)
def test_the_ready_heroes(who, race, values, gear):
    game = begin()
    hero = game[who]
    shown = [game.value(who, stat) for stat in STATS[:7]]
    assert [*shown, hero.wounds, models.damage_dice(hero)] == values
    assert hero.gear == {item: gear.split().count(item) for item in gear.split()}
    assert (hero.kind, hero.fate, hero.gold, bool(hero.spells)) == (race, 2, 0, who == "W")


@rule("AHQ-HERO-13")
def test_the_elfs_bow_is_supple_enough_for_his_strength():
    game = position("E..w").do(do.Shoot("E", "w", "supple-long-bow", "arrow"), "11 7,7,1,1")
    assert game["w"].wounds == 1


@rule("AHQ-HERO-9")
@pytest.mark.parametrize(("apart", "share"), [(12, 200), (13, 0)])
def test_finds_are_shared_within_twelve_squares(apart, share):
    game = position(f"CH{'.' * (apart - 1)}D")
    game["H"].gold = 250
    assert game.do(do.OpenChest("H", "chest"), f"5 10 {QUIET}")["D"].gold == share
