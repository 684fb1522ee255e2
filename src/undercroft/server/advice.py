"""What a player may ask without moving: what a click would do, and what a bot would do."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.attempt import Asked
from undercroft.core.game import Refusal, Refused
from undercroft.core.match import Match
from undercroft.core.scene import Gesture, Preview, Shape, Viewer
from undercroft.draw import svg
from undercroft.server.messages import Advice, Piece, Seen

_NO_REASON = "The machine sees nothing better to do."


def look(match: Match, viewer: Viewer, gesture: Gesture) -> Seen:
    if match.wanted or match.outcome:
        return Seen(Preview(), [])
    view = match.ruleset.game.view(match.state, viewer.seat)
    preview = match.ruleset.screen.preview(view, viewer, gesture)
    return Seen(replace(preview, shapes=()), _drawn(preview.shapes))


def hint(match: Match, viewer: Viewer) -> Advice:
    screen, asked = match.ruleset.screen, match.wanted
    view = match.ruleset.game.view(match.state, viewer.seat)
    if isinstance(asked, Asked) and asked.seat in viewer.held:
        answer = match.hint_answer(asked)
        prompt = screen.question(view, asked.seat, asked.question)
        buttons = tuple(button for button in prompt.buttons if button.answer == answer)
        title = buttons[0].label if buttons else answer
        preview = Preview(title, lines=(prompt.text or prompt.title,), buttons=buttons)
        return Advice(preview, [], (buttons[0].detail if buttons else "") or _NO_REASON)
    if match.outcome or viewer.seat not in viewer.held or viewer.seat not in match.to_act:
        raise Refused(Refusal("", "There is nothing for you to decide just now."))
    action, why = match.hint(viewer.seat)
    preview = screen.explain(view, viewer.seat, action)
    return Advice(replace(preview, shapes=()), _drawn(preview.shapes), why or _NO_REASON)


def _drawn(shapes: Sequence[Shape]) -> list[Piece]:
    return [Piece(shape.id, *svg.fragment(shape)) for shape in shapes]
