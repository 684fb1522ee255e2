"""Saves of the first release, of a game whose records were all spelt in another way then."""

import json
import zlib
from base64 import b64decode, b64encode
from copy import deepcopy
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tests.core.test_saves import FailingJournal, some_input
from tests.core.toy import Dash, Rules, Step, picture, start, toy
from undercroft.core.engine.game import Refused
from undercroft.core.engine.table import Question
from undercroft.core.files.problems import BadInput
from undercroft.core.match import saved
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Version1
from undercroft.formats.saved_game import records

CORE = ("Notice", "Corrected", "MoveFigure")
dumps = partial(json.dumps, separators=(",", ":"))


def unwrapped(value, _catalogue=None):
    return value["old"]


def unshouted(answered, _catalogue):
    assert answered["answer"].isupper()
    return answered | {"answer": answered["answer"].lower()}


PARTS = dict.fromkeys(("scenario", "state", "event", "action"), unwrapped)
RULESET = replace(toy(), version1=Version1(**PARTS, answered=unshouted))


def aged(value, key=""):
    """With each part that is the game's own inside a table "old"."""
    if key in ("scenario", "state", "event", "action", "order") and isinstance(value, dict):
        return value if value.get("type") in CORE else {"old": value}
    if key == "orders":
        return {seat: {"old": order} for seat, order in value.items()}
    if key in (saved.SNAPSHOTS, saved.LOG):
        return [b64encode(aged_record(key, b64decode(each))).decode() for each in value]
    if isinstance(value, dict):
        return {name: aged(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [aged(part) for part in value]
    return value.upper() if key == "answer" else value


def aged_record(name, record):
    text = dumps(aged(json.loads(record if name == saved.LOG else zlib.decompress(record))))
    return text.encode() if name == saved.LOG else zlib.compress(text.encode())


def of_version1(journal, kind=MemoryJournal):
    head = dumps(aged(json.loads(journal.head())) | {"version": 1}).encode()
    lists = {n: [aged_record(n, each) for each in found] for n, found in records(journal).items()}
    return kind(head, lists)


@pytest.mark.parametrize("seed", range(6))
def test_it_opens_unwritten_and_its_next_input_stores_all_of_it_anew(seed):
    rng, journal = Random(seed), MemoryJournal()
    match = start(journal)
    for _ in range(80):
        old = of_version1(journal)
        head, opened = old.head(), Match(RULESET, old)
        assert (picture(opened), old.head()) == (picture(match), head)
        name, *arguments = ("redo",) if rng.random() < 0.1 else some_input(match, rng)
        try:
            if getattr(match, name)(*arguments) is None:
                continue
        except Refused:
            continue
        getattr(opened, name)(*arguments)
        assert (old.head(), records(old)) == (journal.head(), records(journal))


def test_opening_upgrades_one_state_however_long_the_game():
    journal, seen = MemoryJournal(), []
    match = start(journal)
    for seat in ["ann", "bob"]:
        match.command([seat], Step())
    counting = replace(RULESET.version1, state=lambda old, _: seen.append(old) or old["old"])
    Match(replace(RULESET, version1=counting), of_version1(journal))
    assert len(seen) == 1


def test_a_move_that_cannot_be_stored_leaves_it_as_it_was_and_can_be_made_again():
    journal = MemoryJournal()
    start(journal)
    old = of_version1(journal, FailingJournal)
    before, old.failing = deepcopy(records(old)), True
    match = Match(RULESET, old)
    with pytest.raises(OSError, match="full"):
        match.command(["ann"], Step())
    assert records(old) == before
    old.failing = False
    match.command(["ann"], Step())
    assert Match(toy(), old).state.at["ann"] == 1


def test_an_action_that_must_start_again_is_stored_only_with_the_next_input():
    journal, rules = MemoryJournal(), Rules()
    match = start(journal)
    match.use_real_dice({"ann": ["dice"]})
    match.command(["ann"], Dash())
    match.enter_dice("ann", [3, 4])
    match.answer("ann", "yes")
    rules.push = Question("push", "TOY-DASH", ("a lot", "no"))
    old = of_version1(journal)
    head, match = old.head(), Match(replace(RULESET, game=rules), old)
    assert old.head() == head
    match.answer("ann", "no")
    assert picture(Match(toy(rules), old)) == picture(match)


def test_a_record_of_no_known_shape_is_damage():
    journal = MemoryJournal()
    start(journal)
    journal.commit(dumps(json.loads(journal.head()) | {"version": 1}).encode(), {})
    with pytest.raises(BadInput, match="damaged"):
        Match(RULESET, journal)
