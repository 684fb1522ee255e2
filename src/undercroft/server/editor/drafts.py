"""A draft is a quest that is being edited, whatever is wrong with it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.files import reading
from undercroft.core.files.document import Document, document_of
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import digest
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.chart import Chart
from undercroft.core.screen.palette import Palette
from undercroft.formats.opening import MAX_BYTES
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store
from undercroft.server.editor.outline import Outline


@dataclass(frozen=True)
class Draft:
    """One version of it."""

    ruleset: Ruleset
    palette: Palette
    text: str
    scenario: Any
    packs: tuple[Source, ...] = ()  # the library's, for whatever it needs

    @property
    def revision(self) -> str:
        return digest(self.text)

    @property
    def name(self) -> str:
        return self.ruleset.scenarios.cover(self.scenario).name

    @property
    def art_key(self) -> str:
        return self.ruleset.catalogue.key if self.ruleset.catalogue else ""

    @cached_property
    def chart(self) -> Chart:
        assert self.ruleset.scenarios.chart
        return self.ruleset.scenarios.chart(self.scenario)

    @cached_property
    def problems(self) -> list[Problem]:
        return self.ruleset.scenarios.check(self.scenario)

    def outline(self) -> Outline:
        """Over a new copy of the document."""
        heads = (each.head for each in (*self.ruleset.built_in_packs()[1:], *self.packs))
        packs = {head.id: head.name for head in heads}
        return Outline(self.ruleset.for_scenario(self.scenario), document_of(self.scenario), packs)

    def sketched(self, document: Document) -> "Draft":
        """To be drawn, and not kept."""
        scenario = reading.build(document, self.ruleset.types.scenario)
        return _draft(self.ruleset, "", scenario, self.packs)

    def changed(self, document: Document) -> "Draft":
        """As it will be read back."""
        scenario = self.sketched(document).scenario
        if scenario == self.scenario:
            return self
        # One that is too large already must be free to be mended.
        excess = next(iter(self.palette.excess(scenario)), None)
        if excess and not any(self.palette.excess(self.scenario)):
            raise BadInput(excess.where, excess.message)
        return received(self.ruleset.id, self.ruleset.scenarios.write(scenario), self.packs)


def _palette(ruleset: Ruleset) -> Palette:
    if not ruleset.palette:
        raise BadInput(ruleset.name, "its dungeons are not drawn beforehand, so it has no editor")
    return ruleset.palette


def _draft(ruleset: Ruleset, text: str, scenario: Any, packs: tuple[Source, ...]) -> Draft:
    """Without a pack that it needs it cannot be drawn, so that is refused."""
    scenario = ruleset.with_packs(scenario, packs)
    ruleset = ruleset.for_packs(sources_of(scenario))
    return Draft(ruleset, _palette(ruleset), text, scenario, packs)


def packs_in(store: Store, ruleset_id: str) -> tuple[Source, ...]:
    return tuple(PackLibrary(store.folder).sources(games.ruleset(ruleset_id)))


@lru_cache(maxsize=8)
def read(ruleset_id: str, text: str, packs: tuple[Source, ...] = ()) -> Draft:
    ruleset = games.ruleset(ruleset_id)
    return _draft(ruleset, text, ruleset.scenarios.read(text), packs)


def received(ruleset_id: str, text: str, packs: tuple[Source, ...]) -> Draft:
    if len(text.encode()) > MAX_BYTES:
        noun = _palette(games.ruleset(ruleset_id)).noun
        raise BadInput("", f"The {noun} would be over {MAX_BYTES >> 20} MB.")
    return read(ruleset_id, text, packs)


def blank(ruleset: Ruleset, packs: tuple[Source, ...]) -> Draft:
    return read(ruleset.id, ruleset.scenarios.write(_palette(ruleset).blank()), packs)


def copy(ruleset: Ruleset, original: Any, packs: tuple[Source, ...]) -> Draft:
    name = f"{ruleset.scenarios.cover(original).name} (copy)"
    return read(ruleset.id, ruleset.scenarios.write(replace(original, name=name, next="")), packs)
