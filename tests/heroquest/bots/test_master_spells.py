"""How the standard Dark Master casts the twelve Chaos spells."""

import pytest

from tests.heroquest.bots.master_turn import decide, field, play
from tests.heroquest.position import caster, square
from undercroft.games.heroquest.actions import Attack, Cast, Move


def sorcerer(drawing, *spells, **stats):
    return field(drawing, X=caster(*spells, **{"attack": 1, **stats}))


def test_ball_of_flame_goes_to_the_hero_it_may_kill():
    game = sorcerer("B....E ...... ..X...", "ball-of-flame").hurt("elf", 2)
    assert decide(game).action == Cast("ball-of-flame", "elf", game["Vex"].id)


@pytest.mark.parametrize("spell", ["sleep", "command", "fear", "tempest"])
def test_a_curse_goes_to_the_strong_of_arm_and_weak_of_mind(spell):
    assert play(sorcerer("D....B ...... ..X...", spell)).casts == [(spell, "barbarian")]


@pytest.mark.parametrize("spell", ["sleep", "command", "fear", "tempest", "cloud-of-chaos"])
def test_no_curse_is_wasted_on_a_hero_who_is_out_of_the_fight(spell):
    game = sorcerer("B..... ...... ..X...", spell)
    game.put_under("barbarian", "asleep")
    assert play(game).casts == []


def test_sleep_comes_before_the_blows_which_then_fall_on_the_sleeper():
    turn = play(sorcerer("D....B ..oo.. ...... .....X", "sleep"))
    assert isinstance(turn.decisions[0].action, Cast)
    assert turn.targets == ["barbarian"] * 2


def test_rust_takes_the_weapon_that_will_be_missed():
    game = sorcerer("B....D ...... ..X...", "rust").equip("barbarian", "battle-axe")
    assert play(game).casts == [("rust", "dwarf")]
    assert game.items("dwarf") == []


def test_a_cloud_on_three_heroes_comes_before_a_curse_on_one():
    game = sorcerer("BD.... E..... .....X", "cloud-of-chaos", "fear")
    assert play(game).casts == [("cloud-of-chaos", "")]


@pytest.mark.parametrize(("friends", "is_cast"), [("....", True), ("g...", True), ("ggg.", False)])
def test_firestorm_never_burns_more_friends_than_heroes(friends, is_cast):
    game = sorcerer(f"BW.... ...... {friends}.X", "firestorm").hurt("wizard", 1)
    assert bool(play(game).casts) == is_cast


def test_a_caster_moves_to_line_up_his_bolt():
    game = sorcerer("BDE... ...... ....X.", "lightning-bolt")
    turn = play(game)
    assert turn.casts == [("lightning-bolt", "west")]
    assert [game[name].body for name in ("barbarian", "dwarf", "elf")] == [6, 5, 4]
    assert "bolt" not in turn.decisions[0].why.lower()


def test_no_bolt_goes_through_more_friends_than_heroes():
    game = sorcerer("#WggX#", "lightning-bolt").hurt("wizard", 2)
    assert play(game).casts == []


def test_a_caster_steps_out_to_see_his_target():
    game = sorcerer("B..... .m.... ..X...", "ball-of-flame")
    turn = play(game)
    assert [type(action) for action, _ in turn.decisions[:2]] == [Move, Cast]


def test_a_caster_draws_back_after_his_spell():
    game = sorcerer("B....X", "ball-of-flame", "escape", escape=(1, 1))
    assert len(play(game).casts) == 1
    assert game.where("Vex")[0] > 5


def test_a_killing_blow_comes_before_a_small_spell():
    game = sorcerer("WX", "tempest", attack=4).hurt("wizard", 1)
    assert isinstance(decide(game).action, Attack)


@pytest.mark.parametrize("spell", ["summon-orcs", "summon-undead"])
def test_summons_wait_until_the_heroes_are_near(spell):
    assert play(sorcerer("B....................X", spell)).casts == []
    assert play(sorcerer("B..... ...... ....X.", spell)).casts == [(spell, "")]


def test_the_summoned_stand_between_the_caster_and_the_heroes():
    game = sorcerer("B.....X", "summon-undead", move=0)
    play(game)
    assert sorted(m.at for m in game.known.monsters if m.undead) == [3, 4, 5, 7, 8]


def test_summons_come_after_the_blows_whose_squares_they_would_fill():
    turn = play(sorcerer("#B.X.o", "summon-orcs"))
    assert [type(action) for action, _ in turn.decisions[:3]] == [Move, Attack, Cast]


def test_escape_is_kept_until_death_is_near():
    def game():
        return sorcerer("BX.... D.....", "escape", escape=(1, 1))

    assert play(game()).casts == []
    dying = game().hurt("Vex", 1)
    assert play(dying).casts == [("escape", "")]
    assert dying.known.monsters == []


def test_nobody_escapes_to_a_square_as_deadly():
    game = sorcerer("BX.... D.....", "escape", escape=(11, 8)).hurt("Vex", 1)
    assert play(game).casts == []


def test_a_commanded_hero_turns_on_the_weakest_at_once():
    game = sorcerer("D.B..W ...... ..X...", "command")
    turn = play(game)
    assert Attack("wizard", "barbarian") in turn.of(Attack)


def test_a_lone_commanded_hero_is_marched_to_the_monsters():
    game = field("B...........m")
    game.put_under("barbarian", "commanded")
    game.known.waiting["barbarian"] = 8
    assert play(game).targets == ["barbarian"]
    assert game["barbarian"].at >= square((7, 0))
