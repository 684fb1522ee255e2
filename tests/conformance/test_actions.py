from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.conformance.playing import Aside, Play, encode
from undercroft.core.engine.game import PERSON, Refused
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match

NONSENSE = {int: (-1, 10**6, 0), str: ("", "nonsense"), bool: (True, False)}


def try_aside(play, seat, action):
    state = play.copy()
    play.game.apply(state, seat, action, Aside(play))
    assert play.case.ruleset.invariants(state) == [], action


def garbled(action, rng):
    """With one field made senseless."""
    fields = [name for name in action.__struct_fields__ if type(getattr(action, name)) in NONSENSE]
    if not fields:
        return action
    name = rng.choice(fields)
    return replace(action, **{name: rng.choice(NONSENSE[type(getattr(action, name))])})


@pytest.mark.parametrize("seed", [1, 2])
def test_offered_actions_are_accepted_and_the_invariants_hold(case, seed):
    play, rng = Play(case, seed), Random(seed)
    for acting, _ in play.steps():
        assert case.ruleset.invariants(play.state) == []
        before = encode(play.state)
        for seat in case.setup.seats:
            view = play.view(seat)
            actions = play.game.actions(view, seat)
            assert actions or seat != acting
            assert len(set(actions)) == len(actions)
            for action in rng.sample(actions, min(len(actions), 20)):
                assert play.game.refusal(view, seat, action) is None
            if actions:
                try_aside(play, seat, rng.choice(actions))
        assert encode(play.state) == before
    assert case.ruleset.invariants(play.state) == []
    assert play.decisions > 20


def test_any_other_action_is_refused_by_a_rule_or_does_no_harm(case):
    play, rng, earlier, refused = Play(case, 3), Random(3), [], 0
    reference = case.ruleset.reference.read_text(encoding="utf-8")
    for _, chosen in play.steps():
        earlier.append(chosen)
        before = encode(play.state)
        for action in (
            rng.choice(earlier),
            garbled(rng.choice(earlier), rng),
            garbled(chosen, rng),
        ):
            for seat in (*case.setup.seats, "stranger"):
                if refusal := play.game.refusal(play.view(seat), seat, action):
                    assert refusal.reason and refusal.rule and refusal.rule in reference
                    refused += 1
                else:
                    try_aside(play, seat, action)
        assert encode(play.state) == before
    assert refused > play.decisions


def test_a_refused_command_changes_nothing(case):
    play, journal = Play(case, 4), MemoryJournal()
    later = [(seat, action) for seat, action in play.steps() if seat in play.people]
    setup = replace(case.setup, seats=case.setup.seats | dict.fromkeys(play.people, PERSON))
    match = Match.start(case.ruleset, case.scenario, setup, 4, journal)
    before = journal.head(), encode(match.state), match.log()
    illegal = [
        (seat, action)
        for seat, action in later
        if play.game.refusal(play.game.view(match.state, seat), seat, action)
    ]
    assert illegal
    for seat, action in illegal:
        with pytest.raises(Refused):
            match.command([seat], action)
    assert (journal.head(), encode(match.state), match.log()) == before


def test_states_actions_and_events_are_plain_data(case):
    play, types = Play(case, 6), case.ruleset.types
    for _, action in play.steps():
        assert msgspec.json.decode(encode(action), type=types.action) == action
        assert play.copy() == play.state
    for entry in play.log:
        assert msgspec.json.decode(encode(entry.event), type=types.event) == entry.event
