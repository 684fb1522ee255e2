"""Lines about rounds, the quest's own words, its goals and its end."""

from typing import assert_never

from undercroft.core.screen.message import (
    Text,
    listed,
    say,
    written,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import SKULL
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.questions import NO, YES
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.log.parts import about, combat_faces
from undercroft.games.heroquest.state import HEROES_SIDE

_ENDINGS = {
    "goal": say("The heroes have won."),
    "unmet": say("The quest ends with its goal unmet."),
    "dead": say("The last hero has fallen."),
    "failed": say("The quest has failed."),
}
_GOALS = {
    "met": say("Goal met: {goal}"),
    "failed": say("Goal failed: {goal}"),
    "open": say("Goal open again: {goal}"),
}
_ANSWERS = {YES: say("Yes"), NO: say("No")}


def line(catalogue: Catalogue, event: ev.Story) -> Line:
    match event:
        case ev.RoundBegan(number):
            return Line(say("Round {round}", round=number), "heading")
        case ev.TurnBegan():
            return Line()
        case ev.Chose(hero, question, answer):
            said = say("{Who}: {Answer}", answer=_ANSWERS.get(answer) or written(answer))
            return about(hero, said, detail=written(question))
        case ev.Tested(figure, dice):
            said = say("{Who} rolls {skulls}.", skulls=names.skulls(dice.count(SKULL)))
            return about(figure, said, faces=combat_faces(*dice))
        case ev.Joined(ally):
            return about(ally, say("{Who} joins the party."), "good", cue=Cue("reveal", ally.id))
        case ev.Interrupted(hero):
            return about(hero, say("{Who} stops at the door.")) if hero else Line()
        case ev.Profiled(was, monster) if was.name != monster.name:
            return about(was, say("{Who} is {name}.", name=the(monster)), "foe")
        case ev.Profiled(was):
            return about(was, say("{Who} has other numbers now."), "foe")
        case ev.Told(text, letter, manual, secret):
            note: Text = say("Note {letter}", letter=letter) if letter else ""
            note = listed([note, say("For the Dark Master alone") if secret else ""], ": ")
            return Line(written(text), "tale", detail=note, manual=manual)
        case ev.Freed(hero, captive):
            return about(hero, say("{Who} frees {captive}.", captive=the(captive)), "good")
        case ev.GoalChanged(goal, how):
            return Line(_GOALS[how].given(goal=goal), "good" if how == "met" else "foe")
        case ev.Left(hero):
            return about(hero, say("{Who} leaves the dungeon."))
        case ev.Ended(winner, reason):
            if reason == "called":
                return Line()  # the correction has said it
            gave_up = (
                say("The Dark Master gives up.")
                if winner == HEROES_SIDE
                else say("The heroes give up.")
            )
            return Line(_ENDINGS.get(reason, gave_up), "good" if winner == HEROES_SIDE else "foe")
        case _:
            assert_never(event)
