"""HeroQuest, as the core's `Screen`."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say, written
from undercroft.core.screen.scene import (
    Button,
    Gesture,
    Line,
    Preview,
    Prompt,
    Scene,
    Shape,
    Sheet,
    Token,
    Viewer,
)
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Abandon, Action, Concede, Drink, Leave, Ready
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.orders import chores, following
from undercroft.games.heroquest.orders.actor import Actor, playing
from undercroft.games.heroquest.orders.kinds import Order
from undercroft.games.heroquest.scene import (
    aims,
    descriptions,
    levels,
    log,
    master_turn,
    menus,
    preparations,
    previews,
    prompts,
    question_prompts,
    shapes,
    sheets,
    unseen,
)
from undercroft.games.heroquest.scene.minion import Minion, minions
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER, MASTER_SIDE, Hero, View

_WINNERS = {HEROES_SIDE: say("The heroes win"), MASTER_SIDE: say("The Dark Master wins")}


class HeroQuestScreen:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def scene(self, view: View, viewer: Viewer) -> Scene:
        known, actor = view.known, playing(view, viewer)
        if known.phase != "play":
            prompt = preparations.prompt(view, viewer)
        else:
            prompt = prompts.prompt(actor) if actor else Prompt(prompts.whose_turn(known))
        lit = [each for each in prompts.highlights(actor) if each.cells] if actor else []
        focus = known.figure(known.turn.figure) if known.round else known.heroes[0]
        scene = Scene(
            written(known.name),
            say("Round {round}", round=known.round) if known.round else say("Before the quest"),
            (*shapes.board(known), *lit),
            tuple(map(partial(_with_potions, view, viewer), known.heroes, sheets.party(known))),
            aims.aims(known),
            prompt,
            shapes.centre(known.board, focus.at) if focus else None,
            _menu(view, viewer, actor),
            levels.pages(view, viewer),
            printed=shapes.printed(known.board.printed),
        )
        scene = _behind_the_screen(scene, view, viewer)
        return _off_the_table(scene, other) if (other := levels.turned_to(view, viewer)) else scene

    def preview(self, view: View, viewer: Viewer, gesture: Gesture) -> Preview:
        return previews.preview(view, viewer, gesture)

    def question(self, view: View, seat: Seat, question: Question) -> Prompt:
        return question_prompts.prompt(view.known, question)

    def words(self, event: Event) -> Line:
        return log.line(self._catalogue, cast(ev.AnyEvent, event))

    def verdict(self, view: View, outcome: Outcome) -> Prompt:
        verdict = aims.verdict(view.known, outcome)
        if view.hidden and (title := _WINNERS.get(outcome.winner or "")):
            return replace(verdict, title=title)
        return verdict

    def explain(self, view: View, seat: Seat, action: Action) -> Preview:
        if not (own := view.known.hero(seat)):
            return master_turn.explain(view, action)
        actor = playing(view, Viewer(seat, (seat,))) or Actor(view, own)
        # A hero's potion may be the hint in his captive's turn.
        return previews.explain(Actor(view, own) if isinstance(action, Drink) else actor, action)

    def follow(self, view: View, seat: Seat, order: Order) -> following.Next | None:
        return following.follow(view, seat, order)

    def chore(self, view: View, seat: Seat) -> Action | None:
        """None for the Dark Master, or the heroes would learn which monsters have no spell."""
        if view.known.phase == "threshold":
            return Ready()
        actor = playing(view, Viewer(seat, (seat,)))
        return chores.chore(actor) if actor else None


def _behind_the_screen(scene: Scene, view: View, viewer: Viewer) -> Scene:
    """What the Dark Master sees besides, and what he may do."""
    known, hidden = view.known, view.hidden
    if not hidden:
        return scene
    horde = minions(view, viewer)
    minion, is_his = master_turn.foremost(horde), MASTER in viewer.held and not known.outcome
    drawn = [_in_hand(each, horde, minion) for each in scene.shapes if each.id != "fog"]
    drawn += (each for each in master_turn.highlights(minion) if each.cells) if minion else ()
    own = unseen.his_sheets(known, hidden, minion.figure.id if minion else "")
    is_his_turn = is_his and known.phase == "play" and known.playing == MASTER
    return replace(
        scene,
        shapes=(*unseen.board(known, hidden), *drawn, *unseen.padlocks(known, hidden)),
        sheets=(*own, *scene.sheets),
        prompt=master_turn.prompt(horde, minion) if is_his_turn else Prompt(scene.prompt.title),
        focus=shapes.centre(known.board, minion.figure.at) if minion else scene.focus,
        menu=(master_turn.concede(),) if is_his else (),
    )


def _off_the_table(scene: Scene, board: View) -> Scene:
    known, hidden, drawn = board.known, board.hidden, [*shapes.board(board.known)]
    if hidden:
        drawn = [*unseen.board(known, hidden), *drawn, *unseen.padlocks(known, hidden)]
    return replace(scene, shapes=tuple(drawn), focus=None)


def _in_hand(shape: Shape, horde: list[Minion], minion: Minion | None) -> Shape:
    if not horde or not isinstance(shape, Token):
        return shape
    may_play = any(each.figure.id == shape.id for each in horde)
    is_active = bool(minion and minion.figure.id == shape.id)
    faded = not may_play and not shape.friendly
    return replace(shape, active=is_active, draggable=may_play, faded=faded)


def _with_potions(view: View, viewer: Viewer, hero: Hero, sheet: Sheet) -> Sheet:
    is_held = hero.seat in viewer.held and hero.status == "in"
    buttons = menus.potions(Actor(view, hero)) if is_held else []
    return replace(sheet, buttons=tuple(buttons)) if buttons else sheet


def _menu(view: View, viewer: Viewer, actor: Actor | None) -> tuple[Button, ...]:
    own = next(filter(None, map(view.known.hero, viewer.held)), None)
    if not own or view.known.outcome:
        return ()
    buttons = [descriptions.button(Actor(view, own), Concede())]
    if actor and prompts.is_early_to_leave(actor) and not actor.refusal(Leave()):
        buttons.append(descriptions.button(actor, Leave()))
    if actor and not actor.refusal(Abandon()):
        buttons.append(descriptions.button(actor, Abandon()))
    return tuple(buttons)
