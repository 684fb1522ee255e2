"""Advanced HeroQuest in the editor. Each design is a board, after an overview of the levels."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.palette import Section, Stage, Tool
from undercroft.core.screen.scene import Cell
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.palette import labels, moving, sentences, tools
from undercroft.games.advanced.scenario.checks import limits
from undercroft.games.advanced.scenario.schema import VERSION, Scenario, catalogue_of

_UNTITLED = "Untitled scenario"


class ScenarioPalette:
    noun = "scenario"
    boards = "designs"
    step = 1.0
    sections: Sequence[Section] = (
        Section("scenario", "Scenario", ("name", "story", "levels", "goals", "prize", "ending")),
        Section("designs", "Designs", ("designs",)),
        Section("events", "Events", board_keys=("triggers",)),
        Section("own", "Your own", ("monsters", "tables")),
    )
    excess = staticmethod(limits.sizes)
    handles = staticmethod(moving.handles)
    pick = staticmethod(moving.pick)
    move = staticmethod(moving.move)
    remove = staticmethod(moving.remove)
    turn = staticmethod(moving.turn)

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.use = partial(tools.use, catalogue)
        self.label = partial(labels.label, catalogue)
        self.sentence = partial(sentences.sentence, catalogue)

    def blank(self) -> Scenario:
        return Scenario(version=VERSION, game="advanced", name=_UNTITLED, levels=1)

    def tools(self, scenario: Scenario) -> Sequence[Tool]:
        return list(tools.tools(catalogue_of(scenario)))

    def stages(self, scenario: Scenario) -> Sequence[Stage]:
        """One with tables of its own is a whole scenario already, though nothing is drawn."""
        designs, is_rolled = scenario.designs, bool(scenario.tables or scenario.story)
        has_floor = is_rolled or any(each.sections or each.like for each in designs)
        has_monsters = is_rolled or any(each.monsters or each.like for each in designs)
        monster = f"monsters:{next(iter(self._catalogue.monsters))}"
        return [
            Stage(
                "Room",
                has_floor,
                "drag out a room of your own, to come behind a rolled door",
                "room",
            ),
            Stage("Monsters", has_monsters, "put monsters in it", monster),
            Stage("Title", scenario.name != _UNTITLED, "give it a title", field="name"),
        ]

    def unused(self, document: Document, board: int) -> Sequence[Cell]:
        return ()

    def fresh(self, document: Document, kind: str, path: Path) -> Document:
        match kind:
            case "Design":
                return tools.new_room(document)
            case "Trigger":
                return {"when": "seen" if path[0] == self.boards else "start"}
            case "Monster":
                numbers = dict.fromkeys(("ws", "bs", "s", "t", "sp", "br", "int"), 6)
                return {"name": "New Monster", **numbers, "w": 3, "dice": 3}
        return dict(labels.FIRSTS.get(kind, {}))

    def follow(self, document: Document, path: Path, old: Any) -> None:
        table = get(document, path[:-1])
        if path[0] == "goals" and path[-1] == "kind":
            labels.refit_goal(table)
        elif path[0] == self.boards and path[2:] == ("like",):
            tools.take_over(self._catalogue, table)
        elif path[0] == self.boards and path[-1] == "name" and old:
            for goal in (each for each in document.get("goals", ()) if each.get("place") == old):
                goal["place"] = table.get("name", "")

    def verbs(self, kind: str) -> Mapping[str, Sequence[str]]:
        return labels.SUBJECTS if kind == "Condition" else {}

    def tags(self, path: Path) -> Mapping[str, str]:
        return dict(labels.verbs(is_trigger="triggers" in path, is_drawn=path[0] == self.boards))

    def choices(self, document: Document, sections: Sequence[str]) -> Mapping[str, str]:
        found = (getattr(self._catalogue, section) for section in sections)
        return {id_: entry.name for entries in found for id_, entry in entries.items()}

    def readings(self, document: Document, path: Path) -> Sequence[Path]:
        return ()
