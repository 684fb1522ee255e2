"""In every game, any roll can be entered again, and the same faces lead to the same place."""

import random

import pytest

from undercroft import games
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import DiceWanted
from undercroft.formats import saved_game

QUESTS = {"heroquest": "drowned-bell", "advanced": "gnawed-vault", "warcry": "cinder-cross"}


def settle(match):
    while match.advance() is not None:
        pass


def mend_at_random(game, seed, inputs):
    ruleset, journal, rng = games.ruleset(game), MemoryJournal(), random.Random(seed)
    first = ruleset.chairs[0].seat
    seats = {chair.seat: "standard" for chair in ruleset.chairs} | {first: PERSON}
    scenario = ruleset.scenarios.built_in()[QUESTS[game]]
    match = Match.start(ruleset, scenario, Setup(seats), seed, journal)
    match.use_real_dice({seat: [*ruleset.real_dice.kinds(seat)] for seat in seats})
    mended = 0
    for _ in range(inputs):
        settle(match)
        if match.outcome:
            break
        before, history = (match.encoded, match.wanted), match.history
        rolls = [each for each in history.rolls if not history.marks_since(each)]
        if rolls and rng.random() < 0.3:
            typed = rng.choice(rolls)
            match.retype_dice(typed.key)
            assert match.wanted == typed.wanted
            match.enter_dice(typed.wanted.seat, typed.faces)
            settle(match)
            assert (match.encoded, match.wanted) == before
            mended += 1
        if isinstance(wanted := match.wanted, DiceWanted):
            match.enter_dice(wanted.seat, rng.choices(wanted.die.faces, k=wanted.count))
        elif wanted:
            match.answer(first, match.hint_answer(wanted))
        else:
            match.command([first], match.hint(first).action)
    return match, journal, mended


@pytest.mark.parametrize("game", QUESTS)
def test_a_roll_entered_again_as_it_was_changes_nothing(game):
    match, journal, mended = mend_at_random(game, 2, 150)
    assert mended > 3
    again = saved_game.read(saved_game.write(saved_game.Title(game, "", ""), journal)).match
    assert again.history.rolls == match.history.rolls
