from types import SimpleNamespace

from undercroft.core.engine.lazy import LegalActions, once


def test_actions_are_listed_when_first_read_and_only_then():
    asked = []
    game = SimpleNamespace(actions=lambda view, seat: asked.append((view, seat)) or ["a", "b"])
    actions = LegalActions(game, "view", "seat")
    assert asked == []
    assert (len(actions), actions[1], list(actions), "c" in actions) == (2, "b", ["a", "b"], False)
    assert asked == [("view", "seat")]


def test_a_fact_is_worked_out_once_for_each_owner():
    numbers = iter(range(9))

    class Owner:
        @once
        def number(self):
            return next(numbers)

    first, second = Owner(), Owner()
    assert [first.number, second.number, first.number] == [0, 1, 0]
