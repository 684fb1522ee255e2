"""A playtest's shorter ways change no choice, and nothing in its verdict."""

import pytest

from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.formats import built_in
from undercroft.lab import plan
from undercroft.space.grid import Grid, squares_in

QUESTS = ["drowned-bell", "twelfth-tide", "gnawed-vault"]


def opening(quest, level="standard"):
    opened = built_in.find(quest)
    seats = {chair.seat: level for chair in opened.ruleset.chairs[:4] + opened.ruleset.chairs[-1:]}
    return opened.ruleset, opened.scenario, Setup(seats=seats)


@pytest.mark.parametrize("level", ["easy", "standard"])
@pytest.mark.parametrize("quest", QUESTS)
def test_a_step_is_the_decision_that_the_bot_would_explain(quest, level):
    explained, quick = (Simulation(*opening(quest, level), seed=4) for _ in range(2))
    while explained.is_running() and explained.decisions < 500:
        seat, decision = explained.decide()
        explained.apply(seat, decision.action)
        quick.step()
        assert quick.state == explained.state


@pytest.mark.parametrize("quest", QUESTS)
def test_without_traffic_the_other_facts_are_the_same(quest):
    whole, bare = (plan.play(*opening(quest), 2, True, traced=each)[0] for each in (True, False))
    assert whole.facts.traffic
    whole.facts.traffic.clear()
    bare.facts.traffic.clear()
    assert bare == whole


def test_squares_are_sorted_by_the_sides_on_which_a_mask_lies():
    grid = Grid(5, 4)
    edges, mask = grid.open_edges(), 0b00100_01011_10110_01101
    for sides, squares in enumerate(edges.by_sides(mask)):
        counts = {at: (edges.beside(1 << at) & mask).bit_count() for at in range(20)}
        found = squares_in(squares & grid.box(0, 0, 5, 4))
        assert [*found] == [at for at, count in counts.items() if count == sides]
