"""Placing and nudging the monsters as a combat begins."""

from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, sentences
from undercroft.core.screen.scene import Button, Highlight, Preview, Prompt, Route, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders.actor import Actor, at_large
from undercroft.games.advanced.rules import surprise, turns
from undercroft.games.advanced.scene import descriptions, game_master, sheets
from undercroft.games.advanced.scene.shapes import cells, centre
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, Known, View
from undercroft.space.grid import Square

_TOOL = "place"


def placer(view: View, viewer: Viewer) -> Actor | None:
    seats = [seat for seat in turns.to_act(view.known) if seat in viewer.held]
    return at_large(view, seats[0], viewer.held) if seats else None


def movable(known: Known) -> list[Square]:
    return [monster.at for monster in known.monsters if surprise.place_squares(known, monster)]


def prompt(view: View, viewer: Viewer) -> Prompt:
    known, actor = view.known, placer(view, viewer)
    assert known.fight
    is_ambush = known.fight.surprised == HEROES_SIDE
    title = say("The Heroes are surprised") if is_ambush else say("The monsters are surprised")
    if not actor:
        return Prompt(title)
    how = say("Choose a monster to move it one square, or accept them as they stand.")
    then: Text = ""
    if known.phase == "placing":
        how = say(
            "Choose a monster to move it anywhere in its room or passage, or accept them as they"
            " stand."
        )
        then = (
            say("Each may then be moved one square.")
            if known.has_master
            else say("Each then steps one square nearer.")
        )
    first = say("The monsters go first.") if is_ambush else say("The Heroes go first.")
    accept = replace(descriptions.button(actor, do.EndPhase(), key="Space"), primary=True)
    hand = (game_master.hand(actor),) if actor.seat == MASTER else ()
    return Prompt(title, sentences(how, then, first), (*hand, accept), "AHQ-SUR-2")


def preview(view: View, viewer: Viewer, square: Square, picked: str) -> Preview | None:
    known, actor = view.known, placer(view, viewer)
    if not actor:
        return None
    if picked == "" and not any(monster.at == square for monster in known.monsters):
        return None
    for monster in known.monsters:
        if monster.at == square and (squares := cells(surprise.place_squares(known, monster))):
            label = say("Move {monster}", monster=monster.noun("the"))
            button = Button(label, rule="AHQ-SUR-2", tool=f"{_TOOL}:{monster.id}", cells=squares)
            lit = (Highlight("places", "choice", squares),)
            return Preview(label, lines=sheets.lines(known, monster), shapes=lit, buttons=(button,))
    if not (moved := known.model(picked)):
        return None
    reading = descriptions.preview(actor, do.Place(moved.id, square))
    line = Route("route", "now", (centre(moved.at), centre(square)))
    return replace(reading, shapes=(line,) * bool(reading.buttons))
