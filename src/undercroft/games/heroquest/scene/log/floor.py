"""Lines about terrain, stiff doors, and furniture that is used or broken."""

from typing import assert_never

from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.scene.log.parts import Tone, about, combat_faces, red_faces
from undercroft.games.heroquest.scene.shapes import centre, centres

_MET = {
    "step": say("{Who} steps into {terrain}."),
    "stay": say("{Who} stands in {terrain}."),
    "struck": say("{Who} is caught by {terrain}."),
}
_ENDS: dict[str, Text] = {
    "moves": "",
    "stops": say("It comes to rest."),
    "goes": say("It is gone."),
    "leaves": say("It goes out of sight."),
}


def line(catalogue: Catalogue, event: ev.OnTheFloor) -> Line:
    board = catalogue.board
    match event:
        case ev.TerrainMet(figure, kind, how):
            return about(figure, _MET[how].given(terrain=catalogue.terrain[kind].called("the")))
        case ev.Slid(figure, kind, path):
            said = say_count(
                "{Who} slides {count} square on {terrain}.",
                "{Who} slides {count} squares on {terrain}.",
                len(path) - 1,
                terrain=catalogue.terrain[kind].called("the"),
            )
            return about(figure, said, cue=Cue("move", figure.id, points=centres(board, path)))
        case ev.Led(figure, kind, _, dice):
            way = catalogue.terrain[kind].called("the") if kind else say("the door")
            said = say("{Who} goes through {way}, and comes out elsewhere.", way=way)
            return about(figure, said, faces=red_faces(*dice), cue=Cue("reveal", figure.id))
        case ev.Halted(figure):
            return about(figure, say("{Who} can move no further this turn."))
        case ev.TerrainMoved():
            return _moved(catalogue, event)
        case ev.Battered(figure, attack, defence, damage):
            said = say("{Who} is hit.") if damage else say("{Who} is struck at, but unhurt.")
            tone: Tone = "foe" if damage and figure.is_hero else "plain"
            return Line(said.given(who=the(figure)), tone, _both(attack, defence))
        case ev.DoorTried(hero, kind, dice, gives):
            said = say("{Who} forces {door}.") if gives else say("{Who} cannot shift {door}.")
            door = catalogue.doors[kind].called("the")
            return about(hero, said.given(door=door), faces=combat_faces(*dice))
        case ev.PieceUsed(hero, kind, is_a_search):
            said = say("{Who} goes through {piece}.") if is_a_search else say("{Who} uses {piece}.")
            return about(hero, said.given(piece=catalogue.furniture[kind].called("the")))
        case ev.PieceStruck():
            return _struck(catalogue, event)
        case _:
            assert_never(event)


def _both(attack: ev.Faces, defence: ev.Faces) -> tuple[tuple[str, ...], ...]:
    return tuple(combat_faces(*each) for each in (attack, defence) if each)


def _moved(catalogue: Catalogue, event: ev.TerrainMoved) -> Line:
    steps, terrain = len(event.squares) - 1, catalogue.terrain[event.kind].called("the")
    said = say_count("{Terrain} moves {count} square.", "{Terrain} moves {count} squares.", steps)
    if not steps:
        said = say("{Terrain} lingers.") if event.end == "moves" else say("{Terrain} moves.")
    cue = Cue("reveal", points=centres(catalogue.board, event.squares[-1:]))
    dice = (red_faces(*event.dice),) if event.dice else ()
    return Line(sentences(said.given(terrain=terrain), _ENDS[event.end]), "plain", dice, cue=cue)


def _struck(catalogue: Catalogue, event: ev.PieceStruck) -> Line:
    if not event.left:
        said = say("{Who} breaks {piece}.")
    elif event.damage:
        said = say("{Who} cracks {piece}: {left} Body left.", left=event.left)
    else:
        said = say("{Who} strikes {piece}, to no effect.")
    said = said.given(who=the(event.hero), piece=catalogue.furniture[event.kind].called("the"))
    cue = Cue("blast", points=(centre(catalogue.board, event.at),)) if event.damage else None
    return Line(
        said, "plain" if event.left else "good", _both(event.attack, event.defence), cue=cue
    )
