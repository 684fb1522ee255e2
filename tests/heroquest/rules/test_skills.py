"""Packs' heroes: skills, reactions, shapes, sweeps and the Mind."""

import pytest

from tests.heroquest.position import Position, position, quest
from tests.heroquest.skilled import (
    SEAL,
    SKILL,
    STAIRS,
    pack,
    seated,
    skill,
    with_beast,
    with_skill,
)
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.ruleset import RULESET

TINKER = """
[heroes.tinker]
name = "Tinker"
body = 5
mind = 3
items = ["dagger"]
spells = ["tempest"]
barred_items = ["battle-axe"]
barred_tags = ["metal", "body", "ranged"]
stays_home = true
"""
OTHERS = "".join(f'[heroes.h{n}]\nname = "H{n}"\n' for n in range(3))
ZAP = 'target = { side = "foe" }\neffects = [{ do = "attack", dice = 1 }]\n'
GUARD = 'when = "would-be-wounded"\nwhose = { side = "friend", within = "adjacent" }\n'
CHANGE = 'cost = "free"\neffects = [{ do = "status", id = "seal" }]'
KNELL = 'target = { side = "any" }\neffects = [{ do = "mind-damage", amount = 4 }]'


@pytest.mark.rule("HQ-X-1")
def test_a_new_class_has_his_own_numbers_gear_limits_and_spells():
    game = Position(quest(pieces=STAIRS, **pack(TINKER)), seated("p:tinker"))
    tinker, items = game["p:tinker"], game.known.catalogue.items
    assert (tinker.body, game.items("p:tinker"), tinker.spells) == (5, ["dagger"], ["tempest"])
    wares = ("staff", "shield", "battle-axe", "helmet", "chain-mail", "crossbow")
    assert [each for each in wares if figures.can_use(tinker, items[each])] == ["staff", "shield"]


@pytest.mark.rule("HQ-X-1")
def test_a_party_is_any_one_to_six():
    played = quest(pieces=STAIRS, **pack(TINKER + OTHERS))
    six = ("elf", "wizard", "p:tinker", "p:h0", "p:h1", "p:h2")
    assert len(Position(played, seated(*six)).known.heroes) == 6
    with pytest.raises(BadInput, match="at most 6 heroes"):
        Position(played, seated("dwarf", *six))
    assert RULESET.for_scenario(played).reserves(played) == ["p:tinker", "p:h2"]


@pytest.mark.rule("HQ-X-2")
def test_a_skill_works_once_a_quest():
    game = with_skill("B.o", ZAP + "uses = 1").cast(SKILL, "orc", "W").turn("barbarian")
    assert game.refusal(do.Cast(SKILL, "orc")) == "HQ-PACK-1"


@pytest.mark.rule("HQ-X-2")
def test_a_skill_recharges_at_its_moment_if_its_condition_holds():
    recharging = 'uses = 1\nrecharges = [{ when = "kills", if = [{ target_is = "orc" }] }]'
    game = with_skill(".g. oBo ..f", ZAP + recharging)
    assert not game.attack("orc 2", "KKK WW").told(ev.Recharged)  # it has all its uses
    game.turn("barbarian").cast(SKILL, "orc", "W").turn("barbarian")
    game.attack("goblin", "KKK W").turn("barbarian")
    assert game.refusal(do.Cast(SKILL, "fimir")) == "HQ-X-2"
    assert game.attack("orc", "KKK WW").told(ev.Recharged)
    assert game.turn("barbarian").refusal(do.Cast(SKILL, "fimir")) is None


@pytest.mark.rule("HQ-X-2")
def test_a_potion_may_recharge_skills():
    tea = '[items.tea]\nname = "Tea"\npotion = true\nabilities.it.effects = [{ do = "recharge" }]'
    game = with_skill("B.o", ZAP + "uses = 1", tea).equip("barbarian", "p:tea")
    game.cast(SKILL, "orc", "W").do(do.Drink("p:tea")).turn("barbarian")
    assert game.refusal(do.Cast(SKILL, "orc")) is None


@pytest.mark.rule("HQ-X-3")
def test_a_reaction_asks_its_own_player_in_the_dark_masters_turn():
    ability = GUARD + 'asks = true\nuses = 1\neffects = [{ do = "prevent", amount = 2 }]'
    game = with_skill("BEo ...", ability, turn="master")
    game.attack("elf", "KKK KK", ["no"], by="orc").turn("master")
    assert (game["elf"].body, game.known.spent) == (3, [])
    game.attack("elf", "KKK KK", ["yes"], by="orc")
    ((seat, question),) = game.last.questions
    assert (seat, question.amount, game["elf"].body) == ("barbarian", 3, 2)
    assert game.turn("master").attack("elf", "KWW KK", by="orc")["elf"].body == 1


@pytest.mark.rule("HQ-X-3")
@pytest.mark.parametrize(
    ("drawing", "asleep", "bodies"),
    [("BEo", False, (6, 6)), ("B.Eo", False, (8, 4)), ("BEo", True, (8, 4))],
)
def test_only_one_who_is_in_reach_and_able_takes_a_wound_for_another(drawing, asleep, bodies):
    game = with_skill(drawing, GUARD + 'effects = [{ do = "take-wound" }]', turn="master")
    game.put_under("barbarian", *["asleep"] * asleep).attack("elf", "KKW KK", by="orc")
    assert (game["barbarian"].body, game["elf"].body) == bodies


@pytest.mark.rule("HQ-X-3")
def test_a_reaction_to_a_foes_move_may_kill_it_before_it_strikes():
    ability = 'when = "moves"\nwhose = { side = "foe", within = "adjacent" }\n'
    game = with_skill("B..o.o", ability + 'effects = [{ do = "attack" }]', turn="master")
    game.move((4, 0), by="orc 2").move((1, 0), "KKW WW", by="orc")
    assert game.is_dead("orc") and game.known.playing == "barbarian"


@pytest.mark.rule("HQ-X-3")
def test_a_reaction_may_add_to_a_friends_defence_and_strike_his_attacker():
    ability = """when = "defends"\nwhose = {}\neffects = [
        { do = "modify", stat = "defend", by = 2, until = "defends" },
        { do = "damage", amount = 1, on = "other" }]"""
    game = with_skill("BEf", ability, turn="master").attack("elf", "KKK WWWK", by="fimir")
    assert (game["elf"].body, game["elf"].lastings, game["fimir"].body) == (6, (), 1)


@pytest.mark.rule("HQ-X-3")
def test_the_other_figure_of_ones_own_moment_is_the_attacker():
    ability = 'when = "attacked"\neffects = [{ do = "damage", amount = 1, on = "other" }]'
    game = with_skill("Bf", ability, turn="master").attack("barbarian", "WWW", by="fimir")
    assert (game["barbarian"].body, game["fimir"].body) == (8, 1)


@pytest.mark.rule("HQ-X-3")
@pytest.mark.parametrize("is_set", [False, True])
def test_neither_a_roll_nor_a_question_hangs_on_a_secret(is_set):
    ability = """when = "attacked"\nasks = true\nif = [{ flag = "roused" }, { roll = 6, above = 1 }]
        effects = [{ do = "damage", amount = 1 }]"""
    game = with_beast("BX", ability)
    game.hidden.flags["roused"] = is_set
    game.attack("Beast", "WWW 4", ["yes"])
    assert [seat for seat, _ in game.last.questions] == ["master"]
    assert game["barbarian"].body == 8 - is_set


@pytest.mark.rule("HQ-X-4")
def test_a_shape_has_other_numbers_and_no_gear_until_it_ends():
    game = with_skill("Bf", CHANGE, SEAL).equip("barbarian", "helmet").cast(SKILL)
    assert game.refusal(do.Attack("fimir", weapon="broadsword")) == "HQ-X-4"
    game.put_under("barbarian", "courage").attack("fimir", "WWWWWW", weapon="").roll("3")
    game.turn("master").attack("barbarian", "KKW W", by="fimir")
    assert (game.statuses("barbarian"), game["barbarian"].body) == ([], 7)
    assert figures.defend_dice(game.known, game["barbarian"]) == 3


@pytest.mark.rule("HQ-X-4")
def test_a_shape_has_powers_of_its_own_and_gives_way_to_another():
    gull = '[statuses.gull]\nname = "A gull"\nshape = { move = 3, keeps_gear = true }\n'
    wing = '[heroes.h.abilities.fly]\ncost = "free"\neffects = [{ do = "status", id = "gull" }]\n'
    game = with_skill("Bf", CHANGE, wing + SEAL + gull)
    assert game.refusal(do.Cast("p:seal/back")) == "HQ-CAST-2"
    assert game.cast(SKILL).cast("p:seal/back").statuses("barbarian") == []
    game.turn("barbarian").cast(SKILL).cast("barbarian/fly")
    assert game.statuses("barbarian") == ["p:gull"]
    game.attack("fimir", "WWW").roll("111")


@pytest.mark.rule("HQ-X-7")
def test_a_line_strikes_each_foe_in_it_as_far_as_its_range():
    line = 'target = { side = "foe", within = "line", range = 3 }\n'
    game = with_skill("BoEgo", line + 'effects = [{ do = "attack", dice = 2 }]')
    game.cast(SKILL, "orc", "KK BW KW B")
    assert [game.is_dead(each) for each in ("orc", "goblin", "orc 2")] == [True, False, False]


@pytest.mark.rule("HQ-X-7")
@pytest.mark.parametrize(("within", "struck"), [("adjacent", 1), ("around", 2)])
def test_a_sweep_is_his_usual_attack_on_every_neighbour(within, struck):
    sweep = f'target = {{ side = "foe", within = "{within}", all = true }}\n'
    game = with_skill("o... EBo. ...o", sweep + 'effects = [{ do = "attack" }]')
    assert len(game.cast(SKILL, dice="KKK WW " * struck).told(ev.Died)) == struck


@pytest.mark.rule("HQ-X-7")
def test_a_range_limits_sight():
    game = with_skill("o.B..g", ZAP.replace('"foe"', '"foe", range = 2'))
    assert [game.refusal(do.Cast(SKILL, each)) for each in ("orc", "goblin")] == [None, "HQ-X-7"]


@pytest.mark.rule("HQ-X-7", "HQ-X-8")
@pytest.mark.parametrize(
    "rest",
    [
        'if = [{ target_test = "mind", not = true }]\neffects = [{ do = "slay" }]',
        'effects = [{ do = "if", if = [{ target_test = "mind" }], else = [{ do = "slay" }] }]',
    ],
)
def test_each_target_rolls_against_mind_for_itself(rest):
    game = with_skill("oBo ...", 'target = { side = "foe", within = "room" }\n' + rest)
    game.cast(SKILL, dice="2 3")
    assert [game.is_dead("orc"), game.is_dead("orc 2")] == [False, True]


@pytest.mark.rule("HQ-X-8")
@pytest.mark.parametrize(("body", "face", "passes"), [(8, 5, 1), (8, 6, 0), (3, 3, 1), (3, 4, 0)])
def test_a_roll_against_body_is_against_what_is_left_and_a_six_fails(body, face, passes):
    ability = 'if = [{ test = "body" }]\neffects = [{ do = "status", id = "swift" }]'
    game = with_skill("B.", ability).hurt("barbarian", body).cast(SKILL, dice=str(face))
    assert game.statuses("barbarian") == ["swift"] * passes


@pytest.mark.rule("HQ-X-8")
def test_at_no_mind_a_figure_is_in_shock_until_it_regains_some():
    tea = '[items.tea]\nname = "Tea"\npotion = true\nabilities.it.effects = [{ do = "mind-heal" }]'
    game = with_skill("BEo", KNELL, tea).equip("elf", "p:tea").cast(SKILL, "elf").turn("elf")
    assert game.refusal(do.Cast("rock-skin", "elf")) == "HQ-X-8"
    game.attack("orc", "W").turn("master").attack("elf", "KWW W", by="orc").turn("elf")
    game.do(do.Drink("p:tea"))
    assert (figures.mind(game["elf"]), game["elf"].lastings) == (1, ())
    assert game.refusal(do.Cast("rock-skin", "elf")) is None


@pytest.mark.rule("HQ-X-8")
def test_lost_mind_is_missed_in_breaking_free_but_one_die_is_left():
    game = with_skill("BWE", KNELL).cast(SKILL, "wizard").put_under("wizard", "asleep")
    game.known.heroes[1].mind_lost = 4
    game.put_under("elf", "asleep").end("1 16")
    assert (game.known.playing, game.statuses("elf")) == ("wizard", ["asleep"])


@pytest.mark.rule("HQ-X-8")
def test_the_mindless_lose_none_and_a_pack_may_say_what_follows_at_none():
    assert with_skill("B.s", KNELL).refusal(do.Cast(SKILL, "skeleton")) == "HQ-X-8"
    beast = '[monsters.beast.abilities.it]\nwhen = "shocked"\neffects = [{ do = "slay" }]'
    game = with_skill("B.X", KNELL, beast, X={"kind": "p:beast", "name": "Beast"})
    assert game.cast(SKILL, "Beast").is_dead("Beast")


def counting(drawing, when, **keys):
    effects = [{"do": "count", "flag": "n"}]
    trigger = {"when": when, "repeat": True, "effects": effects, **keys}
    return position(drawing, version=2, triggers=[trigger], X={"kind": "fimir", "name": "Vex"})


@pytest.mark.rule("HQ-X-26")
@pytest.mark.parametrize(
    ("when", "keys", "counts"),
    [
        ("attack", {}, [1, 1, 1]),
        ("attack", {"at": [(5, 0)]}, [0, 0, 0]),
        ("attack", {"figure": "Vex"}, [0, 0, 1]),
        ("attacked", {"figure": "Vex"}, [1, 1, 1]),
        ("wound", {}, [0, 0, 1]),
        ("wound", {"figure": "Vex"}, [1, 1, 1]),
        ("spell", {}, [0, 1, 1]),
        ("spell", {"spell": "heal-body"}, [0, 0, 0]),
        ("turn-start", {}, [1, 2, 2]),
        ("turn-start", {"figure": "Elf"}, [0, 1, 1]),
        ("turn-end", {}, [0, 1, 2]),
    ],
)
def test_a_trigger_waits_for_a_figures_moment(when, keys, counts):
    game, seen = counting("EBX", when, **keys), []
    for play in (
        lambda: game.attack("Vex", "KWW WWW"),
        lambda: game.end().cast("rock-skin", "elf"),
        lambda: game.end().attack("barbarian", "KWW KK", by="Vex"),
    ):
        seen.append(play().hidden.flags.get("n", 0))
    assert seen == counts


@pytest.mark.rule("HQ-X-26")
def test_a_monsters_trigger_runs_for_the_hero_whom_it_attacks():
    trigger = {"when": "attack", "figure": "Orc", "effects": [{"do": "gold", "amount": 5}]}
    game = position("BEo", version=2, triggers=[trigger], turn="master")
    assert game.attack("elf", "WWW", by="orc")["elf"].gold == 5


@pytest.mark.rule("HQ-X-26")
def test_abilities_wait_for_spells():
    back = 'when = "spell-on-it"\neffects = [{ do = "damage", amount = 1 }]'
    assert with_beast("W.X", back).cast("tempest", "Beast")["wizard"].body == 3
    own = skill('when = "casts"\neffects = [{ do = "heal", amount = 1, on = "self" }]', "wizard")
    game = position("W.o", **pack(own)).hurt("wizard", 1)
    assert game.cast("tempest", "orc")["wizard"].body == 2


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        ('recharges = [{ when = "kills" }]\n' + ZAP, "what recharges needs uses"),
        ("whose = {}\n" + ZAP, "only an ability with a moment has a whose"),
        ('effects = [{ do = "prevent" }]', "prevent needs when"),
        ('when = "would-be-wounded"\neffects = [{ do = "take-wound" }]', "and a whose"),
        (
            'when = "wounded"\neffects = [{ do = "slay", on = "other" }]',
            "only in an attack or a spell",
        ),
        (
            'when = "wounded"\nwhose = {}\neffects = [{ do = "heal", amount = 1 }, '
            '{ do = "damage", amount = 1 }]',
            "endless loop",
        ),
    ],
)
def test_a_senseless_ability_is_refused_with_its_cause(ability, cause):
    with pytest.raises(BadInput, match=cause):
        with_skill("B.", ability)


@pytest.mark.rule("HQ-X-26")
def test_check_proves_triggers_on_a_figures_moment():
    def problems(**trigger):
        monsters = [{"kind": "orc", "name": "Vex", "at": (3, 3)}, {"kind": "goblin", "at": (12, 9)}]
        played = quest(
            version=2,
            pieces=STAIRS,
            monsters=monsters,
            goals=[{"kind": "flag", "target": "done"}],
            triggers=[{"effects": [{"do": "set", "flag": "done"}]} | trigger],
        )
        return " ".join(
            str(each) for each in RULESET.scenarios.check(played) if each.level == "error"
        )

    assert not problems(when="wound", figure="Vex") + problems(when="spell", figure="Elf")
    assert "done" in problems(when="attack", figure="Goblin")  # it is walled in
    see_saw = [{"do": "heal", "amount": 1}, {"do": "damage", "amount": 1}]
    assert "this is a loop" in problems(when="wound", repeat=True, effects=see_saw)
