"""From a word on the command line to a quest, a pack, a force or a list of fighters."""

from collections.abc import Sequence
from dataclasses import replace
from os.path import lexists
from pathlib import Path
from typing import Any

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.ruleset import Ruleset
from undercroft.formats import built_in, opening, stand_ins
from undercroft.formats.opening import AnyOpened, Opened, OpenedForce
from undercroft.formats.pack.reader import OpenedPack
from undercroft.server.data.pack_library import PackFinder
from undercroft.server.data.warbands import Warbands


class Finder:
    """A roster is matched against the lists that it has met, and then the player's library."""

    def __init__(
        self, data: Path | None, fighters: Sequence[str] = (), packs: Sequence[str] = ()
    ) -> None:
        self.packs = PackFinder(data)
        self.packs.meet(packs)
        for path in filter(lexists, packs):
            self.packs.opened(path)
        self._warbands = Warbands(data)
        self._met: list[OpenedForce] = []
        for source in fighters:
            try:
                opened = self.force(source)
            except BadInput as error:
                raise BadInput(f"--fighters {source}", str(error)) from None
            for problem in opened.problems:
                if problem.level == "error":
                    raise BadInput(f"--fighters {source}", f"{problem.where}: {problem.message}")

    def find(self, source: str, quest: int = 1) -> AnyOpened:
        """A file if there is one of that name; else a built-in id, with or without its game.

        Of a pack, it is one of its quests.
        """
        if lexists(source):
            opened = opening.open_path(source, self._owned, quest, self.packs.sources)
            return (
                opening.quest_of(opened, quest)
                if isinstance(opened, OpenedPack)
                else self.with_claims(self._meet(opened))
            )
        opened = self._named(source)
        opening.expect_quest(quest, 1)
        return self._meet(opened)

    def find_all(self, source: str) -> list[AnyOpened]:
        """As `find`, but with every quest of a file that has several, and a pack whole."""
        if not lexists(source):
            return [self.find(source)]
        found = opening.open_all_at(source, self._owned, self.packs.sources)
        return [self._meet(each) for each in found]

    def with_claims(self, opened: Any) -> Any:
        """A quest as it would be played, with the monsters that packs have for its icons."""
        if not (isinstance(opened, Opened) and stand_ins.wanted(opened.scenario)):
            return opened
        scenario = stand_ins.claimed(opened.scenario, self.packs.sources(opened.ruleset))
        if scenario is opened.scenario:
            return opened
        problems = stand_ins.warning_of([*stand_ins.wanted(scenario).values()], opened.problems)
        return replace(opened, scenario=scenario, problems=problems)

    def _meet(self, opened: AnyOpened) -> AnyOpened:
        if isinstance(opened, OpenedForce) and opened.playable:
            self._met.insert(0, opened)
        return opened

    def force(self, source: str) -> OpenedForce:
        opened = self.find(source)
        if not isinstance(opened, OpenedForce):
            kind = "quest" if isinstance(opened, Opened) else "saved game"
            raise BadInput("file", f"it is a {kind}, and holds no fighters")
        return opened

    def _owned(self, ruleset: Ruleset) -> list[Any]:
        met = [each.force for each in self._met if each.ruleset is ruleset]
        return met + self._warbands.owned(ruleset)

    def _named(self, source: str) -> Opened | OpenedForce:
        if opened := built_in.find(source) or self.packs.quest(source):
            return opened
        for kept in self._warbands.kept():
            if kept.force and slug(source) in (kept.id, f"library/{kept.id}", slug(kept.name)):
                return OpenedForce.checked(games.ruleset(kept.ruleset), kept.force)
        raise built_in.missing(source)
