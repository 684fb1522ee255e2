"""Advanced HeroQuest, as the core's `Screen`."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.lazy import by_content
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import Text, say, written
from undercroft.core.screen.scene import (
    Button,
    Gesture,
    Highlight,
    Line,
    Preview,
    Prompt,
    Scene,
    Shape,
    Sheet,
    Token,
    Viewer,
)
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.orders import following
from undercroft.games.advanced.orders.actor import Actor, at_large, playing
from undercroft.games.advanced.orders.kinds import NextAction, Order
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.scene import (
    automatic,
    chart,
    descriptions,
    game_master,
    levels,
    log,
    menus,
    placing,
    previews,
    progress,
    prompts,
    question_prompts,
    shapes,
    sheets,
    town,
)
from undercroft.games.advanced.state import Known, View


class AdvancedScreen:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def scene(self, view: View, viewer: Viewer) -> Scene:
        known = view.known
        level, focus = levels.shown(known, viewer), levels.in_focus(known)
        board = _board(view, level)
        lit = [each for each in _highlights(view, viewer, level) if each.cells]
        return Scene(
            written(known.name),
            _stage(known),
            (*board, *chart.secrets(view, level), *lit),
            tuple(_sheets(view, viewer)),
            progress.aims(known),
            _prompt(view, viewer),
            shapes.centre(focus.at) if focus and level_of(focus.at) == level else None,
            _menu(view, viewer),
            levels.pages(known, level),
        )

    def preview(self, view: View, viewer: Viewer, gesture: Gesture) -> Preview:
        return previews.preview(view, viewer, gesture)

    def question(self, view: View, seat: Seat, question: Question) -> Prompt:
        return question_prompts.prompt(view.known, question)

    def words(self, event: Event) -> Line:
        return log.line(self._catalogue, event)

    def verdict(self, view: View, outcome: Outcome) -> Prompt:
        return progress.verdict(view.known, outcome)

    def explain(self, view: View, seat: Seat, action: Action) -> Preview:
        model = view.known.model(action.model) if isinstance(action, do.Deed) else None
        actor = Actor(view, model, (seat,), seat) if model else at_large(view, seat, (seat,))
        hint = previews.explain(actor, action)
        if isinstance(action, do.Place):
            return replace(hint, shapes=(Highlight("place", "choice", shapes.cells([action.to])),))
        return hint

    def follow(self, view: View, seat: Seat, order: Order) -> NextAction | None:
        return following.follow(view, seat, order)

    def chore(self, view: View, seat: Seat) -> Action | None:
        return automatic.chore(view, seat)


@by_content(64)  # each seat at a table asks for the same one
def _board(view: View, level: int) -> tuple[Shape, ...]:
    board = shapes.board(view, level)
    if waiting := phases.to_play(view.known):
        return tuple(_marked(shape, waiting[0].id) for shape in board)
    return tuple(board)


def _marked(shape: Shape, model_id: str) -> Shape:
    """The model that play waits for is lit before it has begun."""
    return replace(shape, active=shape.id == model_id) if isinstance(shape, Token) else shape


def _stage(known: Known) -> Text:
    if known.phase == "town":
        return say("In town")
    depth = known.dungeon.levels[known.level].depth
    return (
        say("Level {depth} · Turn {turn} · Combat", depth=depth, turn=known.turn)
        if known.fight
        else say("Level {depth} · Turn {turn}", depth=depth, turn=known.turn)
    )


def _prompt(view: View, viewer: Viewer) -> Prompt:
    if view.known.outcome:
        return progress.verdict(view.known, view.known.outcome)
    match view.known.phase:
        case "town":
            return town.prompt(view, viewer)
        case "placing" | "nudging":
            return placing.prompt(view, viewer)
    return prompts.prompt(view, viewer)


def _highlights(view: View, viewer: Viewer, level: int) -> Iterator[Highlight]:
    known, actor = view.known, playing(view, viewer)
    armed = [each.square for each in (view.hidden.armed if view.hidden else ()) if each.square]
    yield Highlight("armed", "goal", shapes.cells(s for s in armed if level_of(s) == level))
    is_placing = known.is_placing and placing.placer(view, viewer)
    if actor and level_of(actor.model.at) == level:
        yield from prompts.highlights(actor)
    elif is_placing:
        squares = [square for square in placing.movable(known) if level_of(square) == level]
        yield Highlight("movable", "choice", shapes.cells(squares))


def _sheets(view: View, viewer: Viewer) -> Iterator[Sheet]:
    known = view.known
    for model, sheet in zip(known.party, sheets.party(known), strict=True):
        is_held = model.seat in viewer.held and model.life == "alive" and model.at
        buttons = menus.on_sheet(Actor(view, model, viewer.held, model.seat)) if is_held else ()
        yield replace(sheet, buttons=buttons) if buttons else sheet
    if known.has_master:
        yield game_master.sheet(view)


def _menu(view: View, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.seat not in viewer.held or view.known.outcome:
        return ()
    return (descriptions.button(at_large(view, viewer.seat, viewer.held), do.Concede()),)
