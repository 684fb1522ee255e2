"""The screen, over a position with scripted dice."""

from tests.english import InEnglish
from tests.heroquest.position import GAME
from undercroft.core.screen.scene import Gesture, Route, Viewer
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.ruleset import RULESET

SCREEN = InEnglish(RULESET.screen)


def viewer(game):
    held = tuple(dict.fromkeys(hero.seat for hero in game.known.heroes))
    return Viewer(GAME.to_act(game.state)[0], held)


def scene(game):
    return SCREEN.scene(game.view(), viewer(game))


def point(game, x, y, via=(), tool=""):
    """At a square's middle."""
    gesture = Gesture((x + 0.5, y + 0.5), tuple((a + 0.5, b + 0.5) for a, b in via), tool)
    return SCREEN.preview(game.view(), viewer(game), gesture)


def labels(holder):
    return [button.label for button in holder.buttons]


def named(buttons, label):
    return next(button for button in buttons if button.label.startswith(label))


def route(preview, kind="now"):
    """Its squares, after the first."""
    routes = [shape for shape in preview.shapes if isinstance(shape, Route) and shape.kind == kind]
    return [(int(x), int(y)) for shape in routes for x, y in shape.points[1:]]


def press(game, button, *dice):
    """Play one seat's command out. `dice` has the rolls of each action that it comes to."""
    (seat,), order, rolls = button.command.seats, button.command.order, list(dice)
    while order is not None:
        step = (order, None) if isinstance(order, Action) else None
        if not (step := step or SCREEN.follow(game.view(), seat, order)):
            break
        action, order = step
        game.do(action, rolls.pop(0))
    assert not rolls


def chore(game):
    return SCREEN.chore(game.view(), viewer(game).seat)
