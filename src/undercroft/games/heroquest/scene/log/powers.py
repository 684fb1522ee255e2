"""Lines about what unusual monsters do, and what befalls them."""

from typing import assert_never

from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import goods, the
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.log.parts import Tone, about
from undercroft.games.heroquest.scene.shapes import centres
from undercroft.games.heroquest.state import Who

_SIDES = {
    "heroes": say("{Who} comes over to the heroes."),
    "master": say("{Who} goes over to the Dark Master."),
    "neither": say("{Who} gives up the fight, and is gone."),
}


def line(catalogue: Catalogue, event: ev.Powers) -> Line:
    match event:
        case ev.Stole(thief, victim, gold, items):
            booty = goods(catalogue, gold, items)
            said = (
                say("{Who} steals {goods} from {victim}.", goods=booty)
                if booty
                else say("{Who} finds nothing to steal from {victim}.")
            )
            return about(thief, said.given(victim=the(victim)), _bad_for(victim))
        case ev.Seized(holder, victim):
            said = say("{Who} holds {victim} fast.", victim=the(victim))
            return about(holder, said, _bad_for(victim))
        case ev.LetGo(figure):
            return about(figure, say("{Who} is no longer held."))
        case ev.Shoved(figure, (_,)):
            return about(figure, say("{Who} does not budge."), "quiet")
        case ev.Shoved(figure, squares, pulled):
            said = (
                say("{Who} is pulled {squares}.") if pulled else say("{Who} is pushed {squares}.")
            )
            cue = Cue("move", figure.id, points=centres(catalogue.board, squares))
            far = names.squares(len(squares) - 1)
            return about(figure, said.given(squares=far), _bad_for(figure), cue=cue)
        case ev.Woke(monster):
            return about(monster, say("{Who} wakes."), "foe", cue=Cue("reveal", monster.id))
        case ev.Exposed(monster):
            return about(monster, say("{Who} can now be harmed."), "good")
        case ev.Became(monster, kind):
            said = say("{Who} falls, and rises as {kind}.", kind=catalogue.noun(kind, "a"))
            return about(monster, said, "foe", cue=Cue("reveal", monster.id))
        case ev.ChangedSides(figure, side):
            return about(figure, _SIDES[side], "foe" if side == "master" else "good")
        case _:
            assert_never(event)


def _bad_for(who: Who) -> Tone:
    return "foe" if who.is_hero else "good"
