"""The Dark Master's twelve spells."""

import pytest

from tests.heroquest.position import caster, door, position, square, squares
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack, Cast, Drink, Free, Move, Open

rule = pytest.mark.rule


def vex(drawing, *spells, at=None, escape=None, **more):
    return position(drawing, at, X=caster(*spells, escape=escape), turn="master", **more)


def bodies(game, *names):
    return [game[name].body for name in names]


@rule("HQ-CAST-2")
def test_only_the_monster_named_casts_once_and_at_what_it_sees():
    game = vex("XBEo", "ball-of-flame")
    assert game.refusal(Cast("ball-of-flame", "elf", "orc")) == "HQ-CAST-2"
    assert game.refusal(Cast("ball-of-flame", "elf", "Vex")) == "HQ-CAST-1"
    game.cast("ball-of-flame", "barbarian", "66", by="Vex").turn("master")
    assert game.refusal(Cast("ball-of-flame", "barbarian", "Vex")) == "HQ-CAST-2"


@rule("HQ-CHAOS-1")
@pytest.mark.parametrize(("dice", "left"), [("14", 6), ("25", 7), ("56", 8)])
def test_ball_of_flame(dice, left):
    game = vex("X.B", "ball-of-flame").cast("ball-of-flame", "barbarian", dice, by="Vex")
    assert game["barbarian"].body == left


@rule("HQ-CHAOS-2", "HQ-CAST-3")
def test_a_cloud_takes_every_hero_in_the_area_seen_or_not():
    game = vex("EXBD", "cloud-of-chaos", at=(9, 7)).cast("cloud-of-chaos", "", "16 555", by="Vex")
    assert [hero.is_helpless for hero in game.known.heroes] == [False, True, False]
    assert game.end().end("111").known.playing == "elf"
    assert game.turn("barbarian").end("611").known.playing == "dwarf"


@rule("HQ-CAST-3")
def test_an_area_spell_must_touch_somebody():
    game = vex("BX", "cloud-of-chaos", "firestorm", at=(4, 1), starts=[{"squares": [(8, 3)]}])
    assert game.refusal(Cast("cloud-of-chaos", figure="Vex")) == "HQ-CHAOS-2"
    assert game.refusal(Cast("firestorm", figure="Vex")) == "HQ-CHAOS-6"


@rule("HQ-CHAOS-3", "HQ-FAQ-7")
def test_a_commanded_hero_moves_and_fights_at_once_with_his_best_hand_weapon_alone():
    game = vex("XB..E", "command").equip("barbarian", "crossbow", "potion-of-strength")
    game.do(Drink("potion-of-strength"), seat="barbarian")
    game.cast("command", "barbarian", "55 11", by="Vex").move((3, 0), by="barbarian")
    assert game.attack("elf", "KKW WB 11", by="barbarian")["elf"].body == 5


@rule("HQ-CHAOS-3", "HQ-FAQ-7", "HQ-MOVE-4")
def test_a_commanded_hero_loses_his_turns_bars_the_way_and_defends_as_a_hero():
    game = vex("X.BE", "command").cast("command", "barbarian", "55 11", by="Vex").end("12")
    assert game.known.playing == "elf"
    assert game.roll("33").refusal(Move((1, 0))) == "HQ-MOVE-2"
    game.end("34").move((1, 0), by="Vex").attack("barbarian", "KKWW WW", by="Vex")
    assert (game["barbarian"].body, game.known.waiting) == (8, {"barbarian": 7})
    assert game.end("61").known.playing == "barbarian"


@rule("HQ-CHAOS-3")
def test_command_may_break_at_once():
    game = vex("XB", "command").cast("command", "barbarian", "16", by="Vex")
    assert game.refusal(Move((2, 0), "barbarian")) == "HQ-MON-4"


@rule("HQ-FAQ-7", "HQ-FIGHT-8")
def test_a_commanded_hero_s_battle_axe_bars_his_shield():
    game = vex("XBE .o.", "command").equip("barbarian", "battle-axe", "shield")
    game.cast("command", "barbarian", "55 11", by="Vex").attack("elf", "WWWW", by="barbarian")
    assert game.attack("barbarian", "KWW KK", by="orc")["barbarian"].body == 7


@rule("HQ-CAST-4", "HQ-FAQ-7")
def test_a_commanded_hero_who_is_put_to_sleep_cannot_be_played():
    game = vex("XBE .Y.", "command", Y=caster("sleep", name="Yara"))
    game.cast("command", "barbarian", "55 11", by="Vex").cast("sleep", "barbarian", "11", by="Yara")
    assert game.refusal(Attack("elf", "barbarian")) == "HQ-MON-4"


@rule("HQ-FAQ-7")
def test_a_captive_cannot_be_commanded():
    game = position("BP.X", X=caster("command")).do(Free("Pip")).turn("master")
    assert game.refusal(Cast("command", "Pip", "Vex")) == "HQ-CHAOS-3"


@rule("HQ-CHAOS-4", "HQ-FAQ-8", "HQ-CAST-3")
def test_escape_goes_to_its_square_or_the_nearest_free_one():
    assert vex("XB", "escape", escape=(9, 0)).cast("escape", by="Vex").where("Vex") == (9, 0)
    game = vex("XB.o", "escape", escape=(3, 0)).cast("escape", answers=[(4, 0)], by="Vex")
    assert (game.offered(), game.where("Vex")) == ({(2, 0), (4, 0)}, (4, 0))


@rule("HQ-CHAOS-4", "HQ-FAQ-11")
def test_a_caster_who_escapes_out_of_sight_waits_there_with_his_wounds():
    game = vex("XB", "escape", "fear", escape=(1, 3), doors=[door((1, 0), (1, 1))]).hurt("Vex", 2)
    game.cast("escape", by="Vex")
    assert (game.known.monsters, game.end().known.playing) == ([], "barbarian")
    game.do(Open((1, 0), (1, 1))).end()
    assert (game.where("Vex"), game["Vex"].body) == ((1, 3), 2)
    assert game.refusal(Cast("fear", "barbarian", "Vex")) is None


@rule("HQ-FAQ-8", "HQ-FAQ-11")
def test_a_caster_who_escapes_to_a_hidden_monster_s_square_appears_beside_it():
    orc = {"kind": "orc", "at": (1, 3)}
    game = vex("XB", "escape", escape=(1, 3), doors=[door((1, 0), (1, 1))], monsters=[orc])
    game.cast("escape", by="Vex").do(Open((1, 0), (1, 1)))
    assert (game.where("orc"), game.where("Vex")) == ((1, 3), (1, 2))


@rule("HQ-CHAOS-5")
def test_fear_allows_one_die_and_breaks_only_later():
    game = vex("XB", "fear").cast("fear", "barbarian", by="Vex").end("55").attack("Vex", "W")
    game.end().end("56").attack("Vex", "WWW")
    assert game.statuses("barbarian") == []


@rule("HQ-CHAOS-6")
def test_a_firestorm_burns_all_others_in_the_room():
    game = vex("EXBDy", "firestorm", at=(9, 7)).cast("firestorm", "", "12 56 45", by="Vex")
    assert bodies(game, "barbarian", "dwarf", "gargoyle", "elf", "Vex") == [5, 6, 1, 6, 3]
    assert vex("XB", "firestorm").refusal(Cast("firestorm", figure="Vex")) == "HQ-CHAOS-6"


@rule("HQ-CHAOS-7")
def test_lightning_strikes_all_in_its_way_as_far_as_a_closed_door():
    game = vex("XByDE W....", "lightning-bolt", at=(1, 1), doors=[door((4, 1), (5, 1))])
    game.cast("lightning-bolt", by="Vex", direction="east")
    assert bodies(game, "barbarian", "gargoyle", "dwarf", "elf", "wizard") == [6, 1, 5, 6, 4]


@rule("HQ-CHAOS-7")
def test_lightning_flies_in_eight_directions():
    game = vex("ggg gXg ggB", "lightning-bolt")
    assert len([each for each in game.actions() if isinstance(each, Cast)]) == 8
    assert game.cast("lightning-bolt", by="Vex", direction="south-east")["barbarian"].body == 6


@rule("HQ-CHAOS-7")
def test_lightning_stops_at_a_square_not_yet_revealed():
    game = vex("X.o.B", "lightning-bolt")
    game.known.floor &= ~(1 << square((3, 0)))
    game.cast("lightning-bolt", by="Vex", direction="east")
    assert (game.is_dead("orc"), game["barbarian"].body) == (True, 8)


@rule("HQ-CHAOS-8")
def test_rust_destroys_one_sword_or_helmet():
    metal = ["shortsword", "longsword", "helmet"]
    others = ["dagger", "battle-axe", "shield", "plate-mail", "spirit-blade", "fortunes-longsword"]
    game = vex("XB", "rust").equip("barbarian", *metal, *others, "helmet")
    assert [each.item for each in game.actions() if isinstance(each, Cast)] == [
        "broadsword",
        *metal,
    ]
    assert game.refusal(Cast("rust", "barbarian", "Vex", item="spirit-blade")) == "HQ-CHAOS-8"
    game.cast("rust", "barbarian", by="Vex", item="helmet")
    assert game.items("barbarian").count("helmet") == 1


@rule("HQ-CHAOS-9", "HQ-CAST-4", "HQ-CAST-5")
def test_a_sleeping_hero_cannot_defend_drink_or_play_until_he_breaks_free():
    game = vex("XBo", "sleep").equip("barbarian", "potion-of-defense")
    game.cast("sleep", "barbarian", "55", by="Vex").attack("barbarian", "KKW", by="orc")
    assert game["barbarian"].body == 6
    assert game.refusal(Drink("potion-of-defense"), "barbarian") == "HQ-CAST-5"
    assert game.end("12").known.playing == "master"
    assert game.end("62").known.playing == "barbarian"


@rule("HQ-CHAOS-12", "HQ-FAQ-5", "HQ-CAST-5")
def test_a_hero_in_a_tempest_defends_but_misses_a_turn_and_its_roll_to_break_free():
    game = vex("XBo .Y.", "tempest", Y=caster("fear", name="Yara"))
    game.cast("tempest", "barbarian", by="Vex").cast("fear", "barbarian", by="Yara")
    game.attack("barbarian", "KWW WW", by="orc")
    assert game.end().known.playing == "master"
    assert game.end("11").known.playing == "barbarian"
    game = vex("XBY", "tempest", Y=caster("sleep", name="Yara"))
    game.cast("tempest", "barbarian", by="Vex").cast("sleep", "barbarian", "11", by="Yara")
    assert game.end().statuses("barbarian") == ["asleep"]


def summoned(spell, die):
    """At a dead end, so that there is no choice of squares."""
    game = vex("#XB", spell).cast(spell, dice=die, by="Vex")
    return sorted(event.monster.kind for event in game.told(ev.Appeared))


@rule("HQ-CHAOS-10")
@pytest.mark.parametrize(("die", "orcs"), [*zip("123456", (4, 4, 4, 5, 5, 6), strict=True)])
def test_summon_orcs(die, orcs):
    assert summoned("summon-orcs", die) == ["orc"] * orcs


@rule("HQ-CHAOS-11")
@pytest.mark.parametrize(
    ("faces", "kinds"),
    [
        ("12", ["skeleton"] * 4),
        ("34", ["skeleton"] * 3 + ["zombie"] * 2),
        ("56", ["mummy"] * 2 + ["zombie"] * 2),
    ],
)
def test_summon_undead(faces, kinds):
    assert [summoned("summon-undead", die) for die in faces] == [kinds, kinds]


@rule("HQ-FAQ-8")
def test_the_summoned_take_the_nearest_squares_by_walking_and_act_next_turn():
    game = vex("B#X. .#..", "summon-orcs", at=(1, 1))
    game.cast("summon-orcs", dice="1", answers=[(3, 2), (3, 3)], by="Vex")
    assert {seat for seat, _ in game.last.questions} == {"master"}
    assert squares(game.known.monster_squares) == {(3, 1), (4, 1), (3, 2), (4, 2), (3, 3)}
    assert game.refusal(Move((4, 3), "orc")) == "HQ-MON-4"
    assert game.turn("master").refusal(Move((4, 3), "orc")) is None


@rule("HQ-FAQ-8")
def test_those_for_whom_there_is_no_room_do_not_come():
    game = vex("#BX.#", "summon-orcs").cast("summon-orcs", dice="6", by="Vex")
    assert (len(game.known.monsters), len(game.told(ev.NoRoom))) == (2, 1)
