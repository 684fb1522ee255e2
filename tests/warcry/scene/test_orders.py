"""Orders of several steps, as a match plays them."""

import pytest

from tests.english import InEnglish
from tests.wandering import leaves
from tests.warcry.position import GAME, PIT, fighter, position
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.games.warcry.state import SEATS


def press(monkeypatch, game, at, label, seed):
    """The events that follow. Nobody can react."""
    game["x"].activated = True
    monkeypatch.setattr(type(GAME), "start", lambda *_: game.activate("a").state)
    scenario = next(iter(RULESET.scenarios.built_in().values()))
    setup = Setup(dict.fromkeys(SEATS, PERSON))
    match = Match.start(RULESET, scenario, setup, seed, MemoryJournal())
    seen = InEnglish(RULESET.screen).preview(
        match.state, Viewer("red", SEATS), Gesture(to_screen(at))
    )
    command = next(b for b in leaves(seen.buttons) if b.label.startswith(label)).command
    match.command(command.seats, command.order)
    while match.advance() is not None:
        pass
    return [entry.event for entry in match.log()]


@pytest.mark.parametrize("seed", range(3))
def test_attack_twice_attacks_twice(monkeypatch, seed):
    game = position(a=(3, 3), x=fighter((4.5, 3), wounds=30))
    events = press(monkeypatch, game, (4.5, 3), "Attack twice", seed)
    assert sum(isinstance(event, ev.Attacked) for event in events) == 2


def test_a_jump_stops_an_order_only_if_it_hurts(monkeypatch):
    ends = set()
    for seed in range(8):
        game = position(a=fighter((15, 10), move=6), x=(22, 10), pits=[PIT])
        kinds = list(map(type, press(monkeypatch, game, (22, 10), "Move and attack", seed)))
        ends.add((kinds[kinds.index(ev.Rolled) + 1], ev.Attacked in kinds))
    assert ends == {(ev.Damaged, False), (ev.Attacked, True)}
