import pytest

from tests.core.toy import Drink, Go, Rest, Shove, Stubborn, picture, settle, start, toy
from undercroft.core.engine.game import Refused

PARTY = ["ann", "bob"]


def marching(to=4, **how):
    match = start(**how)
    match.command(PARTY, Go(to))
    return match


def places(match):
    return [match.state.at[seat] for seat in PARTY]


def test_an_order_carries_a_party_over_several_turns():
    match = marching()
    assert (places(match), sorted(match.under_orders)) == ([1, 0], PARTY)
    settle(match)
    assert (places(match), match.to_act) == ([4, 4], ["ann"])


def test_an_order_waits_for_the_other_peoples_turns():
    match = start()
    match.command(["ann"], Go(3))
    settle(match)
    assert places(match) == [1, 0]
    match.command(["bob"], Rest())
    settle(match)
    assert places(match) == [2, 0]


def test_news_ends_every_order():
    match = marching(sign=2)
    settle(match)
    assert (places(match), match.under_orders) == ([2, 1], [])


def test_news_that_a_seat_may_not_see_does_not_stop_it():
    match = marching(snare=2)
    settle(match)
    assert places(match) == [4, 4]


def test_an_order_ends_where_the_rules_refuse_its_next_step():
    match = start(mud=2)
    match.command(["ann"], Go(4))
    for _ in range(2):
        match.command(["bob"], Rest())
        settle(match)
    assert (places(match), match.under_orders) == ([2, 0], [])


def test_an_order_whose_first_step_is_refused_gives_the_rules_reason():
    with pytest.raises(Refused, match="stuck") as refused:
        marching(mud=0)
    assert refused.value.refusal.rule == "TOY-MUD"


def test_no_order_outlasts_the_game():
    match = marching(length=2)
    settle(match)
    assert match.outcome and match.under_orders == []


def test_an_order_goes_on_after_a_question():
    match = marching(ruleset=toy(rude=Stubborn(Shove("ann"))), wolf="rude")
    settle(match)
    match.answer("ann", "no")
    settle(match)
    assert places(match) == [2, 2]


def test_halting_calls_off_every_order():
    match = marching()
    match.halt()
    assert (match.advance(), match.under_orders) == (None, [])


def test_acting_by_hand_or_leaving_the_seat_ends_that_seats_order():
    match = marching()
    match.command(["ann"], Drink())
    assert match.under_orders == ["bob"]
    match.seat("bob", "idle")
    assert match.under_orders == []


def test_an_order_is_one_undo_step():
    match = marching()
    settle(match)
    match.undo()
    assert picture(match) == picture(start())
