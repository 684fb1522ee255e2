"""Where the names on a playtest's command line lead: files, built-in ids and the data folder."""

from os.path import lexists
from pathlib import Path
from typing import Any

import typer
from msgspec.structs import replace

from undercroft.cli.finding import Finder
from undercroft.cli.output import complain, describe, reporting
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.ruleset import Ruleset
from undercroft.formats import built_in
from undercroft.formats.opening import Opened, OpenedForce, expect_quest, pack_at
from undercroft.formats.saved_game import OpenedGame
from undercroft.lab.requests import Wish
from undercroft.lab.setups import Carried
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store
from undercroft.server.playtests.sources import Stored


class Files:
    def __init__(self, finder: Finder, data: Path | None, wish: Wish, number: int) -> None:
        """`number` picks a quest from the wish's first file."""
        self._finder, self._data, self._wish, self._picked = finder, data, wish, number

    def quest(self, source: str) -> tuple[Ruleset, Any]:
        with reporting(source):
            number = self._number(source)
            if self._is_stored(source):
                expect_quest(number, 1)
                return self._stored.quest(source)
            opened = self._finder.find(source, number)
            if isinstance(opened, OpenedGame):
                raise BadInput("file", "it is a saved game; name a quest here")
            if not isinstance(opened, Opened):
                message = "it holds fighters; name a map here, and give this to --warband"
                raise BadInput("file", message)
        for problem in opened.problems:
            complain(describe(source, problem))
        if not opened.playable:
            raise typer.Exit(1)
        return opened.ruleset, opened.scenario

    def following(self, source: str, ruleset: Ruleset, name: str) -> str:
        if self._is_stored(source):
            return self._stored.following(source, ruleset, name)
        if (pack := self._pack_of(source)) and (
            found := self._finder.packs.quest(f"{pack}:{name}")
        ):
            return f"{found.ruleset.id}/{pack}:{slug(name)}"
        beside = Path(source).parent / f"{Path(slug(name)).name}.toml"
        if lexists(source) and lexists(beside):
            return str(beside)
        if self._finder.packs.quest(name):
            return name
        if name not in ruleset.scenarios.built_in():
            raise BadInput("next", f"there is no {beside}, and no built-in quest of that name")
        return f"{ruleset.id}/{name}"

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str:
        assert ruleset.forces
        with reporting(source):
            ready = not lexists(source) and ruleset.forces.ready(source)
            opened = OpenedForce.checked(ruleset, ready) if ready else self._finder.force(source)
            if reasons := ruleset.forces.barred(opened.force, scenario):
                raise BadInput(f"{seat} warband", " ".join(map(str, reasons)))
        for problem in opened.problems:
            complain(describe(source, problem))
        return ruleset.forces.write(opened.force)

    def party(self, source: str, ruleset: Ruleset) -> Carried:
        """From an exported game: as it came back or, if it is still out, as it set out."""
        with reporting(source):
            if not lexists(source):
                return self._stored.party(source, ruleset)
            opened = self._finder.find(source)
            if not isinstance(opened, OpenedGame) or opened.match.ruleset.id != ruleset.id:
                raise BadInput("--party", f"it is not an exported game of {ruleset.name}")
        match, title = opened.match, opened.title
        scenario, setup = match.content()
        setup = replace(setup, seats=match.players)
        if match.outcome and match.ruleset.campaign:
            setup = match.ruleset.homecoming(scenario, setup, match.state).setup
        name = title.party.name if title.party else Path(source).name
        return Carried(name, setup, sources_of(scenario))

    def pack(self, source: str, ruleset: Ruleset) -> Source:
        with reporting():
            return self._finder.packs.source(source, ruleset)

    def packs(self, ruleset: Ruleset) -> list[Source]:
        return self._finder.packs.sources(ruleset)

    def _pack_of(self, source: str) -> str:
        """The id of the pack that a quest is in, if any."""
        if lexists(source):
            return pack.head.id if (pack := pack_at(source)) else ""
        ours = "" if ":" in source else built_in.full_id(source)
        return slug(ours or source).rpartition("/")[2].rpartition(":")[0]

    def _number(self, source: str) -> int:
        """Another version of a file with several quests is compared at the same one."""
        if source == self._wish.first.scenario:
            return self._picked
        is_version = self._picked > 1 and self._wish.versus and lexists(source)
        return self._picked if is_version and self._finder.find_all(source)[1:] else 1

    def _is_stored(self, source: str) -> bool:
        return scenario_library.is_own(source) and not lexists(source)

    @property
    def _stored(self) -> Stored:
        return Stored(Store(self._data))
