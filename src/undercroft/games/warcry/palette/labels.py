"""The words on the editor's forms, by type and key."""

from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.palette import Label
from undercroft.games.warcry.catalogue import DEPLOYMENTS
from undercroft.games.warcry.rules import bridges
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.scene.names import FEATURES
from undercroft.games.warcry.warband import library as warbands

_DRAWN = "Drawn at random"
_CARDS = {
    str(n): f"{n}: red {', '.join(red.values())}; blue {', '.join(blue.values())}"
    for n, (red, blue) in enumerate(DEPLOYMENTS, 1)
}
_SIDES = {side: side.capitalize() for side in ("west", "south", "east", "north")}
_AREA = Label("Its sides", "In inches from the south-west corner.", _SIDES)
_LABELS = {
    **dict.fromkeys(("version", "game"), Label("", fixed=True)),
    "name": Label("Title"),
    "story": Label("Story", usual="Read before the battle", prose=True),
    "difficulty": Label("Difficulty", usual="A word for the list of battles", more=True),
    "deployment": Label(
        "Tunnels to deploy from",
        "The twelve tunnels are fixed. Each is named for its edge, and the inches along it.",
        {"0": _DRAWN} | _CARDS,
    ),
    "victory": Label("Victory", usual=_DRAWN),
    "twist": Label("Twist", usual=_DRAWN),
    "features_each": Label(
        "Features that each player adds", "Those that the referee adds spare your walls and doors."
    ),
    "dungeon": Label("A dungeon", "If not, an open battle, with no walls or pits."),
    **{
        key: Label(key.capitalize(), add="", idle=True)
        for key in ("walls", "pits", "doors", "bridges", "features")
    },
    "area": _AREA,
    "at": _AREA,
    "kind": Label("Kind", choices={kind: upper_first(name) for kind, name in FEATURES.items()}),
}


def label(document: Document, kind: str, key: str, table: Document) -> Label | None:
    if key == "next":
        battles = {name: each.name for name, each in library.built_in().items()}
        return Label("The battle that follows", choices=battles, more=True)
    if key == "warband":
        names = {name: each.name for name, each in warbands.built_in().items()}
        return Label("Both sides' usual warband", choices=names, usual="The first", more=True)
    if key == "wooden":
        return Label("Wooden", "In a dungeon, a wooden bridge starts weakened.")
    if key == "weakened":
        is_chosen = _is_dungeon(document) and not _must_be_weakened(document, table)
        return Label("Weakened", fixed=not is_chosen)
    return _LABELS.get(key)


def _is_dungeon(document: Document) -> bool:
    return bool(document["terrain"].get("dungeon", True))


def _must_be_weakened(document: Document, bridge: Document) -> bool:
    wooden = bridge.get("wooden", False)
    return bridges.starts_weakened(_is_dungeon(document), wooden, document.get("twist"))


def sentence(document: Document, kind: str, path: Path) -> str:
    entry = get(document, path)
    table = entry if isinstance(entry, dict) else {"area": entry}
    if path[1] == "bridges":
        is_weak = _is_dungeon(document) and table.get("weakened")
        table = table | {"weakened": is_weak or _must_be_weakened(document, table)}
    west, south, east, north = table["area"]
    words = [word for word in ("sealed", "weakened", "wooden") if table.get(word)]
    name = FEATURES[table["kind"]] if "kind" in table else str(path[1]).removesuffix("s")
    size = f"{east - west:g} by {north - south:g}"
    return upper_first(f"{' '.join([*words, name])}, {size}, at [{west:g}, {south:g}]")
