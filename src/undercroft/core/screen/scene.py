"""What a seat is shown, as data. Lengths are in squares, from the board's top left corner.

No `Text` is markup, or is ever read. `art` is the id of a symbol in the game's art file,
or in the common one. On a board with no squares, the game's own unit stands in for the square.
An `unseen` shape is one that only the seat that keeps secrets knows of, and is drawn as such.
"""

from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome, Refusal
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import Text

Point = tuple[float, float]
Cell = tuple[int, int]

BEDROCK = -1  # the tone of a rectangle of solid rock, under a chart's floors


class Floor(Struct, frozen=True, cache_hash=True):
    id: str
    cells: tuple[Cell, ...]
    tone: int  # which of the stone colours; 0 is plain grey
    title: Text = ""  # set if it is a section that is laid on a real table
    unseen: bool = False
    name: Text = ""  # which room of a printed board it is: "central room"
    noun: Text = ""  # what kind of section, for numbering those alike: "room"
    detail: Text = ""  # what picks the section from the box: "5 by 5"
    caption: str = ""  # written on it, in a chart


class Walls(Struct, frozen=True, cache_hash=True):
    id: str
    segments: tuple[tuple[Point, Point], ...]
    unseen: bool = False


class Prop(Struct, frozen=True, cache_hash=True):
    """A door, a piece of furniture, a trap: art stretched over a box, then turned clockwise."""

    id: str
    art: str
    centre: Point
    size: Point = (1, 1)
    degrees: int = 0
    title: Text = ""
    on_wall: bool = False  # drawn above the walls, as a door is
    label: str = ""  # a letter written on it
    notional: bool = False  # a real table has no piece for it
    unseen: bool = False
    name: Text = ""  # the piece to lay, if its title says more: "Door, open"
    landmark: Text = ""  # for a figure to be said to stand by it: "the door"


class Token(Struct, frozen=True, cache_hash=True):
    id: str
    art: str
    centre: Point
    title: Text
    friendly: bool
    health: tuple[int, int]  # now, and at most
    badges: tuple[str, ...] = ()  # art for the conditions that it is under
    active: bool = False
    named: bool = False  # a character, not one of the rank and file
    diameter: float = 0.8
    faded: bool = False  # on the board, but out of the action
    side: Literal["", "red", "blue"] = ""  # its base's rim: round studs for red, bars for blue
    draggable: bool = False  # dragging it makes a gesture whose `origin` is its centre
    ghost: bool = False  # in a preview: where the figure would stand
    name: Text = ""  # its title, with nothing of its state
    seat: Seat = ""  # who moves it
    unseen: bool = False
    piece: Text = ""  # the figure of a player's box that stands for it, if that has another name
    tail: Cell | None = None  # of one that fills two squares: the step from `centre` to the other


# zone: the squares that a figure threatens; template: those that a blast would cover
Mark = Literal["reach", "maybe", "danger", "target", "choice", "goal", "zone", "template"]


class Highlight(Struct, frozen=True, cache_hash=True):
    id: str
    kind: Mark | Literal["fog"]
    cells: tuple[Cell, ...]


Terrain = Literal["paving", "earth", "lava", "masonry"]


class Region(Struct, frozen=True, cache_hash=True):
    """An area of any form. A ring that lies inside another is a hole in it."""

    id: str
    kind: Terrain | Mark
    rings: tuple[tuple[Point, ...], ...]
    title: Text = ""  # set if it is built on a real table


class Route(Struct, frozen=True):
    id: str
    kind: Literal["now", "later", "shot", "ruler"]
    points: tuple[Point, ...]
    label: Text = ""  # written halfway along it: its length


Shape = Floor | Walls | Prop | Token | Highlight | Region | Route


class Command(Struct, frozen=True):
    """An action or an order, for one seat or for several that one person holds."""

    seats: tuple[Seat, ...]
    order: Any


class Button(Struct, frozen=True, cache_hash=True):
    """Does one of: give `command`, give `answer`, open `menu`, pick up `tool`, turn to `page`."""

    label: Text
    detail: Text = ""
    key: str = ""  # its keyboard shortcut: a letter, or "Space"
    art: str = ""
    rule: str = ""
    primary: bool = False
    confirm: Text = ""  # asked first, for what would be regretted
    caution: Text = ""  # the same, but only of a click on the board, where no label is read
    refusal: Refusal | None = None  # why it cannot be pressed now
    command: Command | None = None
    answer: str | None = None
    menu: tuple["Button", ...] = ()
    tool: str = ""
    page: str = ""  # the key that becomes `Viewer.page`, as when a tab is picked
    cells: tuple[Cell, ...] = ()  # with `answer`: squares that give it; with `tool`: its targets
    points: tuple[Point, ...] = ()  # the same, on a board with no squares
    spans: bool = False  # its `tool` reaches between two points: a gesture's `origin` and `at`
    dice: tuple[str, ...] = ()  # the art of some faces, shown before the label
    uses: str = ""  # the id of the tag whose spell or item it uses


class Tag(Struct, frozen=True, cache_hash=True):
    label: Text
    detail: Text = ""
    rule: str = ""
    kind: Literal["item", "spell", "gold", "boon", "bane"] = "item"
    dice: tuple[str, ...] = ()  # the art of some faces, shown before the label
    id: str = ""  # its spell's or item's, if a button `uses` it


class Sheet(Struct, frozen=True, cache_hash=True):
    id: str  # its token's
    seat: Seat | None  # set if this sheet stands for that seat
    name: Text
    art: str
    health: tuple[int, int]
    line: Text
    tags: tuple[Tag, ...] = ()
    status: Text = ""  # set once it is out of play
    active: bool = False
    buttons: tuple[Button, ...] = ()  # what it may do at any time


class Aim(Struct, frozen=True):
    text: Text
    status: Literal["open", "met", "failed"] = "open"


class Prompt(Struct, frozen=True):
    title: Text
    text: Text = ""
    buttons: tuple[Button, ...] = ()
    rule: str = ""
    covers_board: bool = False  # shown as cards over the board: a draft, a shop


class Page(Struct, frozen=True):
    """A tab over the board, such as one level of a dungeon."""

    key: str
    label: Text
    shown: bool = False


class Scene(Struct, frozen=True):
    title: Text
    stage: Text  # "Round 7"
    shapes: tuple[Shape, ...]
    sheets: tuple[Sheet, ...]
    aims: tuple[Aim, ...]
    prompt: Prompt
    focus: Point | None = None  # what the camera should keep in sight
    menu: tuple[Button, ...] = ()  # seldom needed: giving up
    pages: tuple[Page, ...] = ()  # no tabs are drawn for fewer than two
    gridless: bool = False  # the board has no squares, so gestures are exact
    printed: tuple[Floor, ...] = ()  # the rooms of the real board, if it has any before play


class Gesture(Struct, frozen=True):
    at: Point
    via: tuple[Point, ...] = ()
    tool: str = ""
    origin: Point | None = None  # where a drag began


class Preview(Struct, frozen=True):
    """What a click would do. The first button is the click; the rest are other readings."""

    title: Text = ""
    odds: Text = ""
    lines: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()
    shapes: tuple[Shape, ...] = ()
    buttons: tuple[Button, ...] = ()
    refusal: Refusal | None = None


class Cue(Struct, frozen=True):
    """How to animate an event. `actor` and `target` are tokens' ids."""

    kind: Literal["move", "strike", "cast", "hurt", "heal", "reveal", "blast"]
    actor: str = ""
    target: str = ""
    points: tuple[Point, ...] = ()  # a move's path, from where it began; those of a blast
    text: Text = ""  # floats over the target: "-2"


class Line(Struct, frozen=True):
    """An event in words. With no text it is only animated."""

    text: Text = ""
    tone: Literal["plain", "quiet", "foe", "good", "heading", "tale"] = "plain"
    dice: tuple[tuple[str, ...], ...] = ()  # the art of each face, for each side that rolled
    detail: Text = ""
    cue: Cue | None = None
    manual: bool = False  # a tale with a rule in it, which the players must carry out


class Viewer(Struct, frozen=True):
    seat: Seat  # whose view it is
    held: tuple[Seat, ...]  # the seats that this person plays; none for an onlooker
    page: str = ""  # the key of the tab that the person picked; "" or a stale key follows play


View_contra = TypeVar("View_contra", contravariant=True)
Action = TypeVar("Action")
Order = TypeVar("Order")


class Screen(Protocol[View_contra, Action, Order]):
    """A game as people meet it. It reads views only, so it has no secret to give away."""

    def scene(self, view: View_contra, viewer: Viewer) -> Scene: ...

    def preview(self, view: View_contra, viewer: Viewer, gesture: Gesture) -> Preview: ...

    def question(self, view: View_contra, seat: Seat, question: Question) -> Prompt: ...

    def words(self, event: Event) -> Line: ...

    def verdict(self, view: View_contra, outcome: Outcome) -> Prompt:
        """How the match ended, with no buttons."""

    def explain(self, view: View_contra, seat: Seat, action: Action) -> Preview:
        """An action in words and on the board, as a hint; its first button plays it."""

    def follow(
        self, view: View_contra, seat: Seat, order: Order
    ) -> tuple[Action | None, Order | None] | None:
        """The order's next action and what is then left of it; None when it is at an end.

        With no action, the seat waits for the others that are under orders.
        """

    def chore(self, view: View_contra, seat: Seat) -> Action | None:
        """The action to take unasked, when the seat has nothing left to decide."""
