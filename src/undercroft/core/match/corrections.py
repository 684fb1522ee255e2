"""The host's word against the rules: the same few corrections, in every game.

`figure` is a token's id. `at` is a point of the scene whose page has the key `page`.
"""

from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta, Struct

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Line

_Length = Annotated[float, Meta(ge=-10_000, le=10_000)]
_Key = Annotated[str, Meta(max_length=200)]
State_contra = TypeVar("State_contra", contravariant=True)
View_contra = TypeVar("View_contra", contravariant=True)


class _Correction(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class MoveFigure(_Correction, frozen=True):
    figure: _Key
    at: tuple[_Length, _Length]
    page: _Key = ""


class AddFigure(_Correction, frozen=True):
    kind: _Key  # a new monster, or a hero or fighter who comes back
    at: tuple[_Length, _Length]
    page: _Key = ""


class RemoveFigure(_Correction, frozen=True):
    figure: _Key


class SetHealth(_Correction, frozen=True):
    figure: _Key
    health: Annotated[int, Meta(ge=0, le=999)]  # what it has left


class GiveGold(_Correction, frozen=True):
    figure: _Key
    gold: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]  # below 0 takes it away


class GiveItem(_Correction, frozen=True):
    figure: _Key
    item: _Key


class TakeItem(_Correction, frozen=True):
    figure: _Key
    item: _Key


class Adjust(_Correction, frozen=True):
    figure: _Key
    change: Annotated[str, Meta(max_length=500)]  # the key of one of its `changes`


class OpenDoor(_Correction, frozen=True):
    at: tuple[_Length, _Length]  # on or near it
    page: _Key = ""


class EndGame(_Correction, frozen=True):
    winner: _Key | None  # a side; None for a draw


class Steps(Struct, frozen=True, forbid_unknown_fields=True):
    """As a scenario's file has them: a trigger's effects, and the items made up for those."""

    effects: Annotated[tuple[dict[str, Any], ...], Meta(max_length=50)] = ()
    things: Annotated[tuple[dict[str, Any], ...], Meta(max_length=20)] = ()


class CarryOut(_Correction, frozen=True):
    """Whatever a trigger can do. It and `CloseNote` are for a game that has `Notes`."""

    steps: Steps
    figure: _Key = ""  # who stands for the hero of a trigger, or "party"; else the note's own
    note: int | None = None  # the open note's number, and which of its buttons this is
    offer: int | None = None


class CloseNote(_Correction, frozen=True):
    note: int
    keep: bool = False  # what was done for it is to be its trigger


Correction = (
    MoveFigure | AddFigure | RemoveFigure | SetHealth | GiveGold | GiveItem | TakeItem
    | Adjust | OpenDoor | EndGame | CarryOut | CloseNote
)  # fmt: skip


class Corrected(Event, frozen=True):
    """Its line in the log. The names are kept, since the figure may be gone when it is read."""

    news = True

    correction: Correction
    figure: Text = ""  # as it is named in mid-sentence
    thing: Text = ""  # the item, the health with its unit, or what the ending is

    def line(self) -> Line:
        """In the same words for every game."""
        gold = 0
        match self.correction:
            case MoveFigure():
                said = say("Correction: the host moves {figure}.")
            case AddFigure():
                said = say("Correction: the host puts {figure} on the board.")
            case RemoveFigure():
                said = say("Correction: the host takes {figure} off the board.")
            case SetHealth():
                said = say("Correction: the host leaves {figure} with {thing}.")
            case GiveGold(gold=gold) if gold < 0:
                said = say("Correction: the host takes {gold} gold from {figure}.")
            case GiveGold(gold=gold):
                said = say("Correction: the host gives {figure} {gold} gold.")
            case GiveItem():
                said = say("Correction: the host gives {figure} {thing}.")
            case TakeItem():
                said = say("Correction: the host takes {thing} from {figure}.")
            case Adjust():
                said = say("Correction: the host changes {figure}. {thing}.")
            case OpenDoor():
                said = say("Correction: the host opens a door.")
            case EndGame():
                said = say("Correction: the host ends the game: {thing}.")
            case CarryOut() if self.thing:
                said = say("Correction: {thing}")
            case CarryOut():
                said = say("Correction: a change is made.")
            case CloseNote(keep=keep):
                said = say("{Thing} is kept for next time.") if keep else say("{Thing} is done.")
                return Line(said.given(thing=self.thing) if self.thing else "", "quiet")
        return Line(said.given(figure=self.figure, thing=self.thing, gold=abs(gold)))


class Choice(Struct, frozen=True):
    key: str
    label: Text
    art: str = ""


class Subject(Struct, frozen=True):
    """A figure on the board, and what can be done to it beside moving, removing and wounding."""

    id: str
    name: Text
    art: str
    health: tuple[int, int]
    gold: int | None = None  # None if it carries none
    items: tuple[Choice, ...] | None = None  # likewise
    where: Text = ""  # what tells it from others of its name; the server reads it off the scene
    changes: tuple[Choice, ...] = ()  # whatever else its game lets the host adjust


class Correctable(Struct, frozen=True):
    """What the host has to choose from."""

    figures: tuple[Subject, ...]
    kinds: tuple[Choice, ...]
    items: tuple[Choice, ...]
    endings: tuple[Choice, ...]  # by side; the key "" is a draw
    takes_steps: bool = False  # `CarryOut` is open to him too

    def objection(self, correction: Correction) -> Text | None:
        """Why a correction is not among these choices. Its place is for the game to judge."""
        match correction:
            case OpenDoor():
                return None
            case CarryOut() | CloseNote():
                return None if self.takes_steps else say("That cannot be done now.")
            case AddFigure(kind):
                return _unless_among(kind, self.kinds, say("No such figure can be added."))
            case EndGame(winner):
                return _unless_among(
                    winner or "", self.endings, say("This game cannot end that way.")
                )
        subject = next((each for each in self.figures if each.id == correction.figure), None)
        if not subject:
            return say("That figure is not on the board.")
        name, (left, most) = subject.name, subject.health
        match correction:
            case SetHealth(health=health) if health > most:
                return say("{Name} can have {most} at most.", name=name, most=most)
            case SetHealth(health=health) if health == left:
                return say("{Name} has {left} already.", name=name, left=left)
            case GiveGold(gold=gold):
                if subject.gold is None:
                    return say("{Name} cannot carry gold.", name=name)
                if subject.gold + gold < 0:
                    return say("{Name} has only {gold} gold.", name=name, gold=subject.gold)
                return None if gold else say("Say how much gold.")
            case GiveItem() | TakeItem() if subject.items is None:
                return say("{Name} cannot carry items.", name=name)
            case GiveItem(item=item):
                return _unless_among(item, self.items, say("There is no such item to give."))
            case Adjust(change=change):
                return _unless_among(change, subject.changes, say("That cannot be changed."))
            case TakeItem(item=item):
                return _unless_among(
                    item, subject.items or (), say("{Name} does not have that.", name=name)
                )
        return None


def _unless_among(key: str, choices: tuple[Choice, ...], reason: Text) -> Text | None:
    return None if any(choice.key == key for choice in choices) else reason


class Corrector(Protocol[State_contra, View_contra]):
    """It judges by a view that keeps no secrets, since the host may be playing a hero."""

    def choices(self, view: View_contra) -> Correctable: ...

    def refusal(self, view: View_contra, correction: Correction) -> Refusal | None: ...

    def apply(self, state: State_contra, correction: Correction, table: Table) -> None:
        """Make the change, tell `Corrected`, and settle what follows, so that play can go on."""
