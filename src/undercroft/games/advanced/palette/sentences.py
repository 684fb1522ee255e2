"""An entry of one of a scenario's lists, in words. It may be half-made."""

from contextlib import suppress
from typing import Any

import msgspec

from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.message import capital, listed
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import Design, Door, Piece, Section
from undercroft.games.advanced.palette import labels
from undercroft.games.advanced.rules import goals
from undercroft.games.advanced.scenario.goal import Goal
from undercroft.games.advanced.scene import briefing, chart, goal_words
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.trigger import Trigger
from undercroft.games.advanced.vocabulary.verbs import Verb


def sentence(catalogue: Catalogue, document: Document, kind: str, path: Path) -> str:
    entry = get(document, path)
    if not isinstance(entry, dict):
        return str(entry)
    with suppress(LookupError, msgspec.ValidationError):  # it names what is not there
        return str(capital(str(_words(catalogue, document, kind, path, entry))))
    return labels.VERBS.get(entry.get("do", ""), kind)


def _words(catalogue: Catalogue, document: Document, kind: str, path: Path, entry: Document) -> Any:
    if "do" in entry:
        verb: Any = msgspec.convert(entry, Verb)
        return verb.describe(catalogue)
    match kind:
        case "Design":
            design = msgspec.convert(entry, Design)
            return f"{chart.board_name(design, int(path[1]))}\n{capital(briefing.coming(design))}"
        case "Section":
            each = msgspec.convert(entry, Section)
            return f"{each.name or each.kind}\n{each.across} by {each.down}, at {list(each.at)}"
        case "Door":
            door = msgspec.convert(entry, Door)
            return f"{chart.DOORS[door.kind][1]}\nIn the {door.wall} wall, at {list(door.at)}"
        case "Piece":
            piece = msgspec.convert(entry, Piece)
            held = listed([f"At {list(piece.at)}", *chart.contents(catalogue, piece)], ", ")
            return f"{chart.piece_name(catalogue, piece)}\n{held}"
        case "Guard" | "FloorTrap":
            found = (catalogue.monsters if kind == "Guard" else catalogue.traps).get(entry["kind"])
            return f"{found.name if found else entry['kind']}\nAt {entry['at']}"
        case "Trigger":
            trigger = msgspec.convert(entry, Trigger)
            return f"{trigger.name or trigger.opening}\n{trigger.outcome(catalogue)}"
        case "Condition":
            condition = msgspec.convert(entry, Condition)
            return condition.describe(catalogue) if condition.subjects else "A condition"
        case "Goal":
            task = goals.task_of(msgspec.convert(entry, Goal), (), 1)
            return goal_words.deed(catalogue, task, document.get("prize", "the quest treasure"))
    return entry.get("name") or entry.get("label") or entry.get("quest") or kind
