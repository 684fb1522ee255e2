from itertools import permutations

import pytest

import undercroft
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.scenario.library import built_in


def test_the_ten_quests_follow_each_other():
    files = sorted(path.stem for path in (BASE_PACK / "scenarios").iterdir())
    assert sorted(built_in()) == files and len(files) == 10


@pytest.mark.parametrize("name", built_in())
def test_a_built_in_quest_has_no_warning(name):
    assert check(built_in()[name]) == []


def test_the_one_order_that_fits_the_plaques_drains_the_foundry():
    (order,) = (
        list(o)
        for o in permutations(["The Seal", "The Crab", "The Gull", "The Eel"])
        if o[0] != "The Crab"
        and o.index("The Gull") == o.index("The Crab") + 1
        and o.index("The Eel") > o.index("The Gull")
    )
    game = undercroft.load("heroquest/four-levers").start(seed=1, bots={"master": "standard"})
    while len(order) > 1:
        turn = game.turn
        if "lever" in (turn.question or ""):
            lever = order.pop(0)
            game.play(next(action for action in turn.actions if action.choice == lever))
        else:
            game.play(turn.hint())
    log = "\n".join(game.log("elf"))
    assert "Sixty years of water leave" in log and "kicks back" not in log
