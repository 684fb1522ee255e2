"""The screen, over a drawn position."""

from tests.advanced.position import GAME, QUIET, square
from tests.english import InEnglish
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scene.shapes import centre

SCREEN = InEnglish(RULESET.screen)


def viewer(game):
    seat = GAME.to_act(game.state)[0]
    return Viewer(seat, (seat,) if seat == "master" else tuple(h.seat for h in game.known.heroes))


def view(game):
    return GAME.view(game.state, viewer(game).seat)


def scene(game):
    return SCREEN.scene(view(game), viewer(game))


def point(game, x, y, tool="", shift=0.0):
    """At a square's middle, or so far east of it."""
    left, top = centre(square((x, y)))
    return SCREEN.preview(view(game), viewer(game), Gesture((left + shift, top), tool=tool))


def labels(holder):
    return [button.label for button in holder.buttons]


def chore(game):
    return SCREEN.chore(view(game), viewer(game).seat)


class _Quiet:
    """Nothing stirs in the game master's phase; any other die is a 6."""

    is_heard = True

    def announce(self, *stakes, **more):
        pass

    def roll(self, roller, die, count, purpose):
        return [min(int(QUIET) + (roller.id != "referee"), len(die.faces))] * count

    def tell(self, rule, event, only=None):
        pass

    def ask(self, seat, question):
        return question.answers[0]


def press(game, button):
    """Play a command out, each seat with its own copy. Gives the seats left holding one."""
    orders = dict.fromkeys(button.command.seats, button.command.order)
    while seat := next((each for each in GAME.to_act(game.state) if each in orders), None):
        order = orders.pop(seat)
        step = (
            (order, None) if isinstance(order, Action) else SCREEN.follow(view(game), seat, order)
        )
        if not step:
            continue
        assert not GAME.refusal(view(game), seat, step[0])
        GAME.apply(game.state, seat, step[0], _Quiet())
        orders |= {seat: step[1]} if step[1] else {}
    return list(orders)
