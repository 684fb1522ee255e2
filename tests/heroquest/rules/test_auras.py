"""Abilities that are always on, and fall on others."""

import pytest

from tests.heroquest.position import position
from tests.heroquest.rules.test_abilities import pack, with_beast, with_item, with_skill
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest.rules import figures

pytestmark = pytest.mark.rule("HQ-PACK-7")


def aura(side="friend", within="adjacent", effect='do = "modify", stat = "attack", by = 1'):
    target = f'target = {{ side = "{side}", within = "{within}" }}'
    return f'when = "always"\n{target}\neffects = [{{ {effect} }}]\n'


GUARD = 'do = "modify", stat = "defend", by = 1'


@pytest.mark.rule("HQ-X-15")
def test_a_monster_strengthens_its_neighbours_but_not_itself():
    game = with_beast("XoB ..o", aura(), turn="master")
    game.attack("barbarian", "WWWW", by="orc").attack("barbarian", "WWW", by="orc 2")
    assert game["Beast"].lastings == ()


def test_it_follows_its_bearer():
    game = with_beast("X.oB", aura(), turn="master").move((1, 0), by="Beast")
    assert [each.by for each in game["orc"].lastings] == [1]
    game.turn("master").move((0, 0), by="Beast").attack("barbarian", "WWW", by="orc")


def test_it_ends_when_its_bearer_dies_or_sleeps():
    game = with_beast("BXo", aura(), stats="body = 1").attack("Beast", "KKK WW")
    assert game["orc"].lastings == ()
    game = with_beast("WXo", aura()).cast("sleep", "Beast", "1")
    assert game["orc"].lastings == ()


def test_the_same_aura_from_two_bearers_counts_once():
    with_beast("XoX .B.", aura(), turn="master").attack("barbarian", "WWWW", by="orc")


def test_a_hero_and_an_item_may_have_one():
    for make in (with_skill, with_item):
        game = make("BD.E", aura(effect=GUARD)).end()
        assert [figures.defend_dice(game.known, each) for each in game.known.heroes] == [2, 3, 2]


def test_a_status_may_have_one_and_it_may_fall_on_foes_of_one_kind():
    text = '[statuses.dread]\nname = "Dread"\n[statuses.dread.abilities.it]\n'
    text += aura("foe", "area", 'do = "modify", stat = "attack", by = -1')
    game = position("oBg", **pack(text + 'if = [{ target_is = "orc" }]'))
    game.put_under("barbarian", "p:dread").turn("master")
    game.attack("barbarian", "WW", by="orc").attack("barbarian", "WW", by="goblin")


def test_a_trait_takes_hold_as_a_hero_walks_into_reach():
    game = with_beast("B..X", aura("foe", effect='do = "grant", trait = "rooted"'))
    game.roll("66").move((2, 0))
    assert game.known.turn.points == 0


def test_its_card_says_on_whom_it_falls():
    catalogue = with_beast("BX", aura()).known.catalogue
    assert str(catalogue.text(catalogue.monsters["p:beast"])) == (
        "Aura, on each friend beside the monster: The target has 1 more Attack."
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [(aura(within="line"), "no line"), (aura() + 'if = [{ flag = "x" }]', "nothing secret")],
)
def test_what_cannot_be_an_aura_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        with_beast("BX", text)
