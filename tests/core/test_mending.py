"""Going back loses no input that was accepted, and any typed roll can be entered again."""

import json
import random
from contextlib import suppress

import pytest

from tests.core.toy import ANNS_DICE, Dash, Drink, Go, Rolled, Step, events, settle, start, toy
from tests.core.toy import Rules as ToyRules
from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import PERSON, Refused
from undercroft.core.match.corrections import Corrected, MoveFigure
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match

PUT_BOB = MoveFigure("bob", (7, 0))


def dashing(journal=None, push="always", **track):
    match = start(journal, **track)
    match.set_habit("push", push)
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash(), "Ann")
    return match


def shown(match):
    return [str(each.shown) for each in match.history.rolls]


def retypings(match):
    notices = (each for each in events(match.log()) if isinstance(each, Notice))
    return [str(each.detail) for each in notices if each.kind == "retyped"]


def test_an_earlier_roll_is_entered_again_and_the_later_one_stands():
    journal = MemoryJournal()
    match = dashing(journal)
    match.enter_dice("ann", [6, 5])
    match.enter_dice("ann", [3])
    settle(match)
    assert shown(match) == ["6, 5", "3"]
    match.retype_dice(match.history.rolls[0].key)
    match = Match(toy(), journal)
    assert (match.wanted.count, match.state.at["ann"], shown(match)) == (2, 0, [])
    match.enter_dice("ann", [1, 1])
    assert (match.wanted, match.state.at["ann"], shown(match)) == (None, 5, ["1, 1", "3"])
    assert retypings(match) == ["Roll 2 d6s. It was: 6, 5."]


def test_a_later_roll_that_is_not_needed_after_all_is_not_saved_up():
    match = dashing(push=None)
    match.enter_dice("ann", [6, 5])
    match.answer("ann", "yes")
    match.enter_dice("ann", [3])
    match.retype_dice(match.history.rolls[0].key)
    match.enter_dice("ann", [1, 1])
    match.answer("ann", "no")
    match.command(["bob"], Step())
    settle(match)
    match.command(["ann"], Dash())
    match.enter_dice("ann", [1, 1])
    match.answer("ann", "yes")
    assert match.wanted.count == 1


def test_dice_that_come_up_again_after_an_undo_can_be_changed_and_the_log_keeps_that():
    match = dashing(push="never")
    match.enter_dice("ann", [6, 5])
    match.undo()
    match.command(["ann"], Dash())
    assert (match.state.at["ann"], shown(match)) == (11, ["6, 5"])
    match.retype_dice()
    match.enter_dice("ann", [1, 2])
    match.undo()
    assert events(match.command(["ann"], Dash()))[0] == Rolled((1, 2))
    assert retypings(match) == ["Roll 2 d6s. It was: 6, 5."]


def test_undoing_the_next_move_or_redoing_this_one_brings_its_rolls_back_within_reach():
    match = dashing(push="never")
    match.enter_dice("ann", [6, 5])
    match.command(["bob"], Step())
    seen = [shown(match)]
    for step in (match.undo, match.undo, match.redo):
        step()
        seen.append(shown(match))
    assert seen == [[], ["6, 5"], [], ["6, 5"]]


def test_an_order_goes_on_once_its_roll_has_been_entered_again():
    class Rules(ToyRules):
        def apply(self, race, seat, action, table):
            self.run(race, seat, 1, table)

    match = start(ruleset=toy(Rules()))
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Go(5))
    match.enter_dice("ann", [6])
    settle(match)
    assert match.under_orders == []
    match.retype_dice()
    match.enter_dice("ann", [1])
    settle(match)
    assert (match.state.at["ann"], match.wanted.count) == (1, 1)


def test_a_correction_that_waited_is_made_again_after_the_roll_is_mended():
    match = dashing(push="never")
    match.correct(PUT_BOB, "host")
    match.enter_dice("ann", [6, 5])
    settle(match)
    match.retype_dice()
    assert (match.queued, match.state.at["bob"]) == (1, 0)
    match.enter_dice("ann", [1, 1])
    settle(match)
    assert (match.state.at["ann"], match.state.at["bob"]) == (2, 7)
    assert match.history.mark("undo").by == "host"


@pytest.mark.parametrize("seed", range(40))
def test_every_correction_is_made_or_refused_aloud_unless_it_is_itself_undone(seed):
    rng, journal = random.Random(seed), MemoryJournal()
    match, owed = dashing(journal, push=None, length=10_000), set()
    for turn in range(40):
        step = rng.choice(["correct", "undo", "redo", "retype", "restart", "play", "play"])
        with suppress(Refused):
            if step == "correct":
                match.correct(MoveFigure("bob", (turn, 0)))
                owed.add(turn)
            elif step == "undo":
                mark = match.history.mark("undo")
                if mark and mark.seat is None:
                    owed -= made(match.log(mark.logged))
                match.undo()
            elif step == "redo":
                match.redo()
            elif step == "retype":
                match.retype_dice(rng.choice([each.key for each in match.history.rolls] or [""]))
            elif step == "restart":
                match = Match(toy(), journal)
            else:
                play(match, rng)
        settle(match)
    while match.wanted:
        play(match, rng)
        settle(match)
    assert owed <= made(match.log())


def made(log):
    return {int(e.correction.at[0]) for e in events(log) if isinstance(e, Corrected)}


def play(match, rng):
    if not (wanted := match.wanted):
        match.command(match.to_act, Dash())
    elif hasattr(wanted, "die"):
        match.enter_dice(wanted.seat, [rng.randint(1, 6) for _ in range(wanted.count)])
    else:
        match.answer(wanted.seat, rng.choice(["yes", "no"]))


def test_a_waiting_move_that_an_undo_has_made_illegal_is_refused_to_its_sender():
    match = dashing()
    match.command(["bob"], Step())
    match.undo()
    (told,) = match.advance()
    assert (told.entry.event, told.entry.only) == (
        Notice("refused", "It is not your turn."),
        ("bob",),
    )


def test_the_last_roll_of_a_first_release_save_can_be_entered_again():
    journal = MemoryJournal()
    dashing(journal, push="never").enter_dice("ann", [6, 5])
    head = json.loads(journal.head())
    (typed,) = head.pop("rolls")
    mark = {key: typed["mark"][key] for key in ("step", "logged", "pending", "seat", "secret")}
    head |= {"version": 1, "typed": {"mark": mark, "key": typed["key"]}}
    journal.commit(json.dumps(head).encode(), {})
    match = Match(toy(), journal)
    match.retype_dice()
    match.enter_dice("ann", [1, 2])
    assert match.state.at["ann"] == 3
    match.undo()
    assert match.state.at["ann"] == 0


def test_with_nobody_seated_each_bots_turn_can_be_undone():
    match, states = start(ann="standard", bob="standard"), []
    for _ in range(4):
        states.append(match.state)
        match.advance()
    match.seat("bob", PERSON)
    match.command(["bob"], Drink())
    match.undo()
    while states:
        match.undo()
        assert match.state == states.pop()
