"""The words on the editor's forms, by type and key."""

from typing import get_args

from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.document import Document
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.palette import Label
from undercroft.games.heroquest.catalogue import (
    CHAOS_SPELLS,
    HERO_SPELLS,
    HEROES,
    ITEMS,
    MONSTERS,
    PIECES,
)
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.scenario import library, script
from undercroft.games.heroquest.scenario.checker import is_met_at_once
from undercroft.games.heroquest.scenario.schema import Goal, GoalKind, Quest, When
from undercroft.games.heroquest.scene import scripts

_WHEN = {when: upper_first(scripts.occasion(when)) for when in get_args(When)}
GOALS = {
    "clear": "Slay every monster",
    "slay": "Slay a named monster",
    "fetch": "Bring back an item",
    "rescue": "Free a captive",
    "reach": "Reach a place",
    "escape": "Find the way out",
    "explore": "Explore every room",
    "flag": "Have a trigger set a flag",
}
_GOAL_NEEDS: dict[GoalKind, str] = {
    "escape": "Finding the way out needs an exit away from the start.",
    "explore": "Exploring needs a door to another room.",
}
_TALLIES = {tally: upper_first(words) for tally, words in scripts.TALLIES.items()}
_HEROES = {hero.id: hero.name for hero in HEROES.values()}
_PRINTED = {kind.id: kind.name for kind in MONSTERS.values()}
_SPELLS = {spell.id: spell.name for spell in CHAOS_SPELLS.values()}
_STATS = ("move", "attack", "defend", "body", "mind")
_FIXED = Label("", fixed=True)


def _steps(text: str, more: bool = False) -> Label:
    return Label(text, add="Add a step", more=more)


def _drawn(text: str) -> Label:
    return Label(text, add="", idle=True)


_ANYWHERE = {
    **{key: Label(key.capitalize()) for key in _STATS},
    "at": Label("Square"),
    "text": Label("Read aloud", prose=True),
    "letter": Label("Letter", "Its label on the map and the quest sheet.", more=True),
    "if": Label("Only if", add="Add a condition", more=True),
    "board": Label("Board"),
}
_BOARD = {
    "map": _FIXED,
    "exit": Label("Exit squares", usual="Where the heroes start"),
    "blocks": Label("Blocked squares", idle=True),
    **{key: _drawn(key.capitalize()) for key in ("doors", "traps", "monsters", "treasure")},
    "pieces": _drawn("Furniture"),
    "captives": _drawn("Captives"),
    "notes": Label("Notes", "Each is read aloud once.", add="Add a note"),
    "triggers": Label(
        "Triggers",
        "When something happens, then something follows. The Surprises tools make whole ones.",
        add="Add a trigger",
        ordered=True,
    ),
}
_LABELS: dict[str, dict[str, Label]] = {
    "Quest": {
        **_BOARD,
        **dict.fromkeys(("version", "game", "packs", "sources", "board"), _FIXED),
        "name": Label("Title"),
        "story": Label("Story", usual="Read before the quest", prose=True),
        "ending": Label("Ending", usual="Read after a victory", prose=True),
        "reward": Label("Reward, in gold"),
        "difficulty": Label("Difficulty", usual="A word for the list of quests", more=True),
        "options": Label(
            "Rules that are always on", choices={o.name: o.label for o in OPTIONS}, more=True
        ),
        "starts": _drawn("Starts"),
        "passages": _drawn("Passages"),
        "boards": _drawn("Further boards"),
        "goals": Label(
            "Goals",
            "The heroes must meet them all, then leave. With none, the players pick one.",
            add="Add a goal",
        ),
        "things": Label("Your own items", "Keys, relics, weapons, potions.", add="Add an item"),
        "breeds": Label("Your own monsters", "Each joins the Monsters tools.", add="Add a breed"),
    },
    "Board": {**_BOARD, "name": Label("Name")},
    "Door": {
        "a": Label("One side", fixed=True),
        "b": Label("The other side", fixed=True),
        "secret": Label("Secret: a search finds it"),
        "hidden": Label("Hidden: only a trigger shows it"),
        "open": Label("It stands open"),
        "locked": Label("Locked until a trigger unlocks it"),
        "false": Label("False: it opens on a blank wall"),
    },
    "Piece": {
        "kind": Label("Kind", choices={piece.id: piece.name for piece in PIECES.values()}),
        "facing": Label("Facing", usual="Its back to a wall"),
    },
    "Stats": {
        "name": Label("Name", usual="None: one of the rank and file"),
        "species": Label("Called", usual="As its kind; or Ice Bear, say", more=True),
        "spells": Label("Spells", choices=_SPELLS),
        "escape": Label("The Escape spell takes it to", more=True),
        "gold": Label("Gold dropped"),
        "undead": Label("Undead", usual="As its kind", more=True),
        "temper": Label(
            "Temper",
            choices={"passive": "Idle until it is hurt", "fugitive": "Never attacks; keeps away"},
            usual="Fights",
            more=True,
        ),
    },
    "Breed": {
        "kind": Label("Looks like", choices=_PRINTED),
        "name": Label("Name", idle=True),
        "species": Label("Called"),
        "id": Label("Id", "How the file refers to it.", more=True),
    },
    "Newcomer": {"at": Label("Square", usual="Beside the hero")},
    "Ally": {"at": Label("Square", usual="Beside the hero"), "move": Label("Move dice")},
    "Captive": {"text": Label("Read when freed", prose=True), "move": Label("Move dice")},
    "Treasure": {
        "at": Label("Lies on", "A search shows it, and a hero must go and take it."),
        "area": Label("Or is found at once in the room of"),
        "text": Label("Read when found", prose=True),
    },
    "Note": {
        "at": Label("Square", usual="None: read as the quest starts"),
        "letter": Label("Letter"),
        "when": Label(
            "When",
            choices={
                "reveal": "Its square is first seen",
                "enter": "A hero enters its room",
                "search": "Its room is searched",
                "search-doors": "Its room is searched for secret doors",
                "never": "Never: it is for the author",
            },
        ),
        "manual": Label("The table carries it out", "The host is offered the corrections."),
    },
    "Thing": {
        "id": Label("Id", "How the file refers to it.", more=True),
        "text": Label("Description", prose=True),
        "like": Label("Works as", choices={i.id: i.name for i in ITEMS.values()}, usual="Nothing"),
        "attack": Label("Attack dice"),
        "defend": Label("Defend dice"),
        "heals": Label("Heals, as a potion"),
        "body": Label("Extra Body"),
        "mind": Label("Extra Mind"),
        "diagonal": Label("Strikes diagonally", usual="As usual", more=True),
        "ranged": Label("Shoots", usual="As usual", more=True),
        "throwable": Label("Can be thrown", usual="As usual", more=True),
        "slot": Label("Worn as", usual="As usual", more=True),
    },
    "Start": {"name": Label("Name", "Shown at set-up, so it should not give the map away.")},
    "Passage": {"a": Label("One end"), "b": Label("The other end")},
    "Trigger": {
        "when": Label("When", choices=_WHEN),
        "if": Label("Only if", add="Add a condition"),
        "then": _steps("Then"),
        "repeat": Label("Every time, not only once"),
    },
    "Option": {"label": Label("Answer"), "then": _steps("Then")},
    "Condition": {
        "tally": Label("A number: round, gold, Body…", choices=_TALLIES),
        "roll": Label("A secret die, of so many sides", first=6),
        "skulls": Label("Skulls, on so many combat dice", first=1),
        "hero": Label("The hero is", choices=_HEROES),
        "is": Label("Is exactly"),
        "above": Label("Is above"),
        "below": Label("Is below"),
        "not": Label("The opposite"),
    },
    "Step": {
        "say": Label("Read aloud", prose=True),
        "ask": Label("Ask yes or no", prose=True),
        "yes": _steps("If yes"),
        "no": _steps("If no"),
        "menu": Label("Ask, with several answers", prose=True),
        "options": Label("Answers", add="Add an answer"),
        "to": Label("To", usual="1; or a number, or round"),
        "roll": Label("Or to a secret die, of so many sides", more=True),
        "by": Label("By", usual="1"),
        "gold": Label("Give or take gold", "Below 0, it is taken.", first=25),
        "damage": Label("Cost Body Points", first=1),
        "dice": Label("Attack with combat dice", first=2),
        "heal": Label("Heal Body Points", first=2),
        "charm": Label("Charm or curse"),
        "teleport": Label("Teleport"),
        "leave": Label("Leave the dungeon"),
        "reveal": Label("Reveal squares or secret doors"),
        "open": Label("Open a door"),
        "lock": Label("Lock a door"),
        "unlock": Label("Unlock a door"),
        "shut": Label("Keep the tried door shut"),
        "monster": Label("Add a monster"),
        "ally": Label("Add an ally"),
        "piece": Label("Add furniture"),
        "trap": Label("Add a trap"),
        "block": Label("Block squares"),
        "remove": Label("Remove what is on squares"),
        "card": Label("Draw a treasure card"),
        "wander": Label("Bring the wandering monster"),
        "end_turn": Label("End the hero's turn"),
        "end": Label("Win or lose the quest", first="win"),
        "then": _steps("Several steps"),
        "else": _steps("Otherwise", more=True),
    },
}
_MONSTERS = ("Stats", "Monster", "Newcomer", "Breed")


def label(document: Document, kind: str, key: str, table: Document) -> Label | None:
    family = "Stats" if kind in _MONSTERS else kind
    found = _LABELS.get(kind, {}).get(key) or _LABELS.get(family, {}).get(key)
    return _varying(document, kind, family, key, table) or found or _ANYWHERE.get(key)


def _varying(document: Document, kind: str, family: str, key: str, table: Document) -> Label | None:
    """Those that depend on the rest of the table or the quest."""

    def item(text: str) -> Label:
        return Label(text, choices=naming.items(document))

    def names() -> dict[str, str]:
        return naming.figures(document, "monsters", "captives", "monster", "ally")

    when = table.get("when", "")
    match family, key:
        case "Quest", "wandering":
            return Label(
                "Wandering monster", choices=naming.kinds(document), usual="An Orc, as usual"
            )
        case "Quest", "needs":
            return replace(item("Artifacts that turn up again if lost"), more=True)
        case "Quest", "next":
            quests = {name: quest.name for name, quest in library.built_in().items()}
            return Label("The quest that follows", choices=quests, more=True)
        case "Stats", "kind" if kind != "Breed":
            return Label("Kind", choices=naming.kinds(document))
        case "Stats", _ if key in _STATS:
            return Label(key.capitalize(), usual=_usual(document, table, key))
        case "Stats", "items":
            return item("Items dropped")
        case "Stats", "harmed_by":
            spells = {spell.id: spell.name for spell in HERO_SPELLS.values()}
            banes = {"spells": "Any spell"} | naming.items(document) | spells
            return Label("Harmed only by", choices=banes, more=True)
        case "Door", "key":
            help = "The Lock and key tool makes a new key, and hides it."
            return replace(item("Its key"), usual="It needs none", help=help)
        case "Thing", _ if key not in ("name", "text") and table.get("id") in naming.keys(document):
            return replace(_LABELS[kind][key], more=True)
        case "Treasure", "items":
            return item("Items")
        case "Trap", "damage" | "dice":
            text = "Body lost" if key == "damage" else "Or combat dice"
            return Label(text, idle=table.get("kind") != "furniture")
        case "Goal", _:
            return _of_goal(document, key, table.get("kind", ""))
        case "Trigger", "at":
            idle = when in script.TAKE_NO_SQUARES
            usual = "" if when in script.NEED_SQUARES else "Anywhere"
            return Label("Where", usual=usual, idle=idle)
        case "Trigger", "name":
            idle = when not in script.TAKE["name"]
            text, usual = ("Whose", "Any") if when == "death" else ("Waits for", "The heroes")
            return Label(text, choices=names(), usual=usual, idle=idle, more=when != "death")
        case "Trigger", "instead":
            idle = when not in script.TAKE["instead"]
            return Label("In place of the search, which finds nothing", idle=idle, more=True)
        case "Trigger", "last":
            idle = when not in script.TAKE["last"]
            return Label("Only for the last of the heroes", idle=idle, more=True)
        case ("Step", "set" | "count") | ("Condition", "flag"):
            text = {"set": "Set a flag", "count": "Add to a counter", "flag": "A flag"}[key]
            return Label(text, choices=naming.flags(document), suggests=True, usual="Its name")
        case "Step", "give" | "take":
            return item(f"{key.capitalize()} an item")
        case "Step", "who":
            whom = {"party": "The whole party", "room": "The heroes with him"} | _HEROES | names()
            return Label("Who", choices=whom, usual="The hero")
        case "Condition", "carries" | "party_carries":
            return item("The hero carries" if key == "carries" else "The party carries")
        case "Condition", "alive" | "near":
            text = "A figure is alive" if key == "alive" else "A figure is near"
            return Label(text, choices=names(), usual="Its name")
    return None


def _usual(document: Document, table: Document, key: str) -> str:
    breeds = (each for each in document.get("breeds", ()) if each["id"] == table.get("kind"))
    breed: Document = next(breeds, {})
    printed = MONSTERS.get(breed.get("kind") or table.get("kind", ""))
    return str(breed.get(key, getattr(printed, key, "")))


def _of_goal(document: Document, key: str, kind: str) -> Label | None:
    match key, kind:
        case "kind", _:
            quest, others = reading.build(document, Quest), (k for k in _GOAL_NEEDS if k != kind)
            met = [each for each in others if is_met_at_once(quest, Goal(kind=each))]
            choices = {each: words for each, words in GOALS.items() if each not in met}
            return Label("The heroes must", " ".join(_GOAL_NEEDS[each] for each in met), choices)
        case "text", _:
            return Label("As the players are told it", usual="The usual words")
        case "target", "slay":
            help = "To be listed, a monster needs a name."
            return Label("Whom", help, naming.figures(document, "monsters", "monster"))
        case "target", "rescue":
            return Label("Whom", choices=naming.figures(document, "captives"))
        case "target", "fetch":
            return Label("What", choices=naming.items(document))
        case "target", _:
            return Label("Flag", choices=naming.flags(document), suggests=True, idle=kind != "flag")
        case "at" | "area", _:
            return Label("This square" if key == "at" else "Or its room", idle=kind != "reach")
        case "board", _:
            return Label("Board", idle=True)
    return None
