"""The host's corrections to a battle (WC-HOST-1)."""

from math import dist

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.match import corrections as fix
from undercroft.core.match.corrections import Choice, Correctable, Corrected, Correction, Subject
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Point
from undercroft.games.warcry.rules import (
    activations,
    features,
    placing,
    rounds,
    treasure,
    victory,
    wounds,
)
from undercroft.games.warcry.scene import names, shapes
from undercroft.games.warcry.state import SEATS, Fighter, Marker, State
from undercroft.space import plane

RULE = "WC-HOST-1"
_DOOR_WITHIN = 1.0  # inches from the point
_TREASURE = Choice("treasure", say("Treasure"), "badge-carrying")
_ENDINGS = {
    **{seat: say("{side} wins", side=names.side(seat)) for seat in SEATS},
    "": say("A draw"),
}


class WarcryCorrector:
    def choices(self, view: State) -> Correctable:
        # Until the set-up is over, the terrain and the battle groups are not settled.
        absent = ("down",) if view.phase == "set-up" else ("down", "left", "reserve")
        return Correctable(
            tuple(_subject(view, fighter) for fighter in view.in_play),
            tuple(_absentee(fighter) for fighter in view.fighters if fighter.status in absent),
            (_TREASURE,) * (view.goal == "treasure"),
            tuple(Choice(side, label) for side, label in _ENDINGS.items()),
        )

    def refusal(self, view: State, correction: Correction) -> Refusal | None:
        if reason := self.choices(view).objection(correction):
            return Refusal(RULE, reason)
        match correction:
            case fix.MoveFigure(name, at) | fix.AddFigure(name, at):
                return placing.refusal(view, _fighter(view, name), shapes.to_board(at))
            case fix.OpenDoor(at) if _door(view, at) is None:
                return Refusal(RULE, say("There is no sealed door there."))
            case fix.GiveItem(name) if not treasure.can_carry(_fighter(view, name)):
                return Refusal("WC-OBJ-3", say("A fighter carries one treasure, and a beast none."))
            case fix.GiveItem() if not view.treasure:
                return Refusal(RULE, say("No treasure lies loose. Take it from its carrier first."))
        return None

    def apply(self, state: State, correction: Correction, table: Table) -> None:
        match correction:
            case fix.EndGame(winner):
                ending = _ENDINGS[winner] if winner else say("a draw")
                table.tell(RULE, Corrected(correction, thing=ending))
                victory.finish(state, table, winner or None, "called")
            case fix.OpenDoor(at):
                place = _door(state, at)
                assert place is not None
                features.unseal(state, place)
                table.tell(RULE, Corrected(correction))
            case fix.AddFigure(name, at):
                fighter = _fighter(state, name)
                fighter.status, fighter.at, fighter.damage = "in", shapes.to_board(at), 0
                table.tell(RULE, Corrected(correction, fighter.title))
            case _:
                assert not isinstance(correction, fix.CloseNote)
                _change(state, table, _fighter(state, correction.figure), correction)
        rounds.settle(state, table)


def _fighter(state: State, name: str) -> Fighter:
    fighter = state.fighter(name)
    assert fighter
    return fighter


def _subject(state: State, fighter: Fighter) -> Subject:
    health = (fighter.wounds_left, fighter.profile.wounds)
    items = (_TREASURE,) * fighter.carrying if state.goal == "treasure" else None
    return Subject(fighter.id, fighter.title, fighter.profile.art, health, items=items)


def _absentee(fighter: Fighter) -> Choice:
    deed = say("Bring on {fighter}") if fighter.status == "reserve" else say("Bring back {fighter}")
    return Choice(fighter.id, deed.given(fighter=fighter.title), fighter.profile.art)


def _door(state: State, at: Point) -> int | None:
    doors = enumerate(state.terrain.doors)
    gaps = {n: plane.gap_to(door.area, shapes.to_board(at)) for n, door in doors if door.sealed}
    return min((n for n in gaps if gaps[n] <= _DOOR_WITHIN), key=gaps.__getitem__, default=None)


def _change(state: State, table: Table, fighter: Fighter, correction: Correction) -> None:
    thing: Text = ""
    match correction:
        case fix.MoveFigure(at=at):
            fighter.at = shapes.to_board(at)
        case fix.SetHealth(health=health):
            fighter.damage, thing = fighter.profile.wounds - health, names.wounds(health)
        case fix.GiveItem():
            state.treasure.remove(min(state.treasure, key=lambda each: dist(each.at, fighter.at)))
            fighter.carrying, thing = True, say("the nearest treasure")
        case fix.TakeItem():
            over_pit = treasure.is_on_bridge(state, fighter)
            at = treasure.landings(state, fighter, over_pit, is_down=False)[0]
            state.treasure.append(Marker(state.number(), at))
            fighter.carrying, thing = False, say("the treasure")
    table.tell(RULE, Corrected(correction, fighter.title, thing))
    if isinstance(correction, fix.RemoveFigure):
        _take_down(state, table, fighter)
        state.sides[fighter.seat].wounds_lost -= fighter.profile.wounds
    elif not fighter.wounds_left:
        _take_down(state, table, fighter)


def _take_down(state: State, table: Table, fighter: Fighter) -> None:
    """It is no kill for the fighter who is activated."""
    activation, state.activation = state.activation, None
    wounds.take_down(state, table, fighter, "damage", RULE)
    state.activation = activation
    if state.inspired == fighter.id:
        activations.forgo(state)
