"""HeroQuest, as the core's `Screen`."""

from undercroft.core.events import Event
from undercroft.core.game import Outcome
from undercroft.core.scene import Button, Gesture, Line, Preview, Prompt, Scene, Sheet, Viewer
from undercroft.core.table import Question, Seat
from undercroft.games.heroquest.actions import Abandon, Action, Concede, Drink
from undercroft.games.heroquest.scene import (
    aims,
    asking,
    chores,
    deeds,
    following,
    menus,
    preparations,
    previews,
    prompts,
    shapes,
    sheets,
    words,
)
from undercroft.games.heroquest.scene.actor import Actor, playing
from undercroft.games.heroquest.scene.orders import Order
from undercroft.games.heroquest.state import Hero, View


class HeroQuestScreen:
    def scene(self, view: View, viewer: Viewer) -> Scene:
        known, actor = view.known, playing(view, viewer)
        if known.phase != "play":
            prompt = preparations.prompt(view, viewer)
        else:
            prompt = prompts.prompt(actor) if actor else Prompt(prompts.whose_turn(known))
        lit = [each for each in prompts.highlights(actor) if each.cells] if actor else []
        focus = known.figure(known.turn.figure) if known.round else known.heroes[0]
        return Scene(
            known.name,
            f"Round {known.round}" if known.round else "Before the quest",
            (*shapes.board(view), *lit),
            tuple(_sheet(view, viewer, hero) for hero in known.heroes),
            aims.aims(known),
            prompt,
            shapes.centre(focus.at) if focus else None,
            _menu(view, viewer, actor),
        )

    def preview(self, view: View, viewer: Viewer, gesture: Gesture) -> Preview:
        return previews.preview(view, viewer, gesture)

    def question(self, view: View, seat: Seat, question: Question) -> Prompt:
        return asking.prompt(view.known, question)

    def words(self, event: Event) -> Line:
        return words.line(event)

    def verdict(self, view: View, outcome: Outcome) -> Prompt:
        return aims.verdict(view.known, outcome)

    def explain(self, view: View, seat: Seat, action: Action) -> Preview:
        own = view.known.hero(seat)
        assert own, "only heroes are played by people"
        actor = playing(view, Viewer(seat, (seat,))) or Actor(view, own)
        # A hero's potion may be the hint in his captive's turn.
        return previews.explain(Actor(view, own) if isinstance(action, Drink) else actor, action)

    def follow(self, view: View, seat: Seat, order: Order) -> tuple[Action, Order | None] | None:
        return following.follow(view, seat, order)

    def chore(self, view: View, seat: Seat) -> Action | None:
        actor = playing(view, Viewer(seat, (seat,)))
        return chores.chore(actor) if actor else None


def _sheet(view: View, viewer: Viewer, hero: Hero) -> Sheet:
    is_held = hero.seat in viewer.held and hero.status == "in"
    buttons = menus.potions(Actor(view, hero)) if is_held else []
    return sheets.sheet(view.known, hero, tuple(buttons))


def _menu(view: View, viewer: Viewer, actor: Actor | None) -> tuple[Button, ...]:
    own = next(filter(None, map(view.known.hero, viewer.held)), None)
    if not own or view.known.outcome:
        return ()
    buttons = [deeds.button(Actor(view, own), Concede())]
    if actor and not actor.refusal(Abandon()):
        buttons.append(deeds.button(actor, Abandon()))
    return tuple(buttons)
