"""Saving and loading, and what happens when the journal or the rules have changed."""

import json
from copy import deepcopy
from random import Random

import pytest

from tests.core.toy import (
    ANNS_DICE,
    SIDES,
    Dash,
    Drink,
    Go,
    Rules,
    Step,
    Track,
    events,
    picture,
    start,
    toy,
)
from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import PERSON, Refusal, Refused, Setup
from undercroft.core.engine.table import Question
from undercroft.core.files.problems import BadInput
from undercroft.core.match import saved
from undercroft.core.match.attempt import Asked
from undercroft.core.match.journal import MemoryJournal, Splice
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import DiceWanted


class FailingJournal(MemoryJournal):
    failing = False

    def commit(self, head, splices):
        if self.failing:
            raise OSError("the disk is full")
        super().commit(head, splices)


def some_input(match, rng):
    """A method's name and its arguments, which may well be refused."""
    seat, wanted = rng.choice(list(SIDES)), match.wanted
    acting = [*match.to_act, seat][0]
    usual = [("advance",), ("command", [acting], rng.choice([Step(), Dash(), Dash()]))]
    if isinstance(wanted, Asked):
        usual = [("answer", acting, rng.choice(wanted.question.answers))]
    elif isinstance(wanted, DiceWanted):
        usual = [("enter_dice", acting, rng.choices(wanted.die.faces, k=wanted.count))]
    rare = [
        ("undo",),
        ("undo",),
        ("halt",),
        ("command", [seat], Drink()),
        ("command", ["ann", "bob"], Go(rng.randrange(60))),
        ("seat", seat, rng.choice([PERSON, PERSON, "random"])),
        ("set_habit", "push", rng.choice(["always", "never", None, None])),
        ("use_real_dice", {seat: ["dice"] * rng.randrange(2) for seat in SIDES}),
    ]
    return rng.choice(usual if rng.random() < 0.7 else rare)


def give(match, method, *arguments):
    try:
        return getattr(match, method)(*arguments)
    except Refused as refused:
        return refused.refusal


@pytest.mark.parametrize("seed", range(8))
def test_a_match_loaded_before_every_input_equals_one_left_open(seed):
    rng, journal, ruleset = Random(seed), MemoryJournal(), toy()
    start(journal, seed=seed, wolf="random", sign=9)
    left_open = start(seed=seed, wolf="random", sign=9)
    for _ in range(150):
        loaded = Match(ruleset, journal)
        assert picture(loaded) == picture(left_open)
        given = some_input(left_open, rng)
        assert give(loaded, *given) == give(left_open, *given)
        assert Notice("restarted") not in events(left_open.log())


def test_an_input_that_the_journal_cannot_keep_changes_nothing():
    rng, journal, failed = Random(0), FailingJournal(), set()
    match, twin = start(journal, length=500), start(length=500)
    for _ in range(200):
        given = some_input(match, rng)
        journal.failing = True
        try:
            give(match, *given)
        except OSError:
            failed.add(given[0])
        assert picture(match) == picture(twin)
        journal.failing = False
        assert give(match, *given) == give(twin, *given)
    assert len(failed) == 9  # every kind of input


def test_a_rule_that_crashes_in_mid_action_changes_nothing():
    class Faulty(Rules):
        def move(self, race, seat, squares, table):
            super().move(race, seat, squares, table)
            raise ZeroDivisionError

    match = start(ruleset=toy(Faulty()))
    with pytest.raises(ZeroDivisionError):
        match.command(["ann"], Step())
    assert picture(match) == picture(start())


def test_loading_writes_nothing_and_gives_back_the_content():
    journal = FailingJournal()
    start(journal, sign=7).command(["ann"], Dash())
    journal.failing = True
    setup = Setup({"ann": PERSON, "bob": PERSON, "wolf": "idle"})
    assert Match(toy(), journal).content() == (Track(sign=7), setup)


def test_a_corrected_rule_leaves_finished_actions_alone():
    class Doubled(Rules):
        def move(self, race, seat, squares, table):
            super().move(race, seat, 2 * squares, table)

    journal = MemoryJournal()
    start(journal).command(["ann"], Step())
    match = Match(toy(Doubled()), journal)
    match.command(["bob"], Step())
    assert match.state.at == {"ann": 1, "bob": 2, "wolf": 0}


@pytest.fixture
def answered():
    """A save that is paused at real dice, with one answer given."""
    journal = MemoryJournal()
    match = start(journal)
    match.use_real_dice(ANNS_DICE)
    match.command(["ann"], Dash())
    match.enter_dice("ann", [3, 4])
    match.answer("ann", "yes")
    return journal


def test_answers_to_another_question_restart_the_action_with_one_notice(answered):
    rules = Rules()
    rules.push = Question("push", "TOY-DASH", ("a lot", "a little", "no"))
    match = Match(toy(rules), answered)
    assert (match.wanted, match.state.at["ann"]) == (Asked("ann", rules.push), 7)
    assert events(match.log()).count(Notice("restarted")) == 1
    assert picture(Match(toy(rules), answered)) == picture(match)


def test_answers_left_over_restart_the_action(answered):
    class Unasking(Rules):
        def dash(self, race, seat, table):
            self.run(race, seat, 2, table)

    match = Match(toy(Unasking()), answered)
    assert (match.wanted, match.state.at["ann"], match.to_act) == (None, 7, ["bob"])
    assert Notice("restarted") in events(match.log())


def test_a_paused_action_that_the_rules_now_forbid_is_taken_back_with_the_reason(answered):
    class Strict(Rules):
        def refusal(self, race, seat, action):
            return Refusal("TOY-DASH", "No running.") if action == Dash() else None

    match = Match(toy(Strict()), answered)
    assert (match.wanted, match.state) == (None, start().state)
    assert events(match.log())[-1] == Notice("refused", "No running.")


def with_head(journal, **changes):
    journal.commit(json.dumps(json.loads(journal.head()) | changes).encode(), {})


def test_a_save_from_a_newer_release_is_refused_and_left_as_it_is(answered):
    with_head(answered, version=saved.VERSION + 1, players=["of", "another", "shape"])
    head = answered.head()
    with pytest.raises(BadInput, match="from a newer Undercroft"):
        Match(toy(), answered)
    assert answered.head() == head


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 0},
        {"seed": "one"},
        {"step": 5},
        {"step": -2},
        {"logged": -1},
        {"marks": -1},
        {"players": {"ann": PERSON, "wolf": "genius"}},
        {"pending": {"seat": "eve", "action": {"type": "Step"}}},
        {"pending": {"seat": "ann", "action": {"type": "Fly"}}},
    ],
    ids=str,
)
def test_a_head_that_makes_no_sense_is_called_damaged(answered, changes):
    with_head(answered, **changes)
    with pytest.raises(BadInput, match="The saved game is damaged"):
        Match(toy(), answered)


def spoilt(record):
    middle = record.index(b'"') + 1 if record.startswith(b"{") else len(record) // 2
    yield from (b"", b"[]", record[:-3], record[:middle] + b"\xff" + record[middle + 1 :])
    yield b'{"version": 1, "seed": 1, "players": {"\xff": ""}, "rule": "\xff"}'


def read_everything(journal):
    match = Match(toy(), journal)
    match.content(), match.log(), match.undo(), match.undo()


@pytest.mark.parametrize("name", ["head", saved.CONTENT, saved.LOG, saved.SNAPSHOTS, saved.MARKS])
def test_a_spoilt_record_is_called_damaged(answered, name):
    read_everything(deepcopy(answered))
    first, *rest = [answered.head()] if name == "head" else answered.read(name, 0, 99)
    for record in spoilt(first):
        journal = deepcopy(answered)
        if name == "head":
            journal.commit(record, {})
        else:
            journal.commit(journal.head(), {name: Splice(0, [record, *rest])})
        with pytest.raises(BadInput, match="The saved game is damaged"):
            read_everything(journal)
