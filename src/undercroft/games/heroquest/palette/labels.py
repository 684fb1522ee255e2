"""The words on the editor's forms, by type and key."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.files.document import Document
from undercroft.core.screen.palette import Label
from undercroft.games.heroquest.board import LONGEST_SIDE
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.floor_entries import TerrainKind
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.palette import boards, effect_labels, naming
from undercroft.games.heroquest.scenario import content, library
from undercroft.games.heroquest.scenario.checker import is_met_at_once
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.schema import Goal, GoalKind
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL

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
_STATS = ("move", "attack", "defend", "body", "mind")
_FIXED = Label("", fixed=True)
_AXES = {"across": "Across", "down": "Down"}
_ABILITIES = Label("Abilities", add="Add an ability", more=True)


def _drawn(text: str) -> Label:
    return Label(text, add="", idle=True)


_ANYWHERE = {
    **{key: Label(key.capitalize()) for key in _STATS},
    "at": Label("Square"),
    "text": Label("Read aloud", prose=True),
    "letter": Label("Letter", "Its label on the map and the quest sheet.", more=True),
    "board": Label("Board"),
}
_BOARD = {
    "map": _FIXED,
    "plan": _FIXED,
    "rooms": _drawn("Rooms and corridors"),
    "walls": _drawn("Single walls"),
    "terrain": _drawn("Terrain"),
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
        **dict.fromkeys(("version", "game", "sources", "generated"), _FIXED),
        "packs": Label("Packs", "What they hold joins the tools and the lists.", add="Add a pack"),
        "wandering": Label("Wandering monster", usual="As usual"),
        "needs": Label("Artifacts that turn up again if lost", more=True),
        "name": Label("Title"),
        "story": Label("Story", usual="Read before the quest", prose=True),
        "ending": Label("Ending", usual="Read after a victory", prose=True),
        "reward": Label("Reward, in gold"),
        "reward_each": Label("Each hero gets the whole reward"),
        "difficulty": Label("Difficulty", usual="A word for the list of quests", more=True),
        "options": Label(
            "Rules that are always on", choices={o.name: str(o.label) for o in OPTIONS}, more=True
        ),
        "starts": _drawn("Starts"),
        "passages": _drawn("Passages"),
        "boards": _drawn("Further boards"),
        "remembers": Label(
            "Flags that the campaign remembers", "They go on with the party.", more=True
        ),
        "branches": Label(
            "Branches", "Other quests that may follow.", add="Add a branch", more=True
        ),
        "shop": Label("A shop of its own", "It is open before the quest.", more=True),
        "terrain_kinds": Label("Your own terrain", add="Add terrain", more=True),
        "trap_kinds": Label("Your own traps", add="Add a trap", more=True),
        "door_kinds": Label("Your own doors", add="Add a door", more=True),
        "piece_kinds": Label("Your own furniture", add="Add furniture", more=True),
        "goals": Label(
            "Goals",
            "The heroes must meet them all, then leave. With none, the players pick one.",
            add="Add a goal",
        ),
        "things": Label("Your own items", "Keys, relics, weapons, potions.", add="Add an item"),
        "breeds": Label("Your own monsters", "Each joins the Monsters tools.", add="Add a breed"),
    },
    "Room": {
        "name": Label("Name", usual="None"),
        "at": Label("Top left square"),
        "size": Label("Size", "Or drag its corner on the map.", _AXES, idle=True),
        "corridor": Label("It is corridor"),
        "joined": Label("Part of the room that it overlaps"),
    },
    "Patch": {"at": Label("Squares", idle=True), "areas": Label("Whole rooms", more=True)},
    "Trap": {"also": Label("Its other squares", more=True)},
    "FurtherBoard": {**_BOARD, "name": Label("Name")},
    "Door": {
        "a": Label("One side", fixed=True),
        "b": Label("The other side", fixed=True),
        "kind": Label("Kind", usual="A plain door"),
        "to": Label(
            "It never opens, but leads to", "One square; 2, 3 or 6 for a red die.", more=True
        ),
        "secret": Label("Secret: a search finds it"),
        "hidden": Label("Hidden: only a trigger shows it"),
        "open": Label("It stands open"),
        "locked": Label("Locked until a trigger unlocks it"),
        "key": Label(
            "Its key", "The Lock and key tool makes a new key, and hides it.", usual="It needs none"
        ),
        "false": Label("False: it opens on a blank wall"),
    },
    "Piece": {
        "kind": Label("Kind"),
        "facing": Label("Facing", usual="Its back to a wall"),
    },
    "Stats": {
        "name": Label("Name", usual="None: one of the rank and file"),
        "species": Label("Called", usual="As its kind; or Ice Bear, say", more=True),
        "items": Label("Items dropped"),
        "escape": Label("The Escape spell takes it to", more=True),
        "gold": Label("Gold dropped"),
        "abilities": _ABILITIES,
        "attacks": Label("Attacks a turn", usual="As its kind", more=True),
        "large": Label("Fills two squares", usual="As its kind", more=True),
        "traits": Label("Traits", add="Add a trait", more=True),
        "becomes": Label("At 0 Body it becomes", usual="As its kind", more=True),
        "dormant_until": Label("Lies dormant until", add="Add a condition", more=True),
        "unharmed_until": Label("Cannot be harmed until", add="Add a condition", more=True),
        "undead": Label("Undead", usual="As its kind", more=True),
        "temper": Label(
            "Temper",
            choices={"passive": "Idle until it is hurt", "fugitive": "Never attacks; keeps away"},
            usual="Fights",
            more=True,
        ),
    },
    "Breed": {
        "abilities": _ABILITIES,
        "name": Label("Name", idle=True),
        "species": Label("Called"),
        "art": Label("Picture", "One of our symbols, in place of its kind's.", more=True),
        "icon": Label("Stands in for the icon", "Until a pack's monster claims it.", more=True),
        "id": Label("Id", "How the file refers to it.", more=True),
    },
    "AddMonster": {"at": Label("Square", usual="Beside the hero")},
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
                "step": "A hero steps on its square",
                "open": "A hero tries the door there",
                "search": "Its room is searched",
                "search-traps": "Its room is searched for traps",
                "search-doors": "Its room is searched for secret doors",
                "trap": "The trap there has sprung",
                "death": "The monster that began there dies",
                "wandering": "The wandering monster is drawn",
                "never": "Never: it is for the author",
            },
        ),
        "manual": Label("The table carries it out", "Play waits for the host."),
        "secret": Label("For the Dark Master", "It is not read to the heroes."),
        "offers": Label("Ready buttons", "The host has one for each.", add="Add a button"),
        "answer": _FIXED,
        "vacant": Label("Somebody should stand here", "The quest does not say who."),
        "part_of": Label("Part of the imported notes", fixed=True),
    },
    "Thing": {
        "id": Label("Id", "How the file refers to it.", more=True),
        "text": Label("Description", prose=True),
        "like": Label("Works as", usual="Nothing"),
        "potion": Label("Its ability is drunk", usual="As usual", more=True),
        "consumed": Label("Gone once it is used", usual="As usual", more=True),
        "casts": Label("A scroll of", usual="Nothing", more=True),
        "abilities": _ABILITIES,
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
}
# Types that have another's keys.
_FAMILIES = dict.fromkeys(("Monster", "AddMonster", "Breed"), "Stats")
_FAMILIES |= {"AddAlly": "Ally", "AddPiece": "Piece", "AddTrap": "Trap"}


def label(
    catalogue: Catalogue, document: Document, kind: str, key: str, table: Document
) -> Label | None:
    """One with no choices of its own is given those of the sections that its type names."""
    family = _FAMILIES.get(kind, kind)
    return (
        _varying(catalogue, document, kind, family, key, table)
        or _LABELS.get(kind, {}).get(key)
        or _LABELS.get(family, {}).get(key)
        or effect_labels.label(catalogue, document, kind, key, table)
        or _ANYWHERE.get(key)
    )


def choices(catalogue: Catalogue, document: Document, sections: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for section in sections:
        if section in ("items", "monsters"):
            found |= (naming.items if section == "items" else naming.kinds)(catalogue, document)
        elif section in SECTIONS:
            found |= {id_: entry.name for id_, entry in getattr(catalogue, section).items()}
        else:
            found |= naming.of_packs(catalogue, section)
    return found


def _varying(
    catalogue: Catalogue, document: Document, kind: str, family: str, key: str, table: Document
) -> Label | None:
    """Those that depend on the rest of the table, the quest or its packs."""
    match family, key:
        case "Quest", "next":
            quests = {name: quest.name for name, quest in library.built_in().items()}
            return Label("The quest that follows", choices=quests, more=True)
        case "Quest" | "FurtherBoard", "board" | "size":
            return _of_board(catalogue, document, key, table)
        case "Stats", "kind" if kind == "Breed":
            return Label("Looks like", choices=naming.of_packs(catalogue, "monsters"))
        case "Stats", _ if key in _STATS:
            usual = getattr(catalogue.monsters.get(table.get("kind", "")), key, "")
            return Label(key.capitalize(), usual=str(usual))
        case "Stats", "facing":
            usual = catalogue.monsters.get(table.get("kind", ""))
            is_large = table.get("large", usual and usual.large)
            return Label("Facing", usual="Any way that fits", idle=not is_large)
        case "Patch", "facing" | "to":
            ground = catalogue.terrain.get(table.get("kind", "")) or TerrainKind()
            if key == "to":
                help = "One square; 2, 3 or 6 for a red die; or 11 for two."
                return Label("Leads to", help, usual="Its other square", idle=not ground.leads)
            return Label("Facing", usual="No one way", idle=not (ground.slides or ground.is_moving))
        case "Stats", "spells":
            return Label(
                "Spells", choices={it.id: it.name for it in content.monsters_spells(catalogue)}
            )
        case "Stats", "harmed_by" | "immune_to":
            banes = {ANY_SPELL: "Any spell"} | choices(catalogue, document, ("items", "spells"))
            return Label(
                "Immune to" if key == "immune_to" else "Harmed only by", choices=banes, more=True
            )
        case "Thing", _ if key not in ("name", "text"):
            own = _LABELS[kind][key]
            own = (
                replace(own, choices=naming.of_packs(catalogue, "items")) if key == "like" else own
            )
            return replace(own, more=True) if table.get("id") in naming.keys(document) else own
        case "Branch", "quest":
            quests = {name: quest.name for name, quest in library.built_in().items()}
            return Label(
                "Leads to", "A built-in quest, or the title of one of yours.", quests, True
            )
        case "OwnTerrain" | "OwnTrap" | "OwnDoor" | "OwnPiece", _:
            return _of_own_kind(catalogue, family, key)
        case "Trap", "damage" | "dice":
            text = "Body lost" if key == "damage" else "Or combat dice"
            trap = catalogue.traps.get(table.get("kind", ""))
            return Label(text, idle=not (trap and trap.is_in_furniture))
        case "Goal", _:
            return _of_goal(catalogue, document, key, table.get("kind", ""))
    return None


def _of_board(catalogue: Catalogue, document: Document, key: str, table: Document) -> Label:
    chosen, known = boards.choice(catalogue, document, table), naming.of_packs(catalogue, "boards")
    if key == "board":
        usual = known.get(chosen.get("board", ""), "The quest's own")
        help = "The Board tools draw rooms, corridors and walls on any."
        return Label("Board", help, known | {boards.BLANK: "A new blank board"}, usual=usual)
    tables = (document, *document.get("boards", ()))
    number = next((n for n, each in enumerate(tables, 1) if each is table), 1)
    grid = catalogue.on_board(number).board.printed.grid
    help = f"Up to {LONGEST_SIDE} each way. It grows to the east and the south."
    return Label("Size", help, _AXES, add="Change its size", first=[grid.width, grid.height])


def _of_own_kind(catalogue: Catalogue, kind: str, key: str) -> Label | None:
    match key:
        case "like":
            section = {"OwnTerrain": "terrain", "OwnTrap": "traps", "OwnDoor": "doors"}
            choices = naming.of_packs(catalogue, section.get(kind, "furniture"))
            return Label("Starts from", choices=choices, usual="Nothing")
        case "plural" | "rule" | "replaces" | "colour" | "art":
            return _FIXED
        case "id":
            return _LABELS["Thing"][key]
        case "abilities":
            return replace(_ABILITIES, more=False)
        case "text":
            return Label("Description", prose=True, more=True)
    return None


def _of_goal(catalogue: Catalogue, document: Document, key: str, kind: str) -> Label | None:
    match key, kind:
        case "kind", _:
            quest, others = naming.quest(catalogue, document), (k for k in _GOAL_NEEDS if k != kind)
            met = [each for each in others if is_met_at_once(quest, Goal(kind=each))]
            offered = {each: words for each, words in GOALS.items() if each not in met}
            return Label("The heroes must", " ".join(_GOAL_NEEDS[each] for each in met), offered)
        case "text", _:
            return Label("As the players are told it", usual="The usual words")
        case "target", "slay":
            help = "To be listed, a monster needs a name."
            return Label("Whom", help, naming.figures(document, "monsters", "monster"))
        case "target", "rescue":
            return Label("Whom", choices=naming.figures(document, "captives"))
        case "target", "fetch":
            return Label("What", choices=naming.items(catalogue, document))
        case "target", _:
            return Label("Flag", choices=naming.flags(document), suggests=True, idle=kind != "flag")
        case "at" | "area", _:
            return Label("This square" if key == "at" else "Or its room", idle=kind != "reach")
        case "board", _:
            return Label("Board", idle=True)
    return None
