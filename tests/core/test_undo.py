from tests.core.toy import (
    ANNS_DICE,
    Dash,
    Drink,
    Rest,
    Rolled,
    Step,
    events,
    picture,
    settle,
    start,
)
from undercroft.core.engine.events import Notice

UNDONE = Notice("undone")


def test_undo_goes_back_input_by_input():
    match, pictures = start(), []
    for seat, action in [("ann", Step()), ("ann", Drink()), ("bob", Step()), ("ann", Rest())]:
        pictures.append(picture(match))
        match.command([seat], action)
        settle(match)
    while pictures:
        match.undo()
        assert picture(match) == pictures.pop()


def test_undo_takes_the_bots_replies_with_it_and_they_come_again_the_same():
    match = start(bob="random", wolf="standard", seed=3)
    match.set_habit("way", "always")
    match.command(["ann"], Step())
    settle(match)
    played = match.state
    assert played.at["wolf"] > 0

    match.undo()
    assert (match.state, events(match.log(1))) == (start().state, [UNDONE])
    match.command(["ann"], Step())
    settle(match)
    assert match.state == played


def test_the_dice_are_the_same_whatever_is_done_first_after_an_undo():
    match = start(wolf="standard")
    rolled = events(match.command(["ann"], Dash()))[0]
    match.undo()
    match.command(["ann"], Rest())
    match.command(["bob"], Dash())
    match.answer("bob", "yes")
    settle(match)
    assert events(match.command(["ann"], Dash()))[0] == rolled


def test_real_dice_are_kept_through_an_undo():
    match = start()
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    match.enter_dice("ann", [1, 1])
    match.undo()
    assert events(match.command(["ann"], Dash()))[0] == Rolled((1, 1))


def test_undoing_an_answer_brings_its_question_back():
    match = start()
    match.command(["ann"], Dash())
    asked = picture(match)
    match.answer("ann", "no")
    match.undo()
    assert picture(match) == asked  # no die was rolled since, so the log has no mark

    match.answer("ann", "yes")
    assert events(match.undo()) == [UNDONE]
    assert (match.state, match.wanted) == (asked["state"], asked["wanted"])


def test_undoing_a_paused_action_drops_its_question_and_marks_its_roll():
    match = start()
    match.command(["ann"], Dash())
    match.command(["bob"], Drink())
    match.undo()
    assert (match.wanted, match.queued, match.state) == (None, 1, start().state)
    assert events(match.log(1)) == [UNDONE]


def test_undoing_before_real_dice_were_rolled_leaves_no_mark():
    match = start()
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    match.undo()
    assert picture(match) == picture(start())


def test_an_undo_past_a_reveal_is_marked_and_a_further_undo_keeps_the_mark():
    match = start(sign=1)
    match.command(["ann"], Drink())
    match.command(["ann"], Step())
    assert events(match.undo()) == [UNDONE]
    match.undo()
    assert events(match.log(1)) == [UNDONE]


def test_an_undo_does_not_betray_what_was_told_in_secret():
    match = start(snare=1)
    match.command(["ann"], Step())
    match.undo()
    assert [entry for entry in match.log(1) if entry.is_for("ann")] == []


def test_the_winning_move_can_be_undone():
    match = start(length=1)
    match.command(["ann"], Step())
    match.undo()
    assert picture(match) == picture(start(length=1))
