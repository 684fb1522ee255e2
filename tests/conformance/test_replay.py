import os
import subprocess
import sys
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from tests.conformance.cases import all_cases
from tests.conformance.playing import Play, digest
from undercroft.core.engine.dice import throw
from undercroft.core.engine.game import PERSON
from undercroft.core.match.attempt import Asked
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import RollKind

SEED = 7


def test_the_same_seed_gives_the_same_game_in_another_process():
    elsewhere = subprocess.run(
        [sys.executable, "-m", "tests.conformance.playing"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert elsewhere.stdout.split() == [digest(case, 5) for case in all_cases()]
    assert digest(all_cases()[0], 6) not in elsewhere.stdout


def test_a_game_saved_and_loaded_at_every_roll_equals_one_played_straight(case):
    straight, journal = Play(case, SEED), MemoryJournal()
    steps, answers = list(straight.steps()), iter(straight.answers)
    setup = replace(case.setup, seats=case.setup.seats | dict.fromkeys(straight.people, PERSON))
    match = Match.start(case.ruleset, case.scenario, setup, SEED, journal)
    match.use_real_dice(dict.fromkeys(setup.seats, get_args(RollKind)))
    for kind in match.habits:  # so that every question is asked
        match.set_habit(kind, None)
    rolls = 0
    for seat, action in steps:
        if seat in straight.people:
            match.command([seat], action)
        else:
            match.advance()
        while wanted := match.wanted:
            shown, match = match.state, Match(case.ruleset, journal)
            assert (match.wanted, match.state) == (wanted, shown)
            if isinstance(wanted, Asked):
                match.answer(wanted.seat, next(answers))
            else:
                rolls += 1
                match.enter_dice(wanted.seat, throw(SEED, wanted.key, wanted.die, wanted.count))
    assert match.state == straight.state
    assert [replace(entry, why="") for entry in match.log()] == straight.log
    assert rolls == straight.by_hand > 0
