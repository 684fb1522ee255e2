"""A bot's reason stands under its own deed, and not under what another player answers to it."""

import pytest

from tests.heroquest.position import position as quest
from tests.warcry.position import position as battle
from undercroft.games.heroquest import actions as heroquest


def with_the_reason(game):
    return next((event for event in game.last.events if not event.prelude), None)


@pytest.mark.parametrize(("answer", "verb"), [("counter", "targets"), ("no", "attacks")])
def test_an_attack_that_may_be_countered(answer, verb):
    game = battle(a=(3, 3), x=(5, 3)).attack("a", "x", "3 3 3", answers=[answer])
    assert game.line(with_the_reason(game)).text == f"Red's A {verb} Blue's X."


def test_a_disengage_that_is_struck_at():
    game = battle(a=(3, 3), x=(5, 3))
    game.disengage("a", (1, 3), dice="1", answers=["x"])
    assert game.line(with_the_reason(game)).text == "Red's A starts to disengage."


def test_a_hero_who_is_not_let_past():
    game = quest("BD.").do(heroquest.RollMove(), "33").do(heroquest.Move((2, 0)), answers=["no"])
    assert game.last.events and with_the_reason(game) is None
