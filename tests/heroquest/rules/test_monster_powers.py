"""What a monster's abilities can do, here as those of one monster of a quest."""

import pytest

from tests.heroquest.position import position
from tests.heroquest.rules.test_abilities import pack, with_skill
from tests.heroquest.rules.test_monster_nature import odd, when
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import MASTER

WOUND = "KWW KK"
SLAY_X = {"goals": [{"kind": "slay", "target": "X"}]}


def able(drawing, moment, *effects, ability=None, **keys):
    own = {"when": moment, "effects": list(effects), **(ability or {})}
    return odd(drawing, abilities=[own], **keys)


def wounding(drawing, effect, dice="", answers=(), **keys):
    game = able(drawing, "wounds", effect, **keys)
    return game.attack("barbarian", f"{WOUND} {dice}", answers, by="X")


@pytest.mark.rule("HQ-X-15")
def test_a_thief_takes_gold_and_drops_it_when_it_dies():
    game = able("XB", "wounds", {"do": "steal", "gold": 30}, gold=5)
    game["barbarian"].gold = 100
    game.attack("barbarian", WOUND, by="X")
    assert (game["barbarian"].gold, game["X"].stolen_gold) == (70, 30)
    assert game.end().attack("X", "KKK WW").known.piles[0].gold == 35


@pytest.mark.rule("HQ-X-15")
def test_it_takes_the_dearest_item_but_no_artifact_and_not_the_weapon_in_hand():
    game = able("XB", "wounds", {"do": "steal", "item": "any", "flees": True})
    artifact = next(item.id for item in game.known.catalogue.items.values() if item.artifact)
    game.equip("barbarian", "dagger", "tool-kit", artifact)
    game.attack("barbarian", "KWW " + "K" * (2 + game["barbarian"].items[-1].defend), by="X")
    assert game.items("barbarian") == ["broadsword", "dagger", artifact]
    assert game.turn(MASTER).refusal(do.Attack("barbarian", "X")) == "HQ-MON-1"
    assert not wounding("XB", {"do": "steal", "item": "any"}).told(ev.PowerUsed)
    assert wounding("XB", {"do": "steal", "item": "weapon"}).items("barbarian") == []


@pytest.mark.rule("HQ-X-15")
def test_a_hero_may_steal_what_a_monster_would_drop():
    skill = 'target = { side = "foe", within = "adjacent" }\neffects = [{ do = "steal", gold = 9 }]'
    game = with_skill("Bo", skill)
    game.hidden.secrets[game["orc"].id].gold = 10
    game.cast("barbarian/it", "orc")
    assert (game["barbarian"].gold, game.hidden.secrets[game["orc"].id].gold) == (9, 1)


@pytest.mark.rule("HQ-X-15")
def test_a_held_hero_cannot_move_until_he_wounds_his_holder():
    game = wounding("XB.", {"do": "hold"}, body=3).end()
    assert game.refusal(do.RollMove()) == "HQ-PACK-4"
    game.attack("X", "WWW").turn("barbarian")
    assert game.refusal(do.RollMove()) == "HQ-PACK-4"
    assert game.attack("X", "KWW WW").told(ev.LetGo)
    game.roll("11").move((2, 0))


@pytest.mark.rule("HQ-X-15")
def test_a_holder_that_moves_away_lets_go():
    assert wounding(".XB", {"do": "hold"}).move((0, 0), by="X").told(ev.LetGo)


@pytest.mark.rule("HQ-X-15")
def test_poison_costs_body_turn_after_turn():
    text = '[statuses.venom]\nname = "Venom"\n[statuses.venom.abilities.it]\n'
    text += 'when = "turn-start"\neffects = [{ do = "damage", dice = 1 }]'
    game = wounding("XB", {"do": "status", "id": "p:venom"}, more=pack(text))
    assert game.end("K").end().end("W").end().end("K")["barbarian"].body == 5


@pytest.mark.rule("HQ-X-15")
def test_a_monster_regenerates_up_to_its_full_body():
    game = able("XB", "turn-start", {"do": "heal", "amount": 1}, body=3).hurt("X", 1)
    assert [game.turn(MASTER)["X"].body for _ in range(3)] == [2, 3, 3]


@pytest.mark.rule("HQ-PACK-8")
def test_a_push_goes_straight_away_until_something_is_in_the_way():
    push = {"do": "push", "squares": 2}
    assert wounding("XB...", push).where("barbarian") == (3, 0)
    assert wounding("XB.g.", push).where("barbarian") == (2, 0)
    assert wounding("BX", push).told(ev.Shoved)[0].squares[1:] == ()


@pytest.mark.rule("HQ-PACK-8")
def test_a_hero_who_is_pushed_onto_a_trap_springs_it_and_the_monsters_play_on():
    game = wounding("gXBp..", {"do": "push", "squares": 3})
    assert (game.where("barbarian"), game["barbarian"].body) == ((3, 0), 6)
    assert game.known.playing == MASTER and game.refusal(do.Move((2, 0), "X")) is None


@pytest.mark.rule("HQ-PACK-8")
def test_a_pull_ends_beside_the_puller_and_nothing_shifts_a_large_monster():
    skill = 'target = { side = "foe" }\neffects = [{ do = "pull", squares = 9 }]'
    assert with_skill("B... ...o", skill).cast("barbarian/it", "orc").where("orc") == (10, 8)
    game = with_skill("B..o.", skill)
    game["orc"].large = True
    assert game.refusal(do.Cast("barbarian/it", "orc")) == "HQ-PACK-3"


@pytest.mark.rule("HQ-X-16")
def test_a_boss_changes_once_as_its_body_runs_down():
    phase = {"if": [{"tally": "body", "below": 3}], "uses": 1}
    rage = {"do": "modify", "stat": "attack", "by": 2}
    game = able("BX", "wounded", rage, ability=phase, body=4, turn="")
    for dice in ("WWW", "WWWWW", "WWWWW"):
        game.attack("X", "KWW WW").end().attack("barbarian", dice, by="X").end()


@pytest.mark.rule("HQ-X-16")
def test_a_boss_rises_as_another_kind_and_is_slain_only_in_its_last():
    game = odd("BX", turn="", becomes="mummy", gold=7, more=SLAY_X).attack("X", "KKK WW")
    assert game.told(ev.Became) and not game.told(ev.Died) and not game.known.piles
    assert (game["X"].kind, game["X"].body, game.known.goals[0].status) == ("mummy", 2, "open")
    game.turn("barbarian").attack("X", "KKK WWWW")
    assert (game.known.goals[0].status, game.known.piles[0].gold) == ("met", 7)


@pytest.mark.rule("HQ-X-16")
def test_a_nest_breeds_up_to_its_limit_and_its_young_wait_a_turn():
    breed = {"do": "breed", "kind": "goblin", "most": 2}
    game = able("#X..B", "turn-end", breed).end()
    assert game.where("goblin") == (2, 0)
    game.end().end().attack("goblin 2", "WWW").end().end()
    assert len(game.known.monsters) == 3
    assert len(game.attack("goblin 2", "KKK W").end().end().known.monsters) == 3
    game = able("#X..B", "turn-start", breed)
    assert game["goblin"].id not in game.known.waiting


@pytest.mark.rule("HQ-X-16")
def test_reinforcements_come_each_round():
    more = when("round", {"do": "monster", "kind": "goblin", "at": (5, 0)}, repeat=True)
    game = position("B", version=2, **more)
    assert [len(game.turn("barbarian").known.monsters) for _ in range(2)] == [2, 3]


def turncoat(drawing="BXg", **keys):
    game = able(drawing, "wounded", {"do": "change-sides"}, body=3, turn="", **keys)
    return game.attack("X", "KWW WW")


@pytest.mark.rule("HQ-X-17")
def test_a_monster_that_changes_sides_is_played_after_the_hero_and_counts_as_beaten():
    game = turncoat(attacks=2, gold=5, more=SLAY_X)
    ally = game.known.heroes[1]
    assert (ally.name, ally.seat, ally.body, ally.ally_move) == ("X", "barbarian", 2, 2)
    assert (game.known.goals[0].status, game.known.piles[0].gold) == ("met", 5)
    assert game.end().attack("goblin", "WWW", weapon="").attack("goblin", "KWW W", weapon="")
    assert game.is_dead("goblin")


@pytest.mark.rule("HQ-X-17")
def test_a_shooter_still_shoots_for_the_heroes_and_a_large_one_leaves():
    turncoat("BX..g", traits=["shoots"]).end().attack("goblin", "WWW", weapon="")
    game = turncoat("BX.", large=True)
    assert game.told(ev.ChangedSides)[0].side == "neither" and len(game.known.figures) == 1


@pytest.mark.rule("HQ-X-17")
def test_an_ally_may_desert():
    more = when("start", {"do": "ally", "name": "Pip", "attack": 3, "at": (1, 0)})
    desert = {"do": "change-sides", "to": "master", "on": "Pip"}
    more["triggers"] += when("step", desert, at=[(0, 1)])["triggers"]
    game = position("B.", version=2, **more).roll("11").move((0, 1))
    (traitor,) = game.known.monsters
    assert (traitor.name, traitor.attack, len(game.known.party)) == ("Pip", 3, 1)
    assert game.end().known.playing == MASTER
