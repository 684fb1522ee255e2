"""Actions, pauses, seats and standing answers."""

import pytest

from tests.core.toy import (
    ANNS_DICE,
    Dash,
    Drank,
    Drink,
    Go,
    Moved,
    Rest,
    Rolled,
    Rules,
    Shove,
    Step,
    Stubborn,
    events,
    picture,
    settle,
    start,
    toy,
)
from undercroft.core.engine.dice import D6, throw
from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import PERSON, Decision, Outcome, Refused
from undercroft.core.engine.table import Question
from undercroft.core.files.problems import BadInput
from undercroft.core.match.attempt import Asked
from undercroft.core.match.real_dice import DiceWanted

PUSH = Asked("ann", Rules.push)
# Ann's first roll is at the start of the race.
FIRST, EXTRA = (
    tuple(throw(1, "ann/dash/2", D6, 2)),
    tuple(throw(1, "ann/dash/3", D6, 1)),
)


def test_an_action_is_applied_and_logged_with_its_rule():
    match = start()
    assert events(match.command(["ann"], Step())) == [Moved("ann", 1)]
    assert [entry.rule for entry in match.log()] == ["TOY-START", "TOY-MOVE"]
    assert (match.state.at["ann"], match.to_act, match.advance()) == (1, ["bob"], None)


def test_a_question_shows_the_half_run_action_and_its_answer_sends_only_new_events():
    match, far = start(), sum(FIRST)
    before = events(match.command(["ann"], Dash()))
    assert before == [Rolled(FIRST), Moved("ann", far)]
    assert (match.wanted, match.state.at["ann"], match.advance()) == (PUSH, far, None)

    after = events(match.answer("ann", "yes"))
    assert after == [Rolled(EXTRA), Moved("ann", far + EXTRA[0])]
    assert events(match.log(1)) == before + after
    assert (match.wanted, match.to_act) == (None, ["bob"])


def test_each_event_comes_with_the_state_of_its_own_moment():
    match = start()
    moments = match.command(["ann"], Dash())
    assert [match.state_at(moment).at["ann"] for moment in moments] == [0, sum(FIRST)]


def test_a_paused_action_has_no_outcome_yet():
    match = start(length=2)
    match.command(["ann"], Dash())
    assert match.outcome is None
    match.answer("ann", "no")
    assert (match.outcome, match.advance()) == (Outcome("runners", "home"), None)


def test_real_dice_are_asked_for_roll_by_roll():
    match = start()
    match.use_real_dice(ANNS_DICE)
    assert match.command(["ann"], Dash()) == []
    assert match.wanted == DiceWanted("ann", "ann/dash/2", D6, 2, "ann", "dash")
    assert events(match.enter_dice("ann", [6, 5])) == [Rolled((6, 5)), Moved("ann", 11)]
    match.answer("ann", "yes")
    assert events(match.enter_dice("ann", [4])) == [Rolled((4,)), Moved("ann", 15)]
    match.command(["bob"], Dash())
    assert match.wanted == Asked("bob", Rules.push)


def test_taking_up_real_dice_in_mid_action_keeps_the_rolls_already_made():
    match = start()
    match.command(["ann"], Dash())
    assert (match.use_real_dice(ANNS_DICE), match.wanted) == ([], PUSH)
    match.answer("ann", "yes")
    match.enter_dice("ann", [6])
    assert events(match.log(1))[::2] == [Rolled(FIRST), Rolled((6,))]


def test_putting_real_dice_away_lets_the_seed_roll():
    match = start()
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    assert events(match.use_real_dice({"ann": []}))[0] == Rolled(FIRST)


def at_rest():
    return start()


def at_a_question():
    match = start()
    match.command(["ann"], Dash())
    return match


def at_real_dice():
    match = start()
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    return match


@pytest.mark.parametrize(
    ("position", "method", "arguments", "reason"),
    [
        (at_rest, "command", (["bob"], Step()), "not your turn"),
        (at_rest, "command", (["wolf"], Drink()), "not yours"),
        (at_rest, "command", (["ann", "eve"], Go(3)), "not yours"),
        (at_rest, "command", ([], Step()), "not yours"),
        (at_rest, "command", (["bob"], Go(3)), "cannot be done now"),
        (at_rest, "command", (["ann"], Go(0)), "cannot be done now"),
        (at_rest, "answer", ("ann", "yes"), "no longer open"),
        (at_rest, "enter_dice", ("ann", [1, 2]), "No dice"),
        (at_rest, "undo", (), "nothing to undo"),
        (at_rest, "seat", ("eve", PERSON), "no part"),
        (at_rest, "use_real_dice", ({"eve": ["dice"]},), "no part"),
        (at_rest, "set_habit", ("whistle", "always"), "no such setting"),
        (at_rest, "set_habit", ("way", "never"), "no such setting"),
        (at_rest, "hint", ("bob",), "no move"),
        (at_a_question, "hint", ("ann",), "no move"),
        (at_a_question, "answer", ("bob", "yes"), "no longer open"),
        (at_a_question, "answer", ("ann", "maybe"), "not one of the answers"),
        (at_a_question, "enter_dice", ("ann", [1, 2]), "No dice"),
        (at_real_dice, "answer", ("ann", "yes"), "no longer open"),
        (at_real_dice, "enter_dice", ("bob", [1, 2]), "No dice"),
        (at_real_dice, "enter_dice", ("ann", [1]), "Give 2 faces"),
        (at_real_dice, "enter_dice", ("ann", [1, 7]), "Give 2 faces"),
    ],
)
def test_a_refused_input_says_why_and_changes_nothing(position, method, arguments, reason):
    match = position()
    with pytest.raises(Refused, match=reason):
        getattr(match, method)(*arguments)
    assert picture(match) == picture(position())


def test_commands_wait_for_a_paused_action_and_are_then_applied_or_refused_in_turn():
    match = at_a_question()
    for seat in ("bob", "ann", "bob"):
        assert match.command([seat], Drink()) == []
    assert (match.queued, match.state.flasks["bob"], match.advance()) == (3, 1, None)

    match.answer("ann", "no")
    logged = match.logged
    settle(match)
    *drunk, refused = match.log(logged)
    assert events(drunk) == [Drank("bob"), Drank("ann")]
    assert refused.event == Notice("refused", "The flask is empty.")
    assert (refused.rule, refused.only, match.queued) == ("TOY-DRINK", ("bob",), 0)


def test_a_new_command_does_not_overtake_those_that_waited():
    match = at_a_question()
    match.command(["bob"], Drink())
    match.answer("ann", "no")
    match.command(["ann"], Drink())
    settle(match)
    assert events(match.log())[-2:] == [Drank("bob"), Drank("ann")]


def test_a_waiting_command_lapses_when_its_seat_goes_to_a_bot():
    match = at_a_question()
    match.command(["bob"], Go(5))
    match.seat("bob", "idle")
    match.answer("ann", "no")
    settle(match)
    assert (match.state.at["bob"], match.under_orders) == (0, [])


def test_bots_play_an_action_at_a_time_with_the_reason_on_its_first_line():
    match = start(bob="standard", wolf="standard")
    match.command(["ann"], Rest())
    assert [moment.entry.why for moment in match.advance()] == ["As ever.", ""]
    assert match.to_act == ["wolf"]
    settle(match)
    assert match.to_act == ["ann"]


@pytest.mark.parametrize("cheat", [Stubborn(Drink()), Stubborn(Dash(), "twice")])
def test_a_bot_is_held_to_the_rules(cheat):
    match = start(ruleset=toy(cheat=cheat), ann="cheat")
    with pytest.raises(AssertionError, match="the bot of ann"):
        settle(match)


def test_a_bot_can_take_over_at_a_question_and_hand_the_seat_back():
    match = at_a_question()
    match.seat("ann", "standard")
    assert (match.wanted, match.state.at["ann"]) == (None, sum(FIRST))
    match.seat("ann", PERSON)
    match.command(["bob"], Rest())
    settle(match)
    assert match.to_act == ["ann"]


def test_a_seat_cannot_go_to_a_level_that_the_game_lacks():
    match = start()
    with pytest.raises(BadInput, match="'genius' is not one of"):
        match.seat("ann", "genius")
    assert match.players["ann"] == PERSON


def test_a_hint_is_the_standard_bots_choice_and_changes_nothing():
    match = start()
    assert match.hint("ann") == (Dash(), "As ever.")
    assert picture(match) == picture(start())
    assert at_a_question().hint_answer(PUSH) == "no"


def test_a_persons_own_seats_grant_favours_unasked_but_a_bot_must_ask():
    match = start(ruleset=toy(rude=Stubborn(Shove("bob"))), wolf="rude")
    assert events(match.command(["ann"], Shove("bob"))) == [Moved("ann", 1)]
    assert match.command(["bob"], Shove("wolf")) == []
    settle(match)
    assert (match.wanted.question.kind, match.to_act) == ("way", ["bob"])
    assert [moment.entry.why for moment in match.answer("bob", "yes")] == ["As ever."]


def test_a_question_with_one_answer_is_not_asked():
    rules = Rules()
    rules.push = Question("push", "TOY-DASH", ("yes",))
    match = start(ruleset=toy(rules))
    match.command(["ann"], Dash())
    assert (match.wanted, match.state.at["ann"]) == (None, sum(FIRST + EXTRA))


@pytest.mark.parametrize(("habit", "faces"), [("always", FIRST + EXTRA), ("never", FIRST)])
def test_a_habit_answers_the_open_question_and_later_ones_until_dropped(habit, faces):
    match = at_a_question()
    match.set_habit("push", habit)
    assert (match.wanted, match.state.at["ann"]) == (None, sum(faces))
    match.command(["bob"], Dash())
    assert match.wanted is None
    settle(match)
    match.set_habit("push", None)
    match.command(["ann"], Dash())
    assert (match.wanted, match.habits) == (PUSH, {})


def test_a_chore_is_done_unasked():
    match = start(mud=1)
    match.command(["ann"], Step())
    match.command(["bob"], Rest())
    settle(match)
    assert (match.to_act, match.state.turns) == (["bob"], 4)


def test_a_bots_decision_may_be_worked_out_elsewhere_and_a_stale_one_is_ignored():
    match = start(ann="idle", bob="idle")
    thought = match.thought()
    assert thought.decide(match.ruleset).action == Rest()
    match.advance((thought, Decision(Step())))
    match.advance((thought, Decision(Step())))
    assert match.state.at == {"ann": 1, "bob": 0, "wolf": 0}
