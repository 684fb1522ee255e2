"""What a game tells the workshop. All of it is optional: forms and cards come from the types."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from undercroft.core.files.document import Document
from undercroft.core.screen.message import Text
from undercroft.core.screen.palette import Label
from undercroft.core.screen.scene import Cell


class SectionWords(NamedTuple):
    title: str
    noun: str  # of one entry, with its article
    blurb: str = ""
    first: Mapping[str, Any] = {}  # the keys that a new entry starts with
    arts: Sequence[str] = ()  # to offer beside those that our own entries have
    kept_in: tuple[str, str] | None = None  # a section, and its key that lists such entries


class Plan(NamedTuple):
    """A small map, for a card."""

    rows: Sequence[str]  # a letter is a room's square, a dot is corridor and # is rock
    lines: Sequence[tuple[str, Cell, Cell]] = ()  # "wall" or "door", from corner to corner
    dots: Sequence[tuple[str, Cell]] = ()  # "monster", "trap" or "feature"


def side_of(at: Cell, step: Cell) -> tuple[Cell, Cell]:
    """The ends of the edge that is crossed by that step from that square."""
    x, y = at[0] + (step[0] > 0), at[1] + (step[1] > 0)
    return (x, y), (x + abs(step[1]), y + abs(step[0]))


class Workbench:
    sections: ClassVar[Mapping[str, SectionWords]] = {}  # in the order that they are shown in
    common: ClassVar[Mapping[type, Sequence[str]]] = {}  # keys that come first; the rest are folded
    terms: ClassVar[Sequence[Mapping[Any, Text]]] = ()  # what fixed words are called, set by set
    # By tag, those to offer first at the top: what the menu calls it, and its first keys.
    verbs: ClassVar[Mapping[str, tuple[str, Document]]] = {}
    parts: ClassVar[Mapping[str, Sequence[str]]] = {}  # by key: what each of its numbers is
    aims: ClassVar[Mapping[str, Document]] = {}  # by verb: what a new ability of it starts with
    first_ability: ClassVar[Document] = {}  # and what any new ability does
    off_card: ClassVar[Collection[str]] = ()  # keys that a card does not show
    on_card: ClassVar[Collection[str]] = ()  # an ability's keys that its sentence leaves out
    worded: ClassVar[Mapping[type, Collection[str]]] = {}  # keys that `facts` tells of
    drawn: ClassVar[Mapping[str, Collection[str]]] = {}  # by section: keys that the editor draws

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        """For a key whose choices, or whose very use, its type cannot tell."""
        return usual

    def words(self, catalogue: Any, holder: Any, ability: Any) -> Text:
        """What an entry's card says of one of its abilities."""
        text: Text = ability.own_text or ability.describe(catalogue)
        return text

    def facts(self, catalogue: Any, entry: Any) -> Iterable[Text]:
        """What else its card says, after its abilities."""
        return ()

    def numbers(self, catalogue: Any, entry: Any) -> Iterable[tuple[str, str]]:
        """Those on its card that are worked out."""
        return ()

    def note(self, catalogue: Any, entry: Any) -> str:
        """What its author should know, and its form does not show."""
        return ""

    def is_passive(self, kind: type, table: Document) -> bool:
        """Whether a new ability of such an entry is always on, if its verb can be."""
        return False

    def plan(self, entry: Any) -> Plan | None:
        return None

    def drawings(self, scenario: Any) -> Sequence[Any]:
        """What it draws, as entries of the section in `drawn`."""
        return ()

    def art(self, catalogue: Any, entry: Any) -> str:
        """What an entry that has no `art` is drawn with in play; blank for its initials."""
        return ""
