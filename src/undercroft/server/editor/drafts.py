"""A draft is a quest of the library, which is saved at every edit whatever is wrong with it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core import reading
from undercroft.core.chart import Chart
from undercroft.core.document import Document, document_of
from undercroft.core.palette import Palette
from undercroft.core.problems import BadInput, Problem
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import digest
from undercroft.formats.opening import MAX_BYTES
from undercroft.server.data import shelf
from undercroft.server.data.store import LibraryQuest, Store
from undercroft.server.editor.outline import Outline


@dataclass(frozen=True)
class Draft:
    """One version of it."""

    ruleset: Ruleset
    palette: Palette
    text: str
    scenario: Any

    @property
    def revision(self) -> str:
        return digest(self.text)

    @property
    def name(self) -> str:
        return self.ruleset.scenarios.cover(self.scenario).name

    @cached_property
    def chart(self) -> Chart:
        assert self.ruleset.scenarios.chart
        return self.ruleset.scenarios.chart(self.scenario)

    @cached_property
    def problems(self) -> list[Problem]:
        return self.ruleset.scenarios.check(self.scenario)

    def outline(self) -> Outline:
        """Over a new copy of the document."""
        return Outline(self.ruleset, document_of(self.scenario))

    def sketched(self, document: Document) -> "Draft":
        """To be drawn, and not kept."""
        scenario = reading.build(document, self.ruleset.types.scenario)
        return Draft(self.ruleset, self.palette, "", scenario)

    def changed(self, document: Document) -> "Draft":
        """As it will be read back."""
        return self.restored(self.ruleset.scenarios.write(self.sketched(document).scenario))

    def restored(self, text: str) -> "Draft":
        if len(text.encode()) > MAX_BYTES:
            raise BadInput("", f"The {self.palette.noun} would be over {MAX_BYTES >> 20} MB.")
        return read(self.ruleset.id, text)


def _palette(ruleset: Ruleset) -> Palette:
    if not ruleset.palette:
        raise BadInput(ruleset.name, "its dungeons are not drawn beforehand, so it has no editor")
    return ruleset.palette


@lru_cache(maxsize=8)
def read(ruleset_id: str, text: str) -> Draft:
    ruleset = games.ruleset(ruleset_id)
    return Draft(ruleset, _palette(ruleset), text, ruleset.scenarios.read(text))


def begin(store: Store, ruleset: Ruleset, original: Any = None) -> str:
    """The id of a new draft: an empty one, or a copy."""
    scenario = _palette(ruleset).blank()
    if original:
        scenario = replace(original, name=f"{original.name} (copy)", next="")
    draft = read(ruleset.id, ruleset.scenarios.write(scenario))
    return store.begin_quest(ruleset.id, draft.name, draft.text, _errors(draft))


def open_copy(store: Store, ref: str) -> str:
    """A quest of the library is edited in place."""
    quest = shelf.find(store, ref, unfinished=True)
    return quest.id if quest.is_imported else begin(store, quest.ruleset, quest.scenario)


def keep(store: Store, kept: LibraryQuest, draft: Draft) -> bool:
    """False if it has been changed since `kept` was read. What its import said stays with it."""
    before = read(kept.ruleset, kept.text)
    remarks = [w for w in kept.problems if w.level != "error" and w not in before.problems]
    new = replace(kept, name=draft.name, text=draft.text, problems=[*_errors(draft), *remarks])
    return store.swap_quest(kept, new)


def _errors(draft: Draft) -> list[Problem]:
    return [problem for problem in draft.problems if problem.level == "error"]
