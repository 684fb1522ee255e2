import pytest

from tests.heroquest.position import position
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Leave


@pytest.mark.rule("HQ-QUEST-7")
def test_what_a_monster_is_immune_to_does_nothing_to_it():
    game = position("WX", X={"kind": "fimir", "immune_to": ["sleep", "ball-of-flame"]})
    assert not game.cast("sleep", "fimir")["fimir"].lastings and game.told(ev.Unharmed)
    assert game.turn("wizard").cast("ball-of-flame", "fimir")["fimir"].body == 2
    assert game.turn("wizard").cast("fire-of-wrath", "fimir", "1")["fimir"].body == 1


@pytest.mark.rule("HQ-END-5")
def test_a_reward_may_be_promised_to_each():
    goals = [{"kind": "escape"}]
    game = position("BD", goals=goals, reward=30, reward_each=True).do(Leave()).do(Leave())
    assert [game[name].gold for name in ("barbarian", "dwarf")] == [30, 30]


@pytest.mark.rule("HQ-QUEST-7")
def test_a_whole_breed_may_be_immune():
    breed = {"id": "wisp", "kind": "fimir", "immune_to": ["spells"]}
    game = position("WX", X={"kind": "wisp"}, breeds=[breed])
    assert game.cast("ball-of-flame", "Wisp")["Wisp"].body == 2
