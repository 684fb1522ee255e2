"""What a game tells the workshop. All of it is optional: forms and cards come from the types."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from undercroft.core.files.document import Document
from undercroft.core.screen.message import Text
from undercroft.core.screen.palette import Label


class SectionWords(NamedTuple):
    title: str
    noun: str  # of one entry, with its article
    blurb: str = ""
    first: Mapping[str, Any] = {}  # the keys that a new entry starts with
    arts: Sequence[str] = ()  # to offer beside those that our own entries have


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

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        """For a key whose choices, or whose very use, its type cannot tell."""
        return usual

    def words(self, catalogue: Any, holder: Any, ability: Any) -> Text:
        """What an entry's card says of one of its abilities."""
        text: Text = ability.own_text or ability.describe(catalogue)
        return text

    def art(self, catalogue: Any, entry: Any) -> str:
        """What an entry that has no `art` is drawn with in play; blank for its initials."""
        return ""
