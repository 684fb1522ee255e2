import pytest

from tests.core.toy import Dash, Step, events, picture, start, toy
from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import Refused
from undercroft.core.match.corrections import Corrected, MoveFigure
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match

PUT_BOB = MoveFigure("bob", (7, 0))


def test_a_correction_is_logged_and_can_be_undone():
    match = start()
    match.correct(PUT_BOB)
    assert (match.state.at["bob"], events(match.log(1))) == (7, [Corrected(PUT_BOB, "bob")])
    match.undo()
    assert picture(match) == picture(start())


def test_a_refused_correction_changes_nothing():
    match = start()
    with pytest.raises(Refused, match="no such runner"):
        match.correct(MoveFigure("eve", (7, 0)))
    assert picture(match) == picture(start())


def test_a_finished_game_is_not_corrected():
    match = start(length=1)
    match.command(["ann"], Step())
    with pytest.raises(Refused, match="game is over"):
        match.correct(PUT_BOB)


def test_corrections_wait_for_a_paused_action_and_are_then_applied_or_refused():
    match = start()
    match.command(["ann"], Dash())
    match.correct(PUT_BOB)
    match.correct(MoveFigure("eve", (7, 0)))
    assert (match.queued, match.state.at["bob"]) == (2, 0)
    match.answer("ann", "no")
    match.advance()
    assert match.state.at["bob"] == 7
    assert events(match.advance()) == [Notice("refused", "There is no such runner.")]


def test_a_correction_that_stops_to_ask_survives_a_restart():
    journal = MemoryJournal()
    paused = start(journal, sign=7)
    paused.correct(PUT_BOB)
    match = Match(toy(), journal)
    assert picture(match) == picture(paused)
    match.answer("bob", "no")
    assert (match.wanted, match.state.at["bob"]) == (None, paused.state.at["bob"])
