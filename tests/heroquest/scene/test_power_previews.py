"""A push, a pull or a theft is previewed as it would fall out here."""

import pytest

from tests.english import InEnglish
from tests.heroquest import skilled
from tests.heroquest.position import GRID
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import MASTER

SCREEN = InEnglish(RULESET.screen)
PUSH = '{ do = "push", squares = 3 }'


def using(drawing, effects, target='{ side = "foe", within = "sight" }', more=""):
    game = skilled.with_skill(drawing, f"target = {target}\neffects = [{effects}]\n{more}")
    action = do.Cast(skilled.SKILL, "" if "all" in target else game["orc"].id)
    return SCREEN.explain(game.view(), "barbarian", action)


def routes(preview):
    drawn = (each.points for each in preview.shapes if each.id.startswith("shove:"))
    return [[int(x) for x, _ in points] for points in drawn]


def attacking(game):
    x, y = GRID.xy(game["barbarian"].at)
    return SCREEN.preview(game.view(), Viewer(MASTER, (MASTER,)), Gesture((x + 0.5, y + 0.5)))


@pytest.mark.rule("HQ-PACK-8")
def test_a_shove_shows_its_route_as_far_as_there_is_room():
    pushed = using("Bo..#", PUSH)
    assert "The Orc is pushed 2 squares." in pushed.lines and routes(pushed) == [[1, 2, 3]]
    pulled = using("B..o#", '{ do = "pull", squares = 5 }')
    assert "The Orc is pulled 2 squares." in pulled.lines and routes(pulled) == [[3, 2, 1]]
    stuck = using("Bo#", PUSH)
    assert "The Orc will not be moved." in stuck.lines and not routes(stuck)


@pytest.mark.rule("HQ-PACK-8")
def test_a_shove_keeps_the_odds_of_its_blow_or_its_roll():
    blow = '{ do = "attack", dice = 2 }'
    assert using("Bo..#", f"{blow}, {PUSH}").odds == using("Bo..#", blow).odds != ""
    rolled = using("Bo..#", PUSH, more="if = [{ roll = 6, above = 3 }]")
    assert rolled.odds == "50% to work"
    assert "If it works: The Orc is pushed 2 squares." in rolled.lines


@pytest.mark.rule("HQ-PACK-8")
def test_an_attack_shows_where_a_wound_would_push_him():
    ability = f'when = "wounds"\neffects = [{PUSH}]'
    seen = attacking(skilled.with_beast("XB.p..#", ability, found=True, turn=MASTER))
    assert "If it wounds: The Barbarian is pushed 2 squares. That is onto the pit" in str(
        seen.lines
    )
    assert routes(seen) == [[1, 2, 3]]


@pytest.mark.rule("HQ-X-15")
def test_a_theft_shows_what_would_be_taken_but_no_secret():
    ability = 'when = "rolls-attack"\neffects = [{ do = "steal", gold = 50, item = "any" }]'
    game = skilled.with_beast("XB#", ability, turn=MASTER)
    assert "The Barbarian has nothing that it could steal." in attacking(game).lines
    game.equip("barbarian", "helmet")
    assert "The Barbarian is robbed of the Helmet." in attacking(game).lines
    assert "2 dice against 2." in attacking(game).lines  # it has gone before he defends
    game["barbarian"].gold = 30
    assert "The Barbarian is robbed of 30 gold." in attacking(game).lines
    picking = using("Bo#", '{ do = "steal", gold = 50 }')
    assert "Nobody knows what the Orc has to steal." in picking.lines
