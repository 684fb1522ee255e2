"""HeroQuest in the editor."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.text import slug
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.palette import Handle, Section, Tool
from undercroft.core.screen.scene import Cell
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import (
    effect_labels,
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

_PLACED: tuple[str, ...] = (
    "monsters",
    "captives",
    "treasure",
    "traps",
    "doors",
    "pieces",
    "blocks",
    "exit",
)
_PLACED += ("terrain",)


class QuestPalette:
    noun = "quest"
    boards = "boards"
    step = 1.0
    sections: Sequence[Section] = (
        Section("quest", "Quest", ("name", "story", "goals", "ending", "packs")),
        Section("board", "Board", board_keys=("board", "size", "rooms", "walls")),
        Section("events", "Events", board_keys=("triggers", "notes")),
        Section("own", "Your own", naming.OWN_KINDS),
        Section("map", "Pieces", ("starts", "passages", "boards"), _PLACED),
    )

    excess = staticmethod(limits.sizes)
    stages = staticmethod(stages.stages)
    remove = staticmethod(moving.remove)

    def __init__(self, catalogue: Catalogue) -> None:
        """It offers what that holds."""
        self._catalogue = catalogue
        self.use = partial(tools.use, catalogue)
        self.move = partial(moving.move, catalogue)
        self.turn = partial(moving.turn, catalogue)
        self.pick = partial(moving.pick, catalogue)
        self.follow = partial(renaming.follow, catalogue)
        self.label = partial(labels.label, catalogue)
        self.choices = partial(labels.choices, catalogue)
        self.sentence = partial(sentences.sentence, catalogue)

    def blank(self) -> Quest:
        return Quest(version=VERSION, game="heroquest", name=stages.UNTITLED)

    def tools(self, scenario: Quest) -> Sequence[Tool]:
        return list(tools.tools(scenario.catalogue))

    def handles(self, scenario: Quest, plan: FloorPlan) -> Iterable[Handle]:
        return moving.handles(scenario, plan)

    def unused(self, document: Document, board: int) -> Sequence[Cell]:
        laid_on = self._catalogue.on_board(board).board
        return laid_on.points(rock.unused(laid_on, document, board))

    def verbs(self, kind: str) -> Mapping[str, Sequence[str]]:
        return effect_labels.SUBJECTS if kind == "Condition" else {}

    def tags(self, path: Path) -> Mapping[str, str]:
        verbs = effect_labels.VERBS | (effect_labels.OF_ABILITIES if "abilities" in path else {})
        return {tag: text for tag, (text, _) in verbs.items()}

    def fresh(self, document: Document, kind: str, path: Path) -> Document:
        usual = naming.ranks(self._catalogue)[0].id
        match kind:
            case "OwnTerrain" | "OwnTrap" | "OwnDoor" | "OwnPiece":
                taken = [each.get("id", "") for each in document.get(str(path[0]), ())]
                name = naming.unused(f"New {kind.removeprefix('Own').lower()}", taken)
                return {"id": slug(name), "name": name}
            case "Thing":
                return naming.new_thing(self._catalogue, document, "New Item")
            case "Breed":
                name = naming.unused("New Breed", naming.kinds(self._catalogue, document))
                return {"id": slug(name), "species": name, "kind": usual}
            case "Stats" | "monster" | "Monster":
                was = get(document, path)
                return {"kind": was if isinstance(was, str) else usual}
        firsts: dict[str, Document] = {
            "Trigger": {"when": "start"},
            "Goal": {"kind": "clear"},
            "Option": {"label": "An answer"},
        }
        verb = effect_labels.VERBS.get(kind)
        return dict(verb[1]) if verb else firsts.get(kind, {})

    def readings(self, document: Document, path: Path) -> Sequence[Path]:
        if path[-2:-1] != ("notes",):
            return []
        note = get(document, path)
        marks = {"letter": note.get("letter"), "answers": note.get("answer")}
        lists = [(*places.board_holding(path), key) for key in ("triggers", *_PLACED)]
        return [
            (*holder, n)
            for holder in (*lists, ("goals",), ("things",))
            for n, each in enumerate(get(document, holder) or ())
            if isinstance(each, dict) and any(v and each.get(k) == v for k, v in marks.items())
        ]
