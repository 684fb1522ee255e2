"""Notes that a scenario leaves to the table, and how what the table does becomes their trigger."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from undercroft.core.files.document import Document, Path
from undercroft.core.match.corrections import Choice, Steps
from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Point


class Offer(Struct, frozen=True):
    """A ready button."""

    label: Text
    steps: Steps
    points: tuple[Point, ...] = ()  # where it acts
    whom: tuple[Choice, ...] = ()  # a figure to pick first, if that is open
    is_draft: bool = False  # it only begins a form
    is_taken: bool = False


class OpenNote(Struct, frozen=True):
    """Play has come to it, and the table has not yet done with it."""

    number: int  # counts the game's notes
    key: str  # its own in the scenario, which outlasts edits to all else; "" if it is not known
    title: Text
    text: Text
    is_secret: bool  # it is for the seat that keeps secrets
    hero: str  # who has set it off, if anybody has
    offers: tuple[Offer, ...]
    done: tuple[Text, ...]  # as its trigger would have it


class Query(Struct, frozen=True):
    """A note that can be answered before play, or has been."""

    key: str
    title: Text
    question: Text
    moment: Text
    text: Text
    board: int
    at: Point | None
    offers: tuple[Offer, ...]
    answer: Steps | None
    played: Text = ""  # the rest of its author's note, which plays by itself


class Notes(Protocol):
    """Whatever takes steps raises BadInput if they are not sound."""

    effects: Path  # of a worksheet's list of steps
    things: Path  # of its items, of which the steps' own come first

    def are_open(self, state: Any) -> bool: ...

    def open(self, scenario: Any, state: Any) -> Sequence[OpenNote]:
        """A correction counts as done for the first."""

    def kept(self, scenario: Any, state: Any) -> dict[str, Steps]:
        """By key, what was done for those that were closed to be kept."""

    def done_for(self, state: Any, number: int) -> Steps: ...

    def board(self, state: Any) -> int: ...

    def queries(self, scenario: Any) -> Sequence[Query]: ...

    def answered(self, scenario: Any, key: str, steps: Steps | None) -> Any:
        """With these as that note's trigger; with None, the note is left to the table again."""

    def worksheet(self, scenario: Any, board: int, steps: Steps, *, spoils: bool) -> Document:
        """A scenario's document, for the editor's forms. Only if it `spoils` has it secrets."""

    def with_new_item(self, steps: Steps) -> Steps:
        """With one more, which gives an item that is still to be made up."""

    def tidy(self, steps: Steps) -> Steps:
        """As the types have them, and without the items that no step gives."""

    def check(self, scenario: Any, steps: Steps) -> None: ...
