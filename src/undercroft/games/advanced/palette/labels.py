"""The words on the editor's forms, by type and key, where the types' own will not do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from undercroft.core.files.document import Document
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Label
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.options import OPTIONS
from undercroft.games.advanced.portraits import PORTRAITS
from undercroft.games.advanced.scenario import library
from undercroft.games.advanced.scenario.checks import drawing
from undercroft.games.advanced.scenario.goal import KEYS
from undercroft.games.advanced.vocabulary import trigger
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.terms import NAMES

_BOUNDS = ("is", "above", "below", "not")
# Each subject of a condition, with the keys that go with it.
SUBJECTS: Mapping[str, Sequence[str]] = {
    key: _BOUNDS if key in ("flag", "roll", "wounds", "hurt") else ("not",)
    for key in Condition.__struct_encode_fields__
    if key not in _BOUNDS
}
_OF_TRIGGERS = {
    "say": "Read aloud",
    "give": "Give treasure",
    "bring": "Bring monsters",
    "unseal": "Open a sealed or secret door",
    "spring": "Spring a trap",
    "win": "Win the quest",
    "lose": "Lose the quest",
}
_OF_ALL = {
    "if": "Only if…",
    "choose": "Ask, with several answers",
    "set": "Set a flag",
    "count": "Add to a counter",
    "damage": "Roll damage dice",
    "wound": "Cost Wounds",
    "heal": "Restore Wounds",
    "status": "Give a status",
    "cure": "End a status",
    "sleep": "Put to sleep",
    "poison": "Deadly poison",
    "fate": "Change Fate",
    "summon": "Bring wanderers, with surprise",
}
_OF_POWERS = {
    "modify": "Change a number",
    "halve": "Halve a number",
    "double": "Double a number",
    "grant": "Grant a trait",
    "push": "Push back",
    "gas": "Gas",
    "ward": "Ward off a spell",
}
VERBS = _OF_TRIGGERS | _OF_ALL | _OF_POWERS
FIRSTS: dict[str, Document] = {
    "Goal": {"kind": "fetch"},
    "Option": {"label": "An answer"},
    "give": {"goods": "50 gold"},
    "damage": {"dice": 3},
    "modify": {"by": 1},
}

_FIXED = Label("", fixed=True)
_LIST = "With commas between, as in: {}"
_GOALS = {
    "fetch": "Fetch the quest treasure",
    "slay": "Slay a monster",
    "rescue": "Rescue a captive",
    "reach": "Reach a room",
    "escape": "Escape",
    "flag": "Something that a trigger decides",
}
_IF = Label("Only if", add="Add a condition")


def _steps(text: str) -> Label:
    return Label(text, add="Add a step")


_LABELS: dict[str, dict[str, Label]] = {
    "Scenario": {
        **dict.fromkeys(("version", "game", "sources"), _FIXED),
        "name": Label("Title"),
        "story": Label("Story", usual="Read at the start", prose=True),
        "ending": Label("Ending", usual="Read after a victory", prose=True),
        "levels": Label("Levels", "What you do not draw is rolled as it is explored."),
        "goals": Label(
            "Goals", "With none, the quest treasure is to be fetched.", add="Add a goal"
        ),
        "prize": Label("The quest treasure is called"),
        "reward": Label("Reward, in gold for each Hero"),
        "supplies": Label("Supplies", _LIST.format("2 Healing potion, Rope")),
        "henchmen": Label("Henchmen", _LIST.format("man-at-arms, sergeant"), more=True),
        "difficulty": Label("Difficulty", usual="A few words for the front page", more=True),
        "packs": Label("Packs that it needs", add="Add a pack"),
        "options": Label(
            "Options that are always on",
            choices={each.name: str(each.label) for each in OPTIONS},
            more=True,
        ),
        "designs": Label("Designed rooms and levels", add="Add a design", ordered=True),
        "triggers": Label(
            "Triggers of the whole scenario",
            "For those of a room, open its design first.",
            add="Add a trigger",
            ordered=True,
        ),
        "monsters": Label("Monsters of your own", add="Add a monster"),
        "remembers": Label("Flags that the campaign remembers", more=True),
        "branches": Label("Ways on to other scenarios", add="Add a branch", more=True),
    },
    "Design": {
        **dict.fromkeys(("id", "plural", "rule", "art", "colour", "replaces", "always"), _FIXED),
        "text": Label("Read aloud as it is first seen", prose=True),
        "comes": Label(
            "It is",
            choices={
                "room": "A room among rolled ones",
                "quest-room": "Its level's quest room",
                "level": "A whole level",
            },
        ),
        "level": Label("On level"),
        "sections": Label("Floor", add="", idle=True),
        "doors": Label("Doors", add="", idle=True),
        "features": Label("Features", add="", idle=True),
        "monsters": Label("Monsters", add="", idle=True),
        "traps": Label("Traps", add="", idle=True),
        "triggers": Label("Triggers", add="Add a trigger", ordered=True),
    },
    "Section": {
        "at": _FIXED,
        "text": Label("Read aloud as it is first seen", prose=True),
        "name": Label("Name", usual="For the log, and for a goal to reach"),
    },
    "Door": {
        "at": _FIXED,
        "wall": _FIXED,
        "kind": Label(
            "Kind",
            "A door that leads off the design opens onto rolled dungeon.",
            {
                "door": "Door",
                "entrance": "The entrance",
                "secret": "Secret: found by searching its wall",
                "sealed": "Sealed: only a trigger opens it",
                "opening": "An opening, 2 squares wide",
            },
        ),
    },
    "Guard": {"kind": Label("Monster"), "at": Label("Square")},
    "FloorTrap": {"kind": Label("Trap"), "at": Label("Square")},
    "Goal": {"kind": Label("The party must", choices=_GOALS)},
    "Trigger": {
        **dict.fromkeys(trigger.UNUSED, _FIXED),
        "name": Label("Your name for it", more=True),
        "if": _IF,
        "effects": _steps("Then"),
        "whom": Label(
            "Its targets",
            choices={
                "model": "Whoever sets it off, or else the Leader",
                "section": "All of the party in that section",
                "party": "The whole party",
            },
        ),
    },
    "Monster": {
        **dict.fromkeys(("id", "like", "replaces", "serves", "colour"), _FIXED),
        **{key: Label(str(name)) for key, name in NAMES.items() if len(key) < 4},
        "art": Label("Picture", choices={each: each.capitalize() for each in PORTRAITS}),
        **{key: Label(key.capitalize(), more=True) for key in ("plural", "rule", "called")},
    },
    "Say": {"text": Label("Text", prose=True)},
    "Give": {"goods": Label("Treasure", _LIST.format("50 gold, rope"), suggests=True)},
    "Bring": {"monsters": Label("Monsters", _LIST.format("2 warrior, champion"), suggests=True)},
    "If": {"if": _IF, "then": _steps("Then"), "else": _steps("Otherwise")},
    "Choose": {
        "text": Label("The question", prose=True),
        "options": Label("Answers", add="Add an answer"),
    },
    "Option": {"label": Label("Answer"), "if": _IF, "then": _steps("Then")},
    "Condition": {
        "roll": Label("A die, of so many sides", first=12),
        "test": Label("Whoever sets it off passes a test of"),
        "not": Label("The opposite"),
    },
}


def verbs(is_trigger: bool, is_drawn: bool) -> Iterator[tuple[str, str]]:
    offered = _OF_TRIGGERS | _OF_ALL if is_trigger else _OF_ALL | _OF_POWERS
    return ((tag, text) for tag, text in offered.items() if is_drawn or tag != "unseal")


def refit_goal(goal: Document) -> None:
    """After a change of kind, the keys of the old kind would be errors."""
    kept = ("kind", "text", *KEYS.get(goal["kind"], ()))
    for key in [key for key in goal if key not in kept]:
        del goal[key]


def label(
    catalogue: Catalogue, document: Document, kind: str, key: str, table: Document
) -> Label | None:
    monsters = {id_: each.name for id_, each in catalogue.monsters.items()}
    match kind, key:
        case "Scenario", "next":
            names = {id_: each.name for id_, each in library.built_in().items()}
            return Label("The scenario that follows", choices=names, suggests=True, more=True)
        case "Scenario", "characters" | "changeling" | "undead":
            return Label(
                key.capitalize(), choices=monsters, usual="As the packs have it", more=True
            )
        case "Scenario", "tables":
            tables = {id_: each.name for id_, each in catalogue.tables.items()}
            return Label("Dice tables of your own", choices=tables, add="Replace a table")
        case "Design", "like":
            designs = {id_: each.name for id_, each in catalogue.designs.items()}
            return Label("Start from a pack's design", choices=designs, idle=not designs)
        case "Design", "after":
            return Label("After so many rolled rooms", fixed=table.get("comes") == "level")
        case "Piece", _:
            return _of_piece(catalogue, key, table)
        case "Goal", _ if key not in ("kind", "text"):
            return _of_goal(catalogue, document, key, table)
        case "Trigger", "when":
            is_drawn = not any(table is each for each in document.get("triggers", ()))
            whens: dict[str, str] = {
                when: str(capital(words))
                for when, words in trigger.OCCASIONS.items()
                if (when != "start" if is_drawn else when in trigger.OF_SCENARIOS)
            }
            return Label("When", choices=whens)
        case "Trigger", "at":
            when = table.get("when")
            usual = "All its monsters" if when == "death" else "The first section"
            usual = "" if when in trigger.NEED_SQUARES else usual
            return Label("Where", usual=usual, idle=when in trigger.OF_SCENARIOS)
        case _, "flag":
            return Label("A flag", choices=_flags(document), suggests=True, usual="Its name")
    return _LABELS.get(kind, {}).get(key)


def _of_piece(catalogue: Catalogue, key: str, piece: Document) -> Label:
    is_chest = piece.get("kind") == "chest"
    hazards = {i: h.name for i, h in catalogue.hazards.items() if h.works not in drawing.UNPLACED}
    holds = _LIST.format("50 gold, rope. Or: nothing")
    return {
        "at": Label("Square"),
        "hazard": Label("Feature", choices=hazards, idle=True),
        "holds": Label("It holds", holds, suggests=True, usual="As rolled", idle=not is_chest),
        "trap": Label("Its trap", idle=not is_chest),
        "prize": Label("It holds the quest treasure", idle=not is_chest),
    }.get(key, _FIXED)


def _of_goal(catalogue: Catalogue, document: Document, key: str, goal: Document) -> Label:
    idle, designs = key not in KEYS[goal["kind"]], document.get("designs", ())
    rooms = [d for d in designs if d.get("comes") != "level"]
    rooms += [each for design in designs for each in design.get("sections", ())]
    places = {name: name for each in rooms if (name := each.get("name"))}
    captives = {id_: h.name for id_, h in catalogue.hazards.items() if h.works == "captive"}
    ways = {"onward": "By a way out, with no way back", "back": "Back the way they came"}
    undrawn = "If none is drawn, it is in the last quest room."
    return {
        "monster": Label("Monster", f"All that are drawn. {undrawn}", idle=idle),
        "captive": Label("Captive", undrawn, captives, idle=idle),
        "place": Label("Room", choices=places, usual="The last quest room", idle=idle),
        "flag": Label("Flag", "A trigger sets it.", _flags(document), suggests=True, idle=idle),
        "way": Label("Which way", choices=ways, idle=idle),
        "turns": Label("Turns", "From when all else is done. 0 for no limit.", idle=idle),
    }[key]


def _flags(value: Any) -> dict[str, str]:
    found = {}
    if isinstance(value, dict) and value.get("flag"):
        found[value["flag"]] = value["flag"]
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            found |= _flags(part)
    return found
