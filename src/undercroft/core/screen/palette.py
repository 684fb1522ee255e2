"""What a game gives the editor: its tools, what they do, and the words for its forms.

The forms themselves come from the scenario's types, so a key with no label still has a field.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, runtime_checkable

from msgspec import Struct

from undercroft.core.files.document import Document, Path, dotted
from undercroft.core.files.problems import Problem
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.scene import Cell, Point, Prop

Box = tuple[float, float, float, float]  # in the scene: left, top, width and height
HandleKind = Literal["", "area", "grip"]


class Spot(Struct, frozen=True):
    at: Point
    board: int = 1


class Tool(Struct, frozen=True):
    id: str
    label: str
    art: str
    group: str
    prompts: tuple[
        str, ...
    ]  # one for each tap that it takes; with none, it acts at once on the board
    drag: Literal["", "stroke", "box"] = ""  # it takes a drag's every point, or its two ends
    once: bool = False  # it is put down after use, and what it made is shown


class Handle(Struct, frozen=True):
    """Something on the map that can be picked up."""

    path: str
    box: Box
    owner: str  # the path of what goes when it is deleted
    turns: bool = False
    # An area is dragged only once it is selected, and a grip only while its owner is.
    kind: HandleKind = ""


class Label(Struct, frozen=True):
    text: str
    help: str = ""
    choices: Mapping[str, str] = {}  # value: words
    suggests: bool = False  # other values than the choices may be typed
    usual: str = ""  # what leaving it empty means
    prose: bool = False
    more: bool = False  # folded away until it has a value
    idle: bool = False  # it means nothing here, so it is left out unless it has a value
    fixed: bool = False  # never shown: the format's own, or drawn on the map
    add: str = "Add"  # for a list, the words on its button; "" if a tool makes its entries
    ordered: bool = False  # a list whose order matters
    first: Any = None  # its value when it is added, or picked as a verb


class Section(Struct, frozen=True):
    """A tab of the side panel. Keys that no section names go at the end of the first."""

    id: str
    label: str
    keys: tuple[str, ...] = ()
    board_keys: tuple[str, ...] = ()  # of the board that is shown


class Stage(Struct, frozen=True):
    """One thing that a first draft needs, and the tool or the field that gives it."""

    label: str
    done: bool
    advice: str
    tool: str = ""
    field: str = ""


class Palette(Protocol):
    """Its edits change a document in place, and raise BadInput if they cannot be made."""

    noun: str  # what an author draws
    sections: Sequence[Section]
    boards: str  # the key of the list of further boards, if there may be any
    step: float  # how far a key moves a piece

    def blank(self) -> Any: ...

    def excess(self, scenario: Any) -> Iterable[Problem]:
        """Where it is past a stated limit, as not even a draft may be."""

    def tools(self, scenario: Any) -> Sequence[Tool]: ...

    def stages(self, scenario: Any) -> Sequence[Stage]: ...

    def handles(self, scenario: Any, plan: FloorPlan) -> Iterable[Handle]: ...

    def unused(self, document: Document, board: int) -> Sequence[Cell]:
        """The squares of floor that play cannot come to."""

    def use(self, document: Document, tool: str, spots: Sequence[Spot]) -> Path:
        """Returns what it made, if that can be selected."""

    def move(self, document: Document, path: Path, start: Point, end: Point) -> None: ...

    def turn(self, document: Document, path: Path) -> None: ...

    def remove(self, document: Document, path: Path) -> None: ...

    def pick(self, document: Document, path: Path, spot: Spot, several: bool) -> None:
        """Fill a field from the map; with `several`, add to its list or take from it."""

    def fresh(self, document: Document, kind: str, path: Path) -> Document:
        """The first keys of a new table, by its tag or else its type's name."""

    def follow(self, document: Document, path: Path, old: Any) -> None:
        """A field has changed: keep whatever refers to it in step, or refuse the change."""

    def label(self, document: Document, kind: str, key: str, table: Document) -> Label | None: ...

    def verbs(self, kind: str) -> Mapping[str, Sequence[str]]:
        """If a table of this type has one chief key: each, with the keys that go with it."""

    def sentence(self, document: Document, kind: str, path: Path) -> str:
        """An entry of a list, in words. A second line may give its details."""

    def readings(self, document: Document, path: Path) -> Sequence[Path]:
        """The entries that carry out what this one says."""


@runtime_checkable
class PackPalette(Protocol):
    """What a palette adds if its scenario has effects, or names the entries of packs."""

    def tags(self, path: Path) -> Mapping[str, str]:
        """For a list of tagged tables, such as effects: the tags to offer, with their words."""

    def choices(self, document: Document, sections: Sequence[str]) -> Mapping[str, str]:
        """The ids, with their names, for a key that names an entry of one of these sections."""


def box_of(prop: Prop) -> Box:
    width, height = prop.size[::-1] if prop.degrees % 180 == 90 else prop.size
    return prop.centre[0] - width / 2, prop.centre[1] - height / 2, width, height


def handle(
    path: Path, box: Box, owner: Path = (), turns: bool = False, kind: HandleKind = ""
) -> Handle:
    return Handle(dotted(path), box, dotted(owner or path), turns, kind)
