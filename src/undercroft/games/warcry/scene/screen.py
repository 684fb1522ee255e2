"""Warcry, as the core's `Screen`."""

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say, written
from undercroft.core.screen.scene import (
    Button,
    Command,
    Gesture,
    Line,
    Preview,
    Prompt,
    Scene,
    Viewer,
)
from undercroft.games.warcry import orders
from undercroft.games.warcry.actions import Action, Concede
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.orders import Followed, Order
from undercroft.games.warcry.scene import (
    aims,
    asking,
    names,
    placing,
    plans,
    previews,
    prompts,
    shapes,
    sheets,
    words,
)
from undercroft.games.warcry.state import State


class WarcryScreen:
    def __init__(self, content: Catalogue) -> None:
        self._known = content

    def scene(self, view: State, viewer: Viewer) -> Scene:
        plan = plans.current(view, viewer)
        shown = plan.state if plan else view
        actor = shown.actor
        ready = [each.id for each in plans.may_activate(view, viewer)]
        movers = [*ready, plan.fighter.id] if plan else ready
        is_placing = view.tasks and plans.deciding(view, viewer)
        lit = placing.lit(view, viewer.page) if is_placing else prompts.lit(view, viewer)
        focus = shapes.to_screen(actor.at) if actor else None
        return Scene(
            written(view.name),
            aims.stage(view),
            (*shapes.board(shown, movers), *lit),
            tuple(sheets.sheets(shown, viewer, ready)),
            tuple(aims.aims(view)),
            aims.verdict(view, view.outcome) if view.outcome else prompts.prompt(view, viewer),
            placing.focus(view) if is_placing else focus,
            _menu(view, viewer),
            gridless=True,
        )

    def preview(self, view: State, viewer: Viewer, gesture: Gesture) -> Preview:
        return previews.preview(view, viewer, gesture)

    def question(self, view: State, seat: Seat, question: Question) -> Prompt:
        return asking.prompt(view, question)

    def words(self, event: Event) -> Line:
        return words.line(self._known, event)

    def verdict(self, view: State, outcome: Outcome) -> Prompt:
        return aims.verdict(view, outcome)

    def explain(self, view: State, seat: Seat, action: Action) -> Preview:
        return previews.explain(view, seat, action)

    def follow(self, view: State, seat: Seat, order: Order) -> Followed | None:
        return orders.follow(view, order)

    def chore(self, view: State, seat: Seat) -> Action | None:
        """None: the rules themselves pass over whatever leaves nothing to decide."""
        return None


def _menu(view: State, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.seat not in viewer.held or view.outcome:
        return ()
    confirm = say("{side} will lose the battle.", side=names.side(viewer.seat))
    return (Button(say("Give up"), confirm=confirm, command=Command((viewer.seat,), Concede())),)
