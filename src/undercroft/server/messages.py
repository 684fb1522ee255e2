"""What passes over a table's socket. static/wire.js has the same types for the client."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from undercroft.core.game import Refusal
from undercroft.core.saved import Habit
from undercroft.core.scene import Aim, Button, Line, Page, Point, Preview, Prompt, Sheet
from undercroft.core.table import Seat

MAX_BYTES = 16_384

_Length = Annotated[float, Meta(ge=-10_000, le=10_000)]


class _Input(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Move(_Input, frozen=True):
    revision: int  # of the game as the player saw it


class Give(Move, frozen=True):
    seats: tuple[Seat, ...]
    order: Raw


class Answer(Move, frozen=True):
    answer: str


class Hand(_Input, frozen=True):
    seat: Seat
    machine: bool


class SetHabit(_Input, frozen=True):
    kind: str
    habit: Habit | None


class Halt(_Input, frozen=True):
    pass


class Pause(_Input, frozen=True):
    paused: bool


class Shown(_Input, frozen=True):
    """The client has finished animating this update."""

    serial: int


class Look(_Input, frozen=True):
    at: tuple[_Length, _Length]
    via: Annotated[tuple[tuple[_Length, _Length], ...], Meta(max_length=32)] = ()
    tool: str = ""
    origin: tuple[_Length, _Length] | None = None


class Hint(_Input, frozen=True):
    pass


class Browse(_Input, frozen=True):
    """Show another of the scene's pages, until the next move."""

    page: Annotated[str, Meta(max_length=64)]


class Uncover(_Input, frozen=True):
    """The shared screen has been passed to the seat that keeps secrets."""


Deed = Give | Answer | Hand | SetHabit | Halt  # these change the saved game
Input = Deed | Pause | Shown | Look | Hint | Browse | Uncover


class Piece(Struct, frozen=True):
    id: str
    layer: str
    svg: str
    before: str = ""  # the piece that follows it in its layer


class Change(Struct, frozen=True):
    """What differs on the board, and beside it, from what this client was last sent."""

    put: list[Piece]
    drop: list[str]
    bounds: tuple[float, float, float, float]
    focus: Point | None
    sheets: tuple[Sheet, ...] | None
    stage: str
    pages: tuple[Page, ...]
    gridless: bool


class Frame(Struct, frozen=True):
    line: Line
    rule: str = ""
    why: str = ""
    change: Change | None = None


class Onward(Struct, frozen=True):
    ref: str
    name: str


class Ending(Struct, frozen=True):
    won: bool
    carries: bool  # the party has won, and goes on as it is; after a defeat there may be none
    next: Onward | None
    others: list[Onward]


class Place(Struct, frozen=True):
    """A seat that a person may take."""

    seat: Seat
    machine: bool


class _Output(Struct, frozen=True, tag=str.lower):
    pass


class Update(_Output, frozen=True, kw_only=True):
    serial: int
    revision: int
    log: list[Frame] | None  # the whole log, when the client must start afresh
    frames: list[Frame]
    change: Change
    title: str
    aims: tuple[Aim, ...]
    prompt: Prompt
    menu: tuple[Button, ...]
    places: list[Place]
    habits: dict[str, Habit]
    busy: bool  # more follows unasked
    paused: bool
    under_orders: bool
    pass_to: str  # who must be handed the screen before play goes on
    ending: Ending | None


class Seen(_Output, frozen=True):
    """The reply to `Look`. The preview's shapes come drawn, as `pieces`."""

    preview: Preview
    pieces: list[Piece]


class Advice(_Output, frozen=True):
    preview: Preview
    pieces: list[Piece]
    why: str


class Denied(_Output, frozen=True):
    refusal: Refusal
    to: str = ""  # the type of the input


class Closed(_Output, frozen=True):
    """The game cannot be opened, so trying again is no use."""

    reason: str


Output = Update | Seen | Advice | Denied | Closed
