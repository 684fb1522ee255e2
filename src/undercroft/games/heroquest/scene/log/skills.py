"""The Mind, reactions and recharging, as lines of the log."""

from typing import assert_never

from undercroft.core.screen.message import Term, say
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.scene.log.parts import Tone, about, red_faces
from undercroft.games.heroquest.state import Who

_AGAINST = {
    ("body", True): say("{Who} passes a roll against Body."),
    ("body", False): say("{Who} fails a roll against Body."),
    ("mind", True): say("{Who} passes a roll against Mind."),
    ("mind", False): say("{Who} fails a roll against Mind."),
}


def line(event: ev.Skills) -> Line:
    match event:
        case ev.ChanceRolled(figure, means, sides, face):
            said = say("{Who} rolls {face} for {means}.") if means else say("{Who} rolls {face}.")
            faces = red_faces(face) if sides == 6 else ()
            return about(figure, said.given(face=face, means=Term(means)), "quiet", faces)
        case ev.RolledAgainst(figure, stat, face, passed):
            return about(figure, _AGAINST[stat, passed], faces=red_faces(face))
        case ev.MindLost(figure, lost, left):
            said = (
                say("{Who} loses {lost} Mind: {left} left.")
                if left
                else say("{Who} loses {lost} Mind, and is in shock.")
            )
            cue = Cue("cast", figure.id, figure.id)
            return about(figure, said.given(lost=lost, left=left), _tone(figure, False), cue=cue)
        case ev.MindRegained(figure, gained):
            said = say("{Who} regains {gained} Mind.", gained=gained)
            return about(figure, said, _tone(figure, True), cue=Cue("heal", target=figure.id))
        case ev.Spared(figure, points):
            said = say("{Who} is spared {points} Body.", points=points)
            return about(figure, said, _tone(figure, True))
        case ev.Recharged(figure, means):
            return about(figure, say("{Who} has {means} ready again.", means=Term(means)), "quiet")
        case _:
            assert_never(event)


def _tone(figure: Who, is_a_gain: bool) -> Tone:
    return "good" if figure.is_hero == is_a_gain else "foe"
