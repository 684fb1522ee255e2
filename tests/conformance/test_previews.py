"""What the screen says that a click will do is held against what the rules then do."""

from importlib import import_module
from random import Random

import pytest

from tests.conformance.cases import all_cases
from tests.conformance.playing import Play
from tests.conformance.previews.book import Audit
from tests.wandering import leaves
from undercroft.core.screen.scene import Floor, Gesture, Prop, Token, Viewer

GAMES = ("heroquest", "advanced", "warcry")
EVERY, MOST = 9, 3  # in seeded play: the steps between looks, and the trials of each sort of claim


def gestures(scene, rng=None):
    """At each thing, each tool's targets and the ground; with `rng`, at a few of them."""

    def some(points, count):
        return rng.sample(points, min(count, len(points))) if rng else points

    things = [shape.centre for shape in scene.shapes if isinstance(shape, (Prop, Token))]
    floor = [(x + 0.5, y + 0.5) for s in scene.shapes if isinstance(s, Floor) for x, y in s.cells]
    if scene.gridless and scene.focus:
        x, y = scene.focus
        floor = [(x + dx, y + dy) for dx in (-2, 2.5, 4.5, 7, 9) for dy in (0, 2)]
    yield from map(Gesture, (*some(things, 4), *some(floor, 2)))
    for tool in some([each for each in leaves(scene.prompt.buttons) if each.tool], 2):
        targets = [*tool.points, *((x + 0.5, y + 0.5) for x, y in tool.cells)]
        yield from (Gesture(at, tool=tool.tool) for at in some(targets, 1)[:3])


def viewer(ruleset, state, held=None):
    """One person has the side that is to play."""
    seat = ruleset.game.to_act(state)[0]
    side = tuple(chair.seat for chair in ruleset.chairs if chair.side == ruleset.side(seat))
    return Viewer(seat, held or side)


def audit(game, seeds=(1,), every=EVERY, most=MOST):
    module = import_module(f"tests.conformance.previews.{game}")
    found, ruleset = Audit(module.BOOK), module.BOOK.ruleset
    for given in module.positions():
        position, held = given if isinstance(given, tuple) else (given, None)
        state, person = position.state, viewer(ruleset, position.state, held)
        found.look(state, person, gestures)
        legal = ruleset.game.actions(ruleset.game.view(state, person.seat), person.seat)
        for action in {type(each): each for each in legal}.values():
            found.hint(state, person.seat, action)
    for case in (case for case in all_cases() if case.game == game):
        for seed in seeds:
            play, rng = Play(case, seed), Random(seed)
            found.book.ruleset = ruleset = play.ruleset  # with its packs' seats and cards
            for seat, action in play.steps():
                if seat in play.people:
                    found.hint(play.state, seat, action, most)
                    if play.decisions % every == 0:
                        person = viewer(ruleset, play.state)
                        found.look(play.state, person, lambda s, rng=rng: gestures(s, rng), most)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_is_listed_and_comes_true(game):
    found = audit(game)
    assert not found.faults, "\n".join(found.faults.values())
    assert [name for name in found.book.checks if not found.held[name]] == []
