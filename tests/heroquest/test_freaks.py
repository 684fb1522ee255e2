"""Monsters with powers drawn by lot break nothing, whoever plays."""

from tests.conformance.cases import Case
from tests.heroquest.menagerie import freaks
from tests.heroquest.test_mischief import Watched, _corrected
from undercroft.core.engine.game import Setup
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.ruleset import RULESET


def fuzz(seed, steps, is_wild):
    """Standard bots alone, or with random moves and corrections."""
    setup = Setup({chair.seat: "standard" for chair in RULESET.chairs})
    machines = () if is_wild else tuple(setup.seats)
    play = Watched(Case("heroquest", "freaks", freaks(seed), setup, steps, machines=machines), seed)
    for seat, action in play.steps():
        assert not (broken := RULESET.invariants(play.state)), broken
        if play.rng.random() < 0.04:
            assert play.copy() == play.state
            assert play.screen.explain(play.view(seat), seat, action)
            play.look(seat)
            play.state = _corrected(play) if is_wild else play.state
    return play


def test_random_powers_break_nothing():
    told = {type(entry.event) for seed in range(6) for entry in fuzz(seed, 120, seed % 2).log}
    assert told >= {ev.Shoved, ev.ChangedSides, ev.Appeared}
