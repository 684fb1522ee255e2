import pytest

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
    toy,
)
from tests.english import english
from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import PERSON, Refused
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match


def test_redo_retraces_every_undo_even_after_a_restart():
    journal = MemoryJournal()
    match, pictures = start(journal, wolf="random", seed=3), []
    match.set_habit("way", "always")
    for play in (
        lambda: match.command(["ann"], Dash()),
        lambda: match.answer("ann", "yes"),
        lambda: match.command(["bob"], Step()),
        lambda: match.command(["ann"], Dash()),
    ):
        play()
        settle(match)
        pictures.append(picture(match))
    for _ in pictures:
        match.undo()
    for expected in pictures:
        match = Match(toy(), journal)
        match.redo()
        seen = picture(match)
        seen["log"] = [entry for entry in seen["log"] if entry.event != Notice("undone")]
        assert seen | {"logged": 0} == expected | {"logged": 0}
    assert picture(match) == pictures[-1]
    assert not match.can_redo


def test_another_move_leaves_nothing_to_redo_but_a_setting_does_not():
    match = start()
    match.command(["ann"], Step())
    match.undo()
    match.set_habit("push", "never")
    assert match.can_redo
    match.command(["ann"], Rest())
    with pytest.raises(Refused, match="nothing to redo"):
        match.redo()


def test_a_bots_move_leaves_nothing_to_redo():
    match = start(ann="idle")
    match.command(["bob"], Drink())
    match.undo()
    match.advance()
    assert not match.can_redo


def test_real_dice_of_finished_actions_outlast_undo_and_redo():
    match = start()
    match.set_habit("push", "never")
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    match.enter_dice("ann", [6, 5])
    match.undo()
    match.redo()
    assert match.state.at["ann"] == 11
    match.undo()
    assert events(match.command(["ann"], Dash()))[0] == Rolled((6, 5))


def test_mistyped_dice_can_be_entered_again_until_the_next_input():
    match = start()
    match.set_habit("push", "never")
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    wanted = match.wanted
    match.enter_dice("ann", [6, 5])
    assert match.history.mark("retype").seat == "ann"
    assert english(events(match.retype_dice())) == [Notice("retyped", "Roll 2 d6s. It was: 6, 5.")]
    assert (match.wanted, match.state.at["ann"]) == (wanted, 0)
    match.enter_dice("ann", [1, 2])
    assert match.state.at["ann"] == 3
    match.command(["bob"], Step())
    with pytest.raises(Refused, match="No dice have been entered"):
        match.retype_dice()


def test_a_replay_has_each_actions_state_and_its_part_of_the_log():
    match = start()
    match.command(["ann"], Step())
    match.command(["bob"], Drink())
    steps = [match.replay(step) for step in range(match.step + 1)]
    assert [(s.at["ann"], s.flasks["bob"], n) for s, n in steps] == [
        (0, 1, 1),
        (1, 1, 2),
        (1, 0, 3),
    ]
    assert match.log(1, 2) == match.log()[1:2]


def test_undo_is_free_among_friends():
    match = start()
    match.command(["ann"], Dash())
    assert match.history.objectors(["bob"], match.history.mark("undo")) == []


@pytest.mark.parametrize(
    ("action", "asker", "objectors"),
    [
        (Rest(), "ann", []),
        (Rest(), "bob", []),
        (Dash(), "ann", ["wolf"]),  # a roll
        (Step(), "ann", ["wolf"]),  # a reveal
        (Rest(), "wolf", ["ann", "bob"]),  # the other side's move
    ],
)
def test_between_opponents_undo_past_a_roll_or_a_reveal_needs_consent(action, asker, objectors):
    match = start(wolf=PERSON, sign=1)
    match.command(["ann"], action)
    assert match.history.objectors([asker], match.history.mark("undo")) == objectors


def test_needing_consent_does_not_betray_what_was_told_in_secret():
    match = start(wolf=PERSON, snare=1)
    match.command(["ann"], Step())
    assert match.history.objectors(["ann"], match.history.mark("undo")) == []
