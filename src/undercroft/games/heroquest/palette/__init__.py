"""HeroQuest in the editor."""

from collections.abc import Iterable, Mapping, Sequence

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.text import slug
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.palette import Handle, Section, Tool
from undercroft.core.screen.scene import Cell
from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.palette import (
    labels,
    moving,
    naming,
    places,
    renaming,
    rock,
    sentences,
    stages,
    tools,
)
from undercroft.games.heroquest.scenario.checks import limits
from undercroft.games.heroquest.scenario.schema import VERSION, Quest
from undercroft.games.heroquest.scenario.script import NUMBERS, SUBJECTS, VERBS
from undercroft.space.grid import squares_in

_PLACED = ("monsters", "captives", "treasure", "traps", "doors", "pieces", "blocks", "exit")
_VERBS: dict[str, Mapping[str, Sequence[str]]] = {
    "Step": VERBS,
    "Condition": {
        subject: ("is", "above", "below", "not") if subject in NUMBERS else ("not",)
        for subject in SUBJECTS
    },
}


class QuestPalette:
    noun = "quest"
    boards = "boards"
    step = 1.0
    sections: Sequence[Section] = (
        Section("quest", "Quest", ("name", "story", "goals", "ending")),
        Section("events", "Events", board_keys=("triggers", "notes")),
        Section("own", "Your own", ("things", "breeds")),
        Section("map", "On the map", ("starts", "passages", "boards"), _PLACED),
    )

    excess = staticmethod(limits.sizes)
    stages = staticmethod(stages.stages)
    use = staticmethod(tools.use)
    move = staticmethod(moving.move)
    turn = staticmethod(moving.turn)
    remove = staticmethod(moving.remove)
    pick = staticmethod(moving.pick)
    follow = staticmethod(renaming.follow)
    label = staticmethod(labels.label)
    sentence = staticmethod(sentences.sentence)

    def blank(self) -> Quest:
        return Quest(version=VERSION, game="heroquest", name=stages.UNTITLED)

    def tools(self, scenario: Quest) -> Sequence[Tool]:
        return list(tools.tools(scenario))

    def handles(self, scenario: Quest, plan: FloorPlan) -> Iterable[Handle]:
        return moving.handles(plan)

    def unused(self, document: Document, board: int) -> Sequence[Cell]:
        squares = rock.unused(document, board)
        return [GRID.xy(square) for square in squares_in(squares)]

    def verbs(self, kind: str) -> Mapping[str, Sequence[str]]:
        return _VERBS.get(kind, {})

    def fresh(self, document: Document, kind: str, path: Path) -> Document:
        match kind:
            case "Thing":
                return naming.new_thing(document, "New Item")
            case "Breed":
                name = naming.unused("New Breed", naming.kinds(document))
                return {"id": slug(name), "species": name, "kind": "orc"}
            case "Stats" | "Newcomer" | "Monster":
                was = get(document, path)
                return {"kind": was if isinstance(was, str) else "orc"}
        firsts: dict[str, Document] = {
            "Trigger": {"when": "start"},
            "Trap": {"kind": "pit"},
            "Goal": {"kind": "clear"},
            "Ally": {"name": "A Friend"},
            "Piece": {"kind": "chest"},
            "Option": {"label": "An answer"},
        }
        return firsts.get(kind, {})

    def readings(self, document: Document, path: Path) -> Sequence[Path]:
        if path[-2:-1] != ("notes",) or not (letter := get(document, path).get("letter")):
            return []
        lists = [(*places.board_holding(path), key) for key in ("triggers", *_PLACED)]
        return [
            (*holder, n)
            for holder in (*lists, ("goals",), ("things",))
            for n, each in enumerate(get(document, holder) or ())
            if isinstance(each, dict) and each.get("letter") == letter
        ]
