"""Two games that differ only in what is still hidden look the same from a hero's seat."""

from dataclasses import replace
from random import Random

import pytest

from tests.conformance.cases import all_cases
from tests.conformance.playing import Aside, Play, encode
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.events import Entry
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import Gesture, Viewer


def shown(ruleset, state, seat, tried, rng):
    """All that the seat can get out of a game without changing it."""
    game, screen, viewer = ruleset.game, ruleset.screen, Viewer(seat, (seat,))
    view = game.view(state, seat)
    scene, actions = screen.scene(view, viewer), game.actions(view, seat)
    x, y = scene.focus or (0, 0)
    gestures = [Gesture((x + rng.uniform(-6, 6), y + rng.uniform(-6, 6))) for _ in range(2)]
    is_awaited = seat in game.to_act(state)
    return {
        "view": encode(view),
        "scene": scene,
        "actions": actions,
        "refusals": [game.refusal(view, seat, action) for action in tried],
        "previews": [screen.preview(view, viewer, gesture) for gesture in gestures],
        "awaited": game.to_act(state),
        "choice": is_awaited and ruleset.bot(seat, "standard").choose(view, seat, actions, Luck(0)),
    }


def witnessed(happened, seat):
    """Its events and questions up to the first revelation, and whether there was none."""
    seen = []
    for each in happened:
        if not isinstance(each, Entry):
            seen.append(each if each[0] == seat else "play pauses")
        elif each.is_for(seat):
            if each.event.reveals:
                return seen, False
            seen.append(each)
    return seen, True


@pytest.mark.parametrize("case", [case for case in all_cases() if not case.watchers], ids=str)
def test_a_game_without_secrets_shows_all_and_is_imagined_exactly(case):
    play, rng = Play(case, 8), Random(8)
    for seat, action in play.steps():
        before, twin = encode(play.state), play.game.imagine(play.view(seat), rng)
        assert twin == play.state
        assert all(play.view(each) == play.state for each in case.setup.seats)
        if play.decisions % 20 == 0:
            real, same = (
                shown(case.ruleset, each, seat, [action], Random(0)) for each in (play.state, twin)
            )
            assert real == same
        play.game.apply(twin, seat, action, Aside(play))
        assert encode(play.state) == before
    assert all(entry.only is None for entry in play.log)


@pytest.mark.parametrize("case", [case for case in all_cases() if case.watchers], ids=str)
def test_an_invented_dungeon_plays_the_same_until_something_is_revealed(case):
    play, rng, compared = Play(case, 8), Random(8), 0
    game, ruleset = play.game, case.ruleset
    for acting, action in play.steps():
        seat = acting if acting in case.watchers else rng.choice(case.watchers)
        states = play.copy(), game.imagine(play.view(seat), rng)
        assert ruleset.invariants(states[1]) == []
        assert encode(states[0]) != encode(states[1])
        if play.decisions % 5 == 0:
            real, twin = (shown(ruleset, s, seat, [action], Random(play.decisions)) for s in states)
            assert real == twin
        if game.refusal(game.view(states[1], acting), acting, action):
            assert acting not in case.watchers  # it used a secret of his own
            continue
        tables = Aside(play), Aside(play)
        for state, table in zip(states, tables, strict=True):
            game.apply(state, acting, action, table)
        (real, quiet), (twin, quiet_too) = (witnessed(table.happened, seat) for table in tables)
        if quiet and quiet_too:
            assert real == twin
            assert game.view(states[0], seat) == game.view(states[1], seat)
            compared += 1
    assert compared > play.decisions / 2


@pytest.mark.parametrize("case", [case for case in all_cases() if case.watchers], ids=str)
def test_no_level_of_bot_is_swayed_by_what_is_hidden(case):
    play, rng, asked = Play(case, 8), Random(8), 0
    game, ruleset = play.game, case.ruleset
    for seat, _ in play.steps():
        if seat in case.watchers and play.decisions >= 25 * asked:
            before, asked = encode(play.state), asked + 1
            views = play.view(seat), game.view(game.imagine(play.view(seat), rng), seat)
            for bot in ruleset.bots[ruleset.side(seat)].values():
                real, twin = (bot.choose(v, seat, game.actions(v, seat), Luck(0)) for v in views)
                assert real == twin
                assert game.refusal(views[0], seat, real.action) is None
            assert encode(play.state) == before
    assert asked > 1


@pytest.mark.parametrize("case", [case for case in all_cases() if case.disguise], ids=str)
def test_two_scenario_files_play_the_same_until_the_difference_is_revealed(case):
    ruleset, seat = case.ruleset, case.watchers[0]
    assert case.disguise != case.scenario
    matches = [
        Match.start(ruleset, scenario, case.setup, 9, MemoryJournal())
        for scenario in (case.scenario, case.disguise)
    ]
    assert matches[0].log() == matches[1].log()
    for step in range(case.steps):
        entries = [[moment.entry for moment in match.advance() or ()] for match in matches]
        real, twin = ([entry for entry in each if entry.is_for(seat)] for each in entries)
        views = [ruleset.game.view(match.state, seat) for match in matches]
        if real != twin or views[0] != views[1]:
            assert any(entry.event.reveals for entry in real + twin)
            assert step > 30, "the disguise came to light too soon to show much"
            return
        if step % 5 == 0:
            real, twin = (shown(ruleset, m.state, seat, [], Random(step)) for m in matches)
            assert real == twin


def test_a_view_that_leaks_is_caught():
    case = all_cases()[0]
    game, seat = case.ruleset.game, case.watchers[0]
    master = next(each for each in case.setup.seats if each not in case.watchers)

    class Leaky(type(game)):
        def view(self, state, seat):
            return super().view(state, master)

    leaky, play = replace(case.ruleset, game=Leaky()), Play(case, 8)
    states = play.state, game.imagine(play.view(seat), Random(0))
    real, twin = (shown(leaky, state, seat, [], Random(0)) for state in states)
    assert real != twin
