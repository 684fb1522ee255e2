"""Packs' scrolls, charges, curses, cards and followers."""

import pytest

from tests.correcting import Host
from tests.heroquest.position import Script, begin, position, quest
from tests.heroquest.skilled import (
    HELP,
    SEAL,
    SKILL,
    STAIRS,
    at_the_armory,
    pack,
    party_with,
    with_beast,
    with_item,
    with_skill,
)
from undercroft.core.files.problems import BadInput
from undercroft.core.match import corrections as fix
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.ruleset import RULESET

ZAP = 'target = { side = "foe" }\neffects = [{ do = "attack", dice = 1 }]\n'
host = Host(RULESET, Script, "barbarian")


def next_quest(game, heroes="B"):
    return begin(game.quest, heroes, party=campaign.carry(game.state))


@pytest.mark.rule("HQ-X-5")
def test_a_new_group_is_in_the_draft():
    text = f'[groups.g]\nname = "G"\nspells = ["zap"]\n[spells.zap]\nname = "Zap"\n{ZAP}'
    game = begin(quest(pieces=STAIRS, **pack(text)), "EW").do(do.Draft("p:g"))
    assert game["wizard"].spells == ["p:zap"]


@pytest.mark.rule("HQ-X-5")
def test_anyone_casts_a_scroll_once_and_a_caster_spends_his_own_spell_first():
    game = with_item("oB.Wo", 'casts = "tempest"').equip("wizard", "p:it")
    game.cast("tempest", "orc")
    assert (game.statuses("orc"), game.items("barbarian")) == (["delayed"], ["broadsword"])
    game.end().cast("tempest", "orc 2")
    assert "p:it" in game.items("wizard") and "tempest" not in game["wizard"].spells
    assert game.turn("barbarian").refusal(do.Cast("tempest", "orc")) == "HQ-CAST-2"


@pytest.mark.rule("HQ-X-6")
@pytest.mark.parametrize("consumed", ["true", "false"])
def test_charges_are_not_restored_by_a_new_quest(consumed):
    game = with_item("B.o", f"charges = 2\nconsumed = {consumed}", ZAP)
    game = next_quest(game.do(do.Use("p:it", "orc"), "W")).do(do.Ready())
    game.turn("barbarian") if game.known.playing == "master" else None
    game.do(do.Use("p:it", "orc"), "W").turn("barbarian")
    refusal = "HQ-GEAR-2" if consumed == "true" else "HQ-X-6"
    assert game.refusal(do.Use("p:it", "orc")) == refusal
    game.equip("barbarian", "p:it").do(do.Use("p:it", "orc"), "W")


@pytest.mark.rule("HQ-X-6")
def test_a_charm_spends_a_charge_at_its_moment_and_goes_with_the_last():
    ward = 'when = "would-be-wounded"\neffects = [{ do = "prevent" }]'
    game = with_item("oBo", "consumed = true", ward, turn="master")
    game.attack("barbarian", "KKK KK", by="orc").attack("barbarian", "KWW KK", by="orc 2")
    assert (game["barbarian"].body, game.items("barbarian")) == (7, ["broadsword"])


@pytest.mark.rule("HQ-X-6")
def test_a_passive_power_holds_for_just_as_long_as_its_condition():
    passive = """when = "always"\nif = [{ tally = "foes-beside", above = 1 }]
        effects = [{ do = "modify", stat = "move", by = 1 }, { do = "grant", trait = "disarms" }]"""
    game = with_item("oBo", "", passive).turn("barbarian")
    assert (figures.move_dice(game["barbarian"]), game["barbarian"].has("disarms")) == (3, True)
    assert not game.attack("orc", "KKK WW")["barbarian"].has("disarms")


@pytest.mark.rule("HQ-X-6")
@pytest.mark.parametrize(("body", "foe", "dice"), [(2, "o", 5), (3, "o", 4), (2, "g", 4)])
def test_a_weapons_power_may_hang_on_its_bearer_and_its_target(body, foe, dice):
    passive = """when = "always"\nif = [{ tally = "body", below = 3 }, { target_is = "orc" }]
        effects = [{ do = "modify", stat = "attack", by = 1 }]"""
    game = with_item("B" + foe, "attack = 4", passive).hurt("barbarian", body)
    game.attack(game.known.monsters[0].id, "W" * dice)


@pytest.mark.rule("HQ-X-6")
def test_a_power_that_is_always_on_may_hang_on_a_flag():
    passive = 'when = "always"\nif = [{ flag = "wet", is = 0 }]\n'
    effects = 'effects = [{ do = "modify", stat = "defend", by = 2 }]'
    game = with_beast("BX", passive + effects).attack("Beast", "KWW BWWW")
    game.hidden.flags["wet"] = 1
    game.turn("barbarian").attack("Beast", "KWW BW")


@pytest.mark.rule("HQ-X-6")
def test_a_cursed_thing_must_be_used_and_stays_until_it_is_lifted():
    text = """[items.blade]\nname = "Blade"\nattack = 1\nthrowable = true\ncursed = true
        [items.cap]\nname = "Cap"\nslot = "head"\ncursed = true
        [items.soap]\nname = "Soap"\nabilities.it.effects = [{ do = "lift-curse" }]"""
    game = position("EB.o", **pack(text)).equip("barbarian", "helmet", "p:blade", "p:cap")
    assert game.refusal(do.Give("elf", "p:cap")) == "HQ-X-6"
    assert game.refusal(do.Attack("orc", weapon="p:blade", thrown=True)) == "HQ-X-6"
    barbarian = next_quest(game)["barbarian"]
    assert figures.hand_weapon(barbarian).id == "p:blade"
    assert figures.defend_dice(game.known, barbarian) == 2
    game.equip("barbarian", "p:soap").do(do.Use("p:soap"))
    assert game.items("barbarian") == ["broadsword", "helmet", "p:soap"]


@pytest.mark.rule("HQ-X-6")
def test_a_pack_adds_cards_to_the_deck_and_stock_to_the_armory():
    text = '[items.it]\nname = "It"\nprice = 10\n[cards.find]\nname = "A find"\nitem = "it"'
    game = position("B. ..", **pack(text))
    game.do(next(each for each in game.actions() if isinstance(each, do.SearchTreasure)), "p:find")
    assert "p:it" in game.items("barbarian")
    assert "p:it" in at_the_armory(party_with(10), text=text).do(do.Buy("p:it")).items("barbarian")


def followers(game):
    return [hero.hired for hero in game.known.heroes if hero.hired]


@pytest.mark.rule("HQ-X-9")
def test_a_hireling_stays_on_for_his_wage_and_an_animal_for_none():
    game = at_the_armory(party_with(150)).do(do.Hire("p:porter")).do(do.Hire("p:dog"))
    assert game.refusal(do.Hire("p:guard")) == "HQ-X-9"
    game.hurt("Porter", 1).do(do.Ready())
    game = next_quest(game)
    assert (followers(game), game["barbarian"].gold) == (["p:dog"], 70)
    game.do(do.Hire("p:porter")).do(do.Ready())
    assert (game["Porter"].body, game["barbarian"].gold) == (2, 50)
    assert [hero.seat for hero in game.known.heroes] == ["barbarian"] * 3


@pytest.mark.rule("HQ-X-9")
def test_a_hireling_who_is_not_paid_leaves():
    game = at_the_armory(party_with(19, "p:porter"))
    assert game.refusal(do.Hire("p:porter")) == "HQ-X-9"
    assert game.do(do.Ready()).told(ev.Quit) and not followers(game)
    game["barbarian"].gold = 50
    assert next_quest(game).do(do.Hire("p:porter"))["barbarian"].gold == 0


@pytest.mark.rule("HQ-X-9")
@pytest.mark.parametrize(("dead", "kept"), [("Dog", ("p:porter",)), ("barbarian", ())])
def test_followers_are_lost_by_their_death_or_their_heros(dead, kept):
    game = at_the_armory(party_with(20, "p:porter", "p:dog"), "BE").do(do.Hire("p:porter"))
    game.do(do.Ready()).do(do.Ready())
    host.corrects(game, fix.RemoveFigure(game[dead].id))
    again = next_quest(game)
    assert (again["barbarian"].followers, followers(again)) == (kept, [])


@pytest.mark.rule("HQ-X-9")
def test_followers_wait_while_their_hero_stays_home():
    game = at_the_armory(party_with(20, "p:porter"), "E").do(do.Ready())
    assert next_quest(game)["barbarian"].followers == ("p:porter",)


@pytest.mark.rule("HQ-X-9")
def test_a_new_hero_may_bring_an_animal():
    text = HELP + '[heroes.h]\nreplaces = "elf"\nlike = "elf"\nfollowers = ["dog"]'
    game = at_the_armory("", "E", text)
    assert (game.known.phase, followers(game)) == ("play", ["p:dog"])
    assert game.end().known.playing == game["Dog"].id


@pytest.mark.rule("HQ-X-9")
def test_an_animal_that_a_quest_brings_stays_with_its_rescuer():
    stray = {"name": "Rags", "at": (1, 0), "hireling": "p:dog"}
    game = position("B..", version=2, captives=[stray], **pack(HELP))
    assert game.do(do.Free("Rags"))["Rags"].ally_attack == 2
    assert followers(next_quest(game)) == ["p:dog"]


def test_a_party_cannot_leave_off_the_pack_of_its_hireling():
    with pytest.raises(BadInput, match="no hireling of the packs"):
        campaign.read(Catalogue.of(), party_with(0, "p:porter"))


@pytest.mark.rule("HQ-HOST-1")
def test_the_host_corrects_mind_uses_charges_shapes_and_followers():
    wand = f'[items.wand]\nname = "Wand"\ncharges = 2\n[items.wand.abilities.it]\n{ZAP}'
    game = with_skill("B..o", ZAP + "uses = 1", SEAL + HELP + wand).equip("barbarian", "p:wand")
    barbarian = game["barbarian"]

    def change(label):
        changes = host.choices(game).figures[0].changes
        key = next(each.key for each in changes if str(each.label) == label)
        return host.corrects(game, fix.Adjust("barbarian", key))

    assert change("1 less Mind") == "changes the Barbarian. 1 less Mind."
    change("1 less Mind")
    assert barbarian.has("shocked")
    change("1 more Mind")
    change("1 less use of It")
    assert (barbarian.lastings, game.refusal(do.Cast(SKILL, "orc"))) == ((), "HQ-PACK-1")
    change("1 more use of It")
    change("1 less charge of the Wand")
    assert (game.known.spent, barbarian.held[-1].used) == ([], 1)
    change("1 more charge of the Wand")
    change("Begin: A seal")
    assert barbarian.loadout.shape and not barbarian.held[-1].used
    change("End: A seal")
    assert "cannot be changed" in host.refuses(game, fix.Adjust("barbarian", "end:p:seal:0"))
    host.corrects(game, fix.AddFigure("hired:p:dog", (1.5, 0.5)))
    assert (barbarian.lastings, followers(game)) == ((), ["p:dog"])
