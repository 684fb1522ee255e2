"""What may be asked without moving: what a click or a bot would do, and what can be corrected."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal, Refused
from undercroft.core.match.attempt import Asked
from undercroft.core.match.corrections import Subject
from undercroft.core.match.match import Match
from undercroft.core.screen.language import Language
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Gesture, Preview, Shape, Token, Viewer
from undercroft.draw import svg
from undercroft.server.play import directions
from undercroft.server.play.messages import Advice, Corrections, Piece, Seen

_NO_REASON = say("The bot sees nothing better to do.")


def look(match: Match, viewer: Viewer, gesture: Gesture, language: Language) -> Seen:
    if match.wanted or match.outcome:
        return Seen(Preview(), [])
    view = match.ruleset.game.view(match.state, viewer.seat)
    preview = match.ruleset.screen.preview(view, viewer, gesture)
    return Seen(replace(preview, shapes=()), _drawn(preview.shapes, language))


def hint(match: Match, viewer: Viewer, language: Language) -> Advice:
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
        raise Refused(Refusal("", say("There is nothing for you to decide just now.")))
    action, why = match.hint(viewer.seat)
    preview = screen.explain(view, viewer.seat, action)
    return Advice(replace(preview, shapes=()), _drawn(preview.shapes, language), why or _NO_REASON)


def corrections(match: Match, page: str) -> Corrections:
    ruleset = match.ruleset
    if not ruleset.corrector:
        raise Refused(Refusal("", say("This game has no corrections.")))
    seat = ruleset.open_seat(match.players)
    view = ruleset.game.view(match.state, seat)
    choices = ruleset.corrector.choices(view)
    scene = ruleset.screen.scene(view, Viewer(seat, (), page))
    tokens = {shape.id: shape for shape in scene.shapes if isinstance(shape, Token)}

    def where(figure: Subject) -> Text:
        alike = [f.id for f in choices.figures if f.name == figure.name and f is not figure]
        if not alike:
            return ""
        if figure.id not in tokens:
            return say("not on this map")
        twins = [tokens[each] for each in alike if each in tokens]
        return directions.among(tokens[figure.id], twins, scene.shapes, gridless=scene.gridless)

    figures = tuple(replace(figure, where=where(figure)) for figure in choices.figures)
    return Corrections(replace(choices, figures=figures))


def _drawn(shapes: Sequence[Shape], language: Language) -> list[Piece]:
    return [Piece(shape.id, *svg.fragment(shape, language)) for shape in shapes]
